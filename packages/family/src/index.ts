export * from "./combinatorial/index.ts";
export * from "./create.ts";
export type * from "./cumulant.ts";
export {
  Family,
  type Fit,
  type FitDiagnostics,
  type FitOptions,
  getCumulant,
  type Member,
} from "./family.ts";
export { FiniteCumulant } from "./finite/cumulant.ts";
export { FiniteEvaluation } from "./finite/evaluation.ts";
export { createFiniteFamily, FiniteFamily, type FiniteFamilyOptions } from "./finite/family.ts";
export type { FiniteMember } from "./finite/member.ts";
export { Outcomes } from "./finite/outcomes.ts";
export { createIdentityStatistic } from "./finite/statistic.ts";
export { groupEqualRows } from "./finite/worst-case.ts";
export { createOutsideHullError } from "./fit/problem.ts";
export { InfiniteCumulant } from "./infinite/cumulant.ts";
export {
  createInfiniteFamily,
  InfiniteFamily,
  type InfiniteFamilyOptions,
  InfiniteSpace,
} from "./infinite/family.ts";
export type { InfiniteMember } from "./infinite/member.ts";
export { GivenDensity } from "./infinite/relative.ts";
export type { SpaceOptions } from "./infinite/spaces/options.ts";
export { validateMean } from "./mean.ts";
export { getMemberOrigin, type MemberOrigin } from "./member.ts";
export { OutcomeSpace } from "./space.ts";
export * from "./spaces.ts";
