// The sorted lists of results and misprints, and lookup by id or label.
import { createInputError, formatValue } from "@gefkit/numerics";
import type { Listing, Statement } from "./engine/statement.ts";
import * as misprintRegistry from "./misprints/index.ts";
import * as resultRegistry from "./results/index.ts";

const sortStatements = (registry: Record<string, Statement>): readonly Statement[] =>
  Object.values(registry).sort((a, b) => (a.place ?? Infinity) - (b.place ?? Infinity));

export const RESULTS = sortStatements(resultRegistry);
export const MISPRINTS = sortStatements(misprintRegistry);

function toListing({ id, labels, source, statement, correction, routes }: Statement): Listing {
  return structuredClone({ id, labels, source, statement, ...(correction && { correction }), routes });
}

/** The true statements, in the order that `checkAll` runs them. */
export const results: readonly Listing[] = RESULTS.map(toListing);

/** The false statements: misprints in the papers, and plausible misreadings. */
export const misprints: readonly Listing[] = MISPRINTS.map(toListing);

const ABBREVIATIONS = new Map([
  ["theorem", "thm"],
  ["lemma", "lem"],
  ["corollary", "cor"],
  ["definition", "def"],
  ["equation", "eq"],
  ["appendix", "app"],
  ["section", "§"],
]);

/** Canonicalizes a label, so that "CV Theorem 2" and "cv thm. 2" both match "CV Thm 2". */
function normalizeLabel(name: string): string {
  const words = name.toLowerCase().replace(/[a-z]+/g, (word) => ABBREVIATIONS.get(word) ?? word);
  return words.replace(/[\s,()_-]|\.(?!\d)|(?<!\d)\./g, "");
}

export function findStatement(name: unknown): Statement {
  const key = typeof name === "string" ? normalizeLabel(name) : undefined;
  const found = [...RESULTS, ...MISPRINTS].find(({ id, labels }) =>
    [id, ...labels].some((label) => normalizeLabel(label) === key),
  );
  if (found) return found;
  const allLabels = RESULTS.flatMap(({ labels }) => labels);
  const labels = allLabels.filter((label) => normalizeLabel(label.slice(3)) === key);
  if (labels.length > 0)
    throw createInputError(
      `id is ${formatValue(name)}, which names no paper; use "${labels.join('" or "')}".`,
    );
  throw createInputError(
    `id is ${formatValue(name)}, which names no result; use a label such as "CV Thm 2", an id from misprints, or one of ${RESULTS.map(({ id }) => id).join(", ")}.`,
  );
}
