// Fits a narrow distribution far from the origin, on a domain truncated around the initial guess. The usual
// truncated domains start at the origin, and over that length high powers exceed the precision of floats.

import { buildGradedMesh } from "./grading.ts";
import { locateInHull } from "./hull.ts";
import { estimateLocationScale } from "./initial-guess.ts";
import type { Breakpoints, MeshFactory } from "./integrand.ts";
import { type FitTask, isCertifiedInterior, solveAndRefine, solveOnMesh } from "./solve.ts";
import { extendToWholeSpace, type FitResult, isThetaResolved } from "./whole-space.ts";

/** In widths of the guess: the distance from the origin at which this applies, and the truncation radius. */
const MIN_DISTANCE = 10;
const TRUNCATION_RADIUS = 20;

/** In one dimension, the member with the target mean; undefined if this method does not apply or fails. */
export function fitFarFromOrigin(
  task: FitTask,
  mesher: MeshFactory,
  crossings: Breakpoints,
): FitResult | undefined {
  const { integrand, link } = task;
  const [coordinate, second] = integrand.coordinates;
  const guess = second ? undefined : estimateLocationScale(coordinate, crossings[0]);
  if (!guess) return undefined;
  const { centre } = guess;
  const distance = Math.min(...coordinate.halfIntervals.map(({ origin }) => Math.abs(centre - origin)));
  // The target crossings of high powers cluster, so the guess may be too narrow.
  for (let { width } = guess; MIN_DISTANCE * width < distance && width < 100 * guess.width; width *= 4) {
    const fullMesh = buildGradedMesh(mesher.fullMesh, { centre, width }, link);
    const cells = fullMesh.cells.filter(({ panel }) =>
      panel.rule.nodes.every((_, i) => Math.abs(panel.getPoint(i) - centre) < TRUNCATION_RADIUS * width),
    );
    const truncatedMesh = { ...fullMesh, cells, tails: [] };
    const estimate = cells.length > 0 ? solveOnMesh(task, truncatedMesh, undefined) : undefined;
    if (!estimate?.isConverged) continue;
    const inner = solveAndRefine(task, truncatedMesh, estimate.theta, true);
    const found = inner && extendToWholeSpace(task, mesher, fullMesh, inner);
    if (found?.kind !== "member") continue;
    const { member } = found;
    const isInside =
      isCertifiedInterior(task, member) ||
      locateInHull(integrand, member.mesh, task, estimate.columnScales).location === "interior";
    if (isInside) return found;
    return isThetaResolved(link, member, estimate.columnScales)
      ? { ...found, location: "boundary" }
      : undefined;
  }
  return undefined;
}
