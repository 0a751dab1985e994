// The distributions that can be plotted as probability masses, and their conversion to a `MassList`.
import type { CombinatorialMember } from "@gefkit/family-combinatorial";
import {
  createInputError,
  formatValue,
  isArrayLike,
  type Vector,
  validateDistribution,
} from "@gefkit/numerics";
import { chooseSamplePoints, computePlotRange, type Quantiles } from "./range.ts";
import { hasMethods } from "./series.ts";

type Row = Readonly<Record<string, unknown>>;
export type GroupKey = string | ((row: Row) => unknown);

/** A member or fit over finitely many outcomes, or its masses alone. */
export type FiniteMasses = Vector | { readonly distribution: Vector; rows(): Row[] };
/** A member or fit over the counts. */
interface CountMasses extends Quantiles {
  probability(count: number): number;
}
/** A member or fit over a combinatorial space, whose outcomes are too many to draw. */
type SecurityMasses = Pick<CombinatorialMember, "rows" | "mixture">;
export type Masses = FiniteMasses | CountMasses | SecurityMasses;

export interface MassList {
  readonly outcomes: readonly unknown[];
  readonly masses: Float64Array;
}

export function isFiniteMasses(value: unknown): value is FiniteMasses {
  return isArrayLike(value) || (hasMethods(value, "rows") && isArrayLike(Object(value).distribution));
}

/** Members over the reals have the same methods, but no outcome of theirs has mass. */
export function isCountMasses(value: unknown): value is CountMasses {
  if (Object(value).isOverPairs)
    throw createInputError(
      "A member over pairs is not supported; pass its rows() to Plot.contour or Plot.dot.",
    );
  const member = value as CountMasses;
  return hasMethods(value, "probability", "quantile") && member.probability(member.quantile(0.5)) > 0;
}

export function isCombinatorial(value: unknown): value is SecurityMasses {
  return hasMethods(value, "rows", "mixture");
}

/** Each security, with the probability that it pays. These need not sum to 1. */
export function listSecurityMasses(member: SecurityMasses): MassList {
  const rows = member.rows();
  return { outcomes: rows.map(({ column }) => column), masses: Float64Array.from(rows, ({ mean }) => mean) };
}

export function validateMasses(source: string, value: FiniteMasses, length?: number): Float64Array {
  return validateDistribution(source, "distribution" in value ? value.distribution : value, length);
}

/** With `by`, outcomes that agree on it are pooled. */
export function listMasses(source: string, value: FiniteMasses, by?: GroupKey): MassList {
  const masses = validateMasses(source, value);
  const rows: Row[] = "rows" in value ? value.rows() : Array.from(masses, (_, outcome) => ({ outcome }));
  if (by === undefined) return { outcomes: rows.map(({ outcome }) => outcome), masses };
  const outcomes = rows.map((row, i) => {
    const outcome = typeof by === "function" ? by(row) : row[by];
    const key = getKey(outcome);
    if (key !== undefined && !Number.isNaN(key) && typeof key !== "object") return outcome;
    throw createInputError(
      `by gives ${formatValue(key)} for outcome ${i} of ${source}; it must give a number, a date or a string from ${Object.keys(row).join(", ")}.`,
    );
  });
  return mergeEqualOutcomes({ outcomes, masses });
}

const getKey = (outcome: unknown) => (outcome instanceof Date ? outcome.getTime() : outcome);

/** Each distinct outcome once, with its total mass. */
export function mergeEqualOutcomes({ outcomes, masses }: MassList): MassList {
  const pools = new Map<unknown, { outcome: unknown; mass: number }>();
  outcomes.forEach((outcome, i) => {
    const key = getKey(outcome);
    pools.set(key, { outcome, mass: (pools.get(key)?.mass ?? 0) + masses[i] });
  });
  return {
    outcomes: Array.from(pools.values(), ({ outcome }) => outcome),
    masses: Float64Array.from(pools.values(), ({ mass }) => mass),
  };
}

/** Every count in `range`, or a subsample if there are too many. By default, the range with most of the mass. */
export function listCountMasses(members: readonly CountMasses[], range?: [number, number]): MassList[] {
  const [low, high] = range ?? computePlotRange(members, 5);
  const [first, last] = [Math.max(0, Math.ceil(low)), Math.floor(high)];
  const points = members.flatMap((member) => chooseSamplePoints(member, first, last));
  const outcomes = [...new Set(points.map(Math.round))];
  return members.map((member) => ({
    outcomes,
    masses: Float64Array.from(outcomes, (j) => member.probability(j)),
  }));
}
