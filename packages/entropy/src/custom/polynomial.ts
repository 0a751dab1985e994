import { clamp, EPSILON, findRootSafeguarded } from "@gefkit/numerics";
import { chebyshevSeries, POINTS, toPowers } from "./chebyshev.ts";
import { roundToShortDecimal, type Segment, type SegmentError } from "./segment.ts";

/** The step, in radii, after which Halley's method stops: about the cube root of the rounding error. */
const HALLEY_TOLERANCE = 1e-5;
/** In a converged fit, the Chebyshev coefficients from this index on contain only noise, and so measure it. */
const SIGNAL_TERMS = 26;
/** The error of one value of a function, as a multiple of that of a coefficient, which averages 33 of them. */
export const POINTWISE_NOISE_FACTOR = 6;
/** Far enough above underflow that differences of values keep their precision. */
export const MIN_NOISE = 1e-300;

/** The interpolant of f at 33 Chebyshev points, truncated where its coefficients reach the noise level. */
export class Polynomial implements Segment {
  from: number;
  to: number;
  readonly centre: number;
  readonly radius: number;
  readonly noise: number;
  /** The noise that f would have if it were correctly rounded. */
  readonly rounding: number;
  readonly degree: number;
  /** Set by the model where f is linear to such accuracy that it is treated as exactly linear. */
  isExactlyLinear = false;
  readonly #errorLevel: number;
  #linearSlope: number | undefined;
  #offset = 0;
  /** In the monomial basis of (u − centre)/radius. */
  readonly #coefficients: number[];
  /** Computed on first use, once `from` and `to` are final. */
  #endSlopes: readonly [number, number] | undefined;

  constructor(f: (u: number) => number, from: number, to: number) {
    this.from = from;
    this.to = to;
    this.radius = (to - from) / 2;
    this.centre = from + this.radius;
    const values = POINTS.slice();
    for (let j = 0; j < values.length; j++)
      values[j] = f(clamp(this.centre + this.radius * POINTS[j], from, to));

    const series = chebyshevSeries(values);
    const tailMagnitude = computeMaxAbs(series, SIGNAL_TERMS);
    // The nodes are rounded too, which perturbs f in proportion to its derivative.
    const steepness = (Math.abs(series[1]) + 4 * Math.abs(series[2])) / this.radius;
    this.rounding = EPSILON * (computeMaxAbs(values, 0) + (steepness * to) / 2) + MIN_NOISE;
    this.noise = Math.max(tailMagnitude, this.rounding);
    this.#errorLevel = Math.max(POINTWISE_NOISE_FACTOR * tailMagnitude, this.rounding);

    // Keep every term that is well above the noise, and those after it until the series reaches its plateau.
    const plateau = Math.max(1.5 * tailMagnitude, this.rounding / 16);
    let degree = SIGNAL_TERMS - 1;
    while (degree > 1 && Math.abs(series[degree]) <= Math.max(3 * tailMagnitude, this.rounding)) degree--;
    while (degree > 1 && degree < SIGNAL_TERMS - 1 && Math.abs(series[degree + 1]) > plateau) degree++;
    this.degree = degree;
    this.#coefficients = toPowers(series, degree);
    if (degree === 1) this.#linearSlope = roundToShortDecimal(series[1] / this.radius, this.derivativeNoise);
  }

  /** The quantity that the partition minimizes. */
  get derivativeNoise(): number {
    return this.noise / this.radius;
  }

  /** A lower bound on `derivativeNoise` of a fit to either half, from the rounding of f at its ends. */
  get minNoiseOfHalves(): number {
    const end = Math.min(Math.abs(this.value(this.from)), Math.abs(this.value(this.to)));
    return (2 * (EPSILON * Math.max(end, Math.abs(this.#coefficients[0])) + MIN_NOISE)) / this.radius;
  }

  /** A sufficient condition for convexity: the constant term of f″ dominates all the others. */
  get isProvablyConvex(): boolean {
    let others = 0;
    for (let k = 3; k <= this.degree; k++) others += k * (k - 1) * Math.abs(this.#coefficients[k]);
    return this.degree === 1 || others < 2 * this.#coefficients[2];
  }

  /** A conservative bound on the error of the derivative, which is largest at the ends. */
  get derivativeError(): number {
    return (this.degree + 1) ** 2 * this.derivativeNoise;
  }

  /** Measures slopes from `offset` from now on. Values do not change. */
  subtractSlope(offset: number): void {
    this.#offset = offset;
    this.#coefficients[1] -= offset * this.radius;
    if (this.#linearSlope !== undefined) this.#linearSlope -= offset;
  }

  /** By the inequalities of Bernstein and Markov, for an error polynomial of one degree more. */
  estimateError(u: number): SegmentError {
    if (this.isExactlyLinear) return { value: 0, slope: 0, curvature: 0 };
    const x = (u - this.centre) / this.radius;
    const order = this.degree + 1;
    const amplification = Math.min(order * order, order / Math.sqrt(Math.max(1 - x * x, 0))) / this.radius;
    const slope = this.#errorLevel * amplification;
    return { value: 3 * this.#errorLevel, slope, curvature: (slope * amplification) / 3 };
  }

  value(u: number): number {
    const x = (u - this.centre) / this.radius;
    let value = 0;
    for (let k = this.degree; k >= 0; k--) value = value * x + this.#coefficients[k];
    return value + this.#offset * (u - this.centre);
  }

  computeDerivative(u: number): number {
    if (this.#linearSlope !== undefined) return this.#linearSlope;
    const x = (u - this.centre) / this.radius;
    let slope = 0;
    for (let k = this.degree; k > 0; k--) slope = slope * x + k * this.#coefficients[k];
    return slope / this.radius;
  }

  computeCurvature(u: number): number {
    return (2 * this.#computeDividedDifference(u, u)) / this.radius / this.radius;
  }

  divergence(u: number, w: number, gap: number): number {
    return this.#computeDividedDifference(u, w) * (gap / this.radius) * (gap / this.radius);
  }

  /** The divided difference f[w, w, u] by Horner's rule, which subtracts no values however close u is to w. */
  #computeDividedDifference(u: number, w: number): number {
    const x = (u - this.centre) / this.radius;
    const y = (w - this.centre) / this.radius;
    let value = 0;
    let slope = 0;
    let secondOrder = 0;
    for (let k = this.degree; k >= 0; k--) {
      secondOrder = secondOrder * x + slope;
      slope = slope * y + value;
      value = value * y + this.#coefficients[k];
    }
    return Math.max(secondOrder, 0);
  }

  invertDerivative(z: number): number {
    const { from, to, centre, radius } = this;
    this.#endSlopes ??= [this.computeDerivative(from), this.computeDerivative(to)];
    const [first, last] = this.#endSlopes;
    if (z >= last) return to;
    if (z <= first) return from;
    let lastStep = 0;
    const evaluateResidual = (u: number) => {
      // Taylor coefficients in x up to order 3, by Horner's rule.
      const x = (u - centre) / radius;
      let [value, slope, secondOrder, thirdOrder] = [0, 0, 0, 0];
      for (let k = this.degree; k >= 0; k--) {
        thirdOrder = thirdOrder * x + secondOrder;
        secondOrder = secondOrder * x + slope;
        slope = slope * x + value;
        value = value * x + this.#coefficients[k];
      }
      const residual = slope - z * radius;
      const newton = residual / (2 * secondOrder);
      const correction = (1.5 * newton * thirdOrder) / secondOrder;
      const step = (radius * newton) / (1 - correction);
      // Halley's method converges cubically, so one more step from here is accurate to rounding.
      const isClose = Math.abs(newton) + Math.abs(correction) < HALLEY_TOLERANCE;
      lastStep = isClose ? step : 0;
      return { value: isClose ? 0 : residual, next: u - step };
    };
    const { root } = findRootSafeguarded(
      evaluateResidual,
      from + (to - from) * ((z - first) / (last - first)),
      from,
      to,
    );
    return clamp(root - lastStep, from, to);
  }
}

function computeMaxAbs(list: readonly number[], start: number): number {
  let max = 0;
  for (let k = start; k < list.length; k++) if (Math.abs(list[k]) > max) max = Math.abs(list[k]);
  return max;
}
