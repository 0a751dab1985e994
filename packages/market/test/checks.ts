import { GefError } from "@gefkit/numerics";

/** The GefError that a call throws, as "code: message". */
export function catchErrorText(call: () => unknown): string {
  try {
    call();
  } catch (error) {
    if (error instanceof GefError) return `${error.code}: ${error.message}`;
    throw error;
  }
  return "no error";
}

export const computeSum = (x: Iterable<number>) => [...x].reduce((a, b) => a + b, 0);
export const computeDot = (x: ArrayLike<number>, y: ArrayLike<number>) =>
  computeSum(Array.from(x, (a, i) => a * y[i]));
