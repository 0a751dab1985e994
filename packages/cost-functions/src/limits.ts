// The liquidity scale of a user's cost, and its limits at the vertices of the hull.
import {
  addScaled,
  catchGefError,
  type DenseMatrix,
  dot,
  type Estimate,
  findMaxAbs,
  getRow,
  scaleVector,
  selectRows,
} from "@gefkit/numerics";
import { createSimplex, locateMean } from "@gefkit/optimization";
import type { ScalarField } from "./differences.ts";
import { findLimit } from "./extrapolation.ts";
import { RESULT_TOLERANCE } from "./noise.ts";
import type { OracleCumulant } from "./oracle-cumulant.ts";
import { createGenericDirection, toShares } from "./sampling.ts";

/** The first trade size tried, relative to the cost at 0. */
const MIN_RELATIVE_TRADE = 1e-10;
/** A cost whose prices change by less than this has no liquidity scale. */
const MIN_PRICE_CHANGE = 1e-3;

/** The size of trade, in money, that first moves prices by a sizeable fraction of their range; 1 if there is none. */
export function estimateLiquidity(cost: ScalarField, payoffRanges: Float64Array): number {
  const direction = toShares(createGenericDirection(payoffRanges.length), payoffRanges);
  const atZero = cost(new Float64Array(payoffRanges.length));
  const computeSlopeChange = (t: number) =>
    Math.abs(cost(scaleVector(t, direction)) + cost(scaleVector(-t, direction)) - 2 * atZero) / t;
  // A search from large sizes could overflow. The shortest step sees only rounding, or a kink at 0.
  const shortest = 2 ** Math.ceil(Math.log2(MIN_RELATIVE_TRADE * Math.max(Math.abs(atZero), 1)));
  const slopeChanges = [computeSlopeChange(shortest)];
  const getGrowth = (s: number) => slopeChanges[s] - slopeChanges[0];
  while (slopeChanges.length < 90 && getGrowth(slopeChanges.length - 1) < 1 / 4)
    slopeChanges.push(computeSlopeChange(shortest * 2 ** slopeChanges.length));
  const maxGrowth = Math.max(...slopeChanges.map((_, s) => getGrowth(s)).filter(Number.isFinite));
  return maxGrowth > MIN_PRICE_CHANGE
    ? shortest * 2 ** slopeChanges.findIndex((_, s) => getGrowth(s) >= maxGrowth / 2)
    : 1;
}

/** Where the search for a vertex's value starts, in units of the liquidity. */
const VERTEX_START = 16;

/** θ·mean − K(θ), and a bound on its rounding error. */
export function estimateLoss(cost: OracleCumulant, theta: Float64Array, mean: Float64Array): Estimate {
  const value = cost.evaluateUnchecked(theta);
  const magnitude =
    Math.abs(value) +
    dot(theta.map(Math.abs), mean.map(Math.abs)) +
    findMaxAbs(theta.map((x, j) => x * cost.payoffRanges[j]));
  return { value: dot(theta, mean) - value, error: cost.estimateNoise(magnitude) };
}

/** The multiple of `direction` that puts the liquidity at stake. */
export function scaleToLiquidity(
  { liquidity, payoffRanges }: OracleCumulant,
  direction: Float64Array,
): Float64Array {
  return scaleVector(liquidity / dot(direction.map(Math.abs), payoffRanges), direction);
}

/**
 * K* at vertex i of the hull, for a convex cost K. An arbitrage-free cost's prices tend to a vertex along any direction that
 * exposes it, which takes a dozen values and no search. Undefined if they do not, or the limit is undetermined.
 */
export function computeVertexValue(
  cost: OracleCumulant,
  table: DenseMatrix,
  vertices: number[],
  i: number,
): number | undefined {
  const [vertex, others] = [getRow(table, i), vertices.filter((other) => other !== i)];
  if (others.length === 0) return undefined;
  const face = locateMean(selectRows(table, others), vertex, createSimplex(others.length));
  if (face.location !== "outside") return undefined;
  const start = scaleVector(VERTEX_START, scaleToLiquidity(cost, face.direction));
  const { value, argument } = findLimit(
    (t) => estimateLoss(cost, scaleVector(t, start), vertex),
    cost.liquidity,
  );
  if (value === undefined || value === Infinity) return value;
  const prices = catchGefError(() => cost.gradient(scaleVector(argument, start)));
  const distance = prices ? findMaxAbs(toShares(addScaled(prices, -1, vertex), cost.payoffRanges)) : Infinity;
  return distance <= RESULT_TOLERANCE ? value : undefined;
}
