// The Cressie–Read generators in closed form, with Taylor series where the closed forms would cancel.
import { clamp, EPSILON, type SteppedLink } from "@gefkit/numerics";
import type { GeneratorStep, ScalarGenerator } from "./generator.ts";

/** Within this of α = 1, slopes are measured from u = 1, so that they tend to log u. */
const SHANNON_NEIGHBOURHOOD = 1 / 8;
const MIN_POWER_FROM_ONE = 1 / 64;
/** Below this relative step a Taylor series replaces the closed forms, which would cancel. */
const SMALL_STEP = 1 / 8;
const MIN_NORMAL_RATIO = 1e-300;
const MAX_NORMAL_RATIO = 1e300;

/** (e^(a·x) − 1)/a, and its limit at a = 0. */
export function computeDeformedExpm1(a: number, x: number): number {
  return a === 0 ? x : Math.expm1(a * x) / a;
}

/**
 * The generator with f″(u) = u^(α−2): burg at α = 0, shannon at 1, quadratic at 2 and tsallis at any α > 0. They
 * differ by a multiple of u, which `value` and `derivativeAtOne` determine.
 */
export class PowerGenerator implements ScalarGenerator, SteppedLink {
  readonly alpha: number;
  readonly exponent: number;
  readonly origin: number;
  readonly offset: number;
  readonly lower: number;
  readonly upper: number;
  readonly lowSlope: number;
  readonly highSlope: number;
  readonly series: Float64Array;
  readonly seriesRadius: number;
  readonly value: (u: number) => number;

  constructor(
    alpha: number,
    value: (u: number) => number,
    derivativeAtOne: number,
    bounds: readonly [number, number],
    typicalDensity = 1,
  ) {
    this.alpha = alpha;
    this.exponent = alpha - 1;
    // Measured from u = 1, a derivative would lose the precision of a power u^(α−1) that is far below 1.
    const isPowerSmall = typicalDensity ** this.exponent < MIN_POWER_FROM_ONE;
    this.origin = Math.abs(this.exponent) < SHANNON_NEIGHBOURHOOD && !isPowerSmall ? 1 : 0;
    this.offset = derivativeAtOne - this.computeDerivative(1);
    this.lower = bounds[0];
    this.upper = bounds[1];
    this.lowSlope = this.computeDerivative(this.lower);
    this.highSlope = this.computeDerivative(this.upper);
    this.series = computeDivergenceSeries(this.exponent);
    this.seriesRadius =
      alpha === 2 || alpha === 1.5 ? Infinity : computeSeriesRadius(this.exponent, this.series);
    this.value = value;
  }

  get link(): SteppedLink {
    return this;
  }

  computeDerivative(u: number): number {
    const a = this.exponent;
    return this.origin === 1 ? computeDeformedExpm1(a, Math.log(u)) : computePower(u, a) / a;
  }

  computeCurvature(u: number): number {
    return u ** (this.alpha - 2);
  }

  /** u^(α−1) at the slope z. */
  #computeBase(z: number): number {
    return this.exponent === 0 ? 1 : Math.max(this.origin + this.exponent * z, 0);
  }

  invertDerivative(z: number): number {
    if (z <= this.lowSlope) return this.lower;
    if (z >= this.highSlope) return this.upper;
    const a = this.exponent;
    const u = this.origin === 0 ? computePower(a * z, 1 / a) : Math.exp(a === 0 ? z : Math.log1p(a * z) / a);
    return clamp(u, this.lower, this.upper);
  }

  computeRate(z: number, u: number): number {
    return z > this.lowSlope && z < this.highSlope && u > 0 ? u / this.#computeBase(z) : 0;
  }

  conjugate(z: number, u: number, weight = 1): number {
    if (this.alpha === 0) return weight * (z * u + Math.log(u));
    const slope = clamp(z, this.lowSlope, this.highSlope);
    return weight * u * (this.#computeBase(slope) / this.alpha + (z - slope));
  }

  divergence(u: number, w: number, gap: number): number {
    const { alpha, exponent: a } = this;
    if (gap === 0) return 0;
    if (w === 0) return a > 0 ? u ** alpha / (a * alpha) : Infinity;
    if (u === 0) return w ** alpha / alpha;

    const x = gap / w;
    // w^a·gap, in the form that avoids intermediate overflow.
    const linear = a < 0 && Number.isFinite(x) ? w ** alpha * x : w ** a * gap;
    if (alpha === 2 || Math.abs(x) * Math.max(1, a) < SMALL_STEP) {
      let term = 0.5;
      let series = term;
      for (let j = 2; Math.abs(term) > EPSILON * series && j !== alpha; j++) {
        term *= (x * (alpha - j)) / (j + 1);
        series += term;
      }
      return alpha === 2 ? gap * gap * series : linear * x * series;
    }
    // Two arrangements of one formula: the first has a limit at α = 1, the second at α = 0.
    if (alpha >= 0.5) return (u * computePowerDifference(a, u, w, x) - linear) / alpha;
    return (computePowerDifference(alpha, u, w, x) - linear) / a;
  }

  /** Beyond the derivative at a bound, the density is constant and f* is linear. */
  computeStep(z: number, u: number, e: number, out: GeneratorStep): void {
    const end = z + e;
    const from = clamp(z, this.lowSlope, this.highSlope);
    const to = clamp(end, this.lowSlope, this.highSlope);
    const isFree = from === z && to === end;
    if (!Number.isFinite(z) || (!isFree && from === to)) {
      out.change = 0;
      out.divergence = 0;
      return;
    }
    this.computeInteriorStep(from, u, isFree ? e : to - from, out);
    if (end !== to) out.divergence += out.change * (end - to);
  }

  /** `computeStep` within the bounds. The density is multiplied by (1 + a·r)^(1/a), with r = e/u^a. */
  computeInteriorStep(z: number, u: number, e: number, out: GeneratorStep): void {
    const a = this.exponent;
    const base = this.#computeBase(z);
    const r = e / base;
    const size = Math.abs(r) * Math.max(1, a);
    if (Math.abs(r) <= this.seriesRadius && Math.abs(a * r) < 0.9) {
      let series = 0;
      for (let j = this.series.length - 1; j >= 0; j--) series = series * r + this.series[j];
      out.divergence = u * e * r * series;
      out.change = (u * e + this.alpha * out.divergence) / (base + a * e);
    } else if (size < 0.9) {
      const growth = a === 0 ? r : Math.log1p(a * r) / a;
      out.change = u * Math.expm1(growth);
      out.divergence = u * base * (computeDeformedExpm1(this.alpha, growth) - r);
    } else {
      const moved = this.invertDerivative(z + e);
      out.change = moved - u;
      out.divergence = moved === Infinity ? Infinity : this.#computeConjugateChange(z, u, e, moved) - u * e;
    }
  }

  /** f*(z + e) − f*(z) for a large step. */
  #computeConjugateChange(z: number, u: number, e: number, moved: number): number {
    if (this.alpha === 0) return Math.log(moved / u);
    return (moved * this.#computeBase(z + e) - u * this.#computeBase(z)) / this.alpha;
  }
}

/** x^c, without the 40 ns of `**` where c is a common one. */
function computePower(x: number, c: number): number {
  if (c === 1 || x === 1) return x;
  if (c === 2) return x * x;
  if (c === -1) return 1 / x;
  if (c === -2) return 1 / x / x;
  return c === 0.5 ? Math.sqrt(x) : x ** c;
}

/** The Taylor coefficients of (f*(z + e) − f*(z) − u·e)/(u·e·r) in r = e/u^a, truncated unless they terminate. */
function computeDivergenceSeries(a: number): Float64Array {
  const series = new Float64Array(a === 1 || a === 0.5 ? 4 : 16);
  series[0] = 0.5;
  for (let j = 1; j < series.length; j++) series[j] = (series[j - 1] * (1 - j * a)) / (j + 2);
  return series;
}

/** Within this radius the truncation error is below rounding, and the terms neither grow nor cancel much. */
function computeSeriesRadius(a: number, series: Float64Array): number {
  const count = series.length;
  const next = (series[count - 1] * (1 - count * a)) / (count + 2);
  return Math.min((EPSILON / 4 / Math.abs(next)) ** (1 / count), 0.3 / Math.abs(a), 1);
}

/** (u^c − w^c)/c for positive u = w(1 + x), and its limit at c = 0. */
function computePowerDifference(c: number, u: number, w: number, x: number): number {
  const ratio = u / w;
  const isNormal = ratio > MIN_NORMAL_RATIO && ratio < MAX_NORMAL_RATIO;
  const logRatio = Math.abs(x) < 0.5 ? Math.log1p(x) : isNormal ? Math.log(ratio) : Math.log(u) - Math.log(w);
  return Math.abs(c * logRatio) > 1 ? (u ** c - w ** c) / c : w ** c * computeDeformedExpm1(c, logRatio);
}
