import { type DenseMatrix, formatList, formatValue } from "@gefkit/numerics";
import { parseList } from "../arguments.ts";
import { computeRoundingError, type PrintedNumber } from "../rounding.ts";
import { MatrixBuilder } from "../table/matrix-builder.ts";
import { normalizeName } from "../table/names.ts";
import { isNumeric } from "../table/numbers.ts";
import type { TableReader } from "../table/table-reader.ts";

export interface PayoffOptions {
  readonly outcomes?: string;
  readonly securities?: string[];
  readonly measure?: string;
  readonly priceColumn?: string;
}

export interface Payoffs {
  readonly outcomes: string[];
  /** Both are undefined for a complete market. */
  readonly securities: string[] | undefined;
  readonly payoff: DenseMatrix | undefined;
  readonly measure: Float64Array | undefined;
  /** The values of --price-column, or none. */
  readonly outcomePrices: readonly PrintedNumber[];
}

/** Reads a row for each outcome and a column for each security. Unnamed outcomes are numbered from 1. */
export async function readPayoffs(table: TableReader, options: PayoffOptions): Promise<Payoffs> {
  const { names, header } = table.layout;
  const getOptionalColumn = (name?: string) => (name === undefined ? undefined : table.getColumn(name));
  const labelName =
    options.outcomes ?? ["outcome", "outcomes"].find((name) => table.findColumns(name).length > 0);
  const labelColumn = getOptionalColumn(labelName) ?? inferLabelColumn(table);
  const [measureColumn, priceColumn] = [options.measure, options.priceColumn].map(getOptionalColumn);
  const otherColumns = [...names.keys()].filter(
    (j) => ![labelColumn, measureColumn, priceColumn].includes(j) && (j > 0 || names[j] !== ""),
  );
  // A text column beside numeric ones is a comment, unless it starts with an amount such as "$1".
  const isComment = (j: number) => table.isTextColumn(j) && !/\d/.test(table.getSampleCells(j)[0]);
  const comments = options.securities || otherColumns.every(isComment) ? [] : otherColumns.filter(isComment);
  if (comments.length > 0)
    table.input.warnings.add(`${table.name}: unused columns: ${formatList(comments.map((j) => names[j]))}.`);
  const otherNames = otherColumns.filter((j) => !comments.includes(j)).map((j) => names[j]);
  const securities = (options.securities ? parseList(options.securities) : otherNames).map(normalizeName);
  const isComplete = securities.length === 0;
  if (securities.includes(""))
    throw table.createError(header, "the security has no name; give it one", names.lastIndexOf(""));
  if (isComplete && labelName === undefined)
    throw table.createError(
      header,
      'there are no securities; for a complete market, name the column "outcome"',
    );
  if (!options.securities && !isComplete && securities.every(isNumeric))
    throw table.createError(
      header,
      "the header is numeric; add a header or, if these are names, list them in --securities",
    );

  const payoff = new MatrixBuilder(table.name, securities.length);
  const measure = new MatrixBuilder(table.name, 1);
  const outcomePrices: PrintedNumber[] = [];
  const columns = securities.map((name) => table.getColumn(name));
  const suggestion = "correct it or, if the column is not a security, use --outcomes or --securities";
  const rowNumberByOutcome = new Map<string, number>();
  table.isLastPass = true;
  await table.forEachRow((row) => {
    payoff.addRow((j) => table.readNumber(row, columns[j], suggestion));
    if (measureColumn !== undefined) measure.addRow(() => table.readNonnegative(row, measureColumn));
    if (priceColumn !== undefined) {
      const value = table.readNonnegative(row, priceColumn);
      outcomePrices.push({ value, roundingError: computeRoundingError(row.cells[priceColumn], value) });
    }
    const outcome =
      labelColumn === undefined ? String(rowNumberByOutcome.size + 1) : normalizeName(row.cells[labelColumn]);
    if (labelColumn !== undefined && outcome === "") throw table.createMissingError(row, labelColumn);
    const firstRowNumber = rowNumberByOutcome.getOrInsert(outcome, row.number);
    if (firstRowNumber !== row.number)
      throw table.createError(
        row,
        `${formatValue(outcome)} is also in row ${firstRowNumber}; rename one`,
        labelColumn,
      );
    table.input.checkEncoding(outcome);
  });
  if (rowNumberByOutcome.size === 0) throw table.createNoRowsError();
  return {
    outcomes: [...rowNumberByOutcome.keys()],
    securities: isComplete ? undefined : securities,
    payoff: isComplete ? undefined : payoff.matrix,
    measure: measureColumn === undefined ? undefined : measure.matrix.data,
    outcomePrices,
  };
}

/** The first text column, or else the row names. */
function inferLabelColumn(table: TableReader): number | undefined {
  const { names } = table.layout;
  return names.keys().find((j) => table.isTextColumn(j)) ?? (names[0] === "" ? 0 : undefined);
}
