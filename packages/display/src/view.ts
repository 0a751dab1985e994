/** The display model of a value: a title, named scalar facts, and tables whose rows are evaluated lazily. */
export interface View {
  readonly title?: string;
  /** A fact that is undefined is omitted. */
  readonly facts?: Readonly<Record<string, unknown>>;
  readonly tables?: readonly TableView[];
}

export interface TableView {
  readonly columns: readonly string[];
  readonly length: number;
  row(index: number): readonly unknown[];
  /** If given, a truncated table shows its rows of largest mass instead of its first and last rows. */
  readonly masses?: Float64Array;
  /** Disables truncation. */
  readonly isWhole?: boolean;
}

/** A table with a column of names and one column per vector. Null and undefined vectors are omitted. */
export function tabulateColumns(
  heading: string,
  getName: (index: number) => unknown,
  vectors: Readonly<Record<string, ArrayLike<unknown> | null | undefined>>,
): TableView {
  const present = Object.entries(vectors).flatMap(([name, vector]) => (vector ? [{ name, vector }] : []));
  return {
    columns: [heading, ...present.map(({ name }) => name)],
    length: present[0]?.vector.length ?? 0,
    row: (i) => [getName(i), ...present.map(({ vector }) => vector[i])],
  };
}

/** A table of records, with one column per key that occurs in any of them. */
export function tabulateRows(rows: readonly object[]): TableView {
  const keys = new Set<string>();
  for (const row of rows) for (const key of Object.keys(row)) keys.add(key);
  const columns = [...keys];
  const getCell = (row: object, key: string) => (Object.hasOwn(row, key) ? Reflect.get(row, key) : undefined);
  return { columns, length: rows.length, row: (i) => columns.map((key) => getCell(rows[i], key)) };
}
