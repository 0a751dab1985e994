// Identifies a cost K as an LMSR, K(θ) = b log Σ ν_i exp(θ·φ_i/b). Given b that is a non-negative least-squares
// problem in ν (variable projection), so b is found by a geometric scan and golden-section search.

import {
  computePayments,
  createGenericDirection,
  createSampling,
  drawVector,
  getLiquidity,
  getPayoffRanges,
  type Payoffs,
  requirePayoffs,
  toShares,
} from "@gefkit/cost-functions";
import { type Cumulant, FiniteEvaluation, groupEqualRows } from "@gefkit/family";
import {
  computeExtent,
  createMatrix,
  dot,
  estimateSecondDerivative,
  GefError,
  getRow,
  scaleVector,
  shiftVector,
  sum,
} from "@gefkit/numerics";
import { solveNonnegativeLeastSquares } from "./nonnegative-least-squares.ts";

interface Candidate {
  readonly scale: number;
  readonly measure: Float64Array;
}

const SEARCH_SETTINGS = {
  maxDistinctPayoffs: 64,
  /** The ratio of consecutive scales in the scan, and of its first scale to its last. */
  scanRatio: 1.1,
  scanRange: 300,
  /** The residual norm below which a fit is a candidate. */
  residualTolerance: 1e-6,
  /** The relative width at which golden-section search stops. */
  bracketTolerance: 1e-13,
  /** Near a true b the residual is at most this times the relative width of the bracket. */
  maxResidualSlope: 1e4,
};
const GOLDEN_FRACTION = (3 - Math.sqrt(5)) / 2;

/** Scales and normalized measures that may reproduce the cost. The caller verifies them. */
export function* generateLmsrCandidates(cumulant: Cumulant): Generator<Candidate> {
  for (const { scale, measure } of estimateParameters(
    cumulant,
    requirePayoffs(cumulant, "findLmsrMeasure"),
  )) {
    const total = sum(measure);
    if (scale > 0 && scale < Infinity && total > 0 && total < Infinity)
      yield { scale, measure: scaleVector(1 / total, measure) };
  }
}

function* estimateParameters(cumulant: Cumulant, payoffs: Payoffs): Generator<Candidate> {
  const { table } = payoffs.statistic;
  const payoffRanges = getPayoffRanges(payoffs);
  const opening = cumulant.evaluateAt(new Float64Array(payoffRanges.length));
  const liquidity = getLiquidity(cumulant, payoffs);
  // An LMSR's curvature along a bundle is the variance of its payments, divided by b.
  const bundle = toShares(createGenericDirection(payoffRanges.length), payoffRanges);
  const payments = payoffs.statistic.computeScores(bundle).scores;
  const curvature =
    estimateSecondDerivative(
      (t) => opening.computeDivergence(scaleVector(t * liquidity, bundle)),
      0,
      -Infinity,
      Infinity,
    ).value /
    liquidity ** 2;

  // Where the market implies a distribution at θ = 0, that is the first measure to try.
  const implied =
    opening instanceof FiniteEvaluation
      ? opening.optimum.distribution
      : table
        ? undefined
        : opening.computeGradient();
  if (implied) {
    const mean = dot(implied, payments);
    const squares = payments.map((x) => (x - mean) ** 2);
    const variance = dot(implied, squares);
    yield { scale: variance === 0 ? 1 : variance / curvature, measure: implied };
  }
  if (!table) return;

  // The Bhatia–Davis bound on the variance, (max − mean)(mean − min), bounds b.
  const { max: greatest, min: least } = computeExtent(computePayments(payoffs, bundle));
  const price = dot(opening.computeGradient(), bundle);
  const maxScale = ((greatest - price) * (price - least)) / curvature;
  if (maxScale > 0 && maxScale < Infinity)
    yield* scanScales(createMeasureFitter(cumulant, payoffs, [...groupEqualRows(table)], maxScale), maxScale);
}

type MeasureFitter = (scale: number) => Candidate & { residualNorm: number };

/** For any b, the least-squares solution of Σ ν_i exp((θ·φ_i − K(θ) + K(0))/b) = 1 at sampled θ. */
function createMeasureFitter(
  cumulant: Cumulant,
  payoffs: Payoffs,
  groups: number[][],
  unit: number,
): MeasureFitter {
  if (groups.length > SEARCH_SETTINGS.maxDistinctPayoffs) {
    throw new GefError(
      "too-large",
      `market has ${groups.length} distinct payoffs; a measure is searched for on at most ${SEARCH_SETTINGS.maxDistinctPayoffs}. To test one of your own, use reducesTo.`,
    );
  }
  const { random } = createSampling({});
  const payoffRanges = getPayoffRanges(payoffs);
  const opening = cumulant.evaluateAt(new Float64Array(payoffRanges.length));
  const count = 24 + 3 * groups.length;
  const profits = Array.from({ length: count }, (_, s) => {
    const theta = toShares(
      drawVector(random, payoffRanges.length, unit * 2 ** ((12 * s) / count - 3)),
      payoffRanges,
    );
    return shiftVector(computePayments(payoffs, theta), -opening.computeIncrement(theta));
  });
  return (scale) => {
    const table = createMatrix(groups.length, count);
    const norms = groups.map(([i], g) => {
      const row = Float64Array.from(profits, (profit) => Math.exp(Math.min(profit[i] / scale, 300)));
      const norm = Math.hypot(...row) || 1;
      getRow(table, g).set(scaleVector(1 / norm, row));
      return norm;
    });
    const { weights, residualNorm } = solveNonnegativeLeastSquares(table, new Float64Array(count).fill(1));
    const measure = new Float64Array(payoffs.outcomes.size);
    groups.forEach((rows, g) => {
      for (const i of rows) measure[i] = weights[g] / norms[g] / rows.length;
    });
    return { scale, measure, residualNorm };
  };
}

/** Scans b downward from its upper bound, and refines each local minimum of the residual. */
function* scanScales(fit: MeasureFitter, maxScale: number): Generator<Candidate> {
  const { scanRatio, scanRange, residualTolerance } = SEARCH_SETTINGS;
  let [previousResidual, current] = [Infinity, fit(maxScale)];
  while (current.scale > maxScale / scanRange) {
    const next = fit(current.scale / scanRatio);
    if (current.residualNorm <= previousResidual && current.residualNorm < next.residualNorm) {
      const best = minimizeByGoldenSection(fit, next.scale, current.scale * scanRatio);
      if (best.residualNorm < residualTolerance) yield best;
    }
    [previousResidual, current] = [current.residualNorm, next];
  }
}

function minimizeByGoldenSection(fit: MeasureFitter, low: number, high: number): ReturnType<MeasureFitter> {
  const { bracketTolerance, residualTolerance, maxResidualSlope } = SEARCH_SETTINGS;
  let [near, far] = [low, high];
  let best = fit(near + GOLDEN_FRACTION * (far - near));
  while (Math.abs(far - near) > bracketTolerance * high) {
    const trial = fit(best.scale + GOLDEN_FRACTION * (far - best.scale));
    if (trial.residualNorm < best.residualNorm) [near, best] = [best.scale, trial];
    else [near, far] = [trial.scale, near];
    if (best.residualNorm > residualTolerance + (maxResidualSlope * Math.abs(far - near)) / high) break;
  }
  return best;
}
