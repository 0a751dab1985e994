// Finite-difference stencils for the first and second derivative along one direction. Unlike `estimateDerivative`,
// which takes up to 100 values, these take two to ten, share them with the Hessian, and return undefined at a kink.
import { clamp } from "@gefkit/numerics";
import { computeCentralRadius, type NullSpaceDirection } from "../region.ts";

const MIN_STEP = 1e-100;
/** The largest ratio of the fourth difference to the second at which five values count as smooth. */
const SMOOTHNESS_TOLERANCE = 1e-5;
/** The weight of the third difference, relative to the fourth, in that test. */
const THIRD_DIFFERENCE_WEIGHT = 1e-3;
/** The largest relative change in the second difference at which a stencil is reused. */
const CURVATURE_CHANGE_TOLERANCE = 1e-6;

/** A function restricted to the null-space directions through a point. */
export interface Restriction {
  readonly point: Float64Array;
  computeChange(direction: NullSpaceDirection, step: number): number;
  /** The rounding error of a value. */
  readonly noise: number;
  /** Throws if a second difference is significantly negative. */
  assertConvex(direction: NullSpaceDirection, second: number): void;
}

export interface Stencil {
  readonly step: number;
  readonly isCentral: boolean;
  readonly derivative: number;
  readonly error: number;
  readonly curvature: number;
  /** The changes in value one step ahead and, if central, one behind. */
  readonly forward: number;
  readonly backward: number;
}

const bits = new DataView(new ArrayBuffer(8));

/** Rounds down to a power of two, so that adding the step to a variable is usually exact. */
function roundToPowerOfTwo(length: number): number {
  bits.setFloat64(0, length);
  bits.setUint32(0, bits.getUint32(0) & 0x7ff00000);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/**
 * A central difference from two new values: about nine digits if the curvature is about spread/radius. It does not
 * detect kinks. Undefined if the second difference is within the noise.
 */
export function computeThreePointStencil(
  restriction: Restriction,
  direction: NullSpaceDirection,
  spread: number,
): Stencil | undefined {
  const { noise } = restriction;
  const radius = computeCentralRadius(direction);
  const step = roundToPowerOfTwo(Math.cbrt((noise / spread) * radius * radius));
  if (!(step > 0 && step < radius / 8)) return undefined;
  const [forward, backward] = [
    restriction.computeChange(direction, step),
    restriction.computeChange(direction, -step),
  ];
  const second = forward + backward;
  restriction.assertConvex(direction, second);
  if (!(second > 30 * noise && second < Infinity)) return undefined;
  const [derivative, error] = [(forward - backward) / (2 * step), noise / step + second / radius / 4];
  return { step, isCentral: true, derivative, error, curvature: second / step / step, forward, backward };
}

/**
 * Five equally spaced values: central if feasible, otherwise one-sided. Shortens the step from at most `maxStep`
 * until they lie on a cubic. Undefined if a kink takes it below the fraction `minRelativeStep` of the radius.
 */
export function computeFivePointStencil(
  restriction: Restriction,
  direction: NullSpaceDirection,
  minRelativeStep: number,
  maxStep: number,
): Stencil | undefined {
  const { noise } = restriction;
  const [radius, maxFeasible] = [
    computeCentralRadius(direction),
    Math.max(direction.maxForward, direction.maxBackward),
  ];
  for (
    let length = Math.min(maxFeasible / 512, maxStep);
    length > Math.max(minRelativeStep * radius, MIN_STEP);
  ) {
    const step = (direction.maxForward < maxFeasible ? -1 : 1) * roundToPowerOfTwo(length);
    const isCentral = 2 * Math.abs(step) < radius;
    const evaluateAt = (k: number) => restriction.computeChange(direction, k * step);
    const [a, b, c, d, e] = isCentral
      ? [evaluateAt(-2), evaluateAt(-1), 0, evaluateAt(1), evaluateAt(2)]
      : [0, evaluateAt(1), evaluateAt(2), evaluateAt(3), evaluateAt(4)];
    const second = b - 2 * c + d;
    const fourth = a - 4 * b + 6 * c - 4 * d + e;
    restriction.assertConvex(direction, second);
    const roughness = Math.max(Math.abs(fourth), THIRD_DIFFERENCE_WEIGHT * Math.abs(e - 2 * d + 2 * b - a));
    // Next to a steep bound no cubic fits, and the derivative must still exceed its noise.
    const allowance = (isCentral ? 16 : 256) * noise;
    if (roughness <= SMOOTHNESS_TOLERANCE * second + allowance) {
      const difference = isCentral ? (a - e + 8 * (d - b)) / 12 : 4 * b - 3 * c + (4 * d) / 3 - e / 4;
      return {
        step,
        isCentral,
        derivative: difference / step,
        error: (isCentral ? noise : 6 * noise + roughness / 2) / Math.abs(step),
        curvature: (isCentral ? second - fourth / 12 : c - 2 * b) / (step * step),
        forward: isCentral ? d : b,
        backward: isCentral ? b : Number.NaN,
      };
    }
    const shrinkFactor = Math.max(
      Math.sqrt(Math.abs(SMOOTHNESS_TOLERANCE * second) / roughness),
      (allowance / roughness) ** 0.25,
    );
    length = Math.abs(step) * clamp(shrinkFactor || 0, 1 / 32, 1 / 2);
  }
  return undefined;
}

/**
 * Updates a five-point stencil from two values, at a point within its step. If the curvature is unchanged, so is the
 * cubic correction that its outer two values made to the derivative.
 */
export function updateStencil(
  restriction: Restriction,
  direction: NullSpaceDirection,
  last: Stencil,
): Stencil | undefined {
  const { step } = last;
  if (!last.isCentral || 2 * Math.abs(step) >= computeCentralRadius(direction)) return undefined;
  const [forward, backward] = [
    restriction.computeChange(direction, step),
    restriction.computeChange(direction, -step),
  ];
  const second = last.forward + last.backward;
  if (!(Math.abs(forward + backward - second) <= CURVATURE_CHANGE_TOLERANCE * second + 4 * restriction.noise))
    return undefined;
  const derivative = last.derivative + (forward - last.forward - (backward - last.backward)) / (2 * step);
  return {
    step,
    isCentral: true,
    derivative,
    error: last.error,
    curvature: last.curvature,
    forward,
    backward,
  };
}
