import * as fc from "fast-check";
import * as gefkit from "gefkit";
import { expect, test } from "vitest";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

const { beta, exponential, gamma, gaussian, geometric, poisson, studentT, truncatedParabola } = gefkit;
const { duality, family, project, quadratic, relativeEntropy, shannon, tsallis } = gefkit;
const { exp, log, PI, sqrt } = Math;
const computeDivergence = (p, base, source = p.family) => relativeEntropy(source, p, base);
const sumTerms = (count, term) => Array.from({ length: count }, (_, i) => term(i)).reduce((a, b) => a + b);
const computeKl = (p, r) => sumTerms(p.length, (i) => p[i] && p[i] * log(p[i] / r[i]));
const createNormal = (mean, deviation) => gaussian({ mean, deviation });
const EULER_GAMMA = 0.5772156649015329;

test("the relative entropy of two Gaussians has its closed form in either family", async () => {
  const parameters = fc.tuple(
    fc.integer({ min: -1000, max: 1000 }),
    fc.integer({ min: -8, max: 8 }).map((power) => 2.5 ** power),
  );
  await fc.assert(
    fc.property(parameters, parameters, ([m, s], [n, t]) => {
      const [p, base] = [createNormal(m, s), createNormal(n, t)];
      const expected = log(t / s) + (s * s + (m - n) ** 2) / (2 * t * t) - 1 / 2;
      expectNear(
        [computeDivergence(p, base), computeDivergence(p, base, base.family)],
        [expected, expected],
        1e-8,
      );
    }),
    { numRuns: 40 },
  );
});

const logPoisson = (j) => j * log(3) - 3 - sumTerms(j + 1, (i) => log(i || 1));
const logGeometric = (j) => log(0.25) + j * log(0.75);

test.each([
  ["gamma, gamma", () => [gamma({ shape: 2 }), gamma({ shape: 5 })], log(24) - 3 * (1 - EULER_GAMMA)],
  ["gamma, exponential", () => [gamma({ shape: 2 }), exponential({ rate: 3 })], 5 - EULER_GAMMA - log(3)],
  ["exponential, gamma", () => [exponential(), gamma({ shape: 0.5 })], log(PI) / 2 - EULER_GAMMA / 2],
  ["exponential, Gaussian", () => [exponential(), gaussian()], log(2 * PI) / 2],
  [
    "arcsine, Gaussian",
    () => [beta({ alpha: 0.5, beta: 0.5 }), gaussian()],
    log(2 * PI) / 2 + 3 / 16 - log(PI / 4),
  ],
  ["uniform, exponential", () => [beta({ alpha: 1, beta: 1 }), exponential()], 1 / 2],
  ["Poisson, Poisson", () => [poisson({ rate: 1 }), poisson({ rate: 3 })], 2 - log(3)],
  [
    "Poisson, geometric",
    () => [poisson({ rate: 3 }), geometric({ success: 0.25 })],
    sumTerms(60, (j) => exp(logPoisson(j)) * (logPoisson(j) - logGeometric(j))),
  ],
  [
    "geometric, Poisson",
    () => [geometric({ success: 0.25 }), poisson({ rate: 3 })],
    sumTerms(200, (j) => exp(logGeometric(j)) * (logGeometric(j) - logPoisson(j))),
  ],
  ["Gaussian, exponential", () => [gaussian(), exponential()], Infinity],
  ["distant Gaussian, exponential", () => [createNormal(100, 1), exponential()], Infinity],
  ["exponential, beta", () => [exponential({ rate: 900 }), beta({ alpha: 2, beta: 2 })], Infinity],
])("KL(%s) is right in either family", (_, createPair, expected) => {
  const [p, base] = createPair();
  expectNear(computeDivergence(p, base), expected, 1e-8);
  expectNear(computeDivergence(p, base, base.family), expected, 1e-8);
  if (expected === Infinity) expect(computeDivergence(p, base)).toBe(Infinity);
  else expect(computeDivergence(p, base)).toBeLessThan(Infinity);
});

/** The trapezoid rule in x = sinh(t), which converges geometrically for these integrands. */
const integrateLine = (f) => sumTerms(4001, (i) => f(Math.sinh(i / 50 - 40)) * Math.cosh(i / 50 - 40)) / 50;
const logNormal = (x, s = 1) => -((x / s) ** 2) / 2 - log(s * sqrt(2 * PI));
const logT3 = (x) => log(2 / (PI * sqrt(3))) - 2 * Math.log1p((x * x) / 3);
const logT5 = (x) => log(8 / (3 * PI * sqrt(5))) - 3 * Math.log1p((x * x) / 5);

test("a family under shannon gives the KL of members of other entropies", () => {
  const [normal, t3, t5] = [gaussian(), studentT({ degrees: 3 }), studentT({ degrees: 5 })];
  const integrateKl = (p, r) => integrateLine((x) => exp(p(x)) * (p(x) - r(x)));
  expectNear(computeDivergence(normal, t3), integrateKl(logNormal, logT3), 1e-8);
  expectNear(computeDivergence(t3, normal, normal.family), integrateKl(logT3, logNormal), 1e-8);
  expectNear(computeDivergence(t3, t5, normal.family), integrateKl(logT3, logT5), 1e-8);
  expect(computeDivergence(t3, studentT({ degrees: 200 }), normal.family)).toBeLessThan(1);
  expect(computeDivergence(normal, truncatedParabola())).toBe(Infinity);
  const touching = truncatedParabola({ centre: 1, radius: 1 });
  expectNear(computeDivergence(touching, exponential(), normal.family), log(3) - 2 / 3, 1e-8);
});

test("a family under another entropy gives its own divergence of any two members", () => {
  const t3 = studentT({ degrees: 3 });
  const integrateTsallis = (p, r) =>
    integrateLine((x) => -4 * exp(p(x) / 2) + 2 * exp(r(x) / 2) + 2 * exp(p(x) - r(x) / 2));
  expectNear(
    computeDivergence(studentT({ degrees: 5 }), studentT({ degrees: 3 }), t3.family),
    integrateTsallis(logT5, logT3),
    1e-8,
  );
  for (const deviation of [0.8, 1.4]) {
    const expected = integrateTsallis((x) => logNormal(x, deviation), logNormal);
    expectNear(computeDivergence(createNormal(0, deviation), gaussian(), t3.family), expected, 1e-8);
  }
  for (const base of [gaussian(), truncatedParabola(), studentT({ degrees: 5 })])
    expect(computeDivergence(t3, base)).toBe(Infinity);

  for (const base of [t3, studentT({ degrees: 3 })]) expect(computeDivergence(t3, base)).toBe(0);

  const parabola = truncatedParabola();
  expectNear(
    computeDivergence(gaussian(), createNormal(3, 1), parabola.family),
    (1 - exp(-9 / 4)) / sqrt(PI),
    1e-8,
  );
  expectNear(computeDivergence(parabola, truncatedParabola({ centre: 1 })), 1.5, 1e-8);
  expectGefError(() => computeDivergence(parabola, exponential()), "bad-input", /subgradients/);
});

test("members over different kinds of outcomes are rejected", () => {
  const coin = family({ entropy: shannon(), statistic: [[0], [1]] });
  const item = family({ entropy: shannon(), outcomes: gefkit.subsets(1) });
  const members = [gaussian(), poisson({ rate: 1 }), coin.at([0]), item.at([0])];
  const families = [members[0].family, members[1].family, coin, item];
  for (const [i, source] of families.entries()) {
    for (const foreign of members.toSpliced(i, 1)) {
      expectGefError(() => relativeEntropy(source, members[i], foreign));
      expectGefError(() => relativeEntropy(source, foreign, members[i]));
      expectGefError(() => duality(source, members[i], foreign));
      expectGefError(() => project(source, foreign));
    }
    expectGefError(() => relativeEntropy(source, members[i], { ...members[i] }));
  }
});

test("a density function whose total is within 1e-6 of 1 is normalized", () => {
  const normal = createNormal(1, 1);
  expectNear(
    computeDivergence((x) => 0.3989423 * exp((-x * x) / 2), normal, normal.family),
    0.5,
    1e-10,
  );
  expectGefError(
    () => computeDivergence((x) => 0.399 * exp((-x * x) / 2), normal, normal.family),
    "bad-input",
    /total/,
  );
});

const faces = [1, 2, 3, 4];
const createDie = (entropy, outcomes = faces, power = 1) =>
  family({ entropy, outcomes, statistic: (x) => [x ** power] });

test("finite members are compared as distributions, matched by label", async () => {
  const entropies = fc.constantFrom(
    shannon(),
    shannon({ scale: 3 }),
    shannon({ measure: [1, 2, 3, 4] }),
    tsallis(0.5),
    quadratic(),
  );
  const theta = fc.integer({ min: -20, max: 20 }).map((n) => [n / 20]);
  const members = fc
    .tuple(entropies, fc.shuffledSubarray(faces, { minLength: 4 }), fc.constantFrom(1, 2), theta)
    .map(([entropy, outcomes, power, at]) => createDie(entropy, outcomes, power).at(at));
  const die = createDie(shannon({ scale: 2 }));
  await fc.assert(
    fc.property(members, members, (p, base) => {
      const [masses, baseMasses] = [p, base].map((member) => faces.map((face) => member.probability(face)));
      const expected = 2 * computeKl(masses, baseMasses);
      if (expected === Infinity) expect(relativeEntropy(die, p, base)).toBe(Infinity);
      else expectNear(relativeEntropy(die, p, base), expected, 1e-12);
      expectNear(project(die, p).mean, [sumTerms(4, (i) => masses[i] * faces[i])], 1e-8);
    }),
  );
});

test("finite members over other labels are rejected", () => {
  const die = createDie(shannon());
  for (const outcomes of [
    [1, 2, 3, 5],
    [1, 2, 3],
    [1, 2, 3, 3],
  ]) {
    const foreign = createDie(shannon(), outcomes).at([0.1]);
    expectGefError(() => relativeEntropy(die, foreign, [0]), "bad-input", /same outcomes/);
    expectGefError(() => relativeEntropy(die, die.at([0]), foreign), "bad-input", /same outcomes/);
  }
});

test("a foreign base keeps its own scores under the same entropy, and is otherwise exact or rejected", () => {
  const createCoin = (entropy, payoff = 1) => family({ entropy, statistic: [[payoff], [0]] });
  const even = [0.5, 0.5];
  expect(relativeEntropy(createCoin(quadratic()), even, createCoin(quadratic(), 2).at([2]))).toBe(1.5);
  expectNear(
    relativeEntropy(createCoin(shannon()), even, createCoin(shannon(), 2).at([1000])),
    1000 - log(2),
    1e-14,
  );
  expectGefError(
    () => relativeEntropy(createCoin(shannon()), even, createCoin(shannon({ scale: 2 })).at([4000])),
    "not-converged",
  );
  expectGefError(
    () => relativeEntropy(createCoin(quadratic()), even, createCoin(tsallis(1.5)).at([9])),
    "bad-input",
    /bound/,
  );
  expectNear(
    relativeEntropy(createCoin(quadratic()), even, createCoin(shannon()).at([log(3)])),
    1 / 8,
    1e-14,
  );
});

const createOracle = (limit) =>
  gefkit.oracleSpace({
    dimension: 2,
    maximize: ([a, b]) => (limit === 2 ? [a > 0, b > 0] : [a > 0 && a >= b, b > 0 && b > a]),
  });

test.each([
  ["a table", (scale) => createDie(quadratic({ scale })), [3], [0.1]],
  ["the line", (scale) => createNormal(0, scale).family, [1], [0.5]],
  [
    "the counts",
    (scale) => family({ entropy: tsallis(1.5, { scale }), outcomes: gefkit.naturals(), statistic: (j) => j }),
    [-1],
    [-0.2],
  ],
  [
    "subsets",
    (scale) => family({ entropy: shannon({ scale }), outcomes: gefkit.subsets(2) }),
    [1, 2],
    [0, 1],
  ],
  [
    "an oracle",
    (limit) => family({ entropy: quadratic(), outcomes: createOracle(limit) }),
    [3, 2],
    [0.5, 0.1],
  ],
])("on %s, duality takes a member of an equal family and of no other", (_, createFamily, theta, other) => {
  const [source, twin, foreign] = [1, 1, 2].map(createFamily);
  const expected = duality(source, theta, other);
  expect(duality(source, twin.at(theta), twin.at(other))).toEqual(expected);
  expectNear(relativeEntropy(source, twin.at(other), twin.at(theta)), expected.dual, 1e-9);
  expectGefError(
    () => duality(source, foreign.at(theta), other),
    "bad-input",
    /first is a member of another family/,
  );
  expectGefError(
    () => duality(source, other, foreign.at(theta)),
    "bad-input",
    /second is a member of another family/,
  );
});

test("combinatorial members are compared as distributions over the same securities", () => {
  const createFamily = (entropy, items = ["a", "b"]) => family({ entropy, outcomes: gefkit.subsets(items) });
  const source = createFamily(shannon());
  const base = createFamily(shannon({ scale: 2 })).at([2 * log(3), 0]);
  expectNear(relativeEntropy(source, source.at([0, 0]), base), log(4 / 3) / 2, 1e-14);
  const reversed = createFamily(shannon(), ["b", "a"]).at([1, 0]);
  expectGefError(() => relativeEntropy(source, source.at([0, 0]), reversed));
  expectGefError(() => project(source, reversed));
  expectGefError(() => relativeEntropy(source, source.at([0, 0]), createFamily(quadratic()).at([1, 0])));
  expectNear(project(source, createFamily(quadratic()).at([1, 0.5])).mean, [0.5, 0.25], 1e-14);
  const sizes = family({
    entropy: shannon(),
    outcomes: source.outcomes.list(),
    statistic: (set) => [set.length, 0],
  });
  expectNear(project(source, sizes.at([log(3), 0])).mean, [0.75, 0.75], 1e-14);

  const [single, free] = [1, 2].map((limit) =>
    family({ entropy: quadratic(), outcomes: createOracle(limit) }),
  );
  expectGefError(
    () => relativeEntropy(free, free.at([0, 0]), single.at([3, 2])),
    "bad-input",
    /other outcomes/,
  );
  expectGefError(() => relativeEntropy(single, free.at([3, 2]), [0, 0]), "mean-outside-hull");
});

test("the relative entropy of near members has full relative accuracy", () => {
  const coin = family({ entropy: shannon(), statistic: [[0], [1]] });
  const item = family({ entropy: shannon(), outcomes: gefkit.subsets(1) });
  for (const source of [coin, item])
    for (const step of [1e-7, 1e-13, 1e-20])
      expectNear(relativeEntropy(source, source.at([step]), source.at([0])), step ** 2 / 8, 1e-12, 0);
});
