// The direction-finding quadratic program of the proximal bundle method in superhedge.ts.
import {
  addScaled,
  computeExtent,
  type DenseMatrix,
  dot,
  findArgmax,
  getRow,
  multiplyCentred,
  type PivotedCholesky,
  scaleVector,
  shiftVector,
} from "@gefkit/numerics";
import { Corral, MinNormPointSolver } from "@gefkit/optimization";

/** A cutting plane of the cost, and its linearization error at the current θ. */
export interface Cut {
  readonly gradient: Float64Array;
  readonly error: number;
}

/**
 * The step that minimizes the cuts, the shortfall and ½ stepᵀ·metric·step. Its dual is a minimum-norm point (Wolfe's algorithm), in the inverse
 * metric, over the hull of the differences between a payoff and a cut's gradient, plus each pair's linearization error.
 */
export function solveBundleSubproblem(
  table: DenseMatrix,
  shortfalls: Float64Array,
  cuts: Cut[],
  metric: PivotedCholesky,
  scale: number,
) {
  const slacks = shiftVector(shortfalls, -computeExtent(shortfalls).max);
  const unit = Math.sqrt(scale);
  const toStep = (point: Float64Array) => metric.solveUpper(scaleVector(unit, point));
  const findBestPair = (direction: Float64Array) => {
    const trialStep = toStep(direction);
    const row = findArgmax(addScaled(multiplyCentred(table, cuts[0].gradient, trialStep), 1, slacks));
    const cut =
      cuts[findArgmax(Float64Array.from(cuts, ({ gradient, error }) => -dot(gradient, trialStep) - error))];
    const gap = addScaled(getRow(table, row), -1, cut.gradient);
    return {
      row,
      cut,
      gap,
      point: scaleVector(1 / unit, metric.solveLower(gap)),
      slack: (slacks[row] - cut.error) / scale,
    };
  };
  const first = findBestPair(new Float64Array(metric.rank));
  const corral = new Corral();
  corral.addPoint(first.point);
  const wolfe = new MinNormPointSolver([{ vertex: first, weight: 1 }], corral, scaleVector(-1, first.point));
  if (wolfe.solve((direction) => [findBestPair(direction)]).status !== "converged") return undefined;

  const distribution = new Float64Array(table.rows);
  const activeCuts = new Set<Cut>();
  let [residual, linearizationError]: [Float64Array, number] = [new Float64Array(table.columns), 0];
  for (const { vertex, weight } of wolfe.mixture) {
    activeCuts.add(vertex.cut);
    distribution[vertex.row] += weight;
    residual = addScaled(residual, weight, vertex.gap);
    linearizationError -= weight * scale * vertex.slack;
  }
  const step = metric.solve(residual);
  return {
    step,
    residual,
    predictedDecrease: dot(residual, step) + linearizationError,
    distribution,
    activeCuts: [...activeCuts],
  };
}
