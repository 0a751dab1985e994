import type { DenseMatrix } from "./table.ts";

/**
 * Rank-revealing Cholesky factorization A = LLᵀ of a positive semidefinite A, with diagonal pivoting. A coordinate
 * is dropped once its Schur complement falls to `tolerance` times its diagonal entry. O(size³ / 6).
 */
export class PivotedCholesky {
  readonly rank: number;
  /** The coordinates in pivot order: the first `rank` are independent. */
  readonly order: Int32Array;
  /** The smallest pivot relative to its diagonal entry: about the inverse of the scaled condition number. */
  readonly minPivot: number = 1;
  readonly #size: number;
  /** Row i belongs to coordinate i, and column s to the s-th pivot. */
  readonly #factor: Float64Array;

  constructor({ data, rows: size }: DenseMatrix, tolerance: number, firstPivot = 0) {
    const factor = new Float64Array(size * size);
    const order = new Int32Array(size);
    const remaining = new Float64Array(size);
    for (let i = 0; i < size; i++) {
      order[i] = i;
      remaining[i] = data[i * size + i] > 0 ? 1 : 0;
    }
    let rank = 0;
    for (; rank < size; rank++) {
      let best = rank === 0 ? firstPivot : rank;
      for (let s = rank; s < size; s++) if (remaining[order[s]] > remaining[order[best]]) best = s;
      const pivot = order[best];
      if (!(remaining[pivot] > tolerance)) break;
      order[best] = order[rank];
      order[rank] = pivot;
      this.minPivot = remaining[pivot];

      const root = Math.sqrt(remaining[pivot] * data[pivot * size + pivot]);
      factor[pivot * size + rank] = root;
      for (let s = rank + 1; s < size; s++) {
        const i = order[s];
        const entry =
          (data[pivot * size + i] - computeRangeDot(factor, i * size, factor, pivot * size, rank)) / root;
        factor[i * size + rank] = entry;
        if (remaining[i] > 0) remaining[i] -= (entry * entry) / data[i * size + i];
      }
    }
    this.rank = rank;
    this.order = order;
    this.#size = size;
    this.#factor = factor;
  }

  /** L⁻¹b over the independent coordinates, in pivot order. Its squared norm is bᵀA⁻¹b. */
  solveLower(b: Float64Array): Float64Array {
    const y = new Float64Array(this.rank);
    for (let s = 0; s < this.rank; s++) {
      const row = this.order[s] * this.#size;
      y[s] = (b[this.order[s]] - computeRangeDot(this.#factor, row, y, 0, s)) / this.#factor[row + s];
    }
    return y;
  }

  /** L⁻ᵀy, with 0 for each dropped coordinate. Overwrites y. */
  solveUpper(y: Float64Array): Float64Array {
    const x = new Float64Array(this.#size);
    const factor = this.#factor;
    for (let s = this.rank - 1; s >= 0; s--) {
      const row = this.order[s] * this.#size;
      const entry = y[s] / factor[row + s];
      x[this.order[s]] = entry;
      for (let t = 0; t < s; t++) y[t] -= entry * factor[row + t];
    }
    return x;
  }

  /** A solution of Ax = b in the independent coordinates. */
  solve(b: Float64Array): Float64Array {
    return this.solveUpper(this.solveLower(b));
  }
}

/** The dot product of two index ranges. Two accumulators hide the latency of addition. */
function computeRangeDot(
  x: Float64Array,
  xStart: number,
  y: Float64Array,
  yStart: number,
  count: number,
): number {
  let even = 0;
  let odd = 0;
  let t = 0;
  for (; t + 1 < count; t += 2) {
    even += x[xStart + t] * y[yStart + t];
    odd += x[xStart + t + 1] * y[yStart + t + 1];
  }
  return even + odd + (t < count ? x[xStart + t] * y[yStart + t] : 0);
}
