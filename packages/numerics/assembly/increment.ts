// The growth Σ w·expm1(x), with each term to full relative accuracy. The increment of log-sum-exp follows from it.

import { addPair } from "./compensated";
import { writeExp } from "./exp";
import { add, getMaxAbs, loadSplat, mul, mulAdd, sub, sumLanes, updateMaxAbs } from "./lanes";
import { applyLink } from "./link";
import { setLink } from "./settings";
import { findMax } from "./vector";

/** The Padé approximant exp x = (even + odd)/(even − odd) of degree 6 is exact to rounding within this radius. */
export const PADE_RADIUS: f64 = 0.5;
const PADE = memory.data<f64>([665280, 75600, 840, 332640, 10080, 42]);
/** Past this, a weight that has underflowed could matter. */
const MAX_STEP: f64 = 30;

/** (exp x − 1)/2, for |x| ≤ PADE_RADIUS. */
export function computeHalfExpm1(x: v128): v128 {
  const y = mul(x, x);
  const even = mulAdd(y, mulAdd(y, add(y, loadSplat(PADE, 2)), loadSplat(PADE, 1)), loadSplat(PADE, 0));
  const odd = mul(x, mulAdd(y, mulAdd(y, loadSplat(PADE, 5), loadSplat(PADE, 4)), loadSplat(PADE, 3)));
  return f64x2.div(odd, sub(even, odd));
}

class Short {}
class Long {}

/** Writes the maximum |x| to `out`, and returns half the growth. */
function sumHalfGrowth<Steps>(
  weights: usize,
  steps: usize,
  bytes: usize,
  inverseScale: f64,
  powers: usize,
  out: usize,
): f64 {
  const inverseScales = f64x2.splat(inverseScale);
  const half = f64x2.splat(0.5);
  let sum = f64x2.splat(0);
  let maxAbs = sum;
  for (let at: usize = 0; at < bytes; at += 16) {
    const x = mul(v128.load(steps + at), inverseScales);
    let change = inline.always(computeHalfExpm1(x));
    if (idof<Steps>() === idof<Long>()) {
      const isShort = f64x2.le(f64x2.abs(x), f64x2.splat(PADE_RADIUS));
      change = v128.bitselect(change, sub(mul(v128.load(powers + at), half), half), isShort);
    }
    sum = mulAdd(v128.load(weights + at), change, sum);
    maxAbs = updateMaxAbs(maxAbs, x);
  }
  store<f64>(out, getMaxAbs(maxAbs));
  return sumLanes(sum);
}

/** With x = step·inverseScale; NaN unless every |x| < MAX_STEP. */
function computeGrowth(weights: usize, steps: usize, count: usize, inverseScale: f64, temporary: usize): f64 {
  const bytes = count << 3;
  if (count & 1) store<f64>(steps + bytes, 0);
  const half = inline.always(sumHalfGrowth<Short>(weights, steps, bytes, inverseScale, 0, temporary));
  const maxAbs = load<f64>(temporary);
  if (maxAbs < PADE_RADIUS) return 2 * half;
  if (!(maxAbs < MAX_STEP)) return Number.NaN;
  writeExp(steps, count, 0, inverseScale, 0, temporary);
  return 2 * sumHalfGrowth<Long>(weights, steps, bytes, inverseScale, temporary, temporary);
}

/**
 * The growth of the weights ν·exp((score − maxScore)·inverseScale − tau), which replace the scores; their sum goes to `sums`.
 * `measure` may be 0, for ν = 1.
 */
export function computeWeightedGrowth(
  scores: usize,
  measure: usize,
  steps: usize,
  count: usize,
  maxScore: f64,
  inverseScale: f64,
  tau: f64,
  temporary: usize,
  sums: usize,
): f64 {
  setLink(0, 1, 0, Infinity, maxScore, inverseScale, tau);
  applyLink(scores, measure, count, 0, scores, scores, sums);
  return computeGrowth(scores, steps, count, inverseScale, temporary);
}

/** The growth for ν = 1, divided by the sum of the weights. The scores and the steps are unchanged. */
export function computeSoftmaxGrowth(
  scores: usize,
  steps: usize,
  count: usize,
  inverseScale: f64,
  weights: usize,
  temporary: usize,
): f64 {
  const mass = writeExp(scores, count, inline.always(findMax(scores, count)), inverseScale, 0, weights);
  return inline.always(computeGrowth(weights, steps, count, inverseScale, temporary)) / mass;
}

/**
 * `computeSoftmaxGrowth` at compensated sums, to which it adds the steps during the latency of each division. Returns
 * NaN, and adds nothing, unless `maxAbs`, the largest |step|, is within the Padé radius.
 */
export function advanceSoftmax(
  values: usize,
  errors: usize,
  steps: usize,
  count: usize,
  inverseScale: f64,
  maxAbs: f64,
  weights: usize,
): f64 {
  if (!(maxAbs * inverseScale < 0.99 * PADE_RADIUS)) return Number.NaN;
  const mass = writeExp(values, count, inline.always(findMax(values, count)), inverseScale, 0, weights);
  const inverseScales = f64x2.splat(inverseScale);
  let sum = f64x2.splat(0);
  for (let at: usize = 0; at < count << 3; at += 16) {
    const step = v128.load(steps + at);
    sum = mulAdd(v128.load(weights + at), inline.always(computeHalfExpm1(mul(step, inverseScales))), sum);
    inline.always(addPair(values + at, errors + at, step, false));
  }
  return (2 * sumLanes(sum)) / mass;
}
