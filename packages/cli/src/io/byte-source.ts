import { closeSync, createReadStream, openSync, readSync, type Stats, statSync } from "node:fs";
import { createInputError } from "@gefkit/numerics";

const CHUNK_BYTES = 2 ** 14;

/** A file or a pipe that can be read from its start more than once. */
export class ByteSource {
  /** The fraction of a regular file that the current pass has read. */
  fractionRead: number | undefined;
  readonly #path: string;
  readonly #stats: Stats | undefined;
  #pipe: AsyncIterator<Uint8Array> | undefined;
  readonly #pipeReads: (Promise<IteratorResult<Uint8Array>> | undefined)[] = [];

  /** `stream`, if given, is read instead of `path`. */
  constructor(path: string, stream?: AsyncIterable<Uint8Array>) {
    this.#path = path;
    this.#pipe = stream?.[Symbol.asyncIterator]();
    const stats = stream ? undefined : statSync(path);
    if (stats?.isFile()) this.#stats = stats;
  }

  /** A pipe's bytes are buffered for later passes, unless `isLastPass`. */
  readChunks(isLastPass: boolean): AsyncGenerator<Buffer> {
    return this.#stats ? this.#readFile(this.#stats) : resizeChunks(this.#readPipe(isLastPass));
  }

  async *#readFile({ size, mtimeMs }: Stats): AsyncGenerator<Buffer> {
    const fd = openSync(this.#path, "r");
    let totalBytes = 0;
    try {
      while (true) {
        const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
        const byteCount = readSync(fd, chunk);
        if (byteCount === 0) break;
        totalBytes += byteCount;
        this.fractionRead = totalBytes / size;
        yield chunk.subarray(0, byteCount);
      }
    } finally {
      closeSync(fd);
    }
    if (totalBytes !== size || statSync(this.#path).mtimeMs !== mtimeMs)
      throw createInputError(`${this.#path} changed while it was being read; run the command again.`);
  }

  /** Buffers promises, not chunks: a pass that stops early may leave a read pending. */
  async *#readPipe(isLastPass: boolean): AsyncGenerator<Uint8Array> {
    this.#pipe ??= createReadStream(this.#path)[Symbol.asyncIterator]();
    for (let index = 0; ; index++) {
      const read = this.#pipeReads[index] ?? this.#pipe.next();
      this.#pipeReads[index] = isLastPass ? undefined : read;
      const { done, value } = await read;
      if (done) return;
      yield value;
    }
  }
}

/** Every chunk but the last has CHUNK_BYTES, so that no result depends on how a stream was buffered. */
export async function* resizeChunks(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let pending = Buffer.alloc(0);
  for await (const chunk of chunks) {
    pending = Buffer.concat([pending, chunk]);
    for (; pending.length >= CHUNK_BYTES; pending = pending.subarray(CHUNK_BYTES))
      yield pending.subarray(0, CHUNK_BYTES);
  }
  if (pending.length > 0) yield pending;
}
