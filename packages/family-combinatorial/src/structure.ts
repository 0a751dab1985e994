import { type Axis, EPSILON, GefError } from "@gefkit/numerics";
import type { Pricing } from "./pricing.ts";
import type { Hull } from "./quadratic/pricing.ts";

/** One kind of combinatorial outcome, each of which is a 0/1 payoff vector. */
export interface Structure<Outcome = unknown> {
  /** As the user wrote it, for messages: "choose(1000, 100)". */
  readonly name: string;
  readonly axis: Axis;
  /** The number of outcomes, where that is known. */
  readonly size: number | undefined;
  readonly hull: Hull;
  /** Left out where nothing like shannon's entropy can be computed. */
  shannon?(): Pricing;
  /** The payoff of greatest score. Scores are infinite only where a shannon market has decided them. */
  maximizePayoff(scores: Float64Array): Float64Array;
  /** Checks an outcome as a user names it. */
  payoff(name: string, outcome: unknown): Float64Array;
  outcome(payoff: Float64Array): Outcome;
  /** Every outcome, each as the securities that pay on it. */
  enumerateOutcomes(): Iterable<readonly number[]>;
  /** Corrects a mean in the unit box whose fixed sums are off only by float32 or printed rounding. */
  normalizeMean?(mean: Float64Array): Float64Array;
  /** Throws for a mean in the unit box that is outside the hull. */
  assertInHull(mean: Float64Array): void;
  getHullDimension(): number;
}

export function createOutsideHullError(cause: string, direction: Float64Array): GefError {
  const message = `mean is outside the hull: ${cause}. Move it against the error's direction.`;
  return new GefError("mean-outside-hull", message, { direction });
}

/** The mean with any rounding past 0 or 1 taken off. */
export function clampToBox(axis: Axis, mean: Float64Array): Float64Array {
  return mean.map((price, j) => {
    if (price >= -4 * EPSILON && price <= 1 + 4 * EPSILON) return Math.min(Math.max(price, 0), 1);
    const direction = new Float64Array(mean.length).fill(Math.sign(price), j, j + 1);
    throw createOutsideHullError(
      `${JSON.stringify(axis.getName(j))} pays 0 or 1, so its mean cannot be ${price}`,
      direction,
    );
  });
}

export function toPayoff(paying: Iterable<number>, dimension: number): Float64Array {
  const payoff = new Float64Array(dimension);
  for (const j of paying) payoff[j] = 1;
  return payoff;
}

export function listPaying(payoff: Float64Array): number[] {
  const paying: number[] = [];
  for (let j = 0; j < payoff.length; j++) if (payoff[j]) paying.push(j);
  return paying;
}
