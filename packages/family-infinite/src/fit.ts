// Moment matching without a starting point. After the fast path, it uses domain truncation: θ = 0 is often
// outside the effective domain, but on a bounded subset every θ has a member. It fits there, tests the result
// on the whole space, and enlarges the subset until that succeeds.

import { createOutsideHullError } from "@gefkit/family";
import { type Axis, createZeros, GefError } from "@gefkit/numerics";
import { EvaluationBudget } from "./budget.ts";
import { extendSingularTails, findTargetCrossings } from "./crossings.ts";
import { fitDirectly } from "./fit-direct.ts";
import { fitOnFace } from "./fit-face.ts";
import { fitFarFromOrigin } from "./fit-far.ts";
import { type HullLocation, locateInHull, locateInNodeHull, type MeanConstraint } from "./hull.ts";
import { addBreakpoints, type MeshFactory } from "./integrand.ts";
import type { Link } from "./link.ts";
import { createConvergenceError } from "./mesh/split.ts";
import { type FitTask, isCertifiedInterior, solveAndRefine, solveOnMesh } from "./solve.ts";
import { extendToWholeSpace, type FitResult, isThetaResolved } from "./whole-space.ts";

const MAX_TRUNCATIONS = 24;

export function fitMean(
  mesher: MeshFactory,
  link: Link,
  constraint: MeanConstraint,
  axis: Axis,
  budget = new EvaluationBudget(mesher.integrand.coordinates.length),
): FitResult {
  const { integrand } = mesher;
  const { target, slack } = constraint;
  const task: FitTask = {
    integrand,
    link,
    target,
    slack,
    budget,
    free: createZeros(target.length).map((_, j) => j),
  };
  let breakpoints = findTargetCrossings(mesher, constraint.target);
  let hullLocation: HullLocation | undefined;
  let guess: Float64Array | undefined;
  let firstError: unknown;
  let [truncationSteps, failureCount] = [0, 0];
  /** Returns undefined on a convergence failure, since another truncation may succeed. */
  const catchFailure = <Result>(run: () => Result) => {
    try {
      return run();
    } catch (error) {
      if (!(error instanceof GefError && error.code === "not-converged") || budget.isExhausted) throw error;
      // On a large domain a failure usually means an unattainable mean, so its message is not kept.
      if (truncationSteps <= 1) firstError ??= error;
      failureCount++;
      return undefined;
    }
  };

  const direct = catchFailure(() => fitDirectly(task, mesher, breakpoints));
  if (direct?.isCertified) return { member: direct.member, mesher, location: "interior", kind: "member" };
  // A separate budget leaves the main one to the loop below.
  const far = catchFailure(() =>
    fitFarFromOrigin({ ...task, budget: new EvaluationBudget(1) }, mesher, breakpoints),
  );
  if (far) return far;
  // Failures of these two methods are no evidence about the mean.
  [firstError, failureCount] = [undefined, 0];

  for (let iteration = 0; iteration < MAX_TRUNCATIONS; iteration++) {
    const truncatedMesh = extendSingularTails(
      mesher.buildMesh(breakpoints, truncationSteps),
      constraint.target,
      link.isLogDomain,
    );
    const estimate = solveOnMesh(task, truncatedMesh, guess);
    const { columnScales } = estimate;
    guess = estimate.theta;
    const fullMesh = mesher.extendMesh(truncatedMesh, breakpoints);
    const candidate =
      (estimate.isConverged && catchFailure(() => solveAndRefine(task, fullMesh, estimate.theta, false))) ||
      direct?.member;
    const isCertified = candidate && isCertifiedInterior(task, candidate);
    if (candidate && !isCertified && link.minSlope > -Infinity) {
      // A sparse member may have a boundary mean, so the hull test only determines `location`.
      const isInterior =
        catchFailure(() => locateInHull(integrand, fullMesh, constraint, columnScales))?.location ===
        "interior";
      if (isInterior || isThetaResolved(link, candidate, columnScales))
        return { member: candidate, mesher, location: isInterior ? "interior" : "boundary", kind: "member" };
    }
    if (!hullLocation && !isCertified) {
      hullLocation = locateInHull(integrand, fullMesh, constraint, columnScales);
      if (hullLocation.location === "outside")
        throw createOutsideHullError(axis, constraint.target, hullLocation.direction);
      const fitRestricted = (face: MeshFactory) => fitMean(face, link, constraint, axis, budget);
      if (hullLocation.location === "boundary")
        return fitOnFace(mesher, link, constraint, fitRestricted, hullLocation, budget);
      breakpoints = addBreakpoints(breakpoints, hullLocation.points);
      if (!candidate && hullLocation.points.length > 0) continue;
    }
    if (candidate) return { member: candidate, mesher, location: "interior", kind: "member" };

    const isInside =
      estimate.isConverged ||
      locateInNodeHull(integrand, truncatedMesh, constraint, columnScales).location === "interior";
    const inner = isInside
      ? catchFailure(() => solveAndRefine(task, truncatedMesh, estimate.theta, true))
      : undefined;
    const found = inner && catchFailure(() => extendToWholeSpace(task, mesher, fullMesh, inner));
    if (found) return found;
    guess = inner?.theta ?? guess;
    truncationSteps++;
    if (truncationSteps > 6 && failureCount > 0) break;
  }
  throw (
    firstError ??
    createConvergenceError(
      `No member with mean [${target.join(", ")}] was found. It may be unattainable, because a tail is too heavy to tilt further or the entropy's bounds exclude it; move it inward, or allow some slack.`,
    )
  );
}
