// Gauss–Jordan elimination with weighted complete pivoting and a running error bound, in O(n·k²).
import { createMatrix, type DenseMatrix, EPSILON } from "@gefkit/numerics";
import { type FitProblem, getColumnScale } from "./problem.ts";

/**
 * The points (φ_i − v, 1), then the axes (e_j, 0) of `columns`, then the target (0, 1), in a basis of those with
 * the largest `weights`. A point in the span of some basis points has coordinates of exactly 0 on the others.
 * Undefined if the points of positive weight do not span the space.
 */
export function buildTableau(problem: FitProblem, columns: readonly number[], weights: Float64Array) {
  const { table, target } = problem;
  const dimension = columns.length + 1;
  const tableau = createMatrix(table.rows + dimension, dimension);
  const { data } = tableau;
  for (let i = 0; i < table.rows; i++) data[i * dimension + dimension - 1] = 1;
  data[data.length - 1] = 1;
  columns.forEach((j, c) => {
    const scale = getColumnScale(problem, j);
    for (let i = 0; i < table.rows; i++)
      data[i * dimension + c] = (table.data[i * table.columns + j] - target[j]) / scale;
    data[(table.rows + c) * dimension + c] = 1;
  });

  const magnitudes = data.map(Math.abs);
  const basis = new Int32Array(dimension).fill(-1);
  for (let pivotCount = 0; pivotCount < dimension; pivotCount++) {
    let [maxMagnitude, row, column] = [0, -1, -1];
    for (let i = 0; i < tableau.rows; i++) {
      for (let c = 0; c < dimension; c++) {
        const magnitude = basis[c] < 0 ? weights[i] * data[i * dimension + c] ** 2 : 0;
        if (magnitude > maxMagnitude) [maxMagnitude, row, column] = [magnitude, i, c];
      }
    }
    if (row < 0) return undefined;
    basis[column] = row;
    eliminateColumn(tableau, magnitudes, row, column);
  }
  return { tableau, basis };
}

/** `magnitudes` holds the largest term summed into each entry. An entry within rounding of that becomes 0. */
function eliminateColumn(
  { data, columns }: DenseMatrix,
  magnitudes: Float64Array,
  row: number,
  column: number,
): void {
  const [entering, enteringMagnitudes] = [data, magnitudes].map((x) =>
    x.slice(row * columns, (row + 1) * columns),
  );
  for (let offset = 0; offset < data.length; offset += columns) {
    const multiplier = data[offset + column] / entering[column];
    if (multiplier === 0) continue;
    const magnitude = magnitudes[offset + column] / Math.abs(entering[column]);
    const isTarget = offset + columns === data.length;
    for (let c = 0; c < columns; c++) {
      const entry = data[offset + c] - multiplier * entering[c];
      const termMagnitude = Math.max(
        Math.abs(multiplier) * enteringMagnitudes[c],
        magnitude * Math.abs(entering[c]),
      );
      magnitudes[offset + c] = Math.max(magnitudes[offset + c], termMagnitude);
      data[offset + c] = isTarget || Math.abs(entry) > 256 * EPSILON * magnitudes[offset + c] ? entry : 0;
    }
    data[offset + column] = multiplier;
    magnitudes[offset + column] = magnitude;
  }
}
