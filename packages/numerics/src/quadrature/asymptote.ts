import { EPSILON } from "../vector.ts";

const ABSOLUTE_NOISE = 1e-13;
const EXPONENT_TOLERANCE = 1e-9;

/**
 * Extrapolates a function of t past its last sample with the model a + b·(e^(σt) − 1)/σ, fitted to successive
 * differences. With t the logarithm of a distance, the model is a power law or, at σ = 0, a logarithm.
 */
export class Asymptote {
  /** The last sample, at t = 0. */
  readonly value: number;
  /** The last difference; 0 if the function has converged. */
  readonly change: number = 0;
  /** σ: −Infinity if the function has converged, and NaN if it oscillates. */
  readonly power: number = -Infinity;
  /** Whether the model also reproduces the sample that it was not fitted to. */
  readonly isExact: boolean = true;
  readonly #slope: number = 0;

  /** `values` are at t = −3·step, −2·step, −step and 0. */
  constructor(values: readonly number[], step: number) {
    const first = values[1] - values[0];
    const second = values[2] - values[1];
    const third = values[3] - values[2];
    this.value = values[3];
    // The absolute term covers a value near 0 that results from cancellation.
    const rounding = 64 * EPSILON * Math.abs(values[3]) + ABSOLUTE_NOISE;
    if (values[3] === values[2] || Math.abs(third) <= rounding) return;
    const [previousPower, lastPower] = [Math.log(second / first) / step, Math.log(third / second) / step];
    this.change = third;
    if (Math.abs(lastPower) < EXPONENT_TOLERANCE) {
      this.power = 0;
      this.#slope = (values[3] - values[0]) / (3 * step);
    } else {
      this.power = Number.isNaN(previousPower) ? Number.NaN : lastPower;
      this.#slope = (-third * lastPower) / Math.expm1(-lastPower * step);
    }
    this.isExact = this.power < -0.1 || Math.abs(lastPower - previousPower) < EXPONENT_TOLERANCE;
    // A function that grew all the way to the truncation point is large there; any other oscillates.
    if (!this.isExact && this.power >= 0 && !(Math.sign(third) * this.value > 10)) this.power = Number.NaN;
    // A logarithm with a decaying correction resembles a very small power.
    if (!this.isExact && this.power > 0 && this.power < 0.1) this.power = 0;
  }

  /** The function at t ≥ 0, which may be Infinity. */
  evaluate(t: number): number {
    if (this.#slope === 0) return this.value;
    return this.value + this.#slope * (this.power === 0 ? t : Math.expm1(this.power * t) / this.power);
  }
}
