import { dot, sum } from "@gefkit/numerics";
import { describe, expect, test } from "vitest";
import { expectNear } from "../../numerics/test/assertions.ts";
import { BasisMatrix } from "../src/linear/basis.ts";
import { DualSimplex } from "../src/linear/dual-simplex.ts";
import { solveContinuousKnapsack } from "../src/linear/weighted-select.ts";
import { Corral } from "../src/polytope/corral.ts";
import { maximizeLinear } from "../src/polytope/maximize.ts";
import { MinNormPointSolver } from "../src/polytope/min-norm-point.ts";
import { createProgram } from "../src/polytope/moment-program.ts";
import { createSimplex } from "../src/polytope/polytope.ts";
import { solveProgram } from "../src/polytope/sifting.ts";

const toVector = (entries) => Float64Array.from(entries);

/** Maximizes scores·p subject to 0 ≤ p ≤ capacity, Σp = 1 and rows·p = means. Each returns the optimum, if feasible. */
const SOLVERS = {
  DualSimplex({ scores, rows, means, capacity }) {
    const equations = [...rows, scores.map(() => 1)];
    const columns = [
      ...scores.map((_, i) => toVector(equations.map((row) => row[i]))),
      ...equations.map((_, r) => toVector(equations.map((_, s) => Number(r === s)))),
    ];
    const costs = toVector(columns.map((_, v) => scores[v] ?? 0));
    const upper = costs.map((_, v) => (v < scores.length ? capacity : 0));
    const rhs = toVector([...means, 1]);
    const { status, residual, x, duals } = new DualSimplex({
      costs,
      lower: costs.map(() => 0),
      upper,
      rhs,
      copyColumn: (v, out) => out.set(columns[v]),
      multiplyTransposed: (y, out) => out.set(columns.map((column) => dot(column, y))),
    }).solve();
    if (status === "infeasible") {
      const minProduct = sum(upper.map((bound, v) => bound * Math.min(dot(columns[v], duals), 0)));
      expect(dot(duals, rhs)).toBeLessThan(minProduct);
      return undefined;
    }
    expect([status, residual <= Number.EPSILON]).toEqual(["converged", true]);
    return dot(costs, x);
  },
  solveProgram(problem) {
    const scores = toVector(problem.scores);
    const columns = problem.rows.map((_, j) => j);
    const { status, z } = solveProgram(createProgram(toPolytope(problem)), { columns, scores });
    return status === "infeasible" ? undefined : dot(scores, z);
  },
  maximizeLinear: (problem) => maximizeLinear(toVector(problem.scores), toPolytope(problem))?.value,
};

function toPolytope({ scores, rows, means, capacity }) {
  const constraints = rows.map((row, j) => ({
    coefficients: toVector(row),
    lower: means[j],
    upper: means[j],
  }));
  return { ...createSimplex(scores.length), upper: toVector(scores).fill(capacity), constraints };
}

/** Long enough for sifting. */
const GRID = Array.from({ length: 4097 }, (_, i) => i / 4096);
const SQUARES = GRID.map((x) => x * x);

describe.each([
  ["a knapsack", [1, 4, 2], [], [], 0.75, 3.5],
  ["the maximum of E x², on the endpoints", SQUARES, [GRID], [0.25], 1, 0.25],
  ["the minimum of E x², by Jensen's inequality", SQUARES.map((x) => -x), [GRID], [0.25], 1, -1 / 16],
  ["Markov's inequality", GRID.map((x) => Number(x >= 0.5)), [GRID], [0.125], 1, 0.25],
  ["Cantelli's inequality", GRID.map((x) => Number(x >= 0.75)), [GRID, SQUARES], [0.5, 0.3125], 1, 0.5],
  ["the mean of the upper half", GRID, [], [], 1 / 2048, 3072.5 / 4096],
  ["equal scores, with every pivot degenerate", GRID.map(() => 3), [GRID, SQUARES], [0.5, 0.3], 1, 3],
  ["a mean outside the range", SQUARES, [GRID], [1 + 1e-12], 1, undefined],
  ["a negative variance", GRID, [GRID, SQUARES], [0.5, 0.25 - 1e-12], 1, undefined],
])("%s", (_, scores, rows, means, capacity, expected) => {
  test.each(Object.entries(SOLVERS))("%s", (_, solve) => {
    const actual = solve({ scores, rows, means, capacity });
    if (expected === undefined) expect(actual).toBeUndefined();
    else expectNear(actual, expected, 1e-15);
  });
});

test("solveContinuousKnapsack skips zero capacities, and returns the critical score", () => {
  const actual = solveContinuousKnapsack(toVector([1, 9, 4, 2]), toVector([1, 0, 0.75, 1]), 1);
  expect(actual).toEqual({ z: toVector([0, 0, 0.75, 0.25]), threshold: 2 });
});

test("BasisMatrix solves a system of condition number 1e15 exactly, after inversion or updates", () => {
  const delta = 2 ** -48;
  const columns = [toVector([1, 1]), toVector([1, 1 + delta])];
  const updated = new BasisMatrix(2);
  for (const [j, column] of columns.entries()) updated.replaceColumn(j, column);
  for (const basis of [new BasisMatrix(2, columns), updated]) {
    const x = new Float64Array(2);
    basis.solveSystem(toVector([1, 1 - 2 * delta]), x);
    expect(x).toEqual(toVector([3, -2]));
  }
});

describe("MinNormPointSolver", () => {
  const maximizeOnCube = (gradient) => gradient.map((entry) => Number(entry > 0));
  const maximizeOnSimplex = (gradient) =>
    gradient.map((_, i) => Number(i === gradient.indexOf(Math.max(...gradient))));

  test.each([
    ["the interior of the cube", maximizeOnCube, [0.2, 0.5, 0.7], [0.2, 0.5, 0.7]],
    ["an edge of the cube", maximizeOnCube, [-3, 0.25, 8], [0, 0.25, 1]],
    ["the interior of the simplex", maximizeOnSimplex, [1.2, 1.3, 1.5], [0.2, 0.3, 0.5]],
    ["an edge of the simplex", maximizeOnSimplex, [-1, 1, 0.5], [0, 0.75, 0.25]],
    ["a vertex of the simplex", maximizeOnSimplex, [0, 0, 5], [0, 0, 1]],
  ])("projects onto %s", (_, maximize, target, expected) => {
    const start = toVector([1, 0, 0]);
    const corral = new Corral();
    corral.addPoint(start);
    const step = start.map((entry, i) => target[i] - entry);
    const solver = new MinNormPointSolver([{ vertex: { point: start, slack: 0 }, weight: 1 }], corral, step);
    const { status, residual } = solver.solve((gradient) => [{ point: maximize(gradient), slack: 0 }]);
    expect([status, residual < 1e-15]).toEqual(["converged", true]);
    expectNear(
      start.map((entry, i) => entry + solver.change[i]),
      expected,
      1e-15,
    );
  });
});
