// Evaluates one test case. An exception from the subject becomes the trial's status.
import { GefError, getErrorMessage } from "@gefkit/numerics";
import type { CaseSpace, TestCase } from "./case-space.ts";
import { type Claim, DiscardError, InvalidClaimError, NotApplicableError, sumNorms } from "./claims.ts";
import { type ClaimResult, computeGap, computeTightness, evaluateClaim, selectWorse } from "./evaluate.ts";
import type { Claims } from "./statement.ts";

const NEIGHBOUR_COUNT = 8;
/** A larger relative change in a claim's gap is a discontinuity, and is not attributed to conditioning. */
const DISCONTINUITY_THRESHOLD = 1e-8;
const SENSITIVITY_SAFETY_FACTOR = 16;

export interface Trial {
  readonly testCase: TestCase;
  readonly status: ClaimResult["status"] | "discarded" | "not-applicable" | "threw";
  /** Why the case was skipped, or the message that the subject threw. */
  readonly reason?: string;
  readonly worst?: ClaimResult;
  /** The bound that is closest to failing. `objective` is its tightness. */
  readonly tightest?: ClaimResult;
  readonly objective: number;
}

export function isFailure({ status }: Trial): boolean {
  return status === "violated" || status === "threw";
}

export function drawTrial(space: CaseSpace, index: number): Trial {
  const testCase = { sizes: { N: 0, k: 0, T: 0 }, data: {} };
  try {
    space.drawCase(index, testCase);
  } catch (error) {
    return classifyError(testCase, error);
  }
  return runTrial(space, testCase);
}

export function runTrial(space: CaseSpace, testCase: TestCase): Trial {
  try {
    const { accuracy, resolution } = space.getView(testCase);
    const errors = { accuracy: space.settings.accuracy ?? accuracy, resolution };
    let neighbours: Claim[] | undefined;
    const results = computeClaims(space, testCase).map((claim) =>
      evaluateClaim(claim, errors, () => {
        neighbours ??= computeNeighbourClaims(space, testCase);
        return estimateSensitivity(claim, neighbours);
      }),
    );
    if (results.length === 0) throw new DiscardError("no claim was returned");
    if (results.every(isVacuous)) throw new DiscardError("an infinite bound is vacuous");
    const worst = results.reduce(selectWorse);
    const bounds = results.filter(({ claim }) => claim.isBound);
    const [tightest] = bounds.sort((a, b) => computeTightness(b) - computeTightness(a));
    const objective = tightest ? computeTightness(tightest) : -Infinity;
    return { testCase, status: worst.status, worst, tightest, objective };
  } catch (error) {
    return classifyError(testCase, error);
  }
}

/** Whether no value could violate the claim. The claim of `climb` is exempt: only its objective matters. */
function isVacuous({ status, tolerance, claim }: ClaimResult): boolean {
  if (status !== "satisfied" || claim.objective !== undefined) return false;
  const isInfiniteBound = claim.relation === "≤" && (claim.right === Infinity || claim.left === -Infinity);
  return tolerance === Infinity || isInfiniteBound;
}

function classifyError(testCase: TestCase, error: unknown): Trial {
  if (error instanceof InvalidClaimError) throw error;
  const reason = getErrorMessage(error);
  // Rejecting a problem as too hard does not contradict the statement.
  const isTooHard = error instanceof GefError && ["not-converged", "too-large"].includes(error.code);
  const isDiscarded = error instanceof DiscardError || isTooHard;
  const status = error instanceof NotApplicableError ? "not-applicable" : isDiscarded ? "discarded" : "threw";
  return { testCase, status, reason, objective: -Infinity };
}

function computeClaims(space: CaseSpace, testCase: TestCase): Claim[] {
  const flattenClaims = (claims: Claims): Claim[] =>
    Array.isArray(claims) ? claims.flatMap(flattenClaims) : claims ? [claims as Claim] : [];
  return flattenClaims(space.statement.claims(space.getView(testCase), space.buildValues(testCase)));
}

/** The claims at cases that differ from this one only in their last digits. */
function computeNeighbourClaims(space: CaseSpace, testCase: TestCase): Claim[] {
  return Array.from({ length: NEIGHBOUR_COUNT }, (_, level) => {
    const data = { ...testCase.data };
    try {
      for (const [name, generator] of Object.entries(space.statement.inputs))
        data[name] =
          generator.perturbLastDigits?.(data[name], level, space.getContext(testCase)) ?? data[name];
      return computeClaims(space, { ...testCase, data });
    } catch {
      return [];
    }
  }).flat();
}

/** An empirical conditioning bound: a multiple of the largest change in the gap under rounding-level perturbations. */
function estimateSensitivity(claim: Claim, neighbours: readonly Claim[]): number {
  const limit = DISCONTINUITY_THRESHOLD * sumNorms(claim.left, claim.right, claim.size ?? 0);
  const changes = neighbours
    .filter(({ name }) => name === claim.name)
    .map((other) => Math.abs(computeGap(other) - computeGap(claim)))
    .filter((change) => change <= limit);
  return SENSITIVITY_SAFETY_FACTOR * Math.max(0, ...changes);
}
