import { integrateExactCurvature } from "../taylor-remainder.ts";
import type { Model } from "./model.ts";
import { Polynomial } from "./polynomial.ts";
import { findLastBelow, type Segment } from "./segment.ts";
import type { RealFunction } from "./user-function.ts";

/** The segments of a model, evaluated as one convex function. */
export class PiecewiseApproximation {
  readonly from: number;
  readonly to: number;
  readonly #segments: readonly Segment[];
  readonly #starts: Float64Array;
  readonly #firstSlopes: Float64Array;
  /** The jump of the derivative at each kink. */
  readonly #jumps: ReadonlyMap<number, number>;
  readonly #secondDerivative: RealFunction | undefined;

  constructor({ segments, kinks }: Model, secondDerivative?: RealFunction) {
    this.#secondDerivative = secondDerivative;
    this.from = segments[0].from;
    this.to = segments[segments.length - 1].to;
    this.#segments = segments;
    this.#starts = Float64Array.from(segments, ({ from }) => from);
    this.#firstSlopes = computeMonotoneDerivatives(segments);
    this.#jumps = new Map(kinks.map(({ at, left, right }) => [at, right - left]));
  }

  /** At a breakpoint, the left segment. */
  getSegment(u: number): Segment {
    return this.#segments[findLastBelow(this.#starts, u)];
  }

  /** At a kink, the mean of the two slopes. */
  computeDerivative(u: number): number {
    const segment = this.getSegment(u);
    return segment.computeDerivative(u) + (u === segment.to ? this.getDerivativeJump(u) / 2 : 0);
  }

  getDerivativeJump(u: number): number {
    return this.#jumps.get(u) ?? 0;
  }

  /** The smallest density whose derivative is z. */
  invertDerivative(z: number): number {
    return this.#segments[findLastBelow(this.#firstSlopes, z)].invertDerivative(z);
  }

  /** The divergence under the given slope at w, segment by segment, as a sum of positive terms. */
  divergence(u: number, w: number, gap: number, slope: number): number {
    const direction = Math.sign(gap);
    let index = findLastBelow(this.#starts, w);
    if (gap > 0 && w === this.#starts[index + 1]) index++;
    let total = 0;
    // The change in the derivative between w and x.
    let slopeChange = this.getDerivativeJump(w) > 0 ? this.#segments[index].computeDerivative(w) - slope : 0;
    for (let x = w; ; index += direction) {
      const segment = this.#segments[index];
      const next = this.#segments[index + direction];
      const edge = gap > 0 ? segment.to : segment.from;
      const rest = gap - (x - w);
      if (!next || direction * (rest - (edge - x)) <= 0 || direction * (u - edge) < 0)
        return total + Math.max(slopeChange * rest, 0) + this.#computeSegmentDivergence(segment, u, x, rest);

      const segmentDivergence = this.#computeSegmentDivergence(segment, edge, x, edge - x);
      total += Math.max(slopeChange * (edge - x), 0) + segmentDivergence;
      // Over a short distance two derivatives would cancel. Over a long one, a running sum would accumulate fit errors.
      if (x !== w) slopeChange = next.computeDerivative(edge) - slope;
      else
        slopeChange +=
          (segmentDivergence + this.#computeSegmentDivergence(segment, x, edge, x - edge)) / (edge - x) +
          direction * this.getDerivativeJump(edge);
      x = edge;
    }
  }

  /** The divergence inside one segment: ∫ (u − t) f″(t) dt if f″ was given, and otherwise the segment's own. */
  #computeSegmentDivergence(segment: Segment, u: number, w: number, gap: number): number {
    const secondDerivative = this.#secondDerivative;
    if (!secondDerivative || !(segment instanceof Polynomial)) return segment.divergence(u, w, gap);
    const panelCount = Math.ceil((8 * Math.abs(gap)) / segment.radius);
    const mean = integrateExactCurvature((t) => secondDerivative(w + t * gap), panelCount);
    return mean < Infinity ? mean * gap * gap : segment.divergence(u, w, gap);
  }
}

/** The derivative at each segment's start, made monotone without letting a noisy segment override an accurate one. */
function computeMonotoneDerivatives(segments: readonly Segment[]): Float64Array {
  const slopes = Float64Array.from(segments, (segment) => segment.computeDerivative(segment.from));
  for (let i = slopes.length - 1, upperBound = Infinity; i >= 0; i--) {
    const segment = segments[i];
    if (segment instanceof Polynomial) upperBound = Math.min(upperBound, slopes[i] + segment.derivativeError);
    slopes[i] = Math.min(slopes[i], upperBound);
  }
  for (let i = 1; i < slopes.length; i++) slopes[i] = Math.max(slopes[i], slopes[i - 1]);
  return slopes;
}
