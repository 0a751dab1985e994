// An online learning problem: the feasible weights, given by a cumulant, and the range of the losses.

import { getCompleteCumulant, hasWholeSimplex, isComplete } from "@gefkit/cost-functions";
import type { Entropy } from "@gefkit/entropy";
import {
  type Cumulant,
  createFamily,
  type Family,
  type FiniteCumulant,
  type FiniteFamilyOptions,
  getCumulant,
  type OutcomeSpace,
} from "@gefkit/family";
import {
  Axis,
  assertWithinLimit,
  createInputError,
  EPSILON,
  type Vector,
  validateInterval,
  validateList,
  validateNumber,
} from "@gefkit/numerics";

export type LossRange = readonly [low: number, high: number];

export interface ExpertOptions {
  /** The number of experts, or their names. */
  readonly experts: number | ArrayLike<string>;
  /** [low, high] limits on every loss. Default [0, 1]. */
  readonly range?: Vector;
}

export interface Problem {
  readonly cumulant: Cumulant;
  /** θ₀, the shares before any loss. */
  readonly initialShares: Float64Array;
  /** Undefined for a market created from a cost function or a generator. */
  readonly family: Family | undefined;
  readonly range: LossRange;
  /** `cumulant`, if it has one security per outcome of a finite list. */
  readonly completeCumulant: FiniteCumulant | undefined;
  /** Whether each single expert is feasible: in a complete market, unless its entropy excludes a vertex. */
  readonly hasFeasibleVertices: boolean;
  /** The sum of the weights, if it is constant. Weights and regret are then invariant to a shift of all losses. */
  readonly weightSum: number | undefined;
}

/** Up to this magnitude, neither a cumulative loss nor a regret bound overflows. */
export const MAX_LOSS = 1e100;

export function validateRange(input: unknown = [0, 1], allowsInfinity = false): LossRange {
  const [low, high] = validateInterval("range", input);
  const isHighValid = high <= MAX_LOSS || (allowsInfinity && high === Infinity);
  if (low < high && Math.abs(low) <= MAX_LOSS && isHighValid) return Object.freeze([low, high]);
  throw createInputError(`range is [${low}, ${high}]; it must have low < high, both within ±${MAX_LOSS}.`);
}

export function createProblem(
  cumulant: Cumulant,
  initialShares: Float64Array,
  family: Family | undefined,
  range: LossRange,
): Problem {
  const completeCumulant = getCompleteCumulant(cumulant);
  const hasFeasibleVertices = completeCumulant ? hasWholeSimplex(completeCumulant) : isComplete(cumulant);
  const weightSum = isComplete(cumulant) ? 1 : computeWeightSum(cumulant);
  return { cumulant, initialShares, family, range, completeCumulant, hasFeasibleVertices, weightSum };
}

type Outcomes = FiniteFamilyOptions<unknown>["outcomes"] | OutcomeSpace;

export function createOutcomeProblem(entropy: Entropy, outcomes: Outcomes, range: LossRange): Problem {
  const family = createFamily({ entropy, outcomes });
  return createProblem(getCumulant(family), new Float64Array(family.dimension), family, range);
}

/** `experts` may be undefined if the entropy fixes their number. */
export function createExpertProblem(entropy: Entropy, experts: unknown, range: LossRange): Problem {
  if (experts === undefined && entropy?.size !== undefined)
    return createOutcomeProblem(entropy, undefined, range);
  if (typeof experts !== "object") {
    const count = validateNumber("experts", experts, "size");
    assertWithinLimit("outcomes", "experts", count);
    return createOutcomeProblem(entropy, count, range);
  }
  const names = validateList("experts", experts) as ArrayLike<string>;
  return createOutcomeProblem(entropy, new Axis(names.length, names, "experts").names, range);
}

function computeWeightSum(cumulant: Cumulant): number | undefined {
  const [maxSum, minSum] = [1, -1].map(
    (sign) => sign * cumulant.computeSupport(new Float64Array(cumulant.axis.size).fill(sign)),
  );
  return maxSum < Infinity && maxSum - minSum <= 4 * EPSILON * Math.abs(maxSum) ? maxSum : undefined;
}

/** ∇C(shares), as a new vector. `maxShare` must be the maximum of `shares`. */
export function computePrices(problem: Problem, shares: Float64Array, maxShare: number): Float64Array {
  const { cumulant, completeCumulant } = problem;
  if (!completeCumulant) return cumulant.evaluateAt(shares.slice()).computeGradient();
  const { engine } = completeCumulant;
  return engine.argmax ? engine.argmax(shares, maxShare) : engine.maximize(shares).distribution;
}
