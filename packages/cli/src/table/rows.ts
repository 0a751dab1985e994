// Splits delimited text into rows and cells.
import Papa, { type ParseStepResult } from "papaparse";

export interface Row {
  /** One-based, and counting titles and empty rows, as in a spreadsheet. */
  readonly number: number;
  /** The source text, with its line terminator. */
  readonly raw: string;
  readonly hasQuoteError: boolean;
  readonly cells: readonly string[];
}

/** Parses the rows that end within `text`. `remainder` is the incomplete last row. */
export function splitRows(text: string, delimiter: string, firstRowNumber: number, maxRows = Infinity) {
  // The parser splits at \n only. This replacement keeps every offset, and leaves a final \r, as \n may follow.
  const lines = text.includes("\r") ? text.replace(/\r(?!\n|$)/g, "\n") : text;
  const rows: Row[] = [];
  let start = 0;
  const addRow = ({ data: [cells], errors, meta }: ParseStepResult<string[][]>) => {
    const last = cells.length - 1;
    if (cells[last].endsWith("\r")) cells[last] = cells[last].slice(0, -1);
    const raw = text.slice(start, meta.cursor);
    rows.push({ number: firstRowNumber + rows.length, cells, raw, hasQuoteError: errors.length > 0 });
    start = meta.cursor;
    if (rows.length === maxRows) parser.abort();
  };
  // `fastMode` is slower on this input.
  const parser = new Papa.Parser({ delimiter, newline: "\n", fastMode: false, step: addRow });
  parser.parse(lines, 0, true);
  // The parser outlives this call. If it retained the rows, garbage collection would double the run time.
  return { rows: rows.splice(0), remainder: text.slice(start) };
}

/** papaparse does not report quoting, so this finds the cell's offset in the source text. */
export function isQuoted({ raw, cells }: Row, column: number, delimiter: string): boolean {
  if (!raw.includes('"')) return false;
  let offset = 0;
  for (let j = 0; ; j++) {
    if (delimiter === " " && cells[j] !== "") while (raw[offset] === " ") offset++;
    const hasQuotes = raw[offset] === '"';
    if (j === column) return hasQuotes;
    const length = hasQuotes ? cells[j].replaceAll('"', '""').length + 2 : cells[j].length;
    offset = raw.indexOf(delimiter, offset + length) + 1;
  }
}

/** For columns that are aligned with runs of spaces. */
export function removeEmptyCells(row: Row): Row {
  return { ...row, cells: row.cells.filter(Boolean) };
}

export function isBlank(cell: string): boolean {
  return cell.trim() === "";
}

export function isEmptyRow({ cells }: Row): boolean {
  return cells.every(isBlank);
}

/** The number of cells, without the trailing blank ones. */
export function getTrimmedLength(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => !isBlank(cell)) + 1;
}
