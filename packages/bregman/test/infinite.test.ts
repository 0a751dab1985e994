import * as gefkit from "gefkit";
import { check, checkAll } from "gefkit/theorems";
import { expect, test } from "vitest";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

const { duality, family, naturals, project, quadratic, reals, relativeEntropy, shannon, tsallis } = gefkit;
const { interval, isLegendre, isRegular, shareCumulant } = gefkit;
const named = { ...gefkit };
const { exp, log, PI, sqrt } = Math;
const createMomentFamily = (entropy) => family({ entropy, outcomes: reals(), statistic: (x) => [x, x * x] });

test.each([shannon({ scale: 3 }), quadratic(), tsallis(0.6)])(
  "duality holds on the line and the counts under $name",
  (entropy) => {
    const sides = [
      duality(createMomentFamily(entropy), [1, -1], [0, -2]),
      duality(createMomentFamily(entropy), [40, -1], [0, -2]),
      duality(createMomentFamily(entropy), [1, -1], [1.001, -1]),
      duality(family({ entropy, outcomes: naturals(), statistic: (j) => j }), [-1], [-0.1]),
    ];
    for (const { primal, dual } of sides) expectNear(primal, dual, 1e-9, 0);
  },
);

test("duality holds between betas whose mass is nearer to an endpoint than any float", () => {
  const { primal, dual } = duality(gefkit.beta({ alpha: 1, beta: 1 }).family, [-0.9, -0.8], [-0.5, -0.95]);
  expectNear(primal, dual, 1e-9, 0);
});

test("relativeEntropy and project take a density as a function, or another family's member", () => {
  const normal = createMomentFamily(shannon());
  expectNear(
    relativeEntropy(normal, (x) => Number(x > 0 && x < 1), [0, -0.5]),
    1 / 6 + log(2 * PI) / 2,
    1e-10,
  );
  expect(relativeEntropy(normal, (x) => 1 / PI / (1 + x * x), [0, -0.5])).toBe(Infinity);
  expectNear(project(normal, (x) => exp(-Math.abs(x - 3)) / 2).mean, [3, 11], 1e-10);
  expectNear(project(createMomentFamily(quadratic()), gefkit.gamma({ shape: 0.5 })).mean, [0.5, 0.75], 1e-10);
  expectGefError(() => project(normal, (x) => exp(-x * x)), "bad-input", /total of 1/);
  expectGefError(() => project(normal, gefkit.poisson({ rate: 1 })), "bad-input", /same kind/);
});

// Each with its density at 1, two means, and the divergence between them where that has a closed form.
test.each([
  ["gaussian", { mean: 2, deviation: 2 }, exp(-1 / 8) / sqrt(8 * PI), [1], [3], 4 / 8],
  ["exponential", { rate: 2 }, 2 * exp(-2), [1], [3], 1 / 3 + log(3) - 1],
  ["gamma", { shape: 0.5, rate: 2 }, sqrt(2 / PI) * exp(-2), [1], [3], (1 / 3 + log(3) - 1) / 2],
  ["poisson", { rate: 4 }, 4 * exp(-4), [1], [3], 2 - log(3)],
  ["geometric", { success: 0.2 }, 0.16, [1], [3], log(4 / 3)],
  ["beta", { alpha: 3, beta: 1 }, 3, [-1, -1], [-0.5, -1.5], 1 - log(2)],
  ["studentT", { degrees: 3, location: 1, scale: 2 }, 1 / PI / sqrt(3), [0, 1], [1, 2], sqrt(2 * PI)],
  ["truncatedParabola", { centre: 2, radius: 2 }, 9 / 32, [0, 0.2], [1, 1.2], 1.5],
])(
  "%s has its usual density, and its divergence is its family's",
  (name, options, density, x, y, expected) => {
    const member = named[name](options);
    const members = member.family;
    expectNear(member.density(1), density, 1e-10);
    expectNear(
      [member.divergence(x, y), relativeEntropy(members, members.fit(x), members.fit(y))],
      [expected, expected],
      1e-9,
    );
    expectGefError(
      () => named[name]({ ...options, [Object.keys(options).at(-1)]: -1 }),
      "bad-input",
      /is -1/,
    );
  },
);

test.each(["real-line-families", "counting-families"])(
  "check(%s) holds, and rejects a truncated cumulant",
  (id) => {
    for (const entropy of [shannon({ scale: 2 }), quadratic(), tsallis(0.3), tsallis(0.7), tsallis(1.5)])
      expect(check(id, entropy, { seed: 1, runs: 3 }).verdict).toBe("holds");
    const broken =
      id === "real-line-families"
        ? createMomentFamily(tsallis(1 / 3))
        : family({ entropy: tsallis(0.5), outcomes: naturals(), statistic: (j) => j });
    const cumulant = broken.cumulant.bind(broken);
    broken.cumulant = (theta) => (theta.at(-1) < 0 ? 1e3 : cumulant(theta));
    expect(check(id, broken, { seed: 1, runs: 3 }).verdict).toBe("fails");
  },
);

test("checkAll takes a family on the line", () => {
  const applied = checkAll(createMomentFamily(shannon()), { seed: 1, runs: 5 }).filter(
    ({ verdict }) => verdict !== "not-applicable",
  );
  expect(applied.filter(({ verdict }) => verdict !== "holds")).toEqual([]);
  expect(applied.map(({ id }) => id)).toEqual(
    expect.arrayContaining(["divergence-duality", "real-line-families"]),
  );
});

test("isRegular, isLegendre and shareCumulant find the domain of an infinite family", () => {
  const createFamily = (outcomes, statistic, entropy = shannon()) => family({ entropy, outcomes, statistic });
  const [line, half] = [reals(), interval(0, Infinity)].map((outcomes) =>
    createFamily(outcomes, (x) => [x, x * x]),
  );
  expect(isRegular(line)).toMatchObject({ holds: true, proved: true });
  expect(isRegular(createFamily(reals(), (x) => x)).holds).toBe(false);

  expect(isLegendre(line).holds).toBe(true);
  // The exponential is on the boundary of the domain, with finite moments.
  expect(isLegendre(half).reason).toMatch(/stays bounded/);
  expect(isLegendre(createFamily(interval(0, 1), (x) => [x, 2 * x])).reason).toMatch(/singular/);
  expect(isLegendre(createFamily(interval(0, 1), (x) => x > 0.5, quadratic())).reason).toMatch(/singular/);

  const coin = family({ entropy: shannon(), statistic: [[0], [1]] });
  expect(
    shareCumulant(
      line,
      createFamily(reals(), (x) => [3 - x, (3 - x) ** 2]),
    ).holds,
  ).toBe(true);
  expect(
    shareCumulant(
      coin,
      createFamily(interval(0, 2), (x) => x > 1),
    ).holds,
  ).toBe(true);
  expect(shareCumulant(line, half)).toMatchObject({ holds: false, proved: true });
});
