export { familyOf, generatorOf } from "./bijection.ts";
export { type BregmanOptions, bregman } from "./bregman.ts";
export { generalizedKL, itakuraSaito, mahalanobis, squaredEuclidean } from "./classical.ts";
export { isLegendre, isRegular, shareCumulant, type Verdict } from "./classify.ts";
export type { Divergence } from "./divergence.ts";
export * from "./named/index.ts";
export { type Duality, duality, project, relativeEntropy } from "./relative-entropy.ts";
