import { createInputError } from "@gefkit/numerics";
import type { Entropy } from "../entropy.ts";
import { createEntropy } from "../facade.ts";
import type { EntropyOracle, EntropyShape, RegretConstants } from "../oracle.ts";
import { getEntropyOracle } from "../overrides.ts";
import { createSeparableOracle } from "../separable/oracle.ts";
import { isSteep } from "../separable/steepness.ts";
import { addTerms } from "./add-terms.ts";
import { createGeneralSumOracle } from "./general-sum.ts";

/**
 * The sum of entropies, on the distributions that all of them allow. A sum of separable entropies is
 * separable, and takes O(n) for an argmax; any other sum is solved as a general convex function.
 *
 * @example add(shannon({ scale: 0.1 }), quadratic()) // nearly sparse, yet every price is positive
 */
export function add(...entropies: readonly Entropy[]): Entropy {
  if (entropies.length === 0)
    throw createInputError("add has no entropies; give it one or more, as in add(F, G).");
  const parts = entropies.map((entropy, i) => getEntropyOracle(entropy, `Argument ${i + 1} of add`));
  const size = getCommonSize(entropies, parts);
  const name = entropies.map((entropy) => entropy.name).join(" + ");
  if (parts.length === 1) return createEntropy(name, parts[0]);

  const getCommonShape = (count: number) => combineShapes(parts, count);
  const separableParts = parts.flatMap(({ terms }) => terms ?? []);
  if (separableParts.length < parts.length)
    return createEntropy(name, createGeneralSumOracle(parts, size, getCommonShape));
  const terms = addTerms(separableParts);
  const getShape = (count: number) => ({ ...getCommonShape(count), steep: isSteep(terms, count) });
  const getRegretConstants = (count: number) => combineRegretConstants(parts, count);
  return createEntropy(name, createSeparableOracle(terms, { getShape, getRegretConstants }));
}

/** The sum's curvature is at least that of each part, so each part's constants bound the sum's. */
function combineRegretConstants(parts: readonly EntropyOracle[], size: number): RegretConstants | undefined {
  const partConstants = parts.flatMap((part) => part.getRegretConstants?.(size) ?? []);
  const stability = Math.min(...partConstants.map((constants) => constants.stability));
  const inverseCurvature = Math.min(...partConstants.map((constants) => constants.inverseCurvature));
  return stability < Infinity ? { stability, tight: false, inverseCurvature } : undefined;
}

function getCommonSize(entropies: readonly Entropy[], parts: readonly EntropyOracle[]): number | undefined {
  const first = parts.findIndex(({ size }) => size !== undefined);
  if (first < 0) return undefined;
  const { size } = parts[first];
  const other = parts.findIndex((part) => part.size !== undefined && part.size !== size);
  if (other < 0) return size;
  throw createInputError(
    `Argument ${other + 1} of add (${entropies[other].name}) has ${parts[other].size} outcomes, ` +
      `but argument ${first + 1} has ${size}; give them the same outcomes.`,
  );
}

function combineShapes(parts: readonly EntropyOracle[], size: number): Omit<EntropyShape, "steep"> {
  const shapes = parts.map((part) => part.getShape(size));
  return {
    strictlyConvex: shapes.some(({ strictlyConvex }) => strictlyConvex),
    smooth: shapes.every(({ smooth }) => smooth),
    proved: shapes.every(({ proved }) => proved),
  };
}
