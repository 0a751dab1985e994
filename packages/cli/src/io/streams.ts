import type { Writable } from "node:stream";
import { createInputError } from "@gefkit/numerics";

export type OutputStream = Writable & { readonly fd?: number; readonly isTTY?: boolean };

/** `process`, or a test double. */
export interface StandardStreams {
  readonly stdin: AsyncIterable<Uint8Array> & { readonly fd?: number };
  readonly stdout: OutputStream;
  readonly stderr: OutputStream;
}

export type TextChunks = Iterable<string> | AsyncIterable<string>;

/** Writes with backpressure, and returns without an error if the reader closes the pipe, as `head` does. */
export async function writeChunks(stream: OutputStream, chunks: TextChunks): Promise<void> {
  for await (const chunk of chunks) {
    const error = await new Promise((resolve) => stream.write(chunk, resolve));
    if (getErrorCode(error) === "EPIPE") return;
    if (error) throw wrapSystemError("Cannot write the output", error);
  }
}

export function getErrorCode(error: unknown): unknown {
  return error instanceof Error && "code" in error ? error.code : undefined;
}

/** Keeps the description in "ENOENT: no such file or directory, open 'x'". Other errors are returned unchanged. */
export function wrapSystemError(context: string, error: unknown): unknown {
  if (!(error instanceof Error && "errno" in error)) return error;
  return createInputError(`${context}: ${/^\w+: ([^,]+)/.exec(error.message)?.[1] ?? error.message}.`);
}
