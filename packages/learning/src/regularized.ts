// Follow-the-regularized-leader (lazy mirror descent). With Shannon entropy it is Hedge, or multiplicative weights.
import { type Entropy, getSoftmaxScale, quadratic, shannon } from "@gefkit/entropy";
import type { FiniteFamilyOptions } from "@gefkit/family";
import type { CombinatorialSpace } from "@gefkit/family-combinatorial";
import { createMarket, getMarketCumulant, type Market } from "@gefkit/market";
import {
  addUnderSoftmax,
  assertNoExtraArguments,
  CHUNK_LENGTH,
  computeSoftmaxOfSums,
  countNonzero,
  createInputError,
  validateOptions,
} from "@gefkit/numerics";
import {
  computePrices,
  createExpertProblem,
  createOutcomeProblem,
  createProblem,
  type ExpertOptions,
  type Problem,
  validateRange,
} from "./problem.ts";
import { computeRegretConstants } from "./regret-constants.ts";
import { createSchedule, RATE_KEYS, type RateOptions, type Schedule } from "./schedule.ts";
import { ScheduledLearner } from "./scheduled.ts";

export interface LearnerOptions extends Partial<ExpertOptions>, RateOptions {
  /** The regularizer. Pass `experts` or `outcomes` with it, unless its measure fixes their number. */
  readonly entropy?: Entropy;
  /** An outcome space, as `family` takes it. There is then one loss for each column of its statistic. */
  readonly outcomes?: FiniteFamilyOptions<unknown>["outcomes"] | CombinatorialSpace;
  /** Replaces `entropy`: a market whose securities are the experts. It is read once and never traded. */
  readonly market?: Market;
}

/** A learner whose weights are a market's prices after selling ε times the cumulative losses. */
export class RegularizedLearner extends ScheduledLearner {
  /** Undefined if the learner was created from a market without an entropy. */
  readonly entropy: Entropy | undefined = this.problem.family?.entropy;
  #shares: Float64Array | undefined;

  restart(): RegularizedLearner {
    return createRegularizedLearner(this.problem, this.rateSchedule);
  }

  /** A new market whose prices are the current weights. Its shares are θ₀ − εL, for the losses L of this epoch. */
  market(): Market {
    const { cumulant, family } = this.problem;
    const shares = new Float64Array(this.size);
    this.writeShares(shares, 0);
    return createMarket(cumulant, { shares, family });
  }

  protected computeWeights(): Float64Array {
    this.#shares ??= new Float64Array(this.size);
    return computePrices(this.problem, this.#shares, this.writeShares(this.#shares));
  }
}

/** The softmax fast path. Weights and totals stay in the kernels' memory, so a round allocates nothing. */
class Hedge extends RegularizedLearner {
  /** The learner whose weights are in the kernels' shared buffer. */
  static #bufferOwner: Hedge | undefined;
  readonly #scale: number;
  #weights: Float64Array | undefined;

  constructor(problem: Problem, rateSchedule: Schedule, scale: number) {
    super(problem, rateSchedule);
    this.#scale = scale;
  }

  override weights(...extra: never[]): Float64Array {
    assertNoExtraArguments("weights", extra);
    return new Float64Array(this.getWeightsView());
  }

  protected override validateLosses(name: string, input: unknown): Float64Array {
    return this.validator.isUsableInPlace(input) ? input : super.validateLosses(name, input);
  }

  protected override accumulateLosses(_weights: Float64Array, losses: Float64Array): number {
    return addUnderSoftmax(this.epochTotals, losses);
  }

  protected override getWeightsView(): Float64Array {
    if (this.#weights && this.hasWeights && Hedge.#bufferOwner === this) return this.#weights;
    Hedge.#bufferOwner = this;
    this.hasWeights = true;
    this.#weights = computeSoftmaxOfSums(this.epochTotals, -this.rate(), this.#scale);
    return this.#weights;
  }
}

function createRegularizedLearner(problem: Problem, rateSchedule: Schedule): RegularizedLearner {
  const { completeCumulant, initialShares } = problem;
  const scale = getSoftmaxScale(completeCumulant?.engine.terms);
  const isHedge = scale && initialShares.length <= CHUNK_LENGTH && countNonzero(initialShares) === 0;
  return isHedge ? new Hedge(problem, rateSchedule, scale) : new RegularizedLearner(problem, rateSchedule);
}

/**
 * Follow-the-regularized-leader, from an entropy or from any market. The weights minimize w·L + F(w)/ε, where L is
 * the vector of cumulative losses. A round costs one argmax plus O(n).
 *
 * @example
 * const hedge = learner({ entropy: shannon(), experts: 2, rate: Math.log(3) });
 * hedge.observe([1, 0]);
 * hedge.weights(); // [0.25, 0.75]
 */
export function learner(options: LearnerOptions): RegularizedLearner {
  validateOptions("learner", options, ["entropy", "experts", "outcomes", "market", "range", ...RATE_KEYS]);
  const problem = resolveProblem(options);
  const rateSchedule = createSchedule(options, () => computeRegretConstants(problem));
  return createRegularizedLearner(problem, rateSchedule);
}

function resolveProblem({ entropy, experts, outcomes, market, range }: LearnerOptions): Problem {
  if (market !== undefined) {
    if ((entropy ?? experts ?? outcomes) !== undefined)
      throw createInputError(
        "market defines the cost and the securities; omit entropy, experts and outcomes.",
      );
    return createProblem(getMarketCumulant(market), market.shares(), market.family, validateRange(range));
  }
  if (entropy === undefined) throw createInputError("entropy is undefined; pass an entropy or a market.");
  if (outcomes === undefined) return createExpertProblem(entropy, experts, validateRange(range));
  if (experts === undefined) return createOutcomeProblem(entropy, outcomes, validateRange(range));
  throw createInputError("experts and outcomes are mutually exclusive; pass only one of them.");
}

export interface NamedLearnerOptions extends ExpertOptions, RateOptions {}

export const NAMED_LEARNER_KEYS = ["experts", "range", ...RATE_KEYS] as const;

/** Hedge (multiplicative weights), the learner of the LMSR: w_i ∝ exp(−rate·L_i). */
export function weightedMajority(options: NamedLearnerOptions): RegularizedLearner {
  return learner({ ...validateOptions("weightedMajority", options, NAMED_LEARNER_KEYS), entropy: shannon() });
}

/** ‖w‖²/2, under which the rate is the step size of gradient descent. */
export const createEuclideanEntropy = () => quadratic({ scale: 1 / 2 });

/** Dual averaging, the learner of the quadratic market: w is the projection of −rate·L onto the simplex. */
export function lazyGradientDescent(options: NamedLearnerOptions): RegularizedLearner {
  const validated = validateOptions("lazyGradientDescent", options, NAMED_LEARNER_KEYS);
  return learner({ ...validated, entropy: createEuclideanEntropy() });
}
