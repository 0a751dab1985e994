import { createUnitVector, findArgmax, scaleVector } from "@gefkit/numerics";
import { createBound } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { losses, rates } from "../inputs/generators.ts";
import { computeDrift, fromTable, playGame } from "../reference/regret.ts";
import { boundedLoss, fixedRate, regularized } from "../subjects/hypotheses.ts";
import { aLearnerWithEntropy } from "../subjects/learner.ts";

export const beTheLeader = defineStatement({
  id: "be-the-leader",
  place: 130,
  labels: ["CV Lemma 1"],
  statement: "With i the best expert, regret ≤ Σ ℓ_t·(w_t − w_(t+1)) + (F(e_i) − F(w_1))/ε.",
  correction: "The paper has F(w_T) − F(w_0) in place of F(e_i) − F(w_1).",
  routes: ["the regret", "the drift of the weights, and F"],
  about: aLearnerWithEntropy,
  hypotheses: [regularized, fixedRate, boundedLoss],
  inputs: { losses: losses(), rate: rates() },
  runs: 50,
  climbSteps: 2,
  claims(view, { losses, rate }) {
    const { F, N } = view.entropy;
    const T = losses.length;
    const game = playGame(view.createLearner(rate), fromTable(losses), T);
    const best = createUnitVector(N, findArgmax(scaleVector(-1, game.totals[T])));
    const bound = computeDrift(game) + (F.value(best) - F.value(game.weights[0])) / rate;
    const size = T + view.estimateSize() / rate;
    return createBound("regret ≤ drift + (F(e_i) − F(w_1))/ε", game.regret, bound, { size });
  },
});
