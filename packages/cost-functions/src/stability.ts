// Estimates the stability constant, the maximum norm of ∇²C, by bisection and random search.

import type { FiniteCumulant } from "@gefkit/family";
import {
  addScaled,
  createMatrix,
  createRandom,
  createUnitVector,
  type DenseMatrix,
  dot,
  EPSILON,
  findMaxAbs,
  getRow,
  PivotedCholesky,
  scaleVector,
  shiftVector,
} from "@gefkit/numerics";
import { maximizeByRandomSearch } from "@gefkit/optimization";
import type { ScalarField } from "./differences.ts";
import { assertLowNoise, NOISE_MARGIN } from "./noise.ts";
import type { FirstOrderOracle } from "./oracle.ts";
import { computePayments, getPayoffRanges, type Payoffs } from "./payoffs.ts";
import { drawVector, toShares } from "./sampling.ts";

/** A price change above this, over a bisected segment, is a discontinuity. */
const MIN_PRICE_JUMP = 1e-3;
const RANK_TOLERANCE = 1e-10;

/** A norm of the Hessian of the cost. */
export type HessianNorm = (hessian: DenseMatrix) => number;

/** The relative noise up to which the shortest of STEP_FRACTIONS resolves the curvature of a generator inside the hull. */
const ORDINARY_NOISE = 1e-11;
const CURVATURE_TOLERANCE = 1e-4;
const SEGMENT_COUNT = 24;
const BISECTION_COUNT = 20;

/**
 * The maximum norm of a cost's Hessian; Infinity if prices jump. No Hessian shows a kink, so random segments are
 * first bisected toward where prices change most, which leads to one or to a peak of the curvature.
 */
export function estimateCostStability(
  oracle: FirstOrderOracle,
  hessianAt: (theta: Float64Array) => DenseMatrix,
  computeNorm: HessianNorm,
): number {
  const { liquidity, payoffRanges } = oracle;
  const random = createRandom(1);
  const evaluatePoint = (theta: Float64Array) => ({ theta, prices: oracle.gradient(theta) });
  type Point = ReturnType<typeof evaluatePoint>;
  const drawPoint = (size: number) =>
    evaluatePoint(toShares(drawVector(random, payoffRanges.length, size * liquidity), payoffRanges));
  const computePriceChange = (a: Point, b: Point) =>
    findMaxAbs(toShares(addScaled(a.prices, -1, b.prices), payoffRanges));

  let maxNorm = 0;
  for (let segment = 0; segment < SEGMENT_COUNT; segment++) {
    const size = 2 ** ((segment % 6) - 2);
    let [from, to] = [drawPoint(size), drawPoint(size)];
    for (let halving = 0; halving < BISECTION_COUNT; halving++) {
      const middle = evaluatePoint(scaleVector(0.5, addScaled(from.theta, 1, to.theta)));
      if (computePriceChange(from, middle) > computePriceChange(middle, to)) to = middle;
      else from = middle;
    }
    if (computePriceChange(from, to) > MIN_PRICE_JUMP) return Infinity;
    maxNorm = Math.max(maxNorm, computeNorm(hessianAt(from.theta)));
  }
  const searchedNorm = maximizeByRandomSearch(
    (x) => computeNorm(hessianAt(toShares(scaleVector(liquidity, x), payoffRanges))),
    payoffRanges.length,
  );
  return Math.max(maxNorm, searchedNorm);
}

/**
 * The same for C = G*, whose Hessian is the inverse of G's: so no price is ever solved for. The search is over the
 * prices of the LMSR on the payoffs, which fill the inside of the hull and bound the distance to its boundary.
 */
export function estimateGeneratorStability(
  G: ScalarField,
  lmsr: FiniteCumulant,
  { liquidity, payoffRanges }: FirstOrderOracle,
  noise: number,
  computeNorm: HessianNorm,
): number {
  const maxNorm = maximizeByRandomSearch((x) => {
    const evaluation = lmsr.evaluateAt(toShares(x, payoffRanges));
    const hessian = estimateInverseHessian(
      G,
      lmsr,
      evaluation.computeGradient(),
      evaluation.computeHessian(),
      liquidity,
      noise,
    );
    return typeof hessian === "number" ? hessian : computeNorm(hessian);
  }, payoffRanges.length);
  if (maxNorm === 0) assertLowNoise("generator", noise, liquidity, ORDINARY_NOISE);
  // A G whose curvature is everywhere below its rounding is taken to be affine.
  return maxNorm || Infinity;
}

/** Difference steps, as fractions of the distance to the boundary. The first that resolves the curvature is used. */
const STEP_FRACTIONS = [2 ** -9, 2 ** -7, 2 ** -5, 2 ** -3, 0.4];

/**
 * Σ d·dᵀ/(dᵀ∇²G d) over conjugate directions d within the hull, at the mean v of a distribution with this covariance.
 * Each is covariance·u, which reweights outcome i by u·(φ_i − v), and so cannot leave the hull while those are above −1.
 * Infinity if G is affine along one; NaN if v is too near the boundary.
 */
function estimateInverseHessian(
  G: ScalarField,
  payoffs: Payoffs,
  v: Float64Array,
  covariance: DenseMatrix,
  liquidity: number,
  noise: number,
): DenseMatrix | number {
  const atV = G(v);
  const minCurvature = 1e4 * Math.max(noise, EPSILON * (Math.abs(atV) + liquidity));
  const isNoisy = noise > ORDINARY_NOISE * liquidity;
  const computeSecondDifference = (d: Float64Array) =>
    G(addScaled(v, 1, d)) + G(addScaled(v, -1, d)) - 2 * atV;
  const measureDirection = (tilt: Float64Array) => {
    const whole = scaleVector(
      1 / findMaxAbs(shiftVector(computePayments(payoffs, tilt), -dot(tilt, v))),
      tilt,
    );
    const edge = v.map((_, j) => dot(getRow(covariance, j), whole));
    let curvature = 0;
    for (const step of STEP_FRACTIONS) {
      curvature = computeSecondDifference(scaleVector(step, edge));
      // Curvature that appears abruptly lies beyond an affine piece.
      if (curvature > 1e3 * minCurvature && step > STEP_FRACTIONS[0]) return Infinity;
      if (!(curvature > minCurvature)) continue;
      // Noise forces long steps, which give the curvature at v only if G is nearly quadratic over them.
      const truncationError = isNoisy
        ? Math.abs(curvature - 4 * computeSecondDifference(scaleVector(step / 2, edge)))
        : 0;
      if (truncationError > CURVATURE_TOLERANCE * curvature + NOISE_MARGIN * noise) return Number.NaN;
      return { u: scaleVector(step, whole), d: scaleVector(step, edge), curvature };
    }
    const isLong = findMaxAbs(toShares(edge, getPayoffRanges(payoffs))) > 1 / 16;
    return isLong && !isNoisy && curvature <= minCurvature / 1e3 ? Infinity : Number.NaN;
  };

  const factor = new PivotedCholesky(covariance, RANK_TOLERANCE);
  const directions: Exclude<ReturnType<typeof measureDirection>, number>[] = [];
  const inverse = createMatrix(v.length, v.length);
  for (let s = 0; s < factor.rank; s++) {
    const first = measureDirection(factor.solveUpper(createUnitVector(factor.rank, s)));
    if (typeof first === "number") return first;
    let tilt = first.u;
    for (const { u, d, curvature } of directions) {
      const mixed = (computeSecondDifference(addScaled(first.d, 1, d)) - first.curvature - curvature) / 2;
      tilt = addScaled(tilt, -mixed / curvature, u);
    }
    const direction = measureDirection(tilt);
    if (typeof direction === "number") return direction;
    directions.push(direction);
    const { d, curvature } = direction;
    for (let j = 0; j < d.length; j++)
      for (let l = 0; l < d.length; l++) inverse.data[j * d.length + l] += (d[j] * d[l]) / curvature;
  }
  return inverse;
}
