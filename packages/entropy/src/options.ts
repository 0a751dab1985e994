import {
  createInputError,
  sum,
  validateInterval,
  validateNumber,
  validateOptions,
  validateVector,
} from "@gefkit/numerics";
import type { EntropyOptions } from "./entropy.ts";

export interface ValidatedOptions {
  readonly scale: number;
  readonly measure: Float64Array | undefined;
  readonly bounds: readonly [number, number];
}

/** Validates the options that all entropies share. `extraKeys` are the caller's additional options. */
export function validateEntropyOptions<Options extends EntropyOptions>(
  name: string,
  options: Options,
  extraKeys: readonly (keyof Options & string)[] = [],
): ValidatedOptions {
  const {
    scale = 1,
    measure,
    bounds,
  } = validateOptions(name, options, [...extraKeys, "scale", "measure", "bounds"]);
  return {
    scale: validateNumber("scale", scale, "divisor"),
    measure: measure === undefined ? undefined : validateMeasure(measure),
    bounds: bounds === undefined ? [0, Infinity] : validateBounds(bounds),
  };
}

/** The options of a function that takes its `sharedKeys` in either of two arguments. */
export function mergeOptions<Definition extends object, Key extends keyof Definition & string>(
  name: string,
  definition: Definition,
  ownKeys: readonly (keyof Definition & string)[],
  options: Pick<Definition, Key>,
  sharedKeys: readonly Key[],
): Definition {
  validateOptions(name, definition, [...ownKeys, ...sharedKeys]);
  validateOptions(`The second argument of ${name}`, options, sharedKeys);
  const givenKeys = sharedKeys.filter((key) => options[key] !== undefined);
  const duplicate = givenKeys.find((key) => definition[key] !== undefined);
  if (duplicate) throw createInputError(`${duplicate} is in both arguments of ${name}; give it once.`);
  return { ...definition, ...Object.fromEntries(givenKeys.map((key) => [key, options[key]])) };
}

function validateMeasure(input: unknown): Float64Array {
  const measure = validateVector("measure", input, undefined, "nonnegative");
  const total = sum(measure);
  if (total > 0 && total < Infinity) return measure;
  throw createInputError(`measure sums to ${total}; its sum must be finite and above 0.`);
}

function validateBounds(input: unknown): [number, number] {
  const [low, high] = validateInterval("bounds", input);
  if (high > 0 && low < Infinity) return [Math.max(low, 0), high];
  throw createInputError(
    `bounds is [${low}, ${high}]; they limit p/ν, so they must allow a finite positive density.`,
  );
}
