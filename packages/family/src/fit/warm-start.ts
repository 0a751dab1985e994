// Warm-starts a large fit from the fit to a stratified sample of its rows.
import {
  addScaled,
  computeGramMatrix,
  type DenseMatrix,
  dot,
  scaleVector,
  selectRows,
  sum,
} from "@gefkit/numerics";
import { type DualObjective, evaluateDual, type Iterate } from "./dual-objective.ts";
import { minimizeByQuasiNewton } from "./quasi-newton.ts";
import { drawStratifiedSample, resampleByImportance } from "./sample.ts";

const MAX_RESAMPLING_ITERATIONS = 10;
/** The tolerance on the step norm in the fit to an importance sample. */
const RESAMPLED_STEP_TOLERANCE = 1e-3;

export interface WarmStart {
  readonly point?: Float64Array;
  /** The sample's Hessian at the point. */
  readonly hessian?: DenseMatrix;
  /** Separates the target from the sample, though perhaps not from the table. */
  readonly direction?: Float64Array;
}

/** How many rows to sample; 0 if the table is too small to gain by it. */
export function chooseWarmSampleSize({ rows, columns }: DenseMatrix, hasPole: boolean): number {
  const count = Math.max(Math.floor(rows / (hasPole ? 48 : 16)), 1000, 30 * columns);
  return count > rows / 8 ? 0 : count;
}

/** Recursive: a large sample starts from a smaller one. Undefined if `basePoint` is the better start. */
export function computeWarmStart(
  objective: DualObjective,
  totalMeasure: number,
  count: number,
): WarmStart | undefined {
  const { table, target, link } = objective;
  if (count === 0) return {};
  const hasPole = link.exponent < 0;
  const coarseCount = hasPole ? 0 : chooseWarmSampleSize({ ...table, rows: count }, false);
  const coarseStart = computeWarmStart(objective, totalMeasure, coarseCount);
  if (!coarseStart) return undefined;
  const sample = createSampleObjective(objective, totalMeasure, count);
  if (!sample) return {};

  // A step within the sampling error is as likely to increase the true error, unless convergence is linear, as it
  // is toward a face.
  const fractions = scaleVector(1 / totalMeasure, sample.measure);
  const noise = 1.5 * Math.sqrt(table.columns * dot(fractions, fractions));
  const result = minimizeByQuasiNewton(sample, noise, coarseStart.point, (_, ratio = 0) => ratio < 1 / 4);
  if (result.status !== "converged") return { direction: result.direction };
  const { point } = result.iterate;
  if (hasPole)
    return { point: refineOnExtremeRows(objective, point, (2 * table.rows) / count / totalMeasure, count) };
  if (isSupportUncertain(sample, result.iterate)) return undefined;
  return { point, hessian: computeGramMatrix(sample.table, target, result.rates) };
}

/**
 * Whether so many rows are just outside the support that the sampling error decides which enter it. Newton's method
 * adds such rows slowly, but drops them quickly when it starts from `basePoint`.
 */
function isSupportUncertain(sample: DualObjective, { point, mass, rate }: Iterate): boolean {
  const raised = point.slice();
  raised[sample.table.columns] += mass / rate / 4;
  // Where the link is smooth, the rate grows by e^¼ at most.
  return evaluateDual(sample, raised, {}).rate > 1.35 * rate;
}

/** The objective on the influential rows, and on `count` others reweighted to represent the rest. */
function createSampleObjective(objective: DualObjective, totalMeasure: number, count: number) {
  const { table, measure, influential = [] } = objective;
  const included = new Set(influential);
  const rows = drawStratifiedSample(table.rows, count, influential);
  const weights = new Float64Array(rows.length);
  let [size, total] = [0, 0];
  for (let s = 0; s < rows.length; s++) {
    const multiplicity =
      s < included.size ? 1 : included.size > 0 && included.has(rows[s]) ? 0 : table.rows / count;
    const weight = multiplicity * (measure ? measure[rows[s]] : 1);
    rows[size] = rows[s];
    weights[size] = weight;
    total += weight;
    size += +(weight > 0);
  }
  if (size === 0) return undefined;
  return {
    ...objective,
    table: selectRows(table, rows.subarray(0, size)),
    measure: scaleVector(totalMeasure / total, weights.subarray(0, size)),
    influential: [...influential.keys()],
    initialResidual: undefined,
  };
}

/**
 * Under a heavy-tailed link, a few extreme rows take much of the mass and limit the step length, and a uniform
 * sample omits them. So this resamples to include every row whose density has reached `maxDensity`, and biases the
 * sample's gradient to equal the table's, until no new such row appears.
 */
function refineOnExtremeRows(
  objective: DualObjective,
  start: Float64Array,
  maxDensity: number,
  count: number,
) {
  const { table, measure, link } = objective;
  const capped = { ...objective, link: { ...link, upper: Math.min(link.upper, maxDensity) } };
  const masses = new Float64Array(table.rows);
  const importance = new Float64Array(table.rows);
  let point = start;
  for (let iteration = 0; iteration < MAX_RESAMPLING_ITERATIONS; iteration++) {
    const { residual } = evaluateDual(capped, point, { masses });
    let isConverged = iteration > 0;
    for (let i = 0; i < masses.length; i++) {
      const fraction = masses[i] > 0 ? masses[i] / (measure?.[i] ?? 1) / maxDensity : 0;
      if (fraction > 0.99 && importance[i] < 0.5) isConverged = false;
      importance[i] = Math.max(importance[i], fraction);
    }
    if (isConverged) break;

    masses.set(importance);
    resampleByImportance(masses, Math.min(sum(importance) / count, 0.5));
    const rows: number[] = [];
    for (let i = 0; i < masses.length; i++) if (masses[i] > 0) rows.push(i);
    const weights = Float64Array.from(rows, (i) => ((measure?.[i] ?? 1) * masses[i]) / importance[i]);
    const sample = { table: selectRows(table, rows), measure: weights, influential: [] };
    const bias = addScaled(residual, -1, evaluateDual({ ...capped, ...sample }, point, {}).residual);
    const result = minimizeByQuasiNewton({ ...objective, ...sample, bias }, RESAMPLED_STEP_TOLERANCE, point);
    if (result.status !== "converged") break;
    point = result.iterate.point;
  }
  return point;
}
