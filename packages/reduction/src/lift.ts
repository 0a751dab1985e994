// A convex cost K whose prices stay in the convex hull of the payoffs Φ is the cumulant of the entropy
// F(p) = K*(Φᵀp), so it lifts to that entropy's complete market. Prices outside the hull are an arbitrage.

import type { GeneratorCumulant, Sampling, Verdict } from "@gefkit/cost-functions";
import {
  CostCumulant,
  computePayments,
  generateProbeShares,
  getPayoffTable,
  LiftedCumulant,
  requirePayoffs,
} from "@gefkit/cost-functions";
import type { Cumulant } from "@gefkit/family";
import { computeExtent, dot, scaleVector } from "@gefkit/numerics";
import { createSimplex, locateMean } from "@gefkit/optimization";

export interface Arbitrage {
  /** Shares outstanding at which the prices are outside the convex hull of the payoffs. */
  readonly theta: Float64Array;
  readonly prices: Float64Array;
  /** Bought there, it earns at least `profit` in every outcome. */
  readonly bundle: Float64Array;
  readonly profit: number;
}

const ARBITRAGE_SETTINGS = {
  /** How far outside the hull a price may be, relative to its payoff's range. */
  hullTolerance: 1e-9,
  /** The rounding error of a profit, relative to the liquidity and the cost. */
  profitTolerance: 1e-12,
  /** The smallest sale tried, and the profit that ends the search, both relative to the liquidity. */
  minAmount: 1e-9,
  sufficientProfit: 0.01,
};

/** The complete market's cumulant for the cumulant of a cost or a generator, or an arbitrage if there is none. */
export function liftCumulant(
  cumulant: Cumulant,
  shares: Float64Array,
  sampling: Sampling,
): Verdict<{ readonly complete: Cumulant }, Arbitrage> {
  if (!requirePayoffs(cumulant, "liftMarket").statistic.table)
    return { verdict: "holds", basis: "proof", complete: cumulant };
  if (!(cumulant instanceof CostCumulant))
    return { verdict: "holds", basis: "proof", complete: new LiftedCumulant(cumulant as GeneratorCumulant) };
  const counterexample = findArbitrage(cumulant, shares, sampling);
  if (counterexample) return { verdict: "fails", counterexample };
  cumulant.assertConvex("a lift");
  return { verdict: "holds", basis: "evidence", complete: new LiftedCumulant(cumulant) };
}

/** Tries `shares` first, then samples. After a small profit it goes on, in case a larger one exists. */
function findArbitrage(
  cumulant: CostCumulant,
  shares: Float64Array,
  sampling: Sampling,
): Arbitrage | undefined {
  const { hullTolerance, profitTolerance, minAmount, sufficientProfit } = ARBITRAGE_SETTINGS;
  const { payoffs, payoffRanges, liquidity } = cumulant;
  const table = getPayoffTable(payoffs);
  let best: Arbitrage | undefined;
  for (const theta of [shares, ...generateProbeShares(cumulant, payoffs, sampling)]) {
    const evaluation = cumulant.evaluateAt(theta);
    const prices = evaluation.computeGradient();
    const face = locateMean(
      table,
      prices,
      createSimplex(table.rows),
      scaleVector(hullTolerance, payoffRanges),
    );
    if (face.location !== "outside") continue;
    // The separating direction costs more than its greatest payout, so selling it is profitable.
    const unit = scaleVector(-liquidity / dot(face.direction.map(Math.abs), payoffRanges), face.direction);
    const noise = profitTolerance * (liquidity + Math.abs(evaluation.value));
    for (let amount = 1; amount > minAmount; amount /= 2) {
      const bundle = scaleVector(amount, unit);
      const profit =
        computeExtent(computePayments(payoffs, bundle)).min - evaluation.computeIncrement(bundle);
      if (profit > Math.max(noise, best?.profit ?? 0)) best = { theta, prices, bundle, profit };
    }
    if (best && (theta === shares || best.profit > sufficientProfit * liquidity)) break;
  }
  return best;
}
