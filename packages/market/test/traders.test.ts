import { quadratic, shannon } from "@gefkit/entropy";
import {
  budgetLimitedTrader,
  exponentialUtilityTrader,
  market,
  riskNeutralTrader,
  simulate,
} from "@gefkit/market";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createEntropyArbitrary, createVectorArbitrary, registry } from "../../entropy/test/registry.ts";
import { expectNear } from "../../numerics/test/assertions.ts";
import { catchErrorText, computeDot, computeSum } from "./checks.ts";

const createLmsr = () => market({ entropy: shannon({ scale: 100 }), outcomes: ["yes", "no"] });
const payoff = [
  [0, 1],
  [1, 0],
  [2, 2],
  [0.5, -1],
];

describe("budgetLimitedTrader", () => {
  it("stakes its whole budget on a certainty, once", () => {
    const ann = budgetLimitedTrader({
      name: "ann",
      belief: { distribution: { yes: 1 } },
      budget: 100 * Math.LN2,
    });
    const { market: m, atEquilibrium, rounds } = simulate(createLmsr(), [ann], { seed: 1 });
    expectNear([...m.prices(), m.settle("no").profits.ann], [0.75, 0.25, -100 * Math.LN2], 1e-11);
    expect([atEquilibrium, rounds]).toEqual([true, 2]);
  });

  it("bends its path to earn the most, which in an LMSR leaves the odds of the unstaked outcomes at its belief", () => {
    const m = market({ entropy: shannon(), outcomes: 3 });
    const belief = { distribution: [0.6, 0.38, 0.02] };
    m.trade(budgetLimitedTrader({ name: "ann", belief, budget: Math.LN2 }).propose(m));
    expectNear(m.prices(), [(5 / 6) * (0.6 / 0.98), (5 / 6) * (0.38 / 0.98), 1 / 6], 1e-14);
  });

  it("goes as far as the market's bounds let it, but is refused a belief that is no distribution", () => {
    const m = market({ entropy: shannon({ bounds: [0.25, 0.75] }), outcomes: 2 });
    const createTrader = (mean: number[]) =>
      budgetLimitedTrader({ name: "ann", belief: { mean }, budget: 10 });
    expect(catchErrorText(() => m.moveTo({ mean: [0.9, 0.1] }))).toMatch(/out of this market's reach/);
    expect(catchErrorText(() => createTrader([0.9, 0.9]).propose(m))).toMatch(/arbitrage/);
    m.trade(createTrader([0.9, 0.1]).propose(m));
    expectNear(m.prices(), [0.75, 0.25], 1e-9);
  });

  it("goes all the way to a belief that it can afford", () => {
    const m = createLmsr();
    m.trade(budgetLimitedTrader({ name: "ann", belief: { mean: [0.6, 0.4] }, budget: 1e3 }).propose(m));
    expectNear(m.prices(), [0.6, 0.4], 1e-14);
  });
});

describe.each(registry)("traders under $name", (entry) => {
  it("take the bundle of greatest expected utility, and keep within a budget", async () => {
    const identity = payoff.map((_, i) => payoff.map((_, j) => Number(i === j)));
    const cases = fc.tuple(
      createEntropyArbitrary(entry, 4),
      createVectorArbitrary(4, 2),
      fc.boolean(),
      fc.constantFrom(0.2, 3),
    );
    const check = ([entropy, logits, isComplete, a]: typeof cases extends fc.Arbitrary<infer T>
      ? T
      : never) => {
      const table = isComplete ? identity : payoff;
      const m = market(isComplete ? { entropy, outcomes: 4 } : { entropy, payoff });
      const p = logits.map((x) => Math.exp(x) / computeSum(logits.map(Math.exp)));
      m.trade({ 0: 0.5 }, { trader: "ann" });
      const ann = exponentialUtilityTrader({ name: "ann", belief: { distribution: p }, riskAversion: a });
      const best = Array.from(ann.propose(m) as Float64Array);
      const computeUtility = (d: number[]) =>
        -Math.log(
          computeDot(
            p,
            table.map((row) => Math.exp(-a * (0.5 * row[0] + computeDot(row, d)))),
          ),
        ) /
          a -
        m.quote(d);
      for (const j of best.keys()) {
        for (const h of [-1e-3, 1e-3])
          expect(computeUtility(best.with(j, best[j] + h))).toBeLessThanOrEqual(
            computeUtility(best) + 1e3 * entry.accuracy,
          );
      }

      m.trade(budgetLimitedTrader({ name: "bob", belief: { distribution: p }, budget: 0.01 }).propose(m), {
        trader: "bob",
      });
      const profits = table.map((_, i) => m.settle(i).profits.bob ?? 0);
      expect(Math.min(...profits)).toBeGreaterThanOrEqual(-0.01 - 1e-13);
      expect(computeDot(p, profits)).toBeGreaterThanOrEqual(-1e3 * entry.accuracy);
    };
    await fc.assert(fc.property(cases, check), { numRuns: 3 });
  });
});

describe("simulate(market, traders, { seed })", () => {
  const [b, opening] = [2, [0.3, -0.2]];
  const crowd = [
    { beta: [1, 0.5], a: 0.5 },
    { beta: [-2, 1], a: 2 },
    { beta: [0.5, -1], a: 0.25 },
  ];
  const start = market({ entropy: shannon({ scale: b }), payoff, shares: opening });
  const traders = crowd.map(({ beta, a }, t) =>
    exponentialUtilityTrader({ name: `t${t}`, belief: { mean: start.family.mean(beta) }, riskAversion: a }),
  );

  it("has an exponential-utility trader buy (β − θ)/(1 + ab) first", () => {
    expectNear(traders[1].propose(start) as Float64Array, [-2.3 / 5, 1.2 / 5], 1e-8);
  });

  it("ends at the mean of the beliefs, weighted by risk tolerance", () => {
    const { market: end, atEquilibrium, path, rounds } = simulate(start, traders, { seed: 1 });
    const weights = [1, ...crowd.map(({ a }) => 1 / (a * b))];
    const want = opening.map(
      (q, j) => computeDot(weights, [q, ...crowd.map(({ beta }) => beta[j])]) / computeSum(weights),
    );
    expectNear(end.shares(), want, 1e-8);
    expect([atEquilibrium, path.length, start.ledger()]).toEqual([true, rounds + 1, []]);
  });

  it("repeats under a seed, and says when prices never rest", () => {
    const rivals = [0.2, 0.7].map((p) =>
      riskNeutralTrader({ name: String(p), belief: { mean: [p, 1 - p] } }),
    );
    const runSimulation = (seed: number) => simulate(createLmsr(), rivals, { seed, rounds: 20 });
    expect(runSimulation(1).market.ledger()).toEqual(runSimulation(1).market.ledger());
    expect(runSimulation(1).path).not.toEqual(runSimulation(2).path);
    expect([runSimulation(1).atEquilibrium, runSimulation(1).rounds]).toEqual([false, 20]);
  });

  it("lets a certain trader act under a sparse entropy only", () => {
    const distribution = [1, 0];
    const ann = exponentialUtilityTrader({ name: "ann", belief: { distribution }, riskAversion: 1 });
    distribution.reverse();
    expectNear(simulate(market({ entropy: quadratic(), outcomes: 2 }), [ann]).market.prices(), [1, 0], 1e-15);
    expect(catchErrorText(() => simulate(createLmsr(), [ann]))).toMatch(/no finite/);
    expect(catchErrorText(() => simulate(createLmsr(), [ann, ann]))).toMatch(/"ann" twice/);
  });
});
