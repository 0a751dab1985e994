// The float quadratic entropy, compared with the exact one on identical inputs.
import * as exact from "@gefkit/exact";
import * as fc from "fast-check";
import * as float from "gefkit";
import { expect, test } from "vitest";
import { dot, fitOrSeparate, generateList, generateQuarters, problem, RUNS } from "./support.ts";

const { rational, toNumber } = exact;

/** Within `accuracy` of the exact value, relative to its own size plus `size`. */
function expectNear(actual, expected, accuracy, size = 0) {
  if (Array.isArray(expected))
    return expected.forEach((x, i) => void expectNear(actual[i], x, accuracy, size));
  const error = Math.abs(toNumber(expected.sub(rational(actual))));
  expect(error, `${actual} against ${toNumber(expected)}`).toBeLessThanOrEqual(
    accuracy * (Math.abs(toNumber(expected)) + size),
  );
}

const fullPrecision = fc.integer({ min: -1e9, max: 1e9 }).map((x) => x / 3e8);
const scores = fc.integer({ min: 1, max: 8 }).chain((n) =>
  fc.record({
    options: fc.record({
      scale: fc.constantFrom(1, 0.5, 0.3, 7),
      measure: fc.option(generateList(fullPrecision.map(Math.exp), n), { nil: undefined }),
    }),
    q: fc
      .tuple(generateList(fc.oneof(generateQuarters(3), fullPrecision), n), fc.constantFrom(0, 0, 1e6, -1e12))
      .map(([q, shift]) => q.map((x) => x + shift)),
    d: generateList(fc.oneof(generateQuarters(3), fullPrecision), n),
    length: fc.constantFrom(1e-30, 1e-9, 1e-3, 1, 1e9),
  }),
);
const assertLaw = async (arbitrary, runs, law) =>
  fc.assert(fc.property(arbitrary, law), { numRuns: runs * RUNS });
const createBoth = (create) => [create(float), create(exact)];

test("maximize is accurate to rounding under any shift of the scores", async () => {
  await assertLaw(scores, 150, ({ options, q }) => {
    const [actual, expected] = createBoth((api) => api.quadratic(options).maximize(q));
    const size = options.scale / Math.min(...(options.measure ?? [1]));
    expectNear(actual.distribution, expected.distribution, 1e-13, 1);
    for (const key of ["conjugate", "threshold", "multipliers"])
      expectNear(actual[key], expected[key], 1e-14, 1 + size);
  });
});

test("increment is accurate relative to the step, at every step size", async () => {
  await assertLaw(scores, 150, ({ options, q, d, length }) => {
    const [F, E] = createBoth((api) => api.quadratic(options));
    const step = d.map((x) => x * length);
    const increment = E.conjugate(q.map((x, i) => rational(x).add(rational(step[i])))).sub(E.conjugate(q));
    const size = Math.max(...step.map(Math.abs));
    expectNear(F.increment(q, step), increment, 1e-13, size);
  });
});

test("fit gives the exact location and distribution on degenerate tables", async () => {
  await assertLaw(problem, 150, ({ options, statistic, target }) => {
    const [f, e] = createBoth((api) => api.family({ entropy: api.quadratic(options), statistic }));
    const [actual, expected] = [fitOrSeparate(f, target), fitOrSeparate(e, target)];
    expect(actual.location).toBe(expected.location);
    if (expected.location === "outside") {
      for (const row of statistic.filter((_, i) => options.measure?.[i] !== 0))
        expect(dot(actual.direction, target).gt(dot(actual.direction, row))).toBe(true);
      return;
    }
    expectNear(actual.distribution, expected.distribution, 1e-8, 1);
    expectNear(e.at(actual.theta).distribution.map(toNumber), expected.distribution, 1e-8, 1);
    expectNear(f.generator(target), e.generator(target), 1e-11);
  });
});

test("duality's two sides are both the exact divergence", async () => {
  await assertLaw(problem, 150, ({ options, statistic, theta, other }) => {
    const [actual, expected] = createBoth((api) =>
      api.duality(api.family({ entropy: api.quadratic(options), statistic }), theta, other),
    );
    expectNear([actual.primal, actual.dual], [expected.primal, expected.dual], 1e-13, 1);
  });
});

test("a market's prices, quotes and worst-case loss are the exact ones", async () => {
  await assertLaw(problem, 50, ({ options, statistic, theta, other }) => {
    const measure = options.measure?.map((weight) => weight || 3);
    const [m, e] = createBoth((api) =>
      api.market({ entropy: api.quadratic({ ...options, measure }), payoff: statistic, shares: theta }),
    );
    expectNear(m.prices(), e.prices(), 1e-13, 1);
    for (const length of [2 ** -60, 1, 2 ** 30]) {
      const bundle = other.map((x) => x * length);
      expectNear(m.quote(bundle), e.quote(bundle), 1e-13, 4 * length);
    }
    expectNear(m.worstCaseLoss(), e.worstCaseLoss(), 1e-13, 1);
  });
});
