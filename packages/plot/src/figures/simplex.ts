import { FiniteFamily, getCumulant } from "@gefkit/family";
import { createInputError } from "@gefkit/numerics";
import * as Plot from "@observablehq/plot";
import type { Point } from "../parts/downsample.ts";
import { drawLine, XY } from "../parts/labels.ts";
import { type FiniteMasses, isFiniteMasses, validateMasses } from "../parts/masses.ts";
import { validatePlotOptions } from "../parts/options.ts";
import { type Figure, renderFigure } from "../parts/render.ts";
import { DASHES, type Named, type Series, validateSeries } from "../parts/series.ts";
import { formatLabel } from "../parts/text.ts";

export interface SimplexOptions extends Plot.PlotOptions {
  /** Members or probability vectors to mark, by name. */
  readonly points?: Named<FiniteMasses>;
}

const HEIGHT = Math.sqrt(3) / 2;
const MARGIN = 32;
/** The curve is bisected until each segment is this short, in units of the triangle's side. */
const MAX_SEGMENT_LENGTH = 0.012;
const MAX_BISECTION_DEPTH = 30;
const projectToPlane = (p: ArrayLike<number>): Point => ({ x: p[2] + p[1] / 2, y: HEIGHT * p[1] });
const isFamily = (value: unknown) => value instanceof FiniteFamily;

/**
 * The curve of a family with three outcomes and one column in the probability simplex. A sparse entropy's curve
 * reaches an edge and follows it; a steep entropy's stays in the interior.
 *
 * @example plotSimplex({ shannon: a, quadratic: b }, { points: { fit: a.fit([1.5]) } })
 */
export function plotSimplex(families: Named<FiniteFamily>, options: SimplexOptions = {}): Figure {
  const { points, ...overrides } = validatePlotOptions("plotSimplex", options, ["points"]);
  const series = validateSeries("families", families, isFamily, "a family over three outcomes");
  const curves = series.map((entry, i) => drawLine(traceCurve(entry), entry.name, DASHES[i]));
  const labelled = series.find(({ value }) => value.outcomes);
  const formatOutcomes = ({ outcomes }: FiniteFamily) => outcomes?.map((outcome) => formatLabel(outcome, 28));
  const labels = (labelled && formatOutcomes(labelled.value)) ?? [0, 1, 2].map((i) => `outcome ${i}`);
  const mismatch = series.find(({ value }) => formatOutcomes(value)?.some((label, i) => label !== labels[i]));
  if (mismatch) throw createInputError(`${mismatch.source} has other outcomes than ${labelled?.source}.`);

  const expected = "a member or a distribution";
  const pointSeries = points === undefined ? [] : validateSeries("points", points, isFiniteMasses, expected);
  const marked = pointSeries.map(({ name, source, value }) => ({
    name: formatLabel(name, 20),
    ...projectToPlane(validateMasses(source, value, 3)),
  }));
  const { width = 500 } = options;
  const corners = [projectToPlane([1, 0, 0]), projectToPlane([0, 1, 0]), projectToPlane([0, 0, 1])];
  const drawCornerLabel = (i: number, textOptions: Plot.TextOptions) =>
    Plot.text([corners[i]], { ...XY, text: () => labels[i], ...textOptions });
  return renderFigure(overrides, {
    ariaLabel: "Families as curves through the simplex of three outcomes",
    names: series.map(({ name }) => name),
    keys: series.map(({ name }, i) => ({ name, dash: DASHES[i] })),
    ...{ width, frameHeight: (width - 2 * MARGIN) * HEIGHT },
    ...{ marginTop: 20, marginLeft: MARGIN, marginRight: MARGIN, marginBottom: 26 },
    x: { axis: null, domain: [-0.02, 1.02], inset: 0 },
    y: { axis: null, domain: [-0.02 * HEIGHT, 1.02 * HEIGHT], inset: 0 },
    marks: [
      createGridLines().map((ends) => Plot.line(ends, { ...XY, strokeWidth: 1, strokeOpacity: 0.1 })),
      Plot.line([...corners, corners[0]], { ...XY, strokeWidth: 1, strokeOpacity: 0.6 }),
      curves,
      drawCornerLabel(0, { textAnchor: "start", dx: -12, dy: 16 }),
      drawCornerLabel(1, { dy: -13 }),
      drawCornerLabel(2, { textAnchor: "end", dx: 12, dy: 16 }),
      Plot.dot(marked, { ...XY, fill: "currentColor", r: 4 }),
      marked.map((point) => Plot.text([point], { ...XY, text: "name", ...alignLabel(point) })),
    ],
  });
}

/** Adaptive bisection in the mean parameter, which is bounded although θ is not. */
function traceCurve({ source, value: family }: Series<FiniteFamily>): Point[] {
  if (family.size !== 3 || family.dimension !== 1)
    throw createInputError(
      `${source} has ${family.size} outcomes and ${family.dimension} columns, not 3 and 1.`,
    );
  const getExtremeMean = (sign: number) => sign * getCumulant(family).computeSupport(Float64Array.of(sign));
  const fitPoint = (mean: number) => ({ mean, ...projectToPlane(family.fit([mean]).distribution) });
  const points = [fitPoint(getExtremeMean(-1))];
  const subdivideTo = (next: (typeof points)[0], depth: number) => {
    const last = points[points.length - 1];
    if (depth < MAX_BISECTION_DEPTH && Math.hypot(next.x - last.x, next.y - last.y) > MAX_SEGMENT_LENGTH) {
      subdivideTo(fitPoint((last.mean + next.mean) / 2), depth + 1);
      subdivideTo(next, depth + 1);
    } else points.push(next);
  };
  subdivideTo(fitPoint(getExtremeMean(1)), 0);
  return points;
}

/** Curves end at the corners and run along the edges, so a label near an edge goes outside it. */
function alignLabel({ x, y }: Point): Plot.TextOptions {
  const edgeDistance = 0.5 - y / (2 * HEIGHT) - Math.abs(x - 0.5);
  if (edgeDistance > 0.08) return { dy: -13 };
  return x < 0.5 ? { textAnchor: "end", dx: -9, dy: -4 } : { textAnchor: "start", dx: 9, dy: -4 };
}

/** The lines on which one outcome's probability is 0.2, 0.4, 0.6 or 0.8. */
function createGridLines(): Point[][] {
  return [0.2, 0.4, 0.6, 0.8].flatMap((p) =>
    [0, 1, 2].map((i) =>
      [1, 2].map((j) => projectToPlane([0, 1, 2].map((k) => (k === i ? p : k === (i + j) % 3 ? 1 - p : 0)))),
    ),
  );
}
