// Frongillo and Reid, Theorem 4: a market with payoffs Φ and cost K reduces to the complete market with cost C
// if and only if K(θ) = C(Φθ), up to a constant. Unless both come from one entropy, that is tested on samples.

import type { Sampling, Verdict } from "@gefkit/cost-functions";
import {
  computePayments,
  generateProbeShares,
  getLiquidity,
  type Payoffs,
  requirePayoffs,
} from "@gefkit/cost-functions";
import { type Cumulant, FiniteCumulant } from "@gefkit/family";
import { createInputError, findMaxAbs } from "@gefkit/numerics";

export interface Disagreement {
  readonly theta: Float64Array;
  /** What buying θ from no shares costs in the market, and what its lift costs in the complete one. */
  readonly cost: number;
  readonly completeCost: number;
}

/** The largest difference between equal costs, relative to the bundle's payments and the liquidity. */
const COST_TOLERANCE = 1e-9;
/** The weight of the costs at θ = 0 in that scale, which allows for their rounding. */
const CONSTANT_WEIGHT = 1e-5;

/** Compares the costs at `shares` and at sampled θ. The counterexample is the θ of greatest relative difference. */
export function compareCosts(
  cumulant: Cumulant,
  complete: Cumulant,
  shares: Float64Array,
  sampling: Sampling,
): Verdict<{ readonly constant: number }, Disagreement> {
  const payoffs = requirePayoffs(cumulant, "reducesTo");
  assertSameOutcomes(payoffs, requirePayoffs(complete, "reducesTo"));
  const [origin, completeOrigin] = [cumulant, complete].map(
    (c) => c.evaluateAt(new Float64Array(c.axis.size)).value,
  );
  const constant = origin - completeOrigin;
  if (
    cumulant instanceof FiniteCumulant &&
    complete instanceof FiniteCumulant &&
    cumulant.engine === complete.engine
  )
    return { verdict: "holds", basis: "proof", constant };

  const minScale =
    getLiquidity(cumulant, payoffs) + CONSTANT_WEIGHT * (Math.abs(origin) + Math.abs(completeOrigin));
  let maxError = COST_TOLERANCE;
  let counterexample: Disagreement | undefined;
  for (const theta of [shares, ...generateProbeShares(cumulant, payoffs, sampling)]) {
    const payments = computePayments(payoffs, theta);
    const cost = cumulant.evaluateAt(theta).value - origin;
    const completeCost = complete.evaluateAt(payments).value - completeOrigin;
    const error = Math.abs(cost - completeCost) / (minScale + findMaxAbs(payments));
    if (error > maxError) [maxError, counterexample] = [error, { theta, cost, completeCost }];
  }
  return counterexample
    ? { verdict: "fails", counterexample }
    : { verdict: "holds", basis: "evidence", constant };
}

function assertSameOutcomes({ outcomes }: Payoffs, complete: Payoffs): void {
  if (complete.statistic.table)
    throw createInputError("complete has a payoff table; give a market with one security per outcome.");
  const indices = outcomes.matchIndices("complete", complete.outcomes);
  const moved = indices?.findIndex((index, i) => index !== i);
  if (moved !== undefined)
    throw createInputError(
      `Outcome ${moved} of complete is outcome ${indices?.[moved]} of market; list them in the same order.`,
    );
}
