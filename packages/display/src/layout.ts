// Truncates and formats a view, for both the HTML and the text renderer.
import { formatCell, formatCount } from "./format.ts";
import type { TableView, View } from "./view.ts";

const MAX_ROWS = 40;
const TRUNCATED_ROWS = 12;
const MAX_TEXT_LENGTH = 400;

export interface Grid {
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** Columns of numbers are right-aligned. */
  readonly isNumeric: readonly boolean[];
  /** Describes the truncation, if any. */
  readonly note: string | undefined;
}

export interface Layout {
  readonly title: string;
  readonly facts: readonly (readonly [string, string])[];
  readonly grids: readonly Grid[];
}

export function computeLayout({ title, facts = {}, tables = [] }: View): Layout {
  return {
    title: formatCell(title, 200),
    facts: Object.entries(facts).flatMap(([name, fact]) =>
      fact === undefined ? [] : [[formatCell(name), formatCell(fact, MAX_TEXT_LENGTH)] as const],
    ),
    grids: tables.filter(({ length }) => length > 0).map(createGrid),
  };
}

function createGrid(table: TableView): Grid {
  const { indices, note } = selectRows(table);
  const cells = indices.map((i) => (i < 0 ? undefined : table.row(i)));
  // A bundle or a list is already truncated to MAX_ENTRIES, so it gets the wider limit.
  const formatEntry = (cell: unknown) =>
    formatCell(cell, table.isWhole || typeof cell === "object" ? MAX_TEXT_LENGTH : undefined);
  return {
    header: table.columns.map((column) => formatCell(column)),
    rows: cells.map((row) => table.columns.map((_, j) => (row ? formatEntry(row[j]) : "⋮"))),
    isNumeric: table.columns.map((_, j) => cells.every((row) => typeof (row?.[j] ?? 0) === "number")),
    note,
  };
}

/** The indices of the rows to show, with −1 for an ellipsis row. */
function selectRows({ length, masses, isWhole }: TableView): { indices: number[]; note?: string } {
  const createRange = (start: number, count: number) => Array.from({ length: count }, (_, i) => start + i);
  if (isWhole || length <= MAX_ROWS) return { indices: createRange(0, length) };
  if (!masses) {
    const half = TRUNCATED_ROWS / 2;
    const indices = [...createRange(0, half), -1, ...createRange(length - half, half)];
    return { indices, note: `${formatCount(length)} rows in all.` };
  }

  const topIndices = createRange(0, TRUNCATED_ROWS).sort((a, b) => masses[b] - masses[a]);
  let omittedMass = 0;
  let zeroCount = 0;
  for (let i = 0; i < length; i++) {
    if (masses[i] === 0) zeroCount++;
    if (i < TRUNCATED_ROWS) continue;
    if (masses[i] > masses[topIndices[TRUNCATED_ROWS - 1]]) {
      const rank = topIndices.findIndex((kept) => masses[i] > masses[kept]);
      topIndices.splice(rank, 0, i);
      omittedMass += masses[topIndices.pop() ?? i];
    } else omittedMass += masses[i];
  }
  const zeroNote = zeroCount > 0 ? `, and ${formatCount(zeroCount)} have none` : "";
  return {
    indices: topIndices,
    note: `The ${TRUNCATED_ROWS} heaviest of ${formatCount(length)}. The rest have mass ${formatCell(omittedMass)}${zeroNote}.`,
  };
}
