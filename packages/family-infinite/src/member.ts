import { tabulateColumns, VIEW, type View } from "@gefkit/display";
import type { Cumulant, Location, SampleOptions } from "@gefkit/family";
import { BaseMember, createMemberView, type Member } from "@gefkit/family";
import {
  type Axis,
  assertNoExtraArguments,
  assertWithinLimit,
  createInputError,
  createRandom,
  formatValue,
  validateNumber,
  validateOptions,
} from "@gefkit/numerics";
import { getMean } from "./cumulant.ts";
import type { Density } from "./density.ts";
import { Marginal } from "./marginal.ts";
import { validatePoint } from "./statistic.ts";

/** A point of an interval with its density, a count with its probability, or a pair with its density. */
type InfiniteRow =
  | { outcome: number; density: number }
  | { outcome: number; probability: number }
  | { x: number; y: number; density: number };

const DISPLAYED_QUANTILES = [0.05, 0.25, 0.5, 0.75, 0.95];
/** `rows` divides each coordinate into this many parts of equal mass: in one dimension, and in two. */
const ROW_PARTS = [200, 20];
const MAX_INTEGER_ROWS = 1000;

export interface InfiniteMember<Outcome = number> extends Member {
  /** The density with respect to Lebesgue or counting measure, base included. 0 outside the space. */
  density(outcome: Outcome): number;
  /** Its logarithm, which does not underflow under shannon. */
  logDensity(outcome: Outcome): number;
  /** The mass of one outcome: 0 unless the outcomes are counts. */
  probability(outcome: Outcome): number;
  /**
   * The mass at or below an outcome; for a pair, in both coordinates. Small values have full relative
   * accuracy.
   */
  cdf(outcome: Outcome): number;
  /** The smallest outcome whose `cdf` is at least p. For pairs, the marginal quantile of `coordinate`. */
  quantile(p: number, coordinate?: 0 | 1): number;
  /** Independent samples, by inverse transform sampling. */
  sample(count: number, options?: SampleOptions): Outcome[];
  /**
   * Plain rows at the quantiles 0.005, 0.01, …, 0.995; on the counts, at every count between, if at most 1,000.
   * For pairs, on the grid of each coordinate's quantiles 0.05, 0.1, …, 0.95.
   */
  rows(): InfiniteRow[];
}

export class QuadratureMember<Outcome> extends BaseMember {
  readonly theta: Float64Array | null;
  readonly cumulant: number | null;
  readonly mean: Float64Array;
  declare readonly location?: Location;
  readonly #axis: Axis;
  readonly #density: Density;
  readonly #marginals: Marginal[] = [];

  constructor(cumulant: Cumulant, density: Density, fit?: { location: Location; isLimit: boolean }) {
    super(cumulant);
    const { member } = density;
    this.theta = fit?.isLimit ? null : member.theta.slice();
    this.cumulant = fit?.isLimit ? null : member.value;
    this.mean = getMean(member);
    if (fit) this.location = fit.location;
    this.#axis = cumulant.axis;
    this.#density = density;
  }

  /** @internal */
  [VIEW](): View {
    const { title, tables = [], ...view } = createMemberView(this.#axis, this);
    const heading = this.isOverPairs ? "first coordinate" : "outcome";
    const quantiles = tabulateColumns("quantile", (i) => DISPLAYED_QUANTILES[i], {
      [heading]: DISPLAYED_QUANTILES.map((p) => this.quantile(p, 0)),
    });
    const space = this.#coordinates.map(({ name }) => name).join(" × ");
    return { ...view, title: `${title} over ${space}`, tables: [...tables, quantiles] };
  }

  /** @internal */
  get isOverPairs(): boolean {
    return this.#coordinates.length === 2;
  }

  rows(): InfiniteRow[] {
    const density = (outcome: unknown) => this.density(outcome as Outcome);
    const parts = ROW_PARTS[this.#coordinates.length - 1];
    const [points, secondPoints] = this.#coordinates.map((_, axis) => [
      ...new Set(Array.from({ length: parts - 1 }, (_, i) => this.quantile((i + 1) / parts, axis ? 1 : 0))),
    ]);
    if (secondPoints)
      return points.flatMap((x) => secondPoints.map((y) => ({ x, y, density: density([x, y]) })));
    if (!this.#coordinates[0].isDiscrete)
      return points.map((outcome) => ({ outcome, density: density(outcome) }));
    const length = points[points.length - 1] - points[0] + 1;
    const outcomes = length > MAX_INTEGER_ROWS ? points : Array.from({ length }, (_, i) => points[0] + i);
    return outcomes.map((outcome) => ({ outcome, probability: density(outcome) }));
  }

  /** @internal */
  static getDensity(member: unknown): Density | undefined {
    return typeof member === "object" && member !== null && #density in member ? member.#density : undefined;
  }

  density(outcome: Outcome): number {
    return Math.exp(this.logDensity(outcome));
  }

  logDensity(outcome: Outcome): number {
    const [x, y] = validatePoint(this.#coordinates, "outcome", outcome);
    const value = this.#density.getLogDensity(x, y);
    if (Number.isNaN(value))
      throw createInputError(
        `outcome is ${outcome}, where the statistic or the base is not a number; use a point beside it.`,
      );
    return value;
  }

  probability(outcome: Outcome): number {
    const density = this.density(outcome);
    return this.#coordinates.every(({ isDiscrete }) => isDiscrete) ? density : 0;
  }

  cdf(outcome: Outcome, ...extra: never[]): number {
    assertNoExtraArguments("cdf", extra, "it takes one outcome and returns the lower tail");
    return this.#getMarginal(0).cdf(validatePoint(this.#coordinates, "outcome", outcome));
  }

  quantile(p: number, coordinate?: 0 | 1): number {
    if (!(validateNumber("p", p) >= 0 && p <= 1))
      throw createInputError(`p is ${p}; it must be between 0 and 1.`);
    if (!this.isOverPairs) {
      if (coordinate === undefined || coordinate === 0) return this.#getMarginal(0).quantile(p);
      throw createInputError(
        `coordinate is ${formatValue(coordinate)}, but the outcomes have one coordinate; leave it out.`,
      );
    }
    if (coordinate !== 0 && coordinate !== 1)
      throw createInputError(
        `Pairs have quantiles only by coordinate, which is ${formatValue(coordinate)}; use quantile(p, 0) or quantile(p, 1).`,
      );
    if (p === 0 || p === 1) throw createInputError(`p is ${p}; for pairs it must be above 0 and below 1.`);
    return this.#getMarginal(coordinate).quantile(p);
  }

  sample(count: number, options: SampleOptions = {}): Outcome[] {
    assertWithinLimit("items", "The sample", validateNumber("count", count, "count"));
    const random = createRandom(validateOptions("sample", options, ["seed"]).seed);
    return Array.from({ length: count }, () => this.#getMarginal(0).drawSample(random) as Outcome);
  }

  get #coordinates() {
    return this.#density.integrand.coordinates;
  }

  #getMarginal(coordinate: 0 | 1): Marginal {
    this.#marginals[coordinate] ??= new Marginal(coordinate ? this.#density.transpose() : this.#density);
    return this.#marginals[coordinate];
  }
}
