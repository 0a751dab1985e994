/** Stored in row-major order. */
export interface DenseMatrix {
  readonly data: Float64Array;
  readonly rows: number;
  readonly columns: number;
}

export function createMatrix(rows: number, columns: number): DenseMatrix {
  return { data: new Float64Array(rows * columns), rows, columns };
}

/** A view of one row. */
export function getRow({ data, columns }: DenseMatrix, i: number): Float64Array {
  return data.subarray(i * columns, (i + 1) * columns);
}

export function stackRows(rows: readonly Float64Array[], columns: number): DenseMatrix {
  const table = createMatrix(rows.length, columns);
  for (let i = 0; i < rows.length; i++) table.data.set(rows[i], i * columns);
  return table;
}

export function appendColumns(
  { data, rows, columns }: DenseMatrix,
  extra: readonly Float64Array[],
): DenseMatrix {
  const joined = createMatrix(rows, columns + extra.length);
  for (let i = 0, k = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) joined.data[k++] = data[i * columns + j];
    for (const column of extra) joined.data[k++] = column[i];
  }
  return joined;
}

export function selectColumns(
  { data, rows, columns }: DenseMatrix,
  selected: readonly number[],
): DenseMatrix {
  const table = createMatrix(rows, selected.length);
  for (let i = 0, k = 0; i < rows; i++) for (const j of selected) table.data[k++] = data[i * columns + j];
  return table;
}

const GATHER_BLOCK_SIZE = 32;

export function selectRows(table: DenseMatrix, indices: ArrayLike<number>): DenseMatrix {
  const { data, columns } = table;
  const selected = createMatrix(indices.length, columns);
  const out = selected.data;
  // Interleaving the reads of a block of rows overlaps their cache misses.
  for (let first = 0; first < indices.length; first += GATHER_BLOCK_SIZE) {
    const end = Math.min(first + GATHER_BLOCK_SIZE, indices.length);
    for (let j = 0; j < columns; j++)
      for (let i = first; i < end; i++) out[i * columns + j] = data[indices[i] * columns + j];
  }
  return selected;
}

/** (A + Aᵀ)/2, for a square A. */
export function symmetrizeMatrix({ data, rows }: DenseMatrix): DenseMatrix {
  const getTransposed = (k: number) => data[(k % rows) * rows + Math.floor(k / rows)];
  return { data: data.map((entry, k) => (entry + getTransposed(k)) / 2), rows, columns: rows };
}

export function selectEntries(vector: Float64Array, indices: ArrayLike<number>): Float64Array {
  const selected = new Float64Array(indices.length);
  for (let s = 0; s < indices.length; s++) selected[s] = vector[indices[s]];
  return selected;
}
