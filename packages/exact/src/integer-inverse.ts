import { dotIntegers } from "./vector.ts";

/**
 * The fraction-free inverse of an integer matrix M = Σ w_i a_i a_iᵀ, stored as adjugate/determinant: every division
 * is exact, so no gcd is needed. Linearly dependent coordinates are dropped, and are 0 in every solution.
 */
export class IntegerInverse {
  /** Always positive. */
  determinant = 1n;
  /** A basis of the directions x with a_i·x = 0 for every i. */
  readonly kernel: bigint[][] = [];
  #adjugate: bigint[][];

  /** Bareiss elimination of [M | I]. A zero pivot implies a zero row, as M is semidefinite. O(k³). */
  constructor(matrix: readonly bigint[][]) {
    const size = matrix.length;
    let rows = matrix.map((row, i) => [...row, ...row.map((_, j) => BigInt(i === j))]);
    for (let c = 0; c < size; c++) {
      const pivot = rows[c];
      if (pivot[c] === 0n) {
        this.kernel.push(pivot.slice(size));
        pivot.fill(0n);
        continue;
      }
      rows = rows.map((row) =>
        row === pivot ? row : row.map((x, j) => (x * pivot[c] - row[c] * pivot[j]) / this.determinant),
      );
      this.determinant = pivot[c];
    }
    this.#adjugate = rows.map((row) => row.slice(size));
  }

  /** determinant · M⁻¹b. */
  solve(b: readonly bigint[]): bigint[] {
    return this.#adjugate.map((row) => dotIntegers(row, b));
  }

  /** Adds weight·aaᵀ to M, which must keep its rank, by the Sherman–Morrison formula. O(k²). */
  addOuterProduct(weight: bigint, a: readonly bigint[]): void {
    const g = this.solve(a);
    const determinant = this.determinant + weight * dotIntegers(a, g);
    this.#adjugate = this.#adjugate.map((row, i) =>
      row.map((x, j) => (x * determinant - weight * g[i] * g[j]) / this.determinant),
    );
    this.determinant = determinant;
  }
}
