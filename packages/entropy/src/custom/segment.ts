/** Estimated absolute errors of a segment's formula at one density. */
export interface SegmentError {
  readonly value: number;
  readonly slope: number;
  readonly curvature: number;
}

/** An interval on which one formula approximates a user's f. */
export interface Segment {
  from: number;
  to: number;
  /** How far f's values may be from the formula, through rounding or a poor fit. */
  readonly noise: number;
  computeDerivative(u: number): number;
  computeCurvature(u: number): number;
  divergence(u: number, w: number, gap: number): number;
  /** Clamped to [from, to]. */
  invertDerivative(z: number): number;
  estimateError(u: number): SegmentError;
}

/** Binary search: the index of the last of the sorted `keys` that is below x; 0 if none is. */
export function findLastBelow(keys: Float64Array, x: number): number {
  let low = 0;
  for (let high = keys.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (keys[middle] < x) low = middle;
    else high = middle;
  }
  return low;
}

/** x, or a much shorter decimal within its error: a kink measured at 0.3 ± 1e-15 is taken to be at 0.3. */
export function roundToShortDecimal(x: number, error: number): number {
  if (Math.abs(x) <= error) return 0;
  const digits = Math.floor(Math.log10(Math.abs(x) / error)) - 2;
  const short = digits >= 1 ? Number(x.toPrecision(Math.min(digits, 12))) : x;
  return Math.abs(short - x) <= error ? short : x;
}
