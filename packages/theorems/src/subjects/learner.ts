// The view of a learner, together with the market that it is claimed to be equivalent to.

import { isComplete } from "@gefkit/cost-functions";
import { Learner, learner, perturbedLeader, RegularizedLearner, ScheduledLearner } from "@gefkit/learning";
import { getMarketCumulant } from "@gefkit/market";
import { assume, requireSubject } from "../engine/claims.ts";
import type { Adapter } from "../engine/statement.ts";
import { aCost, type CostView, withOverrides } from "./cost.ts";
import { anEntropy, type EntropyView } from "./entropy.ts";
import type { Player, Subject } from "./subject.ts";

/** A subject with a larger relative error uses a general optimizer. */
const GENERAL_OPTIMIZER_THRESHOLD = 1e-9;

export interface LearnerView extends CostView {
  readonly follows: NonNullable<Subject["follows"]> | "any";
  /** An existing learner keeps its own schedule. */
  readonly schedule: ScheduledLearner["schedule"] | "any";
  /** Whether each round takes a general optimizer. */
  readonly isSlow: boolean;
  /** If `rate` is undefined, the learner uses the doubling trick. */
  createLearner(rate: number | undefined): Player;
  createPerturbed(rate: number, seed: number): Player;
}

export const aLearner: Adapter<LearnerView> = {
  createView(subject, sizes) {
    const original = subject.learner;
    const isBuilt = original instanceof Learner;
    if (isBuilt) requireSubject(original.range[0] === 0 && original.range[1] === 1, "losses in [0, 1]");
    if (original instanceof RegularizedLearner) {
      const initialMarket = original.restart().market();
      requireSubject(
        isComplete(getMarketCumulant(initialMarket)) && initialMarket.shares().every((x) => x === 0),
        "a learner over experts, from no shares",
      );
    }
    const view = aCost.createView(subject, sizes, {});
    const experts = view.N;
    const fixedRate =
      original instanceof ScheduledLearner && original.schedule === "fixed" ? original.rate() : undefined;
    const createLearner = (rate: number | undefined, seed = 0): Player => {
      assume((rate ?? fixedRate) === (fixedRate ?? rate), "the learner has a different fixed rate");
      if (isBuilt) return withOverrides(original, original.restart());
      const player = original?.({ experts, rate, seed });
      return player ?? learner({ market: view.createMarket(new Float64Array(experts)), rate });
    };
    const scale = view.entropy?.engine.terms?.scale ?? 1;
    return {
      ...view,
      follows: subject.follows ?? "any",
      schedule: original instanceof ScheduledLearner ? original.schedule : "any",
      isSlow: view.accuracy > GENERAL_OPTIMIZER_THRESHOLD,
      rate: fixedRate,
      createLearner,
      createPerturbed: (rate, seed) =>
        original ? createLearner(rate, seed) : perturbedLeader({ experts, rate: rate / scale, seed }),
    };
  },
};

export const aLearnerWithEntropy: Adapter<LearnerView & { readonly entropy: EntropyView }> = {
  createView(subject, sizes) {
    const entropy = anEntropy.createView(subject, sizes, {});
    const withoutCost = subject.cost ? { ...subject, cost: undefined } : subject;
    return { ...aLearner.createView(withoutCost, sizes, {}), entropy };
  },
};
