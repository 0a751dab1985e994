import { addScaled, dot, multiplyInPlace, scaleVector } from "./vector.ts";

/**
 * A QR factorization of independent columns, for active-set methods. Adding or removing a column takes O(m·d),
 * for m columns of length d. Stored vectors are never modified, so copies can share them.
 */
export class UpdatableQR {
  #basis: Float64Array[] = [];
  /** The columns of R, without their zeros below the diagonal. */
  #columns: Float64Array[] = [];

  /** Q: orthonormal vectors with the same span. */
  get basis(): readonly Float64Array[] {
    return this.#basis;
  }

  copy(): UpdatableQR {
    const copy = new UpdatableQR();
    copy.#basis = [...this.#basis];
    copy.#columns = [...this.#columns];
    return copy;
  }

  /** Appends a column, unless it is within `tolerance` of the span of the others. */
  addColumn(vector: Float64Array, tolerance: number): boolean {
    const { residual, coordinates } = this.projectVector(vector);
    const length = Math.sqrt(dot(residual, residual));
    if (!(length > tolerance)) return false;
    multiplyInPlace(residual, 1 / length);
    const column = new Float64Array(coordinates.length + 1).fill(length);
    column.set(coordinates);
    this.#basis.push(residual);
    this.#columns.push(column);
    return true;
  }

  /** Restores the triangular form of R by Givens rotations. */
  removeColumn(index: number): void {
    const basis = this.#basis;
    const trailing = this.#columns.splice(index).map((column) => column.slice());
    for (let t = 1; t < trailing.length; t++) {
      const s = index + t - 1;
      const length = Math.hypot(trailing[t][s], trailing[t][s + 1]);
      const [cos, sin] = [trailing[t][s] / length, trailing[t][s + 1] / length];
      for (let u = t; u < trailing.length; u++) {
        const upper = trailing[u][s];
        trailing[u][s] = cos * upper + sin * trailing[u][s + 1];
        trailing[u][s + 1] = cos * trailing[u][s + 1] - sin * upper;
      }
      const [first, second] = [basis[s], basis[s + 1]];
      basis[s] = addScaled(scaleVector(cos, first), sin, second);
      basis[s + 1] = addScaled(scaleVector(cos, second), -sin, first);
      this.#columns.push(trailing[t].subarray(0, s + 1));
    }
    basis.pop();
  }

  /** Qᵀv and v − QQᵀv, by Gram–Schmidt. A second pass makes the residual orthogonal to rounding. */
  projectVector(vector: Float64Array): { coordinates: Float64Array; residual: Float64Array } {
    const residual = vector.slice();
    const coordinates = new Float64Array(this.#basis.length);
    for (let pass = 0; pass < 2; pass++) {
      this.#basis.forEach((unit, s) => {
        const coordinate = dot(unit, residual);
        coordinates[s] += coordinate;
        for (let i = 0; i < residual.length; i++) residual[i] -= coordinate * unit[i];
      });
    }
    return { coordinates, residual };
  }

  /** The x that minimizes ‖QRx − target‖. */
  solveLeastSquares(target: Float64Array): Float64Array {
    return this.#solveUpper(this.projectVector(target).coordinates);
  }

  /** (RᵀR)⁻¹b. */
  solveNormalEquations(b: Float64Array): Float64Array {
    const x = b.slice();
    this.#columns.forEach((column, s) => {
      for (let t = 0; t < s; t++) x[s] -= column[t] * x[t];
      x[s] /= column[s];
    });
    return this.#solveUpper(x);
  }

  /** R⁻¹x, in place. */
  #solveUpper(x: Float64Array): Float64Array {
    for (let s = x.length - 1; s >= 0; s--) {
      const column = this.#columns[s];
      x[s] /= column[s];
      for (let t = 0; t < s; t++) x[t] -= column[t] * x[s];
    }
    return x;
  }
}
