import { formatValue } from "@gefkit/numerics";
import { LevelEncoder } from "../table/levels.ts";
import { createNameLookup, foldCase, normalizeName } from "../table/names.ts";
import { isMissing } from "../table/numbers.ts";
import type { Row } from "../table/rows.ts";
import type { TableReader } from "../table/table-reader.ts";
import { findSides } from "./sides.ts";
import { assignColumns, formatUnknownSecurity, type TradeColumnOptions } from "./trade-columns.ts";

const DEFAULT_TRADER = "anonymous";

/** An order for `maxQuantity` units of `bundle`, or for as many as `budget` buys. */
export interface Order {
  readonly rowNumber: number;
  readonly trader: string;
  readonly bundle: Record<string, number>;
  /** 1 if the row gives its shares, and Infinity if it gives only a budget. */
  readonly maxQuantity: number;
  readonly budget: number;
}

/** A row has a security with its shares or its budget (long format), or shares under securities (wide format). */
export async function readOrders(
  table: TableReader,
  securities: readonly string[],
  options: TradeColumnOptions,
) {
  const { names } = table.layout;
  const columns = assignColumns(table, securities, options);
  const sides = await findSides(table, columns);
  const readTrader = createTraderReader(table, columns.trader);
  const findSecurities = createNameLookup(securities);
  const readSecurity = (row: Row, column: number) => {
    const matches = findSecurities(row.cells[column]);
    table.input.checkEncoding(row.cells[column]);
    if (matches.length === 1) return securities[matches[0]];
    throw table.createError(row, formatUnknownSecurity(row.cells[column], securities), column);
  };

  const orders: Order[] = [];
  table.isLastPass = options.out === undefined;
  await table.forEachRow((row) => {
    const { security, shares, budget: budgetColumn } = columns;
    const hasValue = (column?: number): column is number =>
      column !== undefined && !isMissing(row.cells[column]);
    const budget = hasValue(budgetColumn) ? table.readNonnegative(row, budgetColumn) : Infinity;
    const isByBudget = security !== undefined && !hasValue(shares);
    if (isByBudget && budget === Infinity)
      throw table.createMissingError(row, (shares ?? budgetColumn) as number);
    const entries: [name: string, amount: number][] =
      security === undefined
        ? columns.bundle.map(({ name, column }) => [name, table.readNumber(row, column)])
        : [[readSecurity(row, security), hasValue(shares) ? table.readNumber(row, shares) : 1]];
    const multiplier = sides.getMultiplier(
      row,
      entries.map(([, amount]) => amount),
    );
    if (isByBudget && multiplier < 0)
      throw table.createError(row, "a sale cannot be given by a budget; give its shares", budgetColumn);
    const bundle = Object.fromEntries(
      entries.filter(([, amount]) => amount !== 0).map(([name, amount]) => [name, multiplier * amount]),
    );
    orders.push({
      rowNumber: row.number,
      trader: readTrader(row),
      bundle,
      maxQuantity: isByBudget ? Infinity : 1,
      budget,
    });
  });

  const { trader, security, shares, budget } = columns;
  const roles = Object.entries({ trader, security, shares, budget, side: sides.columns[0] });
  const used = [...roles.map(([, j]) => j), ...sides.columns, ...columns.bundle.map(({ column }) => column)];
  return {
    orders,
    tradeColumns: Object.fromEntries(
      roles.flatMap(([role, j]) => (j === undefined ? [] : [[role, names[j]]])),
    ),
    unusedColumns: names.flatMap((name, j) => (used.includes(j) ? [] : [name || `column ${j + 1}`])),
  };
}

function createTraderReader(table: TableReader, column: number | undefined): (row: Row) => string {
  if (column === undefined) return () => DEFAULT_TRADER;
  if (foldCase(table.layout.names[column]) === "trader") {
    const encoder = new LevelEncoder(table, column);
    return (row) => encoder.getName(encoder.encodeRow(row, true));
  }
  // Other columns come from exports, whose identifiers may be case-sensitive or absent.
  const firstSpellings = new Map<string, string>();
  return (row) => {
    const trader = normalizeName(row.cells[column]) || DEFAULT_TRADER;
    const firstSpelling = firstSpellings.getOrInsert(foldCase(trader), trader);
    table.input.checkEncoding(trader);
    if (firstSpelling !== trader)
      table.input.warnings.add(
        `${table.name}: ${formatValue(firstSpelling)} and ${formatValue(trader)} were taken as two traders.`,
      );
    return trader;
  };
}
