import { createInputError, formatList, formatValue, GefError } from "../errors.ts";
import { limits } from "./limits.ts";

/** Limits that keep reciprocals and sums finite. */
const MIN_DIVISOR = 1e-307;
const MAX_SUMMAND = 1e300;

const NUMBER_KINDS = {
  finite: ["a finite number", Number.isFinite],
  positive: ["a finite number above 0", (x) => x > 0 && x < Infinity],
  divisor: [`a finite number above 0, at least ${MIN_DIVISOR}`, (x) => x >= MIN_DIVISOR && x < Infinity],
  summand: ["a finite number, at most 1e300 in magnitude", (x) => Math.abs(x) <= MAX_SUMMAND],
  nonnegative: ["a finite number, 0 or more", (x) => x >= 0 && x < Infinity],
  extended: ["a number, which may be infinite", (x) => !Number.isNaN(x)],
  score: ["a finite number or -Infinity", (x) => x < Infinity],
  integer: ["a whole number", Number.isSafeInteger],
  count: ["a whole number, 0 or more", (x) => Number.isSafeInteger(x) && x >= 0],
  size: ["a whole number, 1 or more", (x) => Number.isSafeInteger(x) && x >= 1],
} satisfies Record<string, [string, (x: number) => boolean]>;

export type NumberKind = keyof typeof NUMBER_KINDS;

export function isNumber(value: unknown, kind: NumberKind): value is number {
  return typeof value === "number" && NUMBER_KINDS[kind][1](value);
}

export function validateNumber(name: string, value: unknown, kind: NumberKind = "finite"): number {
  if (isNumber(value, kind)) return value;
  throw createInputError(`${name} is ${formatValue(value)}; it must be ${NUMBER_KINDS[kind][0]}.`);
}

/** Validates a repetition count. One too large to finish throws `too-large` before any work starts. */
export function validateRepeats(name: string, value: unknown, kind: "size" | "count" = "size"): number {
  const count = validateNumber(name, value, kind);
  if (count <= limits.items) return count;
  throw new GefError("too-large", `${name} is ${count}; use at most ${limits.items}.`);
}

export function validateFunction<F>(name: string, value: F): NonNullable<F> {
  if (typeof value === "function") return value;
  throw createInputError(`${name} is ${formatValue(value)}; it must be a function.`);
}

/** Validates an optional function. */
export function validateCallback<F>(name: string, value: F): F {
  return value === undefined ? value : validateFunction(name, value);
}

export function validateString(name: string, value: unknown): string {
  if (typeof value === "string") return value;
  throw createInputError(`${name} is ${formatValue(value)}; it must be a string.`);
}

export function validateChoice<Choice extends string>(
  name: string,
  value: unknown,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice !== undefined) return choice;
  throw createInputError(`${name} is ${formatValue(value)}; it must be one of ${formatList(choices, 20)}.`);
}

/** Throws on an unknown key, so that a misspelt option is never ignored. */
export function validateOptions<Options extends object>(
  name: string,
  options: Options,
  keys: readonly (keyof Options & string)[],
): Options {
  const isArray = Array.isArray(options) || ArrayBuffer.isView(options);
  if (typeof options !== "object" || options === null || isArray)
    throw createInputError(`${name} takes an object with ${keys.join(", ")}, not ${formatValue(options)}.`);
  for (const key of Object.keys(options)) {
    if (!keys.includes(key as keyof Options & string))
      throw createInputError(`${name} has no option ${formatValue(key)}; it takes ${keys.join(", ")}.`);
  }
  return options;
}

/** Rejects surplus arguments that a caller could expect to change the result. */
export function assertNoExtraArguments(
  call: string,
  extra: readonly unknown[],
  suggestion = "it takes none",
): void {
  if (extra.length === 0) return;
  // Array.prototype.map passes its callback an index and the array.
  const isMapCallback = extra.length === 2 && typeof extra[0] === "number" && Array.isArray(extra[1]);
  const unused = extra.find((argument) => argument !== undefined);
  if (unused === undefined || isMapCallback) return;
  throw createInputError(`${call} has an extra argument, ${formatValue(unused)}; ${suggestion}.`);
}
