import { Matrix } from "ml-matrix";
import { createInputError, formatValue } from "../errors.ts";
import { type ColumnRanges, computeColumnRanges } from "../kernels/dense.ts";
import type { DenseMatrix } from "../table.ts";
import { isRecord } from "./axis.ts";
import { assertWithinLimit } from "./limits.ts";
import { validateNumber } from "./scalars.ts";
import { isArrayLike, type Vector, validateList } from "./vectors.ts";

/** An ml-matrix `Matrix`, typed structurally so that one from another copy of the library is accepted. */
export interface MatrixLike {
  readonly rows: number;
  readonly columns: number;
  get(row: number, column: number): number;
}

export type TableInput = ArrayLike<Vector> | MatrixLike | { data: Vector; rows: number; columns: number };

export interface CheckedTable extends DenseMatrix, ColumnRanges {}

export function allocateTable(name: string, rows: number, columns: number): DenseMatrix {
  assertWithinLimit("outcomes", name, rows);
  assertWithinLimit("columns", name, columns);
  assertWithinLimit("cells", name, rows * columns);
  return { data: new Float64Array(rows * columns), rows, columns };
}

/** Converts to the matrix type of the public API. */
export function toMatrix({ data, rows, columns }: DenseMatrix): Matrix {
  return Matrix.from1DArray(rows, columns, data);
}

/** Validates `row` and stores it as row i. */
export function setRow(name: string, { data, columns }: DenseMatrix, i: number, row: unknown): void {
  const entries =
    isArrayLike(row) && row.length === columns ? row : validateList(`${name}[${i}]`, row, columns);
  for (let j = 0; j < columns; j++) {
    const x = entries[j];
    data[i * columns + j] = typeof x === "number" ? x : validateNumber(`${name}[${i}][${j}]`, x);
  }
}

/** Computes the column ranges, and throws if an entry is not finite. */
export function checkTable(name: string, table: DenseMatrix): CheckedTable {
  const { data, rows, columns } = table;
  const ranges = computeColumnRanges(table);
  if (ranges) {
    const { minima, maxima, means, deviations } = ranges;
    return { data, rows, columns, minima, maxima, means, deviations };
  }
  const index = data.findIndex((x) => !Number.isFinite(x));
  if (index < 0)
    throw createInputError(`${name} has entries so large that their sum overflows; rescale them.`);
  const [row, column] = [Math.floor(index / columns), index % columns];
  throw createInputError(`${name}[${row}][${column}] is ${data[index]}; it must be a finite number.`);
}

/** A validated row-major copy. */
export function validateTable(name: string, input: unknown): CheckedTable {
  return checkTable(name, copyTable(name, input));
}

/** A row-major copy, whose entries need not be finite. */
export function copyTable(name: string, input: unknown): DenseMatrix {
  if (isArrayLike(input)) {
    const rows = validateList(name, input);
    const table = allocateTable(name, rows.length, validateList(`${name}[0]`, rows[0]).length);
    for (let i = 0; i < table.rows; i++) setRow(name, table, i, rows[i]);
    return table;
  }
  if (!isRecord(input) || !("rows" in input)) {
    throw createInputError(
      `${name} is ${formatValue(input)}; give an array of rows, a Matrix, or { data, rows, columns }.`,
    );
  }
  const rows = validateNumber(`${name}.rows`, input.rows, "size");
  const columns = validateNumber(`${name}.columns`, input.columns, "size");
  const table = allocateTable(name, rows, columns);
  const { data, get } = input;
  if (typeof get !== "function" && !(isArrayLike(data) && data.length === rows * columns)) {
    throw createInputError(
      `${name}.data must be an array of ${rows} × ${columns} numbers in row-major order.`,
    );
  }
  // A matrix with `get` may store its data in any order.
  if (typeof get !== "function" && data instanceof Float64Array) {
    table.data.set(data);
    return table;
  }
  for (let i = 0, index = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++, index++) {
      const x: unknown =
        typeof get === "function" ? get.call(input, i, j) : (data as ArrayLike<unknown>)[index];
      table.data[index] = typeof x === "number" ? x : validateNumber(`${name}[${i}][${j}]`, x);
    }
  }
  return table;
}
