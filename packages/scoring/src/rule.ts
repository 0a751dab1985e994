import { requirePayoffs } from "@gefkit/cost-functions";
import {
  type Entropy,
  type EntropyOptions,
  type EntropyOracle,
  getEntropyOracle,
  isEntropy,
  isInDomain,
  quadratic,
  shannon,
  spherical,
  tilt,
} from "@gefkit/entropy";
import { getMarketCumulant, isMarket, type Market } from "@gefkit/market";
import {
  Axis,
  addScaled,
  computeExtent,
  createInputError,
  findArgmax,
  formatList,
  formatValue,
  isRecord,
  sumWeighted,
  type Vector,
  validateDistribution,
  validateFunction,
  validateNumber,
  validateOptions,
  validateOutputs,
  validateVector,
  viewDistribution,
} from "@gefkit/numerics";
import { createRuleEntropy } from "./entropy.ts";
import { createMarketRule } from "./market-rule.ts";
import type { RuleParts } from "./rule-parts.ts";

export interface ScoringRuleOptions {
  /** a_i, added to the score on outcome i. They change no incentive. */
  readonly offsets?: Vector;
}

export interface OwnScoringRule {
  /** The score of the report p on each outcome. Higher is better. */
  readonly scores: (p: Float64Array) => Vector;
  /** The number of outcomes, if the rule fits only one. */
  readonly size?: number;
}

/** The reward s_i(p) for reporting the distribution p when outcome i occurs. */
export class ScoringRule {
  readonly name: string;
  /** The number of outcomes, where the rule fixes it. */
  readonly size: number | undefined;
  readonly #parts: RuleParts;
  #entropy: Entropy | undefined;

  /** @internal */
  constructor(parts: RuleParts) {
    this.name = parts.source?.name ?? "own rule";
    this.size = parts.size;
    this.#parts = parts;
  }

  /** @internal */
  static getParts(rule: unknown): RuleParts {
    if (rule instanceof ScoringRule) return rule.#parts;
    throw createInputError(
      `rule is ${formatValue(rule)}; make one with scoringRule(entropy) or scoringRule({ scores }).`,
    );
  }

  /**
   * F(p) = p·s(p), the expected score of an honest forecaster. Its market pays as the rule does. A user's
   * own rule has one only if it is proper, which is checked on samples.
   */
  get entropy(): Entropy {
    const { source, convex, scores, size } = this.#parts;
    this.#entropy ??= source ?? convex?.entropy() ?? createRuleEntropy(scores, size);
    return this.#entropy;
  }

  /** The score on each outcome: -Infinity where a steep rule meets a probability of 0. O(n). */
  scores(report: Vector): Float64Array {
    const p = viewDistribution("report", report, this.size);
    const scores = this.#parts.scores(p);
    const i = findIrregularOutcome(p, scores);
    if (i < 0) return scores;
    throw createInputError(
      `${this.name} gives the report [${formatList(p)}] no score on outcome ${i} (${scores[i]}); report a distribution inside its domain.`,
      { point: p.slice() },
    );
  }

  /** The score on one outcome, given by its index. */
  score(report: Vector, outcome: number): number {
    const scores = this.scores(report);
    return scores[new Axis(scores.length).resolveIndex("outcome", outcome)];
  }

  /** What a forecaster with this belief expects from the report, which is by default the belief. */
  expected(belief: Vector, report: Vector = belief): number {
    const r = validateDistribution("belief", belief, this.size);
    return sumWeighted(r, this.scores(validateDistribution("report", report, r.length)));
  }
}

export function isScoringRule(value: unknown): value is ScoringRule {
  return value instanceof ScoringRule;
}

/**
 * The proper scoring rule s_i(p) = F(p) + ∂_iF(p) − p·∇F(p) of an entropy, or a rule of your own. A market
 * over listed outcomes gives its entropy's rule; one from a cost or a generator scores a report by its `meanScore`.
 *
 * @example scoringRule(quadratic()).scores([0.75, 0.25]) // [0.875, -0.125]
 * @example scoringRule({ scores: (p) => p.map(Math.log) }).entropy // shannon's, found from the scores
 */
export function scoringRule(
  source: Entropy | Market | OwnScoringRule,
  options: ScoringRuleOptions = {},
): ScoringRule {
  const { offsets } = validateOptions("scoringRule", options, ["offsets"]);
  if (typeof source === "function")
    throw createInputError(
      "scoringRule takes an entropy (call it, as in shannon()), a market, or your own function as { scores }.",
    );
  if (isMarket(source)) {
    const { size } = requirePayoffs(getMarketCumulant(source), "scoringRule").outcomes;
    if (source.family) return createEntropyRule(source.family.entropy, offsets, size);
    const added = offsets === undefined ? new Float64Array(size) : validateVector("offsets", offsets, size);
    return new ScoringRule(createMarketRule(source, added));
  }
  if (isRecord(source) && !isEntropy(source)) return createCustomRule(source as OwnScoringRule, offsets);
  return createEntropyRule(source as Entropy, offsets, getEntropyOracle(source as Entropy).size);
}

function createEntropyRule(
  given: Entropy,
  offsets: Vector | undefined,
  size: number | undefined,
): ScoringRule {
  const source = offsets === undefined ? given : tilt(given, validateVector("offsets", offsets, size));
  const engine = getEntropyOracle(source);
  return new ScoringRule({ scores: (p) => computeScores(engine, p), size: size ?? engine.size, source });
}

type NamedRuleOptions = ScoringRuleOptions & Pick<EntropyOptions, "scale">;

function createNamedRule(
  name: string,
  createEntropy: (options: { scale?: number }) => Entropy,
  options: NamedRuleOptions,
) {
  const { scale, offsets } = validateOptions(name, options, ["scale", "offsets"]);
  return scoringRule(createEntropy({ scale }), { offsets });
}

/** a_i + b·log p_i. */
export const logScore = (options: NamedRuleOptions = {}): ScoringRule =>
  createNamedRule("logScore", shannon, options);
/** a_i + b·(2p_i − ‖p‖²). */
export const brierScore = (options: NamedRuleOptions = {}): ScoringRule =>
  createNamedRule("brierScore", quadratic, options);
/** a_i + b·p_i/‖p‖. */
export const sphericalScore = (options: NamedRuleOptions = {}): ScoringRule =>
  createNamedRule("sphericalScore", spherical, options);

/** The first outcome whose score is neither finite nor -Infinity at probability 0; -1 if there is none. */
export function findIrregularOutcome(p: Float64Array, scores: Float64Array): number {
  if (Number.isFinite(computeExtent(scores).total)) return -1;
  return scores.findIndex((score, i) => !Number.isFinite(score) && !(score === -Infinity && p[i] === 0));
}

/** NaN outside the entropy's domain. Scores are measured from the likeliest outcome's. */
export function computeScores(engine: EntropyOracle, p: Float64Array): Float64Array {
  const value = isInDomain(engine, p) ? engine.value(p) : Infinity;
  if (value === Infinity) return p.map(() => Number.NaN);
  const scores = engine.gradient(p);
  const topSlope = scores[findArgmax(p)];
  for (let i = 0; i < scores.length; i++) scores[i] -= topSlope;
  const topScore = value - sumWeighted(p, scores);
  for (let i = 0; i < scores.length; i++) scores[i] += topScore;
  return scores;
}

function createCustomRule(options: OwnScoringRule, offsets: Vector | undefined): ScoringRule {
  const { scores, size: given } = validateOptions("scoringRule", options, ["scores", "size"]);
  validateFunction("scores", scores);
  const size = given === undefined ? undefined : validateNumber("size", given, "size");
  const added = offsets === undefined ? undefined : validateVector("offsets", offsets, size);
  const offsetScores = (p: Float64Array) => {
    const result = validateOutputs("The result of scores", scores(p.slice()), p.length);
    return added ? addScaled(result, 1, added) : result;
  };
  return new ScoringRule({ scores: offsetScores, size: size ?? added?.length });
}
