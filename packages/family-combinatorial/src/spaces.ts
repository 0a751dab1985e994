// The registry of outcome spaces. Each entry is exported to users, and is run through the shared space tests.
export { oracleSpace } from "./spaces/oracle.ts";
export { rankings } from "./spaces/rankings.ts";
export { choose, subsets } from "./spaces/subsets.ts";
