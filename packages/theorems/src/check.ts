import { runJobs } from "./engine/batch.ts";
import { CHECK_KEYS, type CheckOptions, CONJECTURE_KEYS, type ConjectureOptions } from "./options.ts";
import { findStatement, MISPRINTS, RESULTS } from "./registry.ts";
import type { Report } from "./report.ts";
import { type Checkable, createSource } from "./subjects/source.ts";
import type { Reports, Rows } from "./views.ts";

/**
 * Tests one result, named by its id or its label in the paper, on a subject. A misprint may be given no subject,
 * and is then run on one that refutes it.
 *
 * @example check("FR Thm 3", tsallis(1.5), { seed: 1, pin: { N: 4 } }).verdict // "holds"
 */
export function check(id: string, subject?: Checkable, options: CheckOptions = {}): Report & Rows {
  const statement = findStatement(id);
  return runJobs("check", CHECK_KEYS, options, () => [
    [statement, createSource(subject ?? statement.example?.(), options.parameter)],
  ])[0];
}

/**
 * Tests every result on a subject, in the order of `results`.
 *
 * @example checkAll({ ...shannon(), conjugate: mine }).filter((report) => report.verdict === "fails")
 */
export function checkAll(subject: Checkable, options: CheckOptions = {}): Reports {
  return runJobs("checkAll", CHECK_KEYS, options, () => {
    const source = createSource(subject, options.parameter);
    return RESULTS.map((statement) => [statement, source]);
  });
}

/** Runs each of the `misprints` on a subject that refutes it. Each call searches for new counterexamples. */
export function checkMisprints(options: ConjectureOptions = {}): Reports {
  return runJobs("checkMisprints", CONJECTURE_KEYS, options, () =>
    MISPRINTS.map((statement) => [statement, createSource(statement.example?.(), undefined)]),
  );
}
