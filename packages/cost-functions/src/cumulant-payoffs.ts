// The payoffs of a cumulant over listed outcomes, whether it comes from an entropy, a cost or a generator.
import { getUnboundedLink } from "@gefkit/entropy";
import { type Cumulant, FiniteCumulant } from "@gefkit/family";
import { computeExtent, createInputError } from "@gefkit/numerics";
import { OracleCumulant } from "./oracle-cumulant.ts";
import type { Payoffs } from "./payoffs.ts";

export function findPayoffs(cumulant: Cumulant): Payoffs | undefined {
  if (cumulant instanceof FiniteCumulant) return cumulant;
  return cumulant instanceof OracleCumulant ? cumulant.payoffs : undefined;
}

/** `caller` names the call in the error message. */
export function requirePayoffs(cumulant: Cumulant, caller: string): Payoffs {
  const payoffs = findPayoffs(cumulant);
  if (payoffs) return payoffs;
  throw createInputError(`${caller} needs a market over a finite list of outcomes.`);
}

/** Whether there is one security per outcome. */
export function isComplete(cumulant: Cumulant): boolean {
  const payoffs = findPayoffs(cumulant);
  return payoffs !== undefined && !payoffs.statistic.table;
}

/** The same cumulant, if it is an entropy's with one security per outcome. */
export function getCompleteCumulant(cumulant: Cumulant): FiniteCumulant | undefined {
  return cumulant instanceof FiniteCumulant && !cumulant.statistic.table ? cumulant : undefined;
}

/** Whether an entropy allows every distribution: it has no bounds, constraints or zeros in its measure. */
export function hasWholeSimplex({ engine, outcomes }: FiniteCumulant): boolean {
  if (engine.terms && !engine.terms.measure && getUnboundedLink(engine.terms)) return true;
  const { lower, upper, constraints } = engine.getDomain(outcomes.size);
  return constraints.length === 0 && lower.every((low, i) => low === 0 && upper[i] >= 1);
}

/** The maximum payout of a bundle over the outcomes. A cost or an entropy's bounds narrow the prices, but not this. */
export function computeMaxPayout(cumulant: Cumulant, bundle: Float64Array): number {
  const payoffs = findPayoffs(cumulant);
  if (!payoffs) return cumulant.computeSupport(bundle);
  const { scores, offset } = payoffs.statistic.computeScores(bundle);
  return computeExtent(scores).max + offset;
}
