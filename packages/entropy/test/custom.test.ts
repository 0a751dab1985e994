import {
  burg,
  getEntropyOracle,
  quadratic,
  type SeparableOptions,
  separable,
  shannon,
  tilt,
  tsallis,
} from "@gefkit/entropy";
import { GefError } from "@gefkit/numerics";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createVectorArbitrary } from "./registry.ts";

const { abs, exp, log, max, sqrt } = Math;
const computeULogU = (u: number) => u * log(u);
const computeFermiDirac = (u: number) => computeULogU(u) + computeULogU(1 - u);
const computeHuber = (u: number) => (abs(u - 0.3) < 0.1 ? (u - 0.3) ** 2 / 2 : 0.1 * (abs(u - 0.3) - 0.05));
const computeDistance = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  max(...Array.from(a, (x, i) => abs(x - b[i])));

function catchError(action: () => unknown): GefError {
  try {
    action();
  } catch (error) {
    if (error instanceof GefError) return error;
    throw error;
  }
  throw new Error("Expected a GefError.");
}

const measure = [0.5, 1, 2, 0.25];
const equivalents = [
  { typed: "u log u", f: computeULogU, builtIn: shannon({ measure }) },
  {
    typed: "u log u − u + 1",
    f: (u: number) => computeULogU(u) - u + 1,
    builtIn: shannon({ measure }),
    shift: 2.75,
  },
  { typed: "−log u", f: (u: number) => -log(u), builtIn: burg({ measure }) },
  { typed: "(u − 1)²", f: (u: number) => (u - 1) ** 2, builtIn: quadratic({ measure }), shift: 1.75 },
  { typed: "u⁴", f: (u: number) => u ** 4, builtIn: tsallis(4, { measure, scale: 12 }), shift: 1 },
  { typed: "−√u", f: (u: number) => -sqrt(u), builtIn: tsallis(0.5, { measure, scale: 0.25 }), shift: -1 },
];

describe.each(equivalents)("separable with f = $typed", ({ f, builtIn, shift = 0 }) => {
  const F = separable({ f }, { measure });

  test("has the built-in's argmax, conjugate and steepness", async () => {
    expect(getEntropyOracle(F).getShape(4)).toEqual({
      ...getEntropyOracle(builtIn).getShape(4),
      proved: false,
    });
    await fc.assert(
      fc.property(createVectorArbitrary(4, 10), (q) => {
        expect(computeDistance(F.argmax(q), builtIn.argmax(q))).toBeLessThan(1e-12);
        expect(abs(F.conjugate(q) + shift - builtIn.conjugate(q))).toBeLessThan(1e-13 * 20);
      }),
    );
  });

  test.each([1, 1e-2, 1e-5, 1e-9, 1e-14])("keeps 9 digits of both divergences at a gap of %d", (gap) => {
    const [q, d] = [
      [0.1, -0.1, 0.2, 0],
      [gap, -gap, 0.3 * gap, 0],
    ];
    expect(F.conjugateDivergence(q, d) / builtIn.conjugateDivergence(q, d)).toBeCloseTo(1, 9);
    const [p, r] = [
      [0.25 + gap / 8, 0.25 - gap / 8, 0.4, 0.1],
      [0.25, 0.25, 0.4, 0.1],
    ];
    expect(F.divergence(p, r) / builtIn.divergence(p, r)).toBeCloseTo(1, 9);
  });

  test("takes limits at 0", () => {
    const p = [0, 0.5, 0.5, 0];
    expect(F.value(p)).toBeCloseTo(builtIn.value(p) + shift, 13);
    expect(F.gradient(p)[0] === -Infinity).toBe(builtIn.gradient(p)[0] === -Infinity);
    expect(F.argmax([-Infinity, 0, 0, 0])[0]).toBe(0);
  });
});

describe("separable", () => {
  test.each([{}, { domain: [0, 1] }])("gives Fermi–Dirac's logistic law, with %j", (options) => {
    const F = separable({ f: computeFermiDirac, ...options });
    const p = [0.7, 0.2, 0.1 - 1e-5, 1e-5];
    expect(computeDistance(F.argmax(p.map((x) => log(x / (1 - x)))), p)).toBeLessThan(1e-13);
    expect(F.value([1, 0, 0])).toBe(0);
    expect([...F.gradient([1, 0])]).toEqual([Infinity, -Infinity]);
  });

  test("follows a low-probability outcome far below the rounding error of f", () => {
    expect(separable({ f: computeULogU }).argmax([0, -600])[1] / exp(-600)).toBeCloseTo(1, 10);
    expect(separable({ f: (u) => computeULogU(u) - u + 1 }).argmax([0, -600])[1] / exp(-600)).toBeCloseTo(
      1,
      6,
    );
  });

  test("is accurate to rounding when derivatives are given", () => {
    const F = separable({
      f: (u) => computeULogU(u) - u + 1,
      derivative: log,
      secondDerivative: (u) => 1 / u,
    });
    const q = [0, 1, 2, -30];
    const softmax = shannon().argmax(q);
    for (const [i, mass] of F.argmax(q).entries()) expect(mass / softmax[i]).toBeCloseTo(1, 13);
    const [p, r] = [
      [0.375, 0.625],
      [0.375 + 2 ** -30, 0.625 - 2 ** -30],
    ];
    expect(F.divergence(p, r) / shannon().divergence(p, r)).toBeCloseTo(1, 14);
  });

  test("with exp has a finite slope at 0, and so exact zeros", () => {
    const p = separable({ f: exp }).argmax([exp(0.75), exp(0.25), 0.99]);
    expect(computeDistance(p, [0.75, 0.25, 0])).toBeLessThan(1e-13);
    expect(p[2]).toBe(0);
  });

  test("holds a density exactly at a kink", () => {
    const F = separable({ f: (u) => abs(u - 0.3) + u * u });
    expect(F.argmax([1, 0])[1]).toBe(0.3);
    expect(F.conjugateHessian([1, 0]).get(0, 0)).toBe(0);
    expect(getEntropyOracle(F).getShape(2).smooth).toBe(false);
    // The slope at 0.29 is −1 + 0.58, and the kink adds 2 for the last 0.01.
    expect(F.divergence([0.31, 0.69], [0.29, 0.71])).toBeCloseTo(0.02 + 2 * 0.02 ** 2, 14);
  });

  test("shares mass along a linear piece", () => {
    const F = separable({ f: (u) => abs(u - 1), measure: [0.25, 0.25, 0.5] });
    expect([...F.argmax([1, 0, 0.5])]).toEqual([0.25, 0.25, 0.5]);
    expect([...F.argmax([3, 0, 2])]).toEqual([0.5, 0, 0.5]);
    expect(F.conjugate([3, 0, 2])).toBe(2);
    expect(getEntropyOracle(F).getShape(3).strictlyConvex).toBe(false);
  });

  test("with Huber's function finds where the curvature changes", () => {
    const F = separable({ f: computeHuber });
    const p = [0.4 - 1e-10, 0.2 + 1e-10, 0.4];
    expect(computeDistance(F.gradient(p), [0.1 - 1e-10, -0.1 + 1e-10, 0.1])).toBeLessThan(1e-14);
    expect(getEntropyOracle(F).getShape(3)).toMatchObject({
      smooth: true,
      strictlyConvex: false,
      steep: false,
    });
  });

  test("honours bounds, and needs f to be valid only within them", () => {
    const F = separable({ f: (u) => (u > 0.6 ? Number.NaN : computeULogU(u)), bounds: [0.1, 0.5] });
    expect(computeDistance(F.argmax([9, 0, -9]), [0.5, 0.4, 0.1])).toBeLessThan(1e-14);
  });

  test("reads Infinity as the edge of the domain", () => {
    expect(separable({ f: (u) => (u > 0.7 ? Infinity : u * u) }).argmax([9, 0])[0]).toBe(0.7);
  });

  test("does not depend on earlier calls", () => {
    const [F, G] = [separable({ f: computeFermiDirac }), separable({ f: computeFermiDirac })];
    F.argmax([5, -40, 0.3]);
    expect(tilt(F, [0, 1, 0]).argmax([1, 2, 3])).toEqual(tilt(G, [0, 1, 0]).argmax([1, 2, 3]));
  });

  test.each<[string, (u: number) => number]>([
    ["cancels", (u) => exp(u) - 1 - u],
    ["is a step function through rounding", (u) => 1 - sqrt(u) - sqrt(1 - u)],
    ["has a large constant", (u) => computeULogU(u) + 1e6],
    ["is rounded to float32", (u) => Math.fround(computeULogU(u))],
    ["underflows", (u) => log(1 + exp(300 * (u - 0.65)))],
    ["overflows", (u) => exp(1 / u)],
  ])("accepts an f that %s", (_, f) => {
    expect(computeDistance(separable({ f }).argmax([0, 0, 0]), [1 / 3, 1 / 3, 1 / 3])).toBeLessThan(1e-12);
  });

  test.each<[string, SeparableOptions, number, number]>([
    ["concave", { f: (u) => -computeULogU(u) }, 0, 1],
    ["concave in part", { f: (u) => (u - 0.2) ** 3 }, 0, 0.2],
    ["concave at a kink", { f: (u) => u * u - 1e-3 * abs(u - 0.3) }, 0.2999, 0.3001],
    ["discontinuous", { f: (u) => u * u + (u > 0.3 ? 1e-3 : 0) }, 0.2999, 0.3001],
    ["NaN", { f: (u) => -sqrt(u - 0.2) }, 0, 0.2],
    ["NaN where a measure reaches", { f: computeFermiDirac, measure: [0.5, 0.5] }, 1, 2],
    ["inconsistent with its derivative", { f: computeULogU, derivative: log }, 0, 1],
    [
      "inconsistent with its second derivative",
      { f: (u) => u ** 4, secondDerivative: (u) => 4 * u * u },
      0,
      1,
    ],
  ])("throws on an f that is %s, with the point", (_, options, low, high) => {
    const { code, message, point } = catchError(() => separable(options));
    const u = point?.[0] ?? Number.NaN;
    expect(code).toBe("bad-input");
    expect(u >= low && u <= high).toBe(true);
    expect(message).toContain(`u = ${u}`);
  });

  test.each([Number.NaN, 5])("throws on an outlier of %d when it is evaluated later", (outlier) => {
    const F = separable({ f: (u) => (u === 0.123 ? outlier : u * u) });
    expect(catchError(() => F.value([0.123, 0.877])).point).toEqual(Float64Array.of(0.123));
  });

  test.each<[() => unknown, RegExp]>([
    [() => separable({} as SeparableOptions), /f is undefined/],
    [() => separable({ f: computeULogU, gradient: log } as SeparableOptions), /no option "gradient"/],
    [() => separable({ f: computeULogU, scale: 2 }, { scale: 3 }), /scale is in both/],
    [() => separable({ f: computeULogU, domain: [2, 3] }), /domain is \[2, 3\]/],
    [() => separable({ f: computeULogU, domain: [0, 0.5], bounds: [0.6, 1] }), /misses the domain/],
    [() => separable({ f: () => Infinity }), /infinite wherever/],
  ])("throws on bad options (%#)", (action, message) => {
    expect(catchError(action).message).toMatch(message);
  });
});

test("outcomes on linear pieces share the remaining mass", () => {
  const p = separable({ f: (u) => 0.827 * Math.abs(u - 0.431416048403557) }).argmax([1, 0, 0, 0.9]);
  expect(Array.from(p.slice(1, 3))).toEqual(
    [(1 - 2 * 0.431416048403557) / 2, (1 - 2 * 0.431416048403557) / 2].map((x) => expect.closeTo(x, 12)),
  );
});
