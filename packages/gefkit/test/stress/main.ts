// pnpm stress [COUNT] [FIRST]: the differential run. Prints each failure, then the worst errors.
import { runStressCases } from "./run.ts";

const [count = 100_000, first = 0] = process.argv.slice(2).map(Number);
const summary = runStressCases(first, count, (failure) => console.log(JSON.stringify(failure)));
console.log(summary);
process.exitCode = summary.wrong > 0 || summary.notConverged >= count / 1500 ? 1 : 0;
