import { burg, quadratic, shannon } from "@gefkit/entropy";
import { subsets } from "@gefkit/family-combinatorial";
import { compareMarkets, liftMarket, market } from "@gefkit/market";
import { expect, test } from "vitest";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

test("compareMarkets matches the budget, and says where it cannot", () => {
  const [log, brier, unbounded] = compareMarkets({
    outcomes: 2,
    entropies: { log: shannon(), brier: quadratic(), burg: burg() },
    lossBudget: 100,
    belief: { distribution: [0.75, 0.25] },
  });
  const b = 100 / Math.LN2;
  const information = 0.75 * Math.log(1.5) + 0.25 * Math.log(0.5);
  expectNear(
    [log.scale, log.depth[0], log.expectedLoss, log.entropy.worstCaseLoss(2)],
    [b, 4 * b, b * information, 100],
    1e-13,
  );
  expectNear([brier.scale, brier.depth[1], brier.expectedLoss], [200, 800, 25], 1e-13);
  expect(unbounded).toMatchObject({ name: "burg", matched: false, worstCaseLoss: Infinity });
  const [row] = compareMarkets({ payoff: [[0], [0], [1], [1]], entropies: [shannon()], lossBudget: 100 });
  expectNear([row.scale, row.depth[0]], [b, 4 * b], 1e-13);
});

test("compareMarkets takes costs and generators", () => {
  const [log, kinked, brier] = compareMarkets({
    outcomes: 2,
    costs: { log: ([a, b]) => Math.log(Math.exp(a) + Math.exp(b)), kinked: (q) => Math.max(...q) },
    generators: [{ generator: ([x, y]) => x * x + y * y, gradient: (v) => v.map((x) => 2 * x) }],
    lossBudget: 100,
    belief: { distribution: [0.75, 0.25] },
  });
  const b = 100 / Math.LN2;
  expectNear([log.scale / b, log.depth[0] / b], [1, 4], 1e-7);
  expectNear([brier.scale / 200, brier.depth[0] / 800, brier.expectedLoss / 25], [1, 1, 1], 1e-7);
  expect([kinked.matched, kinked.depth[0], brier.name, brier.entropy]).toEqual([
    false,
    0,
    "generators[0]",
    undefined,
  ]);
  expectGefError(() => compareMarkets({ outcomes: 2, lossBudget: 1 }), "bad-input", /nothing to compare/);
  expectGefError(
    () => compareMarkets({ outcomes: 2, costs: { a: {} }, lossBudget: 1 }),
    "bad-input",
    /costs\.a\.cost/,
  );
});

test("compareMarkets and liftMarket take a combinatorial space", () => {
  const [row] = compareMarkets({ outcomes: subsets(50), entropies: [quadratic()], lossBudget: 100 });
  expectNear(row.scale, 2, 1e-15);
  const { complete } = liftMarket(market({ entropy: shannon(), outcomes: subsets(2) }));
  expectNear(complete.prices(), [0.25, 0.25, 0.25, 0.25], 1e-15);
});
