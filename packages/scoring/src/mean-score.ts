// The Bregman score of a market's generator G: a report v of the mean payoff earns G(v) + ∇G(v)·(φ − v) when the
// payoff is φ. That is what the shares θ with prices v earn, θ·φ − C(θ), so a cost alone is enough to find it.

import {
  CostCumulant,
  computePayments,
  findPayoffs,
  findSampledLimit,
  GeneratorCumulant,
  getLiquidity,
  isComplete,
  OracleCumulant,
  type Payoffs,
  RESULT_TOLERANCE,
} from "@gefkit/cost-functions";
import { type Cumulant, FiniteCumulant, validateMean } from "@gefkit/family";
import { CombinatorialCumulant } from "@gefkit/family-combinatorial";
import { getMarketCumulant, type Market, requireSharesForPrices } from "@gefkit/market";
import {
  addScaled,
  catchGefError,
  catchOutsideHull,
  createInputError,
  dot,
  findMaxAbs,
  formatList,
  GefError,
  type NamedVector,
  shiftVector,
  sumWeighted,
} from "@gefkit/numerics";
import { locatePolytope, type MinimalFace } from "@gefkit/optimization";

/** A mean this far inside the hull needs no verification; a nearer one is verified from this distance. */
const MIN_INTERIOR_MARGIN = 1e-4;
const MIN_PROBE_DISTANCE = 1e-9;

/** The error of prices from differences, in rounding errors of the cost over its liquidity. */
const PRICE_NOISE_FACTOR = 100;
/** The fractions of the way to the centre at which a score on an edge is sampled: 4⁻¹ to 4⁻¹³. */
const EDGE_DISTANCES = Array.from({ length: 13 }, (_, i) => 4 ** -(i + 1));

/**
 * What a report of the securities' mean payoffs scores on an outcome: G(v) + ∇G(v)·(φ − v), for any market with
 * a convex cost. The true mean scores best on average. The market's shares outstanding play no part.
 *
 * @example meanScore(market({ generator: ([v]) => v * v, payoff: [[0], [1]] }), [0.75], 1) // 1 − (1 − 0.75)²
 */
export function meanScore(market: Market, mean: NamedVector, outcome: unknown): number {
  const cumulant = getConvexCumulant(market);
  const report = validateMean(cumulant.axis, "mean", mean, isComplete(cumulant));
  const payoff = cumulant.getPayoff("outcome", outcome);
  const payoffs = findPayoffs(cumulant);
  if (payoffs) {
    const index = payoffs.outcomes.findIndex("outcome", outcome);
    const score = computeMeanScores(cumulant, payoffs, report, index)[index];
    if (!Number.isNaN(score)) return score;
    throw createInputError(
      "mean is on an edge where the market's generator is infinite, so it has no score; move it inside.",
    );
  }
  const theta = requireSharesForPrices(cumulant, "mean", report);
  // A steep market holds a decided item at its price with no shares, so θ does not show that it was ruled out.
  const isRuledOut = (price: number, j: number) => Math.abs(payoff[j] - price) === 1;
  if (cumulant instanceof CombinatorialCumulant && cumulant.isSteep && report.some(isRuledOut))
    return -Infinity;
  return sumWeighted(payoff, theta) - cumulant.evaluateAt(theta).value;
}

/** A market's cumulant, unless it is seen not to be convex. */
export function getConvexCumulant(market: Market): Cumulant {
  const cumulant = getMarketCumulant(market);
  if (cumulant instanceof OracleCumulant) cumulant.assertConvex("a scoring rule");
  return cumulant;
}

/** The score on each listed outcome; NaN where G is infinite. With `requiredIndex`, any other score may be NaN. */
export function computeMeanScores(
  cumulant: Cumulant,
  payoffs: Payoffs,
  mean: Float64Array,
  requiredIndex?: number,
): Float64Array {
  const { value, theta, location } = cumulant.evaluateConjugate(mean);
  // On an edge, all the shares beyond some point have the same prices. Only a generator says where that is.
  const isSlope = theta && (location === "interior" || cumulant instanceof GeneratorCumulant);
  if (isSlope) {
    if (cumulant instanceof GeneratorCumulant && cumulant.hasInaccurateSlope(mean)) {
      throw new GefError(
        "not-converged",
        `The slope of generator at the mean [${formatList(mean)}] is lost in its rounding error; give a gradient.`,
      );
    }
    const scores = shiftVector(computePayments(payoffs, theta), value - dot(theta, mean));
    return cumulant instanceof CostCumulant ? verifyNearBoundary(cumulant, mean, scores) : scores;
  }
  return value < Infinity
    ? computeBoundaryScores(cumulant, payoffs, mean, requiredIndex)
    : new Float64Array(payoffs.outcomes.size).fill(Number.NaN);
}

/**
 * Near the boundary, a cost's rounding leaves the shares undetermined. The scores slightly further inside must
 * extrapolate to the ones found, or be so nearly constant that their extrapolation can be used.
 */
function verifyNearBoundary(cumulant: CostCumulant, mean: Float64Array, scores: Float64Array): Float64Array {
  const { payoffs, liquidity } = cumulant;
  const inward = addScaled(findInteriorMean(cumulant, payoffs), -1, mean);
  const priceError = (PRICE_NOISE_FACTOR * cumulant.noise) / liquidity;
  const margin = Math.max(MIN_INTERIOR_MARGIN, (10 * priceError) / RESULT_TOLERANCE);
  if (catchOutsideHull(() => cumulant.locatePrices(addScaled(mean, -margin, inward)))) return scores;
  const distance = Math.max(MIN_PROBE_DISTANCE, priceError);
  const [near, far] = [distance, 2 * distance].map((fraction) =>
    computeScoresAt(cumulant, payoffs, addScaled(mean, fraction, inward)),
  );
  const change = addScaled(far, -1, near);
  const expected = addScaled(near, -1, change);
  const scale = liquidity + findMaxAbs(scores);
  if (findMaxAbs(addScaled(scores, -1, expected)) <= (RESULT_TOLERANCE / 2) * scale) return scores;
  if (findMaxAbs(change) <= (RESULT_TOLERANCE / 8) * liquidity) return expected;
  throw new GefError(
    "not-converged",
    "mean is too near an edge for a cost function alone to fix its score; move it inside, or give the market an entropy or a generator.",
  );
}

/** What the shares with these prices earn on each outcome. */
function computeScoresAt(cumulant: Cumulant, payoffs: Payoffs, mean: Float64Array): Float64Array {
  const theta = requireSharesForPrices(cumulant, "mean", mean);
  return shiftVector(computePayments(payoffs, theta), -cumulant.evaluateAt(theta).value);
}

/** The limit of the scores as a report nears this mean from the centre of the hull; -Infinity where they have none. */
export function computeBoundaryScores(
  cumulant: Cumulant,
  payoffs: Payoffs,
  mean: Float64Array,
  requiredIndex?: number,
): Float64Array {
  const inward = addScaled(findInteriorMean(cumulant, payoffs), -1, mean);
  const samples: Float64Array[] = [];
  for (const distance of EDGE_DISTANCES) {
    const scores = catchGefError(() => computeScoresAt(cumulant, payoffs, addScaled(mean, distance, inward)));
    if (!scores) break;
    samples.push(scores);
  }
  const liquidity = getLiquidity(cumulant, payoffs);
  return Float64Array.from({ length: payoffs.outcomes.size }, (_, i) => {
    if (i !== (requiredIndex ?? i)) return Number.NaN;
    const limit = findSampledLimit(
      samples.map((scores) => scores[i]),
      liquidity,
    );
    if (limit !== undefined) return limit;
    throw new GefError(
      "not-converged",
      `The score of the mean [${formatList(mean)}] on outcome ${i} is a limit from inside the hull, which neither converges nor diverges steadily; move the mean inside, or give a gradient.`,
    );
  });
}

/** A mean well inside those that the market can attain. An entropy's measure or bounds may keep it from some. */
export function findInteriorMean(cumulant: Cumulant, { statistic }: Payoffs): Float64Array {
  const { rows } = statistic;
  if (!(cumulant instanceof FiniteCumulant))
    return statistic.computeMean(new Float64Array(rows).fill(1 / rows));
  return statistic.computeMean((locatePolytope(cumulant.engine.getDomain(rows)) as MinimalFace).point);
}
