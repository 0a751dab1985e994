// Error estimates for a general convex function, from its measured noise and that of its differences.

import { findMaxAbs } from "@gefkit/numerics";
import type { ConvexFunction, ConvexMinimum, HessianEstimate } from "@gefkit/optimization";
import { assertAccurate, RESULT_TOLERANCE } from "../accuracy.ts";

/**
 * The largest ratio of a function's noise to its spread. Above it, finite differences cannot tell curvature from
 * noise, and so cannot estimate their own errors. With a gradient, values only guide the line search.
 */
const MAX_NOISE_RATIO = { withGradient: 1e-7, withoutGradient: 1e-9 };

/** About the step of the finite differences of a gradient. */
const GRADIENT_STEP = 4e-6;

export function assertLowNoise({ noise, spread, gradient, gradientNoise = 0 }: ConvexFunction): void {
  const maxRatio = gradient ? MAX_NOISE_RATIO.withGradient : MAX_NOISE_RATIO.withoutGradient;
  assertAccurate("A result derived from value", noise * (RESULT_TOLERANCE / maxRatio), spread);
  assertAccurate("A result derived from gradient", gradientNoise, spread);
}

/** Finite differences assume that a gradient is exact to rounding. */
export function assertGradientDifferentiable(
  { gradientNoise = 0, hessian, spread }: ConvexFunction,
  estimate: HessianEstimate,
): void {
  if (!hessian)
    assertAccurate(
      "The Hessian",
      gradientNoise / GRADIENT_STEP,
      spread + findMaxAbs(estimate.hessian.diagonal),
    );
}

/** Where F is curved, a mass's error is its derivative's error over the curvature. Where F is flat, masses tie. */
export function estimateArgmaxError({
  gradientError: slopeNoise,
  curvature: estimate,
  reducedCosts,
}: ConvexMinimum): number {
  let error = 0;
  for (const [i, curvature] of estimate.hessian.diagonal.entries()) {
    const isFree = Math.abs(reducedCosts[i]) <= slopeNoise[i];
    if (isFree && curvature > 0) error = Math.max(error, slopeNoise[i] / curvature);
  }
  return error;
}

/** The errors of the reciprocal curvatures of the free variables are compared with their sum. */
export function assertSensitivityAccuracy(
  { hessian, noise }: HessianEstimate,
  reducedCosts: Float64Array,
): void {
  let [totalRate, totalError] = [0, 0];
  for (const [i, curvature] of hessian.diagonal.entries()) {
    if (reducedCosts[i] !== 0 || !(curvature > 0 && noise[i] < Infinity)) continue;
    totalRate += 1 / curvature;
    totalError += noise[i] / curvature / curvature;
  }
  assertAccurate("The Hessian of the conjugate", totalError, totalRate);
}
