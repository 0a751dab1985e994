import { describe, expect, test } from "vitest";
import {
  createTemporaryDirectory,
  expectCloseToEach,
  runExpectingError,
  runInProcess,
  runJson,
  splitArgs,
} from "./support.ts";

const { writeFile, getPath, readFile } = createTemporaryDirectory();
const BINARY_PAYOFFS = "outcome,yes,no\nwin,1,0\nlose,0,1\n";
const MARKET_ARGS = ["market", writeFile("bet.csv", BINARY_PAYOFFS), ...splitArgs("--scale 100 --trades -")];
/** Ten shares from an LMSR with b = 100. */
const COST = 100 * Math.log((1 + Math.exp(0.1)) / 2);
const PRICE = 1 / (1 + Math.exp(-0.1));

describe("market", () => {
  test.each([
    "trader,security,shares\nann,yes,10\n",
    "Trades of May\n\nDate;Quantity;Security;Trader\n1.5.;10,0;YES;ann\n",
    "trader,yes\nann,10\n",
    "day,no,yes,trader\n1,0,10,ann\n",
  ])("prices, records and settles the trades %j", async (trades) => {
    expect(await runJson([...MARKET_ARGS, "--settle", "Win"], trades)).toMatchObject({
      prices: expectCloseToEach([PRICE, 1 - PRICE]),
      distribution: expectCloseToEach([PRICE, 1 - PRICE]),
      ledger: [{ trader: "ann", bundle: { yes: 10 }, cost: expect.closeTo(COST, 12) }],
      opening: { worstCaseLoss: expect.closeTo(100 * Math.LN2, 10) },
      worstCaseLoss: expect.closeTo(-100 * Math.log(1 - PRICE), 10),
      settlement: { outcome: "win", payouts: { ann: 10 }, makerLoss: expect.closeTo(10 - COST, 12) },
    });
  });

  test("prints the result as tables", async () => {
    const { stdout } = await runInProcess([...MARKET_ARGS, "--settle", "win"], {
      stdin: "trader,yes\nann\x1b[2J,10\n",
    });
    for (const line of [
      /worst-case loss +69.3147/,
      /yes +0.5 +0.524979 +10/,
      /yes: 10 +5.12495/,
      /win +0.524979/,
      /10 +4.87505/,
    ])
      expect(stdout).toMatch(line);
    expect(stdout).not.toContain("\x1b");
  });

  test.each([
    ["x\n0\n3\n", "", ["1", "2"], [1.5]],
    ['"x" "y"\n"a" 0 1\n"b" 3 1\n', "", ["a", "b"], [1.5, 1]],
    ["Payoffs,,\nYear,2020\n,x,y\na,0,1\nb,3,1\n", "", ["a", "b"], [1.5, 1]],
    ['"","sky","x"\n"1","a",0\n"2","b",3\n', "", ["a", "b"], [1.5]],
    ["face,x,w\n5,0,1\n6,3,2\n", " --outcomes face --measure w", ["5", "6"], [2]],
    ["sky,100,note\na,0,?\nb,3,\n", " --securities 100", ["a", "b"], [1.5]],
    ["outcome\na\nb\n", "", ["a", "b"], [0.5, 0.5]],
  ])("reads the payoffs %j%s", async (text, options, outcomes, prices) => {
    expect(await runJson(splitArgs(`market -${options}`), text)).toMatchObject({
      outcomes,
      prices: expectCloseToEach(prices),
    });
  });

  test("warns of a text column in the payoffs, and rejects one of amounts", async () => {
    const { securities } = await runJson(
      ["market", "-"],
      "outcome,x,note\na,0,dry\nb,1,\n",
      "unused columns",
    );
    expect(securities).toEqual(["x"]);
    expect(await runExpectingError(["market", "-"], "outcome,x,y\na,0,$1\nb,1,$2\n")).toContain(
      "plain numbers",
    );
  });

  test("writes an unbounded loss as Infinity, not null", async () => {
    expect((await runJson(splitArgs("market - --entropy burg"), BINARY_PAYOFFS)).worstCaseLoss).toBe(
      "Infinity",
    );
  });

  test("writes the trades back with their costs, in a file that it reads again", async () => {
    const first = await runJson([...MARKET_ARGS, "-o", getPath("costs.csv")], "trader,yes\n=ann,10\n");
    expect(readFile("costs.csv")).toMatch(/^trader,yes,cost\n"'=ann",10,5\.124947951\d+\n$/);
    expect((await runJson(MARKET_ARGS, readFile("costs.csv"))).prices).toEqual(first.prices);
  });

  test.each([
    ["trader,yes,nno\nann,1,2\n", 'row 1, column "nno": "nno" is not a security'],
    ["yes,no\n1,\n", 'row 2, column "no": the cell is empty'],
    ["security,shares\nyes,1\nmaybe,1\n", 'row 3, column "security": "maybe" is not a security'],
    ["trader,yes\nann,1\nAnn,1\n", 'row 3, column "trader": "Ann" may be the same level as "ann"'],
    ["yes\n1e308\n1e308\n", "standard input, row 3: "],
  ])("rejects the trades %j", async (trades, message) => {
    expect(await runExpectingError(MARKET_ARGS, trades)).toContain(message);
  });

  test.each([
    ["win,1,0\nlose,0,1\n", "", "row 1: the header is numeric; add a header"],
    [`${BINARY_PAYOFFS}win,1,1\n`, "", 'row 4, column "outcome": "win" is also in row 2'],
    ["outcome,x,x\na,1,2\n", "", 'both named "x"'],
    ["outcome,x,w\na,1,0\nb,0,0\n", " --measure w", "standard input: measure sums to 0"],
    [BINARY_PAYOFFS, " --settle draw", '"draw" is not an outcome of standard input'],
    [BINARY_PAYOFFS, " --trades -", 'Only one file can be "-"'],
  ])("rejects the payoffs %j%s", async (text, options, message) => {
    expect(await runExpectingError(splitArgs(`market -${options}`), text)).toContain(message);
  });
});
