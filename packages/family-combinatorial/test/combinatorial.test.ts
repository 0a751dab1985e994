import { add, burg, quadratic, rescale, shannon, tilt, tsallis } from "@gefkit/entropy";
import { getCumulant } from "@gefkit/family";
import { beats, choose, oracleSpace, rankings, subsets } from "@gefkit/family-combinatorial";
import { createRandom } from "@gefkit/numerics";
import Decimal from "decimal.js";
import * as fc from "fast-check";
import { family } from "gefkit";
import { describe, expect, test } from "vitest";
import { cases, dot, matchings, meanOf, throughOracle, total, vectors } from "../../family/test/spaces.ts";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

const checkProperty = async (arbitrary, law, numRuns = 25) =>
  fc.assert(fc.property(arbitrary, law), { numRuns });
const computeDivergenceAlong = (members, theta, step) =>
  getCumulant(members).evaluateAt(Float64Array.from(theta)).computeDivergence(Float64Array.from(step));
const drawNoise = (count, size, seed = 1) => {
  const random = createRandom(seed);
  return Array.from({ length: count }, () => size * (2 * random() - 1));
};

describe("spaces", () => {
  test("list() gives each outcome once", () => {
    expect(subsets(["a", "b"]).list()).toEqual([[], ["a"], ["b"], ["a", "b"]]);
    expect(choose(4, 3).list().map(String)).toEqual(["0,1,2", "0,1,3", "0,2,3", "1,2,3"]);
    expect(new Set(rankings(4).list().map(String)).size).toBe(24);
    expect(matchings.list().map(String).sort()).toEqual(
      ["0,0,0,0", "1,0,0,0", "0,1,0,0", "0,0,1,0", "0,0,0,1", "1,0,1,0", "0,1,0,1"].sort(),
    );
    expect([subsets(51).size, choose(52, 5).size, rankings(10).size]).toEqual([2 ** 51, 2598960, 3628800]);
  });

  test.each([0, 4])("choose(4, %d) has one outcome, so its cumulant is affine", (k) => {
    const mean = [0, 1, 2, 3].map(() => k / 4);
    for (const [entropy, generator] of [
      [shannon(), 0],
      [quadratic(), k],
    ]) {
      const members = family({ entropy, outcomes: choose(4, k) });
      expectNear(members.cumulant([1, 2, 3, -4]), k / 2 - generator);
      expectNear(members.at(members.fit(mean).theta).mean, mean);
      expect(computeDivergenceAlong(members, [1, 2, 3, -4], [5, 0, -1, 2])).toBe(0);
    }
  });

  test("payoff() reads an outcome by names, and best() is the greatest over the list", async () => {
    const race = rankings(["A", "B", "C"]);
    const paying = race.securities.filter((_, j) => race.payoff(["C", "A", "B"])[j]);
    expect(paying).toEqual(["A@2", "B@3", "C@1"]);
    expect([...subsets(["a", "b"]).payoff(new Set(["b"]))]).toEqual([0, 1]);
    expect([...matchings.payoff(["bc", "da"])]).toEqual([0, 1, 0, 1]);
    for (const space of [subsets(4), choose(6, 2), rankings(5)]) {
      const payoffs = space.list().map((outcome) => space.payoff(outcome));
      await checkProperty(vectors(space.dimension), (bundle) => {
        const most = Math.max(...payoffs.map((payoff) => dot(payoff, bundle)));
        expectNear(dot(space.payoff(space.best(bundle)), bundle), most, 1e-14);
      });
    }
  });

  test("what is not a space, an outcome or a generator throws", () => {
    const createOracle = (answer) => oracleSpace({ dimension: 2, maximize: () => answer });
    const createFamily = (entropy, outcomes = subsets(3)) => family({ entropy, outcomes });
    const bad = [
      [() => subsets(["a", "a"]), /twice/],
      [() => subsets(0), /items is 0/],
      [() => choose(3, 4), /at most 3/],
      [() => rankings(1), /at least 2/],
      [() => choose(4, 2).payoff([1]), /must list 2/],
      [() => subsets(3).payoff([1, 0, 1]), /twice/],
      [() => rankings(["A", "B"]).payoff(["A", "Z"]), /"Z"/],
      [() => matchings.payoff(["ab", "bc"]), /not an outcome/],
      [() => createOracle([0.5, 1]).best([1, 1]), /maximize\[0\] is 0.5/],
      [() => createOracle([1]).best([1, 1]), /length 2/],
      [() => oracleSpace({ dimension: 3, securities: ["a"], maximize: () => [1] }), /length 3/],
      [() => beats("A", "Z")(["A", "B"]), /"Z"/],
      [() => createFamily(burg()), /burg/],
      [() => createFamily(tsallis(2)), /tsallis/],
      [() => createFamily(add(shannon(), quadratic())), /only under/],
      [() => createFamily({ ...shannon(), conjugate: () => 0 }), /no method replaced/],
      [() => createFamily(shannon(), matchings), /only under quadratic/],
      [() => createFamily(shannon({ measure: [1, 2, 3] })), /measure/],
      [() => createFamily(quadratic({ bounds: [0, 0.5] })), /bounds/],
      [() => createFamily(tilt(shannon(), [0, 1, 2])), /tilt/],
      [() => family({ entropy: shannon(), outcomes: subsets(3), statistic: (s) => s.length }), /list\(\)/],
      [() => createFamily(shannon()).fit([0.5, 0.5, 0.5], { slack: 0.1 }), /slack/],
      [() => createFamily(shannon()).at([1e308, 0, 0]), /overflow/],
      [() => createFamily(shannon()).at({}).countDistribution([1, 0.5, 2]), /whole number/],
    ];
    for (const [call, message] of bad) expectGefError(call, "bad-input", message);
    const large = [
      () => subsets(2e6),
      () => rankings(201),
      () => subsets(51).list(),
      () => rankings(10).list(),
      () => createFamily(quadratic(), subsets(10)).listed(),
      () => oracleSpace({ dimension: 3000, maximize: (scores) => scores }),
      () => createFamily(shannon(), choose(1e5, 5e4)),
      () => createFamily(shannon(), subsets(3000)).hessian({}),
      () => createFamily(quadratic(), subsets(5000)).at({}).mixture(),
      () => createFamily(shannon()).at({}).countDistribution([1e9, 1, 1]),
    ];
    for (const call of large) expectGefError(call, "too-large");
  });

  test("an oracle that contradicts itself throws", () => {
    let calls = 0;
    const fickle = oracleSpace({ dimension: 2, maximize: () => (calls++ ? [0, 1] : [1, 0]) });
    expectGefError(
      () => family({ entropy: quadratic(), outcomes: fickle }).at([9, -9]),
      "bad-input",
      /exact/,
    );
  });
});

describe.each(cases)("$title", ({ space, entropy, isExact, generator }) => {
  const members = family({ entropy, outcomes: space });
  const outcomes = space.list();
  const payoffs = outcomes.map((outcome) => space.payoff(outcome));
  const thetas = vectors(space.dimension);

  test("the prices maximize θ·v − G(v) over the listed outcomes", async () => {
    const listed = family({ entropy, statistic: payoffs });
    await checkProperty(thetas, (theta) => {
      const { mean, cumulant } = members.at(theta);
      if (isExact) {
        expectNear([cumulant, ...mean], [listed.cumulant(theta), ...listed.mean(theta)], 1e-13);
        expectNear(members.hessian(theta).to1DArray(), listed.hessian(theta).to1DArray(), 1e-13);
        return;
      }
      // No outcome improves on a point of the hull to first order, so by convexity nothing does.
      const pull = theta.map((share, j) => share - generator.gradient(mean)[j]);
      expectNear(Math.max(...payoffs.map((payoff) => dot(payoff, pull))), dot(mean, pull), 1e-12);
      expectNear(cumulant, dot(theta, mean) - generator.value(mean), 1e-12);
    });
  });

  test("mixture() and probability() both have the mean, and countDistribution() agrees", async () => {
    await checkProperty(thetas, (theta) => {
      const member = members.at(theta);
      const mixture = member.mixture();
      expect(mixture.length).toBeLessThanOrEqual(space.dimension + 1);
      const weights = mixture.map(({ weight }) => weight);
      const used = mixture.map(({ outcome }) => space.payoff(outcome));
      expectNear([total(weights), ...meanOf(used, weights)], [1, ...member.mean], 1e-13);
      const masses = outcomes.map((outcome) => member.probability(outcome));
      expectNear([total(masses), ...meanOf(payoffs, masses)], [1, ...member.mean], 1e-13);

      const votes = theta.map((_, j) => (3 * j) % 5);
      const byList = new Float64Array(total(votes) + 1);
      for (const [i, payoff] of payoffs.entries()) byList[dot(payoff, votes)] += masses[i];
      expectNear(member.countDistribution(votes), byList, 1e-13);
    });
  });

  test("increment() and divergence() are the differences of the cumulant", async () => {
    await checkProperty(fc.tuple(thetas, thetas), ([theta, other]) => {
      const step = other.map((share, j) => share - theta[j]);
      const rise = members.cumulant(other) - members.cumulant(theta);
      expectNear(members.increment(theta, step), rise, 1e-12);
      expectNear(members.divergence(other, theta), rise - dot(members.mean(theta), step), 1e-12);
    });
  });

  test("a tiny step costs the prices, and its divergence is the Hessian's", () => {
    for (let seed = 1; seed <= 8; seed++) {
      const [theta, direction] = [
        drawNoise(space.dimension, 1.5, seed),
        drawNoise(space.dimension, 1, -seed),
      ];
      const hessian = members.hessian(theta).to2DArray();
      const curvature = dot(
        direction,
        hessian.map((row) => dot(row, direction)),
      );
      const step = direction.map((x) => 1e-40 * x);
      expectNear(1e40 * members.increment(theta, step), dot(members.mean(theta), direction), 1e-13);
      expectNear(2e80 * computeDivergenceAlong(members, theta, step), curvature, 1e-12);
    }
  });

  test("selling 1e12 or 1e200 of a security returns what selling 2,000 does", async () => {
    await checkProperty(
      thetas,
      (theta) => {
        const limit = members.cumulant([theta[0] - 2000, ...theta.slice(1)]) - members.cumulant(theta);
        for (const amount of [-1e12, -1e200])
          expectNear(members.increment(theta, { 0: amount }), limit, 1e-12);
      },
      8,
    );
  });

  test("fit() meets a mean inside or on the boundary, and separates one outside", async () => {
    const weights = fc.array(fc.integer({ min: 1, max: 50 }), { minLength: payoffs.length });
    await checkProperty(
      weights,
      (counts) => {
        for (const [location, isUsed] of [
          ["interior", () => true],
          ["boundary", (payoff) => payoff[1] === 0],
        ]) {
          const kept = payoffs.map((payoff, i) => (isUsed(payoff) ? counts[i] : 0));
          const mean = meanOf(payoffs, kept).map((sum) => sum / total(kept));
          const fit = members.fit(mean);
          expect([fit.location, fit.theta === null]).toEqual([
            location,
            location === "boundary" && entropy.name === "shannon",
          ]);
          expectNear(fit.mean, mean, 1e-13);
          if (fit.theta) expectNear(members.mean(fit.theta), mean, 1e-13);
          const least = isExact
            ? family({ entropy, statistic: payoffs }).generator(mean)
            : generator.value(mean);
          expectNear(members.generator(mean), least, 1e-10);
        }
      },
      6,
    );
    const full = payoffs.find((payoff) => total(payoff) === Math.max(...payoffs.map(total)));
    for (const j of [full.indexOf(1), full.indexOf(0)].filter((index) => index >= 0)) {
      // Past 1 is outside at any distance, but a fixed sum within 1e-6 is normalized.
      const offset = full[j] ? 1e-7 : 1e-5;
      const mean = full.map((pays, i) => pays + (i === j ? offset : 0));
      const { direction } = expectGefError(() => members.fit(mean), "mean-outside-hull");
      for (const payoff of payoffs) expect(dot(direction, mean)).toBeGreaterThan(dot(direction, payoff));
    }
  });

  test("sample() is repeatable, and fitOutcomes() recovers the mean", () => {
    const member = members.at(drawNoise(space.dimension, 1));
    const draws = member.sample(3000, { seed: 7 });
    expect(member.sample(5, { seed: 7 })).toEqual(draws.slice(0, 5));
    expectNear(members.fitOutcomes(draws).mean, member.mean, 0.04);
  });
});

describe("to the last digits", () => {
  const Wide = Decimal.clone({ precision: 70 });
  const computeLogSum = (scores) => Wide.sum(...scores.map((score) => score.exp())).ln();

  test.each([
    ["a low-probability outcome bought", [0, 0, -60, 1], [0, 0, 5, 0]],
    ["a low-probability outcome sold without end", [0, 0, -60, 1], [0, 0, -1e12, 0]],
    ["a favourite sold against a low-probability outcome", [40, 0, 1, -40], [-50, 0, 0, 50]],
    ["large steps that nearly cancel", [-0.2, 1.2, 0.5, -0.3], [0, -100, 100, 150]],
    ["a price that had underflowed", [0, 1, 2, -800], [0, 0, 0, 790]],
    ["a tiny step beside a huge one", [0, 1, -90, 2], [1e-9, 0, -1e6, 0]],
  ])("%s, under exact shannon", (_, theta, step) => {
    for (const space of [subsets(4), choose(4, 2), choose(4, 3)]) {
      const computeScores = (x) => space.list().map((items) => Wide.sum(0, ...items.map((i) => x[i])));
      const [before, gains] = [computeScores(theta), computeScores(step)];
      const cost = computeLogSum(before);
      const rise = computeLogSum(before.map((score, i) => score.plus(gains[i]))).minus(cost);
      const linear = Wide.sum(...before.map((score, i) => score.minus(cost).exp().times(gains[i])));
      const members = family({ entropy: shannon(), outcomes: space });
      expectNear(members.increment(theta, step), rise.toNumber(), 2e-13, 0);
      expectNear(computeDivergenceAlong(members, theta, step), rise.minus(linear).toNumber(), 2e-13, 0);
    }
  });

  test("100 of 1,000 with θ over ±1,000 matches the recurrence in logarithms, and fits back", () => {
    const theta = drawNoise(1000, 1000);
    const addLogs = (a, b) => (a < b ? addLogs(b, a) : b === -Infinity ? a : a + Math.log1p(Math.exp(b - a)));
    const computeLogSymmetric = (scores, k) => {
      const logs = [0, ...new Array(k).fill(-Infinity)];
      for (const score of scores) for (let j = k; j > 0; j--) logs[j] = addLogs(logs[j], logs[j - 1] + score);
      return logs[k];
    };
    const members = family({ entropy: shannon(), outcomes: choose(1000, 100) });
    const { cumulant, mean } = members.at(theta);
    expectNear(cumulant, computeLogSymmetric(theta, 100), 1e-14);
    const longShot = mean.findIndex((price) => price < 1e-100 && price > 1e-250);
    const others = theta.filter((_, i) => i !== longShot);
    expectNear(Math.log(mean[longShot]), theta[longShot] + computeLogSymmetric(others, 99) - cumulant, 1e-11);
    expectNear(members.fit(mean).mean, mean, 1e-11, 1e-300);
  });

  test("matrix scaling balances links of 1e-100 between blocks, which Sinkhorn's iteration never would", () => {
    // Doubly stochastic, so its logarithms plus any α_i + β_j scale back to it.
    const e = 1e-100;
    const prices = [0.3, 0.7, e, 2 * e, 0.7, 0.3, 3 * e, e, 4 * e, e, 0.6, 0.4, e, e, 0.4, 0.6];
    const theta = prices.map((p, s) => Math.log(p) + [200, 150, -90, 7][s >> 2] + [0, 33, -180, 64][s & 3]);
    const members = family({ entropy: shannon(), outcomes: rankings(4) });
    expectNear(members.mean(theta), prices, 1e-12, 0);
  });

  test("two ranked items are one coin, for low-probability outcomes too", () => {
    const members = family({ entropy: shannon(), outcomes: rankings(2) });
    for (const amount of [1e-9, 1, 12, -1e12]) {
      const cost = 2 * Math.log1p(Math.expm1(amount / 2) / (1 + Math.exp(50)));
      expectNear(members.increment([0, -100, 0, 0], [0, amount, 0, 0]), cost, 1e-13, 0);
    }
  });

  test("the closed forms and Wolfe's method agree, at ties and kinks too", async () => {
    for (const space of [subsets(6), choose(9, 4), rankings(5)]) {
      const [direct, decomposed] = [space, throughOracle(space)].map((outcomes) =>
        family({ entropy: quadratic({ scale: 0.5 }), outcomes }),
      );
      const sizes = fc.constantFrom(1e-30, 1e-6, 1, 1e6);
      await checkProperty(
        fc.tuple(vectors(space.dimension), vectors(space.dimension), sizes),
        ([theta, direction, size]) => {
          const step = direction.map((x) => size * x);
          const read = (members) => [
            ...members.mean(theta),
            members.increment(theta, step) / size,
            computeDivergenceAlong(members, theta, step) / Math.min(size, size * size),
          ];
          expectNear(read(direct), read(decomposed), 1e-11);
        },
      );
    }
  });

  test("a vector that pays the same everywhere moves no price, however large", () => {
    for (const entropy of [shannon({ scale: 3 }), rescale(quadratic(), 3)]) {
      for (const space of [choose(9, 4), rankings(3)]) {
        const members = family({ entropy, outcomes: space });
        const theta = [1, -2, 0, 3, 0.5, -1, 2, 2, 0];
        expectNear(members.mean(theta.map((x) => x + 1e15)), members.mean(theta), 1e-14);
      }
    }
  });
});
