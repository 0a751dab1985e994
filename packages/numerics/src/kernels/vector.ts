import { address, CHUNK_LENGTH, copyToWorkspace, heap, kernels, SUMS } from "./workspace.ts";

/** Below this length, a simple loop is faster than the copy to a kernel. */
export const MIN_SIMD_LENGTH = 16;

export interface Extent {
  readonly min: number;
  readonly max: number;
  /** Uncompensated. When it is finite, so is every entry. */
  readonly total: number;
}

export function computeExtent(values: Float64Array): Extent {
  let min = Infinity;
  let max = -Infinity;
  let total = 0;
  if (values.length < MIN_SIMD_LENGTH) {
    for (let i = 0; i < values.length; i++) {
      const x = values[i];
      if (x < min) min = x;
      if (x > max) max = x;
      total += x;
    }
    return { min, max, total };
  }
  for (let start = 0; start < values.length; start += CHUNK_LENGTH) {
    const count = Math.min(CHUNK_LENGTH, values.length - start);
    copyToWorkspace(address.scores, values, start, count);
    kernels.computeExtent(address.scores, count, address.sums);
    min = Math.min(min, heap[SUMS]);
    max = Math.max(max, heap[SUMS + 1]);
    total += heap[SUMS + 2];
  }
  return { min, max, total };
}

/** How many entries are not 0; NaN if any is not finite. */
export function countNonzero(values: Float64Array): number {
  let total = 0;
  for (let start = 0; start < values.length; start += CHUNK_LENGTH) {
    const count = Math.min(CHUNK_LENGTH, values.length - start);
    copyToWorkspace(address.scores, values, start, count);
    const part = kernels.countNonzero(address.scores, count, address.sums);
    total += part < 0 ? Number.NaN : part;
  }
  return total;
}
