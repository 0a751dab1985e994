export * from "./gap.ts";
export * from "./market.ts";
export { meanScore } from "./mean-score.ts";
export type { Misreport } from "./misreports.ts";
export * from "./properties.ts";
export * from "./risk.ts";
export * from "./rule.ts";
