// Estimates a function's scale and noise on seeded random chords, and checks its convexity and its gradient there.

import { createRandom, EPSILON, sumWeighted } from "@gefkit/numerics";
import {
  addScaledPooled,
  type ConvexFunction,
  computeMaxFeasibleStep,
  computeNullSpaceBasis,
  copyPooled,
  interpolateLinear,
  type Region,
  sampleFeasiblePoint,
} from "@gefkit/optimization";
import { createErrorAt } from "./definition.ts";
import { findNegativeCurvatureChord } from "./negative-curvature.ts";

const CHORD_COUNT = 16;
const GRADIENT_CHORD_COUNT = 3;
/** The fractions of a chord over which noise is measured, in the order tried. */
const NOISE_WINDOWS = [1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 0.5];
/** A function whose spread is within this multiple of its noise is treated as constant. */
const CONSTANT_TOLERANCE = 16;
/** The fractions of a chord at which convexity is checked. */
const CHORD_FRACTIONS = [0, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1];
/** The fractions of a chord at which the subgradient inequality is checked. */
const TANGENT_STEPS = [0.5, 1e-3, -1e-3, 1e-5, -1e-5];

/** The endpoints of random chords of the region, scaled by `fraction` about an interior point of each. */
export function sampleChords(
  region: Region,
  count: number,
  fraction: number,
  random: () => number,
): Float64Array[][] {
  const basis = computeNullSpaceBasis(region, region.centre);
  return Array.from({ length: count }, () => {
    const first = sampleFeasiblePoint(region, region.centre, 1, random, basis);
    const middle = sampleFeasiblePoint(region, first, 1, random);
    return [addScaledPooled(first, -1, middle), addScaledPooled(middle, -1, first)].map((direction) => {
      const length = computeMaxFeasibleStep(region, middle, direction);
      return addScaledPooled(middle, length < Infinity ? fraction * length : 0, direction);
    });
  });
}

/** f at these fractions of the way from x to y. */
function evaluateOnChord(
  f: ConvexFunction,
  x: Float64Array,
  y: Float64Array,
  fractions: readonly number[],
): number[] {
  const point = copyPooled(x);
  return fractions.map((t) => f.value(interpolateLinear(x, t, y, point)));
}

/** The absolute fourth differences of f over `count` equal steps from x to y. They vanish for a cubic. */
export function computeFourthDifferences(
  f: ConvexFunction,
  x: Float64Array,
  y: Float64Array,
  count: number,
): number[] {
  const fractions: number[] = [];
  for (let k = 0; k <= count; k++) fractions.push(k / count);
  const v = evaluateOnChord(f, x, y, fractions);
  return v.slice(4).map((last, k) => Math.abs(v[k] - 4 * v[k + 1] + 6 * v[k + 2] - 4 * v[k + 3] + last));
}

/** Throws if f is not convex on the sampled chords, or if its gradient violates the subgradient inequality. */
export function estimateScaleAndNoise(
  f: ConvexFunction,
  size: number,
): Pick<ConvexFunction, "spread" | "noise" | "gradientNoise"> {
  const chords = sampleChords(f.region, CHORD_COUNT, 0.999, createRandom(size));
  const values = chords.map(([x, y]) => evaluateOnChord(f, x, y, CHORD_FRACTIONS));
  const spread = computeMedian(values.map((v) => Math.max(...v.slice(2, -2)) - Math.min(...v)));

  const noises = chords.slice(0, CHORD_COUNT / 2).map(([x, y]) => estimateNoise(f, x, y));
  const typical = computeMedian(values.map((v) => Math.abs(v[4])));
  const noise = computeMedian(noises) + EPSILON * (typical / 2 + spread);

  for (const [c, [x, y]] of chords.entries()) assertConvexOnChord(f, x, y, values[c], noise);
  if (f.gradient)
    for (const [x, y] of chords) assertSubgradient(f, interpolateLinear(x, 0.4, y), y, noise, size);
  const suspect = findNegativeCurvatureChord(f, createRandom(size));
  if (suspect) assertConvexOnChord(f, ...suspect, evaluateOnChord(f, ...suspect, CHORD_FRACTIONS), noise);
  const gradientNoise = estimateGradientNoise(f, chords.slice(0, GRADIENT_CHORD_COUNT));
  // A constant function has no scale, and the solver needs one. A spread this small may be only noise.
  return spread > CONSTANT_TOLERANCE * noise
    ? { spread, noise, gradientNoise }
    : { spread: Math.min(typical, 1) || 1, noise: noise || EPSILON, gradientNoise };
}

/**
 * The rounding error of f on a chord, from fourth differences over steps so short that they are only rounding,
 * about 8 times that of one value. The steps are lengthened while they are too short to change a coarsely
 * rounded value.
 */
function estimateNoise(f: ConvexFunction, x: Float64Array, y: Float64Array): number {
  const start = interpolateLinear(x, 0.4, y);
  const atStart = f.value(start);
  for (const length of NOISE_WINDOWS) {
    const end = interpolateLinear(x, 0.4 + length, y);
    if (f.value(end) === atStart) continue;
    // A convex function is flat only at its minimum, so a second flat piece shows rounding and not a kink.
    const isRounding = length === NOISE_WINDOWS[0] || isFlatAt(f, end, y);
    return isRounding ? Math.max(...computeFourthDifferences(f, start, end, 8)) / 4 : 0;
  }
  return 0;
}

/** The noise of the gradient's component along each chord, per unit of its Euclidean length. */
function estimateGradientNoise(f: ConvexFunction, chords: readonly Float64Array[][]): number {
  const { gradient } = f;
  if (!gradient) return 0;
  const noises = chords.map(([x, y]) => {
    const direction = addScaledPooled(y, -1, x);
    const value = (point: Float64Array) => sumWeighted(direction, gradient(point));
    // A subgradient may be piecewise constant, so no longer window is tried.
    const differences = computeFourthDifferences(
      { ...f, value },
      interpolateLinear(x, 0.4, y),
      interpolateLinear(x, 0.4 + NOISE_WINDOWS[0], y),
      8,
    );
    return Math.max(...differences) / 4 / Math.hypot(...direction) || 0;
  });
  return computeMedian(noises);
}

function isFlatAt(f: ConvexFunction, point: Float64Array, target: Float64Array): boolean {
  return f.value(point) === f.value(interpolateLinear(point, NOISE_WINDOWS[0], target));
}

/** `v` holds f at `CHORD_FRACTIONS` of the way from x to y. */
function assertConvexOnChord(
  f: ConvexFunction,
  x: Float64Array,
  y: Float64Array,
  v: number[],
  noise: number,
): void {
  for (let k = 1; k + 1 < CHORD_FRACTIONS.length; k++) {
    const tolerance = 1e3 * (noise + EPSILON * (Math.abs(v[k - 1]) + Math.abs(v[k + 1])));
    const fraction =
      (CHORD_FRACTIONS[k] - CHORD_FRACTIONS[k - 1]) / (CHORD_FRACTIONS[k + 1] - CHORD_FRACTIONS[k - 1]);
    if (v[k] > v[k - 1] + fraction * (v[k + 1] - v[k - 1]) + tolerance)
      throw f.createNonconvexityError(interpolateLinear(x, CHORD_FRACTIONS[k], y));
  }
}

function assertSubgradient(
  f: ConvexFunction,
  x: Float64Array,
  y: Float64Array,
  noise: number,
  size: number,
): void {
  const slope = f.gradient?.(x);
  if (!slope) return;
  const value = f.value(x);
  for (const t of TANGENT_STEPS) {
    const z = interpolateLinear(x, t, y);
    const increase = sumWeighted(addScaledPooled(z, -1, x), slope);
    const rounding = noise + EPSILON * (Math.abs(value) + sumWeighted(x, slope.map(Math.abs)));
    if (f.value(z) < value + increase - 1e3 * rounding)
      throw createErrorAt(x.slice(0, size), "gradient is not a subgradient of value", "correct or omit it");
  }
}

function computeMedian(list: number[]): number {
  return list.toSorted((a, b) => a - b)[list.length >> 1];
}
