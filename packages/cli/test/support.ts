import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import { runCommand } from "@gefkit/cli";
import { afterAll, expect } from "vitest";

type Stdin = string | Iterable<Uint8Array>;

export async function runInProcess(
  args: readonly string[],
  { stdin = "", isTTY }: { stdin?: Stdin; isTTY?: boolean } = {},
) {
  const output = { stdout: "", stderr: "" };
  const createStream = (name: keyof typeof output) => {
    const write = (chunk: Buffer, _: string, callback: () => void) => {
      output[name] += chunk;
      callback();
    };
    return Object.assign(new Writable({ write }), { isTTY });
  };
  const status = await runCommand(args, {
    stdin: Readable.from(typeof stdin === "string" ? [Buffer.from(stdin)] : stdin),
    stdout: createStream("stdout"),
    stderr: createStream("stderr"),
  });
  return { status, ...output };
}

/** Returns the parsed result. Standard error must be empty, or contain `warning`. */
export async function runJson(args: readonly string[], stdin?: Stdin, warning?: string) {
  const { status, stdout, stderr } = await runInProcess([...args, "--json"], { stdin });
  expect({ status, stderr }).toEqual({ status: 0, stderr: warning ? expect.stringContaining(warning) : "" });
  return JSON.parse(stdout);
}

/** Returns the error message, which must be one line, with exit status 2 and no other output. */
export async function runExpectingError(args: readonly string[], stdin?: Stdin): Promise<string> {
  const { status, stdout, stderr } = await runInProcess(args, { stdin });
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^gefkit: \P{Cc}+\n$/u);
  return stderr;
}

/** The directory is removed after the test file has run. */
export function createTemporaryDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "gefkit-cli-"));
  afterAll(() => rmSync(directory, { recursive: true }));
  const getPath = (name: string) => join(directory, name);
  return {
    directory,
    getPath,
    readFile: (name: string) => readFileSync(getPath(name), "utf8"),
    writeFile(name: string, content: string | Uint8Array): string {
      writeFileSync(getPath(name), content);
      return getPath(name);
    },
  };
}

export const getFixturePath = (name: string) => join(import.meta.dirname, "fixtures", name);

export const splitArgs = (line: string) => line.split(" ");

export const expectCloseToEach = (values: readonly number[], digits = 8) =>
  values.map((x) => expect.closeTo(x, digits));
