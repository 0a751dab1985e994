import { quadratic, shannon } from "@gefkit/entropy";
import {
  aggregatingAlgorithm,
  followTheLeader,
  heaviestExpert,
  learner,
  perturbedLeader,
  projectedGradientDescent,
  randomLosses,
  weightedMajority,
} from "@gefkit/learning";
import { Matrix } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { expectError, expectNear, expectWithinBound } from "./support.ts";

const table = [
  [1, 0, 0.3],
  [0.1, 0.9, 0],
  [0, 0.2, 1],
  [0.7, 0, 0.5],
  [0, 1, 1],
];
const getState = (algorithm) => [
  algorithm.rounds(),
  algorithm.weights(),
  algorithm.totals(),
  algorithm.loss(),
  algorithm.regret(),
  algorithm.bound(),
];

describe.each([
  ["weightedMajority", (options) => weightedMajority(options)],
  ["learner", (options) => learner({ ...options, entropy: quadratic(), schedule: "adaptive" })],
  ["projectedGradientDescent", (options) => projectedGradientDescent(options)],
  ["followTheLeader", (options) => followTheLeader(options)],
  ["perturbedLeader", (options) => perturbedLeader({ ...options, seed: 5 })],
  ["aggregatingAlgorithm", (options) => aggregatingAlgorithm({ range: [0, 1], ...options })],
])("%s", (_, create) => {
  const createLearner = () => create({ experts: ["a", "b", "c"] });

  test("run() is observe() row by row, on every kind of table", () => {
    const algorithm = createLearner();
    const rows = table.map((losses, t) => {
      const [rate, loss] = [algorithm.rate(), algorithm.observe(losses)];
      return { round: t + 1, rate, loss, regret: algorithm.regret(), bound: algorithm.bound().value };
    });
    expectNear(algorithm.totals(), [1.8, 2.1, 2.8]);
    expectNear(algorithm.regret(), rows.reduce((total, { loss }) => total + loss, 0) - 1.8);
    const records = table.map(([a, b, c]) => ({ c, b, a }));
    for (const input of [table, records, new Matrix(table), { data: table.flat(), rows: 5, columns: 3 }])
      expect(createLearner().run(input).rows()).toEqual(rows);
  });

  test("copy() continues like the original, and restart() replays it", () => {
    const algorithm = createLearner();
    const first = algorithm.run(table);
    const copy = algorithm.copy();
    const second = algorithm.run(table);
    expect(copy.rounds()).toBe(5);
    expect(copy.run(table)).toEqual(second);
    expect(algorithm.restart().run(table)).toEqual(first);
    expect(second.weightRows()[1]).toEqual({ round: 6, expert: "b", weight: second.weights[0][1] });
  });

  test("neither invalid losses nor mutating a result changes the state", () => {
    const [algorithm, reference] = [createLearner(), createLearner()];
    algorithm.run(table);
    reference.run(table);
    expectError(() => algorithm.observe([0, 1.5, 0]), /losses\["b"\] is 1.5.*\[0, 1\].*range/);
    expectError(() => algorithm.observe([0, 0, Number.NaN]), /losses\["c"\] is NaN/);
    expectError(() => algorithm.observe([0, "1", 0]), /losses\["b"\] is "1"/);
    expectError(() => algorithm.observe({ a: 0, b: 0 }), /losses\["c"\] is undefined/);
    expectError(() => algorithm.observe([0, 0]), /length 3/);
    expectError(() => algorithm.observe(null), /losses is null/);
    expectError(() => algorithm.run([...table, [0, 0, -1]]), /table\[5\]\["c"\] is -1/);
    expectError(() => algorithm.play(heaviestExpert(), 1e9), /path/, "too-large");
    algorithm.weights().fill(7);
    algorithm.totals().fill(7);
    expect(getState(algorithm)).toEqual(getState(reference));
    expect(algorithm.run(table)).toEqual(reference.run(table));
  });

  test("a range far from 0 loses no precision", () => {
    const [near, far] = [0, 2 ** 40].map((low) => create({ experts: 3, range: [low, low + 1] }));
    const [path, farPath] = [near, far].map((algorithm) => algorithm.play(randomLosses({ seed: 1 }), 40));
    expect([farPath.weights, farPath.regret]).toEqual([path.weights, path.regret]);
    expect(far.totals()).toEqual(near.totals().map((total) => total + 40 * 2 ** 40));
  });

  test("one expert has no regret", () => {
    const algorithm = create({ experts: 1 });
    algorithm.run([[1], [0.5]]);
    expectNear([...algorithm.weights(), algorithm.regret()], [1, 0]);
  });
});

test("the tuned rate is inversely proportional to the range's width, and the bound proportional", () => {
  const [unit, wide] = [
    [0, 1],
    [-3, 7],
  ].map((range) => weightedMajority({ experts: 4, horizon: 50, range }));
  expectNear([10 * wide.rate(), wide.bound().value / 10], [unit.rate(), unit.bound().value]);
  expectWithinBound(wide.play(heaviestExpert(), 50));
});

test("observe() validates a typed array on the SIMD path", () => {
  const algorithm = weightedMajority({ experts: 101 });
  for (const invalidLoss of [Number.NaN, -1e-300, 1.5, Infinity])
    for (const i of [0, 100])
      expectError(
        () => algorithm.observe(new Float64Array(101).fill(invalidLoss, i, i + 1)),
        `losses\\[${i}\\]`,
      );
  expectNear(algorithm.observe(new Float64Array(101).fill(0.25)), 0.25);
});

test("totals and weights do not drift over a million rounds", () => {
  const algorithm = weightedMajority({ experts: 2, rate: 1 });
  const losses = [0.1, 0.1 + 2 ** -20];
  for (let t = 0; t < 2 ** 20; t++) algorithm.observe(losses);
  expect([...algorithm.totals()]).toEqual(losses.map((loss) => loss * 2 ** 20));
  expectNear(algorithm.weights()[1], 1 / (1 + Math.E), 1e-15);
  // Σ 2⁻²⁰/(1 + exp(t/2²⁰)) over t < 2²⁰, by Euler–Maclaurin.
  expectNear(algorithm.regret(), 1 - Math.log((1 + Math.E) / 2) + (0.5 - 1 / (1 + Math.E)) / 2 ** 21, 3e-11);
});

test("learner() uses an overridden argmax", () => {
  const entropy = { ...shannon(), argmax: () => Float64Array.of(0.1, 0.9) };
  expect(learner({ entropy, experts: 2, rate: 1 }).observe([1, 0])).toBe(0.1);
});

test.each([
  [{ horizon: 10, rate: 1 }, /horizon and rate/],
  [{ rate: 1, schedule: "adaptive" }, /rate and schedule/],
  [{ horizon: 0.5 }, /horizon is 0.5/],
  [{ rate: 0 }, /rate is 0/],
  [{ schedule: "fast" }, /schedule is "fast"/],
  [{ tuning: "best" }, /tuning is "best"/],
  [{ range: [1, 1] }, /range is \[1, 1\]/],
  [{ range: [0, Infinity] }, /range is/],
  [{ experts: 0 }, /experts is 0/],
  [{ experts: undefined }, /experts is undefined/],
  [{ experts: ["a", "a"] }, /experts has "a" twice/],
  [{ outcomes: 2 }, /only one/],
  [{ entropy: undefined }, /an entropy or a market/],
  [{ entropy: shannon }, /call it/],
  [{ market: {} }, /omit entropy/],
  [{ eta: 1 }, /no option "eta"/],
])("learner(%o) throws", (options, message) => {
  expectError(() => learner({ entropy: shannon(), experts: 2, ...options }), message);
});
