// Minimizes a convex function, smooth or not, over a polytope. A quasi-Newton method runs first, Newton's method
// continues if it does not converge, and the proximal bundle method continues if that stalls at a kink.
import { dot, EPSILON, findMaxAbs, GefError } from "@gefkit/numerics";
import { minimizeByProximalBundle } from "./bundle/bundle.ts";
import { sampleRefinedHessian } from "./bundle/cuts.ts";
import type { HessianEstimate } from "./differentiation/estimate.ts";
import { createDenseHessianModel } from "./newton/model.ts";
import { minimizeByNewton } from "./newton/newton.ts";
import { QuasiNewtonModel } from "./newton/quasi-newton.ts";
import { estimateValueNoise } from "./objective.ts";
import { subtractPooled } from "./pool.ts";
import { computeBoundDistances, restoreFeasibility } from "./region.ts";
import type { ConvexProblem, KktPoint } from "./subproblem.ts";

/** subgradient + cost + Σ multiplier × equation = reducedCosts, which is 0 for a variable off its bounds. */
export interface ConvexMinimum {
  readonly point: Float64Array;
  /** f alone, without the cost. */
  readonly value: number;
  readonly subgradient: Float64Array;
  readonly multipliers: Float64Array;
  readonly reducedCosts: Float64Array;
  /** The estimated error of the subgradient along each variable, and the Hessian that was estimated with it. */
  readonly gradientError: Float64Array;
  readonly curvature: HessianEstimate;
  /** The Jacobian of `point` with respect to the cost, as a linear map: O(n³) to create, and O(n²) to apply. */
  computeSensitivity(): Sensitivity;
}

type Sensitivity = {
  readonly applyJacobian: (costChange: Float64Array) => Float64Array;
  readonly curvature: HessianEstimate;
};

const SETTINGS = {
  /** With fewer variables, the dense Hessian costs less than the iterations that it saves. */
  minQuasiNewtonSize: 8,
  /** The largest complementarity gap, in units of the objective's rounding error. */
  gapTolerance: 1e3,
  /** A variable of the solution may be moved onto a bound from this distance. */
  snapDistance: 1e-11,
};

/** The result satisfies the KKT conditions within the error of the derivatives; otherwise throws `not-converged`. */
export function minimizeConvex(problem: ConvexProblem): ConvexMinimum {
  const { f, cost, region } = problem;
  const { centre } = region;
  const isLarge = centre.length >= SETTINGS.minQuasiNewtonSize;
  const first = isLarge ? minimizeByNewton(problem, new QuasiNewtonModel(f), centre) : undefined;
  const isSolved = first?.status === "converged" && isComplementary(problem, first);
  const restart = first && first.status !== "converged" ? first.point : centre;
  const solution = isSolved ? first : minimizeByNewtonThenBundle(problem, restart);

  const inner = restoreFeasibility(region, solution.point);
  const snapped = restoreFeasibility(region, snapToBounds(problem, solution));
  const [innerValue, snappedValue] = [f.value(inner), f.value(snapped)];
  const increase = snappedValue - innerValue + dot(cost, subtractPooled(snapped, inner));
  const tolerance = computeGapTolerance(problem) + estimateValueNoise(f, SETTINGS.gapTolerance * innerValue);
  const [point, value] = increase <= tolerance ? [snapped, snappedValue] : [inner, innerValue];
  const computeSensitivity = (): Sensitivity => {
    const dense = isSolved ? minimizeByNewtonThenBundle(problem, solution.point) : solution;
    // The solver's own Hessian is only as accurate as its steps need.
    const refined = sampleRefinedHessian(f, dense.point) ?? dense.curvature;
    return { applyJacobian: dense.step.createJacobian(refined.hessian), curvature: refined };
  };
  const { subgradient, gradientError, curvature, step } = solution;
  const { multipliers, reducedCosts } = step;
  return {
    point,
    value,
    subgradient,
    multipliers,
    reducedCosts,
    gradientError,
    curvature,
    computeSensitivity,
  };
}

function minimizeByNewtonThenBundle(problem: ConvexProblem, start: Float64Array): KktPoint {
  const newton = minimizeByNewton(problem, createDenseHessianModel(problem.f), start);
  const result = newton.status === "converged" ? newton : minimizeByProximalBundle(problem, newton.point);
  if (result.status === "converged" && isComplementary(problem, result)) return result;
  const reason =
    result.status === "converged"
      ? `complementarity gap ${result.step.complementarityGap}`
      : `status "${result.status}" and KKT residual ${result.residual}`;
  throw new GefError(
    "not-converged",
    `The minimum of the convex function could not be certified: ${result.iterationCount} iterations ended with ${reason}; give its gradient, or check that it is convex and that the gradient is right.`,
  );
}

function computeGapTolerance({ f, cost }: ConvexProblem): number {
  return SETTINGS.gapTolerance * (estimateValueNoise(f, f.spread) + EPSILON * findMaxAbs(cost));
}

/** Whether moving the active variables all the way to their bounds would change the objective only by rounding. */
function isComplementary(problem: ConvexProblem, { step }: KktPoint): boolean {
  const multiplierError = SETTINGS.gapTolerance * EPSILON * findMaxAbs(step.multipliers);
  return step.complementarityGap <= computeGapTolerance(problem) + multiplierError;
}

/** Moves each variable onto a nearby bound, if that is active or too near for the gradient to distinguish. */
function snapToBounds({ region }: ConvexProblem, solution: KktPoint): Float64Array {
  const { point, step, curvature, gradientError } = solution;
  const { lower, upper } = region;
  return computeBoundDistances(region, point).map((distance, i) => {
    const isUnresolved = distance * curvature.hessian.diagonal[i] <= 4 * gradientError[i];
    if (!(distance < SETTINGS.snapDistance && (step.activeBounds[i] !== 0 || isUnresolved))) return point[i];
    return point[i] - lower[i] < upper[i] - point[i] ? lower[i] : upper[i];
  });
}
