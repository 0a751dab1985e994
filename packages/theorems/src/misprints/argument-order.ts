import { shannon } from "@gefkit/entropy";
import { duality as exactDuality } from "@gefkit/exact";
import { equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { parameters } from "../inputs/generators.ts";
import { computeDivergence } from "../reference/divergence.ts";
import { aFiniteFamily } from "../subjects/family.ts";

export const argumentOrder = defineStatement({
  id: "printed-argument-order",
  place: 10,
  labels: ["FR abstract as printed"],
  statement: "D_F(p_θ, p_θ′) = D_C(θ, θ′).",
  correction: "The arguments are swapped between the two sides: see divergence-duality.",
  routes: ["F on the two distributions", "C on the two parameters"],
  about: aFiniteFamily,
  example: shannon,
  inputs: { theta: parameters(), other: parameters() },
  claims(view, { theta, other }) {
    const { family } = view;
    const primal = computeDivergence(view, other, family.at(theta).distribution);
    return equal("D_F(p_θ, p_θ′) = D_C(θ, θ′)", primal, family.divergence(theta, other), {
      size: view.estimateSize(theta, other),
      exact() {
        const exact = view.exact();
        return exact && [exactDuality(exact, other, theta).primal, exact.divergence(theta, other)];
      },
    });
  },
});
