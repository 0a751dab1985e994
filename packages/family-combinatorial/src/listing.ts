import { convex, type Entropy } from "@gefkit/entropy";
import { createFiniteFamily, type FiniteFamily } from "@gefkit/family";
import { GefError, sum, sumWeighted } from "@gefkit/numerics";
import type { CombinatorialCumulant } from "./cumulant.ts";
import { computeAtomMean } from "./mixture.ts";
import { type Structure, toPayoff } from "./structure.ts";

const MAX_LISTED_CELLS = 3e7;
/** As many as `convex` takes. */
const MAX_LIFTED_OUTCOMES = 1000;

/** `convert` of each outcome's payoffs. */
export function listPayoffs<Result>(
  structure: Structure,
  convert: (payoff: Float64Array) => Result,
  maxCount = Math.floor(MAX_LISTED_CELLS / structure.axis.size),
): Result[] {
  const { name, axis, size = 0 } = structure;
  const assertListable = (count: number) => {
    if (count <= maxCount) return;
    throw new GefError(
      "too-large",
      `${name} has over ${maxCount} outcomes, too many to list; use fewer items.`,
    );
  };
  assertListable(size);
  const list: Result[] = [];
  for (const paying of structure.enumerateOutcomes())
    assertListable(list.push(convert(toPayoff(paying, axis.size))));
  return list;
}

/** The finite family with the same cumulant, over the outcomes that are still possible. */
export function createListedFamily<Outcome>(cumulant: CombinatorialCumulant<Outcome>): FiniteFamily<Outcome> {
  const { structure, fixedScores: pins, axis } = cumulant;
  const isPossible = (payoff: Float64Array) =>
    !pins?.some((pin, j) => pin === (payoff[j] ? -Infinity : Infinity));
  const payoffs = listPayoffs(
    structure,
    (payoff) => payoff,
    cumulant.pricing.term && MAX_LIFTED_OUTCOMES,
  ).filter(isPossible);
  return createFiniteFamily({
    entropy: createLiftedEntropy(cumulant, payoffs),
    outcomes: payoffs.map(structure.outcome),
    statistic: payoffs,
    columns: axis.names,
  });
}

/** F(p) = G(the mean payoff under p), unless G came from the entropy itself. */
function createLiftedEntropy(
  { entropy, pricing, unit }: CombinatorialCumulant,
  payoffs: Float64Array[],
): Entropy {
  const { term } = pricing;
  if (!term) return entropy;
  const computeMean = (p: Float64Array) =>
    computeAtomMean(payoffs.map((payoff, i) => ({ payoff, weight: p[i] })));
  return convex({
    name: `${entropy.name} of the mean`,
    size: payoffs.length,
    scale: unit,
    value: (p) => sum(computeMean(p).map(term.value)),
    gradient(p) {
      const slopes = computeMean(p).map(term.slope);
      return payoffs.map((payoff) => sumWeighted(payoff, slopes));
    },
  });
}
