import { addScaled, dot, scaleVector } from "@gefkit/numerics";
import {
  type ConvexFunction,
  computeDirectionalDerivative,
  computeMaxFeasibleStep,
  computeNullSpaceBasis,
  moveAlongDirection,
} from "@gefkit/optimization";

const SETTINGS = {
  maxIterations: 30,
  /** The squared residual at which the iteration stops, relative to the initial one. */
  residualTolerance: 1e-16,
  /** The finite-difference step, as a fraction of the distance to the boundary. */
  stepFraction: 0.01,
};

/**
 * A short chord through the centre with negative curvature, by conjugate gradients on finite-difference
 * Hessian–vector products. In high dimension, random chords miss isolated directions of negative curvature.
 */
export function findNegativeCurvatureChord(
  { region, gradient }: ConvexFunction,
  random: () => number,
): [Float64Array, Float64Array] | undefined {
  if (!gradient) return undefined;
  const { centre } = region;
  const basis = computeNullSpaceBasis(region, centre);
  let residual: Float64Array = Float64Array.from(basis, () => random() - 0.5);
  let searchDirection = residual;
  const tolerance = SETTINGS.residualTolerance * dot(residual, residual);
  const maxIterations = Math.min(SETTINGS.maxIterations, basis.length);
  for (let iteration = 0; iteration < maxIterations && dot(residual, residual) > tolerance; iteration++) {
    const direction = new Float64Array(centre.length);
    for (const [s, vector] of basis.entries()) moveAlongDirection(direction, searchDirection[s], vector);
    const maxStep = Math.min(
      computeMaxFeasibleStep(region, centre, direction),
      computeMaxFeasibleStep(region, centre, scaleVector(-1, direction)),
    );
    const length = SETTINGS.stepFraction * Math.min(maxStep, 1 / Math.hypot(...direction));
    const [behind, ahead] = [-length, length].map((t) => addScaled(centre, t, direction));
    const change = addScaled(gradient(ahead), -1, gradient(behind));
    const hessianProduct = Float64Array.from(
      basis,
      (vector) => computeDirectionalDerivative(vector, change) / (2 * length),
    );
    const curvature = dot(searchDirection, hessianProduct);
    if (!(curvature > 0)) return curvature < 0 ? [behind, ahead] : undefined;
    const next = addScaled(residual, -dot(residual, residual) / curvature, hessianProduct);
    searchDirection = addScaled(next, dot(next, next) / dot(residual, residual), searchDirection);
    residual = next;
  }
  return undefined;
}
