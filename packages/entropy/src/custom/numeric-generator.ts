import type { GeneratorStep, ScalarGenerator } from "../separable/generator.ts";

/** A density at which the derivative jumps from `left` to `right`. */
export interface Kink {
  readonly at: number;
  readonly left: number;
  readonly right: number;
}

/** Below this relative change, the difference of two densities has too much cancellation. */
const SHORT_STEP = 1 / 16;
/** Newton's method for the change in density over a short step. */
const SETTINGS = {
  maxIterations: 4,
  /** The last step, relative to the change. Convergence is quadratic, so the result is accurate to rounding. */
  stepTolerance: 1e-8,
  /** Below this relative change, the first-order estimate is a better start than the difference of densities. */
  minInitialChange: 1e-7,
  /** A smaller divergence is too near underflow to give a residual. */
  minDivergence: 1e-290,
};

/** A generator whose conjugate has no closed form: f* is derived from f′, its inverse and the divergence of f. */
export abstract class NumericGenerator implements ScalarGenerator {
  abstract readonly lower: number;
  abstract readonly upper: number;
  abstract readonly offset: number;
  /** The kinks strictly between `lower` and `upper`, in increasing order. */
  abstract readonly kinks: readonly Kink[];
  abstract value(u: number): number;
  abstract computeDerivative(u: number): number;
  abstract computeCurvature(u: number): number;
  abstract divergence(u: number, w: number, gap: number): number;
  abstract invertDerivative(z: number): number;

  computeRate(_z: number, u: number): number {
    return this.#isSmoothAt(u) ? 1 / this.computeCurvature(u) : 0;
  }

  conjugate(z: number, u: number, weight = 1): number {
    return u === Infinity ? u : weight * ((z + this.offset) * u - this.value(u));
  }

  computeStep(z: number, u: number, e: number, out: GeneratorStep): void {
    const moved = e === 0 || !Number.isFinite(z) ? u : this.invertDerivative(z + e);
    const isShort = Math.abs(moved - u) < SHORT_STEP * u && this.#isSmoothAt(u) && this.#isSmoothAt(moved);
    if (isShort && this.#computeShortStep(u, e, moved - u, out)) return;
    out.change = moved - u;
    if (moved === u || moved === Infinity) {
      out.divergence = out.change;
      return;
    }
    // The divergence of f* is that of f with its arguments swapped, under the subgradient z + e.
    const swapped =
      this.divergence(u, moved, -out.change) + (z - this.computeDerivative(moved) + e) * out.change;
    out.divergence = Math.max(
      Number.isFinite(swapped) ? swapped : this.conjugate(z + e, moved) - this.conjugate(z, u) - u * e,
      0,
    );
  }

  /**
   * Solves f′(u + change) − f′(u) = e by Newton's method. The left side is the sum of the two divergences over
   * the change, in which nothing cancels. Returns false where f is linear.
   */
  #computeShortStep(u: number, e: number, initialChange: number, out: GeneratorStep): boolean {
    let change =
      Math.abs(initialChange) > SETTINGS.minInitialChange * u ? initialChange : e / this.computeCurvature(u);
    for (let iteration = 0; iteration < SETTINGS.maxIterations && this.#isSmoothAt(u + change); iteration++) {
      const moved = u + change;
      const reverseDivergence = this.divergence(u, moved, -change);
      const isTiny = moved === u || reverseDivergence < SETTINGS.minDivergence;
      const residual = isTiny ? 0 : e - (reverseDivergence + this.divergence(moved, u, change)) / change;
      const step = residual / this.computeCurvature(moved);
      if (Math.abs(step) <= SETTINGS.stepTolerance * Math.abs(change)) {
        out.change = change + step;
        out.divergence = Math.max(reverseDivergence + residual * change, 0);
        return true;
      }
      change += step;
    }
    return false;
  }

  #isSmoothAt(u: number): boolean {
    return u > this.lower && u < this.upper && this.kinks.every(({ at }) => at !== u);
  }
}
