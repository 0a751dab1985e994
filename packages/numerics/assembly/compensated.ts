// Compensated running sums: each is a value and its accumulated rounding error.
import { add, getMaxAbs, getMaxLane, getMinLane, mul, mulAdd, padWithLast, sub, updateMaxAbs } from "./lanes";
import { computeDot } from "./vector";

/** Adds to two sums by Knuth's two-sum, and returns their values. If `isUnbounded`, Infinity is absorbing. */
export function addPair(values: usize, errors: usize, amount: v128, isUnbounded: bool): v128 {
  const before = v128.load(values);
  const rounded = add(before, amount);
  const absorbed = sub(rounded, before);
  let error = add(add(sub(before, sub(rounded, absorbed)), sub(amount, absorbed)), v128.load(errors));
  const isNumber = f64x2.eq(error, error);
  if (isUnbounded) error = v128.and(error, isNumber);
  const value = add(rounded, error);
  error = sub(error, sub(value, rounded));
  v128.store(values, value);
  v128.store(errors, isUnbounded ? v128.and(error, isNumber) : error);
  return value;
}

/**
 * Adds `amounts` to the sums, and returns weights·amounts unless `weights` is 0. Writes the minimum new value and the
 * maximum absolute value.
 */
export function addCompensated(
  values: usize,
  errors: usize,
  amounts: usize,
  weights: usize,
  count: usize,
  out: usize,
): f64 {
  const bytes = count << 3;
  if (count & 1) {
    padWithLast(values + bytes);
    padWithLast(errors + bytes);
    padWithLast(amounts + bytes);
  }
  let maxAbs = f64x2.splat(0);
  let minimum = f64x2.splat(Infinity);
  for (let at: usize = 0; at < bytes; at += 16) {
    const value = inline.always(addPair(values + at, errors + at, v128.load(amounts + at), true));
    maxAbs = updateMaxAbs(maxAbs, value);
    minimum = f64x2.pmin(value, minimum);
  }
  store<f64>(out, getMinLane(minimum));
  store<f64>(out, getMaxAbs(maxAbs), 8);
  return weights === 0 ? 0 : inline.always(computeDot(weights, amounts, count));
}

/** Writes start + factor·(value − origin + error), and returns the maximum. `starts` may be 0, for none. */
export function scaleSums(
  values: usize,
  errors: usize,
  starts: usize,
  count: usize,
  factor: f64,
  origin: f64,
  out: usize,
): f64 {
  const factors = f64x2.splat(factor);
  const origins = f64x2.splat(origin);
  const bytes = count << 3;
  if (count & 1) {
    padWithLast(values + bytes);
    padWithLast(errors + bytes);
    if (starts !== 0) padWithLast(starts + bytes);
  }
  let maximum = f64x2.splat(-Infinity);
  for (let at: usize = 0; at < bytes; at += 16) {
    const sum = add(sub(v128.load(values + at), origins), v128.load(errors + at));
    const x = starts === 0 ? mul(factors, sum) : mulAdd(factors, sum, v128.load(starts + at));
    v128.store(out + at, x);
    maximum = f64x2.pmax(x, maximum);
  }
  return getMaxLane(maximum);
}
