// Online projected gradient descent on the simplex: greedy mirror descent with the Euclidean regularizer.
import { computeExtent, validateOptions } from "@gefkit/numerics";
import { computePrices, createExpertProblem, validateRange } from "./problem.ts";
import { computeRegretConstants } from "./regret-constants.ts";
import { createEuclideanEntropy, NAMED_LEARNER_KEYS, type NamedLearnerOptions } from "./regularized.ts";
import { createSchedule } from "./schedule.ts";
import { ScheduledLearner } from "./scheduled.ts";

export class ProjectedLearner extends ScheduledLearner {
  /** The result of the last gradient step, before projection. */
  readonly #iterate = new Float64Array(this.size);

  restart(): ProjectedLearner {
    return new ProjectedLearner(this.problem, this.rateSchedule);
  }

  protected computeWeights(): Float64Array {
    return computePrices(this.problem, this.#iterate, computeExtent(this.#iterate).max);
  }

  protected override onRoundEnd(weights: Float64Array, losses: Float64Array): void {
    const stepSize = this.rateSchedule.getRate(this.rounds());
    const { min: least } = computeExtent(losses);
    for (let i = 0; i < this.size; i++) this.#iterate[i] = weights[i] - stepSize * (losses[i] - least);
    super.onRoundEnd(weights, losses);
  }

  protected override startEpoch(): void {
    super.startEpoch();
    this.#iterate.fill(0);
  }

  protected override copyStateFrom(other: this): void {
    super.copyStateFrom(other);
    this.#iterate.set(other.#iterate);
  }
}

/**
 * After every round, w ← the projection of w − rate·ℓ onto the simplex. Unlike `lazyGradientDescent` it depends on
 * the order of the losses, so it corresponds to no market.
 */
export function projectedGradientDescent(options: NamedLearnerOptions): ProjectedLearner {
  const { experts, range, schedule } = validateOptions(
    "projectedGradientDescent",
    options,
    NAMED_LEARNER_KEYS,
  );
  const problem = createExpertProblem(createEuclideanEntropy(), experts, validateRange(range));
  // ε(w − u)·ℓ ≤ ‖u − w‖²/2 − ‖u − w′‖²/2 + ε²κ/8, which at a fixed rate telescopes to the bound of lazy descent.
  // At a decreasing rate, ‖u − w‖²/2 enters at every iterate w, so its maximum, 1, replaces B.
  const override = schedule === "adaptive" && { worstCaseLoss: 1 };
  const rateSchedule = createSchedule(options, () => ({ ...computeRegretConstants(problem), ...override }));
  return new ProjectedLearner(problem, rateSchedule);
}
