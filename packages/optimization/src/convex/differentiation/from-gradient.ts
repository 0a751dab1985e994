// A `GradientEstimate` from the function's own gradient, with the Hessian by central differences of that gradient.

import { EPSILON } from "@gefkit/numerics";
import type { ConvexFunction } from "../objective.ts";
import { allocateZeros, copyPooled, subtractPooled } from "../pool.ts";
import {
  computeCentralRadius,
  computeDirectionalDerivative,
  computeNullSpaceBasis,
  moveAlongDirection,
} from "../region.ts";
import {
  assembleHessian,
  type DiagonalEstimate,
  type GradientEstimate,
  INTERIOR_MARGIN,
} from "./estimate.ts";

/** About ∛ε, the optimal step of a central difference at unit distance from the bounds. */
const HESSIAN_STEP = 4e-6;
/** A change in gradient over that step which is large enough to be a kink, in units of `spread`. */
const KINK_JUMP = 1e-4;

type Gradient = (x: Float64Array) => Float64Array;

/** Undefined where the gradient is not finite. */
export function estimateFromGradient(
  f: ConvexFunction,
  getGradient: Gradient,
  point: Float64Array,
  value: number,
): GradientEstimate | undefined {
  const { lower, upper } = f.region;
  const gradient = getGradient(point).map((entry, i) => (lower[i] < upper[i] ? entry : 0));
  if (!gradient.every(Number.isFinite)) return undefined;
  const directions = computeNullSpaceBasis(f.region, point);
  const noise = allocateZeros(point.length);
  for (const { variable, basis } of directions) {
    let size = f.spread + Math.abs(gradient[variable]);
    for (let r = 0; r < basis.basic.length; r++)
      size += Math.abs(basis.rows[r][variable] * gradient[basis.basic[r]]);
    noise[variable] = EPSILON * size;
  }
  const estimate: GradientEstimate = {
    point,
    value,
    gradient,
    directions,
    noise,
    relativeStepSize: 1,
    estimateHessian: () => estimateHessian(f, getGradient, estimate),
    estimateRefinedHessian: () => estimate.estimateHessian(),
    estimateHessianDiagonal: () => estimateDiagonal(getGradient, estimate),
  };
  return estimate;
}

function estimateHessian(
  f: ConvexFunction,
  getGradient: Gradient,
  { point, gradient, directions, noise }: GradientEstimate,
) {
  const radii = directions.map((direction) => Math.min(computeCentralRadius(direction), 1));
  const steps = radii.map((radius) => Math.min(radius / 64, HESSIAN_STEP * Math.cbrt(radius) ** 2));
  const errors = directions.map(({ variable }, k) => noise[variable] / steps[k]);
  if (steps.includes(0)) return undefined;
  const exact = f.hessian?.(point);
  const columns: Float64Array[] = [];
  for (const [k, direction] of directions.entries()) {
    if (exact) {
      columns.push(
        point.map((_, i) => computeDirectionalDerivative(direction, exact.subarray(i * point.length))),
      );
      continue;
    }
    const evaluateAt = (fraction: number) =>
      getGradient(moveAlongDirection(copyPooled(point), fraction * steps[k], direction));
    const [forward, backward, central] = [
      evaluateAt(1),
      evaluateAt(-1),
      computeDirectionalDerivative(direction, gradient),
    ];
    const [forwardJump, backwardJump] = [
      computeDirectionalDerivative(direction, forward) - central,
      central - computeDirectionalDerivative(direction, backward),
    ];
    const tolerance = 1e3 * noise[direction.variable];
    if (Math.min(forwardJump, backwardJump) < -1e3 * tolerance && radii[k] > INTERIOR_MARGIN)
      throw f.createNonconvexityError(point);
    const isSimilar = (other: number) =>
      Math.abs(forwardJump - other) <= 0.25 * (forwardJump + other) + tolerance;
    // A subgradient midway through a kink gives equal jumps, which a half step distinguishes from curvature.
    if (
      !isSimilar(backwardJump) ||
      (forwardJump > KINK_JUMP * f.spread &&
        !isSimilar(2 * (computeDirectionalDerivative(direction, evaluateAt(0.5)) - central)))
    )
      return undefined;
    columns.push(forward.map((entry, i) => (entry - backward[i]) / (2 * steps[k])));
  }
  // Of the two differences that give a mixed entry, the one with the longer step is less noisy.
  return assembleHessian(point.length, directions, errors, (k, l) =>
    steps[k] > steps[l]
      ? computeDirectionalDerivative(directions[l], columns[k])
      : computeDirectionalDerivative(directions[k], columns[l]),
  );
}

const PROBE_COUNT = 3;
/** The fraction of its distance to a bound by which a probe moves each variable. */
const PROBE_STEP = 1e-7;

/**
 * Estimates the Hessian's diagonal by simultaneous perturbation: all variables move at once with pseudo-random signs,
 * so that the off-diagonal terms mostly cancel. Each entry is then a least-squares slope.
 */
function estimateDiagonal(
  getGradient: Gradient,
  { point, gradient, directions, noise }: GradientEstimate,
): DiagonalEstimate | undefined {
  const [products, squares] = [allocateZeros(point.length), allocateZeros(point.length)];
  const units = allocateZeros(point.length);
  const errors = allocateZeros(point.length);
  for (let probe = 0; probe < PROBE_COUNT; probe++) {
    const moved = copyPooled(point);
    for (const direction of directions) {
      const radius = Math.min(computeCentralRadius(direction), 1);
      const step = Math.min(
        radius / 64,
        Math.max(PROBE_STEP * radius, 64 * EPSILON * point[direction.variable]),
      );
      moveAlongDirection(
        moved,
        Math.sign(Math.sin(1 + (direction.variable * PROBE_COUNT + probe) ** 2)) * step,
        direction,
      );
      errors[direction.variable] = noise[direction.variable] / step;
    }
    const [move, gradientChange] = [
      subtractPooled(moved, point),
      subtractPooled(getGradient(moved), gradient),
    ];
    for (let i = 0; i < move.length; i++) {
      if (move[i] === 0) continue;
      // The square of a move of 1e-250 would underflow.
      units[i] ||= move[i];
      products[i] += (move[i] / units[i]) * (gradientChange[i] / units[i]);
      squares[i] += (move[i] / units[i]) ** 2;
    }
  }
  const diagonal = products.map((product, i) => product && Math.abs(product) / squares[i]);
  return diagonal.every(Number.isFinite) && errors.every(Number.isFinite)
    ? { diagonal, noise: errors }
    : undefined;
}
