import { createBound } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { integers, losses } from "../inputs/generators.ts";
import { measureRegrets } from "../reference/regret.ts";
import { boundedLoss, doublingRate, regularized, stablePrices, validCost } from "../subjects/hypotheses.ts";
import { aLearner } from "../subjects/learner.ts";

export const doublingTrick = defineStatement({
  id: "doubling-trick",
  place: 170,
  labels: ["CV §4.1"],
  statement:
    "Restarting on blocks of 1, 2, 4, … rounds, each with its own tuned rate, keeps regret within (2 + √2)√(2BκT).",
  correction: "The printed factor of log T is not needed.",
  routes: ["simulated play", "the bound, from B and κ"],
  about: aLearner,
  hypotheses: [regularized, doublingRate, validCost, boundedLoss, stablePrices],
  // The loss table is repeated cyclically for `rounds` rounds.
  inputs: { losses: losses(), rounds: integers(1, 200) },
  runs: 10,
  climbSteps: 0,
  // A learner that never retunes its rate stays within the bound for about 1,000 rounds.
  getEdgeCase: ({ isSlow }) => ({ rounds: isSlow ? undefined : 4095 }),
  claims(view, { losses, rounds }) {
    const { value: kappa, kind } = view.stability();
    const bound = (2 + Math.SQRT2) * Math.sqrt(2 * view.worstCaseLoss() * kappa * rounds);
    const precision = { size: rounds, isEstimate: kind === "estimate" };
    return measureRegrets(() => view.createLearner(undefined), losses, rounds).map(([label, regret]) =>
      createBound(`regret ≤ (2 + √2)√(2BκT), ${label}`, regret, bound, precision),
    );
  },
});
