// The affine hull of a table's rows: rank-revealing Gram–Schmidt on the Gram matrix, with reorthogonalization.
import {
  addScaled,
  computeGramMatrix,
  createMatrix,
  createOnes,
  createUnitVector,
  type DenseMatrix,
  dot,
  multiplyCentred,
  scaleVector,
  stackRows,
} from "@gefkit/numerics";
import {
  type ColumnScaling,
  computeRanges,
  computeScaling,
  estimateScoreError,
  listColumns,
  ROUNDING,
} from "./column-scaling.ts";
import { GramSchmidt, type ResidualColumn } from "./gram-schmidt.ts";

export interface AffineHull {
  /** The mean of the rows. */
  readonly origin: Float64Array;
  /** One direction per row. The coordinates basis·(φ − origin) are approximately uncorrelated, with variance 1. */
  readonly basis: DenseMatrix;
  /** Columns that suffice as coordinates; `basis` is zero in all others. */
  readonly independent: Int32Array;
  /** Each column's maximum absolute value, to which its rounding error is relative. */
  readonly magnitudes: Float64Array;
}

/** Each pass resolves at least four more digits, so that from the fifth on only rounding error remains. */
const MAX_PASSES = 6;
/** Columns whose magnitudes have decimal exponents below this can be squared without scaling. */
const MAX_UNSCALED_EXPONENT = 100;

/**
 * The affine hull of the rows whose `mask` is 1 (all by default; at least one). It keeps every direction that varies
 * by more than the rounding error of its columns. Costs one Gram matrix, another for each four digits that nearly
 * collinear columns share, and one product with the table for each constant direction.
 */
export function computeAffineHull(table: DenseMatrix, mask?: Uint8Array): AffineHull {
  const weights = mask ? new Float64Array(mask) : createOnes(table.rows);
  return computeColumnHull(table, computeScaling(table, weights), weights, listColumns(table));
}

/** The affine hull in the given columns only. Each weight is 0 or 1. */
export function computeColumnHull(
  table: DenseMatrix,
  scaling: ColumnScaling,
  weights: Float64Array,
  columns: number[],
): AffineHull {
  const { minima, maxima, centre, magnitudes } = scaling;
  const isConstant = (j: number) => maxima[j] - minima[j] <= ROUNDING * magnitudes[j];
  let residuals: ResidualColumn[] = columns
    .filter((j) => !isConstant(j))
    .map((column) => ({
      column,
      direction: createUnitVector(table.columns, column, 1 / magnitudes[column]),
    }));
  let origin = centre;
  let scores: Float64Array | undefined;
  const stackDirections = () =>
    stackRows(
      residuals.map(({ direction }) => direction),
      table.columns,
    );

  /** If direction·φ is constant to rounding, moves the origin onto that hyperplane and returns true. */
  const removeIfConstant = ({ column, direction }: ResidualColumn) => {
    scores = multiplyCentred(table, centre, direction, scores);
    const { minima, maxima } = computeRanges({ data: scores, rows: table.rows, columns: 1 }, weights);
    if (maxima[0] - minima[0] > estimateScoreError(direction, magnitudes)) return false;
    // The mean of many rows is off by many ulps, and the origin must lie in the hull.
    const offset = dot(direction, addScaled(origin, -1, centre)) - (minima[0] + maxima[0]) / 2;
    origin[column] -= offset / direction[column];
    return true;
  };
  const canSquare = ({ column }: ResidualColumn) =>
    Math.abs(Math.log10(magnitudes[column])) < MAX_UNSCALED_EXPONENT;

  for (let pass = 1; ; pass++) {
    // Projecting before squaring is slower, but avoids cancellation in residuals and overflow in extreme columns.
    const moments =
      pass === 1 && residuals.every(canSquare)
        ? scaleMoments(computeGramMatrix(table, origin, weights), residuals)
        : computeGramMatrix(table, origin, weights, stackDirections());
    if (pass === 1) origin = extractMean(moments, residuals, scaling);
    const sweep = new GramSchmidt(moments, residuals);
    const whitened: ResidualColumn[] = [];
    const deferred: ResidualColumn[] = [];
    while (sweep.pending.length > 0) {
      const { index, column, direction, deviation, isResolved } = sweep.takePivot();
      const isReliable = isResolved && deferred.length === 0;
      const isVarying = isReliable && deviation > estimateScoreError(direction, magnitudes);
      if (!isVarying && removeIfConstant({ column, direction })) continue;
      if (isReliable) {
        sweep.eliminatePivot(index);
        whitened.push({ column, direction: scaleVector(1 / deviation, direction) });
      } else if (pass < MAX_PASSES) deferred.push({ column, direction });
    }
    residuals = [...whitened, ...deferred];
    if (deferred.length > 0) continue;
    const independent = Int32Array.from(whitened.map(({ column }) => column));
    return { origin, basis: stackDirections(), independent, magnitudes };
  }
}

/** The Gram matrix of the scaled columns `axes` and the constant, from that of all the unscaled columns. */
function scaleMoments({ data, rows: order }: DenseMatrix, axes: ResidualColumn[]): DenseMatrix {
  const indices = [...axes.map(({ column }) => column), order - 1];
  const scales = [...axes.map(({ column, direction }) => direction[column]), 1];
  const moments = createMatrix(indices.length, indices.length);
  for (let a = 0, k = 0; a < indices.length; a++) {
    for (let b = 0; b < indices.length; b++)
      moments.data[k++] = data[indices[a] * order + indices[b]] * scales[a] * scales[b];
  }
  return moments;
}

function extractMean({ data, rows: order }: DenseMatrix, axes: ResidualColumn[], scaling: ColumnScaling) {
  const mean = scaling.centre.slice();
  axes.forEach(({ column }, a) => {
    mean[column] += (data[(order - 1) * order + a] / data[order * order - 1]) * scaling.magnitudes[column];
  });
  return mean;
}
