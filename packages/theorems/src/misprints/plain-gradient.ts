import { quadratic } from "@gefkit/entropy";
import { assume, equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { parameters } from "../inputs/generators.ts";
import { aFiniteFamily } from "../subjects/family.ts";

export const plainGradient = defineStatement({
  id: "printed-plain-gradient",
  place: 20,
  labels: ["FR Thm 3 as printed"],
  statement: "D_F(p_θ′, p_θ) = D_C(θ, θ′), with the plain gradient ∇F(p_θ).",
  correction: "Where p_θ has zeros the subgradient must be Φθ: see divergence-duality.",
  routes: ["F and ∇F on the two distributions", "C on the two parameters"],
  about: aFiniteFamily,
  example: quadratic,
  inputs: { theta: parameters({ reach: 10 }), other: parameters({ reach: 10 }) },
  claims(view, { theta, other }) {
    const { family, entropy } = view;
    const plain = entropy.F.divergence(family.at(other).distribution, family.at(theta).distribution);
    assume(plain < Infinity, "a mass underflowed");
    return equal("the plain D_F = D_C", plain, family.divergence(theta, other), {
      size: view.estimateSize(theta, other),
      exact() {
        const exact = view.exact();
        if (!exact) return undefined;
        const [p, r] = [exact.at(other).distribution, exact.at(theta).distribution];
        return [exact.entropy.divergence(p, r), exact.divergence(theta, other)];
      },
    });
  },
});
