import { PowerGenerator } from "@gefkit/entropy";
import {
  addScaled,
  createInputError,
  type DenseMatrix,
  EPSILON,
  formatList,
  getRow,
  PivotedCholesky,
  scaleVector,
  sum,
  sumWeighted,
  type TableInput,
  validateTable,
  validateVector,
} from "@gefkit/numerics";
import { createOverflowError, createSmoothDivergence, type Divergence } from "./divergence.ts";

/** The accepted asymmetry of a matrix entry, relative to the geometric mean of its two diagonal entries. */
const SYMMETRY_TOLERANCE = 1e-8;

/** ‖x − y‖², from G(x) = ‖x‖². */
export const squaredEuclidean: Divergence = /* @__PURE__ */ createQuadraticDivergence((x) => x);

/** Σ x log(x/y) − x + y on x, y ≥ 0, from G(x) = Σ x log x − x. On distributions it is KL(x ‖ y). */
export const generalizedKL: Divergence = /* @__PURE__ */ createPowerDivergence(
  1,
  (u) => u && u * (Math.log(u) - 1),
  0,
);

/** Σ x/y − log(x/y) − 1 on x, y ≥ 0, from G(x) = −Σ log x. A zero against a zero counts as 0. */
export const itakuraSaito: Divergence = /* @__PURE__ */ createPowerDivergence(0, (u) => -Math.log(u), -1);

/**
 * (x − y)ᵀA(x − y), from G(x) = xᵀAx, for a symmetric positive semidefinite A: the squared Mahalanobis
 * distance when A is an inverse covariance. O(k³) to check A, then O(k²) per call.
 *
 * @example mahalanobis([[2, 1], [1, 2]])([1, 1], [0, 0]) // 6
 */
export function mahalanobis(matrix: TableInput): Divergence {
  const table = validateSemidefinite("matrix", matrix);
  return createQuadraticDivergence((x) => x.map((_, i) => sumWeighted(x, getRow(table, i))), table.rows);
}

function createQuadraticDivergence(apply: (x: Float64Array) => Float64Array, size?: number): Divergence {
  const value = (x: Float64Array) => {
    const form = sumWeighted(x, apply(x));
    if (!Number.isFinite(form))
      throw createInputError(`The quadratic form overflows at [${formatList(x)}]; use smaller numbers.`);
    return Math.max(form, 0);
  };
  const gradient = (x: Float64Array) => scaleVector(2, apply(x));
  return createSmoothDivergence({ value, gradient, divergence: (x, y) => value(addScaled(x, -1, y)) }, size);
}

function createPowerDivergence(alpha: number, f: (u: number) => number, slopeAtOne: number): Divergence {
  const scalar = new PowerGenerator(alpha, f, slopeAtOne, [0, Infinity]);
  const validatePoint = (name: string, x: Float64Array) => validateVector(name, x, x.length, "nonnegative");
  return createSmoothDivergence({
    value: (x) => (x.every((u) => u >= 0) ? sum(x.map(f)) : Infinity),
    gradient: (x) => validatePoint("x", x).map((u) => scalar.computeDerivative(u) + scalar.offset),
    divergence(x, y) {
      validatePoint("y", y);
      const terms = validatePoint("x", x).map((u, i) => scalar.divergence(u, y[i], u - y[i]));
      if (terms.some((term, i) => term === Infinity && (x[i] === 0 || y[i] === 0))) return Infinity;
      const total = sum(terms);
      if (total < Infinity) return total;
      throw createOverflowError(x, y);
    },
  });
}

/** A symmetrized copy, since a computed inverse is symmetric only to rounding. */
function validateSemidefinite(name: string, input: TableInput): DenseMatrix {
  const { data, rows, columns } = validateTable(name, input);
  if (rows !== columns) throw createInputError(`${name} is ${rows} × ${columns}; it must be square.`);
  const roots = Float64Array.from({ length: rows }, (_, i) => Math.sqrt(Math.abs(data[i * rows + i])));
  const createIndefiniteError = () =>
    createInputError(`${name} is not positive semidefinite, so xᵀAx is not convex; use one that is.`);
  const symmetric = data.map((entry, index) => {
    const [i, j] = [Math.floor(index / rows), index % rows];
    const transposed = data[j * rows + i];
    if (entry !== 0 && roots[i] * roots[j] === 0) throw createIndefiniteError();
    if (Math.abs(entry - transposed) <= SYMMETRY_TOLERANCE * roots[i] * roots[j])
      return entry + (transposed - entry) / 2;
    throw createInputError(
      `${name}[${i}][${j}] is ${entry}, but ${name}[${j}][${i}] is ${transposed}; make it symmetric.`,
    );
  });
  // A semidefinite matrix is definite once its diagonal grows by more than rounding.
  const regularized = symmetric.map((entry, index) =>
    index % (rows + 1) ? entry : entry * (1 + 64 * rows * EPSILON) || 1,
  );
  if (new PivotedCholesky({ data: regularized, rows, columns }, 0).rank < rows) throw createIndefiniteError();
  return { data: symmetric, rows, columns };
}
