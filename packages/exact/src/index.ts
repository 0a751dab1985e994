export { type FamilyOptions, family, type StatisticValue } from "./create.ts";
export { type Duality, duality, relativeEntropy } from "./duality.ts";
export { type Family, type Fit, type Member, OutsideHull } from "./family.ts";
export { limits } from "./limits.ts";
export { type Market, type MarketOptions, market } from "./market.ts";
export { type Entropy, type Maximum, type QuadraticOptions, quadratic } from "./quadratic.ts";
export { type RationalInput, rational, toNumber } from "./rational.ts";
export type { NamedVector, Vector } from "./vector.ts";
