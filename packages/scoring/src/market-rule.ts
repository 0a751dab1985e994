// The rule of a market from a cost or a generator: a distribution scores what its mean payoff does.

import type { OracleCumulant } from "@gefkit/cost-functions";
import { convex } from "@gefkit/entropy";
import type { Market } from "@gefkit/market";
import { addScaled, catchOutsideHull, sumWeighted } from "@gefkit/numerics";
import { computeAffineHull } from "@gefkit/optimization";
import { computeMeanScores, getConvexCumulant } from "./mean-score.ts";
import type { RuleParts } from "./rule-parts.ts";

export function createMarketRule(market: Market, offsets: Float64Array): RuleParts {
  const cumulant = getConvexCumulant(market) as OracleCumulant;
  const { payoffs } = cumulant;
  const { statistic } = payoffs;
  const size = statistic.rows;
  const scores = (p: Float64Array) => {
    const found = catchOutsideHull(() => computeMeanScores(cumulant, payoffs, statistic.computeMean(p)));
    return found ? addScaled(found, 1, offsets) : p.map(() => Number.NaN);
  };
  const value = (p: Float64Array) =>
    (catchOutsideHull(() => cumulant.evaluateConjugate(statistic.computeMean(p)).value) ?? Infinity) +
    sumWeighted(p, offsets);
  // Honesty alone is best if no two distributions share a mean, and G has no affine piece.
  const isStrict = () =>
    (!statistic.table || computeAffineHull(statistic.table).basis.rows === size - 1) &&
    cumulant.estimateStability().value < Infinity;
  return { scores, size, convex: { entropy: () => convex({ value, gradient: scores, size }), isStrict } };
}
