import type * as Gefkit from "gefkit";

export type Library = typeof Gefkit;

/** Work that gefkit and its peers both do. `peers/<module>.py` has a function named `kind` that draws it. */
export interface Workload {
  readonly module: string;
  readonly kind: string;
  readonly title: string;
  /** The arguments of each row. */
  readonly rows: readonly (readonly (string | number)[])[];
  /** Returns the call to time. Its answer goes to the peers' own test. */
  prepareRun(
    gefkit: Library,
    inputs: Record<string, Float64Array>,
    ...args: never[]
  ): () => ArrayLike<number>;
}

/** "shannon", "tsallis1.5" and so on. */
export function createEntropy(
  gefkit: Library,
  name: string,
  options?: Gefkit.EntropyOptions,
): Gefkit.Entropy {
  if (name.startsWith("tsallis")) return gefkit.tsallis(Number(name.slice("tsallis".length)), options);
  return gefkit[name as "shannon" | "quadratic" | "burg" | "spherical"](options);
}

/** Every name with every size. */
export function createGrid(
  names: readonly string[],
  sizes: readonly (readonly number[])[],
): (string | number)[][] {
  return sizes.flatMap((size) => names.map((name) => [name, ...size]));
}

export function splitRows(data: Float64Array, columns: number): Float64Array[] {
  return Array.from({ length: data.length / columns }, (_, i) => data.slice(i * columns, (i + 1) * columns));
}
