// The cost function of a complete market: an entropy's conjugate, a market's cost, or a raw function.

import { isComplete, OracleCumulant } from "@gefkit/cost-functions";
import type { Stability } from "@gefkit/entropy";
import { getMarketCumulant, type Market, market } from "@gefkit/market";
import {
  addScaled,
  createOnes,
  createUnitVector,
  estimateDerivative,
  scaleVector,
  validateOutput,
  validateOutputs,
} from "@gefkit/numerics";
import { assume, requireSubject, sumNorms } from "../engine/claims.ts";
import { memoizeThunk, memoizeView } from "../engine/memoize.ts";
import type { Adapter, View } from "../engine/statement.ts";
import { type EntropyView, getEntropyView, withEntropy } from "./entropy.ts";
import { estimateScale } from "./scale.ts";
import type { OwnCost, Subject } from "./subject.ts";

export interface CostView extends View {
  readonly N: number;
  /** The entropy whose conjugate this is, if one is known. */
  readonly entropy?: EntropyView;
  cost(q: Float64Array): number;
  prices(q: Float64Array): Float64Array;
  /** The cost of the trade d at q. */
  quote(q: Float64Array, d: Float64Array): number;
  /** A new market with these shares outstanding. */
  createMarket(q: Float64Array): Market;
  worstCaseLoss(): number;
  stability(): Stability;
  estimateSize(...terms: (number | ArrayLike<number>)[]): number;
}

const getCostView = memoizeView((subject: Subject, N) => {
  const view = createCostView(subject, N);
  const { worstCaseLoss, stability } = view;
  return { ...view, worstCaseLoss: memoizeThunk(worstCaseLoss), stability: memoizeThunk(stability) };
});

export const aCost: Adapter<CostView> = { createView: (subject, { N }) => getCostView(subject, N) };

function createCostView(subject: Subject, N: number): CostView {
  const { market: original, cost } = subject;
  if (cost) return fromFormula(subject, cost, N);
  const entropy = withEntropy(subject).entropy && getEntropyView(subject, N);
  if (original && isComplete(getMarketCumulant(original))) return fromMarket(subject, original, entropy);
  requireSubject(entropy, "a complete market on a list of outcomes");
  return fromEntropy(entropy);
}

/** Copies the methods that a user assigned to a market or learner onto its copy. */
export function withOverrides<Copy extends object>(original: object, copy: Copy): Copy {
  const overrides = Object.entries(original).filter(([, field]) => typeof field === "function");
  return Object.assign(copy, Object.fromEntries(overrides));
}

/** A copy of a market, moved to these shares. */
export function copyMarket(original: Market, shares: Float64Array): Market {
  const copy = original.copy();
  copy.trade(scaleVector(-1, copy.shares()));
  copy.trade(shares);
  return withOverrides(original, copy);
}

function fromEntropy(entropy: EntropyView): CostView {
  const { F, N } = entropy;
  return {
    ...entropy,
    entropy,
    cost: (q) => F.conjugate(q),
    quote: (q, d) => F.increment(q, d),
    createMarket: (shares) => market({ entropy: F, outcomes: N, shares }),
    worstCaseLoss: () => F.worstCaseLoss(N),
    stability: () => F.stability(N),
  };
}

function fromMarket({ accuracy, maxScore }: Subject, original: Market, entropy?: EntropyView): CostView {
  const N = original.dimension;
  const cumulant = getMarketCumulant(original);
  const { unit, base } = estimateScale((q) => cumulant.evaluateAt(q).value, createOnes(N));
  const createMarket = (q: Float64Array) => copyMarket(original, q);
  return {
    N,
    entropy,
    accuracy,
    unit,
    maxScore,
    createMarket,
    moveIntoDomain: entropy?.moveIntoDomain,
    cost: (q) => original.cost(q),
    prices: (q) => createMarket(q).prices(),
    quote: (q, d) => createMarket(q).quote(d),
    worstCaseLoss: () => createMarket(new Float64Array(N)).worstCaseLoss(),
    stability: () =>
      cumulant instanceof OracleCumulant
        ? cumulant.estimateStability()
        : (entropy as EntropyView).F.stability(N),
    estimateSize: (...terms) => base + sumNorms(...terms),
  };
}

/** The relative error of prices computed by finite differences. */
const FINITE_DIFFERENCE_ERROR = 1e-9;

/** Evaluates the cost and prices directly, because `market` throws for an invalid cost. */
function fromFormula({ accuracy, maxScore }: Subject, formula: OwnCost, N: number): CostView {
  const cost = (q: Float64Array) => {
    const value = validateOutput("The result of cost", formula.cost(q.slice()));
    assume(Math.abs(value) !== Infinity, "the cost overflowed");
    return value;
  };
  const { unit, base } = estimateScale(cost, createOnes(N));
  const estimatePrice = (q: Float64Array, i: number) => {
    const evaluateAlong = (t: number) => cost(addScaled(q, t * unit, createUnitVector(N, i))) / unit;
    const { value, error } = estimateDerivative(evaluateAlong, 0, -Infinity, Infinity);
    assume(
      Number.isNaN(value) || error <= (FINITE_DIFFERENCE_ERROR / 10) * Math.max(1, Math.abs(value)),
      "the finite differences of the cost did not converge",
    );
    return value;
  };
  const { gradient } = formula;
  const getMarket = memoizeThunk(() => market({ cost: formula.cost, gradient, outcomes: N }));
  return {
    N,
    accuracy,
    unit,
    maxScore,
    resolution: formula.gradient ? undefined : FINITE_DIFFERENCE_ERROR,
    cost,
    prices: (q) =>
      formula.gradient
        ? validateOutputs("The result of gradient", formula.gradient(q.slice()), N)
        : q.map((_, i) => estimatePrice(q, i)),
    quote: (q, d) => cost(addScaled(q, 1, d)) - cost(q),
    createMarket: (q) => copyMarket(getMarket(), q),
    worstCaseLoss: () => getMarket().worstCaseLoss(),
    stability: () => (getMarketCumulant(getMarket()) as OracleCumulant).estimateStability(),
    estimateSize: (...terms) => base + sumNorms(...terms),
  };
}
