import { createOnes, scaleVector } from "@gefkit/numerics";
import { equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { integers, losses, rates } from "../inputs/generators.ts";
import { fromTable, playGame } from "../reference/regret.ts";
import { fixedRate, isShannon, onEntropy } from "../subjects/hypotheses.ts";
import { aLearnerWithEntropy } from "../subjects/learner.ts";

const SAMPLE_COUNT = 40_000;
/** Bernstein's inequality at this level fails with a probability of about e⁻²⁵. */
const LOG_CONFIDENCE = 25;

export const perturbedLeader = defineStatement({
  id: "perturbed-leader",
  place: 160,
  labels: ["CV §3, perturbed leader"],
  statement:
    "With independent standard Gumbel g_i, expert i minimizes L_i − g_i/η with probability ∝ exp(−ηL_i).",
  routes: ["the frequencies of 40,000 samples", "the LMSR's prices"],
  about: aLearnerWithEntropy,
  hypotheses: [
    {
      text: "the learner follows a perturbed leader",
      isMet: ({ follows }) => follows === "perturbed leader" || follows === "any",
    },
    fixedRate,
    isShannon,
    onEntropy("there is no measure", ({ engine }) => !engine.terms?.measure),
  ],
  inputs: { losses: losses(), rate: rates(), noise: integers(0, 1e6) },
  sizes: { N: [3, 3], T: [2, 2] },
  runs: 3,
  getEdgeCase: ({ N, rate, unit }) => ({
    losses: [0, 1].map((t) => createOnes(N).map((_, i) => Number(i > t))),
    rate: rate ?? unit,
  }),
  claims(view, { losses, rate, noise }) {
    const player = view.createPerturbed(rate, noise);
    const { totals } = playGame(player, fromTable(losses), losses.length);
    const [frequencies, zeroLosses] = [new Float64Array(view.N), new Float64Array(view.N)];
    for (let s = 0; s < SAMPLE_COUNT; s++) {
      const weights = player.weights();
      for (let i = 0; i < view.N; i++) frequencies[i] += weights[i] / SAMPLE_COUNT;
      player.observe(zeroLosses);
    }
    return Array.from(view.prices(scaleVector(-rate, totals[losses.length])), (p, i) =>
      equal(`the probability of expert ${i}`, frequencies[i], p, {
        error: Math.sqrt((2 * LOG_CONFIDENCE * p * (1 - p)) / SAMPLE_COUNT) + LOG_CONFIDENCE / SAMPLE_COUNT,
      }),
    );
  },
});
