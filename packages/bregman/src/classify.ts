// Tests of a family's cumulant: regularity, Legendre type and equality, by proof where possible and else by sampling.
import { type Cumulant, type Family, getCumulant } from "@gefkit/family";
import { InfiniteCumulant } from "@gefkit/family-infinite";
import { addScaled, assertNoExtraArguments, formatList, GefError } from "@gefkit/numerics";
import { createAdapter } from "./adapters/create.ts";
import {
  catchFailure,
  findInteriorPoint,
  findNonSteepBoundary,
  isInDomain,
  isSingularAt,
  listCandidates,
} from "./domains.ts";
import { computeTolerance, sampleParameters } from "./probes.ts";

/** The relative difference within which two cumulants on an infinite space agree. */
const INTEGRAL_TOLERANCE = 1e-8;

/** The result of a test, with its justification. */
export interface Verdict {
  readonly holds: boolean;
  /** False when the answer is only evidence: it relies on samples, or on the generic case. */
  readonly proved: boolean;
  readonly reason: string;
  /** A parameter at which the claim was seen to fail. */
  readonly theta?: Float64Array;
}

/** A negative verdict, with and without proof. */
const rejectClaim = (reason: string): Verdict => ({ holds: false, proved: true, reason });
const markUnlikely = (reason: string): Verdict => ({ holds: false, proved: false, reason });

/** Whether the cumulant is proper and lower semicontinuous. Over finitely many outcomes, it nearly always is. */
export function isRegular(family: Family): Verdict {
  const cumulant = getCumulant(family);
  if (cumulant instanceof InfiniteCumulant) {
    const inside = listCandidates(family.dimension).find((theta) => isInDomain(cumulant, theta));
    if (!inside) return markUnlikely("C is finite at none of the sampled θ, so it seems not to be proper.");
    const reason = `C is finite at θ = [${formatList(inside)}], and a supremum of affine functions.`;
    return { holds: true, proved: true, reason };
  }
  if (createAdapter(family).computeHullDimension() < 0)
    return rejectClaim("The entropy's bounds and constraints leave no distribution, so C is not proper.");
  const atZero = family.cumulant(new Float64Array(family.dimension));
  if (!Number.isFinite(atZero)) return rejectClaim(`C(0) is ${atZero}, so C is not proper.`);
  return { holds: true, proved: true, reason: "C is finite everywhere and convex, so it is continuous." };
}

/**
 * Whether the cumulant is of Legendre type: differentiable and strictly convex, so that θ ↦ mean is one to one
 * onto the interior of the hull.
 *
 * @example isLegendre(die).holds // true under shannon, false under quadratic
 */
export function isLegendre(family: Family): Verdict {
  const regular = isRegular(family);
  if (!regular.holds) return regular;
  const cumulant = getCumulant(family);
  if (cumulant instanceof InfiniteCumulant) return isLegendreOnDomain(cumulant);
  const adapter = createAdapter(family);
  const dimension = adapter.computeHullDimension();
  if (dimension < family.dimension) {
    return rejectClaim(
      `The hull has dimension ${dimension}, below the ${family.dimension} of θ, so C is affine along a line.`,
    );
  }

  const { steep, strictlyConvex, smooth, proved } = adapter.getShape();
  // A bound on F need not affect C, so this searches for a θ at which the mean is stationary.
  const stationary = steep
    ? undefined
    : sampleParameters(family, [1, 4, 64, 2 ** 20]).find(({ theta }) => adapter.isMeanStationary(theta));
  if (stationary) {
    const reason = `At θ = [${formatList(stationary.theta)}] so many masses are at 0 or a bound that the mean is constant along a direction.`;
    return { ...rejectClaim(reason), theta: stationary.theta };
  }
  if (!strictlyConvex || !smooth) {
    const cause = smooth
      ? "F is not strictly convex, which gives C kinks"
      : "F has kinks, which give C flat parts";
    return markUnlikely(`${cause} unless the statistic hides them.`);
  }
  const reason = steep
    ? "F is steep, smooth and strictly convex, and the hull has full dimension."
    : "F is smooth and strictly convex, and no sampled θ has a stationary mean: evidence, not proof.";
  return { holds: true, proved: steep && proved, reason };
}

/** Where the domain has a boundary, C must also be steep: its slope must diverge toward it. */
function isLegendreOnDomain(cumulant: InfiniteCumulant): Verdict {
  const interior = findInteriorPoint(cumulant);
  if (!interior) return markUnlikely("No sampled θ is inside the domain, which seems to have no interior.");
  const { theta, steps, deviations } = interior;
  // Under a steep entropy every member has the same support, so one θ suffices.
  const far = cumulant.link.shape(2).steep ? [] : steps.map((step) => addScaled(theta, 64, step));
  const singular = [theta, ...far].find((probe) => isSingularAt(cumulant, probe, deviations));
  if (singular) {
    const reason = `At θ = [${formatList(singular)}] the Hessian of C is singular.`;
    return { ...markUnlikely(reason), theta: singular };
  }
  for (const step of steps) {
    const boundary = findNonSteepBoundary(cumulant, theta, step);
    if (!boundary) continue;
    const reason = `The domain ends near θ = [${formatList(boundary)}], where the mean stays bounded.`;
    return { ...markUnlikely(reason), theta: boundary };
  }
  const reason =
    "C is strictly convex at a sampled θ, and steep at each boundary point found: evidence, not proof.";
  return { holds: true, proved: false, reason };
}

/**
 * Whether two families have one cumulant, and so belong to one generator. They are compared at sampled
 * parameters: a refutation has its θ, and agreement is only evidence. Columns are matched by name if they can be.
 *
 * @example shareCumulant(a, b) // { holds: false, proved: true, theta, reason }
 */
export function shareCumulant(a: Family, b: Family, ...extra: never[]): Verdict {
  assertNoExtraArguments("shareCumulant", extra, "it compares two families");
  const [first, second] = [getCumulant(a, "a"), getCumulant(b, "b")];
  if (a.dimension !== b.dimension)
    return rejectClaim(`θ has ${a.dimension} entries in a, and ${b.dimension} in b.`);
  const indices = new Map(a.columns?.map((name, j) => [name, j]));
  const order = b.columns?.map((name) => indices.get(name) ?? -1);
  const toOrderOfB = (theta: Float64Array) =>
    order && !order.includes(-1) ? theta.map((_, j) => theta[order[j]]) : theta;
  if (first instanceof InfiniteCumulant || second instanceof InfiniteCumulant)
    return compareOnDomains(first, (theta) => second.evaluateAt(toOrderOfB(theta)).value);
  const multiples = [1 / 64, 1 / 4, 1, 4, 64];
  const sampled = [...sampleParameters(a, multiples), ...sampleParameters(b, multiples)];
  const probes = [{ ...sampled[0], theta: new Float64Array(a.dimension) }, ...sampled];
  for (const probe of probes) {
    const { theta } = probe;
    const evaluation = first.evaluateAt(theta);
    const other = second.evaluateAt(toOrderOfB(theta)).value;
    if (
      Math.abs(evaluation.value - other) >
      computeTolerance(probe, evaluation.computeGradient(), evaluation.value)
    )
      return reportDifference(theta, evaluation.value, other);
  }
  return reportAgreement(probes.length);
}

/** Infinite values must agree too. A θ at which either integral does not converge is skipped. */
function compareOnDomains(first: Cumulant, second: (theta: Float64Array) => number): Verdict {
  const interior = findInteriorPoint(first);
  const near =
    interior?.steps.flatMap((step) => [1 / 8, 1].map((t) => addScaled(interior.theta, t, step))) ?? [];
  const pairs = [...near, ...listCandidates(first.axis.size)].flatMap(
    (theta) => catchFailure(() => ({ theta, inA: first.evaluateAt(theta).value, inB: second(theta) })) ?? [],
  );
  if (pairs.length === 0)
    throw new GefError(
      "not-converged",
      "The cumulants of a and b converged at no sampled θ; rescale the statistics.",
    );
  // The error of a value near 0 is relative to the values at neighbouring θ.
  const sizes = pairs.slice(0, near.length).map(({ inA }) => Math.abs(inA));
  const referenceSize = Math.max(0, ...sizes.filter(Number.isFinite));
  for (const { theta, inA, inB } of pairs) {
    const tolerance = INTEGRAL_TOLERANCE * (referenceSize + Math.min(Math.abs(inA), Math.abs(inB)));
    if (Math.abs(inA - inB) > tolerance) return reportDifference(theta, inA, inB);
  }
  return reportAgreement(pairs.length);
}

function reportDifference(theta: Float64Array, inA: number, inB: number): Verdict {
  return { ...rejectClaim(`At θ = [${formatList(theta)}], C is ${inA} in a and ${inB} in b.`), theta };
}

function reportAgreement(count: number): Verdict {
  const reason = `The cumulants agree at ${count} sampled parameters: evidence, not proof.`;
  return { holds: true, proved: false, reason };
}
