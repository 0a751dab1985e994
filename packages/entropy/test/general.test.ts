import { burg, type ConvexOptions, convex, quadratic, shannon, spherical, tsallis } from "@gefkit/entropy";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createDistributionArbitrary, createVectorArbitrary } from "./registry.ts";

type P = Float64Array;
const sumTerms = (p: ArrayLike<number>, term: (x: number, i: number) => number) =>
  Array.from(p, term).reduce((a, b) => a + b);
const computeDistance = (x: ArrayLike<number>, y: ArrayLike<number>) =>
  Math.max(...Array.from(x, (entry, i) => Math.abs(entry - y[i])));
const matchError = (code: string, message: RegExp) =>
  expect.objectContaining({ code, message: expect.stringMatching(message) });

const definitions = {
  shannon: {
    value: (p: P) => sumTerms(p, (x) => x * Math.log(x)),
    gradient: (p: P) => p.map((x) => Math.log(x) + 1),
  },
  burg: { value: (p: P) => -sumTerms(p, Math.log), gradient: (p: P) => p.map((x) => -1 / x) },
  quadratic: { value: (p: P) => sumTerms(p, (x) => x * x), gradient: (p: P) => p.map((x) => 2 * x) },
  spherical: { value: (p: P) => Math.hypot(...p), gradient: (p: P) => p.map((x) => x / Math.hypot(...p)) },
};
const builtIn = { shannon, burg, quadratic, spherical };
const renyi = {
  value: (p: P) => -2 * Math.log(sumTerms(p, Math.sqrt)),
  gradient: (p: P) => p.map((x) => -1 / Math.sqrt(x) / sumTerms(p, Math.sqrt)),
};
const largest = {
  value: (p: P) => Math.max(...p),
  gradient: (p: P) => p.map((_, i) => Number(i === p.indexOf(Math.max(...p)))),
};
const scores = fc.integer({ min: 2, max: 6 }).chain((size) => createVectorArbitrary(size));
const runs = { numRuns: 15 };

describe.each([
  { given: "with a gradient", accuracy: 1e-13, kinked: 1e-8, hasGradient: true },
  { given: "without a gradient", accuracy: 1e-9, kinked: 1e-6, hasGradient: false },
])("convex $given", ({ accuracy, kinked, hasGradient }) => {
  const createEntropy = (options: ConvexOptions) =>
    convex(hasGradient ? options : { ...options, gradient: undefined });

  test.each(["shannon", "burg", "quadratic", "spherical"] as const)(
    "maximize(q) matches the built-in %s",
    async (name) => {
      const [F, G] = [createEntropy({ ...definitions[name], scale: 2 }), builtIn[name]({ scale: 2 })];
      await fc.assert(
        fc.property(scores, (q) => {
          const [actual, expected] = [F.maximize(q), G.maximize(q)];
          expect(computeDistance(actual.distribution, expected.distribution)).toBeLessThan(accuracy);
          expect(actual.conjugate).toBeCloseTo(expected.conjugate, 12);
          expect(computeDistance(actual.multipliers, expected.multipliers)).toBeLessThan(1e3 * accuracy);
          const stationary = F.gradient(actual.distribution).map(
            (slope, i) => slope - q[i] + actual.threshold,
          );
          expect(computeDistance(stationary, actual.multipliers)).toBeLessThan(1e3 * accuracy);
          // The zeros of a sparse argmax are kinks of the prices, where either side's response is right.
          if (actual.distribution.every((mass, i) => mass > 1e-6 || actual.multipliers[i] > 1e-6))
            expect(
              computeDistance(F.conjugateHessian(q).to1DArray(), G.conjugateHessian(q).to1DArray()),
            ).toBeLessThan(hasGradient ? 1e-7 : 1e-4);
        }),
        runs,
      );
    },
  );

  test("argmax(q) takes scores that are offset, spread or -Infinity, and its zeros are exact", () => {
    const F = createEntropy({ ...definitions.quadratic, scale: 0.5 });
    for (const q of [
      [1, 0.5, -Infinity],
      [1e9 + 1, 1e9 + 0.5, 1e9 - 1e4],
    ]) {
      expect(computeDistance(F.argmax(q), [0.75, 0.25, 0])).toBeLessThan(accuracy);
      expect(F.argmax(q)[2]).toBe(0);
    }
    const q = [0, -Infinity, -1e4, 1];
    expect(computeDistance(createEntropy(definitions.shannon).argmax(q), shannon().argmax(q))).toBeLessThan(
      accuracy,
    );
  });

  test("argmax(q) of Rényi's entropy is that of a Tsallis entropy, at the scale 1/Σ√p", async () => {
    const F = createEntropy(renyi);
    await fc.assert(
      fc.property(scores, (q) => {
        const p = F.argmax(q);
        expect(
          computeDistance(p, tsallis(0.5, { scale: 0.5 / sumTerms(p, Math.sqrt) }).argmax(q)),
        ).toBeLessThan(accuracy);
      }),
      runs,
    );
  });

  test("argmax(q) of a quadratic form meets its constraints", () => {
    const form = {
      value: ([a, b, c]: P) => a * a + a * b + b * b + c * c,
      gradient: ([a, b, c]: P) => [2 * a + b, a + 2 * b, 2 * c],
    };
    const computeArgmax = (...constraints: NonNullable<ConvexOptions["constraints"]>) =>
      createEntropy({ ...form, constraints }).argmax([0, 0, 0]);
    expect(computeDistance(computeArgmax(), [2 / 7, 2 / 7, 3 / 7])).toBeLessThan(accuracy);
    expect(
      computeDistance(computeArgmax({ coefficients: [0, 0, 5], upper: 1 }), [0.4, 0.4, 0.2]),
    ).toBeLessThan(accuracy);
    expect(
      computeDistance(computeArgmax({ coefficients: [1, 0, 0], equals: 0.6 }), [0.6, 0.05, 0.35]),
    ).toBeLessThan(accuracy);
  });

  test("conjugate(q) of max p is the best of the uniform distributions on the top scores", async () => {
    const F = createEntropy(largest);
    await fc.assert(
      fc.property(scores, (q) => {
        const sorted = q.toSorted((a, b) => b - a);
        const best = Math.max(
          ...sorted.map((_, k) => (sumTerms(sorted.slice(0, k + 1), (x) => x) - 1) / (k + 1)),
        );
        expect(Math.abs(F.conjugate(q) - best)).toBeLessThan(accuracy);
      }),
      runs,
    );
  });

  test("conjugate(q) of Σ|p − r| moves the mass of each outcome more than 2 below the maximum to the argmax", async () => {
    await fc.assert(
      fc.property(createVectorArbitrary(4), createDistributionArbitrary(4), (q, r) => {
        const F = createEntropy({
          value: (p) => sumTerms(p, (x, i) => Math.abs(x - r[i])),
          gradient: (p) => p.map((x, i) => Math.sign(x - r[i])),
        });
        const best = sumTerms(r, (mass, i) => mass * Math.max(q[i], Math.max(...q) - 2));
        expect(Math.abs(F.conjugate(q) - best)).toBeLessThan(accuracy);
      }),
      runs,
    );
  });

  test("argmax(q) of shannon plus max p stays on the kink", () => {
    const F = createEntropy({
      value: (p) => definitions.shannon.value(p) + largest.value(p),
      gradient: (p) => definitions.shannon.gradient(p).map((slope, i) => slope + largest.gradient(p)[i]),
    });
    // The kink's subgradient (0.7, 0.3, 0) equalizes the two highest scores.
    expect(computeDistance(F.argmax([1, 0.6, -1]), shannon().argmax([0.3, 0.3, -1]))).toBeLessThan(kinked);
  });

  test("conjugate(Φθ) of J(Φᵀp) is J*(θ)", () => {
    const phi = [0, 1, 0.25, 1, 0];
    const mean = (p: P) => sumTerms(p, (x, i) => x * phi[i]);
    const F = createEntropy({
      value: (p) => definitions.shannon.value(Float64Array.of(mean(p), 1 - mean(p))),
      gradient: (p) => phi.map((x) => x * Math.log(mean(p) / (1 - mean(p)))),
    });
    for (const theta of [-30, -3, 0, 0.5, 12, 50])
      expect(F.conjugate(phi.map((x) => x * theta))).toBeCloseTo(Math.log1p(Math.exp(theta)), 10);
  });

  test("increment and the divergences keep their relative accuracy for tiny steps", () => {
    const [F, G, q] = [createEntropy(definitions.shannon), shannon(), [0.3, -1, 0.5]];
    for (const size of [1e-12, 1e-6, 1e-3, 1, 1e6]) {
      const d = [size, -2 * size, 0];
      expect(F.increment(q, d) / G.increment(q, d)).toBeCloseTo(1, 9);
      expect(F.conjugateDivergence(q, d) / G.conjugateDivergence(q, d)).toBeCloseTo(1, hasGradient ? 8 : 5);
    }
    const moved = [0.375 + 2 ** -30, 0.625 - 2 ** -30];
    expect(F.divergence([0.375, 0.625], moved) / 1.85037170648e-18).toBeCloseTo(1, 8);
  });

  test("value(p) and gradient(p) take limits on the boundary", () => {
    const F = createEntropy(definitions.shannon);
    expect(F.value([0.5, 0, 0.5])).toBeCloseTo(-Math.LN2, 15);
    expect(F.gradient([0.5, 0, 0.5])[1]).toBe(-Infinity);
    expect(F.divergence([0.5, 0.5, 0], [0.5, 0, 0.5])).toBe(Infinity);
    expect(F.divergence([1, 0, 0], [0.5, 0, 0.5])).toBeCloseTo(Math.LN2, 9);
    expect(createEntropy(definitions.burg).value([1, 0])).toBe(Infinity);
  });
});

test("argmax(q) without a gradient stays feasible where the Hessian is singular", async () => {
  await fc.assert(
    fc.property(
      createVectorArbitrary(7, 1),
      createVectorArbitrary(7, 1),
      createVectorArbitrary(7, 1),
      (q, phi, a) => {
        const equals = sumTerms(a, (x) => x / 7);
        const value = (p: P) => Math.exp(2 * sumTerms(p, (x, i) => x * phi[i]));
        const p = convex({ value, constraints: [{ coefficients: a, equals }] }).argmax(q);
        expect(sumTerms(p, (x) => x)).toBeCloseTo(1, 14);
        expect(sumTerms(p, (x, i) => x * a[i])).toBeCloseTo(equals, 14);
      },
    ),
    runs,
  );
});

test("convex({ value }) evaluates only in its domain, and lets value change its argument", () => {
  const value = (p: P) => {
    if (Math.abs(sumTerms(p, (x) => x) - 1) > 1e-14 || p[0] < 0.5 - 1e-15)
      throw new Error(`Evaluated at ${p}`);
    const result = definitions.quadratic.value(p);
    p.fill(7);
    return result;
  };
  const F = convex({ value, constraints: [{ coefficients: [1, 0, 0], lower: 0.5 }] });
  expect(computeDistance(F.argmax([0, 0, 0]), [0.5, 0.25, 0.25])).toBeLessThan(1e-10);
  expect(F.value([0.2, 0.4, 0.4])).toBe(Infinity);
  expect(() => F.argmax([-Infinity, 0, 0])).toThrow(matchError("bad-input", /q\[0\]/));
});

test("convex({ value }) throws on a function that is not convex, NaN, or inconsistent with its gradient, with the point", () => {
  const faults: [Partial<ConvexOptions>, RegExp][] = [
    [{ value: (p) => -definitions.shannon.value(p) }, /not convex at p = \[/],
    [{ value: (p) => p[0] ** 2 - 0.1 * p[1] ** 2 }, /not convex at p = \[/],
    [{ value: (p) => -Math.sqrt(p[0] - 0.2) }, /NaN at p = \[/],
    [{ gradient: (p) => p }, /not a subgradient/],
  ];
  for (const [fault, message] of faults) {
    const createInvalid = () => convex({ ...{ value: definitions.quadratic.value, size: 3 }, ...fault });
    expect(createInvalid).toThrow(matchError("bad-input", message));
    expect(createInvalid).toThrow(expect.objectContaining({ point: expect.any(Float64Array) }));
  }
});

test("convex({ value }) accepts a function that is mostly rounding", () => {
  const F = convex({ value: (p) => 1e6 + p[0] + 2 * p[1] + 1e-3 * definitions.quadratic.value(p) - 1e6 });
  expect(computeDistance(F.argmax([0, 0, 0]), [0, 0, 1])).toBe(0);
});

test("convex(options) throws on bad constraints and too many outcomes", () => {
  const { value } = definitions.quadratic;
  const createConstrained = (constraint: object) => () =>
    convex({ value, constraints: [{ coefficients: [1, 0], ...constraint }] });
  expect(createConstrained({})).toThrow(matchError("bad-input", /constraints\[0\]/));
  expect(createConstrained({ equals: 0.5, lower: 0 })).toThrow(matchError("bad-input", /constraints\[0\]/));
  expect(createConstrained({ lower: 2 })).toThrow(matchError("bad-input", /No distribution/));
  expect(() => convex({ value, size: 1001 })).toThrow(matchError("too-large", /1000 outcomes/));
  expect(() => convex({ value }).argmax(new Float64Array(1e5))).toThrow(
    matchError("too-large", /1000 outcomes/),
  );
});

test("the divergence of two points an ulp apart on a constraint is about 0", () => {
  const value = (p) => p.reduce((sumTerms, x) => sumTerms + x * x, 0) + (p[0] - p[1]) ** 2;
  const F = convex({ value, constraints: [{ coefficients: [1, 1, 0, 0, 0], lower: 0.3 }] });
  const p = [0.29999999999999993, 0, 0.33362210729085184, 0.36637789270914817, 0];
  expect(F.divergence(p, [0.3, 0, 0.3336221072908518, 0.36637789270914817, 0])).toBeLessThan(1e-30);
});

test.each([14, 30, 300])(
  "convex throws on a function of %i outcomes that has negative curvature in one direction only",
  (n) => {
    const saddle = convex({
      value: (p) => p.reduce((sumTerms, x) => sumTerms + x * x, 0) + 6 * p[0] * p[1],
      gradient: (p) => p.map((x, i) => 2 * x + (i < 2 ? 6 * p[1 - i] : 0)),
    });
    expect(() => saddle.argmax(new Float64Array(n).fill(0.2, 0, 2))).toThrow("not convex");
  },
);
