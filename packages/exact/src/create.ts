import { Outcomes } from "@gefkit/family";
import {
  Axis,
  createInputError,
  getRow,
  isArrayLike,
  isRecord,
  type TableInput,
  validateList,
  validateNumber,
  validateOptions,
  validateTable,
} from "@gefkit/numerics";
import { Family } from "./family.ts";
import { assertWithinLimit } from "./limits.ts";
import { type Entropy, getOracle } from "./quadratic.ts";
import { isFraction, type RationalInput } from "./rational.ts";
import { createIdentityStatistic, createTableStatistic } from "./statistic.ts";
import { parseNamedVector, type Vector } from "./vector.ts";

type Entry = RationalInput | boolean;
/** A statistic at one outcome: a rational, a vector, or rationals by column name. `true` counts as 1. */
export type StatisticValue = Entry | ArrayLike<Entry> | Readonly<Record<string, Entry>>;

export interface FamilyOptions<Outcome> {
  readonly entropy: Entropy;
  /** Labels of any type, or a count. */
  readonly outcomes?: ArrayLike<Outcome> | number;
  /** A table with one row per outcome, or a function of the outcome. By default, the identity. */
  readonly statistic?: ArrayLike<Vector> | TableInput | ((outcome: Outcome, index: number) => StatisticValue);
  /** Names for the columns. A statistic that returns a record names them itself. */
  readonly columns?: readonly string[];
}

/**
 * The family of the exact quadratic entropy and a rational statistic.
 *
 * @example
 * const die = family({ entropy: quadratic(), outcomes: [1, 2, 3, 4, 5, 6], statistic: (face) => [face] });
 * die.fit(["9/2"]).theta; // 4/35
 */
export function family<Outcome = number>(options: FamilyOptions<Outcome>): Family<Outcome> {
  return createFamily(validateOptions("family", options, ["entropy", "outcomes", "statistic", "columns"]));
}

/** `statisticName` and `columnsName` are the caller's names for those options, for error messages. */
export function createFamily<Outcome>(
  { entropy, outcomes: labels, statistic, columns }: FamilyOptions<Outcome>,
  [statisticName, columnsName] = ["statistic", "columns"],
): Family<Outcome> {
  const oracle = getOracle(entropy);
  const isTable = statistic !== undefined && typeof statistic !== "function";
  const tableRows = isTable ? toTableRows(statisticName, statistic) : undefined;
  const space = labels ?? tableRows?.length ?? oracle.size;
  if (space === undefined)
    throw createInputError(`outcomes is undefined; pass it, or a table as ${statisticName}.`);
  const size =
    typeof space === "number"
      ? validateNumber("outcomes", space, "size")
      : validateList("outcomes", space).length;
  assertWithinLimit("outcomes", "outcomes", size);
  if (tableRows) validateList(statisticName, tableRows, size);
  if ((oracle.size ?? size) !== size)
    throw createInputError(`entropy has a measure over ${oracle.size} outcomes, but there are ${size}.`);

  const outcomes = new Outcomes(space);
  if (statistic === undefined) {
    const axis = columns ? new Axis(size, columns, columnsName) : outcomes.axis;
    return new Family(entropy, createIdentityStatistic(oracle, size), outcomes, axis);
  }
  const rows = Array.from({ length: size }, (_, i) => {
    const row = typeof statistic === "function" ? statistic(outcomes.getLabel(i), i) : tableRows?.[i];
    if (isArrayLike(row) && 0 in row) assertWithinLimit("columns", statisticName, row.length);
    return toEntries(row);
  });
  const names = Array.isArray(rows[0]) ? undefined : Object.keys(rows[0]);
  if (names && columns)
    throw createInputError(`${statisticName} names its columns itself; omit ${columnsName}.`);
  const columnCount = validateList(`${statisticName}[0]`, names ?? rows[0]).length;
  assertWithinLimit("columns", statisticName, columnCount);
  const axis = new Axis(columnCount, names ?? columns, columnsName);
  const table = rows.map((row, i) => parseNamedVector(axis, `${statisticName}[${i}]`, row, true));
  return new Family(entropy, createTableStatistic(oracle, table), outcomes, axis);
}

/** Returns an array unchanged, and splits a Matrix or a flat table, which contain floats, into rows. */
function toTableRows(name: string, input: unknown): ArrayLike<unknown> {
  if (isArrayLike(input)) return validateList(name, input);
  if (isRecord(input) && typeof input.rows === "number") assertWithinLimit("outcomes", name, input.rows);
  if (isRecord(input) && typeof input.columns === "number") assertWithinLimit("columns", name, input.columns);
  const table = validateTable(name, input);
  return Array.from({ length: table.rows }, (_, i) => getRow(table, i));
}

function toEntries(value: unknown): object {
  const convertBoolean = (x: unknown) => (typeof x === "boolean" ? Number(x) : x);
  if (isArrayLike(value) && 0 in value) return Array.from(value, convertBoolean);
  if (!isRecord(value) || isFraction(value)) return [convertBoolean(value)];
  return Object.fromEntries(Object.entries(value).map(([key, x]) => [key, convertBoolean(x)]));
}
