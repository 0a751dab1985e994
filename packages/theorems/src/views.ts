// The notebook and terminal display of reports, which remain plain data.
import { formatCell, tabulateRows, type View, withView } from "@gefkit/display";
import { isEntropy } from "@gefkit/entropy";
import { isRecord } from "@gefkit/numerics";
import type { Listing } from "./engine/statement.ts";
import type { Counterexample, Report, Tightness, Verdict } from "./report.ts";
import { isReadable } from "./summary.ts";

/** A report with nothing nested, for Plot or a data frame. */
export interface ReportRow {
  readonly id: string;
  readonly subject: string;
  readonly verdict: Verdict;
  readonly runs: number;
  readonly worst: number;
  readonly tolerance: number;
  /** The fraction of the bound that was attained. */
  readonly tightness: number | null;
  readonly routes: string;
  readonly seed: number;
  readonly summary: string;
}

export interface Rows {
  /** One row per report. */
  rows(): ReportRow[];
}

export type Reports = (Report & Rows)[] & Rows;

export function withReportView(report: Report, listing: Listing): Report & Rows {
  return withView(report, () => createReportView(report, listing), { rows: () => [toRow(report)] });
}

export function withTableView(reports: (Report & Rows)[]): Reports {
  return withView(reports, () => createTableView(reports), { rows: () => reports.map(toRow) });
}

function toRow(report: Report): ReportRow {
  const { id, subject, verdict, runs, worst, tolerance, seed, summary } = report;
  const [tightness, routes] = [report.tightness?.ratio ?? null, formatRoutes(report)];
  return { id, subject, verdict, runs, worst, tolerance, tightness, routes, seed, summary };
}

function createReportView(report: Report, { statement, correction }: Listing): View {
  const { id, labels, subject, verdict, reason, runs, worst, tolerance, tightness, counterexample } = report;
  // A conjecture has no statement text and no subject.
  const isStated = statement !== id;
  return {
    title: `${id}: ${verdict}`,
    facts: {
      ...(isStated && {
        statement,
        "known as": labels.join(", ") || undefined,
        note: correction,
        subject,
        routes: formatRoutes(report),
      }),
      reason,
      residual: hasResidual(report)
        ? `${formatResidual(worst)}, against a tolerance of ${formatResidual(tolerance)}`
        : undefined,
      reached: tightness && formatTightness(tightness),
      ...(counterexample && describeCounterexample(counterexample)),
      cases: verdict === "holds" ? `${runs}, which is evidence and not proof` : runs,
      seed: report.seed,
    },
  };
}

function describeCounterexample(counterexample: Counterexample) {
  const { claim, left, right, error, exact } = counterexample;
  const [leftText, rightText] = formatSides(left, right);
  return {
    counterexample: formatInputs(counterexample),
    threw: error,
    "false claim": claim,
    sides: claim && `${leftText} and ${rightText}`,
    "wrong call": exact?.call,
    "in rationals":
      exact &&
      (isReadable(exact) ? `${exact.left} and ${exact.right}` : exact.confirmed ? "false too" : "true"),
  };
}

function createTableView(reports: readonly Report[]): View {
  const listDistinct = <Value>(getField: (report: Report) => Value) => [...new Set(reports.map(getField))];
  const countVerdicts = (target: Verdict) => reports.filter(({ verdict }) => verdict === target).length;
  const subjects = listDistinct(({ subject }) => subject);
  const rows = reports.map((report) => ({
    result: report.id,
    ...(subjects.length > 1 && { subject: report.subject }),
    verdict: report.verdict,
    cases: report.runs,
    residual: hasResidual(report) ? formatResidual(report.worst) : undefined,
    tolerance: hasResidual(report) ? formatResidual(report.tolerance) : undefined,
    note: formatNote(report),
  }));
  return {
    title: `Checks${subjects.length === 1 ? ` of ${subjects[0]}` : ""}`,
    facts: {
      verdicts: listDistinct(({ verdict }) => `${verdict} ${countVerdicts(verdict)}`).join(", "),
      seed: listDistinct(({ seed }) => seed).join(", "),
    },
    tables: [{ ...tabulateRows(rows), isWhole: true }],
  };
}

function formatNote({ reason, counterexample, tightness }: Report): string | undefined {
  if (counterexample) return formatInputs(counterexample);
  return reason ?? (tightness && formatTightness(tightness));
}

const formatRoutes = ({ routes }: Report) => routes.join("; against ");
const hasResidual = ({ runs, counterexample }: Report) => runs > 0 && counterexample?.error === undefined;
const formatTightness = ({ ratio }: Tightness) => `${(100 * ratio).toFixed(1)}% of the bound`;
const formatResidual = (x: number) => (x === 0 ? "0" : x.toExponential(1));

function formatInputs({ inputs }: Counterexample): string {
  const named = Object.entries(inputs).map(([name, value]) => `${name} = ${formatInput(value)}`);
  return named.join(", ") || "no inputs";
}

function formatInput(value: unknown): string {
  if (isEntropy(value)) return value.name;
  return isRecord(value) ? `{${formatCell(value, 200)}}` : formatCell(value, 200);
}

/** Formats both sides to six digits, or in full if they would then look equal. */
function formatSides(...sides: (number | undefined)[]): string[] {
  const short = sides.map((side) => formatCell(side));
  return short[0] === short[1] ? sides.map(String) : short;
}
