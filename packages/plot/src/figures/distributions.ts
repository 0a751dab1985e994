import { formatCount } from "@gefkit/display";
import { createInputError, formatValue } from "@gefkit/numerics";
import * as Plot from "@observablehq/plot";
import { downsampleCurve, selectLargest } from "../parts/downsample.ts";
import { drawLine, XY } from "../parts/labels.ts";
import {
  type GroupKey,
  isCombinatorial,
  isCountMasses,
  isFiniteMasses,
  listCountMasses,
  listMasses,
  listSecurityMasses,
  type Masses,
  type MassList,
  mergeEqualOutcomes,
} from "../parts/masses.ts";
import { getXDomain, validatePlotOptions } from "../parts/options.ts";
import { type Figure, type FigureSpec, renderFigure } from "../parts/render.ts";
import { DASHES, type Named, type Series, SYMBOLS, validateSeries } from "../parts/series.ts";
import { createIntegerTicks, estimateWidth, formatLabel } from "../parts/text.ts";

export interface DistributionOptions extends Plot.PlotOptions {
  /** A field of the outcomes, or a function of a member's row. Outcomes that agree on it are pooled. */
  readonly by?: GroupKey;
}

const MAX_MARKED_OUTCOMES = 40;
const MAX_CATEGORIES = 20;
const CATEGORY_AXIS = { type: "point", label: null, inset: 0, tickSize: 0, line: false } as const;

const OUTCOME_CAPTIONS = { noun: "outcomes", mass: "probability", ranking: "heaviest" };
const SECURITY_CAPTIONS = { noun: "securities", mass: "probability that it pays", ranking: "likeliest" };

const isMasses = (value: unknown) => isFiniteMasses(value) || isCountMasses(value) || isCombinatorial(value);
const isOrdered = (outcome: unknown) => Number.isFinite(outcome instanceof Date ? +outcome : outcome);

/**
 * Distributions over the same outcomes. Numbers and dates are plotted on an axis; other labels are categories, of
 * which the 20 most probable are shown. A mass of exactly 0 is hollow, to distinguish it from a small one. A
 * combinatorial member shows the probability that each of its securities pays.
 *
 * @example plotDistributions({ shannon: a.fit([4.5]), quadratic: b.fit([4.5]) })
 */
export function plotDistributions(members: Named<Masses>, options: DistributionOptions = {}): Figure {
  const { by, ...overrides } = validatePlotOptions("plotDistributions", options, ["by"]);
  if (by !== undefined && typeof by !== "string" && typeof by !== "function")
    throw createInputError(
      `by is ${formatValue(by)}; it must be the name of a field, or a function of a row.`,
    );
  const expected =
    "a vector of masses, or a member over a list, the counts or a combinatorial space (for a density, use plotDensities)";
  const series = validateSeries("members", members, isMasses, expected);
  const lists = createMassLists(series, options);
  const names = series.map(({ name }) => name);
  const label = typeof by === "string" ? formatLabel(by, 70) : "outcome";

  // Equal outcomes, as in a column of data, would overplot, so they are pooled.
  const spec = lists.every(({ outcomes }) => outcomes.every(isOrdered))
    ? createNumericSpec(names, lists.map(mergeEqualOutcomes), label)
    : createCategoricalSpec(series, lists);
  const symbol = { domain: names, range: SYMBOLS };
  return renderFigure(overrides, { ariaLabel: "Distributions", names, symbol, ...spec });
}

function createMassLists(series: Series<Masses>[], options: DistributionOptions): MassList[] {
  const { by } = options;
  const values = series.map(({ value }) => value);
  if (by === undefined && values.every(isCountMasses)) return listCountMasses(values, getXDomain(options));
  if (by === undefined && values.every(isCombinatorial)) return values.map(listSecurityMasses);
  const lists = series.map(({ source, value }) => {
    if (isFiniteMasses(value)) return listMasses(source, value, by);
    const space = isCombinatorial(value) ? "a combinatorial space" : "the counts";
    throw createInputError(`${source} is over ${space}; plot it only with members of that kind, without by.`);
  });
  // A plain vector takes the outcomes of the first member, if the lengths match.
  const reference = lists[series.findIndex(({ value }) => "rows" in value)];
  return lists.map((list, i) =>
    !("rows" in series[i].value) && list.masses.length === reference?.masses.length
      ? { ...list, outcomes: reference.outcomes }
      : list,
  );
}

function createNumericSpec(names: string[], lists: MassList[], label: string): Partial<FigureSpec> {
  const hasMarkers = lists.every(({ masses }) => masses.length <= MAX_MARKED_OUTCOMES);
  const curves = lists.map(({ outcomes, masses }) => {
    const xs = Float64Array.from(outcomes, Number);
    const order = Array.from(xs.keys()).sort((a, b) => xs[a] - xs[b]);
    const sortValues = (values: Float64Array) => order.map((i) => values[i]);
    return downsampleCurve(sortValues(xs), sortValues(masses));
  });
  const xs = curves.flatMap((points) => points.map(({ x }) => x));
  const [low, high] = [Math.min(...xs), Math.max(...xs)];
  const axis: Plot.ScaleOptions =
    lists[0].outcomes[0] instanceof Date
      ? { type: "utc", tickFormat: undefined }
      : { ticks: xs.every(Number.isInteger) ? createIntegerTicks(low, high) : undefined };
  return {
    keys: names.map((name, i) =>
      hasMarkers ? { name, dash: DASHES[i], symbol: SYMBOLS[i] } : { name, dash: "none" },
    ),
    note: hasMarkers ? createZeroNote(curves.flat().map(({ y }) => y)) : undefined,
    x: { label, inset: 14, ...axis },
    y: { label: "probability", zero: true, grid: true, nice: true, inset: 8 },
    marks: curves.map((points, i) =>
      hasMarkers
        ? [
            drawLine(points, names[i], DASHES[i], { strokeWidth: 1.25 }),
            drawDots(points, names[i], XY, ({ y }) => y),
          ]
        : drawLine(points, names[i], "none", { strokeWidth: 1.25, strokeOpacity: 0.85 }),
    ),
  };
}

function createCategoricalSpec(series: Series<Masses>[], lists: MassList[]): Partial<FigureSpec> {
  const captions = isCombinatorial(series[0].value) ? SECURITY_CAPTIONS : OUTCOME_CAPTIONS;
  const [{ outcomes }] = lists;
  const isMismatch = (outcome: unknown, i: number) =>
    outcome !== outcomes[i] && formatLabel(outcome, 999) !== formatLabel(outcomes[i], 999);
  const mismatchIndex = lists.findIndex(
    (list) => list.outcomes.length !== outcomes.length || list.outcomes.some(isMismatch),
  );
  if (mismatchIndex >= 0)
    throw createInputError(
      `${series[mismatchIndex].source} has other ${captions.noun} than ${series[0].source}.`,
    );

  const maxMasses = lists[0].masses.map((_, i) => Math.max(...lists.map(({ masses }) => masses[i])));
  const shown = selectLargest(maxMasses, MAX_CATEGORIES);
  const isTruncated = shown.length < outcomes.length;
  if (isTruncated) shown.sort((a, b) => maxMasses[b] - maxMasses[a]);
  const formatOutcome = (i: number) => formatLabel(outcomes[i], 32);
  const seriesSpacing = 9;
  const notes = [
    isTruncated &&
      `The ${shown.length} ${captions.ranking} of ${formatCount(outcomes.length)} ${captions.noun}`,
    createZeroNote(lists.flatMap(({ masses }) => shown.map((i) => masses[i]))),
  ];
  return {
    keys: series.map(({ name }, i) => ({ name, symbol: SYMBOLS[i] })),
    note: notes.filter(Boolean).join("; "),
    frameHeight: shown.length * (14 + seriesSpacing * series.length),
    marginLeft: 32 + Math.max(...shown.map((i) => estimateWidth(formatOutcome(i)))),
    x: { label: captions.mass, zero: true, grid: true, nice: true, inset: 8 },
    // By index, as two labels may be equal after truncation.
    y: { ...CATEGORY_AXIS, domain: shown, tickFormat: formatOutcome },
    marks: series.map(({ name }, s) => {
      const getMass = (i: number) => lists[s].masses[i];
      const channels = { y: (i: number) => i, dy: seriesSpacing * (s - (series.length - 1) / 2) };
      return [
        Plot.ruleY(shown, { ...channels, x: getMass, stroke: () => name, strokeWidth: 1.5 }),
        drawDots(shown, name, { ...channels, x: getMass }, getMass),
      ];
    }),
  };
}

function drawDots<T>(data: T[], name: string, channels: Plot.DotOptions, getMass: (datum: T) => number) {
  const fillOpacity = { value: (datum: T) => Number(getMass(datum) > 0), scale: null };
  const getName = () => name;
  const seriesChannels = { fill: getName, stroke: getName, symbol: { value: getName, scale: true } };
  return Plot.dot(data, {
    ...channels,
    ...seriesChannels,
    fillOpacity,
    strokeWidth: 1.25,
    r: 3.5,
    clip: true,
  });
}

const createZeroNote = (masses: number[]) => (masses.includes(0) ? "hollow: exactly 0" : undefined);
