// A sampled convexity check: a convex G lies below its chord and above its tangent.
import { addScaled, createInputError, EPSILON, formatList } from "@gefkit/numerics";
import { evaluateGenerator } from "./divergence.ts";

const CHORD_FRACTIONS = [1 / 2, 1 / 16];

/** The segment from y to x = y + gap. `linearTerm` is g·gap, for the subgradient g at y. */
export type Chord = Record<"y" | "gap", Float64Array> &
  Record<"valueAtX" | "valueAtY" | "linearTerm", number>;

/** Throws if `value` violates either inequality by more than `errorBound` and its own rounding error. */
export function assertConvexOnChord(
  value: (x: Float64Array) => number,
  chord: Chord,
  errorBound: number,
): void {
  const { y, gap, valueAtX, valueAtY, linearTerm } = chord;
  const isViolation = (excess: number) => {
    if (excess <= errorBound) return false;
    // Where G is small because its terms cancel, its distant values show the size of those terms.
    const distant = [-0.5, 0.5].map((t) => value(y.map((entry) => entry + t * Math.max(Math.abs(entry), 1))));
    const termSize = Math.max(0, ...distant.filter(Number.isFinite).map(Math.abs));
    return !(excess <= errorBound + 256 * EPSILON * termSize);
  };
  for (const t of CHORD_FRACTIONS) {
    const point = addScaled(y, t, gap);
    const increase = evaluateGenerator("value", value, point) - valueAtY;
    if (isViolation(increase - t * (valueAtX - valueAtY))) {
      const message = `value is not convex: at [${formatList(point)}] it is above its chord from y to x. Use a convex one.`;
      throw createInputError(message, { point });
    }
    if (isViolation(t * linearTerm - increase)) {
      const message = `value is below its tangent from y at [${formatList(point)}]. Use a convex value, and a subgradient of it.`;
      throw createInputError(message, { point });
    }
  }
}
