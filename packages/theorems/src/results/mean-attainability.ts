import { addScaled, dot, GefError, scaleVector, sumWeighted } from "@gefkit/numerics";
import { assume, equal, isTrue } from "../engine/claims.ts";
import { type Claims, defineStatement } from "../engine/statement.ts";
import { distributions, oneOf, parameters } from "../inputs/generators.ts";
import { findSupportPoint, getInteriorPoint } from "../reference/hull.ts";
import {
  aFiniteFamily,
  boundFitError,
  computeMean,
  computeScores,
  FIT_TOLERANCE,
  type FiniteView,
} from "../subjects/family.ts";

const MIN_RELATIVE_WIDTH = 1e-6;
/** The distance of an infeasible mean from the boundary, as a fraction of `outward`. */
const OUTSIDE_STEP = 1e-3;

export const meanAttainability = defineStatement({
  id: "mean-attainability",
  place: 250,
  statement:
    "Some θ attains each mean in the interior of the convex hull. On its boundary none does if F is steep, and one does if F is sparse. Outside it, a direction separates the mean from every outcome.",
  routes: ["the fit's location", "a mean constructed inside, on or outside the hull"],
  about: aFiniteFamily,
  inputs: {
    place: oneOf(["boundary", "interior", "outside"]),
    p: distributions(),
    direction: parameters({ reach: 4 }),
  },
  runs: 60,
  claims(view, { place: expected, p, direction }) {
    const { entropy } = view;
    const inside = computeMean(view, scaleVector(1 / 2, addScaled(p, 1, getInteriorPoint(entropy))));
    if (expected === "interior") return checkFit(view, inside, expected);
    const boundary = computeMean(view, findSupportPoint(entropy, computeScores(view, direction), p));
    const outward = addScaled(boundary, -1, inside);
    const minWidth = MIN_RELATIVE_WIDTH * dot(direction.map(Math.abs), view.magnitudes);
    assume(dot(direction, outward) > minWidth, "the hull is flat in that direction");
    return expected === "boundary"
      ? checkFit(view, boundary, expected)
      : checkRejection(view, addScaled(boundary, OUTSIDE_STEP, outward));
  },
});

function checkFit(view: FiniteView, target: Float64Array, expected: string): Claims {
  const { F, shape, domain } = view.entropy;
  const { distribution, theta, location } = view.family.fit(target);
  const mean = computeMean(view, distribution);
  const isSparse = () =>
    F.value(distribution) < Infinity &&
    F.gradient(distribution).every((slope, i) => domain.upper[i] === 0 || Number.isFinite(slope));
  return [
    isTrue(`the fit is on the ${expected}`, location === expected),
    Array.from(target, (entry, j) =>
      equal(`the mean of column ${j}`, mean[j], entry, {
        size: view.magnitudes[j],
        error: FIT_TOLERANCE * view.ranges[j],
      }),
    ),
    expected === "boundary" && shape.steep
      ? isTrue("no θ attains it", theta === null)
      : (expected === "interior" || (shape.proved && isSparse())) &&
        isTrue("some θ attains it", theta !== null),
    theta !== null &&
      equal("F(p) + C(θ) = θ·v", F.value(distribution) + view.family.cumulant(theta), dot(theta, mean), {
        size: view.estimateSize(theta),
        error: boundFitError(view, theta),
      }),
  ];
}

function checkRejection(view: FiniteView, target: Float64Array): Claims {
  try {
    view.family.fit(target);
    return isTrue("a mean outside the hull is rejected", false);
  } catch (error) {
    if (!(error instanceof GefError && error.direction)) throw error;
    const q = computeScores(view, error.direction);
    const support = sumWeighted(findSupportPoint(view.entropy, q, getInteriorPoint(view.entropy)), q);
    return isTrue("the direction separates the mean from the hull", dot(error.direction, target) > support);
  }
}
