import type { Vector } from "@gefkit/numerics";
import type { Matrix } from "ml-matrix";

/**
 * A convex function F on distributions, as a plain object of functions. Replace one, as in
 * `{ ...F, conjugate: mine }`, and families, markets and checks built on the copy use yours.
 *
 * Scores q may contain -Infinity, which excludes an outcome. For a separable entropy every method is O(n) but
 * the two Hessians.
 */
export interface Entropy {
  readonly name: string;
  /** The number of outcomes, if an option such as `measure` fixes it. */
  readonly size: number | undefined;
  /** F(p); Infinity off the simplex or outside the domain. */
  value(p: Vector): number;
  /** ∇F(p), with -Infinity where a steep entropy meets p_i = 0. At a kink, a subgradient. */
  gradient(p: Vector): Float64Array;
  /** ∇²F(p). */
  hessian(p: Vector): Matrix;
  /** The Fenchel conjugate F*(q) = max p·q − F(p): the cost function of the complete market. */
  conjugate(q: Vector): number;
  /** ∇F*(q), the p that attains it: the market's prices. */
  argmax(q: Vector): Float64Array;
  /** The argmax with its value and its Lagrange multipliers. */
  maximize(q: Vector): Maximum;
  /** ∇²F*(q), the Jacobian of the argmax. At a kink, zero masses stay zero. */
  conjugateHessian(q: Vector): Matrix;
  /** The Bregman divergence F(p) − F(r) − g·(p − r), where g is ∇F(r) unless a subgradient at r is given. */
  divergence(p: Vector, r: Vector, subgradient?: Vector): number;
  /** F*(q + d) − F*(q), accurate however small or large d is: the cost of a trade. */
  increment(q: Vector, d: Vector): number;
  /** F*(q + d) − F*(q) − argmax(q)·d, accurate in the same way. */
  conjugateDivergence(q: Vector, d: Vector): number;
  /** B = max F(e_i) − min F: the most that the complete market, opened at q = 0, can lose. */
  worstCaseLoss(size?: number): number;
  /** A bound κ on Σ_ij |∂p_i/∂q_j|: how fast prices can move. */
  stability(size?: number): Stability;
  /** Plain objects: one row, or one row per outcome if there is a measure. */
  rows(): EntropyRow[];
}

export interface EntropyRow {
  readonly entropy: string;
  readonly scale: number;
  readonly outcomes: number | undefined;
  readonly outcome?: number;
  readonly measure?: number;
}

export interface Maximum {
  readonly distribution: Float64Array;
  readonly conjugate: number;
  /** λ, the multiplier of Σp = 1: q_i − λ = ∂_iF(p) wherever p_i is off its bounds. */
  readonly threshold: number;
  /** μ_i = ∂_iF(p) − q_i + λ: 0 off the bounds, at least 0 at a lower one and at most 0 at an upper one. */
  readonly multipliers: Float64Array;
}

export interface Stability {
  /** Infinity where no finite constant exists. */
  readonly value: number;
  /** "tight" and "bound" are proved; an "estimate" is the maximum over samples, and may be too low. */
  readonly kind: "tight" | "bound" | "estimate";
}

export interface EntropyOptions {
  /** b > 0 multiplies F: a market's liquidity, a softmax's temperature. Default 1. */
  readonly scale?: number;
  /** ν ≥ 0, a prior that need not sum to 1. An outcome with ν_i = 0 gets no mass. Default 1 each. */
  readonly measure?: Vector;
  /** [low, high] limits on each density p_i/ν_i. */
  readonly bounds?: Vector;
}
