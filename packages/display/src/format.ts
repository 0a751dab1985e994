const MAX_ENTRIES = 6;
/** Magnitudes outside this range are written in exponential notation. */
const MIN_FIXED_NOTATION = 1e-4;
const MAX_FIXED_NOTATION = 1e9;

/** Formats any value as one line of at most `maxLength` characters, with numbers to six significant digits. */
export function formatCell(value: unknown, maxLength = 60): string {
  // Control characters in a label could move a terminal's cursor, or reorder the line.
  const text = formatNested(value, 2).replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, " ");
  return text.length > maxLength ? `${Array.from(text.slice(0, maxLength)).slice(0, -1).join("")}…` : text;
}

/** For example, "1,461 outcomes". */
export function formatCount(count: number, noun?: string): string {
  const digits = String(count).replace(/\B(?=(\d{3})+$)/g, ",");
  return noun ? `${digits} ${noun}${count === 1 ? "" : "s"}` : digits;
}

function formatNested(value: unknown, depth: number): string {
  if (typeof value === "number") return formatNumber(value);
  if (value === undefined) return "";
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? "invalid date";
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if ("toFraction" in value && typeof value.toFraction === "function") return value.toFraction();
  if (depth === 0) return "…";
  const isList = Symbol.iterator in value;
  const parts: string[] = [];
  for (const entry of isList ? (value as Iterable<unknown>) : Object.keys(value)) {
    if (parts.length === MAX_ENTRIES) {
      parts.push("…");
      break;
    }
    const text = formatNested(isList ? entry : Reflect.get(value, entry as string), depth - 1);
    parts.push(isList ? text : `${entry}: ${text}`);
  }
  return isList ? `[${parts.join(", ")}]` : depth < 2 ? `{${parts.join(", ")}}` : parts.join(", ");
}

function formatNumber(x: number): string {
  if (!Number.isFinite(x) || Number.isSafeInteger(x)) return String(x);
  const rounded = Number(x.toPrecision(6));
  const isExponential = Math.abs(rounded) < MIN_FIXED_NOTATION || Math.abs(rounded) >= MAX_FIXED_NOTATION;
  return isExponential ? rounded.toExponential() : String(rounded);
}
