// Writes a file's rows again in its own dialect, with one more column.
import { formatValue } from "@gefkit/numerics";
import Papa from "papaparse";
import { continuesSignedNumber, escapeFormulas, needsEscaping } from "./formulas.ts";
import type { DecimalMark } from "./numbers.ts";
import type { Row } from "./rows.ts";
import type { TableReader } from "./table-reader.ts";

const LINE_TERMINATOR = /\r?\n$|\r$/;
/** The mark in a number such as 1.125 could be a thousands separator. A trailing zero rules that out. */
const AMBIGUOUS_NUMBER = /^-?[1-9]\d{0,2}\.\d{3}$/;

export function assertColumnIsNew(table: TableReader, name: string): void {
  if (table.findColumns(name).length === 0) return;
  const reason = `a column is already named ${formatValue(name)}; name the new one with --out-column`;
  throw table.createError(table.layout.header, reason);
}

/** `values` has an entry for each data row that `isSelected`. The other data rows are omitted. */
export async function* appendColumn(
  table: TableReader,
  name: string,
  values: ArrayLike<number>,
  isSelected: (row: Row) => boolean = () => true,
): AsyncGenerator<string> {
  const { preamble, delimiter, header, headerWidth, rowWidth } = table.layout;
  const mark = table.numberParser.mark ?? inferDecimalMark(table);
  const width = Math.max(headerWidth, rowWidth);
  const isHeaderQuoted = header.raw.trimEnd().endsWith('"');
  const headerCell = Papa.unparse([[escapeFormulas(name)]], { delimiter, quotes: isHeaderQuoted });
  const formatField = (value: number) => {
    const text = String(value).replace(AMBIGUOUS_NUMBER, "$&0").replace(".", mark);
    return mark === delimiter ? `"${text}"` : text;
  };
  // Rows with fewer trailing delimiters than others are padded, so that the new column is aligned.
  const getPadding = (cellCount: number) => delimiter.repeat(delimiter === " " ? 1 : 1 + width - cellCount);

  let valueIndex = 0;
  yield preamble;
  table.isLastPass = true;
  for await (const rows of table.readBatches("Writing the rows of")) {
    let text = "";
    for (const row of rows) {
      if (row.number === header.number) text += formatRow(table, row, getPadding(headerWidth) + headerCell);
      else if (!table.isDataRow(row)) text += formatRow(table, row, "");
      else if (isSelected(row))
        text += formatRow(table, row, getPadding(row.cells.length) + formatField(values[valueIndex++]));
    }
    table.input.checkEncoding(text);
    yield text;
  }
}

/** For a file whose used columns have only integers. */
function inferDecimalMark(table: TableReader): DecimalMark {
  const { delimiter, sample } = table.layout;
  const hasCell = (pattern: RegExp) => sample.some(({ cells }) => cells.some((cell) => pattern.test(cell)));
  if (delimiter === "," || hasCell(/^\s*-?\d*\.\d+\s*$/)) return ".";
  return delimiter === ";" || hasCell(/^\s*-?\d*,\d+\s*$/) ? "," : ".";
}

/** The row's source text, unless a cell needs escaping, with `suffix` before the line terminator. */
function formatRow(table: TableReader, row: Row, suffix: string): string {
  const { raw, cells } = row;
  const [terminator] = LINE_TERMINATOR.exec(raw.slice(-2)) ?? [""];
  const quotesSecondCell = continuesSignedNumber(cells);
  if (!quotesSecondCell && !cells.some(needsEscaping))
    return raw.slice(0, raw.length - terminator.length) + suffix + terminator;
  const escaped = cells.map(escapeFormulas);
  const quotes = cells.map(
    (cell, j) => needsEscaping(cell) || (j === 1 && quotesSecondCell) || table.isQuoted(row, j),
  );
  return Papa.unparse([escaped], { delimiter: table.layout.delimiter, quotes }) + suffix + terminator;
}
