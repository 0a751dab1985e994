import { interval, market, naturals, quadratic, reals, shannon, tsallis } from "gefkit";
import { describe, expect, test } from "vitest";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

const payoff = (x) => ({ x, square: x * x });
const openMarket = (entropy) => market({ entropy, outcomes: reals(), payoff, prices: [10, 104] });

test("a market on the line quotes the Gaussian's cumulant", () => {
  // At variance 4 and scale 2, x shares move the mean by 2x.
  const m = openMarket(shannon({ scale: 2 }));
  expectNear(m.trade({ x: 3 }).cost, 3 * 13, 1e-12);
  expectNear(m.distribution().quantile(0.5), 16, 1e-10);
  expectNear(m.settle(20).makerLoss, 60 - 39, 1e-12);
  expectGefError(() => market({ entropy: shannon(), outcomes: reals(), payoff }), "bad-input", /at prices/);
});

describe.each([shannon(), quadratic(), tsallis(0.6)])("under $name", (entropy) => {
  test("a trade that leaves the domain quotes Infinity, throws and changes nothing", () => {
    const m = openMarket(entropy);
    expect([m.quote({ square: 10 }), m.worstCaseLoss()]).toEqual([Infinity, Infinity]);
    expectGefError(() => m.trade({ square: 10 }), "bad-input", /domain/);
    expectNear(m.prices(), [10, 104], 1e-10);
    m.buy("x", { price: 11 });
    expectNear(m.price("x"), 11, 1e-10);
  });

  test("reduce() gives a market in claims that costs and pays the same", () => {
    const m = openMarket(entropy);
    const { complete, lift } = m.reduce();
    for (const bundle of [{ x: 0.2, square: -0.01 }, { x: -0.1 }])
      expectNear(
        complete.trade(lift(bundle), { trader: "ann" }).cost,
        m.trade(bundle, { trader: "ann" }).cost,
        1e-10,
      );
    expectNear(complete.settle(12).profits.ann, m.settle(12).profits.ann, 1e-10);
    expectNear(
      complete.price((x) => x <= 9),
      m.distribution().cdf(9),
      1e-10,
    );
    expectNear(
      complete.quote(() => 5),
      5,
      1e-10,
    );
    expectGefError(() => complete.trade((x) => x ** 4), "bad-input", /domain/);
  });
});

test("worstCaseLoss() is finite only where each extreme payoff has some measure, or F is bounded", () => {
  const computeLoss = (entropy, openClaimMarket, outcomes = interval(0, 1)) =>
    market({ entropy, outcomes, payoff: openClaimMarket }).worstCaseLoss();
  const createDigitals = (x) => [x > 0.2, x > 0.5];
  expectNear(
    [computeLoss(shannon(), createDigitals), computeLoss(quadratic(), createDigitals)],
    [Math.log(5), 4],
    1e-10,
  );
  expectNear(
    computeLoss(shannon(), (x) => Math.min(Math.max(x, 0.25), 0.9)),
    Math.log(10),
    1e-10,
  );
  expectNear(
    [shannon(), tsallis(0.5)].map((entropy) => computeLoss(entropy, (x) => x)),
    [Infinity, 4],
    1e-10,
  );
  expect(computeLoss(shannon(), Math.tanh, reals({ logDensity: (x) => -x * x }))).toBe(Infinity);
  expectNear(
    computeLoss(shannon(), (j) => Math.min(j, 3), naturals({ weight: (j) => 2 ** -j })),
    Math.log(8),
    1e-10,
  );
  const budgeted = market({
    entropy: shannon(),
    outcomes: interval(0, 1),
    payoff: createDigitals,
    lossBudget: 10,
  });
  expectNear(budgeted.worstCaseLoss(), 10, 1e-10);
});

test("worstCaseLoss() measures a stretch however rare it is, and follows payoffs that never settle", () => {
  const computeLoss = (payoff, outcomes, entropy = shannon()) =>
    market({ entropy, outcomes, payoff }).worstCaseLoss();
  const exponential = interval(0, Infinity, { logDensity: (x) => -x });
  expectNear(
    [computeLoss((x) => x < 100, exponential), computeLoss((x) => x > 1000, exponential)],
    [100, 1000],
    1e-10,
  );
  expectNear(
    computeLoss((x) => x > 1e-12, interval(0, 1)),
    Math.log(1e12),
    1e-10,
  );
  expect(computeLoss(Math.cos, interval(0, 3))).toBe(Infinity);
  const geometric = naturals({ logWeight: (j) => -j / 100 });
  expect(computeLoss((j) => 1 / (1 + j), geometric)).toBe(Infinity);
  expectGefError(
    () => computeLoss((j) => 1 / (1 + j), geometric, tsallis(0.5)),
    "not-converged",
    /cap the payoffs/,
  );
});

describe("a narrow claim is not lost", () => {
  const openClaimMarket = (outcomes, price) =>
    market({ entropy: shannon(), outcomes, payoff: (x) => x, prices: [price] }).reduce().complete;

  test("wherever it lies among the mass", () => {
    const [waits, counts] = [openClaimMarket(interval(0, Infinity), 100), openClaimMarket(naturals(), 1000)];
    for (let low = 20; low < 200; low += 1.7)
      expectNear(
        waits.price((x) => x > low && x < low + 0.2),
        -Math.exp(-low / 100) * Math.expm1(-0.002),
        1e-9,
        0,
      );
    for (const count of [1500, 2782, 5001])
      expectNear(
        counts.price((j) => j === count),
        (1000 / 1001) ** count / 1001,
        1e-9,
        0,
      );
  });

  test("once it is sold beside a wide one", () => {
    const complete = openClaimMarket(interval(0, 1), 0.5);
    complete.trade((x) => x > 0.3);
    complete.trade((x) => 5 * Number(x > 0.7 && x < 0.702));
    const cost = Math.log(0.3 + 0.698 * Math.E + 0.002 * Math.exp(6));
    expectNear([complete.cost(), complete.collected()], [cost, cost], 1e-10);
  });
});

test("an order under a sparse entropy stops where a price reaches 1, and passes over a θ whose mass escapes", () => {
  const digital = market({ entropy: quadratic(), outcomes: interval(0, 1), payoff: (x) => x > 0.7 });
  for (const quantity of [1000, Infinity])
    expectNear(digital.copy().buy(0, { price: 1, quantity }).filled, 2 / 0.3, 1e-9);
  const line = market({ entropy: quadratic(), outcomes: reals(), payoff, shares: [0, -1] });
  line.buy("square", { price: 10 });
  expectNear(line.price("square"), 10, 1e-9);
});

test("an order up to a digital's payout stops there, whatever is added to every payoff", () => {
  const m = market({ entropy: quadratic(), outcomes: interval(0, 1), payoff: (x) => 1e4 + Number(x < 0.3) });
  expectNear(m.buy(0, { price: 10001, quantity: 100 }).filled, 2 / 0.3, 1e-9);
});

test("a call spread loses most on its shorter flat stretch", () => {
  const spread = (x) => Math.min(0.8, Math.max(x, 0.3));
  const computeLoss = (entropy) =>
    market({ entropy, outcomes: interval(0, 1), payoff: spread }).worstCaseLoss();
  expectNear([computeLoss(shannon()), computeLoss(quadratic())], [-Math.log(0.2), 1 / 0.2 - 1], 1e-12);
});
