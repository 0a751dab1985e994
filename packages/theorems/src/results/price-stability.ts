import { rational } from "@gefkit/exact";
import { createBound } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { scores } from "../inputs/generators.ts";
import { sumJacobian } from "../reference/differences.ts";
import { confirmViolation, sumExactJacobian } from "../reference/exact.ts";
import { aCost } from "../subjects/cost.ts";
import type { EntropyView } from "../subjects/entropy.ts";
import { stablePrices, validCost } from "../subjects/hypotheses.ts";

/** Finite-difference steps: by subject accuracy, relative to the price scale, plus a floor relative to the scores. */
const RELATIVE_STEP = { inexact: 1e-3, exact: 1e-5, floor: 1e-12 };

export const priceStability = defineStatement({
  id: "price-stability",
  place: 70,
  labels: ["CV Def 1", "CV Lemma 3", "CV App B", "CV App C"],
  statement: "Prices are κ-stable: Σ_ij |∂p_i/∂q_j| ≤ κ wherever they are differentiable.",
  correction:
    "The printed 2/b (LMSR) and (N² − 1)/2b (quadratic) are loose: the tight constants are 2(N − 1)/bN and (N − 1)/b. Quadratic prices have kinks on pieces of hyperplanes, not at finitely many points.",
  routes: ["finite differences of the prices", "the stability constant"],
  about: aCost,
  hypotheses: [validCost, stablePrices],
  inputs: { q: scores() },
  runs: 60,
  getEdgeCase: ({ entropy }) => ({ q: entropy && getUniformScores(entropy) }),
  claims(view, { q }) {
    const { value: kappa, kind } = view.stability();
    const priceScale = Math.min(1 / kappa, view.unit);
    const relativeStep = view.accuracy > 0 ? RELATIVE_STEP.inexact : RELATIVE_STEP.exact;
    const step = relativeStep * priceScale + RELATIVE_STEP.floor * view.estimateSize(q);
    const { value, error } = sumJacobian(view.prices, q, step);
    const size = (view.N * (1 + view.estimateSize(q) * kappa)) / step;
    return createBound("Σ|∂p/∂q| ≤ κ", value, kappa, {
      size,
      error,
      isEstimate: kind === "estimate",
      exact: () =>
        view.entropy?.exact && confirmViolation(sumExactJacobian(view.entropy.exact, q), rational(kappa)),
    });
  },
});

/** The scores at which prices are as uniform as the domain allows, where their Jacobian tends to be largest. */
function getUniformScores({ F, N, moveIntoDomain }: EntropyView): Float64Array | undefined {
  const q = F.gradient(moveIntoDomain?.(new Array(N).fill(1 / N)) ?? []);
  return q.every(Number.isFinite) ? q : undefined;
}
