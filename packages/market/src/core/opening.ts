import { isComplete } from "@gefkit/cost-functions";
import { getEntropyOracle, rescale } from "@gefkit/entropy";
import {
  type Cumulant,
  type Family,
  FiniteCumulant,
  FiniteFamily,
  getCumulant,
  validateMean,
} from "@gefkit/family";
import { CombinatorialFamily } from "@gefkit/family-combinatorial";
import { InfiniteFamily } from "@gefkit/family-infinite";
import {
  createInputError,
  formatValue,
  type NamedVector,
  scaleVector,
  validateNumber,
} from "@gefkit/numerics";
import { createMarket, type Market } from "./market.ts";
import { assertPricesReached, findSharesForPrices, requireSharesForPrices } from "./target.ts";

/** The initial state of any market. */
export interface Opening {
  /** The shares outstanding at the start. Default none. */
  readonly shares?: NamedVector;
  /** The prices at the start, in place of `shares`. */
  readonly prices?: NamedVector;
  /** Rescales the market so that the worst-case loss from the opening prices is this. */
  readonly lossBudget?: number;
  /** Whether to keep every trade for `ledger()`. By default they are kept up to 512 MB. Accounts always are. */
  readonly ledger?: boolean;
}

export const OPENING_KEYS = ["shares", "prices", "lossBudget", "ledger"] as const;

/** The options of `createMarket`, validated, and the `scale` that meets the loss budget. `source` is for error messages. */
export function validateOpening(cumulant: Cumulant, options: Opening, source: string) {
  const { ledger, lossBudget } = options;
  if (ledger !== undefined && typeof ledger !== "boolean")
    throw createInputError(
      `ledger is ${formatValue(ledger)}; it must be true or false. To repeat its trades, use replay().`,
    );
  const shares = computeOpeningShares(cumulant, options);
  if (lossBudget === undefined) return { shares, ledger, scale: 1 };

  const budget = validateNumber("lossBudget", lossBudget, "positive");
  if (options.shares !== undefined)
    throw createInputError(
      "lossBudget sets the scale, which changes what shares mean; open at prices instead.",
    );
  const loss = cumulant.computeWorstCaseLoss(shares ?? new Float64Array(cumulant.axis.size));
  if (!(loss > 0 && loss < Infinity)) {
    throw createInputError(
      `lossBudget cannot set the scale: under ${source} this market's worst-case loss is ${loss} at every scale. Choose a scale yourself instead.`,
    );
  }
  // Scaling the market and the shares together keeps the prices, and scales the loss.
  return { shares: shares && scaleVector(budget / loss, shares), ledger, scale: budget / loss };
}

/** Undefined for none, which saves copying a long row of zeros. */
function computeOpeningShares(cumulant: Cumulant, { shares, prices }: Opening): Float64Array | undefined {
  const { axis } = cumulant;
  if (prices === undefined) return shares === undefined ? undefined : axis.validateSparse("shares", shares);
  if (shares !== undefined)
    throw createInputError("shares and prices both say where the market opens; give one.");
  const targetPrices = validateMean(axis, "prices", prices, isComplete(cumulant));
  const opening = requireSharesForPrices(cumulant, "prices", targetPrices);
  assertPricesReached(cumulant, "prices", opening, targetPrices);
  return opening;
}

/** Under shannon no finite shares give a price of 0 or 1, so a combinatorial family is restricted to that face. */
function selectFace(family: Family, prices: NamedVector | undefined): Family {
  if (!(family instanceof CombinatorialFamily) || prices === undefined) return family;
  const cumulant = getCumulant(family);
  const targetPrices = cumulant.axis.validateFull("prices", prices);
  return findSharesForPrices(cumulant, "prices", targetPrices) ? family : family.restrictToFace(targetPrices);
}

export function openOnFamily(source: Family, options: Opening): Market<Family> {
  const unscaled = selectFace(source, options.prices);
  const { scale, ...opening } = validateOpening(getCumulant(unscaled), options, unscaled.entropy.name);
  const family = scale === 1 ? unscaled : rescaleFamily(unscaled, scale);
  // Throws if the shares are outside the natural parameter space, as 0 often is.
  if (family instanceof InfiniteFamily) family.at(opening.shares ?? new Float64Array(family.dimension));
  return createMarket(getCumulant(family), { family, ...opening });
}

/** The same outcomes and payoffs under the entropy times `scale`. */
function rescaleFamily(family: Family, scale: number): Family {
  const entropy = rescale(family.entropy, scale);
  if (family instanceof CombinatorialFamily || family instanceof InfiniteFamily) return family.under(entropy);
  const { statistic, outcomes, axis } = getCumulant(family) as FiniteCumulant;
  return new FiniteFamily(entropy, new FiniteCumulant(getEntropyOracle(entropy), statistic, outcomes, axis));
}
