// Results from a user's cost or generator are accurate or throw, and kinks are valid.
import { quadratic, shannon, tsallis } from "@gefkit/entropy";
import { market } from "@gefkit/market";
import { costOfRisk, meanScore, scoringGap } from "@gefkit/scoring";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";
import { EvaluationBudget } from "../src/evaluation-budget.ts";

const computeSum = (x) => x.reduce((a, b) => a + b, 0);
const computeLogSumExp = (q) => Math.log(computeSum(q.map(Math.exp)));
const computeSoftplus = (x) => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
const computeSigmoid = (x) => 1 / (1 + Math.exp(-x));
const computeMax = (q) => Math.max(...q);
const sortDescending = (q) => [...q].sort((a, b) => b - a);
const computeCvar = (q) => computeSum(sortDescending(q).slice(0, 2)) / 2;
const binary = [[0], [1]];

describe("rounding noise", () => {
  test.each([1e3, 1e6])("an offset of %d leaves the results accurate", (offset) => {
    const m = market({ cost: ([t]) => computeSoftplus(t) + offset, payoff: binary, shares: [0.3] });
    expectNear(
      [m.price(0), m.quote([1]), m.worstCaseLoss(), m.buy(0, { price: 0.8 }).filled],
      [
        computeSigmoid(0.3),
        computeSoftplus(1.3) - computeSoftplus(0.3),
        computeSoftplus(0.3),
        Math.log(4) - 0.3,
      ],
      1e-6,
    );
  });

  test.each([
    ["an offset of 1e9", (y) => y + 1e9],
    ["an offset of 1e16", (y) => y + 1e16],
    ["an offset that cancels", (y) => y + 1e12 - 1e12],
    ["float32 rounding", Math.fround],
  ])("%s throws", (_, round) => {
    for (const options of [
      { cost: (q) => round(computeLogSumExp(q)), dimension: 3 },
      { cost: ([t]) => round(computeSoftplus(t)), payoff: binary },
      { generator: ([v]) => round(v * v), payoff: binary },
    ])
      expectGefError(() => market(options).prices(), "not-converged", /rounding error/);
  });

  test("a large position hides the price of another security, unless there is a gradient", () => {
    const options = {
      cost: (q) => computeSum(q.map(computeSoftplus)),
      payoff: [0, 1, 2, 3].map((i) => [i & 1, i >> 1]),
      shares: [1e14, 0.25],
    };
    expectGefError(() => market(options).prices(), "not-converged", /prices/);
    expectGefError(() => market(options).quote([0, 0.1]), "not-converged", /rounding error/);
    const quote = market({ ...options, gradient: (q) => q.map(computeSigmoid) }).quote([0, 0.1]);
    expectNear(quote, computeSoftplus(0.35) - computeSoftplus(0.25), 1e-9);
  });

  test("a small price is not replaced by the slope of the asymptote", () => {
    for (let t = -14; t < -6; t += 0.5) {
      const m = market({ cost: ([x]) => computeSoftplus(x) + 1e7, payoff: binary, shares: [t] });
      expect(Math.abs(m.price(0) - computeSigmoid(t))).toBeLessThan(1e-6);
    }
  });

  test("cash in a complete market costs no digits", () => {
    const m = market({ cost: computeLogSumExp, dimension: 2, shares: [1e15, 1e15] });
    expectNear([m.worstCaseLoss(), m.buy(0, { price: 0.8 }).filled], [Math.LN2, Math.log(4)], 1e-10);
  });

  test("a sum of subnormal exponentials throws", () => {
    const cost = ([t]) => computeLogSumExp([t, 2 * t]);
    expectGefError(
      () => market({ cost, payoff: [[1], [2]], shares: [-742] }).prices(),
      "not-converged",
      /underflow/,
    );
  });
});

describe.each([
  [
    "a complete market",
    (tail) => ({ cost: ([a, b]) => Math.max(a, b) + tail(Math.abs(a - b)), dimension: 2 }),
  ],
  ["a table", (tail) => ({ cost: ([t]) => Math.max(t, 0) + tail(Math.abs(t)), payoff: binary })],
])("the worst-case loss of %s", (_, createOptions) => {
  const computeLoss = (tail) => market(createOptions(tail)).worstCaseLoss();

  test.each([1, 0.1, 0.01])("is extrapolated from a tail of power %d", (power) => {
    expectNear(computeLoss((d) => (0.5 / power) * (1 + d) ** -power) * power, 0.5, 1e-6);
  });

  test("is Infinity if it grows steadily, and not if the growth ends", () => {
    expect(computeLoss((d) => -Math.log1p(d) / 2)).toBe(Infinity);
    expectNear(
      computeLoss((d) => -Math.min(Math.log1p(d) / 2, 10)),
      10,
      1e-6,
    );
  });

  test("throws if the limit is undetermined", () => {
    expectGefError(
      () => computeLoss((d) => 0.5 / Math.log(Math.E + d)),
      "not-converged",
      /neither converges/,
    );
  });
});

test.each([50, 500])("a cost that overflows on %i rows has no infinite loss", (length) => {
  const payoff = Array.from({ length }, (_, i) => [i + 1]);
  const m = market({ cost: ([t]) => computeLogSumExp(payoff.map(([v]) => v * t)), payoff });
  expectGefError(() => m.worstCaseLoss(), "not-converged", /overflows/);
});

describe("kinks", () => {
  test.each([2, 3, 12])("an order on max(q) in dimension %i fills up to the tie", (dimension) => {
    const m = market({ cost: computeMax, dimension, shares: { 0: 1 } });
    expectNear(m.limitOrder({ bundle: 1, limit: 0.5, quantity: 2 }).filled, 1, 1e-7);
  });

  test("an order stops where a linear piece at its limit begins", () => {
    const m = market({ cost: computeCvar, dimension: 4, shares: [0, 1, 2, 3] });
    expectNear(m.buy(0, { price: 0.5, quantity: 9 }).filled, 2, 1e-6);
  });

  test.each([
    ["max", computeMax],
    ["CVaR", computeCvar],
    ["a smooth cost plus max", (q) => (computeLogSumExp(q) + computeMax(q)) / 2],
  ])("prices of %s satisfy the subgradient inequality at and near ties", async (_, cost) => {
    const createVectors = (...entries) =>
      fc.array(fc.constantFrom(...entries), { minLength: 5, maxLength: 5 });
    const property = fc.property(
      createVectors(0, 1, 1 + 1e-9, 1 + 1e-5, 2),
      fc.array(createVectors(-1, 0, 1), { minLength: 20 }),
      (shares, directions) => {
        const prices = market({ cost, dimension: 5, shares }).prices();
        for (const direction of directions) {
          for (const step of [1e-3, 1]) {
            const increase = cost(shares.map((x, j) => x + step * direction[j])) - cost(shares);
            const linearIncrease = step * computeSum(prices.map((price, j) => price * direction[j]));
            expect(linearIncrease).toBeLessThanOrEqual(increase + 1e-8 + 1e-6 * step);
          }
        }
      },
    );
    await fc.assert(property, { numRuns: 20, seed: 1 });
  });
});

describe("scores on an edge", () => {
  test("a slowly approached score is finite", () => {
    // Scores differ as the slopes p^(α − 1)/(α − 1) do.
    const m = market({ entropy: tsallis(1.01), outcomes: 3 });
    const difference = meanScore(m, [0.4, 0, 0.6], 0) - meanScore(m, [0.4, 0, 0.6], 1);
    expectNear(difference, 0.4 ** 0.01 / 0.01, 1e-6);
  });

  test("the gap of a sparse cost has six digits", () => {
    const m = market({ cost: quadratic().conjugate, outcomes: 3 });
    expectNear(scoringGap(m, [5, 0, 0]).gaps, [0, -3, -3], 1e-6);
  });
});

test("costOfRisk rejects an entropy, whose value is not a risk", () => {
  expectGefError(() => costOfRisk(shannon()), "bad-input", /not a risk measure/);
});

test("nested solvers share one evaluation limit, which the next call resets", () => {
  const budget = new EvaluationBudget("cost");
  const evaluate = () => budget.runSolver(() => budget.countEvaluation(1e9));
  const runNested = (length) => budget.runSolver(() => Array.from({ length }, evaluate).length);
  expectGefError(() => runNested(4), "not-converged", /3 evaluations of cost/);
  expect(runNested(3)).toBe(3);
});
