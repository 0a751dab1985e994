export * from "./builtin/index.ts";
export * from "./catalogue.ts";
export * from "./combinators/index.ts";
export { toDenseHessian } from "./curvature.ts";
export { type SeparableOptions, separable } from "./custom/separable.ts";
export type * from "./entropy.ts";
export { createEntropy, isInDomain, ORIGIN, type Origin } from "./facade.ts";
export { type Constraint, type ConvexOptions, convex } from "./general/convex.ts";
export type * from "./oracle.ts";
export { getEntropyOracle, isEntropy } from "./overrides.ts";
export { createFaceMinimizer } from "./regret-constants.ts";
export type { ScalarGenerator } from "./separable/generator.ts";
export { createSeparableOracle } from "./separable/oracle.ts";
export { PowerGenerator } from "./separable/power.ts";
export {
  getGenerator,
  getLink,
  getMeasureWeight,
  getShannonTerms,
  getSoftmaxScale,
  getUnboundedLink,
  type SeparableTerms,
} from "./separable/terms.ts";
