import { VIEW, type View } from "@gefkit/display";
import type { Entropy } from "@gefkit/entropy";
import type { FiniteFamily } from "@gefkit/family";
import {
  type ArgumentNames,
  Family,
  type Fit,
  type FitOptions,
  OutcomeSpace,
  type SpaceRequest,
  validateSlack,
} from "@gefkit/family";
import { createInputError, type NamedVector, validateList } from "@gefkit/numerics";
import { CombinatorialCumulant } from "./cumulant.ts";
import { createListedFamily, listPayoffs } from "./listing.ts";
import { CombinatorialDistribution, type CombinatorialMember } from "./member.ts";
import type { Structure } from "./structure.ts";

/** A family over a combinatorial space. Its statistic is the space's 0/1 securities. */
export class CombinatorialFamily<Outcome = unknown> extends Family<CombinatorialMember<Outcome>, Outcome> {
  readonly outcomes: CombinatorialSpace<Outcome>;
  readonly #cumulant: CombinatorialCumulant<Outcome>;

  /** @internal */
  constructor(outcomes: CombinatorialSpace<Outcome>, cumulant: CombinatorialCumulant<Outcome>) {
    super(cumulant.entropy, cumulant);
    this.outcomes = outcomes;
    this.#cumulant = cumulant;
  }

  at(theta: NamedVector): CombinatorialMember<Outcome> {
    const shares = this.validateTheta(theta);
    const { state, value } = this.#cumulant.evaluateAt(shares);
    return new CombinatorialDistribution(
      this.#cumulant,
      state,
      shares.slice(),
      value,
    ) as CombinatorialMember<Outcome>;
  }

  fit(mean: NamedVector, options?: FitOptions): Fit<CombinatorialMember<Outcome>> {
    const cumulant = this.#cumulant;
    if (validateSlack(cumulant.axis, options))
      throw createInputError(
        `slack is not offered over ${this.outcomes.name}; leave it out, or fit on listed().`,
      );
    const { state, theta, location } = cumulant.evaluateConjugate(cumulant.axis.validateFull("mean", mean));
    const value = theta && cumulant.evaluateAt(theta).value;
    return Object.assign(new CombinatorialDistribution(cumulant, state, theta, value), { location });
  }

  fitOutcomes(observed: ArrayLike<Outcome>, options?: FitOptions): Fit<CombinatorialMember<Outcome>> {
    const { length } = validateList("observed", observed);
    const counts = new Float64Array(this.dimension);
    for (let s = 0; s < length; s++) {
      const payoff = this.#cumulant.getPayoff(`observed[${s}]`, observed[s]);
      for (let j = 0; j < counts.length; j++) counts[j] += payoff[j];
    }
    return this.fit(
      counts.map((count) => count / length),
      options,
    );
  }

  /**
   * The finite family with the same cumulant. Under shannon on subsets it has the same entropy. Otherwise its
   * entropy is G of the mean payoff, which takes up to 1,000 outcomes.
   */
  listed(): FiniteFamily<Outcome> {
    return createListedFamily(this.#cumulant);
  }

  /** @internal */
  override [VIEW](): View {
    return { ...super[VIEW](), title: `Family over ${this.outcomes.name}` };
  }

  /** @internal The family on the face of the hull where this mean lies, in which it has a finite θ. */
  restrictToFace(mean: Float64Array): CombinatorialFamily<Outcome> {
    const fixedScores = this.#cumulant.invertMean(mean).map((score) => (Number.isFinite(score) ? 0 : score));
    return this.under(this.entropy, fixedScores);
  }

  /** @internal */
  under(entropy: Entropy, fixedScores = this.#cumulant.fixedScores): CombinatorialFamily<Outcome> {
    const cumulant = new CombinatorialCumulant(this.#cumulant.structure, entropy, fixedScores);
    return new CombinatorialFamily(this.outcomes, cumulant);
  }
}

export interface CombinatorialOptions<Outcome> {
  /** `shannon({ scale })` or `quadratic({ scale })`. It chooses the generator on the hull of the payoffs. */
  readonly entropy: Entropy;
  readonly outcomes: CombinatorialSpace<Outcome>;
}

/** Outcomes with 0/1 payoffs that need never be listed: give one as `outcomes` to `family`, `market` or `learner`. */
export class CombinatorialSpace<Outcome = unknown> extends OutcomeSpace<CombinatorialFamily<Outcome>> {
  readonly name: string;
  /** The number of outcomes, as near as a float comes; undefined for an oracle's. */
  readonly size: number | undefined;
  /** The number of securities, and their names if they have any. */
  readonly dimension: number;
  readonly securities: readonly string[] | undefined;
  readonly #structure: Structure<Outcome>;

  /** @internal */
  constructor(structure: Structure<Outcome>) {
    super();
    this.name = structure.name;
    this.size = structure.size;
    this.dimension = structure.axis.size;
    this.securities = structure.axis.names;
    this.#structure = structure;
  }

  /** What each security pays on an outcome. */
  payoff(outcome: Outcome): Float64Array {
    return this.#structure.payoff("outcome", outcome);
  }

  /** An outcome on which this bundle pays most. */
  best(bundle: NamedVector): Outcome {
    const { axis, maximizePayoff: best, outcome } = this.#structure;
    return outcome(best(axis.validateSparse("bundle", bundle)));
  }

  /**
   * Every outcome, for a family or market with any entropy and any payoff. Outcomes times securities may be
   * up to 3e7: the subsets of 20 items, or the rankings of 9.
   */
  list(): Outcome[] {
    return listPayoffs(this.#structure, this.#structure.outcome);
  }

  /** @internal */
  createFamily(
    { entropy, statistic, columns }: SpaceRequest,
    words: ArgumentNames,
  ): CombinatorialFamily<Outcome> {
    if (statistic !== undefined || columns !== undefined) {
      const given = statistic === undefined ? words.columns : words.statistic;
      throw createInputError(
        `${this.name} has its own securities; leave out ${given}, or use its list() as the outcomes to have others.`,
      );
    }
    return new CombinatorialFamily(this, new CombinatorialCumulant(this.#structure, entropy));
  }
}
