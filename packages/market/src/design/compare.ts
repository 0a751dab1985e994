import { findKinkAlong, isComplete } from "@gefkit/cost-functions";
import { type Entropy, getEntropyOracle, isEntropy, rescale } from "@gefkit/entropy";
import { type Cumulant, FiniteEvaluation } from "@gefkit/family";
import type { CombinatorialSpace } from "@gefkit/family-combinatorial";
import {
  catchOutsideHull,
  createInputError,
  getRow,
  isArrayLike,
  isRecord,
  sum,
  validateFunction,
  validateList,
  validateNumber,
  validateOptions,
} from "@gefkit/numerics";
import { getMarketCumulant, type Market } from "../core/market.ts";
import { type EntropyMarketOptions, market } from "../create.ts";
import type { CostMarketOptions, GeneratorMarketOptions } from "../create-from-function.ts";
import { type Belief, validateBelief } from "../trading/belief.ts";

/** A list, or a record whose keys name the rows. */
type Entries<Entry> = readonly Entry[] | Readonly<Record<string, Entry>>;
type UserFunction = (x: Float64Array) => number;

export interface ComparisonOptions<Outcome>
  extends Pick<EntropyMarketOptions<Outcome>, "payoff" | "securities"> {
  /** Labels or a count; for entropies alone, a combinatorial space too. */
  readonly outcomes?: EntropyMarketOptions<Outcome>["outcomes"] | CombinatorialSpace<Outcome>;
  readonly entropies?: Entries<Entropy>;
  /** Each is a function, or `{ cost, gradient }`. */
  readonly costs?: Entries<UserFunction | Pick<CostMarketOptions<Outcome>, "cost" | "gradient">>;
  /** Each is a function, or `{ generator, gradient }`. */
  readonly generators?: Entries<
    UserFunction | Pick<GeneratorMarketOptions<Outcome>, "generator" | "gradient">
  >;
  /** Each market is rescaled so that its worst-case loss is this. */
  readonly lossBudget: number;
  readonly belief?: Belief;
}

export interface ComparisonRow<E extends Entropy | undefined = Entropy> {
  readonly name: string;
  /** False if no scale meets the budget, as under burg. The row then describes the market as it was given. */
  readonly matched: boolean;
  /** What the entropy or the generator was multiplied by. A cost became scale·C(q/scale). */
  readonly scale: number;
  /** The rescaled entropy, to open the market with; undefined for a cost or a generator. */
  readonly entropy: E;
  readonly worstCaseLoss: number;
  /** The opening prices. */
  readonly prices: Float64Array;
  /** For each security, the shares that move its price by 1 at the opening rate: 1/(∂p_j/∂q_j). 0 at a kink. */
  readonly depth: Float64Array;
  /** With a belief: what the maker expects to lose, if the belief is true, to traders who move prices to it. */
  readonly expectedLoss?: number;
}

/**
 * The markets of several entropies, costs and generators, in that order, on one payoff table and at the same
 * worst-case loss. `market` opens any of them, given the same `lossBudget`.
 *
 * @example compareMarkets({ outcomes: 10, entropies: [shannon(), quadratic()], lossBudget: 100 })
 */
export function compareMarkets<Outcome = number>(
  options: ComparisonOptions<Outcome> & { readonly costs?: undefined; readonly generators?: undefined },
): ComparisonRow[];
export function compareMarkets<Outcome = number>(
  options: ComparisonOptions<Outcome>,
): ComparisonRow<Entropy | undefined>[];
export function compareMarkets(options: ComparisonOptions<unknown>): ComparisonRow<Entropy | undefined>[] {
  const { entropies, costs, generators, lossBudget, belief, ...table } = validateOptions(
    "compareMarkets",
    options,
    KEYS,
  );
  const budget = validateNumber("lossBudget", lossBudget, "positive");
  const makers = [
    ...listEntries("entropies", entropies).map(({ key, path, entry }) => {
      getEntropyOracle(entry, path);
      return { name: key ?? entry.name, source: { entropy: entry } };
    }),
    ...listFunctions("cost", costs),
    ...listFunctions("generator", generators),
  ];
  if (makers.length === 0)
    throw createInputError("compareMarkets has nothing to compare; give entropies, costs or generators.");
  return makers.map(({ name, source }) => ({
    name,
    ...describeMarket(market({ ...table, ...source } as EntropyMarketOptions<unknown>), budget, belief),
  }));
}

const KEYS = [
  "payoff",
  "outcomes",
  "securities",
  "entropies",
  "costs",
  "generators",
  "lossBudget",
  "belief",
] as const;

function listEntries<Entry>(name: string, given: Entries<Entry> | undefined) {
  if (given === undefined) return [];
  const keys = isRecord(given) && !isArrayLike(given) && !isEntropy(given) ? Object.keys(given) : undefined;
  return Array.from(validateList(name, keys ? Object.values(given) : given) as Entry[], (entry, i) => ({
    key: keys?.[i],
    path: keys ? `${name}.${keys[i]}` : `${name}[${i}]`,
    entry,
  }));
}

function listFunctions(kind: "cost" | "generator", given: Entries<object> | undefined) {
  return listEntries(`${kind}s`, given).map(({ key, path, entry }) => {
    const parts = typeof entry === "function" ? { [kind]: entry } : (entry as Record<string, unknown>);
    const { [kind]: userFunction, gradient } = validateOptions(path, parts, [kind, "gradient"]);
    return {
      name: key ?? path,
      source: { [kind]: validateFunction(`${path}.${kind}`, userFunction as UserFunction), gradient },
    };
  });
}

function describeMarket(maker: Market, budget: number, belief: Belief | undefined) {
  const cumulant = getMarketCumulant(maker);
  const loss = maker.worstCaseLoss();
  const matched = loss > 0 && loss < Infinity;
  // Rescaling keeps the opening prices, and multiplies every amount of money or of shares.
  const scale = matched ? budget / loss : 1;
  const entropy = maker.family?.entropy;
  const mean = belief === undefined ? undefined : validateBelief(cumulant, belief).mean;
  const gain =
    mean && (catchOutsideHull(() => cumulant.evaluateConjugate(mean).value) ?? Infinity) + maker.cost();
  return {
    matched,
    scale,
    entropy: entropy && matched ? rescale(entropy, scale) : entropy,
    worstCaseLoss: matched ? budget : loss,
    prices: maker.prices(),
    depth: computeHessianDiagonal(cumulant, maker.shares()).map((response) => scale / Math.max(response, 0)),
    ...(gain !== undefined && { expectedLoss: scale * Math.max(gain, 0) }),
  };
}

/** The diagonal of the Hessian, which for a large complete market must not be formed. */
function computeHessianDiagonal(cumulant: Cumulant, theta: Float64Array): Float64Array {
  const tangent = cumulant.evaluateAt(theta);
  const curvature = tangent instanceof FiniteEvaluation ? tangent.optimum.computeHessian() : undefined;
  if (curvature && "weights" in curvature) {
    const { weights, pivot } = curvature;
    const total = sum(weights);
    if (total === Infinity) return theta.map(() => Infinity);
    if (isComplete(cumulant))
      return weights.map((w, i) => w * (1 - pivot[i]) ** 2 + (total - w) * pivot[i] ** 2);
  }
  const hessian = tangent.computeHessian();
  const isKink = (j: number) =>
    !curvature && findKinkAlong(cumulant, theta, () => theta.map((_, l) => Number(l === j)));
  return theta.map((_, j) => (isKink(j) ? Infinity : getRow(hessian, j)[j]));
}
