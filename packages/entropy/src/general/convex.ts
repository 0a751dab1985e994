import {
  createInputError,
  formatValue,
  type Vector,
  validateCallback,
  validateFunction,
  validateList,
  validateNumber,
  validateOptions,
  validateString,
  validateVector,
} from "@gefkit/numerics";
import { createSimplex, type LinearConstraint } from "@gefkit/optimization";
import type { Entropy } from "../entropy.ts";
import { createEntropy } from "../facade.ts";
import { mergeOptions } from "../options.ts";
import { assertWithinSizeLimit } from "./definition.ts";
import { createGeneralOracle } from "./oracle.ts";

/** lower ≤ coefficients·p ≤ upper, or coefficients·p = equals. */
export interface Constraint {
  readonly coefficients: Vector;
  readonly lower?: number;
  readonly upper?: number;
  readonly equals?: number;
}

export interface ConvexOptions {
  /** F(p), called only in the domain. NaN on its boundary, as from 0·log 0, stands for the limit. */
  readonly value: (p: Float64Array) => number;
  /** ∇F(p); at a kink, any subgradient. Without it, F is differentiated along the simplex. */
  readonly gradient?: (p: Float64Array) => Vector;
  /** The number of outcomes, if F takes only one. */
  readonly size?: number;
  /** Linear constraints that restrict the domain within the simplex. */
  readonly constraints?: readonly Constraint[];
  /** b > 0 multiplies F. Default 1. */
  readonly scale?: number;
  readonly name?: string;
}

/**
 * The entropy of any convex function of a distribution, strictly convex or not, smooth or not, on up to
 * 1000 outcomes. If it is nearly a sum over outcomes, an argmax takes about 30n values or 50 gradients;
 * otherwise about ten steps of O(n³), and more at a kink.
 *
 * @example convex({ value: (p) => Math.max(...p) }).argmax([1, 0.8, -1]) // [0.5, 0.5, 0]
 */
export function convex(definition: ConvexOptions, options: Pick<ConvexOptions, "scale"> = {}): Entropy {
  const ownKeys = ["value", "gradient", "size", "constraints", "name"] as const;
  const {
    name = "convex",
    scale: givenScale = 1,
    ...given
  } = mergeOptions("convex", definition, ownKeys, options, ["scale"]);
  validateString("name", name);
  const scale = validateNumber("scale", givenScale, "divisor");
  const value = validateFunction("value", given.value);
  const gradient = validateCallback("gradient", given.gradient);
  const givenSize = given.size === undefined ? undefined : validateNumber("size", given.size, "size");
  const constraints = parseConstraints(given.constraints, givenSize);
  const size = givenSize ?? constraints.at(0)?.coefficients.length;

  const scaleResult = (label: string, result: unknown) => {
    if (typeof result === "number") return scale * result;
    throw createInputError(`${label} returned ${formatValue(result)} where a number is needed.`);
  };
  const oracle = createGeneralOracle({
    size,
    value: (p) => scaleResult("value", value(p)),
    gradient:
      gradient &&
      ((p) => {
        const slope = new Float64Array(p.length);
        const result = validateList("The result of gradient", gradient(p), slope.length);
        for (let i = 0; i < slope.length; i++) slope[i] = scaleResult("gradient", result[i]);
        return slope;
      }),
    getDomain(count) {
      assertWithinSizeLimit(count, "outcomes");
      return { ...createSimplex(count), constraints };
    },
  });

  return createEntropy(name, oracle);
}

function parseConstraints(input: readonly Constraint[] = [], size: number | undefined): LinearConstraint[] {
  if (!Array.isArray(input))
    throw createInputError(`constraints is ${formatValue(input)}; it must be an array.`);
  assertWithinSizeLimit(input.length, "constraints");
  let length = size;
  return Array.from(input, (constraint: Constraint, c) => {
    const name = `constraints[${c}]`;
    const given = validateOptions(name, constraint, ["coefficients", "lower", "upper", "equals"]);
    const { lower, upper, equals } = given;
    const coefficients = validateVector(`${name}.coefficients`, given.coefficients, length, "summand");
    length = coefficients.length;
    if ((equals === undefined) === (lower === undefined && upper === undefined))
      throw createInputError(`${name} must have either equals, or one or both of lower and upper.`);
    const exact = equals === undefined ? undefined : validateNumber(`${name}.equals`, equals);
    const low = exact ?? (lower === undefined ? -Infinity : validateNumber(`${name}.lower`, lower, "score"));
    const high =
      exact ?? (upper === undefined ? Infinity : validateNumber(`${name}.upper`, upper, "extended"));
    if (low <= high && high > -Infinity) return { coefficients, lower: low, upper: high };
    throw createInputError(`${name} has lower ${low} and upper ${high}; no distribution lies between them.`);
  });
}
