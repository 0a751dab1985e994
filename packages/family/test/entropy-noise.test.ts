import {
  add,
  convex,
  getEntropyOracle,
  quadratic,
  separable,
  shannon,
  spherical,
  tsallis,
} from "@gefkit/entropy";
import { runWithWorkLimit } from "@gefkit/optimization";
import { family } from "gefkit";
import { describe, expect, test } from "vitest";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

const { abs, fround, log, max } = Math;
const computeULogU = (u) => u * log(u);
const sumTerms = (p, f) => p.reduce((total, mass) => total + f(mass), 0);
const createCressieRead = (order) => (u) => (u ** order - 1 - order * (u - 1)) / (order * (order - 1));

const [q, d] = [
  [1, 0, -2],
  [1e-3, -2e-3, 0],
];
const [p, r] = [
  [0.2, 0.3, 0.5],
  [0.21, 0.3, 0.49],
];
/** Results that a constant or a multiple of Σp does not change. */
const methods = {
  argmax: (F) => [...F.argmax(q)],
  increment: (F) => [F.increment(q, d)],
  conjugateDivergence: (F) => [F.conjugateDivergence(q, d)],
  conjugateHessian: (F) => F.conjugateHessian(q).to1DArray(),
  divergence: (F) => [F.divergence(p, r)],
  worstCaseLoss: (F) => [F.worstCaseLoss(3)],
  fit: (entropy) => [...family({ entropy, statistic: [[0], [1], [2]] }).fit([1.3]).distribution],
};

describe.each([
  [
    "separable",
    (constant, slope, round) => separable({ f: (u) => round(computeULogU(u) + constant + slope * u) }),
  ],
  [
    "separable with a derivative",
    (constant, slope, round) =>
      separable({
        f: (u) => round(computeULogU(u) + constant + slope * u),
        derivative: (u) => log(u) + 1 + slope,
      }),
  ],
  [
    "convex",
    (constant, slope, round) =>
      convex({ value: (x) => round(sumTerms(x, (u) => computeULogU(u) + slope * u) + constant) }),
  ],
  [
    "convex with a gradient",
    (constant, slope, round) =>
      convex({
        value: (x) => round(sumTerms(x, (u) => computeULogU(u) + slope * u) + constant),
        gradient: (x) => x.map((u) => round(log(u) + 1 + slope)),
      }),
  ],
])("%s", (_, createEntropy) => {
  test.each([
    ...[0, 1e3, 1e6, 1e9, 1e12, 1e15, 1e16].map((constant) => [constant, 0, Number]),
    ...[1e3, 1e8, 1e13].map((slope) => [0, slope, Number]),
    [0, 0, fround],
    [10, 0, fround],
  ])("with the constant %d, the slope %d and %o is accurate or throws", (constant, slope, round) => {
    const F = createEntropy(constant, slope, round);
    for (const compute of Object.values(methods)) {
      const expected = compute(shannon());
      let actual = [];
      try {
        actual = compute(F);
      } catch (error) {
        expect(constant + slope > 0 || round === fround).toBe(true);
        expect(error).toMatchObject({ code: "not-converged" });
        continue;
      }
      expectNear(actual, expected, 1e-6, max(...expected.map(abs)));
    }
  });
});

test("a sum reports the noise of its parts", () => {
  const noisy = separable({ f: (u) => computeULogU(u) + 1e12 });
  expectGefError(() => add(noisy, quadratic()).argmax(q), "not-converged");
  expectGefError(() => add(noisy, spherical()).argmax(q), "not-converged");
});

test("noise is not mistaken for a linear piece", () => {
  expectGefError(() => separable({ f: (u) => computeULogU(u) + 1e15 }).stability(3), "not-converged");
  const scores = Array.from({ length: 1000 }, (_, i) => i * 1e-30);
  expectGefError(
    () => separable({ f: (u) => u ** 10 + u ** 11.5 + 1, domain: [0, 1] }).argmax(scores),
    "not-converged",
  );
});

test.each([1.5, 7 / 3, 3, 5, 10])("Cressie–Read of order %d fits a large table as tsallis does", (order) => {
  const statistic = Array.from({ length: 1000 }, (_, i) => [(i * 0.6180339887498949) % 1]);
  const fit = (entropy) => family({ entropy, statistic }).fit([0.6]).distribution;
  const derivative = (u) => (u ** (order - 1) - 1) / (order - 1);
  for (const options of [{}, { domain: [0, 1] }, { derivative }])
    expectNear(fit(separable({ f: createCressieRead(order), ...options })), fit(tsallis(order)), 1e-8, 1e-3);
});

test("Cressie–Read keeps its affine term in the conjugate and the gradient", () => {
  // f(u) = (u − 1)²/2, so p_i = 1 + q_i − λ, with λ = 0.75.
  const F = separable({ f: createCressieRead(2) });
  const { distribution, conjugate, threshold } = F.maximize([0.5, 0]);
  expectNear([...distribution, conjugate, threshold], [0.75, 0.25, 0.375 - 0.3125, 0.75], 1e-14);
  expectNear(F.gradient([0.75, 0.25]), [-0.25, -0.75], 1e-14);
});

test("an undetermined limit throws, and steady growth is Infinity", () => {
  const slowlyConvergent = (u) => -1 / (1 - log(u / 99)) + 0 * log(u);
  const logBarrier = (u) => -log(u) + 0 * log(u);
  for (const createEntropy of [
    (f) => separable({ f, domain: [0, 1] }),
    (f) => convex({ value: (x) => sumTerms(x, f) }),
  ]) {
    expectGefError(() => createEntropy(slowlyConvergent).worstCaseLoss(2), "not-converged", /limit/);
    expect(createEntropy(logBarrier).worstCaseLoss(2)).toBe(Infinity);
  }
});

test.each([1.01, 1.05])("p^%d is not steep", (order) => {
  const F = convex({ value: (x) => sumTerms(x, (u) => u ** order / (order - 1)) });
  expect(getEntropyOracle(F).getShape(3).steep).toBe(false);
});

test("nested solves share one work limit", () => {
  let evaluationCount = 0;
  const value = (x) => {
    evaluationCount++;
    return sumTerms(x, computeULogU);
  };
  const F = convex({ value, size: 3 });
  evaluationCount = 0;
  expectGefError(() => runWithWorkLimit(() => F.stability(3), 1e5), "not-converged", /work limit/);
  expect(evaluationCount).toBeLessThan(1e5 / 3);
  expectNear(F.argmax([0, 0, log(2)]), [0.25, 0.25, 0.5], 1e-9);
});
