// Refines the result of the bundle method when only values are available. Cuts are then sampled away from the kink,
// and extrapolating them with one Hessian gives about seven digits. Near the kink each piece is a cone, so its
// gradient can be sampled along a ray in that cone and extrapolated to the kink by a quartic.
import { dot, findMaxAbs } from "@gefkit/numerics";
import type { GradientEstimate } from "../differentiation/estimate.ts";
import { createFivePointSelector, estimateGradient } from "../differentiation/gradient.ts";

import type { ConvexFunction } from "../objective.ts";
import { addScaledPooled, allocateZeros, subtractPooled } from "../pool.ts";
import { computeDirectionalDerivative, computeMaxFeasibleStep, type NullSpaceDirection } from "../region.ts";
import type { ConvexProblem, CuttingPlane, KktPoint, Subproblem } from "../subproblem.ts";
import { type Cut, NOISY_STEP } from "./cuts.ts";

/** In units of `spread`. */
const PROXIMAL_WEIGHT = 1e-6;
/** How far the quartic may differ from a sampled gradient beyond its noise, in units of `spread`. */
const MISFIT_TOLERANCE = 1e-8;

/** Takes one more step from x, where `cuts` certified `solution`, unless f is polyhedral or the step increases it. */
export function polishSolution(
  { f, cost }: ConvexProblem,
  subproblem: Subproblem,
  x: Float64Array,
  cuts: readonly Cut[],
  solution: KktPoint,
): KktPoint {
  if (findMaxAbs(solution.curvature.hessian.diagonal) === 0) return solution;
  const value = f.value(x);
  const planes = cuts.map(({ estimate, plane }) => extrapolateAlongRay(f, estimate, x, value) ?? plane);
  const step = subproblem.computeStep(
    x,
    planes,
    [...planes.keys()],
    solution.curvature,
    PROXIMAL_WEIGHT * f.spread,
  );
  if (!step) return solution;
  const point = step.target;
  const increase =
    f.value(point) - f.value(solution.point) + dot(cost, subtractPooled(point, solution.point));
  if (!(increase <= 1e3 * subproblem.estimateNoise(x, value))) return solution;
  const subgradient = planes.reduce(
    (total, { gradient }, k) => addScaledPooled(total, step.weights[k], gradient),
    step.residual,
  );
  return { ...solution, point, subgradient, step };
}

/** The weights of a quartic's values at 1 to 5 in its value at 0, its value at ½, and its integral over [0, 1]. */
const AT_START = [5, -10, 10, -5, 1];
const AT_HALF = [315, -420, 378, -180, 35].map((weight) => weight / 128);
const INTEGRAL = [1901, -2774, 2616, -1274, 251].map((weight) => weight / 720);

/** The tangent plane at x of the piece that `near` lies on. Undefined if the ray leaves the piece or the region. */
function extrapolateAlongRay(
  f: ConvexFunction,
  near: GradientEstimate,
  x: Float64Array,
  value: number,
): CuttingPlane | undefined {
  const ray = subtractPooled(near.point, x);
  if (computeMaxFeasibleStep(f.region, x, ray) < 20) return undefined;
  const estimates: GradientEstimate[] = [];
  for (let k = 1; k <= 5; k++) {
    const point = addScaledPooled(x, 2 * k, ray);
    const estimate = estimateGradient(f, point, f.value(point), createFivePointSelector(NOISY_STEP));
    if (!estimate) return undefined;
    estimates.push(estimate);
  }
  const combineGradients = (weights: readonly number[]) =>
    estimates.reduce(
      (total, { gradient }, k) => addScaledPooled(total, weights[k], gradient),
      allocateZeros(x.length),
    );

  const misfit = subtractPooled(combineGradients(AT_HALF), near.gradient);
  const noise = addScaledPooled(near.noise, 4, estimates[0].noise);
  const isMisfit = (direction: NullSpaceDirection) =>
    Math.abs(computeDirectionalDerivative(direction, misfit)) >
    16 * noise[direction.variable] + MISFIT_TOLERANCE * f.spread;
  if (near.directions.some(isMisfit)) return undefined;
  const height = estimates[0].value - 2 * dot(combineGradients(INTEGRAL), ray);
  return { gradient: combineGradients(AT_START), linearizationError: value - height };
}
