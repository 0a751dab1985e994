// Facial reduction: fits a mean on the boundary of the convex hull by restricting the base measure to its face.
import { addScaled, GefError, getRow } from "@gefkit/numerics";
import { computeAffineHull } from "@gefkit/optimization";
import { AdaptiveIntegrator, type ConvergedMember, integrateAdaptively } from "./adaptive.ts";
import type { EvaluationBudget } from "./budget.ts";
import { type HullLocation, type Hyperplane, isOnFace, type MeanConstraint } from "./hull.ts";
import { MeshFactory, restrictIntegrand } from "./integrand.ts";
import type { Link } from "./link.ts";
import { createConvergenceError } from "./mesh/split.ts";
import { computeScaledResidual, type FitTask, solveOnMesh } from "./solve.ts";
import { type FitResult, getGrowthExponent } from "./whole-space.ts";

const FACE_NOT_FOUND = "The face of the convex hull that contains mean was not found; allow some slack.";

function createBoundaryError(direction: Float64Array, clause: string): GefError {
  const message = `mean is on the edge of the hull, where ${clause}; move it against the error's direction, or allow some slack.`;
  return new GefError("mean-outside-hull", message, { direction });
}

/**
 * The face must have positive measure, since it carries all the mass. `fitRestricted` solves the reduced
 * problem.
 */
export function fitOnFace(
  mesher: MeshFactory,
  link: Link,
  constraint: MeanConstraint,
  fitRestricted: (mesher: MeshFactory) => FitResult,
  face: Extract<HullLocation, { location: "boundary" }>,
  budget: EvaluationBudget,
): FitResult {
  const { plane, points, isExact } = face;
  const { direction } = plane;
  const { integrand } = mesher;
  if (points.length === 0)
    throw createBoundaryError(direction, "only point masses have it (a variance of 0, say)");
  if (!link.isZeroAtZero) throw createBoundaryError(direction, "only densities of infinite entropy have it");
  const reductionCount = (integrand.reductionCount ?? 0) + 1;
  if (reductionCount > integrand.columns) throw createConvergenceError(FACE_NOT_FOUND);
  let onFace: FitResult;
  try {
    const part = restrictIntegrand(integrand, (rows, offset) => isOnFace(plane, rows, offset), points);
    onFace = fitRestricted(new MeshFactory({ ...part, reductionCount }, link.isLogDomain));
  } catch (error) {
    if (!(error instanceof GefError && error.direction)) throw error;
    // That direction separates only within the face. The face's normal separates everywhere, if it is exact.
    throw isExact
      ? createBoundaryError(direction, "no density has it")
      : createConvergenceError(FACE_NOT_FOUND);
  }
  const kind = onFace.kind === "unattained" ? "unattained" : "limit";
  const limit: FitResult = { ...onFace, location: "boundary", kind };
  if (link.minSlope === -Infinity || onFace.kind !== "member") return limit;

  const task: FitTask = {
    integrand,
    link,
    ...constraint,
    budget,
    free: Array.from(constraint.target.keys()),
  };
  const member =
    moveAlongNormal(task, mesher, plane, onFace.member) ?? fitSlowestColumns(task, mesher, plane, onFace);
  return member ? { member, mesher, location: "boundary", kind: "member" } : limit;
}

/**
 * Moves θ along the face's normal. A sparse density vanishes off the face at a finite θ if a gap separates
 * them.
 */
function moveAlongNormal(
  task: FitTask,
  mesher: MeshFactory,
  plane: Hyperplane,
  onFace: ConvergedMember,
): ConvergedMember | undefined {
  const { link, target } = task;
  const { theta, integrator, scorer } = onFace;
  const size = Math.abs(integrator.normalizer - link.minSlope) + scorer.sumAbsoluteTerms(scorer.centre, 0);
  const unit = (link.scale * size) / (plane.size || 1);
  for (let step = 1; step < 1e4; step *= 4) {
    const moved = addScaled(theta, step * unit, plane.direction);
    const member = integrateAdaptively(task, mesher.fullMesh, moved, { centre: target });
    if (!member.mesh) continue;
    const { nodes, optimum } = member.discretized;
    const isNodeOnFace = (i: number) => isOnFace(plane, [...getRow(nodes.table, i), 0], 0);
    if (optimum.distribution.every((mass, i) => mass === 0 || isNodeOnFace(i))) return member;
  }
  return undefined;
}

/**
 * θ is not unique on a face. One that is 0 on the fastest-growing columns is likelier to be in the domain.
 */
function fitSlowestColumns(
  task: FitTask,
  mesher: MeshFactory,
  plane: Hyperplane,
  onFace: FitResult,
): ConvergedMember | undefined {
  const { mesh, theta, discretized } = onFace.member;
  const order = task.free.toSorted(
    (a, b) => getGrowthExponent(mesher.fullMesh, a) - getGrowthExponent(mesher.fullMesh, b),
  );
  const rank = computeAffineHull(discretized.nodes.table).basis.rows;
  for (let count = rank; count < order.length && !task.slack; count++) {
    const reducedTask = { ...task, integrand: onFace.mesher.integrand, free: order.slice(0, count) };
    if (order.slice(count).every((j) => theta[j] === 0)) break;
    const guess = solveOnMesh(reducedTask, mesh, undefined).theta;
    const near = new AdaptiveIntegrator(reducedTask, guess, { centre: task.target }).integrate(mesh);
    if (near.mesh && !near.failureReason && computeScaledResidual(task, near) <= 1)
      return moveAlongNormal(task, mesher, plane, near);
  }
  return undefined;
}
