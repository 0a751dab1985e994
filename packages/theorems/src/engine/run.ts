// The property-testing loop: sample test cases, hill-climb on any bound, and shrink the first failure.
import { createReport, type Progress, type Report, type RunSummary } from "../report.ts";
import type { Source } from "../subjects/source.ts";
import { formatSummary } from "../summary.ts";
import { CaseSpace, type Settings } from "./case-space.ts";
import { maximizeViolation } from "./hill-climb.ts";
import { shrinkFailure } from "./shrink.ts";
import type { Statement } from "./statement.ts";
import { drawTrial, isFailure, type Trial } from "./trial.ts";

const DEFAULT_CLIMB_STEPS = 3;
const MAX_DISCARDS_PER_RUN = 5;
/** A floor on the discard limit, so that a few unlucky draws do not make a short run inconclusive. */
const MIN_DISCARD_LIMIT = 50;
/** Sampling stops after this many cases that miss the hypotheses, per usable case plus one. */
const MAX_INAPPLICABLE_PER_RUN = 32;

export interface RunSettings extends Settings {
  readonly runs: number | undefined;
  readonly onProgress: ((progress: Pick<Progress, "id" | "runs">) => void) | undefined;
}

export function runStatement(statement: Statement, source: Source, settings: RunSettings): Report {
  const space = new CaseSpace(statement, source, settings);
  const defaultRuns = Math.ceil(space.defaultRuns * source.sample.runFraction);
  const requestedRuns = space.hasOneCase ? 1 : (settings.runs ?? defaultRuns);
  const report = createReport(
    space,
    source.sample.name,
    runTrials(space, requestedRuns, settings.onProgress),
  );
  return { ...report, summary: formatSummary(report) };
}

export function runTrials(
  space: CaseSpace,
  runs: number,
  onProgress?: RunSettings["onProgress"],
): RunSummary {
  const usable: Trial[] = [];
  const skipped: Trial[] = [];
  const summary = { requestedRuns: runs, usable, skipped };
  const maxDiscards = space.hasOneCase ? 1 : Math.max(MAX_DISCARDS_PER_RUN * runs, MIN_DISCARD_LIMIT);
  let discardCount = 0;
  for (let index = 0; usable.length < runs && discardCount < maxDiscards; index++) {
    // Hypotheses may hold only for some sizes or parameters, so inapplicable cases have their own, higher limit.
    if (skipped.length - discardCount >= MAX_INAPPLICABLE_PER_RUN * (usable.length + 1)) break;
    const next = drawTrial(space, index);
    if (next.status === "discarded") discardCount++;
    if (next.status === "discarded" || next.status === "not-applicable") skipped.push(next);
    else if (usable.push(next) % 10 === 0) onProgress?.({ id: space.statement.id, runs: usable.length });
    if (isFailure(next)) return { ...summary, failure: shrinkFailure(space, next) };
  }
  const starts = usable.filter(({ objective }) => objective > -Infinity);
  if (starts.length === 0) return summary;
  const steps = (space.statement.climbSteps ?? DEFAULT_CLIMB_STEPS) * runs;
  const maximum = maximizeViolation(space, starts, steps);
  return { ...summary, maximum, failure: isFailure(maximum) ? shrinkFailure(space, maximum) : undefined };
}
