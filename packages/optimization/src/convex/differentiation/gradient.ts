import type { ConvexFunction } from "../objective.ts";
import type { GradientEstimate } from "./estimate.ts";
import { estimateFromGradient } from "./from-gradient.ts";
import { estimateFromValues, type StencilSelector } from "./from-values.ts";
import { computeFivePointStencil } from "./stencil.ts";

/** Undefined where the gradient is not finite or, if f has none, where a stencil crosses a kink. */
export function estimateGradient(
  f: ConvexFunction,
  x: Float64Array,
  value: number,
  selectStencil: StencilSelector,
): GradientEstimate | undefined {
  if (!Number.isFinite(value)) return undefined;
  return f.gradient
    ? estimateFromGradient(f, f.gradient, x, value)
    : estimateFromValues(f, x, value, selectStencil);
}

/** Five-point stencils, down to this `relativeStepSize`. */
export function createFivePointSelector(minRelativeStep: number): StencilSelector {
  return (restriction, direction) =>
    computeFivePointStencil(restriction, direction, minRelativeStep, Infinity);
}
