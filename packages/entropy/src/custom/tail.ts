// Near a singular end, values of f are uninformative: u log u − u + 1 is exactly 1 below 1e-18. There f′ is
// extrapolated as a power of the distance to the end, whose exponent also determines whether f is steep.

import { computeDeformedExpm1, PowerGenerator } from "../separable/power.ts";
import type { Polynomial } from "./polynomial.ts";
import { PowerSegment } from "./power-segment.ts";
import { roundToShortDecimal, type Segment, type SegmentError } from "./segment.ts";

/** An exponent that is known this well and rounds to a short decimal is taken to be exactly that. */
const EXACT_EXPONENT_TOLERANCE = 1e-4;
/** A smaller exponent is treated as 0: its derivative would near its finite limit only far below underflow. */
const MIN_EXPONENT = 1e-5;
/** The relative derivative noise that is always low enough for a tail to start. */
const JUNCTION_NOISE_TOLERANCE = 1e-11;
const MIN_EXPONENT_ERROR = 1e-12;
/** The largest changes made by rounding: to the exponent, and relatively to the gain and to f′ at the end. */
const MAX_ROUNDING = {
  exponent: 0.05,
  gain: 5e-4,
  endDerivative: 1e-6,
};

/** f′ changes by `gain` · (r^exponent − 1)/exponent, where r is 0 at the end and 1 at the junction. */
class Tail extends PowerSegment implements Segment {
  readonly noise: number;
  readonly #junction: number;
  readonly #exponentError: number;
  readonly #junctionError: SegmentError;
  /** Relative: from the derivatives that determined the gain, and from any mismatch of f″ at the junction. */
  readonly #gainError: number;

  constructor(
    end: number,
    junction: Polynomial,
    exponent: number,
    gain: number,
    errorBound: number,
    exponentError: number,
  ) {
    super(new PowerGenerator(exponent + 1, () => 0, 0, [0, 1]), gain, end, junction.centre);
    this.noise = junction.noise;
    this.#junction = junction.centre;
    const base = junction.computeDerivative(junction.centre) + gain * this.power.offset;
    this.base = exponent > 0 && Math.abs(base) < errorBound * Math.abs(gain * this.power.offset) ? 0 : base;
    this.#exponentError = exponentError;
    this.#junctionError = junction.estimateError(junction.centre);
    const curvature = junction.computeCurvature(junction.centre);
    const misfit =
      Math.abs(this.computeCurvature(junction.centre) - curvature) - this.#junctionError.curvature;
    this.#gainError = this.#junctionError.slope / Math.abs(gain) + Math.max(misfit, 0) / curvature;
  }

  /** The errors at the junction, plus those of the gain and the exponent, which grow toward the end. */
  estimateError(u: number): SegmentError {
    const { exponent } = this.power;
    const logDistance = -Math.log(this.toDistance(u));
    const computeError = (change: number, power: number) => {
      // An infinite limit is certain if it is infinite for every exponent within the error.
      if (Math.abs(change) === Infinity) return power + this.#exponentError <= 0 ? 0 : Infinity;
      const sensitivity = Math.min(logDistance, power > 0 ? 1 / power : Infinity);
      return Math.abs(change) * (this.#gainError + (this.#exponentError * sensitivity || 0)) || 0;
    };
    const [junction, { value, slope }] = [this.#junction, this.#junctionError];
    return {
      value: value + computeError(this.divergence(u, junction, u - junction), exponent + 1),
      slope: slope + computeError(this.computeDerivative(u) - this.computeDerivative(junction), exponent),
      curvature: computeError(this.computeCurvature(u), exponent - 1),
    };
  }
}

/** A tail, and the segment at whose centre it begins. */
interface FittedTail {
  readonly tail: Segment;
  readonly junction: Polynomial;
}

/** The tail at `end`, if f is singular there. `segments` are ordered inward from it; `span` is the domain's width. */
export function fitTail(end: number, segments: readonly Polynomial[], span: number): FittedTail | undefined {
  const isAtEnd = (segment: Polynomial) => segment.from === end || segment.to === end;
  if (isAtEnd(segments[0]) && segments[0].radius > span / 1024) return undefined;

  // Noise grows toward the end, and f's other terms grow away from it: start where the two errors balance.
  const balanced = segments.findIndex((segment) => {
    const variation = segment.computeDerivative(segment.to) - segment.computeDerivative(segment.from);
    return (
      !isAtEnd(segment) &&
      segment.derivativeNoise <
        variation * Math.max(JUNCTION_NOISE_TOLERANCE, Math.abs(segment.centre - end) / span / 100)
    );
  });
  // Where two singular terms compete, one power fits only farther in.
  for (let index = balanced; index >= 0 && !isAtEnd(segments[index]); index--) {
    const tail = fitTailAt(end, segments, index, span);
    if (tail) return { tail, junction: segments[index] };
  }
  return undefined;
}

/** The power law through the derivatives at and beyond `segments[index]`, if it fits the segments that it replaces. */
function fitTailAt(
  end: number,
  segments: readonly Polynomial[],
  index: number,
  span: number,
): Tail | undefined {
  const junction = segments[index];
  const ratio = 2 ** Math.max(1, Math.round(Math.log2(span / Math.abs(junction.centre - end)) / 12));
  const slopes = [0, 1, 2, 3].map((k) => {
    const u = end + (junction.centre - end) * ratio ** k;
    return segments.find(({ from, to }) => from <= u && u <= to)?.computeDerivative(u) ?? Number.NaN;
  });
  const increases = [0, 1, 2].map((k) => slopes[k + 1] - slopes[k]);
  const [near, far] = [0, 1].map((k) => Math.log(increases[k + 1] / increases[k]) / Math.log(ratio));
  const errorBound =
    4 * Math.abs(far - near) + (30 * junction.derivativeNoise) / Math.abs(increases[0]) + MIN_EXPONENT_ERROR;
  if (!(errorBound < Infinity) || Math.sign(increases[0]) !== Math.sign(junction.centre - end))
    return undefined;

  const rounded = roundToShortDecimal(near, Math.min(errorBound, MAX_ROUNDING.exponent));
  const exponent = Math.abs(near) < MIN_EXPONENT ? 0 : rounded;
  const measured = increases[0] / computeDeformedExpm1(exponent, Math.log(ratio));
  // A logarithm's coefficient is usually a short decimal, and its error grows with each decade toward the end.
  const gainError = Math.min(errorBound, MAX_ROUNDING.gain) * Math.abs(measured);
  const gain = exponent === 0 ? roundToShortDecimal(measured, gainError) : measured;
  const isExact = exponent !== near && errorBound < EXACT_EXPONENT_TOLERANCE;
  const endTolerance = Math.min(errorBound, MAX_ROUNDING.endDerivative);
  const tail = new Tail(end, junction, exponent, gain, endTolerance, isExact ? 0 : errorBound);
  const matchesSegment = (segment: Polynomial) => {
    const slope = segment.computeDerivative(segment.centre);
    // No polynomial has an infinite derivative, so a steep tail is accepted with a looser tolerance.
    const allowance = exponent <= 0 ? Math.abs(slope - slopes[0]) / 50 : 0;
    const residual = tail.computeDerivative(segment.centre) - slope;
    return Math.abs(residual) <= 3 * segment.derivativeError + allowance;
  };
  return segments.slice(0, index).every(matchesSegment) ? tail : undefined;
}
