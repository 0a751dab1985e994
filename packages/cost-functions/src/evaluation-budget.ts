import { GefError } from "@gefkit/numerics";

/** A call may make MAX_WORK / (dimension + CALL_OVERHEAD) evaluations: 30 million for a few securities. */
const MAX_WORK = 4e9;
const CALL_OVERHEAD = 128;

/** Limits the evaluations of a user's function. Nested solvers share the limit of the outermost one. */
export class EvaluationBudget {
  readonly #name: string;
  #isActive = false;
  #evaluationCount = 0;

  constructor(name: string) {
    this.#name = name;
  }

  runSolver<Result>(solve: () => Result): Result {
    if (this.#isActive) return solve();
    [this.#isActive, this.#evaluationCount] = [true, 0];
    try {
      return solve();
    } finally {
      this.#isActive = false;
    }
  }

  countEvaluation(dimension: number): void {
    if (!this.#isActive || ++this.#evaluationCount * (dimension + CALL_OVERHEAD) <= MAX_WORK) return;
    throw new GefError(
      "not-converged",
      `The solver did not converge in ${this.#evaluationCount - 1} evaluations of ${this.#name}; give a gradient, or use fewer than ${dimension} securities.`,
    );
  }
}
