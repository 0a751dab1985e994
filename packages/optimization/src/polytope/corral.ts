import {
  addScaled,
  createMatrix,
  createOnes,
  type DenseMatrix,
  findMaxAbs,
  getRow,
  sum,
  UpdatableQR,
} from "@gefkit/numerics";

/** The minimum distance of a new point from the affine hull of the others, relative to its norm. */
const INDEPENDENCE_TOLERANCE = 1e-9;

/** The active set of Wolfe's algorithm: affinely independent points, stored as the QR factors of (point, 1). */
export class Corral {
  readonly #factors: UpdatableQR;

  constructor(factors = new UpdatableQR()) {
    this.#factors = factors;
  }

  copy(): Corral {
    return new Corral(this.#factors.copy());
  }

  /** Adds a point, unless it is in the affine hull of the others. */
  addPoint(point: Float64Array): boolean {
    const vector = liftPoint(point);
    return this.#factors.addColumn(vector, INDEPENDENCE_TOLERANCE * findMaxAbs(vector));
  }

  removePoint(index: number): void {
    this.#factors.removeColumn(index);
  }

  /** The barycentric coordinates of a point of the affine hull. */
  computeWeights(point: Float64Array): Float64Array {
    return this.#factors.solveLeastSquares(liftPoint(point));
  }

  /** The change of weights δ, with Σδ = 0, that maximizes gains·δ − ‖Σ δ_s point_s‖²/2. */
  computeNewtonStep(gains: Float64Array): Float64Array {
    const unconstrained = this.#factors.solveNormalEquations(gains);
    const correction = this.#factors.solveNormalEquations(createOnes(gains.length));
    return addScaled(unconstrained, -sum(unconstrained) / sum(correction), correction);
  }

  /** A normal of the affine hull, from the component of (vector, 1) orthogonal to the lifted points. */
  computeNormal(vector: Float64Array): Float64Array {
    return this.#factors.projectVector(liftPoint(vector)).residual.subarray(0, vector.length);
  }

  /** The orthogonal projector onto the span of the differences between the points. */
  computeProjector(): DenseMatrix {
    const { basis } = this.#factors;
    const d = basis[0].length - 1;
    const projectAxis = (i: number) =>
      basis.reduce((total, unit) => addScaled(total, unit[i], unit), new Float64Array(d + 1));
    const lift = projectAxis(d);
    const projector = createMatrix(d, d);
    for (let i = 0; i < d; i++)
      getRow(projector, i).set(addScaled(projectAxis(i), -lift[i] / lift[d], lift).subarray(0, d));
    return projector;
  }
}

function liftPoint(point: Float64Array): Float64Array {
  const vector = createOnes(point.length + 1);
  vector.set(point);
  return vector;
}
