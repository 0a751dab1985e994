import { burg, quadratic, shannon, tsallis } from "@gefkit/entropy";
import { learner } from "@gefkit/learning";
import { market } from "@gefkit/market";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createVectorArbitrary } from "../../entropy/test/registry.ts";
import { createAdversaries, dot, expectError, expectNear, expectWithinBound } from "./support.ts";

const SCHEDULES = [{ horizon: 80 }, {}, { schedule: "adaptive" }];

function expectBoundsToHold(options, schedules = SCHEDULES) {
  for (const schedule of schedules) {
    const initial = learner({ ...options, ...schedule });
    for (const adversary of createAdversaries(80)) expectWithinBound(initial.restart().play(adversary, 80));
  }
}

test("learner({ market }) starts at the current prices, and does not modify the market", () => {
  const lmsr = market({ entropy: shannon(), outcomes: ["yes", "no"], shares: [Math.log(3), 0] });
  const algorithm = learner({ market: lmsr, rate: Math.log(3) });
  lmsr.trade({ no: 5 });
  expectNear([...algorithm.weights(), algorithm.constants().worstCaseLoss], [0.75, 0.25, Math.log(4)]);
  algorithm.observe({ yes: 1, no: 0 });
  expectNear(algorithm.market().prices(), [0.5, 0.5]);
  expect(algorithm.market().securities).toEqual(["yes", "no"]);
  expectNear(lmsr.shares(), [Math.log(3), 5]);
});

describe("an incomplete market", () => {
  const pairs = [
    [1, 1, 0, 0],
    [1, 0, 1, 0],
    [1, 0, 0, 1],
    [0, 1, 1, 0],
    [0, 1, 0, 1],
    [0, 0, 1, 1],
  ];

  test("on 2 of 4 has regret against the best pair, and κ multiplied by 2²", () => {
    const algorithm = learner({ market: market({ entropy: shannon(), payoff: pairs }), horizon: 9 });
    expectNear(algorithm.observe([0, 0.2, 1, 1]), 1.1);
    expectNear(algorithm.regret(), 0.9);
    const { worstCaseLoss, stability } = algorithm.constants();
    expectNear([worstCaseLoss, stability.value], [Math.log(6), (4 * 10) / 6]);
    expect([stability.kind, algorithm.comparator]).toEqual(["bound", "best feasible weights"]);
  });

  test.each([shannon(), quadratic(), tsallis(1.5)])("under $name satisfies its regret bounds", (entropy) => {
    expectBoundsToHold({ market: market({ entropy, payoff: pairs }) });
    expectBoundsToHold({
      market: market({
        entropy,
        payoff: [
          [-3, 1],
          [0, 5],
          [2, 2],
        ],
      }),
      range: [1, 2],
    });
  });

  test("has κ ≥ 4·ℓᵀ∇²Cℓ, and regret against the best row, on any table and range", async () => {
    const tables = fc.array(createVectorArbitrary(2), { minLength: 2, maxLength: 4 });
    const ranges = fc.constantFrom([0, 1], [-1, 1], [5, 6], [-4, -2]);
    const corners = fc.tuple(fc.nat(1), fc.nat(1));
    await fc.assert(
      fc.property(tables, ranges, corners, createVectorArbitrary(2, 0.5), (payoff, range, corner, shares) => {
        const maker = market({ entropy: shannon(), payoff, shares });
        const algorithm = learner({ market: maker, range, rate: 1 });
        const losses = corner.map((end) => range[end]);
        const curvature = dot(
          losses,
          maker.family
            .hessian(shares)
            .to2DArray()
            .map((row) => dot(row, losses)),
        );
        expect(4 * curvature).toBeLessThanOrEqual(algorithm.constants().stability.value + 1e-9);
        algorithm.observe(losses);
        const best = Math.min(...payoff.map((row) => dot(row, losses)));
        expectNear(algorithm.regret(), dot(maker.prices(), losses) - best, 1e-12);
      }),
    );
  });
});

describe("a bounded entropy", () => {
  test("has regret against the best weights within its bounds", () => {
    const algorithm = learner({ entropy: shannon({ bounds: [0, 0.5] }), experts: 4, horizon: 10 });
    algorithm.observe([0, 0.5, 1, 1]);
    expectNear([algorithm.regret(), algorithm.constants().worstCaseLoss], [0.625 - 0.25, Math.LN2]);
    expect(algorithm.comparator).toBe("best feasible weights");
  });

  test("gives burg a finite B once every weight has a positive lower bound", () => {
    const { worstCaseLoss } = learner({ entropy: burg({ bounds: [0.1, 1] }), experts: 2 }).constants();
    expectNear(worstCaseLoss, Math.log(0.25 / 0.09));
  });

  test("satisfies its regret bounds, as does a measure with a zero", () => {
    expectBoundsToHold({ entropy: quadratic({ bounds: [0.05, 0.4], measure: [1, 2, 0.5] }) });
    expectBoundsToHold({ entropy: shannon({ measure: [0, 1, 3] }) });
  });
});

describe("a market from a cost or a generator", () => {
  const computeSum = (x) => x.reduce((a, b) => a + b);
  const square = [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ];
  const getStability = (options) => learner({ market: market(options), rate: 1 }).constants().stability.value;

  test("has an estimated κ, and a bound of kind estimate", () => {
    const maker = market({
      cost: ([a, b]) => 50 * Math.log(Math.exp(a / 50 - 1) + Math.exp(b / 50)),
      dimension: 2,
    });
    const algorithm = learner({ market: maker, horizon: 80 });
    expectNear(50 * algorithm.constants().stability.value, 1, 1e-3);
    expect(algorithm.bound().kind).toBe("estimate");
    expectBoundsToHold({ market: maker });
  });

  test.each([
    ["Σ v²", { generator: (v) => computeSum(v.map((x) => x * x)), dimension: 5 }, 4],
    ["Σ v log v", { generator: (v) => computeSum(v.map((x) => x * Math.log(x))), dimension: 5 }, 1.6],
    // ∇²C = I, and the losses (1, 1) give 4·ℓᵀℓ = 8.
    ["a squared distance", { generator: ([x, y]) => 1e9 + (x * x + y * y) / 2, payoff: square }, 8],
    ["a kink", { generator: ([v]) => Math.abs(v - 0.5) + (v * v) / 2, payoff: [[0], [1]] }, 4],
  ])("has the κ of %s", (_, options, kappa) => expectNear(getStability(options) / kappa, 1, 1e-3));

  test("is tuned from a few thousand evaluations of its generator", () => {
    let callCount = 0;
    const generator = (v) => {
      callCount++;
      return computeSum(v.map((x) => x * Math.log(x)));
    };
    learner({ market: market({ generator, dimension: 3 }), horizon: 100 });
    expect(callCount).toBeLessThan(2e4);
  });

  test("needs no convexity, except for the adaptive rate", () => {
    const computePerturbation = (x) => 0.05 * Math.cos(4 * x) * Math.exp(-x * x);
    const maker = market({
      cost: ([a, b]) => Math.log(Math.exp(a) + Math.exp(b)) + computePerturbation(a - b),
      dimension: 2,
    });
    expectBoundsToHold({ market: maker }, SCHEDULES.slice(0, 2));
    expectError(() => learner({ market: maker, schedule: "adaptive" }), /needs a convex cost/);
  });

  test.each([
    ["a kinked cost", { cost: (q) => Math.max(...q), dimension: 2 }],
    [
      "a generator that is linear in one direction",
      { generator: ([x, y]) => Math.exp(x + 2 * y), payoff: square },
    ],
    [
      "a generator with a constant piece",
      { generator: ([v]) => Math.max(Math.abs(v - 0.8) - 0.05, 0) ** 2, payoff: [[0], [1]] },
    ],
  ])("has no bound under %s, whose prices are discontinuous", (_, options) => {
    expectError(() => learner({ market: market(options), horizon: 5 }), /Pass a rate/);
  });
});
