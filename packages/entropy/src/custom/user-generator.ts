import { clamp, computeBisectionPoint, EPSILON, findRootSafeguarded, GefError } from "@gefkit/numerics";
import { isAccurate } from "../accuracy.ts";
import { assertMatchesModel } from "./checks.ts";
import type { Model } from "./model.ts";
import { type Kink, NumericGenerator } from "./numeric-generator.ts";
import { PiecewiseApproximation } from "./piecewise.ts";
import { Polynomial } from "./polynomial.ts";
import { PowerLaw } from "./power-law.ts";
import { UserErrors } from "./user-errors.ts";
import { callChecked, type RealFunction, type UserFunctions } from "./user-function.ts";

/** The assumed error of an extrapolation to an end of the domain, relative to the change in f. */
const EXTRAPOLATION_TOLERANCE = 1e-3;

/** A user's f. Values and any given derivatives come from the callbacks; the model supplies the rest. */
export class UserGenerator extends NumericGenerator {
  readonly lower: number;
  readonly upper: number;
  readonly offset: number;
  readonly errors: UserErrors;
  readonly kinks: readonly Kink[];
  readonly #callbacks: UserFunctions;
  readonly #model: Model;
  readonly #piecewise: PiecewiseApproximation;
  readonly #minDerivative: number;
  readonly #maxDerivative: number;
  /** Undefined if the limit is undetermined. */
  readonly #lowValue: number | undefined;

  constructor(callbacks: UserFunctions, model: Model, bounds: readonly [number, number]) {
    super();
    this.#callbacks = callbacks;
    this.#model = model;
    this.#piecewise = new PiecewiseApproximation(
      model,
      callbacks.secondDerivative && ((u) => this.computeCurvature(u)),
    );
    this.offset = model.offset;
    this.errors = new UserErrors(callbacks, this.#piecewise);
    this.lower = Math.max(bounds[0], this.#piecewise.from);
    this.upper = Math.min(bounds[1], model.isUnbounded ? Infinity : this.#piecewise.to);
    this.kinks = model.kinks.filter(({ at }) => at > this.lower && at < this.upper);
    this.#minDerivative = this.computeDerivative(this.lower);
    this.#maxDerivative = this.computeDerivative(this.upper);
    this.#lowValue = this.#extrapolateValue(this.#piecewise.from, model.inner[0]);
  }

  value(u: number): number {
    const { inner, noiseFloor, isUnbounded } = this.#model;
    if (u === this.#piecewise.from) return this.#lowValue ?? throwUndeterminedLimit(u);
    if (u > inner[1] && isUnbounded) return callChecked("f", this.#callbacks.f, u);
    if (u < inner[0] || u > inner[1])
      return this.#extrapolateValue(u, clamp(u, inner[0], inner[1])) ?? throwUndeterminedLimit(u);
    const value = callChecked("f", this.#callbacks.f, u);
    const segment = this.#piecewise.getSegment(u);
    if (segment instanceof Polynomial || segment instanceof PowerLaw)
      assertMatchesModel(segment, u, value, noiseFloor);
    return value;
  }

  /** f extrapolated from w to u, at or near an end of the domain. f(u) itself is used if it agrees. */
  #extrapolateValue(u: number, w: number): number | undefined {
    const start = callChecked("f", this.#callbacks.f, w);
    const slope = this.#piecewise.computeDerivative(w);
    const limit =
      u === w
        ? start
        : start + (slope + this.offset) * (u - w) + this.#piecewise.divergence(u, w, u - w, slope);
    const supplied = this.#callbacks.f(u);
    const error =
      EXTRAPOLATION_TOLERANCE * Math.abs(start - limit) +
      EPSILON * (Math.abs(start) + this.#model.noiseFloor);
    const agrees = Math.abs(supplied - limit) <= 1e3 * (error + this.#model.noiseFloor);
    if (agrees && Number.isFinite(supplied) && (limit < Infinity || u !== this.#piecewise.from))
      return supplied + 0;
    if (supplied === Infinity && limit === Infinity) return supplied;
    const { from, to } = this.#piecewise;
    const interior = callChecked("f", this.#callbacks.f, from + Math.min(to - from, 1) / 2);
    // To overrule an infinite value, the limit must be accurate apart from any constant term.
    const scale =
      Math.abs(limit - interior) + (supplied === Infinity ? 0 : Math.abs(start) + Math.abs(interior));
    if (!isAccurate(this.errors.estimateValueError(u), scale)) return undefined;
    return Math.abs(limit) < error ? 0 : limit;
  }

  computeDerivative(u: number): number {
    const x = Math.min(u, this.#piecewise.to);
    const supplied = this.#callDerivative("derivative", this.#callbacks.derivative, x);
    return supplied === undefined ? this.#piecewise.computeDerivative(x) : supplied - this.offset;
  }

  computeCurvature(u: number): number {
    const x = Math.min(u, this.#piecewise.to);
    const supplied = this.#callDerivative("secondDerivative", this.#callbacks.secondDerivative, x);
    return Math.max(supplied ?? this.#piecewise.getSegment(x).computeCurvature(x), 0);
  }

  /** Calls a given derivative. At an end of the domain or at a kink it may return NaN, which gives undefined. */
  #callDerivative(name: string, callback: RealFunction | undefined, u: number): number | undefined {
    if (!callback) return undefined;
    const { inner } = this.#model;
    if (u >= inner[0] && u <= inner[1] && this.#piecewise.getDerivativeJump(u) === 0)
      return callChecked(name, callback, u);
    const value = callback(u);
    return typeof value === "number" && !Number.isNaN(value) ? value : undefined;
  }

  divergence(u: number, w: number, gap: number): number {
    if (gap === 0) return 0;
    const slope = this.computeDerivative(w);
    if (!Number.isFinite(slope)) return Infinity;
    const piecewise = this.#piecewise;
    const segment = piecewise.getSegment(w);
    const smoothWidth = Math.min(segment.to - segment.from, w - piecewise.from, piecewise.to - w);

    if (Math.abs(gap) > smoothWidth / 16) {
      const [valueAtU, valueAtW] = [this.value(u), this.value(w)];
      const direct = valueAtU - valueAtW - (slope + this.offset) * gap;
      const noise = Math.max(segment.noise, piecewise.getSegment(u).noise);
      const size = Math.abs(valueAtU) + Math.abs(valueAtW) + noise / EPSILON;
      if (valueAtU === Infinity) return valueAtU;
      if (direct > size / 32 || Math.max(u, w) > piecewise.to) return Math.max(direct, 0);
      // Across several segments the model accumulates the derivative errors at their ends, which the values do not have.
      const modelled = piecewise.divergence(u, w, gap, slope);
      const error =
        this.errors.estimateValueError(u) +
        this.errors.estimateValueError(w) +
        this.errors.estimateDerivativeError(w) * Math.abs(gap);
      const isRefuted =
        Math.abs(modelled - direct) > error + 4 * EPSILON * (Math.abs(valueAtU) + Math.abs(valueAtW));
      return isRefuted && error > 0 ? Math.max(direct, 0) : modelled;
    }
    return piecewise.divergence(u, w, gap, slope);
  }

  invertDerivative(z: number): number {
    const { lower, upper } = this;
    if (z <= this.#minDerivative) return lower;
    if (z >= this.#maxDerivative) return upper;
    const guess = clamp(this.#piecewise.invertDerivative(z), lower, upper);
    if (!this.#callbacks.derivative || this.#piecewise.getDerivativeJump(guess) > 0) return guess;

    const evaluateResidual = (u: number) => {
      const residual = this.computeDerivative(u) - z;
      const step = residual / this.computeCurvature(u);
      const isConverged =
        Math.abs(residual) <= EPSILON * (Math.abs(z) + Math.abs(this.offset)) ||
        (step !== 0 && Math.abs(step) < EPSILON * u);
      return { value: isConverged ? 0 : residual, next: u - step };
    };
    const upperEnd = Math.min(upper, this.#piecewise.to);
    const search = findRootSafeguarded(
      evaluateResidual,
      guess > lower && guess < upperEnd ? guess : computeBisectionPoint(lower, upperEnd),
      lower,
      upperEnd,
    );
    return search.high <= Number.MIN_VALUE ? 0 : search.root;
  }
}

function throwUndeterminedLimit(u: number): never {
  throw new GefError(
    "not-converged",
    `The limit of f at u = ${u} cannot be determined from its values nearby; exclude that density with bounds.`,
  );
}
