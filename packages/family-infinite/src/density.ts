import { createZeros, EPSILON } from "@gefkit/numerics";
import { type ConvergedMember, integrateAdaptively } from "./adaptive.ts";
import { type CoordinateDomain, isInDomain } from "./coordinate.ts";
import {
  addBreakpoints,
  type Breakpoints,
  type FamilyModel,
  type Integrand,
  MeshFactory,
} from "./integrand.ts";
import type { Link } from "./link.ts";
import type { IntegrandFunction } from "./mesh/chart.ts";
import { createConvergenceError } from "./mesh/split.ts";
import { type CellIntegrals, MASS } from "./moments.ts";

/** A node with a smaller fraction of the largest mass is not used as a breakpoint. */
const MIN_RELATIVE_MASS = 1e-3;
/** A support that exceeds an endpoint by less than this relative distance ends there, up to rounding. */
const END_OFFSET = 1e-9;

/** A member as a function of the outcome. */
export class Density {
  readonly integrand: Integrand;
  readonly link: Link;
  readonly member: ConvergedMember;

  constructor({ integrand, link }: FamilyModel, member: ConvergedMember) {
    this.integrand = integrand;
    this.link = link;
    this.member = member;
  }

  /** The same member on a product, with the coordinates swapped. */
  transpose(): Density {
    const { integrand, link } = this;
    const swapped: Integrand = {
      ...integrand,
      coordinates: integrand.coordinates.toReversed(),
      breakpoints: integrand.breakpoints.toReversed(),
      evaluateRow: (y, x, row, offset) => integrand.evaluateRow(x, y, row, offset),
    };
    return new Density(
      { integrand: swapped, link },
      this.#integrateAgain(swapped, this.breakpoints.toReversed()),
    );
  }

  /**
   * The mass of a region with boundaries at `splitPoints`, as the mean of an extra indicator column. The
   * boundary of a sparse support is then located from the score, which is smooth across it.
   */
  computeMass(isIn: (x: number, y: number) => boolean, splitPoints: number[]): number {
    const { integrand } = this;
    const { columns } = integrand;
    const evaluateRow: IntegrandFunction = (x, y, row, offset) => {
      integrand.evaluateRow(x, y, row, offset);
      row[offset + columns + 1] = row[offset + columns];
      row[offset + columns] = Number(isIn(x, y));
    };
    const augmented = { ...integrand, columns: columns + 1, evaluateRow };
    return this.#integrateAgain(augmented, addBreakpoints(this.breakpoints, [splitPoints])).mean[columns];
  }

  /** Integrates this member again, for an integrand whose first columns are the statistic. */
  #integrateAgain(integrand: Integrand, breakpoints: Breakpoints): ConvergedMember {
    const { link, member } = this;
    const padVector = (values: ArrayLike<number>) =>
      Float64Array.from(createZeros(integrand.columns), (_, j) => values[j] ?? 0);
    const start = new MeshFactory(integrand, link.isLogDomain).buildMesh(breakpoints, undefined);
    const result = integrateAdaptively({ integrand, link }, start, padVector(member.theta), {
      centre: padVector(member.scorer.centre),
    });
    if (result.mesh) return result;
    throw createConvergenceError(
      `The marginal distribution at theta = [${member.theta.join(", ")}] did not converge; use sample().`,
    );
  }

  /** f′ of the density at a point, and the log base density. Under shannon, the slope includes the latter. */
  getSlope(x: number, y: number): { slope: number; logBase: number } {
    const row: number[] = [];
    this.integrand.evaluateRow(x, y, row, 0);
    const { scorer, integrator } = this.member;
    // A column with θ_j = 0 may be infinite here.
    const used = row.map((value, j) => (scorer.factors[j] === 0 && j < this.integrand.columns ? 0 : value));
    return {
      slope: scorer.evaluateScore(used, 0) - integrator.normalizer,
      logBase: row[this.integrand.columns],
    };
  }

  /** The log density with respect to Lebesgue or counting measure. */
  getLogDensity(x: number, y: number): number {
    if (!this.contains(x, y)) return -Infinity;
    const { slope, logBase } = this.getSlope(x, y);
    return this.link.isLogDomain ? slope : logBase + this.link.getLogDensity(slope);
  }

  contains(x: number, y: number): boolean {
    const [first, second] = this.integrand.coordinates;
    return isInDomain(first, x) && (!second || isInDomain(second, y));
  }

  /**
   * Whether the density is positive, even if it underflows, at a breakpoint outside `coordinates` or just
   * past them.
   */
  hasMassOutside(coordinates: readonly CoordinateDomain[]): boolean {
    const { breakpoints } = this;
    return coordinates.some((coordinate, axis) => {
      const ends = [coordinate.low, coordinate.high].filter(Number.isFinite);
      const pastEnds = ends.map((end) => {
        const offset = END_OFFSET * (Math.abs(end) + Math.abs(breakpoints[axis][0] - end));
        return end === coordinate.low ? end - offset : end + offset;
      });
      const outside = [...breakpoints[axis], ...pastEnds].filter((point) => !isInDomain(coordinate, point));
      return outside.some((point) =>
        (breakpoints[1 - axis] ?? [0]).some(
          (other) => (axis ? this.getLogDensity(other, point) : this.getLogDensity(point, other)) > -Infinity,
        ),
      );
    });
  }

  /** In one dimension, whether x is so near a truncation point that the tail past it is extrapolated. */
  isNearTruncation(x: number): boolean {
    return this.member.mesh.tails.some(
      ({ asymptotics: { halfInterval, direction, distance, isFinal, hasBaseUnderflow } }) => {
        const position = halfInterval.toPosition(x);
        return isFinal && !hasBaseUnderflow && position >= 0 && (position / distance) ** direction > 1 / 256;
      },
    );
  }

  /** In one dimension, whether x is in the support, even if the density underflows. */
  isPositiveAt(x: number): boolean {
    return isInDomain(this.integrand.coordinates[0], x) && this.getSlope(x, 0).slope > this.link.minSlope;
  }

  /** The approximate rounding error of `getLogDensity` in the bulk of the distribution. */
  get roundingError(): number {
    return 4 * this.member.integrator.noise + EPSILON;
  }

  /** The node of largest mass, followed by that of each cell with significant mass. */
  get breakpoints(): Breakpoints {
    const first = findModalPoints(this.member.cellIntegrals);
    const fiber = first.cell.fibers?.[first.node];
    return fiber ? [first.points, findModalPoints(fiber).points] : [first.points];
  }
}

export function findModalPoints(cells: readonly CellIntegrals[]) {
  const heaviest = cells
    .filter(({ terms }) => terms.length > 0)
    .map((cell) => {
      const masses = cell.terms[MASS];
      const node = masses.indexOf(Math.max(...masses));
      return { cell, node, mass: masses[node], point: cell.scored.cell.panel.getPoint(node) };
    })
    .filter(({ point }) => Number.isFinite(point))
    .sort((a, b) => b.mass - a.mass);
  const [top] = heaviest;
  const points = heaviest
    .filter(({ mass }) => mass >= MIN_RELATIVE_MASS * top.mass)
    .map(({ point }) => point);
  return { cell: top.cell, node: top.node, points: [top.point, ...points.slice(0, 8)] };
}
