// The assignment problem on an n × n matrix, stored in row-major order.
import { addScaled, computeSumError, findMaxAbs } from "@gefkit/numerics";

interface Assignment {
  /** A permutation matrix of greatest score. */
  readonly best: Float64Array;
  /** α for each row, then β for each column: α_i + β_j ≥ scores_ij, with equality on `best`. */
  readonly potentials: Float64Array;
}

/** The Hungarian algorithm, by shortest augmenting paths, in O(n³). Scores may be -Infinity, if some permutation avoids those. */
export function solveAssignment(scores: Float64Array, n: number): Assignment {
  const potentials = new Float64Array(2 * n);
  // Column n is where each new row starts.
  const matchedRow = new Int32Array(n + 1).fill(-1);
  const previous = new Int32Array(n);
  const distance = new Float64Array(n);
  const isReached = new Uint8Array(n + 1);
  for (let unmatchedRow = 0; unmatchedRow < n; unmatchedRow++) {
    let column = n;
    matchedRow[n] = unmatchedRow;
    distance.fill(Infinity);
    isReached.fill(0);
    while (matchedRow[column] >= 0) {
      isReached[column] = 1;
      const i = matchedRow[column];
      let nearest = -1;
      for (let j = 0; j < n; j++) {
        if (isReached[j]) continue;
        const slack = potentials[i] + potentials[n + j] - scores[i * n + j];
        if (slack < distance[j]) {
          distance[j] = slack;
          previous[j] = column;
        }
        if (nearest < 0 || distance[j] < distance[nearest]) nearest = j;
      }
      const gap = distance[nearest];
      potentials[unmatchedRow] -= gap;
      for (let j = 0; j < n; j++) {
        if (isReached[j]) {
          potentials[matchedRow[j]] -= gap;
          potentials[n + j] += gap;
        } else distance[j] -= gap;
      }
      column = nearest;
    }
    for (; column !== n; column = previous[column]) matchedRow[column] = matchedRow[previous[column]];
  }
  const best = new Float64Array(n * n);
  for (let j = 0; j < n; j++) best[matchedRow[j] * n + j] = 1;
  return { best, potentials };
}

/** values_ij − α_i − β_j, rounded only once however much cancels. */
export function subtractPotentials(values: Float64Array, potentials: Float64Array): Float64Array {
  const n = potentials.length / 2;
  const result = new Float64Array(n * n);
  for (let i = 0; i < n; i++) {
    const alpha = potentials[i];
    for (let j = 0; j < n; j++) {
      const beta = potentials[n + j];
      const both = alpha + beta;
      result[i * n + j] = values[i * n + j] - both - computeSumError(alpha, beta, both);
    }
  }
  return result;
}

/**
 * Takes potentials off `values` until offset + values is 0 on the best permutation and below 0 elsewhere,
 * to a small fraction of `unit`. Huge potentials round off what decides the rest, so those take further passes.
 */
export function reduceCostMatrix(values: Float64Array, n: number, unit: number, offset?: Float64Array) {
  let taken: Float64Array = new Float64Array(2 * n);
  for (let pass = 0; ; pass++) {
    const { best, potentials } = solveAssignment(offset ? addScaled(offset, 1, values) : values, n);
    values = subtractPotentials(values, potentials);
    taken = addScaled(taken, 1, potentials);
    if (findMaxAbs(potentials) <= 1e9 * unit || pass === 40) return { best, values, potentials: taken };
  }
}
