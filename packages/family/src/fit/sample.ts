// Stratified and importance sampling of rows. The golden-ratio sequence replaces random numbers: it is
// deterministic, and aliases with no period in a table.
import type { CheckedTable } from "@gefkit/numerics";

const INVERSE_GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

const computeJitter = (s: number) => s * INVERSE_GOLDEN_RATIO - Math.floor(s * INVERSE_GOLDEN_RATIO);

/** The indices `included`, then one from each of `count` equal strata, which may repeat one of them. */
export function drawStratifiedSample(rows: number, count: number, included: readonly number[]): Int32Array {
  const indices = new Int32Array(included.length + count);
  indices.set(included);
  for (let s = 0, start = 0; s < count; s++) {
    const end = Math.floor(((s + 1) * rows) / count);
    indices[included.length + s] = start + Math.floor(computeJitter(s) * (end - start));
    start = end;
  }
  return indices;
}

/**
 * The rows that every sample of size `count` must include: those with a large fraction of a column's variance, or
 * of the measure. By Markov's inequality, there are at most `count` of each kind.
 */
export function findInfluentialRows(
  { data, rows, columns, minima, maxima, means, deviations }: CheckedTable,
  measure: Float64Array | undefined,
  totalMeasure: number,
  count: number,
): number[] {
  const indices = new Set<number>();
  const radius = 2 * Math.sqrt((columns * rows) / count);
  for (let j = 0; j < columns; j++) {
    const [low, high] = [means[j] - radius * deviations[j], means[j] + radius * deviations[j]];
    if (minima[j] >= low && maxima[j] <= high) continue;
    for (let i = 0, offset = j; i < rows; i++, offset += columns)
      if (data[offset] < low || data[offset] > high) indices.add(i);
  }
  const maxWeight = totalMeasure / count;
  if (measure) for (let i = 0; i < rows; i++) if (measure[i] > maxWeight) indices.add(i);
  return [...indices].filter((i) => measure?.[i] !== 0);
}

/**
 * Zeroes most `weights` in place and rescales the rest, so that weighted sums are about unchanged. A row is kept
 * with probability weight/threshold + minProbability, since a column may vary only in rows of small weight.
 */
export function resampleByImportance(weights: Float64Array, threshold: number, minProbability = 0): void {
  const gain = 1 / threshold;
  let cumulative = 0;
  let nextDraw = 0.5;
  for (let i = 0, s = 0; i < weights.length; i++) {
    const probability = weights[i] * gain + minProbability;
    if (probability >= 1 || weights[i] === 0) continue;
    cumulative += probability;
    let drawCount = 0;
    for (; cumulative > nextDraw; drawCount++) nextDraw = ++s + computeJitter(s);
    weights[i] *= drawCount / probability;
  }
}
