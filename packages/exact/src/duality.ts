import { createInputError, isRecord } from "@gefkit/numerics";
import type Fraction from "fraction.js";
import { Family, type Member, memberOrigins } from "./family.ts";
import { type NamedVector, parseNamedVector } from "./vector.ts";

/** The two sides of D_F = D_C. */
export interface Duality {
  /** D^θ(p_other), from F on the two distributions. */
  readonly primal: Fraction;
  /** D_C(θ, other), from C on the two parameters. */
  readonly dual: Fraction;
  /** |primal − dual|. */
  readonly gap: Fraction;
}

/** D^θ(p) = F(p) − F(p_θ) − Φθ·(p − p_θ). `p` is a distribution or a member, and `base` is a member or its θ. */
export function relativeEntropy(
  family: Family,
  p: NamedVector | Member,
  base: NamedVector | Member,
): Fraction {
  const { oracle, statistic, outcomes, axis } = Family.getInternals(family);
  const reorder = (name: string, member: Member, vector: Fraction[]) => {
    const indices = outcomes.matchIndices(name, memberOrigins.get(member.distribution)?.outcomes ?? outcomes);
    const reordered = [...vector];
    for (const [i, index] of indices?.entries() ?? []) reordered[index] = vector[i];
    return reordered;
  };
  const parseMasses = (name: string, input: NamedVector | Member) =>
    parseNamedVector(outcomes.axis, name, isMember(input) ? reorder(name, input, input.distribution) : input);

  const masses = oracle.validateDistribution("p", parseMasses("p", p));
  if (!isMember(base)) {
    const scores = statistic.computeScores(parseNamedVector(axis, "base", base));
    return oracle.divergence(masses, oracle.argmax(scores), scores);
  }
  // A member's θ belongs to its own statistic, and its scores are a subgradient only under its own entropy.
  const origin = memberOrigins.get(base.distribution) ?? { statistic, axis };
  const ownScores = origin.statistic.computeScores(parseNamedVector(origin.axis, "base.theta", base.theta));
  const scores = reorder("base", base, ownScores);
  const baseMasses = parseMasses("base", base);
  if (oracle.argmax(scores).every((mass, i) => mass.equals(baseMasses[i])))
    return oracle.divergence(masses, baseMasses, scores);
  throw createInputError(
    "base is not a member under this family's entropy; pass a θ, or a member of this family.",
  );
}

/**
 * Both sides of D_F(p_other, p_θ) = D_C(θ, other), each from its definition.
 *
 * @example duality(family({ entropy: quadratic(), statistic: [[1], [0]] }), [3], [0]) // 1, 1 and a gap of 0
 */
export function duality(family: Family, theta: NamedVector, other: NamedVector): Duality {
  Family.getInternals(family);
  const dual = family.divergence(theta, other);
  const primal = relativeEntropy(family, family.at(other), theta);
  return { primal, dual, gap: primal.sub(dual).abs() };
}

function isMember(input: NamedVector | Member): input is Member {
  return isRecord(input) && Array.isArray(input.distribution);
}
