// Finds the smallest face of the convex hull that contains the target; for an interior mean, the whole hull.
import { getLink, getMeasureWeight, getUnboundedLink, type SeparableTerms } from "@gefkit/entropy";
import { type Axis, createInputError, selectColumns, sum } from "@gefkit/numerics";
import { computeAffineHull, locateMean, type MinimalFace } from "@gefkit/optimization";
import { EvaluationBudget } from "./budget.ts";
import {
  createOutsideHullError,
  type DualSetup,
  type FitProblem,
  getColumnRounding,
  type Presolved,
} from "./problem.ts";

/** A row within this many roundings of a column's face, but not on it, is left to linear programming. */
const AMBIGUOUS_ROUNDINGS = 2 ** 22;
/** Slack below this many standard deviations would separate columns that are collinear up to rounding. */
const NEGLIGIBLE_SLACK = 1e-10;
/** The largest decimal exponent of θ that leaves room for its products. */
const MAX_THETA_EXPONENT = 280;

/**
 * Yields faces lazily, cheapest first. The column ranges suggest one, which a strategy must then certify. Otherwise
 * linear programming decides, since a small residual cannot distinguish the boundary from its neighbourhood.
 */
export function* presolveFit(problem: FitProblem, axis: Axis): Generator<Presolved> {
  assertThetaRepresentable(problem);
  const { engine, table, target, slack } = problem;
  const suggested = engine.terms && suggestFace(problem, engine.terms);
  if (suggested) yield suggested;

  const budget = new EvaluationBudget(table);
  const face = locateTarget(problem, axis);
  const { location } = face;
  const significant = slack?.map((width, j) => (width > NEGLIGIBLE_SLACK * table.deviations[j] ? width : 0));
  yield { ...restrictToFace({ ...problem, slack: significant }, face, budget), located: problem, location };

  // A large offset may have rounded a target to just outside the hull, so the rounding is added to the slack.
  // That only helps the solvers: the location stands, and with it whether θ can be finite.
  const widened = {
    ...problem,
    slack: target.map((_, j) => (slack?.[j] ?? 0) + 2 * getColumnRounding(table, j)),
  };
  const isLimit = location === "boundary" && engine.getShape(table.rows).steep;
  yield {
    ...restrictToFace(widened, locateTarget(widened, axis), budget),
    located: widened,
    location,
    isLimit,
  };
}

/** The whole hull, or, for a target at the minimum or maximum of some columns, the rows that share those values. */
function suggestFace(problem: FitProblem, terms: SeparableTerms): Presolved | undefined {
  const { table, target, slack } = problem;
  const { data, rows, columns, minima, maxima } = table;
  const extremeColumns: number[] = [];
  let [constantColumnCount, isWithinRanges] = [0, true];
  for (let j = 0; j < columns; j++) {
    const width = slack?.[j] ?? 0;
    if (minima[j] === maxima[j] && target[j] === minima[j]) constantColumnCount++;
    else if (width === 0 && (target[j] === minima[j] || target[j] === maxima[j])) extremeColumns.push(j);
    else isWithinRanges &&= target[j] + width > minima[j] && target[j] - width < maxima[j];
  }
  if (!isWithinRanges) return undefined;
  if (extremeColumns.length === 0) return { problem, location: "interior", constantColumnCount };
  if (!getUnboundedLink(terms)) return undefined;

  const normal = new Float64Array(columns);
  const heights = new Float64Array(rows);
  let errorBound = 0;
  for (const j of extremeColumns) {
    const extreme = target[j];
    const gain = (extreme === maxima[j] ? 1 : -1) / (maxima[j] - minima[j]);
    for (let i = 0; i < rows; i++) heights[i] += (data[i * columns + j] - extreme) * gain;
    normal[j] = gain;
    errorBound += AMBIGUOUS_ROUNDINGS * Math.abs(gain) * getColumnRounding(table, j);
  }
  const pins = new Int8Array(rows);
  for (let i = 0; i < rows; i++) {
    const isBelow = +(heights[i] < 0);
    if (isBelow & +(heights[i] > -errorBound)) return undefined;
    pins[i] = 0 - isBelow;
  }
  // If no row off the face has positive measure, the face is the whole hull.
  if (!pins.some((pin, i) => pin < 0 && getMeasureWeight(terms, i) > 0)) return undefined;
  const boundary = { pins, normal, heights };
  return { problem, location: "boundary", boundary, constantColumnCount: extremeColumns.length };
}

function locateTarget({ engine, table, target, slack }: FitProblem, axis: Axis): MinimalFace {
  const face = locateMean(table, target, engine.getDomain(table.rows), slack);
  if (face.location === "outside") throw createOutsideHullError(axis, target, face.direction);
  return face;
}

function restrictToFace(
  original: FitProblem,
  { activeBounds: pins, activeSlacks: slackPins, normal }: MinimalFace,
  budget: EvaluationBudget,
) {
  const { engine, table } = original;
  // A moment that is forced to the end of its slack is an exact target.
  const target = original.target.map((v, j) => v + slackPins[j] * (original.slack?.[j] ?? 0));
  const slack = original.slack?.map((width, j) => (slackPins[j] === 0 ? width : 0));
  const problem = { engine, table, target, slack };
  let setup: DualSetup | undefined;
  const getDualSetup = () => {
    if (setup) return setup;
    const optimum = budget
      .meterEngine(engine)
      .maximize(new Float64Array(pins).map((pin) => pin && pin * Infinity));
    const start = { theta: new Float64Array(table.columns), optimum };
    setup = { budget, start, columns: selectIndependentColumns(problem, pins) };
    return setup;
  };
  const boundary = normal && { pins, normal };
  return { problem, boundary, getDualSetup: engine.minimizeWithMean ? undefined : getDualSetup };
}

/** Every column with slack, and a basis of the others on the rows that are not pinned. */
function selectIndependentColumns({ table, slack }: FitProblem, pins: Int8Array): number[] {
  const isFree = new Uint8Array(pins).map((pin) => Number(pin === 0));
  const all = Array.from({ length: table.columns }, (_, j) => j);
  const exact = all.filter((j) => !slack?.[j]);
  if (exact.length === 0) return all;
  if (!isFree.includes(1)) return [];
  const { independent } = computeAffineHull(table, isFree);
  if (exact.length === all.length || independent.length === all.length) return Array.from(independent);
  const basis = new Set(
    Array.from(computeAffineHull(selectColumns(table, exact), isFree).independent, (s) => exact[s]),
  );
  return all.filter((j) => slack?.[j] || basis.has(j));
}

/** Under a power entropy, θ scales as (Σν)^(1−α) and the Hessian as its inverse. */
function assertThetaRepresentable({ engine: { terms }, table }: FitProblem): void {
  const exponent = (terms && getLink(terms)?.exponent) ?? 0;
  const totalMeasure = terms?.measure ? sum(terms.measure) : table.rows;
  const power = Math.max(Math.abs(exponent), Math.abs(1 - exponent));
  if (Math.abs(Math.log10(totalMeasure)) * power < MAX_THETA_EXPONENT) return;
  throw createInputError(
    `The measure sums to ${totalMeasure}, at which this entropy's θ overflows or underflows; give one that sums to 1.`,
  );
}
