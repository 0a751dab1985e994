import { createInputError, formatValue, GefError, isRecord, limits, validateNumber } from "@gefkit/numerics";
import type { Dimension, Generators, Sizes } from "../inputs/generator.ts";

export const DIMENSIONS = ["N", "k", "T"] as const;
/** The size limit of one input, which is stored as nested arrays. */
const MAX_ENTRIES = 1e6;

/** The inputs fixed by the `pin` option, and the sizes that they imply. */
export interface Pins {
  readonly sizes: Partial<Sizes>;
  readonly data: Readonly<Record<string, unknown>>;
}

export function assertKnownPins(pin: unknown, inputs: readonly string[]): void {
  if (!isRecord(pin))
    throw createInputError(`pin is ${formatValue(pin)}; it must be an object, such as { N: 3 }.`);
  const known = [...new Set([...DIMENSIONS, ...inputs])];
  const key = Object.keys(pin).find((name) => !known.includes(name));
  if (key)
    throw createInputError(
      `pin has ${formatValue(key)}, which is not an input; the inputs are ${known.join(", ")}.`,
    );
}

/** Validates the entries of `pin` that name one of `generators`. `fixed` holds the subject's own sizes. */
export function parsePins(
  pin: Readonly<Record<string, unknown>>,
  generators: Generators,
  fixed: Partial<Sizes>,
): Pins {
  const sizes: { [D in Dimension]?: number } = { ...fixed };
  const fixSize = (name: string, axis: Dimension, size: number) => {
    if (size !== (sizes[axis] ?? size))
      throw createInputError(
        `${name} implies ${axis} = ${size}, but the subject or another pin implies ${axis} = ${sizes[axis]}.`,
      );
    sizes[axis] = size;
  };
  for (const axis of DIMENSIONS)
    if (pin[axis] !== undefined)
      fixSize(`pin.${axis}`, axis, validateNumber(`pin.${axis}`, pin[axis], "size"));

  const data: Record<string, unknown> = {};
  for (const [name, generator] of Object.entries(generators)) {
    if (pin[name] === undefined) continue;
    data[name] = generator.validatePin(`pin.${name}`, pin[name]);
    let level = data[name] as unknown[];
    for (const axis of generator.axes) {
      fixSize(`pin.${name}`, axis, level.length);
      level = level[0] as unknown[];
    }
  }
  const inputAxes = Object.values(generators).map(({ axes }) => axes);
  for (const axes of [...DIMENSIONS.map((axis) => [axis]), ...inputAxes]) {
    const entries = axes.reduce((product, axis) => product * (sizes[axis] ?? 1), 1);
    // Some results visit each vertex of the simplex, which takes N² entries.
    const limit = axes.length === 1 && axes[0] !== "T" ? limits.columns : MAX_ENTRIES;
    if (entries > limit && axes.some((axis) => pin[axis] !== undefined))
      throw new GefError("too-large", `pin implies ${axes.join(" × ")} = ${entries}; use at most ${limit}.`);
  }
  return { sizes, data };
}
