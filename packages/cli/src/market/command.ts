// gefkit market: runs a market maker on a table of payoffs and a file of trades.
import { formatCount, type TableView, tabulateColumns, tabulateRows } from "@gefkit/display";
import { type Market, market, type Settlement } from "@gefkit/market";
import { createInputError, formatList, formatValue } from "@gefkit/numerics";
import { parseList } from "../arguments.ts";
import { type EntropyChoice, loadEntropyFactory } from "../entropy.ts";
import { withLocation } from "../errors.ts";
import { formatView, serializeObject } from "../io/format.ts";
import type { InputOptions } from "../io/input.ts";
import type { OutputOptions, Session } from "../io/session.ts";
import { createNameLookup } from "../table/names.ts";
import { openTable } from "../table/table-reader.ts";
import { appendColumn, assertColumnIsNew } from "../table/write-back.ts";
import { getOpeningPrices } from "./opening-prices.ts";
import { type PayoffOptions, readPayoffs } from "./payoffs.ts";
import { listExpectedColumns, type TradeColumnOptions } from "./trade-columns.ts";
import { type Order, readOrders } from "./trades.ts";

interface MarketOptions
  extends PayoffOptions,
    TradeColumnOptions,
    InputOptions,
    EntropyChoice,
    OutputOptions {
  readonly prices?: string[];
  readonly trades?: string;
  readonly settle?: string;
}

const TRADE_OPTIONS = [
  "out",
  "traderColumn",
  "securityColumn",
  "sharesColumn",
  "sideColumn",
  "budgetColumn",
  "ignoreColumns",
] as const;

export async function runMarket(session: Session, path: string, options: MarketOptions): Promise<void> {
  const tradeOption = TRADE_OPTIONS.find((key) => options[key] !== undefined);
  if (tradeOption && options.trades === undefined)
    throw createInputError(
      `--${tradeOption.replace("C", "-c")} applies to the trades, so it needs --trades.`,
    );
  session.prepareOutput(options, [path, options.trades, options.entropy]);
  const createEntropy = await loadEntropyFactory(options);
  const expected = [options.outcomes ?? "outcome", ...parseList(options.securities)].map((name) => [name]);
  const table = await openTable(session, path, options, expected);
  const payoffs = await readPayoffs(table, options);
  const { outcomes, securities = outcomes, payoff, measure } = payoffs;
  const openingPrices = getOpeningPrices(payoffs, options.prices);
  const outcome =
    options.settle === undefined ? undefined : findOutcome(table.name, outcomes, options.settle);

  session.progress.setText(`Opening a market on ${formatCount(outcomes.length, "outcome")}`);
  const entropy = withLocation(table.name, () => createEntropy({ measure }));
  const maker = withLocation(table.name, () =>
    market({
      entropy,
      outcomes,
      securities: payoffs.securities,
      payoff,
      prices: openingPrices,
      ledger: false,
    }),
  );
  const opening = {
    prices: maker.prices(),
    shares: openingPrices && maker.shares(),
    worstCaseLoss: maker.worstCaseLoss(),
  };
  const trades =
    options.trades === undefined
      ? undefined
      : await executeTrades(session, maker, securities, options.trades, options);
  const result = {
    entropy: entropy.name,
    securities,
    opening,
    prices: maker.prices(),
    shares: maker.shares(),
    collected: maker.collected(),
    worstCaseLoss: maker.worstCaseLoss(),
    settlement: outcome === undefined ? undefined : { outcome, ...maker.settle(outcome) },
    outcomes,
    distribution: maker.distribution(),
    ledger: [],
    ...trades,
  };
  if (options.json) return session.printResult(serializeObject(result));

  const { prices: price, shares, collected, worstCaseLoss, settlement, distribution, ledger } = result;
  const facts = {
    "worst-case loss": opening.worstCaseLoss,
    ...(trades && { "on trades to come": worstCaseLoss, collected }),
    ...(settlement && { "settled on": settlement.outcome, "maker's loss": settlement.makerLoss }),
  };
  const quotes = trades ? { opening: opening.prices, price, shares } : { price };
  const tables = [
    ...(trades ? [listColumnRoles(trades.tradeColumns, trades.unusedColumns)] : []),
    tabulateColumns("security", (j) => securities[j], quotes),
    tabulateRows(ledger),
    {
      ...tabulateColumns("outcome", (i) => outcomes[i], { probability: distribution }),
      masses: distribution,
    },
    ...(settlement ? [listAccounts(settlement)] : []),
  ];
  const title = `A market on ${formatCount(outcomes.length, "outcome")} under ${entropy.name}`;
  await session.printResult(formatView({ title, facts, tables }));
}

function findOutcome(fileName: string, outcomes: readonly string[], name: string): string {
  const matches = createNameLookup(outcomes)(name);
  if (matches.length === 1) return outcomes[matches[0]];
  throw createInputError(
    `--settle ${formatValue(name)} is not an outcome of ${fileName}; use one of ${formatList(outcomes)}.`,
  );
}

/** Reads the trades file, executes its orders in sequence, and writes --out. */
async function executeTrades(
  session: Session,
  maker: Market,
  securities: readonly string[],
  path: string,
  options: MarketOptions,
) {
  const table = await openTable(session, path, options, listExpectedColumns(securities, options));
  if (options.out !== undefined) assertColumnIsNew(table, options.outColumn);
  const { orders, ...columnRoles } = await readOrders(table, securities, options);
  const ledger = orders.map((order, i) => {
    session.progress.setTextThrottled(
      () => `Trading: ${Math.floor((100 * i) / orders.length)}% of ${formatCount(orders.length, "trade")}`,
    );
    return withLocation(table.formatLocation({ number: order.rowNumber }), () => executeOrder(maker, order));
  });
  if (options.out !== undefined) {
    const costs = ledger.map(({ cost }) => cost);
    await session.writeRows(options.out, appendColumn(table, options.outColumn, costs));
  }
  return { ledger, ...columnRoles };
}

function executeOrder(maker: Market, { trader, bundle, maxQuantity, budget }: Order) {
  if (budget === Infinity || (maxQuantity === 1 && maker.quote(bundle) <= budget))
    return { trader, bundle, cost: maker.trade(bundle, { trader }).cost };
  const { filled, cost } = maker.buy(bundle, { quantity: maxQuantity, budget, trader });
  const entries = Object.entries(bundle).map(([name, amount]) => [name, filled * amount] as const);
  return { trader, bundle: Object.fromEntries(entries), cost };
}

/** Lists the columns that are unused, or whose names differ from their roles. */
function listColumnRoles(roles: Record<string, string>, unused: readonly string[]): TableView {
  const renamed = Object.entries(roles).filter(([role, name]) => role !== name.toLowerCase());
  const entries = [...renamed, ...unused.map((name) => ["unused", name])];
  return { ...tabulateRows(entries.map(([role, name]) => ({ "trades column": name, role }))), isWhole: true };
}

function listAccounts({ payouts, profits }: Settlement): TableView {
  const traders = Object.keys(payouts);
  return tabulateColumns("trader", (i) => traders[i], {
    payout: Object.values(payouts),
    profit: Object.values(profits),
  });
}
