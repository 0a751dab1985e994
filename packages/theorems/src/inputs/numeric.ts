// The generator of numbers, vectors and matrices: validation, shrinking and perturbation.
import { clamp, createInputError, EPSILON, validateList, validateNumber } from "@gefkit/numerics";
import type * as fc from "fast-check";
import type { Context, Dimension, Generator } from "./generator.ts";

/** Each shrink must reduce the complexity by this much, which guarantees termination. */
const MIN_COMPLEXITY_DECREASE = 1e-6;

export type Nested = number | Nested[];

/** `column` is an entry's index in the innermost array, and `index` is its row-major index. */
export function mapEntries(data: Nested, f: (x: number, column: number, index: number) => number): Nested {
  let index = 0;
  const visitEntries = (part: Nested, column: number): Nested =>
    typeof part === "number" ? f(part, column, index++) : part.map(visitEntries);
  return visitEntries(data, 0);
}

export function listEntries(data: Nested): number[] {
  return typeof data === "number" ? [data] : data.flatMap(listEntries);
}

export function roundToPowerOfTen(x: number): number {
  return Number(`1e${Math.round(Math.log10(x))}`);
}

/** Rounds to 14 significant digits, which removes the rounding error of a product of decimals. */
export function roundDecimal(x: number): number {
  return Number(x.toPrecision(14));
}

interface NumericOptions {
  readonly axes: readonly Dimension[];
  readonly arbitrary: (context: Context) => fc.Arbitrary<Nested>;
  /** The unit of a column. Default 1. */
  readonly getUnit?: (context: Context, column: number) => number;
  /** Limits on every entry, in units. */
  readonly getRange: (context: Context) => readonly [number, number];
  readonly repairAfterShrink?: (data: Nested, context: Context) => Nested;
  /** Throws if pinned data has the right shape but invalid values. */
  readonly assertValid?: (name: string, data: Nested) => void;
}

export function createGenerator<Value>(options: NumericOptions): Generator<Value, Nested> {
  const { axes, getRange, getUnit = () => 1 } = options;
  const repairAfterShrink = (data: Nested, context: Context) => {
    const [low, high] = getRange(context);
    const clampEntry = (x: number, unit: number) => clamp(x, low * unit, high * unit) + 0;
    const clamped = mapEntries(data, (x, j) => clampEntry(x, getUnit(context, j)));
    return options.repairAfterShrink?.(clamped, context) ?? clamped;
  };
  return {
    axes,
    repairAfterShrink,
    arbitrary: (context) => options.arbitrary(context).map((data) => repairAfterShrink(data, context)),
    validatePin(name, pinned) {
      const data = validateNested(name, pinned, axes.length);
      options.assertValid?.(name, data);
      return data;
    },
    *shrinkData(data, context) {
      const getColumnUnit = (j: number) => getUnit(context, j);
      const limit = computeComplexity(data, getColumnUnit) - MIN_COMPLEXITY_DECREASE;
      for (const candidate of generateRoundings(data, getColumnUnit)) {
        const repaired = repairAfterShrink(candidate, context);
        if (computeComplexity(repaired, getColumnUnit) < limit) yield repaired;
      }
    },
    perturb(data, stepSize, random, context) {
      const [low, high] = getRange(context);
      const drawStep = () => stepSize * (2 * random() - 1);
      // `kind` selects the move: scale all entries, scale one, shift one, or shift all.
      const kind = random();
      const chosen = Math.floor(random() * listEntries(data).length);
      const factor = Math.exp(2 * drawStep());
      const perturbed = mapEntries(data, (x, j, index) => {
        if (kind < 0.15) return x * factor;
        if (kind < 0.65 && index !== chosen) return x;
        return kind < 0.25 ? x * factor ** 2 : x + drawStep() * getUnit(context, j) * Math.min(high - low, 4);
      });
      return repairAfterShrink(perturbed, context);
    },
    perturbLastDigits(data, level, context) {
      const size = 4 ** (level + 1) * EPSILON;
      // The noise is a function of x, so ties are preserved. Zeros are preserved at even levels.
      const perturbed = mapEntries(data, (x, j) => {
        const noise = Math.sin(1e3 * (level + 1) * Math.log(Math.abs(x) + 2));
        return x + size * noise * (x || (level % 2) * getUnit(context, j));
      });
      return repairAfterShrink(perturbed, context);
    },
    convertUnits(data, from, to) {
      const rescaled = mapEntries(data, (x, j) => roundDecimal((x / getUnit(from, j)) * getUnit(to, j)));
      return repairAfterShrink(rescaled, to);
    },
    build: (data) => toTypedArrays(data) as Value,
  };
}

function toTypedArrays(data: Nested): unknown {
  if (typeof data === "number") return data;
  return typeof data[0] === "number" ? Float64Array.from(data as number[]) : data.map(toTypedArrays);
}

function validateNested(name: string, value: unknown, depth: number): Nested {
  if (depth === 0) return validateNumber(name, value);
  const list = validateList(name, value);
  const parts = Array.from(list, (part, i) => validateNested(`${name}[${i}]`, part, depth - 1));
  const ragged = parts.findIndex((part) => listEntries(part).length !== listEntries(parts[0]).length);
  if (ragged < 0) return parts;
  throw createInputError(
    `${name}[${ragged}] differs in length from ${name}[0]; all rows must have the same length.`,
  );
}

/** The measure that shrinking minimizes: digit count, plus log distance from the unit, plus 0.1 per minus sign. */
function computeComplexity(data: Nested, getUnit: (column: number) => number): number {
  let total = 0;
  mapEntries(data, (x, j) => {
    const digits = Math.abs(x).toExponential().indexOf("e");
    if (x !== 0) total += digits + Math.abs(Math.log10(Math.abs(x) / getUnit(j))) + (x < 0 ? 0.1 : 0);
    return x;
  });
  return total;
}

function* generateRoundings(data: Nested, getUnit: (column: number) => number): Iterable<Nested> {
  const inUnits = listEntries(mapEntries(data, (x, j) => x / getUnit(j)));
  const largest = inUnits.reduce((max, x) => Math.max(max, Math.abs(x)), 0) || 1;
  const roundToGrid = (x: number, parts: number, j: number) =>
    roundDecimal((Math.round(x * parts) / parts) * getUnit(j));
  for (const parts of [1, 2, 4, 10, 20, 100]) {
    yield mapEntries(data, (_, j, i) => roundToGrid(inUnits[i], parts, j));
    yield mapEntries(data, (_, j, i) => roundToGrid(inUnits[i] - inUnits[0], parts, j));
    for (const peak of [1, 4])
      yield mapEntries(data, (_, j, i) => roundToGrid((peak * inUnits[i]) / largest, parts, j));
  }
  for (const digits of [1, 2, 3, 6]) yield mapEntries(data, (x) => Number(x.toPrecision(digits)));
  for (const [chosen, x] of inUnits.entries()) {
    const nearby = [2, 3, 0.5, 4, 5, 10].map((size) => size * Math.sign(x));
    const rounded = [x / 10, x * 10, x].map((y) => Number(y.toPrecision(1)));
    for (const y of new Set([0, 1, -1, ...nearby, ...rounded, Number(x.toPrecision(2))]))
      yield mapEntries(data, (old, j, i) => (i === chosen ? roundDecimal(y * getUnit(j)) : old));
  }
}
