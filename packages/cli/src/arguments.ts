// Parses the values of options.
import { listBuiltIns } from "@gefkit/entropy";
import { createInputError, formatValue, validateNumber } from "@gefkit/numerics";
import { computeRoundingError, type PrintedNumber } from "./rounding.ts";

const DECIMAL = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i;

/** The built-in values of --entropy. */
export const ENTROPY_NAMES = listBuiltIns()
  .map(({ name, takesAlpha }) => (takesAlpha ? `${name}:ALPHA` : name))
  .join(", ");

/** Parses a decimal with a point, or a quotient of two, such as 4421/6194. */
export function parseNumberOption(option: string, text: string): number {
  const parts = text.split("/");
  const value = Number(parts[0]) / Number(parts[1] ?? 1);
  if (parts.length <= 2 && parts.every((part) => DECIMAL.test(part)) && Number.isFinite(value)) return value;
  throw createInputError(
    `${option}: ${formatValue(text)} is not a finite number; write it like 25.8, 1e-3 or 2/3.`,
  );
}

export function parsePositiveOption(option: string, text: string): number {
  return validateNumber(option, parseNumberOption(option, text), "positive");
}

export function parsePrintedNumber(option: string, text: string): PrintedNumber {
  const value = parseNumberOption(option, text);
  return { value, roundingError: computeRoundingError(text, value) };
}

/** Splits NAME=VALUE at the last "=", since a name may contain one. */
export function parseAssignment(option: string, text: string): [name: string, value: string] {
  const index = text.lastIndexOf("=");
  if (index > 0) return [text.slice(0, index).trim(), text.slice(index + 1)];
  throw createInputError(`${option} ${formatValue(text)} needs a name, "=" and a value, as in age=25.`);
}

export function parseNamedNumber(option: string, text: string): PrintedNumber & { name: string } {
  const [name, value] = parseAssignment(option, text);
  if (/=[-+\d./]+[,; ]/.test(name) && !name.includes(":"))
    throw createInputError(`${option} ${formatValue(text)} has several values; repeat ${option} for each.`);
  return { name, ...parsePrintedNumber(`${option} ${name}`, value) };
}

/** Splits the values of a repeatable option at commas. An item that contains a comma is quoted. */
export function parseList(texts: readonly string[] = []): string[] {
  const items = texts.flatMap((text) => text.match(/"[^"]*"|[^,\s][^,]*/g) ?? []);
  return items.map((item) => item.replace(/^"(.*)"$/, "$1").trim());
}
