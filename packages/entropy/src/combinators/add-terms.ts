import { addScaled, createInputError, type GefError } from "@gefkit/numerics";
import { getGenerator, getMeasureWeight, type SeparableTerms } from "../separable/terms.ts";
import { SumGenerator } from "./sum-generator.ts";

/** The terms of a sum of separable entropies on the same outcomes: one shared generator if the measures agree. */
export function addTerms(parts: readonly SeparableTerms[]): SeparableTerms {
  const tilts = parts.flatMap(({ tilt }) => (tilt ? [tilt] : []));
  const tilt = tilts.length > 0 ? tilts.reduce((total, next) => addScaled(total, 1, next)) : undefined;
  const sizes = parts.map(
    ({ measure, generator }) => measure?.length ?? ("lower" in generator ? 0 : generator.length),
  );
  const outcomes = Array.from({ length: Math.max(...sizes) }, (_, i) => i);

  const [first] = parts;
  const isShared = (part: SeparableTerms) =>
    "lower" in part.generator &&
    outcomes.every((i) => getMeasureWeight(part, i) === getMeasureWeight(first, i));
  if (parts.every(isShared)) {
    const generator = new SumGenerator(
      parts.map((part) => ({ generator: getGenerator(part, 0), scale: part.scale, ratio: 1 })),
    );
    return { scale: 1, measure: first.measure, generator: requireNonEmpty(generator, "any outcome"), tilt };
  }
  const terms = outcomes.map((i) => createTerm(parts, i));
  const measure = Float64Array.from(terms, ({ weight }) => weight);
  if (terms.every(({ generator }) => generator.upper === 0)) throw createEmptyDomainError("any outcome");
  return { scale: 1, measure, generator: terms.map(({ generator }) => generator), tilt };
}

function createTerm(
  parts: readonly SeparableTerms[],
  i: number,
): { weight: number; generator: SumGenerator } {
  const present = parts.filter((part) => getMeasureWeight(part, i) > 0);
  const weight = present.length > 0 ? getMeasureWeight(present[0], i) : 0;
  const summands = present.map((part) => ({
    generator: getGenerator(part, i),
    scale: part.scale,
    ratio: weight / getMeasureWeight(part, i),
  }));
  if (present.length === parts.length)
    return { weight, generator: requireNonEmpty(new SumGenerator(summands), `outcome ${i}`) };

  // One part forces this outcome's mass to 0, but the others still contribute their f(0).
  const generator = requireNonEmpty(new SumGenerator(summands, 0), `outcome ${i}`);
  return { weight: generator.value(0) === 0 ? 0 : weight, generator };
}

function requireNonEmpty(generator: SumGenerator, outcomeLabel: string): SumGenerator {
  const { lower, upper } = generator;
  if (lower < upper || (lower === upper && generator.value(lower) < Infinity)) return generator;
  throw createEmptyDomainError(outcomeLabel);
}

function createEmptyDomainError(outcomeLabel: string): GefError {
  return createInputError(
    `The sum is infinite everywhere: its parts allow no common mass for ${outcomeLabel}. Widen their bounds or measures.`,
  );
}
