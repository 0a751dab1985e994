import { Displayable, tabulateColumns, VIEW, type View } from "@gefkit/display";
import type { Entropy } from "@gefkit/entropy";
import {
  type Axis,
  addScaled,
  assertNoExtraArguments,
  assertWithinLimit,
  catchOutsideHull,
  createInputError,
  formatValue,
  type NamedVector,
  toMatrix,
} from "@gefkit/numerics";
import type { Matrix } from "ml-matrix";
import type { Cumulant, Location } from "./cumulant.ts";

/** One distribution of a family. Each kind of outcome space adds its own accessors. */
export interface Member {
  /** The natural parameter. */
  readonly theta: Float64Array;
  /** C(θ). */
  readonly cumulant: number;
  /** The mean of the statistic, ∇C(θ). */
  readonly mean: Float64Array;
}

/** How a fit was solved. */
export interface FitDiagnostics {
  /** The algorithm that produced the result, such as "quasi-newton". */
  readonly method: string;
  /** The iterations of that algorithm. */
  readonly iterationCount: number;
  /** The largest violation of a moment constraint, beyond its slack, in standard deviations of its column. */
  readonly residual: number;
}

/** A member found from its mean. On the boundary of the hull it may be only a limit of members. */
export type Fit<M extends Member> = Omit<M, "theta" | "cumulant"> & {
  /** Null where no finite θ exists. */
  readonly theta: Float64Array | null;
  /** Null with θ. */
  readonly cumulant: number | null;
  /** Where the target lies in the hull of the statistic, as narrowed by bounds and widened by slack. */
  readonly location: Location;
  /** Not enumerable, so it is neither printed nor serialized. Every fit of a finite family has it. */
  readonly diagnostics?: FitDiagnostics;
};

export interface ColumnRow {
  readonly entropy: string;
  readonly column: string;
  /** The column's range, where the statistic is a table. */
  readonly least?: number;
  readonly greatest?: number;
}

export interface FitOptions {
  /** The allowed absolute deviation of each moment from its target: one number, or one per column. */
  readonly slack?: number | NamedVector;
}

/** The distributions p_θ = argmax of p·Φθ − F(p), for an entropy F and a statistic Φ. */
export abstract class Family<M extends Member = Member, Outcome = unknown> extends Displayable {
  readonly entropy: Entropy;
  /** The number of columns in the statistic. */
  readonly dimension: number;
  readonly #cumulant: Cumulant;

  constructor(entropy: Entropy, cumulant: Cumulant) {
    super();
    this.entropy = entropy;
    this.dimension = cumulant.axis.size;
    this.#cumulant = cumulant;
  }

  /** @internal */
  static getCumulant(family: unknown, name = "family"): Cumulant {
    if (typeof family === "object" && family !== null && #cumulant in family) return family.#cumulant;
    throw createInputError(
      `${name} is ${formatValue(family)}; make one with family({ entropy, statistic }).`,
    );
  }

  /** The names of the columns, if they have any. */
  get columns(): readonly string[] | undefined {
    return this.#cumulant.axis.names;
  }

  /** The member at θ. Given by name, entries of θ that are left out are 0. */
  abstract at(theta: NamedVector): M;

  /**
   * The member with this mean: the minimizer of F (maximum entropy) under the moment constraints. Each is met
   * within 1e-9 of its column's standard deviation, or within rounding. An unattainable mean throws
   * `mean-outside-hull`.
   */
  abstract fit(mean: NamedVector, options?: FitOptions): Fit<M>;

  /** The member with the mean of these observations: under shannon, the maximum-likelihood one. */
  abstract fitOutcomes(observed: ArrayLike<Outcome>, options?: FitOptions): Fit<M>;

  /** φ(outcome). */
  statistic(outcome: Outcome): Float64Array {
    return this.#cumulant.getPayoff("outcome", outcome);
  }

  /** C(θ) = F*(Φθ). */
  cumulant(theta: NamedVector): number {
    return this.#cumulant.evaluateAt(this.validateTheta(theta)).value;
  }

  /** ∇C(θ), the mean of the statistic under p_θ. */
  mean(theta: NamedVector): Float64Array {
    return this.#cumulant.evaluateAt(this.validateTheta(theta)).computeGradient();
  }

  /**
   * ∇²C(θ): under shannon, the covariance of the statistic over the scale, which at scale 1 is the Fisher
   * information.
   */
  hessian(theta: NamedVector): Matrix {
    return toMatrix(this.#cumulant.evaluateAt(this.validateTheta(theta)).computeHessian());
  }

  /** C(θ + step) − C(θ), accurate however small the step. */
  increment(theta: NamedVector, step: NamedVector): number {
    return this.#cumulant
      .evaluateAt(this.validateTheta(theta))
      .computeIncrement(this.validateTheta(step, "step"));
  }

  /** D_C(θ, other) = C(θ) − C(other) − ∇C(other)·(θ − other), accurate however close the two are. */
  divergence(theta: NamedVector, other: NamedVector): number {
    const base = this.validateTheta(other, "other");
    return this.#cumulant.evaluateAt(base).computeDivergence(addScaled(this.validateTheta(theta), -1, base));
  }

  /** G(v), the least F among distributions with mean v (the maximum entropy, negated); Infinity if none has. */
  generator(mean: NamedVector, ...extra: never[]): number {
    assertNoExtraArguments("generator", extra, "it takes one mean, and no slack");
    const target = this.#cumulant.axis.validateFull("mean", mean);
    return catchOutsideHull(() => this.#cumulant.evaluateConjugate(target).value) ?? Infinity;
  }

  /** One plain object per column of the statistic. */
  rows(): ColumnRow[] {
    assertWithinLimit("items", "The list of columns", this.dimension);
    const { axis } = this.#cumulant;
    return Array.from({ length: axis.size }, (_, j) => ({
      entropy: this.entropy.name,
      column: axis.getName(j),
    }));
  }

  /** @internal */
  [VIEW](): View {
    return {
      title: "Family",
      facts: { entropy: this.entropy.name, columns: this.columns ?? this.dimension },
    };
  }

  protected validateTheta(theta: unknown, name = "theta"): Float64Array {
    if (theta === null) {
      throw createInputError(
        `${name} is null: a fit on the boundary may have no finite θ. Use its distribution instead.`,
      );
    }
    return this.#cumulant.axis.validateSparse(name, theta);
  }
}

/** The view that all kinds of member share: location, cumulant, θ and mean. */
export function createMemberView(
  axis: Axis,
  { theta, cumulant, mean, location }: Omit<Fit<Member>, "location"> & { location?: Location },
): View {
  return {
    title: location ? "Fitted member" : "Member",
    facts: {
      location,
      θ: theta ? undefined : "no finite one exists: this is a limit of members",
      cumulant: cumulant ?? undefined,
    },
    tables: [tabulateColumns("column", (j) => axis.getName(j), { θ: theta, mean })],
  };
}

/** The cumulant of a family, for dependent packages. */
export const getCumulant = Family.getCumulant;
