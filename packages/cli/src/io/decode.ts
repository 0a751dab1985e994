// Decodes bytes to text. jschardet names the encoding, unless --encoding does.
import { isAscii } from "node:buffer";

/**
 * A short table has too little text to tell code pages apart, so only one is a candidate. "utf-16" requires a
 * byte-order mark: without one, jschardet takes valid UTF-8 that contains a NUL for UTF-16.
 */
const CANDIDATE_ENCODINGS = ["utf-8", "utf-16", "windows-1252"];
const SAMPLE_CHUNK_COUNT = 4;

export function createDecoder(encoding: string | undefined): TextDecoder {
  return new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
}

/** Decodes one pass over a file. A byte-order mark is kept. */
export class StreamDecoder {
  #decoder: TextDecoder | undefined;

  constructor(encoding: string | undefined) {
    if (encoding !== undefined) this.#decoder = createDecoder(encoding);
  }

  /** Undefined while all the text is ASCII. */
  get encoding(): string | undefined {
    return this.#decoder?.encoding;
  }

  /** Leading ASCII says nothing about the encoding, so the detector's sample starts where it ends. */
  async *decodeChunks(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
    const sample: Buffer[] = [];
    for await (const chunk of chunks) {
      if (this.#decoder) yield decodeChunk(this.#decoder, chunk);
      else if (sample.length === 0 && isAscii(chunk)) yield chunk.toString("latin1");
      else if (sample.push(chunk) === SAMPLE_CHUNK_COUNT) yield await this.#decodeSample(sample.splice(0));
    }
    if (sample.length > 0) yield await this.#decodeSample(sample);
    yield this.#decoder?.decode() ?? "";
  }

  async #decodeSample(chunks: readonly Buffer[]): Promise<string> {
    const { detect } = await import("jschardet");
    const sample = Buffer.concat(chunks);
    const start = sample.findIndex((byte) => byte >= 0x80);
    const { encoding } = detect(sample.subarray(start), { detectEncodings: CANDIDATE_ENCODINGS });
    // jschardet has one label for both byte orders, and TextDecoder reads it as little-endian.
    this.#decoder = createDecoder(
      encoding === "UTF-16" && sample[0] === 0xfe ? "utf-16be" : (encoding ?? undefined),
    );
    return decodeChunk(this.#decoder, sample);
  }
}

/** In UTF-8 no character is incomplete after an ASCII byte, and without `stream` the decoder is much faster. */
function decodeChunk(decoder: TextDecoder, chunk: Buffer): string {
  return decoder.decode(chunk, { stream: decoder.encoding !== "utf-8" || chunk[chunk.length - 1] >= 0x80 });
}
