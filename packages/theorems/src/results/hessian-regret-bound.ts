import { assume, createBound } from "../engine/claims.ts";
import { defineStatement } from "../engine/statement.ts";
import { losses } from "../inputs/generators.ts";
import { measureRegrets } from "../reference/regret.ts";
import type { EntropyView } from "../subjects/entropy.ts";
import { boundedLoss, onEntropy, regularized, tunableRate } from "../subjects/hypotheses.ts";
import { aLearnerWithEntropy } from "../subjects/learner.ts";

/** h = sup ℓᵀ(∇²F)⁻¹ℓ, where it is known. */
const getInverseCurvature = ({ engine, N }: EntropyView) =>
  engine.getRegretConstants?.(N)?.inverseCurvature ?? Infinity;

export const hessianRegretBound = defineStatement({
  id: "hessian-regret-bound",
  place: 140,
  labels: ["CV Eq 4"],
  statement: "With h = sup ℓᵀ(∇²F)⁻¹ℓ and ε = √(B/2hT), regret is at most 2√(2hBT).",
  correction: "Strict convexity alone does not give O(√T): h must be finite.",
  routes: ["simulated play", "the bound, from B and the Hessian"],
  about: aLearnerWithEntropy,
  hypotheses: [
    regularized,
    tunableRate,
    boundedLoss,
    onEntropy("the inverse Hessian has a known bound", (view) => getInverseCurvature(view) < Infinity),
  ],
  inputs: { losses: losses() },
  sizes: { T: [1, 100] },
  runs: 30,
  climbSteps: 1,
  claims(view, { losses }) {
    const [B, h, T] = [view.worstCaseLoss(), getInverseCurvature(view.entropy), losses.length];
    const rate = Math.sqrt(B / (2 * h * T));
    assume(rate > 0 && rate < Infinity, "there is no rate to tune");
    return measureRegrets(() => view.createLearner(rate), losses).map(([label, regret]) =>
      createBound(`regret ≤ 2√(2hBT), ${label}`, regret, 2 * Math.sqrt(2 * h * B * T), { size: T }),
    );
  },
});
