import type { Grid, Layout } from "./layout.ts";

export function renderText({ title, facts, grids }: Layout): string {
  const width = Math.max(0, ...facts.map(([name]) => name.length));
  const head = [title, ...facts.map(([name, fact]) => `  ${name.padEnd(width)}  ${fact}`)];
  return [head, ...grids.map(renderGrid)]
    .map((lines) => lines.join("\n"))
    .filter(Boolean)
    .join("\n\n");
}

function renderGrid({ header, rows, isNumeric, note }: Grid): string[] {
  const widths = header.map((name, j) =>
    Math.max(measureWidth(name), ...rows.map((row) => measureWidth(row[j]))),
  );
  const renderRow = (cells: readonly string[]) =>
    `  ${cells.map((cell, j) => padCell(cell, widths[j], isNumeric[j])).join("  ")}`.trimEnd();
  return [renderRow(header), ...rows.map(renderRow), ...(note ? [`  ${note}`] : [])];
}

/** In a terminal, East Asian characters and emoji take two cells, and combining marks none. */
function measureWidth(text: string): number {
  return text
    .replace(/\p{M}/gu, "")
    .replace(/[\p{sc=Han}\p{sc=Hangul}\p{scx=Kana}\p{sc=Hira}\p{Emoji_Presentation}]/gu, "..").length;
}

function padCell(text: string, width: number, isRightAligned: boolean): string {
  const padding = " ".repeat(width - measureWidth(text));
  return isRightAligned ? padding + text : text + padding;
}
