import { quadratic, shannon } from "@gefkit/entropy";
import * as fc from "fast-check";
import { family } from "gefkit";
import { describe, expect, test } from "vitest";
import { createEntropyArbitrary, createVectorArbitrary, registry } from "../../entropy/test/registry.ts";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

const createCoin = (entropy = shannon()) =>
  family({ entropy, outcomes: ["tails", "heads"], statistic: [[0], [1]] });

test("a coin has the logistic cumulant, mean, Hessian and generator", () => {
  const theta = [Math.log(3)];
  const { cumulant, mean, distribution } = createCoin().at(theta);
  expectNear([cumulant, ...mean, ...distribution], [Math.log(4), 0.75, 0.25, 0.75], 3e-16);
  expectNear(createCoin().hessian(theta).get(0, 0), 3 / 16, 1e-16);
  expectNear(createCoin().hessian([50]).get(0, 0), Math.exp(-50), 1e-14, 0);
  expectNear(createCoin().generator([0.75]), 0.75 * Math.log(3) - Math.log(4), 3e-16);
  expectNear(createCoin().divergence([0], theta), 0.75 * Math.log(3) - Math.LN2, 1e-15, 0);
  expect(createCoin().generator([1])).toBe(0);
});

test("a large θ on columns that sum to a constant causes no cancellation in the others", () => {
  const subject = family({
    entropy: shannon(),
    statistic: [
      [1, 0, 0],
      [0, 1, 1],
    ],
  });
  expectNear(subject.at([1e15, 1e15, Math.log(3)]).distribution, [0.25, 0.75], 2e-16);
});

test("sample is seeded, follows the masses, and never draws an outcome that has none", () => {
  const member = family({ entropy: quadratic(), outcomes: ["a", "b", "c"] }).at([-3, 2, 1]);
  const draws = member.sample(4000, { seed: 1 });
  expect(draws).toEqual(member.sample(4000, { seed: 1 }));
  expect(draws).not.toContain("a");
  expectNear(draws.filter((draw) => draw === "b").length / 4000, 0.75, 0.03);
});

test("changing an array, given or returned, changes no later result", () => {
  const [data, theta] = [Float64Array.of(0, 1), Float64Array.of(Math.log(3))];
  const subject = family({ entropy: shannon(), statistic: { data, rows: 2, columns: 1 } });
  const [member, fit] = [subject.at(theta), subject.fit([0.75])];
  for (const array of [data, theta, member.distribution, fit.theta]) array.fill(9);
  expectNear(
    [member.probability(1), fit.cumulant, subject.cumulant([0])],
    [0.75, Math.log(4), Math.LN2],
    1e-15,
  );
});

test("a member can be spread and serialized as JSON", () => {
  expect(Object.keys({ ...createCoin().fit([0.5]) }).sort()).toEqual([
    "cumulant",
    "distribution",
    "location",
    "mean",
    "theta",
  ]);
  expect(JSON.parse(JSON.stringify(createCoin().at([0]))).cumulant).toBe(Math.LN2);
});

test("a replaced method is the one that the family calls", () => {
  const F = shannon();
  expect(createCoin({ ...F, conjugate: () => 42 }).cumulant([1])).toBe(42);
  const wider = shannon({ scale: 2 });
  const replaced = createCoin({ ...F, argmax: wider.argmax });
  expectNear(replaced.at([2 * Math.log(3)]).distribution, [0.25, 0.75], 2e-16);
  expectNear(replaced.fit([0.75]).theta, [2 * Math.log(3)], 1e-12);
});

test.each([
  [{ entropy: shannon, statistic: [[1]] }, /call it/],
  [{ entropy: shannon(), statistic: (x) => [x] }, /give the outcomes/],
  [{ entropy: shannon(), outcomes: [1, 2, 3], statistic: [[1], [2]] }, /2 rows.*3 outcomes/],
  [{ entropy: shannon({ measure: [1, 1, 1] }), statistic: [[1], [2]] }, /3 outcomes/],
  [
    { entropy: shannon(), outcomes: [1, 0], statistic: (x) => [Math.log(x)] },
    /statistic\[1\]\[0\] is -Infinity/,
  ],
  [{ entropy: shannon(), outcomes: ["a", "a"] }, /"a" twice/],
])("family throws on invalid options %#", (options, message) => {
  expectGefError(() => family(options), "bad-input", message);
});

describe.each(registry)("$name", (entry) => {
  const cases = fc
    .tuple(fc.integer({ min: 2, max: 6 }), fc.integer({ min: 1, max: 3 }))
    .chain(([n, k]) =>
      fc.tuple(
        createEntropyArbitrary(entry, n),
        fc.array(createVectorArbitrary(k, 2), { minLength: n, maxLength: n }),
        createVectorArbitrary(k, 1),
      ),
    );

  test("fit meets the mean of any member, with no more F than it has", async () => {
    const property = fc.property(cases, ([entropy, statistic, theta]) => {
      const subject = family({ entropy, statistic });
      const member = subject.at(theta);
      const fit = subject.fit(member.mean);
      expectNear(
        theta.map((_, j) => statistic.reduce((total, row, i) => total + row[j] * fit.distribution[i], 0)),
        member.mean,
        1e-9,
      );
      expectNear(entropy.value(fit.distribution), entropy.value(member.distribution), 1e4 * entry.accuracy);
    });
    await fc.assert(property, { numRuns: 20 });
  });
});

test.each([1, 7, 100])(
  "the Hessian of a near point mass on %i equal rows has full relative accuracy",
  (copies) => {
    for (const scale of [0.1, 1, 3, 100]) {
      const statistic = [[0], ...Array.from({ length: copies }, () => [0.7])];
      const hessian = family({ entropy: shannon({ scale }), statistic }).hessian([300 * scale]);
      expectNear(hessian.get(0, 0), (0.49 * Math.exp(-210)) / copies / scale, 1e-13, 0);
      const atVertex = family({ entropy: quadratic({ scale }), statistic }).hessian([300 * scale]);
      expect(atVertex.get(0, 0)).toBe(0);
    }
  },
);
