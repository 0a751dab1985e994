// Changes of variable from a nonnegative position to a point of one coordinate.
import {
  Asymptote,
  ClenshawCurtisRule,
  createZeros,
  EPSILON,
  isLogScaled,
  type QuadratureRule,
} from "@gefkit/numerics";

/**
 * Writes the sufficient statistic at (x, other) to `row`, from `offset` on, followed by the log base density.
 */
export type IntegrandFunction = (x: number, other: number, row: number[], offset: number) => void;

/** An integrand as a function of one coordinate, with the other fixed at `other`. */
export interface IntegrandSlice {
  readonly evaluateRow: IntegrandFunction;
  readonly other: number;
  /** The row length: the statistic's columns, plus 1 for the log base density. */
  readonly width: number;
  /** The statistic's parameter name, for error messages. */
  readonly name: string;
}

/** A parametrization of a subinterval by positions ≥ 0. */
export interface Chart {
  /** The sort key that orders the charts of a coordinate from left to right. */
  readonly rank: number;
  /** 1 if the point moves right as the position grows, and −1 if left. */
  readonly sign: number;
  toPoint(position: number): number;
  toPosition(point: number): number;
  /** A small multiple of the floating-point spacing; 0 if no discontinuity can lie between nodes. */
  getNodeSpacing(position: number): number;
  evaluate(slice: IntegrandSlice, position: number, row: number[], offset: number): void;
  createRule(from: number, to: number): QuadratureRule;
  /** A valid split of [from, to] at or near `position` (default: the midpoint), or undefined. */
  findSplitPoint(from: number, to: number, position?: number): number | undefined;
}

/** The position is the distance from an endpoint or breakpoint, so floats are densest next to it. */
export class HalfIntervalMap implements Chart {
  readonly origin: number;
  readonly sign: number;
  readonly length: number;
  readonly rank: number;

  constructor(origin: number, sign: number, length: number, rank: number) {
    this.origin = origin;
    this.sign = sign;
    this.length = length;
    this.rank = rank;
  }

  get isDiscrete(): boolean {
    return false;
  }

  toPoint(position: number): number {
    return this.origin + this.sign * position;
  }

  toPosition(point: number): number {
    return this.sign * (point - this.origin);
  }

  getNodeSpacing(position: number): number {
    return (
      2 * EPSILON * Math.max(Math.abs(this.origin), Math.abs(this.toPoint(position)), position, 2 ** -260)
    );
  }

  evaluate({ evaluateRow, other }: IntegrandSlice, position: number, row: number[], offset: number): void {
    evaluateRow(this.toPoint(position), other, row, offset);
  }

  /** The end nodes are moved slightly inward, so that a jump at a panel boundary affects neither panel. */
  createRule(from: number, to: number): QuadratureRule {
    const minNodeSpacing = this.getNodeSpacing(from);
    const middle = from + (to - from) / 2;
    const [first, last] = [
      Math.min(from + minNodeSpacing, middle),
      Math.max(to - this.getNodeSpacing(to), middle),
    ];
    const { origin, sign } = this;
    const snapNodes = (positions: number[]) => {
      for (let i = 0; i < positions.length; i++) {
        const inside = Math.max(first, Math.min(positions[i], last));
        positions[i] = sign * (origin + sign * inside - origin);
      }
    };
    return new ClenshawCurtisRule(from, to, { minNodeSpacing, isSum: false, snapNodes });
  }

  findSplitPoint(from: number, to: number, position = computeMidpoint(from, to)): number | undefined {
    const margin = 2 * this.getNodeSpacing(position);
    return position > from + margin && position < to - margin ? position : undefined;
  }
}

function computeMidpoint(from: number, to: number): number {
  return isLogScaled(from, to) ? Math.sqrt(from) * Math.sqrt(to) : from + (to - from) / 2;
}

/**
 * The last distance at which the integrand can be evaluated, toward infinity (`direction` 1) or the origin
 * (−1).
 */
export interface TruncationPoint {
  readonly halfInterval: HalfIntervalMap;
  readonly direction: number;
  readonly distance: number;
  /** The ratio of successive sample distances for extrapolation. */
  readonly ratio: number;
}

/** Fits each row entry as a function of the log distance past the truncation point. */
export function fitAsymptotes(
  { halfInterval, direction, distance, ratio }: TruncationPoint,
  slice: IntegrandSlice,
): Asymptote[] {
  const { width } = slice;
  const rows = createZeros(4 * width);
  const factor = direction > 0 ? 1 / ratio : ratio;
  for (let i = 3, position = distance; i >= 0; i--, position *= factor)
    halfInterval.evaluate(slice, position, rows, i * width);
  const step = Math.log(ratio);
  const asymptotes: Asymptote[] = [];
  for (let j = 0; j < width; j++) {
    const values = [rows[j], rows[width + j], rows[2 * width + j], rows[3 * width + j]];
    asymptotes.push(new Asymptote(values, step));
  }
  return asymptotes;
}

/**
 * The tail past a truncation point, which floats cannot represent: a fifth of a beta density of shape 0.05
 * lies within 1e-14 of 1. The position is the log distance, and the integrand is extrapolated.
 */
export class ExtrapolatedTailMap implements Chart {
  readonly rank: number;
  readonly sign: number;
  readonly #truncation: TruncationPoint;
  #cache: { slice: IntegrandSlice; asymptotes: Asymptote[] } | undefined;

  constructor(truncation: TruncationPoint) {
    this.sign = truncation.halfInterval.sign * truncation.direction;
    this.rank = truncation.halfInterval.rank + this.sign / 4;
    this.#truncation = truncation;
  }

  toPoint(position: number): number {
    const { halfInterval, direction, distance } = this.#truncation;
    return halfInterval.toPoint(distance * Math.exp(direction * position));
  }

  toPosition(point: number): number {
    const { halfInterval, direction, distance } = this.#truncation;
    return direction * (Math.log(Math.max(halfInterval.toPosition(point), 0)) - Math.log(distance));
  }

  getNodeSpacing(): number {
    return 0;
  }

  evaluate(slice: IntegrandSlice, position: number, row: number[], offset: number): void {
    const { direction, distance } = this.#truncation;
    if (this.#cache?.slice !== slice)
      this.#cache = { slice, asymptotes: fitAsymptotes(this.#truncation, slice) };
    this.#cache.asymptotes.forEach((asymptote, j) => {
      row[offset + j] = asymptote.evaluate(position);
    });
    // The Jacobian is added to the log base density, where it cannot overflow.
    row[offset + slice.width - 1] += Math.log(distance) + direction * position;
  }

  createRule(from: number, to: number): QuadratureRule {
    return new ClenshawCurtisRule(from, to, { minNodeSpacing: 0, isSum: false });
  }

  findSplitPoint(from: number, to: number, position = computeMidpoint(from, to)): number | undefined {
    return position > from && position < to ? position : undefined;
  }
}
