// Table-driven exp x = 2^(k/256) · exp r, with |r| ≤ log 2 / 512, to about one ulp. A block's argument reduction and
// reconstruction are separate loops, because the processor overlaps more iterations of a short loop.
import {
  add,
  BLOCK_BYTES,
  getMaxAbs,
  loadSplat,
  mul,
  mulAdd,
  padWithLast,
  sub,
  sumLanes,
  updateMaxAbs,
} from "./lanes";

const REDUCTION = memory.data<f64>([
  369.3299304675746, // 256 / log 2
  6755399441055744, // 1.5·2⁵²: adding it rounds to an integer, k, which then fills the low bits
  0.0027076061737716373, // log 2 / 256: leading bits
  2.9064910585985925e-13, // and the rest
  -746, // below this the result is 0
  710, // above this it is Infinity
  6755399440780244, // 1.5·2⁵² + k, at a k whose result is 0
]);
/** Taylor coefficients, with the fifth power economized into the third. */
const SERIES = memory.data<f64>([1 / 2.0, 0.16666667995434195, 1 / 24.0]);
/** The bits of 2^(j/256), minus the mantissa bits that adding k·2⁴⁴ contributes. */
const POWERS_OF_TWO = memory.data(256 * 8, 16);
for (let j = 0; j < 256; j++)
  store<i64>(POWERS_OF_TWO + (j << 3), reinterpret<i64>(2 ** (<f64>j / 256)) - ((<i64>j) << 44));

/** The exponents −512 and 512, and the bits of 1. */
const DEFERRED_SCALES = memory.data<i64>([(<i64>-512) << 52, (<i64>512) << 52, (<i64>1023) << 52]);

const STEPS = memory.data(<i32>BLOCK_BYTES, 16);
const REMAINDERS = memory.data(<i32>BLOCK_BYTES, 16);

/** Every result is a normal float. */
class Normal {}
/** `Normal`, and τ is 0, as in a softmax. */
class Unshifted {}
class Extreme {}

/** Writes k and r, and returns the maximum |x|. */
function reduceArguments<Range>(
  from: usize,
  bytes: usize,
  references: v128,
  inverseScales: v128,
  taus: v128,
): f64 {
  const perStep = loadSplat(REDUCTION, 0);
  const rounder = loadSplat(REDUCTION, 1);
  const high = loadSplat(REDUCTION, 2);
  const low = loadSplat(REDUCTION, 3);
  let maxAbs = f64x2.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    let x = mul(sub(v128.load(from + at), references), inverseScales);
    if (idof<Range>() !== idof<Unshifted>()) x = sub(x, taus);
    if (idof<Range>() !== idof<Extreme>()) maxAbs = updateMaxAbs(maxAbs, x);
    else x = f64x2.pmin(f64x2.pmax(x, loadSplat(REDUCTION, 4)), loadSplat(REDUCTION, 5));
    const bits = mulAdd(x, perStep, rounder);
    const k = sub(bits, rounder);
    v128.store(at, bits, STEPS);
    v128.store(at, sub(sub(x, mul(k, high)), mul(k, low)), REMAINDERS);
  }
  return getMaxAbs(maxAbs);
}

function reconstructPowers<Range>(bytes: usize, to: usize): v128 {
  const second = loadSplat(SERIES, 0);
  const third = loadSplat(SERIES, 1);
  const fourth = loadSplat(SERIES, 2);
  let sum = f64x2.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const r = v128.load(at, REMAINDERS);
    const square = mul(r, r);
    const excess = mulAdd(square, mulAdd(square, fourth, mulAdd(r, third, second)), r);
    const bits = v128.load(at, STEPS);
    const first = v128.load64_zero((<usize>load<u8>(at, STEPS)) << 3, POWERS_OF_TWO);
    const pair = v128.load64_lane((<usize>load<u8>(at, STEPS + 8)) << 3, first, 1, POWERS_OF_TWO);
    const power = i64x2.add(pair, i64x2.shl(bits, 44));
    const y =
      idof<Range>() === idof<Normal>()
        ? mulAdd(power, excess, power)
        : inline.always(scaleExtreme(power, excess, bits));
    v128.store(to + at, y);
    sum = add(sum, y);
  }
  return sum;
}

/** power·(1 + excess), with a factor of 2^±512 applied last, so that gradual underflow rounds only once. */
function scaleExtreme(power: v128, excess: v128, bits: v128): v128 {
  const isSmall = f64x2.le(bits, loadSplat(REDUCTION, 1));
  const deferredScale = v128.bitselect(loadSplat(DEFERRED_SCALES, 0), loadSplat(DEFERRED_SCALES, 1), isSmall);
  // Multiplying down to 0 is slow, so a result that is sure to be 0 starts as 0.
  const scaled = v128.andnot(i64x2.sub(power, deferredScale), f64x2.le(bits, loadSplat(REDUCTION, 6)));
  return mul(mulAdd(scaled, excess, scaled), i64x2.add(deferredScale, loadSplat(DEFERRED_SCALES, 2)));
}

/** Writes exp((x − reference)·inverseScale − tau) for each x, possibly in place, and returns their sum. An odd count is padded with 0. */
export function writeExp(
  from: usize,
  count: usize,
  reference: f64,
  inverseScale: f64,
  tau: f64,
  to: usize,
): f64 {
  const references = f64x2.splat(reference);
  const inverseScales = f64x2.splat(inverseScale);
  const taus = f64x2.splat(tau);
  const end = count << 3;
  const padding = load<f64>(from + end);
  if (count & 1) padWithLast(from + end);
  let sum = f64x2.splat(0);
  for (let at: usize = 0; at < end; at += BLOCK_BYTES) {
    const bytes = min(BLOCK_BYTES, end - at);
    const isOdd = (bytes & 8) !== 0;
    const maxAbs =
      tau === 0
        ? inline.always(reduceArguments<Unshifted>(from + at, bytes, references, inverseScales, taus))
        : inline.always(reduceArguments<Normal>(from + at, bytes, references, inverseScales, taus));
    const isNormal = maxAbs <= 700;
    if (!isNormal) reduceArguments<Extreme>(from + at, bytes, references, inverseScales, taus);
    // Either k gives a power whose bits are all 0.
    if (isOdd)
      store<f64>(STEPS + bytes, isNormal ? load<f64>(REDUCTION, 8) - 1023 * 256 : load<f64>(REDUCTION, 48));
    sum = add(
      sum,
      isNormal
        ? inline.always(reconstructPowers<Normal>(bytes, to + at))
        : reconstructPowers<Extreme>(bytes, to + at),
    );
  }
  if (from !== to) store<f64>(from + end, padding);
  return sumLanes(sum);
}
