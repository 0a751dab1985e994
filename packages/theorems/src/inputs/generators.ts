// Input generators. Each mixes a coarse grid, which hits ties, zeros and kinks, with arbitrary reals.

import {
  assertWithinLimit,
  createInputError,
  validateChoice,
  validateDistribution,
  validateInterval,
  validateList,
  validateNumber,
  validateOptions,
} from "@gefkit/numerics";
import * as fc from "fast-check";
import { DIMENSIONS } from "../engine/pins.ts";
import type { Context, Dimension, Generator } from "./generator.ts";
import {
  createGenerator,
  listEntries,
  mapEntries,
  type Nested,
  roundDecimal,
  roundToPowerOfTen,
} from "./numeric.ts";

const MIN_POSITIVE_MASS = 1e-12;
/** Multiples of the subject's unit. Repeated entries are drawn more often. */
const AMPLITUDES = [4, 4, 4, 1, 1, 2, 10, 0.1, 1e-3, 1e-8, 40, 1e3];

const coarse = fc.integer({ min: -4, max: 4 }).map((x) => x / 4);
const fine = fc.integer({ min: -1e9, max: 1e9 }).map((x) => x / 1_000_000_007);
const signed = fc.oneof(coarse, fine);
const fraction = signed.map(Math.abs);

function fillArrays(entry: fc.Arbitrary<Nested>, axes: readonly Dimension[], context: Context) {
  return axes.reduceRight<fc.Arbitrary<Nested>>(
    (inner, axis) => fc.array(inner, { minLength: context[axis], maxLength: context[axis] }),
    entry,
  );
}

/** Entries within ±1: all on the grid, all off it, or some of each. */
function generatePattern(axes: readonly Dimension[], context: Context): fc.Arbitrary<Nested> {
  return fc.constantFrom(coarse, fine, signed).chain((entry) => fillArrays(entry, axes, context));
}

export interface MoneyOptions {
  /** The maximum magnitude of an entry, as a multiple of the subject's scale. */
  readonly reach?: number;
}

/** Amounts at, far below and far above the subject's scale. Along k they are divided by the column ranges. */
function createAmounts<Value>(name: string, axes: readonly Dimension[], options: MoneyOptions) {
  const maxScore = validateOptions(name, options, ["reach"]).reach;
  if (maxScore !== undefined) validateNumber("reach", maxScore, "positive");
  const getMaxScore = (context: Context) => maxScore ?? context.maxScore;
  const getUnit = ({ unit, ranges }: Context, j: number) =>
    ranges && axes.includes("k") ? roundToPowerOfTen(unit / ranges[j]) : unit;
  const createArbitrary = (context: Context) => {
    const sizes = [...AMPLITUDES, getMaxScore(context)];
    const size = fc.constantFrom(...sizes.filter((x) => x <= getMaxScore(context)));
    const offset = fc.oneof({ arbitrary: fc.constant(0), weight: 7 }, size);
    return fc
      .tuple(generatePattern(axes, context), size, offset)
      .map(([data, t, shift]) =>
        mapEntries(data, (x, j) => roundDecimal((shift + t * x) * getUnit(context, j))),
      );
  };
  const getRange = (context: Context) => [-getMaxScore(context), getMaxScore(context)] as const;
  return createGenerator<Value>({ axes, arbitrary: createArbitrary, getUnit, getRange });
}

/** A score, or a number of shares, for each of the N outcomes. */
export const scores = (options: MoneyOptions = {}) => createAmounts<Float64Array>("scores", ["N"], options);

/** A natural parameter θ, or a bundle of securities: one entry for each of the k columns. */
export const parameters = (options: MoneyOptions = {}) =>
  createAmounts<Float64Array>("parameters", ["k"], options);

/** T bundles of shares in the N outcomes. */
export const trades = (options: MoneyOptions = {}) =>
  createAmounts<Float64Array[]>("trades", ["T", "N"], options);

/** One sum of money. */
export const amounts = (options: MoneyOptions = {}) => createAmounts<number>("amounts", [], options);

/** Distributions on the N outcomes, with zeros and tiny masses unless `positive` is set. */
export function distributions(options: { readonly positive?: boolean } = {}) {
  const minMass = validateOptions("distributions", options, ["positive"]).positive ? MIN_POSITIVE_MASS : 0;
  return createGenerator<Float64Array>({
    axes: ["N"],
    getRange: () => [minMass, 1],
    arbitrary: (context) =>
      fc
        .tuple(generatePattern(["N"], context), fc.constantFrom(1, 1, 1, 12))
        .map(([data, power]) => mapEntries(data, (x) => Math.abs(x) ** power)),
    repairAfterShrink(data, { moveIntoDomain }) {
      const weights = listEntries(data);
      const total = weights.reduce((a, b) => a + b);
      const p = weights.map((weight) => (total > 0 ? weight / total : 1 / weights.length));
      return moveIntoDomain?.(p) ?? p;
    },
    assertValid: validateDistribution,
  });
}

/** N × k matrices with repeated rows. The last column may be constant, collinear, offset or rescaled. */
export function statistics() {
  const transforms: ((row: number[], last: number) => number)[] = [
    (row) => 2 * row[0] + 1,
    () => 1,
    (row, last) => 2000 + row[last],
    (row, last) => roundDecimal(1e4 * row[last]),
    (row, last) => roundDecimal(1e-4 * row[last]),
  ];
  const transform = fc.option(fc.constantFrom(...transforms), { freq: 2 });
  return createGenerator<Float64Array[]>({
    axes: ["N", "k"],
    getRange: () => [-Infinity, Infinity],
    arbitrary: (context) =>
      fc.tuple(generatePattern(["N", "k"], context), transform).map(([data, transformColumn]) => {
        const rows = mapEntries(data, (x) => 2 * x) as number[][];
        return transformColumn ? rows.map((row) => row.with(-1, transformColumn(row, row.length - 1))) : rows;
      }),
  });
}

/** T rounds of losses in [0, 1] for N experts: uniform, binary, constant, or alternating to defeat the leader. */
export function losses() {
  const axes = ["T", "N"] as const;
  const createAlternating = ({ T, N }: Context) =>
    Array.from({ length: T }, (_, t) =>
      Array.from({ length: N }, (_, i) => Number(i % 2 === t % 2) / (t === 0 ? 2 : 1)),
    );
  return createGenerator<Float64Array[]>({
    axes,
    getRange: () => [0, 1],
    assertValid: assertUnitInterval,
    arbitrary: (context) =>
      fc.oneof(
        fillArrays(fraction, axes, context),
        fillArrays(fc.nat(1), axes, context),
        fillArrays(fraction, ["N"], context).map((row) => new Array(context.T).fill(row)),
        fc.constant(createAlternating(context)),
      ),
  });
}

/** Numbers in [`low`, `high`], log-uniform if the range is positive and wide. */
export function between(low: number, high: number): Generator<number, Nested>;
export function between(low: number, high: number, axis: Dimension): Generator<Float64Array, Nested>;
export function between(
  low: number,
  high: number,
  ...axes: [Dimension, Dimension]
): Generator<Float64Array[], Nested>;
export function between(low: number, high: number, ...axes: Dimension[]) {
  validateInterval("The range", [
    validateNumber("low", low, "summand"),
    validateNumber("high", high, "summand"),
  ]);
  for (const axis of axes) validateChoice("axis", axis, DIMENSIONS);
  const interpolateRange = (t: number) =>
    low > 0 && high > 20 * low ? low * (high / low) ** t : low + t * (high - low);
  const entry = fc.oneof(
    fraction.map((t) => roundDecimal(interpolateRange(t))),
    fine.map((t) => Number(interpolateRange(Math.abs(t)).toPrecision(1))),
  );
  const getRange = () => [low, high] as const;
  return createGenerator({ axes, getRange, arbitrary: (context) => fillArrays(entry, axes, context) });
}

/** A learning rate ε on the subject's scale, or the subject's own if it has one. */
export function rates() {
  const multiples = between(0.01, 10);
  return createGenerator<number>({
    axes: [],
    getUnit: ({ unit }) => unit,
    getRange: () => [0.01, 10],
    arbitrary: (context) =>
      multiples.arbitrary(context).map((multiple) => roundDecimal(Number(multiple) * context.unit)),
    repairAfterShrink: (drawn, { rate }) => rate ?? drawn,
    assertValid: (name, rate) => validateNumber(name, rate, "positive"),
  });
}

/** Integers in [`low`, `high`]. */
export function integers(low: number, high: number): Generator<number, Nested>;
export function integers(low: number, high: number, axis: Dimension): Generator<Float64Array, Nested>;
export function integers(low: number, high: number, ...axes: Dimension[]) {
  validateInterval("The range", [
    validateNumber("low", low, "integer"),
    validateNumber("high", high, "integer"),
  ]);
  for (const axis of axes) validateChoice("axis", axis, DIMENSIONS);
  return createGenerator({
    axes,
    getRange: () => [low, high],
    arbitrary: (context) => fillArrays(fc.integer({ min: low, max: high }), axes, context),
    repairAfterShrink: (data) => mapEntries(data, Math.round),
    assertValid: (name, data) => listEntries(data).map((x) => validateNumber(name, x, "integer")),
  });
}

/** One of a list. Counterexamples shrink toward the first. */
export function oneOf<const Value>(values: readonly Value[]): Generator<Value, Value> {
  assertWithinLimit("items", "values", validateList("values", values).length);
  const list = Array.from(values);
  return {
    axes: [],
    arbitrary: () => fc.noBias(fc.nat(list.length - 1)).map((i) => list[i]),
    validatePin: (_, pinned) => pinned as Value,
    repairAfterShrink: (value) => value,
    shrinkData: (value) => list.slice(0, Math.max(list.indexOf(value), 0)),
    perturb: (value, stepSize, random) =>
      random() < stepSize ? list[Math.floor(random() * list.length)] : value,
    build: (value) => value,
  };
}

function assertUnitInterval(name: string, data: Nested): void {
  const invalid = listEntries(data).find((x) => x < 0 || x > 1);
  if (invalid !== undefined)
    throw createInputError(`${name} contains ${invalid}; entries must be in [0, 1].`);
}
