import { findArmijoStep, findStepLength } from "@gefkit/optimization";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";

/** Convex functions of x, each least at x = 1, with their derivatives. */
const problems = {
  quadratic: [(x) => (x - 1) ** 2, (x) => 2 * (x - 1)],
  exponential: [(x) => Math.exp(x) - Math.E * x, (x) => Math.exp(x) - Math.E],
  barrier: [(x) => -Math.log(2 - x) - x, (x) => (x < 2 ? 1 / (2 - x) - 1 : Number.NaN)],
  kink: [(x) => Math.abs(x - 1), (x) => (x < 1 ? -1 : 1)],
};

describe.each(Object.entries(problems))("on the %s problem, at any scale", (name, [f, slope]) => {
  const scales = fc.integer({ min: -60, max: 60 }).map((exponent) => 1.3 ** exponent);

  test("findStepLength decreases the function, and meets the curvature condition where one can", async () => {
    await fc.assert(
      fc.property(scales, (scale) => {
        const evaluate = (t) => ({ derivative: slope(scale * t) });
        const { status, step } = findStepLength(evaluate, evaluate(0));
        expect(f(scale * step)).toBeLessThan(f(0));
        expect(status === "converged").toBe(name !== "kink");
        if (name === "kink") expect(scale * step).toBeCloseTo(1, 6);
        else expect(Math.abs(slope(scale * step))).toBeLessThanOrEqual(-slope(0) / 4);
      }),
    );
  });

  test("findArmijoStep gives a sufficient decrease", async () => {
    await fc.assert(
      fc.property(scales, (scale) => {
        const { status, step } = findArmijoStep((t) => ({ change: f(scale * t) - f(0) }), -scale * slope(0));
        expect(status).toBe("converged");
        expect(f(scale * step)).toBeLessThanOrEqual(f(0) + 1e-4 * scale * step * slope(0));
      }),
    );
  });
});

test("the searches report an ascent direction, an unbounded function and a step at its limit", () => {
  const [rising, falling] = [{ derivative: 1 }, { derivative: -1 }];
  expect(findStepLength(() => rising, rising)).toMatchObject({ status: "stalled", step: 0 });
  expect(findStepLength(() => falling, falling)).toMatchObject({ status: "unbounded", iterationCount: 80 });
  expect(findStepLength(() => falling, falling, { maxStep: 7 })).toMatchObject({
    status: "converged",
    step: 7,
  });
  expect(findArmijoStep((t) => ({ change: t }), 1)).toMatchObject({ status: "iteration-limit", step: 0 });
});
