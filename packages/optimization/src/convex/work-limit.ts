// One deterministic budget for a call and all the solves nested in it, so that their iteration limits add up
// instead of multiplying. The solvers are synchronous, so the budget can be scoped dynamically.
import { GefError } from "@gefkit/numerics";

/** In units of one variable in one evaluation: 1e7 evaluations of a function of 1,000 variables. */
const WORK_LIMIT = 1e10;

/** Multiply-adds of linear algebra that cost about as much as one unit. */
const OPERATIONS_PER_UNIT = 8;

let remainingWork: number | undefined;
let currentLimit = WORK_LIMIT;

/** Runs `compute` under a new budget, or under the enclosing call's if there is one. */
export function runWithWorkLimit<Result>(compute: () => Result, limit = WORK_LIMIT): Result {
  if (remainingWork !== undefined) return compute();
  remainingWork = currentLimit = limit;
  try {
    const result = compute();
    // `compute` may have caught the error of a nested solve.
    chargeWork(0);
    return result;
  } finally {
    remainingWork = undefined;
  }
}

/** Throws `not-converged` once the current budget is exhausted. */
export function chargeWork(units: number): void {
  if (remainingWork === undefined) return;
  remainingWork -= units;
  if (remainingWork >= 0) return;
  throw new GefError(
    "not-converged",
    `The convex solver reached its work limit of ${currentLimit} units; give the function's gradient, use fewer outcomes, or use separable.`,
  );
}

/** `chargeWork` for a count of multiply-adds. */
export function chargeOperations(count: number): void {
  chargeWork(count / OPERATIONS_PER_UNIT);
}
