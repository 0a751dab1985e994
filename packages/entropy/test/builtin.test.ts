import { burg, quadratic, shannon, spherical, tsallis } from "@gefkit/entropy";
import { describe, expect, test } from "vitest";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

describe("known values", () => {
  test("tsallis reproduces the figures in entmax's README", () => {
    expectNear(tsallis(1.5).argmax([-2, 0, 0.5]), [0, 0.326, 0.674], 5e-5);
    expectNear(tsallis(2).argmax([-2, 0, 0.5]), [0, 0.25, 0.75], 0);
  });

  test("each argmax solves its own equation, worked by hand", () => {
    expectNear(shannon({ measure: [1, 3] }).argmax([0, 0]), [0.25, 0.75], 2e-16);
    expectNear(quadratic().argmax([2, 1, -3]), [0.75, 0.25, 0], 0);
    expectNear(burg().argmax([0, 8 / 3]), [0.25, 0.75], 2e-16);
    expectNear(spherical().argmax([0.8, 0.6, -1]), [4 / 7, 3 / 7, 0], 3e-16);
  });

  test("spherical shares the mass evenly among 131,000 ties, to rounding", () => {
    expectNear(131000 * spherical().argmax(new Float64Array(131000))[0], 1, 1e-15);
  });

  test("maximize gives the threshold and the multipliers", () => {
    const { threshold, multipliers, conjugate } = quadratic().maximize([3, 0]);
    expect([threshold, conjugate, ...multipliers]).toEqual([1, 2, 0, 1]);
  });

  test("bounds cap the density, and a zero in the measure excludes an outcome", () => {
    expectNear(shannon({ bounds: [0.1, 0.5] }).argmax([9, 0, 0, -9]), [0.5, 0.2, 0.2, 0.1], 2e-16);
    expectNear(shannon({ bounds: [0, 0.25] }).argmax([3, 2, 1, 0]), [0.25, 0.25, 0.25, 0.25], 0);
    expectNear(burg({ measure: [0, 1, 3] }).argmax([1e9, 0, 0]), [0, 0.25, 0.75], 2e-16);
    expect(shannon({ measure: [0, 1] }).value([0.5, 0.5])).toBe(Infinity);
  });

  test("an outcome far below those at their bound has full relative accuracy", () => {
    const p = shannon({ bounds: [0, 0.6], scale: 3 }).argmax([1e15, 0, 3 * Math.log(3)]);
    expectNear(p, [0.6, 0.1, 0.3], 2e-16);
  });

  test("worstCaseLoss and stability have their closed forms", () => {
    expectNear(shannon({ measure: [1, 3] }).worstCaseLoss(), Math.log(4), 1e-15);
    expectNear(spherical({ scale: 2 }).worstCaseLoss(4), 1, 1e-15);
    expect(burg().worstCaseLoss(3)).toBe(Infinity);
    expect(shannon({ scale: 2 }).stability(4)).toEqual({ value: 0.75, kind: "tight" });
    expect(quadratic().stability(5)).toEqual({ value: 4, kind: "tight" });
    expect(tsallis(3).stability(3).value).toBe(Infinity);
  });

  test("divergence takes a subgradient, and throws on a vector that is not one", () => {
    expect(quadratic().divergence([0.5, 0.5], [1, 0])).toBe(0.5);
    expect(quadratic().divergence([0.5, 0.5], [1, 0], [3, 0])).toBe(1);
    expectGefError(() => quadratic().divergence([0.5, 0.5], [1, 0], [1, 0]), "bad-input", /subgradient/);
  });
});

describe("numerically difficult inputs", () => {
  test("a score of -Infinity gets no mass", () => {
    const sparsemax = quadratic({ scale: 0.5 });
    expectNear(sparsemax.argmax([1, 0.5, -Infinity]), [0.75, 0.25, 0], 0);
    expect(sparsemax.conjugate([1, 0.5, -Infinity])).toBe(0.5625);
    expect(burg().conjugate([0, -Infinity])).toBe(-Infinity);
  });

  test.each([
    [[0, Number.NaN]],
    [Float64Array.of(0, Number.NaN)],
    [Float64Array.of(0, Infinity)],
    [[0, "1"]],
  ])("argmax(%j) throws, naming the entry", (q) => {
    expectGefError(() => shannon().argmax(q), "bad-input", /q\[1\]/);
  });

  test("scores that are all -Infinity throw", () => {
    expectGefError(() => tsallis(1.5).argmax([-Infinity, -Infinity]), "bad-input", /q\[0\]/);
    expectGefError(() => shannon({ measure: [0, 1] }).argmax([0, -Infinity]));
  });

  test.each([1, 1 + 1e-15, 1 - 1e-15])("tsallis(%f) is the softmax", (alpha) => {
    const total = 1 + Math.E + Math.E ** 2;
    expectNear(tsallis(alpha).argmax([0, 1, 2]), [1 / total, Math.E / total, Math.E ** 2 / total], 5e-15, 0);
    expectNear(tsallis(alpha).conjugate([0, 1, 2]), Math.log(total), 5e-15);
  });

  test("tsallis(10) finds a mass whose score is within rounding of the threshold", () => {
    // (1 − x)⁹ − x⁹ = 9·gap, and x⁹ is 2⁻⁹⁰.
    expectNear(tsallis(10, { scale: 9 }).argmax([(1 - 2 ** -10) ** 9, 0]), [1 - 2 ** -10, 2 ** -10], 3e-16);
  });

  test("an outcome that leaves its bound does not reduce the accuracy of an increment", () => {
    const measure = [0.025579797228406004, 12.973352355238243, 0.45850745409218446];
    const F = tsallis(10, { scale: 45943543.265085906, measure, bounds: [0.007430834016246478, Infinity] });
    const q = [0.003166025187702077, 0.0022740098479022163, -0.0017639659468226983];
    expectNear(F.increment(q, [0, -0.01670490876635425, 0]), -0.016049966156469846, 1e-14, 0); // by decimal.js
  });

  test("a tiny step off a kink has full relative accuracy", () => {
    expectNear(quadratic({ scale: 0.5 }).conjugateDivergence([-1, 0], [1e-17, 0]), 2.5e-35, 1e-15, 0);
  });

  test("divergences survive extreme ratios of masses", () => {
    expectNear(shannon({ measure: [1e-10, 1] }).divergence([5e-324, 1], [0.5, 0.5]), Math.LN2, 1e-15);
    expectNear(burg().divergence([2e-310, 1], [1e-310, 1]), 1 - Math.LN2, 1e-13);
  });

  test("a huge common offset changes nothing", () => {
    expectNear(quadratic().argmax([1e17, 1e17, 0]), [0.5, 0.5, 0], 0);
  });

  test("the divergence of nearby distributions has full relative accuracy", () => {
    expectNear(
      shannon().divergence([0.375, 0.625], [0.375 + 2 ** -30, 0.625 - 2 ** -30]),
      1.85037170648e-18,
      1e-11,
      0,
    );
  });

  test("a low-probability outcome still counts in the conjugate and in a cost", () => {
    expectNear(shannon().conjugate([0, -50]), Math.exp(-50), 1e-15, 0);
    expectNear(shannon().increment([0, -50], [0, -1e12]), -Math.exp(-50), 1e-14, 0);
    expectNear(shannon().increment([1e12, 0], [0, 1e12]), Math.LN2, 1e-15);
  });

  test("a million tied scores sum to 1", () => {
    for (const entropy of [shannon(), tsallis(1.3), tsallis(10), burg()]) {
      expectNear(entropy.argmax(new Float64Array(1e6)).subarray(0, 1), [1e-6], 2e-15, 0);
    }
  });
});

test.each([
  [() => shannon({ scale: 0 }), /scale is 0/],
  [() => shannon({ sclae: 2 }), /no option "sclae"/],
  [() => shannon({ measure: [1, -1] }), /measure\[1\]/],
  [() => shannon({ measure: [1, 1] }).argmax([1, 2, 3]), /length 3/],
  [() => shannon({ bounds: [0.5, 2] }).argmax([1, 2, 3]), /bounds/],
  [() => shannon().gradient([0.5, 0.6]), /sums to 1.1/],
  [() => spherical({ measure: [1, 2] }), /no option "measure"/],
  [() => tsallis(0), /alpha/],
])("bad input %# throws", (call, message) => {
  expectGefError(call, "bad-input", message);
});
