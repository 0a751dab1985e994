// From scores to masses under the power entropies: u = (origin + a·z)₊^(1/a), and exp z at a = 0.
import { writeExp } from "./exp";
import { add, BLOCK_BYTES, mul, mulAdd, shiftScores, sub, sumLanes } from "./lanes";
import { computeLog, getExponent, getFraction, reduceFraction } from "./log";
import { a, inverseScale, lower, origin, reference, tau, upper } from "./settings";

// Each exponent that needs no logarithm has a loop of its own. These types choose it at compile time.
class Exponential {}
class Linear {}
class Square {}
class Reciprocal {}
class ReciprocalSquare {}
class Root {}
class General {}
/** With no measure, bounds or correction. */
class Plain {}

/** Writes a·log u, for the general form. */
function writeLogarithms(scores: usize, bytes: usize, out: usize): void {
  const zero = f64x2.splat(0);
  const infinity = f64x2.splat(Infinity);
  const origins = f64x2.splat(origin);
  for (let at: usize = 0; at < bytes; at += 16) {
    const z = shiftScores(
      v128.load(scores + at),
      f64x2.splat(reference),
      f64x2.splat(inverseScale),
      f64x2.splat(tau),
    );
    const step = mul(z, f64x2.splat(a));
    const base = add(origins, step);
    if (i64x2.all_true(f64x2.le(base, zero))) {
      v128.store(out + at, f64x2.neg(infinity));
      continue;
    }
    const f = inline.always(getFraction(base));
    let y = inline.always(computeLog(f, inline.always(reduceFraction(f)), inline.always(getExponent(base))));
    // Adding the rounding error of 1 + step makes this log1p.
    if (origin !== 0) y = add(y, f64x2.div(sub(step, sub(base, origins)), base));
    y = v128.bitselect(f64x2.neg(infinity), y, f64x2.le(base, zero));
    v128.store(out + at, v128.bitselect(infinity, y, f64x2.eq(base, infinity)));
  }
}

function writeMasses<Form, Variant>(
  scores: usize,
  measure: usize,
  bytes: usize,
  correction: f64,
  masses: usize,
  derivatives: usize,
  sums: usize,
): void {
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  const references = f64x2.splat(reference);
  const inverseScales = f64x2.splat(inverseScale);
  const taus = f64x2.splat(tau);
  const exponents = f64x2.splat(a);
  const origins = f64x2.splat(origin);
  const lowers = f64x2.splat(lower);
  const uppers = f64x2.splat(upper);
  let mass = zero;
  let derivative = zero;
  for (let at: usize = 0; at < bytes;) {
    let massPart = zero;
    let derivativePart = zero;
    for (const end = min(at + BLOCK_BYTES, bytes); at < end; at += 16) {
      const z = shiftScores(v128.load(scores + at), references, inverseScales, taus);
      const unclamped =
        idof<Form>() === idof<Linear>()
          ? z
          : idof<Form>() === idof<General>()
            ? mulAdd(z, exponents, origins)
            : mul(z, exponents);
      const base = f64x2.pmax(zero, unclamped);
      const inverse = f64x2.div(one, base);
      let p = base;
      if (idof<Form>() === idof<Square>()) p = mul(base, base);
      if (idof<Form>() === idof<Reciprocal>()) p = inverse;
      if (idof<Form>() === idof<ReciprocalSquare>()) p = mul(inverse, inverse);
      if (idof<Form>() === idof<Root>()) p = f64x2.sqrt(base);
      if (idof<Form>() === idof<General>() || idof<Form>() === idof<Exponential>())
        p = v128.load(masses + at);
      let w = mul(p, inverse);
      if (idof<Form>() === idof<Exponential>()) w = p;
      if (idof<Form>() === idof<Linear>()) w = one;
      if (idof<Form>() === idof<Square>()) w = base;
      if (
        idof<Form>() === idof<Linear>() ||
        idof<Form>() === idof<Root>() ||
        idof<Form>() === idof<General>()
      )
        w = v128.and(w, f64x2.gt(p, zero));
      if (idof<Variant>() !== idof<Plain>()) {
        w = v128.and(w, v128.and(f64x2.gt(p, lowers), f64x2.lt(p, uppers)));
        if (correction !== 0) p = mulAdd(w, f64x2.splat(correction), p);
        p = f64x2.pmin(f64x2.pmax(p, lowers), uppers);
        let weight = measure === 0 ? one : v128.load(measure + at);
        if (at + 8 === bytes) weight = f64x2.replace_lane(weight, 1, 0);
        p = v128.and(mul(p, weight), f64x2.gt(weight, zero));
        w = v128.and(mul(w, weight), f64x2.gt(weight, zero));
      }
      v128.store(masses + at, p);
      v128.store(derivatives + at, w);
      massPart = add(massPart, p);
      derivativePart = add(derivativePart, w);
    }
    mass = add(mass, massPart);
    derivative = add(derivative, derivativePart);
  }
  store<f64>(sums, sumLanes(mass));
  store<f64>(sums, sumLanes(derivative), 8);
}

function isPlain(measure: usize, correction: f64): bool {
  return measure === 0 && lower === 0 && upper === Infinity && correction === 0;
}

function dispatchLink<Form>(
  scores: usize,
  measure: usize,
  bytes: usize,
  correction: f64,
  masses: usize,
  derivatives: usize,
  sums: usize,
): void {
  if (isPlain(measure, correction)) writeMasses<Form, Plain>(scores, 0, bytes, 0, masses, derivatives, sums);
  else writeMasses<Form, General>(scores, measure, bytes, correction, masses, derivatives, sums);
}

/**
 * Writes the masses ν·(u + correction·du/dz) to p, their derivatives ν·du/dz to w, and the total of each to `sums`.
 * `measure` may be 0, for ν = 1. Pads `scores` to an even count.
 */
export function applyLink(
  scores: usize,
  measure: usize,
  count: usize,
  correction: f64,
  p: usize,
  w: usize,
  sums: usize,
): void {
  const bytes = count << 3;
  if (count & 1) store<f64>(scores + bytes, -Infinity);
  if (a === 0) {
    const mass = writeExp(scores, count, reference, inverseScale, tau, p);
    if (isPlain(measure, correction)) {
      if (w !== p) memory.copy(w, p, bytes + 8);
      v128.store(sums, f64x2.splat(mass));
    } else writeMasses<Exponential, General>(scores, measure, bytes, correction, p, w, sums);
  } else if (a === 1) dispatchLink<Linear>(scores, measure, bytes, correction, p, w, sums);
  else if (a === 0.5) dispatchLink<Square>(scores, measure, bytes, correction, p, w, sums);
  else if (a === -1) dispatchLink<Reciprocal>(scores, measure, bytes, correction, p, w, sums);
  else if (a === -0.5) dispatchLink<ReciprocalSquare>(scores, measure, bytes, correction, p, w, sums);
  else if (a === 2) dispatchLink<Root>(scores, measure, bytes, correction, p, w, sums);
  else {
    writeLogarithms(scores, bytes, p);
    writeExp(p, count, 0, 1 / a, 0, p);
    dispatchLink<General>(scores, measure, bytes, correction, p, w, sums);
  }
}
