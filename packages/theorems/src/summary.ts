// Formats a report as one line.
import { toNumber } from "@gefkit/exact";
import type { Exactly } from "./engine/evaluate.ts";
import type { Counterexample, Report } from "./report.ts";

export function formatSummary(report: Omit<Report, "summary">): string {
  const { id, verdict, reason, runs, worst, tolerance, counterexample, tightness, seed } = report;
  if (verdict === "not-applicable") return `${id} is not applicable: ${reason}.`;
  if (verdict === "inconclusive") return `${id} is inconclusive: ${reason} (seed ${seed}).`;
  if (counterexample) return `${id} fails${describeFailure(counterexample)} (seed ${seed}).`;
  const residual = `worst residual ${worst.toPrecision(2)}, tolerance ${tolerance.toPrecision(2)}`;
  const reached = tightness ? `; reached ${(100 * tightness.ratio).toFixed(1)}% of the bound` : "";
  const discarded = report.discarded > 0 ? `; ${report.discarded} discarded` : "";
  return `${id} holds on ${runs} ${runs === 1 ? "case" : "cases"}, which is evidence and not proof (${residual}${reached}${discarded}; seed ${seed}).`;
}

/** Fractions of arbitrary floats are too long to print. */
export const isReadable = ({ left, right }: Exactly) => left.length + right.length < 40;

function describeWrongCall({ call, left, right }: Exactly): string {
  const roundValue = (x: string) => Number(toNumber(x).toPrecision(10));
  return `; ${call} gives ${roundValue(left)}, and is ${right.length < 20 ? right : roundValue(right)} in rationals`;
}

function describeFailure({ inputs, claim, left, right, error, exact }: Counterexample): string {
  const formatInput = (value: unknown): string => {
    if (Array.isArray(value))
      return `[${[...value.slice(0, 8).map(formatInput), ...(value.length > 8 ? ["…"] : [])].join(", ")}]`;
    if (typeof value !== "object" || value === null) return String(value);
    const fields = Object.values(value).filter((x) => typeof x === "string" || typeof x === "number");
    return `(${fields.join(", ")})`;
  };
  const assignments = Object.entries(inputs).map(([name, value]) => `${name} = ${formatInput(value)}`);
  const location = assignments.length > 0 ? ` at ${assignments.join(", ")}` : "";
  if (error !== undefined) return `${location}: it threw "${error.replaceAll("\n", " ")}"`;
  const sides = [left, right].map((side) => Number(side?.toPrecision(10)));
  const isShort = exact && !exact.call && isReadable(exact);
  const sidesText = isShort ? `exactly ${exact.left} and ${exact.right}` : sides.join(" and ");
  return `${location}: the sides of "${claim}" are ${sidesText}${exact?.call ? describeWrongCall(exact) : ""}`;
}
