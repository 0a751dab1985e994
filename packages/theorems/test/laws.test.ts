// The papers' results, over every entropy in the registry and every kind of subject.
import * as gefkit from "gefkit";
import { between, check, checkAll } from "gefkit/theorems";
import { describe, expect, test } from "vitest";
import { registry } from "../../entropy/test/registry.ts";
import { listSummaries, logSumExp, seed } from "./support.ts";

const { family, learner, market, quadratic, scoringRule, shannon, tsallis } = gefkit;

/** Long horizons are tested below, and by `pnpm sweep`. */
const shortHorizon = { T: 6, rounds: 15 };

const settings = [
  { scale: 1 },
  { scale: 1e-6, measure: [1, 3, 0.5] },
  { scale: 1e6, measure: [2, 0, 1, 0.01] },
  { scale: 7, bounds: [0.05, 0.7] },
];

describe.each(registry)("checkAll($name)", ({ make, plain, accuracy }) => {
  test("reports no failure for any scale, measure and bounds", () => {
    const isExact = accuracy <= 1e-13;
    const parameter = plain ? settings.map(({ scale }) => ({ scale })) : settings;
    const reports = checkAll(make, {
      seed,
      parameter,
      runs: isExact ? 5 : 2,
      pin: accuracy > 1e-9 ? { N: 2, T: 3, rounds: 7 } : shortHorizon,
    });
    expect(listSummaries(reports, ["fails"])).toEqual([]);
    if (isExact)
      expect(listSummaries(reports.filter(({ worst, tolerance }) => worst > tolerance))).toEqual([]);
    expect(reports.filter(({ runs }) => runs > 0).length).toBeGreaterThanOrEqual(10);
  });
});

const payoff = [
  [1, 0],
  [0, 1],
  [2, 2],
  [2, 2],
];

test.each([
  ["an entropy", shannon(), "risk-averse-equilibrium"],
  ["a family", family({ entropy: tsallis(1.5), statistic: payoff }), "divergence-duality"],
  ["a complete market", market({ entropy: quadratic(), outcomes: 3, shares: [1, 0, 2] }), "limit-order"],
  ["an incomplete market", market({ entropy: tsallis(0.5), payoff }), "market-reduction"],
  [
    "a market from a cost",
    market({ cost: ([t]) => Math.log1p(Math.exp(t)), payoff: [[0], [1]] }),
    "market-lift",
  ],
  ["a scoring rule", gefkit.brierScore({ offsets: [1, 2, 0] }), "scoring-market-equivalence"],
  ["a user-defined scoring rule", scoringRule({ scores: (p) => p.map(Math.log), size: 2 }), "proper-scoring"],
  ["a cost function", { cost: logSumExp, size: 2 }, "risk-measure"],
  ["a tuned learner", learner({ entropy: quadratic(), experts: 3, horizon: 50 }), "regret-bound"],
  ["a doubling learner", learner({ entropy: shannon(), experts: 3 }), "doubling-trick"],
  ["the leader", gefkit.followTheLeader({ experts: 3 }), "leader-linear-regret"],
  ["a perturbed leader", gefkit.perturbedLeader({ experts: 3, rate: 0.5, seed }), "perturbed-leader"],
  ["an aggregating learner", gefkit.aggregatingAlgorithm({ experts: 3 }), "aggregating-regret"],
])("checkAll accepts %s", (kind, subject, id) => {
  const reports = checkAll(subject, { seed, runs: 2, pin: /learner/.test(kind) ? {} : shortHorizon });
  expect(listSummaries(reports, ["fails"])).toEqual([]);
  expect(reports.find((report) => report.id === id).verdict).toBe("holds");
});

test.each([
  ["the real line", { outcomes: gefkit.reals(), statistic: (x) => [x, x * x] }],
  ["rankings", { outcomes: gefkit.rankings(3) }],
])("checkAll accepts a family on %s, for the results that need no list of outcomes", (_, options) => {
  const reports = checkAll(family({ entropy: shannon(), ...options }), { seed, runs: 3 });
  expect(listSummaries(reports, ["fails"])).toEqual([]);
  expect(reports.find(({ id }) => id === "mean-in-subdifferential").verdict).toBe("holds");
  expect(reports.find(({ id }) => id === "pythagorean").verdict).toBe("not-applicable");
});

test("check accepts a family on pairs whose statistic has no computable range", () => {
  const outcomes = gefkit.product(gefkit.reals(), gefkit.reals());
  const members = family({ entropy: shannon(), outcomes, statistic: ([x, y]) => [x + y, x * x + y * y] });
  const pin = { theta: [0.5, -1], other: [0, -2] };
  expect(check("mean-in-subdifferential", members, { pin }).verdict).toBe("holds");
});

test("check draws the parameter of a function, and shrinks it in a counterexample", () => {
  expect(check("FR Thm 3", tsallis, { seed }).verdict).toBe("holds");
  const createBrokenAboveTwo = (alpha) => ({
    ...tsallis(alpha),
    conjugate: tsallis(Math.min(alpha, 2)).conjugate,
  });
  const { counterexample } = check("CV Lemma 4", createBrokenAboveTwo, { seed, parameter: between(0.5, 4) });
  expect(counterexample.inputs.parameter).toBe(3);
});
