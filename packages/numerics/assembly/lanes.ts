// Helpers for vectors of two f64 lanes.
/** Sums are taken in blocks of this many bytes, which keeps their rounding near that of a pairwise sum. */
export const BLOCK_BYTES: usize = 512;

/** V8 rebuilds a vector literal in every loop iteration; a load from memory is much cheaper. */
export function loadSplat(table: usize, index: usize): v128 {
  return v128.load64_splat(table + (index << 3));
}

export function add(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

/** a·b + c, rounded twice: WebAssembly has no fused form on every runtime. */
export function mulAdd(a: v128, b: v128, c: v128): v128 {
  return f64x2.add(f64x2.mul(a, b), c);
}

/** Pads a vector of odd length, which ends at `end`, with its last entry. */
export function padWithLast(end: usize): void {
  store<f64>(end, load<f64>(end - 8));
}

export function sumLanes(a: v128): f64 {
  return f64x2.extract_lane(a, 0) + f64x2.extract_lane(a, 1);
}

export function getMaxLane(a: v128): f64 {
  return f64x2.extract_lane(f64x2.pmax(a, v128.shuffle<f64>(a, a, 1, 0)), 0);
}

export function getMinLane(a: v128): f64 {
  return f64x2.extract_lane(f64x2.pmin(a, v128.shuffle<f64>(a, a, 1, 0)), 0);
}

/**
 * A running maximum of |x|, compared by the leading 32 bits, with NaN above Infinity. It runs on the integer units,
 * which are idle, instead of the floating-point adders, which are the bottleneck.
 */
export function updateMaxAbs(maxAbs: v128, x: v128): v128 {
  return i32x4.max_u(maxAbs, i64x2.shl(x, 1));
}

/** The result of `updateMaxAbs`, rounded down to 21 bits. */
export function getMaxAbs(maxAbs: v128): f64 {
  const leading = max(<u32>i32x4.extract_lane(maxAbs, 1), <u32>i32x4.extract_lane(maxAbs, 3));
  return reinterpret<f64>((<u64>leading) << 31);
}

export function shiftScores(scores: v128, references: v128, inverseScales: v128, taus: v128): v128 {
  return sub(mul(sub(scores, references), inverseScales), taus);
}

/** Appends to `fallback` the indices of the pair at byte `at` whose bits in `mask` are 0, and returns its new length. */
export function appendFallback(mask: i32, at: usize, fallback: usize, length: usize): usize {
  let count = length;
  if (!(mask & 1)) store<f64>(fallback + (count++ << 3), <f64>(at >> 3));
  if (!(mask & 2)) store<f64>(fallback + (count++ << 3), <f64>((at >> 3) + 1));
  return count;
}
