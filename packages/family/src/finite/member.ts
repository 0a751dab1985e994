import { tabulateColumns, VIEW, type View } from "@gefkit/display";
import { assertWithinLimit, createRandom, isRecord, validateNumber, validateOptions } from "@gefkit/numerics";
import type { Location } from "../cumulant.ts";
import { createMemberView, type Fit, type FitDiagnostics, type Member } from "../family.ts";
import type { FitSolution } from "../fit/problem.ts";
import { BaseMember } from "../member.ts";
import type { FiniteCumulant } from "./cumulant.ts";
import { createQuantileFunction } from "./sampler.ts";

export interface SampleOptions {
  /** The same seed gives the same draws. */
  readonly seed?: number;
}

export interface FiniteMember<Outcome = unknown> extends Member {
  /** The mass of each outcome, in the order of the family's. */
  readonly distribution: Float64Array;
  /** The mass of one outcome. */
  probability(outcome: Outcome): number;
  /** Independent draws: labels, or indices if the outcomes have none. O(n + count). */
  sample(count: number, options?: SampleOptions): Outcome[];
  /** One plain object per outcome. A record label contributes its fields, with its index as `outcome`. */
  rows(): { outcome: unknown; probability: number }[];
}

export type FiniteFit<Outcome> = Fit<FiniteMember<Outcome>> & { readonly diagnostics: FitDiagnostics };

/** Exposes lazy copies of its vectors, so that modifying one affects no later result. */
class Distribution<Outcome> extends BaseMember {
  declare readonly distribution: Float64Array;
  declare readonly cumulant: number | null;
  readonly theta: Float64Array | null;
  readonly mean: Float64Array;
  readonly #source: FiniteCumulant<Outcome>;
  readonly #masses: Float64Array;
  readonly #theta: Float64Array | null;
  #distributionCopy: Float64Array | undefined;
  #cumulant: number | undefined;

  static readonly #lazyFields: PropertyDescriptorMap = {
    distribution: {
      enumerable: true,
      get(this: Distribution<unknown>) {
        this.#distributionCopy ??= this.#masses.slice();
        return this.#distributionCopy;
      },
    },
    cumulant: {
      enumerable: true,
      get(this: Distribution<unknown>) {
        if (!this.#theta) return null;
        this.#cumulant ??= this.#source.evaluateAt(this.#theta).value;
        return this.#cumulant;
      },
    },
  };

  constructor(
    source: FiniteCumulant<Outcome>,
    { theta, distribution, mean }: Pick<FitSolution, "theta" | "distribution" | "mean">,
    cumulant?: number,
  ) {
    super(source);
    this.theta = theta?.slice() ?? null;
    this.mean = mean;
    this.#source = source;
    this.#masses = distribution;
    this.#theta = theta;
    this.#cumulant = cumulant;
    Object.defineProperty(this, "distribution", Distribution.#lazyFields.distribution);
    Object.defineProperty(this, "cumulant", Distribution.#lazyFields.cumulant);
  }

  probability(outcome: Outcome): number {
    return this.#masses[this.#source.outcomes.findIndex("outcome", outcome)];
  }

  rows(): { outcome: unknown; probability: number }[] {
    assertWithinLimit("items", "The distribution", this.#masses.length);
    return Array.from(this.#masses, (probability, i) => {
      const outcome = this.#source.outcomes.getLabel(i);
      return isRecord(outcome) ? { outcome: i, ...outcome, probability } : { outcome, probability };
    });
  }

  [VIEW](): View {
    const { axis, outcomes, statistic } = this.#source;
    const { tables = [], ...head } = createMemberView(axis, this);
    const vectors = { θ: statistic.table ? undefined : this.#theta, probability: this.#masses };
    const masses = {
      ...tabulateColumns("outcome", (i) => outcomes.getLabel(i), vectors),
      masses: this.#masses,
    };
    return { ...head, tables: statistic.table ? [...tables, masses] : [masses] };
  }

  sample(count: number, options: SampleOptions = {}): Outcome[] {
    assertWithinLimit("items", "The sample", validateNumber("count", count, "count"));
    const random = createRandom(validateOptions("sample", options, ["seed"]).seed);
    const quantile = createQuantileFunction(this.#masses, count);
    const draws = new Array<Outcome>(count);
    for (let s = 0; s < count; s++) draws[s] = this.#source.outcomes.getLabel(quantile(random()));
    return draws;
  }
}

export class FittedDistribution<Outcome> extends Distribution<Outcome> {
  readonly location: Location;
  readonly #diagnostics: FitDiagnostics;

  constructor(source: FiniteCumulant<Outcome>, solution: FitSolution) {
    super(source, solution);
    this.location = solution.location;
    this.#diagnostics = solution.diagnostics;
  }

  get diagnostics(): FitDiagnostics {
    return { ...this.#diagnostics };
  }
}

export function createMember<Outcome>(
  source: FiniteCumulant<Outcome>,
  theta: Float64Array,
): FiniteMember<Outcome> {
  const evaluation = source.evaluateAt(theta);
  const { distribution } = evaluation.optimum;
  const parts = { theta, distribution, mean: source.statistic.computeMean(distribution) };
  return new Distribution(source, parts, evaluation.value) as FiniteMember<Outcome>;
}
