// Decorrelates linear functions of a table's rows from their second moments: Gram–Schmidt, pivoting on variance.
import { addScaled, createMatrix, type DenseMatrix } from "@gefkit/numerics";

/** The function direction·φ: a column minus its regression on other columns. */
export interface ResidualColumn {
  readonly column: number;
  readonly direction: Float64Array;
}

/** A variance is resolved if it exceeds this fraction of the squares that cancelled in computing it. */
const MIN_RESOLVED_VARIANCE = 1e-9;

export class GramSchmidt {
  /** The indices of the residuals that `takePivot` has not returned yet. */
  readonly pending: number[];
  readonly #residuals: ResidualColumn[];
  readonly #covariance: DenseMatrix;
  /** Row a expresses the current direction a in the initial directions. */
  readonly #coefficients: DenseMatrix;
  /** The root mean square of each initial residual. */
  readonly #norms: Float64Array;

  /** The first argument is the Gram matrix of the residuals, followed by the constant 1. */
  constructor({ data, rows: order }: DenseMatrix, residuals: ResidualColumn[]) {
    const count = order - 1;
    const mass = data[order * order - 1];
    this.pending = residuals.map((_, a) => a);
    this.#residuals = residuals;
    this.#covariance = createMatrix(count, count);
    this.#coefficients = createMatrix(count, count);
    this.#norms = new Float64Array(count);
    for (let a = 0; a < count; a++) {
      const mean = data[count * order + a] / mass;
      for (let b = 0; b < count; b++)
        this.#covariance.data[a * count + b] = (data[a * order + b] - mean * data[count * order + b]) / mass;
      this.#coefficients.data[a * count + a] = 1;
      this.#norms[a] = Math.sqrt(data[a * order + a] / mass);
    }
  }

  /** Removes and returns the pending residual of maximum variance. */
  takePivot() {
    const { data, columns: count } = this.#covariance;
    const index = this.pending.reduce((a, b) => (data[b * count + b] > data[a * count + a] ? b : a));
    this.pending.splice(this.pending.indexOf(index), 1);
    const { column } = this.#residuals[index];
    const direction = new Float64Array(this.#residuals[index].direction.length);
    let normBound = 0;
    for (let a = 0; a < count; a++) {
      const coefficient = this.#coefficients.data[index * count + a];
      if (coefficient === 0) continue;
      normBound += Math.abs(coefficient) * this.#norms[a];
      addScaled(direction, coefficient, this.#residuals[a].direction, direction);
    }
    const variance = data[index * count + index];
    const isResolved = variance > MIN_RESOLVED_VARIANCE * normBound * normBound;
    return { index, column, direction, deviation: Math.sqrt(variance), isResolved };
  }

  /** Subtracts from each pending residual its regression on the pivot. */
  eliminatePivot(pivot: number): void {
    const { data: covariance, columns: count } = this.#covariance;
    const coefficients = this.#coefficients.data;
    for (const a of this.pending) {
      const slope = covariance[a * count + pivot] / covariance[pivot * count + pivot];
      for (let b = 0; b < count; b++) {
        covariance[a * count + b] -= slope * covariance[pivot * count + b];
        coefficients[a * count + b] -= slope * coefficients[pivot * count + b];
      }
    }
  }
}
