import { type ConjugateEvaluation, createOutsideHullError, groupEqualRows } from "@gefkit/family";
import {
  addScaled,
  catchGefError,
  computeExtent,
  createUnitVector,
  type DenseMatrix,
  dot,
  formatList,
  GefError,
  scaleVector,
  shiftVector,
  sum,
} from "@gefkit/numerics";
import { filterVertices } from "@gefkit/optimization";
import { estimateHessianFromValues } from "./differences.ts";
import { findLimit } from "./extrapolation.ts";
import { computeVertexValue, estimateLiquidity, estimateLoss, scaleToLiquidity } from "./limits.ts";
import { assertLowNoise, createNoiseError, RESULT_TOLERANCE } from "./noise.ts";
import { type ClaimCost, OracleCumulant } from "./oracle-cumulant.ts";
import { getPayoffTable, type Payoffs } from "./payoffs.ts";
import { estimatePrices } from "./prices.ts";
import { estimateCostStability, type HessianNorm } from "./stability.ts";
import { type Hedge, minimizeSuperhedgeCost } from "./superhedge.ts";
import { createPointError, type UserFunction } from "./user-function.ts";
import { measureCostNoise, searchConvexityViolation, validateCost } from "./validity.ts";

/** How far a complete market's prices may be from the simplex before its cost is invalid. */
const PRICE_TOLERANCE = 1e-5;
/** The smallest multiple of θ at which the distance to a face is measured. */
const MIN_RETREAT = 1e-3;
/** Distances to a face, relative to the liquidity: prices are on it, or still near it. */
const ON_FACE_TOLERANCE = 1e-9;
const NEAR_FACE_TOLERANCE = 1e-5;
/** An asymptotic slope this near the hull's, relative to the bundle's range, equals it. */
const SLOPE_TOLERANCE = 1e-9;

/** A cost that is not convex, or a slope, may resume growing after a plateau within this many times the liquidity. */
const MIN_PLATEAU_DISTANCE = 1e4;
/** exp is subnormal, and has lost digits, over the last 1/16 of the way to where it underflows. */
const UNDERFLOW_MARGIN = 17 / 16;
/** The relative noise up to which second differences keep about five digits. */
const MAX_CURVATURE_NOISE = 1e-9;

/** A user's own cost function. It need not be convex, and may have kinks. */
export class CostCumulant extends OracleCumulant {
  readonly liquidity: number;
  readonly precision: number;
  /** The rounding error of a value within a few times the liquidity of 0. */
  readonly noise: number;
  readonly #user: UserFunction;
  readonly #isComplete: boolean;
  readonly #rowValues: number[] = [];
  #knownVertices: number[] | undefined;
  #nonConvexity: { point: Float64Array | undefined } | undefined;

  constructor(user: UserFunction, payoffs: Payoffs) {
    super(payoffs, user.budget);
    this.#user = user;
    this.#isComplete = !payoffs.statistic.table;
    this.liquidity = estimateLiquidity(user.value, this.payoffRanges);
    this.value(new Float64Array(this.payoffRanges.length));
    ({ noise: this.noise, precision: this.precision } = measureCostNoise(user.value, this));
    assertLowNoise("cost", this.noise, this.liquidity);
    validateCost(user, this, this.#isComplete, this.noise);
  }

  override readonly evaluateUnchecked = (theta: Float64Array): number => {
    if (!this.#isComplete) return this.#user.value(theta);
    // Translation invariance keeps even a naive log Σ exp from overflowing.
    const cash = computeExtent(theta).max;
    return cash + this.#user.value(shiftVector(theta, -cash));
  };

  value(theta: Float64Array): number {
    const value = this.evaluateUnchecked(theta);
    if (!Number.isFinite(value))
      throw createPointError(theta, `cost is ${value}`, "it must be finite, so guard it against overflow");
    this.#assertNoUnderflow(theta);
    return value;
  }

  /** A complete market's top share count is 0, so its sum of exponentials cannot underflow. */
  #assertNoUnderflow(theta: Float64Array): void {
    if (this.#isComplete || this.evaluateUnchecked(scaleVector(UNDERFLOW_MARGIN, theta)) !== -Infinity)
      return;
    throw new GefError(
      "not-converged",
      `cost is about to underflow at [${formatList(theta)}], and has lost digits; guard it against underflow.`,
      { point: theta.slice() },
    );
  }

  gradient(shares: Float64Array): Float64Array {
    const theta = shiftVector(shares, -this.getCashPosition(shares));
    if (this.#user.gradient) this.#assertNoUnderflow(theta);
    const prices = this.#user.gradient?.(theta) ?? estimatePrices(this, theta);
    if (!prices) throw createNoiseError("The prices", shares);
    if (!prices.every(Number.isFinite))
      throw createPointError(shares, "A price is not finite", "correct cost or gradient");
    if (!this.#isComplete) return prices;
    const [least, total] = [computeExtent(prices).min, sum(prices)];
    if (!(least > -PRICE_TOLERANCE && Math.abs(total - 1) < PRICE_TOLERANCE)) {
      const fault = least > -PRICE_TOLERANCE ? `its prices sum to ${total}` : `it has the price ${least}`;
      throw createPointError(shares, `cost is not valid: ${fault}`, "they must be a distribution");
    }
    const clamped = prices.map((price) => Math.max(price, 0));
    return scaleVector(1 / sum(clamped), clamped);
  }

  /** For a cost that is not convex, the θ is one with these prices, and the value a local maximum. */
  evaluateConjugate(mean: Float64Array): ConjugateEvaluation {
    const face = this.locatePrices(mean);
    const { theta, value } = this.#solveForPrices(mean);
    if (!face.normal && value === -Infinity)
      throw createOutsideHullError(this.axis, mean, scaleVector(1 / Math.hypot(...theta), theta));
    const isLimit =
      face.normal !== undefined && (value === -Infinity || this.#isOnlyLimit(mean, theta, face.normal));
    return { value: -value, theta: isLimit ? null : theta, location: face.location };
  }

  #findHedge(table: DenseMatrix, claim: Float64Array): Hedge {
    return this.budget.runSolver(() => minimizeSuperhedgeCost(this, this.evaluateUnchecked, table, claim));
  }

  #solveForPrices(mean: Float64Array): Hedge {
    const table = { data: mean, rows: 1, columns: mean.length };
    const hedge = this.#findHedge(table, Float64Array.of(0));
    const tolerance = RESULT_TOLERANCE * this.liquidity;
    if (hedge.value > -Infinity && estimateLoss(this, hedge.theta, mean).error <= tolerance) return hedge;
    // The search has run out of range or of digits, which a slowly approached limit or an overflow also causes.
    const unit = scaleToLiquidity(this, hedge.theta);
    const { value } = findLimit((t) => estimateLoss(this, scaleVector(t, unit), mean), this.liquidity);
    if (value === Infinity) return { ...hedge, value: -Infinity };
    throw createLimitError(mean);
  }

  /** Whether prices only tend to a face: then they are nearly as close to it at a slightly smaller θ. */
  #isOnlyLimit(mean: Float64Array, theta: Float64Array, normal: Float64Array): boolean {
    const outward = scaleVector(this.liquidity / dot(normal.map(Math.abs), this.payoffRanges), normal);
    const computeDistance = (t: number) =>
      dot(outward, addScaled(mean, -1, this.gradient(scaleVector(t, theta))));
    let t = 1;
    while (t > MIN_RETREAT && computeDistance(t) < ON_FACE_TOLERANCE * this.liquidity) t *= 0.9;
    return t > MIN_RETREAT && computeDistance(0.9 * t) < NEAR_FACE_TOLERANCE * this.liquidity;
  }

  /** Without a gradient, differences of differences would take 60 times the values. */
  protected override estimateMaxCurvature(computeNorm: HessianNorm): number {
    if (this.#user.gradient) return super.estimateMaxCurvature(computeNorm);
    assertLowNoise("cost", this.noise, this.liquidity, MAX_CURVATURE_NOISE);
    return estimateCostStability(
      this,
      (theta) => estimateHessianFromValues(this, theta, this.noise),
      computeNorm,
    );
  }

  override findNonConvexPoint(): Float64Array | undefined {
    this.#nonConvexity ??= { point: searchConvexityViolation(this.evaluateUnchecked, this, this.noise) };
    return this.#nonConvexity.point;
  }

  /**
   * The recession function of a convex cost: its asymptotic slope. A non-convex one may reach the hull earlier.
   * The hull also stands in for a slope that is undetermined.
   */
  override computeSupport(direction: Float64Array): number {
    const hull = super.computeSupport(direction);
    const span = dot(direction.map(Math.abs), this.payoffRanges);
    if (span === 0 || this.findNonConvexPoint()) return hull;
    const evaluateAlong = (t: number) =>
      this.evaluateUnchecked(scaleVector((t * this.liquidity) / span, direction));
    const estimateSlope = (t: number) => {
      const [near, far] = [evaluateAlong(t), evaluateAlong(2 * t)];
      const computeDistance = t * this.liquidity;
      return {
        value: (far - near) / computeDistance,
        error: (2 * this.estimateNoise(far)) / computeDistance,
      };
    };
    const slope = span * (findLimit(estimateSlope, 1, MIN_PLATEAU_DISTANCE).value ?? hull / span);
    return Math.abs(slope - hull) <= SLOPE_TOLERANCE * span + (4 * span * this.noise) / this.liquidity
      ? hull
      : slope;
  }

  priceClaim(claim: Float64Array): ClaimCost {
    const hedge = this.#findHedge(getPayoffTable(this.payoffs), claim);
    if (hedge.value > -Infinity) return hedge;
    throw createPointError(
      hedge.theta,
      "cost overflows, or has prices outside the hull, in the direction of the shares",
      "correct it there",
    );
  }

  protected computeMaxExcess(payments: Float64Array): number {
    let excess = -Infinity;
    let limitError: GefError | undefined;
    // K* is convex, so only the vertices of the hull count.
    for (const i of this.#vertices) {
      try {
        excess = Math.max(excess, this.#getRowValue(i) - payments[i]);
      } catch (error) {
        // An infinite loss on a later outcome decides the result without this one.
        if (!(error instanceof GefError && error.code === "not-converged")) throw error;
        limitError ??= error;
      }
      if (excess === Infinity) return excess;
    }
    if (limitError) throw limitError;
    return excess;
  }

  getRowValues(): Float64Array {
    const { size } = this.payoffs.outcomes;
    return this.budget.runSolver(() => Float64Array.from({ length: size }, (_, i) => this.#getRowValue(i)));
  }

  get #vertices(): number[] {
    const { table, rows } = this.payoffs.statistic;
    this.#knownVertices ??= table
      ? filterVertices(
          table,
          Array.from(groupEqualRows(table), ([i]) => i),
        )
      : Array.from({ length: rows }, (_, i) => i);
    return this.#knownVertices;
  }

  #getRowValue(i: number): number {
    this.#rowValues[i] ??= this.#findRowValue(i);
    return this.#rowValues[i];
  }

  #findRowValue(i: number): number {
    const { statistic } = this.payoffs;
    if (!statistic.table) {
      // A valid cost, convex or not, loses most on outcome i when every other security is sold without limit.
      const vertex = createUnitVector(statistic.rows, i);
      const sale = vertex.map((entry) => (entry - 1) * this.liquidity);
      const estimateLossAt = (t: number) => estimateLoss(this, scaleVector(t, sale), vertex);
      const { value } = findLimit(estimateLossAt, this.liquidity, MIN_PLATEAU_DISTANCE);
      if (value === undefined) throw createLimitError(vertex);
      return value;
    }
    const isVertex = !this.findNonConvexPoint() && this.#vertices.includes(i);
    const value = isVertex ? computeVertexValue(this, statistic.table, this.#vertices, i) : undefined;
    if (value !== undefined) return value;
    // The search fails with bad-input at shares where the cost overflows.
    const hedge = catchGefError(
      () => this.#solveForPrices(statistic.getRow(i)),
      ({ code }) => code === "bad-input",
    );
    if (hedge) return -hedge.value;
    throw createLimitError(statistic.getRow(i));
  }
}

function createLimitError(prices: Float64Array): GefError {
  return new GefError(
    "not-converged",
    `The loss at prices [${formatList(prices)}] neither converges nor grows steadily before cost overflows or loses its digits; guard cost against overflow, or give a generator.`,
  );
}
