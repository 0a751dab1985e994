// Claims: the equalities and inequalities that a statement asserts for one test case.
import { GefError } from "@gefkit/numerics";
import type Fraction from "fraction.js";

/** How closely the two sides of a claim can be expected to agree. */
export interface Precision {
  /** The total magnitude of the terms that were added or subtracted. The two sides are always included. */
  readonly size?: number;
  /** The absolute discretization or sampling error, or a function that computes it from the terms' relative error. */
  readonly error?: number | ((relative: number) => number);
  /** One side is only the subject's estimate, so that a violation proves nothing. */
  readonly isEstimate?: boolean;
  /** Both sides in rationals, if available. Called only to confirm a counterexample. */
  readonly exact?: () => readonly [Fraction, Fraction] | undefined;
}

export interface Claim extends Precision {
  readonly name: string;
  readonly relation: "=" | "≤";
  readonly left: number;
  readonly right: number;
  /** Whether the checker searches for the worst case of this claim, and reports its tightness. */
  readonly isBound?: boolean;
  /** The value that hill climbing maximizes. Default: the ratio of the sides. */
  readonly objective?: number;
}

export function equal(name: string, left: number, right: number, precision?: Precision): Claim {
  return { name, relation: "=", left, right, ...precision };
}

export function atMost(name: string, left: number, right: number, precision?: Precision): Claim {
  return { name, relation: "≤", left, right, ...precision };
}

/** An inequality whose tightness is reported. */
export function createBound(name: string, left: number, right: number, precision?: Precision): Claim {
  return { ...atMost(name, left, right, precision), isBound: true };
}

/** A boolean claim, encoded as Number(condition) = 1. */
export function isTrue(name: string, condition: boolean): Claim {
  return equal(name, Number(condition), 1);
}

/** The sum of the max-norms of `terms`, ignoring non-finite entries. */
export function sumNorms(...terms: readonly (number | ArrayLike<number>)[]): number {
  let total = 0;
  for (const term of terms) {
    const entries = typeof term === "number" ? [term] : term;
    let max = 0;
    for (let i = 0; i < entries.length; i++)
      if (Number.isFinite(entries[i])) max = Math.max(max, Math.abs(entries[i]));
    total += max;
  }
  return total;
}

/** Thrown to discard a test case. */
export class DiscardError extends Error {}

/** A malformed claim. It propagates to the caller and is not a counterexample. */
export class InvalidClaimError extends GefError {
  constructor(message: string) {
    super("bad-input", message);
  }
}

/** Thrown if the statement does not apply to the subject. */
export class NotApplicableError extends DiscardError {}

/** Discards the current test case unless `condition` is truthy. */
export function assume(condition: unknown, reason = "an assumption was not met"): asserts condition {
  if (!condition) throw new DiscardError(reason);
}

/** A precondition for computing the claims. Unlike a hypothesis, `ignoreHypotheses` does not skip it. */
export function requireSubject(condition: unknown, requirement: string): asserts condition {
  if (!condition) throw new NotApplicableError(`it needs ${requirement}`);
}
