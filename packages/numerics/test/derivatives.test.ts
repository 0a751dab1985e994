import { estimateDerivative, estimateSecondDerivative } from "@gefkit/numerics";
import { describe, expect, test } from "vitest";

type Real = (u: number) => number;
const { abs, exp, log, sqrt } = Math;
const middle = [1e-3, 0.1, 0.3, 0.77, 1, 1.0001, 5];
const cases: [string, Real, Real, Real, number[]][] = [
  ["u log u", (u) => u * log(u), (u) => log(u) + 1, (u) => 1 / u, [1e-200, 1e-12, ...middle, 1e9]],
  ["u log u − u + 1", (u) => u * log(u) - u + 1, log, (u) => 1 / u, middle.slice(1)],
  ["−log u", (u) => -log(u), (u) => -1 / u, (u) => u ** -2, [1e-100, ...middle, 1e9]],
  ["−√u", (u) => -sqrt(u), (u) => -0.5 / sqrt(u), (u) => u ** -1.5 / 4, [1e-100, ...middle]],
  ["(u − 0.3)² + 5", (u) => (u - 0.3) ** 2 + 5, (u) => 2 * u - 0.6, () => 2, [0, 1e-200, 1e-12, ...middle]],
  ["exp u − 1", (u) => exp(u) - 1, exp, exp, [0, 1e-20, 1e-14, 1e-9, ...middle, 100]],
];

describe.each(cases)("%s", (_, f, slope, curvature, points) => {
  test.each(points)("f′(%d) has 11 digits and a valid error estimate", (x) => {
    const { value, error } = estimateDerivative(f, x, 0, Infinity);
    expect(abs(value - slope(x))).toBeLessThan(1e-11 * Math.max(1, abs(slope(x))));
    expect(abs(value - slope(x))).toBeLessThanOrEqual(10 * error + 1e-15);
  });

  test.each(points)("f″(%d) has 8 digits", (x) => {
    expect(abs(estimateSecondDerivative(f, x, 0, Infinity).value / curvature(x) - 1)).toBeLessThan(1e-8);
  });
});

test("f is evaluated only at x and strictly inside the interval", () => {
  for (const x of [2, 2 + 1e-15, 2.001, 2.25, 2.5 - 1e-9, 2.5]) {
    const evaluateFunction = (u: number) => {
      expect(u === x || (u > 2 && u < 2.5)).toBe(true);
      return u ** 3;
    };
    expect(estimateDerivative(evaluateFunction, x, 2, 2.5).value).toBeCloseTo(3 * x * x, 9);
    expect(estimateSecondDerivative(evaluateFunction, x, 2, 2.5).value).toBeCloseTo(6 * x, 7);
  }
});

test("the error estimate at a kink is the jump, and the derivative beside it is accurate", () => {
  const evaluateFunction = (u: number) => abs(u - 1) + u * u;
  expect(estimateDerivative(evaluateFunction, 1, 0, 3).error).toBeCloseTo(2, 9);
  expect(estimateDerivative(evaluateFunction, 1 + 1e-5, 0, 3).value).toBeCloseTo(3 + 2e-5, 10);
  expect(estimateDerivative(evaluateFunction, 1 - 1e-5, 0, 3).value).toBeCloseTo(1 - 2e-5, 10);
});

test("the error estimate is infinite for a NaN function or an empty interval", () => {
  expect(estimateDerivative(() => Number.NaN, 1, 0, 2).error).toBe(Infinity);
  expect(estimateDerivative(exp, 1, 1, 1).error).toBe(Infinity);
});
