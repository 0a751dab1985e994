// The rounding error that arises inside a user's generator, which the size of its values does not show.
import { addScaled, EPSILON, findJump, findMaxAbs } from "@gefkit/numerics";
import type { Chord } from "./convexity.ts";

/** The fraction of the chord left out at each end, where a slope that tends to infinity would resemble a jump. */
const END_MARGIN = 1 / 16;
/** A jump within this many rounding errors of the values, or of their arguments, is not noise of the generator. */
const ROUNDING_MARGIN = 4;

/** The noise of `value` on the chord: 0 if it is below `tolerance`, or explained by ordinary rounding. */
export function measureNoise(value: (x: Float64Array) => number, chord: Chord, tolerance: number): number {
  const { y, gap, valueAtX, valueAtY, linearTerm } = chord;
  const evaluateAt = (t: number) => value(addScaled(y, t, gap));
  const gapSize = findMaxAbs(gap);
  let length = 1;
  if (valueAtX === valueAtY && evaluateAt(1 / 2) === valueAtY) {
    // Rounding can make G constant on the whole chord. Its first change along the line is then a jump.
    const maxLength = Math.max(findMaxAbs(y), 1) / gapSize;
    while (length < maxLength && evaluateAt(length) === valueAtY) length *= 2;
    length *= 2;
  }
  const variation = Math.abs(valueAtX - valueAtY) + Math.abs(linearTerm);
  const argumentRounding = variation * (1 + findMaxAbs(y) / gapSize);
  const rounding = ROUNDING_MARGIN * EPSILON * (Math.abs(valueAtX) + Math.abs(valueAtY) + argumentRounding);
  const threshold = Math.max(tolerance, rounding);
  const { jump } = findJump((t) => evaluateAt(length * (END_MARGIN + t * (1 - 2 * END_MARGIN))), threshold);
  return jump > threshold && jump < Infinity ? 2 * jump : 0;
}
