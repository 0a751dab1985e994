// Computes targets as the means of reference rows.
import { assertWithinLimit, CompensatedSum, createInputError, formatValue } from "@gefkit/numerics";
import { LevelEncoder } from "../table/levels.ts";
import { toSlug } from "../table/names.ts";
import { isMissing, isNumeric } from "../table/numbers.ts";
import type { Row } from "../table/rows.ts";
import type { TableReader } from "../table/table-reader.ts";
import type { Target } from "./targets.ts";
import { RowFilter, resolveTerm, TermEvaluator } from "./terms.ts";

/** Conventional names of survey weights, as slugs. */
const WEIGHT_NAME = /^(pw|w|wt.*|.*(wt|wgt|wght|weights?)\d*)$/;

export interface ReferenceOptions {
  readonly referenceWhere?: string[];
  /** False after --no-reference-measure. */
  readonly referenceMeasure?: string | false;
  readonly measure?: string;
}

export interface ReferenceSummary {
  readonly rows: number;
  /** The column of weights, or null if the rows were not weighted. */
  readonly measure: string | null;
}

interface Accumulator {
  addRow(row: Row, weight: number): void;
  /** The weighted sum of each term. */
  getSums(): [name: string, sum: number][];
}

/** Returns the mean of each term in `names`. A categorical column, or COLUMN:*, gives the share of each level. */
export async function computeReferenceMeans(
  table: TableReader,
  names: readonly string[],
  options: ReferenceOptions,
): Promise<{ means: Target[][]; summary: ReferenceSummary }> {
  const filter = new RowFilter(table, "--reference-where", options.referenceWhere);
  const measureColumn = findMeasureColumn(table, names, options);
  const accumulators = names.map((name) => {
    const { column, level } = resolveTerm(table, name);
    if (level === "*") return createLevelAccumulator(table, column, name.slice(0, -2));
    if (level === undefined && isCategorical(table, column))
      return createLevelAccumulator(table, column, name);
    return createTermAccumulator(table, name, filter);
  });
  const totalWeight = new CompensatedSum();
  const rows = await filter.forEachRow((row) => {
    const weight = measureColumn === undefined ? 1 : table.readNonnegative(row, measureColumn);
    totalWeight.add(weight);
    for (const { addRow } of accumulators) addRow(row, weight);
  });
  const measure = measureColumn === undefined ? null : table.layout.names[measureColumn];
  if (!(totalWeight.value > 0 && totalWeight.value < Infinity))
    throw createInputError(
      `${table.name}: the reference weights in ${formatValue(measure)} sum to ${totalWeight.value}; the sum must be positive and finite.`,
    );
  const means = accumulators.map(({ getSums }) =>
    getSums().map(([name, sum]): Target => ({ name, value: sum / totalWeight.value, roundingError: 0 })),
  );
  return { means, summary: { rows, measure } };
}

function findMeasureColumn(table: TableReader, terms: readonly string[], options: ReferenceOptions) {
  const { referenceMeasure, measure } = options;
  if (referenceMeasure === false) return undefined;
  if (referenceMeasure !== undefined) return table.getColumn(referenceMeasure);
  if (measure !== undefined && table.findColumns(measure).length > 0) return table.getColumn(measure);
  const termColumns = terms.map((term) => resolveTerm(table, term).column);
  const candidate = table.layout.names.find(
    (name, j) => WEIGHT_NAME.test(toSlug(name)) && !termColumns.includes(j),
  );
  if (candidate !== undefined)
    table.input.warnings.add(
      `${table.name}: the reference rows were not weighted by ${formatValue(candidate)}; pass --reference-measure with that column, or --no-reference-measure.`,
    );
  return undefined;
}

/**
 * Text is categorical. So are quoted numbers in a file that does not quote its other numbers, such as R's factors.
 * Excel is the exception: it often stores numbers as text by accident.
 */
function isCategorical(table: TableReader, column: number): boolean {
  if (table.isTextColumn(column)) return true;
  const { sample, delimiter } = table.layout;
  const rows = sample.filter(({ cells }) => !isMissing(cells[column] ?? ""));
  const hasOptionalQuotes = (row: Row) =>
    table.isQuoted(row, column) && !row.cells[column].includes(delimiter);
  const hasUnquotedNumber = (row: Row) =>
    row.cells.some((cell, j) => isNumeric(cell) && !table.isQuoted(row, j));
  return table.input.format !== "xlsx" && rows.every(hasOptionalQuotes) && rows.some(hasUnquotedNumber);
}

function createTermAccumulator(table: TableReader, name: string, filter: RowFilter): Accumulator {
  const evaluator = new TermEvaluator(table, [name]);
  const sum = new CompensatedSum();
  return {
    addRow: (row, weight) => sum.add(weight * evaluator.evaluateTerm(row, 0)),
    getSums() {
      evaluator.assertMatched(0, filter);
      return [[name, sum.value]];
    },
  };
}

function createLevelAccumulator(table: TableReader, column: number, name: string): Accumulator {
  const encoder = new LevelEncoder(table, column);
  const sums: CompensatedSum[] = [];
  const subject = `${table.name}, with a column for each level of ${name},`;
  return {
    addRow(row, weight) {
      const index = encoder.encodeRow(row, true);
      sums[index] ??= new CompensatedSum();
      sums[index].add(weight);
      assertWithinLimit("columns", subject, sums.length);
    },
    getSums: () =>
      sums
        .map((sum, index): [string, number] => [`${name}:${encoder.getName(index)}`, sum.value])
        .sort(([a], [b]) => (a < b ? -1 : 1)),
  };
}
