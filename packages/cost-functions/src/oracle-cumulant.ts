// Cumulants that are known by their values and gradients alone.

import type { Stability } from "@gefkit/entropy";
import {
  type ConjugateEvaluation,
  type Cumulant,
  type CumulantEvaluation,
  createOutsideHullError,
} from "@gefkit/family";
import {
  type Axis,
  addScaled,
  catchGefError,
  computeExtent,
  type DenseMatrix,
  dot,
  EPSILON,
  shiftVector,
  sum,
} from "@gefkit/numerics";
import { createSimplex, locateMean, type MinimalFace } from "@gefkit/optimization";
import { estimateHessian } from "./differences.ts";
import type { EvaluationBudget } from "./evaluation-budget.ts";
import { createNoiseError, RESULT_TOLERANCE } from "./noise.ts";
import type { FirstOrderOracle } from "./oracle.ts";
import { computePayments, getPayoffRanges, getPayoffTable, type Payoffs } from "./payoffs.ts";
import { estimateCostStability, type HessianNorm } from "./stability.ts";
import { createPointError } from "./user-function.ts";

/** A difference of costs below this fraction of its terms is integrated instead. */
const CANCELLATION_THRESHOLD = 1e-4;

/** The cost of a claim on the outcomes, and a distribution that prices it at the margin. */
export interface ClaimCost {
  readonly value: number;
  readonly distribution: Float64Array;
}

/** A value and a gradient come from one solution, and are requested one after the other. */
export function memoizeLast<Result>(solve: (x: Float64Array) => Result): (x: Float64Array) => Result {
  let last: { x: Float64Array; result: Result } | undefined;
  return (x) => {
    if (!last?.x.every((entry, j) => entry === x[j])) last = { x: x.slice(), result: solve(x) };
    return last.result;
  };
}

export abstract class OracleCumulant implements Cumulant, FirstOrderOracle {
  readonly payoffs: Payoffs;
  readonly axis: Axis;
  readonly payoffRanges: Float64Array;
  readonly budget: EvaluationBudget;
  abstract readonly liquidity: number;
  /** The relative rounding error of a value. */
  abstract readonly precision: number;

  constructor(payoffs: Payoffs, budget: EvaluationBudget) {
    this.budget = budget;
    this.payoffs = payoffs;
    this.axis = payoffs.axis;
    this.payoffRanges = getPayoffRanges(payoffs);
  }

  abstract value(theta: Float64Array): number;
  abstract gradient(theta: Float64Array): Float64Array;
  abstract evaluateConjugate(mean: Float64Array): ConjugateEvaluation;
  /** The greatest K*(φ_i) − payments_i over the outcomes i. */
  protected abstract computeMaxExcess(payments: Float64Array): number;

  computeWorstCaseLoss(shares: Float64Array): number {
    const theta = shiftVector(shares, -this.getCashPosition(shares));
    const payments = computePayments(this.payoffs, theta);
    const excess = this.budget.runSolver(() => this.computeMaxExcess(payments));
    if (excess === Infinity) return excess;
    const value = this.value(theta);
    const loss = Math.max(excess + value, 0);
    if (2 * this.estimateNoise(value) <= RESULT_TOLERANCE * (this.liquidity + loss)) return loss;
    throw createNoiseError("The worst-case loss", shares);
  }

  /** The rounding error of a value whose terms have this magnitude. */
  estimateNoise(magnitude: number): number {
    return this.precision * (this.liquidity + Math.abs(magnitude));
  }

  /** The top share count of a complete market, which is cash and moves no price; 0 in any other market. */
  getCashPosition(shares: Float64Array): number {
    return this.payoffs.statistic.table ? 0 : computeExtent(shares).max;
  }

  /** The cost, or whatever a user's function gives where it overflows. */
  readonly evaluateUnchecked = (theta: Float64Array): number => this.evaluateAt(theta).value;

  /** A complete market is priced from its top share count, so that many shares outstanding cost no digits. */
  evaluateAt(theta: Float64Array): CumulantEvaluation {
    const cash = this.getCashPosition(theta);
    return new OracleEvaluation(this, shiftVector(theta, -cash), cash);
  }

  computeSupport(direction: Float64Array): number {
    return this.payoffs.computeSupport(direction);
  }

  getPayoff(name: string, outcome: unknown): Float64Array {
    return this.payoffs.getPayoff(name, outcome);
  }

  /** The face of the hull that contains these prices. Throws if they are outside it. */
  locatePrices(mean: Float64Array): MinimalFace {
    const table = getPayoffTable(this.payoffs);
    const face = locateMean(table, mean, createSimplex(table.rows));
    if (face.location === "outside") throw createOutsideHullError(this.axis, mean, face.direction);
    return face;
  }

  /** The maximum norm of the Hessian on samples: by default, Σ_ij |∂p_i/∂q_j|. */
  estimateStability(computeNorm: HessianNorm = ({ data }) => sum(data.map(Math.abs))): Stability {
    return { value: this.budget.runSolver(() => this.estimateMaxCurvature(computeNorm)), kind: "estimate" };
  }

  protected estimateMaxCurvature(computeNorm: HessianNorm): number {
    return estimateCostStability(this, (theta) => estimateHessian(this, theta), computeNorm);
  }

  /** A point at which the cost was seen not to be convex. Only a user's own cost can have one. */
  findNonConvexPoint(): Float64Array | undefined {
    return undefined;
  }

  /** `feature` is what only a convex cost has. */
  assertConvex(feature: string): void {
    const point = this.findNonConvexPoint();
    if (point) throw createPointError(point, "cost is not convex", `only a convex cost has ${feature}`);
  }
}

/** Three-point Gauss–Legendre on [0, 1]. */
const GAUSS = [
  [0.5 - Math.sqrt(0.15), 5 / 18],
  [0.5, 8 / 18],
  [0.5 + Math.sqrt(0.15), 5 / 18],
];

/** Simpson's rule on [0, 1]. It differs from GAUSS wherever a kink lies. */
const SIMPSON = [
  [0, 1 / 6],
  [0.5, 4 / 6],
  [1, 1 / 6],
];

class OracleEvaluation implements CumulantEvaluation {
  readonly #oracle: OracleCumulant;
  readonly #theta: Float64Array;
  readonly #offset: number;
  #value: number | undefined;
  #gradient: Float64Array | undefined;

  constructor(oracle: OracleCumulant, theta: Float64Array, offset: number) {
    this.#oracle = oracle;
    this.#theta = theta;
    this.#offset = offset;
  }

  get value(): number {
    return this.#offset + this.#base;
  }

  get #base(): number {
    this.#value ??= this.#oracle.value(this.#theta);
    return this.#value;
  }

  computeGradient(): Float64Array {
    this.#gradient ??= this.#oracle.gradient(this.#theta);
    return this.#gradient.slice();
  }

  computeHessian(): DenseMatrix {
    return estimateHessian(this.#oracle, this.#theta);
  }

  computeIncrement(step: Float64Array): number {
    return this.#computeRemainder(step, new Float64Array(step.length));
  }

  computeDivergence(step: Float64Array): number {
    return this.#computeRemainder(step, this.computeGradient());
  }

  /**
   * C(θ + step) − C(θ) − slope·step. Where that cancels, prices are integrated along the step instead; the
   * integral is accepted if it agrees with the difference to the latter's rounding. Where the
   * difference has too few digits to be the result, a second quadrature rule must confirm the integral.
   */
  #computeRemainder(step: Float64Array, slope: Float64Array): number {
    const oracle = this.#oracle;
    const { liquidity, payoffRanges, precision } = oracle;
    const end = oracle.value(addScaled(this.#theta, 1, step));
    const difference = end - this.#base - dot(slope, step);
    const size = Math.abs(end) + Math.abs(this.#base) + liquidity;
    if (Math.abs(difference) > (CANCELLATION_THRESHOLD * size * precision) / EPSILON) return difference;

    const integratePrices = (rule: number[][]) => {
      let integral = 0;
      for (const [t, weight] of rule)
        integral +=
          weight * dot(addScaled(oracle.gradient(addScaled(this.#theta, t, step)), -1, slope), step);
      return integral;
    };
    const noise = precision * size;
    const tolerance = RESULT_TOLERANCE * (liquidity + dot(step.map(Math.abs), payoffRanges));
    if (8 * noise <= tolerance) {
      const integral = catchGefError(
        () => integratePrices(GAUSS),
        ({ code }) => code === "not-converged",
      );
      return integral !== undefined && Math.abs(integral - difference) <= 8 * noise ? integral : difference;
    }
    const integral = integratePrices(GAUSS);
    if (Math.abs(integral - integratePrices(SIMPSON)) <= tolerance / 8) return integral;
    throw createNoiseError("The cost of the bundle", this.#theta);
  }
}
