import { accessSync, type BigIntStats, constants, existsSync, fstatSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { createInputError } from "@gefkit/numerics";
import { ByteSource } from "./byte-source.ts";
import { escapeControls } from "./format.ts";
import { Input, type InputOptions } from "./input.ts";
import { ProgressLine } from "./progress.ts";
import { type StandardStreams, type TextChunks, wrapSystemError, writeChunks } from "./streams.ts";

export interface OutputOptions {
  readonly out?: string;
  readonly outColumn: string;
  readonly json?: boolean;
}

/** The inputs and outputs of one invocation. The path "-" is a standard stream. */
export class Session {
  readonly progress: ProgressLine;
  readonly inputs: Input[] = [];
  /** The exit status, if no error is thrown. */
  exitStatus = 0;
  readonly #streams: StandardStreams;
  #isStdinOpen = false;
  #resultStream: "stdout" | "stderr" = "stdout";

  constructor(streams: StandardStreams) {
    this.#streams = streams;
    this.progress = new ProgressLine(streams.stderr);
  }

  openInput(name: string, options: InputOptions): Input {
    const isStdin = name === "-";
    if (isStdin && this.#isStdinOpen) throw createInputError('Only one file can be "-", the standard input.');
    this.#isStdinOpen ||= isStdin;
    const { path, worksheet } = parseInputName(name);
    const stream = isStdin ? this.#streams.stdin : undefined;
    const source = withErrorContext(`Cannot read ${path}`, () => new ByteSource(path, stream));
    const input = new Input(isStdin ? "standard input" : name, source, { ...options, worksheet });
    this.inputs.push(input);
    return input;
  }

  getWarnings(): string[] {
    return this.inputs.flatMap(({ warnings }) => [...warnings]);
  }

  /** Throws, before any work is done, if --out is not writable or is the same file as an input. */
  prepareOutput({ out, json }: OutputOptions, inputNames: readonly (string | undefined)[]): void {
    if (out === undefined) return;
    if (out === "-" && json)
      throw createInputError("--json and --out - both need standard output; give --out a file.");
    if (out === "-") this.#resultStream = "stderr";
    if (/\.(xlsx?|parquet|gz)$/i.test(out))
      throw createInputError(
        `--out ${out} has the extension of a binary format, but the output is CSV; use .csv.`,
      );
    const output = withErrorContext(`Cannot write ${out}`, () => {
      if (out !== "-" && !statSync(out, { throwIfNoEntry: false })) accessSync(dirname(out), constants.W_OK);
      return getStats(out, this.#streams.stdout.fd);
    });
    if (output?.isDirectory()) throw createInputError(`--out ${out} is a directory; name a file.`);
    if (!output?.isFile()) return;
    for (const { path } of inputNames.filter((name) => name !== undefined).map(parseInputName)) {
      const input = withErrorContext(`Cannot read ${path}`, () => getStats(path, this.#streams.stdin.fd));
      if (input?.dev === output.dev && input.ino === output.ino)
        throw createInputError(`--out ${out} would overwrite the input ${path}; name another file.`);
    }
  }

  async writeRows(out: string, chunks: TextChunks): Promise<void> {
    if (out === "-") return writeChunks(this.#streams.stdout, this.#escapeForTerminal(chunks));
    const { writeFileAtomically } = await import("./atomic-write.ts");
    await writeFileAtomically(out, chunks).catch((error) => {
      throw wrapSystemError(`Cannot write ${out}`, error);
    });
  }

  /** Writes to standard output or, with `--out -`, to standard error. */
  printResult(chunks: TextChunks): Promise<void> {
    this.progress.clearText();
    return writeChunks(this.#streams[this.#resultStream], chunks);
  }

  async *#escapeForTerminal(chunks: TextChunks): AsyncGenerator<string> {
    const { isTTY } = this.#streams.stdout;
    for await (const chunk of chunks) {
      if (isTTY) this.progress.clearText();
      yield isTTY ? chunk.replace(/[^\t\r\n]+|\r(?!\n)/g, escapeControls) : chunk;
    }
  }
}

/** Splits FILE.xlsx#WORKSHEET, unless a file has that whole name. */
function parseInputName(name: string): { path: string; worksheet?: string } {
  const match = /^(.*?\.xls[xm])#(.+)$/i.exec(name);
  return match && !existsSync(name) ? { path: match[1], worksheet: match[2] } : { path: name };
}

function getStats(path: string, fd: number | undefined): BigIntStats | undefined {
  if (path !== "-") return statSync(path, { bigint: true, throwIfNoEntry: false });
  return fd === undefined ? undefined : fstatSync(fd, { bigint: true });
}

function withErrorContext<Result>(context: string, callback: () => Result): Result {
  try {
    return callback();
  } catch (error) {
    throw wrapSystemError(context, error);
  }
}
