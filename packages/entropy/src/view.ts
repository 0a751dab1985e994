import { tabulateColumns, type View } from "@gefkit/display";
import { assertWithinLimit } from "@gefkit/numerics";
import type { Entropy, EntropyRow } from "./entropy.ts";
import type { EntropyOracle } from "./oracle.ts";
import { getGenerator } from "./separable/terms.ts";

/** Metadata for displaying an entropy. */
export interface EntropyMetadata {
  readonly formula?: string;
  /** The b of the formula. */
  readonly scale?: number;
  /** The ν of the formula, which the oracle may hold partly as a tilt. */
  readonly measure?: Float64Array;
}

export function createRows(
  name: string,
  { size, terms }: EntropyOracle,
  { scale = 1, measure = terms?.measure }: EntropyMetadata,
): EntropyRow[] {
  if (!measure) return [{ entropy: name, scale, outcomes: size }];
  assertWithinLimit("items", "The measure", measure.length);
  return Array.from(measure, (weight, outcome) => ({
    entropy: name,
    scale,
    outcomes: size,
    outcome,
    measure: weight,
  }));
}

export function createView(
  entropy: Entropy,
  original: Entropy,
  oracle: EntropyOracle,
  { formula, scale, measure }: EntropyMetadata,
): View {
  const { terms, size } = oracle;
  const generator = terms && "lower" in terms.generator ? getGenerator(terms, 0) : undefined;
  const isBounded = generator && (generator.lower > 0 || generator.upper < Infinity);
  const methods = Object.keys(original) as (keyof Entropy)[];
  const replaced = methods.filter(
    (key) => typeof original[key] === "function" && entropy[key] !== original[key],
  );
  const columns = { "measure ν": measure ?? terms?.measure, tilt: measure ? undefined : terms?.tilt };
  return {
    title: `Entropy ${entropy.name}`,
    facts: {
      "F(p)": formula,
      "scale b": scale,
      outcomes: size ?? "any number",
      "p/ν within": isBounded ? [generator.lower, generator.upper] : undefined,
      replaced: replaced.length > 0 ? replaced.join(", ") : undefined,
    },
    tables: [tabulateColumns("outcome", (i) => i, columns)],
  };
}
