import { isComplete } from "@gefkit/cost-functions";
import { Displayable, VIEW, type View } from "@gefkit/display";
import type { Cumulant, Family, FiniteEvaluation, FiniteFamily } from "@gefkit/family";
import { FiniteCumulant, getCumulant } from "@gefkit/family";
import { InfiniteFamily } from "@gefkit/family-infinite";
import {
  addScaled,
  assertNoExtraArguments,
  CompensatedVector,
  createInputError,
  formatValue,
  type NamedVector,
  validateOptions,
} from "@gefkit/numerics";
import { createCompletion } from "@gefkit/reduction";
import { type Belief, validateBelief } from "../trading/belief.ts";
import { fillOrder, type Limits } from "../trading/fill.ts";
import {
  type BuyOptions,
  type Fill,
  type LimitOrder,
  type TradeOptions,
  validateLimits,
  validateOrder,
} from "../trading/orders.ts";
import { type ClaimReduction, createClaimReduction } from "./claim-market.ts";
import { Ledger } from "./ledger.ts";
import { createPosition, type Position } from "./position.ts";
import {
  computeSettlement,
  type ReplayRow,
  replayTrades,
  type Settlement,
  sumPayments,
  toLedgerRows,
  validateTrader,
} from "./records.ts";
import { scaleBundle, type ValidatedBundle, validateBundle, validateUnit } from "./step.ts";
import { assertPricesReached, computeBundleBetween, requireSharesForPrices } from "./target.ts";
import { createMarketView, type SecurityRow, type Trades, toSecurityRows, toTrades } from "./views.ts";

/** Amounts of each security: in full, or some of them by name or index. A negative amount is a sale. */
export type Bundle = NamedVector;

const CURRENT_SHARES_ONLY = "it uses the shares outstanding, so trade on a copy() for others";

type MemberOf<F> = F extends Family ? ReturnType<F["at"]> : never;
type DistributionOf<F> = F extends { scores: unknown } | undefined ? Float64Array : MemberOf<F>;

export interface Reduction<F extends Family = FiniteFamily> {
  /** An independent market with one security per outcome, whose prices are the current distribution. */
  readonly complete: Market<F>;
  /** The bundle there that costs the same and pays the same in every outcome. */
  lift(bundle: Bundle): Float64Array;
}

/**
 * A market maker that sells the bundle d for C(q + d) − C(q), where q is the shares outstanding. A call that
 * throws changes nothing.
 */
export class Market<F extends Family | undefined = Family | undefined> extends Displayable {
  /** The family behind the prices; undefined for a market made from a cost function alone. */
  readonly family: F;
  /** The number of securities. */
  readonly dimension: number;
  readonly #cumulant: Cumulant;
  readonly #opening: Float64Array;
  #position: Position;
  #ledger: Ledger;
  /** The re-entrancy guard: set while a user's callback may be running. */
  #isLocked = false;
  #bundleBuffer: Float64Array | undefined;
  readonly #getBuffer = () => {
    this.#bundleBuffer ??= new Float64Array(this.dimension);
    return this.#bundleBuffer;
  };

  /** @internal */
  constructor(family: F, opening: Float64Array, position: Position, ledger: Ledger) {
    super();
    this.family = family;
    this.dimension = opening.length;
    this.#cumulant = position.cumulant;
    this.#opening = opening;
    this.#position = position;
    this.#ledger = ledger;
  }

  /** @internal */
  static getCumulant(market: unknown, name = "market"): Cumulant {
    if (isMarket(market)) return market.#cumulant;
    throw createInputError(
      `${name} is ${formatValue(market)}; make one with market({ entropy, outcomes }), or a scoring market's toMarket().`,
    );
  }

  /** The names of the securities, if they have any. */
  get securities(): readonly string[] | undefined {
    return this.#cumulant.axis.names;
  }

  /** The shares outstanding, q. */
  shares(): Float64Array {
    return this.#position.shares.values.slice();
  }

  /** The shares at opening, q₀. */
  openingShares(): Float64Array {
    return this.#opening.slice();
  }

  /** ∇C(q): the price of each security, which is its expected payoff under the current distribution. */
  prices(...extra: never[]): Float64Array {
    assertNoExtraArguments("prices", extra, CURRENT_SHARES_ONLY);
    return this.#withReadGuard(() => this.#position.evaluation.computeGradient());
  }

  /** The price of one security (a name or an index), or of a bundle. O(1) per security in an LMSR. */
  price(securityOrBundle: string | number | Bundle): number {
    return this.#withReadGuard(() =>
      this.#position.getPriceAfter(validateUnit(this.#cumulant.axis, securityOrBundle), 0),
    );
  }

  /** The cost function C, at the current shares unless others are given. */
  cost(shares?: NamedVector): number {
    const cumulant = this.#cumulant;
    return this.#withReadGuard(() => {
      if (shares === undefined) return this.#position.evaluation.value;
      return cumulant.evaluateAt(cumulant.axis.validateSparse("shares", shares)).value;
    });
  }

  /** What a bundle would cost, to full relative accuracy however small or large it is. */
  quote(bundle: Bundle): number {
    const buffer = this.#isLocked ? undefined : this.#getBuffer;
    return this.#withReadGuard(() =>
      this.#position.quote(validateBundle(this.#cumulant.axis, "bundle", bundle, buffer)),
    );
  }

  /**
   * Buys a bundle. In an LMSR, a sparse one takes O(log n) per security.
   *
   * @example lmsr.trade({ yes: 10 }, { trader: "ann" }).cost
   */
  trade(bundle: Bundle, options?: TradeOptions): { cost: number } {
    return this.#withWriteGuard(() => {
      const trader = readTraderOption("trade", options);
      if (bundle instanceof Float64Array) {
        const cost = this.#position.tryDenseTrade(bundle);
        if (cost !== undefined) return { cost: this.#ledger.recordTrade(trader, bundle, cost) };
      }
      return {
        cost: this.#executeTrade(
          validateBundle(this.#cumulant.axis, "bundle", bundle, this.#getBuffer),
          trader,
        ),
      };
    });
  }

  /**
   * Buys units of a security or a bundle until the first of its limits is met.
   *
   * @example lmsr.buy("yes", { budget: 10 }); lmsr.buy("yes", { price: 0.8, quantity: 50 })
   */
  buy(securityOrBundle: string | number | Bundle, options: BuyOptions, ...extra: never[]): Fill {
    assertNoExtraArguments("buy", extra, "give the trader in the same object as the limits");
    return this.#withWriteGuard(() =>
      this.#fillOrder(
        validateUnit(this.#cumulant.axis, securityOrBundle),
        validateLimits(options),
        options.trader,
      ),
    );
  }

  /** Buys up to `quantity` units of a bundle, for as long as its price is below `limit`. The rest is cancelled. */
  limitOrder(order: LimitOrder, options?: TradeOptions): Fill {
    return this.#withWriteGuard(() => {
      const { bundle, limits, trader } = validateOrder(order);
      const optionTrader = readTraderOption("limitOrder", options);
      if (trader !== undefined && options?.trader !== undefined && trader !== optionTrader)
        throw createInputError(
          `trader is ${formatValue(trader)} in the order and ${formatValue(optionTrader)} in the options; give one.`,
        );
      return this.#fillOrder(
        validateUnit(this.#cumulant.axis, bundle),
        limits,
        trader === undefined ? optionTrader : trader,
      );
    });
  }

  /**
   * Makes the trade that takes the prices to a belief's mean: the one of greatest expected profit. At a kink
   * the belief lies between bid and ask, and `prices()` may show another point there.
   *
   * @example m.moveTo({ mean: { rain: 0.6, heat: 0.1 } })
   */
  moveTo(belief: Belief, options?: TradeOptions): { bundle: Float64Array; cost: number } {
    const cumulant = this.#cumulant;
    return this.#withWriteGuard(() => {
      const trader = readTraderOption("moveTo", options);
      const { mean } = validateBelief(cumulant, belief);
      const shares = this.#position.shares.values;
      const bundle = computeBundleBetween(cumulant, shares, requireSharesForPrices(cumulant, "belief", mean));
      assertPricesReached(cumulant, "belief", addScaled(shares, 1, bundle), mean);
      return { bundle, cost: this.#executeTrade(validateBundle(cumulant.axis, "bundle", bundle), trader) };
    });
  }

  /** The most that the maker can lose on the trades still to come. */
  worstCaseLoss(...extra: never[]): number {
    assertNoExtraArguments("worstCaseLoss", extra, CURRENT_SHARES_ONLY);
    return this.#withReadGuard(() => this.#cumulant.computeWorstCaseLoss(this.#position.shares.values));
  }

  /** The member of the family whose natural parameter θ is the shares, and whose mean is the prices. */
  member(...extra: never[]): MemberOf<F> {
    assertNoExtraArguments("member", extra, CURRENT_SHARES_ONLY);
    return this.#withReadGuard(
      () => this.#requireFamily("member()", "Use prices().").at(this.#position.shares.values) as MemberOf<F>,
    );
  }

  /** The distribution that the prices imply: the mass of each outcome, or the member if they have no list. */
  distribution(...extra: never[]): DistributionOf<F> {
    assertNoExtraArguments("distribution", extra, CURRENT_SHARES_ONLY);
    if (isComplete(this.#cumulant)) return this.prices() as DistributionOf<F>;
    this.#requireFamily("distribution()", "Its prices fit many distributions: see arbitrageBounds.");
    const getMasses = () => (this.#position.evaluation as FiniteEvaluation).optimum.distribution.slice();
    return (
      this.#cumulant instanceof FiniteCumulant ? this.#withReadGuard(getMasses) : this.member()
    ) as DistributionOf<F>;
  }

  /** The complete market that this one is a part of, in the current state and with no trades yet. O(n·k). */
  reduce(): F extends InfiniteFamily<infer Outcome>
    ? ClaimReduction<Outcome>
    : Reduction<F extends FiniteFamily<infer Outcome> ? FiniteFamily<Outcome> : FiniteFamily>;
  reduce(): Reduction<Family> | ClaimReduction<never> | ClaimReduction<unknown> {
    if (this.family instanceof InfiniteFamily)
      return createClaimReduction(this.family, this.#position.shares.values);
    const { family, shares, lift } = createCompletion(
      this.#requireFamily("reduce()", "Use liftMarket."),
      this.shares(),
    );
    return { complete: createMarket(getCumulant(family), { family, shares }), lift };
  }

  /** An independent market with the same shares, accounts and ledger. */
  copy(): Market<F> {
    return new Market(this.family, this.#opening, this.#position.copy(), this.#ledger.copy());
  }

  /** Everyone who has traded, in the order of their first trades. */
  traders(): string[] {
    return [...this.#ledger.getAccounts().keys()];
  }

  /** What a trader holds, and has paid net of sales: nothing, if they have not traded. */
  account(trader?: string): { holdings: Float64Array; paid: number } {
    const account = this.#ledger.getAccounts().get(validateTrader("trader", trader));
    return { holdings: account?.getHoldings() ?? new Float64Array(this.dimension), paid: account?.paid ?? 0 };
  }

  /** The money collected since opening: C(q) − C(q₀). */
  collected(): number {
    return sumPayments(this.#ledger.getAccounts());
  }

  /** The payouts and profits if this outcome occurs. The market stays open, so every outcome can be tried. */
  settle(outcome: unknown, ...extra: never[]): Settlement {
    assertNoExtraArguments("settle", extra, "it takes one outcome");
    const payoff = this.#withReadGuard(() => this.#cumulant.getPayoff("outcome", outcome));
    return computeSettlement(
      this.#ledger.getAccounts(),
      this.#opening.map((start, i) => this.#position.shares.getEntry(i, start)),
      payoff,
    );
  }

  /** Every trade since opening, oldest first. */
  ledger(): Trades {
    const { axis } = this.#cumulant;
    return toTrades(toLedgerRows(this.#ledger, axis), axis);
  }

  /** One row per security. */
  rows(): SecurityRow[] {
    return toSecurityRows(this, this.#cumulant.axis);
  }

  /** @internal */
  [VIEW](): View {
    return createMarketView(this, this.#cumulant.axis, isComplete(this.#cumulant));
  }

  /**
   * Makes all of these trades, or none. On a market opened the same way, a ledger rebuilds its own to the last bit.
   *
   * @example market(options).replay(JSON.parse(saved))
   */
  replay(rows: ArrayLike<ReplayRow>): this {
    return this.#withWriteGuard(() => {
      const [position, ledger] = [this.#position.copy(), this.#ledger.copy()];
      replayTrades(position, ledger, rows);
      [this.#position, this.#ledger] = [position, ledger];
      return this;
    });
  }

  #fillOrder(unit: ValidatedBundle, limits: Limits, trader: unknown): Fill {
    const name = validateTrader("trader", trader);
    const filled = fillOrder(this.#position, unit, limits);
    return { filled, cost: this.#executeTrade(scaleBundle(filled, unit), name) };
  }

  #executeTrade(bundle: ValidatedBundle, trader: string): number {
    return bundle.length === 0 ? 0 : this.#ledger.recordTrade(trader, bundle, this.#position.trade(bundle));
  }

  #requireFamily(call: string, suggestion: string): Family {
    if (this.family) return this.family;
    throw createInputError(
      `${call} needs a market made from an entropy or a family, and this one has only a cost. ${suggestion}`,
    );
  }

  #withReadGuard<Result>(action: () => Result): Result {
    const wasLocked = this.#isLocked;
    this.#isLocked = true;
    try {
      return action();
    } finally {
      this.#isLocked = wasLocked;
    }
  }

  #withWriteGuard<Result>(action: () => Result): Result {
    if (!this.#isLocked) return this.#withReadGuard(action);
    throw createInputError(
      "A callback traded on the market that was calling it; trade afterwards, or on a copy().",
    );
  }
}

function readTraderOption(call: string, options: TradeOptions | undefined): string {
  return validateTrader(
    "trader",
    options === undefined ? undefined : validateOptions(call, options, ["trader"]).trader,
  );
}

export function isMarket(value: unknown): value is Market {
  return value instanceof Market;
}

/** The cumulant behind a market, for the packages above. */
export const getMarketCumulant = Market.getCumulant;

/** The market whose cost function is this cumulant. `shares` are validated, and the market takes ownership of them. */
export function createMarket<F extends Family | undefined = undefined>(
  cumulant: Cumulant,
  { shares, family, ledger }: { shares?: Float64Array; family?: F; ledger?: boolean } = {},
): Market<F> {
  const { size } = cumulant.axis;
  const opening = shares ?? new Float64Array(size);
  const position = createPosition(cumulant, new CompensatedVector(shares?.slice() ?? new Float64Array(size)));
  return new Market(family as F, opening, position, new Ledger(size, ledger));
}
