import { chmodSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  createTemporaryDirectory,
  expectCloseToEach,
  runExpectingError,
  runInProcess,
  runJson,
  splitArgs,
} from "./support.ts";

const { writeFile, getPath, readFile, directory } = createTemporaryDirectory();
const DIE = "face\n1\n2\n3\n4\n5\n6\n";
const STUDY = "treat,site,wage\n0,a,10\n0,b,20\n0,b,40\n1,a,15\n1,a,25\n1,a,20\n1,b,40\n";

describe("fit", () => {
  test("gives Jaynes's die", async () => {
    expect(await runJson(splitArgs("fit - --mean face=4.5"), DIE)).toMatchObject({
      theta: expectCloseToEach([0.37104894], 7),
      mean: expectCloseToEach([4.5]),
      distribution: expectCloseToEach(
        [0.05435317, 0.07877155, 0.11415998, 0.1654468, 0.23977444, 0.34749407],
        7,
      ),
    });
  });

  test("prints θ, the moments and the effective size", async () => {
    const { stdout } = await runInProcess(splitArgs("fit - --mean x=3/4"), { stdin: "x\n0\n1\n" });
    expect(stdout).toMatch(/effective size +1\.6\n[\s\S]*reached +θ\n +x +0\.5 +0\.75 +0\.75 +1\.09861\n/);
  });

  test("has no θ where a target is on the boundary", async () => {
    const fitted = await runJson(splitArgs("fit - --mean face=6"), DIE);
    expect(fitted).toMatchObject({ theta: null, location: "boundary", distribution: [0, 0, 0, 0, 0, 1] });
  });

  test.each([
    ["--mean face=4 --entropy quadratic", [1, 2, 3, 4, 5, 6].map((x) => 1 / 6 + (x - 3.5) / 35)],
    ["--mean face=4 --entropy tsallis:2", [1, 2, 3, 4, 5, 6].map((x) => 1 / 6 + (x - 3.5) / 35)],
    ["--mean face=4.25 --bounds 0.5,1.5", [1, 1, 1, 3, 3, 3].map((x) => x / 12)],
    ["--mean face=4 --slack face=0.5", Array(6).fill(1 / 6)],
    ["--mean face:6=1/2 --measure face", [1, 2, 3, 4, 5, 15].map((x) => x / 30)],
  ])("%s", async (options, expected) => {
    expect((await runJson(splitArgs(`fit - ${options}`), DIE)).distribution).toEqual(
      expectCloseToEach(expected),
    );
  });

  test.each([
    "name,value\nsite:a,0.5\nwage,20\n",
    "site:a,0.5\nwage,20\n",
    "Census\n\nvalue;name\n0,5;site:a\n20;wage\n",
    '"","x"\n"site:a",0.5\n"wage",20\n',
    '"","site:a","wage"\n"1",0.5,20\n',
    "site:a,wage\n0.5,20\n",
  ])("reads the targets %j", async (targets) => {
    const args = ["fit", writeFile("study.csv", STUDY), ...splitArgs("--where treat=0 --targets -")];
    expect((await runJson(args, targets)).distribution).toEqual(expectCloseToEach([0.5, 0.25, 0.25]));
  });

  test("matches some rows to the means of others, and compares an outcome", async () => {
    const args = splitArgs("fit - --where treat=0 --reference-where treat=TRUE --match site --report wage");
    expect(await runJson(args, STUDY)).toMatchObject({
      columns: ["site:a", "site:b"],
      distribution: expectCloseToEach([0.75, 0.125, 0.125]),
      report: { weighted: expectCloseToEach([15]), reference: [25], difference: expectCloseToEach([10]) },
    });
  });

  test("matches the levels of a second file, and gives no weight to one that it lacks", async () => {
    const args = [
      "fit",
      "-",
      "--match",
      "face:*",
      "--reference",
      writeFile("seen.csv", "face\n2.0\n5\n5\n5\n"),
    ];
    expect((await runJson(args, DIE)).distribution).toEqual(expectCloseToEach([0, 0.25, 0, 0, 0.75, 0]));
  });

  test.each([
    ["--mean site:a=0.4 --mean site:b=0.5", /shares of "site:a", "site:b" sum to 0.9, but must sum to 1/],
    [
      "--mean wage=50 --bounds 0.5,2",
      /range under --bounds is 18.92857143 to 31.07142857; lower it, widen --bounds/,
    ],
    ["--mean wage=5,treat=0.5", /has several values; repeat --mean/],
    ["--mean wage=50", /standard input: the target of "wage" is 50, but the attainable range is 10 to 40/],
    ["--mean wage=1,5", /--mean wage: "1,5" is not a finite number/],
    ["--mean wage=", /"" is not a finite number/],
    ["--mean wage", /needs a name, "=" and a value/],
    ["--mean wage=20 --mean WAGE=21", /"WAGE" is given twice/],
    ["--mean site=1", /row 2, column "site".*name a level/],
    ["--mean a=1", /row 1: no column is named "a"/],
    ["--mean wage=20 --where treat=2", /no row has "2"; the levels are "0", "1"/],
    ["--mean wage=20 --where site=b --where wage=10", /no row that satisfies/],
    ["--mean wage=20 --entropy shanon", /"shanon" is neither a built-in entropy nor a file/],
    ["--match wage", /--match needs reference rows/],
    ["--targets -", /row 3: targets must be one row under their names/],
    ["--targets nowhere.csv", /Cannot read nowhere.csv: no such file/],
    ["--maen wage=1", /unknown option '--maen'/],
    ["--total 5", /There are no targets/],
  ])("rejects %s", async (options, message) => {
    expect(await runExpectingError(splitArgs(`fit - ${options}`), STUDY)).toMatch(message);
  });

  test("names the row of a negative measure", async () => {
    expect(await runExpectingError(splitArgs("fit - --mean x=1 --measure w"), "x,w\n0,1\n2,-1\n")).toContain(
      'row 3, column "w"',
    );
  });

  test("shows progress on a terminal, clears it, and escapes a file's control characters", async () => {
    const stdin = "x,n\x1b[31m\n1,\x07\n3,b\n";
    const { stdout, stderr } = await runInProcess(splitArgs("fit - --mean x=2 -o -"), { stdin, isTTY: true });
    expect(stdout).toBe("x,n\\u001b[31m,weight\n1,\\u0007,0.5\n3,b,0.5\n");
    expect(stderr).toContain("Reading standard input: 3 rows");
    expect(stderr).toContain("\r\x1b[K2 rows weighted");
  });
});

describe("fit --out", () => {
  const input = writeFile("die.csv", DIE);
  const getArgs = (out: string) => ["fit", input, "--mean", "face=3.5", "--out", out];

  test("writes the rows that were weighted, scaled to --total", async () => {
    const args = splitArgs("fit - --where treat=0 --mean site:a=1/2 --total 8 --out-column w -o");
    await runJson([...args, getPath("controls.csv")], STUDY);
    const [header, ...rows] = readFile("controls.csv").trim().split("\n");
    expect(header).toBe("treat,site,wage,w");
    expect(rows.map((row) => Number(row.split(",")[3]))).toEqual(expectCloseToEach([4, 2, 2]));
  });

  test("rejects any path or link to an input", async () => {
    symlinkSync(input, getPath("soft.csv"));
    linkSync(input, getPath("hard.csv"));
    for (const out of [input, `${directory}/./die.csv`, getPath("soft.csv"), getPath("hard.csv")])
      expect(await runExpectingError(getArgs(out))).toContain("would overwrite the input");
    const targets = writeFile("targets.csv", "face\n4\n");
    expect(await runExpectingError(["fit", input, "--targets", targets, "-o", targets])).toContain(
      "would overwrite",
    );
    expect(readFile("die.csv")).toBe(DIE);
  });

  test("rejects a duplicate weight column and an unwritable path", async () => {
    expect(await runExpectingError(splitArgs("fit - --mean x=1 -o -"), "x,Weight\n1,70\n")).toContain(
      "--out-column",
    );
    expect(await runExpectingError(getArgs(getPath("no/such.csv")))).toContain("Cannot write");
    expect(await runExpectingError(getArgs(directory))).toContain("is a directory");
  });

  test("replaces a file through its link, and keeps its permissions", async () => {
    chmodSync(writeFile("private.csv", "old"), 0o600);
    symlinkSync(getPath("private.csv"), getPath("latest.csv"));
    await runJson(getArgs(getPath("latest.csv")));
    expect(readFile("private.csv")).toMatch(/^face,weight\n1,0\.16666/);
    expect(lstatSync(getPath("latest.csv")).isSymbolicLink()).toBe(true);
    expect(statSync(getPath("private.csv")).mode & 0o777).toBe(0o600);
  });

  test("leaves the old file, and no other, if writing fails midway", async () => {
    const [modified, out] = [writeFile("modified.csv", DIE), writeFile("kept.csv", "old")];
    // The entropy is made between the two readings of the input.
    const module = writeFile(
      "modifying.mjs",
      `import { appendFileSync } from "node:fs";
       export default { get f() { appendFileSync(${JSON.stringify(modified)}, "7\\n"); return (u) => u * u; } };`,
    );
    const before = readdirSync(directory);
    const message = await runExpectingError([
      "fit",
      modified,
      "--mean",
      "face=4",
      "--entropy",
      module,
      "-o",
      out,
    ]);
    expect(message).toContain("changed while it was being read");
    expect([readFile("kept.csv"), readdirSync(directory)]).toEqual(["old", before]);
  });
});
