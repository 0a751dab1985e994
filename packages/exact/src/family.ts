import type { Location, Outcomes } from "@gefkit/family";
import { type Axis, createInputError, formatList, formatValue, GefError, isRecord } from "@gefkit/numerics";
import type Fraction from "fraction.js";
import { type Entropy, getOracle, type QuadraticOracle } from "./quadratic.ts";
import { toNumber } from "./rational.ts";
import type { Statistic } from "./statistic.ts";
import { dot, type NamedVector, parseNamedVector, subtractVectors } from "./vector.ts";

export interface Member {
  readonly theta: Fraction[];
  readonly cumulant: Fraction;
  readonly distribution: Fraction[];
  readonly mean: Fraction[];
}

/** The quadratic entropy is sparse, so even a mean on the boundary of the convex hull has a finite θ. */
export interface Fit extends Member {
  readonly location: Location;
}

/** The `mean-outside-hull` error of an exact fit. */
export class OutsideHull extends GefError {
  /** `direction` before rounding: its product with the mean exceeds that with any outcome that can have mass. */
  readonly exactDirection: Fraction[];

  constructor(exactDirection: Fraction[]) {
    const direction = Float64Array.from(exactDirection, (x) => toNumber(x));
    const message = `mean is outside the hull: the direction [${formatList(direction)}] separates it from every outcome. Move it against that direction, and write decimals as strings.`;
    super("mean-outside-hull", message, { direction });
    this.exactDirection = exactDirection;
  }
}

export interface FamilyInternals<Outcome = unknown> {
  readonly oracle: QuadraticOracle;
  readonly statistic: Statistic;
  readonly outcomes: Outcomes<Outcome>;
  readonly axis: Axis;
}

/** The family that computed each member's distribution. Members are plain data, so they cannot hold it. */
export const memberOrigins = new WeakMap<object, FamilyInternals>();

/** The distributions p_θ = argmax of p·Φθ − F(p), in rationals. */
export class Family<Outcome = unknown> {
  readonly entropy: Entropy;
  /** The number of outcomes, and their labels if they have any. */
  readonly size: number;
  readonly outcomes: readonly Outcome[] | undefined;
  /** The number of columns, and their names if they have any. */
  readonly dimension: number;
  readonly columns: readonly string[] | undefined;
  readonly #internals: FamilyInternals<Outcome>;

  /** @internal */
  constructor(entropy: Entropy, statistic: Statistic, outcomes: Outcomes<Outcome>, axis: Axis) {
    this.entropy = entropy;
    this.size = outcomes.size;
    this.outcomes = outcomes.labels;
    this.dimension = axis.size;
    this.columns = axis.names;
    this.#internals = { oracle: getOracle(entropy), statistic, outcomes, axis };
  }

  /** @internal */
  static getInternals<Outcome>(family: Family<Outcome>): FamilyInternals<Outcome> {
    if (isRecord(family) && #internals in family) return family.#internals;
    throw createInputError(`family is ${formatValue(family)}; create one with family() from "gefkit/exact".`);
  }

  /** The member at θ. Given by name, entries of θ that are omitted are 0. */
  at(theta: NamedVector): Member {
    return this.#computeMember(this.#parseTheta("theta", theta));
  }

  /** The log-partition function C(θ) = F*(Φθ). */
  cumulant(theta: NamedVector): Fraction {
    return this.#internals.oracle.maximize(this.scores(theta)).conjugate;
  }

  /** ∇C(θ), the mean of the statistic under p_θ. */
  mean(theta: NamedVector): Fraction[] {
    return this.at(theta).mean;
  }

  /** Φθ: the score of each outcome, and what the bundle θ pays there. */
  scores(theta: NamedVector): Fraction[] {
    return this.#internals.statistic.computeScores(this.#parseTheta("theta", theta));
  }

  /** The member with exactly this mean. Throws `OutsideHull` if `mean` is outside the convex hull. */
  fit(mean: NamedVector): Fit {
    const member = this.#fitMember(mean);
    return { ...member, location: this.#internals.statistic.locateMean(member.mean) };
  }

  /** G(v), the minimum of F over distributions with mean v. Throws `OutsideHull` as `fit` does. */
  generator(mean: NamedVector): Fraction {
    return this.#internals.oracle.value(this.#fitMember(mean).distribution);
  }

  /** D_C(θ, other) = C(θ) − C(other) − ∇C(other)·(θ − other). */
  divergence(theta: NamedVector, other: NamedVector): Fraction {
    const [to, from] = [this.at(theta), this.#computeMember(this.#parseTheta("other", other))];
    return to.cumulant.sub(from.cumulant).sub(dot(from.mean, subtractVectors(to.theta, from.theta)));
  }

  #computeMember(theta: Fraction[]): Member {
    const { oracle, statistic } = this.#internals;
    const { distribution, conjugate } = oracle.maximize(statistic.computeScores(theta));
    memberOrigins.set(distribution, this.#internals);
    return { theta, cumulant: conjugate, distribution, mean: statistic.computeMean(distribution) };
  }

  #fitMember(mean: NamedVector): Member {
    const { statistic, axis } = this.#internals;
    const solution = statistic.invertMean(parseNamedVector(axis, "mean", mean, true));
    if ("direction" in solution) throw new OutsideHull(solution.direction);
    return this.#computeMember(solution.theta);
  }

  #parseTheta(name: string, theta: NamedVector): Fraction[] {
    return parseNamedVector(this.#internals.axis, name, theta);
  }
}
