import { createPayoffs, type Payoffs } from "@gefkit/cost-functions";
import { Displayable, tabulateColumns, VIEW, type View } from "@gefkit/display";
import { getEntropyOracle } from "@gefkit/entropy";
import type { FiniteFamily } from "@gefkit/family";
import type { Market, TradeOptions } from "@gefkit/market";
import { market, validateTrader } from "@gefkit/market";
import {
  type Axis,
  addScaled,
  assertWithinLimit,
  createInputError,
  formatValue,
  type NamedVector,
  validateDistribution,
  validateOptions,
} from "@gefkit/numerics";
import { ScoringRule } from "./rule.ts";

export interface ScoringMarketOptions<Outcome> {
  readonly rule: ScoringRule;
  /** Labels, or a count. Not needed if the rule or `prices` tells how many there are. */
  readonly outcomes?: ArrayLike<Outcome> | number;
  /** The opening distribution. By default, the one that the rule's cost-function market opens at. */
  readonly prices?: NamedVector;
}

/** A market scoring rule: whoever changes the standing report from p to p′ is paid s_i(p′) − s_i(p) on outcome i. */
export class ScoringMarket<Outcome = unknown> extends Displayable {
  readonly rule: ScoringRule;
  readonly #payoffs: Payoffs;
  readonly #opening: Float64Array;
  readonly #accounts = new Map<string, Float64Array>();
  #prices: Float64Array;
  #scores: Float64Array;

  /** @internal */
  constructor(rule: ScoringRule, payoffs: Payoffs, prices: NamedVector | undefined) {
    super();
    const { axis } = payoffs;
    this.rule = rule;
    this.#payoffs = payoffs;
    this.#prices =
      prices === undefined
        ? rule.entropy.argmax(new Float64Array(axis.size))
        : validateReport(axis, "prices", prices);
    this.#scores = this.#opening = this.#computeFiniteScores("prices", this.#prices);
  }

  /** The standing report. */
  prices(): Float64Array {
    return this.#prices.slice();
  }

  /** What a report would earn on each outcome. By name, outcomes that are left out have probability 0. */
  quote(report: NamedVector): Float64Array {
    const p = validateReport(this.#payoffs.axis, "report", report);
    return addScaled(this.#computeFiniteScores("report", p), -1, this.#scores);
  }

  /** Replaces the standing report. `profits` is what that earns on each outcome. */
  report(report: NamedVector, options: TradeOptions = {}): { profits: Float64Array } {
    const trader = validateTrader("trader", validateOptions("report", options, ["trader"]).trader);
    const p = validateReport(this.#payoffs.axis, "report", report);
    const scores = this.#computeFiniteScores("report", p);
    const profits = addScaled(scores, -1, this.#scores);
    const earned = this.#accounts.get(trader) ?? new Float64Array(p.length);
    this.#accounts.set(trader, addScaled(earned, 1, profits));
    [this.#prices, this.#scores] = [p, scores];
    return { profits };
  }

  /** Each trader's profit and the maker's loss if this outcome happens. The market stays open. */
  settle(outcome: Outcome): { profits: Record<string, number>; makerLoss: number } {
    const i = this.#payoffs.outcomes.findIndex("outcome", outcome);
    const profits = Object.fromEntries([...this.#accounts].map(([trader, earned]) => [trader, earned[i]]));
    return { profits, makerLoss: this.#scores[i] - this.#opening[i] };
  }

  /** The most that the maker can lose on the reports still to come: the greatest s_i(e_i) − s_i(p). */
  worstCaseLoss(): number {
    return this.toMarket().worstCaseLoss();
  }

  /** An independent cost-function market at the shares q = s(p), where its prices are p and its cost is 0. */
  toMarket(): Market<FiniteFamily<Outcome>> {
    const { labels, size } = this.#payoffs.outcomes;
    return market({
      entropy: this.rule.entropy,
      outcomes: (labels as Outcome[]) ?? size,
      shares: this.#scores,
    });
  }

  /** One row per outcome: its probability in the standing report, and that report's score if it happens. */
  rows(): { outcome: string; price: number; score: number }[] {
    const { axis } = this.#payoffs;
    assertWithinLimit("items", "The list of outcomes", axis.size);
    return Array.from(this.#prices, (price, i) => ({
      outcome: axis.getName(i),
      price,
      score: this.#scores[i],
    }));
  }

  /** @internal */
  [VIEW](): View {
    const vectors = { price: this.#prices, score: this.#scores };
    return {
      title: "Scoring market",
      facts: { rule: this.rule.name, traders: this.#accounts.size > 0 ? this.#accounts.keys() : undefined },
      tables: [
        {
          ...tabulateColumns("outcome", (i) => this.#payoffs.axis.getName(i), vectors),
          masses: this.#prices,
        },
      ],
    };
  }

  /** The next reporter would be owed an infinite sum on an outcome whose score is -Infinity. */
  #computeFiniteScores(name: string, p: Float64Array): Float64Array {
    const scores = this.rule.scores(p);
    if (!scores.includes(-Infinity)) return scores;
    // No report can give mass to an outcome of measure 0, so nothing is ever owed on it.
    const { source } = ScoringRule.getParts(this.rule);
    const upperBounds = source && getEntropyOracle(source).getDomain(p.length).upper;
    const owed = scores.map((score, i) => (upperBounds?.[i] === 0 ? 0 : score));
    const i = owed.indexOf(-Infinity);
    if (i < 0) return owed;
    throw createInputError(
      `${name} gives ${formatValue(this.#payoffs.axis.getName(i))} probability 0, where ${this.rule.name} scores -Infinity; give it a little, or use a bounded rule such as brierScore().`,
    );
  }
}

/**
 * A market that is traded by reporting probabilities.
 *
 * @example scoringMarket({ rule: logScore(), outcomes: ["yes", "no"] }).report({ yes: 0.8, no: 0.2 }).profits
 */
export function scoringMarket<Outcome = number>(
  options: ScoringMarketOptions<Outcome>,
): ScoringMarket<Outcome> {
  const { rule, prices } = validateOptions("scoringMarket", options, ["rule", "outcomes", "prices"]);
  ScoringRule.getParts(rule);
  const outcomes = options.outcomes ?? rule.size ?? prices?.length;
  if (outcomes === undefined)
    throw createInputError("scoringMarket needs outcomes: a list of labels, or a count.");
  const payoffs = createPayoffs({ outcomes });
  if (payoffs.axis.size !== (rule.size ?? payoffs.axis.size))
    throw createInputError(
      `There are ${payoffs.axis.size} outcomes, but the rule has ${rule.size}; make them agree.`,
    );
  return new ScoringMarket(rule, payoffs, prices);
}

function validateReport(axis: Axis, name: string, report: NamedVector): Float64Array {
  return validateDistribution(name, axis.validateSparse(name, report));
}
