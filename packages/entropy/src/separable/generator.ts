import type { SteppedLink } from "@gefkit/numerics";

/** The response of a density and of the conjugate f* when the derivative changes from z to z + e. */
export interface GeneratorStep {
  /** The change in density. */
  change: number;
  /** f*(z + e) − f*(z) − u·e, which is never negative. */
  divergence: number;
}

/** Estimated absolute errors of a generator that is known only through the rounded values of a user's function. */
export interface GeneratorErrors {
  estimateValueError(u: number): number;
  /** Of f′(u), or of f′(u) − f′(reference) if a reference density is given. */
  estimateDerivativeError(u: number, reference?: number): number;
  estimateCurvatureError(u: number): number;
  /** Of the position of the kink at u; 0 if there is none. */
  estimateKinkError(u: number): number;
  estimateDivergenceError(u: number, w: number, gap: number): number;
}

/**
 * A convex function f of one density u = p/ν, on [lower, upper]. Values at the ends are limits, and may be
 * infinite. Derivatives are measured from `offset`, so that a sparse f can keep the edge of its support at
 * exactly 0, where floats are densest.
 */
export interface ScalarGenerator {
  readonly lower: number;
  readonly upper: number;
  readonly offset: number;
  /** Present when the SIMD kernels can replace `invertDerivative` and `computeStep`. */
  readonly link?: SteppedLink;
  /** Absent when every method is exact to rounding. */
  readonly errors?: GeneratorErrors;
  value(u: number): number;
  /** f′(u) − offset. */
  computeDerivative(u: number): number;
  computeCurvature(u: number): number;
  /** f(u) − f(w) − f′(w)·gap, where gap = u − w is passed in because the subtraction may be less accurate. */
  divergence(u: number, w: number, gap: number): number;
  /** The density u at which `computeDerivative` is z, clamped to [lower, upper]; z may be infinite. */
  invertDerivative(z: number): number;
  /** The rate du/dz = (f*)″ at that u: 0 where u is clamped or at a kink of f, Infinity where f is linear. */
  computeRate(z: number, u: number): number;
  /** `weight` times f*(z + offset) = (z + offset)·u − f(u), at that u and finite z, without intermediate overflow. */
  conjugate(z: number, u: number, weight?: number): number;
  /** Fills `out` for the step e from z, whose density is u, with full relative accuracy however small e is. */
  computeStep(z: number, u: number, e: number, out: GeneratorStep): void;
}
