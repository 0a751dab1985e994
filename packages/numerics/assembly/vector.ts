import { add, getMaxAbs, getMaxLane, getMinLane, mul, sumLanes, updateMaxAbs } from "./lanes";

/** Writes the minimum, the maximum, and the sum (NaN if any value is). Pads `values` to four lanes. */
export function computeExtent(values: usize, count: usize, out: usize): void {
  const end = values + (count << 3);
  const first = v128.load64_splat(values);
  v128.store(end, first);
  v128.store(end, first, 16);
  let low = first;
  let otherLow = first;
  let high = first;
  let otherHigh = first;
  let sum = f64x2.splat(0);
  for (let at = values; at < end; at += 32) {
    const a = v128.load(at);
    const b = v128.load(at, 16);
    low = f64x2.pmin(a, low);
    otherLow = f64x2.pmin(b, otherLow);
    high = f64x2.pmax(a, high);
    otherHigh = f64x2.pmax(b, otherHigh);
    sum = add(sum, add(a, b));
  }
  low = f64x2.pmin(low, otherLow);
  high = f64x2.pmax(high, otherHigh);
  const padding = <f64>((4 - (count & 3)) & 3) * load<f64>(values);
  store<f64>(out, getMinLane(low));
  store<f64>(out, getMaxLane(high), 8);
  store<f64>(out, sumLanes(sum) - (Number.isFinite(padding) ? padding : 0), 16);
}

/** Pads `values` to an even count. */
export function findMax(values: usize, count: usize): f64 {
  const end = values + (count << 3);
  let left = v128.load64_splat(values);
  let right = left;
  if (count & 1) store<f64>(end, -Infinity);
  for (let at = values + (((count + 1) & 2) << 3); at < end; at += 32) {
    left = f64x2.pmax(v128.load(at), left);
    right = f64x2.pmax(v128.load(at, 16), right);
  }
  return getMaxLane(f64x2.pmax(f64x2.pmax(left, right), v128.load(values)));
}

/** How many values are not 0; −1 if any is not finite. Writes their maximum absolute value, and pads them to four lanes. */
export function countNonzero(values: usize, count: usize, out: usize): i32 {
  const end = values + (count << 3);
  const zero = f64x2.splat(0);
  v128.store(end, zero);
  v128.store(end, zero, 16);
  let maxAbs = zero;
  let nonzeros = zero;
  for (let at = values; at < end; at += 32) {
    const a = v128.load(at);
    const b = v128.load(at, 16);
    maxAbs = i32x4.max_u(maxAbs, updateMaxAbs(i64x2.shl(a, 1), b));
    nonzeros = i64x2.sub(nonzeros, i64x2.add(f64x2.ne(a, zero), f64x2.ne(b, zero)));
  }
  store<f64>(out, getMaxAbs(maxAbs));
  return load<f64>(out) < Infinity ? i32x4.extract_lane(nonzeros, 0) + i32x4.extract_lane(nonzeros, 2) : -1;
}

/** Pads both vectors to an even count. */
export function computeDot(first: usize, second: usize, count: usize): f64 {
  const bytes = count << 3;
  if (count & 1) {
    store<f64>(first + bytes, 0);
    store<f64>(second + bytes, 0);
  }
  let sum = f64x2.splat(0);
  for (let at: usize = 0; at < bytes; at += 16)
    sum = add(sum, mul(v128.load(first + at), v128.load(second + at)));
  return sumLanes(sum);
}

export function scaleVector(values: usize, count: usize, factor: f64): void {
  const factors = f64x2.splat(factor);
  for (let at = values, end = values + (count << 3); at < end; at += 32) {
    v128.store(at, mul(v128.load(at), factors));
    v128.store(at, mul(v128.load(at, 16), factors), 16);
  }
}
