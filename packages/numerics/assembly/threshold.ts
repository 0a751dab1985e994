// The threshold τ at which the masses sum to 1, for a link with |a| ≤ 1, no measure and no bounds. Newton's method on
// mass^a then converges monotonically from below, so an outcome that leaves the support can be discarded.
import { addPair } from "./compensated";
import { shiftScores } from "./lanes";
import { applyLink } from "./link";
import { a, inverseScale, origin, reference, setShift, tau } from "./settings";

const CHUNK: usize = 1024;
const MASSES = memory.data(<i32>CHUNK * 8 + 16, 16);
const DERIVATIVES = memory.data(<i32>CHUNK * 8 + 16, 16);
/** The running totals of both, followed by their compensations. */
const TOTALS = memory.data(32, 16);

/** How near to 1 the masses must sum. */
export const THRESHOLD_TOLERANCE: f64 = 32 * Number.EPSILON;

/** Whether the rounding error of `threshold` has a negligible effect on the masses. */
export function isThresholdAccurate(threshold: f64, derivative: f64): bool {
  return !(abs(threshold) * derivative > 100);
}

/** Below this |mass − 1|, the step's second-order series is used. */
const SERIES_RADIUS: f64 = 1e-3;
const MAX_ITERATIONS = 24;

/** Newton's step on mass^exponent, which is linear in τ when scores are tied and nearly so otherwise. */
export function computeThresholdStep(exponent: f64, excess: f64, derivative: f64): f64 {
  if (exponent === 1 || abs(excess) < SERIES_RADIUS)
    return (excess / derivative) * (1 + ((1 - exponent) * excess) / 2);
  const mass = 1 + excess;
  if (exponent === 0.5) return (2 * (mass - sqrt(mass))) / derivative;
  if (exponent === -1) return (mass * excess) / derivative;
  const growth = Math.log1p(excess);
  return (mass / derivative) * (exponent === 0 ? growth : Math.expm1(-exponent * growth) / -exponent);
}

/** Copies to `kept` the scores that have mass, and returns their count. */
function screenSupport(scores: usize, count: usize, kept: usize): usize {
  const references = f64x2.splat(reference);
  const inverseScales = f64x2.splat(inverseScale);
  const taus = f64x2.splat(tau);
  let to = kept;
  for (let at = scores, end = scores + (count << 3); at < end; at += 16) {
    const pair = v128.load(at);
    const mask = <usize>(
      i64x2.bitmask(f64x2.gt(shiftScores(pair, references, inverseScales, taus), f64x2.splat(0)))
    );
    v128.store64_lane(to, pair, 0);
    to += (mask & 1) << 3;
    v128.store64_lane(to, pair, 1);
    to += (mask & 2) << 2;
  }
  store<f64>(to, -Infinity);
  return (to - kept) >> 3;
}

/** Writes the total mass and its derivative to `sums`. */
function sumMasses(scores: usize, count: usize, sums: usize): void {
  const zero = f64x2.splat(0);
  v128.store(TOTALS, zero);
  v128.store(TOTALS, zero, 16);
  for (let start: usize = 0; start < count; start += CHUNK) {
    applyLink(scores + (start << 3), 0, min(CHUNK, count - start), 0, MASSES, DERIVATIVES, sums);
    v128.store(sums, inline.always(addPair(TOTALS, TOTALS + 16, v128.load(sums), true)));
  }
}

function iterateNewton(all: usize, size: usize, tolerance: f64, work: usize, sums: usize): void {
  let scores = all;
  let count = size;
  let minTau = -Infinity;
  let excess = Infinity;
  for (let iteration = 0; ; iteration++) {
    if (a > 0 && origin === 0 && count > 24 && excess > 0.25) {
      count = screenSupport(scores, count, work);
      scores = work;
      minTau = tau;
    }
    sumMasses(scores, count, sums);
    excess = load<f64>(sums) - 1;
    if (abs(excess) <= tolerance) return;
    const next = max(tau + computeThresholdStep(a, excess, load<f64>(sums, 8)), minTau);
    if (!Number.isFinite(next) || next === tau || iteration === MAX_ITERATIONS) return;
    setShift(reference, next);
  }
}

/** Writes the maximum of each 16 scores, and returns the number of maxima. */
function writeGroupMaxima(scores: usize, count: usize, maxima: usize): usize {
  const groups = count >> 5;
  for (let group: usize = 0; group < groups; group++) {
    let left = v128.load(scores + (group << 8));
    let right = v128.load(scores + (group << 8), 16);
    for (let at = scores + (group << 8) + 32, end = at + 224; at < end; at += 32) {
      left = f64x2.pmax(v128.load(at), left);
      right = f64x2.pmax(v128.load(at, 16), right);
    }
    v128.store(maxima + (group << 4), f64x2.pmax(left, right));
  }
  return groups << 1;
}

/**
 * Searches from `start` ≤ τ, with scores relative to `maxScore`. Returns the last iterate, and writes its mass and
 * derivative to `sums` for the caller to check. `work` must have the length of `scores`.
 */
export function searchThreshold(
  scores: usize,
  count: usize,
  maxScore: f64,
  start: f64,
  tolerance: f64,
  isFar: bool,
  work: usize,
  sums: usize,
): f64 {
  const oldReference = reference;
  const oldTau = tau;
  store<f64>(scores + (count << 3), -Infinity);
  setShift(maxScore, start);
  if (isFar && a > 0 && count >= 256) {
    // The threshold of a few high scores is a closer lower bound.
    iterateNewton(work, writeGroupMaxima(scores, count, work), 0.25, work, sums);
    setShift(maxScore, max(tau, start));
  }
  iterateNewton(scores, count, tolerance, work, sums);
  const found = tau;
  setShift(oldReference, oldTau);
  return found;
}
