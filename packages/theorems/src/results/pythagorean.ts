import { relativeEntropy } from "@gefkit/bregman";
import { assume, equal, sumNorms } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { distributions, parameters } from "../inputs/generators.ts";
import { computeDivergence } from "../reference/divergence.ts";
import { aFiniteFamily, boundFitError, computeMean } from "../subjects/family.ts";

export const pythagorean = defineStatement({
  id: "pythagorean",
  place: 270,
  statement:
    "If p has the mean of p_θ, then D^θ′(p) = D^θ(p) + D^θ′(p_θ), where D^θ is D_F from p_θ with the subgradient Φθ.",
  routes: ["the whole divergence, from F", "its two parts, through the fit of p's mean"],
  about: aFiniteFamily,
  inputs: { p: distributions(), other: parameters() },
  runs: 50,
  claims(view, { p, other }) {
    const { family } = view;
    const { theta, distribution } = family.fit(computeMean(view, p));
    assume(theta, "no θ has the mean of p");
    const parts = relativeEntropy(family, p, theta) + relativeEntropy(family, distribution, other);
    return equal("D^θ′(p) = D^θ(p) + D^θ′(p_θ)", computeDivergence(view, other, p), parts, {
      size: view.estimateSize(theta, other) + sumNorms(view.entropy.F.value(p)),
      error: boundFitError(view, theta, other),
    });
  },
});
