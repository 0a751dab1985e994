import {
  type Axis,
  addScaled,
  assertNoExtraArguments,
  createInputError,
  EPSILON,
  MASS_TOLERANCE,
  NORMALIZATION_TOLERANCE,
  sum,
  validateNumber,
} from "@gefkit/numerics";
import { CombinatorialSpace } from "../family.ts";
import { createBoxHull } from "../quadratic/box-projection.ts";
import { createCappedSimplex, cube } from "../quadratic/equations.ts";
import { createPointHull } from "../quadratic/point.ts";
import { createConditionalPricing } from "../shannon/conditional-bernoulli.ts";
import { createIndependentPricing } from "../shannon/independent-bernoulli.ts";
import { createOutsideHullError, listPaying, toPayoff } from "../structure.ts";
import { selectTopK } from "../top-k.ts";
import { getItem, type ItemOf, type Items, validateItemList, validateItems } from "./items.ts";

const MAX_ITEMS = 1e6;

/**
 * All 2ⁿ subsets of up to a million items, with one security an item, which pays if the item is in the subset.
 * An outcome is an array or a Set of items. A quote takes O(n).
 *
 * @example market({ entropy: shannon(), outcomes: subsets(["OH", "PA"]) }).settle(["PA"])
 */
export function subsets<Given extends Items>(
  items: Given,
  ...extra: never[]
): CombinatorialSpace<ItemOf<Given>[]> {
  assertNoExtraArguments("subsets", extra, "for subsets of one size, use choose(items, k)");
  const axis = validateItems("items", items, MAX_ITEMS);
  const n = axis.size;
  return new CombinatorialSpace({
    ...createSubsetEncoding<ItemOf<Given>>(axis),
    name: `subsets(${n})`,
    size: 2 ** n,
    hull: createBoxHull(cube, n, false),
    shannon: () => createIndependentPricing(n),
    maximizePayoff: (scores) => scores.map((score) => Number(score > 0)),
    *enumerateOutcomes() {
      for (let k = 0; k <= n; k++) yield* generateCombinations(n, k);
    },
    assertInHull() {},
    getHullDimension: () => n,
  });
}

/**
 * The subsets of exactly k items, with one security an item. A quote takes a few dozen passes over the items,
 * or O(n·min(k, n − k)) under shannon when few of them are uncertain.
 *
 * @example family({ entropy: shannon(), outcomes: choose(4, 2) }).fit([0.8, 0.6, 0.4, 0.2]).sample(3)
 */
export function choose<Given extends Items>(
  items: Given,
  k: number,
  ...extra: never[]
): CombinatorialSpace<ItemOf<Given>[]> {
  assertNoExtraArguments("choose", extra, "it takes the items and one size k");
  const axis = validateItems("items", items, MAX_ITEMS);
  const n = axis.size;
  if (validateNumber("k", k, "count") > n)
    throw createInputError(`k is ${k}, but there are ${n} items; it must be at most ${n}.`);
  const isForced = k === 0 || k === n;
  return new CombinatorialSpace({
    ...createSubsetEncoding<ItemOf<Given>>(axis, k),
    name: `choose(${n}, ${k})`,
    size: computeBinomial(n, k),
    hull: isForced
      ? createPointHull(new Float64Array(n).fill(k / n))
      : createBoxHull(createCappedSimplex(k), n, true),
    shannon: () => createConditionalPricing(n, k),
    maximizePayoff: (scores) => selectTopK(scores, k).chosen,
    enumerateOutcomes: () => generateCombinations(n, k),
    normalizeMean(mean) {
      const residual = k - sum(mean);
      if (Math.abs(residual) <= MASS_TOLERANCE || Math.abs(residual) > NORMALIZATION_TOLERANCE * k)
        return mean;
      // A common shift of the log odds, to first order: it keeps every entry in [0, 1].
      const variances = mean.map((p) => p * (1 - p));
      const shift = residual / sum(variances);
      return Math.abs(shift) < 1 ? addScaled(mean, shift, variances) : mean;
    },
    assertInHull(mean) {
      const total = sum(mean);
      if (Math.abs(total - k) <= MASS_TOLERANCE + 4 * EPSILON * k) return;
      const direction = new Float64Array(n).fill(Math.sign(total - k));
      throw createOutsideHullError(`it sums to ${total}, but exactly ${k} securities pay`, direction);
    },
    getHullDimension: () => (isForced ? 0 : n - 1),
  });
}

function createSubsetEncoding<Item>(axis: Axis, count?: number) {
  return {
    axis,
    payoff: (name: string, outcome: unknown) =>
      toPayoff(
        validateItemList(name, axis, outcome instanceof Set ? [...outcome] : outcome, count),
        axis.size,
      ),
    outcome: (payoff: Float64Array) => listPaying(payoff).map((i) => getItem<Item>(axis, i)),
  };
}

function computeBinomial(n: number, k: number): number {
  let count = 1;
  for (let j = 1; j <= Math.min(k, n - k) && count < Infinity; j++)
    count = Math.round(count * ((n - j + 1) / j));
  return count;
}

/** In lexicographic order. */
function* generateCombinations(n: number, k: number): Iterable<number[]> {
  const chosen = Array.from({ length: k }, (_, s) => s);
  for (;;) {
    yield [...chosen];
    let s = k - 1;
    while (s >= 0 && chosen[s] === n - k + s) s--;
    if (s < 0) return;
    for (let next = chosen[s] + 1; s < k; s++) chosen[s] = next++;
  }
}
