export type { Claim, ClaimMarket, ClaimReduction } from "./core/claim-market.ts";
export {
  type Bundle,
  createMarket,
  getMarketCumulant,
  isMarket,
  Market,
  type Reduction,
} from "./core/market.ts";
export type { LedgerRow, ReplayRow, Settlement } from "./core/records.ts";
export {
  computeMaxPayout,
  getCompleteCumulant,
  hasWholeSimplex,
  isComplete,
  requirePayoffs,
} from "./costs/cumulant-payoffs.ts";
export * from "./costs/index.ts";
export {
  type EntropyMarketOptions,
  type FamilyMarketOptions,
  type InfiniteMarketOptions,
  market,
} from "./create.ts";
export * from "./design/index.ts";
export * from "./scoring/index.ts";
export type { Belief } from "./trading/belief.ts";
export type { BuyOptions, Fill, LimitOrder, TradeOptions } from "./trading/orders.ts";
export { type Simulation, type SimulationOptions, simulate } from "./trading/simulate.ts";
export {
  budgetLimitedTrader,
  exponentialUtilityTrader,
  riskNeutralTrader,
  type Trader,
  type TraderOptions,
} from "./trading/traders.ts";
