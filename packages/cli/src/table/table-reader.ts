import { formatCount } from "@gefkit/display";
import { createInputError, formatList, formatValue, GefError } from "@gefkit/numerics";
import type { Input, InputOptions } from "../io/input.ts";
import type { ProgressLine } from "../io/progress.ts";
import type { Session } from "../io/session.ts";
import { assertDecompressedSize } from "../io/size-limits.ts";
import { type ExpectedColumns, hasValidWidth, inferLayout, isRepeatedHeader, type Layout } from "./layout.ts";
import { createNameLookup, type NameLookup } from "./names.ts";
import { NumberParser } from "./number-parser.ts";
import { isMissing, isNumeric } from "./numbers.ts";
import { isBlank, isEmptyRow, isQuoted, type Row, removeEmptyCells, splitRows } from "./rows.ts";
import { isTotalsRow } from "./totals-row.ts";

const MIN_PREFIX_LENGTH = 2 ** 18;
const MIN_PREFIX_LINES = 20;
const MAX_ROW_LENGTH = 2 ** 24;
const QUOTE_ERROR =
  'a quote is unclosed, or text follows the closing quote; write a quote inside quotes as ""';

export async function openTable(
  session: Session,
  path: string,
  options: InputOptions,
  expected: ExpectedColumns,
): Promise<TableReader> {
  const input = session.openInput(path, options);
  const prefix = await readPrefix(input);
  const layout = inferLayout(prefix, expected, input.delimiter);
  if (layout?.header.raw.includes("\0"))
    input.warnings.add(
      `${input.name} has a NUL in its header; if it is UTF-16 without a byte-order mark, set --encoding.`,
    );
  if (layout) return new TableReader(input, layout, session.progress, options);
  if (isBlank(prefix)) throw createInputError(`${input.name} is empty; it needs a header and data rows.`);
  throw createInputError(
    `${input.name}, row 1: no header was found; check that it is a table, with its quotes closed.`,
  );
}

/** Streams the rows of a file. Its errors name the file, the row and the column. */
export class TableReader {
  readonly name: string;
  readonly input: Input;
  readonly layout: Layout;
  readonly numberParser: NumberParser;
  readonly findColumns: NameLookup;
  /** Set before the last pass, so that a pipe is not buffered in memory. */
  isLastPass = false;
  readonly #progress: ProgressLine;

  constructor(input: Input, layout: Layout, progress: ProgressLine, { decimal }: InputOptions) {
    this.name = input.name;
    this.input = input;
    this.layout = layout;
    this.findColumns = createNameLookup(layout.names);
    this.#progress = progress;
    // In semicolon-delimited files, a point is often the thousands separator.
    const defaultMark = layout.delimiter === ";" ? undefined : ".";
    this.numberParser = new NumberParser(decimal && (decimal === "point" ? "." : ","), defaultMark);
    if (layout.header.hasQuoteError) throw this.createError(layout.header, QUOTE_ERROR);
  }

  /** The index of the column with this name, which must be unique. */
  getColumn(name: string): number {
    const { header, names } = this.layout;
    const [first, second] = this.findColumns(name);
    if (first === undefined) {
      const available = formatList(names.filter(Boolean), 20);
      throw this.createError(header, `no column is named ${formatValue(name)}; the header has ${available}`);
    }
    this.input.checkEncoding(names[first]);
    if (second === undefined) return first;
    const reason = `columns ${first + 1} and ${second + 1} are both named ${formatValue(name)}; rename one`;
    throw this.createError(header, reason);
  }

  getSampleCells(column: number): string[] {
    return this.layout.sample.map((row) => row.cells[column] ?? "");
  }

  /** Whether the column's sample has text and no number. */
  isTextColumn(column: number): boolean {
    const isAbsent = (row: Row) => {
      const cell = row.cells[column] ?? "";
      return isBlank(cell) || (isMissing(cell) && !this.isQuoted(row, column));
    };
    return !this.getSampleCells(column).some(isNumeric) && !this.layout.sample.every(isAbsent);
  }

  isQuoted(row: Row, column: number): boolean {
    return isQuoted(row, column, this.layout.delimiter);
  }

  /** Whether a row is after the header and not empty. In a single column, pandas writes a missing value as "". */
  isDataRow(row: Row): boolean {
    const { header, names } = this.layout;
    return row.number > header.number && (!isEmptyRow(row) || (names.length === 1 && row.raw.includes('"')));
  }

  readNumber(row: Row, column: number, suggestion = "correct it, or remove the row"): number {
    const value = this.numberParser.parseCell(row, column);
    if (Number.isFinite(value)) return value;
    const cell = row.cells[column];
    if (isMissing(cell)) throw this.createMissingError(row, column);
    const hasUnit = !isNumeric(cell) && isNumeric(cell.replace(/[%\p{Sc}]/gu, ""));
    const remedy = hasUnit ? "save the column as plain numbers, with no % or currency" : suggestion;
    throw this.createError(row, `${formatValue(cell)} is not a finite number; ${remedy}`, column);
  }

  readNonnegative(row: Row, column: number): number {
    const value = this.readNumber(row, column);
    if (value >= 0) return value;
    throw this.createError(row, `${value} is negative; it must be 0 or more`, column);
  }

  /**
   * Visits each data row that `isSelected`, and returns the number of data rows, selected or not. The numbers
   * that `visit` reads are provisional until the promise resolves: see `NumberParser`.
   */
  async forEachRow(visit: (row: Row) => void, isSelected?: (row: Row) => boolean): Promise<number> {
    const { names, header, sample } = this.layout;
    let rowCount = 0;
    let previousNumber = header.number;
    let lastSelected: Row | undefined;
    for await (const rows of this.readBatches("Reading")) {
      for (const row of rows) {
        if (!this.isDataRow(row)) continue;
        // In a single column, an empty row before a value is indistinguishable from an empty cell.
        if (names.length === 1 && row.number > previousNumber + 1)
          throw this.createMissingError({ number: previousNumber + 1, cells: [""] }, 0);
        this.#assertWellFormed(row);
        previousNumber = row.number;
        rowCount++;
        if (isSelected && !isSelected(row)) continue;
        if (rowCount <= sample.length) this.#assertNotTotals(row);
        visit(row);
        lastSelected = row;
      }
    }
    if (lastSelected?.number === previousNumber) this.#assertNotTotals(lastSelected);
    const conflict = this.numberParser.getMarkConflict();
    if (!conflict) return rowCount;
    const { rowNumber, cell, reason, column } = conflict;
    throw this.createError({ number: rowNumber }, `${formatValue(cell)} ${reason}`, column);
  }

  /** Yields every row, including titles and empty rows. `action` labels the progress line. */
  async *readBatches(action: string): AsyncGenerator<Row[]> {
    const { preamble, firstRowNumber, delimiter } = this.layout;
    let [remainder, number, offset] = ["", firstRowNumber, 0];
    for await (const text of this.input.readText(this.isLastPass)) {
      // `join` gives a flat string, which V8 indexes faster than the rope that `+` gives.
      const pending = [remainder, text.slice(Math.max(0, preamble.length - offset))].join("");
      const batch = splitRows(pending, delimiter, number);
      offset += text.length;
      remainder = batch.remainder;
      number += batch.rows.length;
      if (remainder.length > MAX_ROW_LENGTH)
        throw new GefError(
          "too-large",
          `${this.name}, row ${number}: the row exceeds 16 MB; a quote may be unclosed.`,
        );
      if (this.input.isCompressed)
        assertDecompressedSize(this.name, "rows", number - 1 - this.layout.header.number);
      const { fractionRead } = this.input.source;
      const percentage = fractionRead === undefined ? "" : `, ${Math.floor(100 * fractionRead)}%`;
      this.#progress.setTextThrottled(
        () => `${action} ${this.name}: ${formatCount(number - 1, "row")}${percentage}`,
      );
      yield this.#removePadding(batch.rows);
    }
    if (remainder === "") return;
    const lastBatch = splitRows(`${remainder}\n`, delimiter, number);
    if (lastBatch.remainder !== "") throw this.createError({ number }, QUOTE_ERROR);
    yield this.#removePadding(lastBatch.rows.map((row) => ({ ...row, raw: remainder })));
  }

  formatLocation({ number }: Pick<Row, "number">, column?: number): string {
    if (column === undefined) return `${this.name}, row ${number}`;
    const name = this.layout.names[column];
    return `${this.name}, row ${number}, column ${name ? formatValue(name) : column + 1}`;
  }

  createError(row: Pick<Row, "number">, reason: string, column?: number): GefError {
    return createInputError(`${this.formatLocation(row, column)}: ${reason}.`);
  }

  createMissingError(row: Pick<Row, "number" | "cells">, column: number): GefError {
    const cell = row.cells[column];
    const reason = isBlank(cell) ? "the cell is empty" : `${formatValue(cell)} marks a missing value`;
    return this.createError(row, `${reason}; fill it in, or remove the row`, column);
  }

  createNoRowsError(): GefError {
    return this.createError(this.layout.header, "the header has no rows after it");
  }

  #removePadding(rows: Row[]): Row[] {
    const { delimiter, names } = this.layout;
    if (delimiter !== " ") return rows;
    return rows.map((row) => (row.cells.length > names.length ? removeEmptyCells(row) : row));
  }

  #assertNotTotals(row: Row): void {
    if (isTotalsRow(this.layout, row))
      throw this.createError(
        row,
        "this is a row of totals; remove it or, if it is data, give it another label",
      );
  }

  #assertWellFormed(row: Row): void {
    const { layout } = this;
    const { length } = layout.names;
    if (row.hasQuoteError) throw this.createError(row, QUOTE_ERROR);
    if (isRepeatedHeader(layout, row))
      throw this.createError(row, "the header is repeated here; remove the row");
    if (hasValidWidth(layout, row)) return;
    const suggestion =
      row.cells.length < length
        ? "complete the row, or remove it"
        : `quote the cells that contain ${formatValue(layout.delimiter)}, or name the extra column (possibly row names)`;
    const expected = `the header in row ${layout.header.number} has ${formatCount(length, "column")}`;
    throw this.createError(row, `${formatCount(row.cells.length, "cell")}, but ${expected}; ${suggestion}`);
  }
}

/** Reads enough text to infer the layout. */
async function readPrefix(input: Input): Promise<string> {
  let [prefix, lineCount] = ["", 0];
  for await (const text of input.readText(false)) {
    prefix += text;
    lineCount += text.match(/\r\n?|\n/g)?.length ?? 0;
    if (prefix.length >= (lineCount < MIN_PREFIX_LINES ? MAX_ROW_LENGTH : MIN_PREFIX_LENGTH)) return prefix;
  }
  return `${prefix}\n`;
}
