import { bregman, gaussian, generalizedKL, itakuraSaito, mahalanobis, squaredEuclidean } from "gefkit";
import { expect, test } from "vitest";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

const computeExpDivergence = (x, y) => {
  const gap = x - y;
  return (
    Math.exp(y) *
    (Math.abs(gap) < 1e-4 ? (gap ** 2 / 2) * (1 + gap / 3 + gap ** 2 / 12) : Math.expm1(gap) - gap)
  );
};

test.each([1e-2, 1e-4, 1e-6, 1e-9, 1e-13])(
  "a numerical divergence is accurate at a distance of %d",
  (gap) => {
    const divergence = bregman({ value: ([x]) => Math.exp(x) });
    for (const y of [-2, 0, 1e-3, 1.3])
      expectNear(divergence([y + gap], [y]), computeExpDivergence(y + gap, y), 1e-6, 0);
    const entropy = bregman({ value: ([x]) => x * Math.log(x) });
    for (const y of [1e-5, 0.7, 300])
      expectNear(entropy([y * (1 + gap)], [y]), generalizedKL([y * (1 + gap)], [y]), 1e-6, 0);
  },
);

test("a large constant in the generator needs a gradient", () => {
  const value = ([x]) => Math.exp(x) + 1e13;
  expectNear(bregman({ value, gradient: ([x]) => [Math.exp(x)] })([3], [0]), Math.exp(3) - 4, 1e-8);
  expectGefError(() => bregman({ value })([3], [0]), "not-converged", /give gradient/);
});

test("a kink between near points is integrated, and an affine piece gives 0", () => {
  const value = ([x]) => Math.abs(x) + 1;
  expectNear(bregman({ value, gradient: ([x]) => [Math.sign(x)] })([1e-13], [-2e-13]), 2e-13, 1e-9, 0);
  for (const x of [5, 2.001, 2 + 1e-9]) expectNear(bregman({ value })([x], [2]), 0, 1e-14);
  expect(bregman({ value: ([x]) => Math.max(10, Math.abs(x)) })([0.3], [0.2])).toBe(0);
  expectGefError(() => bregman({ value: ([x]) => 1e20 + x * x })([0.3], [0.2]), "not-converged");
});

test("an overflow is an error, and only a zero entry gives Infinity", () => {
  expectGefError(() => squaredEuclidean([1e200], [0]), "bad-input", /overflows/);
  expectGefError(() => mahalanobis([[1e-310]])([1e308], [-1e308]), "bad-input", /overflows/);
  expectGefError(() => gaussian({ deviation: 1e20 }).divergence([1e160], [0]), "bad-input", /overflows/);
  expectGefError(() => itakuraSaito([1e300], [1e-300]), "bad-input", /overflows/);
  expectNear(generalizedKL([1e300], [1e-300]), 1e300 * (600 * Math.LN10 - 1), 1e-13);
  expect([generalizedKL([1], [0]), itakuraSaito([0], [1])]).toEqual([Infinity, Infinity]);
});

test.each([
  ["a constant that cancels", (x) => x * x + 1e9 - 1e9, (x) => 2 * x, 0.31, 0.3, 1e-4],
  ["float32", (x) => Math.fround(Math.exp(x)), Math.exp, 1.01, 1, computeExpDivergence(1.01, 1)],
  ["cosh − 1", (x) => Math.cosh(x) - 1, Math.sinh, 1e-6, 0, 5e-13],
  ["pseudo-Huber", (x) => Math.sqrt(1 + x * x) - 1, (x) => x / Math.sqrt(1 + x * x), 1e-7, 0, 5e-15],
  ["log cosh", (x) => Math.log(Math.cosh(x)), Math.tanh, 1e-8, 0, 5e-17],
  [
    "softplus",
    (x) => Math.log(1 + Math.exp(x)),
    (x) => 1 / (1 + Math.exp(-x)),
    -29,
    -30,
    computeExpDivergence(-29, -30),
  ],
])("a gradient recovers the digits lost inside the generator: %s", (_, f, derivative, x, y, expected) => {
  const divergence = bregman({ value: ([u]) => f(u), gradient: ([u]) => [derivative(u)] });
  expectNear(divergence([x], [y]), expected, 1e-6, 0);
});

test.each([
  ["four decimals", (x) => Number((x * x).toFixed(4)), 0.305, 0.3, "bad-input"],
  ["a constant that cancels", (x) => x * x + 1e12 - 1e12, 0.305, 0.3, "bad-input"],
  ["a large linear term", (x) => Math.exp(x) + 1e12 * x, 1, 0, "not-converged"],
])("digits lost inside a generator without a gradient are an error: %s", (_, f, x, y, code) => {
  expectGefError(() => bregman({ value: ([u]) => f(u) })([x], [y]), code, /gradient/);
});

const computeLogSumExp = ([a, b]) => Math.log(Math.exp(a) + Math.exp(b));

test("digits lost inside a gradient are an error", () => {
  const exp32 = ([x]) => Math.fround(Math.exp(Math.fround(x)));
  const divergence = bregman({ value: exp32, gradient: (x) => [exp32(x)] });
  for (const [x, y] of [
    [1.0000001, 1],
    [0.300001, 0.3],
    [0.31, 0.3],
  ])
    expectGefError(() => divergence([x], [y]), "not-converged");
  const gradient = (x) => x.map((entry) => Math.exp(entry - computeLogSumExp(x)));
  expectGefError(() => bregman({ value: computeLogSumExp, gradient })([25.1, 0], [25, 0]), "not-converged");
});

test("log-sum-exp needs no gradient where the definition and the remainder agree", () => {
  const [x, y] = [10.01, 10];
  const expected = Math.log1p(Math.exp(-x)) - Math.log1p(Math.exp(-y)) + (x - y) / (1 + Math.exp(y));
  expectNear(bregman({ value: computeLogSumExp })([x, 0], [y, 0]), expected, 1e-6, 0);
});

test("noise that a numerical slope amplifies is an error", () => {
  const divergence = bregman({ value: ([x]) => Math.log(1 + Math.exp(x)) });
  expectGefError(() => divergence([-14.9], [-15]), "not-converged", /give gradient/);
});
