import { allocateZeros, copyPooled } from "./pool.ts";

/** An entry below this fraction of the terms that it came from has cancelled, and is set to 0. */
const CANCELLATION_TOLERANCE = 1e-13;

/** Linear equations, each solved for one variable. */
export interface ReducedEquations {
  /** The variable that each equation was solved for; -1 if it follows from the ones before it. */
  readonly basic: number[];
  /** Row r has a 1 at basic[r] and a 0 at the other basic variables. */
  readonly rows: Float64Array[];
}

export interface Elimination extends ReducedEquations {
  /** Row r is the sum of the given equations with these weights. */
  readonly combinations: Float64Array[];
}

/**
 * Gauss–Jordan elimination with weighted pivoting: each equation is solved for the variable with the largest weight ×
 * |coefficient|, and never for one of weight 0. Unlike an orthogonal basis, it does not mix variables of very
 * different magnitudes, so a mass of 1e-100 has full relative accuracy. O(equations² × variables).
 */
export function eliminateGaussJordan(equations: readonly Float64Array[], weights: Float64Array): Elimination {
  const count = equations.length;
  const rows = equations.map((row) => copyPooled(row));
  const magnitudes = equations.map((row) => copyPooled(row));
  for (const magnitude of magnitudes)
    for (let j = 0; j < magnitude.length; j++) magnitude[j] = Math.abs(magnitude[j]);
  const combinations = equations.map((_, r) => allocateZeros(count).fill(1, r, r + 1));
  const basic = rows.map((row, r) => {
    const [magnitude, combination] = [magnitudes[r], combinations[r]];
    let pivot = -1;
    for (let j = 0, best = 0; j < row.length; j++) {
      if (Math.abs(row[j]) * weights[j] > best) [pivot, best] = [j, Math.abs(row[j]) * weights[j]];
    }
    if (pivot < 0) return pivot;

    const divisor = row[pivot];
    for (let j = 0; j < row.length; j++) {
      row[j] /= divisor;
      magnitude[j] /= Math.abs(divisor);
    }
    for (let j = 0; j <= r; j++) combination[j] /= divisor;
    for (let s = 0; s < count; s++) {
      const [other, otherMagnitude, factor] = [rows[s], magnitudes[s], rows[s][pivot]];
      if (s === r || factor === 0) continue;
      for (let j = 0; j < row.length; j++) {
        const entry = other[j] - factor * row[j];
        const largest = Math.max(otherMagnitude[j], Math.abs(factor * row[j]));
        otherMagnitude[j] = largest;
        other[j] = Math.abs(entry) <= CANCELLATION_TOLERANCE * largest ? 0 : entry;
      }
      for (let j = 0; j <= r; j++) combinations[s][j] -= factor * combination[j];
    }
    return pivot;
  });
  return { basic, rows, combinations };
}
