// Finite-difference derivatives of a user's function of several variables.

import {
  addScaled,
  createMatrix,
  type DenseMatrix,
  EPSILON,
  type Estimate,
  estimateDerivative,
  findMaxAbs,
  getRow,
  scaleVector,
  symmetrizeMatrix,
} from "@gefkit/numerics";
import type { FirstOrderOracle } from "./oracle.ts";

/** A derivative with a larger relative error is tried again with short steps. */
const SMOOTH_TOLERANCE = 1e-10;
/** The step over which gradients are differenced, relative to the liquidity. */
const GRADIENT_STEP = 3e-5;

export type ScalarField = (x: Float64Array) => number;

/** Long steps mistake a nearby jump in curvature for a kink. Steps this much shorter distinguish them. */
export const SHORT_STEP_RATIO = 2 ** -14;

/** The right derivative at 0. `maxStep` is the longest step tried: longer steps lose fewer digits. */
export function estimateRightDerivative(f: (t: number) => number, maxStep: number): Estimate {
  const unit = roundToPowerOfTwo(maxStep);
  const { value, error } = estimateDerivative((t) => f(unit * t), 0, 0, Infinity);
  return { value: value / unit, error: error / unit };
}

/**
 * The partial derivatives and their errors. At a kink, the error is the jump. About 60 values of f each.
 * `excessNoise` is the rounding error of f beyond that of its magnitude.
 */
export function estimatePartials(
  f: ScalarField,
  x: Float64Array,
  maxStep: (j: number) => number,
  excessNoise: number,
) {
  // `derivative` infers the rounding error from the magnitude of the values.
  const offset = excessNoise / EPSILON;
  const [values, errors] = [new Float64Array(x.length), new Float64Array(x.length)];
  const moved = x.slice();
  for (let j = 0; j < x.length; j++) {
    // Shorter steps would mistake the steps of rounding for a constant function.
    const shortest = 2 ** -44 * (Math.abs(x[j]) + maxStep(j));
    const estimateWithStep = (unit: number) => {
      const evaluateAlong = (t: number) => {
        moved[j] = x[j] + unit * t;
        return t !== 0 && Math.abs(unit * t) < shortest ? Number.NaN : f(moved) + offset;
      };
      const { value, error } = estimateDerivative(evaluateAlong, 0, -Infinity, Infinity);
      return { value: value / unit, error: error / unit };
    };
    const unit = roundToPowerOfTwo(maxStep(j));
    const long = estimateWithStep(unit);
    const short =
      long.error > SMOOTH_TOLERANCE * Math.abs(long.value) ? estimateWithStep(unit * SHORT_STEP_RATIO) : long;
    const { value, error } = short.error < long.error / 2 ? short : long;
    [values[j], errors[j], moved[j]] = [value, error, x[j]];
  }
  return { values, errors };
}

/** By central differences of the prices: about 8 digits. */
export function estimateHessian(oracle: FirstOrderOracle, theta: Float64Array): DenseMatrix {
  const table = createMatrix(theta.length, theta.length);
  const evaluateAt = (j: number, t: number) =>
    oracle.gradient(theta.map((entry, i) => (i === j ? entry + t : entry)));
  oracle.payoffRanges.forEach((width, j) => {
    const h = roundToPowerOfTwo((GRADIENT_STEP * oracle.liquidity) / width);
    getRow(table, j).set(scaleVector(0.5 / h, addScaled(evaluateAt(j, h), -1, evaluateAt(j, -h))));
  });
  return symmetrizeMatrix(table);
}

/** Up to this relative noise, one second difference over SHORT_STEP has six digits. */
const MAX_SHORT_STEP_NOISE = 1e-14;
const SHORT_STEP = 3e-4;
/** Differences over a step and twice it that disagree by more than this span a jump in the curvature. */
const MAX_SMOOTH_CHANGE = 1e-3;

/**
 * By second differences of the cost: about 7 digits, while the shares are within a few times the liquidity of 0. A noisy cost
 * takes longer steps, and Richardson extrapolation.
 */
export function estimateHessianFromValues(
  oracle: FirstOrderOracle,
  theta: Float64Array,
  noise: number,
): DenseMatrix {
  const relativeNoise = noise / oracle.liquidity;
  if (relativeNoise <= MAX_SHORT_STEP_NOISE) return computeSecondDifferences(oracle, theta, SHORT_STEP);
  const step = relativeNoise ** (1 / 6);
  const [near, far] = [step, 2 * step].map((length) => computeSecondDifferences(oracle, theta, length));
  const change = addScaled(near.data, -1, far.data);
  const isSmooth = findMaxAbs(change) <= MAX_SMOOTH_CHANGE * findMaxAbs(near.data);
  return isSmooth ? { ...near, data: addScaled(near.data, 1 / 3, change) } : near;
}

function computeSecondDifferences(
  oracle: FirstOrderOracle,
  theta: Float64Array,
  relativeStep: number,
): DenseMatrix {
  const steps = oracle.payoffRanges.map((width) =>
    roundToPowerOfTwo((relativeStep * oracle.liquidity) / width),
  );
  const side = theta.length;
  const table = createMatrix(side, side);
  const evaluateAt = (j: number, a: number, l: number, b: number) => {
    const moved = theta.slice();
    moved[j] += a * steps[j];
    moved[l] += b * steps[l];
    return oracle.value(moved);
  };
  for (let j = 0; j < side; j++) {
    for (let l = 0; l <= j; l++) {
      const mixedDifference =
        evaluateAt(j, 1, l, 1) -
        evaluateAt(j, 1, l, -1) -
        (evaluateAt(j, -1, l, 1) - evaluateAt(j, -1, l, -1));
      table.data[j * side + l] = table.data[l * side + j] = mixedDifference / (4 * steps[j] * steps[l]);
    }
  }
  return table;
}

/** Adding a power of two to a coordinate is usually exact. */
export function roundToPowerOfTwo(x: number): number {
  return 2 ** Math.round(Math.log2(x));
}
