import { formatCount } from "@gefkit/display";
import type { Market } from "@gefkit/market";
import * as Plot from "@observablehq/plot";
import { downsampleCurve } from "../parts/downsample.ts";
import { replayPrices, type SecurityOptions } from "../parts/history.ts";
import { drawEndLabels, drawLine, XY } from "../parts/labels.ts";
import { validatePlotOptions } from "../parts/options.ts";
import { type Figure, renderFigure } from "../parts/render.ts";
import { COLOURS } from "../parts/series.ts";
import { createIntegerTicks, formatLabel } from "../parts/text.ts";

const MAX_MARKED_TRADES = 40;

/**
 * A market's initial prices and its prices after each trade in its ledger, for at most eight securities.
 *
 * @example plotPrices(lmsr, { securities: ["yes"] })
 */
export function plotPrices(market: Market, options: SecurityOptions = {}): Figure {
  const { securities: requested, ...overrides } = validatePlotOptions("plotPrices", options, ["securities"]);
  const { tradeCount, securities } = replayPrices(market, requested, COLOURS.length);
  const counts = new Float64Array(tradeCount + 1).map((_, t) => t);
  const labels = drawEndLabels(
    securities.map(({ name, prices }) => ({ name, text: formatLabel(name, 24), y: prices[tradeCount] })),
  );
  const lines = securities.map(({ name, prices }) => {
    const points = downsampleCurve(counts, prices);
    return tradeCount > MAX_MARKED_TRADES
      ? drawLine(points, name, "none", { strokeWidth: 1.25 })
      : [drawLine(points, name), Plot.dot(points, { ...XY, fill: () => name, r: 3, clip: true })];
  });
  const maxTrade = Math.max(tradeCount, 1);
  const note = `The ${securities.length} most traded of ${formatCount(market.dimension)} securities`;
  return renderFigure(overrides, {
    ariaLabel: "Prices over trades",
    names: securities.map(({ name }) => name),
    note: !requested && securities.length < market.dimension ? note : undefined,
    marginRight: labels.marginRight,
    x: { label: "trades made", domain: [0, maxTrade], ticks: createIntegerTicks(0, maxTrade) },
    y: { label: "price", grid: true, nice: true },
    marks: [lines, labels.marks],
  });
}
