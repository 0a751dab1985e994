// Chooses between two estimates of a divergence: the difference of values, and its integrated Taylor remainder.
import { catchGefError, type Estimate } from "@gefkit/numerics";
import { assertAccurate, isAccurate } from "../accuracy.ts";

/** Whether a difference of values is at least nine orders of magnitude above their noise. */
export function isResolved(difference: number, noise: number): boolean {
  return difference > 1e9 * noise;
}

/** Prefers the integral if it is more accurate and agrees with `direct`, which it does not across a kink. */
export function selectEstimate(
  direct: number,
  noise: number,
  scale: number,
  integrate: () => Estimate,
): number {
  if (isResolved(direct, noise)) return direct;
  const fromValues = { value: direct, error: 2 * noise };
  // Second derivatives may be too noisy where the difference is still accurate enough.
  const integral = isAccurate(fromValues.error, direct)
    ? catchGefError(integrate, ({ code }) => code === "not-converged")
    : integrate();
  const isBetter =
    integral && integral.error < fromValues.error && Math.abs(integral.value - direct) <= 8 * noise;
  const { value, error } = isBetter ? integral : fromValues;
  assertAccurate("The divergence", error, Math.abs(value) + scale);
  return Math.max(value, 0);
}
