// A `GradientEstimate` from values alone, by finite differences along each null-space direction. At a kink such
// differences do not form a subgradient, so there is no estimate.

import { findMaxAbs, PivotedCholesky } from "@gefkit/numerics";
import { type ConvexFunction, estimateValueNoise } from "../objective.ts";
import { allocateZeros, copyPooled } from "../pool.ts";
import {
  computeBoundDistances,
  computeCentralRadius,
  computeNullSpaceBasis,
  moveAlongDirection,
  type NullSpaceDirection,
} from "../region.ts";
import {
  assembleHessian,
  type DiagonalEstimate,
  type GradientEstimate,
  INTERIOR_MARGIN,
} from "./estimate.ts";
import type { Restriction, Stencil } from "./stencil.ts";

/** A direction is degenerate if its feasible step is below this fraction of that at the centre. */
const DEGENERATE_FRACTION = 1e-4;
/** The largest relative error that is accepted for the derivative along a degenerate direction. */
const DEGENERATE_TOLERANCE = 1e-5;
const RANK_TOLERANCE = 1e-8;

/** Chooses and evaluates the stencil for one direction. Undefined at a kink. */
export type StencilSelector = (
  restriction: Restriction,
  direction: NullSpaceDirection,
) => Stencil | undefined;

/** Perturbs and restores one copy of the point, because an allocation costs as much as a typical evaluation. */
class PerturbedPoint implements Restriction {
  readonly noise: number;
  readonly #f: ConvexFunction;
  readonly point: Float64Array;
  readonly #value: number;
  readonly #moved: Float64Array;

  constructor(f: ConvexFunction, point: Float64Array, value: number) {
    this.noise = estimateValueNoise(f, value);
    this.#f = f;
    this.point = point;
    this.#value = value;
    this.#moved = copyPooled(point);
  }

  computeChange(direction: NullSpaceDirection, step: number): number {
    const [moved, point, { variable, basis }] = [this.#moved, this.point, direction];
    const value = this.#f.value(moveAlongDirection(moved, step, direction));
    moved[variable] = point[variable];
    for (const i of basis.basic) moved[i] = point[i];
    return value - this.#value;
  }

  /** The change in value after steps along two directions. */
  computeMixedChange(
    first: NullSpaceDirection,
    firstStep: number,
    direction: NullSpaceDirection,
    step: number,
  ): number {
    moveAlongDirection(this.#moved, firstStep, first);
    const change = this.computeChange(direction, step);
    this.#moved[first.variable] = this.point[first.variable];
    return change;
  }

  assertConvex(direction: NullSpaceDirection, second: number): void {
    if (second < -1e4 * this.noise && computeCentralRadius(direction) > INTERIOR_MARGIN)
      throw this.#f.createNonconvexityError(this.point);
  }
}

export function estimateFromValues(
  f: ConvexFunction,
  point: Float64Array,
  value: number,
  selectStencil: StencilSelector,
): GradientEstimate | undefined {
  const directions = computeNullSpaceBasis(f.region, point);
  const centreDistances = computeBoundDistances(f.region, f.region.centre);
  const probe = new PerturbedPoint(f, point, value);
  const stencils: Stencil[] = [];
  const [gradient, noise] = [allocateZeros(point.length), allocateZeros(point.length)];
  const average = copyPooled(point);
  let [expected, relativeStepSize] = [value, Infinity];
  for (const direction of directions) {
    // At a degenerate vertex, a direction may be blocked both ways.
    const isDegenerate =
      Math.max(direction.maxForward, direction.maxBackward) <
      DEGENERATE_FRACTION * centreDistances[direction.variable];
    const stencil = selectStencil(probe, direction);
    if (
      !stencil ||
      (isDegenerate && stencil.error > DEGENERATE_TOLERANCE * (f.spread + Math.abs(stencil.derivative)))
    )
      return undefined;
    stencils.push(stencil);
    gradient[direction.variable] = stencil.derivative;
    noise[direction.variable] = stencil.error;
    moveAlongDirection(average, stencil.step / directions.length, direction);
    expected += (stencil.derivative * stencil.step) / directions.length;
    relativeStepSize = Math.min(relativeStepSize, Math.abs(stencil.step) / computeCentralRadius(direction));
  }
  // A kink on the boundary can lie between the directions, while f is smooth along each.
  if (f.value(average) < expected - 512 * probe.noise) return undefined;

  const computeEntry = (k: number, l: number) => {
    const [u, v] = [stencils[k], stencils[l]];
    if (k === l) return u.curvature;
    const evaluateAt = (sign: number) =>
      probe.computeMixedChange(directions[k], sign * u.step, directions[l], sign * v.step);
    const forward = evaluateAt(1) - u.forward - v.forward;
    const difference =
      u.isCentral && v.isCentral ? (forward + evaluateAt(-1) - u.backward - v.backward) / 2 : forward;
    return difference / (u.step * v.step);
  };
  const errors = stencils.map(({ step }) => (2 * probe.noise) / (step * step));
  return {
    point,
    value,
    gradient,
    directions,
    noise,
    relativeStepSize,
    estimateHessian: () => assembleHessian(point.length, directions, errors, computeEntry),
    estimateRefinedHessian: () => extrapolateCurvature(probe, directions, stencils),
    estimateHessianDiagonal: () => estimateDiagonal(point.length, directions, errors, computeEntry),
  };
}

/** Richardson's weights for differences over the steps h, h/2 and h/4, whose errors are series in h² or in h. */
const RICHARDSON_WEIGHTS = { central: [-1 / 3, 4 / 3], oneSided: [1 / 3, -2, 8 / 3] };
/** The error of an extrapolated second difference over the step h, in units of noise/h². */
const NOISE_AMPLIFICATION = { central: 8, oneSided: 64 };

/** The Hessian by Richardson extrapolation, with steps inside the range on which each stencil found f smooth. */
function extrapolateCurvature(
  probe: PerturbedPoint,
  directions: readonly NullSpaceDirection[],
  stencils: readonly Stencil[],
) {
  const steps = stencils.map(({ step, isCentral }, k) =>
    !isCentral || 4 * Math.abs(step) < computeCentralRadius(directions[k]) ? 2 * step : step,
  );
  const increases = directions.map(() => new Map<number, number>());
  const getIncrease = (k: number, fraction: number) =>
    increases[k].getOrInsertComputed(fraction, () => probe.computeChange(directions[k], fraction * steps[k]));
  const computeQuotient = (k: number, l: number, fraction: number) => {
    const [first, second] = [fraction * steps[k], fraction * steps[l]];
    const both = probe.computeMixedChange(directions[k], first, directions[l], second);
    return (both - getIncrease(k, fraction) - getIncrease(l, fraction)) / (first * second);
  };
  const computeEntry = (k: number, l: number) => {
    const isCentral = stencils[k].isCentral && stencils[l].isCentral;
    if (isCentral && k === l) return stencils[k].curvature;
    return RICHARDSON_WEIGHTS[isCentral ? "central" : "oneSided"].reduce((total, weight, level) => {
      const forward = computeQuotient(k, l, 2 ** -level);
      return total + weight * (isCentral ? (forward + computeQuotient(k, l, -(2 ** -level))) / 2 : forward);
    }, 0);
  };
  const errors = stencils.map(
    ({ isCentral }, k) =>
      (NOISE_AMPLIFICATION[isCentral ? "central" : "oneSided"] * probe.noise) / steps[k] ** 2,
  );
  return assembleHessian(probe.point.length, directions, errors, computeEntry);
}

/**
 * Estimates the Hessian's diagonal. Two directions share only the basic variables, so a few mixed derivatives give
 * the curvatures of those by least squares. The rest of each direction's curvature is its own variable's.
 */
function estimateDiagonal(
  size: number,
  directions: readonly NullSpaceDirection[],
  errors: readonly number[],
  entry: (k: number, l: number) => number,
): DiagonalEstimate | undefined {
  const { basic = [], rows = [] } = directions.at(0)?.basis ?? {};
  const count = basic.length;
  if (directions.length <= 2 * count) return undefined;
  const computeCoupling = (k: number, l: number, r: number) =>
    rows[r][directions[k].variable] * rows[r][directions[l].variable];
  const byError = [...errors.keys()].sort((k, l) => errors[k] - errors[l]);
  const [normal, moments] = [
    { data: allocateZeros(count * count), rows: count, columns: count },
    allocateZeros(count),
  ];
  for (let pair = 1; pair < 2 * count; pair++) {
    const [k, l] = [byError[pair - 1], byError[pair]];
    const cross = entry(k, l);
    for (let r = 0; r < count; r++) {
      moments[r] += computeCoupling(k, l, r) * cross;
      for (let s = 0; s < count; s++)
        normal.data[r * count + s] += computeCoupling(k, l, r) * computeCoupling(k, l, s);
    }
  }
  const basicCurvatures = new PivotedCholesky(normal, RANK_TOLERANCE).solve(moments);

  const [diagonal, noise] = [allocateZeros(size), allocateZeros(size)];
  for (let r = 0; r < count; r++) diagonal[basic[r]] = Math.max(basicCurvatures[r], 0);
  for (let k = 0; k < directions.length; k++) {
    let own = entry(k, k);
    for (let r = 0; r < count; r++) own -= diagonal[basic[r]] * computeCoupling(k, k, r);
    diagonal[directions[k].variable] = Math.abs(own);
    noise[directions[k].variable] = errors[k];
  }
  return findMaxAbs(diagonal) < Infinity ? { diagonal, noise } : undefined;
}
