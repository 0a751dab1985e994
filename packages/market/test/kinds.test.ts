// The calls of an entropy's market, on markets made from a cost or a generator.
import { quadratic, shannon } from "@gefkit/entropy";
import {
  bidAsk,
  budgetLimitedTrader,
  exponentialUtilityTrader,
  liftMarket,
  market,
  riskNeutralTrader,
  simulate,
} from "@gefkit/market";
import { describe, expect, it } from "vitest";
import { expectNear } from "../../numerics/test/assertions.ts";
import { catchErrorText, computeDot, computeSum } from "./checks.ts";

const computeLogSumExp = (q: ArrayLike<number>) => Math.log(computeSum(Array.from(q, Math.exp)));
const payoff = [
  [0, 0],
  [1, 0],
  [0, 1],
  [2, 1],
];
const computeTableCost = (q: Float64Array) => computeLogSumExp(payoff.map((row) => computeDot(row, q)));
const squared = {
  generator: (v: Float64Array) => computeDot(v, v),
  gradient: (v: Float64Array) => v.map((x) => 2 * x),
};
const distribution = [0.4, 0.3, 0.2, 0.1];

describe.each([
  ["a cost", { cost: computeLogSumExp, outcomes: 4 }, { entropy: shannon(), outcomes: 4 }],
  ["a cost on a table", { cost: computeTableCost, payoff }, { entropy: shannon(), payoff }],
  ["a generator", { ...squared, outcomes: 4 }, { entropy: quadratic(), outcomes: 4 }],
])("a market from %s, like its entropy's,", (_, own, builtIn) => {
  it("moves to a distribution by the same bundle", () => {
    const [got, want] = [market(own), market(builtIn)].map((m) => m.moveTo({ distribution }));
    expectNear([...got.bundle, got.cost], [...want.bundle, want.cost], 1e-9);
  });

  it("sells an exponential-utility trader the same bundle, once", () => {
    const ann = exponentialUtilityTrader({ name: "ann", belief: { distribution }, riskAversion: 2 });
    const { market: end, rounds } = simulate(market(own), [ann]);
    expectNear(end.shares(), ann.propose(market(builtIn)) as Float64Array, 1e-7);
    expect(rounds).toBe(2);
  });

  it("takes its scale from a loss budget", () => {
    const prices = "payoff" in own ? [0.5, 0.3] : distribution;
    const [got, want] = [own, builtIn].map((options) => market({ ...options, prices, lossBudget: 50 }));
    expectNear(
      [got.worstCaseLoss(), got.quote({ 1: 20 }), ...got.prices()],
      [50, want.quote({ 1: 20 }), ...prices],
      1e-8,
    );
  });
});

describe("a market from a cost or a generator", () => {
  it("implies a distribution only if it is complete", () => {
    expectNear(
      market({ cost: computeLogSumExp, outcomes: 2, shares: [Math.log(3), 0] }).distribution(),
      [0.75, 0.25],
      1e-11,
    );
    const m = market({ cost: computeTableCost, payoff });
    expect(catchErrorText(() => m.distribution())).toMatch(/distribution\(\).*arbitrageBounds/);
    const ann = exponentialUtilityTrader({ name: "ann", belief: { mean: [0.5, 0.3] }, riskAversion: 1 });
    expect(catchErrorText(() => ann.propose(m))).toMatch(/give belief.distribution/);
  });

  it("sells up to a price of 1 if it is sparse, and stops there", () => {
    const m = market({ ...squared, outcomes: 2 });
    expectNear(
      [m.copy().buy(0, { price: 1 }).filled, m.buy(0, { price: 1, quantity: 9 }).filled],
      [2, 2],
      1e-8,
    );
    expect(
      catchErrorText(() => market({ cost: computeLogSumExp, outcomes: 2 }).buy(0, { price: 1 })),
    ).toMatch(/steep/);
  });

  it("fills nothing of an order whose limit is below the ask", () => {
    const m = market({ cost: (q) => Math.max(...q), outcomes: 3 });
    expect([m.buy(0, { price: 0.5 }), m.ledger().length]).toEqual([{ filled: 0, cost: 0 }, 0]);
  });

  it("keeps a trader's budget on every outcome, though its prices stay away from them", () => {
    const m = market({ cost: (q) => 0.7 * computeLogSumExp(q) + 0.15 * computeSum(q), outcomes: 2 });
    m.trade(budgetLimitedTrader({ name: "ann", belief: { mean: [0.8, 0.2] }, budget: 0.02 }).propose(m));
    expectNear(m.settle(1).makerLoss, -0.02, 1e-10);
  });

  it("comes to rest on a kink, with the belief between bid and ask", () => {
    const lifted = liftMarket(market({ ...squared, payoff }));
    const ann = riskNeutralTrader({ name: "ann", belief: { distribution } });
    const { market: end } = simulate(lifted.complete, [ann], { rounds: 3 });
    expect(end.ledger()).toHaveLength(1);
    const { bid, ask } = bidAsk(end, 0);
    // The mean is (0.5, 0.3), so outcome 0 has a mass between 0.2 and 0.7.
    expectNear([bid, ask], [0.2, 0.7], 1e-7);
  });
});
