import { aggregatingAlgorithm } from "@gefkit/learning";
import { computeExtent, scaleVector, sumWeighted } from "@gefkit/numerics";
import { atMost, createBound, equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { between, integers } from "../inputs/generators.ts";
import { anEntropy } from "../subjects/entropy.ts";
import { onEntropy } from "../subjects/hypotheses.ts";

export const aggregatingRegret = defineStatement({
  id: "aggregating-regret",
  place: 300,
  statement:
    "Where log loss is mixable, Z = Σ_y exp(−M(y)) ≤ 1 for the mix loss M(y) = C(q) − C(q − ℓ(y)), and predicting exp(−M)/Z keeps regret within B at every horizon.",
  routes: ["the aggregating algorithm's predictions", "the mix loss and B from F at its weights"],
  about: anEntropy,
  hypotheses: [
    onEntropy(
      "log loss is known to be mixable",
      ({ F, N }) => aggregatingAlgorithm({ entropy: F, experts: N }).mixability().verdict === "holds",
    ),
  ],
  // Each expert's probability of rain in each round, and whether it rained.
  inputs: { forecasts: between(0.001, 0.999, "T", "N"), rain: integers(0, 1, "T") },
  runs: 40,
  climbSteps: 1,
  claims({ F, N, estimateSize }, { forecasts, rain }) {
    const player = aggregatingAlgorithm({ entropy: F, experts: N });
    const computeCost = (q: Float64Array) => sumWeighted(player.weights(), q) - F.value(player.weights());
    let [totals, loss] = [new Float64Array(N) as Float64Array, 0];
    const rounds = forecasts.map((probabilities, t) => {
      const experts = Array.from(probabilities, (probability) => [1 - probability, probability]);
      const { distribution, mixLosses, total } = player.predict(experts);
      const before = computeCost(scaleVector(-1, totals));
      player.update(experts, rain[t]);
      totals = totals.map((cumulative, i) => cumulative - Math.log(experts[i][rain[t]]));
      loss -= Math.log(distribution[rain[t]]);
      const decrease = before - computeCost(scaleVector(-1, totals));
      return [
        atMost(`Z ≤ 1 in round ${t + 1}`, total, 1),
        equal(`the mix loss of round ${t + 1}`, mixLosses[rain[t]], decrease, { size: estimateSize(totals) }),
      ];
    });
    const B = F.worstCaseLoss(N);
    const [regret, size] = [loss - computeExtent(totals).min, rain.length * estimateSize(totals)];
    return [rounds, B !== Infinity && createBound("regret ≤ B", regret, B, { size })];
  },
});
