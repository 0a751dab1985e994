import { computeMaxPayout, isComplete } from "@gefkit/cost-functions";
import { Displayable, tabulateColumns, VIEW, type View } from "@gefkit/display";
import {
  assertNoExtraArguments,
  assertWithinLimit,
  CompensatedSum,
  CompensatedVector,
  clamp,
  createInputError,
  type NamedVector,
  type TableInput,
  validateFunction,
  validateNumber,
} from "@gefkit/numerics";
import { LossValidator, toTableRows } from "./losses.ts";
import { Path } from "./path.ts";
import type { LossRange, Problem } from "./problem.ts";
import type { Bound } from "./schedule.ts";

/** Returns the next losses, given the learner's weights, round count and range. */
export type Adversary = (learner: Learner) => NamedVector;

/** Prediction with expert advice: in each round a learner plays weights w, observes losses ℓ, and incurs w·ℓ. */
export abstract class Learner extends Displayable {
  /** The number of experts; for a market, of securities. */
  readonly size: number;
  /** Their names, if they have any. */
  readonly experts: readonly string[] | undefined;
  readonly range: LossRange;
  /** The benchmark of `regret`. Bounds or a payoff table may make a single expert infeasible. */
  readonly comparator: "best expert" | "best feasible weights";

  protected readonly problem: Problem;
  /** Subtracted from every loss, so that a `range` far from 0 causes no cancellation. */
  protected readonly lossOffset: number;
  /** The cumulative losses of the current epoch, and of all earlier epochs. */
  protected epochTotals: CompensatedVector;
  #pastTotals: CompensatedVector | undefined;
  #rounds = 0;
  #loss = new CompensatedSum();
  readonly #weights: Float64Array;
  /** Whether the weights of the next round are cached. */
  protected hasWeights = false;
  protected readonly validator: LossValidator;
  /** The re-entrancy guard: set while a user callback may be running. */
  #isLocked = false;

  constructor(problem: Problem) {
    super();
    const { cumulant, range, weightSum, hasFeasibleVertices } = problem;
    this.size = cumulant.axis.size;
    this.experts = cumulant.axis.names;
    this.range = range;
    this.comparator = hasFeasibleVertices ? "best expert" : "best feasible weights";
    this.problem = problem;
    this.lossOffset = weightSum === undefined ? 0 : clamp(0, range[0], range[1]);
    this.epochTotals = new CompensatedVector(new Float64Array(this.size));
    this.#weights = new Float64Array(this.size);
    this.validator = new LossValidator(cumulant.axis, range, this.lossOffset);
  }

  /** The rate ε of the next round. */
  abstract rate(): number;

  /** The bound on regret over the first `rounds` rounds: by default those played, or the horizon if longer. */
  abstract bound(rounds?: number): Bound;

  /** A new learner in this one's initial state. */
  abstract restart(): Learner;

  /** The weights of the next round, as a new vector. */
  protected abstract computeWeights(): Float64Array;

  /** The weights of the next round. */
  weights(...extra: never[]): Float64Array {
    assertNoExtraArguments("weights", extra);
    if (this.hasWeights) return this.#weights.slice();
    const wasLocked = this.#isLocked;
    this.#isLocked = true;
    try {
      const weights = this.computeWeights();
      this.#weights.set(weights);
      this.hasWeights = true;
      return weights;
    } finally {
      this.#isLocked = wasLocked;
    }
  }

  /** Plays a round against these losses, one for each expert, and returns the learner's loss. */
  observe(losses: NamedVector): number {
    return this.playRound("losses", losses);
  }

  /** The number of rounds played. */
  rounds(): number {
    return this.#rounds;
  }

  /** The learner's total loss. */
  loss(...extra: never[]): number {
    assertNoExtraArguments("loss", extra);
    return this.#loss.value + this.lossOffset * this.#rounds * (this.problem.weightSum ?? 0);
  }

  /** Each expert's total loss. */
  totals(...extra: never[]): Float64Array {
    assertNoExtraArguments("totals", extra);
    return this.#weights.map((_, i) => this.#getTotalLoss(i) + this.lossOffset * this.#rounds);
  }

  /** The learner's total loss minus that of the best fixed choice in hindsight (see `comparator`). */
  regret(...extra: never[]): number {
    assertNoExtraArguments("regret", extra);
    return this.#loss.value - this.#computeComparatorLoss();
  }

  /** One row per expert: its weight in the next round, and its total loss. */
  rows(): { expert: string; weight: number; totalLoss: number }[] {
    assertWithinLimit("items", "The list of experts", this.size);
    const { axis } = this.problem.cumulant;
    const totals = this.totals();
    const weights = this.weights();
    return Array.from(weights, (weight, i) => ({ expert: axis.getName(i), weight, totalLoss: totals[i] }));
  }

  /** @internal */
  [VIEW](): View {
    const { axis } = this.problem.cumulant;
    const weight = this.weights();
    const experts = tabulateColumns("expert", (i) => axis.getName(i), {
      weight,
      "total loss": this.totals(),
    });
    return {
      title: "Learner",
      facts: { rounds: this.#rounds, loss: this.loss(), regret: this.regret(), bound: this.bound().value },
      tables: [{ ...experts, masses: isComplete(this.problem.cumulant) ? weight : undefined }],
    };
  }

  /** An independent learner in the same state. */
  copy(): this {
    const copy = this.restart() as this;
    copy.copyStateFrom(this);
    return copy;
  }

  /** Plays a round for each row of losses. If one throws, all are rolled back. */
  run(table: TableInput | ArrayLike<NamedVector>): Path {
    const rows = toTableRows("table", table);
    return this.recordPath(rows.length, (t) => this.playRound(`table[${t}]`, rows[t]));
  }

  /** Plays `rounds` rounds against `adversary`. If one throws, all are rolled back. */
  play(adversary: Adversary, rounds: number): Path {
    validateFunction("adversary", adversary);
    const count = validateNumber("rounds", rounds, "count");
    return this.recordPath(count, () => {
      const roundCount = this.#rounds;
      const losses = adversary(this);
      if (this.#rounds === roundCount) return this.playRound("The adversary's losses", losses);
      throw createInputError(
        "adversary played a round on the learner itself; call observe on a copy() instead.",
      );
    });
  }

  /** Validates one round's losses and subtracts `lossOffset`. */
  protected validateLosses(name: string, input: unknown): Float64Array {
    return this.validator.validate(name, input);
  }

  /** The weights of the next round in a shared buffer: read it immediately, and do not modify it. */
  protected getWeightsView(): Float64Array {
    if (!this.hasWeights) this.weights();
    return this.#weights;
  }

  /** Adds `losses` to the totals and returns the learner's loss. An override may throw before it changes state. */
  protected accumulateLosses(weights: Float64Array, losses: Float64Array): number {
    return this.epochTotals.assignSum(this.epochTotals, losses, weights);
  }

  protected onRoundEnd(_weights: Float64Array, _losses: Float64Array): void {}

  /** Resets the epoch's totals. Regret still includes them. */
  protected startEpoch(): void {
    for (const component of this.#pastTotals ? [this.#pastTotals.values, this.#pastTotals.errors] : [])
      this.epochTotals.assignSum(this.epochTotals, component);
    this.#pastTotals = this.epochTotals;
    this.epochTotals = new CompensatedVector(new Float64Array(this.size));
  }

  /** Copies the state of a learner that was created with the same options. */
  protected copyStateFrom(other: this): void {
    this.epochTotals = other.epochTotals.copy();
    this.#pastTotals = other.#pastTotals;
    this.#rounds = other.#rounds;
    this.#loss = other.#loss.copy();
    this.hasWeights = false;
  }

  /** Records `rounds` calls of `playStep`, which returns the round's loss, and rolls all back if one throws. */
  protected recordPath(rounds: number, playStep: (t: number) => number): Path {
    assertWithinLimit("cells", "The path", rounds * (this.size + FLOATS_PER_ROUND));
    const path = new Path(this.#rounds + 1, rounds, this.experts);
    const snapshot = this.copy();
    try {
      for (let t = 0; t < rounds; t++) {
        path.weights.push(this.weights());
        path.rate[t] = this.rate();
        path.loss[t] = playStep(t);
        path.regret[t] = this.regret();
        path.bound[t] = this.bound(this.#rounds).value;
      }
    } catch (error) {
      this.copyStateFrom(snapshot);
      throw error;
    }
    return path;
  }

  /** Plays one round and adds `extraLoss` to the learner's loss. `name` identifies `input` in error messages. */
  protected playRound(name: string, input: unknown, extraLoss = 0): number {
    if (this.#isLocked)
      throw createInputError("A callback re-entered its own learner; play after it returns, or on a copy().");
    this.#isLocked = true;
    try {
      const losses = this.validateLosses(name, input);
      const weights = this.getWeightsView();
      const loss = this.accumulateLosses(weights, losses) + extraLoss;
      this.#loss.add(loss);
      this.#rounds++;
      this.hasWeights = false;
      this.onRoundEnd(weights, losses);
      return loss + this.lossOffset * (this.problem.weightSum ?? 0);
    } finally {
      this.#isLocked = false;
    }
  }

  /** Expert i's loss over all epochs, minus `lossOffset` per round. */
  #getTotalLoss(i: number): number {
    return this.epochTotals.getEntry(i) + (this.#pastTotals?.getEntry(i) ?? 0);
  }

  #computeComparatorLoss(): number {
    const { cumulant, family, hasFeasibleVertices } = this.problem;
    if (!hasFeasibleVertices) {
      const gains = this.#weights.map((_, i) => -this.#getTotalLoss(i));
      // A user-defined cost may have prices outside the convex hull, but its B covers only the payoff rows.
      return -(family ? cumulant.computeSupport(gains) : computeMaxPayout(cumulant, gains));
    }
    let minTotal = Infinity;
    for (let i = 0; i < this.size; i++) minTotal = Math.min(minTotal, this.#getTotalLoss(i));
    return minTotal;
  }
}

/** The memory of one round of a `Path` besides its weights: four columns and an array header. */
const FLOATS_PER_ROUND = 32;
