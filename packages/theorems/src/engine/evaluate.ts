// Classifies a claim by comparing its residual with a tolerance for rounding, subject error and conditioning.
import { catchGefError, EPSILON } from "@gefkit/numerics";
import { type Claim, sumNorms } from "./claims.ts";
import type { View } from "./statement.ts";

/** The rounding error allowed for a short computation, relative to the magnitude of its terms. */
export const ROUNDING_TOLERANCE = 256 * EPSILON;

/** Two rationals that were compared: the sides of a claim, or the actual and expected results of a call. */
export interface Exactly {
  readonly left: string;
  readonly right: string;
  readonly confirmed: boolean;
  /** The call, such as "conjugate([0, 1])". */
  readonly call?: string;
}

/** "inconclusive" means beyond rounding error, but within the subject's own error. */
type Status = "satisfied" | "inconclusive" | "violated";

export interface ClaimResult {
  readonly claim: Claim;
  readonly status: Status;
  /** The amount of violation: 0 if the claim is true, and Infinity if a side is NaN. */
  readonly residual: number;
  readonly tolerance: number;
  readonly size: number;
  /** The sides in rationals, if a violation was rechecked in exact arithmetic. */
  readonly exact?: Exactly;
}

export function computeGap({ left, right }: Claim): number {
  return left === right ? 0 : left - right;
}

/** `getSensitivity` estimates the effect of input rounding on the gap. It is expensive, so it is called last. */
export function evaluateClaim(
  claim: Claim,
  { accuracy, resolution = ROUNDING_TOLERANCE }: Pick<View, "accuracy" | "resolution">,
  getSensitivity: () => number,
): ClaimResult {
  const gap = computeGap(claim);
  const residual = Number.isNaN(gap) ? Infinity : Math.max(gap, claim.relation === "=" ? -gap : 0);
  const size = sumNorms(claim.left, claim.right, claim.size ?? 0);
  const createResult = (status: Status, tolerance: number) => ({ claim, status, residual, tolerance, size });
  const { error = 0 } = claim;
  const computeTolerance = (relative: number) => {
    const base = relative * size;
    if (typeof error === "number") return base + error;
    return base + (residual > base ? error(relative) : 0);
  };

  const rounding = computeTolerance(resolution);
  if (residual <= rounding) return createResult("satisfied", rounding);
  if (residual === Infinity) return createResult("violated", rounding);
  const inexact = accuracy > 0 ? computeTolerance(resolution + accuracy) : rounding;
  if (residual <= inexact || claim.isEstimate) return createResult("inconclusive", rounding);
  const conditioned = inexact + getSensitivity();
  if (residual > conditioned) return confirmExactly(createResult("violated", conditioned));
  return accuracy > 0 ? createResult("inconclusive", rounding) : createResult("satisfied", conditioned);
}

function confirmExactly(result: ClaimResult): ClaimResult {
  // A case that is too large for exact arithmetic remains a counterexample.
  const sides = catchGefError(
    () => result.claim.exact?.(),
    ({ code }) => code === "too-large",
  );
  if (!sides) return result;
  const [left, right] = sides;
  const isViolated = result.claim.relation === "=" ? !left.equals(right) : left.gt(right);
  const exact = { left: left.toFraction(), right: right.toFraction(), confirmed: isViolated };
  return { ...result, exact, status: isViolated ? "violated" : "inconclusive" };
}

const SEVERITY = { satisfied: 0, inconclusive: 1, violated: 2 };

/** The result with the more severe status or, on a tie, the larger ratio of residual to tolerance. */
export function selectWorse(a: ClaimResult | undefined, b: ClaimResult): ClaimResult {
  if (!a) return b;
  if (a.status !== b.status) return SEVERITY[b.status] > SEVERITY[a.status] ? b : a;
  return computeToleranceRatio(b) > computeToleranceRatio(a) ? b : a;
}

function computeToleranceRatio({ residual, tolerance }: ClaimResult): number {
  return residual > 0 ? residual / tolerance : tolerance > 0 ? 0 : -1;
}

/**
 * The hill-climbing objective: the ratio of a bound's sides, which is 1 if it is attained. The tolerance is subtracted
 * so that rounding noise is never maximized. Sides of opposite sign rank below 0, by their difference.
 */
export function computeTightness({ claim, tolerance }: ClaimResult): number {
  if (claim.objective !== undefined) return claim.objective;
  const [left, right] = [claim.left - tolerance, claim.right];
  if (left > 0 && right > 0) return left / right;
  if (left < 0 && right < 0) return right / left;
  return computeGap(claim) - tolerance < 0 ? left - right : 1;
}
