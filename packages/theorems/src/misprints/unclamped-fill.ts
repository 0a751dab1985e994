import { shannon } from "@gefkit/entropy";
import { createUnitVector } from "@gefkit/numerics";
import { assume, equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { between, scores } from "../inputs/generators.ts";
import { aCost } from "../subjects/cost.ts";
import { convexCost } from "../subjects/hypotheses.ts";

const PRICE_TOLERANCE = 1e-9;

export const unclampedFill = defineStatement({
  id: "printed-limit-order",
  place: 130,
  labels: ["CV §5.4 as printed"],
  statement: "A limit order that is not filled in full leaves the bundle's price at the limit.",
  correction:
    "If the price is already above the limit, the root is negative and nothing is bought: see limit-order.",
  routes: ["the price after the market's fill", "the limit"],
  about: aCost,
  hypotheses: [convexCost],
  example: shannon,
  inputs: { q: scores({ reach: 4 }), limit: between(0.01, 0.99) },
  claims({ N, createMarket, unit }, { q, limit }) {
    const [maker, bundle, quantity] = [createMarket(q), createUnitVector(N, 0), 100 * unit];
    assume(maker.limitOrder({ bundle, limit, quantity }).filled < quantity, "the order was filled in full");
    return equal("the price is the limit", maker.price(bundle), limit, { error: PRICE_TOLERANCE });
  },
});
