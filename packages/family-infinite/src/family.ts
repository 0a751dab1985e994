import { VIEW, type View } from "@gefkit/display";
import type { Entropy } from "@gefkit/entropy";
import type { StatisticValue } from "@gefkit/family";
import {
  type ArgumentNames,
  createFamily,
  Family,
  type Fit,
  type FitOptions,
  OutcomeSpace,
  type SpaceRequest,
  validateSlack,
} from "@gefkit/family";
import { CompensatedSum, GefError, type NamedVector, validateList } from "@gefkit/numerics";
import type { CoordinateDomain } from "./coordinate.ts";
import { InfiniteCumulant } from "./cumulant.ts";
import { Density } from "./density.ts";
import { Link } from "./link.ts";
import { type InfiniteMember, QuadratureMember } from "./member.ts";
import { createEvaluator } from "./statistic.ts";

/** An interval, the natural numbers, or a product of two of these. */
export class InfiniteSpace<Outcome = number> extends OutcomeSpace<InfiniteFamily<Outcome>> {
  /** @internal */
  readonly coordinates: readonly CoordinateDomain[];

  /** @internal */
  constructor(coordinates: readonly CoordinateDomain[]) {
    super();
    this.coordinates = coordinates;
  }

  /** For example, "(0, Infinity)". */
  get name(): string {
    return this.coordinates.map((coordinate) => coordinate.name).join(" × ");
  }

  /** @internal */
  createFamily({ entropy, statistic, columns }: SpaceRequest, words: ArgumentNames): InfiniteFamily<Outcome> {
    const link = new Link(entropy);
    const evaluator = createEvaluator(this.coordinates, statistic, columns, words);
    return new InfiniteFamily(entropy, this, new InfiniteCumulant(link, evaluator));
  }
}

export interface InfiniteFamilyOptions<Outcome> {
  /** Any separable entropy without a `measure`: the space defines the base measure. */
  readonly entropy: Entropy;
  readonly outcomes: InfiniteSpace<Outcome>;
  /** The sufficient statistic: a pure function of the outcome, called at each new quadrature node. */
  readonly statistic: (outcome: Outcome) => StatisticValue;
  /** Names for the columns. A statistic that returns a record names them itself. */
  readonly columns?: readonly string[];
}

/** A family on an interval, the natural numbers or a product. `cumulant` is Infinity outside its domain. */
export class InfiniteFamily<Outcome = number> extends Family<InfiniteMember<Outcome>, Outcome> {
  readonly outcomes: InfiniteSpace<Outcome>;
  readonly #cumulant: InfiniteCumulant;

  /** @internal */
  constructor(entropy: Entropy, outcomes: InfiniteSpace<Outcome>, cumulant: InfiniteCumulant) {
    super(entropy, cumulant);
    this.outcomes = outcomes;
    this.#cumulant = cumulant;
  }

  at(theta: NamedVector): InfiniteMember<Outcome> {
    const density = new Density(this.#cumulant, this.#cumulant.evaluateAt(this.validateTheta(theta)).member);
    return new QuadratureMember(this.#cumulant, density) as InfiniteMember<Outcome>;
  }

  fit(mean: NamedVector, options?: FitOptions): Fit<InfiniteMember<Outcome>> {
    const { axis, link } = this.#cumulant;
    const target = axis.validateFull("mean", mean);
    const { member, mesher, location, kind } = this.#cumulant.fit(target, validateSlack(axis, options));
    if (kind === "unattained") {
      throw new GefError(
        "mean-outside-hull",
        `mean is [${target.join(", ")}], which no member attains: θ reaches the edge of its domain at the mean [${member.mean.join(", ")}], and the remaining mass would escape to infinity. Move mean there or inside, or bound outcomes.`,
      );
    }
    const density = new Density({ integrand: mesher.integrand, link }, member);
    const fit = new QuadratureMember(this.#cumulant, density, { location, isLimit: kind === "limit" });
    return fit as Fit<InfiniteMember<Outcome>>;
  }

  fitOutcomes(observed: ArrayLike<Outcome>, options?: FitOptions): Fit<InfiniteMember<Outcome>> {
    const { length } = validateList("observed", observed);
    const absoluteSums = Array.from({ length: this.dimension }, () => new CompensatedSum());
    for (let s = 0; s < length; s++)
      for (const [j, value] of this.#cumulant.getPayoff(`observed[${s}]`, observed[s]).entries())
        absoluteSums[j].add(value);
    return this.fit(
      absoluteSums.map(({ value }) => value / length),
      options,
    );
  }

  /** @internal */
  override [VIEW](): View {
    return { ...super[VIEW](), title: `Family over ${this.outcomes.name}` };
  }

  /** The same outcomes and statistic under another entropy. */
  under(entropy: Entropy): InfiniteFamily<Outcome> {
    const cumulant = new InfiniteCumulant(new Link(entropy), this.#cumulant.evaluator);
    return new InfiniteFamily(entropy, this.outcomes, cumulant);
  }
}

export function createInfiniteFamily<Outcome>(
  options: InfiniteFamilyOptions<Outcome>,
): InfiniteFamily<Outcome> {
  return createFamily(options) as InfiniteFamily<Outcome>;
}
