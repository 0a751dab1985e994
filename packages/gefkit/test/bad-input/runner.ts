// Runs the mutations of one call, and describes each fault.
import { inspect, isDeepStrictEqual } from "node:util";
import { createContext, Script } from "node:vm";
import { GefError } from "gefkit";
import type { Call } from "./call.ts";
import { CallbackError, generateMutations, type Mutation } from "./mutations.ts";

export interface Case extends Mutation {
  readonly position: number;
}

export function generateCases({ inputs }: Call): Case[] {
  return inputs.flatMap((input, position) =>
    Array.from(generateMutations(input, `argument ${position}`), (mutation) => ({ ...mutation, position })),
  );
}

/** A call that is still running after `timeoutMs` milliseconds is stopped, and counts as hanging. */
export function findFaults(call: Call, cases: readonly Case[], timeoutMs = 60_000): string[] {
  const runCall = (inputs: readonly unknown[]) => extractContent(call.run(call.subject(), inputs));
  const [expected, before] = [runCall(call.inputs), extractContent(call.inputs)];
  const faults = hasNaN(expected) ? [`${call.name}: the valid call gives NaN`] : [];
  for (const mutation of cases) {
    const fault = runWithTimeout(timeoutMs, () => findFault(call, mutation, expected));
    if (fault) faults.push(`${call.name}, ${mutation.description}: ${fault}`);
  }
  if (!isDeepStrictEqual(extractContent(call.inputs), before))
    faults.push(`${call.name}: changes its arguments`);
  if (!isDeepStrictEqual(runCall(call.inputs), expected)) faults.push(`${call.name}: later answers differ`);
  return faults;
}

function findFault(
  call: Call,
  { description: how, createValue: make, expectedOutcome: expect, position }: Case,
  expected: unknown,
): string | undefined {
  const subject = call.subject();
  const state = extractContent(call.state?.(subject));
  let result: unknown;
  try {
    result = call.run(subject, call.inputs.with(position, make()));
  } catch (error) {
    if (expect === "same" || !isExpectedError(error))
      return `throws ${(error as Error).stack?.split("\n", 2).join("")}`;
    return isDeepStrictEqual(extractContent(call.state?.(subject)), state)
      ? undefined
      : "throws, but changed the state";
  }
  try {
    const content = extractContent(result);
    if (expect === "same" && !isDeepStrictEqual(content, expected)) return "answers differently";
    if (call.unconstrained?.test(how)) return undefined;
    if (hasNaN([content, extractContent(call.state?.(subject))])) return "gives NaN";
    return expect === "error" ? "accepted" : undefined;
  } catch (error) {
    return isExpectedError(error) ? undefined : `leaves an object that throws ${error}`;
  }
}

const isExpectedError = (error: unknown) => error instanceof GefError || error instanceof CallbackError;

/** All that a user can read off a value, as plain data: its fields, and how it shows. */
function extractContent(value: unknown, depth = 0): unknown {
  if (typeof value === "function") return "function";
  if (typeof value !== "object" || value === null) return value;
  if (depth > 5) return "deep";
  if ("outerHTML" in value) return { shown: String(value.outerHTML).replace(/plot-\w+-\d+/g, "") };
  const fields = Object.values(value).map((field) => extractContent(field, depth + 1));
  return inspect.custom in value && depth === 0 ? { fields, shown: inspect(value) } : fields;
}

function hasNaN(content: unknown): boolean {
  if (typeof content !== "object" || content === null) return Number.isNaN(content);
  if ("shown" in content && /\bNaN\b/.test(String(content.shown))) return true;
  return Object.values(content).some(hasNaN);
}

const [script, context] = [new Script("task()"), createContext()];

function runWithTimeout(timeout: number, task: () => string | undefined): string | undefined {
  context.task = task;
  try {
    return script.runInContext(context, { timeout });
  } catch (error) {
    if ((error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return "hangs";
    throw error;
  }
}
