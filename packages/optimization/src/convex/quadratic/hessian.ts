import { createMatrix, type DenseMatrix, getRow, PivotedCholesky } from "@gefkit/numerics";
import type { ReducedEquations } from "../gauss-jordan.ts";
import { allocateZeros } from "../pool.ts";
import { chargeOperations } from "../work-limit.ts";

/** The null space of some equations: each free variable increases by 1, and the basic variables compensate. */
export interface NullSpace extends ReducedEquations {
  readonly free: readonly number[];
}

export interface Factorization {
  readonly isDefinite: boolean;
  solve(b: Float64Array): Float64Array;
}

/** A symmetric matrix H, implicitly padded with zeros to the length of the vectors that it multiplies. */
export interface Hessian {
  readonly diagonal: Float64Array;
  multiplyVector(d: Float64Array): Float64Array;
  /**
   * Factorizes the reduced Hessian Zᵀ(H + diag(damping))Z, where the columns of Z span the null space. A direction is
   * flat if its curvature cancels to below the fraction `rankTolerance`.
   */
  factorizeReduced(space: NullSpace, damping: Float64Array, rankTolerance: number): Factorization;
}

/** Factorized by pivoted Cholesky in O(n³). Solutions have no component along flat directions. */
export class DenseHessian implements Hessian {
  readonly table: DenseMatrix;
  readonly diagonal: Float64Array;

  constructor(table: DenseMatrix) {
    this.table = table;
    this.diagonal = allocateZeros(table.rows).map((_, i) => table.data[i * (table.rows + 1)]);
  }

  multiplyVector(d: Float64Array): Float64Array {
    const { data, rows: n } = this.table;
    const product = allocateZeros(d.length);
    for (let i = 0; i < n; i++)
      if (d[i] !== 0) for (let j = 0; j < n; j++) product[j] += d[i] * data[i * n + j];
    return product;
  }

  factorizeReduced(
    { free, basic, rows }: NullSpace,
    damping: Float64Array,
    rankTolerance: number,
  ): Factorization {
    const { data, rows: n } = this.table;
    chargeOperations(free.length * (free.length ** 2 / 3 + n * (1 + basic.length)));
    const reduced = createMatrix(free.length, free.length);
    const product = allocateZeros(damping.length);
    for (let k = 0; k < free.length; k++) {
      product.fill(0);
      if (free[k] < n) product.set(getRow(this.table, free[k]));
      product[free[k]] += damping[free[k]];
      for (let r = 0; r < basic.length; r++) {
        const [i, factor] = [basic[r], rows[r][free[k]]];
        if (factor !== 0 && i < n) for (let j = 0; j < n; j++) product[j] -= factor * data[i * n + j];
        product[i] -= factor * damping[i];
      }
      for (let l = 0; l <= k; l++) {
        let entry = product[free[l]];
        for (let r = 0; r < basic.length; r++) entry -= rows[r][free[l]] * product[basic[r]];
        reduced.data[k * free.length + l] = reduced.data[l * free.length + k] = entry;
      }
    }
    const cholesky = new PivotedCholesky(reduced, rankTolerance);
    return { isDefinite: cholesky.rank === free.length, solve: (b) => cholesky.solve(b) };
  }
}
