// The primal side of the divergence identities, from F and the distributions alone.
import { addScaled, sumWeighted } from "@gefkit/numerics";
import { computeScores, type FiniteView } from "../subjects/family.ts";
import { MIN_MASS } from "./certificate.ts";

const ACTIVE_BOUND_TOLERANCE = 1e-9;

/** D^θ(p) = F(p) − F(p_θ) − Φθ·(p − p_θ). */
export function computeDivergence(view: FiniteView, theta: Float64Array, p: Float64Array): number {
  const { F } = view.entropy;
  const base = view.family.at(theta).distribution;
  return F.value(p) - F.value(base) - sumWeighted(addScaled(p, -1, base), computeScores(view, theta));
}

/** Whether no bound is active at p, so that ∇F(p) equals its scores up to a constant. */
export function isInterior({ entropy: { domain, shape } }: FiniteView, p: Float64Array): boolean {
  const { lower, upper, constraints } = domain;
  const isInactive = (mass: number, i: number) =>
    upper[i] === 0 ||
    (mass > MIN_MASS + lower[i] * (1 + ACTIVE_BOUND_TOLERANCE) &&
      mass < upper[i] * (1 - ACTIVE_BOUND_TOLERANCE));
  return shape.smooth && constraints.length === 0 && p.every(isInactive);
}
