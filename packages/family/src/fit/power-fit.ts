// Fits a power entropy with α ≤ 3 by the quasi-Newton method. It may fail, but each result is certified: a fit as
// interior, a direction as separating.
import {
  getGenerator,
  getLink,
  getMeasureWeight,
  getUnboundedLink,
  type SeparableTerms,
} from "@gefkit/entropy";
import {
  addScaled,
  type CheckedTable,
  checkTable,
  clamp,
  computeExtent,
  type DenseMatrix,
  findMaxAbs,
  multiplyCentred,
  multiplyInPlace,
  type PowerLink,
  scaleVector,
  selectEntries,
  selectRows,
} from "@gefkit/numerics";
import { isProvablyInterior, type RowSubset } from "./certificate.ts";
import type { DualObjective, Iterate } from "./dual-objective.ts";
import {
  type Candidate,
  computeMaxScaledResidual,
  type FitProblem,
  getColumnRounding,
  type Infeasibility,
  type Presolved,
} from "./problem.ts";
import { minimizeByQuasiNewton } from "./quasi-newton.ts";
import { findInfluentialRows } from "./sample.ts";
import { chooseWarmSampleSize, computeWarmStart } from "./warm-start.ts";

/** On up to this many entries, passes are so cheap that the fit continues to full precision. */
const MAX_SMALL_TABLE_SIZE = 2048;
/** Above this step norm, about a distance in standard deviations, the step is tested as a separating direction. */
const SEPARATION_STEP_NORM = 4;
/**
 * If rounding in the table can move more mass than this, θ has fitted the rounding itself, as it does in a column
 * that is constant on a face but for its last bits. Only the affine hull of the face tells such columns apart.
 */
const MAX_ROUNDING_EFFECT = 1e-2;
/** Tolerances on the step norm. */
const STEP_TOLERANCE = 1e-9;
const STRICT_STEP_TOLERANCE = 1e-14;
/** On a small table, the certificate may correct a mass by only this fraction of its capacity. */
const STRICT_CORRECTION_TOLERANCE = 1e-11;
/** A residual from the column means is dominated by their rounding below this many standard deviations. */
const MIN_INITIAL_RESIDUAL = 1e-3;

/** Above α = 2, θ determines the smallest masses to few digits. Up to α = 3, those suffice for a large table. */
function getSupportedLink(terms: SeparableTerms, { data }: DenseMatrix): PowerLink | undefined {
  const link = getLink(terms);
  const maxExponent = data.length > MAX_SMALL_TABLE_SIZE ? 2 : 1;
  return link && !terms.tilt && link.exponent <= maxExponent ? link : undefined;
}

/** On a proper face, it requires an entropy without bounds, and treats the pinned rows as if they had measure 0. */
export function fitPowerEntropy(presolved: Presolved): Candidate | Infeasibility | undefined {
  const { problem, boundary, located, constantColumnCount = 0 } = presolved;
  const { table, engine } = problem;
  const { terms } = engine;
  if (!terms || !getSupportedLink(terms, table)) return undefined;
  // If linear programming was needed to locate an interior target, this method has already failed on it.
  if (!boundary)
    return located
      ? undefined
      : fitRows(problem, terms, { table, measure: terms.measure, constantColumnCount });
  if (!getUnboundedLink(terms)) return undefined;

  const { pins } = boundary;
  const masked = new Float64Array(table.rows);
  let freeCount = 0;
  for (let i = 0; i < masked.length; i++) {
    const isFree = +(pins[i] === 0);
    masked[i] = isFree * getMeasureWeight(terms, i);
    freeCount += isFree;
  }
  if (freeCount === 0) return undefined;
  // A small face is copied, which shortens every pass. For a large one, the copy costs more than it saves.
  const isCopied = 4 * freeCount <= table.rows;
  const rows = new Int32Array(isCopied ? freeCount : 0);
  for (let i = 0, s = 0; s < rows.length; i++) if (pins[i] === 0) rows[s++] = i;
  const measure = isCopied ? terms.measure && selectEntries(terms.measure, rows) : masked;
  const faceTable = isCopied ? checkTable("statistic", selectRows(table, rows)) : table;
  const fit = fitRows(problem, terms, { table: faceTable, measure, constantColumnCount });
  if (fit?.status !== "converged") return undefined;
  for (let s = 0; s < rows.length; s++) masked[rows[s]] = fit.distribution[s];
  return isCopied ? { ...fit, distribution: masked } : fit;
}

/** A fit that is certified interior to the hull of `rows`, or a direction that is certified to separate. */
function fitRows(
  problem: FitProblem,
  terms: SeparableTerms,
  rows: RowSubset,
): Candidate | Infeasibility | undefined {
  const { engine, target, slack } = problem;
  const { table, measure } = rows;
  const link = getSupportedLink(terms, table);
  if (!link) return undefined;
  const totalMeasure = measure ? computeExtent(measure).total : table.rows;
  if (totalMeasure === 0) return undefined;
  const scalar = getGenerator(terms, 0);
  const basePoint = new Float64Array(table.columns + 1);
  basePoint[table.columns] = scalar.computeDerivative(1 / totalMeasure);
  const isBounded = !getUnboundedLink(terms);
  const findSeparator = ({ point, mass }: Iterate, step: Float64Array, norm: number, sample: DenseMatrix) => {
    // κ is the slope at the target. If one row there would outweigh all rows, the target is probably outside.
    const isHigh = (scalar.invertDerivative(point[table.columns]) * totalMeasure) / sample.rows > mass;
    if (isHigh && isSeparating(problem, sample, point)) return point;
    const direction = norm > SEPARATION_STEP_NORM ? scaleVector(-1, step) : undefined;
    return direction && isSeparating(problem, sample, direction) ? direction : undefined;
  };
  const sampleSize = chooseWarmSampleSize(table, link.exponent < 0);
  const influential = sampleSize > 0 ? findInfluentialRows(table, measure, totalMeasure, sampleSize) : [];
  const isSmall = problem.table.data.length <= MAX_SMALL_TABLE_SIZE;
  const initialResidual =
    isSmall || measure || slack || isBounded ? undefined : computeInitialResidual(table, target);
  const objective: DualObjective = {
    link,
    measure,
    table,
    influential,
    target,
    slack,
    basePoint,
    initialResidual,
    findSeparator,
  };

  // Renormalizing would violate bounds, so with them the total mass must already be exact to rounding. Above α = 2,
  // a small step can change the smallest masses far more than the others.
  const tolerance = isBounded || isSmall || link.exponent > 1 ? STRICT_STEP_TOLERANCE : STEP_TOLERANCE;
  const isAcceptable = (gradient: Float64Array) =>
    computeMaxScaledResidual({ engine, table: problem.table, target }, gradient) <= 0.5;
  const start = computeWarmStart(objective, totalMeasure, sampleSize) ?? {};
  if (start.direction && isSeparating(problem, table, start.direction))
    return createInfeasibility(start.direction);
  const result = minimizeByQuasiNewton(objective, tolerance, start.point, isAcceptable, start.hessian);
  if (!result.masses) return result.direction && createInfeasibility(result.direction);
  const { iterate, masses, rates } = result;
  if (isBounded && Math.abs(iterate.mass - 1) > STRICT_STEP_TOLERANCE) return undefined;
  if (estimateRoundingEffect(problem.table, iterate) > MAX_ROUNDING_EFFECT) return undefined;

  const attained = slack
    ? { ...problem, target: target.map((v, j) => v + clamp(iterate.residual[j], -slack[j], slack[j])) }
    : problem;
  const getShift = (j: number) => (j < table.columns ? attained.target[j] - target[j] : 0);
  const residual = slack ? iterate.residual.map((x, j) => x - getShift(j) * iterate.mass) : iterate.gradient;
  const capacities = isBounded ? computeCapacities(link, measure, masses, rates) : masses;
  const accuracy = isSmall ? STRICT_CORRECTION_TOLERANCE : 1;
  if (!isProvablyInterior(attained, residual, capacities, rows, influential, accuracy)) return undefined;
  if (isBounded) {
    const correction = (1 - iterate.mass) / computeExtent(capacities).total;
    for (let i = 0; i < masses.length; i++) masses[i] += correction * capacities[i];
  } else multiplyInPlace(masses, 1 / iterate.mass);
  const targetSlope = iterate.point[table.columns] - (iterate.mass - 1) / iterate.rate;
  return {
    status: "converged",
    iterationCount: result.iterationCount,
    precision: "full",
    theta: scaleVector(terms.scale, iterate.point.subarray(0, -1)),
    distribution: masses,
    mean: addScaled(target, 1 / iterate.mass, iterate.residual),
    boundScore: terms.scale * (scalar.computeDerivative(0) - targetSlope),
  };
}

/** How much mass a few ulps in each entry of the table can move, to first order. */
function estimateRoundingEffect(table: CheckedTable, { point, rate }: Iterate): number {
  let scoreError = 0;
  for (let j = 0; j < table.columns; j++) scoreError += Math.abs(point[j]) * getColumnRounding(table, j);
  return scoreError * rate;
}

/** The residual at `basePoint`, from the column means; undefined if their rounding would matter. */
function computeInitialResidual({ means, deviations }: CheckedTable, target: Float64Array) {
  const residual = new Float64Array(means.length + 1);
  for (let j = 0; j < means.length; j++) residual[j] = means[j] - target[j];
  const isAccurate = deviations.some(
    (deviation, j) => Math.abs(residual[j]) > MIN_INITIAL_RESIDUAL * deviation,
  );
  return isAccurate ? residual : undefined;
}

/** The distance from each mass to its nearer bound. It overwrites `out`. */
function computeCapacities(
  { lower, upper }: PowerLink,
  measure: RowSubset["measure"],
  masses: Float64Array,
  out: Float64Array,
) {
  for (let i = 0; i < masses.length; i++) {
    const weight = measure ? measure[i] : 1;
    const below = masses[i] - weight * lower;
    const above = weight * upper - masses[i];
    out[i] = weight === 0 ? 0 : Math.min(below, above);
  }
  return out;
}

/** Whether η·(φ_i − v) < 0 in every row, for w = (η, κ), by more than the slack and far more than rounding. */
function isSeparating({ table, target, slack }: FitProblem, rows: DenseMatrix, w: Float64Array): boolean {
  let margin = 0;
  for (let j = 0; j < table.columns; j++)
    margin += Math.abs(w[j]) * ((slack?.[j] ?? 0) + 1e3 * getColumnRounding(table, j));
  return computeExtent(multiplyCentred(rows, target, w)).max < -margin;
}

function createInfeasibility(w: Float64Array): Infeasibility {
  const eta = w.slice(0, -1);
  const norm = findMaxAbs(eta);
  return { status: "infeasible", direction: eta.map((x) => x / norm + 0) };
}
