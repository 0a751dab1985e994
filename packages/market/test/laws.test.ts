import { market } from "@gefkit/market";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createEntropyArbitrary, createVectorArbitrary, registry } from "../../entropy/test/registry.ts";
import { expectNear } from "../../numerics/test/assertions.ts";
import { computeDot, computeSum } from "./checks.ts";

const SIZE = 4;
const identity = Array.from({ length: SIZE }, (_, i) =>
  Array.from({ length: SIZE }, (_, j) => Number(i === j)),
);

/** A market, complete or not, with bundles to trade in it. */
const createScenario = (entry: (typeof registry)[number]) =>
  fc.constantFrom(1, 2, SIZE).chain((k) =>
    fc.record({
      entropy: createEntropyArbitrary(entry, SIZE),
      table:
        k === SIZE
          ? fc.constant(identity)
          : fc.array(createVectorArbitrary(k, 1), { minLength: SIZE, maxLength: SIZE }),
      shares: createVectorArbitrary(k),
      bundles: fc.array(createVectorArbitrary(k), { minLength: 2, maxLength: 4 }),
    }),
  );

describe.each(registry)("a market on $name", (entry) => {
  const tolerance = 1e3 * entry.accuracy;
  type Scene = ReturnType<typeof createScenario> extends fc.Arbitrary<infer S> ? S : never;
  const openMarket = ({ entropy, table, shares }: Scene) =>
    market(table === identity ? { entropy, outcomes: SIZE, shares } : { entropy, payoff: table, shares });
  const testLaw = (title: string, check: (m: ReturnType<typeof openMarket>, createScenario: Scene) => void) =>
    it(title, () =>
      fc.assert(
        fc.property(createScenario(entry), (s) => check(openMarket(s), s)),
        { numRuns: 8 },
      ),
    );

  testLaw("takes in F*(Φq) − F*(Φq₀) along any path, as quoted", (m, { entropy, table, shares, bundles }) => {
    for (const bundle of bundles) expect(m.quote(bundle)).toBe(m.trade(bundle).cost);
    const cost = (q: ArrayLike<number>) => entropy.conjugate(table.map((row) => computeDot(row, q)));
    expectNear(m.collected(), cost(m.shares()) - cost(shares), tolerance);
  });

  testLaw("charges between the current price and the best payout", (m, { table, bundles: [bundle] }) => {
    const cost = m.quote(bundle);
    expect(cost).toBeGreaterThanOrEqual(m.price(bundle) - tolerance);
    expect(cost).toBeLessThanOrEqual(Math.max(...table.map((row) => computeDot(row, bundle))) + tolerance);
  });

  testLaw(
    "pays each trader what its complete market does, within the worst-case loss",
    (m, { table, bundles }) => {
      const [{ complete, lift }, worst] = [m.reduce(), m.worstCaseLoss()];
      expect(complete.prices()).toEqual(m.distribution());
      bundles.forEach((bundle, t) => {
        const trader = `t${t % 2}`;
        expectNear(
          complete.trade(lift(bundle), { trader }).cost,
          m.trade(bundle, { trader }).cost,
          tolerance,
        );
      });
      table.forEach((_, i) => {
        const [{ profits, makerLoss }, there] = [m.settle(i), complete.settle(i)];
        for (const trader of ["t0", "t1"])
          expectNear(there.profits[trader] ?? 0, profits[trader] ?? 0, tolerance);
        expectNear(computeSum(Object.values(profits)), makerLoss, 1e-13);
        expect(makerLoss).toBeLessThanOrEqual(worst + tolerance);
      });
    },
  );

  testLaw("is rebuilt to the last bit from its ledger in JSON", (m, s) => {
    for (const bundle of s.bundles) m.trade(bundle, { trader: String(bundle[0] > 0) });
    m.buy(0, { budget: 0.1, quantity: 2 });
    const twin = openMarket(s).replay(JSON.parse(JSON.stringify(m.ledger())));
    const all = (x: typeof m) => [
      x.shares(),
      x.prices(),
      x.ledger(),
      x.traders().map((name) => x.account(name)),
    ];
    expect(all(twin)).toEqual(all(m));
  });

  testLaw("fills a limit order with the quantity of greatest surplus", (m, { bundles: [bundle, [lean]] }) => {
    const [limit, quantity, before] = [m.price(bundle) + lean / 4, 3, m.copy()];
    const { filled, cost } = m.limitOrder({ bundle, limit, quantity });
    const surplus = (x: number) => limit * x - before.quote(bundle.map((amount) => x * amount));
    expectNear(limit * filled - cost, surplus(filled), tolerance);
    for (const x of [0, quantity, 0.999 * filled, Math.min(quantity, 1.001 * filled + 1e-3)])
      expect(surplus(x)).toBeLessThanOrEqual(surplus(filled) + tolerance);
  });
});
