import { burg, quadratic, shannon, tsallis } from "@gefkit/entropy";
import { aggregatingAlgorithm } from "@gefkit/learning";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  createDistributionArbitrary,
  createEntropyArbitrary,
  registry,
} from "../../entropy/test/registry.ts";
import { dot, expectError, expectNear, expectWithinBound, generateLossTable } from "./support.ts";

const opposedForecasts = [
  [1, 0],
  [0, 1],
];
/** Three experts on two outcomes. Two may be certain; the last never is, so it is never eliminated. */
const forecastRounds = fc.array(
  fc.record({
    forecasts: fc.tuple(
      createDistributionArbitrary(2),
      createDistributionArbitrary(2),
      fc.constant([0.4, 0.6]),
    ),
    outcome: fc.nat(1),
  }),
  { minLength: 1, maxLength: 5 },
);

describe.each(registry)("$name", (entry) => {
  const tolerance = 1e3 * entry.accuracy;

  test("observe() returns the increase in the minimum of w·L + F(w), and regret stays within B", async () => {
    await fc.assert(
      fc.property(createEntropyArbitrary(entry, 3), generateLossTable(3), (entropy, table) => {
        const algorithm = aggregatingAlgorithm({ entropy, experts: 3 });
        const computeMinObjective = () =>
          dot(algorithm.weights(), algorithm.totals()) + entropy.value(algorithm.weights());
        for (const losses of table) {
          const [before, mixLoss] = [computeMinObjective(), algorithm.mixLoss(losses)];
          expectNear(
            [mixLoss, algorithm.observe(losses)],
            [computeMinObjective() - before, computeMinObjective() - before],
            tolerance * (1 + Math.abs(before)),
          );
        }
        expect(algorithm.regret()).toBeLessThanOrEqual(entropy.worstCaseLoss(3) + tolerance);
      }),
      { numRuns: 6 },
    );
  });

  // An entropy that is infinite on the boundary cannot eliminate an expert.
  if (entry.make({}).worstCaseLoss(3) === Infinity) return;

  test("update() returns the log loss of predict(), and regret stays within bound()", async () => {
    await fc.assert(
      fc.property(createEntropyArbitrary(entry, 3), forecastRounds, (entropy, history) => {
        const algorithm = aggregatingAlgorithm({ entropy, experts: 3 });
        const { verdict } = algorithm.mixability();
        for (const { forecasts, outcome } of history) {
          const { distribution, mixable } = algorithm.predict(forecasts);
          expect(mixable || verdict !== "holds").toBe(true);
          expectNear(algorithm.update(forecasts, outcome), -Math.log(distribution[outcome]), 1e-12);
          expect(algorithm.regret()).toBeLessThanOrEqual(algorithm.bound().value + tolerance);
        }
      }),
      { numRuns: 6 },
    );
  });
});

test("under shannon, update() is Bayes' rule from the measure, with zeros too", async () => {
  await fc.assert(
    fc.property(forecastRounds, (history) => {
      const algorithm = aggregatingAlgorithm({ entropy: shannon({ measure: [1, 2, 5] }) });
      let posterior = [1 / 8, 2 / 8, 5 / 8];
      for (const { forecasts, outcome } of history) {
        const mixture = [0, 1].map((y) =>
          dot(
            posterior,
            forecasts.map((p) => p[y]),
          ),
        );
        expectNear(algorithm.predict(forecasts).distribution, mixture);
        algorithm.update(forecasts, outcome);
        posterior = posterior.map((w, i) => (w * forecasts[i][outcome]) / mixture[outcome]);
        expectNear(algorithm.weights(), posterior);
      }
    }),
  );
});

test("under steep F, an update minimizes w′·ℓ + D_F(w′, w)", () => {
  const entropy = tsallis(0.5);
  const algorithm = aggregatingAlgorithm({ entropy, experts: 2 });
  algorithm.observe([2, 0.5]);
  const [before, losses] = [algorithm.weights(), [0.1, 3]];
  const evaluateObjective = (w) => dot(w, losses) + entropy.divergence(w, before);
  const loss = algorithm.observe(losses);
  const [w] = algorithm.weights();
  expectNear(evaluateObjective([w, 1 - w]), loss);
  for (const x of [w - 1e-3, w + 1e-3]) expect(evaluateObjective([x, 1 - x])).toBeGreaterThan(loss);
});

test("an expert whose weight underflowed gets all weight when the leader is eliminated", () => {
  const algorithm = aggregatingAlgorithm({ experts: ["bold", "timid"] });
  algorithm.run([[0, 2000]]);
  expectNear(algorithm.observe({ bold: Infinity, timid: 1 }), 2001, 1e-12);
  expect([...algorithm.weights(), ...algorithm.totals()]).toEqual([0, 1, Infinity, 2001]);
  expectNear(algorithm.regret(), Math.LN2, 1e-12);
});

test("under quadratic, two certain and opposed experts give Z = 2/√e, which bound() includes", () => {
  const algorithm = aggregatingAlgorithm({ entropy: quadratic(), experts: 2 });
  const { total, mixable } = algorithm.predict(opposedForecasts);
  expectNear(total, 2 / Math.sqrt(Math.E));
  expect(mixable).toBe(false);
  expectWithinBound(algorithm.runForecasts([opposedForecasts], [0]));
  expectNear([algorithm.regret(), algorithm.bound().value], [Math.LN2, Math.LN2]);
});

test.each([
  [shannon(), "holds"],
  [shannon({ scale: 3 }), "holds"],
  [tsallis(0.5), "holds"],
  [shannon({ scale: 0.9 }), "fails"],
  [quadratic(), "fails"],
  [quadratic({ scale: 5 }), "fails"],
  // Its worst Z is 1 + exp(−200), which rounds to 1.
  [quadratic({ scale: 100 }), "inconclusive"],
  [tsallis(0.5, { scale: 0.9 }), "inconclusive"],
])("mixability() of case %# has the known verdict", (entropy, verdict) => {
  expect(aggregatingAlgorithm({ entropy, experts: 2 }).mixability().verdict).toBe(verdict);
});

test("under upper bounds, experts can be eliminated until no feasible weights remain", () => {
  const algorithm = aggregatingAlgorithm({ entropy: shannon({ bounds: [0, 0.5] }), experts: 3 });
  expectNear(algorithm.observe([Infinity, 1, 0]), 0.5 + Math.log(1.5));
  expectNear([...algorithm.weights(), algorithm.regret()], [0, 0.5, 0.5, Math.log(1.5)]);
  expectError(() => algorithm.observe([0, Infinity, 0]), /allows no weights/);
});

test("infeasible rounds and invalid forecasts throw and leave the state unchanged", () => {
  const algorithm = aggregatingAlgorithm({ experts: 2 });
  expectError(
    () => algorithm.runForecasts([opposedForecasts, opposedForecasts], [0, 1]),
    /round 2 eliminate/,
  );
  expectError(
    () =>
      algorithm.update(
        [
          [0.5, 0.6],
          [0, 1],
        ],
        0,
      ),
    /forecasts\[0\] sums to 1.1/,
  );
  expectError(() => algorithm.update([[1, 0], [1]], 0), /forecasts\[1\] has length 1/);
  expectError(() => algorithm.update(opposedForecasts, 2), /outcome names 2/);
  expect([algorithm.rounds(), ...algorithm.weights()]).toEqual([0, 0.5, 0.5]);
  expectError(
    () => aggregatingAlgorithm({ entropy: burg(), experts: 2 }).predict(opposedForecasts),
    /For every outcome/,
  );
});
