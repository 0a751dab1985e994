import type { CaseSpace, TestCase } from "./engine/case-space.ts";
import type { Claim } from "./engine/claims.ts";
import { type ClaimResult, type Exactly, selectWorse } from "./engine/evaluate.ts";
import type { Trial } from "./engine/trial.ts";

export type Verdict = "holds" | "fails" | "inconclusive" | "not-applicable";

/** One claim, evaluated at one test case. */
export interface Witness {
  /** Passing these as `pin` replays the case. */
  readonly inputs: Readonly<Record<string, unknown>>;
  readonly claim?: string;
  readonly left?: number;
  readonly relation?: Claim["relation"];
  readonly right?: number;
}

export interface Counterexample extends Witness {
  /** The message that the subject threw. If present, there is no claim and no sides. */
  readonly error?: string;
  /** For the quadratic entropy: both sides in rationals, or the call that is wrong and its true value. */
  readonly exact?: Exactly;
}

export interface Tightness extends Witness {
  /** The maximum of left/right found: 1 if the bound is attained, and 0 if its sides differ in sign. */
  readonly ratio: number;
}

export interface Report {
  readonly id: string;
  readonly labels: readonly string[];
  /** The name of the subject. */
  readonly subject: string;
  /** "holds" means that no counterexample was found: it is evidence, not proof. */
  readonly verdict: Verdict;
  /** Why it is inconclusive or not applicable. */
  readonly reason?: string;
  /** The number of usable cases drawn. Hill climbing and shrinking evaluate more. */
  readonly runs: number;
  readonly discarded: number;
  /** The two computations that were compared. */
  readonly routes: readonly [string, string];
  /** The residual with the largest ratio to its tolerance, relative to the magnitude of its terms. */
  readonly worst: number;
  /** The tolerance of that residual, on the same scale. */
  readonly tolerance: number;
  readonly counterexample?: Counterexample;
  /** For a bound, the tightest case that hill climbing found. */
  readonly tightness?: Tightness;
  /** With the same subject and options, it replays this run. */
  readonly seed: number;
  /** All of the above in one line. */
  readonly summary: string;
}

export interface Progress {
  /** The result being checked, and its number of usable cases so far. */
  readonly id: string;
  readonly runs: number;
  /** The number of results finished, out of `total`. */
  readonly done: number;
  readonly total: number;
  /** Present when a result has just finished. */
  readonly report?: Report;
}

/** The trials of one run. `maximum` is the end point of hill climbing, and `failure` is already shrunk. */
export interface RunSummary {
  readonly requestedRuns: number;
  readonly usable: readonly Trial[];
  readonly skipped: readonly Trial[];
  readonly maximum?: Trial;
  readonly failure?: Trial;
}

export function createReport(space: CaseSpace, subject: string, run: RunSummary): Omit<Report, "summary"> {
  const { id, labels, routes } = space.statement;
  const { usable, skipped, maximum, failure } = run;
  const results = (failure ? [failure] : [...usable, maximum]).flatMap((trial) => trial?.worst ?? []);
  const worst = results.reduce<ClaimResult | undefined>(selectWorse, undefined);
  const toRelative = (x = 0) => (x > 0 ? x / (worst?.size || 1) : 0);
  const counterexample = failure && createCounterexample(space, failure);
  const tightness = maximum?.tightest && {
    ...createWitness(space, maximum.testCase, maximum.tightest.claim),
    ratio: Math.max(maximum.objective, 0),
  };
  return {
    id,
    labels: [...labels],
    subject,
    ...computeVerdict(space, run, worst),
    runs: usable.length,
    discarded: skipped.length,
    routes: [...routes] as const,
    worst: failure && !worst ? Infinity : toRelative(worst?.residual),
    tolerance: toRelative(worst?.tolerance),
    ...(counterexample && { counterexample }),
    ...(tightness && !failure && { tightness }),
    seed: space.settings.seed,
  };
}

type Decision = Pick<Report, "verdict" | "reason">;

function computeVerdict(space: CaseSpace, run: RunSummary, worst?: ClaimResult): Decision {
  const { requestedRuns, usable, skipped, failure } = run;
  const toInconclusive = (reason: string) => ({ verdict: "inconclusive" as const, reason });
  if (failure) return { verdict: "fails" };
  const inapplicable = skipped.filter(({ status }) => status === "not-applicable");
  if (usable.length === 0 && inapplicable.length > 0)
    return { verdict: "not-applicable", reason: findCommonReason(inapplicable) };
  const total = usable.length + skipped.length;
  if (usable.length < requestedRuns / 2)
    return toInconclusive(
      `only ${usable.length} of ${total} cases were usable (${findCommonReason(skipped)})`,
    );
  if (worst?.status === "inconclusive") return toInconclusive(describeInconclusive(worst));
  if (space.statement.isCircular?.(space.getView(usable[0].testCase)))
    return toInconclusive("both computations use the same optimizer");
  return { verdict: "holds" };
}

function describeInconclusive({ claim, exact }: ClaimResult): string {
  const prefix = `"${claim.name}" is violated beyond rounding error, but`;
  if (exact) return `${prefix} not in rationals`;
  if (claim.isEstimate) return `${prefix} depends on the subject's estimate of a constant`;
  return `${prefix} is within the subject's own numerical error`;
}

export function findCommonReason(trials: readonly Trial[]): string | undefined {
  const groups = [...Map.groupBy(trials, ({ reason }) => reason)];
  return groups.sort((a, b) => b[1].length - a[1].length)[0]?.[0];
}

/** A case's inputs, plus N if the statement depends on it and no input's length determines it. */
export function getInputs({ generators, statement }: CaseSpace, { sizes, data }: TestCase) {
  const names = Object.keys(generators).filter((name) => name in data);
  const isSizeImplied = names.some((name) => generators[name].axes.includes("N"));
  return {
    ...(!isSizeImplied && statement.sizes?.N && { N: sizes.N }),
    ...Object.fromEntries(names.map((name) => [name, data[name]])),
  };
}

function createWitness(space: CaseSpace, testCase: TestCase, claim: Claim): Witness {
  const { name, left, relation, right } = claim;
  return { inputs: getInputs(space, testCase), claim: name, left, relation, right };
}

function createCounterexample(space: CaseSpace, { testCase, worst, reason }: Trial): Counterexample {
  if (!worst) return { inputs: getInputs(space, testCase), error: reason };
  const exact = worst.exact ?? space.findWrongCall(testCase);
  return { ...createWitness(space, testCase, worst.claim), ...(exact && { exact }) };
}
