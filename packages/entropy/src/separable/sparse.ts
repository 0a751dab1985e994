import { getGenerator, getLink, type SeparableTerms } from "./terms.ts";
import { ThresholdSolution } from "./threshold.ts";

/** Screening pays from `minLength` outcomes on, if at most `maxHits` of `sampleSize` sampled scores pass it. */
const SCREENING = { minLength: 64, sampleSize: 32, maxHits: 6 };

/** Whether f′(0) is finite, with no measure, tilt or bound that could bind. */
export function isSparse(terms: SeparableTerms): boolean {
  const link = getLink(terms);
  return !!link && link.exponent > 0 && link.lower === 0 && link.upper >= 1 && !terms.measure && !terms.tilt;
}

/**
 * Safe screening: the outcomes that can have mass under a sparse f, if a sample shows that they are few. No mass
 * exceeds 1, which excludes all scores far below `maxScore`: usually nearly all.
 */
export function screenSupport(
  terms: SeparableTerms,
  q: Float64Array,
  maxScore: number,
): { outcomes: number[]; scores: Float64Array } | undefined {
  const { minLength, sampleSize, maxHits } = SCREENING;
  if (q.length < minLength) return undefined;
  const generator = getGenerator(terms, 0);
  const maxScoreGap = terms.scale * (generator.computeDerivative(1) - generator.computeDerivative(0));
  let hitCount = 0;
  for (let s = 0; s < sampleSize; s++)
    if (maxScore - q[Math.floor((s * q.length) / sampleSize)] <= maxScoreGap) hitCount++;
  if (hitCount > maxHits) return undefined;

  const outcomes: number[] = [];
  for (let i = 0; i < q.length; i++) if (maxScore - q[i] <= maxScoreGap) outcomes.push(i);
  const scores = new Float64Array(outcomes.length);
  for (let j = 0; j < scores.length; j++) scores[j] = q[outcomes[j]];
  return { outcomes, scores };
}

export function computeSparseArgmax(terms: SeparableTerms, q: Float64Array, maxScore: number): Float64Array {
  const candidates = screenSupport(terms, q, maxScore);
  const { masses } = new ThresholdSolution(terms, candidates?.scores ?? q);
  if (!candidates) return masses;
  const p = new Float64Array(q.length);
  for (let j = 0; j < masses.length; j++) p[candidates.outcomes[j]] = masses[j];
  return p;
}
