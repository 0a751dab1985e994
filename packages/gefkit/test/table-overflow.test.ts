import { burg, family, market, quadratic, shannon, subsets, tsallis } from "@gefkit/gefkit";
import { expect, test } from "vitest";

const statistic = [[-1], [0], [1]];
const createFamily = (entropy) => family({ entropy, statistic });
const computeLoss = (entropy, shares) => market({ entropy, payoff: statistic, shares }).worstCaseLoss();

test.each([
  ["cumulant", () => createFamily(burg({ scale: 1e-300 })).cumulant([1e10]), 1e10],
  ["generator", () => createFamily(quadratic({ measure: [1e-200, 1, 1] })).generator([-0.5]), 0.25e200],
  [
    "generator at a vertex",
    () => createFamily(quadratic({ measure: [1e-200, 1, 1] })).generator([-1]),
    1e200,
  ],
  ["loss under a small scale", () => computeLoss(shannon({ scale: 1e-300 }), [1e10]), 2e10],
  ["loss under a small measure", () => computeLoss(quadratic({ measure: [1e-200, 1, 1] }), [0]), 1e200],
  [
    "loss at α = 9",
    () => computeLoss(tsallis(9, { measure: [1e-40, 1, 1], scale: 1e-100 }), [0]),
    1e220 / 72,
  ],
])("a finite %s whose terms overflow is right or throws bad-input", (_, compute, expected) => {
  let actual: number;
  try {
    actual = compute();
  } catch (error) {
    expect(error).toMatchObject({ code: "bad-input", message: expect.stringMatching(/overflow/) });
    return;
  }
  expect(actual / expected).toBeCloseTo(1, 12);
});

test.each([
  ["Hessian", () => family({ entropy: shannon(), statistic: [[-1e200], [0], [1e200]] }).hessian([1e-200])],
  ["loss", () => computeLoss(shannon(), [1e308])],
  [
    "cumulant",
    () => family({ entropy: shannon({ scale: 1e308 }), outcomes: subsets(4) }).cumulant([0, 0, 0, 0]),
  ],
])("a %s above the largest float throws bad-input", (_, compute) => {
  expect(compute).toThrow(expect.objectContaining({ code: "bad-input" }));
});

test.each([
  ["burg", burg()],
  ["a zero in the measure", shannon({ measure: [0, 1, 1] })],
  ["an upper bound", shannon({ bounds: [0, 0.5] })],
  ["a lower bound", quadratic({ bounds: [0.1, 1] })],
])("the loss and the generator at a vertex stay Infinity under %s", (_, entropy) => {
  expect(computeLoss(entropy, [1])).toBe(Infinity);
  expect(createFamily(entropy).generator([-1])).toBe(Infinity);
});

test.each([1e8, 1e11, 1e17, 1e100])(
  "the divergence from a saturated member at θ = %d keeps its accuracy",
  (far) => {
    const computeDivergence = (entropy) => createFamily(entropy).divergence([0.3], [1.2345 * far]);
    // The far member is a point mass, so these are −log p₃ and ‖e₃ − p‖² at θ = 0.3.
    expect(computeDivergence(shannon())).toBeCloseTo(Math.log(1 + Math.exp(-0.3) + Math.exp(-0.6)), 14);
    expect(computeDivergence(quadratic())).toBeCloseTo(2 / 3 - 0.3 + 0.045, 14);
  },
);
