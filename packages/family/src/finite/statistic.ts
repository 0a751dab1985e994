import { type ConjugateHessian, toDenseHessian } from "@gefkit/entropy";
import {
  addScaled,
  type CheckedTable,
  clamp,
  computeCompensatedResidual,
  computeExtent,
  computeGramMatrix,
  computeSoftmaxRowIncrement,
  computeSoftmaxRowMean,
  createInputError,
  createMatrix,
  createUnitVector,
  type DenseMatrix,
  dot,
  type Extent,
  findMaxAbs,
  getRow,
  markConstant,
  multiplyCentred,
  multiplyCentredTransposed,
  multiplyCompensated,
  scaleVector,
} from "@gefkit/numerics";

/** Scores are recomputed in doubled precision if their terms exceed their range by more than this factor. */
const MAX_SCORE_CANCELLATION = 64;
/** Weights whose total is within these limits can be normalized after summation without overflow. */
const MIN_TOTAL_WEIGHT = 1e-100;
const MAX_TOTAL_WEIGHT = 1e100;

export interface Scores {
  readonly scores: Float64Array;
  readonly offset: number;
  /** Their extent, if it is already computed. */
  readonly extent?: Extent;
}

/** The linear map Φ from parameters to scores, and its transpose. */
export interface Statistic {
  readonly rows: number;
  readonly columns: number;
  /** Absent for the identity. */
  readonly table?: CheckedTable;
  /** Φθ = scores + offset. The scores may be θ itself. */
  computeScores(theta: Float64Array): Scores;
  /** Φᵀp. */
  computeMean(p: Float64Array): Float64Array;
  /** ΦᵀHΦ. */
  transformCurvature(curvature: ConjugateHessian): DenseMatrix;
  /** A copy of φ_i. */
  getRow(i: number): Float64Array;
}

/** One column per outcome, as in a complete market. No table is built. */
export function createIdentityStatistic(size: number): Statistic {
  return {
    rows: size,
    columns: size,
    computeScores: (theta) => ({ scores: theta, offset: 0 }),
    computeMean: (p) => p.slice(),
    transformCurvature: toDenseHessian,
    getRow: (i) => createUnitVector(size, i),
  };
}

export class TableStatistic implements Statistic {
  readonly rows: number;
  readonly columns: number;
  readonly table: CheckedTable;
  /** Each column's value nearest to 0. Subtracting it removes an offset, and keeps a payoff of 0 exact. */
  readonly #origin: Float64Array;

  constructor(table: CheckedTable) {
    this.rows = table.rows;
    this.columns = table.columns;
    this.table = table;
    markConstant(table);
    this.#origin = table.minima.map((low, j) => clamp(0, low, table.maxima[j]));
  }

  computeScores(theta: Float64Array): Scores {
    const scores = multiplyCentred(this.table, this.#origin, theta);
    const offset = dot(this.#origin, theta);
    const scoreExtent = computeExtent(scores);
    if (!Number.isFinite(scoreExtent.total + offset))
      throw createInputError(
        `The products of θ with the statistic overflow at max |θ| = ${findMaxAbs(theta)}; use smaller numbers.`,
      );
    if (this.#isWellConditioned(theta, scoreExtent.max - scoreExtent.min))
      return { scores, offset, extent: scoreExtent };
    const first = getRow(this.table, 0);
    return {
      scores: multiplyCompensated(this.table, first, theta),
      offset: -computeCompensatedResidual(0, first, 0, 1, theta),
    };
  }

  /** Whether the scores of θ, and their sum, cannot overflow. */
  hasSafeScores(theta: Float64Array): boolean {
    const { minima, maxima, rows } = this.table;
    let maxScore = 0;
    for (let j = 0; j < theta.length; j++) maxScore += Math.abs(theta[j]) * Math.max(-minima[j], maxima[j]);
    return maxScore * rows < 1e300;
  }

  computeMean(p: Float64Array): Float64Array {
    return this.#addOrigin(multiplyCentredTransposed(this.table, this.#origin, p));
  }

  /** The mean under softmax(Φθ/scale), in one pass; undefined if cancellation or overflow is possible. */
  computeSoftmaxMean(theta: Float64Array, scale: number): Float64Array | undefined {
    const { mean, range } = computeSoftmaxRowMean(this.table, this.#origin, theta, scale);
    return this.#isWellConditioned(theta, range) && findMaxAbs(mean) < Infinity
      ? this.#addOrigin(mean)
      : undefined;
  }

  /** The increment of scale·log Σ exp(Φθ/scale) over `step`, under the same conditions. */
  computeSoftmaxIncrement(theta: Float64Array, scale: number, step: Float64Array): number | undefined {
    const { increment, range, stepRange } = computeSoftmaxRowIncrement(
      this.table,
      this.#origin,
      theta,
      scale,
      step,
    );
    const offset = dot(this.#origin, step);
    const isAccurate = this.#isWellConditioned(theta, range) && this.#isWellConditioned(step, stepRange);
    return increment !== undefined && isAccurate && Number.isFinite(offset) ? offset + increment : undefined;
  }

  transformCurvature(curvature: ConjugateHessian): DenseMatrix {
    if ("weights" in curvature && computeExtent(curvature.weights).total === Infinity) {
      throw createInputError("The cumulant has a kink at theta, where it has no Hessian; use another theta.");
    }
    return computeTableHessian(this.table, this.#origin, curvature);
  }

  getRow(i: number): Float64Array {
    return getRow(this.table, i).slice();
  }

  /** False if collinear columns cancel in the scores, as with a large position in a riskless bundle. */
  #isWellConditioned(theta: Float64Array, range: number): boolean {
    let spread = 0;
    for (let j = 0; j < theta.length; j++) spread += Math.abs(theta[j]) * this.table.deviations[j];
    return spread <= MAX_SCORE_CANCELLATION * range;
  }

  /** In place. */
  #addOrigin(mean: Float64Array): Float64Array {
    const { minima, maxima } = this.table;
    for (let j = 0; j < mean.length; j++) mean[j] = clamp(mean[j] + this.#origin[j], minima[j], maxima[j]);
    return mean;
  }
}

/** ΦᵀHΦ, or BΦᵀHΦBᵀ with a basis B. `reference` is any point on the scale of the rows. */
export function computeTableHessian(
  table: DenseMatrix,
  reference: Float64Array,
  curvature: ConjugateHessian,
  basis?: DenseMatrix,
): DenseMatrix {
  const dimension = basis?.rows ?? table.columns;
  const result = createMatrix(dimension, dimension);
  const toBasis = (x: Float64Array) => (basis ? multiplyCentred(basis, new Float64Array(x.length), x) : x);
  if ("matrix" in curvature) {
    for (let j = 0; j < dimension; j++) {
      const direction = basis ? getRow(basis, j) : reference.map((_, column) => Number(column === j));
      const scores = multiplyCentred(table, reference, direction);
      const response = scores.map((_, i) => dot(getRow(curvature.matrix, i), scores));
      toBasis(multiplyCentredTransposed(table, reference, response)).forEach((entry, i) => {
        if (i >= j) result.data[i * dimension + j] = result.data[j * dimension + i] = entry;
      });
    }
    return result;
  }

  const { weights } = curvature;
  const spread = computeExtent(weights);
  const isMean = curvature.isMean && spread.total > MIN_TOTAL_WEIGHT && spread.total < MAX_TOTAL_WEIGHT;
  const pivot = isMean ? weights : curvature.pivot;
  // Relative to the row of largest weight, the mean of a near point mass is exact, so its variance is accurate.
  const heaviest = getRow(table, Math.max(pivot.indexOf((isMean ? spread : computeExtent(pivot)).max), 0));
  const centre = addScaled(
    heaviest,
    isMean ? 1 / spread.total : 1,
    multiplyCentredTransposed(table, heaviest, pivot),
  );
  // The corrected two-pass algorithm: the rounding error of the centre is removed afterwards.
  const moments = computeGramMatrix(table, centre, weights, basis);
  const first = getRow(moments, dimension);
  const centreError = isMean
    ? scaleVector(1 / first[dimension], first)
    : toBasis(multiplyCentredTransposed(table, centre, pivot));
  for (let i = 0; i < dimension; i++) {
    for (let j = 0; j <= i; j++) {
      const correction =
        first[dimension] * centreError[i] * centreError[j] -
        first[i] * centreError[j] -
        first[j] * centreError[i];
      result.data[i * dimension + j] = result.data[j * dimension + i] =
        moments.data[i * (dimension + 1) + j] + correction;
    }
  }
  return result;
}
