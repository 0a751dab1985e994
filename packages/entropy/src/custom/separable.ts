import {
  createInputError,
  type Vector,
  validateCallback,
  validateFunction,
  validateInterval,
  validateString,
} from "@gefkit/numerics";
import type { Entropy, EntropyOptions } from "../entropy.ts";
import { createEntropy } from "../facade.ts";
import { mergeOptions, validateEntropyOptions } from "../options.ts";
import { createSeparableOracle } from "../separable/oracle.ts";
import { isSteep } from "../separable/steepness.ts";
import type { SeparableTerms } from "../separable/terms.ts";
import { buildModel, type Model } from "./model.ts";
import { Polynomial } from "./polynomial.ts";
import { PowerLaw } from "./power-law.ts";
import type { UserFunctions } from "./user-function.ts";
import { UserGenerator } from "./user-generator.ts";

/** The smallest relative radius of a linear piece. Rounding makes any f look linear on a short enough interval. */
const MIN_LINEAR_RADIUS = 1e-4;

export interface SeparableOptions extends EntropyOptions {
  /** A convex function of one density u = p/ν. At the ends of its domain, its limits are used. */
  readonly f: (u: number) => number;
  /** f′. With it an argmax is accurate to rounding; without, to about 12 digits. */
  readonly derivative?: (u: number) => number;
  /** f″, which does the same for Hessians and tiny divergences. */
  readonly secondDerivative?: (u: number) => number;
  /** [low, high], where f is defined. Default [0, Infinity]. */
  readonly domain?: Vector;
  readonly name?: string;
}

type Interval = readonly [number, number];

const OWN_KEYS = ["f", "derivative", "secondDerivative", "domain", "name"] as const;
const SHARED_KEYS = ["scale", "measure", "bounds"] as const;

/**
 * F(p) = b Σ ν_i f(p_i/ν_i) for your own convex f, which may have kinks and linear pieces. It is sampled here,
 * in about a millisecond, and throws `bad-input` if a sample is NaN or not convex. A result that its rounding
 * noise makes inaccurate throws `not-converged`.
 *
 * @example separable({ f: (u) => u * Math.log(u) + (1 - u) * Math.log(1 - u), domain: [0, 1] }) // Fermi–Dirac
 */
export function separable(definition: SeparableOptions, options: EntropyOptions = {}): Entropy {
  const all = mergeOptions("separable", definition, OWN_KEYS, options, SHARED_KEYS);
  const { scale, measure, bounds } = validateEntropyOptions("separable", all, OWN_KEYS);
  const { name = "separable", derivative, secondDerivative } = all;
  validateString("name", name);
  const callbacks = {
    f: validateFunction("f", all.f),
    derivative: validateCallback("derivative", derivative),
    secondDerivative: validateCallback("secondDerivative", secondDerivative),
  };

  const maxDensity = measure?.reduce((max, weight) => (weight > 0 ? Math.max(max, 1 / weight) : max), 0) ?? 1;
  const model = buildWidestModel(callbacks, validateDomain(all.domain, maxDensity), bounds, maxDensity);
  // A power law is more accurate than given derivatives, which lose precision to their affine term.
  const generator = new UserGenerator(
    model.segments[0] instanceof PowerLaw ? { f: callbacks.f } : callbacks,
    model,
    bounds,
  );
  if (generator.lower > generator.upper)
    throw createInputError(
      `bounds is [${bounds.join(", ")}], which misses the domain of f; widen one of them.`,
    );

  const terms: SeparableTerms = { scale, measure, generator };
  const upperEnd = Math.min(generator.upper, maxDensity);
  const hasLinearPiece = model.segments.some(
    (segment) =>
      segment instanceof Polynomial &&
      segment.isExactlyLinear &&
      Math.min(segment.to, upperEnd) - Math.max(segment.from, generator.lower) > 0 &&
      segment.radius > MIN_LINEAR_RADIUS * Math.min(upperEnd, 1),
  );
  const smooth = generator.kinks.every(({ at }) => at >= upperEnd);
  const getShape = (size: number) => ({
    steep: isSteep(terms, size),
    strictlyConvex: !hasLinearPiece,
    smooth,
    proved: false,
  });
  return createEntropy(name, createSeparableOracle(terms, { getShape }), { formula: "b Σ ν f(p/ν)", scale });
}

function validateDomain(input: Vector | undefined, maxDensity: number): Interval {
  const [low, high] = input === undefined ? [0, Infinity] : validateInterval("domain", input);
  if (Math.max(low, 0) < high && low <= maxDensity) return [Math.max(low, 0), high];
  throw createInputError(
    `domain is [${low}, ${high}]; it must share an interval with the densities p/ν, 0 to ${maxDensity}.`,
  );
}

/** The whole domain gives the best model, but f need be valid only at densities that a distribution can have. */
function buildWidestModel(
  callbacks: UserFunctions,
  [low, high]: Interval,
  bounds: Interval,
  maxDensity: number,
): Model {
  const upperEnd = Math.min(high, maxDensity);
  const narrower = [
    [low, upperEnd],
    [low, Math.min(upperEnd, bounds[1])],
    [Math.max(low, bounds[0]), Math.min(upperEnd, bounds[1])],
  ];
  let [from, to] = [low, high];
  for (const [nextFrom, nextTo] of narrower) {
    if (nextFrom >= nextTo || (nextFrom === from && nextTo === to)) continue;
    try {
      return buildModel(callbacks, from, to, maxDensity);
    } catch {
      // An error at a feasible density is thrown again on the narrower interval.
      [from, to] = [nextFrom, nextTo];
    }
  }
  return buildModel(callbacks, from, to, maxDensity);
}
