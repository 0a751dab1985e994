import { burg, quadratic, shannon, tsallis } from "@gefkit/entropy";
import { expect, test } from "vitest";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

test.each([1e-300, 1e-155, 1e155, 1e300])("quadratic has its closed forms under the measure %d", (weight) => {
  const F = quadratic({ measure: [weight, weight] });
  const actual = [
    F.conjugate([0, 0]),
    F.value([0.25, 0.75]),
    F.divergence([0.25, 0.75], [0.5, 0.5]),
    F.worstCaseLoss(),
    F.stability().value,
  ];
  expectNear(actual, [-0.5 / weight, 0.625 / weight, 0.125 / weight, 0.5 / weight, weight], 1e-14, 0);
});

test("the worst-case loss does not cancel against tsallis's linear term", () => {
  expectNear(tsallis(3, { measure: [1e9, 1e9] }).worstCaseLoss(), 0.75 / 6e18, 1e-14, 0);
});

test("a measure acts as a scale near α = 1", () => {
  const scale = 1e-200 ** 0.05;
  const expected = tsallis(0.95).argmax([1, 0]);
  expectNear(tsallis(0.95, { measure: [1e-200, 1e-200] }).argmax([scale, 0]), expected, 1e-11);
});

test("results that overflow throw", () => {
  expectGefError(() => burg().conjugate([1e308, -1e308]), "bad-input", /overflows/);
  expectGefError(
    () => tsallis(3, { measure: [1, 1e-200], scale: 1e-300 }).value([0.5, 0.5]),
    "bad-input",
    /overflows/,
  );
  expectGefError(() => tsallis(3, { measure: [1e-200, 1e-200] }), "bad-input", /measure sums to 2e-200/);
  expect(burg().conjugate([0, -Infinity])).toBe(-Infinity);
});

test.each([1e25, 1e200, 1e300])("shannon keeps small masses under the measure %d", (weight) => {
  const measure = [weight, weight];
  const mass = Math.exp(-100);
  for (const F of [shannon({ measure }), tsallis(1, { measure }), shannon({ measure, bounds: [0, 1] })]) {
    const actual = [
      F.argmax([0, -100])[1],
      F.conjugateHessian([0, -100]).get(1, 1),
      F.conjugateDivergence([0, -100], [0, 1]),
      F.increment([0, -100], [0, 1]),
      F.divergence([1, 2 * mass], [1, mass]),
      F.hessian([1, mass]).get(1, 1),
      F.gradient([1, mass])[1],
      F.conjugate([0, 0]),
      F.rows()[1].measure,
    ];
    const expected = [
      ...[1, 1, Math.E - 2, Math.E - 1, 2 * Math.LN2 - 1].map((factor) => factor * mass),
      1 / mass,
      -99 - Math.log(weight),
      Math.log(2 * weight),
      weight,
    ];
    expectNear(actual, expected, 1e-12, 0);
  }
});

test("shannon weighs a huge entry of the measure against a very low score", () => {
  const expected = Math.exp(300 * Math.LN10 - 800);
  expectNear(shannon({ measure: [1e300, 1] }).argmax([-800, 0])[0], expected, 1e-12, 0);
  expectGefError(
    () => shannon({ measure: [1e300, 1e300], bounds: [0, 1e-300] }),
    "bad-input",
    /measure\[0\]/,
  );
});
