import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createGrid, splitRows, type Workload } from "../workload.ts";

const cwd = fileURLToPath(new URL("../../../..", import.meta.url));

/** What a fresh Node process prints, as JSON. */
function runNode(...args: string[]) {
  return JSON.parse(execFileSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: Infinity }));
}

export const command: Workload = {
  module: "command",
  kind: "command",
  title: "gefkit fit, from a CSV file of six-digit numbers to JSON, as a whole process",
  // biome-ignore format: one list of sizes
  rows: createGrid(["shannon"], [[1e3, 5], [1e5, 20], [1e6, 20]]),
  prepareRun(_, { table, target }, entropy: string, _rows: number, columns: number) {
    const directory = mkdtempSync(join(tmpdir(), "gefkit-bench-"));
    process.once("exit", () => rmSync(directory, { recursive: true }));
    const file = join(directory, "table.csv");
    const names = Array.from(target, (_, j) => `x${j}`);
    writeFileSync(file, `${[names, ...splitRows(table, columns)].map((row) => row.join()).join("\n")}\n`);
    const means = names.flatMap((name, j) => ["--mean", `${name}=${target[j]}`]);
    return () => runNode("dist/cli.js", "fit", file, ...means, "--entropy", entropy, "--json").distribution;
  },
};

export const startup: Workload = {
  module: "command",
  kind: "startup",
  title: "a process that imports the library and makes one call",
  rows: [["import"]],
  prepareRun() {
    const script = 'import { shannon } from "gefkit"; console.log("%j", [...shannon().argmax([0, 0])])';
    return () => runNode("--input-type=module", "--eval", script);
  },
};
