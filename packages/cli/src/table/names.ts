// Matches the names on the command line with those in files.
import { unescapeFormulas } from "./formulas.ts";

/** Removes differences in Unicode form, whitespace and NUL padding, and the formula escapes that --out writes. */
export function normalizeName(text: string): string {
  return unescapeFormulas(text)
    .normalize("NFC")
    .replace(/[\s\0]+/g, " ")
    .trim();
}

export function foldCase(text: string): string {
  return normalizeName(text.normalize("NFKC")).toLowerCase();
}

/** Reduces "User ID", "user_id" and "userId" to "userid", for comparison with conventional column names. */
export function toSlug(name: string): string {
  return foldCase(name).replace(/[^\p{L}\d%]/gu, "");
}

export type NameLookup = (name: string) => number[];

/** The lookup returns the indices of the exact matches or, if there are none, of the case-insensitive ones. */
export function createNameLookup(names: readonly string[]): NameLookup {
  const indicesByKey = Map.groupBy(names.keys(), (index) => foldCase(names[index]));
  return (name) => {
    const matches = indicesByKey.get(foldCase(name)) ?? [];
    if (matches.length < 2) return matches;
    const exactMatches = matches.filter((index) => normalizeName(names[index]) === normalizeName(name));
    return exactMatches.length > 0 ? exactMatches : matches;
  };
}
