import { addScaled, createRandom, EPSILON, scaleVector, shiftVector } from "@gefkit/numerics";
import type { ScalarField } from "./differences.ts";
import { measureNoise, NOISE_MARGIN } from "./noise.ts";
import type { FirstOrderOracle } from "./oracle.ts";
import { createGenericDirection, drawVector, toShares } from "./sampling.ts";
import {
  createPointError,
  findConvexityViolation,
  type UserFunction,
  validateGradient,
} from "./user-function.ts";

/** How far a cost may be from monotone and translation invariant, relative to the liquidity. */
const VALIDITY_TOLERANCE = 1e-9;

const SAMPLE_COUNT = 24;
const NOISE_SEGMENT_COUNT = 4;

/** Shares at 0, then up to a few times the liquidity. */
function* generateSegments(
  { liquidity, payoffRanges }: FirstOrderOracle,
  count: number,
): Generator<[Float64Array, Float64Array]> {
  const random = createRandom(1);
  const drawShares = (size: number) =>
    toShares(drawVector(random, payoffRanges.length, size * liquidity), payoffRanges);
  for (let s = 0; s < count; s++)
    yield [drawShares(s === 0 ? 0 : 2 ** ((s % 6) - 2)), drawShares(2 ** (-s % 5))];
}

/** The rounding error of a cost within a few times the liquidity of 0. */
export function measureCostNoise(cost: ScalarField, oracle: FirstOrderOracle) {
  const segments = Array.from(
    generateSegments(oracle, NOISE_SEGMENT_COUNT),
    ([theta, step]) => [theta, addScaled(theta, 1, step)] as const,
  );
  // `estimateLiquidity` may have taken a rounding step for curvature. That step lies on the segment that it sampled.
  const end = toShares(
    scaleVector(2 * oracle.liquidity, createGenericDirection(oracle.payoffRanges.length)),
    oracle.payoffRanges,
  );
  const origin = new Float64Array(end.length);
  return measureNoise(cost, [...segments, [origin, end], [origin, scaleVector(-1, end)]], oracle.liquidity);
}

/**
 * Throws if samples show a wrong gradient, or a complete market whose prices are not a distribution. Prices
 * are checked again whenever they are computed.
 */
export function validateCost(
  user: UserFunction,
  oracle: FirstOrderOracle,
  isComplete: boolean,
  noise: number,
): void {
  const { liquidity, payoffRanges } = oracle;
  for (const [theta, step] of generateSegments(oracle, SAMPLE_COUNT)) {
    if (isComplete) assertValidAt(user, theta, step, liquidity, noise);
    validateGradient("cost", user, theta, step, liquidity);
  }
  // Partial derivatives can exist without making a gradient, and 0 is where a formula tends to break.
  if (payoffRanges.length <= 64) oracle.gradient(new Float64Array(payoffRanges.length));
}

function assertValidAt(
  { value }: UserFunction,
  q: Float64Array,
  step: Float64Array,
  liquidity: number,
  noise: number,
): void {
  const atQ = value(q);
  const tolerance = VALIDITY_TOLERANCE * liquidity + NOISE_MARGIN * Math.max(noise, EPSILON * Math.abs(atQ));
  const remedy = "or give payoff if the market is not complete";
  const cashCost = value(shiftVector(q, step[0])) - atQ;
  if (Number.isFinite(cashCost) && Math.abs(cashCost - step[0]) > tolerance) {
    const fault = `cost is not valid: ${step[0]} of every security, which pays just that, costs ${cashCost}`;
    throw createPointError(q, fault, `make C(q + t) = C(q) + t, ${remedy}`);
  }
  const purchase = step.map((x) => Math.max(x, 0));
  if (value(addScaled(q, 1, purchase)) < atQ - tolerance)
    throw createPointError(
      q,
      "cost is not valid: it falls as shares are bought",
      `make it increasing, ${remedy}`,
    );
}

/** A point at which a cost is seen not to be convex. */
export function searchConvexityViolation(
  cost: ScalarField,
  oracle: FirstOrderOracle,
  noise: number,
): Float64Array | undefined {
  for (const [theta, step] of generateSegments(oracle, 200)) {
    const point = findConvexityViolation(cost, theta, addScaled(theta, 1, step), oracle.liquidity, noise);
    if (point) return point;
  }
  return undefined;
}
