// Non-negative least squares, by the active-set method of Lawson and Hanson.
import {
  addScaled,
  type DenseMatrix,
  findArgmax,
  getRow,
  multiplyCentred,
  multiplyCentredTransposed,
  UpdatableQR,
} from "@gefkit/numerics";

/**
 * Minimizes ‖Σ weights_i·row_i − target‖ over weights ≥ 0, for rows of unit norm. It updates a QR factorization,
 * because rows of exponentials are too nearly parallel for the normal equations.
 */
export function solveNonnegativeLeastSquares(
  table: DenseMatrix,
  target: Float64Array,
): { weights: Float64Array; residualNorm: number } {
  const origin = new Float64Array(table.columns);
  const factors = new UpdatableQR();
  const passiveSet: number[] = [];
  let weights: Float64Array = new Float64Array(table.rows);
  let residualNorm = Math.hypot(...target);
  for (let iteration = 0, residual = target; iteration < 4 * table.rows + 8; iteration++) {
    const gradient = multiplyCentred(table, origin, factors.projectVector(residual).residual);
    for (const i of passiveSet) gradient[i] = 0;
    const entering = findArgmax(gradient);
    if (!(gradient[entering] > 0 && factors.addColumn(getRow(table, entering), 0))) break;
    passiveSet.push(entering);
    const next = restoreFeasibility(factors, passiveSet, weights, target);
    residual = addScaled(target, -1, multiplyCentredTransposed(table, origin, next));
    if (!(Math.hypot(...residual) < residualNorm)) break;
    [weights, residualNorm] = [next, Math.hypot(...residual)];
  }
  return { weights, residualNorm };
}

/** Moves toward the least-squares solution on the passive set, and removes each row whose weight reaches 0. */
function restoreFeasibility(
  factors: UpdatableQR,
  passiveSet: number[],
  start: Float64Array,
  target: Float64Array,
): Float64Array {
  for (let weights = start; ;) {
    const unconstrained = new Float64Array(start.length);
    factors.solveLeastSquares(target).forEach((weight, s) => {
      unconstrained[passiveSet[s]] = weight;
    });
    const stepLimits = passiveSet.map((i) =>
      unconstrained[i] > 0 ? Infinity : weights[i] / (weights[i] - unconstrained[i]) || 0,
    );
    const maxStep = Math.min(...stepLimits);
    if (maxStep === Infinity) return unconstrained;
    weights = addScaled(weights, maxStep, addScaled(unconstrained, -1, weights));
    const leaving = stepLimits.indexOf(maxStep);
    passiveSet.splice(leaving, 1);
    factors.removeColumn(leaving);
  }
}
