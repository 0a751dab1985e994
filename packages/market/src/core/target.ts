// The inverse of the price map: from target prices to shares.

import { computeMaxPayout, getPayoffRanges, isComplete, OracleCumulant } from "@gefkit/cost-functions";
import { type Cumulant, FiniteCumulant } from "@gefkit/family";
import {
  addScaled,
  computeExtent,
  createInputError,
  dot,
  EPSILON,
  formatList,
  formatValue,
  GefError,
  shiftVector,
} from "@gefkit/numerics";

/** How far a price may be from its target, relative to the range of the security's payoff. */
const PRICE_TOLERANCE = 1e-7;
/** A trade this small, relative to the liquidity, is rounding error. */
const NEGLIGIBLE_TRADE = 1e-14;

/** Shares outstanding at which the cost function has these prices. `name` is the argument they came from. */
export function requireSharesForPrices(cumulant: Cumulant, name: string, prices: Float64Array): Float64Array {
  const theta = findSharesForPrices(cumulant, name, prices);
  if (theta) return theta;
  throw createInputError(
    `${name} is on the edge of the possible prices (a probability of exactly 0 or 1, say), which no finite number of shares reaches under a steep entropy; move it a little inside, or use a sparse entropy such as quadratic().`,
  );
}

/** Null for boundary prices that no finite shares attain. */
export function findSharesForPrices(
  cumulant: Cumulant,
  name: string,
  prices: Float64Array,
): Float64Array | null {
  try {
    return cumulant.evaluateConjugate(prices).theta;
  } catch (error) {
    if (!(error instanceof GefError && error.direction)) throw error;
    const { code, direction } = error;
    const involved = formatList(
      [...direction.keys()].filter((j) => direction[j] !== 0).map((j) => cumulant.axis.getName(j)),
    );
    const cause = isUnattainable(cumulant, prices, error)
      ? `is out of this market's reach: its bounds, measure or cost keep the prices of ${involved} from it. Move the prices against the error's direction.`
      : `is outside the hull of the payoffs: no distribution gives these prices to ${involved}, so selling the error's direction would be an arbitrage. Move the prices against it.`;
    throw new GefError(code, `${name} ${cause}`, { direction });
  }
}

/** Whether `error` means only that this market cannot attain the prices: its direction is not an arbitrage. */
export function isUnattainable(cumulant: Cumulant, prices: Float64Array, error: unknown): boolean {
  const direction = error instanceof GefError && error.direction;
  return !!direction && dot(direction, prices) <= computeMaxPayout(cumulant, direction);
}

/** Throws if the shares do not give the prices, as when a price jumps within the rounding of the shares. */
export function assertPricesReached(
  cumulant: Cumulant,
  name: string,
  shares: Float64Array,
  prices: Float64Array,
): void {
  if (!(cumulant instanceof FiniteCumulant)) return;
  const payoffRanges = getPayoffRanges(cumulant);
  const actualPrices = cumulant.evaluateAt(shares).computeGradient();
  const index = actualPrices.findIndex(
    (price, j) =>
      Math.abs(price - prices[j]) > PRICE_TOLERANCE * payoffRanges[j] + 16 * EPSILON * Math.abs(price),
  );
  if (index < 0) return;
  throw new GefError(
    "not-converged",
    `${name} asks a price of ${prices[index]} for ${formatValue(cumulant.axis.getName(index))}, but the nearest shares give ${actualPrices[index]}; use a smoother entropy or a larger scale.`,
  );
}

/** The bundle from one state to another's prices. In a complete market it sells nothing, and buys no cash. */
export function computeBundleBetween(cumulant: Cumulant, from: Float64Array, to: Float64Array): Float64Array {
  const complete = isComplete(cumulant);
  const change = addScaled(to, -1, complete ? shiftVector(from, -computeExtent(from).max) : from);
  const bundle = complete ? shiftVector(change, -computeExtent(change).min) : change;
  if (!(cumulant instanceof OracleCumulant)) return bundle;
  // Even a negligible trade would move the prices off a kink.
  const isNegligible = bundle.every(
    (amount, j) => Math.abs(amount) * cumulant.payoffRanges[j] <= NEGLIGIBLE_TRADE * cumulant.liquidity,
  );
  return isNegligible ? bundle.fill(0) : bundle;
}
