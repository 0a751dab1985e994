import { type Family, getCumulant } from "@gefkit/family";
import { getMarketCumulant, isMarket, type Market } from "@gefkit/market";
import { addScaled, createInputError, dot, findMaxAbs, type NamedVector } from "@gefkit/numerics";
import * as Plot from "@observablehq/plot";
import { createLinspace, type Point } from "../parts/downsample.ts";
import { drawLine, XY } from "../parts/labels.ts";
import { getXDomain, validatePlotOptions } from "../parts/options.ts";
import { type Figure, renderFigure } from "../parts/render.ts";
import { formatLabel, formatNumber } from "../parts/text.ts";

/** Prime, so that round parameters put no sample within rounding error of the domain's boundary, where C throws. */
const STEP_COUNT = 127;

/**
 * The cumulant C (a market's cost) along the line through two parameters, its tangent at `other`, and the gap
 * between them at `theta`, which is `family.divergence(theta, other)`. It evaluates C about 130 times.
 *
 * @example plotCumulant(die, [1], [-0.5])
 */
export function plotCumulant(
  family: Family | Market,
  theta: NamedVector,
  other: NamedVector,
  options: Plot.PlotOptions = {},
): Figure {
  validatePlotOptions("plotCumulant", options);
  const cumulant = isMarket(family) ? getMarketCumulant(family) : getCumulant(family);
  const { axis } = cumulant;
  const [to, from] = [axis.validateSparse("theta", theta), axis.validateSparse("other", other)];
  const step = addScaled(to, -1, from);
  const isScalar = axis.size === 1;
  if (!isScalar && findMaxAbs(step) === 0)
    throw createInputError("theta equals other, so they define no line; pass two different parameters.");
  const base = cumulant.evaluateAt(from);
  if (base.value === Infinity)
    throw createInputError("C is infinite at other, so it has no tangent there; pass a point of its domain.");

  // With one column the axis is θ itself. With more it is t, in other + t·(theta − other).
  const [start, end] = isScalar ? [from[0], to[0]] : [0, 1];
  const direction = isScalar ? Float64Array.of(1) : step;
  const slope = dot(base.computeGradient(), direction);
  const evaluateCurve = (x: number) => ({
    x,
    y: cumulant.evaluateAt(addScaled(from, x - start, direction)).value,
  });
  const evaluateTangent = (x: number) => ({ x, y: base.value + slope * (x - start) });

  const margin = 0.4 * (Math.abs(end - start) || Math.abs(start) || 1);
  const [low, high] = getXDomain(options) ?? [Math.min(start, end) - margin, Math.max(start, end) + margin];
  const xs = [...createLinspace(low, high, STEP_COUNT), start, end].sort((a, b) => a - b);
  const sides = [xs.filter((x) => x < start).reverse(), xs.filter((x) => x >= start)].map((side) =>
    sampleOutward(side, evaluateCurve),
  );
  const points = [...sides[0].toReversed(), ...sides[1]];
  const [tangency, curveEnd, tangentEnd] = [evaluateCurve(start), evaluateCurve(end), evaluateTangent(end)];
  const tangent = [low, high].map(evaluateTangent);
  const gap = curveEnd.y === Infinity ? Infinity : base.computeDivergence(step);

  const names = ["cumulant C", "tangent at θ′", `divergence D(θ, θ′) = ${formatNumber(gap)}`];
  const drawLabel = (point: Point, text: string, localSlope: number) =>
    Plot.text([point], { ...XY, text: () => text, dx: -7 * Math.sign(localSlope), dy: -14 });
  // An infinite gap extends to the top of the frame.
  const y2 = curveEnd.y === Infinity ? { value: () => 0, scale: null } : curveEnd.y;
  const column = axis.names ? `θ (${formatLabel(axis.names[0])})` : "θ";
  return renderFigure(options, {
    ariaLabel: "A cumulant, its tangent, and the divergence as the gap between them",
    names: [names[0], names[2], names[1]],
    keys: names.map((name, i) => ({ name, dash: i === 1 ? "6 4" : "none" })),
    x: { label: isScalar ? column : "t, along θ′ + t (θ − θ′)", domain: [low, high] },
    y: { label: "C", insetTop: 24, domain: computeYDomain(points, [...tangent, curveEnd]) },
    marks: [
      sides.map(shadeInfiniteRegion),
      drawLine(tangent, names[1], "6 4", { strokeWidth: 1.5 }),
      drawLine(points, names[0]),
      Plot.ruleX([end], { y1: tangentEnd.y, y2, stroke: () => names[2], strokeWidth: 3, clip: true }),
      Plot.dot([tangency, curveEnd], { ...XY, fill: "currentColor", r: 3.5 }),
      // The space above a convex curve is empty on its descending side, so the label goes there.
      drawLabel(tangency, start === end ? "θ = θ′" : "θ′", slope),
      start === end ? null : drawLabel(curveEnd, "θ", (curveEnd.y - tangency.y) * (end - start)),
    ],
  });
}

/** The domain of C is convex, so every value after the first infinite one is infinite. */
function sampleOutward(xs: number[], evaluateCurve: (x: number) => Point): Point[] {
  const points: Point[] = [];
  for (const x of xs) points.push(points.at(-1)?.y === Infinity ? { x, y: Infinity } : evaluateCurve(x));
  return points;
}

/** Covers `required`, and `curve` up to 3 times that height, since C is unbounded near a pole. */
function computeYDomain(curve: Point[], required: Point[]): [number, number] {
  const getFiniteYs = (points: Point[]) => points.map(({ y }) => y).filter(Number.isFinite);
  const [low, high] = [Math.min(...getFiniteYs(required)), Math.max(...getFiniteYs(required))];
  return [low, Math.min(Math.max(...getFiniteYs(curve), high), high + (2 * (high - low) || Infinity))];
}

function shadeInfiniteRegion(side: Point[]): Plot.Markish {
  const xs = side.filter(({ y }) => y === Infinity).map(({ x }) => x);
  if (xs.length === 0) return null;
  const [x1, x2] = [Math.min(...xs), Math.max(...xs)];
  return [
    Plot.rectX([0], { x1, x2, fill: "currentColor", fillOpacity: 0.08 }),
    Plot.text(["C = ∞"], { x: (x1 + x2) / 2, frameAnchor: "top", dy: 8 }),
  ];
}
