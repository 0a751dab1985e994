// The complete market of a family on listed outcomes has the same entropy, and the bundle θ lifts to Φθ.

import {
  createIdentityStatistic,
  type Family,
  FiniteCumulant,
  FiniteFamily,
  getCumulant,
} from "@gefkit/family";
import { CombinatorialFamily } from "@gefkit/family-combinatorial";
import type { NamedVector } from "@gefkit/numerics";

/** The family and shares of the complete market, and the map from a bundle to its payments. */
interface Completion {
  readonly family: Family;
  readonly shares: Float64Array;
  lift(bundle: NamedVector): Float64Array;
}

export function createCompletion(family: Family, theta: Float64Array): Completion {
  if (family instanceof CombinatorialFamily) return createCompletion(family.listed(), theta);
  const { engine, statistic, outcomes } = getCumulant(family) as FiniteCumulant;
  const complete = statistic.table
    ? new FiniteFamily(
        family.entropy,
        new FiniteCumulant(engine, createIdentityStatistic(outcomes.size), outcomes, outcomes.axis),
      )
    : family;
  return {
    family: complete,
    // Φθ less a constant, which prices ignore: adding a large one back would round the scores.
    shares: statistic.computeScores(theta).scores,
    lift: (bundle) =>
      (family as FiniteFamily).scores(getCumulant(family).axis.validateSparse("bundle", bundle)),
  };
}
