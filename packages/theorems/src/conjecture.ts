// User-defined statements, run by the same engine as the papers' results.

import { isEntropy } from "@gefkit/entropy";
import {
  createInputError,
  formatValue,
  GefError,
  isRecord,
  validateFunction,
  validateOptions,
  validateString,
} from "@gefkit/numerics";
import { runJobs } from "./engine/batch.ts";
import { CaseSpace } from "./engine/case-space.ts";
import { type Claim, InvalidClaimError, sumNorms } from "./engine/claims.ts";
import { assertKnownPins, DIMENSIONS } from "./engine/pins.ts";
import { runTrials } from "./engine/run.ts";
import type { Claims, Statement } from "./engine/statement.ts";
import type { Generators, ValuesOf } from "./inputs/generator.ts";
import {
  CONJECTURE_KEYS,
  type ConjectureOptions,
  SEARCH_KEYS,
  type SearchOptions,
  validateSettings,
} from "./options.ts";
import { atMost } from "./relations.ts";
import { findCommonReason, getInputs, type Report } from "./report.ts";
import { catchErrors } from "./subjects/raw.ts";
import { createConstantSource } from "./subjects/source.ts";
import { NO_SUBJECT } from "./subjects/subject.ts";
import type { Rows } from "./views.ts";

const CLIMB_STEPS_PER_RUN = 40;
const NO_SOURCE = createConstantSource(NO_SUBJECT);

export interface Conjecture<G extends Generators> {
  /** The report's id. Default "conjecture". */
  readonly name?: string;
  readonly inputs: G;
  /** One claim or a list of them, from `equal`, `atMost` and `atLeast`. */
  readonly claim: (inputs: ValuesOf<G>) => Claims;
}

export interface Climb<G extends Generators> {
  readonly inputs: G;
  readonly value: (inputs: ValuesOf<G>) => number;
}

export interface Summit {
  /** The maximum found: a lower bound on the supremum. */
  readonly value: number;
  /** The inputs that attain `value`. */
  readonly witness: Readonly<Record<string, unknown>>;
  readonly seed: number;
}

/**
 * Tests a user-defined equality or inequality.
 *
 * @example
 * conjecture({
 *   inputs: { p: distributions(), r: distributions() },
 *   claim: ({ p, r }) => equal(shannon().divergence(p, r), shannon().divergence(r, p)),
 * }).verdict // "fails"
 */
export function conjecture<G extends Generators>(
  definition: Conjecture<G>,
  options: ConjectureOptions = {},
): Report & Rows {
  validateOptions("conjecture", definition, ["name", "inputs", "claim"]);
  const { name = "conjecture", inputs, claim } = definition;
  validateString("name", name);
  validateFunction("claim", claim);
  const computeClaims = (values: object) => normalizeClaims(claim(values as ValuesOf<G>), values);
  const statement = createStatement(name, inputs, computeClaims);
  return runJobs("conjecture", CONJECTURE_KEYS, options, () => [[statement, NO_SOURCE]])[0];
}

/**
 * Maximizes `value` by random sampling, followed by about 40 steps of stochastic hill climbing per sample.
 *
 * @example climb({ inputs: { p: distributions() }, value: ({ p }) => -shannon().value(p) }, { pin: { N: 4 } }).value // log 4
 */
export function climb<G extends Generators>(definition: Climb<G>, options: SearchOptions = {}): Summit {
  const { inputs, value } = validateOptions("climb", definition, ["inputs", "value"]);
  validateFunction("value", value);
  const settings = validateSettings("climb", options, SEARCH_KEYS);
  const statement = createStatement("climb", inputs, (values) => {
    const objective = value(values as ValuesOf<G>);
    return { ...atMost(objective, Infinity), objective };
  });
  assertKnownPins(settings.pin, Object.keys(inputs));
  const space = new CaseSpace(statement, NO_SOURCE, settings);
  const { maximum, failure, skipped } = runTrials(space, settings.runs ?? space.defaultRuns);
  if (failure)
    throw createInputError(
      `value fails at ${JSON.stringify(getInputs(space, failure.testCase))}: ${failure.reason ?? "it is NaN."} Fix value, or call assume to discard such inputs.`,
    );
  if (!maximum)
    throw new GefError(
      "not-converged",
      `value has no usable result (${findCommonReason(skipped) ?? "all were -Infinity"}); weaken its assumptions.`,
    );
  return { value: maximum.objective, witness: getInputs(space, maximum.testCase), seed: settings.seed };
}

function createStatement(id: string, inputs: Generators, claim: (values: object) => Claims): Statement {
  if (!isRecord(inputs))
    throw createInputError(
      `inputs is ${formatValue(inputs)}; pass generators by name, as in { q: scores() }.`,
    );
  for (const [name, generator] of Object.entries(inputs)) {
    if (DIMENSIONS.some((axis) => axis === name))
      throw createInputError(`inputs has ${name}, which is reserved for a size; rename that input.`);
    if (!isRecord(generator) || !("arbitrary" in generator))
      throw createInputError(
        `inputs.${name} is ${formatValue(generator)}; it must be a generator, such as scores().`,
      );
  }
  return {
    id,
    labels: [],
    source: "",
    statement: id,
    routes: ["the left side", "the right side"],
    about: { createView: () => ({ ...NO_SUBJECT, unit: 1 }) },
    inputs,
    climbSteps: CLIMB_STEPS_PER_RUN,
    claims: (_, values) => claim(values),
  };
}

/** Validates and numbers the claims. `size` defaults to 1 plus the magnitudes of the inputs. */
function normalizeClaims(returned: Claims, values: object): Claims {
  const size = sumNorms(1, ...Object.values(values).flat().map(estimateInputSize));
  const list: unknown[] = [returned as unknown].flat(Infinity as 1);
  return list.map((claim, i) => {
    if (!isRecord(claim) || !("relation" in claim))
      throw new InvalidClaimError(
        `claim returned ${formatValue(claim)}; return equal(…), atMost(…) or a list of them.`,
      );
    const name = list.length > 1 ? `claim ${i + 1}: ${claim.name}` : claim.name;
    return { size, ...claim, name } as Claim;
  });
}

function estimateInputSize(value: unknown): number {
  if (typeof value === "number" || value instanceof Float64Array) return sumNorms(value);
  if (!isEntropy(value)) return 0;
  return catchErrors(() => sumNorms(value.maximize(new Float64Array(value.size ?? 2)).threshold)) ?? 0;
}
