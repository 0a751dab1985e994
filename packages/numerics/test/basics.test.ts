import { Axis, createRandom, findIncreasingRoot, sum, validateTable, validateVector } from "@gefkit/numerics";
import * as fc from "fast-check";
import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { expectGefError, expectNear } from "./assertions.ts";

test("findIncreasingRoot finds a root of any magnitude, even at a jump", async () => {
  await fc.assert(
    fc.property(fc.integer({ min: -300, max: 300 }), fc.constantFrom(-1.7, 3), (decade, mantissa) => {
      const root = mantissa * 10 ** decade;
      expectNear(
        findIncreasingRoot((x) => Math.cbrt(x - root), -Infinity, Infinity),
        root,
        3e-16,
        0,
      );
      expectNear(
        findIncreasingRoot((x) => (x < root ? -1 : 1), -Infinity, Infinity),
        root,
        3e-16,
        0,
      );
    }),
  );
});

test("sum is exact under cancellation", () => {
  expect(sum(Float64Array.of(1, 1e100, 1, -1e100))).toBe(2);
});

test("createRandom repeats for a seed, and differs between seeds", () => {
  expect(createRandom(1)()).toBe(createRandom(1)());
  expect(createRandom(1)()).not.toBe(createRandom(2)());
});

test("validateTable accepts rows, a Matrix and flat data", () => {
  const rows = [
    [1, 2],
    [3, 4],
    [5, 6],
  ];
  for (const input of [rows, new Matrix(rows), { data: rows.flat(), rows: 3, columns: 2 }]) {
    expect(validateTable("t", input)).toMatchObject({
      data: Float64Array.of(1, 2, 3, 4, 5, 6),
      rows: 3,
      columns: 2,
    });
  }
});

test.each([
  [[[1, 2], [3]], /t\[1\] has length 1/],
  [[[1, "2"]], /t\[0\]\[1\] is "2"/],
  [[[1], [Infinity]], /t\[1\]\[0\] is Infinity/],
  [[], /t is empty/],
  [[1, 2], /t\[0\] is 1/],
  [{ data: [1, 2, 3], rows: 2, columns: 2 }, /2 × 2/],
])("validateTable rejects %j and names the entry", (input, message) => {
  expectGefError(() => validateTable("t", input), "bad-input", message);
});

test("input beyond the limits throws before it is read", () => {
  expectGefError(() => validateTable("t", { data: [], rows: 1e6, columns: 2000 }), "too-large");
  expectGefError(() => validateVector("q", { length: 1e9 }), "too-large");
});

test("Axis resolves names and indices, and rejects unknown keys", () => {
  const axis = new Axis(3, ["rain", "length", "wind"]);
  expect(axis.validateSparse("x", { length: 2, 2: 5 })).toEqual(Float64Array.of(0, 2, 5));
  expectGefError(() => axis.validateSparse("x", { snow: 1 }), "bad-input", /"snow".*"rain"/);
  expectGefError(() => axis.validateFull("x", { rain: 1, wind: 2 }), "bad-input", /no entry "length"/);
  expectGefError(() => axis.validateSparse("x", new Map([["rain", 1]])));
  expectGefError(() => new Axis(2, ["1", "2"]).validateSparse("x", { 0: 1 }));
});
