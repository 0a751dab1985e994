import { quadratic, shannon } from "@gefkit/entropy";
import { market } from "@gefkit/market";
import { describe, expect, it } from "vitest";
import { expectNear } from "../../numerics/test/assertions.ts";
import { catchErrorText } from "./checks.ts";

// C(q) = q₂ + x/2 + x²/8 − ½ with x = q₁ − q₂, for |x| ≤ 2.
const openMarket = (ledger?: boolean) =>
  market({ entropy: quadratic(), outcomes: ["yes", "no"], shares: [5, 5], ledger });
function openTradedMarket(ledger?: boolean) {
  const m = openMarket(ledger);
  m.trade({ yes: 1 }, { trader: "ann" });
  m.trade([1, 3], { trader: "bob" });
  m.trade({ yes: -0.5 }, { trader: "ann" });
  return m;
}

describe("settle(outcome)", () => {
  it("gives each trader's profit and the maker's loss", () => {
    const m = openTradedMarket();
    const { holdings, paid } = m.account("ann");
    expectNear(
      [...holdings, paid, m.account("bob").paid, m.collected()],
      [0.5, 0, 0.53125, 2, 2.53125],
      1e-15,
    );
    const { payouts, profits, makerLoss } = m.settle("no");
    expect(payouts).toEqual({ ann: 0, bob: 3 });
    expectNear([profits.ann, profits.bob, makerLoss], [-0.53125, 1, 0.46875], 1e-15);
    expect(catchErrorText(() => m.settle("maybe"))).toMatch(/not an outcome/);
  });

  it("balances when trades are far below the rounding of the shares", () => {
    const m = market({ entropy: shannon(), outcomes: 2, shares: [1e9, 1e9] });
    for (let t = 0; t < 100; t++) m.trade(t % 2 ? [1e-9, 0] : [1e-9, 2e-9]);
    const { profits, makerLoss } = m.settle(0);
    expect(Math.abs(profits.anonymous - makerLoss)).toBeLessThan(1e-20);
  });

  it("takes any string as a trader's name", () => {
    const m = openMarket();
    m.trade([1, 0], { trader: "__proto__" });
    expect(Object.keys(m.settle(0).profits)).toEqual(["__proto__"]);
  });
});

describe("ledger()", () => {
  it("is plain rows, sparse where the trade was", () => {
    expect(
      openTradedMarket()
        .ledger()
        .map(({ trader, bundle }) => [trader, bundle]),
    ).toEqual([
      ["ann", { yes: 1 }],
      ["bob", [1, 3]],
      ["ann", { yes: -0.5 }],
    ]);
  });

  it.each([true, false])("keeps accounts over many pages, looked at or not (ledger: %s)", (ledger) => {
    const m = market({ entropy: shannon({ scale: 100 }), outcomes: 40, ledger });
    const held = [new Float64Array(40), new Float64Array(40)];
    for (let t = 0; t < 3000; t++) {
      const bundle = held[0].map((_, i) => (t % 700 === 699 || i === (t * t) % 37 ? (t % 7) - 3 : 0));
      m.trade(bundle, { trader: `t${t % 2}` });
      held[t % 2] = held[t % 2].map((amount, i) => amount + bundle[i]);
      if (t % 611 === 0) expect(m.copy().account("t0").holdings).toEqual(m.account("t0").holdings);
    }
    expect([m.account("t0").holdings, m.account("t1").holdings]).toEqual(held);
    expect(catchErrorText(() => m.ledger())).toMatch(ledger ? /no error/ : /ledger: true/);
  });
});

describe("replay(rows)", () => {
  it("makes no trade if one row is bad, or comes from another market", () => {
    const [rows, m] = [openTradedMarket().ledger(), openMarket()];
    expect(catchErrorText(() => m.replay([...rows, { bundle: { maybe: 1 } }]))).toMatch(/rows\[3\].bundle/);
    expect(catchErrorText(() => m.replay(rows.slice(1)))).toMatch(/rows\[0\].cost .*opened as the first was/);
    expect([m.shares(), m.ledger(), m.traders()]).toEqual([openMarket().shares(), [], []]);
  });
});

describe("copy()", () => {
  it("goes its own way, books and all", () => {
    const m = openTradedMarket();
    const whatIf = m.copy();
    whatIf.trade([2, 1], { trader: "ann" });
    m.trade([0, 1], { trader: "cy" });
    expect([whatIf.traders(), m.traders()]).toEqual([
      ["ann", "bob"],
      ["ann", "bob", "cy"],
    ]);
    expect([whatIf.ledger()[3].bundle, m.ledger()[3].bundle]).toEqual([[2, 1], { no: 1 }]);
    expect([[...whatIf.shares()], [...m.shares()]]).toEqual([
      [8.5, 9],
      [6.5, 9],
    ]);
    expect(m.account("ann")).toEqual(openTradedMarket().account("ann"));
  });
});
