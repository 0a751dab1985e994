export { check, checkAll, checkMisprints } from "./check.ts";
export { type Climb, type Conjecture, climb, conjecture, type Summit } from "./conjecture.ts";
export { assume, type Claim, type Precision } from "./engine/claims.ts";
export type { Exactly } from "./engine/evaluate.ts";
export type { Listing } from "./engine/statement.ts";
export { entropies } from "./inputs/entropies.ts";
export type { Generator } from "./inputs/generator.ts";
export {
  amounts,
  between,
  distributions,
  integers,
  losses,
  type MoneyOptions,
  oneOf,
  parameters,
  rates,
  scores,
  statistics,
  trades,
} from "./inputs/generators.ts";
export type { CheckOptions, ConjectureOptions, SearchOptions } from "./options.ts";
export { misprints, results } from "./registry.ts";
export { atLeast, atMost, equal } from "./relations.ts";
export type { Counterexample, Progress, Report, Tightness, Verdict, Witness } from "./report.ts";
export type { Checkable } from "./subjects/source.ts";
export type { OwnCost, OwnLearner, Player } from "./subjects/subject.ts";
export type { ReportRow, Reports, Rows } from "./views.ts";
