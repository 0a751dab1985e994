import { assertWithinLimit, GefError } from "@gefkit/numerics";
import { Account } from "./accounts.ts";
import type { ValidatedBundle } from "./step.ts";

/** How many numbers a ledger keeps by default: 512 MB. */
const DEFAULT_CAPACITY = 2 ** 26;
const MAX_PAGE_LENGTH = 2 ** 15;
const DENSE = -1;

type TradeVisitor = (trader: string, bundle: ValidatedBundle, cost: number) => void;

/**
 * Every trade, packed into pages of numbers: the trader, the cost, the entry count, then the bundle.
 * A trade only appends its row. Accounts are updated lazily: when they are read, or before rows are discarded.
 */
export class Ledger {
  readonly #size: number;
  /** How many more numbers may be kept. Once negative, only the last page is. */
  #remainingCapacity: number;
  /** Full pages, which are immutable and so can be shared with copies. */
  #pages: Float64Array[] = [];
  #page = new Float64Array(0);
  #pageOffset = 0;
  #tradeCount = 0;
  #traders: string[] = [];
  #ids = new Map<string, number>();
  #lastId = 0;
  #accounts = new Map<string, Account>();
  /** The first row that is not yet in the accounts. */
  #accountCursor = { page: 0, offset: 0 };

  constructor(size: number, keepTrades: boolean | undefined) {
    this.#size = size;
    this.#remainingCapacity = keepTrades === undefined ? DEFAULT_CAPACITY : keepTrades ? Infinity : -1;
  }

  /** Returns the cost. */
  recordTrade(trader: string, bundle: ValidatedBundle, cost: number): number {
    const isDense = bundle instanceof Float64Array;
    const rowLength = 3 + (isDense ? bundle.length : 2 * bundle.length);
    if (this.#pageOffset + rowLength > this.#page.length) this.#allocatePage(rowLength);
    if (this.#traders[this.#lastId] !== trader)
      this.#lastId = this.#ids.get(trader) ?? this.#registerTrader(trader);
    const page = this.#page;
    let offset = this.#pageOffset;
    page[offset++] = this.#lastId;
    page[offset++] = cost;
    page[offset++] = isDense ? DENSE : bundle.length;
    if (isDense) page.set(bundle, offset);
    else {
      for (const [i, amount] of bundle) {
        page[offset++] = i;
        page[offset++] = amount;
      }
    }
    this.#pageOffset += rowLength;
    this.#tradeCount++;
    return cost;
  }

  /** Visits each trade, oldest first. A dense bundle is a view that the visitor must not retain. */
  forEach(visit: TradeVisitor): void {
    if (this.#remainingCapacity < 0) {
      throw new GefError(
        "too-large",
        "The ledger was turned off, or exceeded 512 MB and was discarded; open the market with ledger: true to keep it.",
      );
    }
    assertWithinLimit("items", "The ledger", this.#tradeCount);
    this.#visitRows({ page: 0, offset: 0 }, visit);
  }

  /** Up to date, in the order of the traders' first trades. */
  getAccounts(): ReadonlyMap<string, Account> {
    this.#visitRows(this.#accountCursor, (trader, bundle, cost) =>
      this.#accounts.get(trader)?.recordTrade(bundle, cost),
    );
    this.#accountCursor = { page: this.#pages.length, offset: this.#pageOffset };
    return this.#accounts;
  }

  copy(): Ledger {
    const copy = new Ledger(this.#size, undefined);
    copy.#remainingCapacity = this.#remainingCapacity;
    copy.#pages = [...this.#pages];
    copy.#page = this.#page.slice();
    copy.#pageOffset = this.#pageOffset;
    copy.#tradeCount = this.#tradeCount;
    copy.#traders = [...this.#traders];
    copy.#ids = new Map(this.#ids);
    copy.#accounts = new Map(Array.from(this.#accounts, ([trader, account]) => [trader, account.copy()]));
    copy.#accountCursor = this.#accountCursor;
    return copy;
  }

  #registerTrader(trader: string): number {
    this.#ids.set(trader, this.#traders.length);
    this.#accounts.set(trader, new Account(this.#size));
    return this.#traders.push(trader) - 1;
  }

  #allocatePage(rowLength: number): void {
    const length = Math.max(Math.min(4 * this.#page.length, MAX_PAGE_LENGTH), 128, rowLength);
    this.#remainingCapacity -= length;
    if (this.#remainingCapacity >= 0) this.#pages.push(this.#page.subarray(0, this.#pageOffset));
    else {
      this.getAccounts();
      this.#pages = [];
      this.#accountCursor = { page: 0, offset: 0 };
    }
    if (this.#remainingCapacity >= 0 || length > this.#page.length) this.#page = new Float64Array(length);
    this.#pageOffset = 0;
  }

  #visitRows(from: { page: number; offset: number }, visit: TradeVisitor): void {
    for (let index = from.page, offset = from.offset; index <= this.#pages.length; index++, offset = 0) {
      const page = this.#pages[index] ?? this.#page.subarray(0, this.#pageOffset);
      while (offset < page.length) {
        const [id, cost, count] = [page[offset], page[offset + 1], page[offset + 2]];
        const start = offset + 3;
        offset = start + (count === DENSE ? this.#size : 2 * count);
        visit(
          this.#traders[id],
          count === DENSE ? page.subarray(start, offset) : readSparseBundle(page, start, offset),
          cost,
        );
      }
    }
  }
}

function readSparseBundle(page: Float64Array, start: number, end: number): ValidatedBundle {
  const entries: [number, number][] = [];
  for (let offset = start; offset < end; offset += 2) entries.push([page[offset], page[offset + 1]]);
  return entries;
}
