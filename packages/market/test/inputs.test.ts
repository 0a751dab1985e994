import * as gefkit from "gefkit";
import { expect, test } from "vitest";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

const { family, market, quadratic, reals, shannon } = gefkit;
const createLmsr = (options = {}) => market({ entropy: shannon(), outcomes: 3, ...options });
const rounded = [0.1, 0.2, 0.7000005];
const normalized = rounded.map((mass) => mass / 1.0000005);

test.each([
  ["shannon", { entropy: shannon(), outcomes: 3 }],
  ["quadratic", { entropy: quadratic(), outcomes: 3 }],
  ["a cost", { cost: (q) => shannon().conjugate(q), dimension: 3 }],
])("under %s, prices and beliefs that sum to 1 within 1e-6 are normalized", (_, options) => {
  expectNear(market({ ...options, prices: rounded }).prices(), normalized, 1e-8);
  for (const belief of [{ mean: rounded }, { distribution: rounded }]) {
    const maker = market(options);
    maker.moveTo(belief);
    expectNear(maker.prices(), normalized, 1e-8);
    const trader = gefkit.riskNeutralTrader({ name: "ann", belief });
    expectNear(gefkit.simulate(market(options), [trader], { rounds: 1 }).market.prices(), normalized, 1e-8);
  }
  expectGefError(() => market({ ...options, prices: [0.1, 0.2, 0.701] }), "mean-outside-hull");
});

test("fits, divergences and projections normalize a distribution that sums to 1 within 1e-6", () => {
  const complete = family({ entropy: shannon(), outcomes: 3 });
  const negativeEntropy = normalized.reduce((total, mass) => total + mass * Math.log(mass), 0);
  expectNear(complete.fit(rounded).distribution, normalized, 1e-14);
  expectNear(gefkit.project(complete, rounded).distribution, normalized, 1e-14);
  expectNear(complete.generator(rounded), negativeEntropy, 1e-14);
  expectNear(gefkit.relativeEntropy(complete, rounded, [0, 0, 0]), negativeEntropy + Math.log(3), 1e-14);
  expectNear(
    gefkit.generatorOf(complete)(rounded, Array(3).fill(0.3333333)),
    negativeEntropy + Math.log(3),
    1e-13,
  );
});

test("reducesTo compares outcome labels of any kind", () => {
  const outcomes = [{ x: 0 }, { x: 1 }];
  const coin = market({ entropy: shannon(), outcomes, payoff: ({ x }) => [x] });
  expect(gefkit.reducesTo(coin, createLmsr({ outcomes: structuredClone(outcomes) })).verdict).toBe("holds");
  expectGefError(
    () => gefkit.reducesTo(coin, createLmsr({ outcomes: outcomes.toReversed() })),
    "bad-input",
    /same order/,
  );
  expectGefError(
    () => gefkit.reducesTo(coin, createLmsr({ outcomes: [{ x: 0 }, { x: 2 }] })),
    "bad-input",
    /same outcomes/,
  );
});

test("a member is not read as a θ, a bundle or a belief", () => {
  const maker = createLmsr();
  const foreign = family({ entropy: quadratic(), outcomes: 3 }).at([1, 0, 0]);
  for (const method of ["quote", "trade", "cost", "price", "moveTo"])
    expectGefError(() => maker[method](foreign));
  for (const method of ["at", "fit", "cumulant", "mean"]) expectGefError(() => maker.family[method](foreign));
  for (const key of ["mean", "distribution"]) expectGefError(() => maker.moveTo({ [key]: foreign }));
  expectGefError(() => gefkit.priceClaim(maker, foreign));
});

test.each([
  ["product", () => gefkit.product(reals(), reals(), reals())],
  ["subsets", () => gefkit.subsets(4, 2)],
  ["choose", () => gefkit.choose(4, 1, 2)],
  ["rankings", () => gefkit.rankings(4, 2)],
  ["beats", () => gefkit.beats("A", "B", "C")],
  ["cdf", () => gefkit.gaussian().cdf(1, { tail: "upper" })],
  ["generator", () => createLmsr().family.generator([1, 0, 0], { slack: 0.1 })],
  ["project", () => gefkit.project(createLmsr().family, [1, 0, 0], { slack: 0.1 })],
  ["shareCumulant", () => gefkit.shareCumulant(...[1, 2, 3].map(() => createLmsr().family))],
  ["buy", () => createLmsr().buy(0, { budget: 1 }, { trader: "ann" })],
  ["settle", () => createLmsr().settle(0, 1)],
  ...["prices", "worstCaseLoss", "member", "distribution"].map((call) => [
    call,
    () => createLmsr()[call]([1, 0, 0]),
  ]),
])("%s rejects an extra argument", (name, call) => {
  expectGefError(call, "bad-input", new RegExp(`^${name} has an extra argument`));
});

test("a space constructor can be passed to map", () => {
  expect([2, 3].map(gefkit.subsets).map(({ size }) => size)).toEqual([4, 8]);
});

test("an option that would go unused is rejected", () => {
  expectGefError(() => gefkit.gaussian().quantile(0.1, 1), "bad-input", /coordinate is 1/);
  const order = { bundle: 0, limit: 0.5, quantity: 1, trader: "ann" };
  expectGefError(() => createLmsr().limitOrder(order, { trader: "bob" }), "bad-input", /"ann".*"bob"/);
  expectGefError(() => createLmsr().limitOrder(order, { budget: 1 }), "bad-input", /no option/);
});
