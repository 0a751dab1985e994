// pnpm scaling [PATTERN] [--write]: what ten times the outcomes, trades or rounds costs in time and memory.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { formatDuration, formatNumber, writeBlock } from "../report.ts";
import { jobs } from "./jobs.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { write: { type: "boolean" } },
});
const pattern = new RegExp(positionals[0] ?? "");
const runnerPath = fileURLToPath(new URL("run-job.ts", import.meta.url));

function measureJob(index: number, size: number): { ms: number; megabytes: number } {
  const args = [...process.execArgv, runnerPath, String(index), String(size)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
}

const lines = [
  "| job | size | time | at ten times | ratio | memory, MB | at ten times |",
  "|---|---|--:|--:|--:|--:|--:|",
];
console.log(lines.join("\n"));
for (const [index, { title, unit, size }] of jobs.entries()) {
  if (!pattern.test(title)) continue;
  const [small, large] = [measureJob(index, size), measureJob(index, 10 * size)];
  const times = [formatDuration(small.ms), formatDuration(large.ms), formatNumber(large.ms / small.ms)];
  const cells = [
    title,
    `${size.toLocaleString("en")} ${unit}`,
    ...times,
    Math.round(small.megabytes),
    Math.round(large.megabytes),
  ];
  lines.push(`| ${cells.join(" | ")} |`);
  console.log(lines.at(-1));
}
if (values.write && positionals.length === 0) writeBlock("scaling", [...lines, ""]);
