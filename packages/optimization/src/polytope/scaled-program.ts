// Converts a moment program to the boxed form of the dual simplex method, scaled exactly by powers of two.

import type { DenseMatrix } from "@gefkit/numerics";
import {
  dot,
  EPSILON,
  findMaxAbs,
  multiplyCentred,
  requireConvergence,
  type SolverResult,
} from "@gefkit/numerics";
import { type BoxedProgram, estimateProductError } from "../linear/boxed-program.ts";
import { DualSimplex } from "../linear/dual-simplex.ts";
import { getRadius } from "./column-scaling.ts";
import { computeCentredMean, type MomentProgram } from "./moment-program.ts";

/** The bounds of the shift along a ray. Attaining the lower one proves that the intervals are in the interior. */
export const [MIN_SHIFT, MAX_SHIFT] = [-1 / 4, 2];
/** Keeps the scale factor of a subnormal column finite. */
const MIN_EXPONENT = -1000;
export const THIN_HULL_ADVICE =
  "the hull of the statistic is too thin to resolve, so drop nearly collinear columns";

/** With neither `scores` nor `ray`, it is a feasibility problem. */
export interface LinearObjective {
  /** The columns whose intervals are enforced. */
  readonly columns: number[];
  /** Maximize scores·z. */
  readonly scores?: Float64Array;
  /** Or translate the intervals by shift·ray, and minimize the shift. */
  readonly ray?: Float64Array;
}

/** The status is "converged" or "infeasible"; it and the other common fields are those of the last simplex run. */
export interface ProgramSolution extends SolverResult {
  readonly z: Float64Array;
  readonly shift: number;
  /**
   * A row is at capacity if score − multipliers·(φ − centre) is above `threshold`, and at 0 if it is below.
   * If the program is infeasible, −multipliers points from its attainable means to its intervals.
   */
  readonly multipliers: Float64Array;
  readonly threshold: number;
  /** The rounding error of a reduced cost. */
  readonly costError: number;
}

/** The variables are z, the shift, the negated mean of each column, and an artificial 0 in Σz = mass. */
export class ScaledProgram {
  readonly #program: MomentProgram;
  readonly #columns: number[];
  readonly #scales: Float64Array;
  readonly #ray: Float64Array | undefined;
  readonly #rhs: Float64Array;
  #simplex: DualSimplex | undefined;

  constructor(program: MomentProgram, { columns, ray }: LinearObjective) {
    const baseMean = computeCentredMean(program, program.base);
    const scales = new Float64Array(columns.map((j) => computeScale(getRadius(program.scaling, j))));
    this.#program = program;
    this.#columns = columns;
    this.#scales = scales;
    this.#ray = ray && new Float64Array([...columns.map((j, r) => -ray[j] * scales[r]), 0]);
    this.#rhs = new Float64Array([...columns.map((j, r) => -baseMean[j] * scales[r]), program.mass]);
  }

  /** Solves the program restricted to `table`. The rows of the previous call must come last, for the warm start. */
  solveRestricted(table: DenseMatrix, capacities: Float64Array, scores?: Float64Array): ProgramSolution {
    const costScale = scores ? computeScale(findMaxAbs(scores) || 1) : 1;
    const boxed = this.#createBoxed(table, capacities);
    if (scores) for (let i = 0; i < table.rows; i++) boxed.costs[i] = scores[i] * costScale;
    this.#simplex = new DualSimplex(boxed, this.#simplex);
    const result = this.#simplex.solve();
    const { status, iterationCount, residual, x } = result;
    if (status !== "infeasible") requireConvergence("The dual simplex method", result, THIN_HULL_ADVICE);
    const duals = result.duals.map((y) => y / costScale);
    return {
      status,
      iterationCount,
      residual,
      z: x.subarray(0, table.rows),
      shift: x[table.rows],
      multipliers: this.#unscaleDuals(duals, new Float64Array(table.columns)),
      threshold: duals[this.#columns.length],
      costError:
        estimateProductError(duals) + (scores && status === "converged" ? EPSILON ** 2 / costScale : 0),
    };
  }

  #unscaleDuals(y: Float64Array, out: Float64Array): Float64Array {
    for (let r = 0; r < this.#columns.length; r++) out[this.#columns[r]] = y[r] * this.#scales[r];
    return out;
  }

  #createBoxed(table: DenseMatrix, capacities: Float64Array): BoxedProgram {
    const { scaling, minMeans, maxMeans } = this.#program;
    const { data, rows: n, columns: width } = table;
    const [columns, scales, ray] = [this.#columns, this.#scales, this.#ray];
    const massRow = columns.length;
    const costs = new Float64Array(n + columns.length + 2);
    const lower = new Float64Array(costs.length);
    const upper = new Float64Array(costs.length);
    upper.set(capacities);
    if (ray) [costs[n], lower[n], upper[n]] = [-1, MIN_SHIFT, MAX_SHIFT];
    columns.forEach((j, r) => {
      lower[n + 1 + r] = -maxMeans[j] * scales[r];
      upper[n + 1 + r] = -minMeans[j] * scales[r];
    });
    const direction = new Float64Array(width);

    const copyColumn = (v: number, out: Float64Array) => {
      if (v > n) out.fill(0)[v - n - 1] = 1;
      else if (v === n) out.set(ray ?? []);
      else {
        for (let r = 0; r < massRow; r++)
          out[r] = (data[v * width + columns[r]] - scaling.centre[columns[r]]) * scales[r];
        out[massRow] = 1;
      }
    };
    const multiplyTransposed = (y: Float64Array, out: Float64Array) => {
      multiplyCentred(table, scaling.centre, this.#unscaleDuals(y, direction), out);
      for (let i = 0; i < n; i++) out[i] += y[massRow];
      out[n] = ray ? dot(ray, y) : 0;
      out.set(y, n + 1);
    };
    return { costs, lower, upper, rhs: this.#rhs, copyColumn, multiplyTransposed };
  }
}

/** The power of two that scales `magnitude` into (1/2, 1]. */
function computeScale(magnitude: number): number {
  return 2 ** -Math.max(MIN_EXPONENT, Math.ceil(Math.log2(magnitude)));
}
