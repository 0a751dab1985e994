// Noise makes any f look linear, and so does a high power near its root. On a true linear piece masses tie;
// on an apparent one they are undetermined.
import { MIN_NOISE, type Polynomial } from "./polynomial.ts";
import type { RealFunction } from "./user-function.ts";

/** The largest error of a linear piece's slope, relative to the range of f's slopes. */
const SLOPE_TOLERANCE = 1e-9;
/** At `fraction` of its width beyond a true linear piece, f departs from the line by `noiseFactor` times its noise. */
const DEPARTURE = { fraction: 1 / 16, noiseFactor: 1e3 };

/** Sets `isExactlyLinear` on each run of degree-1 segments that has negligible noise and ends abruptly. */
export function markLinearPieces(f: RealFunction, segments: readonly Polynomial[], maxDensity: number): void {
  const [first, last] = [segments[0], segments.findLast(({ from }) => from < maxDensity) ?? segments[0]];
  const slopeRange =
    last.computeDerivative(Math.min(last.to, maxDensity)) - first.computeDerivative(first.from);
  const isAffine = segments.every(({ degree }) => degree === 1);
  const hasNegligibleNoise = (segment: Polynomial) => {
    // Where the slopes have no range, their magnitude stands in for it, up to 1.
    const scale = Math.max(
      slopeRange,
      isAffine ? 1 : Math.min(Math.abs(segment.computeDerivative(segment.centre)), 1),
    );
    return segment.derivativeError <= SLOPE_TOLERANCE * scale || segment.noise <= 2 * MIN_NOISE;
  };
  const isOffLineAt = (segment: Polynomial, u: number) =>
    u <= first.from ||
    u >= segments[segments.length - 1].to ||
    f(u) - segment.value(u) > DEPARTURE.noiseFactor * segment.noise;

  for (let start = 0, end = 0; start < segments.length; start = ++end) {
    if (segments[start].degree > 1) continue;
    while (segments[end + 1]?.degree === 1) end++;
    const [left, right] = [segments[start], segments[end]];
    const endsAbruptly =
      isOffLineAt(left, left.from - DEPARTURE.fraction * 2 * left.radius) &&
      isOffLineAt(right, right.to + DEPARTURE.fraction * 2 * right.radius);
    for (const segment of segments.slice(start, end + 1))
      segment.isExactlyLinear = endsAbruptly && hasNegligibleNoise(segment);
  }
}
