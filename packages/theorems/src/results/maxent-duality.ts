import { dot } from "@gefkit/numerics";
import { defineStatement } from "../engine/statement.ts";
import { parameters } from "../inputs/generators.ts";
import { certifyArgmax } from "../reference/certificate.ts";
import { createIdentity } from "../reference/exact.ts";
import { aFamily, assumeMembers, boundFitError, computeScores, type FiniteView } from "../subjects/family.ts";

export const maxentDuality = defineStatement({
  id: "maxent-duality",
  place: 190,
  labels: ["FR Lemma 2"],
  statement: "Among distributions with its mean, p_θ minimizes F, and the minimum is G(v_θ) = θ·v_θ − C(θ).",
  routes: ["the cumulant", "F at p_θ with a certificate of optimality, and the mean-constrained fit"],
  about: aFamily,
  inputs: { theta: parameters() },
  runs: 60,
  claims(view, { theta }) {
    const { family, finite } = view;
    assumeMembers(view, theta);
    const { mean, cumulant } = family.at(theta);
    const [dual, size] = [dot(theta, mean) - cumulant, view.estimateSize(theta)];
    const getExact = () => finite && computeExactValue(finite, theta);
    const precision = { size, error: boundFitError(view, theta), getExact };
    const fitted = createIdentity("G(v) = θ·v − C(θ)", family.generator(mean), dual, precision);
    if (!finite) return fitted;
    const p = finite.family.at(theta).distribution;
    const value = finite.entropy.F.value(p);
    return [
      createIdentity("F(p_θ) = θ·v − C(θ)", value, dual, { size, getExact }),
      certifyArgmax(finite.entropy, computeScores(finite, theta), p, size),
      fitted,
    ];
  },
});

function computeExactValue(view: FiniteView, theta: Float64Array) {
  const exact = view.exact();
  return exact?.entropy.value(exact.at(theta).distribution);
}
