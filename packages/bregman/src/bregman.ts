// The Bregman divergence of a user's generator: by its definition or, where that cancels, as a Taylor remainder.
import {
  addScaled,
  createInputError,
  EPSILON,
  findJump,
  findMaxAbs,
  formatList,
  GefError,
  sumWeighted,
  type Vector,
  validateCallback,
  validateFunction,
  validateList,
  validateOptions,
  validateOutput,
  validateVector,
} from "@gefkit/numerics";
import { assertConvexOnChord } from "./convexity.ts";
import {
  createDivergence,
  createDomainError,
  createOverflowError,
  type Divergence,
  evaluateGenerator,
  type Generator,
} from "./divergence.ts";
import { measureNoise } from "./noise.ts";
import { estimateGradient } from "./numeric-gradient.ts";
import { integrateCurvature, integrateSlopeChange } from "./remainder.ts";

/** A divergence below this fraction of its terms is integrated instead of subtracted. */
const CANCELLATION_THRESHOLD = 1e-4;
/** The violation of convexity that is attributed to rounding, relative to the terms of the divergence. */
const CONVEXITY_TOLERANCE = 1e-9;
/** The maximum relative error of a divergence that is returned. */
const ACCEPTED_ERROR = 1e-6;
/** Noise below this fraction of the divergence is ignored. */
const NEGLIGIBLE_NOISE = ACCEPTED_ERROR / 4;
/** The shortest steps assumed for numerical derivatives of noisy values, relative to the largest entry of y, or to 1. */
const MIN_SLOPE_STEP = 2 ** -18;
const MIN_CURVATURE_STEP = 2 ** -4;
/** Where G is affine the divergence is 0, and its error may be this multiple of the rounding of g·(x − y). */
const AFFINE_TOLERANCE = 1e4;
/** How far from y a flat G must have begun to increase, as a multiple of the largest entry of y, or of 1. */
const FLAT_PROBE_DISTANCE = 1024;

export interface BregmanOptions {
  /** A convex function G, which is Infinity outside its domain. */
  readonly value: (x: Float64Array) => number;
  /** Its gradient; at a kink, the subgradient of your choice. By default, it is computed numerically. */
  readonly gradient?: (x: Float64Array) => Vector;
}

/**
 * The generalized Bregman divergence of any convex generator. Each call also evaluates G between its two
 * points, and throws if G is NaN or not convex there. It costs about 40 values of G and one gradient,
 * or up to 300 where the values cancel; a numerical gradient takes up to 100 values per entry.
 *
 * @example
 * const D = bregman({ value: ([x]) => Math.abs(x), gradient: ([x]) => [Math.sign(x)] });
 * D([2], [0]); // 2
 * D([2], [0], [0.5]); // 1, under another subgradient at the kink
 */
export function bregman(options: BregmanOptions): Divergence {
  const { value, gradient } = validateOptions("bregman", options, ["value", "gradient"]);
  validateCallback("gradient", gradient);
  return createDivergence(new UserGenerator(validateFunction("value", value), gradient));
}

class UserGenerator implements Generator {
  readonly #value: BregmanOptions["value"];
  readonly #gradient: BregmanOptions["gradient"];

  constructor(value: BregmanOptions["value"], gradient: BregmanOptions["gradient"]) {
    this.#value = (x) => validateOutput("The result of value", value(x.slice()));
    this.#gradient = gradient && ((x) => gradient(x.slice()));
  }

  value(x: Float64Array): number {
    return evaluateGenerator("value", this.#value, x);
  }

  gradient(x: Float64Array): Float64Array {
    this.#evaluateInDomain("x", x);
    return this.#estimateGradient(x).slopes;
  }

  divergence(x: Float64Array, y: Float64Array, subgradient?: Float64Array): number {
    const [valueAtX, valueAtY] = [this.value(x), this.#evaluateInDomain("y", y)];
    const gap = addScaled(x, -1, y);
    if (valueAtX === Infinity) return Infinity;
    if (gap.every((entry) => entry === 0)) return 0;
    const { slopes, errors } = subgradient ? { slopes: subgradient } : this.#estimateGradient(y);
    const linearTerm = sumWeighted(gap, slopes);
    const termSize =
      Math.abs(valueAtX) + Math.abs(valueAtY) + (Number.isFinite(linearTerm) ? Math.abs(linearTerm) : 0);
    const absoluteGap = gap.map(Math.abs);
    const linearTermError = errors ? sumWeighted(absoluteGap, errors) : 0;
    const chord = { y, gap, valueAtX, valueAtY, linearTerm };
    const direct = valueAtX - valueAtY - linearTerm;
    const relativeGap = findMaxAbs(gap) / Math.max(findMaxAbs(y), 1);
    // A numerical derivative multiplies the noise by the ratio of the gap to its step.
    const noiseGain = errors ? relativeGap / MIN_SLOPE_STEP : 0;
    const noise = measureNoise(this.#value, chord, (NEGLIGIBLE_NOISE * direct) / (1 + noiseGain));
    assertConvexOnChord(this.#value, chord, CONVEXITY_TOLERANCE * termSize + 100 * linearTermError + noise);

    if (!Number.isFinite(direct)) {
      // Only an infinite slope, on the boundary of the domain, makes a divergence between finite values infinite.
      if (slopes.some((slope, j) => gap[j] !== 0 && !Number.isFinite(slope))) return Math.max(direct, 0);
      throw createOverflowError(x, y);
    }
    const error = 4 * EPSILON * termSize + noise * (1 + noiseGain) + linearTermError;
    if (direct > CANCELLATION_THRESHOLD * termSize && error <= NEGLIGIBLE_NOISE * direct) return direct;

    const absoluteSlopes = slopes.map(Math.abs);
    const slopeNoise = 4 * EPSILON * sumWeighted(absoluteGap, absoluteSlopes);
    // A remainder misses a kink or a narrow feature between its nodes, so the definition must confirm it.
    const remainder = this.#integrateRemainder(y, gap, slopes, slopeNoise, !errors, noise > 0);
    const finiteSlopes = absoluteSlopes.map((slope) => (slope < Infinity ? slope : 0));
    const rounding = error + 4 * EPSILON * sumWeighted(y.map(Math.abs), finiteSlopes);
    const isConfirmed =
      remainder &&
      remainder.error < error &&
      Math.abs(remainder.value - direct) <= rounding + remainder.error;
    const best = isConfirmed
      ? {
          value: remainder.value,
          error: remainder.error + (errors ? noise * (relativeGap / MIN_CURVATURE_STEP) ** 2 : 0),
        }
      : { value: direct, error };
    if (best.error <= ACCEPTED_ERROR * best.value) return best.value;
    // Both error bounds are pessimistic, so two independent estimates that agree are accepted.
    if (remainder && noise === 0 && Math.abs(remainder.value - direct) < ACCEPTED_ERROR * direct)
      return best.value;
    // The rounding of the slopes is accepted only where G is affine, or the points are too near to resolve more.
    const isUnresolvable =
      best.value <= best.error || best.error <= AFFINE_TOLERANCE * (EPSILON / relativeGap) * best.value;
    if (isUnresolvable && best.error <= AFFINE_TOLERANCE * slopeNoise) return Math.max(best.value, 0);
    if (valueAtX === valueAtY && linearTerm === 0 && this.#hasResolvedIncrease(y, gap, valueAtY)) return 0;
    throw new GefError(
      "not-converged",
      `The divergence is ${best.value} ± ${best.error}, from the rounding of the values ${valueAtX} and ${valueAtY}; give gradient, or remove large constant and linear terms from value and compute it in float64.`,
    );
  }

  /** Distinguishes a flat piece of G from a constant that absorbs every change, by values far along the line. */
  #hasResolvedIncrease(y: Float64Array, gap: Float64Array, valueAtY: number): boolean {
    const step = (FLAT_PROBE_DISTANCE * Math.max(findMaxAbs(y), 1)) / findMaxAbs(gap);
    return [-step, step].some(
      (t) => this.#value(addScaled(y, t, gap)) - valueAtY > CANCELLATION_THRESHOLD * Math.abs(valueAtY),
    );
  }

  /** Undefined for a subgradient that was passed in with no `gradient`, which may not be the slope of G. */
  #integrateRemainder(
    y: Float64Array,
    gap: Float64Array,
    slopes: Float64Array,
    noise: number,
    isExactSlope: boolean,
    isValueNoisy: boolean,
  ) {
    if (!this.#gradient) return isExactSlope ? undefined : integrateCurvature(this.#value, y, gap);
    const computeSlopeChange = (t: number) =>
      sumWeighted(gap, addScaled(this.#estimateGradient(addScaled(y, t, gap)).slopes, -1, slopes));
    const { value, error } = integrateSlopeChange(computeSlopeChange, noise);
    // A jump in the slope is a kink, unless the values show that the generator is computed with few digits.
    return { value, error: error + noise + (isValueNoisy ? findJump(computeSlopeChange).jump : 0) };
  }

  #evaluateInDomain(name: string, x: Float64Array): number {
    const value = this.value(x);
    if (value < Infinity) return value;
    throw createDomainError(name, x);
  }

  #estimateGradient(x: Float64Array): { slopes: Float64Array; errors?: Float64Array } {
    if (!this.#gradient) {
      const estimates = estimateGradient(this.#value, x);
      return {
        slopes: Float64Array.from(estimates, ({ value }) => value),
        errors: Float64Array.from(estimates, ({ error }) => error),
      };
    }
    const slopes = validateList("The result of gradient", this.#gradient(x), x.length);
    if (Array.from(slopes).some(Number.isNaN))
      throw createInputError(`gradient has a NaN at [${formatList(x)}]; return a subgradient there.`, {
        point: x,
      });
    return { slopes: validateVector("The result of gradient", slopes, x.length, "extended") };
  }
}
