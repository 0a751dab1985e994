import { type CheckOptions, validateSettings } from "../options.ts";
import type { Source } from "../subjects/source.ts";
import { type Reports, withReportView, withTableView } from "../views.ts";
import { assertKnownPins } from "./pins.ts";
import { runStatement } from "./run.ts";
import type { Statement } from "./statement.ts";

type Job = readonly [Statement, Source];

/** Runs each job with the same options. A pin applies to the jobs that have that input; at least one must. */
export function runJobs(
  call: string,
  keys: readonly (keyof CheckOptions)[],
  options: CheckOptions,
  createJobs: () => readonly Job[],
): Reports {
  const settings = validateSettings(call, options, keys);
  const jobs = createJobs();
  const inputs = jobs.flatMap(([{ about, inputs }, source]) =>
    Object.keys({ ...source.inputs, ...about.inputs?.(source.sample), ...inputs }),
  );
  assertKnownPins(settings.pin, inputs);
  const { onProgress } = options;
  const total = jobs.length;
  const reports = jobs.map(([statement, source], done) => {
    const report = runStatement(statement, source, {
      ...settings,
      onProgress: (progress) => onProgress?.({ ...progress, done, total }),
    });
    onProgress?.({ id: report.id, runs: report.runs, done: done + 1, total, report });
    return withReportView(report, statement);
  });
  return withTableView(reports);
}
