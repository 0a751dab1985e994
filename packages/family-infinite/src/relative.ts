// The mean of an arbitrary density on a family's space, and its Bregman divergence from a member.
import { PowerGenerator } from "@gefkit/entropy";
import {
  catchGefError,
  createInputError,
  EPSILON,
  formatValue,
  GefError,
  MASS_TOLERANCE,
  NORMALIZATION_TOLERANCE,
} from "@gefkit/numerics";
import { assertConverged } from "./adaptive.ts";
import { getLogBase } from "./coordinate.ts";
import { getMean, type InfiniteCumulant } from "./cumulant.ts";
import { Density } from "./density.ts";
import { type BaseSlope, createDivergenceBase, type DivergenceBase } from "./divergence-base.ts";
import { type Breakpoints, findReferencePoints, type Integrand } from "./integrand.ts";
import { integrateBase } from "./integrate.ts";
import { type Link, MIN_NORMAL } from "./link.ts";
import { QuadratureMember } from "./member.ts";
import { createConvergenceError } from "./mesh/split.ts";
import { LOG_UNDERFLOW_THRESHOLD } from "./mesh/tail.ts";

/** Below this ratio of r to the mixture, the divergence is computed from logarithms. */
const MIN_BASE_RATIO = 1e-200;
const BOUND_TOLERANCE = 1e-12;
/** A divergence below this fraction of the integrals that it is summed from has too few correct digits. */
const MAX_CANCELLATION = 1e-4;

export class GivenDensity {
  readonly #cumulant: InfiniteCumulant;
  readonly #name: string;
  readonly #density: Pick<Density, "getLogDensity" | "breakpoints" | "roundingError" | "integrand"> &
    Partial<Pick<Density, "hasMassOutside">>;

  /** `input` is a member of any family on such outcomes, or a function that gives a density. */
  constructor(cumulant: InfiniteCumulant, name: string, input: unknown) {
    this.#cumulant = cumulant;
    this.#name = name;
    this.#density =
      typeof input === "function"
        ? wrapDensityFunction(cumulant.integrand, name, input as (outcome: unknown) => unknown)
        : validateMemberDensity(cumulant.integrand, name, input);
  }

  mean(): Float64Array {
    const { integrand, evaluator } = this.#cumulant;
    const density = this.#density;
    return this.#integrateMean({
      ...integrand,
      breakpoints: density.breakpoints,
      roundingError: density.roundingError,
      evaluateRow(x, y, row, offset) {
        const logDensity = density.getLogDensity(x, y);
        if (logDensity > -Infinity) evaluator.writeStatistic(x, y, row, offset);
        else for (let j = 0; j < integrand.columns; j++) row[offset + j] = 0;
        row[offset + integrand.columns] = logDensity;
      },
    });
  }

  relativeTo(theta: Float64Array): number {
    const tangent = this.#cumulant.evaluateAt(theta);
    if (tangent.value === Infinity) return Infinity;
    return this.#computeDivergence("base", new Density(this.#cumulant, tangent.member));
  }

  /** The divergence from a member of any family on such outcomes, under this family's entropy. */
  relativeToMember(name: string, member: unknown): number {
    return this.#computeDivergence(name, validateMemberDensity(this.#cumulant.integrand, name, member));
  }

  #computeDivergence(name: string, density: Density): number {
    const { link } = this.#cumulant;
    const base = createDivergenceBase(this.#cumulant, name, density);
    if (this.#density.hasMassOutside?.(base.integrand.coordinates)) return Infinity;
    if (!link.isLogDomain) return this.#integrateUnderMixture(name, base);
    // Only p's own charts resolve a pole at an endpoint of its space that is interior to the base's space.
    const isSameSpace = base.integrand.coordinates.every(
      (coordinate, axis) => coordinate.name === this.#density.integrand.coordinates[axis].name,
    );
    try {
      return this.#integrateUnderMixture(name, base);
    } catch (error) {
      if (!(error instanceof GefError && (error.code === "not-converged" || !isSameSpace))) throw error;
      return this.#integrateLogRatio(density);
    }
  }

  /** The mean of log(p/r). It cancels when p is near r but, unlike the mixture form, can be extrapolated. */
  #integrateLogRatio(base: Density): number {
    const density = this.#density;
    const [mean] = this.#integrateMean({
      ...density.integrand,
      columns: 1,
      breakpoints: density.breakpoints,
      roundingError: density.roundingError,
      estimateColumnError: () => density.roundingError + base.roundingError,
      evaluateRow(x, y, row, offset) {
        const p = density.getLogDensity(x, y);
        row[offset] = p === -Infinity ? 0 : p - base.getLogDensity(x, y);
        row[offset + 1] = p;
      },
    });
    return this.#cumulant.link.scale * Math.max(mean, 0);
  }

  /**
   * Integrates the pointwise Bregman divergence of f, with the equal mixture of the two densities as the
   * base.
   */
  #integrateUnderMixture(name: string, { density: base, integrand, getSlope }: DivergenceBase): number {
    const { link } = this.#cumulant;
    const density = this.#density;
    const roundingError = density.roundingError + base.roundingError;
    const own = base.breakpoints;
    let isInfinite = false;
    let hasOverflow = false;
    const gapIntegrand: Integrand = {
      ...integrand,
      columns: 1,
      breakpoints: density.breakpoints.map((breakpoints, axis) => [
        own[axis][0],
        ...own[axis],
        ...breakpoints,
      ]),
      roundingError,
      estimateColumnError: (size) =>
        4 * roundingError * Math.sqrt(size * (link.isLogDomain ? 1 : base.member.integrator.absoluteSums[1])),
      evaluateRow(x, y, row, offset) {
        const [p, r] = [density.getLogDensity(x, y), base.getLogDensity(x, y)];
        const top = Math.max(p, r);
        row[offset] = 0;
        row[offset + 1] = top;
        // Equal densities contribute exactly 0: an integral of pure rounding error would not converge.
        if (p === r) return;
        const mixture = top + Math.log1p(Math.exp(-Math.abs(p - r))) - Math.LN2;
        const baseSlope = getSlope(x, y);
        if (baseSlope.isAmbiguous && p > LOG_UNDERFLOW_THRESHOLD)
          throw createInputError(
            `${name} is 0 at ${integrand.coordinates[1] ? [x, y] : x}, where this entropy has many subgradients, and its family has another entropy or base measure; use project(family, ${name}).`,
          );
        const gap = computePointwiseDivergence(link, p, mixture, baseSlope);
        // Underflow of the base does not imply that p is outside its support.
        if (gap === Infinity && mixture > LOG_UNDERFLOW_THRESHOLD) {
          if (r > -Infinity && Math.exp(r - baseSlope.logBase) < MIN_NORMAL) hasOverflow = true;
          else isInfinite = true;
        }
        if (gap < Infinity) row[offset] = gap;
        row[offset + 1] = mixture;
      },
    };
    // Once the result is known not to come from this integral, its failure does not matter.
    const mean = catchGefError(
      () => this.#integrateMean(gapIntegrand)[0],
      ({ code }) => code === "not-converged" && (isInfinite || hasOverflow),
    );
    if (isInfinite) return Infinity;
    if (hasOverflow || mean === undefined)
      return this.#sumPowerIntegrals(name, base, gapIntegrand.breakpoints);
    return link.scale * Math.max(mean, 0);
  }

  /**
   * Under tsallis, D = ∫ u^α/(α(α − 1)) + w^α/α − u·w^(α−1)/(α − 1) dν for u = p/ν and w = r/ν. Each term is
   * integrated from its logarithm, so w may underflow.
   */
  #sumPowerIntegrals(name: string, base: Density, breakpoints: Breakpoints): number {
    const { integrand, link } = this.#cumulant;
    const density = this.#density;
    const integratePowers = (power: number, basePower: number) => {
      const logTotal = computeLogTotal(
        { ...integrand, breakpoints, roundingError: density.roundingError + base.roundingError },
        (x, y) => {
          const logBase = getLogBase(integrand.coordinates, x, y);
          const [logU, logW] = [density.getLogDensity(x, y) - logBase, base.getLogDensity(x, y) - logBase];
          if (logBase === -Infinity || (power > 0 && logU === -Infinity)) return -Infinity;
          return logBase + (power && power * logU) + (basePower && basePower * logW);
        },
      );
      const total = Math.exp(logTotal);
      return total === Infinity && logTotal < Infinity ? Number.NaN : total;
    };
    if (link.scalar instanceof PowerGenerator && !link.isBounded && link.scalar.alpha > 0) {
      const { alpha, exponent } = link.scalar;
      const crossTerm = -integratePowers(1, exponent) / exponent;
      if (crossTerm === Infinity) return Infinity;
      const total =
        crossTerm + integratePowers(alpha, 0) / (alpha * exponent) + integratePowers(0, alpha) / alpha;
      if (total > MAX_CANCELLATION * Math.abs(crossTerm)) return link.scale * total;
    }
    throw createConvergenceError(
      `The density of ${name} underflows where ${this.#name} has mass, and the divergence overflows or cancels there; use distributions that overlap more, or a family under shannon.`,
    );
  }

  #integrateMean(integrand: Integrand): Float64Array {
    const coordinates = integrand.coordinates.map((coordinate) => ({ ...coordinate, mayUnderflow: false }));
    const state = integrateBase({ ...integrand, coordinates });
    if (state.mesh && Math.abs(state.value) <= MASS_TOLERANCE + 4 * (integrand.roundingError ?? 0))
      return getMean(state);
    throw createInputError(
      `${this.#name} has a total of ${Math.exp(state.value)} on the family's outcomes, not a total of 1; normalize it, or give the space a breakpoint where its mass is.`,
    );
  }
}

/** The logarithm of the integral of exp(logIntegrand). */
function computeLogTotal(integrand: Integrand, logIntegrand: (x: number, y: number) => number): number {
  const coordinates = integrand.coordinates.map((coordinate) => ({ ...coordinate, mayUnderflow: false }));
  const evaluateRow: Integrand["evaluateRow"] = (x, y, row, offset) => {
    row[offset] = 0;
    row[offset + 1] = logIntegrand(x, y);
  };
  return assertConverged(integrateBase({ ...integrand, coordinates, columns: 1, evaluateRow })).value;
}

/**
 * The Fenchel–Young gap ν·(f(u) + f*(z) − z·u) at u = p/ν, over the mixture. `p` and `mixture` are
 * logarithms.
 */
function computePointwiseDivergence(
  { scalar, isLogDomain }: Link,
  p: number,
  mixture: number,
  { slope, logBase }: BaseSlope,
) {
  if (logBase === -Infinity || (slope === -Infinity && p > -Infinity)) return Infinity;
  const unit = isLogDomain ? mixture : logBase;
  const [u, w] = [Math.exp(p - unit), scalar.invertDerivative(isLogDomain ? slope - unit : slope)];
  if (isLogDomain) return w > MIN_BASE_RATIO ? scalar.divergence(u, w, u - w) : u * (p - slope - 1);
  if (u < scalar.lower * (1 - BOUND_TOLERANCE) || u > scalar.upper * (1 + BOUND_TOLERANCE)) return Infinity;
  const isAtBound = w === scalar.lower || w === scalar.upper;
  const boundTerm = isAtBound && u !== w ? (scalar.computeDerivative(w) - slope) * (u - w) : 0;
  const gap =
    boundTerm === -Infinity
      ? scalar.value(u) - (slope + scalar.offset) * u
      : scalar.divergence(u, w, u - w) + boundTerm;
  return gap && gap / Math.exp(mixture - logBase);
}

function validateMemberDensity({ coordinates }: Integrand, name: string, input: unknown): Density {
  const density = QuadratureMember.getDensity(input);
  const formatKinds = (some: Integrand["coordinates"]) => some.map(({ isDiscrete }) => isDiscrete).join();
  if (density && formatKinds(density.integrand.coordinates) === formatKinds(coordinates)) return density;
  throw createInputError(
    `${name} is ${formatValue(input)}; give a member of a family on the same kind of outcomes. Only the distribution p may be a density function.`,
  );
}

function wrapDensityFunction(integrand: Integrand, name: string, density: (outcome: unknown) => unknown) {
  const [coordinate, second] = integrand.coordinates;
  const getLogDensity = (x: number, y = 0) => {
    const value = density(second ? [x, y] : x);
    if (typeof value === "number" && !(value < 0)) return Math.log(value);
    throw createInputError(
      `${name} is ${formatValue(value)} at ${second ? [x, y] : x}; a density is a number, 0 or more.`,
    );
  };
  const breakpoints: Breakpoints = second
    ? integrand.breakpoints
    : [findReferencePoints({ ...coordinate, logBase: getLogDensity })];
  const roundingError = 16 * EPSILON;
  const logTotal =
    catchGefError(() => computeLogTotal({ ...integrand, breakpoints, roundingError }, getLogDensity)) ?? 0;
  const logNormalizer = Math.abs(logTotal) <= NORMALIZATION_TOLERANCE ? logTotal : 0;
  return {
    getLogDensity: (x: number, y: number) => getLogDensity(x, y) - logNormalizer,
    integrand,
    breakpoints,
    roundingError,
  };
}
