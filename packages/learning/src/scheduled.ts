import { assertNoExtraArguments, validateNumber } from "@gefkit/numerics";
import { Learner } from "./learner.ts";
import type { Problem } from "./problem.ts";
import type { RegretConstants } from "./regret-constants.ts";
import { type Bound, getEpochLength, type Schedule } from "./schedule.ts";

/** A learner whose learning rate and regret bound follow a schedule. */
export abstract class ScheduledLearner extends Learner {
  readonly schedule: Schedule["kind"];
  readonly horizon: number | undefined;
  readonly tuning: Schedule["tuning"];
  protected readonly rateSchedule: Schedule;

  constructor(problem: Problem, rateSchedule: Schedule) {
    super(problem);
    this.schedule = rateSchedule.kind;
    this.horizon = rateSchedule.horizon;
    this.tuning = rateSchedule.tuning;
    this.rateSchedule = rateSchedule;
  }

  rate(...extra: never[]): number {
    assertNoExtraArguments("rate", extra);
    return this.rateSchedule.getRate(this.rounds() + 1);
  }

  bound(rounds: number = Math.max(this.rounds(), this.horizon ?? 0)): Bound {
    return this.rateSchedule.getBound(validateNumber("rounds", rounds, "count"));
  }

  /** The B and κ that determine the rate and the bound. */
  constants(): RegretConstants {
    return this.rateSchedule.getConstants();
  }

  protected override onRoundEnd(_weights: Float64Array, _losses: Float64Array): void {
    const nextRound = this.rounds() + 1;
    if (this.schedule === "doubling" && getEpochLength(nextRound) === nextRound) this.startEpoch();
  }

  /** Writes θ₀ − ε(L − offset) to `out` and returns its maximum. The default `offset` changes no price. */
  protected writeShares(out: Float64Array, offset?: number): number {
    const shift = offset ?? (this.problem.weightSum === undefined ? 0 : this.epochTotals.min);
    return this.epochTotals.addScaledTo(this.problem.initialShares, -this.rate(), shift, out);
  }
}
