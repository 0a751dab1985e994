import { assertNoExtraArguments, createInputError, formatValue } from "@gefkit/numerics";
import { InfiniteSpace } from "../family.ts";

/**
 * Pairs [x, y] from two one-dimensional spaces, under the product measure. Integration is iterated: each node of
 * the first coordinate has its own mesh in the second, so the cost is about the square of that in one dimension.
 *
 * @example
 * const statistic = ([x, y]) => [x, y, x * x, x * y, y * y];
 * family({ entropy: shannon(), outcomes: product(reals(), reals()), statistic }).fit([0, 0, 1, 0.5, 1]);
 */
export function product(
  first: InfiniteSpace,
  second: InfiniteSpace,
  ...extra: never[]
): InfiniteSpace<[number, number]> {
  assertNoExtraArguments("product", extra, "it takes exactly two factors");
  const coordinates = Object.entries({ first, second }).map(([name, space]) => {
    if (space instanceof InfiniteSpace && space.coordinates.length === 1) return space.coordinates[0];
    throw createInputError(
      `${name} is ${formatValue(space)}; it must be one interval(), reals() or naturals().`,
    );
  });
  return new InfiniteSpace(coordinates);
}
