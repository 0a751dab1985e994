// The rounding error of a user's function.
import { addScaled, EPSILON, findJump, formatList, GefError } from "@gefkit/numerics";
import type { ScalarField } from "./differences.ts";

/** The error allowed in a result, as a fraction of the liquidity scale or, for a price, of the payoff range. */
export const RESULT_TOLERANCE = 1e-6;
/** The rounding error allowed in a value near the opening shares, as a fraction of the liquidity scale. */
const MAX_RELATIVE_NOISE = 1e-8;
/** A comparison of a few values is significant beyond this many rounding errors. */
export const NOISE_MARGIN = 16;
/** A measured relative error below this is ordinary rounding, which the tolerances already allow for. */
const ORDINARY_PRECISION = 64 * EPSILON;

export type Segment = readonly [Float64Array, Float64Array];

/**
 * The rounding error of f on the segments (`noise`), and that error relative to `scale` + |f| (`precision`).
 * `precision` exceeds EPSILON where f cancels internally or rounds to fewer digits.
 */
export function measureNoise(f: ScalarField, segments: readonly Segment[], scale: number) {
  let [noise, precision] = [0, EPSILON];
  for (const [start, end] of segments) {
    const direction = addScaled(end, -1, start);
    const { jump, magnitude } = findJump((t) => f(addScaled(start, t, direction)));
    if (!Number.isFinite(jump)) continue;
    noise = Math.max(noise, jump, EPSILON * magnitude);
    if (jump > ORDINARY_PRECISION * (scale + magnitude))
      precision = Math.max(precision, jump / (scale + magnitude));
  }
  return { noise, precision };
}

/** Throws if the user's function `name` is too noisy for results within RESULT_TOLERANCE. */
export function assertLowNoise(name: string, noise: number, scale: number, limit = MAX_RELATIVE_NOISE): void {
  if (noise <= limit * scale) return;
  throw new GefError(
    "not-converged",
    `${name} has a rounding error or discontinuity of ${noise.toPrecision(2)}, above ${limit} of its scale ${scale.toPrecision(2)}; remove large constant and linear terms, and compute it in float64.`,
  );
}

/** The error for a `result` that rounding prevents at these shares. */
export function createNoiseError(result: string, shares: Float64Array): GefError {
  return new GefError(
    "not-converged",
    `${result} at shares [${formatList(shares)}] cannot be resolved within the rounding error of the cost or generator; use smaller positions, remove large constant and linear terms, or give a gradient.`,
    { point: shares.slice() },
  );
}
