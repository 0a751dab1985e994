import { createMarket, getMarketCumulant, type LedgerRow, type Market } from "@gefkit/market";
import { type Axis, createInputError, validateList } from "@gefkit/numerics";
import type { PlotOptions } from "@observablehq/plot";
import { selectLargest } from "./downsample.ts";

export interface SecurityOptions extends PlotOptions {
  /** The securities to show, by name or index. By default, the most traded. */
  readonly securities?: readonly (string | number)[];
}

interface PriceHistory {
  readonly tradeCount: number;
  readonly securities: readonly { name: string; index: number; prices: Float64Array }[];
}

/** Replays the ledger for the prices of at most `maxCount` securities, initially and after each trade. */
export function replayPrices(market: Market, requested: unknown, maxCount: number): PriceHistory {
  const cumulant = getMarketCumulant(market);
  const { axis } = cumulant;
  const rows = market.ledger();
  const indices =
    requested === undefined
      ? selectLargest(computeVolumes(axis, rows), maxCount)
      : resolveSecurities(axis, requested, maxCount);
  const securities = indices.map((index) => ({
    name: axis.names?.[index] ?? `security ${index}`,
    index,
    prices: new Float64Array(rows.length + 1),
  }));

  const replica = createMarket(cumulant, { shares: market.openingShares(), ledger: false });
  for (let t = 0; t <= rows.length; t++) {
    if (t > 0) replica.trade(rows[t - 1].bundle);
    // One price of a large LMSR takes O(log n); otherwise all prices cost as much as one.
    const allPrices = axis.size <= 64 ? replica.prices() : undefined;
    for (const { index, prices } of securities) prices[t] = allPrices?.[index] ?? replica.price(index);
  }
  return { tradeCount: rows.length, securities };
}

function computeVolumes(axis: Axis, rows: readonly LedgerRow[]): Float64Array {
  const volumes = new Float64Array(axis.size);
  for (const { bundle } of rows) {
    for (const [i, amount] of Array.isArray(bundle)
      ? bundle.entries()
      : axis.validateEntries("bundle", bundle))
      volumes[i] += Math.abs(amount);
  }
  return volumes;
}

function resolveSecurities(axis: Axis, requested: unknown, maxCount: number): number[] {
  const indices = Array.from(validateList("securities", requested), (key) =>
    axis.resolveIndex("securities", key),
  );
  if (indices.length > maxCount)
    throw createInputError(
      `securities has ${indices.length} entries; this figure shows at most ${maxCount}.`,
    );
  if (new Set(indices).size < indices.length) throw createInputError("securities has a duplicate entry.");
  return indices;
}
