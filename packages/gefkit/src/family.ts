import {
  type AnyFamilyOptions,
  createFamily,
  type Family,
  type FiniteFamily,
  type FiniteFamilyOptions,
  validateFamilyOptions,
} from "@gefkit/family";
import type { CombinatorialFamily, CombinatorialOptions } from "@gefkit/family-combinatorial";
import type { InfiniteFamily, InfiniteFamilyOptions } from "@gefkit/family-infinite";

/**
 * The generalized exponential family of an entropy and a statistic. The table is copied, in O(n·k).
 *
 * @example
 * const die = family({ entropy: shannon(), outcomes: [1, 2, 3, 4, 5, 6], statistic: (face) => [face] });
 * die.fit([4.5]).distribution; // [0.054, 0.079, 0.114, 0.165, 0.240, 0.347]
 */
export function family<Outcome = number>(options: FiniteFamilyOptions<Outcome>): FiniteFamily<Outcome>;
export function family<Outcome>(options: InfiniteFamilyOptions<Outcome>): InfiniteFamily<Outcome>;
export function family<Outcome>(options: CombinatorialOptions<Outcome>): CombinatorialFamily<Outcome>;
export function family(options: AnyFamilyOptions): Family {
  return createFamily(validateFamilyOptions(options));
}
