import { createSampling, drawDistribution, type SamplingOptions, type Verdict } from "@gefkit/cost-functions";
import { getEntropyOracle } from "@gefkit/entropy";
import {
  assertWithinLimit,
  createInputError,
  createUnitVector,
  formatList,
  validateNumber,
  validateOptions,
} from "@gefkit/numerics";
import { findProfitableMisreport, type Misreport } from "./misreports.ts";
import { findIrregularOutcome, ScoringRule } from "./rule.ts";

export interface RuleCheckOptions extends SamplingOptions {
  /** The number of outcomes, for a rule that fits any. Default 3. */
  readonly size?: number;
}

/** The score is NaN where the rule gives none. */
export type Regularity = Verdict<
  unknown,
  { readonly report: Float64Array; readonly outcome: number; readonly score: number }
>;

/** Where a rule is not strict, `tie` may show a report that loses nothing. */
export type Propriety = Verdict<{ readonly strict: boolean; readonly tie?: Misreport }, Misreport>;

/**
 * Whether every report has scores, finite but for -Infinity on an outcome that it rules out. Tries the
 * vertices of the simplex, then samples.
 *
 * @example isRegularRule(scoringRule(burg())).verdict // "fails": a report with a zero has no score
 */
export function isRegularRule(rule: ScoringRule, options: RuleCheckOptions = {}): Regularity {
  const { scores, size, shape, runs, random } = validateCheck("isRegularRule", rule, options);
  const vertices = Math.min(size, 1000);
  for (let run = 0; run < vertices + runs; run++) {
    const report = run < vertices ? createUnitVector(size, run) : drawDistribution(random, size);
    const scored = scores(report);
    const outcome = findIrregularOutcome(report, scored);
    if (outcome >= 0)
      return { verdict: "fails", counterexample: { report, outcome, score: scored[outcome] } };
  }
  // A convex F that is finite at the vertices is finite everywhere.
  return { verdict: "holds", basis: shape?.proved && vertices === size ? "proof" : "evidence" };
}

/**
 * Whether honesty maximizes the expected score, and whether nothing else does (`strict`). A failure has
 * a belief and a report that beats it. "holds" for a user's function is evidence, not proof.
 *
 * @example isProper(scoringRule({ scores: (p) => p })).verdict // "fails": it pays to exaggerate
 */
export function isProper(rule: ScoringRule, options: RuleCheckOptions = {}): Propriety {
  const { scores, size, shape, convex, ...sampling } = validateCheck("isProper", rule, options);
  if (convex) return { verdict: "holds", strict: convex.isStrict(), basis: "evidence" };
  // Even an entropy's rule is searched, since a user may have replaced its value or its gradient.
  const { misreport, tie, unscored, isTried } = findProfitableMisreport(scores, size, sampling);
  if (misreport) return { verdict: "fails", counterexample: misreport };
  if (shape?.proved) return { verdict: "holds", strict: shape.strictlyConvex, basis: "proof" };
  if (!isTried)
    throw createInputError(
      "rule gave no finite expected score to any report that was tried; see isRegularRule.",
    );
  // An entropy states its domain. A bare function that has no score inside the simplex is at fault.
  if (unscored && !shape) {
    throw createInputError(
      `rule gives the report [${formatList(unscored)}] a score of NaN; score every report that has no zero.`,
      { point: unscored },
    );
  }
  return { verdict: "holds", strict: !tie, basis: "evidence", ...(tie && { tie }) };
}

function validateCheck(name: string, rule: ScoringRule, options: RuleCheckOptions) {
  const { scores, source, convex } = ScoringRule.getParts(rule);
  const { size = rule.size ?? 3 } = validateOptions(name, options, ["size", "runs", "seed"]);
  assertWithinLimit("outcomes", "size", validateNumber("size", size, "size"));
  if (size !== (rule.size ?? size))
    throw createInputError(`size is ${size}, but the rule has ${rule.size} outcomes.`);
  const shape = source && getEntropyOracle(source).getShape(size);
  return { scores, size, shape, convex, ...createSampling(options) };
}
