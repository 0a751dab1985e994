import type { Path } from "@gefkit/learning";
import { createInputError } from "@gefkit/numerics";
import * as Plot from "@observablehq/plot";
import { downsampleCurve } from "../parts/downsample.ts";
import { drawEndLabels, drawLine, type EndLabel } from "../parts/labels.ts";
import { validatePlotOptions } from "../parts/options.ts";
import { type Figure, renderFigure } from "../parts/render.ts";
import { hasMethods, type Named, validateSeries } from "../parts/series.ts";
import { createIntegerTicks, formatLabel } from "../parts/text.ts";

const isPath = (value: unknown): value is Path => hasMethods(value, "rows", "weightRows");

/**
 * Regret per round, with its bound dashed. A learner with no finite bound is labelled "(no bound)".
 *
 * @example plotRegret({ hedge: hedge.run(losses), leader: leader.run(losses) })
 */
export function plotRegret(paths: Named<Path>, options: Plot.PlotOptions = {}): Figure {
  validatePlotOptions("plotRegret", options);
  const series = validateSeries("paths", paths, isPath, "the path that a learner's run() or play() returns");
  const ends: EndLabel[] = [];
  let [first, last] = [Infinity, 0];
  const lines = series.map(({ name, source, value: path }) => {
    const rounds = path.rows().map(({ round }) => round);
    if (rounds.length === 0) throw createInputError(`${source} has no rounds; play at least one.`);
    const end = rounds.length - 1;
    [first, last] = [Math.min(first, rounds[0]), Math.max(last, rounds[end])];

    const text = formatLabel(name, 20) || "regret";
    const isBounded = Number.isFinite(path.bound[end]);
    ends.push({ name, text: isBounded ? text : `${text} (no bound)`, y: path.regret[end] });
    if (isBounded) ends.push({ name, text: name ? `bound: ${text}` : "bound", y: path.bound[end] });
    return [
      drawLine(downsampleCurve(rounds, path.bound), name, "6 5", { strokeWidth: 1.25 }),
      drawLine(downsampleCurve(rounds, path.regret), name, "none", { strokeWidth: 1.75 }),
      Plot.dot([[rounds[end], path.regret[end]]], { fill: () => name, r: 2.5, clip: true }),
    ];
  });
  const labels = drawEndLabels(ends);
  return renderFigure(options, {
    ariaLabel: "Regret against its bound",
    names: series.map(({ name }) => name),
    marginRight: labels.marginRight,
    x: { label: "round", ticks: createIntegerTicks(first, last) },
    y: { label: "regret", grid: true, zero: true, nice: true },
    marks: [lines, labels.marks],
  });
}
