// How many units of a bundle an order gets. Along a bundle the cost is convex, so its price only rises.

import { computePayments, findKinkAlong, OracleCumulant } from "@gefkit/cost-functions";
import { FiniteCumulant } from "@gefkit/family";
import { CombinatorialCumulant } from "@gefkit/family-combinatorial";
import { InfiniteCumulant } from "@gefkit/family-infinite";
import {
  bracketSignChange,
  CompensatedVector,
  catchGefError,
  computeExtent,
  createInputError,
  dot,
  EPSILON,
  shiftVector,
} from "@gefkit/numerics";
import { createPosition, type PayoutRange, type Position } from "../core/position.ts";
import { scaleBundle, type ValidatedBundle } from "../core/step.ts";

/** Fractions of the bundle's price range: a limit this near the price's supremum equals it, … */
const LIMIT_TOLERANCE = 1e-12;
/** … a differenced price may be this wrong, and the approach to the supremum is measured from this far below. */
const PRICE_ERROR = 1e-9;
const APPROACH_DISTANCE = 1e-6;

/** Each is Infinity where the order sets none. */
export interface Limits {
  readonly quantity: number;
  readonly price: number;
  readonly budget: number;
}

/** The units bought when the first limit is met. */
export function fillOrder(position: Position, unit: ValidatedBundle, limits: Limits): number {
  const { cumulant } = position;
  if (!(cumulant instanceof OracleCumulant)) return computeFill(position, unit, limits);
  // Cash moves no price, and a count added to it would lose digits.
  const { values } = position.shares;
  const centred = createPosition(
    cumulant,
    new CompensatedVector(shiftVector(values, -cumulant.getCashPosition(values))),
  );
  return cumulant.budget.runSolver(() => computeFill(centred, unit, limits));
}

function computeFill(position: Position, unit: ValidatedBundle, limits: Limits): number {
  const { quantity, budget } = limits;
  const currentPrice = position.getPriceAfter(unit, 0);
  let price = adjustPriceLimit(position, unit, currentPrice, limits);
  if (currentPrice >= price || (budget === 0 && currentPrice >= 0)) return 0;

  const { cumulant, shares } = position;
  const kink = price < Infinity && findKinkAlong(cumulant, shares.values, () => position.toDense(unit));
  if (kink && kink.ask >= price) return 0;

  let maxCount = quantity;
  if (maxCount === Infinity && !(currentPrice > 0 && price === Infinity)) {
    const ceiling = position.getPriceLimit(unit);
    if (price > ceiling || (price === ceiling && !isPriceLimitAttained(position))) {
      if (budget === Infinity || ceiling <= 0) throw createUnboundedError(ceiling, price);
      price = Infinity;
    }
  }
  if (price < Infinity)
    maxCount = findPlateauStart(
      position,
      unit,
      price,
      findCountAtPrice(position, unit, currentPrice, price, maxCount),
    );
  return budget < Infinity ? findCountAtBudget(position, unit, budget, maxCount) : maxCount;
}

/** The units, up to `maxCount`, that cost `budget`. */
function findCountAtBudget(
  position: Position,
  unit: ValidatedBundle,
  budget: number,
  maxCount: number,
): number {
  const computeOverspend = (count: number) => position.quote(scaleBundle(count, unit)) - budget;
  if (maxCount < Infinity && !(computeOverspend(maxCount) > 0)) return maxCount;
  // From a low price a secant step overshoots, to where a user's cost may overflow. Only an error at the root counts.
  let failedCount = Infinity;
  const tryOverspend = (count: number) => {
    const overspend = catchGefError(() => computeOverspend(count));
    if (overspend === undefined) failedCount = count;
    return overspend ?? Infinity;
  };
  const search = position.cumulant instanceof OracleCumulant ? tryOverspend : computeOverspend;
  const { below, above } = bracketSignChange(search, -budget, maxCount);
  if (above < Infinity && above === failedCount) computeOverspend(above);
  return below;
}

/** The units, up to `maxCount`, that take the price from `currentPrice` to the limit. */
function findCountAtPrice(
  position: Position,
  unit: ValidatedBundle,
  currentPrice: number,
  limit: number,
  maxCount: number,
): number {
  const isSteep = !isPriceLimitAttained(position);
  const odds = isSteep ? createLogOddsGap(limit, position.getPayoutRange(unit)) : undefined;
  // A steep price that has only rounded up to the limit is still below it.
  if (isSteep && !odds && maxCount < Infinity && position.getPriceAfter(unit, maxCount) <= limit)
    return maxCount;
  // A price that equals the limit counts as past it, so that the fill stops where a plateau begins.
  const computeExcess = (price: number) => (odds ? odds(price) : price - limit) || Number.MIN_VALUE;
  // Past its ceiling a sparse price tells nothing, so the first step is short: nearly Newton's.
  const first = isSteep ? 1 : 2 ** -20;
  return bracketSignChange(
    (count) => computeExcess(position.getPriceAfter(unit, count)),
    computeExcess(currentPrice),
    maxCount,
    first,
  ).above;
}

/** A price this near the limit, relative to the limit's distance from the extreme payouts, equals it. */
const PLATEAU_TOLERANCE = 1e-10;
/** A price that stays at the limit for this fraction of the liquidity is on a plateau. */
const MIN_PLATEAU_LENGTH = 1e-7;

/** On a linear piece of a user's cost whose slope is the limit, rounding may leave `count` anywhere on the piece. */
function findPlateauStart(position: Position, unit: ValidatedBundle, limit: number, count: number): number {
  const { cumulant } = position;
  if (!(cumulant instanceof OracleCumulant)) return count;
  const bundle = position.toDense(unit);
  const { min: least, max: greatest } = computeExtent(computePayments(cumulant.payoffs, bundle));
  const threshold = limit - PLATEAU_TOLERANCE * Math.max(Math.min(limit - least, greatest - limit), 0);
  const earlier = count - (MIN_PLATEAU_LENGTH * cumulant.liquidity) / (greatest - least);
  if (!(earlier > 0) || position.getPriceAfter(unit, earlier) < threshold) return count;
  const { above } = bracketSignChange(
    (t) => position.getPriceAfter(unit, t) - threshold || Number.MIN_VALUE,
    Number.NaN,
    earlier,
  );
  return above < count - earlier ? 0 : above;
}

/** A price's log odds less the limit's. In a steep market they are nearly linear in the count, which suits secant steps. */
function createLogOddsGap(
  limit: number,
  payouts: PayoutRange | undefined,
): ((price: number) => number) | undefined {
  if (!(payouts && payouts.min < limit && limit < payouts.max)) return undefined;
  const computeLogRatio = (gap: number, distance: number) => Math.log1p(Math.max(gap / distance, -1));
  return (price) =>
    computeLogRatio(price - limit, limit - payouts.min) - computeLogRatio(limit - price, payouts.max - limit);
}

/**
 * A user's cost does not say whether its prices reach their ceiling, and nor does a sparse entropy on an infinite space.
 * Those that do cover the last of the way in few shares, and a limit there is moved inside the error of a price.
 */
function adjustPriceLimit(
  position: Position,
  unit: ValidatedBundle,
  currentPrice: number,
  limits: Limits,
): number {
  const { cumulant } = position;
  const limit = limits.price;
  if (limit === Infinity) return limit;
  const getPriceAfter = (count: number) => position.getPriceAfter(unit, count);
  const findCountAt = (target: number, maxCount: number) =>
    currentPrice < target
      ? bracketSignChange((count) => getPriceAfter(count) - target, Number.NaN, maxCount).above
      : 0;
  const selectLimit = (inside: number, count: number) => (getPriceAfter(count) < inside ? limit : inside);

  if (cumulant instanceof OracleCumulant) {
    const span = dot(position.toDense(unit).map(Math.abs), cumulant.payoffRanges);
    if (span === 0 || Math.abs(limit - position.getPriceLimit(unit)) > LIMIT_TOLERANCE * span) return limit;
    return selectLimit(
      limit - PRICE_ERROR * span,
      findCountAt(limit - APPROACH_DISTANCE * span, Infinity) + cumulant.liquidity / span / 10,
    );
  }
  const link = cumulant instanceof InfiniteCumulant && cumulant.link;
  if (!link || link.minSlope === -Infinity || link.isBounded || currentPrice >= limit) return limit;
  const [span, distance] = [limit - currentPrice, position.getPriceLimit(unit) - limit];
  const error = LIMIT_TOLERANCE * span + 16 * EPSILON * Math.abs(limit);
  if (distance < 0 || distance > error) return limit;
  return selectLimit(
    limit - error,
    2 * findCountAt(limit - error - APPROACH_DISTANCE * span, limits.quantity),
  );
}

function isPriceLimitAttained({ cumulant }: Position): boolean {
  if (cumulant instanceof CombinatorialCumulant) return !cumulant.isSteep;
  return cumulant instanceof FiniteCumulant && !cumulant.engine.getShape(cumulant.outcomes.size).steep;
}

function createUnboundedError(ceiling: number, price: number) {
  const cause =
    price === ceiling
      ? `price is ${price}, which no finite number of shares reaches in a steep market`
      : `The bundle's price never passes ${ceiling}, so the order would buy without end`;
  return createInputError(`${cause}; give a price below ${ceiling}, or a quantity.`);
}
