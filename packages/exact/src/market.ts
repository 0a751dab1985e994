import { createInputError, validateOptions } from "@gefkit/numerics";
import type Fraction from "fraction.js";
import { createFamily, type FamilyOptions } from "./create.ts";
import { Family, type FamilyInternals } from "./family.ts";
import { addVectors, isZero, type NamedVector, parseNamedVector, sum } from "./vector.ts";

export interface MarketOptions<Outcome> extends Pick<FamilyOptions<Outcome>, "entropy" | "outcomes"> {
  /** The payoffs: a table with one row per outcome, or a function. By default, the market is complete. */
  readonly payoff?: FamilyOptions<Outcome>["statistic"];
  /** Names for the securities. */
  readonly securities?: readonly string[];
  /** The initial shares outstanding. Default 0. */
  readonly shares?: NamedVector;
}

/**
 * A market maker on the exact quadratic entropy.
 *
 * @example market({ entropy: quadratic(), outcomes: ["yes", "no"] }).quote({ yes: 1 }) // 5/8
 */
export function market<Outcome = number>(options: MarketOptions<Outcome>): Market<Outcome> {
  validateOptions("market", options, ["entropy", "outcomes", "payoff", "securities", "shares"]);
  const { payoff, securities, shares = {}, ...rest } = options;
  const family = createFamily({ ...rest, statistic: payoff, columns: securities }, ["payoff", "securities"]);
  return new Market(family, shares);
}

export class Market<Outcome = unknown> {
  /** Its statistic is the payoff, and its cumulant the cost function. */
  readonly family: Family<Outcome>;
  readonly #internals: FamilyInternals<Outcome>;
  #shares: Fraction[];

  /** @internal */
  constructor(family: Family<Outcome>, shares: NamedVector) {
    this.family = family;
    this.#internals = Family.getInternals(family);
    this.#shares = parseNamedVector(this.#internals.axis, "shares", shares);
  }

  shares(): Fraction[] {
    return [...this.#shares];
  }

  prices(): Fraction[] {
    return this.family.mean(this.#shares);
  }

  /** The distribution over outcomes whose mean payoff is the prices. */
  distribution(): Fraction[] {
    return this.family.at(this.#shares).distribution;
  }

  /** The cost of `bundle`, which may be sparse, by name or index. */
  quote(bundle: NamedVector): Fraction {
    return this.#priceBundle(bundle).cost;
  }

  trade(bundle: NamedVector): { cost: Fraction } {
    const { shares, cost } = this.#priceBundle(bundle);
    this.#shares = shares;
    return { cost };
  }

  /** The worst-case loss from the current shares: max_i G(φ_i) − θ·φ_i + C(θ). It may run one fit per φ_i. */
  worstCaseLoss(): Fraction {
    const { oracle, statistic } = this.#internals;
    const scores = this.family.scores(this.#shares);
    // The minimum of F on the outcomes that share a payoff bounds G there, and equals it at a vertex of the hull.
    const candidates = statistic.groupEqualRows().map((group) => {
      const [i] = group;
      const weight = sum(group.map((outcome) => oracle.getWeight(outcome)));
      return { i, bound: isZero(weight) ? undefined : weight.mul(2n).inverse().sub(scores[i]) };
    });
    for (const { i, bound } of candidates) {
      if (!bound && "direction" in statistic.invertMean(statistic.getRow(i)))
        throw createInputError(
          `The worst-case loss is infinite because measure[${i}] is 0; make it positive.`,
        );
    }
    const vertex = candidates
      .flatMap(({ i, bound }) => (bound ? [{ i, bound }] : []))
      .sort((a, b) => b.bound.compare(a.bound))
      .find(({ i, bound }) => this.family.generator(statistic.getRow(i)).sub(scores[i]).equals(bound));
    // G − θ·φ is convex, so its maximum is at a vertex, and equals the largest bound that is attained.
    return (vertex as { bound: Fraction }).bound.add(this.family.cumulant(this.#shares));
  }

  /** An independent complete market in the current state, and the map to its bundle of equal payoff. */
  reduce(): { complete: Market<Outcome>; lift: (bundle: NamedVector) => Fraction[] } {
    const { entropy, outcomes, size } = this.family;
    const lift = (bundle: NamedVector) =>
      this.family.scores(parseNamedVector(this.#internals.axis, "bundle", bundle));
    return { complete: market({ entropy, outcomes: outcomes ?? size, shares: lift(this.#shares) }), lift };
  }

  #priceBundle(bundle: NamedVector): { shares: Fraction[]; cost: Fraction } {
    const shares = addVectors(this.#shares, parseNamedVector(this.#internals.axis, "bundle", bundle));
    return { shares, cost: this.family.cumulant(shares).sub(this.family.cumulant(this.#shares)) };
  }
}
