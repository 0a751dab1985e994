// pnpm bench [PATTERN] [--seed N] [--write]: times the built package beside its peers, row by row.
import { parseArgs } from "node:util";
import { startPeers } from "./peers.ts";
import { formatHeading, formatRow, formatSummary, type Result, writeDocs } from "./report.ts";
import { measureBestMs } from "./time.ts";
import type { Library, Workload } from "./workload.ts";
import { workloads } from "./workloads/index.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string" }, write: { type: "boolean" } },
});
const pattern = new RegExp(positionals[0] ?? "");
const seed = Number(values.seed ?? Date.now() % 1e6);
const gefkit: Library = await import(new URL("../../../dist/index.js", import.meta.url).href);
const peers = startPeers();

async function measureRow(workload: Workload, args: readonly (string | number)[]): Promise<Result> {
  const { inputs, times } = await peers.drawWorkload(workload, args, seed);
  const run = workload.prepareRun(gefkit, inputs, ...(args as never[]));
  if (!(await peers.isCorrect(run())))
    throw new Error(`gefkit's answer to ${workload.kind} ${args} is wrong.`);
  const timed = Object.entries(times).flatMap(([name, time]) => (time === null ? [] : [{ name, time }]));
  const [peer] = timed.sort((a, b) => a.time - b.time);
  return {
    args,
    gefkitTime: measureBestMs(run),
    peer,
    incorrectPeers: Object.keys(times).filter((name) => times[name] === null),
  };
}

console.log(`Seed ${seed}.\n`);
try {
  for (const workload of workloads) {
    const rows = workload.rows.filter((args) => pattern.test([workload.kind, ...args].join(":")));
    if (rows.length === 0) continue;
    console.log(formatHeading(workload));
    const results: Result[] = [];
    for (const args of rows) {
      results.push(await measureRow(workload, args));
      console.log(formatRow(results[results.length - 1]));
    }
    console.log(formatSummary(results));
    if (values.write && rows.length === workload.rows.length) writeDocs(workload, results);
  }
} finally {
  peers.stopProcess();
}
