import { type DenseMatrix, PivotedCholesky } from "@gefkit/numerics";

const RANK_TOLERANCE = 1e-13;

/**
 * Factors a Hessian from differences, which may be singular or indefinite, after adding `ridge` to its
 * diagonal, or as many times more as makes it positive definite.
 */
export function factorizeWithRidge(
  { data, rows }: DenseMatrix,
  ridge: (j: number) => number,
): PivotedCholesky {
  const finite = data.map((entry) => (Number.isFinite(entry) ? entry : 0));
  for (let multiplier = 1; ; multiplier *= 16) {
    const ridged = finite.slice();
    for (let j = 0; j < rows; j++) ridged[j * (rows + 1)] += multiplier * ridge(j);
    // The factorization assumes a positive diagonal.
    if (multiplier < Infinity && ridged.some((entry, index) => index % (rows + 1) === 0 && !(entry > 0)))
      continue;
    const factor = new PivotedCholesky({ data: ridged, rows, columns: rows }, RANK_TOLERANCE);
    if (factor.rank === rows || multiplier === Infinity) return factor;
  }
}
