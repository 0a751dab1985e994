import { createInputError, formatValue, isRecord } from "@gefkit/numerics";

/** One value to plot, or a record of values keyed by their legend labels. */
export type Named<Value> = Value | Readonly<Record<string, Value>>;

export interface Series<Value> {
  /** Empty for a single unnamed value. */
  readonly name: string;
  /** The argument's name in error messages. */
  readonly source: string;
  readonly value: Value;
}

/** The Okabe–Ito colour-blind-safe palette, with its two colours that vanish on white or black replaced. */
export const COLOURS = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#e69f00",
  "#56b4e9",
  "#8a6fdf",
  "#888888",
];
/** A redundant encoding of the series, for print and for curves that coincide. */
export const DASHES = ["none", "7 4", "1 4", "10 4 1 4", "4 4", "14 5", "7 4 1 4 1 4", "1 7"];
export const SYMBOLS = [
  "circle",
  "square",
  "triangle",
  "diamond",
  "cross",
  "star",
  "wye",
  "hexagon",
] as const;

/** `expected` describes a valid value in error messages, as in "a learner's path". */
export function validateSeries<Value>(
  name: string,
  input: unknown,
  isValue: (input: unknown) => input is Value,
  expected: string,
): Series<Value>[] {
  if (isValue(input)) return [{ name: "", source: name, value: input }];
  if (!isRecord(input) || (input.constructor?.name ?? "Object") !== "Object")
    throw createInputError(
      `${name} is ${formatValue(input)}; pass ${expected}, or several as { first, second }.`,
    );
  const entries = Object.entries(input);
  if (entries.length === 0 || entries.length > COLOURS.length)
    throw createInputError(
      `${name} has ${entries.length} entries; one figure can show from 1 to ${COLOURS.length}.`,
    );
  return entries.map(([key, value]) => {
    if (isValue(value)) return { name: key, source: `${name}.${key}`, value };
    throw createInputError(`${name}.${key} is ${formatValue(value)}; it must be ${expected}.`);
  });
}

export function hasMethods(input: unknown, ...names: string[]): boolean {
  return names.every((name) => typeof Object(input)[name] === "function");
}
