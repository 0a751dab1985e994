// Consistency laws between the methods of every entropy. The theorems of the papers are in the theorems package.
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectNear } from "../../numerics/test/assertions.ts";
import { createEntropyArbitrary, createVectorArbitrary, registry } from "./registry.ts";

const computeDot = (x, y) =>
  Array.from(x).reduce((total, entry, i) => total + (entry === 0 ? 0 : entry * y[i]), 0);
const addScaled = (x, t, d) => Array.from(x, (entry, i) => entry + t * d[i]);
const computeMagnitude = (...terms) => Math.max(1, ...terms.map(Math.abs));

// The registry omits the configurations that throw, so a wrong error would otherwise be missed.
test("the laws cover the built-in entropies with a measure, and tsallis at every α", () => {
  const measured = registry.filter(({ plain }) => !plain).map(({ name }) => name);
  expect(measured).toEqual(expect.arrayContaining(["shannon", "quadratic", "burg"]));
  expect(measured.filter((name) => /^tsallis [\d.]+$/.test(name))).toHaveLength(7);
});

describe.each(registry)("$name", (entry) => {
  const cases = fc
    .integer({ min: 2, max: 5 })
    .chain((n) =>
      fc.tuple(createEntropyArbitrary(entry, n), createVectorArbitrary(n), createVectorArbitrary(n)),
    );
  const testLaw = (name, check) =>
    test(name, () =>
      fc.assert(
        fc.property(cases, ([F, q, d]) => check(F, q, d)),
        { numRuns: 25 },
      ),
    );

  testLaw("argmax is a distribution that attains the conjugate", (F, q, d) => {
    const { distribution: p, conjugate } = F.maximize(q);
    expect(Math.min(...p)).toBeGreaterThanOrEqual(0);
    expectNear(
      p.reduce((a, b) => a + b),
      1,
      1e-14,
    );
    expectNear(F.argmax(q), p, entry.accuracy);
    expectNear(computeDot(p, q) - F.value(p), conjugate, entry.accuracy, computeMagnitude(F.value(p), ...q));
    const other = F.argmax(d);
    expect(computeDot(other, q) - F.value(other)).toBeLessThanOrEqual(
      conjugate + entry.accuracy * computeMagnitude(F.value(p), conjugate, ...q),
    );
  });

  testLaw("a step's increment and divergence are differences of the conjugate", (F, q, d) => {
    const [before, after] = [F.conjugate(q), F.conjugate(addScaled(q, 1, d))];
    const floor = computeMagnitude(before, after, ...d);
    expectNear(F.increment(q, d), after - before, entry.accuracy, floor);
    expectNear(
      F.conjugateDivergence(q, d),
      after - before - computeDot(F.argmax(q), d),
      entry.accuracy,
      floor,
    );
    expect(F.conjugateDivergence(q, d)).toBeGreaterThanOrEqual(0);
  });

  testLaw("arrays passed in or handed out can be changed freely", (F, q) => {
    const scores = Float64Array.from(q);
    const first = F.maximize(scores);
    const snapshot = structuredClone(first);
    scores.fill(7);
    F.argmax(q).fill(7);
    expect([first, F.maximize(q)]).toEqual([snapshot, snapshot]);
  });
});

describe.each(registry.filter(({ accuracy }) => accuracy <= 1e-13))("$name, by differences", (entry) => {
  // Scores that keep every mass well away from 0, where these entropies are smooth.
  const createInteriorArbitrary = (n) =>
    createVectorArbitrary(n, 0.3).map((x) =>
      x.map((entry) => Math.exp(entry) / x.reduce((total, y) => total + Math.exp(y), 0)),
    );
  const cases = fc
    .integer({ min: 2, max: 4 })
    .chain((n) =>
      fc.tuple(createEntropyArbitrary(entry, n), createInteriorArbitrary(n), createInteriorArbitrary(n)),
    );
  const testLaw = (name, check) =>
    test(name, () =>
      fc.assert(
        fc.property(cases, ([F, p, r]) => check(F, p, r)),
        { numRuns: 15 },
      ),
    );

  testLaw("the gradient and the Hessian are derivatives of the value", (F, p, r) => {
    const [h, d] = [1e-6, addScaled(r, -1, p)];
    const [ahead, behind] = [addScaled(p, h, d), addScaled(p, -h, d)];
    const floor = computeMagnitude(F.value(p), ...F.gradient(p));
    expectNear(computeDot(F.gradient(p), d), (F.value(ahead) - F.value(behind)) / (2 * h), 1e-8, floor);
    const quadraticForm = computeDot(
      F.hessian(p)
        .to2DArray()
        .map((row) => computeDot(row, d)),
      d,
    );
    expectNear(
      quadraticForm,
      computeDot(addScaled(F.gradient(ahead), -1, F.gradient(behind)), d) / (2 * h),
      1e-8,
      floor,
    );
    expectNear(
      F.divergence(r, p),
      F.value(r) - F.value(p) - computeDot(F.gradient(p), d),
      1e-13,
      computeMagnitude(floor, F.value(r)),
    );
  });

  testLaw("the conjugate's Hessian gives the divergence of a tiny step", (F, p, r) => {
    const q = F.gradient(p);
    const d = addScaled(r, -1, p).map((x) => x * 1e-30);
    const quadraticForm = computeDot(
      F.conjugateHessian(q)
        .to2DArray()
        .map((row) => computeDot(row, d)),
      d,
    );
    expectNear(F.conjugateDivergence(q, d), quadraticForm / 2, 1e-9, 1e-80);
  });
});
