import {
  addScaled,
  type CheckedTable,
  clamp,
  createInputError,
  createRandom,
  type DenseMatrix,
  EPSILON,
  getRow,
  scaleVector,
} from "@gefkit/numerics";
import { estimatePartials } from "./differences.ts";
import { assertLowNoise, measureNoise, NOISE_MARGIN, RESULT_TOLERANCE } from "./noise.ts";
import { computeMeanRow } from "./payoffs.ts";
import { findSubgradient } from "./subgradient.ts";
import {
  createPointError,
  findConvexityViolation,
  type UserFunction,
  validateGradient,
} from "./user-function.ts";

/** How far inside the hull a NaN on its boundary is replaced by a value. */
const MAX_LIMIT_DISTANCE = 1e-9;
/** How far G may be below a supporting line, relatively, at these fractions of the way to the centre. */
const SUPPORT_TOLERANCE = 1e-10;
const SUPPORT_PROBES = [1e-2, 1e-4, 1e-6, 1e-8];

const NOISE_SEGMENT_COUNT = 4;
/** The relative error of a slope that still guides a search. Slopes are that poor only beside a steep edge. */
const SEARCH_SLOPE_TOLERANCE = 1e-3;

/** A user's generator G, which is defined only on the hull of a table. It is checked on samples. */
export class HullFunction {
  readonly centre: Float64Array;
  /** Roughly the second difference of G across the hull. */
  readonly liquidity: number;
  /** The rounding error of a value, absolute and relative. */
  readonly noise: number;
  readonly precision: number;
  readonly #user: UserFunction;
  readonly #table: CheckedTable;
  readonly #payoffRanges: Float64Array;
  /** NaN outside the columns' ranges, where a guard such as `v > 0 ? … : 0` would be mistaken for a slope. */
  readonly #evaluateInBox: (v: Float64Array) => number;

  constructor(user: UserFunction, table: CheckedTable, payoffRanges: Float64Array) {
    const { minima, maxima } = table;
    const isOutside = (x: number, j: number) => minima[j] < maxima[j] && (x < minima[j] || x > maxima[j]);
    this.#evaluateInBox = (v) => (v.some(isOutside) ? Number.NaN : user.value(v));
    this.#user = user;
    this.#table = table;
    this.#payoffRanges = payoffRanges;
    this.centre = computeMeanRow(table);
    ({
      liquidity: this.liquidity,
      noise: this.noise,
      precision: this.precision,
    } = this.#validateOnSamples(table));
  }

  /** The point a fraction of the way from v to the centre. */
  moveInward(v: Float64Array, fraction: number): Float64Array {
    return addScaled(v, fraction, addScaled(this.centre, -1, v));
  }

  /** Where the formula is NaN, as 0·log 0 is, the limit from inside the hull. */
  value(v: Float64Array): number {
    let value = this.#user.value(v);
    for (let fraction = EPSILON; Number.isNaN(value) && fraction < MAX_LIMIT_DISTANCE; fraction *= 4)
      value = this.#user.value(this.moveInward(v, fraction));
    if (value > -Infinity) return value;
    throw createPointError(
      v,
      `generator is ${value}`,
      "it must be a number all over the hull of the payoffs",
    );
  }

  /** ∇G(v), with NaN where differences cannot determine it: at a kink, or on an edge where G is steep. */
  gradient(point: Float64Array, tolerance = SEARCH_SLOPE_TOLERANCE): Float64Array {
    // A mixture of rows may round to just outside their range.
    const v = point.map((x, j) => clamp(x, this.#table.minima[j], this.#table.maxima[j]));
    if (this.#user.gradient) return this.#user.gradient(v);
    const { values, errors } = estimatePartials(
      this.#evaluateInBox,
      v,
      (j) => this.#payoffRanges[j],
      this.precision > EPSILON ? this.noise : 0,
    );
    const isKnown = (j: number) =>
      errors[j] <= tolerance * (Math.abs(values[j]) + this.liquidity / this.#payoffRanges[j]);
    return values.map((slope, j) => (isKnown(j) ? slope : Number.NaN));
  }

  /** For a point inside the hull. */
  subgradient(v: Float64Array): Float64Array {
    const slopes = this.gradient(v);
    if (slopes.every(Number.isFinite)) return slopes;
    const { liquidity } = this;
    const scales = {
      liquidity,
      payoffRanges: this.#payoffRanges.map((width) => liquidity / width),
      noise: this.noise + EPSILON * liquidity,
    };
    return findSubgradient(this.#evaluateInBox, v, scales) ?? slopes;
  }

  /**
   * Whether G falls below the line that rises from v by `increase` on the way to the centre. Differences across a
   * slanted edge can be wrong; this test uses only interior values.
   */
  isBelowLine(v: Float64Array, increase: number): boolean {
    const value = this.value(v);
    const tolerance =
      SUPPORT_TOLERANCE * (this.liquidity + Math.abs(increase)) +
      NOISE_MARGIN * (this.noise + EPSILON * Math.abs(value));
    return SUPPORT_PROBES.some((t) => this.value(this.moveInward(v, t)) < value + t * increase - tolerance);
  }

  #validateOnSamples(table: DenseMatrix) {
    const random = createRandom(1);
    const drawPoint = () =>
      this.moveInward(getRow(table, Math.floor(random() * table.rows)), 1 - 0.9 * random());
    const G = (v: Float64Array) => this.value(v);
    const chords = Array.from({ length: 48 }, () => [drawPoint(), drawPoint()] as const);
    const maxCurvature = Math.max(
      ...chords.map(([a, b]) => Math.abs(G(a) + G(b) - 2 * G(scaleVector(0.5, addScaled(a, 1, b))))),
    );
    if (!(maxCurvature < Infinity))
      throw createInputError(
        "generator is infinite inside the hull of the payoffs; it may be only on its edges.",
      );
    const segments = chords.slice(0, NOISE_SEGMENT_COUNT);
    const { noise, precision } = measureNoise(G, segments, 2 * maxCurvature);
    // An affine G has no scale of its own.
    const liquidity = maxCurvature > NOISE_MARGIN * noise ? 2 * maxCurvature : 1;
    assertLowNoise("generator", noise, liquidity, RESULT_TOLERANCE / 2);
    for (const [a, b] of chords) {
      const point = findConvexityViolation(G, a, b, liquidity, noise);
      if (point) throw createPointError(point, "generator is not convex", "check its sign");
      validateGradient("generator", this.#user, a, scaleVector(0.05, addScaled(b, -1, a)), liquidity);
    }
    return { liquidity, noise, precision };
  }
}
