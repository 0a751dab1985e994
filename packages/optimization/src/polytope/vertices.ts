// Which rows of a table are vertices of their convex hull, by Clarkson's output-sensitive algorithm: each row is
// tested against the extreme rows found so far, so only finding another one costs a pass over the table.
import { addScaled, type DenseMatrix, EPSILON, getRow, multiplyCentred, selectRows } from "@gefkit/numerics";
import { BasisMatrix } from "../linear/basis.ts";
import { computeAffineHull } from "./affine-hull.ts";
import { type ColumnScaling, computeScaling, getRadius, listColumns, ROUNDING } from "./column-scaling.ts";
import { relaxProgram, UNBOUNDED_CAPACITY } from "./moment-program.ts";
import { solveProgram } from "./sifting.ts";
import { findSeparator } from "./support.ts";

/** Testing this many simplices costs about as much as the linear program that one of them may save. */
const MAX_CACHED_SIMPLICES = 32;
/** A row with a larger barycentric coordinate may be a duplicate of that vertex. */
const MAX_INTERIOR_WEIGHT = 0.99;
/** Rows that agree to this fraction of each column's magnitude are duplicates. */
const DUPLICATE_TOLERANCE = 4 * ROUNDING;

/** The first row in `order` that is a vertex, or −1. A duplicate of a vertex is a vertex. */
export function findFirstVertex(table: DenseMatrix, order: ArrayLike<number>): number {
  const hull = new InnerHull(table);
  for (let t = 0; t < order.length; t++) if (hull.isVertex(order[t])) return order[t];
  return -1;
}

export function filterVertices(table: DenseMatrix, rows: readonly number[]): number[] {
  const hull = new InnerHull(table);
  return rows.filter((row) => hull.isVertex(row));
}

/** An inner approximation of the convex hull, which gains an extreme row whenever it excludes a tested row. */
class InnerHull {
  readonly #table: DenseMatrix;
  readonly #scaling: ColumnScaling;
  readonly #axes: Int32Array;
  readonly #extremeRows: number[] = [];
  /** Simplices that contained earlier rows, most recently used first. */
  readonly #simplices: BasisMatrix[] = [];
  readonly #point: Float64Array;
  readonly #weights: Float64Array;

  constructor(table: DenseMatrix) {
    this.#table = table;
    this.#scaling = computeScaling(table);
    this.#axes = computeAffineHull(table).independent;
    this.#point = new Float64Array(this.#axes.length + 1);
    this.#weights = new Float64Array(this.#axes.length + 1);
  }

  isVertex(row: number): boolean {
    if (this.#isInCachedSimplex(row)) return false;
    for (let direction = this.#separateRow(row); direction; direction = this.#separateRow(row)) {
      const scores = multiplyCentred(this.#table, this.#scaling.centre, direction);
      let best = -1;
      for (let i = 0; i < scores.length; i++)
        if ((best < 0 || scores[i] > scores[best]) && this.#areDistinct(i, row)) best = i;
      if (best < 0 || this.#extremeRows.includes(best)) return true;
      this.#extremeRows.push(best);
    }
    return false;
  }

  /** A direction that separates the row from the other known extreme rows. If they contain it, caches their simplex. */
  #separateRow(row: number): Float64Array | undefined {
    const scaling = this.#scaling;
    const others = this.#extremeRows.filter((i) => this.#areDistinct(i, row));
    const target = addScaled(getRow(this.#table, row), -1, scaling.centre);
    if (others.length === 0) return target.fill(0);
    const table = selectRows(this.#table, others);
    const base = new Float64Array(others.length);
    const capacities = base.map(() => UNBOUNDED_CAPACITY);
    const program = { table, scaling, base, capacities, mass: 1, minMeans: target, maxMeans: target };
    const solution = solveProgram(relaxProgram(program), { columns: listColumns(table) });
    const vertices = others.filter((_, t) => solution.z[t] > 0);
    if (solution.status === "converged" && vertices.length === this.#point.length) {
      const columns = vertices.map((i) => this.#computeCoordinates(i).slice());
      this.#simplices.unshift(new BasisMatrix(vertices.length, columns));
      this.#simplices.splice(MAX_CACHED_SIMPLICES);
    }
    return findSeparator(program, solution);
  }

  #isInCachedSimplex(row: number): boolean {
    const point = this.#computeCoordinates(row);
    const index = this.#simplices.findIndex((basis) => {
      basis.solveSystem(point, this.#weights);
      return this.#weights.every((weight) => weight >= -EPSILON && weight <= MAX_INTERIOR_WEIGHT);
    });
    if (index > 0) this.#simplices.unshift(...this.#simplices.splice(index, 1));
    return index >= 0;
  }

  /** Homogeneous coordinates in the affine hull, valid until the next call. */
  #computeCoordinates(row: number): Float64Array {
    const { data, columns } = this.#table;
    this.#point.fill(1);
    this.#axes.forEach((j, r) => {
      this.#point[r] = (data[row * columns + j] - this.#scaling.centre[j]) / getRadius(this.#scaling, j);
    });
    return this.#point;
  }

  #areDistinct(a: number, b: number): boolean {
    const { data, columns } = this.#table;
    for (let j = 0; j < columns; j++) {
      const tolerance = DUPLICATE_TOLERANCE * this.#scaling.magnitudes[j];
      if (Math.abs(data[a * columns + j] - data[b * columns + j]) > tolerance) return true;
    }
    return false;
  }
}
