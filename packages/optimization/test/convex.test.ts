import { clamp, createOnes, dot, sum } from "@gefkit/numerics";
import { eliminateGaussJordan, maximizeByRandomSearch, minimizeConvex } from "@gefkit/optimization";
import * as fc from "fast-check";
import { Matrix, solve } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { expectNear } from "../../numerics/test/assertions.ts";
import { minimizeByProximalBundle } from "../src/convex/bundle/bundle.ts";
import { createDenseHessianModel } from "../src/convex/newton/model.ts";
import { minimizeByNewton } from "../src/convex/newton/newton.ts";
import { QuasiNewtonModel } from "../src/convex/newton/quasi-newton.ts";
import { solveQuadraticProgram } from "../src/convex/quadratic/active-set.ts";
import { DenseHessian } from "../src/convex/quadratic/hessian.ts";
import { LowRankHessian } from "../src/convex/quadratic/low-rank.ts";

const toVector = (entries) => Float64Array.from(entries);
const createBox = (n) => ({
  lower: new Float64Array(n),
  upper: createOnes(n),
  equations: [],
  totals: [],
  centre: createOnes(n).fill(0.5),
});
const createSimplex = (n) => ({
  ...createBox(n),
  equations: [createOnes(n)],
  totals: [1],
  centre: createOnes(n).fill(1 / n),
});

function createProblem(createRegion, cost, functions) {
  const region = createRegion(cost.length);
  const f = {
    ...functions,
    region,
    spread: 1,
    noise: Number.EPSILON,
    createNonconvexityError: () => expect.unreachable(),
  };
  return { f, region, cost: toVector(cost), exactCount: cost.length };
}

const square = { value: (x) => dot(x, x), gradient: (x) => x.map((u) => 2 * u) };
const negentropy = {
  value: (x) => sum(x.map((u) => u * Math.log(u || 1))),
  gradient: (x) => x.map((u) => Math.log(u) + 1),
};
const lasso = {
  value: (x) => sum(x.map((u) => u * u + Math.abs(u - 0.3))),
  gradient: (x) => x.map((u) => 2 * u + Math.sign(u - 0.3)),
};
const maximum = {
  value: (x) => Math.max(...x),
  gradient: (x) => x.map((_, i) => Number(i === x.indexOf(Math.max(...x)))),
};
const applySoftThreshold = (c) => clamp(clamp(0.3, (-c - 1) / 2, (1 - c) / 2), 0, 1);

// Each minimizer is a closed form. The last column says whether f is smooth there.
const problems = [
  ["a square in a box", createBox, square, [-0.4, -1.2, 0.5, -3], [0.2, 0.6, 0, 1], true],
  ["a projection on the simplex", createSimplex, square, [-1.2, -0.8, -0.6, 1], [0.5, 0.3, 0.2, 0], true],
  ["a softmax", createSimplex, negentropy, [1, 2, 3, 4].map((w) => -Math.log(w)), [0.1, 0.2, 0.3, 0.4], true],
  ["a soft threshold", createBox, lasso, [-2, -0.5, 0.6, 0], [0.5, 0.3, 0.2, 0.3], false],
  ["a polyhedral function", createSimplex, maximum, [0, 0.1, 0.2, 2], [1 / 3, 1 / 3, 1 / 3, 0], false],
];
const solvers = {
  Newton: (problem) => minimizeByNewton(problem, createDenseHessianModel(problem.f), problem.region.centre),
  "quasi-Newton": (problem) =>
    minimizeByNewton(problem, new QuasiNewtonModel(problem.f), problem.region.centre),
  bundle: (problem) => minimizeByProximalBundle(problem, problem.region.centre),
};

describe.each(problems)("%s", (_, createRegion, functions, cost, expected, isSmooth) => {
  describe.each([
    ["with a gradient", functions, 1e-12],
    ["from values", { value: functions.value }, 1e-9],
  ])("%s", (_, given, tolerance) => {
    const problem = createProblem(createRegion, cost, given);
    test.each(Object.keys(solvers))(
      "%s converges to the minimizer, or reports that it stopped at a kink",
      (name) => {
        const { status, point } = solvers[name](problem);
        expect(status === "converged").toBe(isSmooth || name === "bundle");
        if (status === "converged") expectNear(point, expected, tolerance);
        else expect(point.every((u) => u >= 0 && u <= 1)).toBe(true);
      },
    );
    test("minimizeConvex finds the minimizer", () => {
      expectNear(minimizeConvex(problem).point, expected, tolerance);
    });
  });
});

test("Newton's method returns its last iterate at the iteration limit", () => {
  const problem = createProblem(createBox, [-0.2], square);
  const model = { ...createDenseHessianModel(problem.f), maxIterations: 1 };
  const result = minimizeByNewton(problem, model, toVector([0.5]));
  // The first step may cover only half of the distance to a bound.
  expect(result).toMatchObject({ status: "iteration-limit", iterationCount: 1, point: toVector([0.25]) });
});

test("minimizeConvex solves every soft-threshold problem in a box", async () => {
  const entry = fc.integer({ min: -60, max: 40 }).map((x) => x / 20);
  const property = fc.property(fc.array(entry, { minLength: 4, maxLength: 4 }), (cost) => {
    const { point } = minimizeConvex(createProblem(createBox, cost, lasso));
    // Next to a bound, the Hessian that extrapolates cuts has few digits, which leaves about ten here.
    expectNear(point, cost.map(applySoftThreshold), 1e-9);
  });
  await fc.assert(property, { numRuns: 20 });
});

test("minimizeConvex returns multipliers, and a tiny variable to full relative accuracy", () => {
  const { point, multipliers } = minimizeConvex(createProblem(createSimplex, [0, 0, 50, 200], negentropy));
  expect(point[3] / (Math.exp(-200) / 2)).toBeCloseTo(1, 12);
  expect(multipliers[0]).toBeCloseTo(Math.LN2 - 1, 14);
});

/** diag(1, 2, 3) + weight·11ᵀ, in each representation. */
const hessians = {
  dense(weight) {
    const data = toVector(Matrix.diag([1, 2, 3]).add(weight).to1DArray());
    return new DenseHessian({ data, rows: 3, columns: 3 });
  },
  "low-rank"(weight) {
    const hessian = new LowRankHessian(toVector([1, 2, 3]));
    hessian.addTerm({ weight, vector: createOnes(3) });
    return hessian;
  },
};

describe.each(Object.entries(hessians))("solveQuadraticProgram with a %s Hessian", (_, createHessian) => {
  const cost = toVector([-4, 1, -2]);
  const createProgram = (weight, constraints) => ({
    ...{ hessian: createHessian(weight), damping: new Float64Array(3), cost, weights: createOnes(3) },
    ...{
      lower: createOnes(3).fill(-9),
      upper: createOnes(3).fill(9),
      equations: [],
      inequalities: [],
      ...constraints,
    },
  });
  const coldStart = { activeBounds: new Int8Array(3), activeRows: [] };
  const halfSpace = { row: toVector([1, -1, 0]), limit: 1 };

  // The last column lists the constraints that are active at the optimum, as [...row, limit].
  test.each([
    ["no active constraint", {}, []],
    ["an equation", { equations: [createOnes(3)] }, [[1, 1, 1, 0]]],
    ["a bound", { upper: toVector([1, 9, 9]) }, [[1, 0, 0, 1]]],
    ["an inequality", { inequalities: [halfSpace] }, [[1, -1, 0, 1]]],
  ])("matches the KKT system's solution under %s, from any warm start", (_, constraints, active) => {
    const kkt = Matrix.zeros(3 + active.length, 3 + active.length).setSubMatrix(
      Matrix.diag([1, 2, 3]).add(1),
      0,
      0,
    );
    for (const [r, row] of active.entries())
      for (let j = 0; j < 3; j++) kkt.set(3 + r, j, row[j]).set(j, 3 + r, row[j]);
    const rightSide = Matrix.columnVector([...cost.map((c) => -c), ...active.map((row) => row[3])]);
    const expected = solve(kkt, rightSide).to1DArray().slice(0, 3);
    for (const guess of [coldStart, { activeBounds: Int8Array.of(-1, 1, 0), activeRows: [] }]) {
      const { status, point } = solveQuadraticProgram(createProgram(1, constraints), guess);
      expect(status).toBe("converged");
      expectNear(point, expected, 1e-14);
    }
  });

  test("stalls if the Hessian is indefinite", () => {
    expect(solveQuadraticProgram(createProgram(-0.9, {}), coldStart).status).toBe("stalled");
  });
});

test.each([
  ["a smooth peak", (x) => 5 - (x[0] - 2) ** 2 - (x[1] + 1) ** 2],
  ["a kink", (x) => 5 - Math.abs(x[0] - 2) - Math.abs(x[1] + 1)],
  ["a peak beside NaN values", (x) => (x[0] < -1 ? Number.NaN : 5 - (x[0] - 2) ** 2)],
])("random search approaches the maximum of %s from below", (_, f) => {
  expect(maximizeByRandomSearch(f, 2)).toBeLessThanOrEqual(5);
  expect(maximizeByRandomSearch(f, 2)).toBeGreaterThan(4.9);
});

test("Gauss–Jordan elimination pivots by weight, and detects a dependent equation", () => {
  const equations = [createOnes(3), toVector([0.1, 0.2, 0.3]), toVector([1.3, 1.6, 1.9])];
  expect(eliminateGaussJordan(equations, toVector([1, 1e-9, 0.5])).basic).toEqual([0, 2, -1]);
});
