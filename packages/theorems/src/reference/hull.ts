// Distributions whose means are, by construction, in the interior or on the boundary of the convex hull.
import { addScaled, createUnitVector, findArgmax, scaleVector, sum } from "@gefkit/numerics";
import { maximizeLinear } from "@gefkit/optimization";
import { memoize } from "../engine/memoize.ts";
import type { EntropyView } from "../subjects/entropy.ts";
import { isUnbounded } from "../subjects/hypotheses.ts";

function findVertex({ domain }: EntropyView, scores: Float64Array): Float64Array {
  return maximizeLinear(scores, domain)?.point ?? scores.map(() => Number.NaN);
}

/** A point in the relative interior of the domain: an average of vertices that maximize each constraint's slack. */
export const getInteriorPoint = memoize((view: EntropyView) => {
  const { N, domain } = view;
  const normals = [
    ...Array.from({ length: N }, (_, i) => createUnitVector(N, i)),
    ...domain.constraints.map(({ coefficients }) => coefficients),
  ];
  const directions = normals.flatMap((normal) => [normal, scaleVector(-1, normal)]);
  const vertices = directions.map((direction) => findVertex(view, direction));
  const total = vertices.reduce((a, b) => addScaled(a, 1, b));
  return scaleVector(1 / vertices.length, total);
});

/** A distribution in the domain that maximizes the expected score: if possible, p conditioned on the maximal scores. */
export function findSupportPoint(view: EntropyView, scores: Float64Array, p: Float64Array): Float64Array {
  const vertex = findVertex(view, scores);
  if (!isUnbounded(view)) return vertex;
  const maxScore = scores[findArgmax(vertex)];
  const tied = p.map((mass, i) => (scores[i] === maxScore ? mass : 0));
  return sum(tied) > 0 ? scaleVector(1 / sum(tied), tied) : vertex;
}
