// First and second derivatives of a scalar function, with error estimates, by Ridders' method: Richardson
// extrapolation of central and one-sided difference quotients.
import { EPSILON } from "./vector.ts";

/** A value and its estimated error. NaN, with an infinite error, if f gave no finite values. */
export interface Estimate {
  readonly value: number;
  readonly error: number;
}

type RealFunction = (x: number) => number;

/** The difference Σ weight · f(x + offset·h), whose error is a series in h^power. */
interface Stencil {
  readonly offsets: readonly number[];
  readonly weights: readonly number[];
  readonly power: number;
}

const STENCILS = {
  1: {
    central: { offsets: [-1, 1], weights: [-0.5, 0.5], power: 2 },
    oneSided: { offsets: [0, 1], weights: [-1, 1], power: 1 },
  },
  2: {
    central: { offsets: [-1, 0, 1], weights: [1, -2, 1], power: 2 },
    oneSided: { offsets: [0, 0.5, 1], weights: [4, -8, 4], power: 1 },
  },
};

const UNKNOWN: Estimate = { value: Number.NaN, error: Infinity };
const MAX_STEP_HALVINGS = 44;
const MAX_EXTRAPOLATIONS = 8;
/** The relative error below which the extrapolation has converged. */
const CONVERGENCE_TOLERANCE = 1e-9;

/**
 * f′(x), from 20 to 100 values of f at x and strictly between `low` and `high`: about 13 digits for a smooth f.
 * At a kink the value is one of the two slopes and the error is the jump between them. `noise` is the error of a
 * value of f beyond its own rounding, as where terms cancel in it.
 *
 * @example derivative((u) => u * Math.log(u), 1e-200, 0, Infinity).value // log(1e-200) + 1
 */
export function estimateDerivative(
  f: RealFunction,
  x: number,
  low: number,
  high: number,
  noise = 0,
): Estimate {
  return differentiateAdaptively(memoizeValues(f), x, low, high, 1, noise);
}

/** f″(x), computed like `estimateDerivative`: about 11 digits. At a kink, the curvature of one side. */
export function estimateSecondDerivative(
  f: RealFunction,
  x: number,
  low: number,
  high: number,
  noise = 0,
): Estimate {
  return differentiateAdaptively(memoizeValues(f), x, low, high, 2, noise);
}

function differentiateAdaptively(
  f: RealFunction,
  x: number,
  low: number,
  high: number,
  order: 1 | 2,
  noise: number,
) {
  const { central, oneSided } = STENCILS[order];
  const maxStep = Math.max(Math.abs(x), 1) / 2;
  const estimateWith = (stencil: Stencil, direction: number, distance: number) => {
    const step = direction * 2 ** Math.floor(Math.log2(Math.min(distance, maxStep) / 2));
    return extrapolateQuotients(f, x, stencil, order, step, noise);
  };

  // Steps shorter than the distance to the nearer end are valid even if f is singular there.
  const [nearer, farther] = [Math.min(x - low, high - x), Math.max(x - low, high - x)];
  const near = combineEstimates(
    estimateWith(central, 1, nearer),
    estimateWith(oneSided, -1, nearer),
    estimateWith(oneSided, 1, nearer),
  );
  if (nearer >= Math.min(farther, maxStep) / 8) return near;

  // If f is smooth there, longer steps cancel less, and short ones may resolve only rounding error.
  const far = estimateWith(oneSided, x - low < high - x ? 1 : -1, farther);
  if (!areInconsistent(near, far, 100)) return selectBest(near, far);
  return far.error < CONVERGENCE_TOLERANCE * Math.abs(far.value) ? far : near;
}

function combineEstimates(central: Estimate, left: Estimate, right: Estimate): Estimate {
  const side = selectBest(left, right);
  if (areInconsistent(left, right, 1e3))
    return { value: side.value, error: Math.abs(right.value - left.value) };
  return selectBest(central, side);
}

function selectBest(a: Estimate, b: Estimate): Estimate {
  return b.error < a.error ? b : a;
}

function areInconsistent(a: Estimate, b: Estimate, margin: number): boolean {
  return Math.abs(a.value - b.value) > margin * (a.error + b.error);
}

/** Halves the step, extends the Neville tableau, and keeps the entry that agrees best with its predecessors. */
function extrapolateQuotients(
  f: RealFunction,
  x: number,
  stencil: Stencil,
  order: number,
  step: number,
  noise: number,
) {
  let best = UNKNOWN;
  let previousRow: number[] = [];
  let largest = 0;
  let stallCount = 0;
  for (let k = 0, h = step; k < MAX_STEP_HALVINGS && x + h / 4 !== x; k++, h /= 2) {
    const { value, error: roundingError } = computeQuotient(f, x, stencil, order, h, noise);
    const row = Number.isFinite(value) ? [value] : [];
    stallCount++;
    for (let j = 0; j < row.length && j < Math.min(previousRow.length, MAX_EXTRAPOLATIONS); j++) {
      const next = row[j] + (row[j] - previousRow[j]) / (2 ** (stencil.power * (j + 1)) - 1);
      const error = Math.abs(next - previousRow[j]) + roundingError;
      row.push(next);
      if (error < best.error) [best, stallCount] = [{ value: next, error }, 0];
    }
    if (row.length === 0) continue;
    previousRow = row;
    largest = Math.max(largest, Math.abs(value));
    // The second test stops when cancellation inside f makes its rounding error larger than its magnitude suggests.
    if (2 * roundingError >= best.error || (stallCount >= 2 && best.error < CONVERGENCE_TOLERANCE * largest))
      break;
  }
  return best;
}

/** One difference quotient and its rounding error. */
function computeQuotient(
  f: RealFunction,
  x: number,
  stencil: Stencil,
  order: number,
  h: number,
  noise: number,
): Estimate {
  let total = 0;
  let magnitude = 0;
  for (let i = 0; i < stencil.offsets.length; i++) {
    const term = stencil.weights[i] * f(x + stencil.offsets[i] * h);
    total += term;
    magnitude += Math.abs(term) + Math.abs(stencil.weights[i]) * (noise / EPSILON);
  }
  const divideByStep = (y: number) => (order === 1 ? y / h : y / h / h);
  const amplification = stencil.power === 1 ? 8 : 2;
  return { value: divideByStep(total), error: Math.abs(divideByStep(amplification * EPSILON * magnitude)) };
}

/** The stencils share most of their points. */
function memoizeValues(f: RealFunction): RealFunction {
  const cache = new Map<number, number>();
  return (x) => cache.getOrInsertComputed(x, f);
}
