import { computeExtent, dot } from "@gefkit/numerics";
import { atMost, equal } from "../engine/claims.ts";
import { memoize } from "../engine/memoize.ts";
import { defineStatement } from "../engine/statement.ts";
import { parameters } from "../inputs/generators.ts";
import { aMarket, computeConjugate, computeScores, type MarketView } from "../subjects/family.ts";

export const incompleteWorstCaseLoss = defineStatement({
  id: "incomplete-worst-case-loss",
  place: 260,
  statement:
    "From θ₀ a market can lose max_i [G(φ_i) − θ₀·φ_i] + C(θ₀). From 0 that is at most the complete market's B.",
  routes: ["the market's worst-case loss, and its loss on a trade", "G fitted at each outcome's payoff"],
  about: aMarket,
  inputs: { theta: parameters(), bundle: parameters() },
  runs: 30,
  claims(view, { theta, bundle }) {
    const { rows, entropy } = view;
    const maker = view.createMarket(theta);
    const [maxLoss, size] = [maker.worstCaseLoss(), view.estimateSize(theta, bundle)];
    const values = getRowConjugates(view);
    const maxGain = rows.reduce((max, row, i) => Math.max(max, values[i] - dot(theta, row)), -Infinity);
    const formula = maxGain + maker.cost();
    const fromZero = view.createMarket(theta.map(() => 0)).worstCaseLoss();
    const tradeLoss = computeExtent(computeScores(view, bundle)).max - maker.quote(bundle);
    return [
      equal("it is max G(φ_i) − θ₀·φ_i + C(θ₀)", maxLoss, formula, { size, isEstimate: !maker.family }),
      atMost("no trade loses more", tradeLoss, maxLoss, { size }),
      entropy &&
        maker.family &&
        atMost("from 0 it is at most B", fromZero, entropy.F.worstCaseLoss(entropy.N), { size }),
    ];
  },
});

const getRowConjugates = memoize((view: MarketView) => view.rows.map((row) => computeConjugate(view, row)));
