import {
  assertWithinLimit,
  createInputError,
  createRandom,
  formatValue,
  validateFunction,
  validateList,
  validateNumber,
  validateOptions,
  validateRepeats,
} from "@gefkit/numerics";
import { getMarketCumulant, type Market } from "../core/market.ts";
import { validateTrader } from "../core/records.ts";
import type { Trader } from "./traders.ts";

const DEFAULT_PRICE_TOLERANCE = 1e-10;

export interface SimulationOptions {
  /** The same seed gives the same order of turns. */
  readonly seed?: number;
  /** The maximum number of rounds. Default 1000. */
  readonly rounds?: number;
  /** The market is in equilibrium once no turn of a round moves a price by more (relatively, above 1). Default 1e-10. */
  readonly tolerance?: number;
}

export interface Simulation<M extends Market = Market> {
  /** A copy of the given market, after all the trades. */
  readonly market: M;
  /** False if the rounds ran out first, as they do when risk-neutral traders disagree. */
  readonly atEquilibrium: boolean;
  readonly rounds: number;
  /** The prices at the start, and after each round. */
  readonly path: Float64Array[];
}

/**
 * Gives each trader one turn a round, in a new random order, until the prices converge.
 *
 * @example simulate(lmsr, [ann, bob], { seed: 1 }).market.prices()
 */
export function simulate<M extends Market>(
  start: M,
  traders: readonly Trader[],
  options: SimulationOptions = {},
): Simulation<M> {
  const {
    seed,
    rounds = 1000,
    tolerance = DEFAULT_PRICE_TOLERANCE,
  } = validateOptions("simulate", options, ["seed", "rounds", "tolerance"]);
  getMarketCumulant(start);
  validateRepeats("rounds", rounds, "count");
  validateNumber("tolerance", tolerance, "nonnegative");
  const order = validateTraders(traders);
  const random = createRandom(seed);

  const market = start.copy() as M;
  const path = [market.prices()];
  let atEquilibrium = false;
  while (!atEquilibrium && path.length <= rounds) {
    // Most runs converge early, so the size limit is checked as the path grows.
    assertWithinLimit("cells", "The path", (path.length + 1) * market.dimension);
    let prices = path[path.length - 1];
    atEquilibrium = true;
    for (const trader of shuffleItems(order, random)) {
      market.trade(trader.propose(market), { trader: trader.name });
      const before = prices;
      prices = market.prices();
      atEquilibrium &&= prices.every(
        (price, j) => Math.abs(price - before[j]) <= tolerance * Math.max(1, Math.abs(price)),
      );
    }
    path.push(prices);
  }
  return { market, atEquilibrium, rounds: path.length - 1, path };
}

function validateTraders(traders: readonly Trader[]): Trader[] {
  const names = new Set<string>();
  return Array.from(validateList("traders", traders), (_, t) => {
    validateFunction(`traders[${t}].propose`, traders[t]?.propose);
    const name = validateTrader(`traders[${t}].name`, traders[t].name ?? null);
    if (names.has(name))
      throw createInputError(`traders has ${formatValue(name)} twice; give each a name of their own.`);
    names.add(name);
    return traders[t];
  });
}

function shuffleItems<Item>(items: readonly Item[], random: () => number): Item[] {
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
