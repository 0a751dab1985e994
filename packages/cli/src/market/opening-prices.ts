import { formatCount } from "@gefkit/display";
import {
  createInputError,
  type DenseMatrix,
  formatList,
  formatValue,
  multiplyCentredTransposed,
  sum,
} from "@gefkit/numerics";
import { parseList, parseNamedNumber, parsePrintedNumber } from "../arguments.ts";
import { formatNumber } from "../io/format.ts";
import { isSumOneWithinRounding, type PrintedNumber, sumValues } from "../rounding.ts";
import { createNameLookup } from "../table/names.ts";
import type { Payoffs } from "./payoffs.ts";

/** The price of each security from --prices or --price-column. Undefined if neither is given. */
export function getOpeningPrices(
  payoffs: Payoffs,
  texts: readonly string[] | undefined,
): Float64Array | undefined {
  const { outcomes, securities = outcomes, payoff, outcomePrices } = payoffs;
  if (outcomePrices.length > 0) {
    const distribution = normalizePrices("--price-column", outcomePrices);
    return payoff
      ? multiplyCentredTransposed(payoff, new Float64Array(payoff.columns), distribution)
      : distribution;
  }
  if (texts === undefined) return undefined;
  const prices = parsePrices(parseList(texts), securities);
  if (!payoff || hasUnitRowSums(payoff)) return normalizePrices("--prices", prices);
  return Float64Array.from(prices, ({ value }) => value);
}

function parsePrices(items: readonly string[], securities: readonly string[]): PrintedNumber[] {
  if (items.length !== securities.length)
    throw createInputError(
      `--prices has ${formatCount(items.length, "value")}; give one for each of ${formatList(securities)}.`,
    );
  if (!items.some((item) => item.includes("=")))
    return items.map((item) => parsePrintedNumber("--prices", item));
  const findSecurities = createNameLookup(securities);
  const prices: PrintedNumber[] = [];
  for (const price of items.map((item) => parseNamedNumber("--prices", item))) {
    const matches = findSecurities(price.name);
    if (matches.length !== 1 || prices[matches[0]])
      throw createInputError(
        `--prices: ${formatValue(price.name)} is repeated, or is not one of ${formatList(securities)}.`,
      );
    prices[matches[0]] = price;
  }
  return prices;
}

/** Whether one share of each security pays 1 on every outcome, so that the prices must sum to 1. */
function hasUnitRowSums({ data, rows, columns }: DenseMatrix): boolean {
  for (let i = 0; i < rows; i++)
    if (Math.abs(sum(data.subarray(i * columns, (i + 1) * columns)) - 1) > columns * Number.EPSILON)
      return false;
  return true;
}

function normalizePrices(option: string, prices: readonly PrintedNumber[]): Float64Array {
  const priceSum = sumValues(prices);
  if (isSumOneWithinRounding(prices)) return Float64Array.from(prices, ({ value }) => value / priceSum);
  throw createInputError(
    `${option}: the prices sum to ${formatNumber(priceSum)}, but must sum to 1; correct them.`,
  );
}
