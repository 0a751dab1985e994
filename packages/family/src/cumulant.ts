import type { Axis, DenseMatrix } from "@gefkit/numerics";

/**
 * A cumulant (log-partition) function: a convex function C of θ whose gradient is a mean payoff. Families, markets
 * and learners depend only on this interface. Arguments are already validated. They are never modified, but a
 * `CumulantEvaluation` may keep a reference to its θ.
 */
export interface Cumulant {
  /** The coordinates of θ and of the mean: the statistic's columns, a market's securities. */
  readonly axis: Axis;
  evaluateAt(theta: Float64Array): CumulantEvaluation;
  /**
   * The Fenchel conjugate G = C* at `mean`, with a θ at which ∇C = `mean`. Throws `mean-outside-hull` for an
   * unattainable mean.
   */
  evaluateConjugate(mean: Float64Array): ConjugateEvaluation;
  /** The support function: the supremum of direction·v over the attainable means v. */
  computeSupport(direction: Float64Array): number;
  /** The payoff vector of a user-supplied outcome. `name` is the argument name in error messages. */
  getPayoff(name: string, outcome: unknown): Float64Array;
  /** The maximum of G(φ) − θ·φ + C(θ) over the payoffs φ: the worst-case further loss of a market at θ. */
  computeWorstCaseLoss(theta: Float64Array): number;
}

/** C, its derivatives and its increments at one θ. Expensive values are computed lazily and cached. */
export interface CumulantEvaluation {
  readonly value: number;
  /** A fresh vector on each call. */
  computeGradient(): Float64Array;
  computeHessian(): DenseMatrix;
  /** C(θ + step) − C(θ), to full relative accuracy. */
  computeIncrement(step: Float64Array): number;
  /** D_C(θ + step, θ), to full relative accuracy. */
  computeDivergence(step: Float64Array): number;
}

export type Location = "interior" | "boundary";

export interface ConjugateEvaluation {
  /** G(mean). */
  readonly value: number;
  /** Null where the mean is only a limit of gradients. */
  readonly theta: Float64Array | null;
  readonly location: Location;
}
