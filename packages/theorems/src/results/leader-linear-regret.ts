import { equal } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { integers } from "../inputs/generators.ts";
import { alternatingAdversary, playGame } from "../reference/regret.ts";
import { aLearner } from "../subjects/learner.ts";

export const leaderLinearRegret = defineStatement({
  id: "leader-linear-regret",
  place: 150,
  labels: ["CV §3"],
  statement: "On the losses (½, 0), (0, 1), (1, 0), (0, 1), …, following the leader has regret T/2 − ¼.",
  routes: ["simulated play", "the formula"],
  about: aLearner,
  hypotheses: [{ text: "the learner follows the leader", isMet: ({ follows }) => follows === "leader" }],
  inputs: { rounds: integers(1, 200) },
  sizes: { N: [2, 4] },
  runs: 30,
  claims({ N, createLearner, rate, unit }, { rounds }) {
    const { regret } = playGame(createLearner(rate ?? unit), alternatingAdversary, rounds);
    // Any other experts lose 1 in every round, and have positive weight only in the first.
    return equal("regret = T/2 − ¼", regret, rounds / 2 - 1 / 2 + (N - 3 / 2) / N, { size: rounds });
  },
});
