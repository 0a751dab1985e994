import { GefError } from "@gefkit/numerics";
import { expect } from "vitest";

/** Equal to within `accuracy` of the expected value plus `size`. */
export function expectClose(actual, expected, accuracy, size = 0) {
  if (!Number.isFinite(expected)) return expect(actual).toBe(expected);
  expect(Math.abs(actual - expected), `actual ${actual}, expected ${expected}`).toBeLessThanOrEqual(
    accuracy * (Math.abs(expected) + size),
  );
}

export function captureGefError(call) {
  try {
    call();
  } catch (error) {
    if (error instanceof GefError) return error;
    throw error;
  }
  throw new Error("The call did not throw.");
}
