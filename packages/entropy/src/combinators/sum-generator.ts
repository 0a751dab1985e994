// The generator of a sum of separable entropies. Its derivative is inverted by a safeguarded Newton iteration.
import { clamp, EPSILON, findRootSafeguarded, type RootEvaluation } from "@gefkit/numerics";
import { type Kink, NumericGenerator } from "../custom/numeric-generator.ts";
import type { GeneratorErrors, ScalarGenerator } from "../separable/generator.ts";

/** The longest Newton step, relative to the density, that is taken in the density itself. */
const MAX_PLAIN_NEWTON_STEP = 1e-3;

/** The function u ↦ scale · f(ratio·u)/ratio: one part's term, relative to the sum's measure. */
interface Summand {
  readonly generator: ScalarGenerator;
  readonly scale: number;
  readonly ratio: number;
}

/** A sum of generators on the intersection of their domains with [0, cap]. It is empty if `lower` > `upper`. */
export class SumGenerator extends NumericGenerator {
  readonly lower: number;
  readonly upper: number;
  readonly offset: number;
  readonly kinks: readonly Kink[];
  readonly errors: GeneratorErrors | undefined;
  readonly #parts: readonly Summand[];
  readonly #minDerivative: number;
  readonly #maxDerivative: number;

  constructor(parts: readonly Summand[], cap = Infinity) {
    super();
    this.#parts = parts;
    this.errors = parts.some(({ generator }) => generator.errors) ? sumErrors(parts) : undefined;
    this.lower = Math.max(0, ...parts.map(({ generator, ratio }) => generator.lower / ratio));
    this.upper = Math.min(cap, ...parts.map(({ generator, ratio }) => generator.upper / ratio));
    this.offset = parts.reduce((total, { generator, scale }) => total + scale * generator.offset, 0);
    this.kinks = parts
      .flatMap(({ generator, ratio }) =>
        generator instanceof NumericGenerator ? generator.kinks.map(({ at }) => at / ratio) : [],
      )
      .filter((at) => at > this.lower && at < this.upper)
      .sort((a, b) => a - b)
      .map((at) => ({
        at,
        left: this.computeDerivative(at * (1 - 2 * EPSILON)),
        right: this.computeDerivative(at * (1 + 2 * EPSILON)),
      }));
    this.#minDerivative = this.computeDerivative(this.lower);
    this.#maxDerivative = this.computeDerivative(this.upper);
  }

  value(u: number): number {
    let total = 0;
    for (const part of this.#parts)
      total += (part.scale / part.ratio) * part.generator.value(toPart(part, u));
    return total;
  }

  computeDerivative(u: number): number {
    let total = 0;
    for (const part of this.#parts) total += part.scale * part.generator.computeDerivative(toPart(part, u));
    return total;
  }

  computeCurvature(u: number): number {
    let total = 0;
    for (const part of this.#parts)
      total += part.scale * part.ratio * part.generator.computeCurvature(toPart(part, u));
    return total;
  }

  divergence(u: number, w: number, gap: number): number {
    let total = 0;
    for (const part of this.#parts) {
      const { generator, scale, ratio } = part;
      total += (scale / ratio) * generator.divergence(toPart(part, u), toPart(part, w), ratio * gap);
    }
    return total;
  }

  invertDerivative(z: number): number {
    if (z <= this.#minDerivative || this.lower === this.upper) return this.lower;
    if (z >= this.#maxDerivative) return this.upper;
    let [low, high] = [this.lower, this.upper];
    for (const { at, left, right } of this.kinks) {
      if (z > right) low = at;
      else if (z >= left) return at;
      else high = Math.min(high, at);
    }
    const guess = this.#estimateRoot(z, low, high);
    const search = findRootSafeguarded((u) => this.#evaluateResidual(u, z), guess, low, high);
    return search.high <= Number.MIN_VALUE ? 0 : search.root;
  }

  /** From a density of known derivative, each part alone would overshoot z. The smallest overshoot is close. */
  #estimateRoot(z: number, low: number, high: number): number {
    const middle = Math.min(low + 1, (low + high) / 2);
    const anchor = this.#minDerivative > -Infinity && low === this.lower ? low : middle;
    const increase = z - (anchor === low ? this.#minDerivative : this.computeDerivative(anchor));
    let guess = increase * Infinity;
    for (const part of this.#parts) {
      const { generator, scale, ratio } = part;
      const u =
        generator.invertDerivative(generator.computeDerivative(toPart(part, anchor)) + increase / scale) /
        ratio;
      guess = increase > 0 ? Math.min(guess, u) : Math.max(guess, u);
    }
    return guess > low && guess < high ? guess : middle;
  }

  /** A Newton step. A long one is taken through the inverse derivative of the part of largest curvature. */
  #evaluateResidual(u: number, z: number): RootEvaluation {
    let [residual, magnitude, curvature] = [-z, 0, 0];
    let [dominant, dominantSlope, dominantCurvature] = [this.#parts[0], 0, -1];
    for (const part of this.#parts) {
      const slope = part.generator.computeDerivative(toPart(part, u));
      const partCurvature = part.scale * part.ratio * part.generator.computeCurvature(toPart(part, u));
      residual += part.scale * slope;
      magnitude += part.scale * Math.abs(slope);
      curvature += partCurvature;
      if (partCurvature > dominantCurvature)
        [dominant, dominantSlope, dominantCurvature] = [part, slope, partCurvature];
    }
    if (Math.abs(residual) <= EPSILON * magnitude && magnitude < Infinity) return { value: 0, next: u };
    const step = residual / curvature;
    if (Math.abs(step) < MAX_PLAIN_NEWTON_STEP * u && curvature < Infinity)
      return { value: residual, next: u - step };
    const fraction = curvature < Infinity ? dominantCurvature / curvature : 1;
    const slope = dominantSlope - (fraction * residual) / dominant.scale;
    const next = Number.isNaN(slope) ? slope : dominant.generator.invertDerivative(slope) / dominant.ratio;
    return { value: residual, next };
  }
}

function sumErrors(parts: readonly Summand[]): GeneratorErrors {
  // The error of the derivative of each order scales as that derivative does.
  const sumOverParts = (order: number, estimate: (errors: GeneratorErrors, part: Summand) => number) =>
    parts.reduce((total, part) => {
      const { errors } = part.generator;
      return total + (errors ? part.scale * part.ratio ** (order - 1) * estimate(errors, part) : 0);
    }, 0);
  return {
    estimateValueError: (u) => sumOverParts(0, (errors, part) => errors.estimateValueError(toPart(part, u))),
    estimateDerivativeError: (u, w) =>
      sumOverParts(1, (errors, part) =>
        errors.estimateDerivativeError(toPart(part, u), w && toPart(part, w)),
      ),
    estimateCurvatureError: (u) =>
      sumOverParts(2, (errors, part) => errors.estimateCurvatureError(toPart(part, u))),
    estimateKinkError: (u) =>
      sumOverParts(0, (errors, part) => errors.estimateKinkError(toPart(part, u)) / part.scale),
    estimateDivergenceError: (u, w, gap) =>
      sumOverParts(0, (errors, part) =>
        errors.estimateDivergenceError(toPart(part, u), toPart(part, w), part.ratio * gap),
      ),
  };
}

/** The density relative to one part's measure, clamped so that rounding cannot leave its domain. */
function toPart({ generator, ratio }: Summand, u: number): number {
  return clamp(ratio * u, generator.lower, generator.upper);
}
