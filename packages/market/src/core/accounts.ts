import { CompensatedSum, CompensatedVector, sumWeighted } from "@gefkit/numerics";
import { toDenseBundle, type ValidatedBundle } from "./step.ts";

/** What one trader holds and has paid. Its memory grows with the securities traded, not with the market. */
export class Account {
  readonly #size: number;
  #paid = new CompensatedSum();
  /** The index of each security in `#holdings`. Undefined after a dense trade, when the two are equal. */
  #slots: Map<number, number> | undefined = new Map();
  #holdings = new CompensatedVector(new Float64Array(4));

  constructor(size: number) {
    this.#size = size;
  }

  get paid(): number {
    return this.#paid.value;
  }

  /** A new dense vector. */
  getHoldings(): Float64Array {
    const { values } = this.#holdings;
    if (!this.#slots) return values.slice();
    return toDenseBundle(
      Array.from(this.#slots, ([i, slot]) => [i, values[slot]]),
      this.#size,
    );
  }

  computePayout(payoff: Float64Array): number {
    const payoffs = this.#slots ? Float64Array.from(this.#slots.keys(), (i) => payoff[i]) : payoff;
    return sumWeighted(payoffs, this.#holdings.values);
  }

  recordTrade(bundle: ValidatedBundle, cost: number): void {
    this.#paid.add(cost);
    if (bundle instanceof Float64Array) {
      if (this.#slots) this.#holdings = this.#holdings.expandTo(this.#size, [...this.#slots.keys()]);
      this.#slots = undefined;
      this.#holdings.assignSum(this.#holdings, bundle);
    } else {
      for (const [i, amount] of bundle) {
        const slot = this.#getSlot(i);
        this.#holdings.addAt(slot, amount);
      }
    }
  }

  copy(): Account {
    const copy = new Account(this.#size);
    copy.#paid = this.#paid.copy();
    copy.#slots = this.#slots && new Map(this.#slots);
    copy.#holdings = this.#holdings.copy();
    return copy;
  }

  #getSlot(i: number): number {
    const slots = this.#slots;
    if (!slots) return i;
    const slot = slots.get(i) ?? slots.size;
    if (slot === this.#holdings.values.length)
      this.#holdings = this.#holdings.expandTo(2 * slot, [...slots.values()]);
    slots.set(i, slot);
    return slot;
  }
}
