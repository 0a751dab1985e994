import { clamp, EPSILON, findRootSafeguarded } from "@gefkit/numerics";
import { PiecewiseCdf } from "./cdf.ts";
import type { CoordinateDomain } from "./coordinate.ts";
import { type Density, findModalPoints } from "./density.ts";
import type { Integrand } from "./integrand.ts";
import { integrateBase } from "./integrate.ts";
import { MASS } from "./moments.ts";

const CDF_ROUNDING_TOLERANCE = 1e-13;
/** The relative distance from a tail's boundary to its reference point. */
const INTERIOR_OFFSET = 1e-9;
/** Tail probabilities whose quantiles start the search for an endpoint of the support. */
const SUPPORT_PROBES = [1e-12, 1e-6, 1e-2, 0.5];
const LOG_TAIL_TOLERANCE = 1e-11;
const DISCRETE_LOG_TAIL_TOLERANCE = 1e-12;

/**
 * A smaller tail probability is integrated separately, since the member's mesh has only absolute accuracy.
 */
const MIN_BULK_PROBABILITY = 1e-3;

/** The distribution of a member's first coordinate, and of the second given the first. */
export class Marginal {
  readonly #density: Density;
  readonly #coordinates: readonly CoordinateDomain[];
  readonly #cumulative: PiecewiseCdf;

  constructor(density: Density) {
    this.#density = density;
    this.#coordinates = density.integrand.coordinates;
    this.#cumulative = new PiecewiseCdf(density.member, this.#coordinates[0].isDiscrete);
  }

  /** The mass at or below a point, in each coordinate that it has. */
  cdf(point: number[]): number {
    const fraction = point.length === 1 ? this.#cumulative.evaluate(point[0]) : 0;
    return fraction >= MIN_BULK_PROBABILITY
      ? fraction
      : Math.min(Math.exp(this.#computeLogTail(point, -1)), 1);
  }

  /** p = 0 and p = 1, the endpoints of the support, are valid only in one dimension. */
  quantile(p: number): number {
    if (p === 0 || p === 1) return this.#findSupportEndpoint(p ? 1 : -1);
    // A cumulative sum that rounds to just below p counts as reaching it.
    const point = this.#cumulative.invert(
      this.#coordinates[0].isDiscrete ? p * (1 - CDF_ROUNDING_TOLERANCE) : p,
    );
    const tailProbability = Math.min(p, 1 - p);
    return tailProbability >= MIN_BULK_PROBABILITY || this.#density.isNearTruncation(point)
      ? point
      : this.#findTailQuantile(point, tailProbability, p < 0.5 ? -1 : 1);
  }

  drawSample(random: () => number): number | number[] {
    const [first, second] = this.#coordinates;
    const x = clampToInterior(first, this.#cumulative.invert(random()));
    if (!second) return x;
    const { conditional, points } = this.#integrateFiber(x);
    const fraction = random();
    return [
      x,
      conditional.mesh
        ? clampToInterior(second, new PiecewiseCdf(conditional, second.isDiscrete).invert(fraction))
        : points[0],
    ];
  }

  /** Integrates over the second coordinate at x, with breakpoints from the nearest fiber that has mass. */
  #integrateFiber(x: number) {
    const { fibers = [], terms, scored } = this.#cumulative.findNearestCell(x);
    const gaps = terms[MASS].map((mass, i) =>
      mass > 0 ? Math.abs(scored.cell.panel.getPoint(i) - x) : Infinity,
    );
    const { points } = findModalPoints(fibers[gaps.indexOf(Math.min(...gaps))]);
    const integrand = this.#createBaseIntegrand((y) => this.#density.getLogDensity(x, y));
    const coordinates = this.#coordinates.slice(1);
    return { points, conditional: integrateBase({ ...integrand, coordinates, breakpoints: [points] }) };
  }

  #getLogMarginal(x: number): number {
    return this.#coordinates[1]
      ? this.#integrateFiber(x).conditional.value
      : this.#density.getLogDensity(x, 0);
  }

  #createBaseIntegrand(getLogDensity: (x: number, y: number) => number): Integrand {
    const { integrand, breakpoints, roundingError } = this.#density;
    const evaluateRow = (x: number, y: number, row: number[], offset: number) => {
      row[offset] = getLogDensity(x, y);
    };
    const coordinates = this.#coordinates.map((coordinate) => ({ ...coordinate, mayUnderflow: false }));
    return { coordinates, evaluateRow, columns: 0, name: integrand.name, breakpoints, roundingError };
  }

  /** The logarithm of the mass at or below a point (side −1), or above it (side 1). */
  #computeLogTail(point: number[], side: number): number {
    if (point.length === 1 && this.#density.isNearTruncation(point[0])) {
      const below = this.#cumulative.evaluate(point[0]);
      return Math.log(side < 0 ? below : 1 - below);
    }
    const coordinates = this.#coordinates;
    const isIn = (x: number, axis: number) => axis >= point.length || x > point[axis] === side > 0;
    const isInTail = (x: number, y: number) => isIn(x, 0) && isIn(y, 1);
    const splitPoints = point.map((x, axis) => (coordinates[axis].isDiscrete ? Math.floor(x) + 1 : x));
    if (coordinates[1] && this.#density.link.minSlope > -Infinity)
      return Math.log(this.#density.computeMass(isInTail, splitPoints));
    const integrand = this.#createBaseIntegrand((x, y) =>
      isInTail(x, y) ? this.#density.getLogDensity(x, y) : -Infinity,
    );
    const breakpoints = integrand.breakpoints.map(([typical, ...rest], axis) => {
      const splitPoint = splitPoints[axis];
      const beside =
        splitPoint +
        (coordinates[axis].isDiscrete ? Math.min(side, 0) : side * INTERIOR_OFFSET * Math.abs(splitPoint));
      return [isIn(typical, axis) ? typical : beside, ...rest, splitPoint].filter(Number.isFinite);
    });
    return integrateBase({ ...integrand, breakpoints }).value;
  }

  #findSupportEndpoint(side: number): number {
    const [{ low, high, isDiscrete }] = this.#coordinates;
    const isOut = (x: number) => !this.#density.isPositiveAt(isDiscrete ? Math.round(x) : x);
    const points = SUPPORT_PROBES.map((rest) => this.#cumulative.invert(side > 0 ? 1 - rest : rest));
    const middle = points[3];
    const inner = points.find((point) => !isOut(point)) ?? middle;

    const outer = inner + side * (Math.abs(inner - middle) + Number(isDiscrete));
    if (!isOut(outer)) return side > 0 ? high : low;
    const [from, to] = side > 0 ? [inner, outer] : [outer, inner];
    const evaluateResidual = (x: number) => ({ value: isOut(x) ? side : -side, next: Number.NaN });
    const end = findRootSafeguarded(evaluateResidual, outer, from, to)[side > 0 ? "low" : "high"];
    return clamp(isDiscrete ? Math.round(end) : end, low, high);
  }

  /** Safeguarded Newton iteration on the log tail probability. */
  #findTailQuantile(start: number, tailProbability: number, side: number): number {
    const [{ low, high, isDiscrete }] = this.#coordinates;
    const evaluateResidual = (trial: number) => {
      const x = isDiscrete ? Math.floor(trial) : trial;
      const logTail = this.#computeLogTail([x], side);
      const excess = side * (Math.log(tailProbability) - logTail);
      const next = x - excess * Math.exp(logTail - this.#getLogMarginal(x));
      if (!isDiscrete)
        return {
          value: Math.abs(excess) < LOG_TAIL_TOLERANCE + this.#density.roundingError ? 0 : excess,
          next,
        };
      const isFirst =
        excess >= -DISCRETE_LOG_TAIL_TOLERANCE &&
        (x === 0 ||
          side * (Math.log(tailProbability) - this.#computeLogTail([x - 1], side)) <
            -DISCRETE_LOG_TAIL_TOLERANCE);
      const nextInteger = excess < 0 ? Math.ceil(next) : Math.min(next, x - 1);
      return { value: isFirst ? 0 : excess + DISCRETE_LOG_TAIL_TOLERANCE, next: nextInteger };
    };
    const { root } = findRootSafeguarded(
      evaluateResidual,
      clampToInterior(this.#coordinates[0], start),
      isDiscrete ? -1 : low,
      high,
    );
    return isDiscrete ? Math.max(Math.floor(root), 0) : root;
  }
}

/** Moves a sample that rounded to an endpoint to the nearest float where the statistic is defined. */
function clampToInterior({ low, high, isDiscrete }: CoordinateDomain, x: number): number {
  const moveInward = (end: number, side: number) =>
    Number.isFinite(end)
      ? end + side * (EPSILON * Math.abs(end) || Number.MIN_VALUE)
      : -side * Number.MAX_VALUE;
  return clamp(x, isDiscrete ? low : moveInward(low, 1), moveInward(high, -1));
}
