import { createConvergenceError } from "./mesh/split.ts";

/** In one dimension, and in two. */
const MAX_NODE_EVALUATIONS = [2e7, 1e8];

/** Limits the node evaluations of one fit, summed over all its integrals. */
export class EvaluationBudget {
  #remaining: number;
  readonly #limit: number;

  constructor(dimension: number) {
    this.#limit = MAX_NODE_EVALUATIONS[dimension - 1];
    this.#remaining = this.#limit;
  }

  get isExhausted(): boolean {
    return this.#remaining < 0;
  }

  recordEvaluations(nodeCount: number): void {
    this.#remaining -= nodeCount;
    if (this.isExhausted)
      throw createConvergenceError(
        `fit did not converge in ${this.#limit} node evaluations: mean may be unattainable, or statistic oscillatory or ill-conditioned. Move mean inward, pass breakpoints, or centre high powers near the mode.`,
      );
  }
}
