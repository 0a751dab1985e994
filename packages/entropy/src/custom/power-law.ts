// The Cressie–Read form f(u) = a + b·u + c·u^α. At small densities the power is below the rounding of
// the affine term, so no local fit can recover it. Its parameters are identified at large densities instead.
import { clamp, EPSILON } from "@gefkit/numerics";
import { PowerGenerator } from "../separable/power.ts";
import { POINTS } from "./chebyshev.ts";
import type { Polynomial } from "./polynomial.ts";
import { PowerSegment } from "./power-segment.ts";
import { roundToShortDecimal, type Segment, type SegmentError } from "./segment.ts";
import type { RealFunction } from "./user-function.ts";

/** Nearer to 1 the two terms cancel, so that a fit is inconclusive; nor does the affine term hide the power. */
const MIN_ORDER = 1.25;
/** The largest noise of f, relative to the power term at unit density, at which the form is identified. */
const MAX_RELATIVE_NOISE = 1e-13;
/** The relative error of the power term that the rounding of α and c causes over the modelled range. */
const POWER_TOLERANCE = 256 * EPSILON;
/** A bound on the error of one value of f, as a multiple of a segment's noise. */
const NOISE_FACTOR = 8;

/** One segment for the whole domain. Its slopes are measured from `offset`. */
export class PowerLaw extends PowerSegment implements Segment {
  readonly noise: number;
  readonly offset: number;
  readonly #intercept: number;
  readonly #coefficient: number;

  constructor([a, b, c]: readonly number[], alpha: number, to: number, noise: number) {
    super(new PowerGenerator(alpha, () => 0, 0, [0, Infinity]), c * alpha * (alpha - 1), 0, to, 1);
    this.noise = noise;
    this.#intercept = a;
    this.offset = b;
    this.#coefficient = c;
  }

  value(u: number): number {
    return this.#intercept + this.offset * u + this.#coefficient * u ** this.power.alpha;
  }

  estimateError(): SegmentError {
    return { value: this.noise, slope: 0, curvature: 0 };
  }
}

/** The power law that matches f to rounding on all of `polynomials`, which start at 0; undefined if none does. */
export function fitPowerLaw(f: RealFunction, polynomials: readonly Polynomial[]): PowerLaw | undefined {
  const { to } = polynomials[polynomials.length - 1];
  const [unit, inner] = [Math.min(1, to), Math.min(1, to / 2)];
  const intercept = f(0);
  // The affine term cancels, which leaves c·u^α·(1 − 2^(1−α)).
  const computeSecondDifference = (u: number) => f(u) - 2 * f(u / 2) + intercept;
  const [atInner, atUnit, atEnd] = [inner, unit, to].map(computeSecondDifference);
  const noise = EPSILON * (Math.abs(intercept) + Math.abs(f(unit / 2)) + Math.abs(f(unit)) + atUnit);
  const logRange = Math.log(to / inner);
  const estimate = Math.log(atEnd / atInner) / logRange;
  const alpha = roundToShortDecimal(
    estimate,
    (NOISE_FACTOR * noise) / atInner / logRange + 4 * EPSILON * estimate,
  );
  const powerAtUnit = atUnit / (1 - 2 ** (1 - alpha));
  if (!(alpha >= MIN_ORDER && atInner > 0 && noise <= MAX_RELATIVE_NOISE * powerAtUnit)) return undefined;

  const linear = roundToShortDecimal(
    (f(unit) - intercept - powerAtUnit) / unit,
    (NOISE_FACTOR * noise) / unit,
  );
  const coefficients = [intercept, linear, powerAtUnit / unit ** alpha];
  const law = new PowerLaw(coefficients, alpha, to, noise);
  const matchesSegment = (segment: Polynomial) =>
    POINTS.every((x) => {
      const u = clamp(segment.centre + segment.radius * x, segment.from, segment.to);
      const termSize = Math.abs(linear) * u + coefficients[2] * u ** alpha;
      return Math.abs(law.value(u) - f(u)) <= NOISE_FACTOR * segment.rounding + POWER_TOLERANCE * termSize;
    });
  return polynomials.every(matchesSegment) ? law : undefined;
}
