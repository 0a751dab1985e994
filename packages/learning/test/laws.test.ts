import { getEntropyOracle, quadratic, separable, shannon, tsallis } from "@gefkit/entropy";
import {
  alternatingLosses,
  followTheLeader,
  heaviestExpert,
  lazyGradientDescent,
  learner,
  perturbedLeader,
  projectedGradientDescent,
  seesawLosses,
  weightedMajority,
} from "@gefkit/learning";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createEntropyArbitrary, registry } from "../../entropy/test/registry.ts";
import {
  createAdversaries,
  expectError,
  expectNear,
  expectWithinBound,
  generateLossTable,
} from "./support.ts";

const N = 3;

describe.each(registry)("$name", (entry) => {
  const tolerance = 1e3 * entry.accuracy;
  const cases = fc.tuple(createEntropyArbitrary(entry, N), fc.constantFrom(0.1, 1, 4), generateLossTable(N));
  const assertLaw = async (law) =>
    fc.assert(
      fc.property(cases, (args) => law(...args)),
      { numRuns: 8 },
    );

  test("ε·regret() is the loss of market() plus the divergences of its trades", async () => {
    await assertLaw((F, rate, table) => {
      const algorithm = learner({ entropy: F, experts: N, rate });
      const maker = algorithm.market();
      let divergences = 0;
      for (const row of table) {
        const sale = row.map((loss) => -rate * loss);
        divergences += F.conjugateDivergence(maker.shares(), sale);
        maker.trade(sale);
        algorithm.observe(row);
      }
      expectNear(
        rate * algorithm.regret(),
        Math.max(...maker.shares()) - maker.collected() + divergences,
        tolerance,
      );
      expectNear(algorithm.market().shares(), maker.shares());
    });
  });

  test("bound() holds in every round, past the horizon too, or tuning throws", () => {
    const entropy = entry.make({ scale: 0.3 });
    if (entropy.worstCaseLoss(N) * entropy.stability(N).value === Infinity) {
      for (const options of [{ horizon: 10 }, {}, { schedule: "adaptive" }])
        expectError(
          () => learner({ entropy, experts: N, ...options }),
          /No finite regret bound.*Pass a rate/,
        );
      expect(learner({ entropy, experts: N, rate: 1 }).bound(5)).toMatchObject({
        value: Infinity,
        theorem: null,
      });
      return;
    }
    for (const options of [{ horizon: 20 }, {}, { schedule: "adaptive" }]) {
      const initial = learner({ entropy, experts: N, ...options });
      expect(initial.bound(1).kind).toBe(entropy.stability(N).kind === "estimate" ? "estimate" : "proved");
      for (const adversary of createAdversaries(60)) expectWithinBound(initial.restart().play(adversary, 60));
    }
  });
});

describe("rates and bounds", () => {
  const createHedge = (options) => weightedMajority({ experts: 2, ...options });

  test("a horizon gives twice the paper's rate and half its bound", () => {
    const [B, kappa] = [5 * Math.log(10), 1.8 / 5];
    const [sharp, paper] = ["sharp", "paper"].map((tuning) =>
      learner({ entropy: shannon({ scale: 5 }), experts: 10, horizon: 1000, tuning }),
    );
    expectNear(paper.rate(), Math.sqrt((2 * B) / (kappa * 1000)));
    expectNear(sharp.rate(), 2 * paper.rate());
    expectNear(
      [sharp.bound().value, paper.bound().value],
      [Math.sqrt(B * kappa * 500), Math.sqrt(B * kappa * 2000)],
    );
    expect(sharp.bound()).toMatchObject({ rounds: 1000, theorem: "regret-bound", kind: "proved" });
  });

  test("the paper's bounds ηT + (log N)/η and N√T follow", () => {
    const paper = { experts: 7, tuning: "paper" };
    expect(weightedMajority({ ...paper, rate: 0.1 }).bound(400).value).toBeLessThan(40 + Math.log(7) / 0.1);
    expectNear(
      learner({ ...paper, entropy: quadratic(), horizon: 400 }).bound().value,
      6 * Math.sqrt(800 / 7),
      1e-12,
    );
  });

  test("past its horizon, regret exceeds the horizon's bound and bound() grows with it", () => {
    const algorithm = createHedge({ horizon: 10 });
    const horizonBound = algorithm.bound().value;
    expectWithinBound(algorithm.play(heaviestExpert(), 200));
    expect(algorithm.regret()).toBeGreaterThan(horizonBound);
    expect(algorithm.bound().rounds).toBe(200);
  });

  test.each([weightedMajority, lazyGradientDescent])(
    "seesawLosses() attains 97% of the bound of %o",
    (create) => {
      const algorithm = create({ experts: 2, horizon: 4000 });
      expectWithinBound(algorithm.play(seesawLosses({ horizon: 4000 }), 4000));
      expect(algorithm.regret() / algorithm.bound().value).toBeGreaterThan(0.97);
    },
  );

  test.each([
    [shannon({ scale: 2 }), 1 / 2],
    [quadratic({ measure: [1, 2, 3] }), 3],
    [tsallis(0.5, { measure: [4, 5, 6] }), 1 / 2],
    [tsallis(1.5, { measure: [1, 1, 2] }), 2],
  ])("the rate √(B/2hT) keeps regret within 2√(2hBT), case %#", (entropy, h) => {
    expectNear(getEntropyOracle(entropy).getRegretConstants(N).inverseCurvature, h);
    const [B, T] = [entropy.worstCaseLoss(N), 200];
    for (const adversary of createAdversaries(T)) {
      const algorithm = learner({ entropy, experts: N, rate: Math.sqrt(B / (2 * h * T)) });
      expectWithinBound(algorithm.play(adversary, T));
      expect(algorithm.bound().value).toBeLessThanOrEqual(2 * Math.sqrt(2 * h * B * T));
    }
  });

  test("doubling restarts at rounds 2, 4, 8, … with the rate of each epoch", () => {
    const path = createHedge({}).play(() => [1, 0], 9);
    expectNear(
      path.rate,
      [1, 2, 2, 4, 4, 4, 4, 8, 8].map((T) => Math.sqrt((8 * Math.LN2) / T)),
    );
    const epochRounds = [0, 0, 1, 0, 1, 2, 3, 0, 1];
    expectNear(
      path.loss,
      epochRounds.map((lossGap, t) => 1 / (1 + Math.exp(path.rate[t] * lossGap))),
    );
  });

  test("bound() of a doubling learner is within (2 + √2)√(2BκT) over 4095 rounds", () => {
    const [T, limit] = [4095, (2 + Math.SQRT2) * Math.sqrt(2 * Math.LN2 * 4095)];
    const algorithm = createHedge({ tuning: "paper" });
    expectWithinBound(algorithm.play(heaviestExpert(), T));
    expect(algorithm.bound().value).toBeLessThan(limit);
    expect(algorithm.bound().theorem).toBe("doubling-trick");
  });

  test.each([weightedMajority, lazyGradientDescent, projectedGradientDescent])(
    "%o satisfies its regret bounds",
    (create) => {
      for (const experts of [2, 5]) {
        for (const options of [{ schedule: "adaptive" }, {}, { horizon: 300 }])
          for (const adversary of createAdversaries(300))
            expectWithinBound(create({ experts, ...options }).play(adversary, 300));
      }
    },
  );

  test("the adaptive rate is 2√(B/κt), with the bound √(BκT)", () => {
    const algorithm = createHedge({ schedule: "adaptive" });
    algorithm.run([
      [1, 0],
      [1, 0],
      [1, 0],
    ]);
    expectNear(algorithm.rate(), Math.sqrt(Math.LN2));
    expectNear(algorithm.weights()[0], 1 / (1 + Math.exp(3 * Math.sqrt(Math.LN2))));
    expectNear(algorithm.bound(100).value, Math.sqrt(100 * Math.LN2));
  });
});

describe("the paper's examples and errata", () => {
  test("followTheLeader() has regret T/2 − ¼ on alternatingLosses(), past both of the paper's bounds", () => {
    const leader = followTheLeader({ experts: 2 });
    const path = leader.play(alternatingLosses(), 100);
    expectNear(
      path.regret.slice(1),
      Array.from({ length: 99 }, (_, t) => (t + 2) / 2 - 1 / 4),
    );
    expect(leader.regret()).toBe(49.75);
    expect(leader.bound()).toMatchObject({ value: Infinity, theorem: null });
    const { value } = weightedMajority({ experts: 2, horizon: 100, tuning: "paper" }).bound();
    expectNear([value, 2 * value], [11.78, 23.55], 6e-4);
  });

  test("be-the-leader needs F(e_i) − F(w_1): the printed ¼ and 3/8 are below the regret of ½", () => {
    const F = quadratic();
    const algorithm = learner({ entropy: F, experts: 2, rate: 1 });
    const [first] = algorithm.run([[1, 0]]).weights;
    const second = algorithm.weights();
    expectNear([...first, ...second, algorithm.regret()], [0.5, 0.5, 0.25, 0.75, 0.5]);
    const bounds = [first, second, [0, 1]].map((w) => first[0] - second[0] + F.value(w) - F.value(first));
    expectNear(bounds, [1 / 4, 3 / 8, 3 / 4]);
  });

  test("weightedMajority() does not use the current round's losses", () => {
    const algorithm = weightedMajority({ experts: 2, rate: Math.log(3) });
    expect(algorithm.observe([1, 0])).toBe(0.5);
    expectNear(algorithm.weights(), [0.25, 0.75]);
  });

  test("lazy gradient descent is the quadratic market, and projected gradient descent is not", () => {
    const computeFinalWeights = (algorithm) => {
      algorithm.run([
        [1, 0],
        [0, 1],
      ]);
      return algorithm.weights();
    };
    expectNear(computeFinalWeights(learner({ entropy: quadratic(), experts: 2, rate: 4 })), [0.5, 0.5]);
    expectNear(computeFinalWeights(lazyGradientDescent({ experts: 2, rate: 2 })), [0.5, 0.5]);
    expectNear(computeFinalWeights(projectedGradientDescent({ experts: 2, rate: 2 })), [1, 0]);
    for (const create of [lazyGradientDescent, projectedGradientDescent])
      expectNear(
        create({ experts: 2, rate: 0.2 }).run([
          [1, 0],
          [0, 0],
        ]).weights[1],
        [0.4, 0.6],
      );
  });

  test("a strictly convex (w₁ − ½)⁴ has regret of 0.2·T^(3/4) at every rate", () => {
    const entropy = separable({ f: (u) => (u - 0.5) ** 4 / 2 });
    for (const rate of [1e-4, 1e-3, 3e-3, 1e-2, 3e-2, 0.1, 1]) {
      const regrets = [(algorithm) => (algorithm.rounds() % 2 ? [0, 1] : [1, 0]), () => [1, 0]].map(
        (adversary) => {
          const algorithm = learner({ entropy, experts: 2, rate });
          for (let t = 0; t < 100; t++) algorithm.observe(adversary(algorithm));
          return algorithm.regret();
        },
      );
      expect(Math.max(...regrets)).toBeGreaterThan(0.2 * 100 ** 0.75);
    }
  });

  test("perturbedLeader() samples from the softmax: 0.665, where the wrong sign gives 0.70", () => {
    const algorithm = perturbedLeader({ experts: 3, rate: 1, range: [0, 2], seed: 1 });
    algorithm.observe([0, 1, 2]);
    expectNear(algorithm.probabilities(), [0.66524, 0.24473, 0.09003], 1e-5);
    const { weights } = algorithm.play(() => [0, 0, 0], 20000);
    const frequencies = [0, 1, 2].map((i) => weights.filter((w) => w[i] === 1).length / 20000);
    expectNear(frequencies, [0.66524, 0.24473, 0.09003], 0.012);
    expect(algorithm.bound().kind).toBe("expected");
  });
});
