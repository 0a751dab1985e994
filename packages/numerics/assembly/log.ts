// log on two lanes, to about one ulp.
import { add, loadSplat, mul, mulAdd, sub } from "./lanes";

const LOG = memory.data<f64>([
  1,
  2,
  Math.SQRT2,
  4503599627370496, // 2⁵²: its low bits hold an integer
  4503599627371519, // 2⁵² + 1023
  0.6931471803691238, // log 2: leading bits
  1.9082149292705877e-10, // and the rest
  0.5,
]);
/** A Chebyshev approximation of (2 atanh s − 2s)/s³, in powers of s², for |s| ≤ 1/3. */
const ATANH = memory.data<f64>([
  0.6666666666666666, 0.40000000000014585, 0.2857142856710876, 0.2222222271742795, 0.1818178943612947,
  0.15385570065036416, 0.1331414420857559, 0.12001072818488293, 0.08800738446041402, 0.16164045688037065,
]);

function evaluatePair(z: v128, index: usize): v128 {
  return mulAdd(z, loadSplat(ATANH, index + 1), loadSplat(ATANH, index));
}

/** (2 atanh s − 2s)/s, for |s| ≤ 1/3. */
export function computeAtanhTail(s: v128): v128 {
  const z = mul(s, s);
  const z2 = mul(z, z);
  const z4 = mul(z2, z2);
  const low = mulAdd(z2, inline.always(evaluatePair(z, 2)), inline.always(evaluatePair(z, 0)));
  const high = mulAdd(z2, inline.always(evaluatePair(z, 6)), inline.always(evaluatePair(z, 4)));
  return mul(z, mulAdd(z4, mulAdd(z4, inline.always(evaluatePair(z, 8)), high), low));
}

function getMantissa(x: v128): v128 {
  return v128.or(i64x2.shr_u(i64x2.shl(x, 12), 12), loadSplat(LOG, 0));
}

/** The f of a normal x = 2^e·(1 + f) > 0, with 1 + f within √2 of 1. */
export function getFraction(x: v128): v128 {
  const mantissa = inline.always(getMantissa(x));
  return sub(i64x2.add(mantissa, i64x2.shl(f64x2.gt(mantissa, loadSplat(LOG, 2)), 52)), loadSplat(LOG, 0));
}

/** The e of that decomposition. */
export function getExponent(x: v128): v128 {
  const isHigh = f64x2.gt(inline.always(getMantissa(x)), loadSplat(LOG, 2));
  return sub(v128.or(i64x2.sub(i64x2.shr_u(x, 52), isHigh), loadSplat(LOG, 3)), loadSplat(LOG, 4));
}

/** s = f/(2 + f), so that log(1 + f) = 2 atanh s. */
export function reduceFraction(f: v128): v128 {
  return f64x2.div(f, add(f, loadSplat(LOG, 1)));
}

/** log(2^e·(1 + f)). */
export function computeLog(f: v128, s: v128, e: v128): v128 {
  const tail = inline.always(computeAtanhTail(s));
  // 2s = f − s·f keeps the leading term exact.
  const small = sub(mul(e, loadSplat(LOG, 6)), mul(s, sub(f, tail)));
  return mulAdd(e, loadSplat(LOG, 5), add(f, small));
}
