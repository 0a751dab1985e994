import { exponentialUtilityTrader, market, simulate } from "@gefkit/market";
import { addScaled, scaleVector } from "@gefkit/numerics";
import { assume, equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { between, parameters } from "../inputs/generators.ts";
import { aFiniteFamily } from "../subjects/family.ts";
import { isShannon } from "../subjects/hypotheses.ts";

const MIN_BELIEF_MASS = 1e-6;
const PRICE_TOLERANCE = 1e-7;
const EQUILIBRIUM_TOLERANCE = 1e-9;

export const riskAverseEquilibrium = defineStatement({
  id: "risk-averse-equilibrium",
  place: 310,
  statement:
    "In an LMSR, a trader with the utility −exp(−a·wealth) and the belief p_β buys (β − θ)/(1 + ab). Taking turns, such traders bring θ to (θ₀ + Σγ_jβ_j)/(1 + Σγ_j), where γ_j = 1/(a_j b).",
  routes: ["the formulas", "traders who maximize expected utility numerically"],
  about: aFiniteFamily,
  hypotheses: [isShannon],
  // Each aversion is a·b.
  inputs: {
    theta: parameters({ reach: 1 }),
    belief: parameters({ reach: 1 }),
    other: parameters({ reach: 1 }),
    aversion: between(0.5, 4),
    otherAversion: between(0.5, 4),
  },
  runs: 15,
  claims(view, { theta, belief, other, aversion, otherAversion }) {
    const { family } = view;
    const b = view.entropy.engine.terms?.scale ?? view.unit;
    const createTrader = (name: string, beta: Float64Array, ab: number) =>
      exponentialUtilityTrader({
        name,
        belief: { distribution: family.at(beta).distribution },
        riskAversion: ab / b,
      });
    const isInterior = (beta: Float64Array) =>
      family.at(beta).distribution.every((mass) => mass === 0 || mass > MIN_BELIEF_MASS);
    assume([theta, belief, other].every(isInterior), "a belief is too close to the boundary");
    const traders = [createTrader("first", belief, aversion), createTrader("second", other, otherAversion)];
    // Prices are compared, since collinear payoffs do not identify θ.
    const comparePrices = (name: string, prices: Float64Array, shares: Float64Array) =>
      Array.from(family.mean(shares), (price, j) =>
        equal(`${name}, security ${j}`, prices[j], price, {
          size: (view.magnitudes[j] * view.estimateSize(theta, belief, other)) / b,
          error: PRICE_TOLERANCE * view.ranges[j],
        }),
      );

    const singleTrader = market({ family, shares: theta });
    singleTrader.trade(traders[0].propose(singleTrader));
    const relativeRanges = view.ranges.map((range, j) => range / Math.max(view.magnitudes[j], 1));
    const settings = { seed: 1, rounds: 200, tolerance: EQUILIBRIUM_TOLERANCE * Math.min(...relativeRanges) };
    const equilibrium = simulate(market({ family, shares: theta }), traders, settings);
    const pooled = addScaled(addScaled(theta, 1 / aversion, belief), 1 / otherAversion, other);
    const thetaAfterTrade = addScaled(theta, 1 / (1 + aversion), addScaled(belief, -1, theta));
    const equilibriumTheta = scaleVector(1 / (1 + 1 / aversion + 1 / otherAversion), pooled);
    return [
      comparePrices("the price after one trade", singleTrader.prices(), thetaAfterTrade),
      comparePrices("the equilibrium price", equilibrium.market.prices(), equilibriumTheta),
    ];
  },
});
