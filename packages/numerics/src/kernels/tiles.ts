// Passes a table to the kernels tile by tile, by copying or from the workspace's matrix cache.
import type { DenseMatrix } from "../table.ts";
import { address, copyToWorkspace, getTileRowCount, MAX_CACHED_ENTRIES } from "./workspace.ts";

/** A shorter table is faster to copy than to look up. */
const MIN_CACHED_ENTRIES = 1024;

/** An id for each constant table. The cache stores the id, so that it keeps no table alive. */
const tableIds = new WeakMap<Float64Array, number>();
let idCount = 0;
let previousId: number | undefined;
let cachedId: number | undefined;

/** Declares that a table will never be modified, so that consecutive passes over it can skip the copy. */
export function markConstant({ data }: DenseMatrix): void {
  if (data.length >= MIN_CACHED_ENTRIES && data.length <= MAX_CACHED_ENTRIES) tableIds.set(data, ++idCount);
}

/** Visits each tile, which is at the address `tile` and has `count` rows from row `start`. */
export function forEachTile(
  { data, rows, columns }: DenseMatrix,
  visit: (tile: number, start: number, count: number) => void,
): void {
  const id = data.length >= MIN_CACHED_ENTRIES ? tableIds.get(data) : undefined;
  // A tile fits the processor's cache and a whole table may not, so a table is cached only on a repeated pass.
  const isCached = id !== undefined && (id === cachedId || id === previousId);
  const isCopied = !isCached || id !== cachedId;
  previousId = id ?? previousId;
  if (isCached) cachedId = undefined;

  const tileRowCount = getTileRowCount(columns);
  for (let start = 0; start < rows; start += tileRowCount) {
    const count = Math.min(tileRowCount, rows - start);
    const tile = isCached ? address.matrixCache + 8 * start * columns : address.tile;
    if (isCopied) copyToWorkspace(tile, data, start * columns, count * columns);
    visit(tile, start, count);
  }
  if (isCached) cachedId = id;
}
