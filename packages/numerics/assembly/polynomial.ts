// Sparsemax (a = 1) and 1.5-entmax (a = 1/2), with no measure or bounds. With y = (a·z)₊ the mass is y or y², so a
// step has a closed form even for outcomes that enter or leave the support.
import { add, getMaxLane, loadSplat, mul, mulAdd, shiftScores, sub, sumLanes } from "./lanes";
import { applyLink } from "./link";
import { a, inverseScale, setLink, setShift } from "./settings";
import { isThresholdAccurate, searchThreshold, THRESHOLD_TOLERANCE } from "./threshold";
import { findMax, scaleVector } from "./vector";

/** τ, searched from the bound that the maximum score gives, with the last Newton step at `sums`; NaN if inaccurate. */
function findThreshold(scores: usize, count: usize, maxScore: f64, work: usize, sums: usize): f64 {
  const tau = searchThreshold(scores, count, maxScore, -1 / a, THRESHOLD_TOLERANCE, true, work, sums);
  const excess = load<f64>(sums) - 1;
  const derivative = load<f64>(sums, 8);
  store<f64>(sums, -excess / derivative);
  return abs(excess) <= THRESHOLD_TOLERANCE && isThresholdAccurate(tau, derivative) ? tau : Number.NaN;
}

/** Writes the masses to `out`, or with `ofDerivatives` their normalized derivatives. False if τ is inaccurate. */
export function writeEntmax(
  exponent: f64,
  factor: f64,
  scores: usize,
  count: usize,
  maxScore: f64,
  ofDerivatives: bool,
  work: usize,
  out: usize,
  sums: usize,
): bool {
  setLink(exponent, 0, 0, Infinity, maxScore, factor, 0);
  const tau = findThreshold(scores, count, maxScore, work, sums);
  if (Number.isNaN(tau)) return false;
  setShift(maxScore, tau);
  if (ofDerivatives) {
    applyLink(scores, 0, count, 0, work, out, sums);
    scaleVector(out, count, 1 / load<f64>(sums, 8));
  } else applyLink(scores, 0, count, load<f64>(sums), out, work, sums);
  return true;
}

const FRACTIONS = memory.data<f64>([1 / 2.0, 2 / 3.0]);

/**
 * Writes, for the step d: the change in the maximum score; the further change δ in the threshold and the increment,
 * both in units of the scale; the net and the absolute change in mass; and the new total derivative. δ is NaN if
 * either threshold was not found.
 */
export function sumEntmaxStep(
  exponent: f64,
  factor: f64,
  scores: usize,
  steps: usize,
  count: usize,
  shifted: usize,
  work: usize,
  sums: usize,
): void {
  const bytes = count << 3;
  const maxScore = findMax(scores, count);
  store<f64>(scores + bytes, -Infinity);
  store<f64>(steps + bytes, 0);
  let maxima = f64x2.splat(-Infinity);
  for (let at: usize = 0; at < bytes; at += 16) {
    const newScore = add(sub(v128.load(scores + at), f64x2.splat(maxScore)), v128.load(steps + at));
    v128.store(shifted + at, newScore);
    maxima = f64x2.pmax(newScore, maxima);
  }
  const maxChange = getMaxLane(maxima);

  setLink(exponent, 0, 0, Infinity, maxScore, factor, 0);
  const before = findThreshold(scores, count, maxScore, work, sums);
  const correction = load<f64>(sums);
  const after = findThreshold(shifted, count, maxChange, work, sums);
  const delta = after - before + correction;
  const shift = maxChange * inverseScale + delta;
  store<f64>(sums, load<f64>(sums, 8), 40);

  const zero = f64x2.splat(0);
  const inverseScales = f64x2.splat(inverseScale);
  const exponents = f64x2.splat(a);
  let increment = zero;
  let excess = zero;
  let absoluteChange = zero;
  for (let at: usize = 0; at < bytes; at += 16) {
    const from = shiftScores(
      v128.load(scores + at),
      f64x2.splat(maxScore),
      inverseScales,
      f64x2.splat(before),
    );
    const to = shiftScores(
      v128.load(shifted + at),
      f64x2.splat(maxChange),
      inverseScales,
      f64x2.splat(after),
    );
    if (!v128.any_true(f64x2.gt(f64x2.pmax(from, to), zero))) continue;

    const d = v128.load(steps + at);
    const wasInSupport = f64x2.gt(from, zero);
    const isInSupport = f64x2.gt(to, zero);
    const y = v128.and(mul(add(from, f64x2.splat(correction)), exponents), wasInSupport);
    const e = shiftScores(d, f64x2.splat(maxChange), inverseScales, f64x2.splat(delta));
    const crossing = sub(v128.and(mul(to, exponents), isInSupport), y);
    const g = v128.bitselect(mul(e, exponents), crossing, v128.and(wasInSupport, isInSupport));

    let mass = y;
    let change = g;
    let divergence = mul(mul(g, g), loadSplat(FRACTIONS, 0));
    if (a !== 1) {
      mass = mul(y, y);
      change = mul(g, add(add(y, y), g));
      divergence = mul(mul(g, g), mulAdd(g, loadSplat(FRACTIONS, 1), add(y, y)));
    }
    // An outcome that leaves the support contributes only its change down to the threshold.
    const toThreshold = add(a === 1 ? g : add(g, g), f64x2.splat(shift));
    increment = add(
      increment,
      mulAdd(mass, v128.bitselect(mul(d, inverseScales), toThreshold, isInSupport), divergence),
    );
    excess = add(excess, change);
    absoluteChange = add(absoluteChange, f64x2.abs(change));
  }
  store<f64>(sums, maxChange);
  store<f64>(sums, delta, 8);
  store<f64>(sums, sumLanes(increment), 16);
  store<f64>(sums, sumLanes(excess), 24);
  store<f64>(sums, sumLanes(absoluteChange), 32);
}
