// Shared by the classes that compute the distribution of a weighted count by convolution.
import { GefError } from "@gefkit/numerics";

const MAX_CONVOLUTION_STEPS = 2e9;

export function assertConvolutionSize(steps: number): void {
  if (steps <= MAX_CONVOLUTION_STEPS) return;
  throw new GefError(
    "too-large",
    `weights would take ${steps} steps to convolve, and the limit is ${MAX_CONVOLUTION_STEPS}; count in larger units.`,
  );
}

/** Adds `factor` times each mass to `target`, at an index higher by `shift`. */
export function addShifted(target: Float64Array, factor: number, masses: Float64Array, shift: number): void {
  for (let s = shift; s < target.length; s++) target[s] += factor * masses[s - shift];
}
