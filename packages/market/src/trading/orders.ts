import { createInputError, type NamedVector, validateNumber, validateOptions } from "@gefkit/numerics";
import type { Limits } from "./fill.ts";

export interface TradeOptions {
  /** Whose account the trade goes to. Default "anonymous". */
  readonly trader?: string;
}

/** At least one limit must be given. */
export interface BuyOptions extends TradeOptions {
  /** The maximum number of units to buy. */
  readonly quantity?: number;
  /** The maximum cost. */
  readonly budget?: number;
  /** The price of a unit at which to stop. */
  readonly price?: number;
}

export interface LimitOrder extends TradeOptions {
  /** One unit: a bundle, or a security by name or index. To sell, negate it and the limit. */
  readonly bundle: string | number | NamedVector;
  /** The highest price to pay for a unit. */
  readonly limit: number;
  /** The maximum number of units to buy; it may be Infinity. */
  readonly quantity: number;
}

export interface Fill {
  /** The units bought. */
  readonly filled: number;
  readonly cost: number;
}

const validateAmount = (name: string, value: unknown) =>
  value === Infinity ? value : validateNumber(name, value, "nonnegative");

/** The limits of a limit order, with its unit and trader not yet validated. */
export function validateOrder(order: LimitOrder) {
  const { bundle, limit, quantity, trader } = validateOptions("limitOrder", order, [
    "bundle",
    "limit",
    "quantity",
    "trader",
  ]);
  const limits = {
    price: validateNumber("limit", limit),
    quantity: validateAmount("quantity", quantity),
    budget: Infinity,
  };
  return { bundle, limits, trader };
}

export function validateLimits(options: BuyOptions): Limits {
  const { quantity, budget, price } = validateOptions("buy", options, [
    "quantity",
    "budget",
    "price",
    "trader",
  ]);
  if ((quantity ?? Infinity) === Infinity && (budget ?? Infinity) === Infinity && price === undefined)
    throw createInputError("buy has no limit; give a quantity, a budget or a price.");
  return {
    quantity: quantity === undefined ? Infinity : validateAmount("quantity", quantity),
    budget: budget === undefined ? Infinity : validateAmount("budget", budget),
    price: price === undefined ? Infinity : validateNumber("price", price),
  };
}
