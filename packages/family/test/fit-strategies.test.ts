import { inspect } from "node:util";
import {
  burg,
  convex,
  getEntropyOracle,
  quadratic,
  separable,
  shannon,
  spherical,
  tsallis,
} from "@gefkit/entropy";
import { Axis, createRandom, validateTable } from "@gefkit/numerics";
import { family } from "gefkit";
import { describe, expect, test } from "vitest";
import { expectNear } from "../../numerics/test/assertions.ts";
import { fitByNewton } from "../src/fit/newton.ts";
import { fitInPivotedBasis } from "../src/fit/pivoted-basis.ts";
import { fitPowerEntropy } from "../src/fit/power-fit.ts";
import { presolveFit } from "../src/fit/presolve.ts";
import { fitByProximalPoint } from "../src/fit/proximal.ts";

const die = [1, 2, 3, 4, 5, 6].map((face) => [face]);
const counts = [[0], [1], [2]];
// biome-ignore format: the first three rows are the face x + y = 1
const triangle = [[1, 0], [0.5, 0.5], [0, 1], [0, 0]];
const drawUniform = createRandom(3);
const large = Array.from({ length: 20_000 }, () => [
  drawUniform(),
  drawUniform(),
  Math.floor(3 * drawUniform()),
]);

function createPresolves(entropy, statistic, mean, slack) {
  const problem = {
    engine: getEntropyOracle(entropy),
    table: validateTable("statistic", statistic),
    target: Float64Array.from(mean),
    slack: slack && Float64Array.from(slack),
  };
  return presolveFit(problem, new Axis(mean.length));
}

describe("diagnostics", () => {
  // biome-ignore format: one case per line
  test.each([
    ["shannon", "quasi-newton", 7, shannon(), die, [4.5]],
    ["quadratic", "quasi-newton", 2, quadratic(), die, [4.5]],
    ["burg", "quasi-newton", 9, burg(), die, [4.5]],
    ["a large table", "quasi-newton", 6, shannon(), large, [0.6, 0.45, 1.2]],
    ["a large table with slack", "quasi-newton", 6, shannon(), large, [0.6, 0.45, 1.2], 0.02],
    ["a large table at α = 3", "quasi-newton", 7, tsallis(3), large, [0.6, 0.45, 1.2]],
    ["a column's maximum", "quasi-newton", 4, quadratic(), large, [0.6, 0.45, 2]],
    ["an oblique face", "quasi-newton", 6, shannon(), triangle, [0.6, 0.4]],
    ["a small table at α = 3", "newton", 13, tsallis(3), die, [4.5]],
    ["spherical", "newton", 11, spherical(), die, [4.5]],
    ["a user's f", "newton", 9, separable({ f: (u) => u * Math.log(u) }), die, [4.5]],
    ["slopes of 1e240", "pivoted-basis", 4, tsallis(9, { measure: [1e-3, 1e-30, 1e-15] }), [[0, 0], [1, 0], [0, 1]], [0.25, 0.25]],
    ["a piecewise-linear f", "proximal-point", 45, separable({ f: (u) => Math.abs(u - 1 / 6) }), die, [4.5]],
    ["a general convex F", "primal", 1, convex({ value: (p) => Math.hypot(...p) ** 2 }), die, [4.5]],
  ])("%s is fitted by %s in at most %i iterations", (_, method, maxIterations, entropy, statistic, mean, slack) => {
    const { diagnostics } = family({ entropy, statistic }).fit(mean, { slack });
    expect(diagnostics.method).toBe(method);
    expect(diagnostics.iterationCount).toBeGreaterThan(0);
    expect(diagnostics.iterationCount).toBeLessThanOrEqual(maxIterations);
    expect(diagnostics.residual).toBeLessThanOrEqual(1e-9);
  });

  test("a complete family is fitted in closed form", () => {
    const { diagnostics } = family({ entropy: shannon(), outcomes: 2 }).fitOutcomes([0, 1, 1, 1]);
    expect(diagnostics).toEqual({ method: "closed-form", iterationCount: 0, residual: 0 });
  });

  test("residual is the moment error in standard deviations", () => {
    // The target is one ulp, 2⁻²³, above the larger row, and the column's standard deviation is 2.
    const fit = family({ entropy: shannon(), statistic: [[1e9], [1e9 + 4]] }).fit([1e9 + 4 + 2 ** -23]);
    expectNear(fit.diagnostics.residual, 2 ** -24, 1e-12, 0);
  });

  test("is not printed, serialized, spread or mutable", () => {
    const fit = family({ entropy: shannon(), statistic: die }).fit([4.5]);
    for (const text of [inspect(fit), JSON.stringify([fit, { ...fit }, fit.rows()])])
      expect(text).not.toMatch(/diagnostics|newton/);
    fit.diagnostics.method = "changed";
    expect(fit.diagnostics.method).toBe("quasi-newton");
  });
});

test.each([
  ["within every column's range", [0.6, 0.45, 1.2], "interior"],
  ["at a column's maximum", [0.6, 0.45, 2], "boundary"],
])("the presolve proposes the face of a target %s without linear programming", (_, mean, location) => {
  const { value: first } = createPresolves(shannon(), large, mean).next();
  expect([first.location, first.located]).toEqual([location, undefined]);
});

describe.each([
  ["quasi-newton", (suggested, located) => fitPowerEntropy(located.boundary ? located : suggested)],
  [
    "newton",
    (_, { problem, getDualSetup }) => {
      const { status, optimum } = fitByNewton(
        problem,
        problem.engine,
        getDualSetup().columns,
        getDualSetup().start,
      );
      return { status, distribution: optimum.distribution };
    },
  ],
  [
    "pivoted-basis",
    (_, { problem, getDualSetup }) => fitInPivotedBasis(problem, problem.engine.terms, getDualSetup()),
  ],
  [
    "proximal-point",
    (_, { problem, getDualSetup }) => fitByProximalPoint(problem, problem.engine.terms, getDualSetup()),
  ],
])("the %s solver", (_, solve) => {
  // In each solution f′(p_i/ν_i) is affine in the statistic on the support. The last entry is proportional to p.
  test.each([
    ["a geometric distribution", shannon(), counts, [10 / 7], undefined, [1, 2, 4]],
    ["a binomial distribution", shannon({ measure: [1, 2, 1] }), counts, [1.5], undefined, [1, 6, 9]],
    ["a harmonic distribution", burg(), counts, [7 / 11], undefined, [6, 3, 2]],
    ["squares", tsallis(1.5), counts, [22 / 14], undefined, [1, 4, 9]],
    ["a sparse distribution", quadratic(), die, [5], undefined, [0, 0, 1, 2, 3, 4]],
    ["a binding slack", shannon(), counts, [10 / 7 + 0.25], [0.25], [1, 2, 4]],
    ["collinear columns", shannon(), counts.map(([x]) => [x, 7 * x]), [10 / 7, 10], undefined, [1, 2, 4]],
    ["an oblique face", shannon(), triangle, [2 / 7, 5 / 7], undefined, [1, 2, 4, 0]],
  ])("finds %s", (_, entropy, statistic, mean, slack, weights) => {
    const [suggested, located] = createPresolves(entropy, statistic, mean, slack);
    const { status, distribution } = solve(suggested, located);
    const total = weights.reduce((a, b) => a + b);
    expect(status).toBe("converged");
    expectNear(
      distribution,
      weights.map((weight) => weight / total),
      1e-12,
    );
  });
});

test.each([
  ["upper bounds only", quadratic({ bounds: [0, 0.25] }), [0, 0, 0.25, 0.25, 0.25, 0.25], 0.5],
  ["both bounds", quadratic({ bounds: [0.125, 0.25] }), [0.125, 0.125, 0.125, 0.125, 0.25, 0.25], 0.25],
  ["a free outcome", quadratic({ bounds: [0, 0.375] }), [0, 0, 0, 0.25, 0.375, 0.375], 0.5],
  ["no bounds", quadratic(), [0, 0, 0, 0, 0, 1], 2],
])("θ on a vertex with %s is the least that reproduces it", (_, entropy, masses, expectedTheta) => {
  // That θ is the largest difference of the slopes 2p between adjacent faces.
  const members = family({ entropy, statistic: die });
  const { theta, location } = members.fit([masses.reduce((total, mass, i) => total + mass * (i + 1), 0)]);
  expect(location).toBe("boundary");
  expectNear(theta, [expectedTheta], 1e-8);
  expectNear(members.at(theta).distribution, masses, 1e-15);
});
