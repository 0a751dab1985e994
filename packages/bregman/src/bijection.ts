// A family's generator G and its cumulant C are Fenchel conjugates, so each determines the other.

import {
  createFamily,
  type Family,
  FiniteCumulant,
  type FiniteFamily,
  type FiniteFamilyOptions,
  getCumulant,
  validateFamilyOptions,
  validateMean,
} from "@gefkit/family";
import {
  addScaled,
  catchOutsideHull,
  createInputError,
  dot,
  formatList,
  formatValue,
  type NamedVector,
  scaleVector,
  validateFunction,
} from "@gefkit/numerics";
import { createDomainError, type Divergence, evaluateGenerator } from "./divergence.ts";
import { computeTolerance, sampleParameters } from "./probes.ts";
import { relativeEntropy } from "./relative-entropy.ts";

/** How far toward the centre a tested mean moves: a user's formula may round to the wrong side of the boundary. */
const INTERIOR_FRACTION = 1e-4;

/**
 * The divergence between a family's means, with its generator G(v) = min { F(p) : p has mean v }. The
 * subgradient at v is the θ of `fit(v)`. Each point costs one fit.
 *
 * @example
 * const coin = family({ entropy: shannon(), statistic: [[0], [1]] });
 * generatorOf(coin)([1], [0.5]); // log 2
 */
export function generatorOf(source: Family): Divergence<NamedVector> {
  const cumulant = getCumulant(source);
  const { axis } = cumulant;
  const isComplete = cumulant instanceof FiniteCumulant && !cumulant.statistic.table;
  const divergence = (first: NamedVector, second: NamedVector, subgradient?: NamedVector) => {
    const [x, y] = [validateMean(axis, "x", first, isComplete), validateMean(axis, "y", second, isComplete)];
    const base = source.fit(y);
    if (base.theta === null && source.generator(y) === Infinity) throw createDomainError("y", y);
    const theta = subgradient === undefined ? base.theta : axis.validateSparse("subgradient", subgradient);
    if (theta && subgradient !== undefined) assertSubgradient(source, theta, y);
    if (x.every((entry, j) => entry === y[j])) return 0;
    const member = catchOutsideHull(() => source.fit(x));
    if (!member) return Infinity;
    // D_G(x, y) = D^θ(p_x), in which nothing cancels. The last term removes the fit's residual to first order.
    const residual = addScaled(x, -1, member.mean);
    const correction = member.theta && theta ? dot(addScaled(member.theta, -1, theta), residual) : 0;
    return Math.max(relativeEntropy(source, member, theta ?? base) + correction, 0);
  };
  return Object.assign(divergence, {
    value: (x: NamedVector) => source.generator(x),
    gradient(x: NamedVector) {
      const { theta } = source.fit(x);
      if (theta) return theta;
      throw createInputError(
        `x is ${formatValue(x)}, on the boundary of the hull, where this generator has no subgradient; use an interior point.`,
      );
    },
  });
}

function assertSubgradient(source: Family, theta: Float64Array, y: Float64Array): void {
  const excess = relativeEntropy(source, source.fit(y), theta);
  const [{ errorScale }] = sampleParameters(source, [1]);
  if (excess <= computeTolerance({ theta, errorScale }, y, 0)) return;
  throw createInputError(
    `subgradient is [${formatList(theta)}], which is not a subgradient at y: G(y) + C(θ) − θ·y is ${excess}, not 0. Use a θ whose mean is y.`,
  );
}

type Value = (x: Float64Array) => number;

/**
 * The family whose generator is G, given the entropy F and the statistic with which G is F-regular. That
 * claim is tested at up to 48 means across the hull, one fit each, and the error has a mean where it fails.
 * G is read only on the hull, and counts as Infinity beyond it.
 *
 * @example familyOf(squaredEuclidean, { entropy: quadratic(), outcomes: 3 })
 */
export function familyOf<Outcome = number>(
  generator: Value | { readonly value: Value },
  options: FiniteFamilyOptions<Outcome>,
): FiniteFamily<Outcome> {
  const value: Value =
    "value" in Object(generator)
      ? validateFunction("generator.value", (generator as { value: Value }).value).bind(generator)
      : validateFunction("generator", generator as Value);
  const candidate = createFamily(validateFamilyOptions(options)) as FiniteFamily<Outcome>;
  const probes = sampleParameters(candidate, [1 / 16, 1 / 2, 2, 16]);
  const means = probes.map(({ theta }) => candidate.mean(theta));
  const offsets = means.reduce(
    (total, mean) => addScaled(total, 1, addScaled(mean, -1, means[0])),
    scaleVector(0, means[0]),
  );
  const centre = addScaled(means[0], 1 / means.length, offsets);
  probes.forEach((probe, s) => {
    const point = addScaled(means[s], INTERIOR_FRACTION, addScaled(centre, -1, means[s]));
    const [actual, expected] = [evaluateGenerator("generator", value, point), candidate.generator(point)];
    if (actual === expected || Math.abs(actual - expected) <= computeTolerance(probe, point, expected))
      return;
    throw createInputError(
      `generator is not F-regular with this statistic: at the mean [${formatList(point)}] it is ${actual}, but the minimum of F there is ${expected}. They must be equal, affine terms included; change the entropy or the statistic.`,
      { point },
    );
  });
  return candidate;
}
