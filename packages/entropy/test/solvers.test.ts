import { add, getEntropyOracle, quadratic, separable, shannon, tsallis } from "@gefkit/entropy";
import { describe, test } from "vitest";
import { expectNear } from "../../numerics/test/assertions.ts";
import { computeConjugateStep } from "../src/separable/step.ts";
import { ThresholdSolution } from "../src/separable/threshold.ts";
import {
  integrateCurvature,
  integrateExactCurvature,
  integrateSlopeChange,
} from "../src/taylor-remainder.ts";

const { exp, expm1, log, sqrt } = Math;
const sumTerms = (p, computeTerm) => p.reduce((total, x, i) => total + computeTerm(x, i), 0);

// p is the argmax of the scores f′(p), so every answer is known by construction.
describe.each([
  ["shannon", shannon(), (u) => u * log(u), (u) => log(u) + 1],
  ["quadratic", quadratic(), (u) => u * u, (u) => 2 * u],
  ["tsallis 0.5", tsallis(0.5), (u) => -4 * sqrt(u), (u) => -2 / sqrt(u)],
  ["tsallis 3", tsallis(3), (u) => u ** 3 / 6, (u) => (u * u) / 2],
  ["a sum", add(shannon(), quadratic()), (u) => u * log(u) + u * u, (u) => log(u) + 1 + 2 * u],
  ["a Chebyshev model", separable({ f: exp }), exp, exp],
])("%s", (_, F, f, derivative) => {
  describe.each([2, 7, 5000])("on %i outcomes", (size) => {
    const [p, r] = [1, 2].map((frequency) => {
      const weights = Float64Array.from({ length: size }, (_, i) => exp(Math.sin(frequency * i)));
      const total = sumTerms(weights, (x) => x);
      return weights.map((x) => x / total);
    });
    const solveThreshold = () => new ThresholdSolution(getEntropyOracle(F).terms, p.map(derivative));

    test("the threshold search inverts the derivative", () => {
      expectNear(solveThreshold().masses, p, 1e-12, 1);
    });

    test("the step from f′(p) to f′(r) has the Bregman divergence of p from r", () => {
      const d = r.map((mass, i) => derivative(mass) - derivative(p[i]));
      const expected = sumTerms(p, (u, i) => f(u) - f(r[i]) - derivative(r[i]) * (u - r[i]));
      expectNear(computeConjugateStep(solveThreshold(), d).divergence, expected, 1e-9, 0);
    });
  });
});

describe.each([
  ["t⁴", (t) => 4 * t ** 3, (t) => 12 * t * t, 1],
  [
    "exp(t/1000)",
    (t) => expm1(t / 1e3) / 1e3,
    (t) => exp(t / 1e3) / 1e6,
    5e-7 + 1e-9 / 6 + 1e-12 / 24 + 1e-15 / 120,
  ],
])("the Taylor remainder of %s", (_, slopeChange, curvature, expected) => {
  test.each([
    ["Gauss–Legendre", () => integrateExactCurvature(curvature, 2)],
    ["Gauss–Jacobi", () => integrateCurvature((t) => ({ value: curvature(t), error: 0 })).value],
    ["Gauss–Lobatto", () => integrateSlopeChange(slopeChange).value],
  ])("is accurate by the %s rule", (_, integrate) => {
    expectNear(integrate(), expected, 1e-13, 0);
  });
});
