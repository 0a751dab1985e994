import { formatValue } from "@gefkit/numerics";
import { type DecimalMark, parseNumber, parsePlainNumber } from "./numbers.ts";
import type { Row } from "./rows.ts";

const MARK_NAMES = { ".": "point", ",": "comma" } as const;

interface CellLocation {
  readonly cell: string;
  readonly rowNumber: number;
  readonly column: number;
}

interface MarkConflict extends CellLocation {
  readonly reason: string;
}

/**
 * Parses the numbers of one file, and infers its decimal mark from them. An ambiguous cell such as 1,234 is
 * parsed as a decimal, and `getMarkConflict` reports afterwards if the other cells did not confirm that.
 */
export class NumberParser {
  readonly #explicitMark: DecimalMark | undefined;
  readonly #defaultMark: DecimalMark | undefined;
  #firstUnambiguous: (CellLocation & { mark: DecimalMark }) | undefined;
  readonly #firstAmbiguous = new Map<DecimalMark, CellLocation>();
  #conflict: MarkConflict | undefined;
  #markCode: number;

  /** `defaultMark` applies if no cell determines the mark. */
  constructor(explicitMark: DecimalMark | undefined, defaultMark: DecimalMark | undefined) {
    this.#explicitMark = explicitMark;
    this.#defaultMark = defaultMark;
    this.#markCode = explicitMark?.charCodeAt(0) ?? -1;
  }

  get mark(): DecimalMark | undefined {
    return this.#explicitMark ?? this.#firstUnambiguous?.mark;
  }

  /** Returns NaN if the cell is not a number. */
  parseCell(row: Row, column: number): number {
    const cell = row.cells[column];
    const value = parsePlainNumber(cell, this.#markCode);
    return Number.isNaN(value) ? this.#parseFormatted({ cell, rowNumber: row.number, column }) : value;
  }

  getMarkConflict(): MarkConflict | undefined {
    const mark = this.mark ?? this.#defaultMark;
    const [, ambiguous] = [...this.#firstAmbiguous].find(([assumedMark]) => assumedMark !== mark) ?? [];
    if (this.#conflict || !ambiguous) return this.#conflict;
    const values = [parseNumber(ambiguous.cell, "."), parseNumber(ambiguous.cell, ",")].join(" or ");
    return { ...ambiguous, reason: `could be ${values}; set --decimal point or --decimal comma` };
  }

  #parseFormatted(location: CellLocation): number {
    const { cell } = location;
    const trimmedValue = parsePlainNumber(cell.trim(), this.#markCode);
    if (!Number.isNaN(trimmedValue)) return trimmedValue;
    if (this.#explicitMark) return parseNumber(cell, this.#explicitMark);

    const [pointValue, commaValue] = [parseNumber(cell, "."), parseNumber(cell, ",")];
    if (Object.is(pointValue, commaValue)) return pointValue;
    if (Number.isNaN(pointValue) || Number.isNaN(commaValue)) {
      this.#recordMark(Number.isNaN(commaValue) ? "." : ",", location);
      return Number.isNaN(commaValue) ? pointValue : commaValue;
    }
    const mark = cell.includes(".") ? "." : ",";
    if (!this.#firstAmbiguous.has(mark)) this.#firstAmbiguous.set(mark, location);
    return mark === "." ? pointValue : commaValue;
  }

  #recordMark(mark: DecimalMark, location: CellLocation): void {
    this.#firstUnambiguous ??= { ...location, mark };
    const first = this.#firstUnambiguous;
    this.#markCode = first.mark.charCodeAt(0);
    if (mark === first.mark) return;
    const other = `${formatValue(first.cell)} in row ${first.rowNumber} implies a ${MARK_NAMES[first.mark]}`;
    this.#conflict ??= {
      ...location,
      reason: `implies a decimal ${MARK_NAMES[mark]}, but ${other}; use one mark throughout`,
    };
  }
}
