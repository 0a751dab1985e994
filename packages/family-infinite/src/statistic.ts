import type { ArgumentNames } from "@gefkit/family";
import { type StatisticValue, tabulateStatistic } from "@gefkit/family";
import {
  Axis,
  createInputError,
  formatValue,
  isArrayLike,
  isRecord,
  validateFunction,
} from "@gefkit/numerics";
import { type CoordinateDomain, isInDomain } from "./coordinate.ts";
import { findReferencePoints, type Integrand } from "./integrand.ts";
import { findLognormalTails } from "./lognormal-tail.ts";

/** A user's sufficient statistic, with validation of its values. */
export interface StatisticEvaluator {
  readonly integrand: Integrand;
  readonly axis: Axis;
  /** Writes the statistic alone, even where the base is 0. */
  writeStatistic(x: number, y: number, row: number[], offset: number): void;
}

export function createEvaluator<Outcome>(
  coordinates: readonly CoordinateDomain[],
  statistic: unknown,
  columns: readonly string[] | undefined,
  words: ArgumentNames,
): StatisticEvaluator {
  const name = words.statistic;
  const call = validateFunction(name, statistic) as (outcome: Outcome) => StatisticValue;
  const toOutcome = (x: number, y: number) => (coordinates.length === 1 ? x : [x, y]) as Outcome;
  const breakpoints = coordinates.map(findReferencePoints);
  const reference = toOutcome(breakpoints[0][0], breakpoints[1]?.[0]);
  const { table, names } = tabulateStatistic(`${name}(${reference})`, 1, () => call(reference));
  if (columns && names)
    throw createInputError(`${name} names its columns itself; leave out ${words.columns}.`);
  const size = table.columns;

  const writeStatistic = (x: number, y: number, row: number[], offset: number) => {
    const value: unknown = call(toOutcome(x, y));
    const entries = !names && Array.isArray(value) ? value : getEntries(value, names);
    let isValid = entries.length === size;
    for (let j = 0; j < size; j++) {
      const entry = entries[j];
      row[offset + j] = typeof entry === "number" ? entry : Number(entry === true);
      isValid &&= typeof entry === "number" || typeof entry === "boolean";
    }
    if (!isValid)
      throw createInputError(
        `${name} at ${toOutcome(x, y)} is not ${size} numbers, as it is at ${reference}; keep to one shape.`,
      );
  };
  const [first, second] = coordinates.map((coordinate) => coordinate.logBase);
  const evaluateRow = (x: number, y: number, row: number[], offset: number) => {
    const logBase = (first ? first(x) : 0) + (second ? second(y) : 0);
    // The statistic need not be defined where there is no mass.
    if (logBase === -Infinity) for (let j = 0; j < size; j++) row[offset + j] = 0;
    else writeStatistic(x, y, row, offset);
    row[offset + size] = logBase;
  };
  const underflowingTails =
    coordinates.length === 1
      ? findLognormalTails(coordinates[0], breakpoints[0][0], writeStatistic, size)
      : [];
  return {
    integrand: { coordinates, evaluateRow, columns: size, name, breakpoints, underflowingTails },
    axis: new Axis(size, names ?? columns, words.columns),
    writeStatistic,
  };
}

function getEntries(value: unknown, names: string[] | undefined): ArrayLike<unknown> {
  if (names)
    return isRecord(value) && Object.keys(value).length === names.length
      ? names.map((key) => value[key])
      : [];
  return isArrayLike(value) ? value : [value];
}

/** The coordinates of a point, which may lie outside the space. */
export function validatePoint(
  coordinates: readonly CoordinateDomain[],
  name: string,
  point: unknown,
): number[] {
  const values =
    coordinates.length === 1
      ? [point]
      : isArrayLike(point) && point.length === 2
        ? Array.from(point)
        : [null];
  if (values.every((x): x is number => typeof x === "number" && !Number.isNaN(x))) return values;
  throw createInputError(
    `${name} is ${formatValue(point)}; it must be ${coordinates.length === 1 ? "a number" : "a pair of numbers"}.`,
  );
}

export function validateOutcome(
  coordinates: readonly CoordinateDomain[],
  name: string,
  outcome: unknown,
): number[] {
  const point = validatePoint(coordinates, name, outcome);
  const outsideIndex = coordinates.findIndex((coordinate, axis) => !isInDomain(coordinate, point[axis]));
  if (outsideIndex < 0) return point;
  throw createInputError(
    `${name} has ${point[outsideIndex]}, which is not an outcome; use one in ${coordinates[outsideIndex].name}.`,
  );
}
