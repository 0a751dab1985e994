import { quadratic } from "@gefkit/entropy";
import { addScaled, computeExtent } from "@gefkit/numerics";
import { assume, equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { parameters } from "../inputs/generators.ts";
import { addExact } from "../reference/exact.ts";
import { aFiniteFamily, computeScores } from "../subjects/family.ts";

const SCORE_TOLERANCE = 1e-7;

export const thetaRoundTrip = defineStatement({
  id: "theta-round-trip",
  place: 110,
  statement: "A mean in the interior of the convex hull determines the scores Φθ, up to a constant.",
  correction:
    "Under a sparse entropy many θ can share a member. Compare distributions, not parameters: see mean-attainability.",
  routes: ["the scores of θ", "those of the fit of its mean"],
  about: aFiniteFamily,
  example: quadratic,
  inputs: { theta: parameters({ reach: 10 }) },
  sizes: { N: [4, 6], k: [2, 2] },
  runs: 1000,
  claims(view, { theta }) {
    const fit = view.family.fit(view.family.mean(theta));
    assume(fit.theta && fit.location === "interior", "the mean is on the boundary");
    const { min: least, max: greatest } = computeExtent(computeScores(view, addScaled(fit.theta, -1, theta)));
    // A fit's residual changes an outcome's score in inverse proportion to its probability.
    const minMass = computeExtent(fit.distribution.filter((mass) => mass > 0)).min;
    return equal("the scores differ by a constant", greatest, least, {
      size: view.estimateSize(theta),
      error: (SCORE_TOLERANCE * view.estimateSize(theta)) / minMass,
      exact() {
        const exact = view.exact();
        const gaps = exact
          ?.scores(addExact(exact.fit(exact.mean(theta)).theta, -1, theta))
          .sort((a, b) => b.compare(a));
        return gaps && [gaps[0], gaps[gaps.length - 1]];
      },
    });
  },
});
