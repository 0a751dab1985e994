import { sum } from "@gefkit/numerics";
import { computeRoundingError } from "../rounding.ts";
import type { Layout } from "./layout.ts";
import { isNumeric, parseNumber } from "./numbers.ts";
import { isBlank, type Row } from "./rows.ts";

const TOTAL_LABEL = /^\s*((grand |sub-?)?total(s|e)?|sum(me)?|gesamt)\s*:?\s*$/i;
/** Without a label, a row can equal the sum of fewer rows by chance. */
const MIN_UNLABELLED_ADDENDS = 3;

/**
 * Whether a row is a spreadsheet's row of totals. A label such as "Total" can also be data, so the sums are
 * verified if all the preceding rows are in the sample. Otherwise the label must not occur in the sample.
 */
export function isTotalsRow({ sample }: Layout, row: Row): boolean {
  const { cells } = row;
  const labelColumn = cells.findIndex((cell) => !isBlank(cell) && !isNumeric(cell));
  const isLabelled = labelColumn >= 0 && TOTAL_LABEL.test(cells[labelColumn]);
  if (!isLabelled && (labelColumn >= 0 || !isBlank(cells[0]))) return false;
  const preceding = sample.filter(({ number }) => number < row.number);
  const column = Math.max(labelColumn, 0);
  if (preceding.length < 2 || preceding.some((other) => other.cells[column] === cells[column])) return false;
  const numericColumns = [...cells.keys()].filter((j) => isNumeric(cells[j]));
  if (preceding.length === sample.length) return isLabelled && numericColumns.length > 0;

  const isColumnSum = (j: number) =>
    ([".", ","] as const).some((mark) => {
      const texts = [cells[j], ...preceding.map((other) => other.cells[j] ?? "")];
      const values = Float64Array.from(texts, (text) => parseNumber(text, mark));
      // Integers are taken as exact.
      const errors = values.map((value, i) =>
        texts[i].includes(mark)
          ? computeRoundingError(texts[i], value) + Math.abs(value) * Number.EPSILON
          : 0,
      );
      return values[0] !== 0 && Math.abs(sum(values.subarray(1)) - values[0]) <= sum(errors);
    });
  if (isLabelled) return numericColumns.some(isColumnSum);
  return preceding.length >= MIN_UNLABELLED_ADDENDS && numericColumns.every(isColumnSum);
}
