// Linear systems in a simplex basis: an explicit inverse with product-form updates, and iterative refinement.
import { computeCompensatedResidual, EPSILON, findMaxAbs } from "@gefkit/numerics";

const BASIS_SETTINGS = {
  /** The inverse keeps the rounding error of its largest past entry, so it is recomputed on shrinking by this factor. */
  reinversionRatio: 2 ** -12,
  /** Times order × largest entry of the inverse, it estimates the factor by which a refinement reduces the error. */
  contractionScale: 256 * EPSILON,
  maxRefinements: 24,
};

/**
 * A square matrix B whose columns are replaced one at a time, in O(order²). Its inverse need only be
 * approximate: each solution is refined with residuals in twice the working precision.
 */
export class BasisMatrix {
  readonly #order: number;
  /** B, column-major. */
  readonly #columns: Float64Array;
  /** B⁻¹, row-major. */
  readonly #inverse: Float64Array;
  readonly #residual: Float64Array;
  /** The result of the last `#multiplyInverse`. */
  readonly #product: Float64Array;
  #isUpdated = false;
  /** The largest entry of the inverse since it was last recomputed. */
  #maxEntry = 1;

  /** B is the identity unless `columns` is given. */
  constructor(order: number, columns?: Float64Array[]) {
    this.#order = order;
    this.#columns = new Float64Array(order * order);
    for (let r = 0; r < order; r++) this.#columns[r * order + r] = 1;
    this.#inverse = this.#columns.slice();
    this.#residual = new Float64Array(order);
    this.#product = new Float64Array(order);
    if (!columns) return;
    for (let r = 0; r < order; r++) this.#columns.set(columns[r], r * order);
    this.#computeInverse();
  }

  replaceColumn(index: number, column: Float64Array): void {
    this.#columns.set(column, index * this.#order);
    this.#multiplyInverse(column, this.#order, 1);
    this.#eliminateColumn(index);
    this.#isUpdated = true;
    const norm = findMaxAbs(this.#inverse);
    this.#maxEntry = Math.max(this.#maxEntry, norm);
    if (norm < BASIS_SETTINGS.reinversionRatio * this.#maxEntry) this.#computeInverse();
  }

  /** The dual steepest-edge weight: the squared norm of a row of B⁻¹. */
  computeEdgeWeight(index: number): number {
    let total = 0;
    for (let k = index * this.#order, end = k + this.#order; k < end; k++) total += this.#inverse[k] ** 2;
    return total;
  }

  /** Writes B⁻¹b to x, or B⁻ᵀb if `isTransposed`. */
  solveSystem(b: Float64Array, x: Float64Array, isTransposed = false): void {
    const order = this.#order;
    const rowStride = isTransposed ? 1 : order;
    const columnStride = isTransposed ? order : 1;
    this.#multiplyInverse(b, rowStride, columnStride);
    x.set(this.#product);
    for (let iteration = 0; iteration < BASIS_SETTINGS.maxRefinements; iteration++) {
      for (let r = 0; r < order; r++)
        this.#residual[r] = computeCompensatedResidual(b[r], this.#columns, r * columnStride, rowStride, x);
      this.#multiplyInverse(this.#residual, rowStride, columnStride);
      for (let r = 0; r < order; r++) x[r] += this.#product[r];
      const contraction = Math.min(1, BASIS_SETTINGS.contractionScale * order * this.#maxEntry);
      if (contraction * findMaxAbs(this.#product) <= (EPSILON / 2) * findMaxAbs(x)) return;
      if (iteration > 0 && this.#isUpdated) {
        this.#computeInverse();
        this.solveSystem(b, x, isTransposed);
        return;
      }
    }
  }

  #multiplyInverse(b: Float64Array, rowStride: number, columnStride: number): void {
    const inverse = this.#inverse;
    for (let r = 0; r < this.#order; r++) {
      let total = 0;
      for (let s = 0, k = r * rowStride; s < b.length; s++, k += columnStride) total += inverse[k] * b[s];
      this.#product[r] = total;
    }
  }

  /** Applies to the inverse the row operations that turn `#product` into the unit vector at `pivot`. */
  #eliminateColumn(pivot: number): void {
    const order = this.#order;
    const inverse = this.#inverse;
    for (let s = 0; s < order; s++) inverse[pivot * order + s] /= this.#product[pivot];
    for (let r = 0; r < order; r++) {
      const factor = this.#product[r];
      if (r === pivot || factor === 0) continue;
      for (let s = 0; s < order; s++) inverse[r * order + s] -= factor * inverse[pivot * order + s];
    }
  }

  /** Reinversion: one product-form update for each column, from the identity, with partial pivoting. */
  #computeInverse(): void {
    const order = this.#order;
    const inverse = this.#inverse.fill(0);
    const product = this.#product;
    for (let r = 0; r < order; r++) inverse[r * order + r] = 1;
    for (let j = 0; j < order; j++) {
      this.#multiplyInverse(this.#columns.subarray(j * order, (j + 1) * order), order, 1);
      let pivot = j;
      for (let r = j + 1; r < order; r++) if (Math.abs(product[r]) > Math.abs(product[pivot])) pivot = r;
      swapEntries(product, pivot, j);
      for (let s = 0; s < order; s++) swapEntries(inverse, pivot * order + s, j * order + s);
      this.#eliminateColumn(j);
    }
    this.#isUpdated = false;
    this.#maxEntry = findMaxAbs(inverse);
  }
}

function swapEntries(values: Float64Array, i: number, j: number): void {
  const previous = values[i];
  values[i] = values[j];
  values[j] = previous;
}
