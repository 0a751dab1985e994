// The cutting planes of the bundle method. Finite differences are invalid across a kink, so a gradient is sampled at
// a random point beside it (gradient sampling), and extrapolated to the iterate with the Hessian.
import { clamp, createRandom, dot, findMaxAbs } from "@gefkit/numerics";
import type { GradientEstimate, HessianEstimate } from "../differentiation/estimate.ts";
import { createFivePointSelector, estimateGradient } from "../differentiation/gradient.ts";
import { type ConvexFunction, estimateValueNoise } from "../objective.ts";
import { addScaledPooled, allocateZeros, subtractPooled } from "../pool.ts";
import { DenseHessian, type Hessian } from "../quadratic/hessian.ts";
import {
  computeCentralRadius,
  computeMaxFeasibleStep,
  computeNullSpaceBasis,
  interpolateLinear,
  moveAlongDirection,
  sampleFeasiblePoint,
} from "../region.ts";
import type { CuttingPlane } from "../subproblem.ts";

/** A gradient sampled as near `target` as kinks allow, its plane at the iterate, and its weight in the last step. */
export interface Cut {
  readonly target: Float64Array;
  readonly estimate: GradientEstimate;
  plane: CuttingPlane;
  weight: number;
}

/** How far from a kink gradients are sampled, as a fraction of each variable's distance to its bounds. */
export const SAMPLING_RADIUS = 3e-4;

/** The `relativeStepSize` below which a sampled gradient is noisier than a kink makes unavoidable. */
export const NOISY_STEP = SAMPLING_RADIUS / 1e3;

export function isCutNoisy({ estimate }: Cut): boolean {
  return estimate.relativeStepSize < NOISY_STEP;
}

/** The gradient at x or, at a kink or a vertex, at a random point nearby. */
export function sampleGradient(
  f: ConvexFunction,
  x: Float64Array,
  random: () => number,
  radius = SAMPLING_RADIUS,
) {
  return generateSamples(f, x, random, radius).find(Boolean);
}

/** The Hessian of a smooth piece at or near x. */
export function sampleHessian(f: ConvexFunction, x: Float64Array, random: () => number) {
  for (const estimate of generateSamples(f, x, random, SAMPLING_RADIUS)) {
    const curvature = estimate.estimateHessian();
    if (curvature) return curvature;
  }
  return undefined;
}

/**
 * `sampleHessian` with the accuracy of a result instead of a step. A Hessian that was sampled away from x is
 * extrapolated back to x from a second one, twice as far along the same ray and so on the same piece.
 */
export function sampleRefinedHessian(
  f: ConvexFunction,
  x: Float64Array,
): HessianEstimate<DenseHessian> | undefined {
  for (const estimate of generateSamples(f, x, createRandom(1), SAMPLING_RADIUS)) {
    const near = estimate.estimateRefinedHessian();
    if (!near) continue;
    if (estimate.point === x) return near;
    const ray = subtractPooled(estimate.point, x);
    if (computeMaxFeasibleStep(f.region, x, ray) <= 2) continue;
    const point = addScaledPooled(x, 2, ray);
    const far = estimateGradient(
      f,
      point,
      f.value(point),
      createFivePointSelector(SAMPLING_RADIUS / 100),
    )?.estimateRefinedHessian();
    if (!far) continue;
    const { table } = near.hessian;
    const data = table.data.map((entry, k) => {
      const other = far.hessian.table.data[k];
      // Linear extrapolation is invalid where the curvature is singular at x.
      return Math.abs(entry - other) < Math.abs(entry) / 8 ? 2 * entry - other : entry;
    });
    return {
      hessian: new DenseHessian({ ...table, data }),
      noise: addScaledPooled(far.noise, 2, near.noise),
    };
  }
  return undefined;
}

/** Samples at x, then at points that keep its small entries small, then at points that leave the boundary. */
function* generateSamples(f: ConvexFunction, x: Float64Array, random: () => number, radius: number) {
  const { region } = f;
  for (let k = 0; k < 15; k++) {
    const point =
      k === 0
        ? x
        : k < 5
          ? sampleFeasiblePoint(region, x, radius * 2 ** (k - 1), random)
          : interpolateLinear(
              x,
              radius * 2 ** (k - 5),
              sampleFeasiblePoint(region, region.centre, 1, random),
            );
    const estimate = estimateGradient(f, point, f.value(point), createFivePointSelector(radius / 100));
    if (estimate) yield estimate;
  }
}

/**
 * Where to sample the piece that lies toward `target` from x: far enough that the random perturbation stays on it,
 * but near relative to each variable's distance to its bounds, over which the curvature may change.
 */
export function chooseSamplePoint(
  { region, gradient }: ConvexFunction,
  x: Float64Array,
  target: Float64Array,
) {
  const expansion = SAMPLING_RADIUS / findMaxAbs(subtractPooled(target, x));
  if (gradient || !(expansion > 1 && expansion < Infinity)) return target;
  const extension = allocateZeros(x.length);
  for (const direction of computeNullSpaceBasis(region, target)) {
    const maxStep = 2 * SAMPLING_RADIUS * computeCentralRadius(direction);
    moveAlongDirection(
      extension,
      clamp((expansion - 1) * (target[direction.variable] - x[direction.variable]), -maxStep, maxStep),
      direction,
    );
  }
  return addScaledPooled(
    target,
    Math.min(1, computeMaxFeasibleStep(region, target, extension) / 2),
    extension,
  );
}

/** ½dᵀHd and Hd, for d = y − x. */
export function computeQuadraticTerm(hessian: Hessian, x: Float64Array, y: Float64Array) {
  const d = subtractPooled(y, x);
  const gradientChange = hessian.multiplyVector(d);
  return { value: dot(gradientChange, d) / 2, gradientChange };
}

/**
 * The tangent plane at x of the piece that `estimate` lies on, assuming that the piece has this Hessian. It is exact
 * for a quadratic plus a polyhedral function, on which plain cutting planes converge slowly.
 */
export function extrapolateCut(
  f: ConvexFunction,
  estimate: GradientEstimate,
  hessian: Hessian,
  x: Float64Array,
  value: number,
): CuttingPlane {
  const { point, gradient } = estimate;
  const linearizationError = value - estimate.value - dot(gradient, subtractPooled(x, point));
  const { value: quadraticTerm, gradientChange } = computeQuadraticTerm(hessian, point, x);
  // A plane well above f means that the piece has less curvature. Its own tangent plane is always a lower bound.
  if (linearizationError < 0.75 * quadraticTerm - 16 * estimateValueNoise(f, value))
    return { gradient, linearizationError: Math.max(linearizationError, 0) };
  return {
    gradient: addScaledPooled(gradient, 1, gradientChange),
    linearizationError: Math.max(linearizationError - quadraticTerm, 0),
  };
}
