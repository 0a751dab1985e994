import type { Cumulant } from "@gefkit/family";
import { CostCumulant } from "./cost.ts";
import { estimateLiquidity } from "./limits.ts";
import { OracleCumulant } from "./oracle-cumulant.ts";
import { getPayoffRanges, type Payoffs } from "./payoffs.ts";
import { type Sampling, sampleShares, toShares } from "./sampling.ts";

/** Roughly the money that moves a market's prices across their range. */
export function getLiquidity(cumulant: Cumulant, payoffs: Payoffs): number {
  if (cumulant instanceof OracleCumulant) return cumulant.liquidity;
  return estimateLiquidity((theta) => cumulant.evaluateAt(theta).value, getPayoffRanges(payoffs));
}

/** Shares at which to try a market, smallest first. Those at which a user's cost overflows are skipped. */
export function* generateProbeShares(
  cumulant: Cumulant,
  payoffs: Payoffs,
  sampling: Sampling,
): Generator<Float64Array> {
  const payoffRanges = getPayoffRanges(payoffs);
  for (const money of sampleShares(sampling, payoffRanges.length, getLiquidity(cumulant, payoffs))) {
    const theta = toShares(money, payoffRanges);
    // Twice as far, because a formula loses its digits before it overflows or underflows.
    if (
      cumulant instanceof CostCumulant &&
      !Number.isFinite(cumulant.evaluateUnchecked(theta.map((x) => 2 * x)))
    )
      continue;
    yield theta;
  }
}
