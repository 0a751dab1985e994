import type { ConjugateEvaluation } from "@gefkit/family";
import { addScaled, computeExtent } from "@gefkit/numerics";
import { type ClaimCost, memoizeLast, OracleCumulant } from "./oracle-cumulant.ts";
import { computePayments, createPayoffs } from "./payoffs.ts";

/** A market's cumulant K that can also price claims which its securities do not span. */
export interface Liftable extends OracleCumulant {
  /** The greatest p·claim − K*(Φᵀp), and a distribution p that attains it. */
  priceClaim(claim: Float64Array): ClaimCost;
  /** K* at each row of the payoffs. */
  getRowValues(): Float64Array;
}

/** The complete market of the entropy F(p) = K*(Φᵀp). It has kinks wherever several p share a mean. */
export class LiftedCumulant extends OracleCumulant {
  readonly liquidity: number;
  readonly precision: number;
  readonly #base: Liftable;
  readonly #priceClaim: (q: Float64Array) => ClaimCost;

  constructor(base: Liftable) {
    const { outcomes } = base.payoffs;
    super(createPayoffs({ outcomes: outcomes.labels ?? outcomes.size }), base.budget);
    this.liquidity = base.liquidity;
    this.precision = base.precision;
    this.#base = base;
    this.#priceClaim = memoizeLast((q) => base.priceClaim(q));
  }

  value(q: Float64Array): number {
    return this.#priceClaim(q).value;
  }

  gradient(q: Float64Array): Float64Array {
    return this.#priceClaim(q).distribution.slice();
  }

  evaluateConjugate(p: Float64Array): ConjugateEvaluation {
    const { location } = this.locatePrices(p);
    const { payoffs } = this.#base;
    const { value, theta } = this.#base.evaluateConjugate(payoffs.statistic.computeMean(p));
    return { value, theta: theta && computePayments(payoffs, theta), location };
  }

  protected computeMaxExcess(payments: Float64Array): number {
    return computeExtent(addScaled(this.#base.getRowValues(), -1, payments)).max;
  }
}
