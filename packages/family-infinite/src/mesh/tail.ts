// Improper integrals: a tail is an infinite or singular end of a coordinate. It is extended by geometrically
// growing panels while the integrands are not negligible, and extrapolated past the range of floats.
import { type Asymptote, createExactRule, createZeros } from "@gefkit/numerics";
import {
  type Chart,
  ExtrapolatedTailMap,
  fitAsymptotes,
  type HalfIntervalMap,
  type IntegrandSlice,
  type TruncationPoint,
} from "./chart.ts";
import { Panel } from "./panel.ts";

/** Terms whose sum is below this fraction of their magnitudes cancel exactly. */
const CANCELLATION_TOLERANCE = 1e-14;
/** A smaller decay rate per unit of log distance counts as 0, so the integral diverges. */
export const DECAY_TOLERANCE = 1e-12;
/** Entries up to this magnitude can be squared and multiplied by θ without overflow. */
const MAX_MAGNITUDE = 2 ** 401;
/** Growth exponents that differ by less are equal. */
export const EXPONENT_TOLERANCE = 1e-6;
/** A base density that becomes 0 after its logarithm falls below this has underflowed. */
export const LOG_UNDERFLOW_THRESHOLD = -660;
/** From here on, a sum over the integers equals the integral to within rounding. */
export const CONTINUUM_THRESHOLD = 2 ** 40;

/** The behaviour of each row entry at a truncation point. */
export interface TailAsymptotics extends TruncationPoint {
  /** Undefined if the base is 0 there. */
  readonly asymptotes: Asymptote[] | undefined;
  /** Whether the base underflows before the truncation point; the asymptotes are then fitted there. */
  readonly hasBaseUnderflow: boolean;
  /** Whether the truncation point cannot be moved further. */
  readonly isFinal: boolean;
}

/** Fits the asymptotes at the distance 2^`maxExponent`, or at the last one before the statistic overflows. */
export function fitTailAsymptotics(
  slice: IntegrandSlice,
  halfInterval: HalfIntervalMap,
  direction: number,
  maxExponent: number,
  isFinal: boolean,
): TailAsymptotics {
  const row = createZeros(slice.width);
  const base = slice.width - 1;
  const inward = Math.max(maxExponent, Math.min(0, Math.floor(Math.log2(halfInterval.length)) - 4));
  const nearest = halfInterval.isDiscrete ? 3 : direction > 0 ? -8 : inward;
  const isInRange = (exponent: number) => {
    halfInterval.evaluate(slice, 2 ** exponent, row, 0);
    return row.every((value, j) => j === base || Math.abs(value) <= MAX_MAGNITUDE);
  };
  const hasPositiveBase = (exponent: number) => {
    halfInterval.evaluate(slice, 2 ** exponent, row, 0);
    return row[base] > -Infinity;
  };
  const getSampleRatio = (exponent: number) => (Math.abs(exponent - nearest) >= 96 ? 256 : 2);

  const last = findLastExponent(isInRange, nearest, maxExponent);
  const weighted =
    last === maxExponent && row[base] > -Infinity ? last : findLastExponent(hasPositiveBase, nearest, last);
  const [distance, ratio] = [2 ** last, getSampleRatio(last)];
  const hasBaseEnded = weighted !== last;
  const fitted = fitAsymptotes(
    { halfInterval, direction, distance: 2 ** weighted, ratio: getSampleRatio(weighted) },
    slice,
  );
  // The extrapolated base distinguishes underflow from the end of its support.
  const hasBaseUnderflow = hasBaseEnded && fitted[base].evaluate(Math.LN2) < LOG_UNDERFLOW_THRESHOLD;
  const asymptotes = hasBaseUnderflow || !hasBaseEnded ? fitted : undefined;
  return {
    halfInterval,
    direction,
    distance,
    ratio,
    asymptotes,
    hasBaseUnderflow,
    isFinal: isFinal || hasBaseEnded || last !== maxExponent,
  };
}

/** The last integer from `near` to `far` that satisfies `predicate`, by bisection. */
function findLastExponent(predicate: (exponent: number) => boolean, near: number, far: number): number {
  if (predicate(far)) return far;
  while (Math.abs(far - near) > 1) {
    const middle = Math.floor((near + far) / 2);
    if (predicate(middle)) near = middle;
    else far = middle;
  }
  return near;
}

export class Tail {
  readonly slice: IntegrandSlice;
  readonly asymptotics: TailAsymptotics;
  readonly chart: Chart;
  /** The position up to which panels cover the chart. */
  readonly extent: number;
  readonly #start: number;

  constructor(
    slice: IntegrandSlice,
    asymptotics: TailAsymptotics,
    extent: number,
    start = extent,
    chart: Chart = asymptotics.halfInterval,
  ) {
    this.slice = slice;
    this.asymptotics = asymptotics;
    this.chart = chart;
    this.extent = extent;
    this.#start = start;
  }

  isLastPanel({ chart, from, to }: Panel): boolean {
    return chart === this.chart && from < to && (this.isAscending ? to : from) === this.extent;
  }

  /** Whether positions grow toward the end. */
  get isAscending(): boolean {
    return this.asymptotics.direction > 0 || this.chart !== this.asymptotics.halfInterval;
  }

  /** The index of the panel's node that is nearest to the end. */
  getLastNodeIndex({ rule }: Panel): number {
    return this.isAscending ? rule.nodes.length - 1 : 0;
  }

  /** The derivative of the position with respect to the log distance. */
  getJacobian(position: number): number {
    return this.chart === this.asymptotics.halfInterval ? position : 1;
  }

  /** A one-node panel that continues the last value of `panel` over `logLength` units of log distance. */
  createRemainderNode(panel: Panel, logLength: number): Panel {
    const node = panel.rule.nodes[this.getLastNodeIndex(panel)];
    const weights = [logLength * this.getJacobian(node)];
    return new Panel(this.slice, this.chart, this.extent, this.extent, createExactRule([node], weights));
  }

  /**
   * The next panel and the remaining tail, or undefined at the limit. Each step doubles the log distance
   * covered.
   */
  extend(isLogDomain: boolean): { panel: Panel; tail: Tail } | undefined {
    const { slice, extent } = this;
    const { halfInterval, direction } = this.asymptotics;
    if (this.chart !== halfInterval) return this.#extendExtrapolated(this.chart, extent, isLogDomain);
    // The cost of a user's weight may grow with the integer, so the steps stay small.
    const covered = direction > 0 ? extent / this.#start : this.#start / extent;
    const factor = halfInterval.isDiscrete && extent < CONTINUUM_THRESHOLD ? 4 : Math.max(4, covered);
    const requested = direction > 0 ? extent * factor : extent / factor;
    let { asymptotics } = this;
    if (!asymptotics.isFinal && requested > asymptotics.distance) {
      const exponent = Math.min(Math.ceil(Math.log2(requested)), 200);
      asymptotics = fitTailAsymptotics(slice, halfInterval, direction, exponent, exponent === 200);
    }
    // Avoids a last panel so narrow that its nodes would coincide.
    const isLast =
      asymptotics.isFinal &&
      (direction > 0 ? 3 * requested > asymptotics.distance : requested < 3 * asymptotics.distance);
    const next = isLast
      ? asymptotics.distance
      : direction * Math.min(direction * requested, direction * asymptotics.distance);
    if (direction * next <= direction * extent)
      return this.#extendExtrapolated(new ExtrapolatedTailMap(asymptotics), 0, isLogDomain);
    const panel = new Panel(slice, halfInterval, Math.min(extent, next), Math.max(extent, next));
    return { panel, tail: new Tail(slice, asymptotics, next, this.#start) };
  }

  #extendExtrapolated(
    chart: Chart,
    from: number,
    isLogDomain: boolean,
  ): { panel: Panel; tail: Tail } | undefined {
    const { slice, asymptotics } = this;
    const { asymptotes, hasBaseUnderflow, direction } = asymptotics;
    if (hasBaseUnderflow || !asymptotes?.every(({ isExact }) => isExact) || (direction > 0 && !isLogDomain))
      return undefined;
    const to = Math.max(8, 4 * from);
    const row: number[] = [];
    chart.evaluate(slice, to, row, 0);
    const isInRange = row.every((value) => Math.abs(value) <= MAX_MAGNITUDE);
    if (to > 2 ** 25 || !isInRange || (!isLogDomain && Math.abs(row[slice.width - 1]) > 500))
      return undefined;
    const panel = new Panel(slice, chart, from, to);
    return { panel, tail: new Tail(slice, asymptotics, to, this.#start, chart) };
  }
}

/** The dominant term of Σ factors_j · row_j at the truncation point. */
interface LeadingTerm {
  /** 1 if the sum tends to Infinity, −1 if to −Infinity, and 0 otherwise. */
  readonly sign: number;
  /** The exponent of the distance; 0 for logarithmic growth. */
  readonly power: number;
}

export function computeLeadingTerm(
  { asymptotes = [] }: TailAsymptotics,
  factors: ArrayLike<number>,
): LeadingTerm {
  for (let maxPower = Infinity; ;) {
    const isGrowing = (j: number) => {
      const { power, change } = asymptotes[j];
      return power >= 0 && power <= maxPower && factors[j] !== 0 && factors[j] * change !== 0;
    };
    let power = -1;
    for (let j = 0; j < asymptotes.length; j++)
      if (isGrowing(j)) power = Math.max(power, asymptotes[j].power);
    if (power < 0) return { sign: 0, power: 0 };
    let change = 0;
    let size = 0;
    for (let j = 0; j < asymptotes.length; j++) {
      if (!isGrowing(j) || asymptotes[j].power <= power - EXPONENT_TOLERANCE) continue;
      change += factors[j] * asymptotes[j].change;
      size += Math.abs(factors[j] * asymptotes[j].change);
    }
    if (Math.abs(change) > CANCELLATION_TOLERANCE * size) return { sign: Math.sign(change), power };
    maxPower = Math.min(power - EXPONENT_TOLERANCE, Number.MAX_VALUE);
  }
}

export function hasInfiniteMeasure({ asymptotes, direction, hasBaseUnderflow }: TailAsymptotics): boolean {
  const base = asymptotes?.at(-1);
  return !!base && !hasBaseUnderflow && base.evaluate(2) - base.evaluate(1) + direction >= -DECAY_TOLERANCE;
}
