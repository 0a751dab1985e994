// Estimated derivatives of a function at a point. They are valid only along the region's null-space directions.

import { createMatrix } from "@gefkit/numerics";
import { allocateZeros } from "../pool.ts";
import { DenseHessian, type Hessian } from "../quadratic/hessian.ts";
import type { NullSpaceDirection } from "../region.ts";

export interface GradientEstimate {
  readonly point: Float64Array;
  readonly value: number;
  readonly gradient: Float64Array;
  readonly directions: readonly NullSpaceDirection[];
  /** The estimated error of the derivative along each variable's direction; 0 for a basic or fixed variable. */
  readonly noise: Float64Array;
  /** The smallest ratio of a difference step to the feasible step. If small, a kink is near and the gradient noisy. */
  readonly relativeStepSize: number;
  /** Takes O(n²) values, or O(n) gradients. Undefined if a difference crosses a kink. */
  estimateHessian(): HessianEstimate<DenseHessian> | undefined;
  /** The same with its truncation error extrapolated away, from up to three times as many calls. */
  estimateRefinedHessian(): HessianEstimate<DenseHessian> | undefined;
  /** The Hessian's diagonal if f were separable, from a few more evaluations. */
  estimateHessianDiagonal(): DiagonalEstimate | undefined;
}

export interface HessianEstimate<H extends Hessian = Hessian> {
  readonly hessian: H;
  /** The error to expect in each diagonal entry. */
  readonly noise: Float64Array;
}

export interface DiagonalEstimate {
  readonly diagonal: Float64Array;
  readonly noise: Float64Array;
}

/** Negative curvature is reported only this far from the boundary, near which f may be ill-conditioned. */
export const INTERIOR_MARGIN = 1e-6;

/** The Hessian from its entries between directions. Entries within their error are 0, so an affine f gives 0. */
export function assembleHessian(
  size: number,
  directions: readonly NullSpaceDirection[],
  errors: readonly number[],
  computeEntry: (k: number, l: number) => number,
): HessianEstimate<DenseHessian> | undefined {
  const table = createMatrix(size, size);
  const noise = allocateZeros(size);
  for (const [k, { variable: i }] of directions.entries()) {
    noise[i] = errors[k];
    for (let l = 0; l <= k; l++) {
      const [j, curvature] = [directions[l].variable, computeEntry(k, l)];
      if (!Number.isFinite(curvature)) return undefined;
      if (Math.abs(curvature) > 2 * Math.sqrt(errors[k]) * Math.sqrt(errors[l]))
        table.data[i * size + j] = table.data[j * size + i] = curvature;
    }
  }
  return { hessian: new DenseHessian(table), noise };
}
