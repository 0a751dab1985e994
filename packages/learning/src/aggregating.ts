// Vovk's aggregating algorithm, generalized to any entropy: prediction with expert advice under the mix loss.
import { type Entropy, type EntropyOracle, getEntropyOracle, shannon } from "@gefkit/entropy";
import {
  Axis,
  assertNoExtraArguments,
  computeExtent,
  createInputError,
  EPSILON,
  type NamedVector,
  type Vector,
  validateDistribution,
  validateList,
  validateNumber,
  validateOptions,
} from "@gefkit/numerics";
import { Learner } from "./learner.ts";
import { formatEntryName, LossValidator, toExpertList } from "./losses.ts";
import {
  checkMixability,
  computeMixLoss,
  computeSubstitution,
  type Mixability,
  type Prediction,
} from "./mix-loss.ts";
import type { Path } from "./path.ts";
import {
  computePrices,
  createExpertProblem,
  type ExpertOptions,
  MAX_LOSS,
  type Problem,
  validateRange,
} from "./problem.ts";
import { boundWorstCaseLoss } from "./regret-constants.ts";
import { type Bound, createInfiniteBound } from "./schedule.ts";

export interface AggregatingOptions extends Partial<ExpertOptions> {
  /** Default shannon(), under which the update is Bayes' rule and the measure is the prior. */
  readonly entropy?: Entropy;
}

/** Each expert's distribution over the outcomes, in order or by name. */
export type Forecasts = ArrayLike<Vector> | Readonly<Record<string, Vector>>;

export class AggregatingLearner extends Learner {
  readonly entropy: Entropy;
  readonly #engine: EntropyOracle;
  #worstCaseLoss: number | undefined;
  /** Σ (log Z)₊ over past predictions: their loss in excess of the mix loss. */
  #excessLoss = 0;

  /** @internal */
  constructor(problem: Problem, entropy: Entropy) {
    super(problem);
    this.entropy = entropy;
    this.#engine = getEntropyOracle(entropy);
  }

  /** Always 1: the entropy's `scale` is the inverse learning rate. */
  rate(): number {
    return 1;
  }

  /** B for any number of rounds, plus log Z for each past prediction that was not mixable. */
  bound(rounds: number = this.rounds()): Bound {
    validateNumber("rounds", rounds, "count");
    this.#worstCaseLoss ??= boundWorstCaseLoss(this.problem);
    // This bound is often attained, so it includes the accumulated rounding error.
    const roundingError = 4 * EPSILON * (this.rounds() + Math.abs(this.loss()));
    const value = this.#worstCaseLoss + this.#excessLoss + roundingError;
    if (!(value < Infinity)) return createInfiniteBound(rounds);
    return { value, rounds, theorem: "aggregating-regret", kind: "proved" };
  }

  restart(): AggregatingLearner {
    return new AggregatingLearner(this.problem, this.entropy);
  }

  /** The mix loss C(q) − C(q − ℓ) that `observe` would return. The state is unchanged. */
  mixLoss(losses: NamedVector): number {
    const validated = new LossValidator(this.problem.cumulant.axis, this.range, 0).validate("losses", losses);
    return computeMixLoss(this.#engine, this.#computeShares(), validated);
  }

  /** The aggregate of the experts' forecasts under log loss. */
  predict(forecasts: Forecasts): Prediction {
    return this.#computePrediction("forecasts", this.#computeLogLosses("forecasts", forecasts));
  }

  /** Plays a round of log loss with the aggregate forecast, and returns its loss. `outcome` is an index. */
  update(forecasts: Forecasts, outcome: number): number {
    return this.#playForecastRound(forecasts, outcome, "");
  }

  /** Plays a round of log loss for each entry of the two lists. If one throws, all are rolled back. */
  runForecasts(forecasts: ArrayLike<Forecasts>, outcomes: ArrayLike<number>): Path {
    const { length } = validateList("outcomes", outcomes, validateList("forecasts", forecasts).length);
    return this.recordPath(length, (t) => this.#playForecastRound(forecasts[t], outcomes[t], `[${t}]`));
  }

  /** Whether log loss is mixable under this entropy, so that regret stays within B on all forecasts. */
  mixability(...extra: never[]): Mixability {
    assertNoExtraArguments("mixability", extra);
    return checkMixability(this.#engine, this.size);
  }

  protected computeWeights(): Float64Array {
    const shares = this.#computeShares();
    return computePrices(this.problem, shares, computeExtent(shares).max);
  }

  protected override accumulateLosses(weights: Float64Array, losses: Float64Array): number {
    const oversizedIndex = losses.findIndex((loss) => loss > MAX_LOSS && loss < Infinity);
    if (oversizedIndex >= 0)
      throw createInputError(
        `${formatEntryName("losses", this.problem.cumulant.axis, oversizedIndex)} is ${losses[oversizedIndex]}; finite losses over ${MAX_LOSS} could overflow the totals. Rescale it, or pass Infinity.`,
      );
    const loss = computeMixLoss(this.#engine, this.#computeShares(), losses);
    if (loss === Infinity)
      throw createInputError(
        `The infinite losses of round ${this.rounds() + 1} ${this.#infeasibilityMessage}`,
      );
    super.accumulateLosses(weights, losses);
    return loss;
  }

  protected override copyStateFrom(other: this): void {
    super.copyStateFrom(other);
    this.#excessLoss = other.#excessLoss;
  }

  get #infeasibilityMessage(): string {
    return `eliminate so many experts that ${this.entropy.name} allows no weights; add an expert that is never certain, or keep forecasts away from 0.`;
  }

  #computeShares(): Float64Array {
    return this.epochTotals.values.map((_, i) => -this.epochTotals.getEntry(i, this.epochTotals.min));
  }

  #computePrediction(name: string, losses: readonly Float64Array[]): Prediction {
    const prediction = computeSubstitution(this.#engine, this.#computeShares(), losses);
    if (prediction.total > 0) return prediction;
    throw createInputError(`For every outcome, the zeros in ${name} ${this.#infeasibilityMessage}`);
  }

  /** `suffix` is the round's index as "[t]", or "", for error messages. */
  #playForecastRound(forecasts: unknown, outcome: unknown, suffix: string): number {
    const losses = this.#computeLogLosses(`forecasts${suffix}`, forecasts);
    const outcomeIndex = new Axis(losses.length).resolveIndex(
      suffix ? `outcomes${suffix}` : "outcome",
      outcome,
    );
    const logNormalizer = Math.log(this.#computePrediction(`forecasts${suffix}`, losses).total);
    const loss = this.playRound(`The log loss of forecasts${suffix}`, losses[outcomeIndex], logNormalizer);
    this.#excessLoss += Math.max(logNormalizer, 0);
    return loss;
  }

  /** For each outcome, every expert's −log p. */
  #computeLogLosses(name: string, forecasts: unknown): Float64Array[] {
    const { axis } = this.problem.cumulant;
    const rows = toExpertList(name, forecasts, axis);
    const { length } = validateList(formatEntryName(name, axis, 0), rows[0]);
    const masses = Array.from(rows, (row, i) =>
      validateDistribution(formatEntryName(name, axis, i), row, length),
    );
    return Array.from({ length }, (_, y) => Float64Array.from(masses, (p) => Math.max(-Math.log(p[y]), 0)));
  }
}

/**
 * The generalized aggregating algorithm. Its weights are the argmax at minus the cumulative losses, and it incurs the
 * mix loss, so its regret never exceeds B. Losses may be Infinity: the default `range` is [0, Infinity].
 *
 * @example
 * const bayes = aggregatingAlgorithm({ experts: 2 });
 * bayes.update([[0.9, 0.1], [0.3, 0.7]], 0); // −log 0.6
 * bayes.weights(); // [0.75, 0.25]
 */
export function aggregatingAlgorithm(options: AggregatingOptions): AggregatingLearner {
  validateOptions("aggregatingAlgorithm", options, ["entropy", "experts", "range"]);
  const { entropy = shannon(), experts, range = [0, Infinity] } = options;
  return new AggregatingLearner(createExpertProblem(entropy, experts, validateRange(range, true)), entropy);
}
