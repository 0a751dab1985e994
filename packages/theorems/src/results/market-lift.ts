import { computeExtent, dot } from "@gefkit/numerics";
import { atMost, equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { distributions, parameters } from "../inputs/generators.ts";
import { aMarket, boundFitError, computeConjugate, computeMean, computeScores } from "../subjects/family.ts";

export const marketLift = defineStatement({
  id: "market-lift",
  place: 240,
  labels: ["FR abstract"],
  statement:
    "If a cost K is the conjugate of a J whose domain is inside the convex hull of the payoffs, then K is the cumulant of the entropy F(p) = J(Φᵀp).",
  correction: "F cannot be chosen in advance, and a cost whose prices leave the hull has no lift.",
  routes: ["the market's cost and prices", "the hull of the payoffs, and J at the prices and at a rival"],
  about: aMarket,
  inputs: { theta: parameters(), direction: parameters(), rival: distributions() },
  runs: 40,
  claims(view, { theta, direction, rival }) {
    const maker = view.createMarket(theta);
    const [prices, cost, size] = [maker.prices(), maker.cost(), view.estimateSize(theta, direction)];
    const checkSupport = (name: string, d: Float64Array) => {
      const support = computeExtent(computeScores(view, d)).max;
      return atMost(`the prices are in the hull, along ${name}`, dot(d, prices), support, { size });
    };
    const computeObjective = (v: Float64Array) => dot(theta, v) - computeConjugate(view, v);
    const precision = { size, error: boundFitError(view, theta) };
    return [
      checkSupport("θ", theta),
      checkSupport("the direction", direction),
      equal("K(θ) = θ·v − J(v) at the prices", cost, computeObjective(prices), precision),
      atMost("p·Φθ − J(Φᵀp) ≤ K(θ)", computeObjective(computeMean(view, rival)), cost, precision),
    ];
  },
});
