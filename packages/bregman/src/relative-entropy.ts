import {
  type Cumulant,
  type Family,
  type Fit,
  getCumulant,
  getMemberOrigin,
  type Member,
} from "@gefkit/family";
import { InfiniteCumulant } from "@gefkit/family-infinite";
import {
  addScaled,
  assertNoExtraArguments,
  createInputError,
  dot,
  EPSILON,
  type NamedVector,
  requireNoOverflow,
} from "@gefkit/numerics";
import { createAdapter } from "./adapters/create.ts";

type MemberOrTheta = NamedVector | Fit<Member> | Member;
type DistributionInput<Outcome> = NamedVector | Fit<Member> | Member | ((outcome: Outcome) => number);

/** A relative entropy below this fraction of its terms has lost digits to their rounding. */
const CANCELLATION_THRESHOLD = 1e-6;
/** The rounding error of a relative entropy, relative to its terms. */
const ROUNDING_TOLERANCE = 64 * EPSILON;

/** The two sides of D_F = D_C. */
export interface Duality {
  /** D^θ(p_other), from F on the two distributions. */
  readonly primal: number;
  /** D_C(θ, other), from C on the two parameters. */
  readonly dual: number;
  /** |primal − dual|. */
  readonly gap: number;
}

/**
 * The generalized relative entropy D^θ(p) = F(p) − F(p_θ) − Φθ·(p − p_θ): under shannon, b·KL(p ‖ p_θ).
 * It is D_F(p, p_θ) with the subgradient Φθ, which matters where p_θ has zeros or meets a bound.
 * `p` is a distribution or a member, and `base` is a θ or a member. Either member may be of another family on the
 * same outcomes: it counts as its distribution, and F is always that of `family`. O(n·k).
 *
 * @example relativeEntropy(die, [0, 0, 0, 0, 0.5, 0.5], die.at([0])) // log 3
 */
export function relativeEntropy<Outcome>(
  family: Family<Member, Outcome>,
  p: DistributionInput<Outcome>,
  base: MemberOrTheta,
): number {
  const cumulant = getCumulant(family);
  const distribution = createAdapter(family).validateDistribution("p", p);
  const origin = getMemberOrigin(base);
  if (origin && (origin.cumulant !== cumulant || !origin.theta))
    return distribution.relativeToMember("base", base, origin);
  const theta = cumulant.axis.validateSparse("base", origin?.theta ?? base);
  const primal = distribution.relativeTo(theta);
  const memberOrigin = getMemberOrigin(p);
  if (memberOrigin?.cumulant !== cumulant || !memberOrigin.theta || cumulant instanceof InfiniteCumulant)
    return primal;
  return refineByDuality(family, primal, p as Member, theta);
}

/** Between near members the primal value cancels and D_C does not, so D_C is used if it agrees within rounding. */
function refineByDuality(family: Family, primal: number, member: Member, theta: Float64Array): number {
  const magnitudes = addScaled(theta.map(Math.abs), 1, member.theta.map(Math.abs));
  const termSize = Math.abs(member.cumulant) + dot(magnitudes, createAdapter(family).getColumnWidths());
  if (!(primal < CANCELLATION_THRESHOLD * termSize)) return primal;
  const dual = family.divergence(theta, member.theta);
  return Math.abs(dual - primal) <= ROUNDING_TOLERANCE * termSize ? dual : primal;
}

/** The θ of an argument. Another family's member has one only if its θ gives the same member in this family. */
function resolveTheta(family: Family, name: string, given: MemberOrTheta): NamedVector {
  const origin = getMemberOrigin(given);
  if (!origin) return given as NamedVector;
  const { cumulant: source, theta } = origin;
  if (!theta)
    throw createInputError(`${name} is a fit on the boundary with no finite θ; use relativeEntropy.`);
  const cumulant = getCumulant(family);
  if (source === cumulant) return theta;
  if (hasSameColumns(cumulant, source) && createAdapter(family).hasSameMember(source, theta)) return theta;
  throw createInputError(
    `${name} is a member of another family, whose θ has no meaning in this one; use relativeEntropy, or project(family, ${name}).`,
  );
}

function hasSameColumns({ axis }: Cumulant, { axis: other }: Cumulant): boolean {
  const hasSameNames =
    !other.names || !axis.names || axis.names.every((name, j) => name === other.names?.[j]);
  return axis.size === other.size && hasSameNames;
}

/**
 * Both sides of D_F(p_other, p_θ) = D_C(θ, other), by algorithms that share no formula. Each is given by its θ or as a
 * member of this family, and their order is reversed between the two sides. O(n·k).
 *
 * @example duality(die, [0], [0.3]) // primal and dual are both 0.12118717826…
 */
export function duality(family: Family, first: MemberOrTheta, second: MemberOrTheta): Duality {
  const { axis } = getCumulant(family);
  const [theta, other] = [resolveTheta(family, "first", first), resolveTheta(family, "second", second)];
  const dual = family.divergence(theta, other);
  const primal = createAdapter(family)
    .validateDistribution("second", family.at(other))
    .relativeTo(axis.validateSparse("first", theta));
  return { primal, dual, gap: primal === dual ? 0 : requireNoOverflow("The gap", Math.abs(primal - dual)) };
}

/**
 * The Bregman projection of a distribution p: the p_θ that minimizes D^θ(p), which has p's mean. For every
 * other θ′, D^θ′(p) = D^θ(p) + D^θ′(p_θ). `distribution` may be a member of another family, or on an
 * infinite space a density as a function. Costs one fit.
 *
 * @example project(die, [0, 0, 0, 0.5, 0.5, 0]).theta // [0.371], as from die.fit([4.5])
 */
export function project<M extends Member, Outcome>(
  family: Family<M, Outcome>,
  distribution: DistributionInput<Outcome>,
  ...extra: never[]
): Fit<M> {
  assertNoExtraArguments("project", extra, "for slack, use family.fit(mean, { slack })");
  const mean = createAdapter(family).validateDistribution("distribution", distribution).mean();
  return family.fit(mean);
}
