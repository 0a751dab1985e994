// A market's records as plain data: ledger rows, and the settlement.
import {
  type Axis,
  CompensatedSum,
  createInputError,
  dot,
  EPSILON,
  findMaxAbs,
  formatValue,
  isArrayLike,
  type NamedVector,
  scaleVector,
  shiftVector,
  sumWeighted,
  validateNumber,
  validateOptions,
} from "@gefkit/numerics";
import type { Account } from "./accounts.ts";
import type { Ledger } from "./ledger.ts";
import type { Position } from "./position.ts";
import { type SparseBundle, type ValidatedBundle, validateBundle } from "./step.ts";

/** One trade. It survives JSON unchanged. */
export interface LedgerRow {
  readonly trader: string;
  /** By name (or index) if it touches few securities, else in full. */
  readonly bundle: number[] | Record<string, number>;
  readonly cost: number;
}

/** A trade to replay. If its cost is given, the market must agree with it. */
export interface ReplayRow {
  readonly trader?: string;
  readonly bundle: NamedVector;
  readonly cost?: number;
}

export interface Settlement {
  /** What each trader's holdings pay. */
  readonly payouts: Record<string, number>;
  /** Each payout less what the trader paid. */
  readonly profits: Record<string, number>;
  /** What the shares sold since opening pay, less the money collected. The profits sum to it. */
  readonly makerLoss: number;
}

export function validateTrader(name: string, trader: unknown = "anonymous"): string {
  if (typeof trader === "string") return trader;
  throw createInputError(`${name} is ${formatValue(trader)}; it must be a name, as a string.`);
}

export function toLedgerRows(ledger: Ledger, axis: Axis): LedgerRow[] {
  const rows: LedgerRow[] = [];
  ledger.forEach((trader, step, cost) => {
    const bundle =
      step instanceof Float64Array ? Array.from(step, (amount) => amount + 0) : toRecord(step, axis);
    rows.push({ trader, bundle, cost });
  });
  return rows;
}

/** Parsed, not assigned: V8 would give the object { 900: x } a slot for every index below 900. */
function toRecord(entries: SparseBundle, axis: Axis): Record<string, number> {
  return JSON.parse(
    `{${entries.map(([i, amount]) => `${JSON.stringify(axis.getName(i))}:${amount}`).join()}}`,
  );
}

/** How far a saved cost may be from the replayed one, relative to the cost or to the trade's turnover. */
const REPLAY_TOLERANCE = 1e-9;

/** The magnitude of the terms in the cost of the last trade, which bounds its rounding error. */
function computeTurnover(position: Position, step: ValidatedBundle): number {
  const amounts = position.toDense(step);
  const { evaluation: tangent } = position;
  const prices = tangent.computeGradient().map(Math.abs);
  const paid = dot(amounts.map(Math.abs), shiftVector(prices, EPSILON * findMaxAbs(prices)));
  return paid + tangent.computeDivergence(scaleVector(-1, amounts));
}

export function replayTrades(position: Position, ledger: Ledger, rows: ArrayLike<ReplayRow>): void {
  if (!isArrayLike(rows))
    throw createInputError(`rows is ${formatValue(rows)}; give the array that ledger() returned.`);
  for (let r = 0; r < rows.length; r++) {
    const name = `rows[${r}]`;
    const row = validateOptions(name, rows[r], ["trader", "bundle", "cost"]);
    const step = validateBundle(position.cumulant.axis, `${name}.bundle`, row.bundle);
    const cost = position.trade(step);
    const savedCost = row.cost === undefined ? cost : validateNumber(`${name}.cost`, row.cost);
    const costError = Math.abs(cost - savedCost);
    if (
      costError > REPLAY_TOLERANCE * Math.abs(savedCost) &&
      !(costError <= REPLAY_TOLERANCE * computeTurnover(position, step))
    ) {
      throw createInputError(
        `${name}.cost is ${savedCost}, but the trade costs ${cost} here; replay on a market opened as the first was, or leave the costs out.`,
      );
    }
    ledger.recordTrade(validateTrader(`${name}.trader`, row.trader), step, cost);
  }
}

export function sumPayments(accounts: ReadonlyMap<string, Account>): number {
  const total = new CompensatedSum();
  for (const account of accounts.values()) total.add(account.paid);
  return total.value;
}

/** The maker's side comes from the shares sold, not from the traders' profits, so the balance is a check. */
export function computeSettlement(
  accounts: ReadonlyMap<string, Account>,
  sold: Float64Array,
  payoff: Float64Array,
): Settlement {
  const rows = Array.from(accounts, ([trader, account]) => {
    const payout = account.computePayout(payoff);
    return { trader, payout, profit: payout - account.paid };
  });
  const makerLoss = sumWeighted(payoff, sold) - sumPayments(accounts);
  if (!(Number.isFinite(makerLoss) && rows.every(({ profit }) => Number.isFinite(profit))))
    throw createInputError("The payouts overflow; count shares or payoffs in larger units.");
  return {
    payouts: Object.fromEntries(rows.map(({ trader, payout }) => [trader, payout])),
    profits: Object.fromEntries(rows.map(({ trader, profit }) => [trader, profit])),
    makerLoss,
  };
}
