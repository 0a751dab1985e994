// The adapter of a family on an infinite space, whose distributions are densities.
import { GivenDensity, InfiniteCumulant } from "@gefkit/family-infinite";
import { createInputError } from "@gefkit/numerics";
import type { SpaceAdapter } from "./adapter.ts";

export function createInfiniteAdapter(cumulant: InfiniteCumulant): SpaceAdapter {
  const throwUnsupported = (): never => {
    throw createInputError(
      "family is on an infinite space, where the cumulant's domain is not known and cannot be sampled; use a family over a finite table.",
    );
  };
  return {
    validateDistribution: (label, input) => new GivenDensity(cumulant, label, input),
    hasSameMember: (other, theta) =>
      other instanceof InfiniteCumulant && cumulant.hasSameMember(other, theta),
    getShape: () => cumulant.link.shape(2),
    getColumnWidths: throwUnsupported,
    computeHullDimension: throwUnsupported,
    isMeanStationary: throwUnsupported,
  };
}
