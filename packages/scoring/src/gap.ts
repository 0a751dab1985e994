import {
  computePayments,
  getPayoffTable,
  isComplete,
  type Payoffs,
  requirePayoffs,
} from "@gefkit/cost-functions";
import { type Cumulant, FiniteCumulant } from "@gefkit/family";
import type { Bundle, Market } from "@gefkit/market";
import { addScaled, computeExtent, shiftVector, sumWeighted } from "@gefkit/numerics";
import { createSimplex, locateMean } from "@gefkit/optimization";
import { computeBoundaryScores, findInteriorMean, getConvexCumulant } from "./mean-score.ts";
import { computeScores } from "./rule.ts";

/** Prices within this fraction of the way from the boundary to the centre are on the boundary. */
const BOUNDARY_TOLERANCE = 1e-11;

/** One entry per outcome. */
export interface ScoringGap {
  /** What the trade earns in the cost-function market. */
  readonly profits: Float64Array;
  /** What reporting the new prices would earn under `scoringRule(market)`. */
  readonly scoreChanges: Float64Array;
  /** The first less the second: μ(q) − μ(q′). It is 0 on an outcome whose price is positive before and after. */
  readonly gaps: Float64Array;
}

/**
 * How a trade's profit differs from the change in score. A cost-function market goes on taking money for a
 * security whose price is already 0, and a scoring rule cannot. The market is not changed.
 *
 * @example scoringGap(market({ entropy: quadratic(), outcomes: 2 }), [3, 0]).gaps // [0, -1]
 */
export function scoringGap(market: Market, bundle: Bundle): ScoringGap {
  const cumulant = getConvexCumulant(market);
  const payoffs = requirePayoffs(cumulant, "scoringGap");
  const step = cumulant.axis.validateSparse("bundle", bundle);
  const profits = shiftVector(computePayments(payoffs, step), -market.quote(step));
  // Cash changes no slack, and would cost digits.
  const shares = shiftVector(market.shares(), isComplete(cumulant) ? -computeExtent(market.shares()).max : 0);
  const [before, after] = [shares, addScaled(shares, 1, step)].map((theta) =>
    cumulant instanceof FiniteCumulant
      ? computeEntropySlack(cumulant, theta)
      : computeCostSlack(cumulant, payoffs, theta),
  );
  const gaps = addScaled(before, -1, after);
  return { profits, scoreChanges: addScaled(profits, -1, gaps), gaps };
}

/** μ, by how much the score exceeds what the shares have earned. It comes from multipliers, which do not cancel. */
function computeEntropySlack(cumulant: FiniteCumulant, theta: Float64Array): Float64Array {
  const evaluation = cumulant.evaluateAt(theta);
  const { distribution } = evaluation.optimum;
  const multipliers = evaluation.optimum
    .computeMultipliers()
    .map((slack) => (Number.isFinite(slack) ? slack : 0));
  // Under bounds, outcomes that have mass have multipliers too.
  const slacks = shiftVector(multipliers, -sumWeighted(distribution, multipliers));
  const { upper } = cumulant.engine.getDomain(distribution.length);
  if (!upper.includes(0)) return slacks;
  // An outcome of measure 0 has no multiplier. Where its score is -Infinity nothing is ever owed on it.
  const scores = computeScores(cumulant.engine, distribution).map((score) =>
    Number.isFinite(score) ? score : 0,
  );
  const earned = shiftVector(computePayments(cumulant, theta), -evaluation.value);
  return slacks.map((slack, i) => (upper[i] === 0 ? scores[i] - earned[i] : slack));
}

/** The same for a cost or a generator. Inside the hull θ is a slope of G, and there is no slack. */
function computeCostSlack(cumulant: Cumulant, payoffs: Payoffs, theta: Float64Array): Float64Array {
  const evaluation = cumulant.evaluateAt(theta);
  const prices = evaluation.computeGradient();
  const earned = shiftVector(computePayments(payoffs, theta), -evaluation.value);
  // Prices from differences may be just inside an edge that they are on.
  const beyond = addScaled(
    prices,
    BOUNDARY_TOLERANCE,
    addScaled(prices, -1, findInteriorMean(cumulant, payoffs)),
  );
  const isInside = payoffs.statistic.table
    ? locateMean(getPayoffTable(payoffs), beyond, createSimplex(earned.length)).location === "interior"
    : beyond.every((price) => price > 0);
  if (isInside) return earned.fill(0);
  // Where G is steep, the prices have only rounded to the edge.
  const scores = computeBoundaryScores(cumulant, payoffs, prices);
  return scores.map((score, i) => Math.max(score - earned[i], 0));
}
