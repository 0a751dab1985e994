import type { DenseMatrix, Extent } from "@gefkit/numerics";
import type { Polytope } from "@gefkit/optimization";
import type { ErrorCheck } from "./accuracy.ts";
import type { SeparableTerms } from "./separable/terms.ts";

/**
 * The internal interface of an entropy, on validated arguments. It never mutates them, but an `Optimum` may
 * keep a reference to its scores. `createEntropy` wraps one in the public `Entropy`, whose method names it shares.
 */
export interface EntropyOracle {
  /** The number of outcomes, if an option such as `measure` fixes it. */
  readonly size: number | undefined;
  /** The closure of F's domain. */
  getDomain(size: number): Polytope;
  /** F(p) for p in the simplex: Infinity outside the domain. */
  value(p: Float64Array): number;
  /** A gradient or subgradient at p in the domain; infinite where F is steep. */
  gradient(p: Float64Array, check?: ErrorCheck): Float64Array;
  hessian(p: Float64Array, check?: ErrorCheck): DenseMatrix;
  /** D_F(p, r) under `gradient`. */
  divergence(p: Float64Array, r: Float64Array): number;
  /** Scores may be -Infinity. In a fit, +Infinity fixes an outcome at its upper bound. `scoreRange` saves a pass. */
  maximize(q: Float64Array, scoreRange?: Extent): Optimum;
  /** What is known of F's shape, at this number of outcomes. */
  getShape(size: number): EntropyShape;

  /** A fast path for `maximize(q).distribution`. */
  argmax?(q: Float64Array, maxScore: number): Float64Array;
  /** A fast path for `maximize(q).increment(d)`; undefined where it might lose accuracy. */
  increment?(q: Float64Array, d: Float64Array): number | undefined;
  /** A fast path for the minimum of F on the face that `outcomes` span; Infinity if it is infeasible. */
  createFaceMinimizer?(size: number): (outcomes: readonly number[]) => number;
  /** The proved constants of the regret bounds, where there are any. */
  getRegretConstants?(size: number): RegretConstants | undefined;
  /** Present when F is a sum over outcomes. */
  readonly terms?: SeparableTerms;
  /** Present when F must be minimized directly, because its conjugate may have kinks. */
  minimizeWithMean?(problem: MeanProblem): MeanSolution;
}

/** The solution of max p·q − F(p). Members are computed when first read. */
export interface Optimum {
  /** Must not be mutated; copy it before returning it to a user. */
  readonly distribution: Float64Array;
  readonly conjugate: number;
  /** The multiplier λ of Σp = 1: q_i − λ = ∂_iF(p) wherever p_i is off its bounds. */
  readonly threshold: number;
  /** q minus a constant, chosen to preserve the precision of the scores to which p is most sensitive. */
  readonly centredScores: Float64Array;
  /** μ_i = ∂_iF(p) − q_i + λ: 0 off the bounds, at least 0 at a lower one and at most 0 at an upper one. */
  computeMultipliers(): Float64Array;
  computeHessian(check?: ErrorCheck): ConjugateHessian;
  /** F*(q + d) − F*(q), to full relative accuracy. */
  increment(d: Float64Array): number;
  /** F*(q + d) − F*(q) − p·d, to full relative accuracy. */
  divergence(d: Float64Array): number;
}

/**
 * The Hessian of F*: a dense matrix, or the quadratic form d ↦ Σ weights_i (d_i − pivot·d)², which takes
 * O(n) memory. The pivot sums to 1, or is 0 with the weights. `isMean` says that it is the weights over their sum.
 */
export type ConjugateHessian =
  | { readonly matrix: DenseMatrix }
  | { readonly weights: Float64Array; readonly pivot: Float64Array; readonly isMean?: boolean };

export interface EntropyShape {
  /** The gradient is infinite on the whole boundary of the domain, so that no argmax touches it. */
  readonly steep: boolean;
  readonly strictlyConvex: boolean;
  /** F has no kink inside its domain. */
  readonly smooth: boolean;
  /** False when the other fields were estimated from samples of a user's function. */
  readonly proved: boolean;
}

export interface RegretConstants {
  /** κ ≥ Σ_ij |∂p_i/∂q_j|; Infinity where no finite one exists. */
  readonly stability: number;
  readonly tight: boolean;
  /** h = sup ℓᵀ(∇²F)⁻¹ℓ over losses ℓ in [0, 1]^N; Infinity where it is not finite. */
  readonly inverseCurvature: number;
}

/** Minimize F(p) + tilt·p subject to |Φᵀp − target| ≤ slack, column by column. */
export interface MeanProblem {
  readonly table: DenseMatrix;
  readonly target: Float64Array;
  readonly slack?: Float64Array;
  readonly tilt?: Float64Array;
}

export interface MeanSolution {
  readonly distribution: Float64Array;
  /** A θ at which the distribution maximizes p·Φθ − F(p) − tilt·p; null if no finite one does. */
  readonly theta: Float64Array | null;
}
