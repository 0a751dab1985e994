// Sums over a step d, from the masses p and derivatives w that `applyLink` has just written.
import { writeExp } from "./exp";
import { add, appendFallback, getMaxLane, mul, mulAdd, shiftScores, sub, sumLanes } from "./lanes";
import { a, inverseScale, origin, reference, tau } from "./settings";

/** Writes Σ p·d, Σ p·|d|, Σ w·d and the maximum of `shifted`, which is score − maxScore + d where ν > 0. */
export function sumStepMoments(
  scores: usize,
  measure: usize,
  steps: usize,
  count: usize,
  maxScore: f64,
  masses: usize,
  derivatives: usize,
  shifted: usize,
  sums: usize,
): void {
  const bytes = count << 3;
  const zero = f64x2.splat(0);
  const maxScores = f64x2.splat(maxScore);
  const negativeInfinity = f64x2.splat(-Infinity);
  let mean = zero;
  let absoluteMean = zero;
  let meanDerivative = zero;
  let maxChange = negativeInfinity;
  for (let at: usize = 0; at < bytes; at += 16) {
    const d = v128.load(steps + at);
    const term = mul(v128.load(masses + at), d);
    mean = add(mean, term);
    absoluteMean = add(absoluteMean, f64x2.abs(term));
    meanDerivative = mulAdd(v128.load(derivatives + at), d, meanDerivative);
    let newScore = add(sub(v128.load(scores + at), maxScores), d);
    if (measure !== 0)
      newScore = v128.bitselect(newScore, negativeInfinity, f64x2.gt(v128.load(measure + at), zero));
    v128.store(shifted + at, newScore);
    maxChange = f64x2.pmax(newScore, maxChange);
  }
  store<f64>(sums, sumLanes(mean));
  store<f64>(sums, sumLanes(absoluteMean), 8);
  store<f64>(sums, sumLanes(meanDerivative), 16);
  store<f64>(sums, getMaxLane(maxChange), 24);
}

/** For shannon, exp e − 1 − e is used from the series' radius up to this |e|. */
const MAX_EXPONENT: f64 = 30;

/**
 * Changes each z by e = (d − maxChange)·inverseScale − δ, for the outcomes that cross no bound and have r = e/u^a
 * within `seriesRadius`. There the divergence is w·e²·series(r), with 4·quads coefficients. Writes the sums of p·e,
 * of the divergence, of the net and the absolute change in mass, and of the new derivatives. Lists the other outcomes
 * in `fallback`, and returns their count.
 */
export function sumStep(
  scores: usize,
  steps: usize,
  count: usize,
  maxChange: f64,
  delta: f64,
  lowSlope: f64,
  highSlope: f64,
  series: usize,
  quads: usize,
  seriesRadius: f64,
  masses: usize,
  derivatives: usize,
  temporary: usize,
  fallback: usize,
  sums: usize,
): usize {
  const bytes = count << 3;
  if (a === 0) writeExp(steps, count, maxChange, inverseScale, delta, temporary);
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  const inverseScales = f64x2.splat(inverseScale);
  const minima = f64x2.splat(lowSlope);
  const maxima = f64x2.splat(highSlope);
  let linear = zero;
  let divergence = zero;
  let excess = zero;
  let absoluteChange = zero;
  let derivative = zero;
  let fallbackCount: usize = 0;
  for (let at: usize = 0; at < bytes; at += 16) {
    const z = shiftScores(v128.load(scores + at), f64x2.splat(reference), inverseScales, f64x2.splat(tau));
    const e = shiftScores(v128.load(steps + at), f64x2.splat(maxChange), inverseScales, f64x2.splat(delta));
    const moved = add(z, e);
    const minZ = f64x2.pmin(z, moved);
    const maxZ = f64x2.pmax(z, moved);
    const p = v128.load(masses + at);
    const w = v128.load(derivatives + at);
    if (i64x2.all_true(f64x2.le(maxZ, minima))) {
      linear = mulAdd(p, e, linear);
      continue;
    }

    let isMoving = v128.and(f64x2.gt(minZ, minima), f64x2.lt(maxZ, maxima));
    let change = mul(w, e);
    let term = mul(change, mul(e, f64x2.splat(0.5)));
    let newDerivative = w;
    if (a === 0) {
      const isShort = f64x2.le(f64x2.abs(e), f64x2.splat(seriesRadius));
      term = mul(mul(e, e), inline.always(evaluatePolynomial(series, quads, e)));
      if (!i64x2.all_true(isShort)) {
        term = v128.bitselect(term, sub(sub(v128.load(temporary + at), one), e), isShort);
        isMoving = v128.and(isMoving, f64x2.le(f64x2.abs(e), f64x2.splat(MAX_EXPONENT)));
      }
      term = mul(term, p);
      change = add(change, term);
      newDerivative = add(p, change);
    } else if (a !== 1) {
      const base = mulAdd(z, f64x2.splat(a), f64x2.splat(origin));
      const r = f64x2.div(e, base);
      isMoving = v128.and(isMoving, f64x2.le(f64x2.abs(r), f64x2.splat(seriesRadius)));
      if (a === 0.5) {
        change = mul(change, mulAdd(r, f64x2.splat(0.25), one));
        term = mul(term, mulAdd(r, f64x2.splat(1 / 6.0), one));
        newDerivative = mul(w, mulAdd(r, f64x2.splat(0.5), one));
      } else {
        // f* = u^(1+a)/(1+a) ties the change in u to the divergence.
        const inverse = f64x2.div(one, mulAdd(e, f64x2.splat(a), base));
        term = mul(mul(change, e), inline.always(evaluatePolynomial(series, quads, r)));
        change = mul(mulAdd(term, f64x2.splat(1 + a), mul(p, e)), inverse);
        newDerivative = mul(add(p, change), inverse);
      }
    }

    const isVectorized = v128.or(isMoving, v128.or(f64x2.le(maxZ, minima), f64x2.ge(minZ, maxima)));
    change = v128.and(change, isMoving);
    linear = add(linear, v128.and(mul(p, e), isVectorized));
    divergence = add(divergence, v128.and(term, isMoving));
    excess = add(excess, change);
    absoluteChange = add(absoluteChange, f64x2.abs(change));
    derivative = add(derivative, v128.and(newDerivative, isMoving));
    const mask = i64x2.bitmask(isVectorized);
    if (mask !== 3) fallbackCount = appendFallback(mask, at, fallback, fallbackCount);
  }
  store<f64>(sums, sumLanes(linear));
  store<f64>(sums, sumLanes(divergence), 8);
  store<f64>(sums, sumLanes(excess), 16);
  store<f64>(sums, sumLanes(absoluteChange), 24);
  store<f64>(sums, sumLanes(derivative), 32);
  return fallbackCount;
}

/** Horner's rule in x⁴, on cubics that are evaluated in parallel (Estrin's scheme). */
function evaluatePolynomial(coefficients: usize, quads: usize, x: v128): v128 {
  const square = mul(x, x);
  const fourth = mul(square, square);
  let sum = f64x2.splat(0);
  for (let at = coefficients + (quads << 5); at > coefficients;) {
    at -= 32;
    const low = mulAdd(v128.load64_splat(at, 8), x, v128.load64_splat(at));
    const high = mulAdd(v128.load64_splat(at, 24), x, v128.load64_splat(at, 16));
    sum = mulAdd(sum, fourth, mulAdd(high, square, low));
  }
  return sum;
}
