import { quadratic, shannon } from "@gefkit/entropy";
import {
  arbitrageBounds,
  bidAsk,
  findLmsrMeasure,
  liftMarket,
  market,
  priceClaim,
  reducesTo,
  replicate,
} from "@gefkit/market";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createEntropyArbitrary, createVectorArbitrary, registry } from "../../entropy/test/registry.ts";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

const computeSum = (x) => x.reduce((a, b) => a + b);
const computeDot = (x, y) => computeSum(Array.from(x, (entry, i) => entry * y[i]));
const coin = [[0], [1]];
const grid = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
  [2, 1],
];
const computeSquaredNorm = (v) => computeDot(v, v) / 2;

describe.each(registry)("under $name", (entry) => {
  test("a claim's price is within its bounds, which the hedges enforce", () =>
    fc.assert(
      fc.property(
        createEntropyArbitrary(entry, 5),
        createVectorArbitrary(2),
        createVectorArbitrary(5),
        (entropy, shares, claim) => {
          const m = market({ entropy, payoff: grid, shares });
          const { lower, upper, subhedge, superhedge } = arbitrageBounds(m, claim);
          expect(priceClaim(m, claim)).toBeGreaterThanOrEqual(lower - 1e-10);
          expect(priceClaim(m, claim)).toBeLessThanOrEqual(upper + 1e-10);
          for (const [sign, { bundle, cash }, bound] of [
            [-1, subhedge, lower],
            [1, superhedge, upper],
          ]) {
            expectNear(cash + computeDot(bundle, m.prices()), bound, 1e-10);
            for (const [i, row] of grid.entries())
              expect(sign * (cash + computeDot(bundle, row) - claim[i])).toBeGreaterThan(-1e-10);
          }
        },
      ),
      { numRuns: 6 },
    ));
});

describe("reducesTo", () => {
  const cost = ([t]) => 7 + Math.log(1 + Math.exp(t));

  test("finds the reduction up to a constant, as evidence", () => {
    const m = market({ cost, payoff: coin, shares: [1] });
    const { verdict, basis, constant, complete, lift } = reducesTo(
      m,
      market({ entropy: shannon(), outcomes: 2 }),
    );
    expect([verdict, basis]).toEqual(["holds", "evidence"]);
    expectNear([constant, complete.quote(lift([2]))], [7, cost([3]) - cost([1])], 1e-14);
  });

  test("a market's own entropy is a proof", () => {
    const entropy = quadratic();
    expect(reducesTo(market({ entropy, payoff: grid }), entropy).basis).toBe("proof");
  });

  test("gives the θ at which a quadratic market and the LMSR disagree", () => {
    const m = market({ entropy: quadratic(), payoff: coin });
    const { theta, cost, completeCost } = reducesTo(m, shannon()).counterexample;
    expectNear([cost, completeCost], [m.quote(theta), Math.log((1 + Math.exp(theta[0])) / 2)], 1e-14);
    expect(Math.abs(cost - completeCost)).toBeGreaterThan(0.01);
  });

  test("tries the current shares, where samples might never land", () => {
    const computeBumpedCost = ([t]) => cost([t]) + 1e-3 * Math.exp(-1e4 * (t - 300) ** 2);
    const { counterexample } = reducesTo(
      market({ cost: computeBumpedCost, payoff: coin, shares: [300] }),
      shannon(),
    );
    expect([...counterexample.theta]).toEqual([300]);
  });

  test("sees a scale that is off by a millionth, and rejects other outcomes", () => {
    const m = market({ cost, payoff: coin });
    expect(reducesTo(m, shannon({ scale: 1 + 1e-6 })).verdict).toBe("fails");
    expectGefError(
      () => reducesTo(m, market({ entropy: shannon(), outcomes: 3 })),
      "bad-input",
      /3 outcomes/,
    );
  });
});

describe("findLmsrMeasure", () => {
  test("recovers a scale and a measure from the cost alone", () => {
    const cost = ([t]) => 5 * Math.log((1 + Math.exp(t / 5)) ** 2 * (1 + 2 * Math.exp(t / 5)));
    const { scale, measure } = findLmsrMeasure(market({ cost, payoff: [[0], [1], [2], [3]] }));
    expectNear([scale, ...measure], [5, 1 / 12, 4 / 12, 5 / 12, 2 / 12], 1e-9);
  });

  test("recovers a complete market's, and finds none for a quadratic one", () => {
    const { scale, measure } = findLmsrMeasure(
      market({ cost: ([a, b]) => Math.log(Math.exp(2 * a) + 3 * Math.exp(2 * b)) / 2, dimension: 2 }),
    );
    expectNear([scale, ...measure], [0.5, 0.25, 0.75], 1e-9);
    expect(findLmsrMeasure(market({ generator: computeSquaredNorm, payoff: grid }))).toEqual({
      verdict: "inconclusive",
    });
  });
});

describe("liftMarket", () => {
  test("θ²/2 leaves the hull, and the bundle given earns whatever happens", () => {
    const m = market({ cost: computeSquaredNorm, payoff: coin, shares: [2] });
    const { theta, bundle, profit } = liftMarket(m).counterexample;
    expect([...theta]).toEqual([2]);
    expect(profit).toBeGreaterThan(0.1);
    expectNear(Math.min(0, bundle[0]) - m.quote(bundle), profit, 1e-14);
    expect(liftMarket(market({ cost: computeSquaredNorm, payoff: coin })).verdict).toBe("fails");
  });

  test("v²/2 on [0, 1] lifts to a market that charges 3/2 at θ = 2", () => {
    const { complete, lift } = liftMarket(market({ generator: computeSquaredNorm, payoff: coin }));
    expectNear(complete.quote(lift([2])), 1.5, 1e-14);
  });

  test.each([
    ["cost", { cost: ([a, b]) => Math.log(computeSum(grid.map(([x, y]) => Math.exp(a * x + b * y)))) }],
    ["generator", { generator: computeSquaredNorm }],
  ])("the lift of a %s makes the same trades at the same costs", async (_, options) => {
    const m = market({ ...options, payoff: grid, shares: [0.4, 0.2] });
    const { complete, lift } = liftMarket(m, { runs: 20 });
    await fc.assert(
      fc.property(
        createVectorArbitrary(2),
        (bundle) => void expectNear(complete.quote(lift(bundle)), m.quote(bundle), 1e-11),
      ),
      { numRuns: 5 },
    );
    expectNear(
      [0, 1].map((j) =>
        computeDot(
          complete.prices(),
          grid.map((row) => row[j]),
        ),
      ),
      m.prices(),
      1e-9,
    );
    // A claim that the securities do not span trades at its no-arbitrage bounds.
    const { lower, upper } = arbitrageBounds(m, [0, 0, 0, 1, 0]);
    expectNear(Object.values(bidAsk(complete, 3)), [lower, upper], 1e-7);
  });
});

describe("claims", () => {
  test("replicate finds the portfolio, whatever the columns' units and repeats", () => {
    const m = market({
      entropy: shannon(),
      outcomes: [2001, 2002, 2003, 2004],
      payoff: (y) => [y, 2 * y + 1, 1e-9 * (y % 2)],
    });
    const claim = (y) => 3 * (y - 2000) + 5 * (y % 2);
    const { replicable, bundle, cash } = replicate(m, claim);
    expect(replicable).toBe(true);
    for (const y of [2001, 2002, 2003, 2004])
      expectNear(cash + computeDot(bundle, m.family.statistic(y)), claim(y), 1e-11);
  });

  test("replicate gives the residual of a butterfly, which a generator's market cannot price", () => {
    const m = market({ generator: computeSquaredNorm, payoff: [[-1], [0], [1]] });
    const { replicable, bundle, cash, residual } = replicate(m, { 1: 3 });
    expect(replicable).toBe(false);
    expectNear([...bundle, cash, ...residual], [0, 1, -1, 2, -1], 1e-15);
    expectNear(priceClaim(m, [1, 2, 3]), 2, 1e-14);
    expectGefError(() => priceClaim(m, [0, 3, 0]), "bad-input", /arbitrageBounds/);
  });

  test("a constant payoff replicates only cash", () => {
    const { cash, residual } = replicate(market({ entropy: shannon(), payoff: [[2], [2]] }), [1, 3]);
    expectNear([cash, ...residual], [2, -1, 1], 1e-15);
  });

  test.each([
    [
      [[-2], [2], [-2], [0], [3], [4]],
      [-0.75],
      [3, 4, -1, 7, -3, 5],
      [-1.143815470081888, 3.719077350409439],
    ],
    [
      [
        [2, -1],
        [-1, 0],
        [4, 4],
        [-1, 1],
        [-3, 5],
        [5, 0],
        [1, 1],
      ],
      [0.75, -0.5],
      [6, -4, 2, 7, 4, 3, -5],
      [1.9500568416639572, 3.493074350293412],
    ],
  ])("arbitrageBounds agrees with scipy's linprog (%#)", (payoff, shares, claim, bounds) => {
    const { lower, upper } = arbitrageBounds(market({ entropy: shannon(), payoff, shares }), claim);
    expectNear([lower, upper], bounds, 1e-13);
  });

  test("prices outside the hull have no bounds", () => {
    expectGefError(
      () => arbitrageBounds(market({ cost: computeSquaredNorm, payoff: coin, shares: [2] }), [0, 1]),
      "mean-outside-hull",
      /outside/,
    );
  });
});
