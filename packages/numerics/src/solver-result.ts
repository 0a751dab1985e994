import { GefError } from "./errors.ts";

export type SolverStatus =
  /** The stopping criterion holds. */
  | "converged"
  /** No point satisfies the constraints. */
  | "infeasible"
  /** The objective decreases without bound. */
  | "unbounded"
  /** The iterates stopped improving, through rounding, a kink or a singular system. */
  | "stalled"
  /** The limit on iterations or evaluations was reached. */
  | "iteration-limit";

/** How an iterative solver ended. Each solver extends it with its last iterate. */
export interface SolverResult {
  readonly status: SolverStatus;
  readonly iterationCount: number;
  /** What the stopping criterion measures, at the last iterate. Each solver documents its unit. */
  readonly residual: number;
}

/** Returns a result that converged, or throws `not-converged`. `task` is the subject of the message. */
export function requireConvergence<Result extends SolverResult>(
  task: string,
  result: Result,
  suggestion: string,
): Result {
  const { status, iterationCount, residual } = result;
  if (status === "converged") return result;
  throw new GefError(
    "not-converged",
    `${task} ended with status "${status}" after ${iterationCount} iterations, at residual ${residual}; ${suggestion}.`,
  );
}
