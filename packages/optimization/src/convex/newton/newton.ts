// Minimizes a smooth convex function over a polytope by a damped Newton method: each step solves the constrained
// quadratic model (../subproblem.ts), and is shortened by Armijo backtracking. The `HessianModel` makes it Newton's
// method or a quasi-Newton method.
import { dot } from "@gefkit/numerics";
import type { GradientEstimate } from "../differentiation/estimate.ts";
import { findArmijoStep } from "../line-search.ts";
import { type ConvexFunction, estimateValueNoise } from "../objective.ts";
import { addScaledPooled, subtractPooled } from "../pool.ts";
import { computeCentralRadius, computeDirectionalDerivative, interpolateLinear } from "../region.ts";
import { type ConvexProblem, type ConvexResult, Subproblem, type TrialStep } from "../subproblem.ts";
import type { HessianModel } from "./model.ts";

/** The limits on iterations and step halvings belong to the `HessianModel`. */
const SETTINGS = {
  /** In units of the gradient's error. */
  kktTolerance: 4,
  /** A variable this near a bound of 0 counts as on it. */
  minDistanceToZero: 1e-250,
  /** How far f may exceed a chord before it is reported as nonconvex, in units of `spread`. */
  convexityTolerance: 1e-6,
};

/**
 * Converges when values can no longer resolve the predicted decrease, and the KKT residual is within tolerance or has
 * stopped halving. Stalls at a kink. The residual is the largest KKT residual in units of the gradient's error.
 */
export function minimizeByNewton(
  problem: ConvexProblem,
  model: HessianModel,
  start: Float64Array,
): ConvexResult {
  const { f, cost } = problem;
  const subproblem = new Subproblem(problem, SETTINGS.minDistanceToZero);
  let [x, value] = [start, f.value(start)];
  let [lastResidual, expectedResidual, wasNegligible] = [Infinity, Infinity, false];
  let [iterationCount, stallCount, maxHalvings] = [0, 0, Math.floor(model.maxHalvings)];
  for (; iterationCount < model.maxIterations; iterationCount++) {
    const derivatives = model.estimateDerivatives(x, value, expectedResidual);
    if (!derivatives) break;
    const { estimate, curvature, isCoarse } = derivatives;
    const step = subproblem.computeStep(
      x,
      [{ gradient: estimate.gradient, linearizationError: 0 }],
      [0],
      curvature,
    );
    if (!step) break;

    const noise = subproblem.estimateNoise(x, value);
    const { residual, isNegligible, gradientError } = computeKktResidual(estimate, step, noise);
    const isStalled = isNegligible && residual > lastResidual / 2;
    const isAtRounding = wasNegligible && isStalled && residual <= model.getStallTolerance(++stallCount);
    const isConverged = isNegligible && !isCoarse && (residual <= SETTINGS.kktTolerance || isAtRounding);
    const isContracting = !step.isApproachingBound && residual < lastResidual && lastResidual < Infinity;
    expectedResidual = isStalled ? 0 : isContracting ? residual * (residual / lastResidual) : Infinity;
    [lastResidual, wasNegligible] = [residual, isNegligible && !isCoarse];

    const evaluateStep = (t: number) => {
      const y = t === 1 ? step.target : interpolateLinear(x, t, step.target);
      const next = f.value(y);
      if (t === 1 && !isNegligible) assertBelowChord(f, x, value, y, next);
      return { y, next, change: next - value + dot(cost, subtractPooled(y, x)) };
    };
    const settings = { noise: 8 * noise, maxHalvings: isConverged ? 0 : maxHalvings };
    const search = findArmijoStep(evaluateStep, step.predictedDecrease, settings);
    if (isConverged) {
      const point = search.step > 0 ? search.point.y : x;
      const subgradient = addScaledPooled(estimate.gradient, 1, step.residual);
      return {
        status: "converged",
        iterationCount,
        residual,
        point,
        subgradient,
        gradientError,
        curvature,
        step,
      };
    }
    if (search.status !== "converged") break;
    maxHalvings -= search.iterationCount;
    subproblem.updateFractions(x, step, curvature, search.step === 1);
    [x, value] = [search.point.y, search.point.next];
  }
  const status = iterationCount < model.maxIterations ? "stalled" : "iteration-limit";
  return { status, iterationCount, residual: lastResidual, point: x };
}

/** Long steps follow the directions of lowest curvature, so they detect nonconvexity that random chords do not. */
function assertBelowChord(f: ConvexFunction, x: Float64Array, fx: number, y: Float64Array, fy: number): void {
  const middle = interpolateLinear(x, 0.5, y);
  const tolerance =
    SETTINGS.convexityTolerance * f.spread + 1e4 * estimateValueNoise(f, Math.abs(fx) + Math.abs(fy));
  if (f.value(middle) > (fx + fy) / 2 + tolerance) throw f.createNonconvexityError(middle);
}

/** The KKT residual in units of the gradient's error, and whether the step is too small for values to resolve. */
function computeKktResidual(estimate: GradientEstimate, step: TrialStep, valueNoise: number) {
  const gradientError = addScaledPooled(estimate.noise, 1, step.costNoise);
  let [residual, errorBound, isNear] = [0, 16 * valueNoise, true];
  for (const direction of estimate.directions) {
    const i = direction.variable;
    const component = Math.abs(computeDirectionalDerivative(direction, step.residual)) / gradientError[i];
    const move = Math.abs(step.target[i] - estimate.point[i]);
    residual = Math.max(residual, component);
    errorBound += 4 * gradientError[i] * move;
    // A tiny variable can have a large relative error without affecting the value.
    isNear &&= component < 16 || move < computeCentralRadius(direction) / 10;
  }
  const isNegligible = isNear && !step.isApproachingBound && step.predictedDecrease <= errorBound;
  return { residual, gradientError, isNegligible };
}
