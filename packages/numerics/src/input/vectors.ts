import { createInputError, formatValue } from "../errors.ts";
import { computeExtent } from "../kernels/vector.ts";
import { sum } from "../vector.ts";
import { assertWithinLimit, limits } from "./limits.ts";
import { isNumber, type NumberKind, validateNumber } from "./scalars.ts";

export type Vector = ArrayLike<number>;

/** How far a point may violate a constraint of its domain, such as Σp = 1, and still lie in it. */
export const MASS_TOLERANCE = 1e-9;
/** Data whose sum is this close to 1 is a distribution that was rounded, to float32 or in print. */
export const NORMALIZATION_TOLERANCE = 1e-6;
/** A sum this close to 1 is float64 rounding, and dividing by it would only perturb the entries. */
const SUM_ROUNDING = 1e-13;
/** A longer Float64Array is checked faster by a SIMD kernel. */
const MAX_SCALAR_CHECK_LENGTH = 32;

export function isArrayLike(value: unknown): value is ArrayLike<unknown> {
  if (value instanceof Float64Array || Array.isArray(value)) return true;
  return typeof value === "object" && value !== null && "length" in value && isNumber(value.length, "count");
}

/** Validates only the shape: a nonempty list, of `length` entries if that is given. */
export function validateList(name: string, value: unknown, length?: number): ArrayLike<unknown> {
  if (!isArrayLike(value)) throw createInputError(`${name} is ${formatValue(value)}; it must be an array.`);
  assertWithinLimit("outcomes", name, value.length);
  if (length !== undefined && value.length !== length) {
    throw createInputError(`${name} has length ${value.length}; it must have length ${length}.`);
  }
  if (value.length === 0) throw createInputError(`${name} is empty; it must have at least one entry.`);
  return value;
}

/** A validated copy. */
export function validateVector(
  name: string,
  value: unknown,
  length?: number,
  kind: NumberKind = "finite",
): Float64Array {
  const list = validateList(name, value, length);
  const isLongTyped = list instanceof Float64Array && list.length > MAX_SCALAR_CHECK_LENGTH;
  if (isLongTyped && kind === "finite" && Number.isFinite(computeExtent(list).total)) return list.slice();
  const vector = new Float64Array(list.length);
  const allowsAllFinite = kind === "finite" || kind === "score";
  for (let i = 0; i < vector.length; i++) {
    const x = list[i];
    const isValid = (allowsAllFinite && Number.isFinite(x)) || isNumber(x, kind);
    vector[i] = isValid ? (x as number) : validateNumber(`${name}[${i}]`, x, kind);
  }
  return vector;
}

/** A sufficient condition for a distribution, from a vector's minimum and its uncompensated sum. */
export function isDistribution({ min, total }: { min: number; total: number }): boolean {
  return min >= 0 && Math.abs(total - 1) <= SUM_ROUNDING;
}

/** Whether the value is a Float64Array that needs no conversion or normalization. */
export function isTypedDistribution(value: unknown, length: number | undefined): value is Float64Array {
  const hasShape = value instanceof Float64Array && value.length === (length ?? value.length);
  return hasShape && value.length <= limits.outcomes && isDistribution(computeExtent(value));
}

/** A validated probability vector. A Float64Array is not copied. */
export function viewDistribution(name: string, value: unknown, length?: number): Float64Array {
  return isTypedDistribution(value, length) ? value : validateDistribution(name, value, length);
}

/** A validated copy of a probability vector, normalized if its sum differs from 1 by rounding. */
export function validateDistribution(name: string, value: unknown, length?: number): Float64Array {
  if (isTypedDistribution(value, length)) return new Float64Array(value);
  const p = validateVector(name, value, length, "nonnegative");
  const mass = sum(p);
  const error = Math.abs(mass - 1);
  if (error <= SUM_ROUNDING) return p;
  // SUM_ROUNDING admits 3 × 0.333333, which is 1e-6 from 1 in decimal but slightly further in binary.
  if (error <= NORMALIZATION_TOLERANCE + SUM_ROUNDING) return p.map((entry) => entry / mass);
  throw createInputError(
    `${name} sums to ${mass}; a distribution sums to 1 within ${NORMALIZATION_TOLERANCE.toExponential()}, so divide it by its sum.`,
  );
}

/** A pair [low, high] with low ≤ high; either may be infinite. */
export function validateInterval(name: string, value: unknown): [number, number] {
  const [low, high] = validateVector(name, value, 2, "extended");
  if (low <= high) return [low, high];
  throw createInputError(`${name} is [${low}, ${high}]; put the lower endpoint first.`);
}
