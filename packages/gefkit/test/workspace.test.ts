// Compensated vectors, weights and tables stay in the kernels' workspace between calls. No result may depend on that.

import { quadratic, shannon } from "@gefkit/entropy";
import { learner } from "@gefkit/learning";
import { market } from "@gefkit/market";
import { createRandom } from "@gefkit/numerics";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { family } from "../src/family.ts";

const drawVector = (random: () => number, size: number, spread = 1, centre = 0.5) =>
  Float64Array.from({ length: size }, () => spread * (random() - centre));

/** Each creates an object, and returns the operations on it. */
const factories = {
  createMarket(entropy, size, random) {
    const m = market({ entropy, outcomes: size });
    return [
      () => m.trade(drawVector(random, size, 0.5)).cost,
      () => m.trade(drawVector(random, size, 20)).cost,
      () => m.trade({ [size - 1]: random() }).cost,
      () => m.prices(),
      () => m.copy().shares(),
      () => m.account().holdings,
    ];
  },
  createLearner(entropy, size, random) {
    const l = learner({ entropy, experts: size, schedule: "doubling" });
    return [
      () => l.observe(drawVector(random, size, 1, 0)),
      () => l.observe(Array.from(drawVector(random, size, 1, 0))),
      () => l.weights(),
      () => l.regret(),
      () => l.copy().observe(drawVector(random, size, 1, 0)),
    ];
  },
  createFamily(entropy, size, random) {
    const rows = 400 + size;
    const f = family({ entropy, statistic: { data: drawVector(random, 3 * rows), rows, columns: 3 } });
    return [
      () => f.mean(drawVector(random, 3)),
      () => f.hessian(drawVector(random, 3)).to1DArray(),
      () => f.increment(drawVector(random, 3), drawVector(random, 3)),
    ];
  },
};

const subject = fc.record({
  kind: fc.constantFrom(...Object.keys(factories)),
  entropy: fc.constantFrom(shannon(), shannon({ scale: 3 }), quadratic()),
  size: fc.constantFrom(2, 3, 10, 17, 100, 2048, 2049),
  seed: fc.nat(),
});

test("interleaved calls on several objects are bit-identical to sequential calls", async () => {
  const schedules = fc.array(fc.tuple(fc.nat(2), fc.nat(29)), { minLength: 30, maxLength: 60 });
  await fc.assert(
    fc.property(fc.tuple(subject, subject, subject), schedules, (subjects, program) => {
      const runCalls = (calls) => {
        const operations = subjects.map(({ kind, entropy, size, seed }) =>
          factories[kind](entropy, size, createRandom(seed)),
        );
        const results = subjects.map(() => []);
        for (const [i, k] of calls) results[i].push(operations[i][k % operations[i].length]());
        return JSON.stringify(results);
      };
      expect(runCalls(program) === runCalls(program.toSorted((a, b) => a[0] - b[0]))).toBe(true);
    }),
    { numRuns: 40 },
  );
});

test("an LMSR trade has the same cost and shares for a typed array and a plain array", async () => {
  const sizes = fc.constantFrom(1, 2, 9, 10, 33, 1001, 2048);
  const spreads = fc.array(fc.constantFrom(1e-12, 0.1, 0.98, 1, 1.01, 50, 1e4), {
    minLength: 1,
    maxLength: 8,
  });
  await fc.assert(
    fc.property(sizes, spreads, fc.nat(), (outcomes, steps, seed) => {
      const random = createRandom(seed);
      const [typed, plain] = [0, 1].map(() => market({ entropy: shannon(), outcomes }));
      const general = market({ entropy: quadratic(), outcomes });
      const bundles = steps.map((spread) => drawVector(random, outcomes, spread));
      const costs = bundles.map((bundle) => typed.trade(bundle).cost);
      bundles.forEach((bundle, t) => {
        expect(plain.quote(bundle)).toBe(costs[t]);
        expect(plain.trade(Array.from(bundle)).cost).toBe(costs[t]);
        general.trade(bundle);
      });
      expect(typed.shares()).toEqual(general.shares());
    }),
    { numRuns: 40 },
  );
});

test.each([Number.NaN, Infinity, -Infinity])(
  "a typed bundle that ends in %f throws and leaves an LMSR unchanged",
  (invalidValue) => {
    const m = market({ entropy: shannon(), outcomes: 3 });
    m.trade(Float64Array.of(0.25, 0.125, -0.25));
    expect(() => m.trade(Float64Array.of(0.1, 0.2, invalidValue))).toThrow(/bundle\[2\]/);
    expect(() => m.trade(Float64Array.of(0.1, 0.2))).toThrow(/length 2/);
    expect([...m.shares(), m.ledger().length]).toEqual([0.25, 0.125, -0.25, 1]);
  },
);

test("weights() returns a copy", () => {
  const hedge = learner({ entropy: shannon(), experts: 2, rate: Math.log(3) });
  hedge.observe([1, 0]);
  const weights = hedge.weights();
  expect(weights.buffer.byteLength).toBe(16);
  weights.fill(9);
  expect(hedge.observe([1, 0])).toBeCloseTo(0.25, 15);
});
