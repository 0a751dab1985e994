// The minimal face that contains a program's feasible set, by facial reduction: find a supporting hyperplane that
// touches the intervals, fix every variable that is off it at a bound, and repeat.
import {
  addScaled,
  createUnitVector,
  dot,
  multiplyCentred,
  multiplyCentredTransposed,
  scaleVector,
  sum,
} from "@gefkit/numerics";
import { AT_LOWER, AT_UPPER } from "../linear/boxed-program.ts";
import type { AffineHull } from "./affine-hull.ts";
import { ROUNDING } from "./column-scaling.ts";
import { computeCentredMean, type MomentProgram, selectActiveColumns } from "./moment-program.ts";
import { MIN_SHIFT } from "./scaled-program.ts";
import { solveProgram } from "./sifting.ts";
import { computeSupport, type Support } from "./support.ts";

const REDUCTION_SETTINGS = {
  /**
   * A facet through a few rounded rows can tilt away from the rest of their face. Rows within this many rounding
   * errors of it stay free, to be tested again once the distant rows are fixed.
   */
  maxTilt: 2 ** 20,
  /** However thin the hull, a cut needs a row this many rounding errors off its hyperplane. */
  minCutDepth: 1 / 4,
  /** A row with less mass than this is outside the support of a solution. */
  zeroTolerance: 2 ** -44,
};

export class FacialReduction {
  /** `AT_LOWER`, `FREE` or `AT_UPPER`, for each row and for each interval. */
  readonly rowBounds: Int8Array;
  readonly intervalBounds: Int8Array;
  /** The outward normals of the cuts so far. */
  readonly cuts: Float64Array[] = [];
  /** In the face's relative interior. It is feasible once `generateSupports` ends, unless rounding made a cut invalid. */
  readonly point: Float64Array;
  /** A copy of the program, restricted to the current face. */
  readonly #face: MomentProgram;
  readonly #upper: Float64Array;
  readonly #contactTolerance: number;

  /** A hyperplane within `contactTolerance` rounding errors of the intervals touches them. */
  constructor(program: MomentProgram, upper: Float64Array, contactTolerance: number) {
    const [base, capacities] = [program.base.slice(), program.capacities.slice()];
    const [minMeans, maxMeans] = [program.minMeans.slice(), program.maxMeans.slice()];
    this.#face = { ...program, base, capacities, minMeans, maxMeans };
    this.rowBounds = new Int8Array(upper.length);
    this.intervalBounds = new Int8Array(program.table.columns);
    this.point = new Float64Array(upper.length);
    this.#upper = upper;
    this.#contactTolerance = contactTolerance;
    for (let i = 0; i < upper.length; i++) if (capacities[i] === 0) this.rowBounds[i] = AT_LOWER;
  }

  /** Yields each supporting hyperplane that touches or separates the intervals, axes first, and then cuts by it. */
  *generateSupports(): Generator<Support> {
    const { minima, maxima, centre, magnitudes } = this.#face.scaling;
    for (let j = 0; j < minima.length; j++) {
      const upperOverlap = maxima[j] - centre[j] - this.#face.minMeans[j];
      const lowerOverlap = this.#face.maxMeans[j] - (minima[j] - centre[j]);
      if (Math.min(upperOverlap, lowerOverlap) > this.#contactTolerance * ROUNDING * magnitudes[j]) continue;
      const sign = upperOverlap < lowerOverlap ? 1 : -1;
      const support = computeSupport(this.#face, createUnitVector(minima.length, j, sign));
      yield support;
      this.#applyCut(support);
    }
    for (let support = this.#findFacet(); support; support = this.#findFacet()) {
      yield support;
      if (!this.#applyCut(support)) return;
    }
  }

  /**
   * Ray shooting from the face's centre through the intervals. Returns the facet where the ray exits, unless that is
   * beyond the intervals: then `point` moves along the ray to a feasible point.
   */
  #findFacet(): Support | undefined {
    const { table, scaling, base, capacities, minMeans, maxMeans } = this.#face;
    if (!this.#centrePoint() || table.columns === 0) return undefined;
    const { columns, hull } = selectActiveColumns(this.#face);
    if (columns.length === 0) return undefined;
    const { point } = this;
    const means = multiplyCentredTransposed(table, scaling.centre, point);
    const ray = means.map((mean, j) => mean - (minMeans[j] + maxMeans[j]) / 2);
    const { status, z, shift, multipliers } = solveProgram(this.#face, { columns, ray });
    if (status === "infeasible" || shift > MIN_SHIFT) {
      const facet = computeSupport(this.#face, scaleVector(-1, multipliers));
      if (facet.overlap <= this.#contactTolerance * facet.tolerance)
        return this.#findSimplexFace(hull, z) ?? facet;
      if (status === "infeasible" || shift >= 0) return undefined;
    }
    for (let i = 0; i < z.length; i++)
      if (capacities[i] > 0) point[i] = (base[i] + z[i] - shift * point[i]) / (1 - shift);
    return undefined;
  }

  /** Distributes the free mass evenly, within the capacities. Returns false if the face is a single point. */
  #centrePoint(): boolean {
    const { base, capacities, mass } = this.#face;
    const { point } = this;
    const isEmpty = mass <= ROUNDING;
    const isSinglePoint = isEmpty || sum(capacities) <= mass + ROUNDING;
    if (isSinglePoint)
      for (let i = 0; i < point.length; i++)
        if (capacities[i] > 0) this.#setRowBound(i, isEmpty ? AT_LOWER : AT_UPPER);
    const freeMass = 1 - sum(base);
    this.#face.mass = freeMass;
    for (let i = 0; i < point.length; i++) point[i] = capacities[i] && Math.min(capacities[i], 2 * freeMass);
    addScaled(base, isSinglePoint ? 0 : freeMass / sum(point), point, point);
    if (isSinglePoint) this.#markActiveIntervals();
    return !isSinglePoint;
  }

  #markActiveIntervals(): void {
    const { scaling, minMeans, maxMeans } = this.#face;
    computeCentredMean(this.#face, this.point).forEach((mean, j) => {
      const tolerance = ROUNDING * scaling.magnitudes[j];
      if (maxMeans[j] - minMeans[j] <= tolerance) return;
      if (mean <= minMeans[j] + tolerance) this.#setIntervalBound(j, AT_LOWER);
      else if (mean >= maxMeans[j] - tolerance) this.#setIntervalBound(j, AT_UPPER);
    });
  }

  /**
   * If the free rows are the vertices of a simplex, one cut can fix all those outside the support of z, where each
   * facet would fix one. Its normal is the regression of the support's indicator on the rows.
   */
  #findSimplexFace({ origin, basis }: AffineHull, z: Float64Array): Support | undefined {
    const { capacities } = this.#face;
    const freeCount = capacities.reduce((count, capacity) => count + Math.sign(capacity), 0);
    if (freeCount !== basis.rows + 1) return undefined;
    const { zeroTolerance } = REDUCTION_SETTINGS;
    const indicator = z.map((mass, i) => (capacities[i] > 0 && mass < zeroTolerance ? -1 : 0));
    const zeros = new Float64Array(origin.length);
    const slopes = multiplyCentred(
      basis,
      zeros,
      multiplyCentredTransposed(this.#face.table, origin, indicator),
    );
    const support = computeSupport(this.#face, multiplyCentredTransposed(basis, zeros, slopes));
    const isTouching = Math.abs(support.overlap) <= this.#contactTolerance * support.tolerance;
    // In whitened coordinates ‖slopes‖² is the product of the counts of used and unused rows: an integer.
    return dot(slopes, slopes) > 0.5 && isTouching ? support : undefined;
  }

  /** Fixes the rows and intervals that are clearly off the hyperplane. Returns false if there are none. */
  #applyCut({ direction, scores, threshold, tolerance }: Support): boolean {
    const { capacities, minMeans, maxMeans } = this.#face;
    const { maxTilt, minCutDepth } = REDUCTION_SETTINGS;
    const widths = direction.map((entry, j) => Math.abs(entry) * (maxMeans[j] - minMeans[j]));
    let maxDistance = widths.reduce((a, b) => Math.max(a, b), 0);
    for (let i = 0; i < scores.length; i++)
      if (capacities[i] > 0) maxDistance = Math.max(maxDistance, Math.abs(scores[i] - threshold));
    // Rows that all lie on the hyperplane to rounding, as in a column constant but for its last bits, are one face.
    if (!(maxDistance > Math.max(this.#contactTolerance, minCutDepth) * tolerance)) return false;
    const cutoff = Math.min(maxTilt * tolerance, maxDistance / 2);
    for (let i = 0; i < scores.length; i++) {
      const distance = scores[i] - threshold;
      if (capacities[i] > 0 && Math.abs(distance) > cutoff) this.#setRowBound(i, Math.sign(distance));
    }
    for (let j = 0; j < widths.length; j++)
      if (widths[j] > cutoff) this.#setIntervalBound(j, -Math.sign(direction[j]));
    this.#face.mass = 1 - sum(this.#face.base);
    this.cuts.push(direction);
    return true;
  }

  #setRowBound(row: number, bound: number): void {
    if (bound === AT_UPPER) this.#face.base[row] = this.#upper[row];
    this.#face.capacities[row] = 0;
    this.rowBounds[row] = bound;
  }

  #setIntervalBound(column: number, bound: number): void {
    if (bound === AT_UPPER) this.#face.minMeans[column] = this.#face.maxMeans[column];
    else this.#face.maxMeans[column] = this.#face.minMeans[column];
    this.intervalBounds[column] = bound;
  }
}
