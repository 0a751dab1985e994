// Solves Newton systems with Levenberg–Marquardt damping, by pivoted Cholesky factorization. The cumulant's Hessian
// is singular where few outcomes have mass, and has a condition number of up to 1e30 near the boundary. There it is
// formed a second time, in coordinates whitened by the first factorization.
import type { ConjugateHessian, Optimum } from "@gefkit/entropy";
import {
  addScaled,
  createMatrix,
  createUnitVector,
  type DenseMatrix,
  findMaxAbs,
  getRow,
  multiplyCentred,
  multiplyCentredTransposed,
  PivotedCholesky,
  scaleVector,
} from "@gefkit/numerics";
import { computeTableHessian } from "../finite/statistic.ts";
import { type FitProblem, getColumnScale } from "./problem.ts";
import type { LinearSolver } from "./slack.ts";

/** Below this pivot, the computed H has too few correct digits in its small eigenvalues. */
const MIN_ACCURATE_PIVOT = 1e-11;
/** The least damping of a diagonal entry, relative to it, per dimension. */
const MIN_RELATIVE_DAMPING = 1e-14;
/** Squares of column scales within these limits neither overflow nor underflow. */
const MIN_SCALE = 1e-100;
const MAX_SCALE = 1e100;

export type DampedHessian = ReturnType<typeof createDampedHessian>;

export function createDampedHessian(
  problem: FitProblem,
  curvature: ConjugateHessian,
  columns: readonly number[],
) {
  const { table, target } = problem;
  const scales = columns.map((j) => getColumnScale(problem, j));
  const createScaledAxes = (active: readonly number[]) => {
    const axes = createMatrix(active.length, table.columns);
    active.forEach((j, s) => {
      axes.data[s * table.columns + j] = 1 / getColumnScale(problem, j);
    });
    return axes;
  };
  // It is faster to scale H after forming it.
  const hessian = scales.some((scale) => scale < MIN_SCALE || scale > MAX_SCALE)
    ? computeTableHessian(table, target, curvature, createScaledAxes(columns))
    : selectSubmatrix(computeTableHessian(table, target, curvature), columns, scales);
  const maxDiagonal = Math.max(...columns.map((_, s) => hessian.data[s * (columns.length + 1)]));

  /** Returns g ↦ −(H + damping·S²)⁻¹g in the `active` columns, 0 in the others. S holds the column scales. */
  function factorSystem(active: readonly number[], damping: number): LinearSolver {
    const dimension = active.length;
    const origin = new Float64Array(table.columns);
    if (dimension === 0) return () => origin;
    const createSolver = (basis: DenseMatrix, cholesky: PivotedCholesky) => (gradient: Float64Array) =>
      multiplyCentredTransposed(
        basis,
        origin,
        scaleVector(-1, cholesky.solve(multiplyCentred(basis, origin, gradient))),
      );

    const indices = active.map((j) => columns.indexOf(j));
    const damped = selectSubmatrix(hessian, indices);
    for (let offset = 0; offset < damped.data.length; offset += dimension + 1)
      damped.data[offset] += Math.max(damping, MIN_RELATIVE_DAMPING * dimension * damped.data[offset]);
    const axes = createScaledAxes(active);
    const initialFactor = new PivotedCholesky(damped, 0);
    const { rank } = initialFactor;
    if (rank === 0 || (rank === dimension && initialFactor.minPivot > MIN_ACCURATE_PIVOT))
      return createSolver(axes, initialFactor);

    const whitening = createMatrix(rank, dimension);
    const basis = createMatrix(rank, table.columns);
    for (let s = 0; s < rank; s++) {
      const direction = initialFactor.solveUpper(createUnitVector(rank, s));
      getRow(whitening, s).set(direction);
      getRow(basis, s).set(multiplyCentredTransposed(axes, origin, direction));
    }
    const refined = computeTableHessian(table, target, curvature, basis);
    for (let s = 0; s < rank; s++) {
      const overlaps = multiplyCentred(whitening, new Float64Array(dimension), getRow(whitening, s));
      getRow(refined, s).set(addScaled(getRow(refined, s), damping, overlaps));
    }
    return createSolver(basis, new PivotedCholesky(refined, 0));
  }

  // A change of `thetaScale` in the scaled θ moves the mean by about one standard deviation.
  return { thetaScale: maxDiagonal > 0 ? 1 / maxDiagonal : 1, factorSystem };
}

/** The principal submatrix on `indices`, with each row and column divided by its scale. */
function selectSubmatrix(
  { data, columns }: DenseMatrix,
  indices: readonly number[],
  scales = indices.map(() => 1),
) {
  const submatrix = createMatrix(indices.length, indices.length);
  for (let s = 0, offset = 0; s < indices.length; s++)
    for (let t = 0; t < indices.length; t++)
      submatrix.data[offset++] = data[indices[s] * columns + indices[t]] / (scales[s] * scales[t]);
  return submatrix;
}

/**
 * The Hessian of F*, in which each outcome at a bound has the curvature of a log barrier at its multiplier, so that
 * steps anticipate its return to the support. `barrier` must vanish as the fit converges.
 */
export function addBarrierCurvature(optimum: Optimum, barrier: number): ConjugateHessian {
  const curvature = optimum.computeHessian("none");
  if ("matrix" in curvature || !(barrier > 0) || !curvature.weights.includes(0)) return curvature;
  const maxWeight = findMaxAbs(curvature.weights) || Infinity;
  const weights = optimum.computeMultipliers();
  for (let i = 0; i < weights.length; i++)
    weights[i] = weights[i] === 0 ? curvature.weights[i] : Math.min(barrier / weights[i] ** 2, maxWeight);
  return { weights, pivot: curvature.pivot };
}
