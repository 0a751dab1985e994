import type { GefError } from "@gefkit/numerics";
import { EPSILON } from "@gefkit/numerics";
import type { Region } from "./region.ts";

/** A convex function, smooth or not, that is evaluated only in its region. */
export interface ConvexFunction {
  readonly region: Region;
  /** Finite, except perhaps at the boundary. It must neither change x nor keep it. */
  value(x: Float64Array): number;
  /** At a kink, any subgradient. */
  readonly gradient?: (x: Float64Array) => Float64Array;
  /** Row-major; used only together with `gradient`. */
  readonly hessian?: (x: Float64Array) => Float64Array;
  /** The approximate range of the value over the region, which scales the tolerances. Positive. */
  readonly spread: number;
  /** The rounding error of a typical value. */
  readonly noise: number;
  /** The rounding error of a typical entry of the gradient, if it has been measured. */
  readonly gradientNoise?: number;
  /** The error to throw for a point where negative curvature was detected. */
  createNonconvexityError(x: Float64Array): GefError;
}

/** The rounding error to expect in one value. */
export function estimateValueNoise(f: ConvexFunction, value: number): number {
  return f.noise + EPSILON * Math.abs(value);
}
