import { addScaled, dot } from "@gefkit/numerics";
import { atMost } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { parameters } from "../inputs/generators.ts";
import { createIdentity } from "../reference/exact.ts";
import { aFamily, assumeMembers, computeMean } from "../subjects/family.ts";

const STEP_FRACTIONS = [1, 1e-3, 1e-6];

export const meanInSubdifferential = defineStatement({
  id: "mean-in-subdifferential",
  place: 180,
  labels: ["FR Thm 1", "FR Def 2"],
  statement:
    "The mean v_θ of the sufficient statistic is a subgradient of the cumulant: C(θ′) ≥ C(θ) + v_θ·(θ′ − θ).",
  routes: ["the mean of p_θ", "values of C, far and near"],
  about: aFamily,
  inputs: { theta: parameters(), other: parameters() },
  claims(view, { theta, other }) {
    const { family, finite } = view;
    assumeMembers(view, theta, other);
    const { mean } = family.at(theta);
    const size = view.estimateSize(theta, other);
    const step = addScaled(other, -1, theta);
    const checkTangent = (t: number) =>
      atMost(
        `C is above its tangent, at θ + ${t}·(θ′ − θ)`,
        family.cumulant(theta) + t * dot(mean, step),
        family.cumulant(addScaled(theta, t, step)),
        { size },
      );
    const weighted = finite && computeMean(finite, finite.family.at(theta).distribution);
    return [
      STEP_FRACTIONS.map(checkTangent),
      weighted &&
        Array.from(mean, (entry, j) =>
          createIdentity(`the mean of column ${j}`, entry, weighted[j], {
            size: view.magnitudes[j],
            getExact: () => finite.exact()?.mean(theta)[j],
          }),
        ),
    ];
  },
});
