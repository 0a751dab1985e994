import { relativeEntropy } from "@gefkit/bregman";
import { addScaled, catchGefError, dot } from "@gefkit/numerics";
import { equal, requireSubject } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { parameters } from "../inputs/generators.ts";
import { computeDivergence, isInterior } from "../reference/divergence.ts";
import { createIdentity } from "../reference/exact.ts";
import { aFamily, assumeMembers } from "../subjects/family.ts";
import { RAW_NAME } from "../subjects/raw.ts";

export const divergenceDuality = defineStatement({
  id: "divergence-duality",
  place: 200,
  labels: ["FR Thm 3", "FR Eq 4"],
  statement: "D_F(p_θ′, p_θ) = D_C(θ, θ′), where D_F takes Φθ as its subgradient at p_θ.",
  correction:
    "The abstract has the arguments in the same order on both sides. Where p_θ has zeros, the identity is false for the plain gradient.",
  routes: ["F on the two distributions", "C on the two parameters"],
  about: aFamily,
  inputs: { theta: parameters(), other: parameters() },
  isCircular: ({ family }) => family.entropy.name === RAW_NAME,
  claims(view, { theta, other }) {
    const { family, finite } = view;
    assumeMembers(view, theta, other);
    const [dual, size] = [family.divergence(theta, other), view.estimateSize(theta, other)];
    const defined =
      family.cumulant(theta) - family.cumulant(other) - dot(family.mean(other), addScaled(theta, -1, other));
    const getExact = () => finite?.exact()?.divergence(theta, other);
    const definition = createIdentity("D_C is C(θ) − C(θ′) − v′·(θ − θ′)", dual, defined, { size, getExact });
    if (!finite) {
      const summed = catchGefError(() => relativeEntropy(family, family.at(other), theta));
      requireSubject(summed !== undefined, "relativeEntropy on this space of outcomes");
      return [equal("D_F = D_C", summed, dual, { size }), definition];
    }

    const [p, next] = [finite.family.at(theta).distribution, finite.family.at(other).distribution];
    const primal = computeDivergence(finite, theta, next);
    return [
      createIdentity("D_F = D_C", primal, dual, { size, getExact }),
      definition,
      isInterior(finite, p) &&
        createIdentity("the plain D_F = D_C", finite.entropy.F.divergence(next, p), dual, { size, getExact }),
    ];
  },
});
