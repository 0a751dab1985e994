import { burg, quadratic, shannon, tsallis } from "@gefkit/entropy";
import Decimal from "decimal.js";
import { describe, expect, test } from "vitest";

describe.each([shannon(), quadratic(), burg(), tsallis(1.3), tsallis(1.5)])("$name's divergence", (F) => {
  const n = 2051;
  const uniform = new Float64Array(n).fill(1 / n);

  test.each([0, 511, 2048, n - 1])("throws on typed arguments that are invalid at entry %i", (i) => {
    for (const x of [Number.NaN, Infinity, 2 / n, -1 / n]) {
      // The negative entry leaves the total at 1.
      const invalid = uniform.with(i, x).with(7, x < 0 ? 3 / n : 1 / n);
      expect(() => F.divergence(invalid, uniform)).toThrow(/^p/);
      expect(() => F.divergence(uniform, invalid)).toThrow(/^r/);
    }
  });
});

test("the quadratic conjugate of many scores is that of the two which have mass", () => {
  const q = Float64Array.from({ length: 5000 }, (_, i) => -5 - (i % 7));
  q.set([3, 2], 4000);
  // p = (3/4, 1/4): p·q = 11/4 and F = 10/16.
  expect(quadratic().conjugate(q)).toBe(2.125);
});

// Masses that halve from one to the next, down to the smallest float, and then a 0.
describe.each([0.3, 0.7, 0.95, 1, 1.000001, 1.3, 3])("tsallis(%f) on 1,075 masses", (alpha) => {
  const HighPrecision = Decimal.clone({ precision: 50 });
  const p = Float64Array.from({ length: 1075 }, (_, i) => 2 ** -(i + 1));
  const [A, a] = [alpha, alpha - 1].map((x) => new HighPrecision(x.toPrecision(45)));
  const computeDeformedLog = (log: Decimal) => (alpha === 1 ? log : log.mul(a).exp().sub(1).div(a));
  const computeLogMass = (i: number) => HighPrecision.ln(2).mul(-(i + 1));
  const expectUlps = (x: number, expected: Decimal, ulps: number) =>
    expect(expected.sub(x).div(expected).abs().toNumber()).toBeLessThan(ulps * Number.EPSILON);

  test("has the value of a geometric series", () => {
    const expected =
      alpha === 1 ? HighPrecision.ln(2).mul(-2) : HighPrecision.pow(2, A).sub(1).pow(-1).sub(1).div(A).div(a);
    expectUlps(tsallis(alpha).value(p), expected, 3);
  });

  test("has each slope to a few ulps, and its limit at 0", () => {
    const slopes = tsallis(alpha).gradient(p);
    for (const i of [4, 20, 511, 512, 1000, 1073])
      expectUlps(slopes[i], computeDeformedLog(computeLogMass(i)).add(A.pow(-1)), 4);
    expect(slopes[1074]).toBeCloseTo(alpha > 1 ? 1 / alpha - 1 / (alpha - 1) : -Infinity, 9);
  });

  test.each([2 ** -30, 0.05, 0.25, 0.9])("has its divergence from masses %f off even ones", (x) => {
    const even = new Float64Array(1024).fill(2 ** -10);
    const uneven = even.map((mass, i) => mass * (1 + (i % 2 ? x : -x)));
    const computeTerm = (mass: number) => {
      const u = new HighPrecision((mass * 1024).toPrecision(45));
      return u.mul(computeDeformedLog(u.ln())).sub(u).add(1).div(A);
    };
    const expected = computeTerm(uneven[0])
      .add(computeTerm(uneven[1]))
      .mul(512)
      .mul(HighPrecision.pow(1024, A.neg()));
    expectUlps(tsallis(alpha).divergence(uneven, even), expected, 32);
  });
});

test("a step that empties nearly all of a long support costs the difference of the conjugates", () => {
  const n = 5000;
  const d = Float64Array.from({ length: n }, (_, i) => -5 - (i % 7));
  d.set([3, 2], 4000);
  const cost = quadratic({ measure: new Float64Array(n).fill(1) }).increment(new Float64Array(n), d);
  expect(Math.abs(cost - (2.125 + 1 / n))).toBeLessThan(2e-15);
});
