export const EPSILON = Number.EPSILON;

/** The exact error a + b − rounded of the floating-point sum `rounded` (Knuth's two-sum). */
export function computeSumError(a: number, b: number, rounded: number): number {
  const virtualB = rounded - a;
  return a - (rounded - virtualB) + (b - virtualB);
}

/** A running sum that also accumulates the rounding error of each addition. */
export class CompensatedSum {
  #high = 0;
  #low = 0;

  constructor(initial = 0) {
    this.#high += initial;
  }

  add(x: number): void {
    const high = this.#high + x;
    this.#low += computeSumError(this.#high, x, high);
    this.#high = high;
  }

  multiply(factor: number): void {
    this.#high *= factor;
    this.#low *= factor;
  }

  copy(): CompensatedSum {
    const copy = new CompensatedSum();
    copy.#high = this.#high;
    copy.#low = this.#low;
    return copy;
  }

  get value(): number {
    return Number.isFinite(this.#high) ? this.#high + this.#low : this.#high;
  }
}

/** Σ x_i, with compensated summation. */
export function sum(x: Float64Array): number {
  const total = new CompensatedSum();
  for (let i = 0; i < x.length; i++) total.add(x[i]);
  return total.value;
}

/** Σ p_i x_i, with compensated summation and 0·∞ = 0. */
export function sumWeighted(p: Float64Array, x: Float64Array): number {
  const total = new CompensatedSum();
  for (let i = 0; i < p.length; i++) if (p[i] !== 0) total.add(p[i] * x[i]);
  return total.value;
}

export function dot(x: Float64Array, y: Float64Array): number {
  // Two accumulators hide the latency of addition.
  let even = 0;
  let odd = 0;
  let i = 1;
  for (; i < x.length; i += 2) {
    even += x[i - 1] * y[i - 1];
    odd += x[i] * y[i];
  }
  return (i === x.length ? even + x[i - 1] * y[i - 1] : even) + odd;
}

export function createOnes(length: number): Float64Array {
  return new Float64Array(length).fill(1);
}

export function createUnitVector(length: number, index: number, entry = 1): Float64Array {
  const vector = new Float64Array(length);
  vector[index] = entry;
  return vector;
}

/** x + t·y (axpy), in a new vector unless `result` is given. */
export function addScaled(
  x: Float64Array,
  t: number,
  y: Float64Array,
  result: Float64Array = new Float64Array(x.length),
): Float64Array {
  for (let i = 0; i < x.length; i++) result[i] = x[i] + t * y[i];
  return result;
}

/** t·x, as a new vector. */
export function scaleVector(t: number, x: Float64Array): Float64Array {
  const result = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) result[i] = t * x[i];
  return result;
}

/** x + t in every entry, as a new vector. */
export function shiftVector(x: Float64Array, t: number): Float64Array {
  const result = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) result[i] = x[i] + t;
  return result;
}

/** The maximum norm; NaN if any entry is NaN. */
export function findMaxAbs(x: Float64Array): number {
  let max = 0;
  for (let i = 0; i < x.length; i++) max = Math.max(max, Math.abs(x[i]));
  return max;
}

/** The first index of the maximum. */
export function findArgmax(x: Float64Array): number {
  let best = 0;
  for (let i = 1, max = x[0]; i < x.length; i++) {
    if (!(x[i] > max)) continue;
    best = i;
    max = x[i];
  }
  return best;
}

export function clamp(x: number, low: number, high: number): number {
  return x < low ? low : Math.min(x, high);
}

export function multiplyInPlace(x: Float64Array, t: number): void {
  for (let i = 0; i < x.length; i++) x[i] *= t;
}
