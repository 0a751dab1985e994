// Extends the θ of a fit on a face to the whole hull, by a ratio test along the face's outward normal.
//
// With level_i = score_i − ∂_iF(p), an outcome stays at its lower bound if its level is at most the multiplier of
// Σp = 1, and at its upper bound if it is at least that. The level of every free outcome equals the multiplier.
import { addScaled, multiplyCentred } from "@gefkit/numerics";
import type { Candidate, FitProblem, Presolved } from "./problem.ts";

/** Steps slightly past the last breakpoint, so that rounding in Φθ returns no mass to a pinned outcome. */
const NORMAL_STEP_SAFETY_FACTOR = 1 + 2 ** -30;
const MAX_RATIO_TESTS = 100;

/** Adds the least multiple of the normal that holds every pinned outcome at its bound. Null if F is steep at one. */
export function recoverBoundaryTheta({ problem, boundary, isLimit }: Presolved, candidate: Candidate) {
  const { theta, distribution, centredScores, boundScore } = candidate;
  if (isLimit || (boundary && boundScore === -Infinity)) return null;
  if (!theta || !boundary || (!centredScores && boundScore === undefined)) return theta;
  const { table, target } = problem;
  const { pins, normal, heights = multiplyCentred(table, target, normal) } = boundary;
  const levels = multiplyCentred(table, target, theta);
  const freeIndex = centredScores ? subtractSlopes(problem, pins, distribution, centredScores, levels) : -1;
  if (freeIndex === undefined) return null;
  // An outcome of measure 0 has no mass at any level.
  const measure = problem.engine.terms?.measure;
  if (measure) for (let i = 0; i < pins.length; i++) if (measure[i] === 0) levels[i] = NaN;

  /** The least step from `step` on that puts the outcomes pinned on `side` (0: both) on that side of a level. */
  const findMinStep = (level: number, height: number, step = 0, side = 0) => {
    for (let i = 0; i < pins.length; i++) {
      const violation = pins[i] * (level - levels[i]);
      const rate = pins[i] * (heights[i] - height);
      if (violation > step * Math.abs(rate) && pins[i] !== -side) step = violation / Math.max(rate, 0);
    }
    return step;
  };
  let step = 0;
  if (boundScore !== undefined) step = findMinStep(boundScore, 0);
  else if (freeIndex >= 0) step = findMinStep(levels[freeIndex], heights[freeIndex]);
  else {
    // With no free outcome, the multiplier is the lowest level at an upper bound, whose outcome depends on the step.
    const getLevel = (i: number) => levels[i] + step * heights[i];
    const upper = Array.from(pins.keys()).filter((i) => pins[i] > 0 && !Number.isNaN(levels[i]));
    for (
      let count = 0, previous = -1;
      upper.length > 0 && count < MAX_RATIO_TESTS && step > previous;
      count++
    ) {
      const lowest = upper.reduce((best, i) => (getLevel(i) < getLevel(best) ? i : best));
      [previous, step] = [step, findMinStep(levels[lowest], heights[lowest], step, -1)];
    }
  }
  return addScaled(theta, step * NORMAL_STEP_SAFETY_FACTOR, normal);
}

/**
 * Turns scores into `levels` in place, with NaN for an outcome whose bounds are equal. Returns the free outcome of
 * largest mass, −1 if there is none, or undefined if the slope of a pinned outcome is infinite.
 */
function subtractSlopes(
  { engine }: FitProblem,
  pins: Int8Array,
  distribution: Float64Array,
  centredScores: Float64Array,
  levels: Float64Array,
): number | undefined {
  const { lower, upper } = engine.getDomain(pins.length);
  const slopes = engine.gradient(distribution);
  let freeIndex = -1;
  for (let i = 0; i < pins.length; i++) {
    if (pins[i] !== 0 && lower[i] < upper[i] && !Number.isFinite(slopes[i])) return undefined;
    if (pins[i] === 0 && (freeIndex < 0 || distribution[i] > distribution[freeIndex])) freeIndex = i;
  }
  // The solver's own slope, since at a kink of f `gradient` may return another subgradient.
  if (freeIndex >= 0) slopes[freeIndex] = centredScores[freeIndex] - engine.maximize(centredScores).threshold;
  for (let i = 0; i < pins.length; i++) levels[i] = lower[i] < upper[i] ? levels[i] - slopes[i] : NaN;
  return freeIndex;
}
