// Distinguishes an infinite value of F from an overflow. A cumulant on finitely many outcomes is finite at every θ.
import { type EntropyOracle, getGenerator, getMeasureWeight, type SeparableTerms } from "@gefkit/entropy";
import { createInputError } from "@gefkit/numerics";

/** The rounding allowed in the sum of upper bounds that total exactly 1. */
const CAPACITY_TOLERANCE = 1e-12;

/** Returns `value`, which is finite in exact arithmetic, or throws if it is not in floating point. */
export function requireFiniteResult(name: string, value: number): number {
  if (Number.isFinite(value)) return value;
  throw createInputError(
    `${name} overflows to ${value} in floating point; bring θ, the statistic, and the entropy's scale and measure nearer to 1.`,
  );
}

/** Whether F can be infinite at a distribution on the boundary of its domain. Only a sum over outcomes can rule it out. */
export function canBeInfiniteAt({ terms }: EntropyOracle, distribution: Float64Array): boolean {
  if (!terms) return true;
  return distribution.some((mass, i) => {
    const weight = getMeasureWeight(terms, i);
    const { lower, upper } = getGenerator(terms, i);
    if (mass <= weight * lower) return isTermInfinite(terms, i, lower);
    return mass >= weight * upper * (1 - CAPACITY_TOLERANCE) && isTermInfinite(terms, i, upper);
  });
}

/** Whether F can be infinite at every distribution on `support`: it needs mass elsewhere, or the support is too small. */
export function canBeInfiniteOn({ terms }: EntropyOracle, size: number, support: readonly number[]): boolean {
  if (!terms) return true;
  const supportSet = new Set(support);
  let capacity = 0;
  for (let i = 0; i < size; i++) {
    if (supportSet.has(i))
      capacity += getMeasureWeight(terms, i) && getMeasureWeight(terms, i) * getGenerator(terms, i).upper;
    else if (isTermInfinite(terms, i, 0)) return true;
  }
  return capacity <= 1 + CAPACITY_TOLERANCE;
}

function isTermInfinite(terms: SeparableTerms, index: number, density: number): boolean {
  const scalar = getGenerator(terms, index);
  return getMeasureWeight(terms, index) > 0 && (density < scalar.lower || scalar.value(density) === Infinity);
}
