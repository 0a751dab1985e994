import { dot } from "@gefkit/numerics";
import { allocateZeros, copyPooled } from "../pool.ts";
import type { Factorization, Hessian, NullSpace } from "./hessian.ts";

/** The matrix weight · vvᵀ. */
interface RankOneTerm {
  readonly weight: number;
  readonly vector: Float64Array;
}

/** diag(base) plus m rank-one terms. With k equations, a factorization takes O(n·(m + k)²). */
export class LowRankHessian implements Hessian {
  readonly diagonal: Float64Array;
  readonly #base: Float64Array;
  readonly #terms: RankOneTerm[] = [];

  constructor(base: Float64Array) {
    this.#base = base;
    this.diagonal = copyPooled(base);
  }

  /** The sum must stay positive semidefinite after each term. */
  addTerm(term: RankOneTerm): void {
    const { weight, vector } = term;
    this.#terms.push(term);
    for (let i = 0; i < vector.length; i++) this.diagonal[i] += weight * vector[i] * vector[i];
  }

  multiplyVector(d: Float64Array): Float64Array {
    const base = this.#base;
    const product = allocateZeros(d.length);
    for (let i = 0; i < base.length; i++) product[i] = base[i] * d[i];
    for (const { weight, vector } of this.#terms) {
      const factor = weight * dot(vector, d);
      for (let i = 0; i < vector.length; i++) product[i] += factor * vector[i];
    }
    return product;
  }

  factorizeReduced(
    { free, basic, rows }: NullSpace,
    damping: Float64Array,
    rankTolerance: number,
  ): Factorization {
    const getDampedEntry = (i: number) => damping[i] + (i < this.#base.length ? this.#base[i] : 0);
    const selectFree = (entry: (i: number) => number) => {
      const part = allocateZeros(free.length);
      for (let k = 0; k < free.length; k++) part[k] = entry(free[k]);
      return part;
    };
    const factor = new ProductCholesky(selectFree(getDampedEntry), rankTolerance);
    for (const [r, row] of rows.entries()) {
      const coefficients = selectFree((i) => row[i]);
      factor.addRankOne(getDampedEntry(basic[r]), coefficients);
    }
    for (const { weight, vector } of this.#terms) {
      const reduced = allocateZeros(free.length);
      for (let k = 0; k < free.length && free[k] < vector.length; k++) reduced[k] = vector[free[k]];
      for (let r = 0; r < basic.length; r++) {
        const [row, entry] = [rows[r], basic[r] < vector.length ? vector[basic[r]] : 0];
        if (entry !== 0) for (let k = 0; k < free.length; k++) reduced[k] -= entry * row[free[k]];
      }
      factor.addRankOne(weight, reduced);
    }
    return factor;
  }
}

/**
 * The product-form Cholesky factorization L₁…Lₘ D Lₘᵀ…L₁ᵀ, where each L is the identity plus the strictly lower
 * triangle of an outer product pβᵀ. Unlike Woodbury's formula it never divides by the initial diagonal, which may
 * contain both 0 and 1e250.
 */
class ProductCholesky implements Factorization {
  readonly #pivots: Float64Array;
  readonly #rankTolerance: number;
  readonly #factors: { p: Float64Array; beta: Float64Array }[] = [];
  #hasCancelled = false;

  constructor(diagonal: Float64Array, rankTolerance: number) {
    this.#pivots = diagonal;
    this.#rankTolerance = rankTolerance;
  }

  get isDefinite(): boolean {
    return !this.#hasCancelled && this.#pivots.every((pivot) => pivot > 0);
  }

  /** Adds weight · vvᵀ, and overwrites v. */
  addRankOne(weight: number, v: Float64Array): void {
    const pivots = this.#pivots;
    const p = this.#solveLower(v);
    const beta = allocateZeros(p.length);
    for (let j = 0, remainingWeight = weight; j < p.length; j++) {
      const pivot = pivots[j] + remainingWeight * p[j] * p[j];
      if (pivot < this.#rankTolerance * pivots[j]) this.#hasCancelled = true;
      if (pivot === 0) continue;
      beta[j] = (remainingWeight * p[j]) / pivot;
      remainingWeight *= pivots[j] / pivot;
      pivots[j] = pivot;
    }
    this.#factors.push({ p, beta });
  }

  solve(b: Float64Array): Float64Array {
    const x = this.#solveLower(copyPooled(b));
    for (let j = 0; j < x.length; j++) x[j] /= this.#pivots[j];
    for (const { p, beta } of this.#factors.toReversed()) {
      for (let j = x.length - 1, total = 0; j >= 0; j--) {
        x[j] -= beta[j] * total;
        total += p[j] * x[j];
      }
    }
    return x;
  }

  #solveLower(y: Float64Array): Float64Array {
    for (const { p, beta } of this.#factors) {
      for (let j = 0, total = 0; j < y.length; j++) {
        y[j] -= p[j] * total;
        total += beta[j] * y[j];
      }
    }
    return y;
  }
}
