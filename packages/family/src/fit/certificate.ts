// Certifies that a target is in the relative interior of the convex hull of the rows, without linear programming: a
// weighted least-squares correction of approximate masses meets it exactly and keeps them strictly feasible.
import {
  addScaled,
  type CheckedTable,
  computeGramMatrix,
  type DenseMatrix,
  dot,
  EPSILON,
  getRow,
  multiplyCentred,
  multiplyCentredTransposed,
  PivotedCholesky,
  scaleVector,
  selectEntries,
  selectRows,
  sum,
} from "@gefkit/numerics";
import { type FitProblem, getColumnRounding } from "./problem.ts";
import { drawStratifiedSample } from "./sample.ts";

const RANK_TOLERANCE = 1e-11;
/** The least pivot only estimates the condition number of G, so the correction may use only this much capacity. */
const MAX_RELATIVE_CORRECTION = 1e-2;

/** The rows that a fit may give mass to: all of a problem's, or those on a face. */
export interface RowSubset {
  readonly table: CheckedTable;
  readonly measure: Float64Array | undefined;
  /** The number of columns known to equal their target in every one of these rows. */
  readonly constantColumnCount: number;
}

/**
 * True only if every mean within rounding of the target is interior. The masses have moment residual `residual`,
 * and mass i can move by capacities[i] either way; none may need to move by more than `accuracy` times that.
 *
 * With x_i = (φ_i − v, 1) and G = Σ c_i x_i x_iᵀ, moving each mass by −c_i x_iᵀG⁻¹r removes the residual r. That is
 * within the capacity c_i if |r|·|x_i| < 1 in the G⁻¹ norm. Any rows suffice, so a sample is tried first.
 */
export function isProvablyInterior(
  problem: FitProblem,
  residual: Float64Array,
  capacities: Float64Array,
  subset: RowSubset = { table: problem.table, measure: undefined, constantColumnCount: 0 },
  influential: readonly number[] = [],
  accuracy = 1,
): boolean {
  const { table, target } = problem;
  const dimension = table.columns + 1;
  const isCertifiedByRows = (rows: DenseMatrix, weights: Float64Array) => {
    const system = factorNormalEquations(rows, target, weights);
    const { moments, factor } = system;
    if (factor.rank === 0) return false;
    // Each null direction of G must be one of the whole hull. Uneven weights may leave those directions too
    // inaccurate to verify, so unit weights are tried too.
    const hasHullNullSpace = (other: NormalEquations) => {
      const isNull = (j: number) => isNullDirection(computeNullDirection(other, j), problem, subset);
      return other.factor.rank === factor.rank && other.factor.order.subarray(factor.rank).every(isNull);
    };
    const spansHull =
      factor.rank >= dimension - subset.constantColumnCount ||
      hasHullNullSpace(system) ||
      hasHullNullSpace(factorNormalEquations(rows, target, weights.map(Math.sign)));
    if (!spansHull) return false;

    const whitened = factor.solveLower(residual);
    const norm = Math.sqrt(dot(whitened, whitened));
    const estimateAxisNorm = (j: number) =>
      1 / Math.sqrt(moments.data[j * (dimension + 1)] * factor.minPivot);
    let [rounding, maxRowNorm] = [0, estimateAxisNorm(table.columns)];
    for (const j of factor.order.subarray(1, factor.rank)) {
      rounding += 4 * getColumnRounding(table, j) * estimateAxisNorm(j);
      maxRowNorm += (table.maxima[j] - table.minima[j]) * estimateAxisNorm(j);
    }
    return (norm + rounding) * maxRowNorm < MAX_RELATIVE_CORRECTION && norm * maxRowNorm < accuracy;
  };

  const rowCount = subset.table.rows;
  const sampleSize = Math.max(100 + 5 * table.columns, rowCount >> 7);
  if (2 * (sampleSize + influential.length) < rowCount) {
    // A repeated row counts its capacity twice, which MAX_RELATIVE_CORRECTION allows for.
    const rows = drawStratifiedSample(rowCount, sampleSize, influential);
    if (isCertifiedByRows(selectRows(subset.table, rows), selectEntries(capacities, rows))) return true;
  }
  return isCertifiedByRows(subset.table, capacities);
}

type NormalEquations = ReturnType<typeof factorNormalEquations>;

function factorNormalEquations(rows: DenseMatrix, target: Float64Array, weights: Float64Array) {
  const moments = computeGramMatrix(rows, target, weights);
  const factor = new PivotedCholesky(moments, RANK_TOLERANCE, rows.columns);
  return { rows, target, weights, moments, factor };
}

/** The null direction of dependent column j, with one step of iterative refinement for the normal equations. */
function computeNullDirection({ rows, target, weights, moments, factor }: NormalEquations, j: number) {
  const estimate = scaleVector(-1, factor.solve(getRow(moments, j)));
  estimate[j] = 1;
  const heights = multiplyCentred(rows, target, estimate);
  for (let i = 0; i < heights.length; i++) heights[i] *= weights[i];
  const defect = Float64Array.of(...multiplyCentredTransposed(rows, target, heights), sum(heights));
  return addScaled(estimate, -1, factor.solve(defect)).subarray(0, -1);
}

/** Whether direction·(φ_i − v) is 0, to rounding, in every row of positive measure. */
function isNullDirection(
  direction: Float64Array,
  problem: FitProblem,
  { table, measure }: RowSubset,
): boolean {
  const terms = direction.map((x, j) => Math.abs(x) * getColumnRounding(problem.table, j));
  const rounding = 2 * sum(terms);
  const isOrthogonal = (vector: Float64Array) => {
    const heights = multiplyCentred(table, problem.target, vector);
    for (let i = 0; i < heights.length; i++)
      if (Math.abs(heights[i]) > rounding && measure?.[i] !== 0) return false;
    return true;
  };
  // An entry that is rounding noise on a sample would be amplified by extreme rows outside the sample.
  const denoised = direction.map((x, j) => (terms[j] > 256 * EPSILON * rounding ? x : 0));
  return isOrthogonal(denoised) || isOrthogonal(direction);
}
