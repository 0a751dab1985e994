import { scaleVector, sumWeighted } from "@gefkit/numerics";
import { defineStatement } from "../engine/statement.ts";
import { losses, rates } from "../inputs/generators.ts";
import { certifyArgmax } from "../reference/certificate.ts";
import { createIdentity } from "../reference/exact.ts";
import { fromTable, playGame } from "../reference/regret.ts";
import { fixedRate, regularized } from "../subjects/hypotheses.ts";
import { aLearnerWithEntropy } from "../subjects/learner.ts";

export const marketIsFtrl = defineStatement({
  id: "market-is-ftrl",
  place: 100,
  labels: ["CV Eq 3", "CV Eq 5", "CV §5.3", "CV §6"],
  statement:
    "The weights w_t = p(−εL_(t−1)) minimize w·L_(t−1) + F(w)/ε: a market is a follow-the-regularized-leader (FTRL) algorithm.",
  correction:
    "Weighted majority uses L_(t−1), not L_t, and its rate is ε/b, not 1/b. Only lazy gradient descent is the quadratic market.",
  routes: ["the learner's weights", "a certificate of optimality from F and ∇F"],
  about: aLearnerWithEntropy,
  hypotheses: [regularized, fixedRate],
  inputs: { losses: losses(), rate: rates() },
  runs: 60,
  claims(view, { losses, rate }) {
    const { F, exact } = view.entropy;
    const { weights, totals } = playGame(view.createLearner(rate), fromTable(losses), losses.length);
    const [w, q] = [weights[losses.length], scaleVector(-rate, totals[losses.length])];
    const size = view.estimateSize(q);
    const getExact = () => exact?.conjugate(q);
    return [
      createIdentity("w·q − F(w) = C(q)", sumWeighted(w, q) - F.value(w), F.conjugate(q), { size, getExact }),
      certifyArgmax(view.entropy, q, w, size),
    ];
  },
});
