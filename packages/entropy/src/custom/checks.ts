// Checks of a user's functions against the piecewise model. Each allows a wide margin over the measured noise and
// the rounding error, because a false positive is worse than a slight defect that is missed.
import { EPSILON } from "@gefkit/numerics";
import type { Kink } from "./numeric-generator.ts";
import type { Polynomial } from "./polynomial.ts";
import { PowerLaw } from "./power-law.ts";
import {
  callChecked,
  createConvexityError,
  createErrorAt,
  type RealFunction,
  type UserFunctions,
} from "./user-function.ts";

/** The relative mismatch that a given derivative may have beyond the model's error. */
const DERIVATIVE_TOLERANCE = 1e-9;
/** The half-widths, in radii, of the chords on which a concave kink is confirmed. */
const CHORD_FRACTIONS = [1, 1e-2, 1e-4, 1e-6];

function computeTolerance({ derivativeError, radius }: Polynomial, noiseFloor: number): number {
  return 30 * derivativeError + (1e3 * noiseFloor) / radius;
}

export function assertMonotoneDerivative(segment: Polynomial, noiseFloor: number): void {
  if (segment.isProvablyConvex) return;
  const tolerance = computeTolerance(segment, noiseFloor);
  let maxSlope = -Infinity;
  for (let k = 0; k <= 32; k++) {
    const u = segment.from + (segment.radius * k) / 16;
    const slope = segment.computeDerivative(u);
    if (slope < maxSlope - tolerance)
      throw createConvexityError(
        u - segment.radius / 16,
        `its derivative decreases from ${maxSlope} to ${slope}`,
      );
    maxSlope = Math.max(maxSlope, slope);
  }
}

/** The kink where two segments meet, if any. Throws if the derivative decreases or the value jumps there. */
export function detectKink(
  f: RealFunction,
  before: Polynomial,
  after: Polynomial,
  noiseFloor: number,
): Kink | undefined {
  const at = after.from;
  const [left, right] = [before.computeDerivative(at), after.computeDerivative(at)];
  const tolerance = computeTolerance(before, noiseFloor) + computeTolerance(after, noiseFloor);
  const noise = before.noise + after.noise + noiseFloor;
  const isAboveChord = (fraction: number) => {
    const step = fraction * Math.min(before.radius, after.radius);
    return 2 * f(at) - f(at - step) - f(at + step) > 100 * noise;
  };
  if (right < left - tolerance && CHORD_FRACTIONS.some(isAboveChord))
    throw createConvexityError(at, `its derivative decreases from ${left} to ${right}`);
  if (Math.abs(after.value(at) - before.value(at)) > 1e5 * noise)
    throw createConvexityError(at, `it jumps from ${before.value(at)} to ${after.value(at)}`);
  return right > left + tolerance ? { at, left, right } : undefined;
}

/** Throws if `value` is far from the model at u: a dip or a spike, neither of which is convex. */
export function assertMatchesModel(
  segment: Polynomial | PowerLaw,
  u: number,
  value: number,
  noiseFloor: number,
): void {
  const expected = segment.value(u);
  const isWellInside = segment instanceof PowerLaw || Math.abs(u - segment.centre) < 0.999 * segment.radius;
  const noise = segment.noise + noiseFloor + EPSILON * Math.abs(expected);
  if (isWellInside && Math.abs(value - expected) > 1e7 * noise)
    throw createConvexityError(u, `it is ${value} there, where the values around it imply ${expected}`);
}

export function assertDerivatives(callbacks: UserFunctions, segment: Polynomial, noiseFloor: number): void {
  if (!callbacks.derivative && !callbacks.secondDerivative) return;
  const tolerance = computeTolerance(segment, noiseFloor);
  for (const x of [-0.7, 0.1, 0.8]) {
    const u = segment.centre + x * segment.radius;
    if (u <= segment.from || u >= segment.to) continue;
    const expectations = [
      ["derivative", segment.computeDerivative(u), tolerance],
      ["secondDerivative", segment.computeCurvature(u), (100 * tolerance) / segment.radius],
    ] as const;
    for (const [name, expected, allowed] of expectations) {
      const value = callbacks[name] ? callChecked(name, callbacks[name], u) : expected;
      if (Math.abs(value - expected) > allowed + DERIVATIVE_TOLERANCE * Math.abs(expected))
        throw createErrorAt(
          u,
          `${name} is ${value} at u = ${u}, but f implies ${expected}. Correct or omit it.`,
        );
    }
  }
}
