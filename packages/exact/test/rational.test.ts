import { inspect } from "node:util";
import { show } from "@gefkit/display";
import { family, quadratic, rational, toNumber } from "@gefkit/exact";
import * as fc from "fast-check";
import Fraction from "fraction.js";
import { expect, test } from "vitest";
import { toText } from "./support.ts";

test("rational reads every notation exactly", () => {
  const inputs = [
    "1/3",
    " -2 / 6 ",
    "1/-3",
    "1e-9",
    "+.5E2",
    "0.125",
    "1.5/2",
    7n,
    -0,
    0.1,
    new Fraction(2, 3),
  ];
  expect(toText(inputs.map(rational))).toEqual([
    "1/3",
    "-1/3",
    "-1/3",
    "1/1000000000",
    "50",
    "1/8",
    "3/4",
    "7",
    "0",
    `3602879701896397/${2n ** 55n}`,
    "2/3",
  ]);
});

test("rational reduces as fraction.js does, for any power of 2 in numerator and denominator", async () => {
  const part = fc.tuple(fc.bigInt(-999n, 999n), fc.bigInt(0n, 80n)).map(([odd, twos]) => odd << twos);
  await fc.assert(
    fc.property(part, part, (n, d) => {
      fc.pre(d !== 0n);
      expect({ ...rational(`${n}/${d}`) }).toEqual({ ...new Fraction(n, d).add(0) });
    }),
  );
});

test("mutating a zero in one result changes no other", () => {
  Reflect.set(quadratic().argmax([9, 0])[1], "n", 5n);
  expect(toText(quadratic().argmax([9, 0]))).toEqual(["1", "0"]);
});

test.each([
  null,
  undefined,
  Number.NaN,
  Infinity,
  "",
  ".",
  "1/0",
  "1/2/3",
  "0x10",
  "1e",
  "(3)",
  "1 1/0",
  "1 -1/2",
  [1, 2],
  true,
])("rational throws on %j", (x) =>
  expect(() => rational(x)).toThrow(expect.objectContaining({ code: "bad-input" })),
);

test("rational throws on a huge exponent before exponentiating", () => {
  expect(() => rational("1e999999999")).toThrow(expect.objectContaining({ code: "too-large" }));
});

test("toNumber inverts rational on every float", async () => {
  await fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (x) => toNumber(rational(x)) === x),
    { numRuns: 500 },
  );
});

test("toNumber rounds as division and decimal parsing do", async () => {
  await fc.assert(
    fc.property(
      fc.maxSafeInteger(),
      fc.integer({ min: 1 }),
      fc.integer({ min: -345, max: 310 }),
      (n, d, power) => {
        expect(toNumber(`${n}/${d}`)).toBe(n / d);
        expect(toNumber(`${n}e${power}`)).toBe(Number(`${n}e${power}`));
      },
    ),
    { numRuns: 500 },
  );
});

test("toNumber breaks ties to even, at both ends of the range too", () => {
  expect([1n, 3n].map((odd) => toNumber(2n ** 53n + odd))).toEqual([2 ** 53, 2 ** 53 + 4]);
  expect([1n, 3n].map((odd) => toNumber(new Fraction(odd, 2n ** 1075n)))).toEqual([0, 2 * Number.MIN_VALUE]);
  const overflowThreshold = 2n ** 1024n - 2n ** 970n;
  expect([toNumber(overflowThreshold - 1n), toNumber(overflowThreshold)]).toEqual([
    Number.MAX_VALUE,
    Infinity,
  ]);
  expect(toNumber(new Fraction(10n ** 400n + 1n, 3n * 10n ** 400n))).toBe(1 / 3);
});

const fractions = fc
  .tuple(fc.bigInt(-9999n, 9999n), fc.bigInt(1n, 500n))
  .map(([numerator, denominator]) => new Fraction(numerator, denominator));

test("rational reads every notation that fraction.js writes", async () => {
  await fc.assert(
    fc.property(fractions, (x) => {
      for (const notation of [x.toString(), x.toFraction(), x.toFraction(true), x.toLatex(), x.toLatex(true)])
        expect(rational(notation).toFraction(), notation).toBe(x.toFraction());
    }),
  );
});

test("results, and arithmetic on them, print and serialize as fractions", () => {
  const tiny = `1/1${"0".repeat(30)}`;
  const results = [rational("1e-30"), rational("1e-15").mul(rational("1e-15")).neg().abs()];
  for (const x of results) expect([`${x}`, inspect(x), JSON.stringify(x)]).toEqual([tiny, tiny, `"${tiny}"`]);
  expect(rational("1/3").toString(5)).toBe("0.(3)");
  expect(rational("2").pow("1/2")).toBeNull();

  const coin = family({ entropy: quadratic(), statistic: [[0], [1]] });
  const deserialized = JSON.parse(JSON.stringify(coin.fit(["2/3"])));
  expect(deserialized).toMatchObject({ theta: ["2/3"], cumulant: "-1/9", distribution: ["1/3", "2/3"] });
  expect(coin.scores(deserialized.theta).join()).toBe("0,2/3");
  expect(inspect(show([{ mass: rational("1/3") }]))).toContain("1/3");
});
