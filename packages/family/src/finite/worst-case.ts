import { createFaceMinimizer, type EntropyOracle } from "@gefkit/entropy";
import { type DenseMatrix, findArgmax } from "@gefkit/numerics";
import { findFirstVertex } from "@gefkit/optimization";
import { canBeInfiniteOn, requireFiniteResult } from "./overflow.ts";

/**
 * The maximum of G(φ_i) − scores_i. G is convex, so a vertex of the convex hull attains it, and there G is the
 * minimum of F on the outcomes at that vertex. The same minimum bounds G at every other row, so the first vertex in
 * descending order of it is the maximizer. It is Infinity only if G is infinite at a vertex; an overflow throws.
 */
export function computeMaxExcess(
  engine: EntropyOracle,
  table: DenseMatrix | undefined,
  scores: Float64Array,
): number {
  const minimizeOnSupport = createFaceMinimizer(engine, scores.length);
  const excess = new Float64Array(scores.length);
  const representatives: number[] = [];
  for (const rows of table ? groupEqualRows(table) : scores.keys().map((i) => [i])) {
    const value = minimizeOnSupport(rows) - scores[rows[0]];
    representatives.push(rows[0]);
    // NaN and −Infinity sort first too, so that no overflow is overlooked.
    excess[rows[0]] = Number.isFinite(value) ? value : Infinity;
  }
  const compareDescending = (a: number, b: number) => excess[b] - excess[a] || 0;
  const vertex = table ? findFirstVertex(table, representatives.sort(compareDescending)) : findArgmax(excess);
  if (vertex < 0) return Infinity;
  if (excess[vertex] < Infinity) return excess[vertex];
  const support = (table && groupEqualRows(table).find(([first]) => first === vertex)) ?? [vertex];
  if (minimizeOnSupport(support) === Infinity && canBeInfiniteOn(engine, scores.length, support))
    return Infinity;
  return requireFiniteResult("The worst-case loss", excess[vertex]);
}

/** The row indices, grouped by equal rows. Groups come one at a time, since there may be as many as rows. */
export function* groupEqualRows(table: DenseMatrix): Generator<number[]> {
  const next = findNextEqualRows(table);
  const isGrouped = new Uint8Array(table.rows);
  for (let first = 0; first < table.rows; first++) {
    if (isGrouped[first]) continue;
    const group = [first];
    for (let row = next[first]; row > 0; row = next[row]) {
      isGrouped[row] = 1;
      group.push(row);
    }
    yield group;
  }
}

/** For each row, the index of the next equal row, or 0. One pass, with a linear-probing hash table. */
function findNextEqualRows({ data, rows, columns }: DenseMatrix): Int32Array {
  const entry = new Float64Array(1);
  const halves = new Int32Array(entry.buffer);
  const computeHash = (row: number) => {
    let hash = 0;
    for (let j = 0; j < columns; j++) {
      // Adding 0 turns −0 into 0.
      entry[0] = data[row * columns + j] + 0;
      hash = computeMixedBits(computeMixedBits(hash ^ halves[0]) ^ halves[1]);
    }
    return computeMixedBits(hash);
  };
  const areDifferent = (a: number, b: number) => {
    for (let j = 0; j < columns; j++) if (data[a * columns + j] !== data[b * columns + j]) return true;
    return false;
  };

  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * rows + 1)));
  const mask = slots.length - 1;
  const next = new Int32Array(rows);
  for (let row = rows - 1; row >= 0; row--) {
    let slot = computeHash(row) & mask;
    while (slots[slot] > 0 && areDifferent(slots[slot], row)) slot = (slot + 1) & mask;
    next[row] = slots[slot];
    slots[slot] = row;
  }
  return next;
}

const computeMixedBits = (x: number) => Math.imul(x ^ (x >>> 16), 0x9e3779b1);
