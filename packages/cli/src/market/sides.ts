// Applies the columns that say whether a trade is a purchase or a sale, and rejects those that might.
import { assertWithinLimit, formatValue } from "@gefkit/numerics";
import { toSlug } from "../table/names.ts";
import { isBlank, type Row } from "../table/rows.ts";
import type { TableReader } from "../table/table-reader.ts";
import type { TradeColumns } from "./trade-columns.ts";

const SIGNS = new Map([
  ...["buy", "b", "long", "l", "bought", "purchase"].map((word) => [word, 1] as const),
  ...["sell", "s", "short", "sold", "sale"].map((word) => [word, -1] as const),
]);
// Column names, as slugs: always a side; a side unless the shares are signed; and a side if it has side values.
const SIDE_NAME = /^(trade|order|transaction|taker)?(side|buysell|buyorsell|bs|longshort)$/;
const PROBABLE_SIDE_NAME = /^(trade|order|transaction)?(action|direction)$/;
const POSSIBLE_SIDE_NAME = /^(trade|order|transaction|txn|tx)?(type|kind|position|operation|)$/;
/** Values that leave the side to the sign of the shares. */
const NEUTRAL_VALUE = /^\s*(trade|)\s*$/i;
const SALE_WORD = /^\s*(sell|sold|sale)\s*$/i;
/** A sale within a longer value, such as "Sell to Close" or "LIMIT_SELL", or in an order book's terms. */
const SALE_TERM = /(?<![a-z])(sells?|sold|sld|sale|short|ask|offer)(?![a-z])/i;
// Names of Boolean columns, as slugs.
const PURCHASE_FLAG_NAME = /^(is)?(buy|bought|purchase|long|bid)(flag)?$/;
const SALE_FLAG_NAME = /^(is)?(sell|sold|sale|short|ask)(flag)?$/;
const UNEXECUTED_FLAG_NAME = /^(is)?(cancell?ed|rejected|expired|void(ed)?|failed)(flag)?$/;
const TRUE_VALUE = /^\s*(true|t|yes|y|1(\.0)?)\s*$/i;
const FALSE_VALUE = /^\s*(false|f|no|n|0(\.0)?)\s*$/i;
const STATUS_NAME = /(status|state)$/;
const UNEXECUTED_STATUS = /^\s*(cancell?ed|rejected|expired|void(ed)?|failed|pending|unfilled)\s*$/i;

export interface Sides {
  readonly columns: readonly number[];
  /** Returns the sign, 1 or -1, by which to multiply the row's `amounts`. */
  getMultiplier(row: Row, amounts: readonly number[]): number;
}

function parseSide(cell: string): number | undefined {
  return SIGNS.get(cell.trim().toLowerCase());
}

/** Whether `cell`, in an unused column named `slug` whose values have `signs`, suggests a sale. */
function suggestsSale(cell: string, slug: string, signs: ReadonlySet<number | undefined>): boolean {
  if (SALE_WORD.test(cell) || (!signs.has(undefined) && parseSide(cell) === -1)) return true;
  if (PURCHASE_FLAG_NAME.test(slug)) return FALSE_VALUE.test(cell);
  if (SALE_FLAG_NAME.test(slug)) return TRUE_VALUE.test(cell);
  return (POSSIBLE_SIDE_NAME.test(slug) || PROBABLE_SIDE_NAME.test(slug)) && SALE_TERM.test(cell);
}

/** Makes one pass over the trades, since the meaning of a column depends on all of its values. */
export async function findSides(table: TableReader, roles: TradeColumns): Promise<Sides> {
  const { names } = table.layout;
  const amountColumns =
    roles.shares === undefined ? roles.bundle.map(({ column }) => column) : [roles.shares];
  const profiles = [...roles.unassigned, ...(roles.side === undefined ? [] : [roles.side])].map((column) => ({
    column,
    slug: toSlug(names[column]),
    signs: new Set<number | undefined>(),
    hasUnsignedSale: false,
  }));
  let [hasNegativeAmount, rowCount] = [false, 0];
  await table.forEachRow((row) => {
    assertWithinLimit("items", table.name, ++rowCount);
    const isNegative = amountColumns.some((column) => table.numberParser.parseCell(row, column) < 0);
    hasNegativeAmount ||= isNegative;
    for (const profile of profiles) {
      const cell = row.cells[profile.column];
      const sign = parseSide(cell);
      if (!NEUTRAL_VALUE.test(cell)) profile.signs.add(sign);
      profile.hasUnsignedSale ||= sign === -1 && !isNegative;
    }
  });

  const sideProfiles = profiles.filter(({ column, slug, signs }) => {
    if (roles.side !== undefined) return column === roles.side;
    const hasSideValue = signs.has(1) || signs.has(-1);
    if (PROBABLE_SIDE_NAME.test(slug)) return hasSideValue || (signs.size > 0 && !hasNegativeAmount);
    return SIDE_NAME.test(slug) || (slug !== "" && POSSIBLE_SIDE_NAME.test(slug) && hasSideValue);
  });
  const otherProfiles = profiles.filter((profile) => !sideProfiles.includes(profile));
  const usesSignedShares = hasNegativeAmount && !sideProfiles.some(({ hasUnsignedSale }) => hasUnsignedSale);

  const readSide = (row: Row): number | undefined => {
    let side: number | undefined;
    for (const { column, signs } of sideProfiles) {
      const cell = row.cells[column];
      if (NEUTRAL_VALUE.test(cell) && (usesSignedShares || signs.size === 0)) continue;
      if (isBlank(cell)) throw table.createMissingError(row, column);
      const sign = parseSide(cell);
      if (sign === undefined)
        throw table.createError(
          row,
          `${formatValue(cell)} is not a side; use buy/sell, B/S or long/short, or see --side-column and --ignore-columns`,
          column,
        );
      if (side === -sign)
        throw table.createError(
          row,
          `${formatValue(cell)} contradicts another side column; select one with --side-column`,
          column,
        );
      side = sign;
    }
    return side;
  };

  const assertNoDroppedMeaning = (row: Row, isPurchase: boolean) => {
    for (const { column, slug, signs } of otherProfiles) {
      const cell = row.cells[column];
      if (isPurchase && roles.side === undefined && suggestsSale(cell, slug, signs))
        throw table.createError(
          row,
          `${formatValue(cell)} may mark a sale; name this column in --side-column or --ignore-columns`,
          column,
        );
      if (
        (STATUS_NAME.test(slug) && UNEXECUTED_STATUS.test(cell)) ||
        (UNEXECUTED_FLAG_NAME.test(slug) && TRUE_VALUE.test(cell))
      )
        throw table.createError(
          row,
          `the status is ${formatValue(cell)}; remove the row or, to execute it, name this column in --ignore-columns`,
          column,
        );
    }
  };

  return {
    columns: sideProfiles.map(({ column }) => column),
    getMultiplier(row, amounts) {
      const side = readSide(row);
      const [hasPositive, hasNegative] = [amounts.some((x) => x > 0), amounts.some((x) => x < 0)];
      if (side === -1 && hasPositive && hasNegative)
        throw table.createError(row, "a sale has both positive and negative shares; give them one sign");
      if (side === 1 && hasNegative && !hasPositive)
        table.input.warnings.add(
          `${table.name} has negative shares on the buy side; they were executed as sales.`,
        );
      const multiplier = side === -1 && hasPositive ? -1 : 1;
      assertNoDroppedMeaning(row, hasPositive && multiplier === 1);
      return multiplier;
    },
  };
}
