// The hypotheses that several statements share.

import { catchGefError } from "@gefkit/numerics";
import { riskMeasure } from "@gefkit/scoring";
import type { Hypothesis } from "../engine/statement.ts";
import type { CostView } from "./cost.ts";
import { type EntropyView, getAlpha } from "./entropy.ts";
import type { LearnerView } from "./learner.ts";

/** A view of an entropy, or one that may contain an entropy. */
type HasEntropy = EntropyView | { readonly entropy?: EntropyView };

/** A hypothesis on the entropy. It is vacuously true of a view that has none. */
export function onEntropy(text: string, isMet: (entropy: EntropyView) => boolean): Hypothesis<HasEntropy> {
  const isMetBy = (entropy?: EntropyView) => !entropy || isMet(entropy);
  return { text, isMet: (view) => isMetBy("F" in view ? view : view.entropy) };
}

export const strictlyConvex = onEntropy("F is strictly convex", ({ shape }) => shape.strictlyConvex);
export const smooth = onEntropy("F is differentiable", ({ shape }) => shape.smooth);
export const isShannon = onEntropy("the entropy is shannon's", ({ engine }) => getAlpha(engine) === 1);

export function isUnbounded({ domain: { lower, upper, constraints } }: EntropyView): boolean {
  return constraints.length === 0 && lower.every((low, i) => low === 0 && (upper[i] >= 1 || upper[i] === 0));
}
export const unbounded = onEntropy("F has no bounds or constraints", isUnbounded);

export const validCost: Hypothesis<CostView> = {
  text: "the cost is valid",
  isMet: ({ entropy, createMarket, N }) =>
    (entropy ?? catchGefError(() => createMarket(new Float64Array(N)))) !== undefined,
};

export const convexCost: Hypothesis<CostView> = {
  text: "the cost is valid and convex",
  isMet: ({ entropy, createMarket, N }) =>
    (entropy ?? catchGefError(() => riskMeasure(createMarket(new Float64Array(N))))) !== undefined,
};

export const boundedLoss: Hypothesis<CostView> = {
  text: "the worst-case loss is finite",
  isMet: (view) => view.worstCaseLoss() !== Infinity,
};

export const stablePrices: Hypothesis<CostView> = {
  text: "the stability constant is finite",
  isMet: (view) => view.stability().value !== Infinity,
};

export const tunableRate: Hypothesis<LearnerView> = {
  text: "the rate can be tuned",
  isMet: ({ schedule }) => schedule === "any",
};

export const regularized: Hypothesis<LearnerView> = {
  text: "the learner follows a regularized leader",
  isMet: ({ follows }) => follows === "regularizer" || follows === "any",
};

export const doublingRate: Hypothesis<LearnerView> = {
  text: "the learner uses the doubling trick",
  isMet: ({ schedule }) => schedule === "doubling" || schedule === "any",
};

export const fixedRate: Hypothesis<LearnerView> = {
  text: "the rate is fixed",
  isMet: ({ schedule }) => schedule === "fixed" || schedule === "any",
};
