import * as fc from "fast-check";
import { mersenne } from "pure-rand/generator/mersenne";
import type { Context, Generator } from "./generator.ts";

/** The context of an input that is drawn before the subject exists. */
export const UNSCALED = { unit: 1, maxScore: 1 };
export const UNSIZED: Context = { N: 1, k: 1, T: 1, ...UNSCALED };

/** Draws `count` values, with a fixed seed, from a generator that has no axes. */
export function drawSamples(generator: Generator, count: number): unknown[] {
  const arbitrary = generator.arbitrary(UNSIZED);
  const random = new fc.Random(mersenne(1));
  return Array.from({ length: count }, () =>
    generator.build(arbitrary.generate(random, undefined).value, UNSIZED),
  );
}
