// A member of any family, as the second argument r of one family's divergence D_F(p, r).
import { createInputError } from "@gefkit/numerics";
import { getLogBase } from "./coordinate.ts";
import type { Density } from "./density.ts";
import type { FamilyModel, Integrand } from "./integrand.ts";

/** The subgradient of f at r/ν, and log ν. Under shannon, log ν is part of the slope. */
export interface BaseSlope {
  readonly slope: number;
  readonly logBase: number;
  /** r/ν is at a bound where f has many subgradients, and r's own family does not select one. */
  readonly isAmbiguous?: boolean;
}

export interface DivergenceBase {
  readonly density: Density;
  /** Its coordinates are the domain of integration. */
  readonly integrand: Integrand;
  getSlope(x: number, y: number): BaseSlope;
}

/** Interprets `density` under the family's entropy and base measure. `name` is the parameter's name. */
export function createDivergenceBase(
  { integrand, link }: FamilyModel,
  name: string,
  density: Density,
): DivergenceBase {
  // KL does not depend on the base measure, nor on the ends of the family's space.
  if (link.isLogDomain)
    return {
      density,
      integrand: density.integrand,
      getSlope: (x, y) => ({ slope: density.getLogDensity(x, y), logBase: 0 }),
    };
  if (density.integrand === integrand && density.link === link)
    return { density, integrand, getSlope: (x, y) => density.getSlope(x, y) };
  if (density.hasMassOutside(integrand.coordinates))
    throw createInputError(
      `${name} has mass outside the family's outcomes, where the entropy is infinite; use a family whose space contains it.`,
    );

  const { scalar } = link;
  const hasSameGenerator = link.hasSameGenerator(density.link);
  const getSlope = (x: number, y: number): BaseSlope => {
    const logBase = getLogBase(integrand.coordinates, x, y);
    if (hasSameGenerator && density.contains(x, y)) {
      const own = density.getSlope(x, y);
      if (own.logBase === logBase) return own;
    }
    const logDensity = density.getLogDensity(x, y);
    if (logBase === -Infinity && logDensity === -Infinity) return { slope: -Infinity, logBase };
    const ratio = Math.exp(logDensity - logBase);
    if (ratio < scalar.lower || ratio > scalar.upper || logBase === -Infinity)
      throw createInputError(
        `${name} has the density ${Math.exp(logDensity)} at ${integrand.coordinates[1] ? [x, y] : x}, which the family's bounds or base measure exclude; use a distribution where the entropy is finite.`,
      );
    const slope = scalar.computeDerivative(ratio);
    return { slope, logBase, isAmbiguous: logDensity === -Infinity && slope > -Infinity };
  };
  return { density, integrand, getSlope };
}
