// Input as users have it is read whole, and no part of it is ignored.
import * as fc from "fast-check";
import * as g from "gefkit";
import * as exact from "gefkit/exact";
import { describe, expect, test } from "vitest";

const entropy = g.shannon();
const badInput = expect.objectContaining({ code: "bad-input" });

describe("a distribution that was rounded", () => {
  const readers = {
    report: (p) => g.logScore().score(p, 0),
    forecast: (p) => -g.aggregatingAlgorithm({ experts: 1 }).update([p], 0),
    divergence: (p) =>
      -entropy.divergence(
        Array.from(p, (_, i) => Number(i === 0)),
        p,
      ),
  };

  test.each(Object.entries(readers))("is normalized as a %s", async (_, computeFirstLogMass) => {
    const weights = fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: 2, maxLength: 80 });
    const sumError = fc.constantFrom(1e-11, -5e-10, 1e-8, -1e-7, 9e-7);
    await fc.assert(
      fc.property(weights, sumError, fc.constantFrom(Array, Float64Array), (counts, error, type) => {
        const total = counts.reduce((a, b) => a + b);
        const p = type.from(counts, (count) => (count / total) * (1 + error));
        const original = p.slice();
        expect(computeFirstLogMass(p)).toBeCloseTo(Math.log(counts[0] / total), 13);
        expect(p).toEqual(original);
      }),
    );
  });

  test("is accepted in float32 and at six decimals, and rejected beyond 1e-6", () => {
    expect(readers.report(Float32Array.of(0.7, 0.2, 0.1))).toBeCloseTo(Math.log(0.7), 7);
    expect(readers.report([0.333333, 0.333333, 0.333333])).toBeCloseTo(-Math.log(3), 14);
    expect(() => readers.report([0.5, 0.500002])).toThrow(badInput);
  });
});

test("a matrix with get() is read through it, whatever the order of its data", () => {
  const data = Float64Array.of(0, 1, 2, 1, 5, 2);
  const statistic = { rows: 3, columns: 2, data, get: (i, j) => data[j * 3 + i] };
  const expected = Math.log(Math.exp(-0.2) + Math.exp(-0.7) + Math.exp(0.2));
  expect(g.family({ entropy, statistic }).cumulant([0.3, -0.2])).toBeCloseTo(expected, 14);
});

test("an entry that is given both by name and by index is rejected", () => {
  const table = { statistic: [[0], [1]], columns: ["a"] };
  expect(() => g.family({ entropy, ...table }).fit({ a: 0.3, 0: 0.6 })).toThrow("give it once");
  expect(() => exact.family({ entropy: exact.quadratic(), ...table }).at({ a: 1, 0: 2 })).toThrow(
    "give it once",
  );
  expect(() => g.followTheLeader({ experts: ["a", "b"] }).observe({ a: 1, b: 0, 0: 0 })).toThrow(
    "give it once",
  );
});

test("a call with no parameters rejects an argument that would seem to change its result", () => {
  const hedge = g.weightedMajority({ experts: 2, rate: 1 });
  for (const method of ["weights", "loss", "totals", "regret", "rate"])
    expect(() => hedge[method](3)).toThrow(badInput);
  expect(() => g.aggregatingAlgorithm({ experts: 2 }).mixability({ rule: g.brierScore() })).toThrow(badInput);
  expect(() => g.alternatingLosses({ horizon: 10 })).toThrow(badInput);
});

test("an object with no public fields is not read as the zero vector", () => {
  const family = g.family({ entropy, outcomes: g.interval(0, 1), statistic: (x) => [x] });
  expect(() => family.cumulant(g.market({ family }).reduce().complete)).toThrow(badInput);
  expect([family.cumulant({}), family.cumulant(Object.create(null))]).toEqual([
    expect.closeTo(0, 14),
    expect.closeTo(0, 14),
  ]);
});

test.each([
  [g.choose(3, 1), [0.1, 0.2, 0.7]],
  [g.choose(4, 2), [1, 0.1, 0.2, 0.7]],
  [g.rankings(3), [0.1, 0.2, 0.7, 0.6, 0.3, 0.1, 0.3, 0.5, 0.2]],
  [g.rankings(4), [0.1, 0.9, 0, 0, 0.9, 0.1, 0, 0, 0, 0, 0.3, 0.7, 0, 0, 0.7, 0.3]],
])("a combinatorial market opens at float32 prices (%#)", (outcomes, prices) => {
  for (const F of [entropy, g.quadratic()]) {
    const opened = g.market({ entropy: F, outcomes, prices: Float32Array.from(prices) });
    expect([...opened.prices()]).toEqual(prices.map((price) => expect.closeTo(price, 7)));
    expect(() => g.market({ entropy: F, outcomes, prices: prices.with(1, prices[1] + 1e-5) })).toThrow(
      /outside/,
    );
  }
});

test("an exact relative entropy reads another family's member as its distribution, or throws", () => {
  const createCoin = (options) =>
    exact.family({ entropy: exact.quadratic(), outcomes: ["a", "b"], statistic: [[1], [0]], ...options });
  const coin = createCoin();
  // ‖(½, ½) − (1, 0)‖² and ‖(¼, ¾) − (¾, ¼)‖².
  expect(`${exact.relativeEntropy(coin, [0.5, 0.5], createCoin({ statistic: [[2], [0]] }).at([1]))}`).toBe(
    "1/2",
  );
  const reversed = createCoin({ outcomes: ["b", "a"] }).at([1]);
  expect(`${exact.relativeEntropy(coin, reversed, [1])}`).toBe("1/2");
  expect(`${exact.relativeEntropy(coin, coin.at([1]), reversed)}`).toBe("1/2");
  const rescaled = createCoin({ entropy: exact.quadratic({ scale: 2 }) }).at([1]);
  expect(() => exact.relativeEntropy(coin, [0.5, 0.5], rescaled)).toThrow(badInput);
});
