import { quadratic } from "@gefkit/entropy";
import { assume, createBound } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { distributions, parameters } from "../inputs/generators.ts";
import { computeExactDot, normalizeExact } from "../reference/exact.ts";
import { aFiniteFamily, boundFitError, computeMean, getColumn } from "../subjects/family.ts";

export const plainPythagorean = defineStatement({
  id: "plain-pythagorean",
  place: 100,
  statement:
    "If p has the mean of p_θ, then D_F(p, p_θ) + D_F(p_θ, p_θ′) ≤ D_F(p, p_θ′), with plain gradients.",
  correction:
    "Where p_θ′ has zeros either side may be larger. With the subgradients Φθ they are equal: see pythagorean.",
  routes: ["the two parts, through the fit of p's mean", "the whole divergence"],
  about: aFiniteFamily,
  example: quadratic,
  inputs: { p: distributions(), other: parameters({ reach: 10 }) },
  runs: 300,
  claims(view, { p, other }) {
    const { family, entropy } = view;
    const { theta, distribution: fitted } = family.fit(computeMean(view, p));
    assume(theta, "no θ has the mean of p");
    const [D, base] = [entropy.F.divergence, family.at(other).distribution];
    return createBound("the parts are at most the whole", D(p, fitted) + D(fitted, base), D(p, base), {
      size: view.estimateSize(theta, other),
      error: boundFitError(view, theta, other),
      exact() {
        const exact = view.exact();
        if (!exact) return undefined;
        const r = normalizeExact(p);
        const mean = Array.from(other, (_, j) => computeExactDot(r, getColumn(view.rows, j)));
        const [near, far] = [exact.fit(mean).distribution, exact.at(other).distribution];
        const { divergence } = exact.entropy;
        return [divergence(r, near).add(divergence(near, far)), divergence(r, far)];
      },
    });
  },
});
