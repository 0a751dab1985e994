import { bregman, generalizedKL, itakuraSaito, mahalanobis, squaredEuclidean } from "@gefkit/bregman";
import Decimal from "decimal.js";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createVectorArbitrary } from "../../entropy/test/registry.ts";
import { captureGefError, expectClose } from "./support.ts";

const Precise = Decimal.clone({ precision: 70 });
const toPrecise = (x) => new Precise(x.toPrecision(70));
const sumTerms = (x, f) => Array.from(x, f).reduce((a, b) => a + b);

/** Two positive numbers of any size, from one ulp to many decades apart. */
const pair = fc
  .tuple(fc.integer({ min: -1000, max: 1000 }), fc.integer({ min: -160, max: 20 }), fc.constantFrom(-1, 1))
  .map(([size, gap, sign]) => [10 ** (size / 10) * Math.exp(sign * 10 ** (gap / 10)), 10 ** (size / 10)]);

test("generalizedKL and itakuraSaito are accurate to 1e-13, however near the points", async () => {
  await fc.assert(
    fc.property(pair, ([x, y]) => {
      const ratio = toPrecise(x).div(toPrecise(y));
      const kl = ratio.times(ratio.ln()).minus(ratio).plus(1).times(toPrecise(y));
      expectClose(generalizedKL([x], [y]), kl.toNumber(), 1e-13);
      expectClose(itakuraSaito([x], [y]), ratio.minus(ratio.ln()).minus(1).toNumber(), 1e-13);
    }),
  );
});

test("generalizedKL and itakuraSaito take their limits at zeros, and reject negative entries", () => {
  expect(generalizedKL([0, 0, 1], [0, 3, 1])).toBe(3);
  expect(generalizedKL([1], [0])).toBe(Infinity);
  expect([itakuraSaito([0], [0]), itakuraSaito([0], [1]), itakuraSaito([1], [0])]).toEqual([
    0,
    Infinity,
    Infinity,
  ]);
  expect([generalizedKL.value([0, 1]), generalizedKL.value([-1])]).toEqual([-1, Infinity]);
  expect(captureGefError(() => generalizedKL([1, 1], [1, -1])).message).toContain("y[1]");
});

const form = mahalanobis([
  [2, 1],
  [1, 3],
]);

test.each(Object.entries({ squaredEuclidean, generalizedKL, itakuraSaito, mahalanobis: form }))(
  "bregman of the generator of %s is that divergence, with or without the gradient",
  async (_, D) => {
    const point = createVectorArbitrary(2).map((x) => x.map(Math.exp));
    await fc.assert(
      fc.property(point, point, (x, y) => {
        const size = 1 + Math.abs(D.value(x)) + Math.abs(D.value(y));
        expectClose(bregman({ value: D.value, gradient: D.gradient })(x, y), D(x, y), 1e-14, size);
        expectClose(bregman({ value: D.value })(x, y), D(x, y), 1e-10, size);
        expect(D(x, y, D.gradient(y))).toBe(D(x, y));
      }),
    );
  },
);

test("mahalanobis takes a singular matrix, and rejects one that is not semidefinite", () => {
  expect(form([1, 2], [0, 0])).toBe(18);
  expect(
    mahalanobis([
      [1, 1, 0],
      [1, 1, 0],
      [0, 0, 0],
    ])([2, 1, 7], [0, 0, 0]),
  ).toBe(9);
  for (const matrix of [
    [
      [1, 2],
      [2, 1],
    ],
    [
      [0, 1],
      [1, 5],
    ],
    [[-1]],
  ])
    expect(captureGefError(() => mahalanobis(matrix)).message).toContain("semidefinite");
  expect(
    captureGefError(() =>
      mahalanobis([
        [1, 0.5],
        [0, 1],
      ]),
    ).message,
  ).toContain("symmetric");
  expect(captureGefError(() => form([1], [1])).message).toContain("length 2");
  expect(captureGefError(() => squaredEuclidean([1], [1], [3])).message).toContain("subgradient[0]");
});

test("bregman uses the chosen subgradient at a kink, and never guesses one", () => {
  const value = (x) => sumTerms(x, Math.abs);
  const D = bregman({ value, gradient: (x) => x.map(Math.sign) });
  expect([D([2], [0]), D([2], [0], [0.5]), D([2], [-1])]).toEqual([2, 1, 4]);
  expect(captureGefError(() => D([2], [0], [1.5])).message).toContain("tangent");
  expect(captureGefError(() => bregman({ value })([2], [0])).point).toEqual(Float64Array.of(0));
  expectClose(bregman({ value })([2], [-1e-3]), 4, 1e-10);
});

test("bregman with a gradient is accurate for near points", () => {
  const D = bregman({ value: ([x]) => Math.exp(x), gradient: ([x]) => [Math.exp(x)] });
  expectClose(D([1 + 2 ** -30], [1]), Math.E * 2 ** -61, 1e-5);
});

test("bregman rejects a generator that is not convex or is NaN, with the point", () => {
  expect(captureGefError(() => bregman({ value: ([x]) => -x * x })([2], [0])).point).toEqual(
    Float64Array.of(1),
  );
  const withNanValue = bregman({
    value: ([x]) => (x === 1 ? Number.NaN : x * x),
    gradient: ([x]) => [2 * x],
  });
  expect(captureGefError(() => withNanValue([2], [0])).point).toEqual(Float64Array.of(1));
  const withNanGradient = bregman({ value: ([x]) => x * x, gradient: () => [Number.NaN] });
  expect(captureGefError(() => withNanGradient([2], [3])).point).toEqual(Float64Array.of(3));
});

test("bregman does not mistake a generator's rounding for nonconvexity", () => {
  const D = bregman({ value: ([x]) => x * x - 2 * x + 1 });
  for (let s = 1; s < 50; s++) expect(D([1 + s * 1e-9], [1 - s * 3e-10])).toBeLessThan(1e-14);
});

test("bregman detects the boundary of the domain", () => {
  const D = bregman({ value: ([x]) => (x > 0 ? -Math.log(x) : Infinity) });
  expectClose(D([2e-200], [1e-200]), 1 - Math.LN2, 1e-9);
  expect(D([-1], [1])).toBe(Infinity);
  expect(captureGefError(() => D([1], [-1])).message).toContain("y is");
});

test("bregman is unaffected by a generator that mutates its argument", () => {
  const D = bregman({ value: (x) => x.fill(x[0] ** 2)[0], gradient: (x) => x.fill(2 * x[0]) });
  expect(D([5], [2])).toBe(9);
});
