// Mutation tests: each result must reject a subject that has the fault it is meant to detect.

import { createRandom } from "@gefkit/numerics";
import {
  family,
  followTheLeader,
  learner,
  market,
  naturals,
  projectedGradientDescent,
  quadratic,
  reals,
  scoringRule,
  separable,
  shannon,
  spherical,
  tsallis,
} from "gefkit";
import { check, checkAll, results } from "gefkit/theorems";
import { describe, expect, test } from "vitest";
import { dot, logSumExp, normalizeVector, seed, sumEntries } from "./support.ts";

const statistic = [[0], [1], [3]];
const createFamily = (entropy) => family({ entropy, statistic });
const withHalvedStability = (F) => ({
  ...F,
  stability: (N) => ({ ...F.stability(N), value: F.stability(N).value / 2 }),
});
const leader = { learner: ({ experts }) => followTheLeader({ experts }) };

/** A learner whose weights depend on the cumulative losses. With lookahead, its loss uses the updated weights. */
const createLearner =
  (computeWeights, { hasLookahead = false } = {}) =>
  ({ experts, rate, seed }) => {
    let totals = new Array(experts).fill(0);
    const random = createRandom(seed);
    const weights = () => computeWeights(totals, rate, random);
    const observe = (losses) => {
      totals = totals.map((total, i) => total + losses[i]);
      return hasLookahead ? dot(weights(), losses) : undefined;
    };
    return { weights, observe };
  };
const computeHedge = (totals, rate) => shannon().argmax(totals.map((total) => -rate * total));
const selectLeaders = (totals) =>
  normalizeVector(totals.map((total) => Number(total === Math.min(...totals))));
const withGumbelNoise = (sign) => (totals, rate, random) =>
  selectLeaders(totals.map((total) => total + (sign * Math.log(-Math.log(random()))) / rate));

/** Shifts each member of a family along the one direction that preserves its mean. */
function withShiftedMembers(members) {
  const at = members.at.bind(members);
  const shiftMember = ({ distribution: p, ...rest }) => ({
    ...rest,
    distribution: p.map((mass, i) => mass + ([2, -3, 1][i] * p[1]) / 6),
  });
  return Object.assign(members, { at: (theta) => shiftMember(at(theta)) });
}

function withFit(members, override) {
  const fit = members.fit.bind(members);
  return Object.assign(members, { fit: (mean) => override(fit, mean) });
}

/** Returns a finite cumulant whenever the last entry of θ is negative, even if the integral diverges. */
const withFiniteCumulant = (entropy, outcomes, statistic) =>
  Object.assign(family({ entropy, outcomes, statistic }), {
    cumulant: (theta) => (theta.at(-1) < 0 ? 1 : Infinity),
  });

const ignoreHypotheses = true;
const broken = {
  "conjugate-representation": [
    {
      ...quadratic(),
      argmax: (q) =>
        normalizeVector(Array.from(q, (x) => Math.max(1 / q.length + (x - sumEntries(q) / q.length) / 2, 0))),
    },
  ],
  "valid-cost": [(q) => sumEntries(q.map(Math.exp))],
  "risk-measure": [([x, y]) => (x + y + Math.sin(x - y)) / 2],
  "proper-scoring": [{ scores: (p) => p }],
  // Lowers the scores at a price of 0, which breaks the slack identity.
  "scoring-market-equivalence": [
    Object.assign(scoringRule(quadratic()), {
      scores: (p) =>
        scoringRule(quadratic())
          .scores(p)
          .map((s, i) => (p[i] > 0 ? s : s - 1)),
    }),
  ],
  "worst-case-loss": [{ ...shannon({ measure: [1, 3] }), worstCaseLoss: () => Math.log(2) }],
  "price-stability": [withHalvedStability(shannon())],
  "cost-linearization": [withHalvedStability(quadratic())],
  "limit-order": [
    Object.assign(market({ entropy: shannon(), outcomes: 3 }), {
      limitOrder({ bundle, quantity }) {
        return { filled: quantity, cost: this.quote(bundle.map((x) => x * quantity)) };
      },
    }),
  ],
  "market-is-ftrl": [projectedGradientDescent({ experts: 2, rate: 2 })],
  "regret-bound": [leader],
  "regret-decomposition": [{ learner: createLearner(computeHedge, { hasLookahead: true }) }],
  // Follows the worst expert, so its weights stop drifting.
  "be-the-leader": [{ learner: createLearner((totals) => selectLeaders(totals.map((total) => -total))) }],
  "hessian-regret-bound": [leader],
  "leader-linear-regret": [
    { learner: createLearner(selectLeaders, { hasLookahead: true }), follows: "leader" },
  ],
  "perturbed-leader": [
    { learner: createLearner(withGumbelNoise(-1)), follows: "perturbed leader" },
    {
      pin: {
        losses: [
          [0, 1, 1],
          [0, 0, 1],
        ],
        rate: 1,
        noise: 0,
      },
    },
  ],
  "doubling-trick": [learner({ entropy: shannon(), experts: 2, horizon: 1 }), { ignoreHypotheses }],
  "mean-in-subdifferential": [
    Object.assign(createFamily(quadratic()), {
      cumulant: (theta) => createFamily(shannon()).cumulant(theta),
    }),
  ],
  "maxent-duality": [withShiftedMembers(createFamily(shannon()))],
  "divergence-duality": [
    Object.assign(createFamily(shannon()), {
      divergence: (a, b) => createFamily(shannon()).divergence(b, a),
    }),
  ],
  "bregman-bijection": [
    Object.assign(createFamily(shannon()), {
      generator: (v) => createFamily(shannon({ measure: [1, 2, 3] })).generator(v),
    }),
  ],
  "legendre-type": [
    Object.assign(createFamily(shannon()), {
      mean: (theta) => createFamily(quadratic({ scale: 0.01 })).mean(theta),
    }),
  ],
  "market-reduction": [{ market: market({ entropy: quadratic(), payoff: statistic }), entropy: shannon() }],
  "market-lift": [market({ cost: ([t]) => (t * t) / 2, payoff: [[0], [1]] })],
  "mean-attainability": [
    withFit(createFamily(shannon()), (fit, mean) => ({
      ...fit(mean),
      theta: fit(mean).theta ?? Float64Array.of(mean[0] > 1 ? 40 : -40),
    })),
  ],
  "incomplete-worst-case-loss": [
    Object.assign(market({ entropy: shannon(), payoff: [[0], [0], [1], [1]] }), {
      worstCaseLoss: () => Math.log(4),
    }),
    { pin: { theta: [0] } },
  ],
  pythagorean: [withFit(createFamily(shannon()), (fit, [mean]) => fit([0.9 * mean + 0.1]))],
  "real-line-families": [withFiniteCumulant(tsallis(1 / 3), reals(), (x) => [x, x * x])],
  "counting-families": [withFiniteCumulant(tsallis(1 / 2), naturals(), (j) => [j])],
  "entropy-curvature": [{ ...shannon(), hessian: quadratic().hessian }],
  // The covariance without its term in ppᵀ, as plain rows.
  "price-response": [
    {
      ...shannon(),
      conjugateHessian: (q) => Array.from(shannon().argmax(q), (p, i) => q.map((_, j) => (i === j ? p : 0))),
    },
  ],
  "aggregating-regret": [quadratic(), { ignoreHypotheses }],
  "risk-averse-equilibrium": [
    createFamily(quadratic()),
    { ignoreHypotheses, pin: { theta: [0], aversion: 1, otherAversion: 1 } },
  ],
};

/** A result with no entry in `broken` must reject another result's subject. */
function findBrokenSubject(id) {
  const found = Object.values(broken).find(([subject]) => {
    const { counterexample } = check(id, subject, { seed });
    return counterexample && !counterexample.error;
  });
  if (!found) throw new Error(`${id} rejects none of the broken subjects; add one that it rejects.`);
  return found[0];
}

describe("check rejects a broken subject", () => {
  test.each(results.map(({ id }) => id))("%s", (id) => {
    const [subject, options] = broken[id] ?? [findBrokenSubject(id)];
    const { verdict, counterexample, summary } = check(id, subject, { seed, ...options });
    expect([verdict, counterexample?.error], summary).toEqual(["fails", undefined]);
  });

  test("legendre-type, where a sparse family's mean never reaches a vertex", () => {
    const members = Object.assign(createFamily(quadratic()), {
      mean: (theta) => createFamily(shannon()).mean(theta),
    });
    expect(check("legendre-type", members, { seed }).verdict).toBe("fails");
  });

  test("but accepts correct user-defined learners", () => {
    const getVerdict = (id, subject) => check(id, subject, { seed, runs: 3 }).verdict;
    expect(getVerdict("regret-decomposition", { learner: createLearner(computeHedge) })).toBe("holds");
    expect(
      getVerdict("leader-linear-regret", { learner: createLearner(selectLeaders), follows: "leader" }),
    ).toBe("holds");
    expect(
      getVerdict("perturbed-leader", {
        learner: createLearner(withGumbelNoise(1)),
        follows: "perturbed leader",
      }),
    ).toBe("holds");
  });
});

describe.each([
  shannon(),
  quadratic({ scale: 1e4 }),
  tsallis(3, { scale: 1e-3 }),
  spherical(),
  separable({ f: Math.exp }),
])("$name, with a relative error of 1e-6", (F) => {
  const factor = 1 + 1e-6;
  test.each([
    ["conjugate", { conjugate: (q) => factor * F.conjugate(q) }],
    ["value", { value: (p) => factor * F.value(p) }],
    ["argmax", { argmax: (q) => F.argmax(q).map((mass) => factor * mass) }],
    [
      "argmax, which still sums to 1",
      { argmax: (q) => normalizeVector(F.argmax(q).map((mass, i) => (i ? mass : factor * mass))) },
    ],
  ])("in its %s, fails", (_, override) => {
    expect(check("conjugate-representation", { ...F, ...override }, { seed }).verdict).toBe("fails");
  });
});

test.each([
  ["hessian", "entropy-curvature"],
  ["conjugateHessian", "price-response"],
])("checkAll catches a %s with a relative error of 1e-4, and confirms it in rationals", (method, id) => {
  const F = quadratic({ measure: [1, 3] });
  const reports = checkAll(
    { ...F, [method]: (x) => F[method](x).mul(1.0001) },
    { seed, runs: 8, pin: { k: 1, T: 1, rounds: 3 } },
  );
  expect(reports.find((report) => report.id === id)).toMatchObject({
    verdict: "fails",
    counterexample: { exact: { confirmed: true } },
  });
});

describe("a counterexample for the quadratic entropy is confirmed in rationals", () => {
  const F = quadratic({ measure: [1, 3] });
  test.each([
    ["conjugate", (q) => 1.01 * F.conjugate(q)],
    ["value", (p) => F.value(p) + 0.01],
    ["argmax", (q) => F.argmax(Array.from(q, (x) => 2 * x))],
    ["worstCaseLoss", () => 0.01],
  ])("in every result that a wrong %s breaks", (method, override) => {
    const failed = checkAll(
      { ...F, [method]: override },
      { seed, runs: 3, pin: { statistic: [[0], [1]], T: 1, rounds: 3 } },
    )
      .map(({ counterexample }) => counterexample)
      .filter((found) => found?.claim);
    expect(failed.length).toBeGreaterThan(1);
    expect(failed.filter(({ exact }) => !exact?.confirmed)).toEqual([]);
  });

  test("by the wrong call, if the claim has no exact form", () => {
    const override = { ...quadratic(), conjugate: (q) => 2 * quadratic().conjugate(q) };
    const { counterexample, summary } = check("valid-cost", override, {
      pin: { q: [0, 0], d: [0, 0], t: 1 },
    });
    expect(counterexample.exact).toEqual({
      call: "conjugate([0, 0])",
      left: "-1",
      right: "-1/2",
      confirmed: true,
    });
    expect(summary).toContain("conjugate([0, 0]) gives -1, and is -1/2 in rationals");
  });

  test("for a stability constant that is too small", () => {
    expect(
      check("price-stability", withHalvedStability(quadratic()), { pin: { q: [0, 0, 0] } }).counterexample
        .exact,
    ).toEqual({ left: "2", right: "1", confirmed: true });
  });
});

describe("checkAll on a user-defined closed form", () => {
  const listFailures = (subject) =>
    checkAll(subject, { seed, runs: 4, pin: { N: 3, k: 1, T: 3, rounds: 7 } }).filter(
      ({ verdict }) => verdict === "fails",
    );

  test("accepts a correct formula that overflows on large scores", () => {
    expect(listFailures({ ...shannon(), conjugate: logSumExp })).toEqual([]);
  });

  test("rejects an incorrect formula in the families built on it too", () => {
    const ids = listFailures({ ...shannon(), conjugate: (q) => (1 + 1e-6) * logSumExp(q) }).map(
      ({ id }) => id,
    );
    expect(ids).toEqual(
      expect.arrayContaining(["conjugate-representation", "maxent-duality", "divergence-duality"]),
    );
  });

  test.each([
    "value",
    "gradient",
    "conjugate",
    "argmax",
    "worstCaseLoss",
    "stability",
    "hessian",
    "conjugateHessian",
  ])("reports a %s that throws or returns NaN", (method) => {
    const throwError = () => {
      throw new Error("subject error");
    };
    const runChecks = (replacement) =>
      checkAll({ ...quadratic(), [method]: replacement }, { seed, runs: 2, pin: { N: 2, T: 1, rounds: 3 } });
    expect(runChecks(throwError).map(({ counterexample }) => counterexample?.error)).toContain(
      "subject error",
    );
    expect(runChecks(() => Number.NaN).map(({ verdict }) => verdict)).toContain("fails");
  });
});
