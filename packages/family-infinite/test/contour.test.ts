// Large choices of k from n, against the recurrence for elementary symmetric polynomials in 40 digits.
import { shannon } from "@gefkit/entropy";
import { choose } from "@gefkit/family-combinatorial";
import { market } from "@gefkit/market";
import Decimal from "decimal.js";
import { describe, expect, test } from "vitest";

const Precise = Decimal.clone({ precision: 40 });

function computeSymmetric(odds, k) {
  const sums = [new Precise(1), ...Array(k).fill(new Precise(0))];
  odds.forEach((x, i) => {
    for (let j = Math.min(k, i + 1); j >= Math.max(1, k - (odds.length - 1 - i)); j--)
      sums[j] = sums[j].plus(sums[j - 1].times(x));
  });
  return sums[k];
}

describe.each([50, 110])("choose(160, %i) under shannon", (k) => {
  const shares = Array.from({ length: 160 }, (_, i) => [-30, 30][i] ?? Math.sin(i));
  const odds = shares.map((share) => Precise.exp(share));
  const whole = computeSymmetric(odds, k);
  const m = market({ entropy: shannon(), outcomes: choose(160, k), shares });
  const expectDigits = (got, want) => expect(Math.abs(want.div(got).minus(1).toNumber())).toBeLessThan(2e-14);

  test.each([
    ["a tiny bundle", (i) => 1e-12 * (i % 3)],
    ["one that moves the count", (i) => 3 + Math.cos(i)],
    ["one that all but decides it", (i) => 20 * Math.cos(i)],
    ["a low-probability outcome", (i) => Number(i === 0)],
    ["the sale of a near certainty", (i) => -29 * Number(i === 1)],
  ])("quotes %s to the last digits", (_, amountOf) => {
    const bundle = shares.map((_, i) => amountOf(i));
    const after = computeSymmetric(
      odds.map((x, i) => x.times(Precise.exp(bundle[i]))),
      k,
    );
    expectDigits(m.quote(bundle), after.div(whole).ln());
  });

  test.each([0, 2, 5])("prices item %i to the last digits", (j) => {
    expectDigits(
      m.prices()[j],
      computeSymmetric(
        odds.filter((_, i) => i !== j),
        k - 1,
      )
        .times(odds[j])
        .div(whole),
    );
  });
});
