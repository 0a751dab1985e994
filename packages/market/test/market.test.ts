import { burg, type Entropy, quadratic, shannon, tsallis } from "@gefkit/entropy";
import { isMarket, type Market, market } from "@gefkit/market";
import { family } from "gefkit";
import { describe, expect, it } from "vitest";
import { expectNear } from "../../numerics/test/assertions.ts";
import { catchErrorText, computeSum } from "./checks.ts";

const createLmsr = (shares = [0, 0], scale = 100) =>
  market({ entropy: shannon({ scale }), outcomes: ["yes", "no"], shares });
const getState = (m: Market) => [m.shares(), m.prices(), m.ledger(), m.traders(), m.collected()];

describe("quote(bundle) in an LMSR", () => {
  // Adding one of everything makes a bundle dense, and raises its cost by exactly 1.
  it("reproduces Pennock's example, sparse or dense", () => {
    expect(createLmsr().quote({ yes: 10 })).toBeCloseTo(5.12, 2);
    expect(createLmsr([50, 10]).quote({ yes: -10 })).toBeCloseTo(-5.87, 2);
    expect(createLmsr().quote([11, 1]) - 1).toBeCloseTo(5.12, 2);
  });

  it("costs the same with 80000 of each outstanding", () => {
    expectNear(createLmsr([80000, 80000]).quote([10, 0]), 5.12494795136, 1e-12);
    expectNear(createLmsr([80000, 80000]).quote([11, 1]), 6.12494795136, 1e-12);
    expect(createLmsr([1e17, 1e17]).quote([10, 0])).toBe(createLmsr().quote([10, 0]));
  });

  it("charges for a long shot", () => {
    expectNear(createLmsr([5000, 0]).quote({ no: 1 }), 1.938425823560111e-22, 1e-13, 0);
    expectNear(createLmsr([100_000, 0]).quote({ no: 100_000 }), 100 * Math.LN2, 1e-14);
  });

  it("pays at most b log 2 for a huge sale, and charges for a huge purchase", () => {
    expectNear(createLmsr().quote({ yes: -1e12 }), -100 * Math.LN2, 1e-14);
    expectNear(createLmsr().quote([-1e12, 1e-30]), -100 * Math.LN2, 1e-14);
    expectNear(createLmsr([5000, 0]).quote({ yes: -1e12 }), -5000, 1e-15);
    expectNear(createLmsr().quote({ yes: 1e12 }), 1e12 - 100 * Math.LN2, 1e-15);
  });

  it("keeps its digits for a tiny trade", () => {
    expectNear(createLmsr([80000, 80000]).quote({ yes: 1e-200 }), 0.5e-200, 1e-15, 0);
  });
});

describe("market(options)", () => {
  it("names securities by outcome, by list, or by a payoff's record", () => {
    expect(createLmsr().securities).toEqual(["yes", "no"]);
    const payoff = (face: number) => ({ even: face % 2 === 0, face });
    const die = market({ entropy: shannon(), outcomes: [1, 2, 3, 4, 5, 6], payoff });
    expect([die.securities, die.dimension, isMarket(die), isMarket(die.family)]).toEqual([
      ["even", "face"],
      2,
      true,
      false,
    ]);
    expectNear([die.price("even"), die.price(1), die.price({ even: 2, face: -1 })], [0.5, 3.5, -2.5], 1e-15);
    expect(market({ entropy: shannon(), payoff: [[0], [1]], securities: ["up"] }).securities).toEqual(["up"]);
  });

  it("takes a family, whose member is the market's", () => {
    const die = family({ entropy: shannon(), outcomes: [1, 2, 3, 4, 5, 6], statistic: (face) => [face] });
    const m = market({ family: die, prices: [4.5] });
    expect(m.family).toBe(die);
    expectNear(m.shares(), [0.37104894], 1e-8);
    expectNear(
      m.distribution(),
      [0.05435317, 0.07877155, 0.11415998, 0.1654468, 0.23977444, 0.34749407],
      1e-8,
    );
    expect(m.member().distribution).toEqual(m.distribution());
    expectNear(m.cost([0]), Math.log(6), 1e-15);
  });

  it("opens at prices of 0 under a sparse entropy only", () => {
    expectNear(
      market({ entropy: quadratic(), outcomes: 3, prices: [0.75, 0.25, 0] }).prices(),
      [0.75, 0.25, 0],
      1e-15,
    );
    for (const options of [
      { outcomes: 2, prices: [1, 0] },
      { payoff: [[0], [1], [2]], prices: [2] },
    ])
      expect(catchErrorText(() => market({ entropy: shannon(), ...options }))).toMatch(
        /^bad-input: prices .*no finite.*quadratic/,
      );
  });

  it("refuses prices that allow an arbitrage, or that no shares can show", () => {
    const openMarket = (entropy: Entropy, prices: number[]) => () =>
      market({ entropy, outcomes: prices.length, prices });
    expect(catchErrorText(openMarket(shannon(), [0.6, 0.6]))).toMatch(
      /^mean-outside-hull: prices .*arbitrage/,
    );
    expect(
      catchErrorText(() =>
        market({ entropy: tsallis(10), outcomes: 3, shares: [1e3, 1e3, 1e3] }).moveTo({
          mean: [0.97, 0.01, 0.02],
        }),
      ),
    ).toMatch(/^not-converged: belief asks/);
  });

  it("sets the scale from a loss budget, at the opening prices", () => {
    const even = market({ entropy: shannon({ scale: 3 }), outcomes: 2, lossBudget: 10 });
    expectNear(even.quote([15.8496250072, 0]), 10, 1e-11);
    const skew = market({ entropy: shannon(), outcomes: 2, prices: [0.9, 0.1], lossBudget: 10 });
    expectNear(skew.prices(), [0.9, 0.1], 1e-15);
    skew.trade([0, 1e4]);
    expectNear(skew.settle(1).makerLoss, 10, 1e-12);
  });

  it.each([
    [{ entropy: burg(), outcomes: 2, lossBudget: 1 }, /worst-case loss is Infinity/],
    [{ entropy: shannon(), outcomes: 2, lossBudget: 1, shares: [1, 0] }, /open at prices/],
    [{ entropy: shannon(), outcomes: 2, prices: [0.5, 0.5], shares: [1, 0] }, /give one/],
    [{ entropy: shannon(), outcomes: 2, shares: [1, Number.NaN] }, /shares\[1\] is NaN/],
    [{ entropy: shannon(), outcomes: 2, liquidity: 3 }, /no option "liquidity"/],
    [{ entropy: shannon() }, /table as payoff/],
    [undefined, /takes an object/],
  ])("rejects bad options, and names the fix (%#)", (options, message) => {
    expect(catchErrorText(() => market(options as never))).toMatch(message);
  });

  it("shares no array with its caller", () => {
    const [shares, bundle] = [Float64Array.of(1, 2), Float64Array.of(3, 4)];
    const m = market({ entropy: quadratic({ scale: 9 }), outcomes: 2, shares });
    m.trade(bundle);
    const before = structuredClone([getState(m), m.distribution(), m.account()]);
    for (const x of [shares, bundle, m.shares(), m.prices(), m.distribution(), m.account().holdings])
      x.fill(7);
    expect([getState(m), m.distribution(), m.account()]).toEqual(before);
  });
});

describe("trade(bundle)", () => {
  it("takes a bundle by name, by index or in full, at one cost", () => {
    const costs = [{ no: 7 }, { 1: 7 }, { no: 3, 1: 4 }, [0, 7]].map(
      (bundle) => createLmsr([3, 1]).trade(bundle as never).cost,
    );
    expect(new Set(costs).size).toBe(1);
  });

  it.each([
    [{ maybe: 1 }, /"maybe".*"yes", "no"/],
    [[1], /length 1/],
    [[1, Number.NaN], /bundle\[1\] is NaN/],
    [{ yes: "3" }, /bundle.yes is "3"/],
    [{ yes: 1e308 }, /overflow/],
    [[1e308, 1], /overflow/],
    [{ no: -1e308, 1: -1e308 }, /overflow/],
  ])("changes nothing when refused (%#)", (bundle, message) => {
    const m = createLmsr();
    m.trade({ yes: 1e308 });
    const before = getState(m);
    expect(catchErrorText(() => m.trade(bundle as never, { trader: "ann" }))).toMatch(message);
    expect(getState(m)).toEqual(before);
  });

  it("names the bad entry of a long typed bundle", () => {
    const bundle = new Float64Array(100).fill(1).fill(Infinity, 70, 71);
    expect(catchErrorText(() => market({ entropy: shannon(), outcomes: 100 }).trade(bundle))).toMatch(
      /bundle\[70\]/,
    );
  });

  it("refuses a state whose payouts overflow, though its shares do not", () => {
    const m = market({ entropy: shannon(), payoff: [[0], [1e10]] });
    m.trade([1e298]);
    const before = getState(m);
    expect(catchErrorText(() => m.trade([1e298]))).toMatch(/overflow/);
    expect(getState(m)).toEqual(before);
  });

  it("changes nothing when a callback throws or trades, and lets it look", () => {
    const base = shannon();
    let meddle: (() => unknown) | undefined;
    const argmax = (q: ArrayLike<number>) => {
      const now = meddle;
      meddle = undefined;
      now?.();
      return base.argmax(q);
    };
    const m = market({ entropy: { ...base, argmax }, outcomes: 2 });
    const before = getState(m);
    meddle = () => {
      throw new RangeError("mine");
    };
    expect(() => m.trade([1, 2])).toThrow(RangeError);
    meddle = () => m.trade([5, 6]);
    expect(catchErrorText(() => m.trade([1, 2]))).toMatch(/callback traded/);
    expect(getState(m)).toEqual(before);
    meddle = () => m.quote([5, 6]);
    m.trade([1, 2]);
    expect([[...m.shares()], m.ledger()[0].bundle]).toEqual([
      [1, 2],
      [1, 2],
    ]);
  });
});

describe("worstCaseLoss()", () => {
  it("is b log 2 for an even LMSR, and grows as the prices leave it", () => {
    expectNear(createLmsr().worstCaseLoss(), 100 * Math.LN2, 1e-15);
    expectNear(createLmsr([80000 + 100 * Math.log(3), 80000]).worstCaseLoss(), 100 * Math.log(4), 1e-12);
  });

  it("counts outcomes that the securities cannot tell apart as one", () => {
    expectNear(market({ entropy: shannon(), payoff: [[0], [0], [1], [1]] }).worstCaseLoss(), Math.LN2, 1e-15);
  });
});

describe("reduce()", () => {
  it("keeps today's distribution to the last bit, under offset payoffs and many shares", () => {
    const payoff = [
      [1e9, 1],
      [1e9 + 1, 1],
      [1e9 + 3, 1],
    ];
    const m = market({ entropy: tsallis(1.5), outcomes: ["a", "b", "c"], payoff, shares: [0.1, 1e15] });
    const { complete, lift } = m.reduce();
    expect(complete.prices()).toEqual(m.distribution());
    expect([complete.securities, [...lift({ 1: 2 })]]).toEqual([
      ["a", "b", "c"],
      [2, 2, 2],
    ]);
  });

  it("gives an independent market, even from a complete one", () => {
    const m = createLmsr([3, 1]);
    m.reduce().complete.trade([5, 7]);
    expect([...m.shares()]).toEqual([3, 1]);
  });

  it("builds no n × n table, and allows outcomes with one label", () => {
    const outcomes = Array.from({ length: 100_000 }, (_, i) => i % 7);
    const { complete } = market({ entropy: quadratic(), outcomes, payoff: (x) => x }).reduce();
    complete.trade({ 99999: 1 });
    expectNear(computeSum(complete.prices()), 1, 1e-11);
  });
});
