// What a market's prices imply for a claim that it may not trade.

import { type Claim, requirePayoffs, validateClaim } from "@gefkit/cost-functions";
import { FiniteCumulant } from "@gefkit/family";
import { createInputError, sumWeighted } from "@gefkit/numerics";
import {
  type ArbitrageBounds,
  computeArbitrageBounds,
  computeReplication,
  type Replication,
} from "@gefkit/reduction";
import { getMarketCumulant, type Market } from "../core/market.ts";

/**
 * The portfolio whose payments are nearest to a claim, in least squares over the outcomes. A redundant
 * security is not held. O(n·k²).
 *
 * @example replicate(m, (face) => face > 3).replicable
 */
export function replicate<Outcome = never>(market: Market, claim: Claim<Outcome>): Replication {
  const payoffs = requirePayoffs(getMarketCumulant(market), "replicate");
  return computeReplication(payoffs, validateClaim(payoffs, claim));
}

/**
 * A claim's expected payment under the distribution that the market implies. A market made from a cost or a
 * generator implies only its prices, so it prices only the claims that it can replicate.
 */
export function priceClaim<Outcome = never>(market: Market, claim: Claim<Outcome>): number {
  const cumulant = getMarketCumulant(market);
  const payoffs = requirePayoffs(cumulant, "priceClaim");
  const payments = validateClaim(payoffs, claim);
  if (cumulant instanceof FiniteCumulant)
    return sumWeighted(cumulant.evaluateAt(market.shares()).optimum.distribution, payments);
  const { replicable, bundle, cash } = computeReplication(payoffs, payments);
  if (replicable) return cash + sumWeighted(market.prices(), bundle);
  throw createInputError(
    "claim cannot be replicated, and a market made from a cost or a generator implies no single distribution; use arbitrageBounds, or a market made from an entropy.",
  );
}

/**
 * The least and greatest price of a claim over all distributions that agree with the current prices, with the
 * hedges that enforce them. Two linear programs. Prices that no distribution has are `mean-outside-hull`.
 */
export function arbitrageBounds<Outcome = never>(market: Market, claim: Claim<Outcome>): ArbitrageBounds {
  const payoffs = requirePayoffs(getMarketCumulant(market), "arbitrageBounds");
  const payments = validateClaim(payoffs, claim);
  return computeArbitrageBounds(payoffs, market.prices(), payments);
}
