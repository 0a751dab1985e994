import { addScaled, findMaxAbs, scaleVector, shiftVector } from "@gefkit/numerics";
import { atMost, equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { amounts, scores } from "../inputs/generators.ts";
import { checkDistribution } from "../reference/certificate.ts";
import { checkGradient } from "../reference/differences.ts";
import { aCost } from "../subjects/cost.ts";
import { strictlyConvex } from "../subjects/hypotheses.ts";

const RELATIVE_STEP = 1e-6;

export const validCostTheorem = defineStatement({
  id: "valid-cost",
  place: 20,
  labels: ["CV Thm 1"],
  statement:
    "A differentiable C has prices in the simplex exactly when it is weakly increasing and C(q + t) = C(q) + t.",
  correction: "C must be differentiable. Partial derivatives suffice only if it is convex.",
  routes: ["the prices", "values of C at shifted scores"],
  about: aCost,
  hypotheses: [strictlyConvex],
  inputs: { q: scores(), d: scores(), t: amounts() },
  claims({ cost, prices, estimateSize }, { q, d, t }) {
    const step = scaleVector((RELATIVE_STEP * estimateSize(q)) / (findMaxAbs(d) || 1), d);
    const increased = addScaled(q, 1, d.map(Math.abs));
    return [
      equal("C(q + t) = C(q) + t", cost(shiftVector(q, t)), cost(q) + t, { size: estimateSize(q, t) }),
      atMost("C(q) ≤ C(q + |d|)", cost(q), cost(increased), { size: estimateSize(q, d) }),
      checkDistribution(prices(q)),
      checkGradient("the prices are the gradient of C", cost, prices, q, step, estimateSize(q)),
    ];
  },
});
