import type * as fc from "fast-check";

/** The numbers of outcomes, of columns in the statistic, and of rounds. All inputs of a case share them. */
export interface Sizes {
  readonly N: number;
  readonly k: number;
  readonly T: number;
}

export type Dimension = keyof Sizes;

/** The subject's scale and domain, as the generators need them. */
export interface Scale {
  /** A power of ten near the change in scores that moves prices across their range. */
  readonly unit: number;
  /** The maximum absolute score to draw, as a multiple of `unit`. */
  readonly maxScore: number;
  /** The range of each column of the statistic. */
  readonly ranges?: Float64Array;
  /** The learning rate, if the subject fixes it. */
  readonly rate?: number;
  readonly moveIntoDomain?: (p: number[]) => number[];
}

export type Context = Sizes & Scale;

/** A source of one input. It is drawn, pinned, shrunk and reported as plain `Data`, and used as a `Value`. */
export interface Generator<Value = unknown, Data = unknown> {
  /** The dimension of each level of its nested arrays. */
  readonly axes: readonly Dimension[];
  arbitrary(context: Context): fc.Arbitrary<Data>;
  /** Validates a value from the `pin` option. */
  validatePin(name: string, pinned: unknown): Data;
  /** Restores invariants, such as a sum of 1, after shrinking or perturbation. */
  repairAfterShrink(data: Data, context: Context): Data;
  /** Simpler candidates, most aggressive first. Repeated shrinking terminates. */
  shrinkData(data: Data, context: Context): Iterable<Data>;
  /** A random neighbour, at a distance of about `stepSize` times the range. */
  perturb(data: Data, stepSize: number, random: () => number, context: Context): Data;
  /** Perturbs only the last digits, by an amount that grows with `level`. */
  perturbLastDigits?(data: Data, level: number, context: Context): Data;
  /** Converts `data` to the units of another subject. */
  convertUnits?(data: Data, from: Context, to: Context): Data;
  build(data: Data, context: Context): Value;
}

export type Generators = Readonly<Record<string, Generator>>;

export type ValuesOf<G extends Generators> = { [K in keyof G]: ReturnType<G[K]["build"]> };
