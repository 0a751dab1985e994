// The gradient of a convex function by extrapolated finite differences, with error estimates.
import { createInputError, EPSILON, type Estimate, estimateDerivative, formatList } from "@gefkit/numerics";

/** The accepted error of a partial derivative, relative to the nearby secant slopes. */
const ACCEPTED_ERROR = 1e-6;

/** Each partial derivative of G at x, with its error. G may be NaN or infinite off its domain. */
export function estimateGradient(value: (x: Float64Array) => number, x: Float64Array): Estimate[] {
  const valueAtX = value(x);
  return Array.from(x, (origin, j) => {
    const evaluateAlong = (t: number) => value(x.with(j, t));
    const radius = Math.max(Math.abs(origin), 1);
    const [low, high] = [-radius, radius].map((step) => findFinitePoint(evaluateAlong, origin, step));
    const slope = estimateDerivative(evaluateAlong, origin, low, high);
    // Slopes nearby give the scale where the slope itself is 0. A convex G is steepest toward one side.
    const secants = [low, high].map((end) => {
      const step = (end - origin) / 64;
      return step === 0 ? 0 : Math.abs((evaluateAlong(origin + step) - valueAtX) / step);
    });
    const rounding = (1024 * EPSILON * Math.abs(valueAtX)) / radius;
    if (slope.error <= ACCEPTED_ERROR * Math.max(...secants) + rounding) return slope;
    throw createInputError(
      `value has no reliable slope in coordinate ${j} at [${formatList(x)}]: a kink, the boundary of its domain or rounding error. Pass gradient, or a subgradient.`,
      { point: x },
    );
  });
}

/** A point toward at + step where f is still finite; `at` itself on the boundary of the domain. */
export function findFinitePoint(f: (t: number) => number, origin: number, step: number): number {
  let stride = step;
  while (origin + stride !== origin && !Number.isFinite(f(origin + stride))) stride /= 4;
  return origin + stride;
}
