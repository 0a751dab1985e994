// A market from a user's function gives a result that is right to 1e-6, or throws.
import { GefError, market, meanScore, quadratic } from "@gefkit/gefkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";

const computeSum = (values) => values.reduce((total, x) => total + x, 0);
const computeLogSumExp = (q) => Math.log(computeSum(q.map(Math.exp)));

function expectRightOrError(compute, expected) {
  try {
    expect(compute()).toEqual(expect.closeTo(expected, 5.5));
  } catch (error) {
    if (!(error instanceof GefError)) throw error;
  }
}

describe.each([0, 100, 1e3, 1e5, 1e7, 1e9, 1e16])("with the constant %d", (constant) => {
  const price = Math.E / (Math.E + 2);

  test.each([
    ["cost", (q) => computeLogSumExp(q) + constant],
    ["generator", (p) => computeSum(p.map((mass) => mass * Math.log(mass))) + constant],
  ])("the LMSR's %s gives its price, quote and loss, or throws", (kind, f) => {
    const openMarket = () => market({ [kind]: f, outcomes: 3, shares: [1, 0, 0] });
    if (constant <= 1e5) expect(openMarket().price(0)).toBeCloseTo(price, 6);
    expectRightOrError(() => openMarket().price(0), price);
    expectRightOrError(() => openMarket().quote([-1, 0, 0]), Math.log(3 / (Math.E + 2)));
    expectRightOrError(() => openMarket().worstCaseLoss(), Math.log(Math.E + 2));
  });

  test("noise does not turn the Brier score of a boundary report into -Infinity", () => {
    const cost = (q) => quadratic().conjugate(q) + constant;
    expectRightOrError(() => meanScore(market({ cost, outcomes: 3 }), [0, 0.4, 0.6], 0) + constant, -0.52);
  });
});

describe("worstCaseLoss", () => {
  test("is not Infinity where the cost overflows, or approaches its limit slowly", () => {
    const payoff = Array.from({ length: 500 }, (_, i) => [i + 1]);
    const overflowing = ([x]) => computeLogSumExp(payoff.map(([v]) => v * x));
    expectRightOrError(() => market({ cost: overflowing, payoff }).worstCaseLoss(), Math.log(500));
    const slow = ([a, b]) => Math.max(a, b) + 50 * (1 + Math.abs(a - b)) ** -0.01;
    expectRightOrError(() => market({ cost: slow, dimension: 2 }).worstCaseLoss(), 50);
  });

  test("is Infinity where the loss grows logarithmically", () => {
    const cost = ([a, b]) => Math.max(a, b) - Math.log(2 + Math.abs(a - b));
    expect(market({ cost, dimension: 2 }).worstCaseLoss()).toBe(Infinity);
  });
});

test("on the cost max(q), prices split ties among the leaders, and an order fills up to the kink", async () => {
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 2 }), { minLength: 2, maxLength: 6 }), (shares) => {
      const kinked = market({ cost: (q) => Math.max(...q), dimension: shares.length, shares });
      const top = Math.max(...shares);
      expect(computeSum(kinked.prices().filter((_, i) => shares[i] === top))).toBeCloseTo(1, 7);
      expect(kinked.limitOrder({ bundle: 0, limit: 0.5, quantity: 3 }).filled).toBeCloseTo(
        top - shares[0],
        6,
      );
    }),
    { numRuns: 20 },
  );
});
