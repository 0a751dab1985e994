import {
  createInputError,
  findMaxAbs,
  formatList,
  formatValue,
  type NamedVector,
  type Vector,
  validateVector,
} from "@gefkit/numerics";

/** The accepted error of a `subgradient` of a differentiable generator, relative to the gradient's largest entry. */
const GRADIENT_TOLERANCE = 1e-9;

/** The Bregman divergence of a convex generator G. It is a function that also has G and its gradient. */
export interface Divergence<Point extends NamedVector = Vector> {
  /** G(x) − G(y) − g·(x − y), where g is `gradient(y)` unless another subgradient at y is given. */
  (x: Point, y: Point, subgradient?: Point): number;
  /** G(x); Infinity outside its domain. */
  value(x: Point): number;
  /** The chosen subgradient of G at x. */
  gradient(x: Point): Float64Array;
}

/** A generator on validated vectors. */
export interface Generator {
  value(x: Float64Array): number;
  gradient(x: Float64Array): Float64Array;
  divergence(x: Float64Array, y: Float64Array, subgradient?: Float64Array): number;
}

/** Wraps a generator with argument validation. `size` is its dimension, if that is fixed. */
export function createDivergence(generator: Generator, size?: number): Divergence {
  const divergence = (first: Vector, second: Vector, subgradient?: Vector) => {
    const x = validateVector("x", first, size);
    const y = validateVector("y", second, x.length);
    if (subgradient === undefined) return generator.divergence(x, y);
    return generator.divergence(x, y, validateVector("subgradient", subgradient, x.length, "extended"));
  };
  return Object.assign(divergence, {
    value: (x: Vector) => generator.value(validateVector("x", x, size)),
    gradient: (x: Vector) => generator.gradient(validateVector("x", x, size)),
  });
}

/** A differentiable generator has one subgradient, so one that is passed can only be checked. */
export function createSmoothDivergence(generator: Generator, size?: number): Divergence {
  const divergence = (x: Float64Array, y: Float64Array, subgradient?: Float64Array) => {
    if (subgradient) assertGradient(subgradient, generator.gradient(y));
    return generator.divergence(x, y);
  };
  return createDivergence({ ...generator, divergence }, size);
}

function assertGradient(subgradient: Float64Array, gradient: Float64Array): void {
  const tolerance = GRADIENT_TOLERANCE * findMaxAbs(gradient.filter(Number.isFinite));
  const j = subgradient.findIndex(
    (slope, i) => slope !== gradient[i] && Math.abs(slope - gradient[i]) > tolerance,
  );
  if (j >= 0)
    throw createInputError(
      `subgradient[${j}] is ${subgradient[j]}, but the slope at y is ${gradient[j]}; leave it out.`,
    );
}

/** Evaluates a user's generator, and throws unless the result is a finite number or Infinity. */
export function evaluateGenerator(
  name: string,
  value: (x: Float64Array) => unknown,
  x: Float64Array,
): number {
  const result = value(x.slice());
  if (typeof result === "number" && result > -Infinity) return result;
  throw createInputError(
    `${name} is ${formatValue(result)} at [${formatList(x)}]; return a number there, or Infinity outside the domain.`,
    { point: x },
  );
}

export function createOverflowError(x: Float64Array, y: Float64Array) {
  return createInputError(
    `The divergence from [${formatList(y)}] to [${formatList(x)}] overflows; use nearer points.`,
  );
}

export function createDomainError(name: string, point: Float64Array) {
  return createInputError(
    `${name} is [${formatList(point)}], where the generator is infinite and has no subgradient; use a point of its domain.`,
    { point },
  );
}
