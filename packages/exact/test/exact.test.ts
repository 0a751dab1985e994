import { quadratic as floatQuadratic } from "@gefkit/entropy";
import { duality, family, limits, market, quadratic, rational, relativeEntropy } from "@gefkit/exact";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { dot, fitOrSeparate, problem, RUNS, toText } from "./support.ts";

const assertLaw = async (runs, law) =>
  fc.assert(
    fc.property(problem, (sample) => {
      const { options, statistic } = sample;
      const entropy = quadratic(options);
      const supportRows = statistic.filter((_, i) => options.measure?.[i] !== 0);
      law({ ...sample, entropy, supportRows, f: family({ entropy, statistic }) });
    }),
    { numRuns: runs * RUNS },
  );
const matchError = (code, substring) =>
  expect.objectContaining({ code, message: expect.stringContaining(substring) });

test("maximize returns the argmax, the conjugate and the multipliers", () => {
  const { distribution, conjugate, threshold, multipliers } = quadratic().maximize([2, 1, -3]);
  expect(toText([distribution, conjugate, threshold, multipliers])).toEqual([
    ["3/4", "1/4", "0"],
    "9/8",
    "1/2",
    ["0", "0", "7/2"],
  ]);
  const F = quadratic({ scale: "1/3", measure: [1, 2, 0] });
  expect(toText([F.argmax([0, 0, 9]), F.value(["1/3", "2/3", 0]), F.gradient([1, 0, 0])])).toEqual([
    ["1/3", "2/3", "0"],
    "1/9",
    ["2/3", "0", "0"],
  ]);
});

test("divergence takes a subgradient, and validates it", () => {
  const computeDivergence = (g) => quadratic().divergence(["1/2", "1/2"], [1, 0], g);
  expect(toText([computeDivergence(), computeDivergence([3, 0]), computeDivergence([4, 0])])).toEqual([
    "1/2",
    "1",
    "3/2",
  ]);
  expect(() => computeDivergence([1, 0])).toThrow(matchError("bad-input", "subgradient"));
});

test("duality has a gap of exactly 0", async () => {
  await assertLaw(50, ({ f, theta, other }) => {
    const { primal, dual, gap } = duality(f, theta, other);
    expect(toText([primal, gap])).toEqual([toText(dual), "0"]);
  });
});

test("fit matches its mean exactly, or separates it from every outcome", async () => {
  await assertLaw(100, ({ f, target, supportRows }) => {
    const fit = fitOrSeparate(f, target);
    if (fit.location === "outside") {
      for (const row of supportRows)
        expect(dot(fit.direction, target).gt(dot(fit.direction, row))).toBe(true);
      return;
    }
    expect(toText(f.mean(fit.theta))).toEqual(toText(target.map(rational)));
    expect(toText(f.generator(target))).toBe(toText(dot(fit.theta, target).sub(fit.cumulant)));
    // An interior mean stays in the hull after a small step away from any outcome.
    const extrapolateFrom = (row) =>
      target.map((x, j) => rational(x).add(rational(x - row[j]).mul(rational("1e-30"))));
    expect(supportRows.every((row) => fitOrSeparate(f, extrapolateFrom(row)).location !== "outside")).toBe(
      fit.location === "interior",
    );
  });
});

test("fit distinguishes the boundary from points 1e-400 either side of it", () => {
  const die = family({
    entropy: quadratic(),
    outcomes: [1, 2, 3, 4, 5, 6],
    statistic: (x) => ({ x, odd: 2 * x + 1 }),
  });
  const fitMean = (x) => fitOrSeparate(die, { x, odd: rational(x).mul(2n).add(1n) });
  expect(toText([fitMean("9/2").theta, fitMean("9/2").distribution[0]])).toEqual([["4/35", "0"], "1/42"]);
  expect(["-1e-400", 0, "1e-400"].map((step) => fitMean(rational(step).add(6n)).location)).toEqual([
    "interior",
    "boundary",
    "outside",
  ]);
  expect(toText(fitOrSeparate(die, [4.5, "10.1"]).direction)).toEqual(["-1", "1/2"]);
});

test("a family with no statistic behaves as one with the identity table", () => {
  const entropy = quadratic({ measure: [1, 2, 0] });
  const identity = family({ entropy });
  const table = family({ entropy, statistic: (i) => [0, 1, 2].map((j) => i === j), outcomes: 3 });
  for (const p of [
    [0.25, 0.75, 0],
    [1, 0, 0],
    [0.5, 0, 0.5],
    [2, -1, 0],
    [0.5, 0.25, 0],
  ]) {
    const [fit, expected] = [fitOrSeparate(identity, p), fitOrSeparate(table, p)];
    expect([fit.location, fit.distribution]).toEqual([expected.location, expected.distribution]);
    if (fit.direction) for (const i of [0, 1]) expect(dot(fit.direction, p).gt(fit.direction[i])).toBe(true);
  }
});

test("relativeEntropy satisfies the Pythagorean identity at zero masses", () => {
  const f = family({ entropy: quadratic(), statistic: [[-1], [0], [1]] });
  const [p, nearest] = [["1/2", 0, "1/2"], f.fit([0])];
  const terms = [
    relativeEntropy(f, p, [4]),
    relativeEntropy(f, p, nearest),
    relativeEntropy(f, nearest, [4]),
  ];
  expect(toText(terms)).toEqual(["7/2", "1/6", "10/3"]);
});

test("reduce gives a complete market with the same costs and distribution", async () => {
  await assertLaw(50, ({ entropy, statistic, theta, other }) => {
    const m = market({ entropy, payoff: statistic, shares: theta });
    const { complete, lift } = m.reduce();
    expect(toText(lift(other))).toEqual(toText(statistic.map((row) => dot(row, other))));
    expect(toText(m.trade(other).cost)).toBe(toText(complete.trade(lift(other)).cost));
    expect(toText(complete.prices())).toEqual(toText(m.distribution()));
  });
});

test("market quotes by name, and bounds its loss", () => {
  const m = market({ entropy: quadratic(), outcomes: ["yes", "no"] });
  expect(
    toText([m.quote({ yes: 1 }), m.worstCaseLoss(), m.trade({ yes: 3 }).cost, m.worstCaseLoss()]),
  ).toEqual(["5/8", "1/2", "5/2", "3"]);
  const computeLoss = (measure) =>
    market({ entropy: quadratic({ measure }), payoff: [[0], [1], [2]] }).worstCaseLoss();
  expect(toText([computeLoss([1, "1/100", 1]), computeLoss([1, 0, 1])])).toEqual(["101/201", "1/2"]);
  expect(() => computeLoss([1, 1, 0])).toThrow(matchError("bad-input", "infinite"));
});

test("invalid input throws an error that names it, and leaves the state unchanged", () => {
  const m = market({ entropy: quadratic(), outcomes: 2 });
  expect(() => m.trade([1, "x"])).toThrow(matchError("bad-input", "bundle[1]"));
  expect(toText(m.shares())).toEqual(["0", "0"]);
  expect(() => quadratic().value([0.1, 0.9])).toThrow(matchError("bad-input", '"0.1"'));
  expect(() => quadratic({ bounds: [0, 1] })).toThrow(matchError("bad-input", "bounds"));
  expect(() => family({ entropy: floatQuadratic(), outcomes: 2 })).toThrow(
    matchError("bad-input", "gefkit/exact"),
  );
  expect(() => family({ entropy: quadratic(), statistic: [[1], [1, 2]] })).toThrow(
    matchError("bad-input", "statistic[1]"),
  );
});

test("work over the limits throws before it starts", () => {
  const entropy = quadratic();
  expect(() => family({ entropy, outcomes: limits.outcomes + 1 })).toThrow(
    matchError("too-large", "outcomes"),
  );
  const wide = family({
    entropy,
    outcomes: 100,
    statistic: (i) => Array.from({ length: 60 }, (_, j) => Math.sin(i * j)),
  });
  expect(() => wide.fit(Array(60).fill(0))).toThrow(matchError("too-large", "fit"));
  expect(() => entropy.argmax(Array.from({ length: 5000 }, (_, i) => `1/${1e6 + i}`))).toThrow(
    matchError("too-large", "denominators"),
  );
});
