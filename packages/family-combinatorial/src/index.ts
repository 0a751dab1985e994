export * from "./cumulant.ts";
export * from "./family.ts";
export { type CombinatorialMember, getMemberState } from "./member.ts";
export * from "./spaces/oracle.ts";
export * from "./spaces/rankings.ts";
export * from "./spaces/subsets.ts";
