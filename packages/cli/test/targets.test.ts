import { describe, expect, test } from "vitest";
import {
  createTemporaryDirectory,
  expectCloseToEach,
  runExpectingError,
  runInProcess,
  runJson,
  splitArgs,
} from "./support.ts";

const { writeFile } = createTemporaryDirectory();
const SAMPLE = writeFile(
  "sample.csv",
  "age,region,cyl,male,female\n22,north,4,1,0\n31,south,6,0,1\n45,south,4,1,0\n28,east,6,1,0\n52,east,4,0,1\n",
);
const getArgs = (options = "") => ["fit", SAMPLE, ...splitArgs(`--targets -${options}`)];
const SHARES = [0.3, 0.45, 0.25];

describe("--targets", () => {
  test.each([
    [",0\nage,34\nregion:north,0.25\n", "", [34, 0.25]],
    [",0\nage,34\n", "", [34]],
    ["Census\n\n,0\nage,34\nregion:north,0.25\n", "", [34, 0.25]],
    ["variable,0\nage,34\nregion:north,0.25\n", "", [34, 0.25]],
    [",age\nmean,34\n", "", [34]],
    ["age,34\n", "", [34]],
    ["region,proportion\nnorth,0.3\nsouth,0.45\neast,0.25\n", "", SHARES],
    ["cyl,proportion\n4,0.7\n6,0.3\n", "", [0.7, 0.3]],
    ["variable,level,share\nregion,north,0.3\nregion,south,0.45\nregion,east,0.25\n", "", SHARES],
    [",,0\nregion,north,0.3\nregion,south,0.45\nregion,east,0.25\n", "", SHARES],
    ["share;level;variable\n0,3;north;region\n0,7;4;cyl\n34;;age\n", "", [0.3, 0.7, 34]],
    ["variable,value,share\ncyl,4,0.7\n", "", [0.7]],
    ['"var","lev","p"\n"age",NA,34\n"region","north",0.3\n', "", [34, 0.3]],
    ["name,value\nregion:north,30%\nmale,60 %\nage,34\n", "", [0.3, 0.6, 34]],
    ["region,percent\nnorth,30\nsouth,45\neast,25\n", " --total 7", SHARES],
    ['"","region","Freq"\n"1","north",300\n"2","south",450\n"3","east",250\n', " --total 1000", SHARES],
    ["name,value\nage,34000\nregion:north,300\ncyl:6,1\n", " --total 1000 --slack age=9", [34, 0.3, 0.001]],
    ["name,value\nage,34\nregion:north,300\n", " --total 1000", [34, 0.3]],
    ["name,value\nage,34\nregion:north,0.3\n", " --total 1000", [34, 0.3]],
    ["name,total\nage,51\n", " --total 1.5", [34]],
    ["name,value\nregion:north,0.333\nregion:south,0.333\nregion:east,0.333\n", "", [1 / 3, 1 / 3, 1 / 3]],
    ["region,n\nnorth,333\nsouth,333\neast,333\n", " --total 1000", [1 / 3, 1 / 3, 1 / 3]],
    ["age,male,female\n34,0.63,0.38\n", "", [34, 63 / 101, 38 / 101]],
    ["name,value\nregion:north,0.50\nregion:south,0.49\n", "", [0.5, 0.49]],
  ])("reads %j%s", async (text, options, expected) => {
    expect((await runJson(getArgs(options), text)).target).toEqual(expectCloseToEach(expected, 12));
  });

  test("names its unused columns", async () => {
    const { target } = await runJson(getArgs(), "name,mean,sd\nage,34,10\n", "unused columns");
    expect(target).toEqual([34]);
  });

  test("the summary reports scaling and normalization", async () => {
    const stdin = "region,n\nnorth,333\nsouth,333\neast,333\n";
    const { stdout } = await runInProcess(getArgs(" --total 1000"), { stdin });
    expect(stdout).toMatch(
      /totals divided by 1000 +region:north.*\n +shares normalized +from a sum of 0.999\n/,
    );
  });

  test.each([
    ["region,share\nnorth,0.3\nsouth,0.3\neast,0.3\n", "", "sum to 0.9, but must sum to 1"],
    ["region,share\nnorth,0.330\nsouth,0.330\neast,0.330\n", "", "sum to 0.99, but must sum to 1"],
    ["region,share\nnorth,0.6\nsouth,0.6\n", "", "sum to 1.2, but must sum to at most 1"],
    [
      "region,n\nnorth,300\nsouth,450\neast,250\n",
      "",
      "sum to 1000, but must sum to 1; if they are counts, give --total",
    ],
    ["age,20\n", "", "the attainable range is 22 to 52; raise it"],
    ["age,50\nregion:north,0.5\n", "", "jointly infeasible"],
    ["age,40\nregion:north,0.3\ncyl,7.5\n", " --total 1.5", "could be a mean or a total"],
  ])("rejects %j%s", async (text, options, message) => {
    expect(await runExpectingError(getArgs(options), text)).toContain(message);
  });
});

describe("reference rows", () => {
  const STUDY = "treat,age,site,pw,other\n1,20,a,9,1\n1,40,b,1,3\n0,18,a,1,1\n0,30,b,1,1\n0,45,a,1,1\n";
  const args = splitArgs("fit - --where treat=0 --reference-where treat=1 --match age,site --report other");

  test.each([
    ["--measure pw", [22, 0.9, 0.1], 1.2, "weighted by pw"],
    ["--measure pw --reference-measure other", [35, 0.25, 0.75], 2.5, "weighted by other"],
    ["--measure pw --no-reference-measure", [30, 0.5, 0.5], 2, "unweighted"],
  ])("with %s", async (options, target, reported, summary) => {
    const allArgs = [...args, ...splitArgs(`${options} --slack age=2`)];
    expect(await runJson(allArgs, STUDY)).toMatchObject({
      target: expectCloseToEach(target),
      report: { reference: [reported] },
    });
    expect((await runInProcess(allArgs, { stdin: STUDY })).stdout).toMatch(
      new RegExp(`reference rows +2, ${summary}\n`),
    );
  });

  test("are unweighted in a file without the measure's column, with a warning if it has other weights", async () => {
    const fitTo = (text: string, warning?: string) =>
      runJson(
        [...splitArgs("fit - --match age --measure pw --reference"), writeFile("reference.csv", text)],
        STUDY,
        warning,
      );
    expect(await fitTo("age\n20\n40\n")).toMatchObject({
      target: [30],
      reference: { rows: 2, measure: null },
    });
    expect((await fitTo("age,PW\n20,3\n40,1\n")).target).toEqual([25]);
    expect((await fitTo("age,PERWT\n20,3\n40,1\n", "--reference-measure")).target).toEqual([30]);
  });

  test("need weights with a positive sum", async () => {
    expect(
      await runExpectingError(
        [...args, "--reference-measure", "pw"],
        STUDY.replace(/,(9,1|1,3)\n/g, ",0,1\n"),
      ),
    ).toContain("sum to 0");
  });
});

test("the weight ratio ignores rows whose starting weight is 0", async () => {
  const { weightRatio } = await runJson(
    splitArgs("fit - --mean x=0.5 --measure w"),
    "x,w\n0,30\n1,10\n1,0\n",
  );
  expect([weightRatio.min, weightRatio.max]).toEqual(expectCloseToEach([2 / 3, 2]));
});
