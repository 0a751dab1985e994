// Minimizes the dual objective by a damped Newton method with homotopy continuation and a line search, for any
// entropy with a smooth conjugate. An iteration takes O(n·k²).
import type { EntropyOracle, Optimum } from "@gefkit/entropy";
import {
  addScaled,
  dot,
  EPSILON,
  multiplyCentred,
  multiplyCentredTransposed,
  multiplyCompensated,
  multiplyTransposedCompensated,
  type SolverResult,
  sumWeighted,
} from "@gefkit/numerics";
import { findStepLength } from "@gefkit/optimization";
import { addBarrierCurvature, createDampedHessian } from "./damped-hessian.ts";
import { computeActiveGradient, HomotopyPath } from "./homotopy.ts";
import { computeMaxScaledResidual, type FitProblem } from "./problem.ts";

const SETTINGS = {
  /** An iteration stalls unless it reduces the least gradient norm so far by this factor. */
  progressFactor: 0.9,
  /** Once the moments are met, this many stalled iterations end the refinement toward full precision. */
  maxStalledRefinements: 6,
  /** Sums switch to doubled precision once their terms exceed them by this factor. */
  maxCancellation: 64,
};

/**
 * Each step is added to the scores as well as to θ. Near the boundary θ is large and Φθ cancels, so scores
 * recomputed from it would not let the masses converge to full accuracy.
 */
export interface NewtonState {
  readonly theta: Float64Array;
  readonly optimum: Optimum;
}

interface Iterate extends NewtonState {
  /** The largest violation of a moment or optimality condition, as a multiple of its tolerance. */
  readonly momentError: number;
  /** The norm of the gradient, in standard deviations. */
  residual: number;
}

/** Holds the best iterate, which need not be the last. */
export type NewtonResult = Readonly<Iterate> & SolverResult;

/** Solves for θ_j in `columns`. The other columns depend linearly on those, and keep θ_j = 0. */
export function fitByNewton(
  problem: FitProblem,
  engine: EntropyOracle,
  columns: readonly number[],
  start: NewtonState,
  maxIterations = 400 + 8 * columns.length,
): NewtonResult {
  const { table, target, slack } = problem;
  const path = new HomotopyPath(problem, columns);
  let { theta, optimum } = start;
  let best: Iterate = { theta, optimum, momentError: Infinity, residual: Infinity };
  let isCompensated = false;
  let [iterationCount, lastDecrease, previousNorm] = [0, 0, 0];
  for (let stalledCount = 0; iterationCount < maxIterations; iterationCount++) {
    const p = optimum.distribution;
    const residual = (isCompensated ? multiplyTransposedCompensated : multiplyCentredTransposed)(
      table,
      target,
      p,
    );
    const { gradient, gradientNorm } = computeActiveGradient(problem, columns, theta, residual);
    const error = Math.max(
      computeMaxScaledResidual(problem, residual),
      computeMaxScaledResidual({ engine, table, target }, gradient),
    );
    stalledCount = gradientNorm < SETTINGS.progressFactor * best.residual ? 0 : stalledCount + 1;
    const [isConverged, wasConverged] = [error <= 1, best.momentError <= 1];
    if (isConverged === wasConverged ? gradientNorm < best.residual : isConverged)
      best = { theta, optimum, momentError: error, residual: gradientNorm };
    const maxStalledIterations =
      best.momentError <= 1 ? SETTINGS.maxStalledRefinements : 40 + 2 * columns.length;
    if (gradientNorm === 0 || stalledCount >= maxStalledIterations) break;
    if (best.momentError <= 1 && isWithinRounding(problem, p, gradient)) break;

    const curvature = addBarrierCurvature(optimum, lastDecrease / table.rows);
    const newtonStep = path.computeDirection(
      theta,
      residual,
      createDampedHessian(problem, curvature, columns),
    );
    const { direction, maxStep, hasAdvanced } = newtonStep;
    // Along the homotopy path the residual may increase although each iterate improves on the last.
    if (hasAdvanced && best.momentError > 1) best.residual = Infinity;
    if (hasAdvanced) stalledCount = 0;
    let scores = multiplyCentred(table, target, direction);
    isCompensated ||= hasCancellation(problem, p, direction, scores);
    if (isCompensated) scores = multiplyCompensated(table, target, direction);

    // Along the direction, the objective is F*(centredScores + t·scores) + t·penalty.
    const penalty = dot(addScaled(newtonStep.gradient, -1, residual), direction);
    const toPoint = (trial: Optimum) => ({
      trial,
      derivative: sumWeighted(trial.distribution, scores) + penalty,
    });
    const evaluateStep = (t: number) => toPoint(engine.maximize(addScaled(optimum.centredScores, t, scores)));
    const { status, step, point } = findStepLength(evaluateStep, toPoint(optimum), { maxStep });
    const next = theta.map((x, j) =>
      slack?.[j] && step === -x / direction[j] ? 0 : x + step * direction[j],
    );
    const isUnchanged = gradientNorm === previousNorm && next.every((x, j) => x === theta[j]);
    if (step > 0 && status !== "unbounded" && !isUnchanged) {
      [theta, optimum, previousNorm] = [next, point.trial, gradientNorm];
      lastDecrease = -step * dot(newtonStep.gradient, direction);
    } else if (!path.moveToTarget()) break;
  }
  const failure = iterationCount < maxIterations ? "stalled" : "iteration-limit";
  return { ...best, status: best.momentError <= 1 ? "converged" : failure, iterationCount };
}

/** Near an oblique face, the terms of a step's scores cancel on the rows that have the mass. */
function hasCancellation(
  problem: FitProblem,
  p: Float64Array,
  direction: Float64Array,
  scores: Float64Array,
) {
  let threshold = 0;
  for (let i = 0; i < p.length; i++) threshold += SETTINGS.maxCancellation * p[i] * Math.abs(scores[i]);
  const terms = direction.map(Math.abs);
  if (!(dot(terms, problem.table.deviations) > threshold)) return false;
  return dot(terms, computeAbsoluteMoments(problem, p)) > threshold;
}

/** Σ p_i |φ_i − v|, against which the rounding of a residual is measured. */
function computeAbsoluteMoments({ table: { data, columns }, target }: FitProblem, p: Float64Array) {
  const moments = new Float64Array(columns);
  for (let i = 0; i < p.length; i++) {
    if (p[i] > 0)
      for (let j = 0; j < columns; j++) moments[j] += p[i] * Math.abs(data[i * columns + j] - target[j]);
  }
  return moments;
}

function isWithinRounding(problem: FitProblem, p: Float64Array, gradient: Float64Array): boolean {
  return computeAbsoluteMoments(problem, p).every((scale, j) => Math.abs(gradient[j]) <= 2 * EPSILON * scale);
}
