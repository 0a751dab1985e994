// Powers and logarithms of masses, each to about an ulp however small the mass.
import { writeExp } from "./exp";
import { computeHalfExpm1, PADE_RADIUS } from "./increment";
import { add, BLOCK_BYTES, loadSplat, mul, mulAdd, sub, sumLanes } from "./lanes";
import { computeLog, getExponent, getFraction, reduceFraction } from "./log";

const FLOATS = memory.data<f64>([
  18014398509481984, // 2⁵⁴ makes a normal float of any mass
  54,
  Math.LN2,
  6755399441056767, // 1.5·2⁵² and the bias: adding it puts an integer's exponent in the low bits
  -1000,
  1000,
]);

/** The maximum number of masses per call. */
export const BLOCK_LENGTH = 512;
const LOGS = memory.data(BLOCK_LENGTH * 8 + 16, 16);
const EXPONENTS = memory.data(BLOCK_LENGTH * 8 + 16, 16);

/**
 * Writes u^a, or log u at a = 0, for an even count of 0 < u ≤ 2; other entries are unspecified. With u = 2^e·m, the
 * integer part of a·e is split off exactly, so that no large logarithm is rounded.
 */
export function writePowers(masses: usize, bytes: usize, a: f64, out: usize): void {
  const head = reinterpret<f64>(reinterpret<u64>(a) & ~(<u64>0xfff));
  for (let at: usize = 0; at < bytes; at += 16) {
    const u = mul(v128.load(masses + at), loadSplat(FLOATS, 0));
    const f = inline.always(getFraction(u));
    v128.store(at, sub(inline.always(getExponent(u)), loadSplat(FLOATS, 1)), EXPONENTS);
    v128.store(at, f, LOGS);
    v128.store(out + at, inline.always(reduceFraction(f)));
  }
  for (let at: usize = 0; at < bytes; at += 16) {
    const e = a === 0 ? v128.load(at, EXPONENTS) : f64x2.splat(0);
    v128.store(out + at, inline.always(computeLog(v128.load(at, LOGS), v128.load(out + at), e)));
  }
  if (a === 0) return;
  for (let at: usize = 0; at < bytes; at += 16) {
    const e = v128.load(at, EXPONENTS);
    const mantissaLog = v128.load(out + at);
    const exact = mul(e, f64x2.splat(head));
    const integer = f64x2.nearest(f64x2.pmin(f64x2.pmax(exact, loadSplat(FLOATS, 4)), loadSplat(FLOATS, 5)));
    const fraction = mulAdd(e, f64x2.splat(a - head), sub(exact, integer));
    v128.store(out + at, mulAdd(fraction, loadSplat(FLOATS, 2), mul(mantissaLog, f64x2.splat(a))));
    v128.store(at, i64x2.shl(add(integer, loadSplat(FLOATS, 3)), 52), EXPONENTS);
    v128.store(at, mulAdd(e, loadSplat(FLOATS, 2), mantissaLog), LOGS);
  }
  writeExp(out, bytes >> 3, 0, 1, 0, out);
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(out + at, mul(v128.load(out + at), v128.load(at, EXPONENTS)));
}

/** first − second, for two powers whose ratio is exp x. */
export function subtractPowers(first: v128, second: v128, x: v128): v128 {
  const isShort = f64x2.le(f64x2.abs(x), f64x2.splat(PADE_RADIUS));
  return v128.bitselect(
    mul(add(second, second), inline.always(computeHalfExpm1(x))),
    sub(first, second),
    isShort,
  );
}

/** Writes z = (u^a − origin)/a of at most 512 masses, or log u at a = 0, with `origin` 0 or 1. Returns Σ u·z. */
export function invertLink(masses: usize, count: usize, a: f64, origin: f64, out: usize): f64 {
  const bytes = count << 3;
  if (count & 1) store<f64>(masses + bytes, 0);
  writePowers(masses, (bytes + 8) & ~15, a, out);
  const zero = f64x2.splat(0);
  const atZero = f64x2.splat(a > 0 ? -origin / a : -Infinity);
  let sum = zero;
  for (let at: usize = 0; at < bytes;) {
    let part = zero;
    for (const end = min(at + BLOCK_BYTES, bytes); at < end; at += 16) {
      const u = v128.load(masses + at);
      let z = v128.load(out + at);
      if (a !== 0 && origin !== 0)
        z = inline.always(subtractPowers(z, f64x2.splat(1), mul(v128.load(at, LOGS), f64x2.splat(a))));
      if (a !== 0) z = f64x2.div(z, f64x2.splat(a));
      const isPositive = f64x2.gt(u, zero);
      v128.store(out + at, v128.bitselect(z, atZero, isPositive));
      part = add(part, v128.and(mul(u, z), isPositive));
    }
    sum = add(sum, part);
  }
  return sumLanes(sum);
}
