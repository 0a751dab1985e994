import { quadratic } from "@gefkit/entropy";
import { rational } from "@gefkit/exact";
import { createBound } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { losses, rates } from "../inputs/generators.ts";
import { computeExactDot, playExact } from "../reference/exact.ts";
import { computeDrift, fromTable, playGame } from "../reference/regret.ts";
import { fixedRate, regularized } from "../subjects/hypotheses.ts";
import { aLearnerWithEntropy } from "../subjects/learner.ts";

export const lemmaOne = defineStatement({
  id: "printed-lemma-1",
  place: 40,
  labels: ["CV Lemma 1 as printed"],
  statement: "Regret ≤ Σ ℓ_t·(w_t − w_(t+1)) + (F(w_T) − F(w_0))/ε, where w_0 minimizes F.",
  correction: "The last term is (F(e_i) − F(w_1))/ε for the best expert i: see be-the-leader.",
  routes: ["the regret", "the drift of the weights, and F"],
  about: aLearnerWithEntropy,
  hypotheses: [regularized, fixedRate],
  example: quadratic,
  inputs: { losses: losses(), rate: rates() },
  claims(view, { losses, rate }) {
    const { F, exact } = view.entropy;
    const T = losses.length;
    const game = playGame(view.createLearner(rate), fromTable(losses), T);
    const bound = computeDrift(game) + (F.value(game.weights[T - 1]) - F.value(game.weights[0])) / rate;
    return createBound("regret ≤ drift + (F(w_T) − F(w_0))/ε", game.regret, bound, {
      size: T + view.estimateSize() / rate,
      exact() {
        if (!exact) return undefined;
        const { weights, totals } = playExact(exact, rate, losses);
        const sumLosses = (w: typeof weights) =>
          losses.reduce((total, loss, t) => total.add(computeExactDot(loss, w[t])), rational(0));
        const [loss, lookaheadLoss] = [sumLosses(weights), sumLosses(weights.slice(1))];
        const best = totals.reduce((a, b) => (a.lt(b) ? a : b));
        const penalty = exact.value(weights[T - 1]).sub(exact.value(weights[0]));
        return [loss.sub(best), loss.sub(lookaheadLoss).add(penalty.div(rational(rate)))];
      },
    });
  },
});
