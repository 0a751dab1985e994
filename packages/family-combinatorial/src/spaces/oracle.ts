import {
  type Axis,
  addScaled,
  createInputError,
  findMaxAbs,
  formatValue,
  isArrayLike,
  limits,
  MASS_TOLERANCE,
  validateFunction,
  validateList,
  validateNumber,
  validateOptions,
} from "@gefkit/numerics";
import { CombinatorialSpace } from "../family.ts";
import { type Oracle, projectByOracle } from "../quadratic/oracle-projection.ts";
import { createOutsideHullError, listPaying, toPayoff } from "../structure.ts";
import { validateItemList, validateItems } from "./items.ts";

export interface OracleSpaceOptions {
  /** The number of securities. */
  readonly dimension?: number;
  /** Their names, in place of `dimension`. */
  readonly securities?: readonly string[];
  /** The 0/1 payoffs of an outcome of greatest scores·payoff. It must be exact, for scores of either sign. */
  readonly maximize: (scores: Float64Array) => ArrayLike<number | boolean>;
}

/**
 * Your own outcomes, known only through a function that finds the best one, for the quadratic entropy. An
 * outcome is its 0/1 payoffs, or the names of the securities that pay. A quote calls the function a few times
 * for each of up to 2,048 securities, with O(d²) work a call.
 *
 * @example
 * // At most one of three.
 * oracleSpace({ dimension: 3, maximize: (s) => Array.from(s, (x, i) => x > 0 && i === s.findIndex(Math.max(...s))) })
 */
export function oracleSpace(options: OracleSpaceOptions): CombinatorialSpace<number[]> {
  const { dimension, securities } = validateOptions("oracleSpace", options, [
    "dimension",
    "securities",
    "maximize",
  ]);
  const maximize = validateFunction("maximize", options.maximize);
  const axis = securities
    ? validateItems("securities", validateList("securities", securities, dimension), limits.columns)
    : validateItems("dimension", validateNumber("dimension", dimension, "size"), limits.columns);
  const maximizePayoff: Oracle = (scores) =>
    validatePayoff("The result of maximize", maximize(scores.slice()), axis.size);
  const projectPoint = (scores: Float64Array) => projectByOracle(maximizePayoff, scores);
  return new CombinatorialSpace({
    name: `oracleSpace(${axis.size})`,
    axis,
    size: undefined,
    hull: {
      dimension: axis.size,
      hasFixedSum: false,
      project: (theta, unit) => projectPoint(theta.map((share) => share / unit)),
      locate: (prices) => projectPoint(prices).locate(),
    },
    maximizePayoff,
    payoff: (name, outcome) => validateOutcome(name, axis, outcome, maximizePayoff),
    outcome: (payoff) => Array.from(payoff),
    enumerateOutcomes: () => enumerateOutcomes(maximizePayoff, axis.size),
    assertInHull(mean) {
      const { normal } = projectPoint(mean);
      const distance = findMaxAbs(normal);
      if (distance <= MASS_TOLERANCE) return;
      // A short normal is mostly rounding. One taken from farther out separates for sure.
      const direction = projectPoint(addScaled(mean, 1 / distance, normal)).normal;
      throw createOutsideHullError(`the nearest mixture of outcomes misses it by ${distance}`, direction);
    },
    getHullDimension: () => projectPoint(new Float64Array(axis.size)).findAffineBasis().length - 1,
  });
}

function validatePayoff(name: string, input: unknown, dimension: number): Float64Array {
  const list = validateList(name, input, dimension);
  const payoff = new Float64Array(dimension);
  for (let j = 0; j < dimension; j++) {
    const pays = list[j];
    if (pays === 1 || pays === true) payoff[j] = 1;
    else if (pays !== 0 && pays !== false)
      throw createInputError(`${name}[${j}] is ${formatValue(pays)}; it must be 0 or 1.`);
  }
  return payoff;
}

/** Under scores of ±1 that agree with it, an outcome is the only best one. */
function validateOutcome(name: string, axis: Axis, input: unknown, maximizePayoff: Oracle): Float64Array {
  const outcome = input instanceof Set ? [...input] : input;
  const isNamed = isArrayLike(outcome) && (outcome.length === 0 || typeof outcome[0] === "string");
  const payoff = isNamed
    ? toPayoff(validateItemList(name, axis, outcome), axis.size)
    : validatePayoff(name, outcome, axis.size);
  const differing = maximizePayoff(payoff.map((pays) => 2 * pays - 1)).findIndex(
    (pays, j) => pays !== payoff[j],
  );
  if (differing < 0) return payoff;
  throw createInputError(
    `${name} is not an outcome: the nearest that maximize finds differs at ${formatValue(axis.getName(differing))}.`,
  );
}

/** Each outcome is asked for one that agrees with it up to a security and differs there: d calls an outcome. */
function* enumerateOutcomes(maximizePayoff: Oracle, dimension: number): Iterable<number[]> {
  const pending = [{ payoff: maximizePayoff(new Float64Array(dimension)), fixed: 0 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { payoff, fixed } = next;
    yield listPaying(payoff);
    for (let j = fixed; j < dimension; j++) {
      const signs = payoff.map((pays, i) => (i > j ? 0 : (i < j ? 1 : -1) * (2 * pays - 1)));
      const found = maximizePayoff(signs);
      if (found.every((pays, i) => i > j || pays === Number(signs[i] > 0)))
        pending.push({ payoff: found, fixed: j + 1 });
    }
  }
}
