import { isComplete, requirePayoffs } from "@gefkit/cost-functions";
import { type Cumulant, validateMean } from "@gefkit/family";
import {
  createInputError,
  type NamedVector,
  scaleVector,
  sum,
  validateDistribution,
  validateOptions,
} from "@gefkit/numerics";

/** The expected payoff of every security, or the probability of each outcome (0 if left unnamed). */
export type Belief =
  | { readonly mean: NamedVector; readonly distribution?: undefined }
  | { readonly distribution: NamedVector; readonly mean?: undefined };

export interface ValidatedBelief {
  readonly mean: Float64Array;
  readonly distribution?: Float64Array;
}

export function validateBelief(cumulant: Cumulant, belief: Belief): ValidatedBelief {
  const { mean, distribution } = validateOptions("belief", belief, ["mean", "distribution"]);
  if ((mean === undefined) === (distribution === undefined))
    throw createInputError("belief must have a mean or a distribution, and not both.");
  if (mean !== undefined)
    return { mean: validateMean(cumulant.axis, "belief.mean", mean, isComplete(cumulant)) };

  const name = "belief.distribution";
  const { outcomes, statistic, axis } = requirePayoffs(cumulant, name);
  const masses = validateDistribution(
    name,
    (statistic.table ? outcomes.axis : axis).validateSparse(name, distribution),
  );
  const normalized = scaleVector(1 / sum(masses), masses);
  return { mean: statistic.computeMean(normalized), distribution: normalized };
}
