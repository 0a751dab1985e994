import { FiniteCumulant, type FiniteMember, getMemberOrigin } from "@gefkit/family";
import { CombinatorialCumulant, getMemberState } from "@gefkit/family-combinatorial";
import { addScaled, createInputError } from "@gefkit/numerics";
import type { SpaceAdapter } from "./adapter.ts";
import { areVectorsClose } from "./agreement.ts";

/** The outcomes are not enumerated, so the only distributions are members. */
export function createCombinatorialAdapter(cumulant: CombinatorialCumulant): SpaceAdapter {
  const { axis, isSteep } = cumulant;
  return {
    // The shape of the generator G, since C depends on F only through G.
    getShape: () => ({ steep: isSteep, strictlyConvex: true, smooth: true, proved: true }),
    getColumnWidths: () => new Float64Array(axis.size).fill(1),
    computeHullDimension: () => cumulant.countFreeDirections(),
    isMeanStationary: (theta) => cumulant.countFreeDirections(theta) < axis.size,
    hasSameMember: (other, theta) =>
      other instanceof CombinatorialCumulant &&
      other.structure.name === cumulant.structure.name &&
      other.isSteep === isSteep &&
      areVectorsClose(
        cumulant.evaluateAt(theta).computeGradient(),
        other.evaluateAt(theta).computeGradient(),
      ),
    validateDistribution(name, input) {
      const getState = () => getMemberState(name, input, cumulant);
      return {
        mean: () => computeMean(cumulant, name, input),
        relativeTo: (theta) => cumulant.relativeEntropy(getState(), cumulant.evaluateAt(theta).state),
        relativeToMember(baseName, member) {
          const base = getMemberState(baseName, member, cumulant);
          // Under another oracle, the base's scores need not be a subgradient on this hull.
          if (isSteep || areVectorsClose(cumulant.pricing.at(base.scores, 1).prices, base.prices, 1))
            return cumulant.relativeEntropy(getState(), base);
          throw createInputError(
            `${baseName} is over other outcomes than the family; use project(family, ${baseName}).`,
          );
        },
      };
    },
  };
}

/** The mean payoff under a member over the same securities, or over a list of the space's outcomes. */
function computeMean(cumulant: CombinatorialCumulant, name: string, member: unknown): Float64Array {
  const source = getMemberOrigin(member)?.cumulant;
  if (source instanceof FiniteCumulant) {
    return (member as FiniteMember).distribution.reduce<Float64Array>(
      (mean, mass, i) =>
        addScaled(mean, mass, cumulant.getPayoff(`Outcome ${i} of ${name}`, source.outcomes.getLabel(i))),
      new Float64Array(cumulant.axis.size),
    );
  }
  // A mean does not depend on the generator that produced it.
  return getMemberState(name, member, cumulant, { anyGenerator: true }).prices;
}
