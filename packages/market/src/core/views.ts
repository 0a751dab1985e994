// The tabular views of a market and its ledger.
import { formatCount, tabulateColumns, type View, withView } from "@gefkit/display";
import type { Family } from "@gefkit/family";
import { type Axis, assertWithinLimit } from "@gefkit/numerics";
import type { LedgerRow } from "./records.ts";

interface MarketState {
  readonly family: Family | undefined;
  shares(): Float64Array;
  prices(): Float64Array;
  traders(): string[];
  collected(): number;
}

export interface SecurityRow {
  readonly security: string;
  readonly shares: number;
  readonly price: number;
}

/** One security of one trade. The cost is that of the whole trade, so it stands on its first row alone. */
export interface TradeRow {
  readonly trade: number;
  readonly trader: string;
  readonly security: string;
  readonly amount: number;
  readonly cost: number;
}

/** The trades as plain rows, and `rows()` for the same flattened into a data frame. */
export type Trades = LedgerRow[] & { rows(): TradeRow[] };

export function toSecurityRows(market: MarketState, axis: Axis): SecurityRow[] {
  assertWithinLimit("items", "The list of securities", axis.size);
  const prices = market.prices();
  return Array.from(market.shares(), (shares, j) => ({
    security: axis.getName(j),
    shares,
    price: prices[j],
  }));
}

export function createMarketView(market: MarketState, axis: Axis, isComplete: boolean): View {
  const prices = market.prices();
  const securities = tabulateColumns("security", (j) => axis.getName(j), {
    shares: market.shares(),
    price: prices,
  });
  const traders = market.traders();
  return {
    title: isComplete ? "Complete market" : "Market",
    facts: {
      entropy: market.family?.entropy.name,
      traders: traders.length > 0 ? traders : undefined,
      collected: market.collected(),
    },
    tables: [{ ...securities, masses: isComplete ? prices : undefined }],
  };
}

export function toTrades(ledger: LedgerRow[], axis: Axis): Trades {
  const listEntries = ({ bundle }: LedgerRow) =>
    Array.isArray(bundle)
      ? bundle.map((amount, j) => [axis.getName(j), amount] as const).filter(([, amount]) => amount !== 0)
      : Object.entries(bundle);
  const row = (t: number) => [
    t + 1,
    ledger[t].trader,
    axis.names ? Object.fromEntries(listEntries(ledger[t])) : ledger[t].bundle,
    ledger[t].cost,
  ];
  const createView = (): View => ({
    title: `Ledger of ${formatCount(ledger.length, "trade")}`,
    tables: [{ columns: ["trade", "trader", "bundle", "cost"], length: ledger.length, row }],
  });
  const rows = () => {
    let count = 0;
    for (const { bundle } of ledger)
      for (const amount of Object.values(bundle)) count += Number(amount !== 0);
    assertWithinLimit("items", "The ledger", count);
    return ledger.flatMap((trade, t) =>
      listEntries(trade).map(([security, amount], s) => ({
        trade: t + 1,
        trader: trade.trader,
        security,
        amount,
        cost: s === 0 ? trade.cost : 0,
      })),
    );
  };
  return withView(ledger, createView, { rows });
}
