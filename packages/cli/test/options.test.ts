import { expect, test } from "vitest";
import { runExpectingError, runInProcess, runJson, splitArgs } from "./support.ts";

const TABLE = "x,--y\n0,1\n1,3\n";

test.each([
  ["fit - --mean x=0.5 --out --total 3", "--out needs a value, but the option --total follows it"],
  ["fit - --mean -o out.csv", "--mean needs a value"],
  ["fit - --mean x=0.5 --out --version", "--out needs a value"],
  ["market - --settle --help", "--settle needs a value"],
  ["check --entropy --list", "--entropy needs a value"],
  ["fit - --mean x=0.5 --entropy burg --entropy=shannon", "--entropy is given more than once"],
  ["fit - --mean x=0.5 -o a.csv --out b.csv", "--out is given more than once"],
  ["fit - --decimal point --decimal comma", "--decimal is given more than once"],
  ["fit - --reference-measure x --no-reference-measure", "is given more than once"],
  ["fit - --mean x=0.5 --slack x=1 --slack x=2", '--slack names "x" twice'],
  ["fit - --mean x=0.5 --reference-measure x", "--reference-measure needs reference rows"],
  ["market - --side-column x", "--side-column applies to the trades"],
])("rejects %s", async (line, message) => {
  expect(await runExpectingError(splitArgs(line), TABLE)).toContain(message);
});

test("a value after = may start with dashes", async () => {
  expect((await runJson(splitArgs("fit - --mean x=0.5 --measure=--y"), TABLE)).before).toEqual([0.75]);
});

test.each([
  ["fit - --mean x=2 --json", "mean-outside-hull", [1]],
  ["fit - --mean z=2 --json", "bad-input", null],
  ["fit - --mean x=0.5 --out --json", "bad-input", null],
  ["fit - --unknown --json", "bad-input", null],
  ["check --runs 0 --json", "bad-input", null],
])("%s prints its error as JSON", async (line, code, direction) => {
  const { status, stdout, stderr } = await runInProcess(splitArgs(line), { stdin: TABLE });
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(JSON.parse(stderr)).toEqual({ code, direction, message: expect.any(String) });
});
