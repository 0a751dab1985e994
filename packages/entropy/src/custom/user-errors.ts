import type { GeneratorErrors } from "../separable/generator.ts";
import type { PiecewiseApproximation } from "./piecewise.ts";
import { POINTWISE_NOISE_FACTOR, Polynomial } from "./polynomial.ts";
import type { Segment } from "./segment.ts";
import type { RealFunction, UserFunctions } from "./user-function.ts";

/** Up to this relative gap, a divergence is an integral of the curvature alone. */
const SHORT_GAP = 1 / 4;

/** Over a longer gap, the error of f″ varies too much for a one-point rule to be within less than this factor. */
const LONG_GAP_FACTOR = 4;

/** The errors of a `UserGenerator`: those of the model, or of the derivatives that were given. */
export class UserErrors implements GeneratorErrors {
  readonly #callbacks: UserFunctions;
  readonly #approximation: PiecewiseApproximation;
  readonly #derivativeNoises = new Map<Segment, number>();

  constructor(callbacks: UserFunctions, approximation: PiecewiseApproximation) {
    this.#callbacks = callbacks;
    this.#approximation = approximation;
  }

  estimateValueError(u: number): number {
    return this.#approximation.getSegment(u).estimateError(u).value;
  }

  estimateDerivativeError(u: number, reference?: number): number {
    const segment = this.#approximation.getSegment(u);
    const { slope, curvature } = segment.estimateError(u);
    const { derivative } = this.#callbacks;
    if (derivative && slope > 0) return this.#measureNoise(derivative, segment);
    if (reference === undefined || reference < segment.from || reference > segment.to) return slope;
    // The error of one formula is smooth, so most of it cancels between nearby densities.
    const curvatureError = Math.max(curvature, segment.estimateError(reference).curvature);
    return curvatureError < Infinity ? Math.min(slope, curvatureError * Math.abs(u - reference)) : slope;
  }

  estimateCurvatureError(u: number): number {
    return this.#callbacks.secondDerivative
      ? 0
      : this.#approximation.getSegment(u).estimateError(u).curvature;
  }

  estimateKinkError(u: number): number {
    const jump = this.#approximation.getDerivativeJump(u);
    return jump > 0 ? (2 * POINTWISE_NOISE_FACTOR * this.#approximation.getSegment(u).noise) / jump : 0;
  }

  estimateDivergenceError(u: number, w: number, gap: number): number {
    const approximation = this.#approximation;
    const segment = approximation.getSegment(w);
    const isShort = Math.abs(gap) <= SHORT_GAP * w;
    if (gap === 0 || (isShort && this.#callbacks.secondDerivative && segment instanceof Polynomial)) return 0;
    const atStart = segment.estimateError(w);
    const fromValues = this.estimateValueError(u) + atStart.value + atStart.slope * Math.abs(gap);
    // A one-point rule for the integral of (u − t) times the error of f″(t).
    const node = w + gap / 3;
    const fromCurvature = (approximation.getSegment(node).estimateError(node).curvature * gap * gap) / 2;
    if (isShort) return Math.min(fromValues, fromCurvature);
    return approximation.getSegment(u) === segment
      ? Math.min(fromValues, LONG_GAP_FACTOR * fromCurvature)
      : fromValues;
  }

  /** Sampled on the middle half of the segment, away from any singular end. */
  #measureNoise(derivative: RealFunction, segment: Segment): number {
    return this.#derivativeNoises.getOrInsertComputed(segment, ({ from, to }) => {
      const margin = (to - from) / 4;
      return POINTWISE_NOISE_FACTOR * new Polynomial(derivative, from + margin, to - margin).noise;
    });
  }
}
