import { type BuiltIn, type Entropy, isEntropy, listBuiltIns, listBuiltInsWithAlphas } from "@gefkit/entropy";
import { createInputError, formatValue, isRecord, validateOptions } from "@gefkit/numerics";
import * as fc from "fast-check";
import type { Generator } from "./generator.ts";

const ALPHAS = [0.5, 1.5, 3, 0.05, 0.9, 1.1, 10];
const SCALES = [1, 2, 0.5, 10, 0.1];

/** How a drawn entropy is reported. */
interface EntropySpec {
  readonly name: string;
  readonly alpha?: number;
  readonly scale: number;
}

const KINDS: readonly Omit<EntropySpec, "scale">[] = listBuiltInsWithAlphas(ALPHAS).map(({ name, alpha }) =>
  alpha === undefined ? { name } : { name, alpha },
);

function buildEntropy(spec: EntropySpec | Entropy): Entropy {
  if (isEntropy(spec)) return spec;
  const { name, alpha, scale } = spec;
  return (listBuiltIns().find((entry) => entry.name === name) as BuiltIn).create({ scale }, alpha);
}

/** The built-in entropies at several scales. For a custom list, use `oneOf`. */
export function entropies(): Generator<Entropy, EntropySpec | Entropy> {
  const getRank = ({ name, alpha }: Omit<EntropySpec, "scale">) =>
    KINDS.findIndex((kind) => kind.name === name && kind.alpha === alpha);
  return {
    axes: [],
    build: buildEntropy,
    arbitrary: () =>
      fc
        .tuple(fc.constantFrom(...KINDS), fc.constantFrom(...SCALES))
        .map(([kind, scale]) => ({ ...kind, scale })),
    validatePin(name, pinned) {
      if (isEntropy(pinned)) return pinned;
      if (isRecord(pinned) && KINDS.some((kind) => kind.name === pinned.name))
        return validateOptions(name, pinned as unknown as EntropySpec, ["name", "alpha", "scale"]);
      throw createInputError(`${name} is ${formatValue(pinned)}; pin an entropy, such as shannon().`);
    },
    repairAfterShrink: (spec) => spec,
    perturb: (spec) => spec,
    *shrinkData(spec: EntropySpec) {
      if (spec.scale !== 1) yield { ...spec, scale: 1 };
      for (const kind of KINDS.slice(0, getRank(spec))) yield { ...kind, scale: spec.scale };
    },
  };
}
