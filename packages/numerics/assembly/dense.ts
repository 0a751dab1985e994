// Products with a row-major tile Φ. The centre c is subtracted before any multiplication.
import { add, mul, mulAdd, sub } from "./lanes";

/** out_i = (φ_i − c)·θ. Works four rows at a time, so it may write three entries too many. */
export function multiplyCentred(
  tile: usize,
  rows: usize,
  columns: usize,
  centre: usize,
  theta: usize,
  out: usize,
): void {
  const width = columns << 3;
  const paired = width & ~15;
  for (let i: usize = 0; i < rows; i += 4) {
    const row0 = tile + i * width;
    const row1 = row0 + width;
    const row2 = row1 + width;
    const row3 = row2 + width;
    let sum0 = f64x2.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (let j: usize = 0; j < paired; j += 16) {
      const c = v128.load(centre + j);
      const t = v128.load(theta + j);
      sum0 = mulAdd(sub(v128.load(row0 + j), c), t, sum0);
      sum1 = mulAdd(sub(v128.load(row1 + j), c), t, sum1);
      sum2 = mulAdd(sub(v128.load(row2 + j), c), t, sum2);
      sum3 = mulAdd(sub(v128.load(row3 + j), c), t, sum3);
    }
    let first = add(v128.shuffle<f64>(sum0, sum1, 0, 2), v128.shuffle<f64>(sum0, sum1, 1, 3));
    let second = add(v128.shuffle<f64>(sum2, sum3, 0, 2), v128.shuffle<f64>(sum2, sum3, 1, 3));
    if (paired < width) {
      const c = v128.load64_splat(centre + paired);
      const t = v128.load64_splat(theta + paired);
      first = mulAdd(sub(v128.load64_lane(row1 + paired, v128.load64_zero(row0 + paired), 1), c), t, first);
      second = mulAdd(sub(v128.load64_lane(row3 + paired, v128.load64_zero(row2 + paired), 1), c), t, second);
    }
    v128.store(out + (i << 3), first);
    v128.store(out + (i << 3), second, 16);
  }
}

/** out = Σ w_i (φ_i − c). Works eight columns at a time; the entries past the last column are unspecified. */
export function multiplyCentredTransposed(
  tile: usize,
  rows: usize,
  columns: usize,
  centre: usize,
  weights: usize,
  out: usize,
): void {
  const width = columns << 3;
  const end = weights + (rows << 3);
  for (let j: usize = 0; j < width; j += 64) {
    const c0 = v128.load(centre + j);
    const c1 = v128.load(centre + j, 16);
    const c2 = v128.load(centre + j, 32);
    const c3 = v128.load(centre + j, 48);
    const isWide = width - j > 32;
    let sum0 = f64x2.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (let weight = weights, at = tile + j; weight < end; weight += 8, at += width) {
      const w = v128.load64_splat(weight);
      sum0 = mulAdd(sub(v128.load(at), c0), w, sum0);
      sum1 = mulAdd(sub(v128.load(at, 16), c1), w, sum1);
      if (isWide) {
        sum2 = mulAdd(sub(v128.load(at, 32), c2), w, sum2);
        sum3 = mulAdd(sub(v128.load(at, 48), c3), w, sum3);
      }
    }
    v128.store(out + j, sum0);
    v128.store(out + j, sum1, 16);
    v128.store(out + j, sum2, 32);
    v128.store(out + j, sum3, 48);
  }
}

/**
 * Updates four statistics of each column: its minimum, its maximum, Σ(φ − c) and Σ(φ − c)², where c is a row of the
 * table. They are the rows of `summary`, `stride` bytes apart.
 */
export function summarizeColumns(
  tile: usize,
  rows: usize,
  columns: usize,
  centre: usize,
  summary: usize,
  stride: usize,
): void {
  const width = columns << 3;
  const end = tile + rows * width;
  for (let j: usize = 0; j < width; j += 16) {
    const c = v128.load(centre + j);
    const out = summary + j;
    let minimum = v128.load(out);
    let maximum = v128.load(out + stride);
    let sum = v128.load(out + 2 * stride);
    let squares = v128.load(out + 3 * stride);
    for (let at = tile + j; at < end; at += 2 * width) {
      const isPair = at + width < end;
      const a = v128.load(at);
      const b = isPair ? v128.load(at + width) : c;
      minimum = f64x2.pmin(f64x2.pmin(a, b), minimum);
      maximum = f64x2.pmax(f64x2.pmax(a, b), maximum);
      const x = sub(a, c);
      const y = sub(b, c);
      sum = add(sum, add(x, y));
      squares = add(squares, mulAdd(x, x, mul(y, y)));
    }
    v128.store(out, minimum);
    v128.store(out + stride, maximum);
    v128.store(out + 2 * stride, sum);
    v128.store(out + 3 * stride, squares);
  }
}

/** The panel holds this many rows at a time, so that a narrow one stays in the L1 cache. */
const PANEL_ROWS: usize = 96;
/** The bytes in one strip of the panel: four columns, and a gap that keeps strips out of each other's cache sets. */
const STRIP_BYTES: usize = 32 * PANEL_ROWS + 64;

/**
 * Adds Σ w_i (φ_i − c)(φ_i − c)ᵀ, over the rows of positive weight, to the lower triangle of `out`, whose side is the
 * columns rounded up to a multiple of four. Σ w_i (φ_i − c) goes to one more row below. Returns Σ w_i.
 */
export function addOuterProducts(
  tile: usize,
  rows: usize,
  columns: usize,
  centre: usize,
  weights: usize,
  panel: usize,
  out: usize,
): f64 {
  const width = columns << 3;
  const strips = (columns + 3) >> 2;
  const stride = strips << 5;
  // A panel of wide rows is as short as their tile, and its strips lie closer.
  const strip = min(STRIP_BYTES, (rows << 5) + 64);
  const roots = panel + strips * strip;
  let totalWeight: f64 = 0;
  for (let i: usize = 0; i < rows;) {
    let bytes: usize = 0;
    let part: f64 = 0;
    for (; i < rows && bytes < 32 * PANEL_ROWS; i++) {
      const weight = load<f64>(weights + (i << 3));
      if (!(weight > 0)) continue;
      const root = f64x2.sqrt(f64x2.splat(weight));
      const row = tile + i * width;
      for (let j: usize = 0, to = panel + bytes; j < width; j += 32, to += strip) {
        v128.store(to, mul(sub(v128.load(row + j), v128.load(centre + j)), root));
        v128.store(to, mul(sub(v128.load(row + j, 16), v128.load(centre + j, 16)), root), 16);
      }
      v128.store(roots + bytes, root);
      part += weight;
      bytes += 32;
    }
    totalWeight += part;
    for (let s: usize = 0; s < strips; s++) {
      const a = panel + s * strip;
      const blocks = out + 4 * s * stride;
      for (let t: usize = 0; t < s; t++) addBlock(a, panel + t * strip, bytes, blocks + (t << 5), stride);
      addDiagonalBlock(a, roots, bytes, blocks + (s << 5), stride, out + 4 * strips * stride + (s << 5));
    }
  }
  return totalWeight;
}

function addToRow(at: usize, left: v128, right: v128): void {
  v128.store(at, add(v128.load(at), left));
  v128.store(at, add(v128.load(at, 16), right), 16);
}

/** The 4 × 4 products of two strips, which stay in registers. */
function addBlock(a: usize, b: usize, bytes: usize, block: usize, stride: usize): void {
  let left0 = f64x2.splat(0);
  let left1 = left0;
  let left2 = left0;
  let left3 = left0;
  let right0 = left0;
  let right1 = left0;
  let right2 = left0;
  let right3 = left0;
  for (let at: usize = 0; at < bytes; at += 32) {
    const left = v128.load(b + at);
    const right = v128.load(b + at, 16);
    let x = v128.load64_splat(a + at);
    left0 = mulAdd(x, left, left0);
    right0 = mulAdd(x, right, right0);
    x = v128.load64_splat(a + at, 8);
    left1 = mulAdd(x, left, left1);
    right1 = mulAdd(x, right, right1);
    x = v128.load64_splat(a + at, 16);
    left2 = mulAdd(x, left, left2);
    right2 = mulAdd(x, right, right2);
    x = v128.load64_splat(a + at, 24);
    left3 = mulAdd(x, left, left3);
    right3 = mulAdd(x, right, right3);
  }
  addToRow(block, left0, right0);
  addToRow(block + stride, left1, right1);
  addToRow(block + 2 * stride, left2, right2);
  addToRow(block + 3 * stride, left3, right3);
}

/** A strip with itself needs no upper right quarter, so those registers take its products with the square roots of the weights. */
function addDiagonalBlock(
  a: usize,
  roots: usize,
  bytes: usize,
  block: usize,
  stride: usize,
  sums: usize,
): void {
  const zero = f64x2.splat(0);
  let left0 = zero;
  let left1 = zero;
  let left2 = zero;
  let left3 = zero;
  let right2 = zero;
  let right3 = zero;
  let leftSum = zero;
  let rightSum = zero;
  for (let at: usize = 0; at < bytes; at += 32) {
    const left = v128.load(a + at);
    const right = v128.load(a + at, 16);
    let x = v128.load(roots + at);
    leftSum = mulAdd(x, left, leftSum);
    rightSum = mulAdd(x, right, rightSum);
    left0 = mulAdd(v128.load64_splat(a + at), left, left0);
    left1 = mulAdd(v128.load64_splat(a + at, 8), left, left1);
    x = v128.load64_splat(a + at, 16);
    left2 = mulAdd(x, left, left2);
    right2 = mulAdd(x, right, right2);
    x = v128.load64_splat(a + at, 24);
    left3 = mulAdd(x, left, left3);
    right3 = mulAdd(x, right, right3);
  }
  addToRow(block, left0, zero);
  addToRow(block + stride, left1, zero);
  addToRow(block + 2 * stride, left2, right2);
  addToRow(block + 3 * stride, left3, right3);
  addToRow(sums, leftSum, rightSum);
}
