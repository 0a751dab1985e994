// Matrix scaling: the α and β that make exp(z_ij − α_i − β_j) doubly stochastic, by Newton's method.
import { addScaled, findMaxAbs, GefError, scaleVector } from "@gefkit/numerics";
import { reduceCostMatrix, subtractPotentials } from "../matching/assignment.ts";
import { computeMargins, expandPotentials, solvePotentials } from "../matching/potentials.ts";

/** The largest change of an entry's logarithm in the last Newton step. */
const STEP_TOLERANCE = 1e-9;

/** Added to every weight, so that entries which have underflowed do not move. */
export const MIN_WEIGHT = 1e-300;
/** Entries below this, e^-645, do not affect convergence. */
const NEGLIGIBLE = 1e-280;
/** Scores that span less than this need no continuation. */
const MAX_INITIAL_RANGE = 12;

/** The balanced scores of θ/unit, the potentials that were taken off, and the best permutation. */
export function scaleMatrix(theta: Float64Array, unit: number, n: number) {
  const { best, values, potentials } = reduceCostMatrix(theta, n, unit);
  const reduced = values.map((value) => value / unit);
  const rough = estimatePotentials(reduced, best, n);
  const fine = balanceMatrix(subtractPotentials(reduced, rough), best, n, STEP_TOLERANCE);
  const total = addScaled(addScaled(fine.potentials, 1, rough), 1 / unit, potentials);
  return { best, scores: fine.scores, potentials: total };
}

/**
 * On a weak link far from balance, Newton's method gains only 1 a step, and Sinkhorn's far less. So the scores
 * are cooled from a mild start: at low temperatures the potentials grow in proportion, and each stage starts
 * close. Scores below −800n stay underflowed whatever the potentials, which bounds the number of stages.
 */
function estimatePotentials(reduced: Float64Array, best: Float64Array, n: number): Float64Array {
  const clipped = reduced.map((z) => Math.max(z, -800 * n));
  let potentials: Float64Array = new Float64Array(2 * n);
  for (
    let stage = Math.max(Math.ceil(Math.log(findMaxAbs(clipped) / MAX_INITIAL_RANGE) / Math.log(3)), 0);
    ;
    stage--
  ) {
    const scores = scaleVector(3 ** -stage, clipped);
    const sums = computeMargins(computeExponentials(subtractPotentials(scores, potentials)), n);
    for (let i = 0; i < n; i++) potentials[i] += Math.log(sums[i]);
    if (stage === 0) return potentials;
    const found = balanceMatrix(subtractPotentials(scores, potentials), best, n, 0.25);
    potentials = scaleVector(3, addScaled(potentials, 1, found.potentials));
  }
}

/** Takes Newton steps until one moves no entry's logarithm by more than `tolerance`. */
function balanceMatrix(scores: Float64Array, best: Float64Array, n: number, tolerance: number) {
  let potentials: Float64Array = new Float64Array(2 * n);
  const [weights, flows] = [new Float64Array(n * n), new Float64Array(n * n)];
  for (let iteration = 0; iteration < 1000; iteration++) {
    for (let s = 0; s < scores.length; s++) {
      const entry = Math.exp(scores[s]);
      weights[s] = entry + MIN_WEIGHT;
      // Measured from a permutation, the excess has no large term on any weak link.
      flows[s] = best[s] ? Math.expm1(scores[s]) : entry;
    }
    const { step, size } = computeDampedStep(weights, flows, n);
    scores = subtractPotentials(scores, step);
    potentials = addScaled(potentials, 1, step);
    if (size <= tolerance) return { scores, potentials };
  }
  throw createScalingError();
}

/**
 * Newton's step for a sum of exponentials, shortened by log(1 + r)/r, where r is the most that it raises an
 * exponent. That is sure to descend, so no line search is needed.
 */
export function computeDampedStep(weights: Float64Array, flows: Float64Array, n: number) {
  const newton = solvePotentials(weights, flows, n);
  const decreases = expandPotentials(newton);
  let maxIncrease = 0;
  let size = 0;
  let decrement = 0;
  for (let s = 0; s < decreases.length; s++) {
    if (weights[s] <= NEGLIGIBLE && decreases[s] > -8) continue;
    maxIncrease = Math.max(maxIncrease, -decreases[s]);
    size = Math.max(size, Math.abs(decreases[s]));
    decrement += weights[s] * decreases[s] * decreases[s];
  }
  return {
    step: maxIncrease > 0 ? scaleVector(Math.log1p(maxIncrease) / maxIncrease, newton) : newton,
    size,
    decrement,
  };
}

export function computeExponentials(scores: Float64Array): Float64Array {
  const entries = new Float64Array(scores.length);
  for (let s = 0; s < scores.length; s++) entries[s] = Math.exp(scores[s]);
  return entries;
}

export function createScalingError(): GefError {
  return new GefError("not-converged", "The shares could not be scaled to prices; use a larger scale.");
}
