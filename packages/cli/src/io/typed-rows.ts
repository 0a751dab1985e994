// Formats the typed cells of xlsx and Parquet files as CSV, so that one reader serves every format.

const CHUNK_LENGTH = 2 ** 14;

export interface CsvDialect {
  readonly delimiter: string;
  readonly decimalMark: string;
  readonly nullText: string;
}

/** Text is quoted and numbers are not, so that a cell keeps its type. */
export function* formatRows(rows: Iterable<readonly unknown[]>, dialect: CsvDialect): Generator<string> {
  let chunk = "";
  for (const row of rows) {
    chunk += `${row.map((value) => formatCell(value, dialect)).join(dialect.delimiter)}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

function formatCell(value: unknown, { decimalMark, nullText }: CsvDialect): string {
  if (typeof value === "number") return String(value).replace(".", decimalMark);
  if (value === null || value === undefined) return nullText;
  if (typeof value === "bigint" || typeof value === "boolean") return String(value).toUpperCase();
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? nullText;
  const text =
    typeof value === "string"
      ? value
      : JSON.stringify(value, (_, item) => (typeof item === "bigint" ? String(item) : item));
  return `"${text.replaceAll('"', '""')}"`;
}
