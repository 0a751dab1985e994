import { add, burg, quadratic, separable, shannon, spherical, tilt, tsallis } from "@gefkit/entropy";
import { describe, expect, test } from "vitest";
import { expectNear } from "../../numerics/test/assertions.ts";

const LENGTHS = [1e4, 1e8, 1e12, 1e15, 1e17, 3e19, 1e40, 1e150];

describe.each(LENGTHS)("a step of length %d", (t) => {
  // From a vertex to the uniform distribution, the divergence is F(e₃) − F(uniform).
  test.each([
    ["quadratic", quadratic(), 2 / 3],
    ["quadratic with a scale", quadratic({ scale: 0.3 }), 0.2],
    ["quadratic with a measure", quadratic({ measure: [1, 2, 4] }), 1 / 4 - 1 / 7],
    ["tsallis 1.5", tsallis(1.5), (1 - 3 ** -0.5) / 0.75],
    ["tsallis 3", tsallis(3), (1 - 1 / 9) / 6],
    ["spherical", spherical(), 1 - 3 ** -0.5],
    ["shannon", shannon(), Math.log(3)],
    ["a sum", add(shannon(), quadratic()), Math.log(3) + 2 / 3],
    ["separable", separable({ f: Math.exp }), Math.E + 2 - 3 * Math.exp(1 / 3)],
    ["quadratic with lower bounds", quadratic({ bounds: [0.1, 1] }), 0.66 - 1 / 3],
    ["quadratic with upper bounds", quadratic({ bounds: [0, 0.6] }), 0.52 - 1 / 3],
    ["a tilt", tilt(quadratic(), [0, 0, 0]), 2 / 3],
  ])("that equalizes the scores has its closed-form divergence under %s", (_, F, expected) => {
    expectNear(F.conjugateDivergence([-t, 0, t], [t, 0, -t]), expected, 1e-12);
  });

  test("keeps a small score that is below the rounding of the large one", () => {
    // The argmax moves from (0, 1) to (0.575, 0.425).
    expectNear(quadratic().conjugateDivergence([0.3, t], [0, -t]), 2 * 0.575 ** 2, 1e-14);
    expectNear(quadratic().conjugateDivergence([0.3, t], [t, 0]), 2 * 0.575 ** 2, 1e-14);
  });

  test("on an outcome that stays at its upper bound does not affect the others", () => {
    // The other two move from (0.2, 0.2) to (0.175, 0.225).
    const F = quadratic({ bounds: [0, 0.6] });
    for (const score of [5, t]) expectNear(F.conjugateDivergence([score, 0, 0], [t, 0, 0.1]), 0.00125, 1e-14);
  });

  test("out of a heavy tail is the divergence of the two distributions", () => {
    const [u, v] = burg().argmax([-t, 0]);
    expectNear(burg().conjugateDivergence([-t, 0], [t, 0]), -Math.log(4 * u * v), 1e-13);
  });

  test("on an outcome that stays at 0 leaves a tiny step its relative accuracy", () => {
    expectNear(quadratic().conjugateDivergence([0, 0, -2 * t], [1e-20, 0, t]), 1.25e-41, 1e-14, 0);
  });

  test("has an increment that is consistent with its divergence", () => {
    const F = quadratic({ measure: [1, 1, 1] });
    expectNear(F.increment([t, 0, 0], [0, t, t]), 2 / 3, 1e-14);
    expectNear(F.increment([t, 0, 0], [-t, t, t]), 1 / 2, 1e-14);
    expect(F.conjugateDivergence([t, 0, -Infinity], [0, t, t])).toBeCloseTo(1 / 2, 14);
  });
});

test.each(LENGTHS)("the argmax resolves small scores below one of %d at its upper bound", (t) => {
  const F = quadratic({ bounds: [0, 0.6] });
  expectNear(F.argmax([t, 0, 0.1]), [0.6, 0.175, 0.225], 1e-15);
  expectNear(F.argmax([t, -Math.sqrt(t), 0, 0.1]), [0.6, 0, 0.175, 0.225], 1e-15);
});
