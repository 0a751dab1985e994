// The public claim constructors, which validate their arguments.
import { formatValue, validateOptions } from "@gefkit/numerics";
import * as claims from "./engine/claims.ts";

function validateArguments(name: string, left: unknown, right: unknown, precision: claims.Precision) {
  for (const side of [left, right])
    if (typeof side !== "number")
      throw new claims.InvalidClaimError(`A side of ${name} is ${formatValue(side)}; both must be numbers.`);
  const { size = 0, error = 0 } = validateOptions(name, precision, ["size", "error", "isEstimate", "exact"]);
  if (typeof size !== "number" || !(typeof error === "function" || (typeof error === "number" && error >= 0)))
    throw new claims.InvalidClaimError(
      `${name} has size ${formatValue(size)} and error ${formatValue(error)}; both must be numbers, with error ≥ 0.`,
    );
  return precision;
}

/** The claim that two numbers are equal, up to the rounding and conditioning of their terms. */
export const equal = (left: number, right: number, precision: claims.Precision = {}): claims.Claim =>
  claims.equal("left = right", left, right, validateArguments("equal", left, right, precision));

/** The claim that left ≤ right. The checker searches for its worst case by hill climbing. */
export const atMost = (left: number, right: number, precision: claims.Precision = {}): claims.Claim =>
  claims.createBound("left ≤ right", left, right, validateArguments("atMost", left, right, precision));

/** The claim that left ≥ right. It is reported as right ≤ left. */
export function atLeast(left: number, right: number, precision: claims.Precision = {}): claims.Claim {
  const { exact } = validateArguments("atLeast", left, right, precision);
  const swapSides = () => {
    const sides = exact?.();
    return sides && ([sides[1], sides[0]] as const);
  };
  return claims.createBound("right ≤ left", right, left, { ...precision, exact: swapSides });
}
