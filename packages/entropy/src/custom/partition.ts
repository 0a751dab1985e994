// Adaptive bisection of f's domain into polynomial segments: split while that reduces the derivative's noise, then
// merge where it did not. The mesh is graded toward each singular point and has one breakpoint at each kink.
import { EPSILON, GefError } from "@gefkit/numerics";
import { Polynomial } from "./polynomial.ts";
import { roundToShortDecimal } from "./segment.ts";

/** The width, in radii, of the intervals that distinguish dense kinks from noise. */
const PROBE_WIDTH = 1e-3;
/** The minimum segment width near 0, relative to the largest density; a power law is used below it. */
export const MIN_WIDTH_AT_ZERO = 2 ** -128;
/** A split must reduce the derivative's noise by this factor. Halving u² reduces it by 2. */
const SPLIT_GAIN = 1.5;
/** Two adjacent segments of at least this degree are not merged. */
const HIGH_DEGREE = 16;
const MAX_FITS = 100_000;
/** How far past its end, in radii, a polynomial may be extrapolated. */
const MAX_EXTRAPOLATION = 4e-3;
/** The smallest relative width at which the sample points are distinct. */
const MIN_RELATIVE_WIDTH = 256 * EPSILON;

interface Sampler {
  f(u: number): number;
  /** The rounding error of a typical value of f. A small value may have it too, by cancellation, as in exp(u) − 1. */
  readonly noiseFloor: number;
  readonly minWidth: number;
  /** Called on each segment before merging; may throw. */
  validateSegment(segment: Polynomial): void;
}

export function partitionDomain(sampler: Sampler, breakpoints: readonly number[]): Polynomial[] {
  let fitCount = 0;
  const fitSegment = (from: number, to: number) => {
    if (++fitCount <= MAX_FITS) return new Polynomial(sampler.f, from, to);
    throw new GefError(
      "too-large",
      `f has too many kinks or oscillations near u = ${from} for ${MAX_FITS} polynomial fits; smooth it, or narrow its domain.`,
    );
  };

  // Dense kinks look like noise in both halves. Unlike noise, they vanish on a much shorter interval.
  const hasDenseKinks = ({ noise, rounding, from, radius }: Polynomial) =>
    noise > 1e3 * Math.max(rounding, sampler.noiseFloor) &&
    [0.63, 1.37].some(
      (at) => fitSegment(from + at * radius, from + (at + PROBE_WIDTH) * radius).noise < noise / 100,
    );

  // Most fits reach the rounding error of f. A wide one is split anyway, to detect defects in f.
  const shouldSplit = ({ radius, noise, rounding, derivativeNoise, minNoiseOfHalves }: Polynomial) =>
    radius > (breakpoints[1] - breakpoints[0]) / 256 ||
    noise > 4 * rounding ||
    SPLIT_GAIN * minNoiseOfHalves <= derivativeNoise;

  // Across many orders of magnitude the derivative may stay accurate, but the values would not.
  const shouldMerge = (left: Polynomial, right: Polynomial) =>
    Math.min(left.degree, right.degree) < HIGH_DEGREE &&
    right.to <= Math.max(8 * left.from, left.from === breakpoints[0] ? breakpoints[1] : 0);

  const accepted: { segment: Polynomial; minNoise: number }[] = [];
  const acceptSegment = (segment: Polynomial, minNoise: number): void => {
    const last = accepted.at(-1);
    if (last && shouldMerge(last.segment, segment)) {
      const merged = fitSegment(last.segment.from, segment.to);
      const derivativeNoise = Math.min(minNoise, last.minNoise);
      const maxDegree = Math.max(20, last.segment.degree, segment.degree);
      if (merged.derivativeNoise < SPLIT_GAIN * derivativeNoise && merged.degree <= maxDegree) {
        accepted.pop();
        acceptSegment(merged, derivativeNoise);
        return;
      }
    }
    accepted.push({ segment, minNoise });
  };

  const splitSegment = (whole: Polynomial): void => {
    const { from, centre, to } = whole;
    if (to - from > Math.max(sampler.minWidth, MIN_RELATIVE_WIDTH * to) && shouldSplit(whole)) {
      const halves = [fitSegment(from, centre), fitSegment(centre, to)];
      const isImproved = halves.some((half) => SPLIT_GAIN * half.derivativeNoise <= whole.derivativeNoise);
      if (isImproved || hasDenseKinks(whole)) {
        halves.forEach(splitSegment);
        return;
      }
    }
    sampler.validateSegment(whole);
    acceptSegment(whole, whole.derivativeNoise);
  };

  for (let i = 1; i < breakpoints.length; i++) splitSegment(fitSegment(breakpoints[i - 1], breakpoints[i]));
  const segments = accepted.map(({ segment }) => segment);
  return joinSegments(sampler.f, segments);
}

/** Removes the narrow segments that bisection leaves around a kink, and extends its neighbours to meet there. */
function joinSegments(f: Sampler["f"], segments: readonly Polynomial[]): Polynomial[] {
  const result: Polynomial[] = [];
  for (const right of segments) {
    const left = result.slice(-16, -1).find((candidate) => canBridge(f, candidate, right));
    if (left) result.length = result.lastIndexOf(left) + 1;
    result.push(right);
  }
  for (let i = 1; i < result.length; i++) {
    result[i].from = result[i - 1].to = findBreakpoint(result[i - 1], result[i]);
  }
  return result;
}

/** Whether two segments, extrapolated until they meet, match f in the narrow gap between them. */
function canBridge(f: Sampler["f"], left: Polynomial, right: Polynomial): boolean {
  const gap = right.from - left.to;
  if (gap > MAX_EXTRAPOLATION * Math.min(left.radius, right.radius)) return false;
  if (gap <= 4 * MIN_RELATIVE_WIDTH * right.from) return true;
  const breakpoint = findBreakpoint(left, right);
  return [breakpoint, left.to + gap / 3, right.from - gap / 3].every(
    (u) => Math.abs((u < breakpoint ? left : right).value(u) - f(u)) < 100 * (left.noise + right.noise),
  );
}

/** Values of f locate a kink only roughly; the intersection of the two polynomials locates it accurately. */
function findBreakpoint(left: Polynomial, right: Polynomial): number {
  const u = left.to + (right.from - left.to) / 2;
  const jump = right.computeDerivative(u) - left.computeDerivative(u);
  const slopeError = left.derivativeError + right.derivativeError;
  if (Math.abs(jump) <= slopeError) return u;

  const maxShift = MAX_EXTRAPOLATION * Math.min(left.radius, right.radius);
  const noise = left.noise + right.noise;
  const tangency = u + jump / (left.computeCurvature(u) - right.computeCurvature(u));
  const isSmooth =
    Math.abs(tangency - u) < maxShift && Math.abs(left.value(tangency) - right.value(tangency)) < 300 * noise;
  if (isSmooth) return tangency;
  const toEqualValues = (left.value(u) - right.value(u)) / jump;
  return Math.abs(toEqualValues) < maxShift
    ? roundToShortDecimal(u + toEqualValues, (8 * noise) / Math.abs(jump))
    : u;
}
