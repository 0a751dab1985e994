// The prices of a cost that has no gradient.
import { addScaled, dot, EPSILON, scaleVector } from "@gefkit/numerics";
import { estimatePartials, roundToPowerOfTwo } from "./differences.ts";
import { NOISE_MARGIN, RESULT_TOLERANCE } from "./noise.ts";
import type { OracleCumulant } from "./oracle-cumulant.ts";
import { toShares } from "./sampling.ts";
import { computeQuotients, findSubgradient } from "./subgradient.ts";

/** One-sided quotients further apart than this fraction of the payoff range indicate a kink, not curvature. */
const MAX_SMOOTH_JUMP = 1e-3;
/** In depths. Longer steps see only the asymptote of the cost, and converge to its slope. */
const MAX_REACH = 16;

/** The gradient, or a subgradient at a kink; undefined if rounding prevents one within RESULT_TOLERANCE. */
export function estimatePrices(cost: OracleCumulant, theta: Float64Array): Float64Array | undefined {
  const { liquidity, payoffRanges, precision, evaluateUnchecked } = cost;
  const magnitude = Math.abs(cost.value(theta));
  const excessNoise = (precision - EPSILON) * (liquidity + magnitude);
  const reach = Math.min(liquidity + magnitude, MAX_REACH * liquidity);
  const { values, errors } = estimatePartials(
    evaluateUnchecked,
    theta,
    (j) => reach / payoffRanges[j],
    excessNoise,
  );

  // The terms θ_j·p_j may cancel in the value, but their rounding errors do not.
  const coarse = computeQuotients(evaluateUnchecked, theta, payoffRanges, liquidity);
  const priceBounds = payoffRanges.map((width, j) => {
    const bound = Math.max(Math.abs(coarse.forward[j]), Math.abs(coarse.backward[j]));
    return Number.isFinite(bound) ? bound : width;
  });
  const termSizes = dot(theta.map(Math.abs), priceBounds);
  const noise = cost.estimateNoise(Math.max(magnitude, termSizes));
  /** The central quotients, and the distances between the one-sided ones, which bracket a convex cost's slopes. */
  const bracketSlopes = (step: number) => {
    const { backward, forward } = computeQuotients(evaluateUnchecked, theta, payoffRanges, step);
    const central = scaleVector(0.5, addScaled(forward, 1, backward));
    const jumps = toShares(addScaled(forward, -1, backward), payoffRanges).map(Math.abs);
    const rounding = (2 * noise) / step;
    const getSlope = (j: number) => (jumps[j] / 2 + rounding <= RESULT_TOLERANCE ? central[j] : Number.NaN);
    return { central, jumps, rounding, getSlope };
  };

  // Extrapolation from long steps is accurate, but can pass over a kink. The shortest useful step checks it.
  const shortStep = roundToPowerOfTwo(Math.sqrt(noise * liquidity));
  const { central, jumps, rounding, getSlope } = bracketSlopes(shortStep);
  let prices = values.map((price, j) => {
    const isConfirmed =
      errors[j] <= RESULT_TOLERANCE * payoffRanges[j] &&
      Math.abs(price - central[j]) <= 2 * rounding * payoffRanges[j] &&
      jumps[j] <= MAX_SMOOTH_JUMP + 4 * rounding;
    return isConfirmed ? price : getSlope(j);
  });
  // Far out, only a step much longer than the liquidity has enough digits, and the cost must be linear over it.
  const longStep = roundToPowerOfTwo((NOISE_MARGIN * noise) / RESULT_TOLERANCE);
  if (longStep > shortStep && prices.some(Number.isNaN)) {
    const bracket = bracketSlopes(longStep);
    prices = prices.map((price, j) => (Number.isNaN(price) ? bracket.getSlope(j) : price));
  }
  return prices.every(Number.isFinite)
    ? prices
    : findSubgradient(evaluateUnchecked, theta, { liquidity, payoffRanges, noise });
}
