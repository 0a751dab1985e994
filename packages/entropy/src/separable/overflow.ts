// Under an extreme measure, u^α overflows or underflows although ν·u^α does not. These forms multiply by the mass first.
import { createInputError, sum } from "@gefkit/numerics";
import type { ScalarGenerator } from "./generator.ts";
import type { SeparableTerms } from "./terms.ts";

/** Between this and its reciprocal, u^α can be multiplied by moderate factors without overflow or underflow. */
const MIN_SAFE_POWER = 1e-240;

export function isSafeMagnitude(x: number): boolean {
  return Math.abs(x) >= MIN_SAFE_POWER && Math.abs(x) <= 1 / MIN_SAFE_POWER;
}

/** Whether u^α is near overflow or underflow. */
export function isExtremeDensity({ link }: ScalarGenerator, u: number): boolean {
  if (!link || link.exponent <= 0 || u === 0) return false;
  return !isSafeMagnitude(u ** (link.exponent + 1));
}

export function hasExtremeMeasure({ measure, generator }: SeparableTerms): boolean {
  return !!measure && "lower" in generator && isExtremeDensity(generator, 1 / sum(measure));
}

/** ν·f(u), by the Fenchel equality f(u) = u·f′(u) − f*(f′(u)). */
export function computeWeightedValue(generator: ScalarGenerator, u: number, weight: number): number {
  const z = generator.computeDerivative(u);
  return (z + generator.offset) * (weight * u) - generator.conjugate(z, u, weight);
}

/** ν·D_f(p/ν, r/ν) for a power, which is homogeneous of degree α. */
export function computeWeightedDivergence(
  generator: ScalarGenerator,
  exponent: number,
  p: number,
  r: number,
  weight: number,
): number {
  const mass = Math.max(p, r);
  return mass * (mass / weight) ** exponent * generator.divergence(p / mass, r / mass, (p - r) / mass);
}

/** The step kernels multiply densities by derivatives, which would underflow silently. */
export function assertStepRepresentable(terms: SeparableTerms): void {
  if (!terms.measure || !hasExtremeMeasure(terms) || sum(terms.measure) < 1) return;
  throw createInputError(
    `measure sums to ${sum(terms.measure)}, at which a step underflows; give one that sums to 1.`,
  );
}

/** For a result that is finite in exact arithmetic. */
export function assertNoOverflow(name: string, result: number): number {
  if (Number.isFinite(result)) return result;
  throw createInputError(`${name} overflows to ${result}; use a scale, a measure and scores nearer to 1.`);
}
