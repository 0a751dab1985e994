import { clamp } from "@gefkit/numerics";
import type { PowerGenerator } from "../separable/power.ts";

/** A Cressie–Read generator g of the relative distance r = (u − end)/length, with f′(u) = base + gain·g′(r). */
export class PowerSegment {
  from: number;
  to: number;
  protected readonly power: PowerGenerator;
  protected base = 0;
  readonly #gain: number;
  readonly #end: number;
  /** Negative at an upper end, as `gain` is. */
  readonly #length: number;

  /** The segment runs from `end` to `otherEnd`. */
  constructor(power: PowerGenerator, gain: number, end: number, otherEnd: number, length = otherEnd - end) {
    this.from = Math.min(end, otherEnd);
    this.to = Math.max(end, otherEnd);
    this.power = power;
    this.#gain = gain;
    this.#end = end;
    this.#length = length;
  }

  protected toDistance(u: number): number {
    return Math.abs((u - this.#end) / this.#length);
  }

  computeDerivative(u: number): number {
    return this.base + this.#gain * this.power.computeDerivative(this.toDistance(u));
  }

  computeCurvature(u: number): number {
    return (this.#gain / this.#length) * this.power.computeCurvature(this.toDistance(u));
  }

  divergence(u: number, w: number, gap: number): number {
    if (u === this.#end && this.power.alpha <= 0) return Infinity;
    const unscaled = this.power.divergence(this.toDistance(u), this.toDistance(w), gap / this.#length);
    return this.#gain * this.#length * unscaled;
  }

  invertDerivative(z: number): number {
    const distance = this.power.invertDerivative((z - this.base) / this.#gain);
    return clamp(this.#end + this.#length * distance, this.from, this.to);
  }
}
