import {
  allocateTable,
  type CheckedTable,
  checkTable,
  createInputError,
  formatValue,
  isArrayLike,
  isRecord,
  setRow,
  type Vector,
  validateList,
} from "@gefkit/numerics";

/** A statistic at one outcome: a number, a vector, or numbers by column name. `true` counts as 1. */
export type StatisticValue =
  number | boolean | Vector | readonly (number | boolean)[] | Readonly<Record<string, number | boolean>>;

/** Calls a statistic on the index of each outcome. The keys of a record name the columns. */
export function tabulateStatistic(
  name: string,
  rows: number,
  statistic: (index: number) => StatisticValue,
): { table: CheckedTable; names: string[] | undefined } {
  const first = statistic(0);
  const names = isRecord(first) && !(isArrayLike(first) && 0 in first) ? Object.keys(first) : undefined;
  const toEntries = (value: unknown, i: number): unknown => {
    if (!names && Array.isArray(value)) return value.map(toNumber);
    if (!names) return typeof value === "object" ? value : [toNumber(value)];
    if (isRecord(value) && Object.keys(value).length === names.length)
      return names.map((key) => toNumber(value[key]));
    throw createInputError(
      `${name}[${i}] is ${formatValue(value)}; like ${name}[0], it must have exactly the keys ${names.join(", ")}.`,
    );
  };

  const table = allocateTable(name, rows, validateList(`${name}[0]`, toEntries(first, 0)).length);
  for (let i = 0; i < table.rows; i++) setRow(name, table, i, toEntries(i === 0 ? first : statistic(i), i));
  return { table: checkTable(name, table), names };
}

const toNumber = (value: unknown) => (typeof value === "boolean" ? Number(value) : value);
