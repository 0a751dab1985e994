// Σ ν D_f(p/ν, r/ν) for the power entropies, with each term written so that little or nothing cancels.
import { add, appendFallback, getMinLane, loadSplat, mul, mulAdd, sub, sumLanes } from "./lanes";
import { computeAtanhTail } from "./log";
import { BLOCK_LENGTH, subtractPowers, writePowers } from "./power";

// Each α has a loop of its own. These types choose it at compile time.
class Burg {}
class Hellinger {}
class Shannon {}
class ThreeHalves {}
class Quadratic {}
/** Any other α from 1/2. */
class General {}

const HALF_LOGS = memory.data(BLOCK_LENGTH * 8, 16);
const EXPONENTS = memory.data(BLOCK_LENGTH * 8, 16);
const TAILS = memory.data(BLOCK_LENGTH * 8, 16);
const FIRST_POWERS = memory.data(BLOCK_LENGTH * 8 + 16, 16);
const SECOND_POWERS = memory.data(BLOCK_LENGTH * 8 + 16, 16);

/** D_f(p, r) = r^α Σ c_k L^k from k = 2, with L = log(p/r) and c_k = (1 + α + … + α^(k−2))/k!. */
const TERM_COUNT = 13;
const SERIES = memory.data(TERM_COUNT * 8);
/** The series is exact to rounding while |L|·max(α, 1) is at most this. */
const SERIES_RADIUS: f64 = 0.3;
let alpha: f64 = 0;

function setAlpha(value: f64): void {
  if (value === alpha) return;
  alpha = value;
  for (let j = 0, powers: f64 = 1, factorial: f64 = 2; j < TERM_COUNT; j++) {
    store<f64>(SERIES + (j << 3), powers / factorial);
    powers = 1 + alpha * powers;
    factorial *= j + 3;
  }
}

const FLOATS = memory.data<f64>([
  1e-150, // a mass below this goes to the scalar fallback
  Math.LN2,
  2 / 3.0,
  2,
  4503599627370496, // 2⁵²
  4503599627372544, // 2⁵² + 2048
]);
/** The fraction and the sign. */
const BITS = memory.data<i64>([((<i64>1) << 52) - 1, (<i64>1) << 63]);

/**
 * Writes log(p/r) = k log 2 + s·(2 + tail), where s = (p − 2^k r)/(p + 2^k r) and k is log₂(p/r) truncated. No ratio
 * is rounded, and where p is near r, k is 0 and the leading terms cancel exactly.
 */
function writeLogRatios(first: usize, second: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const p = v128.load(first + at);
    const r = v128.load(second + at);
    const distance = i64x2.sub(p, r);
    const fraction = loadSplat(BITS, 0);
    const exponents = v128.andnot(i64x2.add(distance, v128.and(f64x2.lt(p, r), fraction)), fraction);
    const scaled = i64x2.add(r, exponents);
    v128.store(at, exponents, EXPONENTS);
    v128.store(at, f64x2.div(sub(p, scaled), add(p, scaled)), HALF_LOGS);
  }
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(at, inline.always(computeAtanhTail(v128.load(at, HALF_LOGS))), TAILS);
}

function computeLogTerm<Form>(p: v128, r: v128, at: usize): v128 {
  const s = v128.load(at, HALF_LOGS);
  const tail = v128.load(at, TAILS);
  const exponents = v128.load(at, EXPONENTS);
  // k + 2048 goes into the low bits of 2⁵², which makes a float of it.
  const biased = i64x2.shr_u(v128.xor(exponents, loadSplat(BITS, 1)), 52);
  const exponentLog = mul(
    sub(v128.or(biased, loadSplat(FLOATS, 4)), loadSplat(FLOATS, 5)),
    loadSplat(FLOATS, 1),
  );
  if (idof<Form>() === idof<Shannon>()) {
    const scaled = i64x2.add(r, exponents);
    const mantissaTerm = mul(s, mulAdd(p, tail, sub(p, scaled)));
    return add(mantissaTerm, mulAdd(p, exponentLog, sub(r, scaled)));
  }
  const logRatio = mulAdd(s, add(tail, loadSplat(FLOATS, 3)), exponentLog);
  if (idof<Form>() === idof<General>()) return inline.always(computeGeneralTerm(p, r, logRatio, at));
  const x = f64x2.div(sub(p, r), r);
  return v128.bitselect(mul(s, sub(x, tail)), sub(x, logRatio), f64x2.eq(exponentLog, f64x2.splat(0)));
}

/** (p·(p^a − r^a)/a − r^a·(p − r))/α with a = α − 1, or its series where that would cancel. */
function computeGeneralTerm(p: v128, r: v128, logRatio: v128, at: usize): v128 {
  const a = f64x2.splat(alpha - 1);
  const power = v128.load(at, SECOND_POWERS);
  const difference = inline.always(subtractPowers(v128.load(at, FIRST_POWERS), power, mul(logRatio, a)));
  const direct = f64x2.div(sub(mul(p, f64x2.div(difference, a)), mul(power, sub(p, r))), f64x2.splat(alpha));
  const isNear = f64x2.le(f64x2.abs(logRatio), f64x2.splat(SERIES_RADIUS / max(alpha, 1)));
  if (!v128.any_true(isNear)) return direct;
  let series = loadSplat(SERIES, TERM_COUNT - 1);
  for (let j = TERM_COUNT - 2; j >= 0; j--) series = mulAdd(series, logRatio, loadSplat(SERIES, j));
  return v128.bitselect(mul(mul(mul(power, r), mul(logRatio, logRatio)), series), direct, isNear);
}

function sumTerms<Form>(
  first: usize,
  second: usize,
  measure: usize,
  bytes: usize,
  fallback: usize,
  out: usize,
): f64 {
  const isLogarithmic =
    idof<Form>() === idof<Burg>() || idof<Form>() === idof<Shannon>() || idof<Form>() === idof<General>();
  if (idof<Form>() === idof<General>()) {
    writePowers(first, bytes, alpha - 1, FIRST_POWERS);
    writePowers(second, bytes, alpha - 1, SECOND_POWERS);
  }
  if (isLogarithmic) writeLogRatios(first, second, bytes);
  let sum = f64x2.splat(0);
  let firstMass = sum;
  let secondMass = sum;
  let minimum = f64x2.splat(Infinity);
  let fallbackCount: usize = 0;
  for (let at: usize = 0; at < bytes; at += 16) {
    const p = v128.load(first + at);
    const r = v128.load(second + at);
    const smaller = f64x2.pmin(p, r);
    minimum = f64x2.pmin(smaller, minimum);
    firstMass = add(firstMass, p);
    secondMass = add(secondMass, r);
    const difference = sub(p, r);
    let term = mul(difference, difference);
    let isVectorized = i64x2.splat(-1);
    if (isLogarithmic) {
      term = inline.always(computeLogTerm<Form>(p, r, at));
      isVectorized = f64x2.gt(smaller, loadSplat(FLOATS, 0));
    } else if (idof<Form>() !== idof<Quadratic>()) {
      const rootP = f64x2.sqrt(p);
      const rootR = f64x2.sqrt(r);
      const rootDifference = f64x2.div(difference, add(rootP, rootR));
      const factor =
        idof<Form>() === idof<Hellinger>()
          ? f64x2.div(loadSplat(FLOATS, 3), rootR)
          : mul(add(add(rootP, rootP), rootR), loadSplat(FLOATS, 2));
      term = mul(mul(rootDifference, factor), rootDifference);
      isVectorized = f64x2.gt(r, loadSplat(FLOATS, 0));
    }
    if (measure !== 0) {
      const weight = v128.load(measure + at);
      isVectorized = v128.and(isVectorized, f64x2.gt(weight, f64x2.splat(0)));
      if (idof<Form>() === idof<Burg>()) term = mul(term, weight);
      if (idof<Form>() === idof<Hellinger>()) term = mul(term, f64x2.sqrt(weight));
      if (idof<Form>() === idof<ThreeHalves>()) term = f64x2.div(term, f64x2.sqrt(weight));
      if (idof<Form>() === idof<Quadratic>()) term = f64x2.div(term, weight);
    } else if (idof<Form>() === idof<Quadratic>()) {
      sum = add(sum, term);
      continue;
    }
    sum = add(sum, v128.and(term, isVectorized));
    const mask = i64x2.bitmask(isVectorized);
    if (mask !== 3) fallbackCount = inline.always(appendFallback(mask, at, fallback, fallbackCount));
  }
  store<f64>(out, <f64>fallbackCount);
  store<f64>(out, getMinLane(minimum), 8);
  store<f64>(out, sumLanes(firstMass), 16);
  store<f64>(out, sumLanes(secondMass), 24);
  return idof<Form>() === idof<Quadratic>() ? sumLanes(sum) / 2 : sumLanes(sum);
}

/**
 * For an even count of at most 512, and α = 0, 1/2, 1, 3/2 or 2, or with no measure any α ≥ 1/2. Lists in `fallback`
 * the outcomes whose masses are too small for these formulas, and returns the sum over the others. Writes their
 * count, the minimum mass and both totals to `out`.
 */
export function sumDivergence(
  order: f64,
  first: usize,
  second: usize,
  measure: usize,
  count: usize,
  fallback: usize,
  out: usize,
): f64 {
  const bytes = count << 3;
  setAlpha(order);
  if (alpha === 0) return sumTerms<Burg>(first, second, measure, bytes, fallback, out);
  if (alpha === 0.5) return sumTerms<Hellinger>(first, second, measure, bytes, fallback, out);
  if (alpha === 1) return sumTerms<Shannon>(first, second, measure, bytes, fallback, out);
  if (alpha === 1.5) return sumTerms<ThreeHalves>(first, second, measure, bytes, fallback, out);
  if (alpha === 2) return sumTerms<Quadratic>(first, second, measure, bytes, fallback, out);
  return sumTerms<General>(first, second, 0, bytes, fallback, out);
}
