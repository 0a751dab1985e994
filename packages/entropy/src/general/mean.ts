import {
  addScaled,
  type DenseMatrix,
  dot,
  EPSILON,
  findMaxAbs,
  GefError,
  multiplyCentred,
  multiplyCentredTransposed,
  selectColumns,
  sumWeighted,
} from "@gefkit/numerics";
import { computeAffineHull, type LinearConstraint, locateMean, type MinimalFace } from "@gefkit/optimization";
import type { MeanProblem, MeanSolution } from "../oracle.ts";
import { assertWithinSizeLimit } from "./definition.ts";
import { liftFace } from "./lift.ts";
import type { ValidatedObjective } from "./objective.ts";
import { GeneralOptimum } from "./optimum.ts";
import { minimizeOnRegion } from "./solve.ts";

/** The search for the multiple of a face's normal that exposes the face. */
const SETTINGS = { maxIterations: 40, expansionFactor: 4 };

/** Minimizes F under moment constraints, on the smallest face of the domain that meets them. θ is their multipliers. */
export function minimizeWithMean(objective: ValidatedObjective, problem: MeanProblem): MeanSolution {
  const { table, target, slack, tilt = new Float64Array(table.rows) } = problem;
  const { polytope } = objective;
  const face = locateMean(table, target, polytope, slack);
  if (face.location === "outside") {
    const message = "No distribution in the entropy's domain has this mean; move it, or allow some slack.";
    throw new GefError("mean-outside-hull", message, { direction: face.direction });
  }

  const isExact = (j: number) => !slack || slack[j] === 0 || face.activeSlacks[j] !== 0;
  const all = Array.from(target, (_, j) => j);
  const columns = [...selectIndependent(table, all.filter(isExact), face), ...all.filter((j) => !isExact(j))];
  assertWithinSizeLimit(columns.length, "columns");
  const moments = columns.map((j): LinearConstraint => {
    const coefficients = tilt.map((_, i) => table.data[i * table.columns + j] - target[j]);
    return { coefficients, lower: -(slack?.[j] ?? 0), upper: slack?.[j] ?? 0 };
  });
  const constraintPins = Int8Array.of(...face.activeConstraints, ...columns.map((j) => Number(isExact(j))));
  const lifted = liftFace(
    { ...polytope, constraints: [...polytope.constraints, ...moments] },
    { ...face, activeConstraints: constraintPins },
  );
  const { point, multipliers, reducedCosts } = minimizeOnRegion(objective, lifted, tilt);

  const theta = new Float64Array(table.columns);
  lifted.constraintIndices.forEach((c, r) => {
    const j = columns[c - polytope.constraints.length];
    if (j !== undefined && (isExact(j) || reducedCosts[table.rows + c] !== 0))
      theta[j] = 0 - multipliers[r] / lifted.units[c];
  });
  const distribution = point.slice(0, table.rows);
  if (!face.normal) return { distribution, theta };
  return {
    distribution,
    theta: objective.isSteep(distribution) ? null : findExposingTheta(objective, problem, face, theta),
  };
}

/** A subset of `columns` that is affinely independent, to rounding, on the face's free outcomes. */
function selectIndependent(
  table: DenseMatrix,
  columns: number[],
  { activeBounds: pins }: MinimalFace,
): number[] {
  const isFree = Uint8Array.from(pins, (pin) => Number(pin === 0));
  if (columns.length === 0 || !isFree.includes(1)) return [];
  return Array.from(computeAffineHull(selectColumns(table, columns), isFree).independent, (k) => columns[k]);
}

/** Adds a multiple of the face's normal to a θ that is optimal on the face, until every argmax lies on the face. */
function findExposingTheta(
  objective: ValidatedObjective,
  problem: MeanProblem,
  face: MinimalFace,
  onFace: Float64Array,
): Float64Array {
  const { table, target, slack, tilt } = problem;
  const normal = face.normal ?? onFace;
  const heights = multiplyCentred(table, target, normal);
  const [supportValue, maxHeight] = [sumWeighted(face.point, heights), findMaxAbs(heights)];
  const rounding = 16 * EPSILON * (maxHeight + dot(normal.map(Math.abs), target.map(Math.abs)));
  const hasRightSigns = (theta: Float64Array) =>
    theta.every((entry, j) => !slack?.[j] || entry * face.activeSlacks[j] <= 0);
  let multiple = objective.f.spread / maxHeight;
  for (
    let iteration = 0;
    iteration < SETTINGS.maxIterations;
    iteration++, multiple *= SETTINGS.expansionFactor
  ) {
    const theta = addScaled(onFace, multiple, normal);
    const scores = multiplyCentred(table, target, theta);
    const { distribution } = new GeneralOptimum(objective, tilt ? addScaled(scores, -1, tilt) : scores);
    const supportGap = supportValue - dot(normal, multiplyCentredTransposed(table, target, distribution));
    // Doubling the multiple makes the inequality strict, so that a tie cannot put another argmax off the face.
    if (supportGap <= rounding && hasRightSigns(theta)) return addScaled(theta, multiple, normal);
  }
  throw new GefError("not-converged", "No θ was found for this mean on the boundary; allow some slack.");
}
