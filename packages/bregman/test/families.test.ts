import {
  bregman,
  duality,
  familyOf,
  generatorOf,
  isLegendre,
  isRegular,
  project,
  relativeEntropy,
  shareCumulant,
  squaredEuclidean,
} from "@gefkit/bregman";
import { burg, quadratic, shannon, tsallis } from "@gefkit/entropy";
import { family } from "gefkit";
import { expect, test } from "vitest";
import { captureGefError, expectClose } from "./support.ts";

const createScalarFamily = (entropy, ...values) =>
  family({ entropy, statistic: values.map((value) => [value]) });
const coin = createScalarFamily(shannon(), 0, 1);
const computeNegentropy = ([v]) => v * Math.log(v) + (1 - v) * Math.log(1 - v);

test("duality reverses the arguments on one side", () => {
  const { primal, dual } = duality(coin, [0], [Math.log(3)]);
  for (const side of [primal, dual]) expectClose(side, 0.75 * Math.log(3) - Math.LN2, 1e-14);
  expectClose(relativeEntropy(coin, coin.at([0]), coin.at([Math.log(3)])), Math.log(4 / 3) / 2, 1e-14);
});

test("duality uses the subgradient Φθ, which no function of p_θ gives", () => {
  const f = createScalarFamily(quadratic(), 1, 0);
  expect(duality(f, [3], [0])).toEqual({ primal: 1, dual: 1, gap: 0 });
  expect(duality(f, [4], [0])).toEqual({ primal: 1.5, dual: 1.5, gap: 0 });
  expect(quadratic().divergence([0.5, 0.5], f.at([3]).distribution)).toBe(0.5);
});

test("duality holds where masses meet their bounds", () => {
  const f = createScalarFamily(shannon({ bounds: [0.25, 0.75] }), 0, 1);
  const { primal, dual } = duality(f, [5], [0]);
  for (const side of [primal, dual]) expectClose(side, 1.25 - computeNegentropy([0.75]) - Math.LN2, 1e-14);
  expect(relativeEntropy(f, [0, 1], [0])).toBe(Infinity);
});

test("relativeEntropy is right when the member's masses underflow", () => {
  for (const t of [700, 740, 745, 800, 1e6]) {
    expectClose(relativeEntropy(coin, [0.5, 0.5], [-t]), t / 2 - Math.LN2, 1e-14);
    expectClose(relativeEntropy(coin, [1, 1e-100], [-t]), 1e-100 * (t + Math.log(1e-100) - 1), 1e-13);
  }
});

test("relativeEntropy of close members loses only what their masses' rounding does", () => {
  expectClose(relativeEntropy(coin, [0.5 - 2 ** -40, 0.5 + 2 ** -40], [0]), 2 ** -79, 1e-14);
  expectClose(duality(coin, [0], [1e-8]).primal, 1e-16 / 8, 1e-7);
});

test("relativeEntropy takes a limit of members, and distributions by name", () => {
  const f = family({ entropy: shannon(), outcomes: ["a", "b", "c"], statistic: [[0], [1], [1]] });
  expectClose(relativeEntropy(f, { b: 1 }, f.fit([1])), Math.LN2, 1e-14);
  expect(relativeEntropy(f, { a: 1 }, f.fit([1]))).toBe(Infinity);
  expect(captureGefError(() => relativeEntropy(f, [1, 1, 1], [0])).message).toContain("p sums to 3");
  expect(captureGefError(() => duality(shannon(), [0], [0])).message).toContain("family is");
});

test("project satisfies the Pythagorean identity where the plain gradient violates it in both directions", () => {
  const f = createScalarFamily(quadratic(), -1, 0, 1);
  for (const [p, plain, near, whole] of [
    [[0.5, 0, 0.5], 0.5, 1 / 6, 3.5],
    [[0, 1, 0], 2, 2 / 3, 4],
  ]) {
    const nearest = project(f, p);
    expectClose(quadratic().divergence(p, f.at([4]).distribution), plain, 1e-14);
    expectClose(relativeEntropy(f, p, nearest), near, 1e-14);
    expectClose(relativeEntropy(f, nearest, [4]), 10 / 3, 1e-14);
    expectClose(relativeEntropy(f, p, [4]), whole, 1e-14);
  }
});

test("generatorOf a Bernoulli family is the Bernoulli divergence, up to and beyond the boundary", () => {
  const D = generatorOf(coin);
  expectClose(D.value([0.2]), computeNegentropy([0.2]), 1e-13);
  expectClose(D.gradient([0.2])[0], Math.log(0.25), 1e-9);
  expectClose(D([1], [0.5]), Math.LN2, 1e-13);
  expectClose(D([0.5 + 2 ** -20], [0.5]), 2 ** -39, 1e-9);
  expect([D([1], [1]), D([0.5], [1]), D([2], [0.5]), D.value([2])]).toEqual([
    0,
    Infinity,
    Infinity,
    Infinity,
  ]);
  expect(captureGefError(() => D.gradient([1])).message).toContain("boundary");
  expect(captureGefError(() => D([0.5], [2])).code).toBe("mean-outside-hull");
  expect(captureGefError(() => generatorOf(createScalarFamily(burg(), 0, 1))([0.5], [1])).message).toContain(
    "infinite",
  );
});

test("generatorOf takes any of the subgradients at a kink of G, and no other", () => {
  const f = family({
    entropy: quadratic(),
    statistic: [
      [2, 0],
      [1, 0],
      [0, 1],
      [0, -1],
    ],
  });
  const D = generatorOf(f);
  // G(0, 1) = 1 and G(15/8, 0) = 25/32.
  for (const t of [-1.25, 0, 1]) expectClose(D([0, 1], [15 / 8, 0], [1.5, t]), 7 / 32 + 45 / 16 - t, 1e-12);
  expect(captureGefError(() => D([0, 1], [15 / 8, 0], [1.5, 1.3])).message).toContain("subgradient");
});

test("familyOf pairs generators with families, though two of them share a divergence", () => {
  const [a, b] = [createScalarFamily(shannon(), 0, 1, 1), createScalarFamily(shannon(), 0, 0, 1)];
  expectClose(generatorOf(a)([0.2], [0.7]), generatorOf(b)([0.2], [0.7]), 1e-9);
  const { holds, proved, theta } = shareCumulant(a, b);
  expect([holds, proved]).toEqual([false, true]);
  expect(Math.abs(Math.log((1 + 2 * Math.exp(theta[0])) / (2 + Math.exp(theta[0]))))).toBeGreaterThan(1e-3);

  const G = bregman({ value: (v) => computeNegentropy(v) - v[0] * Math.LN2 });
  const found = familyOf(G, { entropy: shannon(), statistic: [[0], [1], [1]] });
  expectClose(found.cumulant([1]), Math.log(1 + 2 * Math.E), 1e-14);
  const { point } = captureGefError(() => familyOf(G, { entropy: shannon(), statistic: [[0], [0], [1]] }));
  expect(Math.abs(G.value(point) - b.generator(point))).toBeGreaterThan(1e-3);
});

test("familyOf takes a plain function, and detects an error of one part in a million", () => {
  const options = { entropy: shannon(), statistic: [[0], [1]] };
  expect(familyOf(computeNegentropy, options).size).toBe(2);
  expect(familyOf(squaredEuclidean, { entropy: quadratic(), outcomes: 3 }).size).toBe(3);
  expect(
    captureGefError(() => familyOf((v) => computeNegentropy(v) * (1 + 1e-6), options)).message,
  ).toContain("F-regular");
  expect(captureGefError(() => familyOf(() => Number.NaN, options)).point).toHaveLength(1);
  expect(captureGefError(() => familyOf(null, options)).message).toContain("generator is null");
});

test.each([1e-9, 1, 1e9])(
  "shareCumulant accepts a split outcome and detects a changed one at scale %d",
  (scale) => {
    const whole = createScalarFamily(tsallis(1.5, { scale, measure: [1, 2] }), 2000, 2001);
    const split = (last) =>
      createScalarFamily(tsallis(1.5, { scale, measure: [1, 0.5, last] }), 2000, 2001, 2001);
    expect(shareCumulant(whole, split(1.5))).toMatchObject({ holds: true, proved: false });
    expect(shareCumulant(whole, split(1.50001)).holds).toBe(false);
  },
);

test("shareCumulant matches columns by name", () => {
  const createNamedFamily = (statistic) => family({ entropy: shannon(), outcomes: [1, 2, 4], statistic });
  const a = createNamedFamily((x) => ({ x, square: x * x }));
  expect(
    shareCumulant(
      a,
      createNamedFamily((x) => ({ square: x * x, x })),
    ).holds,
  ).toBe(true);
  expect(shareCumulant(a, coin).holds).toBe(false);
});

test("isRegular fails only where no distribution is allowed", () => {
  expect(isRegular(createScalarFamily(quadratic(), 0, 1))).toMatchObject({ holds: true, proved: true });
  expect(isRegular(createScalarFamily(shannon({ bounds: [0, 0.1] }), 0, 1)).holds).toBe(false);
});

test("isLegendre needs a hull of full dimension, among the outcomes that can have mass", () => {
  expect(isLegendre(coin)).toMatchObject({ holds: true, proved: true });
  for (const flat of [
    family({ entropy: shannon(), outcomes: 3 }),
    family({ entropy: shannon(), outcomes: [1, 2, 3], statistic: (x) => [x, 2 * x + 1] }),
    createScalarFamily(shannon({ measure: [1, 1, 0] }), 1, 1, 2),
  ])
    expect(isLegendre(flat)).toMatchObject({ holds: false, reason: expect.stringContaining("dimension") });
});

test("isLegendre distinguishes a bound that makes the mean stationary from one that does not", () => {
  const capped = shannon({ bounds: [0, 0.6] });
  const { holds, theta } = isLegendre(createScalarFamily(capped, 0, 0, 1));
  expect(holds).toBe(false);
  expectClose(createScalarFamily(capped, 0, 0, 1).mean(theta)[0], 0.6, 1e-14);
  expect(isLegendre(createScalarFamily(capped, 0, 1, 2))).toMatchObject({ holds: true, proved: false });
});
