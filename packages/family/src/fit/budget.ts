import type { EntropyOracle } from "@gefkit/entropy";
import { type DenseMatrix, GefError } from "@gefkit/numerics";

/** The limit on any table is BASE_EVALUATIONS + EVALUATIONS_PER_COLUMN · columns. */
const BASE_EVALUATIONS = 3000;
const EVALUATIONS_PER_COLUMN = 100;
/** Evaluations on few rows are cheap, so a small table gets as many more as cover this many rows, up to a cap. */
const EXTRA_ROW_EVALUATIONS = 2e6;
const MAX_EXTRA_EVALUATIONS = 20_000;
/** About how many passes over the rows the root search in one evaluation of the conjugate takes. */
const PASSES_PER_EVALUATION = 16;

/**
 * Limits the evaluations of the conjugate in one fit, summed over all its strategies. Their own iteration limits
 * decide when to try the next strategy; being nested, they would allow millions of evaluations.
 */
export class EvaluationBudget {
  readonly #maxEvaluations: number;
  #evaluationCount = 0;

  constructor({ rows, columns }: DenseMatrix) {
    const extraEvaluations = Math.min(Math.floor(EXTRA_ROW_EVALUATIONS / rows), MAX_EXTRA_EVALUATIONS);
    this.#maxEvaluations = BASE_EVALUATIONS + EVALUATIONS_PER_COLUMN * columns + extraEvaluations;
  }

  /** The same engine, with each call of `maximize` counted as one evaluation. */
  meterEngine(engine: EntropyOracle): EntropyOracle {
    return {
      ...engine,
      maximize: (scores, known) => {
        this.#recordEvaluations(1);
        return engine.maximize(scores, known);
      },
    };
  }

  /** Counts passes over the rows, or fractions of one, that `meterEngine` does not see. */
  recordPasses(count: number): void {
    this.#recordEvaluations(count / PASSES_PER_EVALUATION);
  }

  #recordEvaluations(count: number): void {
    this.#evaluationCount += count;
    if (this.#evaluationCount <= this.#maxEvaluations) return;
    throw new GefError(
      "not-converged",
      `fit did not converge in ${this.#maxEvaluations} evaluations of the entropy's conjugate. ` +
        "Pass `slack`, use a more even `measure`, or write the entropy's f without terms that cancel.",
    );
  }
}
