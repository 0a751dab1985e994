export * from "./completion.ts";
export * from "./equivalence.ts";
export * from "./lift.ts";
export * from "./lmsr-measure.ts";
export * from "./replication.ts";
