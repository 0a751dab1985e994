// Reads --targets: one row under a header, rows of name and value, or rows of variable, level and value.
import { assertWithinLimit, formatList } from "@gefkit/numerics";
import { computeRoundingError } from "../rounding.ts";
import { unescapeFormulas } from "../table/formulas.ts";
import { toSlug } from "../table/names.ts";
import { isMissing, isNumeric } from "../table/numbers.ts";
import { isBlank, type Row } from "../table/rows.ts";
import type { TableReader } from "../table/table-reader.ts";
import type { Target } from "./targets.ts";

// Conventional header names, as slugs.
const NAME_HEADER = /^(name|variable|var|column|term|index|covariate)$/;
const LEVEL_HEADER = /^(level|category)$/;
const COMMENT_HEADER = /^(notes?|comments?|source|description|units?)$/;
const PERCENT_HEADER = /percent|pct|%/;
const TOTAL_HEADER = /^(population|pop)?(totals?|sum)$/;
/** In order of precedence. In long format, "value" may be the level. */
const VALUE_HEADERS = [
  /^(share|proportion|prop|fraction|mean|target)s?$/,
  PERCENT_HEADER,
  TOTAL_HEADER,
  /^(counts?|freq|frequency|n|population)$/,
  /^values?$/,
];

/** The term is the first of `candidateNames` whose column is in the data. */
export type ListedTarget = Omit<Target, "name"> & { readonly candidateNames: readonly string[] };

interface ListColumns {
  readonly name: number;
  readonly level: number | undefined;
  readonly value: number;
}

export async function readTargetsFile(table: TableReader): Promise<ListedTarget[]> {
  const { names, header, sample } = table.layout;
  const columns = [...names.keys()].filter((j) => j > 0 || names[j] !== "");
  const list = findListColumns(table, columns);
  if (!list && sample.length > 1)
    throw table.createError(
      sample[1],
      "targets must be one row under their names, or rows of a name, an optional level and a value; for the means of many rows, use --reference and --match",
    );
  const unused = list ? columns.filter((j) => !Object.values(list).includes(j)).map((j) => names[j]) : [];
  if (unused.length > 0) table.input.warnings.add(`${table.name}: unused columns: ${formatList(unused)}.`);

  // A number in the header makes it a target, except for the "0" that heads an unnamed pandas Series.
  const isSeries = list && names[list.value] === "0" && NAME_HEADER.test(toSlug(names[list.name]));
  const hasHeader = !list || !isValue(names[list.value]) || names[list.name] === "" || isSeries;
  const targets: ListedTarget[] = [];
  const addTargets = (row: Row) => {
    if (list) {
      const candidateNames = listCandidateNames(table, row, list);
      targets.push({
        candidateNames,
        ...readValue(table, row, list.value, hasHeader ? names[list.value] : ""),
      });
    } else
      for (const j of columns) targets.push({ candidateNames: [names[j]], ...readValue(table, row, j, "") });
    assertWithinLimit("columns", table.name, targets.length);
  };
  if (!hasHeader) addTargets(header);
  await table.forEachRow(addTargets);
  if (targets.length === 0) throw table.createNoRowsError();
  for (const { candidateNames } of targets) table.input.checkEncoding(candidateNames[0]);
  return targets;
}

function isValue(cell: string): boolean {
  return isNumeric(cell.replace("%", ""));
}

/** Returns undefined unless each row is one target. `columns` excludes the row names. */
function findListColumns(table: TableReader, columns: readonly number[]): ListColumns | undefined {
  const { names, sample } = table.layout;
  const getCells = (j: number) => (sample.length > 0 ? table.getSampleCells(j) : [names[j]]);
  const findHeader = (pattern: RegExp, among: readonly number[]) =>
    among.find((j) => pattern.test(toSlug(names[j])));
  const numeric = columns.filter((j) => getCells(j).some(isValue));
  const text = [...names.keys()].filter((j) => !getCells(j).some(isValue) && !getCells(j).every(isMissing));
  const namedValue = VALUE_HEADERS.map((pattern) => findHeader(pattern, numeric)).find(
    (j) => j !== undefined,
  );

  const namedName = findHeader(NAME_HEADER, text);
  if (sample.length < 2 && numeric.length > 1 && namedName === undefined) return undefined;
  // The levels in a table of frequencies may be numbers.
  const isFrequencyTable = columns.length === 2 && namedValue === columns[1];
  const name =
    namedName ??
    text.find((j) => columns.includes(j)) ??
    text[0] ??
    (isFrequencyTable ? columns[0] : undefined);
  if (name === undefined) return undefined;
  const isLongFormat = columns.length === 3 && name === columns[0];
  const value = namedValue ?? (numeric.length === 1 || isLongFormat ? numeric.at(-1) : undefined);
  if (value === undefined) return undefined;

  const others = columns.filter((j) => j !== name && j !== value);
  const nonLevelHeaders = [COMMENT_HEADER, ...VALUE_HEADERS.slice(0, -1)];
  const isLevel = (j: number) =>
    j === name + 1 && !nonLevelHeaders.some((pattern) => pattern.test(toSlug(names[j])));
  return { name, value, level: findHeader(LEVEL_HEADER, others) ?? others.find(isLevel) };
}

function listCandidateNames(table: TableReader, row: Row, columns: ListColumns): string[] {
  const { names, sample } = table.layout;
  const readText = (column: number) => unescapeFormulas(row.cells[column]).trim();
  const name = readText(columns.name);
  if (name === "") throw table.createMissingError(row, columns.name);
  if (columns.level !== undefined) {
    const level = readText(columns.level);
    // NA and "mean" stand for no level, unless the variable has other rows.
    const isOnlyRow =
      table.getSampleCells(columns.name).filter((cell) => cell === row.cells[columns.name]).length < 2;
    const isPlaceholder = (isMissing(level) && !table.isQuoted(row, columns.level)) || /^mean$/i.test(level);
    return [isBlank(level) || (isPlaceholder && isOnlyRow) ? name : `${name}:${level}`];
  }
  // pandas' value_counts() and R's table() put the variable in the header, and its levels in the rows.
  const heading = names[columns.name];
  if (heading !== "") return NAME_HEADER.test(toSlug(heading)) ? [name] : [name, `${heading}:${name}`];
  // With one row and one column, either the row name or the header may be the term.
  return sample.length === 1 ? [name, names[columns.value]] : [name];
}

function readValue(table: TableReader, row: Row, column: number, heading: string) {
  const cell = row.cells[column];
  const value = table.readNumber({ ...row, cells: row.cells.with(column, cell.replace("%", "")) }, column);
  const isPercent = cell.includes("%") || PERCENT_HEADER.test(toSlug(heading));
  const unit = isPercent ? "percent" : TOTAL_HEADER.test(toSlug(heading)) ? "total" : "unknown";
  return { value, roundingError: computeRoundingError(cell, value), unit } as const;
}
