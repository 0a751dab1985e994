import { inspect } from "node:util";
import { formatCell } from "@gefkit/display";
import * as fc from "fast-check";
import {
  brierScore,
  choose,
  family,
  interval,
  learner,
  market,
  naturals,
  product,
  quadratic,
  scoringMarket,
  shannon,
  show,
  subsets,
  tsallis,
} from "gefkit";
import { parseHTML } from "linkedom";
import { expect, onTestFinished, test, vi } from "vitest";

const renderHtml = (value) => value[Symbol.for("Jupyter.display")]()["text/html"];
const createCoin = (outcomes = ["tails", "heads"]) =>
  family({ entropy: shannon(), outcomes, statistic: (_, i) => ({ heads: i }) });

test("console.log shows a member as aligned text", () => {
  expect(inspect(createCoin().fit([0.75])).split("\n")).toEqual([
    "Fitted member",
    "  location  interior",
    "  cumulant  1.38629",
    "",
    "  column        θ  mean",
    "  heads   1.09861  0.75",
    "",
    "  outcome  probability",
    "  tails           0.25",
    "  heads           0.75",
  ]);
});

test("a boundary fit reports that no finite θ exists", () => {
  expect(inspect(createCoin().fit([1]))).toMatch(/boundary\n.*no finite one exists/);
});

test("a million outcomes are truncated to the largest masses, with the omitted mass", () => {
  const shares = new Float64Array(1e6).with(777_777, 3).with(5, 2);
  const lines = inspect(market({ entropy: quadratic(), outcomes: 1e6, shares })).split("\n");
  expect(lines.length).toBeLessThan(25);
  expect(lines.slice(5, 7).map((line) => line.trim().split(/ +/))).toEqual([
    ["777777", "3", "0.75"],
    ["5", "2", "0.25"],
  ]);
  expect(lines.at(-1)).toContain("999,998 have none");
});

test("an entropy shows its settings, and which methods were replaced", () => {
  const text = inspect({ ...tsallis(1.5, { scale: 2, bounds: [0, 3] }), conjugate: () => 0 });
  expect(text).toMatch(/tsallis\(1.5\).*scale b +2.*\[0, 3\].*replaced +conjugate/s);
});

test("a ledger shows as a table, flattens to rows, and is still plain data", () => {
  const lmsr = market({ entropy: shannon(), outcomes: ["yes", "no"] });
  const { cost } = lmsr.trade([1, 2], { trader: "a" });
  expect(inspect(lmsr.ledger())).toMatch(/1 +a +yes: 1, no: 2/);
  expect(lmsr.ledger()).toEqual([{ trader: "a", bundle: [1, 2], cost }]);
  expect(lmsr.ledger().rows()).toEqual([
    { trade: 1, trader: "a", security: "yes", amount: 1, cost },
    { trade: 1, trader: "a", security: "no", amount: 2, cost: 0 },
  ]);
});

test("rows are plain, with a record's fields as columns", () => {
  expect(
    createCoin([{ side: "t" }, { side: "h" }])
      .at([0])
      .rows()[1],
  ).toEqual({ outcome: 1, side: "h", probability: 0.5 });
  expect(market({ entropy: shannon(), outcomes: ["a", "b"] }).rows()[0]).toEqual({
    security: "a",
    shares: 0,
    price: 0.5,
  });
});

test("a learner and its path show their regret", () => {
  const hedge = learner({ entropy: shannon(), experts: 2, rate: 1 });
  expect(inspect(hedge.run([[1, 0]]))).toMatch(/regret +bound\n +1 +1 +0.5 +0.5/);
  expect(inspect(hedge)).toMatch(/regret +0.5/);
});

test("a learner and a family give rows", () => {
  const hedge = learner({ entropy: shannon(), experts: ["a", "b"], rate: Math.log(3) });
  hedge.observe([1, 0]);
  expect(hedge.rows()[0]).toEqual({ expert: "a", weight: expect.closeTo(0.25, 14), totalLoss: 1 });
  expect(createCoin().rows()).toEqual([{ entropy: "shannon", column: "heads", least: 0, greatest: 1 }]);
});

test("a scoring market shows its current report", () => {
  const scoring = scoringMarket({ rule: brierScore(), outcomes: ["yes", "no"] });
  scoring.report([0.75, 0.25], { trader: "ann" });
  expect(inspect(scoring)).toMatch(/traders +\[ann\].*yes +0.75 +0.875/s);
  expect(scoring.rows()[1]).toEqual({ outcome: "no", price: 0.25, score: expect.closeTo(-0.125, 14) });
});

test("a ledger shows the whole of a bundle with long names", () => {
  const outcomes = ["precipitation", "highest temperature", "lowest temperature", "wind"];
  const lmsr = market({ entropy: shannon(), outcomes });
  lmsr.trade([1 / 3, 1 / 3, 1 / 3, -1 / 7]);
  expect(inspect(lmsr.ledger())).toContain("wind: -0.142857");
});

test.each([subsets(4), choose(4, 2)])("a member over $name shows its mode", async (outcomes) => {
  const sets = family({ entropy: shannon(), outcomes });
  expect(inspect(sets)).toContain(`Family over ${outcomes.name}`);
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: -4, max: 4 }), { minLength: 4, maxLength: 4 }), (theta) => {
      const shown = /its probability +(.*)/.exec(inspect(sets.at(theta)))?.[1];
      expect(Number(shown)).toBeCloseTo(Math.max(...sets.listed().at(theta).distribution), 5);
    }),
  );
});

test("a member that fixes only its mean shows a mixture, and gives one row per security", () => {
  const member = family({ entropy: quadratic(), outcomes: choose(["a", "b"], 1) }).fit([0.25, 0.75]);
  expect(inspect(member)).toMatch(/one mixture with this mean +weight\n +\[b\] +0.75\n +\[a\] +0.25/);
  expect(member.rows()[1]).toMatchObject({ column: "b", mean: expect.closeTo(0.75, 12) });
});

test("a member over an interval shows its quantiles, and gives its density at 199 quantiles", () => {
  const exponential = family({ entropy: shannon(), outcomes: interval(0, Infinity), statistic: (x) => [x] });
  expect(inspect(exponential)).toContain("Family over (0, Infinity)");
  expect(inspect(exponential.at([-1]))).toMatch(
    /^Member over \(0, Infinity\).*0\.5 +0\.693147.*0\.95 +2\.99573/s,
  );
  const rows = exponential.at([-1]).rows();
  expect(rows).toHaveLength(199);
  expect(rows[99]).toEqual({ outcome: expect.closeTo(Math.LN2, 9), density: expect.closeTo(0.5, 9) });
});

test("a member over the counts gives one row per count", () => {
  const geometric = family({ entropy: shannon(), outcomes: naturals(), statistic: (j) => [j] }).fit([1]);
  expect(geometric.rows()).toEqual(
    Array.from({ length: 8 }, (_, outcome) => ({
      outcome,
      probability: expect.closeTo(0.5 ** (outcome + 1), 9),
    })),
  );
});

test("a member over pairs shows its first coordinate, and has rows on a grid", () => {
  const outcomes = product(interval(0, 2), interval(0, 1));
  const uniform = family({ entropy: shannon(), outcomes, statistic: ([x, y]) => [x, y] }).at([0, 0]);
  expect(inspect(uniform)).toMatch(/first coordinate.*0\.95 +1\.9$/s);
  expect(uniform.rows()).toHaveLength(19 * 19);
  expect(uniform.rows()[1]).toEqual({
    x: expect.closeTo(0.1, 9),
    y: expect.closeTo(0.1, 9),
    density: expect.closeTo(0.5, 9),
  });
});

test("show makes a table of plain records in every host, and does not modify the array", () => {
  const rows = [
    { name: "<b>", x: 1 / 3 },
    { name: "b", constructor: 2 },
  ];
  expect(inspect(show(rows))).toBe(
    "  name         x  constructor\n  <b>   0.333333\n  b                         2",
  );
  expect(renderHtml(show(rows))).toContain("&#60;b&#62;");
  expect(inspect(rows)).toMatch(/^\[/);

  vi.stubGlobal(
    "document",
    Object.assign(parseHTML("<html></html>").document, { adoptNode: (node) => node }),
  );
  onTestFinished(() => vi.unstubAllGlobals());
  expect(Array.from(show(rows).querySelectorAll("td"), (cell) => cell.textContent)).toEqual([
    "<b>",
    "0.333333",
    "",
    "b",
    "",
    "2",
  ]);
});

test.each([[[]], [[1, 2]], [[{}, null]], [[[1]]], [[shannon()]]])("show returns %j unchanged", (value) => {
  expect(show(value)).toBe(value);
});

test("show returns a viewable value unchanged where there is no document", () => {
  const member = createCoin().at([0]);
  expect(show(member)).toBe(member);
});

test("no label changes the markup around it, or puts a control character in the text", async () => {
  const extractTags = (text) => text.match(/<[^>]*>/g);
  const unit = fc.constantFrom("<", ">", "&", '"', "<script>", "\n", "\u001b[2J", "é", "$");
  await fc.assert(
    fc.property(fc.string({ unit, minLength: 1 }), (label) => {
      const member = createCoin(["plain", label]).at([0]);
      expect(extractTags(renderHtml(member))).toEqual(extractTags(renderHtml(createCoin().at([0]))));
      expect(inspect(member).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
      expect(inspect(member).split("\n")).toHaveLength(9);
    }),
  );
});

test("a number is shown to six digits", async () => {
  await fc.assert(
    fc.property(fc.double({ min: -1e300, max: 1e300, noNaN: true }), (x) => {
      expect(Math.abs(Number(formatCell(x)) - x)).toBeLessThanOrEqual(5.0001e-6 * Math.abs(x));
    }),
  );
});
