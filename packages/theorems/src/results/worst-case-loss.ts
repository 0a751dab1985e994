import { computeExtent, createUnitVector, scaleVector, shiftVector } from "@gefkit/numerics";
import { atMost, createBound, equal, sumNorms } from "../engine/claims.ts";
import { memoize } from "../engine/memoize.ts";
import { defineStatement } from "../engine/statement.ts";
import { scores } from "../inputs/generators.ts";
import { aCost, type CostView } from "../subjects/cost.ts";
import { validCost } from "../subjects/hypotheses.ts";

export const worstCaseLoss = defineStatement({
  id: "worst-case-loss",
  place: 60,
  labels: ["CV Lemma 5", "CV §2"],
  statement: "The market maker's worst-case loss, sup q_i − C(q) + C(0), is B = max F(e_i) − min F.",
  correction: "The printed bound is exact.",
  routes: ["B, and its formula in F", "the loss at drawn shares, and far along each security"],
  about: aCost,
  hypotheses: [validCost],
  inputs: { q: scores() },
  claims(view, { q }) {
    const B = view.worstCaseLoss();
    const loss = computeLoss(view, q);
    return [
      (B < Infinity ? createBound : atMost)("the loss is at most B", loss, B, { size: view.estimateSize(q) }),
      checkAttainment(view),
    ];
  },
});

function computeLoss({ cost }: CostView, q: Float64Array): number {
  return computeExtent(q).max - cost(q) + cost(q.map(() => 0));
}

const checkAttainment = memoize((view: CostView) => {
  const { N, entropy, unit, maxScore } = view;
  const [B, size] = [view.worstCaseLoss(), view.estimateSize()];
  const vertices = Array.from({ length: N }, (_, i) => createUnitVector(N, i));
  const scale = Math.max(unit, sumNorms(B));
  const computeFarLoss = (t: number) =>
    Math.max(...vertices.map((e) => computeLoss(view, scaleVector(t * scale, shiftVector(e, -1)))));
  // The loss may converge to B as slowly as a small power of t, so the last increase estimates the remainder.
  const [near, far] = [computeFarLoss(maxScore), computeFarLoss(maxScore ** 2)];
  const F = entropy?.F;
  const precision = { size, error: 10 * Math.abs(far - near), isEstimate: !F };
  const limit = B < Infinity && equal("the loss tends to B", far, B, precision);
  if (!F) return limit;
  const range = Math.max(...vertices.map((e) => F.value(e))) - F.value(F.argmax(new Float64Array(N)));
  return [limit, equal("B = max F(e_i) − min F", B, range, { size })];
});
