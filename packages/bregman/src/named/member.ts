import type { InfiniteFamily, InfiniteMember } from "@gefkit/family-infinite";
import { type NamedVector, scaleVector } from "@gefkit/numerics";
import { generatorOf } from "../bijection.ts";
import { createDivergence, type Divergence } from "../divergence.ts";

/** A classical distribution: a member, with the family that it is in and that family's Bregman divergence. */
export interface NamedMember extends InfiniteMember {
  readonly family: InfiniteFamily;
  /** Between two means of the family's statistic. It equals `relativeEntropy` between their members. */
  readonly divergence: Divergence<NamedVector> | Divergence;
}

/** A divergence with no closed form is computed from the family. */
export function createNamedMember(
  family: InfiniteFamily,
  theta: readonly number[],
  divergence: NamedMember["divergence"] = generatorOf(family),
): NamedMember {
  return Object.assign(family.at(theta), { family, divergence });
}

/** A multiple of a divergence, on one coordinate. */
export function scaleDivergence(factor: number, base: Divergence): Divergence {
  return createDivergence(
    {
      value: (x) => factor * base.value(x),
      gradient: (x) => scaleVector(factor, base.gradient(x)),
      divergence: (x, y, subgradient) =>
        factor * base(x, y, subgradient && scaleVector(1 / factor, subgradient)),
    },
    1,
  );
}
