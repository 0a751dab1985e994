// Solves a feasible, strictly convex quadratic program by Goldfarb and Idnani's dual active-set method. Each iterate
// minimizes the objective on its active set. Constraints with negative multipliers are dropped, and the most violated
// one is added, until none is violated. Every active set is factorized anew, so errors do not accumulate.

import type { SolverResult } from "@gefkit/numerics";
import { dot } from "@gefkit/numerics";
import { allocateZeros } from "../pool.ts";
import {
  type ActiveSet,
  CANCELLATION_ERROR,
  EqualityQp,
  type QuadraticProgram,
  type StationaryPoint,
} from "./equality-qp.ts";

const SETTINGS = {
  baseIterations: 50,
  /** Per variable and per inequality. */
  iterationsPerConstraint: 10,
  /** The largest violation that is attributed to rounding. */
  feasibilityTolerance: 1e-13,
  /** From this many violated bounds, all are tried at once. */
  minBatchSize: 4,
};

export interface QuadraticSolution extends SolverResult, StationaryPoint {
  readonly status: "converged";
  readonly active: ActiveSet;
}

type QuadraticResult =
  QuadraticSolution | (SolverResult & { status: "stalled" | "iteration-limit"; active: ActiveSet });

/** row·d ≤ limit. Bounds are numbered by their variable, and the inequalities after them. */
interface ViolatedConstraint {
  readonly index: number;
  readonly side: number;
  readonly row: Float64Array;
  readonly limit: number;
}

/**
 * `guess` is any active set, as a warm start. Stalls if the Hessian is indefinite or numerically singular. The
 * residual is the violation of the most violated constraint, apart from those attributed to rounding.
 */
export function solveQuadraticProgram(program: QuadraticProgram, guess: ActiveSet): QuadraticResult {
  const maxIterations =
    SETTINGS.baseIterations +
    SETTINGS.iterationsPerConstraint * (program.cost.length + program.inequalities.length);
  const tolerated = new Set<number>();
  const visited = new Set<string>();
  let qp = createInitialQp(program, guess);
  let [iterationCount, residual] = [0, Infinity];
  for (; iterationCount < maxIterations && qp.isDefinite; iterationCount++) {
    const { active } = qp;
    const minimum = qp.findMinimizer();
    const negative = listMultipliers(program, active, minimum).filter(({ multiplier }) => multiplier < 0);
    if (negative.length > 0) {
      const indices = negative.map(({ index }) => index);
      qp = new EqualityQp(program, removeConstraints(active, indices));
      continue;
    }
    const violated = findMostViolated(program, active, minimum, tolerated);
    if (!violated) return { status: "converged", iterationCount, residual: 0, active, ...minimum };
    residual = dot(violated.row, minimum.point) - violated.limit;
    // The program is feasible and each iteration increases the objective. So a constraint that cannot be activated,
    // or that recurs with the same active set, is violated only by rounding: by much, if the Hessian is singular.
    const key = `${violated.index} ${active.activeBounds.join("")} ${active.activeRows.toSorted()}`;
    const next =
      !visited.has(key) &&
      (activateViolatedBounds(program, active, minimum) ??
        activateConstraint(program, qp, minimum, violated));
    visited.add(key);
    if (next) qp = next;
    else if (residual < SETTINGS.feasibilityTolerance) tolerated.add(violated.index);
    else break;
  }
  const status = iterationCount < maxIterations ? "stalled" : "iteration-limit";
  return { status, iterationCount, residual, active: qp.active };
}

function createInitialQp(program: QuadraticProgram, guess: ActiveSet): EqualityQp {
  const fixed = new Int8Array(guess.activeBounds.length).map(
    (_, i) => -(program.lower[i] === program.upper[i]),
  );
  const activeBounds = guess.activeBounds.map((side, i) => side || fixed[i]);
  const qp = new EqualityQp(program, { activeBounds, activeRows: guess.activeRows });
  return qp.isIndependent ? qp : new EqualityQp(program, { activeBounds: fixed, activeRows: [] });
}

/** The Lagrange multiplier of each active inequality and bound. At the optimum none is negative. */
function listMultipliers(
  program: QuadraticProgram,
  { activeBounds, activeRows }: ActiveSet,
  iterate: StationaryPoint,
) {
  const { lower, upper, equations } = program;
  const list = activeRows.map((k, r) => ({
    index: activeBounds.length + k,
    multiplier: iterate.multipliers[equations.length + r],
  }));
  for (let i = 0; i < activeBounds.length; i++)
    if (activeBounds[i] && lower[i] < upper[i])
      list.push({ index: i, multiplier: -activeBounds[i] * iterate.reducedCosts[i] });
  return list;
}

function removeConstraints({ activeBounds, activeRows }: ActiveSet, indices: number[]): ActiveSet {
  const freed = activeBounds.slice();
  for (const index of indices) if (index < activeBounds.length) freed[index] = 0;
  return {
    activeBounds: freed,
    activeRows: activeRows.filter((k) => !indices.includes(activeBounds.length + k)),
  };
}

function addConstraint(
  { activeBounds, activeRows }: ActiveSet,
  { index, side }: ViolatedConstraint,
): ActiveSet {
  return index < activeBounds.length
    ? { activeBounds: activeBounds.with(index, side), activeRows }
    : { activeBounds, activeRows: [...activeRows, index - activeBounds.length] };
}

/** -1 or 1 if a variable is past its lower or upper bound. */
function getViolatedSide(
  { lower, upper }: QuadraticProgram,
  { point, roundingError }: StationaryPoint,
  i: number,
): number {
  return point[i] < lower[i] - roundingError[i] ? -1 : point[i] > upper[i] + roundingError[i] ? 1 : 0;
}

function findMostViolated(
  program: QuadraticProgram,
  active: ActiveSet,
  iterate: StationaryPoint,
  tolerated: Set<number>,
) {
  const { lower, upper, inequalities } = program;
  const { point, roundingError } = iterate;
  const n = point.length;
  let [index, maxViolation] = [-1, 0];
  for (let i = 0; i < n; i++) {
    const violation = Math.max(lower[i] - point[i], point[i] - upper[i]);
    if (violation > maxViolation && getViolatedSide(program, iterate, i) && !tolerated.has(i))
      [index, maxViolation] = [i, violation];
  }
  inequalities.forEach(({ row, limit }, k) => {
    const violation = dot(row, point) - limit;
    if (violation <= maxViolation || active.activeRows.includes(k) || tolerated.has(n + k)) return;
    const errorBound = row.reduce(
      (total, a, i) => total + Math.abs(a) * (CANCELLATION_ERROR * Math.abs(point[i]) + roundingError[i]),
      0,
    );
    if (violation > errorBound) [index, maxViolation] = [n + k, violation];
  });
  if (index < 0) return undefined;
  if (index >= n) return { index, side: 1, ...inequalities[index - n] };
  const side = getViolatedSide(program, iterate, index);
  const row = allocateZeros(n).fill(side, index, index + 1);
  return { index, side, row, limit: side < 0 ? -lower[index] : upper[index] };
}

/** Activates all violated bounds in one factorization, if they are many and no multiplier becomes negative. */
function activateViolatedBounds(
  program: QuadraticProgram,
  active: ActiveSet,
  iterate: StationaryPoint,
): EqualityQp | undefined {
  const activeBounds = active.activeBounds.map((side, i) => side || getViolatedSide(program, iterate, i));
  if (activeBounds.filter((side, i) => side !== active.activeBounds[i]).length < SETTINGS.minBatchSize)
    return undefined;
  const qp = new EqualityQp(program, { activeBounds, activeRows: active.activeRows });
  if (!qp.isIndependent) return undefined;
  const multipliers = listMultipliers(program, qp.active, qp.findMinimizer());
  return multipliers.every(({ multiplier }) => multiplier >= 0) ? qp : undefined;
}

/** Increases the multiplier of `violated` until it holds, dropping each constraint whose multiplier reaches 0 first. */
function activateConstraint(
  program: QuadraticProgram,
  start: EqualityQp,
  minimum: StationaryPoint,
  violated: ViolatedConstraint,
): EqualityQp | undefined {
  for (let qp = start, iterate = minimum; qp.isIndependent; iterate = qp.findMinimizer()) {
    const response = qp.computeResponse(violated.row);
    const rates = listMultipliers(program, qp.active, response);
    let [maxDualStep, blockingIndex] = [Infinity, -1];
    listMultipliers(program, qp.active, iterate).forEach(({ index, multiplier }, k) => {
      const dualStep = multiplier / -rates[k].multiplier;
      if (rates[k].multiplier < 0 && dualStep < maxDualStep) [maxDualStep, blockingIndex] = [dualStep, index];
    });
    const primalRate = -dot(violated.row, response.point);
    if (primalRate > 0 && (dot(violated.row, iterate.point) - violated.limit) / primalRate <= maxDualStep) {
      const enlarged = new EqualityQp(program, addConstraint(qp.active, violated));
      if (enlarged.isIndependent) return enlarged;
    }
    if (blockingIndex < 0) return undefined;
    qp = new EqualityQp(program, removeConstraints(qp.active, [blockingIndex]));
    if (!qp.isIndependent) return undefined;
  }
  return undefined;
}
