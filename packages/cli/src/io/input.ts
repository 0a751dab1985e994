import { pipeline, Readable } from "node:stream";
import { createInputError, GefError, getErrorMessage } from "@gefkit/numerics";
import { type ByteSource, resizeChunks } from "./byte-source.ts";
import { StreamDecoder } from "./decode.ts";
import { assertDecompressedSize } from "./size-limits.ts";
import { getErrorCode, wrapSystemError } from "./streams.ts";
import { formatRows } from "./typed-rows.ts";

/** The magic number of each binary format, in hexadecimal. */
const SIGNATURES = { gzip: /^1f8b/, xlsx: /^504b0304/, xls: /^d0cf11e0/, Parquet: /^5041523115/ };

type Format = keyof typeof SIGNATURES | "text";

export interface InputOptions {
  readonly encoding?: string;
  readonly decimal?: "point" | "comma";
  readonly worksheet?: string;
}

/** A file of any supported format, as delimited text that can be read more than once. */
export class Input {
  readonly name: string;
  readonly source: ByteSource;
  readonly warnings = new Set<string>();
  /** These three are known once a pass has started. Only xlsx and Parquet files set the delimiter. */
  format: Format = "text";
  isCompressed = false;
  delimiter: string | undefined;
  readonly #options: InputOptions;
  #isEncodingAmbiguous = false;
  #worksheetRows: unknown[][] | undefined;

  constructor(name: string, source: ByteSource, options: InputOptions) {
    this.name = name;
    this.source = source;
    this.#options = options;
  }

  async *readText(isLastPass: boolean): AsyncGenerator<string> {
    try {
      let length = 0;
      for await (const text of this.#convertToText(this.source.readChunks(isLastPass))) {
        length += text.length;
        if (this.isCompressed) assertDecompressedSize(this.name, "bytes", length);
        yield text;
      }
    } catch (error) {
      if (error instanceof GefError || !this.isCompressed)
        throw wrapSystemError(`Cannot read ${this.name}`, error);
      const format = this.format === "text" ? "gzip" : this.format;
      throw createInputError(
        `Cannot read ${this.name} as ${format}: ${getErrorMessage(error).replace(/\.$/, "")}.`,
      );
    }
  }

  /** Warns if `text`, which affects the result, would differ in another code page. */
  checkEncoding(text: string): void {
    if (!this.#isEncodingAmbiguous || !/[^\0-\x7f]/.test(text)) return;
    this.warnings.add(
      `${this.name} was decoded as windows-1252, but its encoding is ambiguous: another code page would change its non-ASCII text. Set it with --encoding.`,
    );
  }

  async *#convertToText(bytes: AsyncGenerator<Buffer>): AsyncGenerator<string> {
    let { format, chunks } = await identifyFormat(bytes);
    this.isCompressed = format !== "text";
    if (format === "gzip") {
      const { createGunzip } = await import("node:zlib");
      // The iteration of the last stream throws any error of the pipeline.
      const decompressed = pipeline(Readable.from(chunks), createGunzip(), () => {});
      ({ format, chunks } = await identifyFormat(resizeChunks(decompressed)));
    }
    this.format = format;
    if (format === "text") return yield* this.#decodeText(chunks);
    if (format === "xls" || format === "gzip")
      throw createInputError(
        `${this.name} is in an unsupported format (xls, encrypted xlsx or nested gzip); save it as CSV.`,
      );

    const buffers: Buffer[] = [];
    let byteCount = 0;
    for await (const chunk of chunks) {
      byteCount += chunk.length;
      assertDecompressedSize(this.name, "bytes", byteCount);
      buffers.push(chunk);
    }
    yield* this.#convertTypedTable(Buffer.concat(buffers.splice(0)));
  }

  async *#decodeText(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
    const { encoding } = this.#options;
    const decoder = new StreamDecoder(encoding);
    try {
      for await (const text of decoder.decodeChunks(chunks)) {
        this.#isEncodingAmbiguous ||= encoding === undefined && decoder.encoding === "windows-1252";
        yield text;
      }
    } catch (error) {
      if (getErrorCode(error) !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
      throw createInputError(
        `${this.name} is not valid ${decoder.encoding}; set --encoding, or save it as "CSV UTF-8".`,
      );
    }
  }

  async *#convertTypedTable(bytes: Buffer): AsyncGenerator<string> {
    // --decimal describes numbers that are stored as text, so the other numbers must use the same mark.
    const [delimiter, decimalMark] = this.#options.decimal === "comma" ? ";," : ",.";
    this.delimiter = delimiter;
    if (this.format === "Parquet") {
      const { readRowGroups } = await import("./parquet.ts");
      // A quoted null is a missing value even in a table of one column, and not an empty row.
      for await (const rows of readRowGroups(this.name, bytes))
        yield* formatRows(rows, { delimiter, decimalMark, nullText: '""' });
      return;
    }
    if (!this.#worksheetRows) {
      const { readWorksheet } = await import("./xlsx.ts");
      const { rows, warning } = await readWorksheet(this.name, bytes, this.#options.worksheet);
      if (warning) this.warnings.add(warning);
      this.#worksheetRows = rows;
    }
    yield* formatRows(this.#worksheetRows, { delimiter, decimalMark, nullText: "" });
  }
}

/** Reads the magic number from the first chunk. The returned `chunks` include that chunk. */
async function identifyFormat(bytes: AsyncGenerator<Buffer>) {
  const first = await bytes.next();
  const prefix = first.done ? "" : first.value.toString("hex", 0, 8);
  const [format] = Object.entries(SIGNATURES).find(([, signature]) => signature.test(prefix)) ?? ["text"];
  async function* replayChunks() {
    await using remaining = bytes;
    if (!first.done) yield first.value;
    yield* remaining;
  }
  return { format: format as Format, chunks: replayChunks() };
}
