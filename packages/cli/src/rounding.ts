// Probabilities that were rounded for printing.
import { sum } from "@gefkit/numerics";

/** Trailing zeros are often dropped, so 0.3 is taken as 0.30: nothing is coarser than a whole percent. */
const MAX_PROBABILITY_ROUNDING = 0.005;
/** Covers float32 values that were printed with all the digits of a double. */
const MIN_SUM_TOLERANCE = 1e-6;

export interface PrintedNumber {
  readonly value: number;
  /** Half a unit of the last printed digit. */
  readonly roundingError: number;
}

/** `value` is the parsed `text`, in any unit. Zero, and a fraction such as 1/3, are exact. */
export function computeRoundingError(text: string, value: number): number {
  const significand = Number(text.replace(/e.*|\D/gi, ""));
  return significand === 0 || text.includes("/") ? 0 : Math.abs(value) / significand / 2;
}

export function sumValues(numbers: readonly PrintedNumber[]): number {
  return sum(Float64Array.from(numbers, ({ value }) => value));
}

/** Whether rounding explains the difference between the sum of `probabilities` and 1. */
export function isSumOneWithinRounding(probabilities: readonly PrintedNumber[]): boolean {
  const errors = Float64Array.from(probabilities, ({ roundingError }) =>
    Math.min(roundingError, MAX_PROBABILITY_ROUNDING),
  );
  return Math.abs(sumValues(probabilities) - 1) <= sum(errors) + MIN_SUM_TOLERANCE;
}
