// The feasibility check and the initial guess of the threshold search.
import { CompensatedSum, clamp, createInputError, type Extent } from "@gefkit/numerics";
import { getGenerator, getLink, getMeasureWeight, getUnboundedLink, type SeparableTerms } from "./terms.ts";

/** Up to this mean score over the scale, the sum of the scores can be centred without much cancellation. */
const MAX_UNCENTRED_MEAN = 1e4;
/** Bounds that admit a single distribution, such as [0, 1/n], may miss a total mass of 1 by this much. */
export const FEASIBILITY_TOLERANCE = 1e-12;

/** The derivative at which a measure of `weight` holds all the mass, or as much as its bounds allow. */
export function computeFullMassDerivative(
  terms: SeparableTerms,
  i: number,
  weight = getMeasureWeight(terms, i),
): number {
  const generator = getGenerator(terms, i);
  return generator.computeDerivative(clamp(1 / weight, generator.lower, generator.upper));
}

/**
 * The largest finite score among outcomes that can have mass, and an initial τ. When f* is smooth, τ is at least
 * its value if that outcome had all the mass, and (by Jensen's inequality) if all scores equalled their mean.
 */
export function estimateThreshold(
  terms: SeparableTerms,
  scores: Float64Array,
  scoreRange: Extent,
): { maxScore: number; tau: number } {
  const link = getLink(terms);
  if (!getUnboundedLink(terms)) assertFeasible(terms, scores);
  let { max: maxScore, total } = scoreRange;
  let totalMeasure = scores.length;
  let argmaxIndex = 0;
  if (link && !terms.measure && Math.abs(total) < MAX_UNCENTRED_MEAN * totalMeasure * terms.scale)
    total -= totalMeasure * maxScore;
  else {
    maxScore = -Infinity;
    for (let i = 0; i < scores.length; i++) {
      if (scores[i] > maxScore && scores[i] < Infinity && getMeasureWeight(terms, i) > 0) {
        maxScore = scores[i];
        argmaxIndex = i;
      }
    }
    if (maxScore === -Infinity) {
      assertFeasible(terms, scores);
      return { maxScore: 0, tau: 0 };
    }
    total = totalMeasure = 0;
    for (let i = 0; i < scores.length; i++) {
      if (!(scores[i] > -Infinity && scores[i] <= maxScore)) continue;
      totalMeasure += getMeasureWeight(terms, i);
      total += getMeasureWeight(terms, i) * (scores[i] - maxScore);
    }
  }
  const tau = Math.max(
    -computeFullMassDerivative(terms, argmaxIndex),
    total / totalMeasure / terms.scale - computeFullMassDerivative(terms, argmaxIndex, totalMeasure),
  );
  return { maxScore, tau: Number.isFinite(tau) ? tau : 0 };
}

/** Throws if the bounds, or scores of -Infinity, leave no feasible distribution. */
function assertFeasible(terms: SeparableTerms, scores: Float64Array): void {
  const minMass = new CompensatedSum();
  const maxMass = new CompensatedSum();
  for (let i = 0; i < scores.length; i++) {
    const weight = getMeasureWeight(terms, i);
    if (weight === 0) continue;
    const { lower, upper } = getGenerator(terms, i);
    minMass.add(weight * (scores[i] === Infinity ? upper : lower));
    maxMass.add(weight * (scores[i] === -Infinity ? lower : upper));
  }
  if (maxMass.value === 0)
    throw createInputError("q is -Infinity on every outcome of positive measure; leave one finite.");
  if (minMass.value > 1 + FEASIBILITY_TOLERANCE || maxMass.value < 1 - FEASIBILITY_TOLERANCE) {
    throw createInputError(
      `bounds allow a total mass between ${minMass.value} and ${maxMass.value} on these ${scores.length} outcomes, ` +
        "which leaves no distribution. They limit p/ν: widen them, or give a measure that sums to 1.",
    );
  }
}
