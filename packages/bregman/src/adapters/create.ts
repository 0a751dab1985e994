import { type Family, FiniteCumulant, getCumulant } from "@gefkit/family";
import { CombinatorialCumulant } from "@gefkit/family-combinatorial";
import { InfiniteCumulant } from "@gefkit/family-infinite";
import { createInputError } from "@gefkit/numerics";
import type { SpaceAdapter } from "./adapter.ts";
import { createCombinatorialAdapter } from "./combinatorial.ts";
import { createFiniteAdapter } from "./finite.ts";
import { createInfiniteAdapter } from "./infinite.ts";

export function createAdapter(family: Family): SpaceAdapter {
  const cumulant = getCumulant(family);
  if (cumulant instanceof CombinatorialCumulant) return createCombinatorialAdapter(cumulant);
  if (cumulant instanceof InfiniteCumulant) return createInfiniteAdapter(cumulant);
  if (cumulant instanceof FiniteCumulant) return createFiniteAdapter(cumulant);
  throw createInputError("family has no list of outcomes; use a family over a finite table.");
}
