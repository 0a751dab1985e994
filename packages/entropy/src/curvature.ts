import { assertWithinLimit, createMatrix, type DenseMatrix, scaleVector, sum } from "@gefkit/numerics";
import type { ConjugateHessian } from "./oracle.ts";

/** The conjugate's Hessian diag(w) − wwᵀ/Σw of a separable entropy. The pivot w/Σw is computed lazily. */
export class SeparableHessian {
  readonly isMean = true;
  readonly weights: Float64Array;
  readonly #rates: Float64Array;
  #pivot: Float64Array | undefined;

  constructor(rates: Float64Array, scale: number) {
    this.weights = scale === 1 ? rates : scaleVector(1 / scale, rates);
    this.#rates = rates;
  }

  get pivot(): Float64Array {
    this.#pivot ??= scaleVector(1 / sum(this.#rates), this.#rates);
    return this.#pivot;
  }
}

/** The Hessian of F* as a dense matrix. O(n²). */
export function toDenseHessian(curvature: ConjugateHessian): DenseMatrix {
  if ("matrix" in curvature) return curvature.matrix;
  const { weights, pivot } = curvature;
  const n = weights.length;
  assertWithinLimit("cells", "The Hessian", n * n);
  const table = createMatrix(n, n);
  const total = sum(weights);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < i; j++) {
      const entry =
        total < Infinity
          ? pivot[i] * (total * pivot[j] - weights[j]) - weights[i] * pivot[j]
          : computeUnboundedEntry(weights, pivot, i, j);
      table.data[i * n + j] = table.data[j * n + i] = entry;
    }
  }
  // Rows sum to 0. Taking the diagonal from that avoids p(1 − p), which cancels for p near 1.
  for (let i = 0; i < n; i++) table.data[i * n + i] = 0 - sum(table.data.subarray(i * n, (i + 1) * n));
  return table;
}

/** An off-diagonal entry when some weight is infinite. It is −Infinity if both outcomes are on linear pieces of f. */
function computeUnboundedEntry(weights: Float64Array, pivot: Float64Array, i: number, j: number): number {
  return pivot[i] + pivot[j] === 0 ? 0 : -Math.min(weights[i], weights[j]) * Math.max(pivot[i], pivot[j]);
}
