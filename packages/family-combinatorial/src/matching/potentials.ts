// Weighted least squares over the rows and columns of a square matrix: the Newton step of matrix scaling.
import { createMatrix, createUnitVector, type DenseMatrix, getRow } from "@gefkit/numerics";
import { subtractPotentials } from "./assignment.ts";

/**
 * The α and β for which flows_ij − weights_ij·(α_i + β_j) sums to 0 along every row and column. O(n³).
 *
 * Rows and columns are the nodes of a network, and are eliminated by the star–mesh transform. Flows stay on
 * their edges and are never summed at a node, so a link of weight 1e-200 between two heavy clusters is
 * balanced as accurately as the clusters are. A Cholesky factor would lose it below 1e-16.
 */
export function solvePotentials(weights: Float64Array, flows: Float64Array, n: number): Float64Array {
  // The edges between columns j < l, on which the unknown is −β_j + β_l.
  const [meshWeights, meshFlows] = [new Float64Array(n * n), new Float64Array(n * n)];
  const totals = new Float64Array(2 * n);
  for (let i = 0; i < n; i++) totals[i] = eliminateNode(weights, flows, i * n, 0, n, meshWeights, meshFlows);
  for (let j = 0; j < n; j++)
    totals[n + j] = eliminateNode(meshWeights, meshFlows, j * n, j + 1, n, meshWeights, meshFlows);

  const potentials = new Float64Array(2 * n);
  const recoverPotential = (
    w: Float64Array,
    f: Float64Array,
    start: number,
    first: number,
    total: number,
  ) => {
    let netFlow = 0;
    for (let j = first; j < n; j++) netFlow += f[start + j] - w[start + j] * potentials[n + j];
    return total > 0 ? netFlow / total : 0;
  };
  for (let j = n - 1; j >= 0; j--)
    potentials[n + j] = -recoverPotential(meshWeights, meshFlows, j * n, j + 1, totals[n + j]);
  for (let i = 0; i < n; i++) potentials[i] = recoverPotential(weights, flows, i * n, 0, totals[i]);
  return potentials;
}

/** Replaces one node's edges to the columns from `first` on by edges among those. Returns their weight. */
function eliminateNode(
  weights: Float64Array,
  flows: Float64Array,
  start: number,
  first: number,
  n: number,
  meshWeights: Float64Array,
  meshFlows: Float64Array,
): number {
  let total = 0;
  for (let j = first; j < n; j++) total += weights[start + j];
  if (total === 0) return 0;
  for (let j = first; j < n; j++) {
    const fraction = weights[start + j] / total;
    const flow = flows[start + j] / total;
    for (let l = j + 1; l < n; l++) {
      meshWeights[j * n + l] += fraction * weights[start + l];
      meshFlows[j * n + l] += fraction * flows[start + l] - flow * weights[start + l];
    }
  }
  return total;
}

/** α_i + β_j, as a matrix. */
export function expandPotentials(potentials: Float64Array): Float64Array {
  const n = potentials.length / 2;
  const result = new Float64Array(n * n);
  for (let i = 0; i < n; i++)
    for (let j = 0; j < n; j++) result[i * n + j] = potentials[i] + potentials[n + j];
  return result;
}

/** The sum of each row, then of each column. */
export function computeMargins(matrix: Float64Array, n: number): Float64Array {
  const sums = new Float64Array(2 * n);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) {
      sums[i] += matrix[i * n + j];
      sums[n + j] += matrix[i * n + j];
    }
  }
  return sums;
}

/** How a doubly stochastic matrix responds to its scores, when each entry alone would move at its rate. O(n⁵). */
export function computeScalingJacobian(rates: Float64Array, n: number): DenseMatrix {
  const hessian = createMatrix(n * n, n * n);
  rates.forEach((rate, s) => {
    if (rate === 0) return;
    const unit = createUnitVector(n * n, s);
    const potentials = solvePotentials(rates, new Float64Array(n * n).fill(rate, s, s + 1), n);
    getRow(hessian, s).set(subtractPotentials(unit, potentials).map((x, t) => rates[t] * x));
  });
  return hessian;
}
