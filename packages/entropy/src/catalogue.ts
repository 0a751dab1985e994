// The registry of entropies as a list, for the CLI, the theorem checker and the tests.
import { catchGefError } from "@gefkit/numerics";
import * as registry from "./builtin/index.ts";
import type { Entropy, EntropyOptions } from "./entropy.ts";

type Factory = (options?: EntropyOptions) => Entropy;
type AlphaFactory = (alpha: number, options?: EntropyOptions) => Entropy;

export interface BuiltIn {
  readonly name: string;
  readonly takesAlpha: boolean;
  readonly create: (options: EntropyOptions, alpha?: number) => Entropy;
}

/** Sorted with shannon and quadratic first, then the others by name, then those that take an α. */
export function listBuiltIns(): BuiltIn[] {
  const { shannon, quadratic, ...others } = registry;
  return Object.entries<Factory | AlphaFactory>({ shannon, quadratic, ...others })
    .map(([name, factory]): BuiltIn => {
      // Options have a default, so they do not count toward a function's length.
      const takesAlpha = factory.length > 0;
      const createEntropy: BuiltIn["create"] = (options, alpha) =>
        takesAlpha ? (factory as AlphaFactory)(alpha as number, options) : (factory as Factory)(options);
      return { name, takesAlpha, create: createEntropy };
    })
    .sort((a, b) => Number(a.takesAlpha) - Number(b.takesAlpha));
}

/** The same list, with one entry for each valid α in `alphas` of an entropy that takes one. */
export function listBuiltInsWithAlphas(alphas: readonly number[]): (BuiltIn & { readonly alpha?: number })[] {
  return listBuiltIns().flatMap((entry) =>
    entry.takesAlpha
      ? alphas.filter((alpha) => isValidConfiguration(entry, {}, alpha)).map((alpha) => ({ ...entry, alpha }))
      : entry,
  );
}

export function isValidConfiguration(
  { create: createEntropy }: BuiltIn,
  options: EntropyOptions,
  alpha?: number,
): boolean {
  return catchGefError(() => createEntropy(options, alpha)) !== undefined;
}
