// Terms, such as age and race:black, and conditions, such as treat=0, as functions of a row.
import { createInputError } from "@gefkit/numerics";
import { parseAssignment } from "../arguments.ts";
import { LevelEncoder } from "../table/levels.ts";
import type { Row } from "../table/rows.ts";
import type { TableReader } from "../table/table-reader.ts";

/** The possible column names in a term: the whole term, then the prefix before each colon. */
export function listColumnNames(term: string): string[] {
  return [term, ...term.matchAll(/:/g).map(({ index }) => term.slice(0, index))];
}

export function findColumnName(table: TableReader, term: string): string | undefined {
  return listColumnNames(term).find((name) => table.findColumns(name).length > 0);
}

export function resolveTerm(table: TableReader, term: string): { column: number; level?: string } {
  const name = findColumnName(table, term) ?? term.split(":")[0];
  return { column: table.getColumn(name), level: name === term ? undefined : term.slice(name.length + 1) };
}

interface Term {
  readonly column: number;
  /** Undefined for a numeric term. */
  readonly encoder: LevelEncoder | undefined;
  readonly levelIndex: number;
  readonly suggestion: string | undefined;
}

/** Evaluates terms on a row: a column's number, or the indicator of a level. */
export class TermEvaluator {
  readonly terms: readonly Term[];
  readonly #table: TableReader;

  constructor(table: TableReader, names: readonly string[]) {
    const encoders = new Map<number, LevelEncoder>();
    this.#table = table;
    this.terms = names.map((name) => {
      const { column, level } = resolveTerm(table, name);
      if (level === undefined) {
        const isText = table.isTextColumn(column);
        const suggestion = isText ? `for a text column, name a level, as in ${name}:LEVEL` : undefined;
        return { column, encoder: undefined, levelIndex: -1, suggestion };
      }
      const encoder = encoders.getOrInsertComputed(column, () => new LevelEncoder(table, column));
      return { column, encoder, levelIndex: encoder.addLevel(level), suggestion: undefined };
    });
  }

  evaluateTerm(row: Row, index: number): number {
    const { column, encoder, levelIndex, suggestion } = this.terms[index];
    if (encoder) return Number(encoder.encodeRow(row) === levelIndex);
    return this.#table.readNumber(row, column, suggestion);
  }

  assertMatched(index: number, filter: RowFilter): void {
    const { encoder, levelIndex } = this.terms[index];
    encoder?.assertMatched(levelIndex, filter.description);
  }
}

/** Selects the rows that satisfy every COLUMN=VALUE of an option. */
export class RowFilter {
  /** The clause that follows "no row" in an error message. */
  readonly description: string;
  readonly #table: TableReader;
  readonly #encoders: LevelEncoder[];

  constructor(table: TableReader, option: string, conditions: readonly string[] = []) {
    const optionText = conditions.map((condition) => `${option} ${condition}`).join(" ");
    this.description = optionText && ` that satisfies ${optionText}`;
    this.#table = table;
    this.#encoders = conditions.map((condition) => {
      const [name, value] = parseAssignment(option, condition);
      const encoder = new LevelEncoder(table, table.getColumn(name));
      encoder.addLevel(value);
      return encoder;
    });
  }

  readonly isSelected = (row: Row): boolean =>
    this.#encoders.every((encoder) => encoder.encodeRow(row) === 0);

  /** Visits the selected rows and returns their number. Throws if there are none. */
  async forEachRow(visit: (row: Row) => void): Promise<number> {
    let selectedCount = 0;
    const rowCount = await this.#table.forEachRow((row) => {
      selectedCount++;
      visit(row);
    }, this.isSelected);
    if (rowCount === 0) throw this.#table.createNoRowsError();
    if (selectedCount > 0) return selectedCount;
    this.#encoders[0].assertMatched(0);
    throw createInputError(`${this.#table.name} has no row${this.description}.`);
  }
}
