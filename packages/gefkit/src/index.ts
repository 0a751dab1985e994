export * from "@gefkit/bregman";
export {
  burg,
  type Entropy,
  type EntropyOptions,
  type Maximum,
  quadratic,
  type Stability,
  shannon,
  spherical,
  tsallis,
} from "@gefkit/entropy";
export {
  type Family,
  type FiniteFamily,
  type FiniteFamilyOptions,
  type FiniteMember,
  type Fit,
  type FitOptions,
  family,
  type Member,
} from "@gefkit/family";
export {
  type Belief,
  type Bundle,
  type BuyOptions,
  type EntropyMarketOptions,
  type FamilyMarketOptions,
  type Fill,
  type LedgerRow,
  type LimitOrder,
  type Market,
  market,
  type Reduction,
  type ReplayRow,
  type Settlement,
  type TradeOptions,
} from "@gefkit/market";
export {
  GefError,
  type GefErrorCode,
  limits,
  type NamedVector,
  type TableInput,
  type Vector,
} from "@gefkit/numerics";
