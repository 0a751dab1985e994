import { addScaled, computeExtent, createUnitVector, dot, findMaxAbs, scaleVector } from "@gefkit/numerics";
import { assume, equal, isTrue } from "../engine/claims.ts";
import { type Claims, defineStatement } from "../engine/statement.ts";
import { parameters } from "../inputs/generators.ts";
import { listSupport } from "../reference/scoring.ts";
import { aFiniteFamily, computeScores, type FiniteView } from "../subjects/family.ts";
import { smooth, strictlyConvex, unbounded } from "../subjects/hypotheses.ts";

const MIN_RELATIVE_SPREAD = 1e-4;
/** With a smaller mass, the change in the mean may be below its rounding error. */
const MIN_RESOLVED_MASS = 1e-3;
const MIN_RELATIVE_MARGIN = 0.05;

export const legendreType = defineStatement({
  id: "legendre-type",
  place: 220,
  labels: ["FR Thm 2, Legendre type"],
  statement:
    "If F is steep, parameters whose scores differ by more than a constant have different means. If F is sparse, a whole ray of them has its mean at one vertex of the hull, so neither G nor C is of Legendre type.",
  correction:
    "F must be steep. For the means filling the interior of the convex hull, see mean-attainability.",
  routes: ["the means at two parameters", "the gradient of F at a vertex"],
  about: aFiniteFamily,
  hypotheses: [strictlyConvex, smooth, unbounded],
  inputs: { theta: parameters({ reach: 1 }), direction: parameters({ reach: 1 }) },
  runs: 40,
  claims: (view, { theta, direction }) =>
    view.entropy.shape.steep ? checkInjectivity(view, theta, direction) : checkFlatRay(view, direction),
});

/** The outcomes by descending score, `direction` scaled to a score range of one unit, and the top score's margin. */
function rankOutcomes(view: FiniteView, direction: Float64Array) {
  const scores = computeScores(view, direction);
  const order = listSupport(view.entropy).sort((i, j) => scores[j] - scores[i]);
  const spread = scores[order[0]] - scores[order[order.length - 1]];
  const magnitude = dot(direction.map(Math.abs), view.magnitudes);
  assume(spread > MIN_RELATIVE_SPREAD * magnitude, "the hull is flat in that direction");
  const step = scaleVector(view.unit / spread, direction);
  return { order, step, margin: (view.unit * (scores[order[0]] - scores[order[1]])) / spread };
}

/** Discards a θ at which a user's formula may overflow. */
function assumeNoOverflow(view: FiniteView, theta: Float64Array): void {
  assume(
    findMaxAbs(computeScores(view, theta)) <= view.maxScore ** 2 * view.unit,
    "the scores are too large",
  );
}

function checkInjectivity(view: FiniteView, theta: Float64Array, direction: Float64Array): Claims {
  const { order, step } = rankOutcomes(view, direction);
  const other = addScaled(theta, 1, step);
  assumeNoOverflow(view, other);
  const { distribution, mean } = view.family.at(theta);
  const isResolved = [order[0], order[order.length - 1]].every((i) => distribution[i] > MIN_RESOLVED_MASS);
  assume(isResolved, "a mass is nearly 0");
  return isTrue("(v′ − v)·(θ′ − θ) > 0", dot(addScaled(view.family.mean(other), -1, mean), step) > 0);
}

/** A vertex is the argmax once its score's margin exceeds the range of the entries of ∇F there. */
function checkFlatRay(view: FiniteView, direction: Float64Array): Claims {
  const { F, N } = view.entropy;
  const { order, step, margin } = rankOutcomes(view, direction);
  assume(margin > MIN_RELATIVE_MARGIN * view.unit, "the direction exposes no single outcome");
  const gradient = F.gradient(createUnitVector(N, order[0]));
  const { min: least, max: greatest } = computeExtent(Float64Array.from(order, (i) => gradient[i]));
  const threshold = (greatest - least) / margin;
  assume(Number.isFinite(threshold), "F is steep at that vertex");
  return [2, 3].map((multiple) => {
    const theta = scaleVector(multiple * threshold, step);
    assumeNoOverflow(view, theta);
    return Array.from(view.family.mean(theta), (entry, j) =>
      equal(`column ${j} of the mean, at ${multiple} times the threshold`, entry, view.rows[order[0]][j], {
        size: view.magnitudes[j],
      }),
    );
  });
}
