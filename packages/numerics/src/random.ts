import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";
import { createInputError } from "./errors.ts";
import { validateNumber } from "./input/scalars.ts";

/** A generator of uniform draws from [0, 1). The default seed is random. */
export function createRandom(seed: number = Math.floor(Math.random() * 2 ** 32)): () => number {
  if (Math.abs(validateNumber("seed", seed, "integer")) >= 2 ** 32) {
    throw createInputError(`seed is ${seed}; its absolute value must be below 2^32.`);
  }
  const generator = mersenne(seed);
  return () => uniformFloat64(generator);
}
