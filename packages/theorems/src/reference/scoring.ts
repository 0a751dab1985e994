// A trade's profit and the change in score, for scoring-market-equivalence and its misprints.

import { addScaled, findArgmax, shiftVector } from "@gefkit/numerics";
import type { ScoringRule } from "@gefkit/scoring";
import { assume } from "../engine/claims.ts";
import type { EntropyView } from "../subjects/entropy.ts";
import { MIN_MASS } from "./certificate.ts";

type View = EntropyView & { readonly rule: ScoringRule };

/** The slack μ is computed from ∇F, because defining it by the score would make the theorem circular. */
export function computeState({ F, rule, domain, prices }: View, q: Float64Array) {
  const p = prices(q);
  const [gradient, j] = [F.gradient(p), findArgmax(p)];
  const isResolved = (mass: number, i: number) =>
    domain.upper[i] === 0 || mass > MIN_MASS || (mass === 0 && gradient[i] > -Infinity);
  assume(p.every(isResolved), "a price underflowed");
  const slack = q.map((score, i) => gradient[i] - score + q[j] - gradient[j]);
  return { p, gradient, scores: rule.scores(p), slack };
}

/** The profit on each outcome of the trade from q to `next`. */
export function computeProfits({ F }: View, q: Float64Array, next: Float64Array): Float64Array {
  return shiftVector(addScaled(next, -1, q), F.conjugate(q) - F.conjugate(next));
}

/** The outcomes that can have mass. */
export function listSupport({ domain }: EntropyView): number[] {
  return Array.from(domain.upper.keys()).filter((i) => domain.upper[i] > 0);
}
