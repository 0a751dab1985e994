import type { Grid, Layout } from "./layout.ts";

// Styles are inline and name no colour, so that a table suits any notebook's theme.
const CONTAINER_STYLE = "font: 13px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums";
const TABLE_STYLE =
  "border-collapse: collapse; width: auto; table-layout: auto; margin: 6px 0; font: inherit";
const HEADER_STYLE = "border-bottom: 1px solid currentColor;";
const MUTED_STYLE = "opacity: 0.7; font-weight: normal;";

/** Also escapes $ and \, which, with the `mathjax_ignore` class, keeps a notebook from typesetting labels as TeX. */
const escapeHtml = (text: string) => text.replace(/[&<>"'$\\]/g, (char) => `&#${char.charCodeAt(0)};`);

function renderCell(tag: "th" | "td", text: string, isNumeric = false, style = ""): string {
  return `<${tag} style="${style}padding: 1px 14px 1px 0; text-align: ${isNumeric ? "right" : "left"}">${escapeHtml(text)}</${tag}>`;
}

export function renderHtml({ title, facts, grids }: Layout): string {
  const factRows = facts.map(
    ([name, fact]) => `<tr>${renderCell("th", name, false, MUTED_STYLE)}${renderCell("td", fact)}</tr>`,
  );
  const head = `<strong>${escapeHtml(title)}</strong>${facts.length > 0 ? `<table style="${TABLE_STYLE}">${factRows.join("")}</table>` : ""}`;
  return `<div class="tex2jax_ignore mathjax_ignore" style="${CONTAINER_STYLE}">${head}${grids.map(renderGrid).join("")}</div>`;
}

function renderGrid({ header, rows, isNumeric, note }: Grid): string {
  const renderRow = (row: readonly string[], tag: "th" | "td", style?: string) =>
    `<tr>${row.map((text, j) => renderCell(tag, text, isNumeric[j], style)).join("")}</tr>`;
  const head = renderRow(header, "th", HEADER_STYLE);
  const body = rows.map((row) => renderRow(row, "td")).join("");
  const footer = note ? `<div style="${MUTED_STYLE}">${escapeHtml(note)}</div>` : "";
  return `<table style="${TABLE_STYLE}"><thead>${head}</thead><tbody>${body}</tbody></table>${footer}`;
}
