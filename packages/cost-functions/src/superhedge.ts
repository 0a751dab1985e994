// A proximal bundle method with Newton's metric. On a smooth cost it is Newton's method; each null step adds
// a cutting plane, and the planes locate the kinks.

import {
  addScaled,
  computeExtent,
  createRandom,
  type DenseMatrix,
  dot,
  EPSILON,
  findMaxAbs,
  GefError,
  multiplyCentred,
} from "@gefkit/numerics";
import { type Cut, solveBundleSubproblem } from "./bundle-subproblem.ts";
import { estimateHessian, type ScalarField } from "./differences.ts";
import { factorizeWithRidge } from "./modified-cholesky.ts";
import type { FirstOrderOracle } from "./oracle.ts";
import { memoizeLast, type OracleCumulant } from "./oracle-cumulant.ts";
import { drawVector, toShares } from "./sampling.ts";

/** Decreases are relative to the objective, prices to the payoffs' ranges, and offsets to the liquidity. */
const SETTINGS = {
  /** Iterations that predict less than these decreases count toward a stall, the second much faster. */
  decreaseTolerance: 1e-8,
  negligibleDecrease: 1e-12,
  /** The price residual that is accepted after a short stall, and after a long one. */
  priceTolerance: 1e-12,
  stalledPriceTolerance: 1e-6,
  minDamping: 1e-12,
  hessianOffset: 2e-3,
  minCutOffset: 3e-7,
};

type HedgeOracle = FirstOrderOracle & Pick<OracleCumulant, "budget" | "precision">;

export interface Hedge {
  readonly theta: Float64Array;
  /** -Infinity if the hedge gets cheaper without limit along θ. */
  readonly value: number;
  /** The derivative of the value in the claim: a distribution whose mean payoff is the price at θ. */
  readonly distribution: Float64Array;
}

/** Shares this many times the liquidity count as infinite. */
const UNBOUNDED_NORM = 1e12;

/**
 * The minimum of K(θ) + max_i (claim_i − θ·φ_i): the cheapest way to cover a claim with shares and cash. With one
 * row v and no claim it is −K*(v). `uncheckedCost` is K, but may be NaN or infinite where K overflows.
 */
export function minimizeSuperhedgeCost(
  oracle: HedgeOracle,
  uncheckedCost: ScalarField,
  table: DenseMatrix,
  claim: Float64Array,
): Hedge {
  return oracle.budget.runSolver(() => minimizeByProximalBundle(oracle, uncheckedCost, table, claim));
}

function minimizeByProximalBundle(
  oracle: HedgeOracle,
  uncheckedCost: ScalarField,
  table: DenseMatrix,
  claim: Float64Array,
): Hedge {
  const { liquidity, payoffRanges } = oracle;
  const cost = memoizeLast(uncheckedCost);
  const origin = new Float64Array(table.columns);
  const computeShortfalls = (theta: Float64Array) =>
    addScaled(claim, -1, multiplyCentred(table, origin, theta));
  const computeObjective = (theta: Float64Array) => cost(theta) + computeExtent(computeShortfalls(theta)).max;
  // Far out, and above all where the payoffs have an offset, the cost's rounding would be mistaken for a decrease.
  const computeUpperBound = (theta: Float64Array) =>
    computeObjective(theta) + 4 * oracle.precision * Math.abs(cost(theta));
  const computeNorm = (theta: Float64Array) =>
    findMaxAbs(theta.map((x, j) => x * payoffRanges[j])) / liquidity;

  const translateCuts = (to: Float64Array, from: Float64Array, cuts: Cut[]) => {
    const [costChange, step] = [cost(to) - cost(from), addScaled(to, -1, from)];
    return cuts.map(({ gradient, error }) => ({
      gradient,
      error: Math.abs(error + costChange - dot(gradient, step)),
    }));
  };
  const createCut = (theta: Float64Array) => ({ gradient: oracle.gradient(theta), error: 0 });
  const random = createRandom(1);
  const perturbPoint = (theta: Float64Array, distance: number) =>
    addScaled(theta, 1, toShares(drawVector(random, theta.length, distance * liquidity), payoffRanges));
  // Measured at a nearby point, since θ may sit on a kink.
  const estimateCurvature = (theta: Float64Array) =>
    estimateHessian(oracle, perturbPoint(theta, SETTINGS.hessianOffset));

  let theta: Float64Array = origin;
  let [cuts, hessian, damping, remainingStalls] = [[createCut(theta)], estimateCurvature(theta), 0.1, 1];
  for (let iteration = 1; iteration < 300 + 50 * origin.length; iteration++) {
    const metric = factorizeWithRidge(hessian, (j) => (damping * payoffRanges[j] ** 2) / liquidity);
    const model = solveBundleSubproblem(table, computeShortfalls(theta), cuts, metric, liquidity);
    if (!model) break;
    const { step, predictedDecrease, residual, distribution, activeCuts } = model;
    const value = computeObjective(theta);
    const size = liquidity + Math.abs(value) + Math.abs(cost(theta));
    const rounding = 8 * oracle.precision * size;
    const priceResidual = findMaxAbs(toShares(residual, payoffRanges));
    // The value converges before θ does. Near a kink, differenced prices limit its accuracy.
    if (predictedDecrease <= SETTINGS.decreaseTolerance * size)
      remainingStalls -=
        predictedDecrease <= SETTINGS.negligibleDecrease * size ? 1 / 4 : 1 / (16 + 2 * origin.length);
    const isExact = predictedDecrease <= rounding && priceResidual <= 4 * EPSILON;
    // For prices just inside the boundary the objective is nearly flat, so the damping must decay first.
    const isStalled =
      priceResidual < SETTINGS.priceTolerance
        ? remainingStalls <= 0
        : remainingStalls <= -6 && priceResidual < SETTINGS.stalledPriceTolerance;
    if (isExact || (isStalled && predictedDecrease <= SETTINGS.decreaseTolerance * size))
      return { theta, value, distribution };
    if (computeNorm(theta) > UNBOUNDED_NORM) return { theta, value: -Infinity, distribution };

    const evaluateStep = (t: number) => computeUpperBound(addScaled(theta, t, step));
    const decrease = computeUpperBound(theta) - evaluateStep(1);
    if (decrease >= predictedDecrease / 10 - rounding) {
      const t = expandStep(evaluateStep, rounding, computeNorm(step));
      if (t === Infinity) return { theta: step, value: -Infinity, distribution };
      const next = addScaled(theta, t, step);
      cuts = [createCut(next), ...(activeCuts.length > 1 ? translateCuts(next, theta, activeCuts) : [])];
      [theta, hessian, damping] = [next, estimateCurvature(next), Math.max(damping / 8, SETTINGS.minDamping)];
    } else if (Number.isFinite(decrease) && computeNorm(step) < 64 + computeNorm(theta)) {
      // Steps land on or beside kinks, where differences are poor; a cut from a nearby point is as valid.
      const trial = perturbPoint(
        addScaled(theta, 1, step),
        Math.max(SETTINGS.minCutOffset, computeNorm(step) / 256),
      );
      cuts.push(...translateCuts(theta, trial, [createCut(trial)]));
      if (damping < 1) damping *= 1.5;
    } else damping *= 16;
  }
  throw new GefError(
    "not-converged",
    "The shares that give these prices could not be found; check that the cost is convex, and give its gradient.",
  );
}

/**
 * Doubles a step, of norm `length`, while the decrease exceeds rounding. Infinity if the cost
 * overflows, far out, while the decreases still grow.
 */
function expandStep(evaluateStep: (t: number) => number, rounding: number, computeNorm: number): number {
  let [t, value, decrease, isGrowing] = [1, evaluateStep(1), 0, false];
  for (; t * computeNorm < UNBOUNDED_NORM; t *= 2) {
    const nextValue = evaluateStep(2 * t);
    if (!Number.isFinite(nextValue) && isGrowing && t * computeNorm > 32) return Infinity;
    if (!(nextValue < value - t * rounding)) break;
    isGrowing = value - nextValue > 1.5 * decrease;
    [value, decrease] = [nextValue, value - nextValue];
  }
  return t;
}
