import {
  CostCumulant,
  createPayoffs,
  GeneratorCumulant,
  type PayoffOptions,
  type UserFunction,
  wrapUserFunction,
} from "@gefkit/cost-functions";
import type { Cumulant } from "@gefkit/family";
import { scaleVector, type Vector, validateOptions } from "@gefkit/numerics";
import { createMarket, type Market } from "./core/market.ts";
import { OPENING_KEYS, type Opening, validateOpening } from "./core/opening.ts";

export interface CostMarketOptions<Outcome> extends Opening, PayoffOptions<Outcome> {
  /** C(q). It may have kinks, and need not be convex. Without `payoff` it must be valid. */
  readonly cost: (shares: Float64Array) => number;
  /** ∇C(q). Left out, it is found by differences, from about 60 values of the cost per security. */
  readonly gradient?: (shares: Float64Array) => Vector;
}

export interface GeneratorMarketOptions<Outcome> extends Opening, PayoffOptions<Outcome> {
  /** A convex G(v) on the hull of the payoffs. The cost is G*. */
  readonly generator: (prices: Float64Array) => number;
  /** ∇G(v). Left out, it is found by differences. */
  readonly gradient?: (prices: Float64Array) => Vector;
}

const KEYS = ["gradient", "payoff", "outcomes", "securities", "dimension", ...OPENING_KEYS] as const;

export function createCostMarket<Outcome>(options: CostMarketOptions<Outcome>): Market<undefined> {
  const { cost, gradient } = validateOptions("market", options, ["cost", ...KEYS]);
  const user = wrapUserFunction("cost", cost, gradient);
  const payoffs = createPayoffs(options);
  return openMarket(options, "this cost", (b) => new CostCumulant(dilateFunction(user, b, b), payoffs));
}

export function createGeneratorMarket<Outcome>(options: GeneratorMarketOptions<Outcome>): Market<undefined> {
  const { generator, gradient } = validateOptions("market", options, ["generator", ...KEYS]);
  const user = wrapUserFunction("generator", generator, gradient);
  const payoffs = createPayoffs(options);
  return openMarket(
    options,
    "this generator",
    (b) => new GeneratorCumulant(dilateFunction(user, b, 1), payoffs),
  );
}

function openMarket(
  options: Opening,
  source: string,
  createCumulant: (b: number) => Cumulant,
): Market<undefined> {
  const cumulant = createCumulant(1);
  const { scale, ...opening } = validateOpening(cumulant, options, source);
  return createMarket(scale === 1 ? cumulant : createCumulant(scale), opening);
}

/** x ↦ height·f(x/width). The conjugate of b·G(v) is b·C(q/b). */
function dilateFunction(f: UserFunction, height: number, width: number): UserFunction {
  if (height === 1) return f;
  const { value, gradient, budget } = f;
  const toArgument = (x: Float64Array) => x.map((entry) => entry / width);
  return {
    value: (x) => height * value(toArgument(x)),
    gradient: gradient && ((x) => scaleVector(height / width, gradient(toArgument(x)))),
    budget,
  };
}
