import { separable } from "@gefkit/entropy";
import { createOnes } from "@gefkit/numerics";
import { atMost } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { integers } from "../inputs/generators.ts";
import { alternatingAdversary, fromTable, playGame } from "../reference/regret.ts";
import { boundedLoss, strictlyConvex, tunableRate } from "../subjects/hypotheses.ts";
import { aLearnerWithEntropy, type LearnerView } from "../subjects/learner.ts";

/** The initial bracket, in units of the subject's scale, and the ratio of its ends at which bisection stops. */
const RATE_SEARCH = { min: 1e-9, max: 1e3, finalRatio: 1.01 };

export const strictConvexity = defineStatement({
  id: "printed-strict-convexity",
  place: 90,
  labels: ["CV Eq 4 as printed"],
  statement:
    "Any strictly convex F has regret O(√T) at its best rate, so 16 times the rounds give about 4 times the regret.",
  correction:
    "The inverse Hessian must be bounded. Under (w₁ − ½)⁴ regret grows as T^¾: see hessian-regret-bound.",
  routes: ["the regret at the best rate over 16T rounds", "that over T rounds, with a 50% margin"],
  about: aLearnerWithEntropy,
  hypotheses: [tunableRate, strictlyConvex, boundedLoss],
  example: () => separable({ f: (u) => (u - 1 / 2) ** 4 / 2 }),
  inputs: { rounds: integers(10, 30) },
  sizes: { N: [2, 2] },
  runs: 4,
  claims: (view, { rounds }) =>
    atMost("regret(16T) ≤ 6·regret(T)", minimizeRegret(view, 16 * rounds), 6 * minimizeRegret(view, rounds)),
});

/** Regret increases with the rate on alternating losses and decreases on constant ones, so bisect for the crossing. */
function minimizeRegret({ N, unit, createLearner }: LearnerView, rounds: number): number {
  const adversaries = [alternatingAdversary, fromTable([createOnes(N).fill(0, 0, 1)])];
  let [low, high, minRegret] = [RATE_SEARCH.min * unit, RATE_SEARCH.max * unit, Infinity];
  while (high > RATE_SEARCH.finalRatio * low) {
    const rate = Math.sqrt(low * high);
    const regrets = adversaries.map((adversary) => playGame(createLearner(rate), adversary, rounds).regret);
    [low, high] = regrets[0] > regrets[1] ? [low, rate] : [rate, high];
    minRegret = Math.min(minRegret, Math.max(...regrets));
  }
  return minRegret;
}
