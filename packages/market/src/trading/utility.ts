// To a trader of risk aversion a, holdings x are worth −K(−x), where K(y) = log E exp(a·y·φ) / a is the
// cumulant of a shannon family over the belief. So the best bundle minimizes C(q + d) + K(−x − d).

import type { OracleCumulant } from "@gefkit/cost-functions";
import { isComplete, minimizeSuperhedgeCost, requirePayoffs } from "@gefkit/cost-functions";
import { addTerms, createSeparableOracle, getEntropyOracle, shannon } from "@gefkit/entropy";
import { type Cumulant, FiniteCumulant } from "@gefkit/family";
import {
  addScaled,
  createInputError,
  createMatrix,
  type DenseMatrix,
  dot,
  EPSILON,
  GefError,
  PivotedCholesky,
  scaleVector,
  validateDistribution,
} from "@gefkit/numerics";
import { findStepLength } from "@gefkit/optimization";
import { computeBundleBetween, requireSharesForPrices } from "../core/target.ts";
import type { ValidatedBelief } from "./belief.ts";

const NEWTON_SETTINGS = {
  /** On the difference of the two sides' prices, relative to the range of each payoff. */
  priceTolerance: 1e-12,
  /** A gain in utility below this, relatively, is rounding error. */
  gainTolerance: 1e-14,
  rankTolerance: 1e-12,
  curvatureTolerance: 0.01,
  /** From this iteration on, every other step aims at the trader's own prices. */
  fallbackIteration: 21,
  maxIterations: 500,
};

/** A belief given by its mean stands for the market's own member with that mean. */
export function maximizeExpectedUtility(
  cost: Cumulant,
  shares: Float64Array,
  holdings: Float64Array,
  belief: ValidatedBelief,
  riskAversion: number,
): Float64Array {
  const { statistic, outcomes, axis } = requirePayoffs(cost, "An exponential-utility trader");
  const measure = belief.distribution ?? fitBeliefDistribution(cost, belief.mean);
  // A trader who is certain sees no risk, and throws where a risk-neutral one would.
  if (measure.includes(0)) requireSharesForPrices(cost, "belief", belief.mean);
  const own = getEntropyOracle(shannon({ scale: 1 / riskAversion, measure }));
  const risk = new FiniteCumulant(own, statistic, outcomes, axis);
  const toTrade = (bundle: Float64Array) => computeBundleBetween(cost, shares, addScaled(shares, 1, bundle));
  if (!(cost instanceof FiniteCumulant))
    return toTrade(minimizeByBundleMethod(cost as OracleCumulant, risk, shares, holdings));

  // In a complete market both sides end on one distribution: the argmax of the two entropies' sum.
  if (!statistic.table && cost.engine.terms && own.terms) {
    const both = createSeparableOracle(addTerms([cost.engine.terms, own.terms]), own);
    const { distribution } = both.maximize(addScaled(shares, -1, holdings));
    return computeBundleBetween(
      cost,
      shares,
      requireSharesForPrices(cost, "The price that the trader wants", distribution),
    );
  }
  return toTrade(
    minimizeByNewton(cost, risk, shares, holdings, NEWTON_SETTINGS.gainTolerance / riskAversion),
  );
}

function fitBeliefDistribution(cost: Cumulant, mean: Float64Array): Float64Array {
  if (cost instanceof FiniteCumulant) return cost.fit(mean).distribution;
  if (isComplete(cost)) return validateDistribution("belief.mean", mean);
  throw createInputError(
    "belief.mean does not tell the risk, and a market made from a cost or a generator has no member to stand for it; give belief.distribution.",
  );
}

/** The same minimum for a user's cost, which may have kinks. */
function minimizeByBundleMethod(
  cost: OracleCumulant,
  risk: Cumulant,
  shares: Float64Array,
  holdings: Float64Array,
): Float64Array {
  const { liquidity, payoffRanges, budget, precision } = cost;
  const evaluateRisk = (d: Float64Array) => risk.evaluateAt(addScaled(scaleVector(-1, d), -1, holdings));
  const value = (d: Float64Array) => cost.evaluateUnchecked(addScaled(shares, 1, d)) + evaluateRisk(d).value;
  const gradient = (d: Float64Array) =>
    addScaled(
      cost.evaluateAt(addScaled(shares, 1, d)).computeGradient(),
      -1,
      evaluateRisk(d).computeGradient(),
    );
  const none = createMatrix(1, shares.length);
  const best = minimizeSuperhedgeCost(
    { liquidity, payoffRanges, budget, precision, value, gradient },
    value,
    none,
    Float64Array.of(0),
  );
  if (best.value === -Infinity)
    throw createInputError(
      "The trader would buy without end, since the cost sells a sure profit; see liftMarket.",
    );
  // A trade whose gain is rounding error could still move the prices off a kink.
  const initialValue = value(none.data);
  return initialValue - best.value > NEWTON_SETTINGS.gainTolerance * (liquidity + Math.abs(initialValue))
    ? best.theta
    : none.data;
}

/** Ends when the market's prices are the trader's own, or when at most `negligible` is left to gain. */
function minimizeByNewton(
  cost: FiniteCumulant,
  risk: Cumulant,
  shares: Float64Array,
  holdings: Float64Array,
  negligible: number,
): Float64Array {
  const evaluateSides = (d: Float64Array) => {
    const theta = addScaled(shares, 1, d);
    const [market, trader] = [
      cost.evaluateAt(theta),
      risk.evaluateAt(addScaled(scaleVector(-1, d), -1, holdings)),
    ];
    return { theta, market, trader, gap: addScaled(trader.computeGradient(), -1, market.computeGradient()) };
  };
  const { priceTolerance, curvatureTolerance, fallbackIteration, maxIterations } = NEWTON_SETTINGS;
  const { table } = cost.statistic;
  const tolerance = shares.map((_, j) =>
    table
      ? priceTolerance * (table.maxima[j] - table.minima[j]) + 8 * EPSILON * Math.abs(table.maxima[j])
      : priceTolerance,
  );

  let bundle: Float64Array = new Float64Array(shares.length);
  for (let iteration = 0; iteration < maxIterations; iteration++) {
    const { theta, market, trader, gap } = evaluateSides(bundle);
    if (gap.every((entry, j) => Math.abs(entry) <= tolerance[j])) return bundle;
    let direction = computeNewtonStep(market.computeHessian(), trader.computeHessian(), gap);

    // Newton's method stalls where a price jumps within the rounding of the shares. The step to the trader's
    // own prices does not, and what that trade would earn at those prices bounds what is left to gain.
    const target =
      iteration >= fallbackIteration &&
      iteration % 2 === 1 &&
      cost.evaluateConjugate(trader.computeGradient()).theta;
    if (target) {
      direction = addScaled(target, -1, theta);
      if (dot(trader.computeGradient(), direction) - market.computeIncrement(direction) <= negligible)
        return bundle;
    }
    const evaluate = (step: number) => ({
      derivative: -dot(evaluateSides(addScaled(bundle, step, direction)).gap, direction),
    });
    const { step } = findStepLength(evaluate, { derivative: -dot(gap, direction) }, { curvatureTolerance });
    bundle = addScaled(bundle, step, direction);
  }
  throw new GefError(
    "not-converged",
    `The trader's optimal bundle was not found in ${maxIterations} Newton iterations; use a belief further from certainty, or a smoother entropy.`,
  );
}

/** Where the curvature has underflowed, the gap itself. */
function computeNewtonStep(market: DenseMatrix, trader: DenseMatrix, gap: Float64Array): Float64Array {
  const hessian = { ...market, data: addScaled(market.data, 1, trader.data) };
  const step = new PivotedCholesky(hessian, NEWTON_SETTINGS.rankTolerance).solve(gap);
  const gain = dot(step, gap);
  return gain > 0 && gain < Infinity ? step : gap;
}
