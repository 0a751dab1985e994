// Locates a mean relative to a convex hull: its minimal face, by facial reduction, or a separating hyperplane.

import type { DenseMatrix } from "@gefkit/numerics";
import {
  addScaled,
  createInputError,
  createUnitVector,
  findMaxAbs,
  multiplyCentred,
  multiplyCentredTransposed,
  requireConvergence,
  type SolverResult,
} from "@gefkit/numerics";
import { AT_LOWER, AT_UPPER, FREE } from "../linear/boxed-program.ts";
import { getRadius, listColumns, ROUNDING } from "./column-scaling.ts";
import { FacialReduction } from "./facial-reduction.ts";
import { maximizeLinear } from "./maximize.ts";
import { createProgram, type MomentProgram, relaxProgram } from "./moment-program.ts";
import type { Polytope } from "./polytope.ts";
import { THIN_HULL_ADVICE } from "./scaled-program.ts";
import { solveProgram } from "./sifting.ts";
import { findSeparator } from "./support.ts";

export interface Separation {
  readonly location: "outside";
  /**
   * direction·target − Σ|direction_j|·slack_j exceeds direction·mean for every mean of the polytope, by
   * more than rounding error. If one column alone is infeasible, it is plus or minus that unit vector.
   */
  readonly direction: Float64Array;
}

/** The minimal face of a polytope that contains every distribution with the target mean. */
export interface MinimalFace {
  /** On the boundary, the mean activates a bound or a constraint that the polytope alone leaves inactive. */
  readonly location: "interior" | "boundary";
  /** For each outcome: −1 at its lower bound (or if the two are equal), +1 at its upper bound, otherwise 0. */
  readonly activeBounds: Int8Array;
  /** The same for each constraint. */
  readonly activeConstraints: Int8Array;
  /** For each column: +1 if the mean is target + slack, −1 if target − slack, and 0 otherwise or without slack. */
  readonly activeSlacks: Int8Array;
  /** On the boundary, the face is the set of maximizers of normal·mean over the polytope. */
  readonly normal: Float64Array | undefined;
  /** A distribution with the target mean, in the relative interior of the face. */
  readonly point: Float64Array;
}

const LOCATION_SETTINGS = {
  /**
   * In a hull a few rounding errors thick, a target can touch the hyperplane of a face and be far from the face.
   * So later attempts tighten the contact tolerance, and finally accept any mean within rounding of the target.
   */
  attempts: [
    { contactTolerance: 1, isRelaxed: false },
    { contactTolerance: 1 / 32, isRelaxed: false },
    { contactTolerance: 1 / 32, isRelaxed: true },
  ],
  /** The largest accepted distance of the mean from its intervals, in rounding errors. */
  getMaxResidual: (columnCount: number) => 4 + 2 * columnCount,
};

/** The implicit equalities of a polytope and a point of its relative interior, or undefined if it is empty. */
export function locatePolytope(polytope: Polytope): MinimalFace | undefined {
  const program = createProgram(polytope);
  const result = program && reduceProgram(program, polytope);
  return result?.status === "converged" ? createFace(result.reduction, polytope) : undefined;
}

/**
 * Locates `target` ± `slack` among the means Φᵀp of a polytope. A target within a few ulps of a face, on either
 * side, is on that face. Costs a few linear programs, each of which reads a large table a few times.
 */
export function locateMean(
  table: DenseMatrix,
  target: Float64Array,
  polytope: Polytope,
  slack?: Float64Array,
): Separation | MinimalFace {
  const program = createProgram(polytope, table, target, slack);
  const result = program && reduceProgram(program, polytope);
  const hasActive = (bounds: Int8Array) => bounds.includes(AT_LOWER) || bounds.includes(AT_UPPER);
  if (
    result?.status === "converged" &&
    !hasActive(result.reduction.rowBounds) &&
    polytope.constraints.length === 0
  )
    return createFace(result.reduction, polytope);

  const domain = locatePolytope(polytope);
  if (!domain || !program || !result)
    throw createInputError("No distribution satisfies the bounds and constraints; relax them.");
  const { reduction, separator } = result;
  if (separator) {
    const direction = findSeparatingAxis(program, polytope, domain.point, table.columns) ?? separator;
    return { location: "outside", direction: normalizeDirection(direction, table.columns) };
  }
  const face = createFace(reduction, polytope);
  const isTighter = (bounds: Int8Array, implicit: Int8Array) =>
    bounds.some((bound, i) => bound !== FREE && implicit[i] === FREE);
  if (
    !isTighter(face.activeBounds, domain.activeBounds) &&
    !isTighter(face.activeConstraints, domain.activeConstraints)
  )
    return face;
  const normal =
    reduction.cuts.length === 1 ? reduction.cuts[0] : findMaxMarginNormal(program, reduction, domain);
  return createFace(reduction, polytope, normalizeDirection(normal, table.columns));
}

/** Iterations are cuts, and the residual is that of `computeResidual`. */
interface ReductionResult extends SolverResult {
  readonly reduction: FacialReduction;
  /** The certificate, if the status is "infeasible". */
  readonly separator?: Float64Array;
}

/** Finds the minimal face that contains the feasible set, or a separator. Throws if every attempt stalls. */
function reduceProgram(program: MomentProgram, { upper }: Polytope): ReductionResult {
  let isFeasible = false;
  const findSeparatorOnce = () => {
    const direction = isFeasible ? undefined : findSeparator(program);
    isFeasible = !direction;
    return direction;
  };
  const { attempts, getMaxResidual } = LOCATION_SETTINGS;
  for (let attempt = 0; ; attempt++) {
    const { contactTolerance, isRelaxed } = attempts[attempt];
    const start = isRelaxed ? relaxProgram(relaxProgram(program)) : program;
    const reduction = new FacialReduction(start, upper, contactTolerance);
    let separator: Float64Array | undefined;
    for (const { direction, overlap, tolerance } of reduction.generateSupports()) {
      if (overlap >= -tolerance) continue;
      // A hyperplane that separates the target from a face need not separate it from the polytope.
      separator = reduction.cuts.length === 0 ? direction : findSeparatorOnce();
      if (separator) break;
    }
    const residual = separator ? Infinity : computeResidual(program, reduction.point);
    if (residual > 1) separator ??= findSeparatorOnce();
    const result = { iterationCount: reduction.cuts.length, residual, reduction, separator };
    if (separator) return { status: "infeasible", ...result };
    if (residual <= getMaxResidual(program.table.columns)) return { status: "converged", ...result };
    if (attempt === attempts.length - 1)
      return requireConvergence("Facial reduction", { status: "stalled", ...result }, THIN_HULL_ADVICE);
  }
}

/** The distance of the mean of p from the intervals, in rounding errors. */
function computeResidual({ table, scaling, minMeans, maxMeans }: MomentProgram, p: Float64Array): number {
  if (table.columns === 0) return 0;
  return multiplyCentredTransposed(table, scaling.centre, p).reduce((residual, mean, j) => {
    const distance = Math.max(minMeans[j] - mean, mean - maxMeans[j]);
    return distance > 0 ? Math.max(residual, distance / (ROUNDING * scaling.magnitudes[j])) : residual;
  }, 0);
}

/**
 * The normal of a face with the maximum margin to its active bounds. By duality, it is the multiplier of the relaxed
 * intervals in the linear program that maximizes the total slack of those bounds.
 */
function findMaxMarginNormal(
  program: MomentProgram,
  reduction: FacialReduction,
  domain: MinimalFace,
): Float64Array {
  const { table, scaling } = program;
  const offset = table.columns - domain.activeConstraints.length;
  const weights = Float64Array.from(reduction.intervalBounds, (bound, j) =>
    j < offset || domain.activeConstraints[j - offset] !== FREE ? 0 : -bound / getRadius(scaling, j),
  );
  const scores = multiplyCentred(table, scaling.centre, weights);
  for (let i = 0; i < scores.length; i++)
    if (domain.activeBounds[i] === FREE) scores[i] -= reduction.rowBounds[i];
  const solution = solveProgram(relaxProgram(relaxProgram(program)), { columns: listColumns(table), scores });
  requireConvergence("The search for a face normal", solution, THIN_HULL_ADVICE);
  return addScaled(weights, -1, solution.multipliers);
}

/** The signed unit vector of one of the first `count` columns whose interval alone is infeasible, if there is one. */
function findSeparatingAxis(program: MomentProgram, polytope: Polytope, point: Float64Array, count: number) {
  const { table, minMeans, maxMeans, capacities } = program;
  const { minima, maxima, centre, magnitudes } = program.scaling;
  const isSimplex =
    polytope.constraints.length === 0 && program.mass === 1 && capacities.every((c) => c === 0 || c >= 1);
  const means = multiplyCentredTransposed(table, centre, point);
  for (let j = 0; j < count; j++) {
    const sign = means[j] < minMeans[j] ? 1 : -1;
    const direction = createUnitVector(table.columns, j, sign);
    const maximum = isSimplex
      ? sign * ((sign > 0 ? maxima : minima)[j] - centre[j])
      : (maximizeLinear(multiplyCentred(table, centre, direction), polytope)?.value ?? Infinity);
    if (sign * (sign > 0 ? minMeans : maxMeans)[j] - maximum > ROUNDING * magnitudes[j]) return direction;
  }
  return undefined;
}

function createFace(
  reduction: FacialReduction,
  { constraints }: Polytope,
  normal?: Float64Array,
): MinimalFace {
  const { rowBounds: activeBounds, intervalBounds, point } = reduction;
  const offset = intervalBounds.length - constraints.length;
  const [activeSlacks, activeConstraints] = [intervalBounds.slice(0, offset), intervalBounds.slice(offset)];
  constraints.forEach(({ lower, upper }, c) => {
    if (lower === upper) activeConstraints[c] = AT_LOWER;
  });
  return {
    location: normal ? "boundary" : "interior",
    activeBounds,
    activeConstraints,
    activeSlacks,
    normal,
    point,
  };
}

/** The first `count` entries, scaled to unit maximum norm, with −0 replaced by 0. */
function normalizeDirection(direction: Float64Array, count: number): Float64Array {
  const head = direction.subarray(0, count);
  const norm = findMaxAbs(head) || 1;
  return head.map((entry) => entry / norm + 0);
}
