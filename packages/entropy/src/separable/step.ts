// The change in F* along a step d, without subtracting two conjugates. The threshold moves by maxScoreChange +
// scale·δ, where δ is the root, found by a safeguarded Newton iteration, at which the changes in mass sum to 0.

import {
  addScaled,
  computeThresholdStep,
  EPSILON,
  findRootSafeguarded,
  type RootEvaluation,
  type StepSums,
  shiftVector,
} from "@gefkit/numerics";
import { IncrementAccumulator, type IncrementSums } from "./accumulator.ts";
import { computeFullMassDerivative } from "./initial-threshold.ts";
import { compareEndpoints, findCancellingEndpoint } from "./long-step.ts";
import { assertStepRepresentable } from "./overflow.ts";
import { getLink, getMeasureWeight } from "./terms.ts";
import { ThresholdSolution } from "./threshold.ts";

interface ConjugateStep {
  readonly increment: number;
  readonly divergence: number;
  /** The estimated error that a user's f contributes to both. */
  readonly error: number;
  /** Σ p_i |d_i|. */
  readonly tradedValue: number;
  readonly maxScoreChange: number;
  readonly delta: number;
  /** The solution after a long step, whose derivatives `delta` is too coarse to give. */
  readonly end: ThresholdSolution | undefined;
}

const SETTINGS = {
  /** The largest net change in mass at convergence, relative to the sum of the absolute changes. */
  balanceTolerance: 1e-6,
  /** Above both this length and this net change in mass, a new threshold search is faster than more iterations. */
  restartLength: 4096,
  restartExcess: 0.1,
};

export function computeConjugateStep(solution: ThresholdSolution, d: Float64Array): ConjugateStep {
  assertStepRepresentable(solution.terms);
  const { scale } = solution.terms;
  const exponent = getLink(solution.terms)?.exponent ?? 1;
  let accumulator = new IncrementAccumulator(solution, d);
  let canRestart = d.length > SETTINGS.restartLength && getLink(solution.terms) !== undefined;

  // Every δ gives upper bounds on both results, and the root minimizes them.
  let best: IncrementSums | undefined;
  let delta = 0;
  const evaluateResidual = (trial: number): RootEvaluation => {
    const sums = accumulator.computeSums(trial);
    const { excess, absoluteChange, derivative: rate, divergence, conjugateChange } = sums;
    const resultScale = Math.min(divergence, Math.abs(conjugateChange) + Math.abs(trial));
    const isBalanced =
      Math.abs(excess) <= SETTINGS.balanceTolerance * absoluteChange && absoluteChange < Infinity;
    const isConverged = isBalanced && excess * excess <= EPSILON * rate * resultScale;
    if (isConverged || !best || isBetter(sums, best)) {
      best = sums;
      delta = trial;
    }
    if (canRestart && !isConverged && Math.abs(excess) > SETTINGS.restartExcess) {
      canRestart = false;
      const next = solveDelta(solution, d);
      // That search has overwritten the accumulator's data in the kernel workspace.
      accumulator = new IncrementAccumulator(solution, d);
      return { value: -excess, next };
    }
    return { value: isConverged ? 0 : -excess, next: trial + computeThresholdStep(exponent, excess, rate) };
  };
  const initialDelta = accumulator.refineDelta(estimateDelta(solution, accumulator, d));
  findRootSafeguarded(evaluateResidual, initialDelta, -Infinity, Infinity);

  const sums = best ?? accumulator.computeSums(delta);
  const { mean, absoluteMean: size } = accumulator.moments;
  let maxScoreChange = accumulator.moments.maxScoreChange;
  let { conjugateChange, divergence, error } = sums;
  let correction = sums.derivative > 0 ? sums.excess / sums.derivative : 0;
  const endpoint = findCancellingEndpoint(solution, d, maxScoreChange);
  if (endpoint) {
    ({ conjugateChange, divergence, error } = compareEndpoints(solution, endpoint.solution));
    maxScoreChange = endpoint.shift - solution.maxScore + endpoint.solution.maxScore;
    delta = endpoint.solution.tau - solution.tau;
    correction = 0;
  }
  // Two formulas for the increment. The first cancels for a large negative step, the second where masses are small.
  const secondMagnitude = Math.abs(maxScoreChange) + scale * (Math.abs(delta) + Math.abs(conjugateChange));
  const isSmall = size + scale * divergence <= secondMagnitude;
  return {
    increment: isSmall ? mean + scale * divergence : maxScoreChange + scale * (delta + conjugateChange),
    divergence: scale * divergence,
    error: scale * error,
    tradedValue: size,
    maxScoreChange,
    delta: delta + correction,
    end: endpoint?.solution,
  };
}

/** δ as the difference of two thresholds, with only their absolute accuracy. */
function solveDelta({ terms, scores, maxScore, tau }: ThresholdSolution, d: Float64Array): number {
  return (
    new ThresholdSolution({ ...terms, tilt: undefined }, addScaled(shiftVector(scores, -maxScore), 1, d))
      .tau - tau
  );
}

/** Compares by divergence or, where the two are equal to rounding, by the net change in mass. */
function isBetter(sums: StepSums, best: StepSums): boolean {
  const isClose =
    Math.abs(sums.divergence - best.divergence) <= 16 * EPSILON * sums.divergence &&
    sums.divergence < Infinity;
  return isClose
    ? Math.abs(sums.excess) < Math.abs(best.excess)
    : sums.divergence < best.divergence || Number.isNaN(best.divergence);
}

/** δ to first order, increased if the new highest-scoring outcome alone would have a mass above 1. */
function estimateDelta(
  { terms, scores, maxScore, tau }: ThresholdSolution,
  { moments }: IncrementAccumulator,
  d: Float64Array,
): number {
  const { meanDerivative: rateWeightedStep, derivative: rate, maxScoreChange } = moments;
  const linear = (rateWeightedStep / rate - maxScoreChange) / terms.scale;
  const isNewMaximum = (score: number, i: number) =>
    score - maxScore + d[i] === maxScoreChange && getMeasureWeight(terms, i) > 0;
  const lowerBound =
    -tau -
    computeFullMassDerivative(terms, terms.measure || !getLink(terms) ? scores.findIndex(isNewMaximum) : 0);
  const start = lowerBound > linear + 8 * EPSILON * (1 + Math.abs(tau)) ? lowerBound : linear;
  return Number.isFinite(start) ? start : 0;
}
