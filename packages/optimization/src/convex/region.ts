import { clamp, EPSILON, sumWeighted } from "@gefkit/numerics";
import { eliminateGaussJordan, type ReducedEquations } from "./gauss-jordan.ts";
import { addScaledPooled, allocateZeros, copyPooled } from "./pool.ts";

/** Keeps a variable on its bound eligible as a pivot of last resort. */
const MIN_PIVOT_WEIGHT = 1e-150;

/**
 * The polytope lower ≤ x ≤ upper, equation·x = total, scaled so that entries and coefficients are at most about 1. A
 * variable whose bounds are equal is fixed.
 */
export interface Region {
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** Independent in the variables that are not fixed. */
  readonly equations: readonly Float64Array[];
  readonly totals: readonly number[];
  /** A point strictly within the bounds of each variable that is not fixed. */
  readonly centre: Float64Array;
}

/** A direction that preserves the equations: `variable` increases by 1, and the basic variables compensate. */
export interface NullSpaceDirection {
  readonly variable: number;
  readonly basis: ReducedEquations;
  /** The longest feasible steps along it and against it. */
  readonly maxForward: number;
  readonly maxBackward: number;
}

/** Each variable's distance from its nearer bound, at most 1. */
export function computeBoundDistances({ lower, upper }: Region, x: Float64Array): Float64Array {
  const distances = allocateZeros(x.length);
  for (let i = 0; i < x.length; i++) distances[i] = clamp(Math.min(x[i] - lower[i], upper[i] - x[i]), 0, 1);
  return distances;
}

/** Weights for `eliminateGaussJordan` that prefer the variables farthest from their bounds. */
export function computePivotWeights(region: Region, x: Float64Array): Float64Array {
  const { lower, upper } = region;
  const weights = computeBoundDistances(region, x);
  for (let i = 0; i < x.length; i++)
    weights[i] = lower[i] < upper[i] ? Math.sqrt(weights[i]) + MIN_PIVOT_WEIGHT : 0;
  return weights;
}

export function computeMaxFeasibleStep(region: Region, x: Float64Array, direction: Float64Array): number {
  let maxStep = Infinity;
  for (let i = 0; i < x.length; i++)
    maxStep = Math.min(maxStep, computeStepToBound(region, x, i, direction[i]));
  return maxStep;
}

function computeStepToBound({ lower, upper }: Region, x: Float64Array, i: number, velocity: number): number {
  return velocity === 0 ? Infinity : Math.max(((velocity < 0 ? lower[i] : upper[i]) - x[i]) / velocity, 0);
}

/** A basis of the equations' null space, in which each bound near x blocks only one direction. */
export function computeNullSpaceBasis(region: Region, x: Float64Array): NullSpaceDirection[] {
  const weights = computePivotWeights(region, x);
  const solved = eliminateGaussJordan(region.equations, weights);
  const basic = solved.basic.filter((i) => i >= 0);
  const rows = solved.rows.filter((_, r) => solved.basic[r] >= 0);
  const basis = { basic, rows };
  for (const i of basic) weights[i] = 0;
  const directions: NullSpaceDirection[] = [];
  for (let variable = 0; variable < x.length; variable++) {
    if (weights[variable] === 0) continue;
    let maxForward = computeStepToBound(region, x, variable, 1);
    let maxBackward = computeStepToBound(region, x, variable, -1);
    for (let r = 0; r < basic.length; r++) {
      maxForward = Math.min(maxForward, computeStepToBound(region, x, basic[r], -rows[r][variable]));
      maxBackward = Math.min(maxBackward, computeStepToBound(region, x, basic[r], rows[r][variable]));
    }
    directions.push({ variable, basis, maxForward, maxBackward });
  }
  return directions;
}

/** The longest step that is feasible both along a direction and against it. */
export function computeCentralRadius({ maxForward, maxBackward }: NullSpaceDirection): number {
  return Math.min(maxForward, maxBackward);
}

/** Adds t·direction to x, in place. */
export function moveAlongDirection(
  x: Float64Array,
  t: number,
  { variable, basis: { basic, rows } }: NullSpaceDirection,
): Float64Array {
  x[variable] += t;
  for (let r = 0; r < basic.length; r++) x[basic[r]] -= t * rows[r][variable];
  return x;
}

/** direction·vector, where the entries that the direction does not move may be infinite. */
export function computeDirectionalDerivative(
  { variable, basis: { basic, rows } }: NullSpaceDirection,
  vector: Float64Array,
): number {
  let total = vector[variable];
  for (let r = 0; r < basic.length; r++)
    if (rows[r][variable] !== 0) total -= rows[r][variable] * vector[basic[r]];
  return total;
}

/** x + t(y − x), in `out` if that is given. */
export function interpolateLinear(
  x: Float64Array,
  t: number,
  y: Float64Array,
  out: Float64Array = allocateZeros(x.length),
): Float64Array {
  for (let i = 0; i < x.length; i++) out[i] = x[i] + t * (y[i] - x[i]);
  return out;
}

/** A random feasible point, with each variable moved by up to about `fraction` of its distance to a bound. */
export function sampleFeasiblePoint(
  region: Region,
  x: Float64Array,
  fraction: number,
  random: () => number,
  directions = computeNullSpaceBasis(region, x),
): Float64Array {
  const move = allocateZeros(x.length);
  for (const direction of directions)
    moveAlongDirection(move, (2 * random() - 1) * computeCentralRadius(direction), direction);
  return addScaledPooled(x, Math.min(fraction, 0.9 * computeMaxFeasibleStep(region, x, move)), move);
}

/** Corrects the rounding drift from the equations, by moving the variables farthest from their bounds. */
export function restoreFeasibility(region: Region, x: Float64Array): Float64Array {
  const { lower, upper, equations, totals } = region;
  const weights = computePivotWeights(region, x);
  const { basic, combinations } = eliminateGaussJordan(equations, weights);
  const residuals = Float64Array.from(equations, (row, r) => totals[r] - sumWeighted(row, x));
  const distances = computeBoundDistances(region, x);
  const restored = copyPooled(x);
  basic.forEach((i, r) => {
    const change = sumWeighted(combinations[r], residuals);
    const isRounding = Math.abs(change) < 4 * EPSILON && Math.abs(change) > distances[i] / 2;
    if (i >= 0 && !isRounding) restored[i] = clamp(x[i] + change, lower[i], upper[i]);
  });
  return restored;
}
