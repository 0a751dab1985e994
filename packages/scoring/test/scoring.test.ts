import { burg, quadratic, shannon, tsallis } from "@gefkit/entropy";
import { subsets } from "@gefkit/family-combinatorial";
import { reals } from "@gefkit/family-infinite";
import { market } from "@gefkit/market";
import {
  brierScore,
  costOfRisk,
  isProper,
  isRegularRule,
  isScoringRule,
  logScore,
  meanScore,
  riskMeasure,
  scoringGap,
  scoringMarket,
  scoringRule,
  sphericalScore,
} from "@gefkit/scoring";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createEntropyArbitrary, createVectorArbitrary, registry } from "../../entropy/test/registry.ts";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

const computeSum = (x) => x.reduce((a, b) => a + b);
const computeDot = (x, y) => computeSum(Array.from(x, (entry, i) => entry * y[i]));
const interior = createVectorArbitrary(3, 1).map((x) =>
  x.map((entry) => Math.exp(entry) / computeSum(x.map(Math.exp))),
);
const getMagnitude = (...vectors) => 1 + Math.max(...vectors.flatMap((x) => Array.from(x, Math.abs)));
const assertProperty = async (...args) => fc.assert(fc.property(...args), { numRuns: 15 });
const expectWithin = (got, want, tolerance) => expect(Math.abs(got - want)).toBeLessThanOrEqual(tolerance);

describe.each(registry)("under $name", (entry) => {
  const accuracy = 1e3 * entry.accuracy;

  test("expected(r) is F(r), and a misreport costs D_F(r, p)", () =>
    assertProperty(createEntropyArbitrary(entry, 3), interior, interior, (F, r, p) => {
      const rule = scoringRule(F);
      const tolerance = accuracy * getMagnitude(rule.scores(r), rule.scores(p));
      expectWithin(rule.expected(r), F.value(r), tolerance);
      expectWithin(rule.expected(r) - rule.expected(r, p), F.divergence(r, p), tolerance);
    }));

  test("the shares s(p) cost 0", () =>
    assertProperty(createEntropyArbitrary(entry, 3), interior, (F, p) => {
      const scores = scoringRule(F).scores(p);
      expectWithin(F.conjugate(scores), 0, accuracy * getMagnitude(scores));
    }));

  test("scoringGap's score changes are the rule's", () =>
    assertProperty(
      createEntropyArbitrary(entry, 3),
      createVectorArbitrary(3),
      createVectorArbitrary(3),
      (F, shares, bundle) => {
        const [m, rule] = [market({ entropy: F, outcomes: 3, shares }), scoringRule(F)];
        const { scoreChanges } = scoringGap(m, bundle);
        const before = rule.scores(m.prices());
        m.trade(bundle);
        const after = rule.scores(m.prices());
        for (const i of [0, 1, 2])
          expectWithin(scoreChanges[i], after[i] - before[i], accuracy * getMagnitude(before, after, bundle));
      },
    ));

  test("riskMeasure is −p·x − F(p) at its scenario, and no less at any other p", () =>
    assertProperty(createEntropyArbitrary(entry, 3), createVectorArbitrary(3), interior, (F, x, p) => {
      const risk = riskMeasure(F);
      const worst = risk.scenario(x);
      const tolerance = accuracy * getMagnitude(x, [F.value(p), risk.value(x)]);
      expectWithin(risk.value(x), -computeDot(worst, x) - F.value(worst), tolerance);
      expect(risk.value(x)).toBeGreaterThanOrEqual(-computeDot(p, x) - F.value(p) - tolerance);
    }));
});

describe("scoringRule", () => {
  test("the named rules have their textbook scores", () => {
    expectNear(
      logScore({ scale: 2, offsets: [1, 0] }).scores([0.25, 0.75]),
      [1 + 2 * Math.log(0.25), 2 * Math.log(0.75)],
      1e-15,
    );
    expectNear(brierScore().scores([0.75, 0.25]), [0.875, -0.125], 1e-15);
    expectNear(sphericalScore().scores([3 / 7, 4 / 7]), [0.6, 0.8], 1e-15);
    expect([isScoringRule(logScore()), isScoringRule(shannon())]).toEqual([true, false]);
  });

  test("the log score has full relative accuracy near certainty, and is -Infinity at 0", () => {
    expect(logScore().score([1 - 2 ** -40, 2 ** -40], 0) / Math.log1p(-(2 ** -40))).toBeCloseTo(1, 13);
    expect([...logScore().scores([1, 0])]).toEqual([0, -Infinity]);
    expect(logScore().expected([1, 0])).toBe(0);
    expect(logScore().expected([0.5, 0.5], [1, 0])).toBe(-Infinity);
  });

  test("a user's own rule gives back its entropy, and so its market", () => {
    const log = scoringRule({ scores: (p) => p.map(Math.log) });
    expectNear(log.entropy.argmax([0, Math.log(3)]), [0.25, 0.75], 1e-9);
    const brier = scoringRule({ scores: (p) => p.map((x) => 2 * x - computeDot(p, p)), size: 3 });
    expectNear(market({ entropy: brier.entropy, shares: [2, 1, -3] }).prices(), [0.75, 0.25, 0], 1e-9);
  });

  test("bad input throws", () => {
    expectGefError(() => scoringRule({ scores: (p) => p, size: 2 }).entropy, "bad-input", /not proper/);
    expectGefError(() => scoringRule({ scores: (p) => p }).entropy.argmax([0, 1]), "bad-input", /not proper/);
    expectGefError(() => scoringRule(burg()).scores([1, 0]), "bad-input", /no score/);
    expectGefError(() => scoringRule(shannon), "bad-input", /call it/);
    expectGefError(() => logScore().score([0.5, 0.5], 2), "bad-input", /outcome/);
    expectGefError(() => logScore().scores([0.5, 0.6]), "bad-input", /sums to/);
    expectGefError(() => scoringRule({ scores: () => [1] }).scores([0.5, 0.5]), "bad-input", /length/);
  });
});

describe("isProper and isRegularRule", () => {
  test("a yes is a proof for a built-in entropy, and evidence for a function", () => {
    expect(isProper(logScore())).toEqual({ verdict: "holds", strict: true, basis: "proof" });
    expect(isRegularRule(logScore())).toEqual({ verdict: "holds", basis: "proof" });
    for (const F of [shannon(), quadratic(), tsallis(0.5), tsallis(3)]) {
      const own = scoringRule({ scores: (p) => scoringRule(F).scores(p) });
      expect(isProper(own, { runs: 50 })).toEqual({ verdict: "holds", strict: true, basis: "evidence" });
    }
  });

  test.each([
    ["the linear score", (p) => p],
    ["a Brier score that is off by a thousandth", (p) => p.map((x) => 2.002 * x - computeDot(p, p))],
  ])("%s is improper, with a lie that pays", (_, scores) => {
    const { verdict, counterexample: witness } = isProper(scoringRule({ scores }));
    expect(verdict).toBe("fails");
    expect(computeDot(witness.belief, scores(witness.report))).toBeGreaterThan(
      computeDot(witness.belief, scores(witness.belief)),
    );
  });

  test("a misreport of infinite gain counts, and a rule with no scores is not called proper", () => {
    for (const score of [(x) => (x < 0.1 ? -Infinity : Math.log(x)), (x) => (x === 1 ? Infinity : 0)])
      expect(isProper(scoringRule({ scores: (p) => p.map(score) })).counterexample.gain).toBe(Infinity);
    expectGefError(
      () => isProper(scoringRule({ scores: (p) => p.fill(Number.NaN) })),
      "bad-input",
      /no finite/,
    );
    expect(isProper(logScore(), { size: 1 }).verdict).toBe("holds");
  });

  test("a rule that only asks for the mode is proper, but not strictly", () => {
    const scores = (p) => p.map((_, i) => Number(i === p.indexOf(Math.max(...p))));
    expect(isProper(scoringRule({ scores }))).toMatchObject({ verdict: "holds", strict: false });
  });

  test("burg's rule and an infinite reward are not regular", () => {
    expect(isRegularRule(scoringRule(burg())).verdict).toBe("fails");
    expect(isRegularRule(scoringRule({ scores: (p) => p.map((x) => 1 / x) })).counterexample.score).toBe(
      Infinity,
    );
  });

  test("a replaced gradient is sampled, not trusted", () => {
    expect(isProper(scoringRule({ ...quadratic(), gradient: (p) => p.map((x) => 3 * x) })).verdict).toBe(
      "fails",
    );
  });
});

describe("scoringMarket", () => {
  test("owes nothing on an outcome of measure 0", () => {
    const m = scoringMarket({ rule: scoringRule(shannon({ measure: [1, 1, 0] })) });
    expectNear(m.report([0.8, 0.2, 0]).profits, [Math.log(1.6), Math.log(0.4), 0], 1e-15);
    expectNear(m.toMarket().prices(), [0.8, 0.2, 0], 1e-15);
    expectGefError(() => m.report([1, 0, 0]), "bad-input", /"1" probability 0/);
  });

  test("pays log(p′/p), and settles to the maker's loss", () => {
    const m = scoringMarket({ rule: logScore(), outcomes: ["yes", "no"] });
    expectNear(
      m.report({ yes: 0.8, no: 0.2 }, { trader: "ann" }).profits,
      [Math.log(1.6), Math.log(0.4)],
      1e-15,
    );
    m.report([0.6, 0.4], { trader: "bo" });
    const { profits, makerLoss } = m.settle("yes");
    expectNear([profits.ann, profits.bo, makerLoss], [1.6, 0.75, 1.2].map(Math.log), 1e-15);
    expectNear(m.worstCaseLoss(), -Math.log(0.4), 1e-15);
    expectNear([...m.toMarket().prices(), m.toMarket().cost()], [0.6, 0.4, 0], 1e-15);
    expectGefError(() => m.report({ yes: 1 }), "bad-input", /"no" probability 0/);
    expect([...m.prices()]).toEqual([0.6, 0.4]);
  });

  test("scoringGap shows the slack at a zero price", () => {
    const { profits, scoreChanges, gaps } = scoringGap(market({ entropy: quadratic(), outcomes: 2 }), [3, 0]);
    expectNear([profits[1], scoreChanges[1], ...gaps], [-2.5, -1.5, 0, -1], 1e-15);
    expectNear(scoringMarket({ rule: brierScore(), outcomes: 2 }).quote([1, 0]), [0.5, -1.5], 1e-15);
  });
});

describe("the rule of a market", () => {
  const brier = (v) => computeDot(v, v);
  const computeLogSumExp = (q) => Math.log(computeSum(q.map(Math.exp)));
  const square = [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
  ];

  test.each([
    ["an entropy", { entropy: shannon() }, logScore()],
    ["log Σ exp", { cost: computeLogSumExp }, logScore()],
    ["Σ v log v", { generator: (v) => computeDot(v, v.map(Math.log)) }, logScore()],
    ["Σ v²", { generator: brier }, brierScore()],
  ])("from %s is the textbook rule, on an edge too", (_, source, textbook) => {
    const rule = scoringRule(market({ ...source, outcomes: 3 }), { offsets: [1, 1, 1] });
    for (const p of [
      [0.5, 0.3, 0.2],
      [0.7, 0.3, 0],
    ]) {
      const expected = textbook.scores(p).map((score) => Math.exp(score + 1));
      expectNear(rule.scores(p).map(Math.exp), expected, 1e-9);
    }
    expect(isProper(rule)).toMatchObject({ verdict: "holds", strict: true });
  });

  test("on a table scores the mean by minus the squared distance, and is not strict", () => {
    const m = market({ generator: brier, payoff: square });
    const rule = scoringRule(m);
    const expected = square.map(([x, y]) => x * x + y * y - (x - 0.25) ** 2 - (y - 0.5) ** 2);
    expectNear(rule.scores([0.25, 0.25, 0.5, 0]), expected, 1e-11);
    expectNear(meanScore(m, [0.25, 0.5], 3), expected[3], 1e-11);
    expectNear(rule.entropy.value([0.25, 0.25, 0.5, 0]), 0.3125, 1e-15);
    expect(isProper(rule)).toMatchObject({ verdict: "holds", strict: false });
    expectGefError(() => meanScore(m, [2, 0], 0), "mean-outside-hull", /outside/);
  });

  test("meanScore is the log density of the LMSR's member, on any space", () => {
    const entropy = shannon();
    const normal = market({ entropy, outcomes: reals(), payoff: (x) => [x, x * x], prices: [3, 10] });
    expectNear(meanScore(normal, [0, 1], 2), -2 - Math.log(2 * Math.PI) / 2, 1e-9);
    expectNear(
      meanScore(market({ entropy, outcomes: subsets(2) }), [0.5, 0.25], [0]),
      Math.log(0.375),
      1e-15,
    );
    const table = market({ entropy, payoff: square });
    expectNear(meanScore(table, [1, 0.25], 1), Math.log(0.75), 1e-9);
    expect(meanScore(table, [1, 0.25], 0)).toBe(-Infinity);
    expectGefError(
      () => meanScore(market({ entropy: burg(), outcomes: 2 }), [1, 0], 0),
      "bad-input",
      /no score/,
    );
  });

  test("scoringGap finds the slack of a cost or a generator, and none where it is steep", () => {
    const computeGaps = (source, bundle) => scoringGap(market({ ...source, outcomes: 2 }), bundle).gaps;
    expectNear(computeGaps({ generator: brier }, [3, 0]), [0, -1], 1e-10);
    expectNear(computeGaps({ cost: quadratic().conjugate }, [3, 0]), [0, -1], 1e-4);
    expectNear(computeGaps({ cost: computeLogSumExp }, [80, 0]), [0, 0], 1e-8);
    expectNear(scoringGap(market({ generator: brier, payoff: square }), [3, 1]).gaps, [-1, 0, -1, 0], 1e-10);
  });

  test("scoringGap follows the rule on an outcome of measure 0", () => {
    const computeScoreChanges = (make) =>
      scoringGap(market({ entropy: make({ measure: [1, 1, 0] }) }), [1, 0, 5]).scoreChanges;
    // The prices go from (½, ½, 0) to (¾, ¼, 0), and the third score is −Σp².
    expectNear(computeScoreChanges(quadratic), [0.375, -0.625, -0.125], 1e-14);
    expectNear(computeScoreChanges(shannon)[2], 0, 1e-14);
  });

  test("a cost that is not convex has none", () => {
    const m = market({ cost: ([a, b]) => (a + b + Math.sin(a - b)) / 2, dimension: 2 });
    for (const call of [() => scoringRule(m), () => scoringGap(m, [1, 0]), () => meanScore(m, [0.5, 0.5], 0)])
      expectGefError(call, "bad-input", /not convex/);
  });
});

describe("riskMeasure", () => {
  test("goes from a cost to a risk, and back to a market", () => {
    const risk = riskMeasure((q) => Math.log(computeSum(q.map(Math.exp))));
    expectNear(risk.value([1, -1]), Math.log(Math.E + 1 / Math.E), 1e-15);
    expectNear(risk.penalty([0.5, 0.5]), -Math.LN2, 1e-12);
    expect(risk.penalty([0.5, 0.6])).toBe(Infinity);
    expectNear(
      market({ cost: costOfRisk(risk), dimension: 2, shares: [0, Math.log(3)] }).prices(),
      [0.25, 0.75],
      1e-11,
    );
  });

  test("rejects a valid cost that is not convex, and an incomplete market", () => {
    expectGefError(
      () => riskMeasure(([a, b]) => (a + b + Math.sin(a - b)) / 2).value([0, 0]),
      "bad-input",
      /not convex/,
    );
    expectGefError(
      () => riskMeasure(market({ entropy: shannon(), payoff: [[0], [1]] })),
      "bad-input",
      /complete/,
    );
  });
});
