// The constants of the regret bounds, the worst-case loss B and the stability κ, for any cumulant and loss range.

import { computeMaxPayout, OracleCumulant } from "@gefkit/cost-functions";
import {
  getEntropyOracle,
  getGenerator,
  getMeasureWeight,
  PowerGenerator,
  type Stability,
} from "@gefkit/entropy";
import { FiniteCumulant } from "@gefkit/family";
import { CombinatorialCumulant } from "@gefkit/family-combinatorial";
import { addScaled, clamp, type DenseMatrix, dot, getRow, sum } from "@gefkit/numerics";
import { maximizeByRandomSearch, maximizeLinear } from "@gefkit/optimization";
import type { LossRange, Problem } from "./problem.ts";

export interface RegretConstants {
  /** B: the market's worst-case loss from its initial shares, against any feasible weights. */
  readonly worstCaseLoss: number;
  /** κ ≥ 4·ℓᵀ∇²Cℓ for every ℓ in the range. For experts with losses in [0, 1], the entropy's stability constant. */
  readonly stability: Stability;
  /** False if a convexity violation of the cost function was found. */
  readonly convex: boolean;
}

export function computeRegretConstants(problem: Problem): RegretConstants {
  const worstCaseLoss = boundWorstCaseLoss(problem);
  if (problem.cumulant instanceof CombinatorialCumulant) {
    const value = 4 * problem.cumulant.boundCurvature(...problem.range);
    return { worstCaseLoss, stability: { value, kind: "bound" }, convex: true };
  }
  const spread = boundLossSpread(problem);
  const known = getEntropyStability(problem);
  if (spread === 0) return { worstCaseLoss, stability: { value: 0, kind: "tight" }, convex: true };
  if (!known) return { worstCaseLoss, ...estimateStability(problem, worstCaseLoss / spread) };
  // ∇²C = Φᵀ∇²F*Φ, and ∇²F*·1 = 0, so Φℓ can be centred to have every entry within spread/2 of 0.
  const kind = known.kind === "tight" && !problem.completeCumulant ? "bound" : known.kind;
  return { worstCaseLoss, stability: { value: known.value * spread ** 2, kind }, convex: true };
}

function getEntropyStability({ cumulant, family }: Problem): Stability | undefined {
  if (!family) return undefined;
  if (cumulant instanceof FiniteCumulant) return family.entropy.stability(cumulant.outcomes.size);
  // Shannon's constant is below 2/b however many outcomes there are.
  const { terms } = getEntropyOracle(family.entropy);
  const isShannon = terms?.generator instanceof PowerGenerator && terms.generator.alpha === 1;
  return isShannon ? { value: 2 / terms.scale, kind: "bound" } : undefined;
}

/** Estimates κ by sampling. `thetaScale` approximates the cumulative loss that moves prices across the hull. */
function estimateStability(
  { cumulant, initialShares, range }: Problem,
  thetaScale: number,
): Omit<RegretConstants, "worstCaseLoss"> {
  const measureHessian = (hessian: DenseMatrix) => boundCurvature(hessian, range);
  if (cumulant instanceof OracleCumulant)
    return { stability: cumulant.estimateStability(measureHessian), convex: !cumulant.findNonConvexPoint() };
  const searchScale = thetaScale > 0 && thetaScale < Infinity ? thetaScale * (range[1] - range[0]) : 1;
  const getHessian = (x: Float64Array) =>
    cumulant.evaluateAt(addScaled(initialShares, searchScale, x)).computeHessian();
  const maxCurvature = maximizeByRandomSearch((x) => measureHessian(getHessian(x)), initialShares.length);
  // Prices that are not constant, yet have zero curvature at every sample, are discontinuous.
  return { stability: { value: maxCurvature || Infinity, kind: "estimate" }, convex: true };
}

/** A bound on 4·ℓᵀHℓ, from 2ℓ = (low + high)·1 + (high − low)·s with every |s_i| ≤ 1. */
function boundCurvature(hessian: DenseMatrix, [low, high]: LossRange): number {
  const rowSums = Float64Array.from({ length: hessian.rows }, (_, i) => sum(getRow(hessian, i)));
  const [absoluteSum, width] = [Math.abs(low + high), high - low];
  return (
    absoluteSum ** 2 * Math.abs(sum(rowSums)) +
    2 * absoluteSum * width * sum(rowSums.map(Math.abs)) +
    width ** 2 * sum(hessian.data.map(Math.abs))
  );
}

/** An upper bound on (φ − φ′)·ℓ over all pairs of payoff rows φ, φ′ and all ℓ in `range`. */
function boundLossSpread({ cumulant, completeCumulant, range: [low, high] }: Problem): number {
  if (completeCumulant) return high - low;
  const direction = new Float64Array(cumulant.axis.size);
  const [positive, negative] = [1, -1].map((sign) => {
    const total = computeMaxPayout(cumulant, direction.fill(sign));
    const maxima = direction.map((_, j) =>
      computeMaxPayout(cumulant, direction.fill(0).fill(sign, j, j + 1)),
    );
    return { total, columnwise: sum(maxima) };
  });
  // Σ(φ − φ′)₊ is at most Σ(φ − column minimum), and at most Σ(column maximum − φ′).
  const positivePart = Math.min(positive.total + negative.columnwise, negative.total + positive.columnwise);
  const shiftTerm = low === 0 ? 0 : Math.abs(low) * Math.max(positive.total + negative.total, 0);
  return (high - low) * Math.max(positivePart, 0) + shiftTerm;
}

export function boundWorstCaseLoss({ cumulant, initialShares }: Problem): number {
  const loss = cumulant.computeWorstCaseLoss(initialShares);
  if (loss !== Infinity || !(cumulant instanceof FiniteCumulant)) return loss;
  return boundConstrainedLoss(cumulant, initialShares);
}

/**
 * Where box constraints exclude a vertex, B is the maximum of F(p) − q·p + F*(q) over the feasible p. Each term of a
 * separable F lies below its chord, so a linear program gives an upper bound.
 */
function boundConstrainedLoss(cumulant: FiniteCumulant, initialShares: Float64Array): number {
  const { engine } = cumulant;
  const { terms } = engine;
  if (!terms) return Infinity;
  const q = cumulant.evaluateAt(initialShares).optimum.centredScores;
  const domain = engine.getDomain(q.length);
  const { lower, upper } = domain;
  const evaluateTerm = (i: number, mass: number) => {
    const [weight, scalar] = [getMeasureWeight(terms, i), getGenerator(terms, i)];
    if (weight === 0) return 0;
    const density = clamp(mass / weight, scalar.lower, scalar.upper);
    return terms.scale * weight * scalar.value(density) + ((terms.tilt?.[i] ?? 0) - q[i]) * mass;
  };
  const freeMass = 1 - sum(lower);
  const lowerValues = lower.map((mass, i) => evaluateTerm(i, mass));
  const chordSlopes = lower.map((mass, i) => {
    const capacity = Math.min(upper[i] - mass, freeMass);
    return capacity > 0 ? (evaluateTerm(i, mass + capacity) - lowerValues[i]) / capacity : 0;
  });
  if (!Number.isFinite(sum(lowerValues) + sum(chordSlopes))) return Infinity;
  const maxIncrease = (maximizeLinear(chordSlopes, domain)?.value ?? Infinity) - dot(chordSlopes, lower);
  return Math.max(sum(lowerValues) + maxIncrease + engine.maximize(q).conjugate, 0);
}
