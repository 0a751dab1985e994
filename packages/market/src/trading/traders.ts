import type { Cumulant } from "@gefkit/family";
import { isRecord, type NamedVector, validateList, validateNumber, validateOptions } from "@gefkit/numerics";
import { type Bundle, getMarketCumulant, type Market } from "../core/market.ts";
import { validateTrader } from "../core/records.ts";
import { computeBundleBetween, requireSharesForPrices } from "../core/target.ts";
import { type Belief, type ValidatedBelief, validateBelief } from "./belief.ts";
import { findAffordableBundle } from "./budget.ts";
import { maximizeExpectedUtility } from "./utility.ts";

/** Anyone who can take a turn in `simulate`. */
export interface Trader {
  /** The account that holds their shares. */
  readonly name: string;
  /** The bundle to trade now. The market is left unchanged. */
  propose(market: Market): Bundle;
}

export interface TraderOptions {
  readonly name: string;
  readonly belief: Belief;
}

/** Maximizes expected profit, by moving the prices all the way to the belief. */
export function riskNeutralTrader(options: TraderOptions): Trader {
  return createBeliefTrader(
    validateTraderOptions("riskNeutralTrader", options),
    ({ cumulant, shares, belief }) =>
      computeBundleBetween(cumulant, shares, requireSharesForPrices(cumulant, "belief", belief.mean)),
  );
}

/**
 * Risks no more than `budget` on any outcome, earlier trades included. In a complete market under a separable
 * entropy that allows every distribution, it takes the greatest expected profit. Elsewhere it moves the prices
 * straight toward its belief, as far as it can.
 */
export function budgetLimitedTrader(options: TraderOptions & { readonly budget: number }): Trader {
  const validated = validateTraderOptions("budgetLimitedTrader", options, "budget");
  const budget = validateNumber("budget", options.budget, "nonnegative");
  return createBeliefTrader(validated, ({ cumulant, shares, belief, holdings, paid }) =>
    findAffordableBundle(cumulant, shares, holdings, belief.mean, budget - paid),
  );
}

/** Maximizes the expected utility −exp(−riskAversion · wealth), counting what it already holds. */
export function exponentialUtilityTrader(options: TraderOptions & { readonly riskAversion: number }): Trader {
  const validated = validateTraderOptions("exponentialUtilityTrader", options, "riskAversion");
  const riskAversion = validateNumber("riskAversion", options.riskAversion, "positive");
  return createBeliefTrader(validated, ({ cumulant, shares, belief, holdings }) =>
    maximizeExpectedUtility(cumulant, shares, holdings, belief, riskAversion),
  );
}

/** What a trader knows on its turn. */
interface Turn extends ReturnType<Market["account"]> {
  readonly cumulant: Cumulant;
  readonly shares: Float64Array;
  readonly belief: ValidatedBelief;
}

function createBeliefTrader({ name, belief }: TraderOptions, chooseBundle: (turn: Turn) => Bundle): Trader {
  return {
    name,
    propose(market) {
      const cumulant = getMarketCumulant(market);
      const validated = validateBelief(cumulant, belief);
      return chooseBundle({ cumulant, shares: market.shares(), belief: validated, ...market.account(name) });
    },
  };
}

/** The belief is copied now, and validated against each market on its turn. */
function validateTraderOptions<Options extends TraderOptions>(
  call: string,
  options: Options,
  ...extraKeys: (keyof Options & string)[]
): TraderOptions {
  const { name, belief } = validateOptions(call, options, ["name", "belief", ...extraKeys]);
  const parts = Object.entries(validateOptions("belief", belief, ["mean", "distribution"]));
  const copyVector = (key: string, part?: NamedVector) =>
    part === undefined
      ? part
      : isRecord(part)
        ? { ...part }
        : Array.from(validateList(`belief.${key}`, part));
  return {
    name: validateTrader("name", name ?? null),
    belief: Object.fromEntries(parts.map(([key, part]) => [key, copyVector(key, part)])) as unknown as Belief,
  };
}
