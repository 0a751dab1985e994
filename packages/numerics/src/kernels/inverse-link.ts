// The inverse of the power entropies' link: from masses to derivatives of the generator.
import { CompensatedSum } from "../vector.ts";
import type { PowerLink } from "./link.ts";
import {
  address,
  CHUNK_LENGTH,
  copyFromWorkspace,
  copyToWorkspace,
  kernels,
  SUMMATION_BLOCK_SIZE,
} from "./workspace.ts";

/** Σ p·z, where z = (p^exponent − origin)/exponent, or log p at exponent 0. Writes z to `out`. */
export function invertLink(
  { exponent, origin }: Pick<PowerLink, "exponent" | "origin">,
  p: Float64Array,
  out?: Float64Array,
): number {
  const { masses, scores } = address;
  const total = new CompensatedSum();
  for (let start = 0; start < p.length; start += CHUNK_LENGTH) {
    const count = Math.min(CHUNK_LENGTH, p.length - start);
    copyToWorkspace(masses, p, start, count);
    for (let i = 0; i < count; i += SUMMATION_BLOCK_SIZE)
      total.add(
        kernels.invertLink(
          masses + 8 * i,
          Math.min(SUMMATION_BLOCK_SIZE, count - i),
          exponent,
          origin,
          scores + 8 * i,
        ),
      );
    if (out) copyFromWorkspace(scores, out, start, count);
  }
  return total.value;
}
