import { formatCount } from "@gefkit/display";
import { type Family, FiniteCumulant, getCumulant } from "@gefkit/family";
import { createMarket, getMarketCumulant, isMarket, type Market } from "@gefkit/market";
import { createInputError, createUnitVector } from "@gefkit/numerics";
import * as Plot from "@observablehq/plot";
import { downsampleIndices } from "../parts/downsample.ts";
import { replayPrices, type SecurityOptions } from "../parts/history.ts";
import { drawLine, XY } from "../parts/labels.ts";
import { validatePlotOptions } from "../parts/options.ts";
import { type Figure, renderFigure } from "../parts/render.ts";
import { binPoints } from "../parts/scatter.ts";
import { formatLabel } from "../parts/text.ts";

const NAMES = ["path of prices", "prices now", "opening prices", "payoffs"];
/** The maximum number of labelled payoffs, and of marked trades. */
const MAX_MARKED_POINTS = 12;

/**
 * The payoffs of two securities, one point per outcome; their convex hull, which is the set of arbitrage-free prices;
 * and the path of prices. A family is plotted as a market with no trades.
 *
 * @example plotHull(weather, { securities: ["rain", "wind"] })
 */
export function plotHull(subject: Market | Family, options: SecurityOptions = {}): Figure {
  const { securities: requested, ...overrides } = validatePlotOptions("plotHull", options, ["securities"]);
  const market = isMarket(subject) ? subject : createMarket(getCumulant(subject, "market"));
  const cumulant = getMarketCumulant(market);
  if (!(cumulant instanceof FiniteCumulant))
    throw createInputError("plotHull needs a finite list of outcomes; for this market use plotPrices.");
  const { tradeCount, securities } = replayPrices(market, requested, 2);
  if (securities.length < 2) throw createInputError("plotHull needs two securities, not 1; use plotPrices.");

  const [xSecurity, ySecurity] = securities;
  const [xPayoffs, yPayoffs] = securities.map(({ index }) => computePayoffs(cumulant, index));
  const payoffs = binPoints(xPayoffs, yPayoffs);
  const [xs, ys] = securities.map(({ prices }) => prices);
  const path = downsampleIndices([xs, ys]).map((t) => ({ x: xs[t], y: ys[t] }));
  const pathStyle = tradeCount > MAX_MARKED_POINTS ? { strokeWidth: 1 } : ({ markerMid: "dot" } as const);
  const hasLabels = payoffs.dots.length <= MAX_MARKED_POINTS;
  const formatOutcome = ({ index, count }: { index: number; count: number }) => {
    const label = cumulant.outcomes.labels ? cumulant.outcomes.getLabel(index) : `outcome ${index}`;
    return count > 1 ? `${formatCount(count)} outcomes` : formatLabel(label, 20);
  };

  const drawMarker = (point: unknown, name: string, symbol: Plot.SymbolName) =>
    Plot.dot([point], { ...XY, fill: () => name, symbol, r: 5 });
  const keys = [
    { name: NAMES[3], symbol: "circle" },
    { name: NAMES[2], symbol: "square" },
    { name: NAMES[0], dash: "none" },
    { name: NAMES[1], symbol: "diamond" },
  ] as const;
  return renderFigure(overrides, {
    ariaLabel: "The hull of the payoffs, with the path of prices",
    names: NAMES,
    keys: keys.slice(0, tradeCount > 0 ? 4 : 2),
    note: market.dimension > 2 ? `2 of ${formatCount(market.dimension)} securities` : undefined,
    frameHeight: 380,
    x: { label: formatLabel(xSecurity.name, 70), inset: 24, nice: true },
    y: { label: formatLabel(ySecurity.name, 50), inset: 28, nice: true },
    marks: [
      Plot.hull(payoffs.hullCandidates, {
        ...XY,
        fill: "currentColor",
        fillOpacity: 0.05,
        stroke: "currentColor",
        strokeOpacity: 0.5,
        strokeWidth: 1,
        clip: true,
      }),
      Plot.dot(payoffs.dots, {
        ...XY,
        fill: () => NAMES[3],
        r: hasLabels ? 4 : 1.75,
        fillOpacity: hasLabels ? 1 : 0.6,
        clip: true,
      }),
      hasLabels
        ? payoffs.dots.map((dot) => Plot.text([dot], { ...XY, text: formatOutcome, ...alignLabel(dot) }))
        : null,
      drawLine(path, NAMES[0], "none", pathStyle),
      drawMarker(path[0], NAMES[2], "square"),
      tradeCount > 0 ? drawMarker(path.at(-1), NAMES[1], "diamond") : null,
    ],
  });
}

function computePayoffs({ statistic, axis }: FiniteCumulant, security: number): Float64Array {
  const { scores, offset } = statistic.computeScores(createUnitVector(axis.size, security));
  return scores.map((score) => score + offset);
}

/** Offsets a label away from the centre, but inside the frame. */
function alignLabel({ u, v }: { u: number; v: number }): Plot.TextOptions {
  const side = u < 0.15 ? -1 : u > 0.85 ? 1 : 0;
  const textAnchor = (["start", "middle", "end"] as const)[side + 1];
  return { textAnchor, dx: 16 * side, dy: v < 0.5 ? 15 : -14 };
}
