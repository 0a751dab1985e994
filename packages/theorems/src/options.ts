import {
  createInputError,
  createRandom,
  formatValue,
  validateCallback,
  validateNumber,
  validateOptions,
  validateRepeats,
} from "@gefkit/numerics";
import type { RunSettings } from "./engine/run.ts";
import type { Generator } from "./inputs/generator.ts";
import type { Progress } from "./report.ts";

export interface SearchOptions {
  /** The number of usable cases to draw. Default 100, or fewer for an expensive result or subject. */
  readonly runs?: number;
  /** The same seed gives the same report. If omitted, a random seed is drawn and reported. */
  readonly seed?: number;
  /** Inputs to hold fixed, by name, and any of the sizes N, k and T. The rest are drawn. */
  readonly pin?: Readonly<Record<string, unknown>>;
}

export interface ConjectureOptions extends SearchOptions {
  /** The subject's relative error, overriding the checker's estimate. Residuals within it are inconclusive. */
  readonly accuracy?: number;
  /** Called every ten cases, and when each result is finished. */
  readonly onProgress?: (progress: Progress) => void;
}

export interface CheckOptions extends ConjectureOptions {
  /** Runs a result on a subject that does not meet its hypotheses, to see whether they are needed. */
  readonly ignoreHypotheses?: boolean;
  /** For a subject that is a function of a parameter: a generator, or a list of values. Default between(0.1, 4). */
  readonly parameter?: Generator | readonly unknown[];
}

export const SEARCH_KEYS = ["runs", "seed", "pin"] as const;
export const CONJECTURE_KEYS = [...SEARCH_KEYS, "accuracy", "onProgress"] as const;
export const CHECK_KEYS = [...CONJECTURE_KEYS, "ignoreHypotheses", "parameter"] as const;

export function validateSettings(
  call: string,
  options: CheckOptions,
  keys: readonly (keyof CheckOptions)[],
): Omit<RunSettings, "onProgress"> {
  const {
    runs,
    accuracy,
    onProgress,
    pin = {},
    ignoreHypotheses = false,
  } = validateOptions(call, options, keys);
  const { seed = Math.floor(Math.random() * 2 ** 31) } = options;
  // Throws if `seed` is invalid.
  createRandom(seed);
  validateCallback("onProgress", onProgress);
  if (typeof ignoreHypotheses !== "boolean")
    throw createInputError(`ignoreHypotheses is ${formatValue(ignoreHypotheses)}; it must be true or false.`);
  return {
    seed,
    pin,
    ignoreHypotheses,
    runs: runs === undefined ? runs : validateRepeats("runs", runs),
    accuracy: accuracy === undefined ? accuracy : validateNumber("accuracy", accuracy, "nonnegative"),
  };
}
