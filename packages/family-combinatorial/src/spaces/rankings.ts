import {
  Axis,
  assertNoExtraArguments,
  createInputError,
  EPSILON,
  findMaxAbs,
  formatList,
  formatValue,
  MASS_TOLERANCE,
  NORMALIZATION_TOLERANCE,
  sum,
  validateList,
} from "@gefkit/numerics";
import { CombinatorialSpace } from "../family.ts";
import { solveAssignment } from "../matching/assignment.ts";
import { computeMargins, expandPotentials, solvePotentials } from "../matching/potentials.ts";
import { createBoxHull } from "../quadratic/box-projection.ts";
import { createBirkhoffPolytope } from "../quadratic/equations.ts";
import { createScalingPricing } from "../shannon/doubly-stochastic.ts";
import { createOutsideHullError, listPaying, toPayoff } from "../structure.ts";
import { getItem, type ItemOf, type Items, validateItemList, validateItems } from "./items.ts";

const MAX_ITEMS = 200;

/**
 * All n! orders of up to 200 items. An outcome lists the items from first place to last. There is a security
 * for each item and place, item after item; with names, "A@1" pays if A comes first. A quote takes a few Newton
 * steps of O(n³). Under shannon the prices come from matrix scaling, which is not the LMSR over rankings.
 *
 * @example market({ entropy: quadratic(), outcomes: rankings(["A", "B", "C"]) }).quote({ "A@1": 1 })
 */
export function rankings<Given extends Items>(
  items: Given,
  ...extra: never[]
): CombinatorialSpace<ItemOf<Given>[]> {
  assertNoExtraArguments("rankings", extra, "it takes one list of items, and ranks all of them");
  const itemAxis = validateItems("items", items, MAX_ITEMS);
  const n = itemAxis.size;
  if (n < 2)
    throw createInputError("items has only one entry, which leaves nothing to rank; give at least 2.");
  const indices = Array.from({ length: n }, (_, i) => i);
  const toPayingIndices = (order: number[]) => order.map((item, position) => item * n + position);
  return new CombinatorialSpace({
    name: `rankings(${n})`,
    axis: new Axis(
      n * n,
      itemAxis.names?.flatMap((item) => indices.map((position) => `${item}@${position + 1}`)),
    ),
    size: indices.reduce((product, i) => product * (i + 1), 1),
    hull: createBoxHull(createBirkhoffPolytope(n), n * n, true),
    shannon: () => createScalingPricing(n),
    maximizePayoff: (scores) => solveAssignment(scores, n).best,
    payoff: (name, outcome) => toPayoff(toPayingIndices(validateItemList(name, itemAxis, outcome, n)), n * n),
    outcome: (payoff) =>
      listPaying(payoff)
        .sort((a, b) => (a % n) - (b % n))
        .map((s) => getItem<ItemOf<Given>>(itemAxis, Math.floor(s / n))),
    *enumerateOutcomes() {
      for (const order of generatePermutations(indices)) yield toPayingIndices(order);
    },
    normalizeMean(mean) {
      const residuals = computeMargins(mean, n).map((total) => total - 1);
      const error = findMaxAbs(residuals);
      if (error <= MASS_TOLERANCE || error > NORMALIZATION_TOLERANCE) return mean;
      // One Newton step of matrix scaling. The flows are any matrix whose margins are the residuals.
      const meanResidual = sum(residuals) / (2 * n);
      const flows = expandPotentials(residuals).map((flow) => (flow - meanResidual) / n);
      // The floor connects the blocks of a decomposable matrix, between which the flows also run.
      const weights = mean.map((p) => Math.max(p, EPSILON));
      const shifts = expandPotentials(solvePotentials(weights, flows, n));
      return findMaxAbs(shifts) < 1 ? mean.map((p, s) => Math.min(p - p * shifts[s], 1)) : mean;
    },
    assertInHull(mean) {
      const sums = computeMargins(mean, n);
      const node = sums.findIndex((total) => Math.abs(total - 1) > MASS_TOLERANCE);
      if (node < 0) return;
      const line = node < n ? `item ${formatValue(getItem(itemAxis, node))}` : `place ${node - n + 1}`;
      const direction = expandPotentials(
        new Float64Array(2 * n).fill(Math.sign(sums[node] - 1), node, node + 1),
      );
      throw createOutsideHullError(
        `the entries of ${line} sum to ${sums[node]}, but exactly one of them pays`,
        direction,
      );
    },
    getHullDimension: () => (n - 1) ** 2,
  });
}

function* generatePermutations(items: number[]): Iterable<number[]> {
  if (items.length === 0) yield [];
  for (const first of items)
    for (const rest of generatePermutations(items.filter((item) => item !== first))) yield [first, ...rest];
}

/**
 * The bet that one item comes before another, as a function of the ranking. No combination of item-and-place
 * securities pays this, so it is sold over the listed rankings.
 *
 * @example market({ entropy: shannon(), outcomes: rankings(["A", "B", "C"]).list(), payoff: beats("A", "B") })
 */
export function beats<Item>(
  winner: Item,
  loser: Item,
  ...extra: never[]
): (ranking: ArrayLike<unknown>) => boolean {
  assertNoExtraArguments("beats", extra, "it takes one winner and one loser");
  if (winner === loser)
    throw createInputError(`winner and loser are both ${formatValue(winner)}; name two items.`);
  return (ranking) => {
    const order = Array.from(validateList("ranking", ranking));
    const placeOf = (item: Item) => {
      if (order.includes(item)) return order.indexOf(item);
      throw createInputError(
        `beats names ${formatValue(item)}, which is not ranked; use one of ${formatList(order)}.`,
      );
    };
    return placeOf(winner) < placeOf(loser);
  };
}
