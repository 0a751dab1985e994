// Rational vectors. Fraction takes a gcd, far costlier than a product, after every operation, so sums use integers.
import { type Axis, createInputError, isRecord, validateList } from "@gefkit/numerics";
import type Fraction from "fraction.js";
import { assertWithinLimit, assertWorkLimit } from "./limits.ts";
import { getBitLength, parseRational, type RationalInput, reduceRatio, toNumber } from "./rational.ts";

export type Vector = ArrayLike<RationalInput>;
/** A vector in full, or its entries by name or index. */
export type NamedVector = Vector | Readonly<Record<string, RationalInput>>;

// Frozen because results share them: mutating one would corrupt every later result.
export const ZERO: Fraction = Object.freeze(reduceRatio(0n, 1n));
export const ONE: Fraction = Object.freeze(reduceRatio(1n, 1n));

/** The approximate cost of a gcd, in multiplications of the same operands. */
const GCD_COST = 128;

export const isPositive = ({ s, n }: Fraction) => s > 0n && n > 0n;
export const isZero = ({ n }: Fraction) => n === 0n;

/** The entries over their least common denominator. */
export function toIntegers(x: readonly Fraction[]): { numerators: bigint[]; denominator: bigint } {
  let denominator = 1n;
  for (const { d } of x) {
    if (denominator % d === 0n) continue;
    denominator *= reduceRatio(denominator, d).d;
    // Each entry of a result is about as long as this denominator, and has to be reduced.
    const work = GCD_COST * x.length * getBitLength(denominator) ** 2;
    assertWorkLimit("A sum over distinct denominators", work);
  }
  return { numerators: x.map(({ s, n, d }) => s * n * (denominator / d)), denominator };
}

export function dotIntegers(x: readonly bigint[], y: readonly bigint[]): bigint {
  let total = 0n;
  for (let i = 0; i < x.length; i++) total += x[i] * y[i];
  return total;
}

export function dot(x: readonly Fraction[], y: readonly Fraction[]): Fraction {
  const [a, b] = [toIntegers(x), toIntegers(y)];
  return reduceRatio(dotIntegers(a.numerators, b.numerators), a.denominator * b.denominator);
}

export const sum = (x: readonly Fraction[]) => dot(x, new Array(x.length).fill(ONE));
export const addVectors = (x: Fraction[], y: Fraction[]) => x.map((entry, i) => entry.add(y[i]));
export const subtractVectors = (x: readonly Fraction[], y: readonly Fraction[]) =>
  x.map((entry, i) => entry.sub(y[i]));
export const createUnitVector = (size: number, index: number) =>
  Array.from({ length: size }, (_, i) => (i === index ? ONE : ZERO));

export function parseVector(name: string, input: unknown, length?: number): Fraction[] {
  const list = validateList(name, input, length);
  assertWithinLimit("outcomes", name, list.length);
  return Array.from(list, (x, i) => parseRational(`${name}[${i}]`, x));
}

/** A missing entry is 0, or throws if `requiresAll`. */
export function parseNamedVector(axis: Axis, name: string, input: unknown, requiresAll = false): Fraction[] {
  if (axis.isDense(input) || !isRecord(input)) return parseVector(name, input, axis.size);
  const entries = new Map<number, Fraction>();
  for (const [key, x] of Object.entries(input)) {
    const index = axis.resolveIndex(name, key);
    if (entries.has(index)) throw axis.createDuplicateError(name, index);
    entries.set(index, parseRational(`${name}.${key}`, x));
  }
  return Array.from({ length: axis.size }, (_, j) => {
    if (requiresAll && !entries.has(j))
      throw createInputError(`${name} has no entry "${axis.getName(j)}"; pass all ${axis.size}.`);
    return entries.get(j) ?? ZERO;
  });
}

export function assertNonnegative(name: string, x: readonly Fraction[]): void {
  const i = x.findIndex(({ s }) => s < 0n);
  if (i >= 0) throw createInputError(`${name}[${i}] is ${toNumber(x[i])}; it must be 0 or more.`);
}
