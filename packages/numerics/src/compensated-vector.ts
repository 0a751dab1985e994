import { MIN_SIMD_LENGTH } from "./kernels/vector.ts";
import {
  address,
  CHUNK_LENGTH,
  copyFromWorkspace,
  copyToWorkspace,
  heap,
  kernels,
  SUMS,
} from "./kernels/workspace.ts";
import { dot } from "./vector.ts";

/** The vector whose current entries are in the workspace, and not in its own arrays. */
let resident: CompensatedVector | undefined;

/**
 * A vector of compensated running sums, such as a market's shares or a learner's losses, which would drift by one
 * rounding error per step under plain addition. A vector of at most one chunk stays resident in the workspace between
 * kernels, until its arrays are read or another vector is loaded: the copies would take as long as the step.
 */
export class CompensatedVector {
  readonly size: number;
  readonly #values: Float64Array;
  readonly #errors: Float64Array;
  /** The minimum value, and whether all values are finite, as of the last `assignSum`. */
  min = 0;
  isFinite = true;

  /** Takes ownership of both arrays. */
  constructor(values: Float64Array, errors: Float64Array = new Float64Array(values.length)) {
    this.size = values.length;
    this.#values = values;
    this.#errors = errors;
  }

  /** The rounded sums. The array is stale after any addition, until this is read again. */
  get values(): Float64Array {
    if (resident === this) this.#writeBack();
    return this.#values;
  }

  /** The compensation terms: each sum minus its rounded value. */
  get errors(): Float64Array {
    if (resident === this) this.#writeBack();
    return this.#errors;
  }

  copy(): CompensatedVector {
    const copy = new CompensatedVector(this.values.slice(), this.#errors.slice());
    copy.min = this.min;
    return copy;
  }

  /** Copies a chunk to `address.values` and `address.errors`, where a kernel may modify it. */
  loadIntoWorkspace(start = 0): void {
    if (resident === this) return;
    if (resident) resident.#writeBack();
    const count = Math.min(CHUNK_LENGTH, this.size - start);
    copyToWorkspace(address.values, this.#values, start, count);
    copyToWorkspace(address.errors, this.#errors, start, count);
    if (count === this.size) resident = this;
  }

  #writeBack(start = 0): void {
    const count = Math.min(CHUNK_LENGTH, this.size - start);
    copyFromWorkspace(address.values, this.#values, start, count);
    copyFromWorkspace(address.errors, this.#errors, start, count);
    resident = undefined;
  }

  /** Sets this vector to base + amounts; `base` may be this vector. Returns weights·amounts from the same pass. */
  assignSum(base: CompensatedVector, amounts: Float64Array, weights?: Float64Array): number {
    if (resident === base && base !== this) base.#writeBack();
    if (this.size < MIN_SIMD_LENGTH && resident !== this) {
      this.#assignScalar(base, amounts);
      // Bit-identical to the kernel's result.
      return weights ? dot(amounts, weights) : 0;
    }
    const { values, errors, steps, masses, sums } = address;
    let weighted = 0;
    for (let start = 0; start < this.size; start += CHUNK_LENGTH) {
      const count = Math.min(CHUNK_LENGTH, this.size - start);
      base.loadIntoWorkspace(start);
      copyToWorkspace(steps, amounts, start, count);
      if (weights) copyToWorkspace(masses, weights, start, count);
      weighted += kernels.addCompensated(values, errors, steps, weights ? masses : 0, count, sums);
      if (start === 0 || heap[SUMS] < this.min) this.min = heap[SUMS];
      if (start === 0 || this.isFinite) this.isFinite = heap[SUMS + 1] < Infinity;
      if (resident !== this) this.#writeBack(start);
    }
    return weighted;
  }

  #assignScalar(base: CompensatedVector, amounts: Float64Array): void {
    const values = this.#values;
    const errors = this.#errors;
    const previous = base.#values;
    const compensation = base.#errors;
    let min = Infinity;
    let areFinite = true;
    for (let i = 0; i < amounts.length; i++) {
      const value = writeSum(values, errors, i, previous[i], compensation[i], amounts[i]);
      if (value < min) min = value;
      if (value - value !== 0) areFinite = false;
    }
    this.min = min;
    this.isFinite = areFinite;
  }

  addAt(i: number, amount: number): void {
    const { values } = this;
    writeSum(values, this.#errors, i, values[i], this.#errors[i], amount);
  }

  /** Sum i minus `origin`, without cancellation error. */
  getEntry(i: number, origin = 0): number {
    return this.values[i] - origin + this.#errors[i];
  }

  /** Writes start + factor·(sums − origin) to `out`, for finite sums, and returns its maximum. */
  addScaledTo(start: Float64Array, factor: number, origin: number, out: Float64Array): number {
    let max = -Infinity;
    if (this.size < MIN_SIMD_LENGTH) {
      const { values, errors } = this;
      for (let i = 0; i < out.length; i++) {
        const x = start[i] + factor * (values[i] - origin + errors[i]);
        out[i] = x;
        if (x > max) max = x;
      }
      return max;
    }
    const { values, errors, scores } = address;
    for (let from = 0; from < this.size; from += CHUNK_LENGTH) {
      const count = Math.min(CHUNK_LENGTH, this.size - from);
      this.loadIntoWorkspace(from);
      copyToWorkspace(scores, start, from, count);
      max = Math.max(max, kernels.scaleSums(values, errors, scores, count, factor, origin, scores));
      copyFromWorkspace(scores, out, from, count);
    }
    return max;
  }

  /** A vector of length `size`, with entry i of this one at `indices[i]`. */
  expandTo(size: number, indices: readonly number[]): CompensatedVector {
    const { values, errors } = this;
    const expanded = new CompensatedVector(new Float64Array(size));
    indices.forEach((index, i) => {
      expanded.#values[index] = values[i];
      expanded.#errors[index] = errors[i];
    });
    return expanded;
  }
}

/** Sets sum i to previous + compensation + amount by Knuth's two-sum, and returns its value. Infinity is absorbing. */
function writeSum(
  values: Float64Array,
  errors: Float64Array,
  i: number,
  previous: number,
  compensation: number,
  amount: number,
): number {
  const rounded = previous + amount;
  const absorbed = rounded - previous;
  const error = previous - (rounded - absorbed) + (amount - absorbed) + compensation;
  const isInfinite = Number.isNaN(error);
  const value = isInfinite ? rounded : rounded + error;
  values[i] = value;
  errors[i] = isInfinite ? 0 : error - (value - rounded);
  return value;
}
