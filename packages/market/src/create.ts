import { createFamily, type Family, type FiniteFamily, type FiniteFamilyOptions } from "@gefkit/family";
import type { CombinatorialFamily, CombinatorialOptions } from "@gefkit/family-combinatorial";
import type { InfiniteFamily, InfiniteFamilyOptions } from "@gefkit/family-infinite";
import { isRecord, validateOptions } from "@gefkit/numerics";
import type { Market } from "./core/market.ts";
import { OPENING_KEYS, type Opening, openOnFamily } from "./core/opening.ts";
import {
  type CostMarketOptions,
  createCostMarket,
  createGeneratorMarket,
  type GeneratorMarketOptions,
} from "./create-from-function.ts";

export interface EntropyMarketOptions<Outcome>
  extends Opening,
    Pick<FiniteFamilyOptions<Outcome>, "entropy" | "outcomes"> {
  /** What each security pays: a table with one row an outcome, or a function. Left out, the market is complete. */
  readonly payoff?: FiniteFamilyOptions<Outcome>["statistic"];
  /** Names for the securities. A payoff that returns a record names them itself. */
  readonly securities?: readonly string[];
}

/** θ = 0 often has no member on an infinite space, so such a market mostly opens at `prices`. */
export interface InfiniteMarketOptions<Outcome>
  extends Opening,
    Pick<InfiniteFamilyOptions<Outcome>, "entropy" | "outcomes"> {
  readonly payoff: InfiniteFamilyOptions<Outcome>["statistic"];
  readonly securities?: readonly string[];
}

export interface FamilyMarketOptions<F extends Family> extends Opening {
  /** Its statistic is the payoff, and its cumulant the cost function. */
  readonly family: F;
}

/**
 * A market maker whose cost function is an entropy's conjugate, a family's cumulant, your own function, or
 * the conjugate of your own generator.
 *
 * @example
 * const lmsr = market({ entropy: shannon({ scale: 100 }), outcomes: ["yes", "no"] });
 * lmsr.trade({ yes: 10 }).cost; // 5.12
 */
export function market<Outcome = number>(
  options: EntropyMarketOptions<Outcome>,
): Market<FiniteFamily<Outcome>>;
export function market<Outcome>(
  options: CombinatorialOptions<Outcome> & Opening,
): Market<CombinatorialFamily<Outcome>>;
export function market<Outcome>(options: InfiniteMarketOptions<Outcome>): Market<InfiniteFamily<Outcome>>;
export function market<F extends Family>(options: FamilyMarketOptions<F>): Market<F>;
export function market<Outcome = number>(
  options: CostMarketOptions<Outcome> | GeneratorMarketOptions<Outcome>,
): Market<undefined>;
export function market(
  options:
    | EntropyMarketOptions<unknown>
    | (CombinatorialOptions<unknown> & Opening)
    | InfiniteMarketOptions<unknown>
    | FamilyMarketOptions<Family>
    | CostMarketOptions<unknown>
    | GeneratorMarketOptions<unknown>,
): Market {
  if (hasOption(options, "cost")) return createCostMarket(options);
  if (hasOption(options, "generator")) return createGeneratorMarket(options);
  if (hasOption(options, "family")) {
    validateOptions("market", options, ["family", ...OPENING_KEYS]);
    return openOnFamily(options.family, options);
  }
  const { entropy, outcomes, payoff, securities } = validateOptions(
    "market",
    options as EntropyMarketOptions<unknown>,
    ["entropy", "outcomes", "payoff", "securities", ...OPENING_KEYS],
  );
  const argumentNames = { statistic: "payoff", columns: "securities" };
  return openOnFamily(
    createFamily({ entropy, outcomes, statistic: payoff, columns: securities }, argumentNames),
    options,
  );
}

function hasOption<Options, Key extends string>(
  options: Options,
  key: Key,
): options is Extract<Options, Record<Key, unknown>> {
  return isRecord(options) && key in options;
}
