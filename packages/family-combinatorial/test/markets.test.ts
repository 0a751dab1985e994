import { duality, generatorOf, isLegendre, project, relativeEntropy } from "@gefkit/bregman";
import { quadratic, shannon } from "@gefkit/entropy";
import { beats, choose, rankings, subsets } from "@gefkit/family-combinatorial";
import { learner } from "@gefkit/learning";
import { market } from "@gefkit/market";
import { checkAll } from "@gefkit/theorems";
import * as fc from "fast-check";
import { family } from "gefkit";
import { describe, expect, test } from "vitest";
import { cases, dot, total, vectors } from "../../family/test/spaces.ts";
import { expectGefError, expectNear } from "../../numerics/test/assertions.ts";

const checkProperty = async (arbitrary, law, numRuns) => fc.assert(fc.property(arbitrary, law), { numRuns });

describe.each(cases)("$title", ({ space, entropy, isExact, generator }) => {
  const outcomes = space.list();
  const payoff = outcomes.map((outcome) => space.payoff(outcome));
  const pairs = fc.tuple(vectors(space.dimension), vectors(space.dimension));
  const shares = Array.from({ length: space.dimension }, (_, j) => Math.sin(3 * j + 1));

  test("market() agrees with the same generator over the listed outcomes", async () => {
    const listed = isExact ? { entropy } : { generator: generator.value, gradient: generator.gradient };
    const readState = (maker, bundle) => [maker.trade(bundle).cost, maker.worstCaseLoss(), ...maker.prices()];
    await checkProperty(
      pairs,
      ([opening, bundle]) => {
        const here = market({ entropy, outcomes: space, shares: opening });
        const there = market({ ...listed, payoff, shares: opening });
        expectNear(readState(here, bundle), readState(there, bundle), 1e-9);
        expectNear(here.settle(outcomes[2]).makerLoss, there.settle(2).makerLoss, 1e-9);
      },
      10,
    );
  });

  test("worstCaseLoss() is reached by buying one outcome, and lossBudget sets it", () => {
    const maker = market({ entropy, outcomes: space, shares });
    const losses = outcomes.map((outcome, i) => {
      const copy = maker.copy();
      copy.trade(payoff[i].map((pays) => 100 * (2 * pays - 1)));
      return copy.settle(outcome).makerLoss;
    });
    expectNear(Math.max(...losses), maker.worstCaseLoss(), 1e-12);
    const budgeted = market({ entropy, outcomes: space, prices: maker.prices(), lossBudget: 40 });
    expectNear([budgeted.worstCaseLoss(), ...budgeted.prices()], [40, ...maker.prices()], 1e-12);
  });

  test("reduce() gives a complete market in which a bundle costs the same", () => {
    const maker = market({ entropy, outcomes: space, shares });
    const { complete, lift } = maker.reduce();
    const bundle = shares.map((_, j) => Math.cos(j));
    expect(complete.dimension).toBe(outcomes.length);
    expectNear(complete.quote(lift(bundle)), maker.quote(bundle), 1e-9);
  });

  test("duality() has equal sides", async () => {
    const members = family({ entropy, outcomes: space });
    await checkProperty(
      pairs,
      ([theta, other]) => expectNear(duality(members, theta, other).gap, 0, 1e-12),
      20,
    );
  });

  test("learner() plays the prices, and keeps within its bound against an adversary", () => {
    const player = learner({ entropy, outcomes: space, horizon: 150 });
    const findHeaviest = () => Array.from(player.weights(), (weight) => Number(weight > 0.35));
    player.play(findHeaviest, 150);
    const totals = player.totals();
    const theta = totals.map((loss) => -player.rate() * loss);
    expectNear(player.weights(), family({ entropy, outcomes: space }).mean(theta), 1e-12);
    expectNear(player.regret(), player.loss() - Math.min(...payoff.map((row) => dot(row, totals))), 1e-12);
    expect(player.regret()).toBeLessThan(player.bound().value);
  });

  test("a learner's stability constant bounds the Hessian", async () => {
    const members = family({ entropy, outcomes: space });
    const { stability } = learner({ entropy, outcomes: space, range: [-1, 2], rate: 1 }).constants();
    await checkProperty(
      pairs,
      ([theta, signs]) => {
        const loss = signs.map((sign) => (sign > 0 ? 2 : -1));
        const rows = members.hessian(theta.map((x) => x / 8)).to2DArray();
        expect(4 * total(rows.map((row, j) => loss[j] * dot(row, loss)))).toBeLessThanOrEqual(
          stability.value,
        );
      },
      20,
    );
  });
});

describe("prices of exactly 0 or 1", () => {
  const states = ["safe", "close", "lost", "lean"];
  const prices = [1, 0.5, 0, 0.75];

  test("are held under shannon, whatever is traded", () => {
    const maker = market({ entropy: shannon({ scale: 10 }), outcomes: subsets(states), prices });
    expectNear(maker.prices(), prices, 1e-15);
    expect(maker.trade({ safe: -1e6, lost: 1e6 }).cost).toBe(-1e6);
    expectNear(maker.trade({ close: 10 * Math.log(3) }).cost, 10 * Math.log(2), 1e-15);
    expect([maker.price("safe"), maker.price("lost")]).toEqual([1, 0]);
    const counts = maker.distribution().countDistribution({ safe: 3, close: 1, lost: 1, lean: 2 });
    expectNear(counts, [0, 0, 0, 1 / 16, 3 / 16, 3 / 16, 9 / 16, 0], 1e-15);
    expect(maker.reduce().complete.dimension).toBe(4);
    expectGefError(() => maker.moveTo({ mean: [0.9, 0.5, 0, 0.75] }), "mean-outside-hull", /safe/);
    expectGefError(() => maker.buy("lost", { price: 0.1 }), "bad-input", /never passes 0/);
  });

  test("leave the shannon maker's loss unbounded, and the quadratic maker's bounded", () => {
    const steep = market({ entropy: shannon(), outcomes: subsets(states), prices });
    steep.trade({ lost: 1e6 });
    expect([steep.worstCaseLoss(), steep.settle(["safe", "lost"]).makerLoss]).toEqual([Infinity, 1e6]);
    const sparse = market({ entropy: quadratic(), outcomes: subsets(states), prices });
    expect([sparse.worstCaseLoss(), ...sparse.prices()]).toEqual([1 + 1 / 4 + 1 + 9 / 16, ...prices]);
    expectNear(sparse.buy("lost", { price: 1 }).filled, 2, 1e-14);
  });

  test("leave a smaller choice, or a smaller ranking", () => {
    const entropy = shannon();
    const some = market({ entropy, outcomes: choose(5, 2), prices: [0.2, 1, 0.3, 0, 0.5] });
    const rest = market({ entropy, outcomes: 3, prices: [0.2, 0.3, 0.5] });
    expectNear(some.quote([1, 7, -2, 9, 900]), 7 + rest.quote([1, -2, 900]), 1e-14);
    const race = market({ entropy, outcomes: rankings(3), prices: [0, 1, 0, 0.2, 0, 0.8, 0.8, 0, 0.2] });
    const pair = market({ entropy, outcomes: rankings(2), prices: [0.2, 0.8, 0.8, 0.2] });
    expectNear(race.trade([5, 7, 5, 1, 5, -2, 3, 5, 0]).cost, 7 + pair.trade([1, -2, 3, 0]).cost, 1e-14);
    expect([...race.prices().subarray(0, 3)]).toEqual([0, 1, 0]);
    const over = market({ entropy, outcomes: choose(3, 1), prices: [0, 1, 0] });
    expect([over.quote([4, 2, 8]), over.distribution().probability([1])]).toEqual([2, 1]);
  });
});

test("beats() is sold over listed rankings", () => {
  const outcomes = rankings(["A", "B", "C"]).list();
  const [ab, bc, ac] = [beats("A", "B"), beats("B", "C"), beats("A", "C")];
  const maker = market({
    entropy: shannon(),
    outcomes,
    payoff: (r) => ({ ab: ab(r), bc: bc(r), ac: ac(r) }),
  });
  maker.trade({ ab: 50, bc: 50 });
  expectNear(maker.price("ac"), 1, 1e-15);
  expect(maker.settle(["B", "C", "A"]).payouts.anonymous).toBe(50);
});

test("divergences between members follow the generator", () => {
  const coins = family({ entropy: shannon(), outcomes: subsets(2) });
  expectNear(generatorOf(coins)([1, 0.5], [0.5, 0.5]), Math.log(2), 1e-15);
  expect(relativeEntropy(coins, coins.at({}), coins.fit([1, 0.5]))).toBe(Infinity);
  const flat = family({ entropy: quadratic(), outcomes: subsets(2) });
  expectNear(project(coins, flat.at([0.5, 1])).mean, [0.25, 0.5], 1e-15);
  expectGefError(() => relativeEntropy(coins, flat.at({}), [0, 0]), "bad-input", /member of this family/);
  const fixedSum = family({ entropy: shannon(), outcomes: choose(3, 1) });
  expect([coins, flat, fixedSum].map((members) => isLegendre(members).holds)).toEqual([true, false, false]);
});

test("checkAll() tests what needs no list of outcomes, and sets the rest aside", () => {
  const reports = checkAll(market({ entropy: shannon(), outcomes: choose(5, 2) }), { seed: 1, runs: 8 });
  const verdicts = Object.fromEntries(reports.map(({ id, verdict }) => [id, verdict]));
  expect(new Set(Object.values(verdicts))).toEqual(new Set(["holds", "not-applicable"]));
  expect([verdicts["divergence-duality"], verdicts["proper-scoring"]]).toEqual(["holds", "not-applicable"]);
});
