import {
  duality,
  familyOf,
  generatorOf,
  isLegendre,
  project,
  relativeEntropy,
  shareCumulant,
} from "@gefkit/bregman";
import { burg, quadratic, shannon, tsallis } from "@gefkit/entropy";
import * as fc from "fast-check";
import { family } from "gefkit";
import { describe, expect, test } from "vitest";
import {
  createDistributionArbitrary,
  createEntropyArbitrary,
  createVectorArbitrary,
  registry,
} from "../../entropy/test/registry.ts";
import { expectClose } from "./support.ts";

const RUNS = Number(process.env.RUNS ?? 1);

const generateCase = (entry) =>
  fc.tuple(fc.integer({ min: 2, max: 6 }), fc.integer({ min: 1, max: 3 })).chain(([n, k]) =>
    fc.record({
      entropy: createEntropyArbitrary(entry, n),
      statistic: fc.array(createVectorArbitrary(k, 2), { minLength: n, maxLength: n }),
      theta: createVectorArbitrary(k),
      other: createVectorArbitrary(k),
      p: createDistributionArbitrary(n),
    }),
  );

describe.each(registry)("$name", (entry) => {
  const testLaw = (title, runs, holds) =>
    test(title, async () => {
      const property = fc.property(generateCase(entry), ({ entropy, statistic, ...rest }) => {
        const f = family({ entropy, statistic });
        holds({ f, entropy, statistic, size: 10 + Math.abs(f.cumulant(rest.theta)), ...rest });
      });
      await fc.assert(property, { numRuns: runs * RUNS });
    });

  testLaw("duality has no gap", 20, ({ f, theta, other, size }) => {
    const { primal, dual, gap } = duality(f, theta, other);
    expectClose(primal, dual, entry.accuracy, size);
    expect(gap).toBe(Math.abs(primal - dual));
  });

  testLaw("relativeEntropy is the gap in Fenchel's inequality", 10, ({ f, entropy, theta, p, size }) => {
    const gain = f.scores(theta).reduce((total, score, i) => total + score * p[i], 0);
    expectClose(
      relativeEntropy(f, p, f.at(theta)),
      entropy.value(p) + f.cumulant(theta) - gain,
      entry.accuracy,
      size,
    );
  });

  testLaw("project splits the relative entropy in two", 5, ({ f, theta, p, size }) => {
    const nearest = project(f, p);
    const parts = relativeEntropy(f, p, nearest) + relativeEntropy(f, nearest, theta);
    expectClose(parts, relativeEntropy(f, p, theta), 1e-8, size);
  });

  testLaw("generatorOf gives D_C with the arguments reversed", 5, ({ f, theta, other, size }) => {
    expectClose(generatorOf(f)(f.mean(other), f.mean(theta), theta), f.divergence(theta, other), 1e-8, size);
  });

  testLaw("familyOf inverts generatorOf", 1, ({ f, entropy, statistic }) => {
    expect(shareCumulant(familyOf(generatorOf(f), { entropy, statistic }), f).holds).toBe(true);
  });

  test("isLegendre holds exactly when the entropy is steep", () => {
    const entropy = entry.make({ scale: 1 });
    const isSteep = entropy.gradient([0, 0.5, 0.5])[0] === -Infinity;
    expect(isLegendre(family({ entropy, statistic: [[0], [1], [3]] })).holds).toBe(isSteep);
  });
});

test("duality has no gap under bounds, nor where masses underflow", async () => {
  const make = fc.constantFrom(shannon, quadratic, burg, (options) => tsallis(1.001, options));
  const bounds = fc.constantFrom([0, Infinity], [0.1, Infinity], [0, 0.3], [0.2, 0.4]);
  const theta = fc.constantFrom(1, 30, 400).chain((size) => createVectorArbitrary(2, size));
  const table = fc.array(createVectorArbitrary(2, 2), { minLength: 4, maxLength: 4 });
  const property = fc.property(make, bounds, table, theta, theta, (make, bounds, statistic, a, b) => {
    const { primal, dual } = duality(family({ entropy: make({ bounds }), statistic }), a, b);
    expectClose(primal, dual, 1e-13, 1 + Math.hypot(...a, ...b));
  });
  await fc.assert(property, { numRuns: 200 * RUNS });
});
