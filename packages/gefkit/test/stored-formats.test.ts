// Files that a release wrote. They must open, whole, in every later release: never regenerate them.
import { choose, interval, market, shannon, tsallis } from "gefkit";
import { expect, test } from "vitest";
import ledgers from "./ledgers-v1.json" with { type: "json" };

const payoff = [
  [1, 0, 0],
  [0, 1, 2],
  [2, 2, 1],
  [0, 3, 0],
];
const marketOptions = {
  lmsr: { entropy: shannon({ scale: 100 }), outcomes: ["yes", "no", "void"] },
  table: { entropy: tsallis(1.5, { scale: 10 }), payoff },
  line: { entropy: shannon({ scale: 50 }), outcomes: interval(0, 1), payoff: (x) => [x, x * x, x > 0.7] },
  choose: { entropy: shannon({ scale: 5 }), outcomes: choose(3, 2) },
  cost: { cost: (q) => 20 * Math.log(q.reduce((total, x) => total + Math.exp(x / 20), 0)), dimension: 3 },
};

test.each(Object.entries(ledgers))("the version 1 ledger %s replays to its saved state", (name, saved) => {
  const replayed = market(marketOptions[name]).replay(saved.ledger);
  const state = [...replayed.prices(), replayed.account("a").paid, replayed.collected()];
  expect(state).toEqual(saved.state.map((value) => expect.closeTo(value, 9)));
  expect(replayed.ledger()).toMatchObject(saved.ledger.map(({ trader, bundle }) => ({ trader, bundle })));
});
