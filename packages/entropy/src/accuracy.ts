import { GefError } from "@gefkit/numerics";

/** The largest estimated error of a result derived from a user's function, relative to the result's natural scale. */
export const RESULT_TOLERANCE = 1e-6;

/**
 * Which errors of a derivative must meet `RESULT_TOLERANCE`: those of all entries, their mean under p, or none,
 * as in the iterations of a solver that checks its own answer.
 */
export type ErrorCheck = "entries" | "mean" | "none";

export function isAccurate(error: number, scale: number): boolean {
  return error === 0 || (error <= RESULT_TOLERANCE * scale && error < Infinity);
}

/** Throws `not-converged` unless the estimated `error` of `quantity` is within `RESULT_TOLERANCE` of `scale`. */
export function assertAccurate(quantity: string, error: number, scale: number): void {
  if (isAccurate(error, scale)) return;
  throw new GefError(
    "not-converged",
    `${quantity} has an estimated error of ${error.toPrecision(2)} on a scale of ${scale.toPrecision(2)}, from ` +
      "rounding noise in the entropy's function. Remove its constant and linear terms, evaluate it in double " +
      "precision, or give its derivatives.",
  );
}
