import { burg, type ConvexOptions, convex, quadratic, shannon, tsallis } from "@gefkit/entropy";
import { family } from "gefkit";
import { describe, expect, test } from "vitest";

type P = Float64Array;
const sumTerms = (p: P, term: (x: number, i: number) => number) =>
  Array.from(p, term).reduce((a, b) => a + b);
const computeDistance = (x: ArrayLike<number> | null, y: ArrayLike<number> | null) =>
  x && y ? Math.max(...Array.from(x, (entry, i) => Math.abs(entry - y[i]))) : x === y ? 0 : Infinity;

const faces = [1, 2, 3, 4, 5, 6];
const die = faces.map((face) => [face]);
const userDefined = {
  shannon: {
    value: (p: P) => sumTerms(p, (x) => x * Math.log(x)),
    gradient: (p: P) => p.map((x) => Math.log(x) + 1),
  },
  burg: { value: (p: P) => -sumTerms(p, Math.log), gradient: (p: P) => p.map((x) => -1 / x) },
  quadratic: { value: (p: P) => sumTerms(p, (x) => x * x), gradient: (p: P) => p.map((x) => 2 * x) },
};
const builtIn = { shannon, burg, quadratic };

describe.each([
  { given: "with a gradient", accuracy: 1e-13, hasGradient: true },
  { given: "without a gradient", accuracy: 1e-9, hasGradient: false },
])("a family of a convex entropy $given", ({ accuracy, hasGradient }) => {
  const createFamily = (statistic: number[][], options: ConvexOptions) =>
    family({ entropy: convex(hasGradient ? options : { ...options, gradient: undefined }), statistic });

  test.each(["shannon", "burg", "quadratic"] as const)("fit(mean) matches the built-in %s", (name) => {
    const illConditioned = faces.map((x) => [1e-6 * x, 1e6 + x * x, 2 * x + 1, 7]);
    const cases: [number[][], number[], number[]?][] = [
      [die, [4.5]],
      [die, [4.5], [0.25]],
      [die, [3.6], [0.25]],
      [illConditioned, [4.5e-6, 1e6 + 22, 10, 7]],
      [
        [
          [0, 0],
          [0, 1],
          [0, 3],
          [1, 1],
        ],
        [0, 2],
      ],
    ];
    for (const [statistic, mean, slack] of cases) {
      const actual = createFamily(statistic, userDefined[name]).fit(mean, { slack });
      const expected = family({ entropy: builtIn[name](), statistic }).fit(mean, { slack });
      expect(computeDistance(actual.distribution, expected.distribution)).toBeLessThan(
        statistic === illConditioned ? 1e-9 : accuracy,
      );
      expect(actual.location).toBe(expected.location);
      expect(actual.theta === null).toBe(expected.theta === null);
      if (statistic === die)
        expect(computeDistance(actual.theta, expected.theta)).toBeLessThan(100 * accuracy);
    }
  });

  test("fit(mean) of Rényi's entropy is that of Tsallis's, and has no θ on the boundary", () => {
    const renyi = createFamily(die, {
      value: (p) => -2 * Math.log(sumTerms(p, Math.sqrt)),
      gradient: (p) => p.map((x) => -1 / Math.sqrt(x) / sumTerms(p, Math.sqrt)),
    });
    const expected = family({ entropy: tsallis(0.5), statistic: die }).fit([4.5]).distribution;
    expect(computeDistance(renyi.fit([4.5]).distribution, expected)).toBeLessThan(accuracy);
    expect(renyi.fit([6])).toMatchObject({ theta: null, location: "boundary" });
  });

  test("fit(mean) of max p is the flattest distribution with that mean, and its θ supports it", () => {
    const flattest = createFamily(die, {
      value: (p) => Math.max(...p),
      gradient: (p) => p.map((_, i) => Number(i === p.indexOf(Math.max(...p)))),
    });
    for (const [mean, expected] of [
      [4.75, [0, 0, 1 / 8, 7 / 24, 7 / 24, 7 / 24]],
      [6, [0, 0, 0, 0, 0, 1]],
    ] as const) {
      const { distribution, theta } = flattest.fit([mean]);
      expect(computeDistance(distribution, expected)).toBeLessThan(accuracy);
      expect(theta && flattest.cumulant(theta) - theta[0] * mean).toBeCloseTo(-expected[5], 9);
    }
  });

  test("fit(mean) of a singular quadratic form returns the argmax with the requested mean", () => {
    const mean = (p: P) => sumTerms(p, (x, i) => x * faces[i]);
    const lifted = createFamily(die, {
      value: (p) => mean(p) ** 2 / 2,
      gradient: (p) => faces.map((x) => x * mean(p)),
    });
    const { distribution, theta } = lifted.fit([4.5]);
    expect(mean(distribution)).toBeCloseTo(4.5, 14);
    expect(computeDistance(theta, [4.5])).toBeLessThan(100 * accuracy);
  });

  test("fit(mean) satisfies the constraints, and throws on a mean that they exclude", () => {
    const capped = createFamily(die, {
      ...userDefined.quadratic,
      constraints: [{ coefficients: [0, 0, 0, 0, 0, 1], upper: 0.25 }],
    });
    const edge = capped.fit([5.25]);
    expect(computeDistance(edge.distribution, [0, 0, 0, 0, 0.75, 0.25])).toBeLessThan(1e-15);
    expect(computeDistance(edge.theta && capped.at(edge.theta).distribution, edge.distribution)).toBeLessThan(
      accuracy,
    );
    expect(() => capped.fit([5.3])).toThrow(expect.objectContaining({ code: "mean-outside-hull" }));
  });
});
