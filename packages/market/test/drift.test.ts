import { quadratic, shannon } from "@gefkit/entropy";
import { market } from "@gefkit/market";
import { createRandom } from "@gefkit/numerics";
import Decimal from "decimal.js";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createRealArbitrary } from "../../entropy/test/registry.ts";
import { expectNear } from "../../numerics/test/assertions.ts";

const Wide = Decimal.clone({ precision: 90 });
/** With the digits of the float, not of its shortest spelling. */
const wide = (x: number) => new Wide(x.toPrecision(60));

describe("a sparse trade in an LMSR", () => {
  it("costs what 90-digit arithmetic says, with any measure, offset and size", async () => {
    const outcome = fc.record({
      share: createRealArbitrary(3000),
      weight: fc.constantFrom(0, 1e-6, 1, 1, 40),
    });
    const amount = fc.constantFrom(1e-12, 1, 300, 1e4, 1e12).chain(createRealArbitrary);
    const cases = fc.tuple(
      fc
        .array(outcome, { minLength: 1, maxLength: 6 })
        .filter((list) => list.some(({ weight }) => weight > 0)),
      fc.constantFrom(0, 80000, -1e12),
      fc.array(amount, { minLength: 1, maxLength: 2 }),
    );
    const check = ([list, offset, amounts]: typeof cases extends fc.Arbitrary<infer T> ? T : never) => {
      // Outcomes of measure 0 make the market wide enough for two entries to be sparse.
      const measure = Array.from({ length: 19 }, (_, i) => list[i]?.weight ?? 0);
      const shares = measure.map((_, i) => (list[i]?.share ?? 0) + offset);
      const cost = (d: number[]) => {
        const terms = measure.flatMap((nu, i) =>
          nu > 0 ? [{ nu, q: wide(shares[i]).add(wide(d[i] ?? 0)) }] : [],
        );
        const top = Wide.max(...terms.map(({ q }) => q));
        return Wide.sum(...terms.map(({ nu, q }) => Wide.max(q.sub(top).div(100), -300).exp().mul(wide(nu))))
          .ln()
          .mul(100)
          .add(top);
      };
      const m = market({ entropy: shannon({ scale: 100, measure }), shares });
      expectNear(m.quote({ ...amounts } as never), cost(amounts).sub(cost([])).toNumber(), 1e-11, 1e-70);
    };
    await fc.assert(fc.property(cases, check), { numRuns: 40 });
  });

  it("agrees with the dense route as the two alternate, at any number of outcomes", () => {
    const random = createRandom(1);
    for (const size of [1, 2, 3, 37, 64]) {
      const entropy = shannon({ scale: 2, measure: Array.from({ length: size }, random) });
      const m = market({ entropy });
      for (let t = 0; t < 40; t++) {
        const i = Math.floor(random() * size);
        const bundle = m.shares().map((_, j) => (j === i || t % 5 === 0 ? 8 * random() - 4 : 0));
        const want = entropy.increment(m.shares(), bundle);
        expectNear(m.trade(bundle).cost, want, 1e-12, 0);
        expectNear(m.price(i), m.prices()[i], 1e-13, 0);
      }
    }
  });
});

describe("a long run of trades", () => {
  // Plain addition would round each 0.1 the same way at this size, and miss C(q) − C(q₀) by about 1e-7.
  it.each([
    { entropy: shannon({ scale: 100 }), count: 100_000 },
    { entropy: quadratic({ scale: 100 }), count: 30_000 },
  ])("takes in C(q) − C(q₀) and shows fresh prices under $entropy.name", ({ entropy, count }) => {
    const m = market({ entropy, outcomes: 3, shares: [80000, 80000, 80000] });
    const start = m.cost();
    for (let t = 0; t < count; t++) m.trade({ [t % 3]: 0.1 });
    expect(Math.abs(m.collected() - (entropy.conjugate(m.shares()) - start))).toBeLessThan(1e-10);
    expectNear(m.prices(), entropy.argmax(m.shares()), 1e-15);
  });
});

describe("an LMSR at the ends of the floats", () => {
  it("has prices under a huge measure or scale", () => {
    const heavy = market({ entropy: shannon({ measure: [8e307, 8e307] }), shares: [0.9, 0.5] });
    expectNear(heavy.price(0), 1 / (1 + Math.exp(-0.4)), 1e-13);
    expect(market({ entropy: shannon({ scale: Number.MAX_VALUE }), outcomes: 2 }).price(0)).toBe(0.5);
  });

  it("refuses shares at which p/ν overflows, and no others", () => {
    const entropy = shannon({ measure: [1, 1e-320] });
    expectNear(market({ entropy, shares: [0, 700] }).price(1), 1e-320 * Math.exp(700), 1e-13, 0);
    expect(() => market({ entropy, shares: [0, 736] }).price(1)).toThrow(/measure\[1\] is so small/);
    expect(() => entropy.increment([0, 736], [0, 1e-9])).toThrow(/measure\[1\] is so small/);
  });
});
