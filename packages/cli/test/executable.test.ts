// The command as it is built, in a process of its own.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { createTemporaryDirectory } from "./support.ts";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const { directory, writeFile, getPath, readFile } = createTemporaryDirectory();
const otherDirectory = createTemporaryDirectory();

function runShell(line: string) {
  const script = `set -o pipefail; gefkit() { "${process.execPath}" dist/cli.js "$@"; }; ${line}`;
  return spawnSync("bash", ["-c", script], { cwd: directory, encoding: "utf8" });
}

beforeAll(() => {
  execFileSync("node_modules/.bin/tsdown", ["--no-dts", "-d", getPath("dist")], { cwd: root, stdio: "pipe" });
  symlinkSync(`${root}/node_modules`, getPath("node_modules"));
  cpSync(`${root}/package.json`, getPath("package.json"));
  writeFile("long.csv", `x\n${"0\n1\n".repeat(20_000)}`);
});

test("fit exits with 0 when its output pipe is closed, and never loads fast-check", () => {
  writeFile(
    "block-import.js",
    `import { registerHooks } from "node:module";
    registerHooks({ resolve: (name, context, next) => next(name === "fast-check" ? "blocked" : name, context) });`,
  );
  const result = runShell(
    "cat long.csv | NODE_OPTIONS=--import=./block-import.js gefkit fit - --mean x=0.7 --json | head -c 11",
  );
  expect(result).toMatchObject({ status: 0, stdout: '{"entropy":', stderr: "" });
});

test("the built library's Hessians are of the user's own Matrix class", () => {
  writeFile(
    "matrix.js",
    `import { Matrix } from "ml-matrix";
     import { shannon } from "gefkit";
     console.log(shannon().hessian([0.5, 0.5]) instanceof Matrix);`,
  );
  expect(runShell(`"${process.execPath}" matrix.js`)).toMatchObject({ status: 0, stdout: "true\n" });
});

test("fit does not overwrite the file that is redirected to standard input", () => {
  writeFile("in.csv", "x\n0\n1\n");
  expect(runShell("gefkit fit - --mean x=0.7 -o in.csv < in.csv")).toMatchObject({
    status: 2,
    stderr: "gefkit: --out in.csv would overwrite the input -; name another file.\n",
  });
  expect(readFile("in.csv")).toBe("x\n0\n1\n");
});

test("check exits with 1 on a module's wrong entropy", () => {
  writeFile(
    "wrong.js",
    `import { shannon } from "gefkit";
     export default { ...shannon(), conjugate: (q) => 1.01 * shannon().conjugate(q) };`,
  );
  const { status, stdout } = runShell("gefkit check conjugate-representation --entropy wrong.js --seed 1");
  expect(stdout).toContain("conjugate-representation fails at");
  expect(status).toBe(1);
});

test("a module that imports gefkit gets the running copy, whether or not another copy is installed", () => {
  const text = 'import { quadratic } from "gefkit"; export default (options = {}) => quadratic(options);';
  for (const name of ["dist", "package.json"])
    cpSync(getPath(name), getPath(`beside/node_modules/gefkit/${name}`), { recursive: true });
  writeFile("beside/package.json", "{}");
  for (const module of [writeFile("beside/mine.mjs", text), otherDirectory.writeFile("mine.mjs", text)]) {
    const { stdout } = runShell(
      `printf 'x\\n0\\n1\\n' | gefkit fit - --mean x=0.75 --scale 3 --entropy ${module} --json`,
    );
    // F = 3 Σp² up to a constant, so θ = 6 (0.75 − 0.25).
    expect(JSON.parse(stdout).theta).toEqual([expect.closeTo(3, 8)]);
  }
});

test.each(["shannon()", "(options) => shannon()"])("a module's %s may not ignore an option", (exported) => {
  writeFile("ignoring.js", `import { shannon } from "gefkit"; export default ${exported};`);
  const { status, stderr } = runShell("gefkit fit long.csv --mean x=0.7 --scale 2 --entropy ignoring.js");
  expect([status, stderr]).toEqual([2, expect.stringContaining("ignoring.js ignores --scale")]);
});

test("the manual's commands print the documented output", () => {
  const manual = readFileSync(`${root}/docs/command-line.md`, "utf8");
  const sessions = [...manual.matchAll(/^```sh\n(.*?)^```\n\n```text\n(.*?)^```/gms)];
  expect(sessions).toHaveLength(4);
  for (const [, commands, stdout] of sessions)
    expect(runShell(commands)).toMatchObject({ status: 0, stdout });
});
