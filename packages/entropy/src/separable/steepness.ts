import { getGenerator, getMeasureWeight, type SeparableTerms } from "./terms.ts";

/** An upper bound within this of a mass of 1 does not restrict the simplex. */
const BOUND_TOLERANCE = 1e-12;

/** Whether each f′ is infinite at its lower bound, and at its upper bound if a distribution can attain that. */
export function isSteep(terms: SeparableTerms, size: number): boolean {
  for (let i = 0; i < size; i++) {
    const weight = getMeasureWeight(terms, i);
    const generator = getGenerator(terms, i);
    if (weight === 0 || generator.upper === 0) continue;
    if (generator.computeDerivative(generator.lower) > -Infinity) return false;
    if (
      weight * generator.upper < 1 - BOUND_TOLERANCE &&
      generator.computeDerivative(generator.upper) < Infinity
    )
      return false;
    if (!terms.measure && "lower" in terms.generator) break;
  }
  return true;
}
