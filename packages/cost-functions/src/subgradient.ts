// A subgradient from values alone. At a kink the partial derivatives do not form one: max(x, y, z) at 0 would get
// (½, ½, ½). A limit of gradients at nearby smooth points does.
import { addScaled, createRandom, dot, EPSILON, findMaxAbs, scaleVector } from "@gefkit/numerics";
import { roundToPowerOfTwo, type ScalarField } from "./differences.ts";
import { RESULT_TOLERANCE } from "./noise.ts";
import { toShares } from "./sampling.ts";

/** The scales of a function around a point. */
export interface LocalScales {
  /** The change of the value over which slopes change. */
  readonly liquidity: number;
  /** The range of each slope. */
  readonly payoffRanges: Float64Array;
  /** The rounding error of a value. */
  readonly noise: number;
}

/** The rounding error of the shortest difference quotient, as a fraction of the slope's range. */
const QUOTIENT_NOISE = RESULT_TOLERANCE / 4;
/** Up to this dimension every rotation of the direction is averaged, which splits ties evenly. */
const MAX_SYMMETRIC_DIMENSION = 8;
/** New directions are drawn when all of the previous ones lie along kinks. */
const MAX_DIRECTION_DRAWS = 16;
/** A kink is at the point if the linearization error it causes is within this many rounding errors. */
const TIE_NOISE_FACTOR = 256;

/** The backward and forward difference quotients of each coordinate, over `step`/width or at least one float. */
export function computeQuotients(f: ScalarField, x: Float64Array, payoffRanges: Float64Array, step: number) {
  const value = f(x);
  const moved = x.slice();
  const [backward, forward] = [-1, 1].map((sign) =>
    x.map((entry, j) => {
      moved[j] = entry + sign * Math.max(step / payoffRanges[j], EPSILON * Math.abs(entry));
      const quotient = (f(moved) - value) / (moved[j] - entry);
      moved[j] = entry;
      return quotient;
    }),
  );
  return { value, backward, forward };
}

/** A subgradient of f at x, or undefined if rounding prevents one within RESULT_TOLERANCE. */
export function findSubgradient(
  f: ScalarField,
  x: Float64Array,
  scales: LocalScales,
): Float64Array | undefined {
  const random = createRandom(1);
  const rotationCount = x.length <= MAX_SYMMETRIC_DIMENSION ? x.length : 1;
  for (let draw = 0; draw < MAX_DIRECTION_DRAWS; draw++) {
    const direction = drawStratifiedDirection(random, x.length);
    const candidates = Array.from({ length: 2 * rotationCount }, (_, index) =>
      direction.map((_, j) => (-1) ** index * direction[(j + (index >> 1)) % x.length]),
    ).flatMap((rotated) => extrapolateGradient(f, x, rotated, scales) ?? []);
    // A ray that crosses a kink near x gives the gradient of a piece that is not active at x.
    const minError = Math.min(...candidates.map(({ linearizationError }) => linearizationError));
    if (!(minError + scales.noise <= RESULT_TOLERANCE * scales.liquidity)) continue;
    const active = candidates.filter(
      ({ linearizationError }) => linearizationError <= minError + TIE_NOISE_FACTOR * scales.noise,
    );
    const total = active.map(({ gradient }) => gradient).reduce((a, b) => addScaled(a, 1, b));
    return scaleVector(1 / active.length, total);
  }
  return undefined;
}

/** Entries in (−1, 1) in random order, at least 1/length apart, so that the direction breaks every tie. */
function drawStratifiedDirection(random: () => number, length: number): Float64Array {
  const entries = Array.from({ length }, (_, j) => ({
    value: (2 * j + 0.5 + random()) / length - 1,
    key: random(),
  }));
  return Float64Array.from(
    entries.sort((a, b) => a.key - b.key),
    ({ value }) => value,
  );
}

/**
 * The limit of ∇f(x + δ·direction) as δ → 0, by Richardson extrapolation from δ, 4δ and 16δ. δ grows for as long as
 * successive limits agree within their rounding. Undefined if f is not smooth along the ray.
 */
function extrapolateGradient(f: ScalarField, x: Float64Array, direction: Float64Array, scales: LocalScales) {
  const { liquidity, payoffRanges, noise } = scales;
  const { length } = x;
  const value = f(x);
  const distancePerStep = 4 * length;
  const sampleAt = (step: number) => {
    const offset = toShares(scaleVector(distancePerStep * step, direction), payoffRanges);
    const sample = computeQuotients(f, addScaled(x, 1, offset), payoffRanges, step);
    const gradient = scaleVector(0.5, addScaled(sample.forward, 1, sample.backward));
    const jumps = addScaled(sample.forward, -1, sample.backward);
    return Float64Array.of(...gradient, ...jumps, value - sample.value + dot(gradient, offset));
  };
  const computeNorm = (slopes: Float64Array) => findMaxAbs(toShares(slopes, payoffRanges));

  const firstStep = roundToPowerOfTwo(noise / QUOTIENT_NOISE);
  let step = firstStep;
  let samples = [sampleAt(step), sampleAt(4 * step)];
  const [first] = samples;
  let best: { gradient: Float64Array; linearizationError: number } | undefined;
  let previous: typeof best;
  for (; !best || distancePerStep * step < liquidity; step *= 4) {
    const [near, middle, far] = [...samples, sampleAt(16 * step)];
    samples = [middle, far];
    const limit = near.map((entry, i) => entry + (19 * (entry - middle[i]) + (far[i] - middle[i])) / 45);
    const gradient = limit.subarray(0, length);
    const change = previous ? computeNorm(addScaled(gradient, -1, previous.gradient)) : 0;
    const error = Math.max(change, computeNorm(limit.subarray(length, -1)));
    if (limit.some(Number.isNaN) || !(error <= (4 * noise) / step)) break;
    const current = {
      gradient,
      linearizationError: previous?.linearizationError ?? Math.abs(limit[2 * length]),
    };
    // The later limit may have more truncation error than the earlier one has rounding error.
    [best, previous] = [previous, current];
  }
  if (best) return best;

  // Another kink lies further along the ray. The first sample suffices if it is near x, or f is linear up to it.
  const linearizationError = Math.abs(first[2 * length]);
  const isSmooth = !first.some(Number.isNaN) && computeNorm(first.subarray(length, -1)) <= 4 * QUOTIENT_NOISE;
  const isNear =
    distancePerStep * firstStep <= RESULT_TOLERANCE * liquidity || linearizationError <= 2 * length * noise;
  return isSmooth && isNear ? { gradient: first.subarray(0, length), linearizationError } : undefined;
}
