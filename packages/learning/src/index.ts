export { alternatingLosses, heaviestExpert, randomLosses, seesawLosses } from "./adversaries.ts";
export {
  AggregatingLearner,
  type AggregatingOptions,
  aggregatingAlgorithm,
  type Forecasts,
} from "./aggregating.ts";
export { followTheLeader, Leader } from "./leader.ts";
export { type Adversary, Learner } from "./learner.ts";
export type { Mixability, Prediction } from "./mix-loss.ts";
export type { Path, PathRow, WeightRow } from "./path.ts";
export { PerturbedLeader, type PerturbedLeaderOptions, perturbedLeader } from "./perturbed.ts";
export type { ExpertOptions } from "./problem.ts";
export { ProjectedLearner, projectedGradientDescent } from "./projected.ts";
export type { RegretConstants } from "./regret-constants.ts";
export {
  type LearnerOptions,
  lazyGradientDescent,
  learner,
  type NamedLearnerOptions,
  RegularizedLearner,
  weightedMajority,
} from "./regularized.ts";
export type { Bound, RateOptions } from "./schedule.ts";
export { ScheduledLearner } from "./scheduled.ts";
