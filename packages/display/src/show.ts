import { VIEW, type Viewable, withView } from "./displayable.ts";
import { renderHtml } from "./html.ts";
import { computeLayout } from "./layout.ts";
import { tabulateRows } from "./view.ts";

/** The DOM's `Element` in a project that has the DOM's types, and `never` otherwise. */
type PageElement = typeof globalThis extends { Element: { prototype: infer Instance } } ? Instance : never;

/**
 * Shows an array of plain records as a table: in Jupyter, in Observable and under `console.log`. On a page it also
 * turns gefkit's own values into their tables, as Observable shows only elements. Any other value is returned unchanged.
 *
 * @example show([1, 2, 3].map((θ) => ({ θ, cumulant: die.cumulant([θ]) })))
 */
export function show<Value>(value: Value): Value | PageElement {
  const viewable = isRecordArray(value) ? (withTableView(value) as Value) : value;
  if (!isViewable(viewable) || typeof document === "undefined") return viewable;
  const template = document.createElement("template");
  template.innerHTML = renderHtml(computeLayout(viewable[VIEW]()));
  return document.adoptNode(template.content.children[0]);
}

function isViewable(value: unknown): value is Viewable {
  return typeof value === "object" && value !== null && VIEW in value;
}

function isRecordArray(value: unknown): value is object[] {
  const isNonRecord = (row: unknown) =>
    !row || isViewable(row) || ![Object.prototype, null].includes(Object.getPrototypeOf(row));
  return Array.isArray(value) && !isViewable(value) && value.length > 0 && value.findIndex(isNonRecord) < 0;
}

/** Attaches the view to a copy, so that the caller's array is not modified. */
function withTableView(rows: readonly object[]): object[] {
  const copy = [...rows];
  return withView(copy, () => ({ tables: [tabulateRows(copy)] }));
}
