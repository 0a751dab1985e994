import type { GradientEstimate, HessianEstimate } from "../differentiation/estimate.ts";
import { createFivePointSelector, estimateGradient } from "../differentiation/gradient.ts";
import type { ConvexFunction } from "../objective.ts";

/** The source of derivatives for `minimizeByNewton`, and the limits that suit it. `maxHalvings` is for a whole solve. */
export interface HessianModel {
  readonly maxIterations: number;
  readonly maxHalvings: number;
  /** The KKT residual, in units of the gradient's error, up to which `stallCount` stalls are attributed to rounding. */
  getStallTolerance(stallCount: number): number;
  /** Undefined at a kink. The gradient may be coarse while `expectedResidual` is large. */
  estimateDerivatives(x: Float64Array, value: number, expectedResidual: number): QuadraticModel | undefined;
}

export interface QuadraticModel {
  readonly estimate: GradientEstimate;
  readonly curvature: HessianEstimate;
  readonly isCoarse: boolean;
}

/** Below this `relativeStepSize`, a stencil has met a kink. */
export const MIN_RELATIVE_STEP = 1e-7;

/** Newton's method proper: the dense Hessian, estimated at every iterate. */
export function createDenseHessianModel(f: ConvexFunction): HessianModel {
  return {
    maxIterations: 150,
    maxHalvings: 16,
    getStallTolerance: () => Infinity,
    estimateDerivatives(x, value) {
      const estimate = estimateGradient(f, x, value, createFivePointSelector(MIN_RELATIVE_STEP));
      const curvature = estimate?.estimateHessian();
      return estimate && curvature && { estimate, curvature, isCoarse: false };
    },
  };
}
