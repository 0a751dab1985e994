/** About one bucket per horizontal pixel. */
const BUCKET_COUNT = 500;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/**
 * Min–max downsampling in O(n): both endpoints, and each column's argmin and argmax in every bucket. The first
 * buckets are short, for a logarithmic axis, and no bucket spans much of `xs`, which must ascend.
 */
export function downsampleIndices(columns: readonly ArrayLike<number>[], xs?: ArrayLike<number>): number[] {
  const { length } = columns[0];
  if (length <= 4 * BUCKET_COUNT) return Array.from({ length }, (_, i) => i);
  const maxBucketWidth = xs ? (xs[length - 1] - xs[0]) / BUCKET_COUNT : 0;
  const kept = new Set([0, length - 1]);
  for (let start = 0, end = 0; start < length; start = end) {
    const limit = Math.min(length, start + Math.min(length / BUCKET_COUNT, 1 + start / 32));
    for (end = start + 1; end < limit && !(xs && xs[end] - xs[start] > maxBucketWidth);) end++;
    for (const column of columns) {
      let [argmin, argmax] = [start, start];
      for (let i = start + 1; i < end; i++) {
        if (column[i] < column[argmin]) argmin = i;
        if (column[i] > column[argmax]) argmax = i;
      }
      kept.add(argmin).add(argmax);
    }
  }
  return [...kept].sort((a, b) => a - b);
}

/** `xs` must ascend. */
export function downsampleCurve(xs: ArrayLike<number>, ys: ArrayLike<number>): Point[] {
  return downsampleIndices([ys], xs).map((i) => ({ x: xs[i], y: ys[i] }));
}

/** Evenly spaced numbers, with both ends exact. */
export function createLinspace(low: number, high: number, steps: number): number[] {
  return Array.from({ length: steps + 1 }, (_, i) => (i === steps ? high : low + ((high - low) * i) / steps));
}

/** The indices of the `count` largest values, in ascending order. Ties go to the lower index. */
export function selectLargest(values: Float64Array, count: number): number[] {
  const threshold = values.toSorted().at(-count) ?? -Infinity;
  const [above, ties]: number[][] = [[], []];
  values.forEach((value, i) => {
    if (value >= threshold) (value > threshold ? above : ties).push(i);
  });
  return [...above, ...ties.slice(0, count - above.length)].sort((a, b) => a - b);
}
