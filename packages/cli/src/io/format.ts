// Serializes results as plain text or JSON.
import { renderView, type View } from "@gefkit/display";

const JSON_BATCH_SIZE = 10_000;
/** Control characters, line separators and bidirectional overrides. */
const CONTROLS = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** Replaces control characters with JSON escape sequences. */
export function escapeControls(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function formatView(view: View): string[] {
  return [`${renderView(view)}\n`];
}

/** Rounds away the floating-point noise of a computed value, for a message. */
export function formatNumber(value: number): string {
  return String(Number(value.toPrecision(10)));
}

/** Serializes in chunks, so that a long array is never one string. */
export function* serializeObject(fields: object): Generator<string> {
  let prefix = "{";
  for (const [key, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    yield `${prefix}"${key}":`;
    if (Array.isArray(value) || value instanceof Float64Array) yield* serializeBatches(value);
    else yield serializeValue(value);
    prefix = ",";
  }
  yield "}\n";
}

export function serializeArray(items: readonly unknown[]): string[] {
  return [...serializeBatches(items), "\n"];
}

function* serializeBatches(items: readonly unknown[] | Float64Array): Generator<string> {
  yield "[";
  for (let start = 0; start < items.length; start += JSON_BATCH_SIZE) {
    const batch = items.slice(start, start + JSON_BATCH_SIZE);
    const isFiniteVector = batch instanceof Float64Array && batch.every(Number.isFinite);
    const text = isFiniteVector ? JSON.stringify(Array.from(batch)) : serializeValue(batch);
    yield (start > 0 ? "," : "") + text.slice(1, -1);
  }
  yield "]";
}

/** A non-finite number becomes a string such as "Infinity", where JSON.stringify would write null. */
function serializeValue(value: unknown): string {
  return escapeControls(
    JSON.stringify(value, (_, item) => {
      if (item instanceof Float64Array) return Array.from(item);
      return typeof item === "number" && !Number.isFinite(item) ? String(item) : item;
    }),
  );
}
