// Follow-the-perturbed-leader with Gumbel noise. By the Gumbel-max trick it equals Hedge in expectation.
import { shannon } from "@gefkit/entropy";
import { assertNoExtraArguments, createRandom, findArgmax, validateOptions } from "@gefkit/numerics";
import { computePrices, createExpertProblem, type Problem, validateRange } from "./problem.ts";
import { computeRegretConstants } from "./regret-constants.ts";
import { NAMED_LEARNER_KEYS, type NamedLearnerOptions } from "./regularized.ts";
import { type Bound, createSchedule, type Schedule } from "./schedule.ts";
import { ScheduledLearner } from "./scheduled.ts";

export interface PerturbedLeaderOptions extends NamedLearnerOptions {
  /** By default, a random seed. */
  readonly seed?: number;
}

export class PerturbedLeader extends ScheduledLearner {
  readonly seed: number;
  #random: () => number;
  #drawCount = 0;

  /** @internal */
  constructor(problem: Problem, rateSchedule: Schedule, seed: number) {
    super(problem, rateSchedule);
    this.#random = createRandom(seed);
    this.seed = seed;
  }

  /** The probability that each expert is selected in the next round: the weights of Hedge. */
  probabilities(...extra: never[]): Float64Array {
    assertNoExtraArguments("probabilities", extra);
    const shares = new Float64Array(this.size);
    return computePrices(this.problem, shares, this.writeShares(shares));
  }

  /** Bounds the expected regret, for losses that are independent of the same round's perturbation. */
  override bound(rounds?: number): Bound {
    return { ...super.bound(rounds), kind: "expected" };
  }

  restart(): PerturbedLeader {
    return new PerturbedLeader(this.problem, this.rateSchedule, this.seed);
  }

  protected computeWeights(): Float64Array {
    this.#advanceStream(this.rounds() * this.size);
    const scores = new Float64Array(this.size);
    this.writeShares(scores);
    for (let i = 0; i < this.size; i++, this.#drawCount++) scores[i] -= Math.log(-Math.log(this.#random()));
    const selected = findArgmax(scores);
    return scores.fill(0).fill(1, selected, selected + 1);
  }

  /** Each round has a fixed position in the random stream, so that a copy draws the same numbers. */
  #advanceStream(position: number): void {
    if (this.#drawCount > position) [this.#random, this.#drawCount] = [createRandom(this.seed), 0];
    for (; this.#drawCount < position; this.#drawCount++) this.#random();
  }
}

/**
 * In each round, all weight on the minimizer of L_i − g_i/rate, for new standard Gumbel draws g. It selects expert i
 * with probability ∝ exp(−rate·L_i).
 */
export function perturbedLeader(options: PerturbedLeaderOptions): PerturbedLeader {
  validateOptions("perturbedLeader", options, [...NAMED_LEARNER_KEYS, "seed"]);
  const { experts, range, seed = Math.floor(Math.random() * 2 ** 32) } = options;
  const problem = createExpertProblem(shannon(), experts, validateRange(range));
  const rateSchedule = createSchedule(options, () => computeRegretConstants(problem));
  return new PerturbedLeader(problem, rateSchedule, seed);
}
