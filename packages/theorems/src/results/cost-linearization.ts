import { rational } from "@gefkit/exact";
import { addScaled, createOnes, dot, findMaxAbs } from "@gefkit/numerics";
import { createBound, equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { scores } from "../inputs/generators.ts";
import { addExact, computeExactDot, confirmViolation } from "../reference/exact.ts";
import { aCost } from "../subjects/cost.ts";
import { stablePrices, validCost } from "../subjects/hypotheses.ts";

export const costLinearization = defineStatement({
  id: "cost-linearization",
  place: 80,
  labels: ["CV Lemma 2", "CV App A"],
  statement: "If prices are κ-stable and every |r_i| ≤ ε, then |C(q + r) − C(q) − p(q)·r| ≤ ε²κ/2.",
  routes: ["the cost of the trade", "its price, and the stability constant"],
  about: aCost,
  hypotheses: [validCost, stablePrices],
  inputs: { q: scores(), r: scores() },
  getEdgeCase: ({ N, unit }) => ({
    q: new Float64Array(N),
    r: createOnes(N).map((_, i) => (i % 2 ? -unit : unit) / 10),
  }),
  claims(view, { q, r }) {
    const { value: kappa, kind } = view.stability();
    const [quote, size] = [view.quote(q, r), view.estimateSize(q, r)];
    const slippage = quote - dot(view.prices(q), r);
    return [
      createBound("|C(q + r) − C(q) − p·r| ≤ ε²κ/2", Math.abs(slippage), (findMaxAbs(r) ** 2 * kappa) / 2, {
        size,
        isEstimate: kind === "estimate",
        exact() {
          const F = view.entropy?.exact;
          if (!F) return undefined;
          const increment = F.conjugate(addExact(q, 1, r)).sub(F.conjugate(q));
          const bound = rational(kappa / 2).mul(rational(findMaxAbs(r)).pow(2));
          return confirmViolation(increment.sub(computeExactDot(F.argmax(q), r)), bound);
        },
      }),
      equal("a quote is the change in cost", quote, view.cost(addScaled(q, 1, r)) - view.cost(q), { size }),
    ];
  },
});
