import { family, learner, market, quadratic, shannon } from "gefkit";
import * as exact from "gefkit/exact";
import {
  assume,
  atLeast,
  atMost,
  between,
  climb,
  conjecture,
  distributions,
  entropies,
  equal,
  integers,
  losses,
  oneOf,
  parameters,
  scores,
  statistics,
  trades,
} from "gefkit/theorems";
import { describe, expect, test } from "vitest";
import { dot, seed, sumEntries } from "./support.ts";

const b = 3;
const lmsr = shannon({ scale: b });
const sumJacobian = (q) => sumEntries(lmsr.conjugateHessian(q).to1DArray().map(Math.abs));
const getConstant = (N) => (2 * (N - 1)) / (b * N);

describe("climb", () => {
  test.each([2, 5, 20])("finds that the LMSR's stability constant at N = %i is 2(N − 1)/bN", (N) => {
    const { value, witness } = climb(
      { inputs: { q: scores() }, value: ({ q }) => sumJacobian(q) },
      { seed, runs: 20, pin: { N } },
    );
    expect(value).toBeCloseTo(getConstant(N), 6);
    expect(sumJacobian(witness.q)).toBe(value);
  });

  test("finds a negative maximum at a point that is off the grid", () => {
    const maximizer = [0.123, 0.345, 0.532];
    const { value, witness } = climb(
      {
        inputs: { p: distributions() },
        value: ({ p }) => -1 - sumEntries(p.map((x, i) => (x - maximizer[i]) ** 2)),
      },
      { seed, runs: 30, pin: { N: 3 } },
    );
    expect(value).toBeCloseTo(-1, 8);
    expect(witness.p).toEqual(maximizer.map((x) => expect.closeTo(x, 4)));
  });

  test("throws if value is NaN, and names the inputs", () => {
    expect(() => climb({ inputs: { x: between(0, 1) }, value: () => Number.NaN })).toThrow(
      /fails at {"x":0}/,
    );
  });
});

describe("conjecture", () => {
  // With this measure the worst case is far from q = 0, which random sampling hits often.
  const measure = [1, 7, 0.02, 30, 0.4, 0.003];
  const sumShiftedJacobian = (q) => sumJacobian(q.map((score, i) => score + b * Math.log(measure[i])));
  const checkBound = (bound) =>
    conjecture(
      { inputs: { q: scores() }, claim: ({ q }) => atMost(sumShiftedJacobian(q), bound) },
      { seed, runs: 40, pin: { N: 6 } },
    );

  test("refutes a bound that is 1% too small by hill climbing, after all draws passed", () => {
    const { verdict, runs, counterexample } = checkBound(0.99 * getConstant(6));
    expect([verdict, runs]).toEqual(["fails", 40]);
    expect(sumShiftedJacobian(counterexample.inputs.q)).toBeGreaterThan(0.99 * getConstant(6));
  });

  test("reports that 2/b is loose and that 2(N − 1)/bN is tight", () => {
    expect(checkBound(2 / b)).toMatchObject({
      verdict: "holds",
      tightness: { ratio: expect.closeTo(5 / 6, 3) },
    });
    expect(checkBound(getConstant(6))).toMatchObject({
      verdict: "holds",
      tightness: { ratio: expect.closeTo(1, 3) },
    });
  });

  test("treats cancellation as rounding error, not as a counterexample", () => {
    const inputs = { F: entropies(), q: scores() };
    const computeGap = ({ F, q }) => F.value(F.argmax(q)) + F.conjugate(q) - dot(F.argmax(q), q);
    expect(conjecture({ inputs, claim: (x) => equal(computeGap(x), 0) }, { seed }).summary).toMatch(/holds/);
    expect(
      conjecture({ inputs, claim: (x) => atLeast(computeGap(x), 0) }, { seed, runs: 20 }).summary,
    ).toMatch(/holds/);
    expect(conjecture({ inputs, claim: (x) => equal(computeGap(x), 1e-9) }, { seed }).verdict).toBe("fails");
  });

  test("shrinks to the simplest entropy and the fewest outcomes", () => {
    const { counterexample } = conjecture(
      {
        inputs: { F: entropies(), p: distributions(), r: distributions() },
        claim: ({ F, p, r }) => equal(F.divergence(p, r), F.divergence(r, p)),
      },
      { seed },
    );
    expect(counterexample.inputs.F).toEqual({ name: "shannon", scale: 1 });
    expect(counterexample.inputs.p).toHaveLength(2);
  });

  test("gives all of its inputs the same sizes", () => {
    const inputs = {
      bundles: trades(),
      table: losses(),
      statistic: statistics(),
      theta: parameters(),
      F: oneOf([quadratic()]),
    };
    const claim = ({ bundles, table, statistic, theta, F }) => {
      const [m, player] = [
        market({ entropy: F, outcomes: statistic.length }),
        learner({ entropy: F, experts: statistic.length }),
      ];
      for (const bundle of bundles) m.trade(bundle);
      player.run(table);
      const members = family({ entropy: F, statistic });
      return [
        equal(player.rounds(), bundles.length),
        equal(members.cumulant(theta), F.conjugate(members.scores(theta))),
      ];
    };
    expect(conjecture({ inputs, claim }, { seed, runs: 30 }).summary).toMatch(/holds/);
  });

  test("counts the cases that assume discards", () => {
    const claim = ({ n }) => assume(n % 3 > 0) ?? equal((n * n) % 3, 1);
    const { verdict, runs, discarded } = conjecture({ inputs: { n: integers(0, 1000) }, claim }, { seed });
    expect([verdict, runs, discarded > 20]).toEqual(["holds", 100, true]);
  });

  test("uses the exact sides to confirm or dismiss a violation", () => {
    const createDefinition = (left) => ({
      inputs: {},
      claim: () => equal(1, 2, { exact: () => [exact.rational(left), exact.rational(2)] }),
    });
    expect(conjecture(createDefinition("1/3")).counterexample.exact).toEqual({
      left: "1/3",
      right: "2",
      confirmed: true,
    });
    expect(conjecture(createDefinition(2)).verdict).toBe("inconclusive");
  });

  test("reports atLeast as right ≤ left, with the exact sides swapped", () => {
    const claim = () => atLeast(1, 2, { exact: () => [exact.rational(1), exact.rational(2)] });
    expect(conjecture({ inputs: {}, claim }).summary).toMatch(/"right ≤ left" are exactly 2 and 1/);
  });

  test("is inconclusive for a vacuous claim", () => {
    for (const claim of [() => atMost(1, Infinity), () => equal(1, 2, { error: Infinity })])
      expect(conjecture({ inputs: {}, claim }).verdict).toBe("inconclusive");
    expect(() => conjecture({ inputs: {}, claim: () => equal(1, 1, { error: Number.NaN }) })).toThrow(
      /error NaN/,
    );
  });

  test("keeps a counterexample that is too large for rationals", () => {
    const claim = () => equal(1, 2, { exact: () => [exact.rational("1e999999"), exact.rational(2)] });
    expect(conjecture({ inputs: {}, claim }).verdict).toBe("fails");
  });

  test("throws for a malformed definition", () => {
    expect(() => conjecture({ inputs: { q: scores }, claim: () => equal(0, 0) })).toThrow(
      /inputs.q is a function/,
    );
    expect(() => conjecture({ inputs: { q: scores() }, claim: () => true })).toThrow(/claim returned true/);
    expect(() => conjecture({ inputs: { q: scores() }, claim: ({ q }) => equal(q, 0) })).toThrow(
      /both must be numbers/,
    );
  });
});
