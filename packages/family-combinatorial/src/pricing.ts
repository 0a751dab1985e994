// What a generator on a hull of 0/1 payoffs must supply. All of it is at scale 1: the cumulant divides
// shares and steps by the entropy's scale, and multiplies the results.

import type { Location } from "@gefkit/family";
import { addScaled, type DenseMatrix, sumWeighted } from "@gefkit/numerics";

/** The market at one vector of scores y, where C(y) = anchor·y + surplus. No vector here is to be changed. */
export interface State {
  readonly prices: Float64Array;
  /** y, less a vector that pays the same on every outcome. Infinite where a security is decided. */
  readonly scores: Float64Array;
  /** A point of the hull that leaves a small surplus, however large y is. */
  readonly anchor: Float64Array;
  readonly surplus: number;
  /** Where the generator does not choose one, a mixture that explains the prices stands in. */
  readonly law?: Law;
  /** G(prices), from the distribution and not from C. */
  generator(): number;
  hessian(): DenseMatrix;
  /** The step is 0 wherever the score is infinite. */
  increment(step: Float64Array): number;
  divergence(step: Float64Array): number;
}

/** A distribution over 0/1 payoffs. */
export interface Law {
  probability(payoff: Float64Array): number;
  drawPayoff(random: () => number): Float64Array;
  /** The mass of each value of weights·payoff, from 0 to `total`, the sum of the weights. */
  computeCountMasses(weights: Float64Array, total: number): Float64Array;
}

export interface Pricing {
  /** Present if G(v) = Σ term(v_j). If not, G is the least Σ p log p over the distributions with mean v. */
  readonly term?: { value(price: number): number; slope(price: number): number };
  /** The state at θ/unit. The division is left to the state, which can first take out what θ has in common. */
  at(theta: Float64Array, unit: number): State;
  /** Scores with these prices, which are in the hull. They are infinite where no finite ones exist. */
  invertPrices(prices: Float64Array): Float64Array;
  /** Left out, the boundary is where the scores are infinite. */
  locatePrices?(prices: Float64Array): Location;
  /** A bound on ℓᵀ∇²Cℓ, at any scores, for every ℓ with entries in [low, high]. */
  boundCurvature(low: number, high: number): number;
}

type Anchored = Pick<State, "scores" | "anchor" | "surplus">;

/**
 * C(y + step) − C(y) − mean·step, from the states at both ends: for steps that are too long to expand.
 * `gap` is the anchor of `to` less that mean.
 */
export function computeIncrementFromEndpoints(
  from: Anchored,
  to: Anchored,
  step: Float64Array,
  gap = to.anchor,
): number {
  const switched = sumWeighted(addScaled(to.anchor, -1, from.anchor), from.scores);
  return sumWeighted(gap, step) + switched + (to.surplus - from.surplus);
}
