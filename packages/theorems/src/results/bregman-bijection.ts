import { createEntropy, createSeparableOracle, getMeasureWeight } from "@gefkit/entropy";
import { family } from "@gefkit/gefkit";
import { addScaled, dot } from "@gefkit/numerics";
import { equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { parameters } from "../inputs/generators.ts";
import { createIdentity } from "../reference/exact.ts";
import { aFamily, assumeMembers, boundFitError, type FiniteView } from "../subjects/family.ts";

export const bregmanBijection = defineStatement({
  id: "bregman-bijection",
  place: 210,
  labels: ["FR Thm 2", "FR Def 3", "FR Def 4", "FR Def 5", "FR Def 6"],
  statement:
    "Generators and cumulants are paired by Fenchel conjugacy, and G(v_θ′) − G(v_θ) − θ·(v_θ′ − v_θ) = D_C(θ, θ′).",
  correction:
    "It pairs generators, not divergences. For a sparse F, neither G nor C is of Legendre type: see legendre-type.",
  routes: ["G, as the minimum of F with a given mean", "C on the two parameters"],
  about: aFamily,
  inputs: { theta: parameters(), other: parameters() },
  runs: 40,
  claims(view, { theta, other }) {
    const { family: members, finite } = view;
    assumeMembers(view, theta, other);
    const [v, next] = [members.mean(theta), members.mean(other)];
    const size = view.estimateSize(theta, other);
    const primal = members.generator(next) - members.generator(v) - dot(theta, addScaled(next, -1, v));
    const split = finite && withFirstOutcomeSplit(finite);
    return [
      createIdentity("D_G(v′, v) = D_C(θ, θ′)", primal, members.divergence(theta, other), {
        size,
        error: boundFitError(view, theta, other),
        getExact: () => finite?.exact()?.divergence(theta, other),
      }),
      split &&
        equal("C is invariant under splitting", split.cumulant(theta), members.cumulant(theta), { size }),
    ];
  },
});

/** For a separable entropy, the same family with its first outcome split into two of half the measure each. */
function withFirstOutcomeSplit({ entropy: { engine, N, shape }, rows }: FiniteView) {
  const { terms } = engine;
  // A user-defined f is known only on the densities that its original measure allows.
  if (
    !terms ||
    !shape.proved ||
    terms.tilt ||
    Array.isArray(terms.generator) ||
    getMeasureWeight(terms, 0) === 0
  )
    return undefined;
  const half = getMeasureWeight(terms, 0) / 2;
  const measure = Float64Array.from({ length: N + 1 }, (_, i) =>
    i % N === 0 ? half : getMeasureWeight(terms, i),
  );

  const entropy = createEntropy(
    "split",
    createSeparableOracle({ ...terms, measure }, { getShape: () => shape }),
  );
  return family({ entropy, statistic: [...rows, rows[0]] });
}
