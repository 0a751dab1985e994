// The Hessian model of the quasi-Newton method: a subsampled Hessian, factored, with BFGS updates.
import { addScaled, computeGramMatrix, type DenseMatrix, dot, PivotedCholesky } from "@gefkit/numerics";
import type { DualObjective } from "./dual-objective.ts";
import { resampleByImportance } from "./sample.ts";

const RANK_TOLERANCE = 1e-11;

/** Applies the inverse by the two-loop recursion. Collinear and inactive columns get a step of 0. */
export class InverseHessian {
  readonly #factor: PivotedCholesky;
  readonly #inactive: readonly number[];
  readonly #pairs: { step: Float64Array; change: Float64Array; curvature: number }[] = [];

  /** Overwrites `hessian`. Its last coordinate, the total mass, is the first pivot, so it is never dropped. */
  constructor(hessian: DenseMatrix, inactive: readonly number[]) {
    for (const j of inactive) hessian.data[j * (hessian.rows + 1)] = 0;
    this.#factor = new PivotedCholesky(hessian, RANK_TOLERANCE, hessian.rows - 1);
    this.#inactive = inactive;
  }

  /** The numerical rank, plus the number of inactive columns. */
  get rank(): number {
    return this.#factor.rank + this.#inactive.length;
  }

  hasInactiveSet(inactive: readonly number[]): boolean {
    return inactive.length === this.#inactive.length && inactive.every((j, s) => j === this.#inactive[s]);
  }

  addSecantPair(step: Float64Array, change: Float64Array): void {
    const curvature = dot(step, change);
    if (curvature > 0) this.#pairs.push({ step, change, curvature });
  }

  solveSystem(gradient: Float64Array, pairCount = this.#pairs.length): Float64Array {
    if (pairCount === 0) return this.#factor.solve(gradient);
    const { step, change, curvature } = this.#pairs[pairCount - 1];
    const coefficient = dot(step, gradient) / curvature;
    const inner = this.solveSystem(addScaled(gradient, -coefficient, change), pairCount - 1);
    return addScaled(inner, coefficient - dot(change, inner) / curvature, step);
  }
}

/** The Hessian of the dual objective, estimated from about `sampleSize` rows by importance sampling. */
export function estimateHessian(dual: DualObjective, rates: Float64Array, rate: number, sampleSize: number) {
  const { table, target, influential = [] } = dual;
  if (sampleSize >= table.rows) return computeGramMatrix(table, target, rates);
  const weights = rates.slice();
  for (const i of influential) weights[i] = 0;
  resampleByImportance(weights, rate / sampleSize, sampleSize / table.rows / 8);
  for (const i of influential) weights[i] = rates[i];
  return computeGramMatrix(table, target, weights);
}

/** Enough rows for an accurate Hessian that costs about one pass; all rows, unless sampling saves much. */
export function chooseHessianSampleSize({ rows, columns }: DenseMatrix): number {
  const size = Math.max(500, 20 * columns, Math.floor((rows * 8) / (columns + 12)));
  return 4 * size < rows || (columns > 32 && 2 * size < rows) ? size : rows;
}

/** Whether a new Hessian should save more passes than it costs, at the last rate of convergence. */
export function shouldRecomputeHessian(
  { rows, columns }: DenseMatrix,
  sampleSize: number,
  stepNorm: number,
  previousNorm: number,
  tolerance: number,
): boolean {
  const predictPassCount = (ratio: number) => Math.ceil(Math.log(tolerance / stepNorm) / Math.log(ratio));
  const error = stepNorm + Math.sqrt(columns / sampleSize - columns / rows);
  const cost = 1 + ((columns / 15) * sampleSize) / rows;
  return error < 0.5 && predictPassCount(stepNorm / previousNorm) > cost + predictPassCount(error);
}
