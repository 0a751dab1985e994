import { createBound } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { losses, rates } from "../inputs/generators.ts";
import { measureRegrets } from "../reference/regret.ts";
import { boundedLoss, fixedRate, regularized, stablePrices, validCost } from "../subjects/hypotheses.ts";
import { aLearner } from "../subjects/learner.ts";

export const regretBound = defineStatement({
  id: "regret-bound",
  place: 110,
  labels: ["CV Thm 2", "CV Thm 4"],
  statement: "At the rate ε = √(2B/κT), regret is at most √(2BκT). At any rate it is at most B/ε + εκT/8.",
  correction: "The printed bound is true but loose: the second, at twice the rate, halves it.",
  routes: ["simulated play", "the bounds, from B and κ"],
  about: aLearner,
  hypotheses: [regularized, fixedRate, validCost, boundedLoss, stablePrices],
  inputs: { losses: losses(), rate: rates() },
  sizes: { T: [1, 100] },
  runs: 30,
  climbSteps: 1,
  claims(view, { losses, rate }) {
    const [B, { value: kappa, kind }, T] = [view.worstCaseLoss(), view.stability(), losses.length];
    const checkBound = (name: string, rate: number, bound: number) =>
      measureRegrets(() => view.createLearner(rate), losses).map(([label, regret]) =>
        createBound(`regret ≤ ${name}, ${label}`, regret, bound, {
          size: T + view.estimateSize() / rate,
          isEstimate: kind === "estimate",
        }),
      );
    const tuned = Math.sqrt((2 * B) / (kappa * T));
    const canTune = view.schedule === "any" && tuned > 0 && tuned < Infinity;
    return [
      canTune && checkBound("√(2BκT)", tuned, Math.sqrt(2 * B * kappa * T)),
      checkBound("B/ε + εκT/8", rate, B / rate + (rate * kappa * T) / 8),
    ];
  },
});
