export type GefErrorCode = "bad-input" | "mean-outside-hull" | "not-converged" | "too-large";

/** Data that certifies an error. */
export interface ErrorDetails {
  /** With `mean-outside-hull`: direction·mean exceeds direction·φ for every outcome. It is the arbitrage. */
  direction?: Float64Array;
  /** A point at which a callback returned NaN or violated convexity. */
  point?: Float64Array;
}

/** The only error that gefkit throws by design. The message names the parameter, its value and a remedy. */
export class GefError extends Error implements ErrorDetails {
  override readonly name = "GefError";
  readonly code: GefErrorCode;
  declare readonly direction?: Float64Array;
  declare readonly point?: Float64Array;

  constructor(code: GefErrorCode, message: string, details?: ErrorDetails) {
    super(message);
    this.code = code;
    Object.assign(this, details);
  }
}

export function createInputError(message: string, details?: ErrorDetails): GefError {
  return new GefError("bad-input", message, details);
}

/** Returns `result`, or throws if overflow made it NaN. */
export function requireNoOverflow(name: string, result: number): number {
  if (!Number.isNaN(result)) return result;
  throw createInputError(`${name} is NaN, probably from overflow; use a scale and a measure closer to 1.`);
}

/** Formats a value for an error message. */
export function formatValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return "an array";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** Formats at most `maxCount` items. */
export function formatList(items: ArrayLike<unknown>, maxCount = 8): string {
  const shown = Array.from({ length: Math.min(maxCount, items.length) }, (_, i) => formatValue(items[i]));
  return shown.join(", ") + (items.length > maxCount ? ", …" : "");
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Returns undefined if `compute` throws an expected `GefError` (by default, any). Rethrows other errors. */
export function catchGefError<Result>(
  compute: () => Result,
  isExpected: (error: GefError) => boolean = () => true,
): Result | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof GefError && isExpected(error)) return undefined;
    throw error;
  }
}

/** Returns undefined if `compute` throws `mean-outside-hull`. */
export function catchOutsideHull<Result>(compute: () => Result): Result | undefined {
  return catchGefError(compute, ({ code }) => code === "mean-outside-hull");
}
