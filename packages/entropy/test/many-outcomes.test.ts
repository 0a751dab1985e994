// Answers known by construction: p is the argmax of any subgradient at p, less a multiplier on each zero.
import { convex } from "@gefkit/entropy";
import { createRandom } from "@gefkit/numerics";
import { describe, expect, test } from "vitest";

type P = Float64Array;
const { abs, exp, log, sign, sin, sqrt } = Math;
const sumTerms = (p: P, term: (x: number, i: number) => number) =>
  p.reduce((sum, x, i) => sum + term(x, i), 0);
const computeDistance = (x: P, y: P) => Math.max(...x.map((entry, i) => abs(entry - y[i])));
const computeShannon = (p: P) => sumTerms(p, (x) => x * log(x));
const computeMean = (p: P) => sumTerms(p, (x, i) => x * sin(i));

/** Masses whose logarithms span `width`, with every third one 0 if they are sparse. */
function createMasses(size: number, width: number, isSparse = false, seed = size): P {
  const random = createRandom(seed);
  const weights = new Float64Array(size).map((_, i) => (isSparse && i % 3 === 2 ? 0 : exp(width * random())));
  const whole = sumTerms(weights, (x) => x);
  return weights.map((x) => x / whole);
}

const functions = {
  "Rényi's entropy": {
    value: (p: P) => -2 * log(sumTerms(p, sqrt)),
    gradient: (p: P) => {
      const roots = sumTerms(p, sqrt);
      return p.map((x) => -1 / sqrt(x) / roots);
    },
    p: createMasses(60, 3),
  },
  "shannon over 13 decades": {
    value: computeShannon,
    gradient: (p: P) => p.map(log),
    p: createMasses(30, 30),
  },
  "the length of p, with zeros": {
    value: (p: P) => Math.hypot(...p),
    gradient: (p: P) => p.map((x) => x / Math.hypot(...p)),
    p: createMasses(30, 2, true),
  },
  "shannon with a stiff mean": {
    value: (p: P) => computeShannon(p) + 100 * computeMean(p) ** 2,
    gradient: (p: P) => p.map((x, i) => log(x) + 200 * computeMean(p) * sin(i)),
    p: createMasses(20, 2),
  },
};

describe.each([
  { given: "with a gradient", accuracy: 1e-13, hasGradient: true },
  { given: "without a gradient", accuracy: 1e-10, hasGradient: false },
])("convex $given, on many outcomes", ({ accuracy, hasGradient }) => {
  test.each(Object.entries(functions))(
    "argmax(q) inverts the gradient of %s",
    (_, { value, gradient, p }) => {
      const q = gradient(p).map((slope, i) => slope - (p[i] === 0 ? 0.1 : 0));
      const options = { value, gradient: hasGradient ? gradient : undefined };
      expect(computeDistance(convex(options).argmax(q), p)).toBeLessThan(accuracy);

      const coefficients = p.map((_, i) => i % 4);
      const constraints = [{ coefficients, upper: sumTerms(p, (x, i) => x * coefficients[i]) }];
      const pushed = q.map((score, i) => score + 0.2 * coefficients[i]);
      expect(computeDistance(convex({ ...options, constraints }).argmax(pushed), p)).toBeLessThan(accuracy);
    },
  );

  test("conjugateHessian(q) and a small increment are those of the softmax", () => {
    const p = createMasses(12, 2);
    const F = convex({ value: computeShannon, gradient: hasGradient ? (r) => r.map(log) : undefined });
    expect(F.conjugateHessian(p.map(log)).get(0, 1) / (-p[0] * p[1])).toBeCloseTo(1, 5);
    const d = new Float64Array(12).fill(1e-4, 0, 1);
    expect(F.increment(p.map(log), d) / Math.log1p(p[0] * Math.expm1(1e-4))).toBeCloseTo(1, 10);
  });

  test("argmax(q) throws on a saddle in a direction that random chords miss", () => {
    const value = (p: P) => sumTerms(p, (x) => x * x) - computeMean(p) ** 2 / 15;
    const gradient = (p: P) => p.map((x, i) => 2 * x - (2 * computeMean(p) * sin(i)) / 15);
    const F = convex({ value, gradient: hasGradient ? gradient : undefined });
    expect(() => F.argmax(new Float64Array(40).map((_, i) => sin(i) / 100))).toThrow(/not convex/);
  });
});

test("argmax(q) of a function of a sum takes a number of values linear in the outcomes", () => {
  const { value, gradient } = functions["Rényi's entropy"];
  const p = createMasses(200, 1);
  let callCount = 0;
  const countCalls = (r: P) => {
    callCount++;
    return value(r);
  };
  expect(computeDistance(convex({ value: countCalls }).argmax(gradient(p)), p)).toBeLessThan(1e-10);
  expect(callCount).toBeLessThan(40 * p.length);
});

test("value keeps the arguments that it was given, unchanged", () => {
  const kept: [P, number[]][] = [];
  const value = (p: P) => {
    kept.push([p, [...p]]);
    return computeShannon(p);
  };
  convex({ value }).argmax(createMasses(9, 1));
  expect(kept.every(([p, then]) => then.every((mass, i) => mass === p[i]))).toBe(true);
});

test.each([1, 2, 3, 4])("argmax(q) of shannon with kinks has nine digits without a gradient (%d)", (seed) => {
  const p = createMasses(6, 1, false, seed);
  const kinks = p.map((x, i) => (i < 3 ? x : 0.9));
  const q = p.map((x, i) => log(x) + (i < 3 ? sin(i + seed) / 2 : sign(x - kinks[i])));
  const F = convex({ value: (r) => computeShannon(r) + sumTerms(r, (x, i) => abs(x - kinks[i])) });
  expect(computeDistance(F.argmax(q), p)).toBeLessThan(1e-9);
});
