import type * as Plot from "@observablehq/plot";
import { drawLine } from "../parts/labels.ts";
import { isCountMasses } from "../parts/masses.ts";
import { getXDomain, validatePlotOptions } from "../parts/options.ts";
import { chooseSamplePoints, computePlotRange, type Quantiles } from "../parts/range.ts";
import { type Figure, renderFigure } from "../parts/render.ts";
import { DASHES, hasMethods, type Named, validateSeries } from "../parts/series.ts";

/** A member or fit over the real line or an interval. */
export interface Density extends Quantiles {
  density(x: number): number;
}

const isDensity = (value: unknown): value is Density =>
  hasMethods(value, "density", "quantile") && !isCountMasses(value);

/**
 * Densities over the range that contains nearly all of their mass, or over `x.domain`.
 *
 * @example plotDensities({ shannon: a.fit([0, 1]), quadratic: b.fit([0, 1]) })
 */
export function plotDensities(members: Named<Density>, options: Plot.PlotOptions = {}): Figure {
  validatePlotOptions("plotDensities", options);
  const expected = "a member with a density (for masses, use plotDistributions)";
  const series = validateSeries("members", members, isDensity, expected);
  const [low, high] = getXDomain(options) ?? computePlotRange(series.map(({ value }) => value));
  const curves = series.map(({ value }) =>
    chooseSamplePoints(value, low, high).map((x) => ({ x, y: value.density(x) })),
  );
  return renderFigure(options, {
    ariaLabel: "Densities",
    names: series.map(({ name }) => name),
    keys: series.map(({ name }, i) => ({ name, dash: DASHES[i] })),
    x: { label: "outcome", domain: [low, high] },
    y: { label: "density", zero: true, grid: true, nice: true },
    marks: series.map(({ name }, i) => drawLine(curves[i], name, DASHES[i])),
  });
}
