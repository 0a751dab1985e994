import { computeGramMatrix, createRandom, type DenseMatrix, dot, sum } from "@gefkit/numerics";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { computeAffineHull } from "../src/polytope/affine-hull.ts";
import { locateMean, locatePolytope, type MinimalFace } from "../src/polytope/locate.ts";
import { maximizeLinear } from "../src/polytope/maximize.ts";
import { createSimplex, type Polytope } from "../src/polytope/polytope.ts";
import { findFirstVertex } from "../src/polytope/vertices.ts";

const toVector = (...entries: number[]) => Float64Array.from(entries);
const createArray = <T>(length: number, createEntry: (i: number) => T) =>
  Array.from({ length }, (_, i) => createEntry(i));

function toTable(rows: number[][]): DenseMatrix {
  return { data: Float64Array.from(rows.flat()), rows: rows.length, columns: rows[0].length };
}

function computeMean(rows: number[][], p: ArrayLike<number>): number[] {
  return rows[0].map((_, j) => sum(Float64Array.from(rows, (row, i) => p[i] * row[j])));
}

function locateTarget(
  rows: number[][],
  target: number[],
  polytope = createSimplex(rows.length),
  slack?: Float64Array,
) {
  return locateMean(toTable(rows), toVector(...target), polytope, slack);
}

function findFace(...problem: Parameters<typeof locateTarget>): MinimalFace {
  const result = locateTarget(...problem);
  if (result.location === "outside") throw new Error("The target was found outside.");
  return result;
}

function createPolytope(size: number, ...rows: [number[], number, number][]): Polytope {
  const constraints = rows.map(([row, lower, upper]) => ({ coefficients: toVector(...row), lower, upper }));
  return { ...createSimplex(size), constraints };
}

describe("computeAffineHull", () => {
  const drawUniform = createRandom(1);

  test.each<[string, number, (i: number) => number[]]>([
    ["a column that differs by 1e-11", 2, (i) => [i / 30, i / 30 + 1e-11 * drawUniform()]],
    ["powers of years", 3, (i) => [1990 + i, (1990 + i) ** 2, (1990 + i) ** 3]],
    ["extreme scales and timestamps", 3, (i) => [1e-150 * drawUniform(), 1e150 * drawUniform(), 1.7e12 + i]],
    ["a rounded copy", 1, (i) => [Math.sqrt(i), 0.1 * Math.sqrt(i) + 0.3]],
    ["dummies and constants", 2, (i) => [0, 7, ...createArray(3, (j) => Number(i % 3 === j))]],
    ["more columns than rows", 29, () => createArray(40, drawUniform)],
  ])("computeAffineHull(%s) has rank %i, and whitened coordinates", (_, rank, row) => {
    const table = toTable(createArray(30, row));
    const hull = computeAffineHull(table);
    expect([hull.basis.rows, hull.independent.length]).toEqual([rank, rank]);
    const { data } = computeGramMatrix(table, hull.origin, new Float64Array(30).fill(1 / 30), hull.basis);
    for (let at = 0; at < data.length; at++) expect(data[at]).toBeCloseTo(Number(at % (rank + 2) === 0), 3);
  });
});

describe("locateMean", () => {
  /** Lattice rows, whose face in an integer direction is known exactly, then mixed, shifted and scaled. */
  function createKnownFace(seed: number, size: number, columns: number) {
    const drawUniform = createRandom(seed);
    const lattice = createArray(size, () =>
      toVector(...createArray(columns, () => Math.floor(3 * drawUniform()))),
    );
    const direction = toVector(...createArray(columns, () => Math.floor(3 * drawUniform()) - 1));
    const heights = lattice.map((row) => dot(row, direction));
    const top = Math.max(...heights);
    const mixes = createArray(columns, (j) =>
      toVector(...createArray(columns, (c) => (c === j ? 1 : drawUniform() / columns))),
    );
    const scales = createArray(columns, () => 10 ** Math.floor(300 * drawUniform() - 150));
    const rows = lattice.map((row) => mixes.map((mix, j) => (dot(mix, row) + j) * scales[j]));
    const weights = toVector(...heights.map((height) => (height === top ? 1 + drawUniform() : 0)));
    const total = sum(weights);
    const target = computeMean(
      rows,
      weights.map((weight) => weight / total),
    );
    const centre = computeMean(
      rows,
      createArray(size, () => 1 / size),
    );
    const moveInward = (inward: number) => target.map((entry, j) => entry + inward * (centre[j] - entry));
    return {
      rows,
      target,
      moved: moveInward,
      activeBounds: heights.map((height) => (height === top ? 0 : -1)),
    };
  }

  function expectFace(
    { rows, target, moved: moveInward, activeBounds }: ReturnType<typeof createKnownFace>,
    distance: number,
  ) {
    const face = findFace(rows, target);
    expect([face.location, [...face.activeBounds]]).toEqual(["boundary", activeBounds]);
    expect([...face.point].map((mass) => (mass > 0 ? 0 : -1))).toEqual(activeBounds);
    computeMean(rows, face.point).forEach((mean, j) => {
      expect(Math.abs(mean - target[j])).toBeLessThanOrEqual(1e-14 * Math.max(...rows.map((row) => row[j])));
    });
    const computeScores = (direction: Float64Array) => rows.map((row) => dot(direction, toVector(...row)));
    const heights = computeScores(face.normal ?? toVector());
    const [top, bottom] = [Math.max(...heights), Math.min(...heights)];
    expect(heights.map((height) => (top - height < 1e-9 * (top - bottom) ? 0 : -1))).toEqual(activeBounds);

    expect(locateTarget(rows, moveInward(distance)).location).toBe("interior");
    const outside = locateTarget(rows, moveInward(-distance));
    const direction = outside.location === "outside" ? outside.direction : toVector();
    expect(dot(direction, toVector(...moveInward(-distance)))).toBeGreaterThan(
      Math.max(...computeScores(direction)),
    );
  }

  test("locateMean(rows, target) finds a rounded face, and classifies targets on either side", async () => {
    const createRange = (min: number, max: number) => fc.integer({ min, max });
    await fc.assert(
      fc.property(
        fc.nat(),
        createRange(2, 40),
        createRange(1, 6),
        createRange(3, 11),
        (seed, size, columns, digits) => {
          const known = createKnownFace(seed, size, columns);
          fc.pre(known.activeBounds.includes(-1));
          expectFace(known, 10 ** -digits);
        },
      ),
      { numRuns: 300 },
    );
  });

  test("locateMean(thousands of rows, target) finds the face by sifting", () => {
    for (let seed = 0; seed < 10; seed++) expectFace(createKnownFace(seed, 2000, 10), 1e-10);
  });

  test.each([
    [-1e-12, "interior"],
    [0, "boundary"],
    [1e-12, "outside"],
  ])("locateMean(triangle, a decimal point of its edge + %d) is %s", (step, location) => {
    expect(
      locateTarget(
        [
          [0, 0],
          [0.3, 0],
          [0, 0.3],
        ],
        [0.1, 0.2 + step],
      ).location,
    ).toBe(location);
  });

  test("locateMean(a hull a few ulps thick, a mean of its rows) finds a distribution with that mean", () => {
    for (let seed = 0; seed < 300; seed++) {
      const drawUniform = createRandom(seed);
      const thickness = 10 ** (3 * drawUniform() - 15);
      const rows = createArray(20, drawUniform).map((x) => [x, drawUniform(), x + thickness * drawUniform()]);
      const weights = toVector(...createArray(20, () => drawUniform() ** 60));
      const target = computeMean(
        rows,
        weights.map((weight) => weight / sum(weights)),
      );
      const mean = computeMean(rows, findFace(rows, target).point);
      for (let j = 0; j < 3; j++) expect(mean[j]).toBeCloseTo(target[j], 13);
    }
  });

  const line = [[1], [2], [3]];
  const capped = { ...createSimplex(3), upper: toVector(0.5, 0.5, 0.5) };

  test("locateMean(rows, target, bounds) restricts the hull to the means that the bounds allow", () => {
    expect(locateTarget(line, [2.4], capped).location).toBe("interior");
    expect(findFace(line, [2.5], capped)).toMatchObject({
      activeBounds: Int8Array.of(-1, 1, 1),
      normal: toVector(1),
    });
    const outside = locateTarget(
      [
        [0, 1],
        [1, 2],
        [0, 3],
      ],
      [0.4, 1.4],
      capped,
    );
    expect(outside).toEqual({ location: "outside", direction: toVector(0, -1) });
  });

  test("locateMean(rows, target, polytope) is interior when only implicit equalities are active", () => {
    const face = findFace(line, [1.5], createPolytope(3, [[0, 0, 1], -Infinity, 0]));
    expect(face).toMatchObject({
      location: "interior",
      activeBounds: Int8Array.of(0, 0, -1),
      activeConstraints: Int8Array.of(1),
    });
  });

  test("locateMean(rows, target, polytope) is on the boundary when the mean activates a constraint", () => {
    const face = findFace(line, [2.25], createPolytope(3, [[-1, 0, 1], -Infinity, 0.25]));
    expect(face).toMatchObject({
      location: "boundary",
      activeBounds: new Int8Array(3),
      activeConstraints: Int8Array.of(1),
    });
  });

  test("locateMean(rows, target, polytope, slack) widens each target by its slack", () => {
    const locateWithSlack = (slack: number) => locateTarget(line, [13.3], createSimplex(3), toVector(slack));
    expect([10.2, 10.4, Infinity].map((slack) => locateWithSlack(slack).location)).toEqual([
      "outside",
      "interior",
      "interior",
    ]);
    expect(locateWithSlack(10.3)).toMatchObject({
      activeBounds: Int8Array.of(-1, -1, 0),
      activeSlacks: Int8Array.of(-1),
    });
  });
});

test("locatePolytope(polytope) finds implicit equalities, and emptiness", () => {
  const face = locatePolytope(createPolytope(3, [[1, 1, 0], 1, Infinity], [[1, 0, 0], 0.1, 0.2]));
  expect(face).toMatchObject({
    activeBounds: Int8Array.of(0, 0, -1),
    activeConstraints: Int8Array.of(-1, 0),
  });
  expect(Math.abs((face?.point[0] ?? 0) - 0.15)).toBeLessThan(0.05);
  expect(locatePolytope(createPolytope(2, [[1, 0], 0.6, 1], [[0, 1], 0.6, 1]))).toBeUndefined();
  expect(locatePolytope({ ...createSimplex(2), upper: toVector(0.4, 0.5) })).toBeUndefined();
});

describe("maximizeLinear", () => {
  test("maximizeLinear(scores, bounds) saturates outcomes in order of score", () => {
    const polytope = { lower: toVector(0.25, 0, 0), upper: toVector(1, 0.5, 1), constraints: [] };
    expect(maximizeLinear(toVector(1, 4, 2), polytope)).toMatchObject({
      value: 2.75,
      point: toVector(0.25, 0.5, 0.25),
      threshold: 2,
    });
  });

  test("maximizeLinear(x², a redundant mean constraint) is the chord, or undefined if infeasible", () => {
    const x = createArray(2001, (i) => i / 200);
    const maximizeAtMean = (mean: number) =>
      maximizeLinear(
        toVector(...x.map((v) => v * v)),
        createPolytope(
          x.length,
          [x, mean, mean],
          [x.map((v) => 0.1 * v + 0.3), 0.1 * mean + 0.3, 0.1 * mean + 0.3],
        ),
      );
    expect(maximizeAtMean(3)?.value).toBeCloseTo(30, 12);
    expect(maximizeAtMean(10 + 1e-11)).toBeUndefined();
  });

  test("maximizeLinear(scores, polytope) has no duality gap", async () => {
    await fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 1, max: 30 }), (seed, size) => {
        const drawUniform = createRandom(seed);
        const lattice = () => createArray(size, () => Math.floor(4 * drawUniform()) - 1);
        const rows = createArray(3, (c): [number[], number, number] => {
          const row = lattice();
          const uniformMean = sum(toVector(...row)) / size;
          return [row, uniformMean - c / 8, uniformMean];
        });
        const scores = toVector(...lattice());
        const best = maximizeLinear(scores, {
          ...createPolytope(size, ...rows),
          upper: scores.map(() => 2 / size),
        });
        if (!best) throw new Error("The polytope contains the uniform distribution, but was reported empty.");
        let bound = best.threshold;
        const reduced = scores.map((score) => score - best.threshold);
        rows.forEach(([row, lower, upper], c) => {
          const multiplier = best.multipliers[c];
          bound += multiplier * (multiplier > 0 ? upper : lower);
          for (let i = 0; i < size; i++) reduced[i] -= multiplier * row[i];
          expect(Math.abs(dot(toVector(...row), best.point) - (lower + upper) / 2)).toBeLessThan(
            c / 16 + 1e-14,
          );
        });
        expect(best.value).toBeCloseTo(bound + (2 / size) * sum(reduced.map((r) => Math.max(r, 0))), 12);
      }),
    );
  });
});

test("findFirstVertex(grid, order) skips interior and edge points, and accepts a duplicate vertex", () => {
  const grid = [
    ...createArray(121, (i) => [0.1 * (i % 11), 0.1 * Math.floor(i / 11) + 0.03 * (i % 11)]),
    [0, 0],
  ];
  const others = createArray(121, (i) => i).filter((i) => ![0, 10, 110, 120].includes(i));
  expect(findFirstVertex(toTable(grid), [...others, 121, 10])).toBe(121);
  expect(findFirstVertex(toTable(grid), others)).toBe(-1);
  expect(findFirstVertex(toTable([[3], [3]]), [1, 0])).toBe(1);
});
