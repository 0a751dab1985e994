import { createInputError, formatValue, type GefError } from "@gefkit/numerics";

export type RealFunction = (u: number) => number;

/** The callbacks passed to `separable`. */
export interface UserFunctions {
  readonly f: RealFunction;
  readonly derivative?: RealFunction;
  readonly secondDerivative?: RealFunction;
}

export function createErrorAt(u: number, message: string): GefError {
  return createInputError(message, { point: Float64Array.of(u) });
}

export function createConvexityError(u: number, reason: string): GefError {
  return createErrorAt(
    u,
    `f is not convex near u = ${u}: ${reason}. Check its sign, or give the domain on which it is convex.`,
  );
}

/** Calls a callback inside the domain, and throws unless it returns a number other than NaN. */
export function callChecked(name: string, callback: RealFunction, u: number): number {
  const result: unknown = callback(u);
  if (typeof result === "number" && !Number.isNaN(result)) return result;
  throw createErrorAt(
    u,
    `${name} is ${formatValue(result)} at u = ${u}; it must be a number there. Correct it, or give the domain on which it is defined.`,
  );
}
