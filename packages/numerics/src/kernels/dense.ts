// Matrix–vector products and column statistics of a table, each O(rows × columns) except `computeGramMatrix`. The
// centre is subtracted from each entry first, so a large common offset causes no cancellation.
import { createMatrix, type DenseMatrix, getRow } from "../table.ts";
import { multiplyInPlace } from "../vector.ts";
import { forEachTile } from "./tiles.ts";
import { address, copyFromWorkspace, copyToWorkspace, heap, kernels } from "./workspace.ts";

/** (φ_i − centre)·θ for each row φ_i. */
export function multiplyCentred(
  table: DenseMatrix,
  centre: Float64Array,
  theta: Float64Array,
  out: Float64Array = new Float64Array(table.rows),
): Float64Array {
  copyToWorkspace(address.centre, centre);
  copyToWorkspace(address.theta, theta);
  forEachTile(table, (tile, start, count) => {
    kernels.multiplyCentred(tile, count, table.columns, address.centre, address.theta, address.scores);
    copyFromWorkspace(address.scores, out, start, count);
  });
  return out;
}

/** Rows are summed plainly in blocks of this length, and the blocks by Kahan summation. */
const BLOCK_ROWS = 128;

/** Σ w_i (φ_i − centre) over the tiles added, each with its weights in `address.masses`. */
export class MomentAccumulator {
  readonly #columns: number;
  readonly #high: Float64Array;
  readonly #low: Float64Array;

  constructor(columns: number) {
    this.#columns = columns;
    this.#high = new Float64Array(columns);
    this.#low = new Float64Array(columns);
  }

  addTile(tile: number, count: number): void {
    const columns = this.#columns;
    const high = this.#high;
    const low = this.#low;
    for (let row = 0; row < count; row += BLOCK_ROWS) {
      const block = tile + 8 * row * columns;
      const rows = Math.min(BLOCK_ROWS, count - row);
      kernels.multiplyCentredTransposed(
        block,
        rows,
        columns,
        address.centre,
        address.masses + 8 * row,
        address.moments,
      );
      for (let j = 0; j < columns; j++) {
        const part = heap[(address.moments >> 3) + j] + low[j];
        const next = high[j] + part;
        low[j] = part - (next - high[j]);
        high[j] = next;
      }
    }
  }

  multiply(factor: number): void {
    multiplyInPlace(this.#high, factor);
    multiplyInPlace(this.#low, factor);
  }

  get value(): Float64Array {
    return this.#high;
  }
}

/** Σ w_i (φ_i − centre). */
export function multiplyCentredTransposed(
  table: DenseMatrix,
  centre: Float64Array,
  weights: Float64Array,
): Float64Array {
  const moments = new MomentAccumulator(table.columns);
  copyToWorkspace(address.centre, centre);
  forEachTile(table, (tile, start, count) => {
    copyToWorkspace(address.masses, weights, start, count);
    moments.addTile(tile, count);
  });
  return moments.value;
}

/**
 * Σ w_i x_i x_iᵀ for w ≥ 0, where x_i is φ_i − centre followed by a 1. With a `basis` (one direction per row, at most
 * as many as the table has columns), x_i holds the products with those directions instead: projecting before squaring
 * preserves the accuracy of nearly collinear columns. O(rows × columns²).
 */
export function computeGramMatrix(
  table: DenseMatrix,
  centre: Float64Array,
  weights: Float64Array,
  basis?: DenseMatrix,
): DenseMatrix {
  const width = basis?.rows ?? table.columns;
  const stride = (width + 3) & ~3;
  const base = address.gram >> 3;
  heap.fill(0, base, base + (stride + 1) * stride);
  let total = 0;
  copyToWorkspace(address.centre, centre);
  forEachTile(table, (tile, start, count) => {
    copyToWorkspace(address.masses, weights, start, count);
    if (basis) projectTile(tile, count, basis);
    const [source, origin] = basis ? [address.projected, address.zeros] : [tile, address.centre];
    const { masses, panel } = address;
    total += kernels.addOuterProducts(source, count, width, origin, masses, panel, address.gram);
  });

  const side = width + 1;
  const result = createMatrix(side, side);
  for (let i = 0; i < side; i++) {
    const from = base + (i < width ? i : stride) * stride;
    for (let j = 0; j <= i; j++) result.data[i * side + j] = result.data[j * side + i] = heap[from + j];
  }
  result.data[side * side - 1] = total;
  return result;
}

function projectTile(tile: number, count: number, basis: DenseMatrix): void {
  const from = address.scores >> 3;
  const to = address.projected >> 3;
  for (let d = 0; d < basis.rows; d++) {
    copyToWorkspace(address.theta, getRow(basis, d));
    kernels.multiplyCentred(tile, count, basis.columns, address.centre, address.theta, address.scores);
    for (let i = 0; i < count; i++) heap[to + i * basis.rows + d] = heap[from + i];
  }
}

export interface ColumnRanges {
  readonly minima: Float64Array;
  readonly maxima: Float64Array;
  readonly means: Float64Array;
  /** Standard deviations, to a few digits. */
  readonly deviations: Float64Array;
}

/** Undefined if any entry is not finite. */
export function computeColumnRanges(table: DenseMatrix): ColumnRanges | undefined {
  const { rows, columns } = table;
  const stride = columns + 1;
  const base = address.panel >> 3;
  copyToWorkspace(address.centre, table.data, 0, columns);
  copyToWorkspace(address.panel, table.data, 0, columns);
  copyToWorkspace(address.panel + 8 * stride, table.data, 0, columns);
  heap.fill(0, base + 2 * stride, base + 4 * stride);
  forEachTile(table, (tile, _, count) => {
    kernels.summarizeColumns(tile, count, columns, address.centre, address.panel, 8 * stride);
  });

  const minima = heap.slice(base, base + columns);
  const maxima = heap.slice(base + stride, base + stride + columns);
  const means = new Float64Array(columns);
  const deviations = new Float64Array(columns);
  for (let j = 0; j < columns; j++) {
    const mean = heap[base + 2 * stride + j] / rows;
    if (!Number.isFinite(mean)) return undefined;
    means[j] = table.data[j] + mean;
    // Falls back to the range where the squares overflow or underflow.
    const range = maxima[j] - minima[j];
    const deviation = Math.sqrt(heap[base + 3 * stride + j] / rows - mean * mean);
    deviations[j] = deviation > 0 && deviation < range ? deviation : range / Math.sqrt(2 * rows);
  }
  return { minima, maxima, means, deviations };
}
