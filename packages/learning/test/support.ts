import { alternatingLosses, heaviestExpert, randomLosses, seesawLosses } from "@gefkit/learning";
import * as fc from "fast-check";
import { expect } from "vitest";
import { createVectorArbitrary } from "../../entropy/test/registry.ts";
import { expectGefError, expectNear as expectNearWithin } from "../../numerics/test/assertions.ts";

export const dot = (x, y) => Array.from(x).reduce((total, entry, i) => total + entry * y[i], 0);

/** Losses in [0, 1], with ties, zeros and ones among them. */
export const generateLossTable = (size, maxRounds = 6) =>
  fc.array(
    createVectorArbitrary(size, 1).map((row) => row.map(Math.abs)),
    { minLength: 1, maxLength: maxRounds },
  );

export const createAdversaries = (horizon) => [
  heaviestExpert(),
  alternatingLosses(),
  randomLosses({ seed: 3 }),
  seesawLosses({ horizon }),
];

export const expectNear = (actual, expected, tolerance = 1e-13) =>
  expectNearWithin(actual, expected, tolerance);

/** Regret is within a finite bound after every round. */
export function expectWithinBound(path) {
  expect(path.rows().filter(({ regret, bound }) => !(regret <= bound + 1e-9 && bound < Infinity))).toEqual(
    [],
  );
}

export const expectError = (call, message, code = "bad-input") => expectGefError(call, code, message);
