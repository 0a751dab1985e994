import { tabulateColumns, VIEW, type View } from "@gefkit/display";
import type { SampleOptions } from "@gefkit/family";
import { BaseMember, createMemberView, type Member } from "@gefkit/family";
import {
  assertWithinLimit,
  createInputError,
  createRandom,
  formatValue,
  type NamedVector,
  sum,
  validateNumber,
  validateOptions,
} from "@gefkit/numerics";
import type { CombinatorialCumulant } from "./cumulant.ts";
import { decomposeCaratheodory, Mixture } from "./mixture.ts";
import type { Law, State } from "./pricing.ts";

/**
 * Under shannon on `subsets` and `choose`, this is the distribution of greatest entropy with its mean. Any other
 * generator fixes the mean alone, and the distribution is then that of `mixture()`: one of many with that mean.
 */
export interface CombinatorialMember<Outcome = unknown> extends Member {
  probability(outcome: Outcome): number;
  /** Independent draws. */
  sample(count: number, options?: SampleOptions): Outcome[];
  /** At most one more outcome than there are securities, heaviest first, whose weighted payoffs are the mean. */
  mixture(): { outcome: Outcome; weight: number }[];
  /**
   * The exact distribution of the total weight of the securities that pay: entry t is the probability that it
   * is t. The weights are whole numbers, 0 if left unnamed. O(n·Σweights), times min(k, n − k) for `choose`.
   *
   * @example states.countDistribution(electoralVotes).slice(270).reduce((a, b) => a + b)
   */
  countDistribution(weights: NamedVector): Float64Array;
  /** One plain row a security, whose mean is the probability that it pays. For outcomes, see `mixture()`. */
  rows(): { column: string; theta: number | null; mean: number }[];
}

/** Above this many securities, finding a mixture is too slow for a display. */
const MAX_DISPLAYED_MIXTURE = 256;

export class CombinatorialDistribution<Outcome> extends BaseMember {
  readonly theta: Float64Array | null;
  readonly cumulant: number | null;
  readonly mean: Float64Array;
  readonly #source: CombinatorialCumulant<Outcome>;
  readonly #state: State;
  #mixture: Mixture | undefined;

  constructor(
    source: CombinatorialCumulant<Outcome>,
    state: State,
    theta: Float64Array | null,
    cumulant: number | null,
  ) {
    super(source);
    this.theta = theta;
    this.cumulant = cumulant;
    this.mean = state.prices.slice();
    this.#source = source;
    this.#state = state;
  }

  /** The state of a member over the same outcomes and, unless `anyGenerator`, under the same generator at any scale. */
  static getState(
    name: string,
    member: unknown,
    cumulant: CombinatorialCumulant,
    { anyGenerator = false } = {},
  ): State {
    if (typeof member === "object" && member !== null && #state in member) {
      const { structure, isSteep } = member.#source;
      const [names, expectedNames] = [structure.axis.names, cumulant.axis.names];
      const hasSameNames = !names || !expectedNames || names.every((item, j) => item === expectedNames[j]);
      if (
        structure.name === cumulant.structure.name &&
        hasSameNames &&
        (anyGenerator || isSteep === cumulant.isSteep)
      ) {
        // Two oracles with one name may have different outcomes.
        if (structure !== cumulant.structure) cumulant.structure.assertInHull(member.#state.prices);
        return member.#state;
      }
    }
    throw createInputError(
      `${name} is ${formatValue(member)}; it must be a member of this family, from at() or fit(): over ${cumulant.structure.name} with the same securities in the same order, under ${cumulant.entropy.name}.`,
    );
  }

  probability(outcome: Outcome): number {
    return this.#getLaw().probability(this.#source.getPayoff("outcome", outcome));
  }

  sample(count: number, options: SampleOptions = {}): Outcome[] {
    assertWithinLimit("items", "The sample", validateNumber("count", count, "count"));
    assertWithinLimit("outcomes", "The sample", count * this.#source.axis.size);
    const random = createRandom(validateOptions("sample", options, ["seed"]).seed);
    const law = this.#getLaw();
    return Array.from({ length: count }, () => this.#source.structure.outcome(law.drawPayoff(random)));
  }

  mixture(): { outcome: Outcome; weight: number }[] {
    const { outcome } = this.#source.structure;
    return this.#getMixture().atoms.map(({ payoff, weight }) => ({ outcome: outcome(payoff), weight }));
  }

  countDistribution(weights: NamedVector): Float64Array {
    const validated = this.#source.axis.validateSparse("weights", weights, "count");
    const total = sum(validated);
    assertWithinLimit("outcomes", "The distribution of the count", total);
    return this.#getLaw().computeCountMasses(validated, total);
  }

  rows(): { column: string; theta: number | null; mean: number }[] {
    const { axis } = this.#source;
    assertWithinLimit("items", "The list of securities", axis.size);
    return Array.from(this.#state.prices, (mean, j) => ({
      column: axis.getName(j),
      theta: this.theta?.[j] ?? null,
      mean,
    }));
  }

  /** @internal */
  [VIEW](): View {
    const { axis, structure } = this.#source;
    const { law, prices } = this.#state;
    const { title, facts, tables = [] } = createMemberView(axis, this);
    const view = { title: `${title} over ${structure.name}`, facts, tables };
    if (law && !(law instanceof Mixture)) {
      // Under such a law, an outcome gains by each security above even odds, and by a swap for one of higher price.
      const mode = structure.maximizePayoff(prices.map((price) => price - 0.5));
      const likeliest = {
        "likeliest outcome": structure.outcome(mode),
        "its probability": law.probability(mode) || "too small for a float",
      };
      return { ...view, facts: { ...facts, ...likeliest } };
    }
    if (!law && axis.size > MAX_DISPLAYED_MIXTURE) return view;
    const { atoms } = this.#getMixture();
    const weight = Float64Array.from(atoms, (atom) => atom.weight);
    const getOutcome = (i: number) => structure.outcome(atoms[i].payoff);
    const mixture = tabulateColumns("one mixture with this mean", getOutcome, { weight });
    return { ...view, tables: [...tables, { ...mixture, masses: weight }] };
  }

  #getLaw(): Law {
    return this.#state.law ?? this.#getMixture();
  }

  #getMixture(): Mixture {
    const { law, prices } = this.#state;
    this.#mixture ??=
      law instanceof Mixture ? law : decomposeCaratheodory(prices, this.#source.structure.maximizePayoff);
    return this.#mixture;
  }
}

/** The state behind a member of the cumulant's family, for the packages above. */
export const getMemberState = CombinatorialDistribution.getState;
