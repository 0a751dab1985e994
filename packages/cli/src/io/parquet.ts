import { brotliDecompressSync, gunzipSync, zstdDecompressSync } from "node:zlib";
import { type ColumnData, type Compressors, parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { assertDecompressedSize } from "./size-limits.ts";

/** pandas stores an unnamed index as the last column. In its CSV files, that is the first, with an empty name. */
const PANDAS_INDEX = "__index_level_0__";
/** hyparquet has Snappy built in. */
const compressors: Compressors = {
  BROTLI: (page, maxOutputLength) => brotliDecompressSync(page, { maxOutputLength }),
  GZIP: (page, maxOutputLength) => gunzipSync(page, { maxOutputLength }),
  ZSTD: (page, maxOutputLength) => zstdDecompressSync(page, { maxOutputLength }),
};

/** Yields the header, and then the rows of one row group at a time. */
export async function* readRowGroups(fileName: string, bytes: Buffer): AsyncGenerator<Iterable<unknown[]>> {
  const file = {
    byteLength: bytes.length,
    slice: (start: number, end?: number) => new Uint8Array(bytes.subarray(start, end)).buffer,
  };
  const metadata = parquetMetadata(bytes);
  const names = parquetSchema(metadata)
    .children.map(({ element }) => element.name)
    .sort((a, b) => Number(b === PANDAS_INDEX) - Number(a === PANDAS_INDEX));
  assertDecompressedSize(fileName, "rows", Number(metadata.num_rows));
  assertDecompressedSize(fileName, "cells", Number(metadata.num_rows) * names.length);
  for (const group of metadata.row_groups)
    assertDecompressedSize(fileName, "bytes in a row group", Number(group.total_byte_size));

  yield [names.map((name) => (name === PANDAS_INDEX ? "" : name))];
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    const chunks: ColumnData[] = [];
    await parquetRead({
      file,
      metadata,
      compressors,
      rowStart,
      rowEnd,
      onChunk: (chunk) => chunks.push(chunk),
    });
    chunks.sort((a, b) => a.rowStart - b.rowStart);
    const columns = names.map((name) =>
      chunks
        .filter(({ columnName }) => columnName === name)
        .values()
        .flatMap(({ columnData }) => columnData as Iterable<unknown>),
    );
    yield transposeColumns(columns, rowEnd - rowStart);
    rowStart = rowEnd;
  }
}

function* transposeColumns(columns: readonly Iterator<unknown>[], rowCount: number): Generator<unknown[]> {
  for (let i = 0; i < rowCount; i++) yield columns.map((column) => column.next().value);
}
