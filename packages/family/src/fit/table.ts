// Fits a mean: minimizes F(p) subject to |Φᵀp − target| ≤ slack. The dual objective is
//   C(θ) − θ·target + Σ slack_j |θ_j|,   where C(θ) = F*(Φθ).
// The presolve proposes faces of the convex hull that may contain the target. On each, the strategies run in order
// until one's candidate passes the acceptance test.
import { type Axis, addScaled, GefError, multiplyCentredTransposed } from "@gefkit/numerics";
import { recoverBoundaryTheta } from "./boundary.ts";
import { presolveFit } from "./presolve.ts";
import {
  type Candidate,
  computeMaxScaledResidual,
  createDiagnostics,
  createOutsideHullError,
  type FitProblem,
  type FitSolution,
  type Presolved,
} from "./problem.ts";
import { isConfirmedBy, STRATEGIES } from "./strategies.ts";

export function fitTable(problem: FitProblem, axis: Axis): FitSolution {
  for (const presolved of presolveFit(problem, axis)) {
    /** An acceptable candidate of less than full precision, on which a later strategy may improve. */
    let incumbent: { candidate: Candidate; solution: FitSolution } | undefined;
    for (const { method, solve } of STRATEGIES) {
      const candidate = solve(presolved, incumbent !== undefined);
      if (candidate?.status === "infeasible")
        throw createOutsideHullError(axis, problem.target, candidate.direction);
      if (candidate?.status !== "converged") continue;
      const solution = acceptCandidate(problem, presolved, method, candidate);
      // If an accurate solution of the presolved problem is rejected, no other strategy can do better on it.
      if (!solution && candidate.precision === "full") break;
      if (!solution) continue;
      if (incumbent && isConfirmedBy(problem, incumbent.candidate, candidate)) return incumbent.solution;
      if (candidate.precision === "full") return solution;
      incumbent = { candidate, solution };
    }
    if (incumbent?.candidate.precision === "reduced") return incumbent.solution;
  }
  throw new GefError(
    "not-converged",
    `fit did not meet its moment tolerance on ${problem.table.rows} outcomes and ${problem.table.columns} columns. ` +
      "Pass `slack`, subtract the columns' offsets, or use a more even `measure` or an entropy nearer shannon.",
  );
}

/** The acceptance test: the moments of the original problem are met, and θ did not overflow. */
function acceptCandidate(
  problem: FitProblem,
  presolved: Presolved,
  method: string,
  candidate: Candidate,
): FitSolution | undefined {
  const { table, target } = problem;
  const { distribution, mean, iterationCount } = candidate;
  const residual = mean
    ? addScaled(mean, -1, target)
    : multiplyCentredTransposed(table, target, distribution);
  if (!(computeMaxScaledResidual(problem, residual) <= 1)) return undefined;
  const theta = recoverBoundaryTheta(presolved, candidate);
  if (theta?.some((entry) => !Number.isFinite(entry))) return undefined;
  const diagnostics = createDiagnostics(method, iterationCount, problem, residual);
  const { location } = presolved;
  return { theta, distribution, mean: mean ?? addScaled(target, 1, residual), location, diagnostics };
}
