import { quadratic, shannon, tsallis } from "@gefkit/entropy";
import { bidAsk, getMarketCumulant, market } from "@gefkit/market";
import { createRandom } from "@gefkit/numerics";
import * as fc from "fast-check";
import { family } from "gefkit";
import { describe, expect, test } from "vitest";
import { createEntropyArbitrary, createVectorArbitrary, registry } from "../../entropy/test/registry.ts";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

const computeSum = (x) => x.reduce((a, b) => a + b);
const computeLogSumExp = (q) => Math.log(computeSum(q.map(Math.exp)));
const createCube = (k) =>
  Array.from({ length: 2 ** k }, (_, i) => Array.from({ length: k }, (_, j) => (i >> j) & 1));
const assertProperty = async (numRuns, ...args) => fc.assert(fc.property(...args), { numRuns });

describe("market({ cost })", () => {
  test.each(registry.filter(({ accuracy }) => accuracy <= 1e-13))(
    "with the conjugate of $name has its prices",
    (entry) =>
      assertProperty(2, createEntropyArbitrary(entry, 3), createVectorArbitrary(3), (F, shares) => {
        expectNear(market({ cost: F.conjugate, dimension: 3, shares }).prices(), F.argmax(shares), 1e-6);
      }),
  );

  test("a plain log Σ exp is the LMSR, even where exp would overflow", () => {
    const m = market({
      cost: (q) => 100 * computeLogSumExp(q.map((x) => x / 100)),
      securities: ["yes", "no"],
      shares: [8e4, 8e4],
    });
    expectNear(m.quote({ yes: 10 }), 5.12494795136, 1e-11);
    expectNear(m.quote({ yes: 1e-12 }) / 1e-12, 0.5, 1e-12);
    expectNear(m.worstCaseLoss(), 100 * Math.LN2, 1e-12);
    expectNear(m.buy("yes", { price: 0.75 }).filled, 100 * Math.log(3), 1e-10);
    m.moveTo({ mean: [0.1, 0.9] });
    expectNear(m.prices(), [0.1, 0.9], 1e-11);
    expectNear(getMarketCumulant(m).estimateStability().value, 0.01, 1e-8);
    expectGefError(() => m.moveTo({ mean: [1, 0] }), "bad-input", /edge/);
    expectGefError(() => m.moveTo({ mean: [0.5, 0.6] }), "mean-outside-hull", /outside/);
  });

  test("with a gradient, a low price has full relative accuracy", () => {
    const F = shannon({ scale: 100 });
    const m = market({ cost: F.conjugate, gradient: F.argmax, dimension: 2, shares: [5000, 0] });
    expect(m.quote([0, 1]) / 1.938425823560111e-22).toBeCloseTo(1, 12);
  });

  test("on a table, it loses what the best-paid vertex earns", () => {
    const m = market({ cost: ([t]) => Math.log(1 + 3 * Math.exp(t)), payoff: [[0], [0.5], [1]] });
    expectNear(m.worstCaseLoss(), Math.log(4), 1e-11);
    expect(market({ cost: ([t]) => Math.log(1 + Math.exp(t)), payoff: [[0], [2]] }).worstCaseLoss()).toBe(
      Infinity,
    );
  });

  test("without a gradient, it finds the loss at vertices that barely stand out", () => {
    const random = createRandom(3);
    const payoff = Array.from({ length: 150 }, () => [random(), random(), random()]);
    const { family } = market({ entropy: shannon(), payoff });
    expectNear(
      market({ cost: (theta) => family.cumulant(theta), payoff }).worstCaseLoss(),
      Math.log(150),
      1e-9,
    );
  });

  test.each([0, 1000])("with payoffs near %i, the loss takes a few values a vertex", (offset) => {
    const payoff = Array.from({ length: 200 }, (_, i) => [offset + Math.cos(i), offset + Math.sin(i)]);
    const { family } = market({ entropy: shannon(), payoff });
    let calls = 0;
    const cost = (theta) => {
      calls++;
      return family.cumulant(theta);
    };
    const m = market({ cost, gradient: (theta) => family.mean(theta), payoff });
    calls = 0;
    expectNear(m.worstCaseLoss(), Math.log(200), 1e-6);
    expect(calls).toBeLessThan(20 * 200);
  });

  test("G at a vertex is not inflated by the rounding of payoffs near 1000", () => {
    const random = createRandom(2);
    const payoff = Array.from({ length: 30 }, () => [1000 + random(), 1000 + random()]);
    const { family } = market({ entropy: shannon(), payoff });
    const m = market({
      cost: (theta) => family.cumulant(theta),
      gradient: (theta) => family.mean(theta),
      payoff,
    });
    expectNear(Math.max(...getMarketCumulant(m).getRowValues()), 0, 1e-8);
  });

  test("moves to a price just off 0, from across the shares that show 0", () => {
    const F = quadratic();
    const m = market({ cost: F.conjugate, gradient: F.argmax, dimension: 2, prices: [1 - 1e-9, 1e-9] });
    expectNear(m.shares()[0] - m.shares()[1], 2, 1e-4);
  });

  test("a valid cost that is not convex trades", () => {
    const m = market({ cost: ([a, b]) => (a + b + Math.sin(a - b)) / 2, dimension: 2 });
    expectNear(m.trade([1, 0]).cost, (1 + Math.sin(1)) / 2, 1e-15);
    expectNear(m.prices(), [(1 + Math.cos(1)) / 2, (1 - Math.cos(1)) / 2], 1e-12);
    expect(m.worstCaseLoss()).toBe(Infinity);
    expectNear(getMarketCumulant(m).estimateStability().value, 2, 1e-6);
  });

  test("at a kink, prices are a subgradient and bidAsk gives both sides", () => {
    const m = market({ cost: (q) => Math.max(...q), dimension: 3 });
    expectNear(m.prices(), [1 / 3, 1 / 3, 1 / 3], 1e-10);
    expect(getMarketCumulant(m).estimateStability().value).toBe(Infinity);
    m.trade([1, 1, 0]);
    expectNear(Object.values(bidAsk(m, [2, -1, 5])), [-1, 2], 1e-12);
    m.trade([1e-6, 0, 0]);
    expectNear(Object.values(bidAsk(m, 0)), [1, 1], 1e-9);
  });

  test("opens on a kink if the prices asked for are there", () => {
    const cost = ([t]) => (Math.log(1 + Math.exp(t)) + Math.max(t - 0.3, 0)) / 2;
    expectNear(market({ cost, payoff: [[0], [1]], prices: [0.6] }).shares(), [0.3], 1e-7);
  });

  test("rejects what is not a valid cost", () => {
    const centredProduct = (q) => {
      const x = q.map((entry) => entry - computeSum(q) / 3);
      return computeSum(q) / 3 + ((x[0] * x[1] * x[2]) / computeSum(x.map((entry) => entry ** 2)) || 0);
    };
    const openMarket = (options) => () => market({ dimension: 3, ...options });
    expectGefError(openMarket({ cost: centredProduct }), "bad-input", /prices sum to 1\.333/);
    expectGefError(openMarket({ cost: (q) => computeSum(q.map(Math.exp)) }), "bad-input", /C\(q \+ t\)/);
    expectGefError(openMarket({ cost: ([a, b]) => 2 * a - b }), "bad-input", /not valid/);
    expectGefError(
      openMarket({ cost: computeLogSumExp, gradient: () => [1 / 3, 1 / 3, 1 / 3] }),
      "bad-input",
      /not the gradient/,
    );
    expectGefError(openMarket({ cost: () => Number.NaN }), "bad-input", /NaN/);
    expectGefError(openMarket({ cost: () => "1" }), "bad-input", /result of cost/);
    expectGefError(() => market({ cost: computeLogSumExp }), "bad-input", /dimension/);
  });

  test("a trade at which the cost overflows changes nothing", () => {
    const m = market({ cost: ([t]) => Math.log(1 + Math.exp(t)), payoff: [[0], [1]] });
    expectGefError(() => m.trade([1000]), "bad-input", /overflow/);
    expect([...m.shares()]).toEqual([0]);
  });
});

describe("market({ generator })", () => {
  test("a squared distance on a cube of 1024 rows clips the shares", () =>
    assertProperty(5, createVectorArbitrary(10, 2), (shares) => {
      const m = market({
        generator: (v) => computeSum(v.map((x) => (x * x) / 2)),
        payoff: createCube(10),
        shares,
      });
      const prices = shares.map((x) => Math.min(Math.max(x, 0), 1));
      expectNear(m.prices(), prices, 1e-12);
      expectNear(m.cost(), computeSum(prices.map((x, j) => x * shares[j] - (x * x) / 2)), 1e-13);
    }));

  test.each([
    ["a gradient", (v) => v.map((x) => Math.log(x / (1 - x))), 1e-12],
    ["none", undefined, 1e-10],
  ])("a steep generator with %s gives the logistic market", (_, gradient, tolerance) =>
    assertProperty(8, fc.oneof(createVectorArbitrary(2), createVectorArbitrary(2, 60)), (shares) => {
      const generator = (v) => computeSum(v.map((x) => x * Math.log(x) + (1 - x) * Math.log(1 - x)));
      const m = market({ generator, gradient, payoff: createCube(2), shares });
      expectNear(
        m.prices(),
        shares.map((x) => 1 / (1 + Math.exp(-x))),
        tolerance,
      );
      expectNear(
        m.worstCaseLoss(),
        computeSum(shares.map((x) => Math.log1p(Math.exp(Math.abs(x))))),
        tolerance,
      );
      expectGefError(() => m.moveTo({ mean: [1, 0.5] }), "bad-input", /edge/);
    }),
  );

  test("a guard at 0, or a family's own generator, is not taken for a slope", () => {
    const guarded = (v) => computeSum(v.map((x) => (x > 0 ? x * Math.log(x) : 0)));
    const shares = [4, -3, 1];
    expectNear(
      market({ generator: guarded, dimension: 3, shares }).prices(),
      shannon().argmax(shares),
      1e-10,
    );
    const payoff = [[0], [1], [3]];
    const { family } = market({ entropy: shannon(), payoff });
    expectNear(
      market({ generator: (v) => family.generator(v), payoff, shares: [0.7] }).prices(),
      family.mean([0.7]),
      1e-9,
    );
  });

  test("a generator's kink is a plateau of prices, and its straight piece a spread", () => {
    const kinked = market({
      generator: ([v]) => Math.abs(v - 0.3) + (v * v) / 2,
      payoff: [[0], [1]],
      shares: [0.9],
    });
    expectNear([kinked.price(0), kinked.cost()], [0.3, 0.225], 1e-7);
    const straight = market({ generator: ([v]) => 2 * v, payoff: [[0], [1]], shares: [2] });
    expectNear(Object.values(bidAsk(straight, 0)), [0, 1], 1e-10);
  });

  test("rejects a concave generator, and one that is NaN inside the hull", () => {
    expectGefError(
      () => market({ generator: ([v]) => -v * v, payoff: [[0], [1]] }),
      "bad-input",
      /not convex/,
    );
    expectGefError(
      () => market({ generator: ([v]) => v * Math.log(v), payoff: [[-1], [1]] }),
      "bad-input",
      /NaN/,
    );
  });
});

test.each([0, 1000])(
  "a heavy-tailed cost on payoffs from %i has the worst-case loss of its entropy",
  (from) => {
    const payoff = [[from], [from + 1], [from + 2]];
    for (const alpha of [0.2, 0.3, 0.5]) {
      const members = family({ entropy: tsallis(alpha), statistic: payoff });
      const loss = market({ cost: (theta) => members.cumulant(theta), payoff }).worstCaseLoss();
      // F at a vertex is 0, so the loss is −F at the uniform distribution.
      expectNear(loss, (3 ** (1 - alpha) - 1) / (alpha * (1 - alpha)), 1e-7);
    }
  },
);

test.each([-8, -15, -30])(
  "a budget order from %i shares fills though the cost overflows far beyond it",
  (shares) => {
    const cost = ([x]) => Math.log1p(Math.exp(x));
    const { filled } = market({ cost, payoff: [[0], [1]], shares: [shares] }).buy(0, { budget: 1 });
    expectNear(filled, Math.log(Math.expm1(1 + cost([shares]))) - shares, 1e-9);
  },
);

test("a budget order that reaches the overflow of a cost is an error", () => {
  const softplus = market({ cost: ([x]) => Math.log1p(Math.exp(x)), payoff: [[0], [1]] });
  expectGefError(() => softplus.buy(0, { budget: 1000 }), "bad-input", /Infinity/);
});
