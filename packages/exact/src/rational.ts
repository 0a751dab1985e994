import { createInputError, formatValue, isRecord } from "@gefkit/numerics";
import type Fraction from "fraction.js";
import { ExactFraction } from "./fraction.ts";
import { assertWithinLimit } from "./limits.ts";

/** "1/3", "2 1/3", "0.1", "0.(3)" or "1e-9"; a bigint; a Fraction; or a number, which stands for its exact binary value. */
export type RationalInput = string | number | bigint | Fraction;

/**
 * A Fraction with exactly the given value. `new Fraction(x)` would round a float to a nearby simple ratio.
 *
 * @example rational("0.1") // 1/10, while rational(0.1) is 3602879701896397/2^55
 */
export function rational(x: RationalInput): Fraction {
  return parseRational("x", x);
}

/**
 * The nearest float, ties to even. `valueOf` rounds three times, and is NaN when both parts are huge.
 *
 * @example toNumber("1/3") // 0.3333333333333333
 */
export function toNumber(x: RationalInput): number {
  const { s, n, d } = isFraction(x) ? x : rational(x);
  if (n === 0n) return 0;
  const divideByPowerOfTwo = (exponent: number) =>
    exponent < 0 ? [n << BigInt(-exponent), d] : [n, d << BigInt(exponent)];
  const estimatedExponent = getBitLength(n) - getBitLength(d);
  const [left, right] = divideByPowerOfTwo(estimatedExponent);
  // The exponent of the unit in the last place: of the 53rd significant bit, or of a subnormal.
  const exponent = Math.max(estimatedExponent - (left < right ? 53 : 52), -1074);
  if (exponent > 971) return Number(s) * Infinity;
  const [numerator, denominator] = divideByPowerOfTwo(exponent);
  const floor = numerator / denominator;
  const rounded = 2n * (numerator % denominator) + (floor & 1n) > denominator ? floor + 1n : floor;
  // The implicit leading bit, and any carry from rounding, increment the exponent field.
  FLOAT_BITS.setBigUint64(0, (BigInt(exponent + 1074) << 52n) + rounded);
  return Number(s) * FLOAT_BITS.getFloat64(0);
}

export function parseRational(name: string, x: unknown): Fraction {
  const parts = parseRatio(name, x);
  if (!parts || parts[1] === 0n)
    throw createInputError(
      `${name} is ${formatValue(x)}; pass a finite number, a Fraction, or a string like "1/3" or "1e-9".`,
    );
  // A float is always within the limit.
  if (typeof x !== "number") assertWithinLimit("bits", name, Math.max(...parts.map(getBitLength)));
  return reduceRatio(...parts);
}

/**
 * n/d in lowest terms. Denominators that come from floats are a power of 2 times a short odd number, so factors of 2
 * are cancelled by bit operations, and Euclid's algorithm runs on the odd part only.
 */
export function reduceRatio(n: bigint, d: bigint): Fraction {
  if (d < 0n) return reduceRatio(-n, -d);
  if (n === 0n) return ExactFraction.from({ s: 1n, n, d: 1n });
  const magnitude = n < 0n ? -n : n;
  const divisor = computeGcd(magnitude, d / getLowestBit(d)) * getLowestBit(magnitude | d);
  return ExactFraction.from({ s: n < 0n ? -1n : 1n, n: magnitude / divisor, d: d / divisor });
}

const getLowestBit = (x: bigint) => x & -x;

function computeGcd(first: bigint, second: bigint): bigint {
  let [a, b] = [first, second];
  while (b > 0n) [a, b] = [b, a % b];
  return a;
}

export function getBitLength(x: bigint): number {
  const hex = (x < 0n ? -x : x).toString(16);
  return 4 * hex.length + 28 - Math.clz32(Number.parseInt(hex[0], 16));
}

const FLOAT_BITS = new DataView(new ArrayBuffer(8));
/** Digits in parentheses repeat, as Fraction's `toString` writes them. */
const DECIMAL = /^([+-]?)(?=\d|\.\(?\d)(\d*)(?:\.(\d*)(?:\((\d+)\))?)?(?:e([+-]?\d+))?$/i;
/** A mixed number, as `toFraction(true)` writes it, or a fraction as `toLatex` does. */
const MIXED = /^(-?)(?:(\d+) +(\d+)\/(\d+)|(\d*)\\frac\{(\d+)\}\{(\d+)\})$/;

type Ratio = [numerator: bigint, denominator: bigint];

/** A structural test, which also accepts a Fraction from another copy of fraction.js. */
export function isFraction(x: unknown): x is Fraction {
  return isRecord(x) && [x.s, x.n, x.d].every((part) => typeof part === "bigint") && x.d !== 0n;
}

function parseRatio(name: string, x: unknown): Ratio | undefined {
  if (isFraction(x)) return [x.s * x.n, x.d];
  if (typeof x === "bigint") return [x, 1n];
  if (typeof x === "number") return Number.isFinite(x) ? decomposeFloat(x) : undefined;
  if (typeof x !== "string") return undefined;
  const mixed = MIXED.exec(x.trim());
  if (mixed) {
    const [sign, ...terms] = mixed.slice(1).filter((group) => group !== undefined);
    assertWithinLimit("bits", name, 3 * Math.max(...terms.map((digits) => digits.length)));
    const [integerPart, numerator, denominator] = terms.map(BigInt);
    return [(sign ? -1n : 1n) * (integerPart * denominator + numerator), denominator];
  }
  const sides = x.split("/", 3).map((side) => parseDecimal(name, side.trim()));
  const [dividend, divisor] = sides;
  if (sides.length === 1) return dividend;
  if (sides.length > 2 || !dividend || !divisor) return undefined;
  return [dividend[0] * divisor[1], dividend[1] * divisor[0]];
}

function decomposeFloat(x: number): Ratio {
  let [scaled, shift] = [x, 0];
  for (; !Number.isInteger(scaled); shift += 8) scaled *= 256;
  return [BigInt(scaled), 1n << BigInt(shift)];
}

function parseDecimal(name: string, text: string): Ratio | undefined {
  const match = DECIMAL.exec(text);
  if (!match) return undefined;
  const [, sign, integerPart, decimals = "", period = "", power = "0"] = match;
  const exponent = Number(power) - decimals.length;
  // Checked before exponentiation, since "1e999999999" is a short string.
  assertWithinLimit("bits", name, 3 * Math.max(Math.abs(exponent), (integerPart + decimals + period).length));
  // 0.(abc) is abc/999.
  const periodDenominator = BigInt("9".repeat(period.length) || "1");
  const magnitude = BigInt(integerPart + decimals) * periodDenominator + BigInt(period);
  const digits = sign === "-" ? -magnitude : magnitude;
  const shift = 10n ** BigInt(Math.abs(exponent));
  return exponent < 0 ? [digits, periodDenominator * shift] : [digits * shift, periodDenominator];
}
