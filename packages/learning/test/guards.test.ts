import { aggregatingAlgorithm, learner, weightedMajority } from "@gefkit/learning";
import { market } from "@gefkit/market";
import { expect, test } from "vitest";
import { expectError, expectNear } from "./support.ts";

test("regret under a cost whose prices leave the hull is against the best row, and within the bound", () => {
  const m = market({ cost: ([t]) => (t * t) / 2, gradient: ([t]) => [t], payoff: [[0], [1]] });
  const algorithm = learner({ market: m, rate: 0.5, range: [-1, 1] });
  const path = algorithm.run([[-1], [-1], [-1], [-1]]);
  // It plays 0, ½, 1 and 3/2, and the best row loses −4.
  expectNear(path.regret, [1, 1.5, 1.5, 1], 1e-15);
  expect(path.regret.every((regret, t) => regret <= path.bound[t])).toBe(true);
});

test("regret in a complete market from a cost is against the best expert", () => {
  const m = market({ cost: ([a, b]) => Math.log(Math.exp(a) + Math.exp(b)), dimension: 2 });
  expect(learner({ market: m, rate: 1 }).comparator).toBe("best expert");
});

test("aggregatingAlgorithm throws on finite losses whose total could overflow", () => {
  const algorithm = aggregatingAlgorithm({ experts: 2 });
  expectError(() => algorithm.observe([1, 1e308]), /losses\[1\]/);
  expect([algorithm.rounds(), ...algorithm.weights()]).toEqual([0, 0.5, 0.5]);
});

test("play throws and rolls back if the adversary plays a round on the learner", () => {
  const algorithm = weightedMajority({ experts: 2 });
  expectError(() => algorithm.play((self) => [self.observe([1, 0]), 0], 2), /copy\(\)/);
  expect([algorithm.rounds(), ...algorithm.weights()]).toEqual([0, 0.5, 0.5]);
});

test("a cost function that re-enters its learner throws", () => {
  let onGradient = () => {};
  const gradient = ([a, b]) => {
    onGradient();
    return [1 / (1 + Math.exp(b - a)), 1 / (1 + Math.exp(a - b))];
  };
  const m = market({ cost: ([a, b]) => Math.log(Math.exp(a) + Math.exp(b)), gradient, dimension: 2 });
  const algorithm = learner({ market: m, rate: Math.log(3) });
  algorithm.observe([1, 0]);
  onGradient = () => void algorithm.observe([0, 1]);
  expectError(() => algorithm.observe([1, 0]), /copy\(\)/);
  expectError(() => algorithm.weights(), /copy\(\)/);
  onGradient = () => {};
  expectNear([algorithm.rounds(), ...algorithm.weights()], [1, 0.25, 0.75], 1e-15);
});
