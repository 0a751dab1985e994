import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  createTemporaryDirectory,
  expectCloseToEach,
  getFixturePath,
  runExpectingError,
  runInProcess,
  runJson,
  splitArgs,
} from "./support.ts";

const { writeFile, getPath, readFile } = createTemporaryDirectory();
const PAYOFFS = writeFile("payoffs.csv", "outcome\nyes\nno\n");
const getArgs = (options = "") => [
  "market",
  PAYOFFS,
  ...splitArgs(`--scale 100 --settle yes --trades -${options}`),
];

test("a trades file that version 0.1.0 wrote gives the result of that version", async () => {
  const expected = JSON.parse(readFileSync(getFixturePath("trades-0.1.0.json"), "utf8"), (_, value) =>
    typeof value === "number" ? expect.closeTo(value, 11) : value,
  );
  const args = ["market", getFixturePath("payoffs.csv"), "--trades", getFixturePath("trades-0.1.0.csv")];
  expect(await runJson([...args, ...splitArgs("--scale 100 --settle rain")])).toMatchObject(expected);
});

describe("sides", () => {
  test.each([
    ["side,security,shares\nB,yes,10\nS,yes,4\n", ""],
    ["Buy/Sell;Symbol;Qty\n BUY ;yes;10\nSell;yes;4\n", ""],
    ["direction,security,shares\nlong,yes,10\nshort,yes,4\n", ""],
    ["type,action,security,shares\nlimit,buy,yes,10\nmarket,sell,yes,4\n", ""],
    ["Trade Type,security,shares\nbought,yes,10\nsold,yes,4\n", ""],
    ["side,security,shares\nbuy,yes,10\nsell,yes,-3\nsell,yes,1\n", ""],
    ["action,security,shares\nopen,yes,10\nclose,yes,-4\n", ""],
    ["action,security,shares\ntrade,yes,6\n", ""],
    ["side,yes,no\nbuy,10,1\nsell,4,1\n", ""],
    ["flag,what,n\nB,yes,10\nS,yes,4\n", " --side-column flag --security-column what --shares-column n"],
    ["side,action,quantity\nyes,buy,10\nyes,sell,4\n", " --security-column side"],
    ["side,security,shares\nleft,yes,6\n", " --ignore-columns side"],
  ])("%j%s leaves 6 shares", async (text, options) => {
    expect((await runJson(getArgs(options), text)).shares).toEqual([6, 0]);
  });

  test("negative shares on the buy side are a sale, with a warning", async () => {
    const { shares } = await runJson(getArgs(), "side,security,shares\nbuy,yes,-4\n", "executed as sales");
    expect(shares).toEqual([-4, 0]);
  });

  test.each([
    ["side,security,shares\nB,yes,1\nhold,yes,1\n", 'row 3, column "side": "hold" is not a side'],
    ["side,security,shares\nB,yes,1\n,yes,1\n", 'row 3, column "side": the cell is empty'],
    ["action,security,shares\nKauf,yes,1\nVerkauf,yes,1\n", '"Kauf" is not a side'],
    ["type,security,shares\ndeposit,yes,1\nsell,yes,1\n", '"deposit" is not a side'],
    ["action,direction,security,shares\nbuy,short,yes,1\n", "contradicts another side column"],
    ["flag,security,shares\nB,yes,1\nS,yes,1\n", 'row 3, column "flag": "S" may mark a sale'],
    ["note,security,shares\nfirst,yes,1\nsell,yes,1\n", '"sell" may mark a sale'],
    ["status,security,shares\nfilled,yes,1\ncancelled,yes,1\n", 'the status is "cancelled"'],
    ["side,yes,no\nsell,1,-1\n", "both positive and negative shares"],
    ["side,security,budget\nsell,yes,1\n", "a sale cannot be given by a budget"],
    ["security,shares,budget\nyes,,\n", 'column "shares": the cell is empty'],
    ["security,budget\nyes,-1\n", "-1 is negative"],
    ["security,n\nyes,1\n", "use --shares-column or --budget-column"],
  ])("rejects %j", async (text, message) => {
    expect(await runExpectingError(getArgs(), text)).toContain(message);
  });
});

describe("columns", () => {
  test.each([
    ["user_id", ""],
    ["Forecaster", ""],
    ["User Name", ""],
    ["wallet", " --trader-column wallet"],
  ])("%s names the traders", async (name, options) => {
    for (const text of [
      `${name},security,shares\n17,yes,10\n18,no,10\n`,
      `${name},yes,no\n17,10,0\n18,0,10\n`,
    ])
      expect((await runJson(getArgs(options), text)).settlement.payouts).toEqual({ 17: 10, 18: 0 });
  });

  test("the result names the unused ones", async () => {
    const stdin = "date,user_id,security,shares,price\nMay,u1,yes,1,0.5\n";
    expect(await runJson(getArgs(), stdin)).toMatchObject({
      tradeColumns: { trader: "user_id", security: "security", shares: "shares" },
      unusedColumns: ["date", "price"],
    });
    expect((await runInProcess(getArgs(), { stdin })).stdout).toMatch(
      /user_id +trader\n +date +unused\n +price +unused\n/,
    );
  });

  test("names that --out escapes are read back unchanged", async () => {
    const args = ["market", writeFile("spread.csv", "outcome\n+1 goal\n-1 goal\n"), "--trades", "-"];
    const first = await runJson(
      [...args, "-o", getPath("out.csv")],
      "trader,security,shares\n@ann;=1,+1 goal,2\n",
    );
    expect(readFile("out.csv")).toContain(`"'@ann;'=1","'+1 goal",2,`);
    expect((await runJson(args, readFile("out.csv"))).ledger).toEqual(first.ledger);
  });
});

describe("budgets", () => {
  // The LMSR with b = 100 and prices of 1/2: 100 log((1 + exp(q / 100)) / 2) = 20.
  const shares = 100 * Math.log(2 * Math.exp(0.2) - 1);

  test.each([
    "security,budget\nyes,20\n",
    "security,stake\nyes,20\n",
    "security,shares,budget\nyes,,20\n",
    "security,shares,budget\nyes,1000,20\n",
    "yes,budget\n1000,20\n",
    `security,shares,budget\nyes,${shares},500\n`,
  ])("%j costs 20", async (text) => {
    expect((await runJson(getArgs(), text)).ledger).toEqual([
      { trader: "anonymous", bundle: { yes: expect.closeTo(shares, 9) }, cost: expect.closeTo(20, 9) },
    ]);
  });
});

describe("opening prices", () => {
  test.each([
    ["outcome\na\nb\n", "--prices 0.7,0.3", [0.7, 0.3]],
    ["outcome\na\nb\n", "--prices B=0.3 --prices a=0.7", [0.7, 0.3]],
    ["outcome\na\nb\nc\n", "--prices 0.33,0.33,0.33", [1 / 3, 1 / 3, 1 / 3]],
    ["outcome,yes,no\na,1,0\nb,0,1\n", "--prices 0.63,0.38", [63 / 101, 38 / 101]],
    ["outcome,x\na,0\nb,1\n", "--prices 0.996", [0.996]],
    ["outcome,p\na,0.667\nb,0.334\n", "--price-column p", [667 / 1001, 334 / 1001]],
    ["outcome,x,p\na,0,0.25\nb,4,0.75\n", "--price-column p", [3]],
  ])("%j with %s", async (text, options, prices) => {
    expect((await runJson(splitArgs(`market - ${options}`), text)).prices).toEqual(expectCloseToEach(prices));
  });

  test("set the costs and the worst-case loss", async () => {
    const { collected, opening, settlement } = await runJson(getArgs(" --prices 0.8,0.2"), "yes\n10\n");
    const cost = 100 * Math.log(0.8 * Math.exp(0.1) + 0.2);
    expect([collected, opening.worstCaseLoss, settlement.makerLoss]).toEqual(
      expectCloseToEach([cost, 100 * Math.log(5), 10 - cost]),
    );
  });

  test.each([
    ["0.7,0.4", "the prices sum to 1.1"],
    ["0.7", "--prices has 1 value"],
    ["yes=0.5,yes=0.5", "is repeated"],
  ])("rejects --prices %s", async (prices, message) => {
    expect(await runExpectingError(["market", PAYOFFS, "--prices", prices])).toContain(message);
  });
});

describe("an unused column that changes a trade's meaning", () => {
  test.each([
    ["is_buy", "TRUE", "FALSE"],
    ["isSell", "0", "1"],
    ["type", "bid", "ask"],
    ["Order Type", "LIMIT_BUY", "LIMIT_SELL"],
    ["kind", "Buy to Open", "Sell to Close"],
    ["bs_flag", "", "S"],
    ["cancelled", "FALSE", "TRUE"],
  ])("%s is accepted with %j and rejected with %j", async (name, accepted, rejected) => {
    const header = `${name},security,shares\n`;
    expect((await runJson(getArgs(), `${header}${accepted},yes,4\n`)).shares).toEqual([4, 0]);
    const message = await runExpectingError(getArgs(), `${header}${rejected},yes,4\n`);
    expect(message).toContain(`row 2, column "${name}"`);
  });
});
