// Infers the delimiter and the header from the start of a file.
import { unescapeFormulas } from "./formulas.ts";
import { createNameLookup } from "./names.ts";
import { isNumeric } from "./numbers.ts";
import { getTrimmedLength, isBlank, isEmptyRow, type Row, removeEmptyCells, splitRows } from "./rows.ts";

/** In order of precedence: commas and spaces are the most likely to occur inside cells. */
const DELIMITERS = ["\t", ";", "|", ",", " "];
const SAMPLE_ROW_COUNT = 200;
const MAX_TITLE_ROWS = 8;
/** A byte-order mark, and Excel's `sep=` line. */
const PREAMBLE = /^\uFEFF?(?:"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n))?/i;

/** The possible names of each column that the caller expects. They identify the header. */
export type ExpectedColumns = readonly (readonly string[])[];

export interface Layout {
  /** The text before the first row. */
  readonly preamble: string;
  readonly firstRowNumber: number;
  readonly delimiter: string;
  readonly header: Row;
  /** The name of each column. R's row names, which have no header cell, get "". */
  readonly names: readonly string[];
  /** Cell counts of the header and of most rows. Trailing delimiters make them exceed `names.length`. */
  readonly headerWidth: number;
  readonly rowWidth: number;
  /** The first non-empty rows after the header. */
  readonly sample: readonly Row[];
}

/** Returns undefined if `text` has no complete row. */
export function inferLayout(
  text: string,
  expected: ExpectedColumns,
  knownDelimiter: string | undefined,
): Layout | undefined {
  const [preamble, declaredDelimiter] = PREAMBLE.exec(text) as RegExpExecArray;
  const firstRowNumber = declaredDelimiter ? 2 : 1;
  const buildLayouts = (delimiter: string) => {
    const { rows } = splitRows(text.slice(preamble.length), delimiter, firstRowNumber, SAMPLE_ROW_COUNT);
    const nonEmpty = (delimiter === " " ? rows.map(removeEmptyCells) : rows).filter(
      (row) => !isEmptyRow(row),
    );
    if (nonEmpty.length === 0) return [];
    return [{ preamble, firstRowNumber, delimiter, ...inferColumns(nonEmpty, delimiter, expected) }];
  };
  const delimiter = knownDelimiter ?? declaredDelimiter;
  if (delimiter) return buildLayouts(delimiter)[0];
  const [best] = DELIMITERS.flatMap(buildLayouts).sort(
    (a, b) => b.matchCount - a.matchCount || computeConsistency(b) - computeConsistency(a),
  );
  if (best?.names.length !== 1) return best;
  // A single column has no delimiter, so use the conventional one for its decimal mark.
  return buildLayouts(best.sample.some(({ cells }) => cells[0].includes(",")) ? ";" : ",")[0];
}

/** Whether a row has a cell for each column, and no content beyond the header. */
export function hasValidWidth({ names, headerWidth, rowWidth }: Layout, { cells }: Row): boolean {
  if (cells.length === headerWidth || cells.length === names.length) return true;
  return cells.length === rowWidth && cells.length > names.length && getTrimmedLength(cells) <= names.length;
}

/** Concatenated files have headers among their rows. */
export function isRepeatedHeader({ header }: Layout, row: Row): boolean {
  return header.cells.every((cell, j) => cell === row.cells[j]) && isTextRow(row);
}

/** Any text parses as a single column, so that layout scores less than one valid row of another. */
function computeConsistency(layout: Layout): number {
  if (layout.header.hasQuoteError) return 0;
  const validCount = layout.sample.filter((row) => !row.hasQuoteError && hasValidWidth(layout, row)).length;
  return layout.names.length > 1 ? validCount : Math.min(validCount, 0.5);
}

function inferColumns(rows: readonly Row[], delimiter: string, expected: ExpectedColumns) {
  const { header, matchCount } = findHeader(rows, expected);
  const sample = rows.filter((row) => row.number > header.number);
  const cells = hasRowNames(header, sample, delimiter) ? ["", ...header.cells] : header.cells;
  const rowWidth = computeMode(sample.map((row) => row.cells.length));
  const names = cells.slice(0, getTrimmedLength(cells)).map((name) => unescapeFormulas(name).trim());
  return { header, matchCount, sample, names, headerWidth: cells.length, rowWidth };
}

/** The first row after the titles, unless a text row has more of the expected columns. */
function findHeader(rows: readonly Row[], expected: ExpectedColumns): { header: Row; matchCount: number } {
  const scoreHeader = (header: Row) => {
    const findColumns = createNameLookup(header.cells);
    const matches = expected.filter((names) => names.some((name) => findColumns(name).length > 0));
    return { header, matchCount: matches.length };
  };
  const first = scoreHeader(skipTitles(rows));
  if (first.matchCount === expected.length) return first;
  return rows
    .filter(isTextRow)
    .map(scoreHeader)
    .reduce((best, next) => (next.matchCount > best.matchCount ? next : best), first);
}

/** A title has fewer cells than the table. With one cell fewer, it may be a header without the row names. */
function skipTitles(rows: readonly Row[]): Row {
  const width = computeMode(rows.map(({ cells }) => getTrimmedLength(cells)));
  const isFullWidth = ({ cells }: Row) => getTrimmedLength(cells) >= width;
  const isSparse = ({ cells }: Row) => cells.filter((cell) => !isBlank(cell)).length < width - 1;
  const isBeforeHeader = (index: number) =>
    rows.slice(index + 1, index + 1 + MAX_TITLE_ROWS).some((row) => isFullWidth(row) && isTextRow(row));
  const isTitle = (row: Row, index: number) => isSparse(row) || (!isFullWidth(row) && isBeforeHeader(index));
  return rows.find((row, index) => !isTitle(row, index)) ?? rows[0];
}

/** Whether a row has no number. The header of an unnamed pandas Series, ",0", counts as text. */
function isTextRow({ cells }: Row): boolean {
  return !cells.some(isNumeric) || (cells.length === 2 && cells[0] === "" && cells[1] === "0");
}

/**
 * R omits the header cell of the row names. Unquoted decimal commas also add a cell, and so does an unnamed last
 * column; so unquoted row names must be text, or integers like R's defaults.
 */
function hasRowNames(header: Row, sample: readonly Row[], delimiter: string): boolean {
  const { length } = header.cells;
  const longerRows = sample.filter(({ cells }) => cells.length === length + 1);
  const hasName = ({ cells: [first] }: Row) => /^\s*\d+$/.test(first) || !isNumeric(first);
  return (
    2 * longerRows.length > sample.length &&
    longerRows.some(({ cells }) => !isBlank(cells[length])) &&
    new Set(longerRows.map(({ cells }) => cells[0])).size === longerRows.length &&
    ((delimiter !== "," && length > 1 && longerRows.every(hasName)) ||
      [header, ...longerRows].every(({ raw }) => raw.startsWith('"')))
  );
}

/** A tie goes to the larger value. */
function computeMode(values: readonly number[]): number {
  const groups = [...Map.groupBy(values, (value) => value).values()];
  return groups.sort((a, b) => b.length - a.length || b[0] - a[0])[0]?.[0] ?? 0;
}
