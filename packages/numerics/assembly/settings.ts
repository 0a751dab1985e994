// The link and its arguments, which `applyLink` and `sumStep` share.

export let a: f64 = 0;
export let origin: f64 = 0;
export let lower: f64 = 0;
export let upper: f64 = 0;
export let reference: f64 = 0;
export let inverseScale: f64 = 0;
export let tau: f64 = 0;

/** Until the next call, z = (score − reference)·inverseScale − τ, and u is clamped to [lower, upper]. */
export function setLink(
  exponent: f64,
  base: f64,
  minDensity: f64,
  maxDensity: f64,
  score: f64,
  factor: f64,
  threshold: f64,
): void {
  a = exponent;
  origin = base;
  lower = minDensity;
  upper = maxDensity;
  inverseScale = factor;
  setShift(score, threshold);
}

export function setShift(score: f64, threshold: f64): void {
  reference = score;
  tau = threshold;
}
