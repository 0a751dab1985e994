import { findKinkAlong } from "@gefkit/cost-functions";
import { type Bundle, getMarketCumulant, type Market } from "../core/market.ts";
import { toDenseBundle, validateUnit } from "../core/step.ts";

/**
 * What the maker pays (`bid`) and charges (`ask`) for each unit of a very small amount of a bundle, or of one
 * security: the one-sided slopes of the cost. They differ only at a kink.
 *
 * @example bidAsk(market({ cost: (q) => Math.max(...q), dimension: 2 }), [1, 0]) // { bid: 0, ask: 1 }
 */
export function bidAsk(market: Market, what: string | number | Bundle): { bid: number; ask: number } {
  const cumulant = getMarketCumulant(market);
  const price = market.price(what);
  const bundle = () => toDenseBundle(validateUnit(cumulant.axis, what), market.dimension);
  return findKinkAlong(cumulant, market.shares(), bundle) ?? { bid: price, ask: price };
}
