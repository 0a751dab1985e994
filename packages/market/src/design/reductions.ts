// The reductions of a market to a complete one, as markets that can be traded.

import {
  type Basis,
  computePayments,
  createSampling,
  requirePayoffs,
  type SamplingOptions,
  type Verdict,
} from "@gefkit/cost-functions";
import { type Entropy, isEntropy, shannon } from "@gefkit/entropy";
import type { Cumulant } from "@gefkit/family";
import { InfiniteFamily } from "@gefkit/family-infinite";
import { validateOptions } from "@gefkit/numerics";
import {
  type Arbitrage,
  compareCosts,
  type Disagreement,
  generateLmsrCandidates,
  liftCumulant,
} from "@gefkit/reduction";
import { type Bundle, createMarket, getMarketCumulant, type Market } from "../core/market.ts";
import { market as openMarket } from "../create.ts";

/** A complete market in which every trade of another can be made, at the same cost and with the same payments. */
export interface Embedding {
  /** Independent of the markets given, and in the corresponding state. */
  readonly complete: Market;
  /** Maps a bundle of the original market to the equivalent bundle of the complete one. */
  lift(bundle: Bundle): Float64Array;
}

/** `constant` is K(θ) − C(Φθ), which does not affect any trade. */
export type ReductionVerdict = Verdict<Embedding & { readonly constant: number }, Disagreement>;
export type LiftVerdict = Verdict<Embedding, Arbitrage>;
export type LmsrVerdict =
  | (Embedding & {
      readonly verdict: "holds";
      readonly basis: Basis;
      readonly scale: number;
      /** It sums to 1. Outcomes with equal payoffs are not identifiable, and the measure may not be unique. */
      readonly measure: Float64Array;
      /** `shannon({ scale, measure })`. */
      readonly entropy: Entropy;
    })
  | { readonly verdict: "inconclusive" };

/**
 * Whether a market's cost K is, up to a constant, C(Φθ) for the cost C of a complete market (or of an entropy's)
 * on the same outcomes. A counterexample is the sampled θ at which they differ most.
 *
 * @example reducesTo(market({ cost: ([t]) => Math.log(1 + Math.exp(t)), payoff: [[0], [1]] }), shannon()).verdict // "holds"
 */
export function reducesTo(
  market: Market,
  complete: Market | Entropy,
  options: SamplingOptions = {},
): ReductionVerdict {
  const sampling = createSampling(validateOptions("reducesTo", options, ["runs", "seed"]));
  const cumulant = getMarketCumulant(market);
  const { labels, size } = requirePayoffs(cumulant, "reducesTo").outcomes;
  const target = isEntropy(complete) ? openMarket({ entropy: complete, outcomes: labels ?? size }) : complete;
  const targetCumulant = getMarketCumulant(target, "complete");
  const result = compareCosts(cumulant, targetCumulant, market.shares(), sampling);
  return result.verdict === "fails"
    ? result
    : { ...result, ...embedMarket(market, targetCumulant, target.family) };
}

/**
 * The complete market that a market reduces to, or the arbitrage that shows there is none. For a cost K or a
 * generator K* it is the market of the entropy F(p) = K*(Φᵀp); for an entropy's market, that of `reduce()`.
 *
 * @example liftMarket(market({ cost: ([t]) => (t * t) / 2, payoff: [[0], [1]] })).verdict // "fails"
 */
export function liftMarket(market: Market, options: SamplingOptions = {}): LiftVerdict {
  const sampling = createSampling(validateOptions("liftMarket", options, ["runs", "seed"]));
  const cumulant = getMarketCumulant(market);
  if (market.family && !(market.family instanceof InfiniteFamily))
    return { verdict: "holds", basis: "proof", ...market.reduce() };
  const result = liftCumulant(cumulant, market.shares(), sampling);
  return result.verdict === "fails" ? result : { ...result, ...embedMarket(market, result.complete) };
}

/**
 * Searches for a scale and a measure under which the market is an LMSR. Each candidate is verified by `reducesTo`;
 * finding none does not prove that none exists.
 *
 * @example findLmsrMeasure(market({ cost: ([t]) => Math.log(1 + 3 * Math.exp(t)), payoff: [[0], [1]] })) // ¼, ¾
 */
export function findLmsrMeasure(market: Market, options: SamplingOptions = {}): LmsrVerdict {
  createSampling(validateOptions("findLmsrMeasure", options, ["runs", "seed"]));
  for (const { scale, measure } of generateLmsrCandidates(getMarketCumulant(market))) {
    const entropy = shannon({ scale, measure });
    const reduction = reducesTo(market, entropy, options);
    if (reduction.verdict !== "holds") continue;
    const { basis, complete, lift } = reduction;
    return { verdict: "holds", basis, scale, measure, entropy, complete, lift };
  }
  return { verdict: "inconclusive" };
}

function embedMarket(market: Market, complete: Cumulant, family?: Market["family"]): Embedding {
  const payoffs = requirePayoffs(getMarketCumulant(market), "A reduction");
  return {
    complete: createMarket(complete, {
      family,
      shares: payoffs.statistic.computeScores(market.shares()).scores,
    }),
    lift: (bundle) => computePayments(payoffs, payoffs.axis.validateSparse("bundle", bundle)),
  };
}
