import { getCumulant } from "@gefkit/family";
import {
  createInfiniteFamily,
  type InfiniteCumulant,
  type InfiniteFamily,
  type InfiniteMember,
  InfiniteSpace,
} from "@gefkit/family-infinite";
import {
  CompensatedSum,
  createInputError,
  dot,
  type NamedVector,
  validateFunction,
  validateNumber,
  validateOptions,
  validateOutput,
} from "@gefkit/numerics";
import type { TradeOptions } from "../trading/orders.ts";
import { type Settlement, validateTrader } from "./records.ts";

/** What a position pays in each outcome. It must be a pure function. */
export type Claim<Outcome = number> = (outcome: Outcome) => number | boolean;

export interface ClaimReduction<Outcome = number> {
  /** An independent market in every claim, with the current distribution. */
  readonly complete: ClaimMarket<Outcome>;
  /** The claim that costs the same as a bundle, and pays the same in every outcome. */
  lift(bundle: NamedVector): (outcome: Outcome) => number;
}

interface Sale<Outcome> {
  readonly trader: string;
  readonly claim: Claim<Outcome>;
  readonly cost: number;
}

/**
 * The complete market on an infinite space: its shares are a function q of the outcome, and it sells the claim
 * d for F*(q + d) − F*(q). Each quadrature node of a quote calls every claim sold so far.
 */
export class ClaimMarket<Outcome = number> {
  readonly #family: InfiniteFamily<Outcome>;
  readonly #outcomes: InfiniteSpace<Outcome>;
  readonly #opening: Float64Array;
  #sales: readonly Sale<Outcome>[] = [];

  /** @internal */
  constructor(source: InfiniteFamily<Outcome>, opening: Float64Array) {
    this.#family = source;
    this.#opening = opening.slice();
    this.#outcomes = splitAtQuantiles(source, opening);
  }

  /** The cost function at the current shares. */
  cost(): number {
    return this.#createFamily().cumulant(this.#getTheta());
  }

  /** The current distribution. Its `mean` is of the first market's payoffs, then of each claim sold here. */
  distribution(): InfiniteMember<Outcome> {
    return this.#createFamily().at(this.#getTheta());
  }

  /** The expected payoff of a claim. */
  price(claim: Claim<Outcome>): number {
    return this.#createFamily(claim).mean(this.#getTheta(0))[this.#getTheta().length];
  }

  /** What a claim would cost: Infinity if it leaves the domain of the cost function. */
  quote(claim: Claim<Outcome>): number {
    return this.#createFamily(claim).increment(this.#getTheta(0), [...this.#getTheta().fill(0), 1]);
  }

  /** @example complete.trade((x) => Math.max(x - 100, 0), { trader: "ann" }).cost */
  trade(claim: Claim<Outcome>, options: TradeOptions = {}): { cost: number } {
    const trader = validateTrader("trader", validateOptions("trade", options, ["trader"]).trader);
    const sales = this.#sales;
    const cost = this.quote(claim);
    if (cost === Infinity)
      throw createInputError("claim leaves the domain of the cost function; trade less of it.");
    // A state that cannot be priced must not be entered.
    this.#createFamily(claim).at(this.#getTheta(1));
    if (sales !== this.#sales)
      throw createInputError("A claim traded on the market that was calling it; trade afterwards.");
    this.#sales = [...sales, { trader, claim, cost }];
    return { cost };
  }

  /** The money collected since opening. */
  collected(): number {
    return sumBy(this.#sales, ({ cost }) => cost);
  }

  /** The payouts and profits if this outcome occurs. */
  settle(outcome: Outcome): Settlement {
    this.#family.statistic(outcome);
    const computePayout = ({ claim }: Sale<Outcome>) =>
      validateNumber(`A claim at ${outcome}`, evaluateClaim(claim, outcome));
    const traders = [...new Set(this.#sales.map(({ trader }) => trader))];
    const getSalesTo = (name: string) => this.#sales.filter(({ trader }) => trader === name);
    const sumByTrader = (amount: (sale: Sale<Outcome>) => number) =>
      Object.fromEntries(traders.map((name) => [name, sumBy(getSalesTo(name), amount)]));
    return {
      payouts: sumByTrader(computePayout),
      profits: sumByTrader((sale) => computePayout(sale) - sale.cost),
      makerLoss: sumBy(this.#sales, computePayout) - this.collected(),
    };
  }

  #getTheta(...amounts: number[]): number[] {
    return [...this.#opening, ...this.#sales.map(() => 1), ...amounts];
  }

  /**
   * The family of the first market's payoffs, the claims sold here, and these. Each has a column of its own: in
   * their sum, a narrow one could fall between the quadrature nodes.
   */
  #createFamily(...extraClaims: Claim<Outcome>[]): InfiniteFamily<Outcome> {
    for (const claim of extraClaims) validateFunction("claim", claim);
    const claims = [...this.#sales.map(({ claim }) => claim), ...extraClaims];
    const payoff = createPayoffFunction(this.#family);
    const statistic = (outcome: Outcome) =>
      payoff(outcome).concat(claims.map((claim) => evaluateClaim(claim, outcome)));
    return createInfiniteFamily({ entropy: this.#family.entropy, outcomes: this.#outcomes, statistic });
  }
}

/** The space with short panels where a member has its mass, so that the search for a narrow claim is finest there. */
function splitAtQuantiles<Outcome>(
  source: InfiniteFamily<Outcome>,
  theta: Float64Array,
): InfiniteSpace<Outcome> {
  const [line, second] = source.outcomes.coordinates;
  if (second) return source.outcomes;
  const member = source.at(theta);
  const quantiles = [0.001, 0.02, 0.13, 0.37, 0.63, 0.87, 0.98, 0.999].map((p) => member.quantile(p));
  return new InfiniteSpace([
    { ...line, breakpoints: [...line.breakpoints, ...quantiles.filter(Number.isFinite)] },
  ]);
}

function evaluateClaim<Outcome>(claim: Claim<Outcome>, outcome: Outcome): number {
  const payment = claim(outcome);
  return typeof payment === "boolean" ? Number(payment) : validateOutput("The result of a claim", payment);
}

function sumBy<Item>(items: readonly Item[], amount: (item: Item) => number): number {
  const sum = new CompensatedSum();
  for (const item of items) sum.add(amount(item));
  return sum.value;
}

/** Not validated, since the quadrature detects where a payoff overflows. */
function createPayoffFunction<Outcome>(source: InfiniteFamily<Outcome>): (outcome: Outcome) => number[] {
  const { evaluator } = getCumulant(source) as InfiniteCumulant;
  return (outcome) => {
    const [x, y] = typeof outcome === "number" ? [outcome, 0] : Array.from(outcome as ArrayLike<number>);
    const row: number[] = [];
    evaluator.writeStatistic(x, y, row, 0);
    return row;
  };
}

export function createClaimReduction<Outcome>(
  source: InfiniteFamily<Outcome>,
  theta: Float64Array,
): ClaimReduction<Outcome> {
  const payoff = createPayoffFunction(source);
  return {
    complete: new ClaimMarket(source, theta),
    lift(bundle) {
      const amounts = getCumulant(source).axis.validateSparse("bundle", bundle);
      return (outcome) => dot(amounts, Float64Array.from(payoff(outcome)));
    },
  };
}
