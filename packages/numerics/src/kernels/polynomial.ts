// Sparsemax and 1.5-entmax: the link exponents 1 and 1/2, with no measure or bounds. Each function returns undefined
// where it cannot guarantee full accuracy.
import { EPSILON } from "../vector.ts";
import { address, copyToWorkspace, getView, heap, kernels, MAX_SEARCH_LENGTH, SUMS } from "./workspace.ts";

/** The largest net change in mass over a step, relative to the sum of the absolute changes. */
const MASS_TOLERANCE = 1e-9;

/** The masses (exponent·z)₊^(1/exponent) that sum to 1, or with `ofDerivatives` their normalized derivatives. */
export function computeEntmax(
  exponent: number,
  scale: number,
  scores: Float64Array,
  maxScore: number,
  ofDerivatives = false,
): Float64Array | undefined {
  const { length } = scores;
  if (length > MAX_SEARCH_LENGTH) return undefined;
  copyToWorkspace(address.allScores, scores);
  const { allScores, work, shifted, sums } = address;
  const isFound = kernels.writeEntmax(
    exponent,
    1 / scale,
    allScores,
    length,
    maxScore,
    ofDerivatives,
    work,
    shifted,
    sums,
  );
  return isFound ? new Float64Array(getView(shifted, length)) : undefined;
}

/** The increment of the conjugate over the step d, or with `ofThreshold` of the threshold, to full relative accuracy. */
export function computeEntmaxIncrement(
  exponent: number,
  scale: number,
  scores: Float64Array,
  d: Float64Array,
  ofThreshold = false,
): number | undefined {
  if (scores.length > MAX_SEARCH_LENGTH) return undefined;
  const { allScores, allSteps, shifted, work, sums } = address;
  copyToWorkspace(allScores, scores);
  copyToWorkspace(allSteps, d);
  kernels.sumEntmaxStep(exponent, 1 / scale, allScores, allSteps, d.length, shifted, work, sums);
  const maxChange = heap[SUMS];
  const delta = heap[SUMS + 1];
  const increment = heap[SUMS + 2];
  const excess = heap[SUMS + 3];
  const absoluteChange = heap[SUMS + 4];
  const derivative = heap[SUMS + 5];
  // δ is only as accurate as the thresholds. Its error enters squared, which matters only for a tiny step.
  const isAccurate =
    Math.abs(excess) <= MASS_TOLERANCE * absoluteChange &&
    excess * excess <= EPSILON * derivative * Math.abs(increment);
  if (!(isAccurate && Number.isFinite(delta + increment))) return undefined;
  return ofThreshold ? maxChange + scale * (delta + excess / derivative) : scale * increment;
}
