// Orders and scores at the edges of what a market can show.
import { choose, market, meanScore, quadratic, shannon, subsets } from "gefkit";
import { expect, test } from "vitest";
import { expectNear } from "../../numerics/test/assertions.ts";

test("a market on 1075 of 2150, whose outcomes are each rarer than any float, costs log C(n, k)", () => {
  const half = market({ entropy: shannon(), outcomes: choose(2150, 1075) });
  const logChoose = Array.from({ length: 1075 }, (_, i) => Math.log((2150 - i) / (i + 1))).reduce(
    (a, b) => a + b,
  );
  expectNear([half.cost(), half.worstCaseLoss()], [logChoose, logChoose], 1e-13);
  expectNear(half.buy(0, { price: 0.9 }).filled, Math.log(9), 1e-13);
});

test("an order up to the ceiling of a linear price fills to where the price gets there", () => {
  const getPrice = ([a, b]) => Math.min(1, Math.max(0, 0.5 + (a - b) / 4));
  const cost = (q) =>
    getPrice(q) * q[0] + (1 - getPrice(q)) * q[1] - getPrice(q) ** 2 - (1 - getPrice(q)) ** 2;
  for (let lead = 0; lead < 3; lead += 0.1) {
    const brier = market({
      cost,
      gradient: (q) => [getPrice(q), 1 - getPrice(q)],
      outcomes: 2,
      shares: [lead, 0],
    });
    expectNear(brier.limitOrder({ bundle: [0, 1], limit: 1, quantity: 100 }).filled, 2 + lead, 1e-8);
  }
});

test("buy takes Infinity for a limit that is not set, so long as one is", () => {
  const lmsr = market({ entropy: shannon(), outcomes: 2 });
  expect(() => lmsr.buy(0, { budget: Infinity, quantity: Infinity })).toThrow("no limit");
  expectNear(lmsr.buy(0, { budget: 1, quantity: Infinity }).filled, Math.log(2 * Math.E - 1), 1e-15);
});

test("a cost's score for a low-probability outcome is right, or throws where its rounding hides the shares", () => {
  const logistic = market({ cost: ([t]) => Math.log1p(Math.exp(t)), payoff: [[0], [1]] });
  expectNear(meanScore(logistic, [1e-6], 1), Math.log(1e-6), 1e-8);
  expect(() => meanScore(logistic, [1e-12], 1)).toThrow("too near an edge");
  const brier = market({ cost: (q) => quadratic().conjugate(q), outcomes: 3 });
  expect(() => meanScore(brier, [1e-12, 0.5 - 1e-12, 0.5], 0)).toThrow("too near an edge");
});

test("meanScore is -Infinity on an outcome that a decided item rules out", () => {
  const decided = market({ entropy: shannon(), outcomes: subsets(2), prices: [1, 0.5] });
  expect(meanScore(decided, [1, 0.7], [1])).toBe(-Infinity);
  expectNear(meanScore(decided, [1, 0.7], [0, 1]), Math.log(0.7), 1e-14);
});

test("replay takes a cost of 0 with whatever rounding it was saved with, and no more", () => {
  const swap = (cost) => [{ bundle: [1, 0] }, { bundle: [-1, 1], cost }];
  const openMarket = () => market({ entropy: shannon({ scale: 3 }), outcomes: 2 });
  for (const cost of [0, -4.7e-17, 2.2e-16])
    expect([...openMarket().replay(swap(cost)).shares()]).toEqual([0, 1]);
  expect(() => openMarket().replay(swap(1e-7))).toThrow("rows[1].cost");
  const worthless = market({ entropy: quadratic(), outcomes: 2, shares: [9, 0] });
  expect([...worthless.replay([{ bundle: [0, 1], cost: 2.3e-33 }]).shares()]).toEqual([9, 1]);
});
