// The direction-finding subproblem of Newton's method and of the bundle method: minimize the maximum of some cutting
// planes plus a quadratic term, subject to a fraction-to-the-boundary rule. It is a quadratic program in epigraph
// form. With one plane its solution is the projected Newton step.

import type { SolverResult } from "@gefkit/numerics";
import { clamp, dot, EPSILON, findMaxAbs } from "@gefkit/numerics";
import type { HessianEstimate } from "./differentiation/estimate.ts";
import { type ConvexFunction, estimateValueNoise } from "./objective.ts";
import { allocateZeros, copyPooled } from "./pool.ts";
import { type QuadraticSolution, solveQuadraticProgram } from "./quadratic/active-set.ts";
import { EqualityQp, multiplyByDampedHessian, type QuadraticProgram } from "./quadratic/equality-qp.ts";
import type { Hessian } from "./quadratic/hessian.ts";
import { computeBoundDistances, computePivotWeights, type Region } from "./region.ts";

/** Minimize f(x) + cost·x over a part of f's region. */
export interface ConvexProblem {
  readonly f: ConvexFunction;
  readonly cost: Float64Array;
  readonly region: Region;
  /** The number of leading variables that f reads untransformed, so that they have full relative accuracy near 0. */
  readonly exactCount: number;
}

/** A minimizer, with the subgradient and the last step that certify it. */
export interface KktPoint extends SolverResult {
  readonly status: "converged";
  readonly point: Float64Array;
  readonly subgradient: Float64Array;
  readonly gradientError: Float64Array;
  readonly curvature: HessianEstimate;
  readonly step: TrialStep;
}

export type ConvexResult =
  KktPoint | (SolverResult & { status: "stalled" | "iteration-limit"; point: Float64Array });

/** f(x + d) ≥ f(x) − linearizationError + gradient·d. */
export interface CuttingPlane {
  readonly gradient: Float64Array;
  readonly linearizationError: number;
}

export interface TrialStep {
  readonly target: Float64Array;
  /** The decrease in the objective that the planes predict. */
  readonly predictedDecrease: number;
  /** Each plane's weight in the aggregate subgradient; they sum to 1. */
  readonly weights: Float64Array;
  /** The KKT residual at x, and the part of it that the rounding of the costs explains. */
  readonly residual: Float64Array;
  readonly costNoise: Float64Array;
  /** subgradient + cost + Σ multiplier × equation = reducedCosts. */
  readonly multipliers: Float64Array;
  readonly reducedCosts: Float64Array;
  readonly activeBounds: Int8Array;
  /** The first-order decrease that remains if the variables in `activeBounds` moved onto their bounds. */
  readonly complementarityGap: number;
  /** Whether a variable in `activeBounds` can still move closer to its bound. */
  readonly isApproachingBound: boolean;
  /** The Jacobian of the minimizer with respect to the cost, under the given Hessian, as a linear map. */
  createJacobian(hessian: Hessian): (costChange: Float64Array) => Float64Array;
}

const SETTINGS = {
  /** The fraction of a variable's distance to its bound that a step must leave. */
  defaultFraction: 0.05,
  /** From the centre, Newton's step overshoots toward a steep bound, and returning takes several steps. */
  initialFraction: 0.5,
  minFraction: 1e-300,
  /** The curvature of the epigraph variable, in units of `spread`: negligible, but positive. */
  epigraphDamping: 1e-40,
  /** The minimum damping, relative to the Hessian's diagonal. */
  relativeDamping: 1e-12,
  dampingGrowth: 30,
  maxDampingFactor: 1e13,
  /** In the sensitivity, a direction with less than this fraction of the curvature is flat and does not move. */
  sensitivityRankTolerance: 1e-7,
};

/**
 * The gradient may be infinite at a bound, so no step reaches one. Each leaves a fraction of the distance, which is
 * squared while the bound stays active: about six steps reach a minimum distance that counts as the bound.
 */
export class Subproblem {
  readonly #problem: ConvexProblem;
  readonly #minDistanceToZero: number;
  readonly #fractionToBoundary: Float64Array;
  readonly #equations: Float64Array[];
  #activeBounds: Int8Array;

  constructor(problem: ConvexProblem, minDistanceToZero: number) {
    this.#problem = problem;
    this.#minDistanceToZero = minDistanceToZero;
    this.#fractionToBoundary = allocateZeros(problem.cost.length).fill(SETTINGS.initialFraction);
    this.#equations = problem.region.equations.map((row) => appendEntry(row, 0));
    this.#activeBounds = new Int8Array(problem.cost.length + 1);
  }

  /** The rounding error of the objective at x, where f has this value. */
  estimateNoise(x: Float64Array, value: number): number {
    const { f, cost } = this.#problem;
    let size = 0;
    for (let i = 0; i < x.length; i++) size += Math.abs(cost[i] * x[i]);
    return estimateValueNoise(f, value) + EPSILON * size;
  }

  /**
   * The step from x. `activeRows` is a warm start: the planes expected to be active. `proximalWeight` is added to the
   * Hessian's diagonal. Undefined if the quadratic program is unsolvable at every damping.
   */
  computeStep(
    x: Float64Array,
    planes: CuttingPlane[],
    activeRows: number[],
    curvature: HessianEstimate,
    proximalWeight = 0,
  ): TrialStep | undefined {
    const n = x.length;
    const { f, cost, region } = this.#problem;
    const [lowerLimits, upperLimits] = [
      this.#computeLimits(x, region.lower, 1),
      this.#computeLimits(x, region.upper, -1),
    ];
    const base = planes[activeRows[0]].gradient;
    const costNoise = allocateZeros(n);
    for (let i = 0; i < n; i++) costNoise[i] = EPSILON * (Math.abs(cost[i]) + Math.abs(base[i]));
    // The last variable is the epigraph's height above the base plane, in units of `spread`.
    const program = {
      hessian: curvature.hessian,
      damping: appendEntry(x, SETTINGS.epigraphDamping * f.spread),
      cost: appendEntry(cost, f.spread, 1, base),
      lower: appendEntry(lowerLimits, -Infinity, -1, x),
      upper: appendEntry(upperLimits, Infinity, -1, x),
      equations: this.#equations,
      inequalities: planes.map(({ gradient, linearizationError }) => {
        const row = appendEntry(gradient, -1, -1, base);
        for (let i = 0; i < n; i++) row[i] /= f.spread;
        return { row, limit: linearizationError / f.spread };
      }),
      weights: appendEntry(computePivotWeights(region, x), 1e100),
    };

    // Damping as large as the Hessian's error makes it positive definite; it grows if that was underestimated.
    for (let factor = 1; factor < SETTINGS.maxDampingFactor; factor *= SETTINGS.dampingGrowth) {
      for (let i = 0; i < n; i++) {
        const error = curvature.noise[i] + SETTINGS.relativeDamping * Math.abs(curvature.hessian.diagonal[i]);
        program.damping[i] = proximalWeight + factor * (error + (curvature.noise[i] && 1e4 * costNoise[i]));
      }
      const solution = solveQuadraticProgram(program, { activeBounds: this.#activeBounds, activeRows });
      if (solution.status !== "converged" || !(findMaxAbs(solution.point) < Infinity)) continue;
      const { point: d, active } = solution;
      const { activeBounds } = active;
      this.#activeBounds = activeBounds;
      const target = allocateZeros(n);
      for (let i = 0; i < n; i++)
        target[i] =
          activeBounds[i] < 0
            ? lowerLimits[i]
            : activeBounds[i] > 0
              ? upperLimits[i]
              : clamp(x[i] + d[i], lowerLimits[i], upperLimits[i]);
      return this.#createStep(target, program, solution, costNoise);
    }
    return undefined;
  }

  #createStep(
    target: Float64Array,
    program: QuadraticProgram,
    solution: QuadraticSolution,
    costNoise: Float64Array,
  ): TrialStep {
    const { f, region } = this.#problem;
    const { point: d, active, reducedCosts, multipliers } = solution;
    const { activeBounds, activeRows } = active;
    const n = target.length;
    const weights = allocateZeros(program.inequalities.length);
    for (const [r, k] of activeRows.entries())
      weights[k] = multipliers[region.equations.length + r] / f.spread;
    const distances = computeBoundDistances(region, target);
    let [complementarityGap, isApproachingBound] = [0, false];
    for (let i = 0; i < n; i++) {
      complementarityGap += distances[i] * Math.abs(reducedCosts[i]);
      isApproachingBound ||= activeBounds[i] !== 0 && d[i] !== 0 && reducedCosts[i] !== 0;
    }
    return {
      target,
      predictedDecrease: -dot(program.cost, d),
      weights,
      residual: multiplyByDampedHessian(program, d).subarray(0, n),
      costNoise,
      multipliers,
      reducedCosts,
      activeBounds,
      complementarityGap,
      isApproachingBound,
      createJacobian(hessian) {
        const damping = copyPooled(program.damping).fill(0, 0, n);
        const qp = new EqualityQp(
          { ...program, hessian, damping },
          active,
          SETTINGS.sensitivityRankTolerance,
        );
        return (costChange) => qp.computeResponse(appendEntry(costChange, 0)).point.subarray(0, n);
      },
    };
  }

  /** Updates the fractions to the boundary, after a step from x was taken in full or in part. */
  updateFractions(
    x: Float64Array,
    { activeBounds, reducedCosts }: TrialStep,
    { hessian }: HessianEstimate,
    isFull: boolean,
  ): void {
    const distances = computeBoundDistances(this.#problem.region, x);
    for (let i = 0; i < x.length; i++) {
      const fraction = this.#fractionToBoundary[i];
      this.#fractionToBoundary[i] = SETTINGS.defaultFraction;
      if (!isFull || !activeBounds[i]) continue;
      // −log of the fraction of the distance that would remain at the minimizer, if f were x log x.
      const logReduction =
        1 + Math.abs(reducedCosts[i] / (hessian.diagonal[i] * distances[i])) + Math.log(fraction);
      const isOnBound = logReduction > 1e8 && distances[i] * fraction < EPSILON;
      const nextFraction = isOnBound ? 0 : Math.max(fraction * fraction, Math.exp(-logReduction));
      if (nextFraction < SETTINGS.defaultFraction)
        this.#fractionToBoundary[i] = Math.max(nextFraction, SETTINGS.minFraction);
    }
  }

  /** The step's limits toward `bounds`. `inward` is 1 for lower bounds and −1 for upper bounds. */
  #computeLimits(x: Float64Array, bounds: Float64Array, inward: number): Float64Array {
    const limits = copyPooled(bounds);
    for (let i = 0; i < x.length; i++) {
      const bound = bounds[i];
      if (!Number.isFinite(bound)) continue;
      const minDistance = bound === 0 && i < this.#problem.exactCount ? this.#minDistanceToZero : 2 * EPSILON;
      const distance = inward * (x[i] - bound);
      limits[i] =
        distance <= 2 * minDistance
          ? x[i]
          : bound + inward * Math.max(distance * this.#fractionToBoundary[i], minDistance);
    }
    return limits;
  }
}

/** x + t·y, with `last` appended. */
function appendEntry(x: Float64Array, last: number, t = 0, y = x): Float64Array {
  const result = allocateZeros(x.length + 1);
  for (let i = 0; i < x.length; i++) result[i] = x[i] + t * y[i];
  result[x.length] = last;
  return result;
}
