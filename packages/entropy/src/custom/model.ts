// Piecewise Chebyshev approximation of a user's f, with a power law at each singular end. It is built eagerly, so
// that no result depends on earlier calls, and its derivatives are cheap and smooth.
import { clamp, computeBisectionPoint, createInputError, EPSILON, type GefError } from "@gefkit/numerics";
import { assertDerivatives, assertMonotoneDerivative, detectKink } from "./checks.ts";
import { markLinearPieces } from "./linear-pieces.ts";
import type { Kink } from "./numeric-generator.ts";
import { MIN_WIDTH_AT_ZERO, partitionDomain } from "./partition.ts";
import type { Polynomial } from "./polynomial.ts";
import { fitPowerLaw } from "./power-law.ts";
import type { Segment } from "./segment.ts";
import { fitTail } from "./tail.ts";
import { callChecked, createConvexityError, type RealFunction, type UserFunctions } from "./user-function.ts";

/** The distance from 0 of the first sample, relative to the minimum segment width. */
const ENDPOINT_INSET = 1e-20;
/** Above this, f is treated as overflowing; the margin lets its derivatives stay finite. */
const OVERFLOW_THRESHOLD = 1e250;
/** An unbounded domain is modelled up to this multiple of the largest density, for solvers that overshoot. */
const DOMAIN_MARGIN = 2 ** 40;
/** A slope this many times its own variation is subtracted from all slopes. */
const DOMINANT_SLOPE_RATIO = 64;

export interface Model {
  /** They cover the domain, or an unbounded one up to `DOMAIN_MARGIN` times the largest density. */
  readonly segments: readonly Segment[];
  readonly kinks: readonly Kink[];
  /** The segments measure their slopes from this. */
  readonly offset: number;
  readonly isUnbounded: boolean;
  /** f is evaluated in this interval, which lies just inside the domain. */
  readonly inner: readonly [number, number];
  readonly noiseFloor: number;
}

/** `maxDensity` is the largest density that a distribution can have. */
export function buildModel(callbacks: UserFunctions, low: number, high: number, maxDensity: number): Model {
  const upperEnd = Math.min(high, DOMAIN_MARGIN * Math.max(maxDensity, 1), Number.MAX_VALUE / 4);
  const minWidth = MIN_WIDTH_AT_ZERO * Math.min(maxDensity, upperEnd, 1);
  const shrinkInterval = (a: number, b: number) =>
    [a * (1 + EPSILON) + ENDPOINT_INSET * minWidth, b * (1 - EPSILON / 2)] as const;
  const evaluateChecked = (u: number) => {
    const value = callChecked("f", callbacks.f, u);
    if (value < -OVERFLOW_THRESHOLD) throw createOutlierError(u, value);
    return value;
  };

  const [first, last] = shrinkInterval(low, upperEnd);
  const inner = findFiniteInterval(evaluateChecked, first, last);
  const f = (u: number) => {
    const value = evaluateChecked(clamp(u, inner[0], inner[1]));
    if (value > 2 * OVERFLOW_THRESHOLD) throw createOutlierError(u, value);
    return value;
  };
  const from = inner[0] === first ? low : inner[0];
  const to = inner[1] === last ? upperEnd : inner[1];

  const span = Math.min(to - from, Math.max(from, 1));
  const sizes = [0.2, 0.55, 0.97].map((x) => Math.abs(f(from + x * Math.min(span, maxDensity))));
  const [, median, largest] = sizes.sort((a, b) => a - b);
  const noiseFloor = EPSILON * Math.max(median, largest / 1e3);
  const breakpoints = [from];
  for (let breakpoint = from + span; 1.25 * breakpoint < to; breakpoint *= 2) breakpoints.push(breakpoint);
  const validateSegment = (segment: Polynomial) => assertMonotoneDerivative(segment, noiseFloor);
  const polynomials = partitionDomain({ f, noiseFloor, minWidth, validateSegment }, [...breakpoints, to]);
  for (const segment of polynomials) assertDerivatives(callbacks, segment, noiseFloor);
  const kinks = polynomials
    .slice(1)
    .flatMap((after, i) => detectKink(f, polynomials[i], after, noiseFloor) ?? []);

  // An overflow of f does not end its domain.
  const start = f(from) > OVERFLOW_THRESHOLD / 1e10 ? low : from;
  const end = f(to) > OVERFLOW_THRESHOLD / 1e10 && upperEnd === high ? high : to;
  markLinearPieces(f, polynomials, maxDensity);
  const powerLaw = from === 0 && kinks.length === 0 ? fitPowerLaw(f, polynomials) : undefined;
  const offset = powerLaw?.offset ?? removeLinearTerm(polynomials, from, Math.min(span, maxDensity));
  const segments = powerLaw ? [powerLaw] : withTails(polynomials, start, end, span);
  const isInner = ({ at }: Kink) => at >= segments[0].to && at <= segments[segments.length - 1].from;
  return {
    segments,
    kinks: kinks.filter(isInner),
    offset,
    isUnbounded: to === upperEnd && upperEnd < high,
    inner,
    noiseFloor,
  };
}

/** A separate function: inlined, V8 would format the number that two messages share on every call of f. */
function createOutlierError(u: number, value: number): GefError {
  return createConvexityError(u, `it is ${value} there${value > 0 ? ", and less on both sides" : ""}`);
}

/** The part of [first, last] on which f is finite, by bisection to the last float: Infinity may mark the domain. */
function findFiniteInterval(f: RealFunction, first: number, last: number): [number, number] {
  const isFiniteAt = (u: number) => u >= first && u <= last && f(u) < OVERFLOW_THRESHOLD;
  const width = Math.min(last - first, 1);
  // 255 equally spaced points, starting from the middle, and then 400 geometrically spaced ones.
  const getCandidate = (k: number) =>
    first + (k < 255 ? (width * (((k + 127) % 255) + 1)) / 256 : 2 ** ((k - 255) / 2 - 140));
  let candidateIndex = 0;
  while (!isFiniteAt(getCandidate(candidateIndex)))
    if (++candidateIndex === 655)
      throw createInputError("f is infinite wherever it was tried; give the domain on which it is finite.");

  const bisectBoundary = (limit: number) => {
    let [finite, infinite] = [isFiniteAt(limit) ? limit : getCandidate(candidateIndex), limit];
    for (;;) {
      const middle = computeBisectionPoint(Math.min(finite, infinite), Math.max(finite, infinite));
      if (middle === finite || middle === infinite) return finite;
      if (isFiniteAt(middle)) finite = middle;
      else infinite = middle;
    }
  };
  return [bisectBoundary(first), bisectBoundary(last)];
}

/**
 * Subtracts a dominant linear term from the slopes, and returns it. Left in, it would round the threshold so
 * coarsely that every root search ended in bisection.
 */
function removeLinearTerm(polynomials: readonly Polynomial[], from: number, width: number): number {
  const [left, right] = [from + width / 4, from + width / 2].map(
    (u) => polynomials.find(({ to }) => u <= to)?.computeDerivative(u) ?? Number.NaN,
  );
  if (!(right > left && Math.abs(left) > DOMINANT_SLOPE_RATIO * (right - left))) return 0;
  for (const segment of polynomials) segment.subtractSlope(left);
  return left;
}

function withTails(polynomials: Polynomial[], start: number, end: number, span: number): Segment[] {
  const low = fitTail(start, polynomials, span);
  const high = fitTail(end, polynomials.toReversed(), span);
  const segments: Segment[] = polynomials.slice(
    low && polynomials.indexOf(low.junction),
    high && polynomials.indexOf(high.junction) + 1,
  );
  if (low) {
    low.junction.from = low.tail.to;
    segments.unshift(low.tail);
  }
  if (high) {
    high.junction.to = high.tail.from;
    segments.push(high.tail);
  }
  return segments;
}
