import {
  createInputError,
  formatValue,
  GefError,
  type Vector,
  validateFunction,
  validateOptions,
  validateVector,
} from "@gefkit/numerics";

const ENDPOINT_MARGIN = 1e-3;

/** The base measure ν of a space, and the known singularities of the statistic. */
export interface SpaceOptions {
  /** The density of ν, or the weight of each count. Its total may be any, even infinite. Default 1. */
  readonly density?: (x: number) => number;
  /** The same as `density`. */
  readonly weight?: (x: number) => number;
  /** The logarithm of `density`, as an alternative. Prefer it for a base that underflows, such as 1/j!. */
  readonly logDensity?: (x: number) => number;
  /** The same as `logDensity`. */
  readonly logWeight?: (x: number) => number;
  /** Points where the statistic or the base has a jump, a kink, a pole or a narrow feature. */
  readonly breakpoints?: Vector;
}

const BASE_KEYS = ["density", "weight", "logDensity", "logWeight"] as const;

/** Each needs its own panels, and this many would fill the largest mesh. */
const MAX_BREAKPOINTS = 10_000;

export function validateSpaceOptions(call: string, options: SpaceOptions, low: number, high: number) {
  const { breakpoints = [] } = validateOptions(call, options, [...BASE_KEYS, "breakpoints"]);
  const given = BASE_KEYS.filter((key) => options[key] !== undefined);
  if (given.length > 1) throw createInputError(`${call} has both ${given[0]} and ${given[1]}; give one.`);
  if (breakpoints?.length > MAX_BREAKPOINTS)
    throw new GefError(
      "too-large",
      `breakpoints has ${breakpoints.length} entries; use at most ${MAX_BREAKPOINTS}.`,
    );
  const points = breakpoints?.length === 0 ? [] : Array.from(validateVector("breakpoints", breakpoints));
  const outside = points.findIndex((point) => point < low || point > high);
  if (outside >= 0)
    throw createInputError(
      `breakpoints[${outside}] is ${points[outside]}; it must be between ${low} and ${high}.`,
    );
  const [key] = given;
  return {
    points,
    logBase: key && createLogBase(key, validateFunction(key, options[key]), low, high),
    mayUnderflow: key === "density" || key === "weight",
  };
}

function createLogBase(key: string, base: (x: number) => number, low: number, high: number) {
  const isLog = key.startsWith("log");
  /** For large x, x ** 40 * exp(-x) is Infinity × 0 = NaN, but it underflows to 0 at a smaller x. */
  const hasUnderflowed = (x: number): boolean => {
    const nearer = Math.trunc(x / 2);
    if (nearer === 0 || !(nearer > low && nearer < high)) return false;
    const value = base(nearer);
    return value === 0 || (Number.isNaN(value) && hasUnderflowed(nearer));
  };
  /**
   * NaN at an isolated point, near an endpoint, or in a log density at large x is overflow. Elsewhere it is
   * an error.
   */
  const isUndefinedNear = (x: number): boolean =>
    Math.min(x - low, high - x, Math.abs(x)) > ENDPOINT_MARGIN &&
    (!isLog || Math.abs(x) < 100) &&
    [x - 1, x + 1].some((near) => near > low && near < high && Number.isNaN(base(near)));
  return (x: number): number => {
    const value: unknown = base(x);
    if (!isLog && Number.isNaN(value) && hasUnderflowed(x)) return -Infinity;
    const isNumber = typeof value === "number" && !(Number.isNaN(value) && isUndefinedNear(x));
    if (isNumber && isLog) return value;
    // Subnormal values have lost precision, and would be detected as a sequence of jumps.
    if (isNumber && !(value < 0)) return value < 2 ** -1022 ? -Infinity : Math.log(value);
    const expected = isLog ? "a number or -Infinity" : "a number, 0 or more";
    throw createInputError(`${key} is ${formatValue(value)} at ${x}; it must be ${expected}.`, {
      point: Float64Array.of(x),
    });
  };
}
