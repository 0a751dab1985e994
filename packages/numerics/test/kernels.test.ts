import {
  applyLink,
  applyLinkToTable,
  computeColumnRanges,
  computeExtent,
  computeGramMatrix,
  computeSoftmax,
  createRandom,
  multiplyCentred,
  multiplyCentredTransposed,
  multiplyCompensated,
  PivotedCholesky,
} from "@gefkit/numerics";
import * as fc from "fast-check";
import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { expectNear } from "./assertions.ts";

// Shapes on both sides of the lane counts, the tile and the chunk.
const problem = fc
  .record({
    rows: fc.oneof(fc.integer({ min: 1, max: 9 }), fc.constantFrom(129, 2049, 4099)),
    columns: fc.integer({ min: 1, max: 13 }),
    seed: fc.nat(),
  })
  .map(({ rows, columns, seed }) => {
    const random = createRandom(seed);
    const drawIntegers = (length) => Float64Array.from({ length }, () => Math.floor(random() * 9) - 4);
    const [data, centre] = [drawIntegers(rows * columns), drawIntegers(columns)];
    const centred = Matrix.from1DArray(rows, columns, data).subRowVector(Array.from(centre));
    return {
      table: { data, rows, columns },
      centre,
      centred,
      theta: drawIntegers(columns),
      weights: drawIntegers(rows).map((w) => w * w),
    };
  });
const testProperty = (name, predicate) =>
  test(name, () => fc.assert(fc.property(problem, predicate), { numRuns: 30 }));
const toUnsignedZeros = (vector) => Array.from(vector, (x) => x + 0);

testProperty(
  "the centred matrix–vector products are exact on integers",
  ({ table, centre, centred, theta, weights }) => {
    expect(toUnsignedZeros(multiplyCentred(table, centre, theta))).toEqual(
      toUnsignedZeros(centred.mmul(Matrix.columnVector(theta)).to1DArray()),
    );
    expect(toUnsignedZeros(multiplyCentredTransposed(table, centre, weights))).toEqual(
      toUnsignedZeros(Matrix.rowVector(weights).mmul(centred).to1DArray()),
    );
  },
);

testProperty(
  "the Gram matrix is XᵀWX, with or without a basis",
  ({ table, centre, centred, theta, weights }) => {
    const computeMoments = (x) => {
      const withOnes = x.clone().addColumn(new Array(table.rows).fill(1));
      return toUnsignedZeros(
        withOnes.clone().mulColumnVector(Array.from(weights)).transpose().mmul(withOnes).to1DArray(),
      );
    };
    expect(toUnsignedZeros(computeGramMatrix(table, centre, weights).data)).toEqual(computeMoments(centred));
    const basis = { data: theta, rows: 1, columns: table.columns };
    expect(toUnsignedZeros(computeGramMatrix(table, centre, weights, basis).data)).toEqual(
      computeMoments(centred.mmul(Matrix.columnVector(theta))),
    );
  },
);

testProperty("column ranges match ml-matrix, and are undefined for a NaN entry", ({ table }) => {
  const matrix = Matrix.from1DArray(table.rows, table.columns, table.data);
  const { minima, maxima, deviations } = computeColumnRanges(table);
  expect([Array.from(minima), Array.from(maxima)]).toEqual([matrix.min("column"), matrix.max("column")]);
  expectNear(deviations, matrix.standardDeviation("column", { unbiased: false }), 1e-9);
  expect(computeColumnRanges({ ...table, data: table.data.with(-1, Number.NaN) })).toBeUndefined();
});

testProperty(
  "applyLinkToTable equals the product, the link and the transposed product",
  ({ table, centre, theta, weights }) => {
    const link = { exponent: 1, origin: 0, lower: 0, upper: 20 };
    const masses = multiplyCentred(table, centre, theta).map(
      (z, i) => weights[i] * Math.min(Math.max(z - 1, 0), 20),
    );
    const fused = applyLinkToTable(link, weights, table, centre, theta, 1, {});
    expect(fused.moments).toEqual(multiplyCentredTransposed(table, centre, masses));
    expect(fused.mass).toBe(computeExtent(masses).total);
  },
);

test.each([
  [0, 1, 700, (z) => Math.exp(z)],
  [0.01, 1, 3, (z) => Math.exp(Math.log1p(0.01 * z) / 0.01)],
  ...[0.3, 0.5, 1, 2, 9, -0.5, -0.7, -1].map((a) => [a, 0, 50, (z) => Math.max(a * z, 0) ** (1 / a)]),
])("applyLink at exponent %f matches Math", (exponent, origin, radius, density) => {
  const scores = Float64Array.from({ length: 5001 }, (_, i) => (radius * (i - 2500)) / 2500);
  const masses = new Float64Array(scores.length);
  applyLink(
    { exponent, origin, lower: 0, upper: Infinity },
    undefined,
    { scores, reference: 0, inverseScale: 1, tau: 0 },
    { masses },
  );
  expectNear(masses, scores.map(density), exponent === 0 ? 3e-16 : 4e-15, 0);
});

test("the exponential underflows and overflows as Math's does, wherever the extreme entry lies", () => {
  const link = { exponent: 0, origin: 1, lower: 0, upper: Infinity };
  for (const extreme of [-Infinity, -1e300, -745.2, -745, -708.5, 700.5, 709.7, 709.8, 1e300, Infinity]) {
    for (const length of [1, 2, 63, 64, 65]) {
      const scores = new Float64Array(length).fill(0.3).with(-1, extreme);
      const masses = new Float64Array(length);
      const { mass } = applyLink(
        link,
        undefined,
        { scores, reference: 0, inverseScale: 1, tau: 0 },
        { masses },
      );
      expectNear(masses, scores.map(Math.exp), 3e-16, 0);
      expectNear(mass, (length - 1) * Math.exp(0.3) + Math.exp(extreme), 1e-14, 0);
    }
  }
});

test("softmax underflows gradually", () => {
  expectNear(computeSoftmax(Float64Array.of(0, -740, -Infinity), 0, 1), [1, Math.exp(-740), 0], 0);
});

test("the compensated row products are exact despite cancellation", () => {
  const table = { data: Float64Array.of(1, 0, 0.25, 0, 1, 0.5), rows: 2, columns: 3 };
  expectNear(
    multiplyCompensated(table, Float64Array.of(0.5, 0.5, 0), Float64Array.of(1e20, 1e20, 1)),
    [0.25, 0.5],
    0,
  );
});

test("PivotedCholesky finds the rank, and solves within it", () => {
  const factor = new PivotedCholesky(
    { data: Float64Array.of(4, 2, 4, 2, 10, 2, 4, 2, 4), rows: 3, columns: 3 },
    1e-12,
  );
  expect(factor.rank).toBe(2);
  expectNear(factor.solve(Float64Array.of(8, 22, 8)), [1, 2, 0], 1e-15);
});

test("PivotedCholesky drops a coordinate whose diagonal is negative", () => {
  const factor = new PivotedCholesky({ data: Float64Array.of(4, 2, 2, -1), rows: 2, columns: 2 }, 1e-12);
  expect([factor.rank, ...factor.solve(Float64Array.of(8, 1))]).toEqual([1, 2, 0]);
});
