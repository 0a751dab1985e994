import { convex, getEntropyOracle, quadratic, shannon, tilt } from "@gefkit/entropy";
import { expect, test } from "vitest";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

test("convex takes its scale in a second argument, as separable does", () => {
  const value = (p) => p[0] ** 2 + p[1] ** 2;
  expectNear(convex({ value }, { scale: 2 }).argmax([1, 0]), [0.625, 0.375], 1e-10);
  expectGefError(() => convex({ value }, { measure: [1, 2] }), "bad-input", /no option "measure"/);
});

test("a replaced maximize supplies the threshold and the multipliers", () => {
  const { threshold, multipliers } = tilt({ ...shannon(), maximize: quadratic().maximize }, [0, 0]).maximize([
    3, 0,
  ]);
  expect([threshold, ...multipliers]).toEqual([1, 0, 1]);
});

test("a replaced size, or a Hessian of another size, throws", () => {
  expectGefError(() => getEntropyOracle({ ...shannon(), size: 3 }), "bad-input", /size was replaced/);
  const F = { ...shannon(), hessian: () => shannon().hessian([0.2, 0.3, 0.5]) };
  expectGefError(() => tilt(F, [0, 0]).hessian([0.5, 0.5]), "bad-input", /3 × 3/);
});
