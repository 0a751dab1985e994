import { shiftVector, sum } from "@gefkit/numerics";
import { assume, equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { scores } from "../inputs/generators.ts";
import { aCost } from "../subjects/cost.ts";

const HYPOTHESIS_TOLERANCE = 1e-9;

/** Increasing and translation invariant, with partial derivatives everywhere but no derivative at 0. */
function computeNonsmoothCost(q: Float64Array): number {
  const mean = sum(q) / 3;
  const [x, y, z] = shiftVector(q, -mean);
  return mean + ((x * y * z) / (x * x + y * y + z * z) || 0);
}

export const partialDerivatives = defineStatement({
  id: "printed-partial-derivatives",
  place: 50,
  labels: ["CV Thm 1 as printed"],
  statement:
    "If C has partial derivatives, is increasing, and has C(q + t) = C(q) + t, then its prices sum to 1.",
  correction: "C must be differentiable, or convex: see valid-cost.",
  routes: ["the partial derivatives", "values of C at shifted scores"],
  about: aCost,
  example: () => ({ cost: computeNonsmoothCost, size: 3 }),
  inputs: { q: scores() },
  getEdgeCase: ({ N }) => ({ q: new Float64Array(N) }),
  claims({ cost, prices, unit, estimateSize }, { q }) {
    const p = prices(q);
    const isInvariant =
      Math.abs(cost(shiftVector(q, unit)) - cost(q) - unit) <= HYPOTHESIS_TOLERANCE * estimateSize(q);
    assume(
      isInvariant && p.every((price) => price > -HYPOTHESIS_TOLERANCE),
      "the cost is not increasing and translation invariant",
    );
    return equal("Σp = 1", sum(p), 1);
  },
});
