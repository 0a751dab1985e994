// Long decimals are mpmath's, or scipy.stats's where a title says so.

import { logGamma } from "@gefkit/numerics";
import * as fc from "fast-check";
import {
  burg,
  family,
  interval,
  naturals,
  product,
  quadratic,
  reals,
  relativeEntropy,
  separable,
  shannon,
  spherical,
  tsallis,
} from "gefkit";
import { describe, expect, test, vi } from "vitest";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

const { abs, exp, log, max, PI, sqrt } = Math;
const createFamily = (outcomes, statistic, entropy = shannon()) => family({ entropy, outcomes, statistic });
const createMomentFamily = (entropy?, outcomes = reals()) =>
  createFamily(outcomes, (x) => [x, x * x], entropy);
const positive = interval(0, Infinity);
const createCountFamily = (entropy?) => createFamily(naturals(), (j) => j, entropy);
const poisson = createFamily(naturals({ logWeight: (j) => -logGamma(j + 1) }), (j) => j);
const expectClose = (actual, expected, tolerance = 1e-9) => expectNear(actual, expected, tolerance, 0);

describe("fit finds the classical distributions with no starting point", () => {
  describe.each([
    [0, 1],
    [1e3, 0.1],
    [-1e6, 100],
    [1e6, 1],
    [3e-6, 1e-6],
    [5, 1e6],
  ])("mean %d, deviation %d", (m, s) => {
    // The rounding error of x², relative to the variance.
    const tolerance = max(1e-9, 1e-15 * (m / s) ** 2);
    const fit = (entropy) => createMomentFamily(entropy).fit([m, m * m + s * s]);

    test("the Gaussian under shannon", () => {
      const member = fit(shannon());
      expectClose(member.density(m + s), exp(-0.5) / s / sqrt(2 * PI), tolerance);
      expectClose(member.cdf(m + s), 0.8413447460685429, tolerance);
      expectClose((member.quantile(0.975) - m) / s, 1.959963984540054, tolerance);
    });

    test("the truncated parabola under quadratic, with the edge of its support", () => {
      const member = fit(quadratic());
      expectClose(
        [member.density(m + s) * s, (member.quantile(1) - m) / s],
        [0.6 / sqrt(5), sqrt(5)],
        tolerance,
      );
      expect(member.density(m + 2.3 * s)).toBe(0);
    });

    test("Student's t with 3 degrees under tsallis(0.5), and the semicircle under tsallis(3)", () => {
      expectClose(fit(tsallis(0.5)).density(m + s) * s, 0.5 / PI, tolerance);
      expectClose(fit(tsallis(3)).density(m + s) * s, sqrt(3) / 2 / PI, tolerance);
    });
  });

  test.each([
    [0.01, -100.56088545786868, 1],
    [0.5, -1.9635100260214235, 1e4],
    [2.5, 0.7031566406452432, 1e-5],
  ])("the gamma of shape %d", (shape, digamma, rate) => {
    const { theta } = createFamily(positive, (x) => [x, log(x)]).fit([shape / rate, digamma - log(rate)]);
    expectClose([theta[0], theta[1] + 1], [-rate, shape]);
  });

  test("a beta with a seventh of its mass nearer to 1 than any float", () => {
    const member = createFamily(interval(0, 1), (x) => [log(x), log(1 - x)]).fit([
      -0.5314533523741876, -17.526774121473924,
    ]);
    expectClose([...member.theta, member.cdf(0.999)], [-0.7, -0.95, 0.3810421558831115]);
  });

  test("the beta log-partition function is accurate for many shapes", () => {
    const members = createFamily(interval(0, 1), (x) => [log(x), log(1 - x)]);
    for (const a of [0.02, 0.5, 3])
      for (const b of [0.01, 0.05, 0.2, 0.7])
        expectNear(members.cumulant([a - 1, b - 1]), logGamma(a) + logGamma(b) - logGamma(a + b), 1e-10);
  });

  test.each([1e-8, 3, 1e6, 1e9])("the exponential, the geometric and the Poisson of mean %d", (m) => {
    expectClose(createFamily(positive, (x) => x).fit([m]).theta, [-1 / m]);
    expectClose(createCountFamily().fit([m]).probability(0), 1 / (1 + m));
    expectClose(poisson.fit([m]).theta, [log(m)]);
  });

  test("the Gaussian moments under a user-defined f, and under bounds", () => {
    expectClose(createMomentFamily(separable({ f: (u) => u * log(u) })).fit([1, 5]).theta, [0.25, -0.125]);
    expectClose(
      createMomentFamily(shannon({ bounds: [0, 0.3] }))
        .fit([0, 1])
        .density(0),
      0.3,
    );
  });

  test("a member on the edge of the domain, where θ_j = 0", () => {
    expectNear(createMomentFamily(shannon(), positive).fit([1, 2]).theta, [-1, 0], 1e-12);
    expectNear(
      createFamily(reals(), (x) => [x, x * x, x ** 3, x ** 4]).fit([1, 2, 4, 10]).theta,
      [1, -0.5, 0, 0],
      1e-12,
    );
  });

  test("accepts names, slack, observations and collinear columns", () => {
    const named = createFamily(reals(), (x) => ({ x, square: x * x }));
    expectClose(named.fit({ x: 1, square: 2 }, { slack: 0.1 }).mean, [0.9, 2.1]);
    expectClose(named.fitOutcomes([0, 2]).theta, [1, -0.5]);
    expectClose(
      createFamily(reals(), (x) => [x, 2 * x + 1, x * x, 1])
        .fit([1, 3, 2, 1])
        .density(1),
      1 / sqrt(2 * PI),
    );
    expectClose(
      createFamily(positive, (x) => [x, x * x, x > -1], tsallis(3))
        .fit([1, 1.25, 1 + 2 ** -52])
        .density(1),
      2 / PI,
    );
  });

  test("inverts at, with a call and a digital, at any scale", async () => {
    const digits = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 4, maxLength: 4 });
    const checkRoundTrip = (alpha, decade, [tilt, call, digital, strike]) => {
      const s = 10 ** decade;
      const statistic = (x) => [x, x * x, max(x / s - strike / 11, 0), x / s > 0.3];
      const members = createFamily(reals(), statistic, tsallis(alpha));
      const unit = s ** (1 - alpha) / 20;
      const member = members.at([(tilt * unit) / s, (-10 * unit) / s ** 2, call * unit, digital * unit]);
      const x = member.quantile(0.3);
      expectClose(member.cdf(x), 0.3);
      expectClose(members.fit(member.mean).density(x), member.density(x), 1e-7);
    };
    const cases = fc.property(
      fc.constantFrom(0.7, 1, 1.5, 2),
      fc.integer({ min: -4, max: 4 }),
      digits,
      checkRoundTrip,
    );
    await fc.assert(cases, { numRuns: 20 });
  });
});

describe("cumulant and mean agree with mpmath", () => {
  const evaluateKinked = (x) => [x, max(x - 1, 0), x > 2];
  test.each([
    ["a call and a digital", createFamily(positive, evaluateKinked, tsallis(1.5))],
    [
      "the same with breakpoints",
      createFamily(interval(0, Infinity, { breakpoints: [1, 2] }), evaluateKinked, tsallis(1.5)),
    ],
  ])("%s", (_, members) => {
    const { cumulant, mean } = members.at([-1, 0.5, 0.3]);
    expectClose(
      [cumulant, ...mean],
      [-0.30936685511213274, 0.8623082341479695, 0.2679674570380046, 0.12949020365781985],
    );
  });

  test("two modes", () => {
    const { cumulant, mean } = createFamily(reals(), (x) => [x, x * x, x ** 3, x ** 4]).at([1, 3, 0, -1]);
    expectClose([cumulant, mean[0], mean[3]], [3.287752744199308, 0.9719667251638745, 2.710335180223899]);
    expectClose(
      createFamily(reals(), (x) => ((x - 1000) * (x - 1010)) ** 2)
        .at([-1])
        .cdf(1005),
      0.5,
    );
  });

  test("sums with heavy tails", () => {
    const { cumulant, mean } = createCountFamily(tsallis(0.6)).at([-1]);
    expectClose([cumulant, mean[0]], [6.858628436670172, 6.575029739407551]);
    const zeta = createFamily(naturals(), (j) => log(j + 1)).at([-1.01]);
    expectClose([zeta.cumulant, zeta.mean[0]], [4.61093298251822, 99.42465464327023]);
  });

  test("sums over a run of 565 counts, where a polynomial rule has negative weights", () => {
    const members = createFamily(naturals({ breakpoints: [2999, 3565] }), (j) => j);
    expectClose(members.cumulant([-0.001]), -log(-Math.expm1(-0.001)));
  });

  test("features that fall between the first nodes", () => {
    expectClose(
      createFamily(positive, (x) => [x, x > 99 && x < 101]).mean([-0.01, 0])[1],
      exp(-0.99) - exp(-1.01),
    );
    expectClose(
      createFamily(reals({ density: (x) => exp(-50 * (x - 1000) ** 2) }), (x) => x).fit([1000.1]).theta,
      [10],
    );
    expectClose(createFamily(naturals(), (j) => [j, j % 2]).mean([-0.01, 0])[1], 1 / (1 + exp(0.01)));
  });

  test("a singular base that is a sum of powers is not reported as divergent", () => {
    const createMixture = (a, b) =>
      createFamily(interval(0, 1, { density: (x) => (1 - x) ** a + (1 - x) ** b }), (x) => x);
    expectClose(createMixture(-0.1, -0.2).cumulant([0]), log(1 / 0.9 + 1 / 0.8));
    expectGefError(() => createMixture(-0.8, -0.95).cumulant([0]), "not-converged", /power law/);
  });

  test("a pole inside the space needs a breakpoint", () => {
    const statistic = (x) => log(abs(x - 0.3));
    expectGefError(
      () => createFamily(interval(0, 1), statistic).cumulant([-0.5]),
      "not-converged",
      /breakpoint/,
    );
    expectClose(
      createFamily(interval(0, 1, { breakpoints: [0.3] }), statistic).cumulant([-0.5]),
      log(2 * sqrt(0.3) + 2 * sqrt(0.7)),
    );
  });

  test.each([0.4, 1, 2])("a tiny step has full relative accuracy under tsallis(%d)", (alpha) => {
    // Moving θ₁ only shifts the density, so that C increases by θ₁²/4.
    const members = createMomentFamily(tsallis(alpha));
    expectClose(
      [members.divergence([2 ** -30, -1], [0, -1]), members.hessian([0, -1]).get(0, 0)],
      [2 ** -62, 0.5],
    );
    expectClose(members.increment([0, -1], [600, 0]), 9e4);
  });
});

describe("outside its domain, the cumulant is Infinity", () => {
  test.each([shannon(), quadratic(), tsallis(0.5)])(
    "for an arbitrarily slowly increasing score, under $name",
    (entropy) => {
      for (const theta of [
        [0, 1e-30],
        [1, 0],
        [-1, 1e-20],
      ])
        expect(createMomentFamily(entropy).cumulant(theta)).toBe(Infinity);
      expect(createMomentFamily(entropy, naturals()).cumulant([-1, 1e-12])).toBe(Infinity);
      expectGefError(() => createMomentFamily(entropy).at([1, 0]), "bad-input", /outside the domain/);
    },
  );

  test("at the exact thresholds, and not just past them", () => {
    const computeCumulants = (past) => [
      createMomentFamily(tsallis(1 / 3 + past)).cumulant([0, -1]),
      createCountFamily(tsallis(1 / 2 + past)).cumulant([-1]),
      createFamily(naturals(), (j) => log(j + 1)).cumulant([-1 - past]),
      createFamily(positive, (x) => [x, log(x)]).cumulant([-1, past - 1]),
    ];
    expect(computeCumulants(0)).toEqual([Infinity, Infinity, Infinity, Infinity]);
    expect(computeCumulants(1e-3).every(Number.isFinite)).toBe(true);
  });

  test("but mass concentrated at an endpoint throws not-converged", () => {
    const members = createFamily(interval(0, 1, { density: (x) => x ** 3 }), (x) => x, tsallis(0.5));
    expectGefError(() => members.cumulant([-10]), "not-converged");
  });

  test("but under quadratic, θ = 0 has a cumulant and no member", () => {
    expect(createMomentFamily(quadratic()).cumulant([0, 0])).toBe(0);
    expectGefError(() => createMomentFamily(quadratic()).at([0, 0]), "bad-input", /escapes/);
  });
});

describe("fit throws for a mean that no member has", () => {
  test.each([[[0, -1]], [[2, 1]], [[3, 9]], [[0.1, 0.1 * 0.1]], [[1000, 1e6 - 1e-3]]])(
    "the moments %j, with an arbitrage",
    (mean) => {
      const [a, b] = expectGefError(() => createMomentFamily().fit(mean), "mean-outside-hull").direction;
      const top = (-a * a) / (4 * b);
      expect(b).toBeLessThan(0);
      expect(a * mean[0] + b * mean[1] - top).toBeGreaterThan(-1e-14 * top);
    },
  );

  test("a mean on a face's hyperplane but outside the face, with a separating direction", () => {
    const fit = () => createFamily(reals(), (x) => [x, x > 10]).fit([20, 0]);
    expectClose(expectGefError(fit, "mean-outside-hull").direction, [0, -1]);
  });

  test("a mean that an oscillating column makes unattainable", () => {
    expectGefError(
      () => createFamily(naturals(), (j) => [j, j * j, j % 2]).fit([1, 1.9, 0]),
      "mean-outside-hull",
    );
  });

  test("call prices that are not convex", () => {
    const calls = createFamily(positive, (x) => [x, ...[90, 100, 110].map((strike) => max(x - strike, 0))]);
    expectGefError(() => calls.fit([100, 13, 10, 4]), "mean-outside-hull");
  });

  test("a mean beyond a boundary that is not steep, where the generator is still finite", () => {
    const cubic = createFamily(naturals({ weight: (j) => (j + 1) ** -3 }), (j) => j + 1);
    expectGefError(() => cubic.fit([2]), "mean-outside-hull", /edge of its domain/);
    expectClose(cubic.generator([2]), -log(1.2020569031595942));
    expectGefError(
      () => createMomentFamily(shannon(), positive).fit([1, 3]),
      "mean-outside-hull",
      /edge of its domain/,
    );
  });

  test("but a face with some measure has a limit of members", () => {
    const twoPoints = createMomentFamily(shannon(), naturals()).fit([2.5, 6.5]);
    expect(twoPoints).toMatchObject({ theta: null, location: "boundary" });
    expectClose(
      [2, 3, 4].map((j) => twoPoints.probability(j)),
      [0.5, 0.5, 0],
    );
    const worthless = createFamily(positive, (x) => [x, max(x - 100, 0)]).fit([50, 0]);
    expect(worthless).toMatchObject({ theta: null, location: "boundary" });
    expectClose(worthless.density(3), 0.01);
    for (const strike of [1, 37, 90])
      expect(
        createFamily(positive, (x) => [x, max(x - strike, 0)], quadratic()).fit([strike / 2, 0]).theta,
      ).toBeNull();
    const sure = createFamily(positive, (x) => [x, x > 1]).fit([3, 1]);
    expectClose([sure.density(0.5), sure.density(2)], [0, exp(-0.5) / 2]);
  });
});

describe("fit does not report an attainable mean as outside the convex hull", () => {
  const createPowers = (count, m, s) => (x) =>
    Array.from({ length: count }, (_, i) => ((x - m) / s) ** (i + 1));

  test.each([shannon(), quadratic(), tsallis(3)])("a Bernoulli among the counts, under $name", (entropy) => {
    const p = 0.5475603750932319;
    const member = createFamily(naturals(), (j) => [j, j * j, j % 2], entropy).fit([p, p, p]);
    expect(member.location).toBe("boundary");
    expect(member.theta === null).toBe(entropy.name === shannon().name);
    expectClose(
      [0, 1, 2].map((j) => member.probability(j)),
      [1 - p, p, 0],
    );
  });

  test.each([0.4, 0.5])(
    "two neighbouring counts under tsallis(%d), whose heavy tails make the mean appear interior",
    (alpha) => {
      const member = createMomentFamily(tsallis(alpha), naturals()).fit([7.5, 56.5]);
      expect(member).toMatchObject({ theta: null, location: "boundary" });
      expectClose(member.mean, [7.5, 56.5]);
    },
  );

  test("a mean that needs a narrow peak of a column, far from the rest", () => {
    const evaluateBump = (x) => exp(-(((x - 30) / 0.2) ** 2));
    const member = createFamily(reals(), (x) => [x * x, evaluateBump(x)], quadratic()).fit([10, 0.005]);
    let total = 0;
    for (let x = 29; x < 31; x += 1e-4) total += 1e-4 * evaluateBump(x) * member.density(x);
    expectClose(total, 0.005, 1e-6);
  });

  test.each([
    [shannon(), 100, 1],
    [shannon(), 1000, 0.1],
    [quadratic(), 1000, 0.1],
  ])("six moments far from the origin have the θ of those at the origin, case %#", (entropy, m, s) => {
    const fit = (m) =>
      createFamily(reals(), createPowers(6, m, s), entropy).fit([-0.33, 0.4, -0.264, 0.325, -0.277, 0.347]);
    expectClose(fit(m).theta, fit(0).theta, 1e-7);
  });

  test("a far sparse member that leaves a call worthless", () => {
    const members = createFamily(positive, (x) => [x, log(x), max(x - 1000, 0)], tsallis(3));
    const member = members.fit(members.mean([-1.75, 1002.66, 0]));
    expect(member.location).toBe("boundary");
    expectClose(member.theta.subarray(0, 2), [-1.75, 1002.66], 1e-6);
  });

  test("a sparse member that lies wholly above a call's strike and a digital's", () => {
    const z = (x) => (x - 1000) / 10;
    const statistic = (x) => [z(x), z(x) ** 2, max(x - 1001.2679071979093, 0), x > 1025.9031929378907];
    const mean = [2.8098379165877616, 7.923425627304176, 26.83047196796835, 1];
    const member = createFamily(reals(), statistic, tsallis(1.5)).fit(mean);
    expect(member.location).toBe("boundary");
    expectClose(member.theta[1], -0.13969675614018773, 1e-8);
  });

  test("a digital of 7.6e-24, which is the Gaussian's at 10", () => {
    const fit = () => createFamily(reals(), (x) => [x, x * x, x > 10]).fit([0, 1, 7.61985302416e-24]);
    expectGefError(fit, "not-converged");
  });

  test.each([
    [quadratic(), 100, 10, [-4.223684515682779, 17.87336155451884, -75.77715553568402, 321.8699303335148]],
    [tsallis(3), 100, 1, [-1.6287737486965392, 899.9234895430577, -1467.723544542955, 810005.9460332616]],
    [
      tsallis(1.5),
      0,
      0.1,
      [
        1.7924399223437881, 3.305687691177864, 6.245072591612105, 12.042427163425183, 23.633461789315398,
        47.09213942559335,
      ],
    ],
  ])("high moments of a narrow sparse member, case %#", (entropy, m, s, mean) => {
    const members = createFamily(reals(), createPowers(mean.length, m, s), entropy);
    expectClose(members.mean(members.fit(mean).theta), mean, 1e-7);
  });
});

describe("a member", () => {
  const normal = createMomentFamily().at([0, -0.5]);

  test("has full relative accuracy in a small cdf and its quantile", () => {
    expectClose([normal.cdf(-10), normal.quantile(1e-20)], [7.619853024160527e-24, -9.262340089798409]);
    expect([normal.cdf(-Infinity), normal.cdf(Infinity), normal.quantile(0)]).toEqual([0, 1, -Infinity]);
    expectClose(
      createFamily(positive, (x) => [x, log(x)])
        .at([-1, -0.99])
        .cdf(1e-100),
      0.10057065285003851,
    );
  });

  test("on the counts has scipy's cdf and quantiles", () => {
    const member = poisson.fit([1e6]);
    expectClose(
      [member.probability(1e6), member.cdf(1001000.5)],
      [0.000398942247156244, 0.8414656709634281],
      1e-8,
    );
    expect([member.quantile(0.5), member.quantile(1e-9), member.probability(0.5)]).toEqual([1e6, 994008, 0]);
    expect([0.5, 0.75, 0.76].map((p) => createCountFamily().fit([1]).quantile(p))).toEqual([0, 1, 2]);
  });

  test("samples from its cdf, reproducibly for a seed", () => {
    const draws = normal.sample(4000, { seed: 1 });
    expect(normal.sample(3, { seed: 1 })).toEqual(draws.slice(0, 3));
    const gaps = draws.sort((a, b) => a - b).map((x, i) => (i % 40 ? 0 : abs(normal.cdf(x) - i / 4000)));
    expect(max(...gaps)).toBeLessThan(2 / sqrt(4000));
    expect(poisson.fit([1e4]).sample(50, { seed: 1 }).every(Number.isInteger)).toBe(true);
  });
});

describe("product", () => {
  test("of two lines has the correlated Gaussian, and an infinite cumulant between its axes", () => {
    const plane = createFamily(product(reals(), reals()), ([x, y]) => [x * x, x * y, y * y]);
    const member = plane.fit([1, 0.5, 1]);
    expectClose([member.density([0, 0]), member.cdf([0, 0])], [1 / PI / sqrt(3), 1 / 3]);
    expect(plane.cumulant([-1, 1.01, -0.25])).toBe(Infinity);
  });

  test("has a finite cumulant where the score rises only next to the origin", () => {
    const members = createFamily(product(reals(), naturals()), ([x, j]) => [x, x * x, j]);
    expectClose(members.cumulant([1e-17, -0.5, -log(2)]), log(2 * sqrt(2 * PI)));
  });

  test("has the cdf of a correlated sparse member", () => {
    // Every elliptical distribution gives a quadrant 1/4 + asin(ρ)/2π.
    const plane = createFamily(product(reals(), reals()), ([x, y]) => [x * x, x * y, y * y], tsallis(1.5));
    expectClose(plane.at([-1, 1, -1]).cdf([0, 0]), 1 / 3);
  });

  test("has the quantiles of each coordinate, and none of a pair", () => {
    // x is uniform, and y is geometric with mean 1.
    const member = createFamily(product(interval(0, 2), naturals()), ([x, y]) => [x, y]).fit([1, 1]);
    expectClose([member.quantile(0.3, 0), member.quantile(1e-7, 0)], [0.6, 2e-7]);
    expect([0.5, 0.76, 1 - 1e-6].map((p) => member.quantile(p, 1))).toEqual([0, 2, 19]);
    expectGefError(() => member.quantile(0.5), "bad-input", /quantile\(p, 0\)/);
    expectGefError(() => member.quantile(1, 0), "bad-input", /below 1/);
  });

  test("of counts and an interval draws the second given the first", () => {
    // y is exponential with rate j + 1, cut off at 1.
    const member = createFamily(product(naturals(), interval(0, 1)), ([j, y]) => [j, (j + 1) * y]).at([
      -1, -1,
    ]);
    const total = log((1 - exp(-2)) / (1 - exp(-1))) * Math.E;
    expectClose(member.cumulant, log(total));
    const draws = member.sample(300, { seed: 1 });
    expectNear(draws.reduce((sum, [j, y]) => sum + (j + 1) * y, 0) / 300, member.mean[1], 0.1);
  });
});

test("weights that are slow or underflow are evaluated only as far as needed, or throw", () => {
  const computeFactorial = (j) => (j < 2 ? 1 : j * computeFactorial(j - 1));
  const members = createFamily(naturals({ weight: (j) => 1 / computeFactorial(j) }), (j) => j);
  expectClose(members.fit([3]).theta, [log(3)]);
  expectGefError(() => members.cumulant([log(200)]), "not-converged", /logWeight/);
  expectGefError(() => members.fit([500]), "not-converged", /logWeight/);
});

describe.each([5000, 1e6])("on the counts, a feature at %d is found with no breakpoint", (position) => {
  test("a second bump in the base", () => {
    const deviation = position / 1000;
    const evaluateBump = (j) => exp(-(((j - position) / deviation) ** 2) / 2) / deviation / sqrt(2 * PI);
    const both = naturals({ weight: (j) => 0.5 ** (j + 1) + evaluateBump(j) });
    expectClose(createFamily(both, (j) => j).at([0]).mean, [(1 + position) / 2]);
    expectClose(createFamily(naturals({ weight: evaluateBump }), (j) => j).at([0]).mean, [position]);
  });

  test("a digital, a call or a change of slope", () => {
    const createWithPayoff = (payoff) => createFamily(naturals(), (j) => [j, payoff(j)]);
    expectClose(createWithPayoff((j) => j >= position).cumulant([-1, position]), log(2 / (1 - exp(-1))));
    expect(createWithPayoff((j) => max(j - position, 0)).cumulant([-1, 2])).toBe(Infinity);
    expect(createWithPayoff((j) => j + max(j - position, 0)).cumulant([-3, 2])).toBe(Infinity);
  });
});

test("on the counts, a smooth score that decreases and increases again has both modes", () => {
  // −1e-4·j²(1 − j/1e5)²: half a Gaussian peak at 0, and a whole one at 1e5.
  const member = createFamily(naturals(), (j) => [j ** 2, j ** 3, j ** 4]).at([-1e-4, 2e-9, -1e-14]);
  const total = (from) =>
    Array.from({ length: 2000 }, (_, i) => from + i).reduce(
      (sum, j) => sum + exp(-1e-4 * (j * (1 - j / 1e5)) ** 2),
      0,
    );
  expectClose(member.cdf(5e4), total(0) / (total(0) + total(99000)), 1e-8);
});

test("geometric sampling finds a strike, and the support of a base, near 1e9 with no breakpoint", () => {
  const clock = vi.spyOn(Date, "now").mockReturnValue(0);
  expect(createFamily(naturals(), (j) => [j, max(j - 5e9, 0)]).cumulant([-1, 2])).toBe(Infinity);
  const evaluateBump = naturals({ weight: (j) => exp(-(((j - 1e9) / 1e6) ** 2)) });
  expectClose(createFamily(evaluateBump, (j) => j).at([0]).mean, [1e9]);
  clock.mockRestore();
});

describe("a base that underflows", () => {
  const createLognormal = (deviation) =>
    interval(0, Infinity, { density: (x) => exp(-((log(x / 100) / deviation) ** 2) / 2) / x });

  test.each([0.01, 0.2, 3])(
    "cannot tilt a call upward if it is lognormal, with deviation %d",
    (deviation) => {
      for (const entropy of [shannon(), tsallis(0.5)])
        for (const theta of [1e-9, 5])
          expect(
            createFamily(createLognormal(deviation), (x) => max(x - 110, 0), entropy).cumulant([theta]),
          ).toBe(Infinity);
    },
  );

  test("is not extrapolated if it is a mixture, or ends smoothly", () => {
    const mixture = reals({ density: (x) => exp(-(x * x) / 2) + exp(-((x - 80) ** 2) / 2) });
    expectClose(
      createFamily(mixture, (x) => [x, x * x]).cumulant([0.01, 0]),
      log(sqrt(2 * PI) * (1 + exp(0.8))) + 5e-5,
    );
    const density = (x) => (x * x < 1 ? exp(-1 / (1 - x * x)) : 0);
    const [onLine, onInterval] = [reals({ density }), interval(-1, 1, { density })].map((space) =>
      createFamily(space, (x) => x, tsallis(0.7)).cumulant([0.3]),
    );
    expectClose(onLine, onInterval);
  });

  test("still tilts what grows no faster than it falls", () => {
    const logs = createFamily(createLognormal(0.2), (x) => log(x / 100));
    expectClose(logs.cumulant([3]), log(0.2 * sqrt(2 * PI)) + 0.18);
    const normal = reals({ density: (x) => exp(-((x - 100) ** 2) / 2) });
    expectClose(createFamily(normal, (x) => x).cumulant([2]), 202 + log(2 * PI) / 2);
    const tilted = createFamily(reals({ density: (x) => exp(-x * x) }), (x) => [x, x * x]);
    expectClose(tilted.cumulant([0, 0.5]), log(2 * PI) / 2);
    const wide = createFamily(createLognormal(0.2), (x) => [log(x / 100), x]);
    expectClose(relativeEntropy(wide, wide.at([3, 0]), wide.at([0, 0])), 0.18);
  });
});

test.each([shannon(), quadratic(), tsallis(0.5)])("a fit under $name needs few evaluations", (entropy) => {
  let calls = 0;
  createFamily(reals(), (x) => [x + 0 * calls++, x * x], entropy).fit([3, 30]);
  expect(calls).toBeLessThan(entropy.name === "quadratic" ? 1200 : 700);
});

test("a base that underflows and then is NaN is treated as 0 there", () => {
  const logistic = reals({ density: (x) => exp(-x) / (1 + exp(-x)) ** 2 });
  expectClose(createFamily(logistic, (x) => x).cumulant([0.5]), log(PI / 2));
  const gamma = interval(0, Infinity, { density: (x) => x ** 40 * exp(-x) });
  expectClose(createFamily(gamma, (x) => x).at([0.5]).mean, [82]);
});

test("under burg, mass within rounding of an end has a cumulant, but at throws", () => {
  const members = createFamily(interval(0, 1), (x) => x, burg());
  for (const theta of [35, 100, 1e4]) expectClose(members.cumulant([theta]), theta - log(theta));
  expectGefError(() => members.at([100]), "not-converged", /rounding|floats/);
});

test("invalid spaces, entropies and statistics throw errors that name them", () => {
  expectGefError(() => interval(1, 1), "bad-input", /lower end first/);
  expectGefError(() => interval(0, 1, { breakpoints: [2] }), "bad-input", /breakpoints\[0\]/);
  expectGefError(() => reals({ density: exp, logDensity: abs }), "bad-input", /give one/);
  expectGefError(() => product(reals(), product(reals(), reals())), "bad-input", /second/);
  expectGefError(() => createMomentFamily(spherical()), "bad-input", /sum of one f/);
  expectGefError(() => createMomentFamily(burg()), "bad-input", /finite interval/);
  expectGefError(() => createMomentFamily(shannon({ measure: [1, 2] })), "bad-input", /density/);
  expectGefError(() => createFamily(reals(), log), "bad-input", /NaN in column 0 at -/);
  expectGefError(() => createFamily(reals({ density: (x) => x }), abs), "bad-input", /density is -/);
  expectGefError(() => createFamily(reals({ density: () => 0 }), abs), "bad-input", /breakpoint/);
  expectGefError(() => createFamily(reals(), (x) => (x > 5 ? [x, x] : [x])), "bad-input", /one shape/);
  expectGefError(() => createCountFamily().statistic(1.5), "bad-input", /not an outcome/);
});

test("a base that is NaN on an interval throws", () => {
  const buildFamily = () =>
    family({ entropy: shannon(), outcomes: reals({ density: Math.sqrt }), statistic: (x) => [x, x * x] });
  expect(() => buildFamily().cumulant([0, -1])).toThrow(/density is NaN at -/);
});
