// Dot products as if in twice the working precision, at about five times the cost: Ogita, Rump and Oishi's Dot2.
import type { DenseMatrix } from "./table.ts";
import { computeSumError } from "./vector.ts";

/** Veltkamp's constant, which splits a float into two halves whose products are exact. */
const SPLITTER = 2 ** 27 + 1;

/** b − tail − Σ matrix[start + s·stride]·x[s], where `tail` is a correction smaller than an ulp of b. */
export function computeCompensatedResidual(
  b: number,
  matrix: Float64Array,
  start: number,
  stride: number,
  x: Float64Array,
  tail = 0,
): number {
  let high = b;
  let low = -tail;
  for (let s = 0, k = start; s < x.length; s++, k += stride) {
    const left = -matrix[k];
    const right = x[s];
    const product = left * right;
    const leftHigh = SPLITTER * left - (SPLITTER * left - left);
    const rightHigh = SPLITTER * right - (SPLITTER * right - right);
    const leftLow = left - leftHigh;
    const rightLow = right - rightHigh;
    low += leftHigh * rightHigh - product + leftHigh * rightLow + leftLow * rightHigh + leftLow * rightLow;
    const next = high + product;
    low += computeSumError(high, product, next);
    high = next;
  }
  return high + low;
}

/** (φ_i − centre)·θ for each row φ_i, accurate under cancellation. */
export function multiplyCompensated(
  { data, rows, columns }: DenseMatrix,
  centre: Float64Array,
  theta: Float64Array,
): Float64Array {
  const base = -computeCompensatedResidual(0, centre, 0, 1, theta);
  const tail = computeCompensatedResidual(base, centre, 0, 1, theta);
  const scores = new Float64Array(rows);
  for (let i = 0; i < rows; i++)
    scores[i] = 0 - computeCompensatedResidual(base, data, i * columns, 1, theta, tail);
  return scores;
}

/** Σ weights_i·(φ_i − centre), accurate under cancellation. */
export function multiplyTransposedCompensated(
  { data, columns }: DenseMatrix,
  centre: Float64Array,
  weights: Float64Array,
): Float64Array {
  const one = Float64Array.of(1);
  const high = -computeCompensatedResidual(0, one, 0, 0, weights);
  const total = Float64Array.of(high, -computeCompensatedResidual(high, one, 0, 0, weights));
  return centre.map((_, j) => {
    const base = -computeCompensatedResidual(0, centre, j, 0, total);
    return (
      0 -
      computeCompensatedResidual(
        base,
        data,
        j,
        columns,
        weights,
        computeCompensatedResidual(base, centre, j, 0, total),
      )
    );
  });
}
