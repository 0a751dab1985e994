import type { DenseMatrix } from "@gefkit/numerics";
import { computeColumnRanges, EPSILON } from "@gefkit/numerics";

/** The rounding error attributed to a column, relative to its magnitude. */
export const ROUNDING = 8 * EPSILON;

export interface ColumnScaling {
  readonly minima: Float64Array;
  readonly maxima: Float64Array;
  /** The midpoint of each column that is far from 0, and 0 for the others. Subtracting it from a row is exact. */
  readonly centre: Float64Array;
  /** Each column's maximum absolute value. */
  readonly magnitudes: Float64Array;
}

/** Uses only the rows with positive weight, of which there must be one. */
export function computeScaling(table: DenseMatrix, weights?: Float64Array): ColumnScaling {
  const { minima, maxima } =
    (!weights?.includes(0) && computeColumnRanges(table)) || computeRanges(table, weights);
  const centre = new Float64Array(table.columns);
  const magnitudes = new Float64Array(table.columns);
  for (let j = 0; j < table.columns; j++) {
    magnitudes[j] = Math.max(Math.abs(minima[j]), Math.abs(maxima[j]));
    const width = maxima[j] - minima[j];
    // Numbers within a factor of two have an exact difference (Sterbenz's lemma).
    if (width <= magnitudes[j] / 2) centre[j] = minima[j] + width / 2;
  }
  return { minima, maxima, centre, magnitudes };
}

/** Each column's minimum and maximum over the rows of nonzero weight. */
export function computeRanges({ data, rows, columns }: DenseMatrix, weights?: Float64Array) {
  const minima = new Float64Array(columns).fill(Infinity);
  const maxima = new Float64Array(columns).fill(-Infinity);
  for (let i = 0; i < rows; i++) {
    if (weights?.[i] === 0) continue;
    for (let j = 0; j < columns; j++) {
      const entry = data[i * columns + j];
      if (entry < minima[j]) minima[j] = entry;
      if (entry > maxima[j]) maxima[j] = entry;
    }
  }
  return { minima, maxima };
}

/** A positive bound on both the entries of centred column j and their rounding error. */
export function getRadius({ minima, maxima, centre, magnitudes }: ColumnScaling, j: number): number {
  return Math.max(maxima[j] - centre[j], centre[j] - minima[j], 4 * ROUNDING * magnitudes[j]) || 1;
}

/** The rounding error of direction·φ, for any row φ. */
export function estimateScoreError(direction: Float64Array, magnitudes: Float64Array): number {
  let total = 0;
  for (let j = 0; j < direction.length; j++) total += Math.abs(direction[j]) * magnitudes[j];
  return ROUNDING * total;
}

export function listColumns({ columns }: DenseMatrix): number[] {
  const indices = [];
  for (let j = 0; j < columns; j++) indices.push(j);
  return indices;
}
