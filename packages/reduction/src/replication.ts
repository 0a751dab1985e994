// Hedging a claim with the securities of an incomplete market: least-squares replication with iterative
// refinement, and superhedging by linear programming.

import { computePayments, getPayoffRanges, type Payoffs } from "@gefkit/cost-functions";
import { createOutsideHullError } from "@gefkit/family";
import {
  addScaled,
  computeExtent,
  computeGramMatrix,
  dot,
  EPSILON,
  findMaxAbs,
  GefError,
  multiplyCentred,
  multiplyCentredTransposed,
  PivotedCholesky,
  shiftVector,
  sum,
  sumWeighted,
} from "@gefkit/numerics";
import { computeAffineHull, createSimplex, locateMean, maximizeLinear } from "@gefkit/optimization";

/** Securities, and cash that pays the same in every outcome. */
export interface Portfolio {
  readonly bundle: Float64Array;
  readonly cash: number;
}

export interface Replication extends Portfolio {
  /** Whether the residual is only rounding. */
  readonly replicable: boolean;
  /** What the claim pays beyond the portfolio, on each outcome. */
  readonly residual: Float64Array;
}

export interface ArbitrageBounds {
  readonly lower: number;
  readonly upper: number;
  /** Never pays more than the claim, and is worth `lower` at the current prices. */
  readonly subhedge: Portfolio;
  /** Never pays less than the claim, and is worth `upper`. */
  readonly superhedge: Portfolio;
}

/** Pivots of the Gram matrix below this, relatively, belong to redundant securities. */
const RANK_TOLERANCE = 1e-14;
/** Numerically differentiated prices may lie just outside the hull, so these relative slacks are tried in turn. */
const PRICE_SLACKS = [0, 1e-12, 1e-9];

export function computeReplication(payoffs: Payoffs, claim: Float64Array): Replication {
  const { table } = payoffs.statistic;
  if (!table) return { replicable: true, bundle: claim, cash: 0, residual: new Float64Array(claim.length) };
  const { origin, basis, magnitudes } = computeAffineHull(table);
  const zero = new Float64Array(table.columns);
  const subtractMean = (x: Float64Array) => shiftVector(x, -sum(x) / x.length);
  // The payments are centred instead, so the constant that `gram` adds is left out.
  const moments = computeGramMatrix(table, origin, new Float64Array(table.rows).fill(1), basis);
  moments.data.fill(0, -1);
  const solver = new PivotedCholesky(moments, RANK_TOLERANCE);
  let bundle: Float64Array = zero;
  for (let pass = 0; pass < 3 && basis.rows > 0; pass++) {
    const remainder = subtractMean(addScaled(claim, -1, multiplyCentred(table, origin, bundle)));
    const coordinates = solver.solve(
      multiplyCentred(basis, zero, multiplyCentredTransposed(table, origin, remainder)),
    );
    bundle = addScaled(bundle, 1, multiplyCentredTransposed(basis, zero, coordinates));
  }
  const unhedged = addScaled(claim, -1, multiplyCentred(table, origin, bundle));
  const residual = subtractMean(unhedged);
  const rounding = 64 * EPSILON * (findMaxAbs(claim) + dot(bundle.map(Math.abs), magnitudes));
  const cash = sum(unhedged) / claim.length - dot(origin, bundle);
  return { replicable: findMaxAbs(residual) <= rounding, bundle, cash, residual };
}

export function computeArbitrageBounds(
  payoffs: Payoffs,
  prices: Float64Array,
  payments: Float64Array,
): ArbitrageBounds {
  const above = solveSuperhedge(payoffs, prices, payments);
  const below = solveSuperhedge(payoffs, prices, payments.map(negate));
  return {
    lower: Math.min(negate(below.value), above.value),
    upper: above.value,
    subhedge: { bundle: below.bundle.map(negate), cash: negate(below.cash) },
    superhedge: { bundle: above.bundle, cash: above.cash },
  };
}

const negate = (x: number) => 0 - x;

/** Maximizes the expected claim over distributions with these prices. The dual solution is the superhedge. */
function solveSuperhedge(
  payoffs: Payoffs,
  prices: Float64Array,
  claim: Float64Array,
): Portfolio & { value: number } {
  const { table } = payoffs.statistic;
  if (!table) return { value: sumWeighted(prices, claim), bundle: claim, cash: 0 };
  const payoffRanges = getPayoffRanges(payoffs);
  const columns = Array.from(prices, (_, j) => claim.map((_, i) => table.data[i * table.columns + j]));
  for (const slack of PRICE_SLACKS) {
    const constraints = columns.map((coefficients, j) => ({
      coefficients,
      lower: prices[j] - slack * payoffRanges[j],
      upper: prices[j] + slack * payoffRanges[j],
    }));
    const best = maximizeLinear(claim, { ...createSimplex(table.rows), constraints });
    if (!best) continue;
    const bundle = best.multipliers;
    return {
      value: best.value,
      bundle,
      cash: computeExtent(addScaled(claim, -1, computePayments(payoffs, bundle))).max,
    };
  }
  const face = locateMean(table, prices, createSimplex(table.rows));
  if (face.location === "outside") throw createOutsideHullError(payoffs.axis, prices, face.direction);
  throw new GefError(
    "not-converged",
    "The superhedging linear program did not converge; rescale the payoffs.",
  );
}
