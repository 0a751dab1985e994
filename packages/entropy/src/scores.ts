import { computeExtent, createInputError, type Extent, validateList, validateVector } from "@gefkit/numerics";

/** Validated scores and their range. A Float64Array is not copied. */
export function validateScores(
  name: string,
  input: unknown,
  size: number | undefined,
): { q: Float64Array; scoreRange: Extent } {
  validateList(name, input, size);
  const q = input instanceof Float64Array ? input : validateVector(name, input, size, "score");
  const scoreRange = computeExtent(q);
  if (!(scoreRange.total < Infinity)) validateVector(name, q, size, "score");
  if (scoreRange.max === -Infinity)
    throw createInputError(`${name}[0] is -Infinity, like every other entry; leave at least one finite.`);
  return { q, scoreRange };
}
