// An equality-constrained quadratic program, solved by the null-space method with a variable-reduction basis.
import { dot, EPSILON } from "@gefkit/numerics";
import { type Elimination, eliminateGaussJordan } from "../gauss-jordan.ts";
import { allocateZeros, copyPooled } from "../pool.ts";
import { chargeOperations } from "../work-limit.ts";
import type { Factorization, Hessian } from "./hessian.ts";

const RANK_TOLERANCE = 1e-15;
/** The rounding error of a sum, relative to the sum of its absolute terms. */
export const CANCELLATION_ERROR = 1e-14;

/** Minimize cost·d + ½dᵀ(H + diag(damping))d with lower ≤ d ≤ upper, equation·d = 0 and row·d ≤ limit. */
export interface QuadraticProgram {
  /** With the damping, positive definite along the equations, which must be independent. */
  readonly hessian: Hessian;
  readonly damping: Float64Array;
  readonly cost: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  readonly equations: readonly Float64Array[];
  readonly inequalities: readonly { readonly row: Float64Array; readonly limit: number }[];
  /** Positive pivot weights for `eliminateGaussJordan`. */
  readonly weights: Float64Array;
}

/** The constraints that are taken to hold with equality. */
export interface ActiveSet {
  /** -1 for a variable fixed at its lower bound, 1 at its upper bound, and 0 for a free one. */
  readonly activeBounds: Int8Array;
  /** Indices of inequalities. */
  readonly activeRows: readonly number[];
}

/** cost + Hd + Σ multiplier × row = reducedCosts, which is 0 for the free variables. */
export interface StationaryPoint {
  readonly point: Float64Array;
  /** Of the equations, then of the active inequalities. */
  readonly multipliers: Float64Array;
  readonly reducedCosts: Float64Array;
  /** The rounding error of each entry of `point`. */
  readonly roundingError: Float64Array;
}

/** The approximate cost of the vector passes for one active set, apart from the factorization. */
const OPERATIONS_PER_VARIABLE = 200;

/** A quadratic program on one active set, factorized in the null space of its equations. */
export class EqualityQp {
  readonly active: ActiveSet;
  /** False if the active constraints are dependent; nothing can be solved then. */
  readonly isIndependent: boolean;
  /** False if the reduced Hessian is singular or indefinite. */
  readonly isDefinite: boolean;
  readonly #program: QuadraticProgram;
  readonly #elimination: Elimination;
  readonly #free: number[] = [];
  readonly #factor: Factorization;

  /** A direction is flat if its curvature cancels to below the fraction `rankTolerance`. */
  constructor(program: QuadraticProgram, active: ActiveSet, rankTolerance = RANK_TOLERANCE) {
    const { hessian, damping, equations, inequalities } = program;
    const { activeBounds, activeRows } = active;
    this.active = active;
    this.#program = program;
    const weights = copyPooled(program.weights);
    for (let i = 0; i < weights.length; i++) if (activeBounds[i]) weights[i] = 0;
    this.#elimination = eliminateGaussJordan(
      [...equations, ...activeRows.map((k) => inequalities[k].row)],
      weights,
    );
    const { basic, rows } = this.#elimination;
    this.isIndependent = !basic.includes(-1);
    for (const i of basic) weights[i] = 0;
    for (let i = 0; this.isIndependent && i < weights.length; i++) if (weights[i] > 0) this.#free.push(i);
    chargeOperations(weights.length * (basic.length ** 2 + OPERATIONS_PER_VARIABLE));
    this.#factor = hessian.factorizeReduced({ free: this.#free, basic, rows }, damping, rankTolerance);
    this.isDefinite = this.#factor.isDefinite;
  }

  /** The minimizer with the active constraints as equations. */
  findMinimizer(): StationaryPoint {
    const { cost, lower, upper, equations, inequalities } = this.#program;
    const { activeBounds, activeRows } = this.active;
    const limits = allocateZeros(equations.length + activeRows.length);
    for (let k = 0; k < activeRows.length; k++)
      limits[equations.length + k] = inequalities[activeRows[k]].limit;
    const start = allocateZeros(cost.length);
    for (let i = 0; i < start.length; i++)
      if (activeBounds[i]) start[i] = activeBounds[i] < 0 ? lower[i] : upper[i];
    return this.#solveKkt(cost, start, limits);
  }

  /** The change in the minimizer and its multipliers when `costChange` is added to the cost. */
  computeResponse(costChange: Float64Array): StationaryPoint {
    const limits = allocateZeros(this.#elimination.basic.length);
    return this.#solveKkt(costChange, allocateZeros(costChange.length), limits);
  }

  #solveKkt(cost: Float64Array, point: Float64Array, limits: Float64Array): StationaryPoint {
    const { basic, rows, combinations } = this.#elimination;
    const roundingError = allocateZeros(point.length);
    const solveForBasics = () => {
      for (let r = 0; r < basic.length; r++) {
        const row = rows[r];
        let [total, size] = [0, 0];
        point[basic[r]] = 0;
        for (let j = 0; j < point.length; j++) {
          total -= row[j] * point[j];
          size += Math.abs(row[j] * point[j]);
        }
        point[basic[r]] = total + dot(combinations[r], limits);
        roundingError[basic[r]] = CANCELLATION_ERROR * size;
      }
    };
    solveForBasics();
    const reduced = this.#reduceGradient(this.#computeGradient(cost, point));
    for (let k = 0; k < this.#free.length; k++) reduced[k] = reduced[this.#free[k]];
    const move = this.#factor.solve(reduced.subarray(0, this.#free.length));
    for (let k = 0; k < move.length; k++) point[this.#free[k]] = -move[k];
    solveForBasics();

    const gradient = this.#computeGradient(cost, point);
    const multipliers = allocateZeros(basic.length);
    for (let r = 0; r < basic.length; r++)
      for (let s = 0; s < basic.length; s++) multipliers[s] -= gradient[basic[r]] * combinations[r][s];
    const reducedCosts = this.#reduceGradient(gradient);
    for (const i of this.#free) reducedCosts[i] = 0;
    return { point, multipliers, reducedCosts, roundingError };
  }

  #computeGradient(cost: Float64Array, point: Float64Array): Float64Array {
    const gradient = multiplyByDampedHessian(this.#program, point);
    for (let i = 0; i < point.length; i++) gradient[i] += cost[i];
    return gradient;
  }

  /** The reduced gradient: the derivative along each variable when the basic variables compensate. */
  #reduceGradient(gradient: Float64Array): Float64Array {
    const { basic, rows } = this.#elimination;
    const reduced = allocateZeros(gradient.length);
    for (let j = 0; j < gradient.length; j++) {
      let total = gradient[j];
      let size = 0;
      for (let r = 0; r < basic.length; r++) {
        total -= rows[r][j] * gradient[basic[r]];
        size += Math.abs(rows[r][j] * gradient[basic[r]]);
      }
      reduced[j] = Math.abs(total) <= EPSILON * size ? 0 : total;
    }
    return reduced;
  }
}

/** (H + diag(damping))·d. */
export function multiplyByDampedHessian(
  { hessian, damping }: QuadraticProgram,
  d: Float64Array,
): Float64Array {
  const gradientChange = hessian.multiplyVector(d);
  for (let i = 0; i < d.length; i++) gradientChange[i] += damping[i] * d[i];
  return gradientChange;
}
