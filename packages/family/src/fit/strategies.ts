// The solvers of a presolved fit, in the order in which they are tried, and the conditions under which each applies.
import { getLink, type Optimum } from "@gefkit/entropy";
import { addScaled, EPSILON, findMaxAbs, sum, sumWeighted } from "@gefkit/numerics";
import { fitByNewton } from "./newton.ts";
import { fitInPivotedBasis } from "./pivoted-basis.ts";
import { fitPowerEntropy } from "./power-fit.ts";
import type { Candidate, FitProblem, Infeasibility, Presolved } from "./problem.ts";
import { fitByProximalPoint } from "./proximal.ts";

/** A gradient norm, in standard deviations, that leaves nothing to gain. */
const STATIONARITY_TOLERANCE = 1e-13;
/** Bounds on the error of the masses: for full precision under a power entropy, and for a result to be trusted. */
const FULL_MASS_TOLERANCE = 1e-12;
const REDUCED_MASS_TOLERANCE = 1e-8;
/** Two candidates agree if no mass differs by more than this. */
const AGREEMENT_TOLERANCE = 1e-11;
/** θ has diverged if it exceeds that of an agreeing candidate by this factor. */
const MAX_THETA_GROWTH = 16;

interface Strategy {
  /** The `method` of the fit's diagnostics. */
  readonly method: string;
  /** Undefined if the strategy does not apply, or has no candidate. */
  readonly solve: (presolved: Presolved, hasIncumbent: boolean) => Candidate | Infeasibility | undefined;
}

export const STRATEGIES: readonly Strategy[] = [
  { method: "primal", solve: solvePrimal },
  { method: "quasi-newton", solve: fitPowerEntropy },
  { method: "newton", solve: solveByNewton },
  { method: "pivoted-basis", solve: solveInPivotedBasis },
  { method: "proximal-point", solve: solveByProximalPoint },
];

/** An entropy whose conjugate may have kinks minimizes F itself. That counts as one iteration. */
function solvePrimal({ problem: { engine }, located }: Presolved): Candidate | undefined {
  const solution = located && engine.minimizeWithMean?.(located);
  return solution && { ...solution, status: "converged", iterationCount: 1, precision: "full" };
}

function solveByNewton({ problem, getDualSetup }: Presolved): Candidate | undefined {
  const { terms } = problem.engine;
  if (!getDualSetup || (terms && !isStrictlyConvex(problem))) return undefined;
  const { budget, columns, start } = getDualSetup();
  const link = terms && !terms.tilt ? getLink(terms) : undefined;
  // Above α = 2, f″(0) = 0, and Newton's method converges either soon or very slowly.
  const maxIterations = link && link.exponent > 1 ? 24 + (columns.length >> 2) : undefined;
  const result = fitByNewton(problem, budget.meterEngine(problem.engine), columns, start, maxIterations);
  if (result.status !== "converged") return undefined;

  const { status, iterationCount, theta, optimum } = result;
  const { distribution, centredScores } = optimum;
  const isStationary = result.residual <= STATIONARITY_TOLERANCE;
  const massError = hasSharedScalar(problem) ? estimateMassError(optimum) : 0;
  const isTrusted = massError < REDUCED_MASS_TOLERANCE;
  const isFull = link ? isStationary && massError <= FULL_MASS_TOLERANCE : isTrusted;
  // For a user's f, a large bound calls for the pivoted basis, but does not reject the candidate if that fails.
  const precision = isFull ? "full" : isTrusted || !link ? "reduced" : "unverified";
  return { status, iterationCount, theta, distribution, centredScores, precision, isStationary };
}

function solveInPivotedBasis({ problem, getDualSetup }: Presolved): Candidate | undefined {
  const { terms } = problem.engine;
  if (!getDualSetup || !terms || !hasSharedScalar(problem) || !isStrictlyConvex(problem)) return undefined;
  return { ...fitInPivotedBasis(problem, terms, getDualSetup()), precision: "full" };
}

/** For an f with f″ = 0 somewhere, unless it is a plain power, which the pivoted basis solves more accurately. */
function solveByProximalPoint(presolved: Presolved, hasIncumbent: boolean): Candidate | undefined {
  const { problem, getDualSetup } = presolved;
  const { terms } = problem.engine;
  if (!getDualSetup || !terms || hasIncumbent) return undefined;
  const link = getLink(terms);
  if (link && (!terms.tilt || link.exponent <= 1) && isStrictlyConvex(problem)) return undefined;
  return { ...fitByProximalPoint(problem, terms, getDualSetup()), precision: "full" };
}

/**
 * Whether to keep Newton's candidate over a `later` one that agrees with it. Under a power entropy, a stationary
 * iterate has more correct digits in the smallest masses; and a target rounded off its face makes the later θ diverge.
 */
export function isConfirmedBy({ engine: { terms } }: FitProblem, incumbent: Candidate, later: Candidate) {
  if (!terms || !getLink(terms) || !incumbent.theta || !later.theta) return false;
  const distance = findMaxAbs(addScaled(later.distribution, -1, incumbent.distribution));
  const hasDiverged = findMaxAbs(later.theta) > MAX_THETA_GROWTH * findMaxAbs(incumbent.theta);
  return (incumbent.isStationary || hasDiverged) && distance < AGREEMENT_TOLERANCE;
}

const isStrictlyConvex = ({ engine, table }: FitProblem) => engine.getShape(table.rows).strictlyConvex;

/** Whether F is a sum of one f over the outcomes, with no tilt. */
function hasSharedScalar({ engine: { terms } }: FitProblem): boolean {
  return terms !== undefined && !terms.tilt && "lower" in terms.generator;
}

/** How far the rounding of the scores can move the masses while every moment stays met. */
function estimateMassError(optimum: Optimum): number {
  const curvature = optimum.computeHessian("none");
  if (!("weights" in curvature)) return 0;
  const magnitudes = optimum.centredScores.map((score) => (Number.isFinite(score) ? Math.abs(score) : 0));
  return EPSILON * sumWeighted(optimum.distribution, magnitudes) * sum(curvature.weights);
}
