import {
  Axis,
  createInputError,
  formatValue,
  GefError,
  isArrayLike,
  validateList,
  validateNumber,
} from "@gefkit/numerics";

/** How many items there are, or their names. */
export type Items = number | ArrayLike<string>;

/** An item is its name, or its index if there are no names. */
export type ItemOf<Given extends Items> = Given extends number ? number : string;

export function validateItems(name: string, items: unknown, maxCount: number): Axis {
  const names = typeof items === "object" ? (validateList(name, items) as ArrayLike<string>) : undefined;
  const count = names?.length ?? validateNumber(name, items, "size");
  if (count > maxCount) throw new GefError("too-large", `${name} numbers ${count}; use at most ${maxCount}.`);
  return new Axis(count, names, name);
}

export function getItem<Item>(items: Axis, index: number): Item {
  return (items.names?.[index] ?? index) as Item;
}

/** The indices of the distinct items that an outcome lists. `count` is how many there must be, if that is fixed. */
export function validateItemList(name: string, items: Axis, outcome: unknown, count?: number): number[] {
  if (!isArrayLike(outcome))
    throw createInputError(
      `${name} is ${formatValue(outcome)}; it must be an array of items, by name or index.`,
    );
  if (count === undefined ? outcome.length > items.size : outcome.length !== count)
    throw createInputError(
      `${name} lists ${outcome.length} items; it must list ${count ?? `at most ${items.size}`}.`,
    );
  const seen = new Set<number>();
  for (let s = 0; s < outcome.length; s++) {
    const index = items.resolveIndex(`${name}[${s}]`, outcome[s]);
    if (seen.has(index))
      throw createInputError(
        `${name} lists ${formatValue(outcome[s])} twice; list items, each once, and not 0s and 1s.`,
      );
    seen.add(index);
  }
  return [...seen];
}
