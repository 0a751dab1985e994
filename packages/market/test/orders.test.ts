import { quadratic, shannon } from "@gefkit/entropy";
import { market } from "@gefkit/market";
import { describe, expect, it } from "vitest";
import { expectNear } from "../../numerics/test/assertions.ts";
import { catchErrorText } from "./checks.ts";

const outcomes = ["yes", "no"];
const createLmsr = (scale = 100) => market({ entropy: shannon({ scale }), outcomes });
const createBrierMarket = () => market({ entropy: quadratic(), outcomes }); // the price of yes is ½ + (q₁ − q₂)/4
const computeLogit = (p: number) => Math.log(p / (1 - p));

describe("buy(security, limits)", () => {
  it("reproduces Zeitgeist's figure for a budget, and never overspends", () => {
    const { filled, cost } = createLmsr(14.4269504088).buy("yes", { budget: 10 });
    expectNear(filled, 15.8496250072, 1e-11);
    expectNear(cost, 10, 1e-15);
    expect(cost).toBeLessThanOrEqual(10);
  });

  it.each([1e-200, 1e-9, 1e12])("spends a budget of %d to the last digits", (budget) => {
    for (const m of [createLmsr(), createBrierMarket()])
      expectNear(m.buy(0, { budget }).cost, budget, 1e-14, 0);
  });

  it("stops at the first limit that it meets", () => {
    expectNear(
      createLmsr().buy("yes", { price: 0.8, budget: 1e3, quantity: 1e3 }).filled,
      100 * computeLogit(0.8),
      1e-14,
    );
    expect(createLmsr().buy("yes", { price: 0.8, budget: 1e3, quantity: 10 }).filled).toBe(10);
    expectNear(createLmsr().buy("yes", { price: 0.8, budget: 5, quantity: 1e3 }).cost, 5, 1e-14);
    expectNear(createLmsr().buy("yes", { price: 1, budget: 5 }).cost, 5, 1e-14);
  });

  it("lifts a price that has underflowed", () => {
    const m = market({ entropy: shannon(), outcomes, shares: [0, 1e6] });
    expectNear(m.buy("yes", { price: 0.75 }).filled, 1e6 + Math.log(3), 1e-15);
  });

  it("reaches a price of 1 under a sparse entropy, and buys no more than that takes", () => {
    expectNear(createBrierMarket().buy("yes", { price: 1 }).filled, 2, 1e-14);
    expectNear(createBrierMarket().buy("yes", { price: 1, quantity: 50 }).filled, 2, 1e-14);
  });

  it("refuses an order that would never end", () => {
    expect(catchErrorText(() => createLmsr().buy("yes", { price: 1 }))).toMatch(/no finite.*steep.*below 1/);
    expect(catchErrorText(() => createBrierMarket().buy("yes", { price: 1.5 }))).toMatch(/never passes 1/);
    expect(catchErrorText(() => createLmsr().buy({ yes: -1 }, { budget: 1 }))).toMatch(/never passes 0/);
    const sure = market({ entropy: shannon({ measure: [1, 0] }) });
    expect(catchErrorText(() => sure.buy(1, { price: 0.5 }))).toMatch(/never passes 0/);
    expect(catchErrorText(() => sure.buy({ 0: -1 }, { price: -0.5 }))).toMatch(/never passes -1/);
    expect(catchErrorText(() => createLmsr().buy("yes", {}))).toMatch(/no limit/);
    expect(catchErrorText(() => createLmsr().buy("yes", { budget: -1 }))).toMatch(/budget is -1/);
  });
});

describe("limitOrder({ bundle, limit, quantity })", () => {
  it("fills b(logit π − logit p) of an event in an LMSR, or the quantity, or nothing", () => {
    const order = (limit: number, quantity: number) =>
      market({ entropy: shannon({ scale: 10 }), outcomes: 5 }).limitOrder({
        bundle: [1, 0, 1, 0, 0],
        limit,
        quantity,
      });
    expectNear(order(0.7, Infinity).filled, 10 * (computeLogit(0.7) - computeLogit(0.4)), 1e-14);
    expectNear(order(0.7, 100).cost, 10 * Math.LN2, 1e-14);
    expect([order(0.7, 2).filled, order(0.3, 2)]).toEqual([2, { filled: 0, cost: 0 }]);
    expect(createLmsr().limitOrder({ bundle: "yes", limit: 1, quantity: 1e6 }).filled).toBe(1e6);
  });

  it("sells down to a price when bundle and limit are negated", () => {
    const m = createBrierMarket();
    const { filled, cost } = m.limitOrder({ bundle: { yes: -1 }, limit: -0.25, quantity: 9, trader: "ann" });
    expectNear([filled, cost, ...m.account("ann").holdings], [1, -0.375, -1, 0], 1e-14);
  });
});

describe("moveTo(belief)", () => {
  it("buys only the underpriced side of a complete market, however many shares are out", () => {
    const m = market({ entropy: shannon({ scale: 100 }), outcomes, shares: [80000, 80000] });
    const { bundle, cost } = m.moveTo({ distribution: { yes: 0.75, no: 0.25 } });
    expectNear([...bundle, cost], [100 * Math.log(3), 0, 100 * Math.LN2], 1e-14);
  });

  it("takes an incomplete market to a distribution's mean", () => {
    const m = market({ entropy: quadratic(), outcomes: ["low", "mid", "high"], payoff: [[0], [1], [2]] });
    m.moveTo({ distribution: { low: 0.25, high: 0.75 } });
    expectNear(m.distribution(), [1 / 12, 4 / 12, 7 / 12], 1e-9);
  });

  it("refuses certainty under a steep entropy, and a belief that is none", () => {
    const m = createLmsr();
    expect(catchErrorText(() => m.moveTo({ distribution: { yes: 1 } }))).toMatch(
      /belief .*no finite.*move it a little inside/,
    );
    expect(catchErrorText(() => m.moveTo({ distribution: [0.5, 0.6] }))).toMatch(
      /belief.distribution sums to 1.1/,
    );
    expect(catchErrorText(() => m.moveTo({ mean: [1.5, -0.5] }))).toMatch(
      /^mean-outside-hull: belief .*"no"/,
    );
    expect(catchErrorText(() => m.moveTo({} as never))).toMatch(/a mean or a distribution/);
    expect(m.ledger()).toEqual([]);
  });
});

it("limitOrder takes its trader in the order, or after it as trade does", () => {
  const createLmsr = market({ entropy: shannon(), outcomes: ["yes", "no"] });
  createLmsr.limitOrder({ bundle: { yes: 1 }, limit: 0.6, quantity: 9, trader: "ann" });
  createLmsr.limitOrder({ bundle: { yes: 1 }, limit: 0.7, quantity: 9 }, { trader: "bob" });
  expect(createLmsr.traders()).toEqual(["ann", "bob"]);
});
