// Roots of increasing functions: Newton or secant steps, safeguarded by bisection.
import { requireConvergence, type SolverResult } from "./solver-result.ts";
import { EPSILON } from "./vector.ts";

const ROOT_SETTINGS = {
  /** Function values at points this close, relatively, may differ by rounding error alone. */
  noiseWidth: 256 * EPSILON,
  /** The relative width of the bracket that `bracketSignChange` returns. */
  bracketWidth: 4 * EPSILON,
  /** After this many iterations, a proposed step must be under half the second-last step, or within `noiseWidth`. */
  unguardedIterations: 8,
  /** After this many iterations, only bisection is used. */
  maxProposals: 100,
  maxIterations: 500,
};

/**
 * A point that roughly halves the number of floats between `low` and `high`, so that bisection finds a root of
 * any magnitude in under a hundred steps. Either endpoint may be infinite.
 */
export function computeBisectionPoint(low: number, high: number): number {
  if (low === high) return low;
  if (low < 0 && high > 0) return 0;
  if (high <= 0) return -computeBisectionPoint(-high, -low);
  if (high === Infinity) return low < 2 ? 2 * low + 1 : Math.min(low * low, Number.MAX_VALUE);
  if (low === 0 && high > 2 ** 32) return Math.sqrt(high);
  if (low === 0) return high > 0.5 ? high / 4 : Math.max(high * high, Number.MIN_VALUE);
  return high > 8 * low ? Math.sqrt(low) * Math.sqrt(high) : low + (high - low) / 2;
}

/** Unless a point had value 0, the function changes sign between `low` and `high`. The residual is |f(root)|. */
export interface RootResult extends SolverResult {
  /** The last iterate. */
  readonly root: number;
  readonly low: number;
  readonly high: number;
}

/** The function's value at a point, and the next iterate that the caller proposes, such as Newton's. */
export interface RootEvaluation {
  readonly value: number;
  readonly next: number;
}

/**
 * Finds the root of a function that increases on [low, high], by the caller's proposals while they converge and
 * otherwise by bisection. Stops at a value of 0, or when the bracket contains no float, or when its width is below
 * `resolution`·|x|. Throws `not-converged` at a value of NaN.
 */
export function findRootSafeguarded(
  evaluate: (x: number) => RootEvaluation,
  start: number,
  low: number,
  high: number,
  resolution = 0,
): RootResult {
  const { noiseWidth, unguardedIterations, maxProposals, maxIterations } = ROOT_SETTINGS;
  let x = start;
  let lastStep = Infinity;
  let secondLastStep = Infinity;
  for (let iteration = 0; ; iteration++) {
    const { value, next } = evaluate(x);
    if (value <= 0) low = x;
    if (value >= 0) high = x;

    // A zero step is replaced by one ulp, so that the bracket also closes from the other side.
    let proposal = next === x ? x - Math.sign(value) * EPSILON * Math.abs(x) : next;
    const step = Math.abs(proposal - x);
    const isInNoise = step < noiseWidth * Math.abs(x) && iteration < maxProposals;
    const isProgress = step < secondLastStep / 2 || iteration < unguardedIterations || isInNoise;
    if (!(proposal > low && proposal < high && isProgress)) proposal = computeBisectionPoint(low, high);

    const isClosed = high - low < resolution * Math.abs(x) || !(proposal > low && proposal < high);
    if (isClosed || Number.isNaN(value) || iteration + 1 === maxIterations) {
      const status = Number.isNaN(value) ? "stalled" : isClosed ? "converged" : "iteration-limit";
      const result: RootResult = {
        status,
        iterationCount: iteration + 1,
        residual: Math.abs(value),
        root: x,
        low,
        high,
      };
      if (status === "converged") return result;
      return requireConvergence(`The root search in [${low}, ${high}]`, result, "rescale the input");
    }
    secondLastStep = lastStep;
    lastStep = iteration < maxProposals ? Math.abs(proposal - x) : 0;
    x = proposal;
  }
}

/**
 * Proposes secant steps. Near the root, where rounding error dominates, it keeps the last reliable slope and
 * doubles the minimum step until the sign changes, so that the bracket closes from both sides.
 */
function createSecantStepper(): (x: number, value: number) => RootEvaluation {
  let [lastX, lastValue, slope, minStep] = [Number.NaN, Number.NaN, Number.NaN, EPSILON];
  return (x, value) => {
    if (!Number.isFinite(value)) return { value, next: Number.NaN };
    const isClose = Math.abs(x - lastX) < 4 * ROOT_SETTINGS.noiseWidth * Math.abs(x);
    if (!isClose) slope = (value - lastValue) / (x - lastX);
    minStep = isClose && value < 0 === lastValue < 0 ? 2 * minStep : EPSILON;
    [lastX, lastValue] = [x, value];
    const step = Math.max(Math.abs(value / slope), minStep * Math.abs(x));
    return { value, next: slope > 0 ? x - Math.sign(value) * step : Number.NaN };
  };
}

/**
 * Finds the root of an increasing f to full precision, by safeguarded secant steps. If f does not change sign,
 * the result is adjacent to the endpoint where |f| is smallest.
 */
export function findIncreasingRoot(
  f: (x: number) => number,
  low: number,
  high: number,
  start = computeBisectionPoint(low, high),
): number {
  const proposeStep = createSecantStepper();
  return findRootSafeguarded((x) => proposeStep(x, f(x)), start, low, high).root;
}

/**
 * Brackets, to a few ulps, the point of [0, maxX] at which an increasing f becomes positive.
 * Both endpoints are `maxX` if f(maxX) ≤ 0.
 */
export function bracketSignChange(
  f: (x: number) => number,
  valueAtZero: number,
  maxX: number,
  start = 1,
): { below: number; above: number } {
  const bracket = { below: 0, above: maxX };
  const proposeStep = createSecantStepper();
  proposeStep(0, valueAtZero);
  const evaluate = (trial: number): RootEvaluation => {
    const x = Math.min(trial, maxX);
    const value = f(x);
    if (value <= 0) bracket.below = x;
    if (!(value < 0)) bracket.above = x;
    if (x === maxX && value <= 0) return { value: 0, next: x };
    const { next } = proposeStep(x, value);
    return { value, next: Math.min(next, maxX) };
  };
  findRootSafeguarded(evaluate, Math.min(start, maxX), 0, Infinity, ROOT_SETTINGS.bracketWidth);
  return bracket;
}
