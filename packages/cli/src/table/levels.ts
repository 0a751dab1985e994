import { createInputError, formatList, formatValue } from "@gefkit/numerics";
import { foldCase, normalizeName } from "./names.ts";
import { isMissing, parseNumber } from "./numbers.ts";
import { isBlank, type Row } from "./rows.ts";
import type { TableReader } from "./table-reader.ts";

const MAX_CACHED_CELLS = 10_000;
/** A longer code may not survive conversion to a double. */
const MAX_NUMERIC_LENGTH = 15;

/** Gives 1, 1.0, 1,0 and TRUE one spelling. Codes such as 007 or 1e3 are unchanged. */
function toCanonicalValue(cell: string): string {
  const text = normalizeName(cell);
  const isCode = text.length > MAX_NUMERIC_LENGTH || /^0\d|\de/i.test(text);
  const value = isCode ? Number.NaN : parseNumber(text, /,\d{3}|\./.test(text) ? "." : ",");
  return Number.isNaN(value) ? text : String(value);
}

/** Spellings with the same key may denote the same level. */
function toKey(spelling: string): string {
  return foldCase(spelling).replace(/\.$/, "");
}

interface Level {
  readonly name: string;
  firstMatch?: { readonly spelling: string; readonly rowNumber: number };
}

/**
 * Maps the cells of a categorical column to level indices. A quoted cell is matched as text, and an unquoted one
 * by value. Two spellings of one level, such as "Black" and "black", are an error.
 */
export class LevelEncoder {
  readonly #table: TableReader;
  readonly #column: number;
  readonly #levels: Level[] = [];
  readonly #indexByText = new Map<string, number>();
  readonly #indicesByValue = new Map<string, number[]>();
  readonly #quotedCache = new Map<string, number>();
  readonly #unquotedCache = new Map<string, number>();
  #hasOptionalQuotes = false;
  #firstUnquotedNa: Row | undefined;

  constructor(table: TableReader, column: number) {
    this.#table = table;
    this.#column = column;
  }

  getName(index: number): string {
    return this.#levels[index].name;
  }

  /** Returns the level's index. */
  addLevel(name: string): number {
    return this.#indexByText.getOrInsertComputed(toKey(name), () => {
      const index = this.#levels.push({ name: normalizeName(name) }) - 1;
      this.#indicesByValue.getOrInsert(toKey(toCanonicalValue(name)), []).push(index);
      return index;
    });
  }

  /** Returns the index of the row's level. An unknown level gives -1, unless `addsUnknown`. */
  encodeRow(row: Row, addsUnknown = false): number {
    const cell = row.cells[this.#column];
    const isQuoted = this.#table.isQuoted(row, this.#column);
    const cache = isQuoted ? this.#quotedCache : this.#unquotedCache;
    const cached = cache.get(cell);
    if (cached !== undefined) return cached;
    const index = this.#matchCell(row, isQuoted, addsUnknown);
    if (cache.size < MAX_CACHED_CELLS) cache.set(cell, index);
    return index;
  }

  /** Throws if no row had the level, which is then probably misspelt. `condition` follows "no row". */
  assertMatched(index: number, condition = ""): void {
    const { name, firstMatch } = this.#levels[index];
    if (firstMatch) return;
    const spellings = new Set([
      ...this.#quotedCache.keys().map(normalizeName),
      ...this.#unquotedCache.keys().map(toCanonicalValue),
    ]);
    const location = `${this.#table.name}, column ${formatValue(this.#table.layout.names[this.#column])}`;
    throw createInputError(
      `${location}: no row${condition} has ${formatValue(name)}; the levels are ${formatList([...spellings])}.`,
    );
  }

  #matchCell(row: Row, isQuoted: boolean, addsUnknown: boolean): number {
    const [table, column] = [this.#table, this.#column];
    const cell = row.cells[column];
    const spelling = isQuoted ? normalizeName(cell) : toCanonicalValue(cell);
    const key = toKey(spelling);
    const [match, otherMatch] = isQuoted
      ? [this.#indexByText.get(key)]
      : (this.#indicesByValue.get(key) ?? []);

    // An unquoted NA is a level (North America) only on request, and only if the column's text is not quoted.
    const isUnquotedNa = !isQuoted && isMissing(cell);
    if (isBlank(cell) || (isUnquotedNa && match === undefined)) throw table.createMissingError(row, column);
    if (isUnquotedNa) this.#firstUnquotedNa ??= row;
    this.#hasOptionalQuotes ||= isQuoted && /^\w+$/.test(cell);
    if (this.#hasOptionalQuotes && this.#firstUnquotedNa)
      throw table.createMissingError(this.#firstUnquotedNa, column);

    if (match !== undefined && otherMatch !== undefined) {
      const names = [match, otherMatch].map((index) => formatValue(this.getName(index))).join(" and ");
      throw table.createError(
        row,
        `the unquoted number ${cell} matches both levels ${names}; quote it`,
        column,
      );
    }
    if (match === undefined && !addsUnknown) return -1;
    const index = match ?? this.addLevel(spelling);
    const level = this.#levels[index];
    table.input.checkEncoding(cell);
    level.firstMatch ??= { spelling, rowNumber: row.number };
    if (level.firstMatch.spelling === spelling) return index;
    const other = `${formatValue(level.firstMatch.spelling)} in row ${level.firstMatch.rowNumber}`;
    const reason = `${formatValue(spelling)} may be the same level as ${other}; use one spelling, or distinct names`;
    throw table.createError(row, reason, column);
  }
}
