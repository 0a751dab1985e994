// gefkit check: tests the theorems on an entropy.
import { inspect } from "node:util";
import { formatCount, tabulateRows } from "@gefkit/display";
import { validateNumber } from "@gefkit/numerics";
import { type CheckOptions, check, checkAll, results } from "@gefkit/theorems";
import { parseNumberOption } from "./arguments.ts";
import { type EntropyChoice, loadEntropyFactory } from "./entropy.ts";
import { escapeControls, formatView, serializeArray } from "./io/format.ts";
import type { Session } from "./io/session.ts";

interface Options extends EntropyChoice {
  readonly runs?: string;
  readonly seed?: string;
  readonly list?: boolean;
  readonly json?: boolean;
}

export async function runCheck(session: Session, ids: readonly string[], options: Options): Promise<void> {
  if (options.list) return session.printResult(options.json ? serializeArray(results) : formatResultList());
  const entropy = (await loadEntropyFactory(options))({});
  const runs = parseInteger("--runs", options.runs, "size");
  // All results share one seed, so that one option reproduces the run.
  const seed = parseInteger("--seed", options.seed, "integer") ?? Math.floor(Math.random() * 2 ** 31);
  const createOptions = (completedCount: number): CheckOptions => ({
    runs,
    seed,
    onProgress: ({ id, runs, done, total, report }) => {
      const position = `${completedCount + done + 1} of ${ids.length || total}`;
      if (!report)
        session.progress.setTextThrottled(() => `Checking ${position}: ${id}, ${formatCount(runs, "case")}`);
    },
  });
  const namedReports = ids.map((id, i) => check(id, entropy, createOptions(i)));
  const reports = ids.length > 0 ? namedReports : checkAll(entropy, createOptions(0));
  const failures = reports.filter(({ verdict }) => verdict === "fails");
  if (failures.length > 0) session.exitStatus = 1;
  if (options.json) return session.printResult(serializeArray(reports));
  // The library's own format: a section for each named result, or one table of all.
  const sections = (ids.length > 0 ? namedReports : [reports]).map((value) => inspect(value));
  const summaries = failures.map(({ summary }) => escapeControls(summary));
  await session.printResult([`${[...sections, ...summaries].join("\n\n")}\n`]);
}

function parseInteger(
  option: string,
  text: string | undefined,
  kind: "size" | "integer",
): number | undefined {
  return text === undefined ? undefined : validateNumber(option, parseNumberOption(option, text), kind);
}

function formatResultList(): string[] {
  const rows = results.map(({ id, labels }) => ({ id, "in the papers": labels.join(", ") }));
  return formatView({
    title: formatCount(rows.length, "result"),
    tables: [{ ...tabulateRows(rows), isWhole: true }],
  });
}
