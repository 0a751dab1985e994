import { inspect } from "node:util";
import { burg } from "gefkit";
import { checkAll, results } from "gefkit/theorems";
import { describe, expect, test } from "vitest";
import { createTemporaryDirectory, runExpectingError, runInProcess, runJson, splitArgs } from "./support.ts";

const { writeFile } = createTemporaryDirectory();

describe("check", () => {
  test("prints a verdict for each result named, with progress on a terminal only", async () => {
    const args = splitArgs("check divergence-duality valid-cost --entropy tsallis:1.5 --runs 20 --seed 1");
    const piped = await runInProcess(args);
    expect(piped).toMatchObject({ status: 0, stderr: "" });
    expect(piped.stdout).toMatch(
      /^divergence-duality: holds\n.*tsallis\(1.5\).*cases +20,.*seed +1\n\nvalid-cost: holds\n/s,
    );
    expect((await runInProcess(args, { isTTY: true })).stderr).toContain(
      "Checking 1 of 2: divergence-duality",
    );
  });

  test("runs every result that it lists, if none is named", async () => {
    const getIds = (list: readonly { id: string }[]) => list.map(({ id }) => id);
    expect(getIds(await runJson(splitArgs("check --list")))).toEqual(getIds(results));
    expect(getIds(await runJson(splitArgs("check --entropy quadratic --runs 1 --seed 1")))).toEqual(
      getIds(results),
    );
  });

  test("prints the library's table, if none is named", async () => {
    const { stdout } = await runInProcess(splitArgs("check --entropy burg --runs 1 --seed 1"));
    expect(stdout).toBe(`${inspect(checkAll(burg(), { runs: 1, seed: 1 }))}\n`);
  });

  test("imports a module's entropy", async () => {
    const module = writeFile("quartic.mjs", "export default { f: (u) => u ** 4 };");
    const reports = await runJson([
      "check",
      "divergence-duality",
      "--entropy",
      module,
      ...splitArgs("--runs 3 --seed 1"),
    ]);
    expect(reports).toMatchObject([{ id: "divergence-duality", verdict: "holds", runs: 3, seed: 1 }]);
  });

  test.each([
    [["no-such-result"], "names no result"],
    [["--runs", "0"], "--runs is 0"],
    [["--entropy", "tsallis:-1"], "above 0"],
    [["--entropy", writeFile("throws.mjs", 'throw new Error("first\\nsecond");')], "first second"],
    [["--entropy", writeFile("number.mjs", "export default 3;")], "exports 3; its default export must be"],
    [["--entropy", writeFile("named.mjs", "export const mine = 3;")], "has no default export"],
  ])("rejects %j", async (args, message) => {
    expect(await runExpectingError(["check", ...args])).toContain(message);
  });
});

test.each(["", "fit ", "market ", "check "])("gefkit %s--help has examples", async (command) => {
  const { status, stdout } = await runInProcess(splitArgs(`${command}--help`));
  expect(status).toBe(0);
  expect(stdout).toContain(`Examples:\n  gefkit ${command}`);
});
