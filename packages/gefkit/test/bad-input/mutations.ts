// Every way to invalidate one argument of a call, or one leaf inside it.
import { family, shannon, tsallis } from "gefkit";

export interface Mutation {
  /** The path and the change, such as `[0].measure[1] = NaN`. */
  readonly description: string;
  readonly createValue: () => unknown;
  /** Left out, the call may throw or return. */
  readonly expectedOutcome?: "error" | "same";
}

/** What a mutated callback throws. */
export class CallbackError extends Error {}

const circular: Record<string, unknown> = {};
circular.self = circular;

const MAGNITUDES = [0, -1, 0.5, 2 ** 40, 1e154, 1e300, -1e300, 1.7e308, -1.7e308, 1e-300, 5e-324];
const INVALID_VALUES = { NaN: Number.NaN, text: "invalid", symbol: Symbol("invalid"), circular };
const COERCIBLE_VALUES = {
  null: null,
  undefined,
  "2n": 2n,
  true: true,
  '"1"': "1",
  '""': "",
  "()=>{}": () => {},
};
const INVALID_LISTS = {
  bare: Object.create(null),
  "[]": [],
  "[[]]": [[]],
  Map: new Map([[0, 1]]),
  "fake length": { length: 2 ** 40 },
};

/** Data and options, as against an entropy or anything else that gefkit made. */
const isPlain = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" &&
  value !== null &&
  Object.getPrototypeOf(value) === Object.prototype &&
  Object.getOwnPropertySymbols(value).length === 0 &&
  !("argmax" in value || "arbitrary" in value);

export function* generateMutations(value: unknown, path: string): Generator<Mutation> {
  const isNumber = typeof value === "number";
  const createMutation = (name: unknown, invalidValue: unknown, expect?: "error") => ({
    description: `${path} = ${name}`,
    createValue: () => invalidValue,
    expect,
  });
  for (const [name, invalidValue] of Object.entries(INVALID_VALUES))
    yield createMutation(name, invalidValue, isNumber ? "error" : undefined);
  for (const [name, invalidValue] of Object.entries({ ...COERCIBLE_VALUES, ...INVALID_LISTS }))
    yield createMutation(name, invalidValue);
  for (const x of isNumber ? [...MAGNITUDES, Infinity, -Infinity] : [3]) yield createMutation(x, x);
  if (typeof value === "function") yield* generateCallbackMutations(value as Callback, path);
  else yield* generateNestedMutations(value, path);
}

function* generateNestedMutations(value: unknown, path: string): Generator<Mutation> {
  if (Array.isArray(value)) {
    yield { description: `${path} shorter`, createValue: () => value.slice(1) };
    yield { description: `${path} longer`, createValue: () => [...value, value[0]] };
    yield { description: `${path} with holes`, createValue: () => new Array(value.length) };
    if (typeof value[0] === "number") {
      for (const x of [Number.NaN, Infinity, 1.7e308, 1e200, 1e-200, 0])
        yield {
          description: `${path} times ${x}`,
          createValue: () => Float64Array.from(value, (entry) => entry * x),
        };
      yield {
        description: `${path} at ±1.7e308`,
        createValue: () => value.map((_, i) => (-1) ** i * 1.7e308),
      };
    }
    for (const i of new Set(value.length > 0 ? [0, value.length - 1] : []))
      for (const inner of generateMutations(value[i], `${path}[${i}]`))
        yield { ...inner, createValue: () => value.with(i, inner.createValue()) };
  } else if (isPlain(value)) {
    yield {
      description: `${path} with an unknown key`,
      createValue: () => ({ ...value, unheardOf: 1 }),
      expectedOutcome: "error",
    };
    for (const key of Object.keys(value))
      for (const inner of generateMutations(value[key], `${path}.${key}`))
        yield { ...inner, createValue: () => ({ ...value, [key]: inner.createValue() }) };
  }
}

type Callback = (...inputs: unknown[]) => unknown;

function* generateCallbackMutations(callback: Callback, path: string): Generator<Mutation> {
  /** Changes its behaviour from the call numbered `from` on. */
  const wrapCallback = (from: number, after: (result: unknown, inputs: unknown[]) => unknown) => () => {
    let calls = 0;
    return (...inputs: unknown[]) => {
      const result = callback(...inputs);
      return calls++ < from ? result : after(result, inputs);
    };
  };
  const invalidValue = {
    ...INVALID_VALUES,
    ...COERCIBLE_VALUES,
    ...INVALID_LISTS,
    Infinity,
    "-Infinity": -Infinity,
    huge: 1.7e308,
    zero: 0,
  };
  for (const from of [0, 2, 50]) {
    yield {
      description: `${path} throws from call ${from}`,
      createValue: wrapCallback(from, throwCallbackError),
    };
    for (const [name, x] of Object.entries(invalidValue))
      yield {
        description: `${path} returns ${name} from call ${from}`,
        createValue: wrapCallback(from, (r) => corruptResult(r, x, from)),
      };
  }
  yield {
    description: `${path} overwrites its arguments`,
    createValue: wrapCallback(0, overwriteArguments),
    expectedOutcome: "same",
  };
  yield {
    description: `${path} calls gefkit`,
    createValue: wrapCallback(0, callGefkit),
    expectedOutcome: "same",
  };
}

function throwCallbackError(): never {
  throw new CallbackError();
}

/** A callback that starts well and gives vectors has one entry corrupted, and otherwise its whole result. */
function corruptResult(result: unknown, invalidValue: unknown, from: number): unknown {
  const isVector = Array.isArray(result) || result instanceof Float64Array;
  return isVector && from === 2 ? Array.from(result).with(0, invalidValue) : invalidValue;
}

function overwriteArguments(result: unknown, inputs: unknown[]): unknown {
  const copy = result instanceof Float64Array ? result.slice() : result;
  for (const input of inputs)
    if (input instanceof Float64Array || Array.isArray(input)) input.fill(Number.NaN);
  return copy;
}

/** Long enough to pass through the scratch memory that all families share. */
const otherFamilies = [shannon(), tsallis(1.5)].map((entropy) =>
  family({ entropy, outcomes: 70, statistic: (i) => [i, i % 3] }),
);
let reentryCount = 0;

function callGefkit(result: unknown): unknown {
  otherFamilies[reentryCount++ % 2].mean([0.1, -1]);
  return result;
}
