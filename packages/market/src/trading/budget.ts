// Maximizes expected profit subject to a bound on the loss in every outcome, by nested root searches.

import { computeMaxPayout, hasWholeSimplex, isComplete } from "@gefkit/cost-functions";
import { type Cumulant, FiniteCumulant } from "@gefkit/family";
import {
  addScaled,
  computeExtent,
  findIncreasingRoot,
  findMaxAbs,
  scaleVector,
  shiftVector,
} from "@gefkit/numerics";
import { computeBundleBetween, findSharesForPrices, isUnattainable } from "../core/target.ts";

/** The fraction of the budget that may go unspent. */
const BUDGET_TOLERANCE = 1e-12;
/** Profits below this fraction of the shares are rounding error. */
const NEGLIGIBLE_PROFIT = 1e-13;

/** `remainingBudget` is the budget less what was paid for the holdings. */
export function findAffordableBundle(
  cumulant: Cumulant,
  shares: Float64Array,
  holdings: Float64Array,
  mean: Float64Array,
  remainingBudget: number,
): Float64Array {
  // This throws for a belief that no distribution has.
  const target = findReachableShares(cumulant, mean);
  if (
    cumulant instanceof FiniteCumulant &&
    isComplete(cumulant) &&
    cumulant.engine.terms &&
    hasWholeSimplex(cumulant)
  )
    return maximizeExpectedProfit(
      cumulant,
      shares,
      mean,
      shiftVector(scaleVector(-1, holdings), -remainingBudget),
    );

  const evaluation = cumulant.evaluateAt(shares);
  const prices = evaluation.computeGradient();
  let affordable: Float64Array = new Float64Array(shares.length);
  const computeExcessLoss = (fraction: number) => {
    const theta =
      fraction === 1
        ? target
        : findReachableShares(cumulant, addScaled(scaleVector(fraction, mean), 1 - fraction, prices));
    if (!theta) return Infinity;
    const bundle = computeBundleBetween(cumulant, shares, theta);
    const cost = evaluation.computeIncrement(bundle);
    const excess =
      cost + computeMaxPayout(cumulant, scaleVector(-1, addScaled(holdings, 1, bundle))) - remainingBudget;
    if (excess <= 0) affordable = bundle;
    return excess <= 0 && excess >= -BUDGET_TOLERANCE * Math.abs(remainingBudget) ? 0 : excess;
  };
  if (computeExcessLoss(1) > 0 && computeExcessLoss(MIN_MOVE) <= 0)
    findIncreasingRoot(computeExcessLoss, MIN_MOVE, 1, 0.5);
  return affordable;
}

/** A fraction of the way to the belief that is below the error of a fit. */
const MIN_MOVE = 1e-9;

function findReachableShares(cumulant: Cumulant, prices: Float64Array): Float64Array | null {
  try {
    return findSharesForPrices(cumulant, "belief", prices);
  } catch (error) {
    if (isUnattainable(cumulant, prices, error)) return null;
    throw error;
  }
}

/**
 * The profits π ≥ floors of greatest expectation that cost nothing. At the optimum, every outcome off its
 * floor is priced at the same fraction w of its belief, so a separable F gives π = max(floors, ∇F(w·belief) − q + λ).
 * The cost sets λ, and w is right when λ is the new prices' threshold.
 */
function maximizeExpectedProfit(
  cumulant: FiniteCumulant,
  shares: Float64Array,
  belief: Float64Array,
  floors: Float64Array,
): Float64Array {
  const { engine } = cumulant;
  const { optimum } = cumulant.evaluateAt(shares);
  const q = optimum.centredScores;
  let profits: Float64Array = new Float64Array(q.length);
  if (findMaxAbs(floors) === 0 || optimum.increment(floors) > 0) return profits;

  let multiplier = 0;
  const computeThresholdGap = (w: number) => {
    // An outcome that the belief rules out is staked in full, as it must be under a steep entropy.
    const unconstrained = engine
      .gradient(scaleVector(w, belief))
      .map((slope, i) => (belief[i] > 0 ? slope - q[i] : -Infinity));
    const cost = (threshold: number) => {
      profits = unconstrained.map((profit, i) => Math.max(profit + threshold, floors[i]));
      // Shares that cost nothing are all taken.
      return optimum.increment(profits) || -Number.MIN_VALUE;
    };
    multiplier = findIncreasingRoot(cost, -Infinity, Infinity, multiplier);
    return engine.maximize(addScaled(q, 1, profits)).threshold - multiplier;
  };
  findIncreasingRoot(computeThresholdGap, 0, 1, 1);
  const isNegligible = findMaxAbs(profits) <= NEGLIGIBLE_PROFIT * (Math.abs(multiplier) + findMaxAbs(q));
  return isNegligible ? profits.fill(0) : shiftVector(profits, -computeExtent(profits).min);
}
