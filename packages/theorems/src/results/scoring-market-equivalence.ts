import { atMost, equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { scores } from "../inputs/generators.ts";
import { MIN_MASS } from "../reference/certificate.ts";
import { computeProfits, computeState, listSupport } from "../reference/scoring.ts";
import type { EntropyView } from "../subjects/entropy.ts";
import { smooth, strictlyConvex, unbounded } from "../subjects/hypotheses.ts";
import { aRuleWithEntropy } from "../subjects/rule.ts";

export const scoringMarketEquivalence = defineStatement({
  id: "scoring-market-equivalence",
  place: 50,
  labels: ["CV Thm 3", "CV Eq 10", "CV Eq 11", "CV Eq 12", "CV Eq 13"],
  statement:
    "Trading from q to q′ earns s_i(p′) − s_i(p) − μ_i(q′) + μ_i(q) on outcome i, where the slack μ is 0 at a positive price and never negative.",
  correction: "Eq 13 needs μ ≥ 0, not μ > 0. A differentiable F does not make s differentiable.",
  routes: ["the cost function", "the scoring rule, with μ from ∇F"],
  about: aRuleWithEntropy,
  hypotheses: [strictlyConvex, smooth, unbounded],
  inputs: { q: scores(), next: scores() },
  claims(view, { q, next }) {
    const [before, after] = [computeState(view, q), computeState(view, next)];
    const profits = computeProfits(view, q, next);
    const size = view.estimateSize(q, next, before.gradient, after.gradient);
    const predictProfit = (i: number) =>
      after.scores[i] - before.scores[i] - after.slack[i] + before.slack[i];
    return listSupport(view).map((i) => [
      equal(`the profit on outcome ${i}`, profits[i], predictProfit(i), { size }),
      (before.p[i] > 0 ? equal : atMost)(`the slack of outcome ${i}`, 0, before.slack[i], {
        size,
        error: before.p[i] > 0 ? 0 : boundUnderflowError(view, before.p, i),
      }),
    ]);
  },
});

/** A price of 0 may be an underflow. This bounds the resulting error in the partial derivative of F. */
function boundUnderflowError({ F }: EntropyView, p: Float64Array, i: number) {
  return () => F.gradient(p.with(i, MIN_MASS))[i] - F.gradient(p)[i];
}
