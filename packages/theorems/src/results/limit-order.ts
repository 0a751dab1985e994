import { addScaled, dot } from "@gefkit/numerics";
import { atMost, equal, isTrue } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { amounts, between, integers, scores } from "../inputs/generators.ts";
import { aCost } from "../subjects/cost.ts";
import { convexCost, strictlyConvex } from "../subjects/hypotheses.ts";

const FILL_TOLERANCE = 1e-12;

export const limitOrder = defineStatement({
  id: "limit-order",
  place: 90,
  labels: ["CV §5.4", "SCPM"],
  statement:
    "An order for up to M of the bundle a at the limit π fills until a's price reaches π. That fill x maximizes πx − C(q + xa) on [0, M], and costs at most πx.",
  correction: "The fill must be clamped at 0.",
  routes: ["the market's fill, by root finding", "a certificate of optimality from costs and prices"],
  about: aCost,
  hypotheses: [convexCost, strictlyConvex],
  inputs: { q: scores(), bundle: integers(0, 1, "N"), limit: between(0.01, 0.99), cap: amounts() },
  runs: 60,
  claims(view, { q, bundle, limit, cap }) {
    const quantity = Math.abs(cap);
    const { filled, cost } = view.createMarket(q).limitOrder({ bundle, limit, quantity });
    const size = view.estimateSize(q, quantity);
    const computeCost = (x: number) => view.cost(addScaled(q, x, bundle)) - view.cost(q);
    const computePrice = (x: number) => dot(view.prices(addScaled(q, x, bundle)), bundle);
    // The price may be nearly discontinuous, so compare it with the limit on either side of the fill.
    const margin = (FILL_TOLERANCE + view.accuracy) * size;
    const fullSurplus = limit * quantity - computeCost(quantity);
    return [
      isTrue("0 ≤ x ≤ M", filled >= 0 && filled <= quantity),
      equal("the cost is C(q + xa) − C(q)", cost, computeCost(filled), { size }),
      atMost("the cost is at most πx", cost, limit * filled, { size }),
      atMost("the whole order does no better", fullSurplus, limit * filled - cost, { size }),
      filled > 0 &&
        atMost("the price before the fill is at most π", computePrice(filled - margin), limit, { size: 1 }),
      filled < quantity &&
        atMost("the price after the fill is at least π", limit, computePrice(filled + margin), { size: 1 }),
    ];
  },
});
