// Normalizes every supported kind of subject to one record, which the adapters convert to views.

import { requirePayoffs } from "@gefkit/cost-functions";
import {
  type Entropy,
  getEntropyOracle,
  isEntropy,
  ORIGIN,
  type Origin,
  quadratic,
  shannon,
} from "@gefkit/entropy";
import { Family, FiniteFamily } from "@gefkit/family";
import {
  AggregatingLearner,
  Leader,
  Learner,
  PerturbedLeader,
  ProjectedLearner,
  RegularizedLearner,
} from "@gefkit/learning";
import { getMarketCumulant, isMarket, type Market } from "@gefkit/market";
import {
  createInputError,
  formatValue,
  isArrayLike,
  isRecord,
  type Vector,
  validateCallback,
  validateChoice,
  validateFunction,
  validateNumber,
  validateOptions,
} from "@gefkit/numerics";
import { isScoringRule, ScoringRule, scoringRule } from "@gefkit/scoring";
import type { Sizes } from "../inputs/generator.ts";
import { catchErrors, createRawEntropy, detectInputLength, type RawFunction } from "./raw.ts";

/** The cost function of a complete market. Nothing is assumed of it, not even that it is valid. */
export interface OwnCost {
  readonly cost: RawFunction;
  /** If omitted, prices are computed by finite differences. */
  readonly gradient?: (shares: Float64Array) => Vector;
  /** The number of outcomes, if it is fixed. */
  readonly size?: number;
}

export interface Player {
  weights(): Vector;
  /** It may return its own loss. Otherwise that is weights·losses. */
  observe(losses: Float64Array): unknown;
}

export interface OwnLearner {
  /** A new learner. With no `rate`, it must choose its own, as by the doubling trick. */
  readonly learner: (options: { experts: number; rate: number | undefined; seed: number }) => Player;
  /** The algorithm that it claims to be: FTRL with an entropy (default shannon), or follow the (perturbed) leader. */
  readonly follows?: Entropy | "leader" | "perturbed leader";
}

export type SubjectInput =
  | Entropy
  | Family
  | Market
  | ScoringRule
  | Learner
  | RawFunction
  | ((p: Float64Array) => Vector)
  | OwnCost
  | OwnLearner
  | { readonly scores: (p: Float64Array) => Vector; readonly size?: number }
  | { readonly market: Market; readonly entropy: Entropy };

export interface Subject {
  readonly name: string;
  readonly sizes: Partial<Sizes>;
  /** Its relative error beyond rounding. */
  readonly accuracy: number;
  /** The maximum absolute score to test, in units of its scale. */
  readonly maxScore: number;
  /** The fraction of the default number of runs to use. */
  readonly runFraction: number;
  readonly entropy?: Entropy;
  readonly family?: Family;
  readonly market?: Market;
  readonly cost?: OwnCost;
  readonly rule?: ScoringRule;
  readonly learner?: Learner | OwnLearner["learner"];
  readonly follows?: "leader" | "perturbed leader" | "regularizer";
  /** Reinterprets a raw function as an entropy, for `ignoreHypotheses`. */
  readonly toEntropySubject?: () => Subject;
}

const LIBRARY = { accuracy: 0, maxScore: 1e6, runFraction: 1 };
/** Overflow in a formula such as log Σ exp q is not a counterexample, so its scores are kept small. */
const FORMULA = { ...LIBRARY, maxScore: 10 };
const FITTED = { ...LIBRARY, accuracy: 1e-10 };
const OPTIMIZED = { accuracy: 1e-8, maxScore: 10, runFraction: 1 / 5 };

export const NO_SUBJECT: Subject = { name: "none", sizes: {}, ...LIBRARY, maxScore: 1e3 };

export function parseSubject(input: unknown): Subject {
  if (isEntropy(input)) return fromEntropy(input);
  if (input instanceof Family) return fromFamily(input);
  if (isMarket(input)) return fromMarket(input);
  if (isScoringRule(input)) return fromRule(input);
  if (input instanceof Learner) return fromLearner(input);
  if (typeof input === "function") return fromFunction(input as RawFunction);
  if (isRecord(input)) {
    if ("cost" in input) return fromCost(input as unknown as OwnCost);
    if ("scores" in input) return fromRule(scoringRule(input as never));
    if ("learner" in input) return fromOwnLearner(input as unknown as OwnLearner);
    if ("market" in input) return fromPair(input);
    if ("value" in input)
      throw createInputError(
        'subject has a value property but is not an entropy from "gefkit"; use a built-in, convex({ value }) or { ...F, value }.',
      );
  }
  throw createInputError(
    `subject is ${formatValue(input)}; pass an entropy, a family, a market, a scoring rule, a cost function or a learner, or a function from a parameter to one of these.${isRecord(input) ? " Only an entropy can be copied with { ...x }; override a method of the others with Object.assign." : ""}`,
  );
}

/** The entropy before any of its methods were overridden. */
export function getOrigin(entropy: Entropy): Origin {
  return (entropy as Entropy & { [ORIGIN]: Origin })[ORIGIN];
}

function fromEntropy(entropy: Entropy): Subject {
  const { oracle: engine } = getOrigin(entropy);
  const isProved = catchErrors(() => engine.getShape(entropy.size ?? 2).proved);
  const profile = isProved && !engine.minimizeWithMean ? LIBRARY : engine.terms ? FITTED : OPTIMIZED;
  const maxScore = getEntropyOracle(entropy, "subject") === engine ? profile.maxScore : FORMULA.maxScore;
  const sizes = entropy.size ? { N: entropy.size } : {};
  return { name: entropy.name, sizes, ...profile, maxScore, entropy };
}

function fromFamily(family: Family): Subject {
  const base = fromEntropy(family.entropy);
  const [name, k] = [`family of ${base.name}`, family.dimension];
  if (family instanceof FiniteFamily) return { ...base, name, family, sizes: { N: family.size, k } };
  return { ...OPTIMIZED, name, family, sizes: { k } };
}

function fromMarket(input: Market): Subject {
  if (input.family)
    return { ...fromFamily(input.family), name: `market of ${input.family.entropy.name}`, market: input };
  const { rows, columns } = requirePayoffs(getMarketCumulant(input), "check").statistic;
  return { ...OPTIMIZED, name: "own market", sizes: { N: rows, k: columns }, market: input };
}

/** A market, and the entropy whose complete market it is claimed to reduce to. */
function fromPair(input: Record<string, unknown>): Subject {
  const { market, entropy } = validateOptions("subject", input, ["market", "entropy"]);
  getMarketCumulant(market, "subject.market");
  getEntropyOracle(entropy as Entropy, "subject.entropy");
  return { ...fromMarket(market as Market), entropy: entropy as Entropy };
}

function fromRule(rule: ScoringRule): Subject {
  const { source } = ScoringRule.getParts(rule);
  if (source) return { ...fromEntropy(source), name: `scoring rule of ${source.name}`, rule };
  return { ...FORMULA, name: rule.name, sizes: rule.size ? { N: rule.size } : {}, rule };
}

function fromCost(input: OwnCost): Subject {
  const cost = { ...validateOptions("subject", input, ["cost", "gradient", "size"]) };
  validateFunction("subject.cost", cost.cost);
  validateCallback("subject.gradient", cost.gradient);
  const N =
    cost.size === undefined
      ? detectInputLength(cost.cost)
      : validateNumber("subject.size", cost.size, "size");
  return { ...OPTIMIZED, runFraction: 1, name: "own cost", sizes: N ? { N } : {}, cost };
}

/** A function that returns a vector is a scoring rule. Any other is a cost, or F under `ignoreHypotheses`. */
function fromFunction(f: RawFunction): Subject {
  if (isArrayLike(catchErrors(() => f(Float64Array.of(0.5, 0.5)))))
    return fromRule(scoringRule({ scores: f as never }));
  const subject = fromCost({ cost: f });
  return { ...subject, toEntropySubject: () => ({ ...subject, entropy: createRawEntropy(f) }) };
}

function fromLearner(learner: Learner): Subject {
  const name = "learner";
  const sizes = { N: learner.size };
  if (learner instanceof RegularizedLearner)
    return { ...fromMarket(learner.restart().market()), name, learner, follows: "regularizer" };
  if (learner instanceof AggregatingLearner) return { ...fromEntropy(learner.entropy), name, sizes };
  if (learner instanceof ProjectedLearner)
    return { ...fromEntropy(quadratic({ scale: 1 / 2 })), name, sizes, learner, follows: "regularizer" };
  const other = learner instanceof PerturbedLeader ? "perturbed leader" : "regularizer";
  const follows = learner instanceof Leader ? "leader" : other;
  return { ...fromEntropy(shannon()), name, sizes, learner, follows };
}

function fromOwnLearner(input: OwnLearner): Subject {
  const { learner, follows = shannon() } = validateOptions("subject", input, ["learner", "follows"]);
  return {
    ...fromEntropy(isEntropy(follows) ? follows : shannon()),
    maxScore: FORMULA.maxScore,
    name: "own learner",
    learner: validateFunction("subject.learner", learner),
    follows: isEntropy(follows)
      ? "regularizer"
      : validateChoice("subject.follows", follows, ["leader", "perturbed leader"] as const),
  };
}
