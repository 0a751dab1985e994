import {
  addScaled,
  createInputError,
  dot,
  formatList,
  type GefError,
  type Vector,
  validateFunction,
  validateOutput,
  validateOutputs,
} from "@gefkit/numerics";
import { estimateRightDerivative, type ScalarField } from "./differences.ts";
import { EvaluationBudget } from "./evaluation-budget.ts";
import { NOISE_MARGIN } from "./noise.ts";

/** Both relative to the function's scale. */
const GRADIENT_TOLERANCE = 1e-6;
const CONVEXITY_TOLERANCE = 1e-10;

/** A user's cost or generator. It receives copies, and may be NaN or infinite. */
export interface UserFunction {
  readonly value: ScalarField;
  readonly gradient: ((x: Float64Array) => Float64Array) | undefined;
  readonly budget: EvaluationBudget;
}

export function wrapUserFunction(
  name: string,
  value: (x: Float64Array) => number,
  gradient: ((x: Float64Array) => Vector) | undefined,
): UserFunction {
  validateFunction(name, value);
  if (gradient !== undefined) validateFunction("gradient", gradient);
  const label = `The result of ${name}`;
  const budget = new EvaluationBudget(name);
  const prepareArgument = (x: Float64Array) => {
    budget.countEvaluation(x.length);
    return x.slice();
  };
  return {
    value: (x) => validateOutput(label, value(prepareArgument(x))),
    gradient:
      gradient && ((x) => validateOutputs("The result of gradient", gradient(prepareArgument(x)), x.length)),
    budget,
  };
}

export function createPointError(point: Float64Array, fault: string, remedy: string): GefError {
  return createInputError(`${fault} at [${formatList(point)}]; ${remedy}.`, { point: point.slice() });
}

/** Throws if the given gradient's slope along `step` lies outside the two one-sided slopes of the values. */
export function validateGradient(
  name: string,
  { value, gradient }: UserFunction,
  x: Float64Array,
  step: Float64Array,
  scale: number,
): void {
  if (!gradient) return;
  const claimed = dot(gradient(x), step);
  const [right, left] = [1, -1].map((sign) =>
    estimateRightDerivative((t) => sign * value(addScaled(x, sign * t, step)), 1),
  );
  const tolerance = GRADIENT_TOLERANCE * scale + 100 * (right.error + left.error);
  if (
    claimed > Math.max(left.value, right.value) + tolerance ||
    claimed < Math.min(left.value, right.value) - tolerance
  )
    throw createPointError(x, `gradient is not the gradient of ${name}`, "correct it, or omit it");
}

/** A point between a and b at which f is above its chord by more than rounding. */
export function findConvexityViolation(
  f: ScalarField,
  a: Float64Array,
  b: Float64Array,
  scale: number,
  noise: number,
): Float64Array | undefined {
  const middle = addScaled(a, 0.5, addScaled(b, -1, a));
  const [atA, atB] = [f(a), f(b)];
  const tolerance = CONVEXITY_TOLERANCE * (scale + Math.abs(atA - atB)) + NOISE_MARGIN * noise;
  return f(middle) - (atA + atB) / 2 > tolerance ? middle : undefined;
}
