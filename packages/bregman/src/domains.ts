// Sampling the domain of a cumulant on an infinite space, which may be infinite at most θ, including 0.
import type { Cumulant } from "@gefkit/family";
import {
  addScaled,
  catchGefError,
  createRandom,
  createUnitVector,
  dot,
  PivotedCholesky,
  scaleVector,
} from "@gefkit/numerics";

/** The Hessian is singular if a relative deviation, or a pivot of the correlation matrix, is below this. */
const SINGULARITY_TOLERANCE = 1e-12;
/** The relative accuracy to which bisection locates the boundary of the domain. */
const BOUNDARY_TOLERANCE = 2 ** -28;
/** A relative step that is small, and well above that accuracy. */
const BOUNDARY_MARGIN = 2 ** -10;

/** Undefined where θ has no member, or an integral does not converge. Errors from a user's callback propagate. */
export function catchFailure<Result>(compute: () => Result): Result | undefined {
  return catchGefError(
    compute,
    ({ code, point }) => (code === "not-converged" || code === "bad-input") && !point,
  );
}

/** Both directions of each axis, and of a few seeded random lines. */
function listDirections(size: number): Float64Array[] {
  const random = createRandom(size);
  const axes = Array.from({ length: size }, (_, j) => createUnitVector(size, j));
  const lines = Array.from({ length: size > 1 ? 4 : 0 }, () => axes[0].map(() => 2 * random() - 1));
  return [...axes, ...lines].flatMap((direction) => [scaleVector(-1, direction), direction]);
}

/** Candidates for θ of many magnitudes, since nothing is known of the domain. */
export function listCandidates(size: number): Float64Array[] {
  const directions = [new Float64Array(size).fill(-1), ...listDirections(size)];
  const lengths = [1, 16, 1 / 16, 2 ** 12, 2 ** -12];
  return [
    new Float64Array(size),
    ...lengths.flatMap((t) => directions.map((sample) => scaleVector(t, sample))),
  ];
}

export const isInDomain = (cumulant: Cumulant, theta: Float64Array) =>
  Number.isFinite(catchFailure(() => cumulant.evaluateAt(theta).value));

/** An interior θ, with steps in many directions that each move the mean by about one standard deviation. */
export function findInteriorPoint(cumulant: Cumulant) {
  const { size } = cumulant.axis;
  for (const theta of listCandidates(size)) {
    const hessian = catchFailure(() => cumulant.evaluateAt(theta).computeHessian());
    if (!hessian) continue;
    const deviations = theta.map((_, j) => Math.sqrt(hessian.data[j * (size + 1)]) || 1);
    const steps = listDirections(size).map((direction) => direction.map((x, j) => x / deviations[j]));
    if (!steps.every((step) => isInDomain(cumulant, addScaled(theta, BOUNDARY_MARGIN, step)))) continue;
    return { theta, steps, deviations };
  }
  return undefined;
}

/** Whether the Hessian is singular at θ. `deviations` are the columns' standard deviations at the interior point. */
export function isSingularAt(cumulant: Cumulant, theta: Float64Array, deviations: Float64Array): boolean {
  const hessian = catchFailure(() => cumulant.evaluateAt(theta).computeHessian());
  if (!hessian) return false;
  const { length } = deviations;
  const roots = deviations.map((_, j) => Math.sqrt(hessian.data[j * (length + 1)]));
  if (roots.some((deviation, j) => deviation <= SINGULARITY_TOLERANCE * deviations[j])) return true;
  const data = hessian.data.map((x, s) => x / roots[s % length] / roots[Math.floor(s / length)]);
  return new PivotedCholesky({ ...hessian, data }, SINGULARITY_TOLERANCE).rank < length;
}

/** A θ next to the boundary of the domain along a ray, if the slope of C appears bounded there. */
export function findNonSteepBoundary(cumulant: Cumulant, from: Float64Array, step: Float64Array) {
  const at = (t: number) => addScaled(from, t, step);
  let [inside, outside] = [0, 64];
  if (isInDomain(cumulant, at(outside))) return undefined;
  while (outside - inside > BOUNDARY_TOLERANCE * outside) {
    const middle = (inside + outside) / 2;
    if (isInDomain(cumulant, at(middle))) inside = middle;
    else outside = middle;
  }
  if (catchFailure(() => cumulant.evaluateAt(at(outside * (1 + BOUNDARY_MARGIN))).value) !== Infinity)
    return undefined;
  const [far, near, nearest] = [8, 16, 24].map(
    (bits) =>
      catchFailure(() => dot(step, cumulant.evaluateAt(at(inside * (1 - 2 ** -bits))).computeGradient())) ??
      Infinity,
  );
  // A slope that diverges, even logarithmically, increases as much over the second interval as over the first.
  return nearest - near < (near - far) / 2 ? at(inside) : undefined;
}
