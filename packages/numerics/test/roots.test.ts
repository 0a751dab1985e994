import { describe, expect, test } from "vitest";
import { bracketSignChange, findIncreasingRoot, findRootSafeguarded } from "../src/roots.ts";
import { expectGefError, expectNear } from "./assertions.ts";

const PROBLEMS = [
  { name: "x² − 2", f: (x) => x * x - 2, derivative: (x) => 2 * x, root: Math.SQRT2 },
  { name: "eˣ − 10", f: (x) => Math.exp(x) - 10, derivative: Math.exp, root: Math.LN10 },
  { name: "a triple root", f: (x) => (x - 3) ** 3, derivative: (x) => 3 * (x - 3) ** 2, root: 3 },
  {
    name: "arctan, on which Newton's method diverges",
    f: (x) => Math.atan(x - 40),
    derivative: (x) => 1 / (1 + (x - 40) ** 2),
    root: 40,
  },
  { name: "a jump", f: (x) => (x < 0.3 ? -1 : 1), derivative: () => 0, root: 0.3 },
  {
    name: "a tiny root",
    f: (x) => Math.sqrt(x) - 2 ** -400,
    derivative: (x) => 0.5 / Math.sqrt(x),
    root: 2 ** -800,
  },
  {
    name: "a huge root",
    f: (x) => Math.sqrt(x) - 2 ** 400,
    derivative: (x) => 0.5 / Math.sqrt(x),
    root: 2 ** 800,
  },
];

describe.each(PROBLEMS)("$name", ({ f, derivative, root }) => {
  test.each([
    ["Newton's proposals", (x) => x - f(x) / derivative(x)],
    ["no proposals", () => Number.NaN],
    ["proposals that do not move", (x) => x],
  ])("findRootSafeguarded converges with %s", (_, proposeNext) => {
    let evaluationCount = 0;
    const evaluate = (x) => {
      evaluationCount++;
      return { value: f(x), next: proposeNext(x) };
    };
    const result = findRootSafeguarded(evaluate, 1, 0, Infinity);
    expect(result).toMatchObject({ status: "converged", iterationCount: evaluationCount });
    expect(result.residual).toBe(Math.abs(f(result.root)));
    expectNear([result.low, result.root, result.high], [root, root, root], 3e-16, 0);
  });

  test("findIncreasingRoot has full precision", () => {
    expectNear(findIncreasingRoot(f, 0, Infinity), root, 3e-16, 0);
  });

  test("bracketSignChange encloses the root, or returns the limit", () => {
    const { below, above } = bracketSignChange(f, f(0), Infinity);
    expect([f(below) <= 0, f(above) >= 0]).toEqual([true, true]);
    expectNear([below, above], [root, root], 1e-15, 0);
    expect(bracketSignChange(f, f(0), root / 2)).toEqual({ below: root / 2, above: root / 2 });
  });
});

test("a value of NaN throws, with the bracket and the status", () => {
  expectGefError(() => findIncreasingRoot(() => Number.NaN, 0, 1), "not-converged", /\[0, 1\].*"stalled"/);
});
