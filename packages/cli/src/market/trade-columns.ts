// Assigns a role to each column of a trades file.
import { formatList, formatValue } from "@gefkit/numerics";
import { parseList } from "../arguments.ts";
import type { ExpectedColumns } from "../table/layout.ts";
import { createNameLookup, toSlug } from "../table/names.ts";
import type { TableReader } from "../table/table-reader.ts";

const PERSON_NAMES =
  "trader user forecaster participant player bettor account agent client customer member".split(" ");
/** The conventional names of each column, as slugs, in order of precedence. */
const DEFAULT_NAMES = {
  trader: [...PERSON_NAMES.flatMap((name) => [name, `${name}id`, `${name}name`]), "uid", "name"],
  security: ["security", "outcome", "contract", "symbol", "ticker", "instrument", "asset"],
  shares: ["shares", "quantity", "amount", "qty", "units", "contracts"],
  budget: ["budget"],
};
/** Beside a shares column, these may record the cost instead of limiting it. */
const BUDGET_SYNONYMS = ["spend", "stake"];
/** Bounds the time to find the header in a market with many securities. */
const MAX_EXPECTED_SECURITIES = 100;

type Role = keyof typeof DEFAULT_NAMES;

export type TradeColumnOptions = { readonly [Key in `${Role | "side"}Column`]?: string } & {
  readonly ignoreColumns?: string[];
  readonly out?: string;
  readonly outColumn: string;
};

export type TradeColumns = { readonly [Key in Role | "side"]: number | undefined } & {
  /** In wide format, the column of each traded security. Empty in long format. */
  readonly bundle: readonly { readonly name: string; readonly column: number }[];
  /** The columns that have no role and are not in --ignore-columns. */
  readonly unassigned: readonly number[];
};

export function listExpectedColumns(
  securities: readonly string[],
  options: TradeColumnOptions,
): ExpectedColumns {
  const roles = Object.entries(DEFAULT_NAMES).map(([role, names]) => {
    const name = options[`${role as Role}Column`];
    return name === undefined ? names : [name];
  });
  return [...roles, ...securities.slice(0, MAX_EXPECTED_SECURITIES).map((name) => [name])];
}

export function assignColumns(
  table: TableReader,
  securities: readonly string[],
  options: TradeColumnOptions,
): TradeColumns {
  const { names, header } = table.layout;
  const unassigned = new Set(names.keys());
  const assignByName = (name: string | undefined) => {
    if (name === undefined) return undefined;
    const column = table.getColumn(name);
    if (unassigned.delete(column)) return column;
    throw table.createError(header, "two options name this column; give it one role", column);
  };
  const assignByDefault = (slugs: readonly string[]) => {
    const available = [...unassigned].map((j) => names[j]);
    return assignByName(slugs.flatMap((slug) => available.filter((name) => toSlug(name) === slug))[0]);
  };
  for (const name of parseList(options.ignoreColumns)) assignByName(name);
  const side = assignByName(options.sideColumn);
  let trader = assignByName(options.traderColumn);
  let security = assignByName(options.securityColumn);
  let shares = assignByName(options.sharesColumn);
  let budget = assignByName(options.budgetColumn);

  const findSecurities = createNameLookup(securities);
  if (findSecurities("security").length === 0) security ??= assignByDefault(["security"]);
  const isLongFormat = security !== undefined || shares !== undefined;
  const bundle = (isLongFormat ? [] : [...unassigned]).flatMap((j) => {
    const matches = findSecurities(names[j]);
    if (matches.length !== 1) return [];
    unassigned.delete(j);
    return [{ name: securities[matches[0]], column: table.getColumn(securities[matches[0]]) }];
  });
  trader ??= assignByDefault(DEFAULT_NAMES.trader);
  budget ??= assignByDefault(DEFAULT_NAMES.budget);

  if (bundle.length === 0) {
    security ??= assignByDefault(DEFAULT_NAMES.security);
    shares ??= assignByDefault(DEFAULT_NAMES.shares);
    if (shares === undefined) budget ??= assignByDefault(BUDGET_SYNONYMS);
    if (security === undefined)
      throw table.createError(
        header,
        `no column is named "security", or after one of ${formatList(securities)}; use --security-column`,
      );
    if (shares === undefined && budget === undefined)
      throw table.createError(
        header,
        'no column is named "shares" or "budget"; use --shares-column or --budget-column',
      );
  } else if (bundle.length < securities.length) {
    // Another numeric column may be a misspelt security, unless it holds row names or the costs from --out.
    const known = ["cost", options.outColumn].flatMap(table.findColumns);
    const suspect = [...unassigned].find(
      (j) => !known.includes(j) && !table.isTextColumn(j) && (j > 0 || names[j] !== ""),
    );
    if (suspect !== undefined)
      throw table.createError(
        header,
        `${formatUnknownSecurity(names[suspect], securities)}, or --ignore-columns`,
        suspect,
      );
  }
  return { trader, security, shares, budget, side, bundle, unassigned: [...unassigned] };
}

export function formatUnknownSecurity(name: string, securities: readonly string[]): string {
  return `${formatValue(name)} is not a security; use one of ${formatList(securities)}`;
}
