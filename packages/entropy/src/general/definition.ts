import { createInputError, type DenseMatrix, formatList, GefError } from "@gefkit/numerics";
import type { Polytope } from "@gefkit/optimization";
import type { EntropyShape } from "../oracle.ts";

/** A convex function on distributions. The callbacks may retain or mutate their argument. */
export interface ConvexDefinition {
  readonly size: number | undefined;
  /** Called only in the domain. NaN on its boundary stands for the limit from inside. */
  value(p: Float64Array): number;
  /** At a kink, any subgradient. */
  gradient?(p: Float64Array): Float64Array;
  /** Used only together with a gradient. */
  hessian?(p: Float64Array): DenseMatrix;
  /** Throws if that derivative, which may be numerical, is inaccurate at a minimizer p. */
  assertAccurateAt?(p: Float64Array, derivative: "gradient" | "hessian"): void;
  getDomain(size: number): Polytope;
  /** Sampled if not given. */
  getShape?(size: number): EntropyShape;
}

/** Each step factorizes a dense matrix with a row for every outcome and every constraint. */
const MAX_VARIABLES = 1000;

export function assertWithinSizeLimit(count: number, noun: string): void {
  if (count <= MAX_VARIABLES) return;
  const limit = `A general convex entropy takes at most ${MAX_VARIABLES} ${noun}, not ${count}`;
  throw new GefError("too-large", `${limit}; for more, use separable or a built-in entropy.`);
}

/** A `bad-input` error for the function's behaviour at p. */
export function createErrorAt(p: Float64Array, reason: string, suggestion: string): GefError {
  return createInputError(`${reason} at p = [${formatList(p, 12)}]; ${suggestion}.`, { point: p });
}

export function createConvexityError(p: Float64Array): GefError {
  return createErrorAt(
    p,
    "value is not convex",
    "give a convex function, such as the negative of a concave entropy",
  );
}
