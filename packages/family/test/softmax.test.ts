import { shannon } from "@gefkit/entropy";
import { market } from "@gefkit/market";
import Decimal from "decimal.js";
import { family } from "gefkit";
import { describe, expect, test } from "vitest";

const PreciseDecimal = Decimal.clone({ precision: 60 });
const toDecimal = (x: number) => new PreciseDecimal(x.toPrecision(50));
const computeRelativeError = (x: number, expected: Decimal) =>
  toDecimal(x).sub(expected).div(expected).abs().toNumber();

// Sorted rows change the running maximum in every tile. The sums are geometric, so they have a closed form.
describe.each([9001, 100_000])("shannon on the counts below %i", (n) => {
  const counts = Float64Array.from({ length: n }, (_, i) => i);
  const statistic = { data: counts, rows: n, columns: 1 };
  const computeCumulant = (t: Decimal) => t.mul(n).exp().sub(1).div(t.exp().sub(1)).ln();
  const computeMean = (t: Decimal) =>
    new PreciseDecimal(n).div(t.mul(-n).exp().neg().add(1)).sub(t.neg().exp().neg().add(1).pow(-1));
  const thetas = [2 ** -20, 2 ** -12, 2 ** -9, 1, -(2 ** -12), -3];

  test.each(thetas)("mean(%f) is the truncated geometric's", (theta) => {
    const actual = family({ entropy: shannon({ scale: 2 }), statistic }).mean([2 * theta]);
    expect(computeRelativeError(actual[0], computeMean(toDecimal(theta)))).toBeLessThan(2e-15);
  });

  test.each(thetas)("increment(%f, step) has full relative accuracy", (theta) => {
    const f = family({ entropy: shannon(), statistic });
    for (const step of [2 ** -60, 2 ** -24, 2 ** -14, -(2 ** -14)]) {
      const expected = computeCumulant(toDecimal(theta).add(toDecimal(step))).sub(
        computeCumulant(toDecimal(theta)),
      );
      expect(computeRelativeError(f.increment([theta], [step]), expected)).toBeLessThan(4e-15);
    }
  });

  test.each(thetas)("a complete market with shares %f·i prices the counts at that mean", (theta) => {
    const m = market({ entropy: shannon(), outcomes: n, shares: counts.map((i) => theta * i) });
    expect(computeRelativeError(m.price(counts), computeMean(toDecimal(theta)))).toBeLessThan(4e-15);
  });

  test.each([2 ** -12, 1])(
    "a complete market with shares %f·i prices and trades one security accurately",
    (theta) => {
      const m = market({ entropy: shannon(), outcomes: n, shares: counts.map((i) => theta * i) });
      const price = toDecimal(theta * (n - 3))
        .sub(computeCumulant(toDecimal(theta)))
        .exp();
      expect(computeRelativeError(m.price(n - 3), price)).toBeLessThan(4e-15);
      const growth = price.mul(toDecimal(5).exp().sub(1)).add(1);
      expect(computeRelativeError(m.trade({ [n - 3]: 5 }).cost, growth.ln())).toBeLessThan(4e-15);
      expect(computeRelativeError(m.price(n - 3), price.mul(toDecimal(5).exp()).div(growth))).toBeLessThan(
        4e-15,
      );
    },
  );
});
