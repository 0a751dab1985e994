// Certifies that p maximizes p·q − F(p) by its Frank–Wolfe gap, from F and ∇F alone, without a second optimizer.
import { addScaled, computeExtent, scaleVector, sum, sumWeighted } from "@gefkit/numerics";
import { maximizeLinear } from "@gefkit/optimization";
import { atMost, type Claim, equal, sumNorms } from "../engine/claims.ts";
import type { EntropyView } from "../subjects/entropy.ts";

/** A smaller mass may have underflowed, and no longer determines its score. */
export const MIN_MASS = 1e-290;
const SEGMENT_FRACTIONS = [1, 1e-2, 1e-4];

export function checkDistribution(p: Float64Array): Claim[] {
  return [equal("Σp = 1", sum(p), 1), atMost("0 ≤ p", 0, computeExtent(p).min, { size: 1 })];
}

/** The claims that p is optimal for q. `size` is the magnitude of the terms in q. */
export function certifyArgmax(view: EntropyView, q: Float64Array, p: Float64Array, size: number): Claim[] {
  const { F, domain, shape } = view;
  const value = F.value(p);
  const feasibility = [...checkDistribution(p), atMost("F(p) is finite", Number(!Number.isFinite(value)), 0)];
  if (!Number.isFinite(value) || !shape.smooth) return feasibility;
  const gradient = F.gradient(p.map((mass, i) => (domain.upper[i] > 0 ? Math.max(mass, MIN_MASS) : mass)));
  // A partial derivative is infinite only on the boundary of the domain, and the objective increases inward.
  const ascent = q.map((score, i) =>
    Math.abs(gradient[i]) === Infinity ? -size - sumNorms(gradient) : score - gradient[i],
  );
  if (ascent.some(Number.isNaN)) return [equal("∇F(p) is a number", Number.NaN, 0)];
  const best = maximizeLinear(ascent, domain)?.point ?? p;
  const gap = sumWeighted(addScaled(best, -1, p), ascent);
  const magnitudes = gradient.map((slope) => sumNorms(slope));
  const gradientSize = sumWeighted(addScaled(best, 1, p), magnitudes);
  return [...feasibility, atMost("no direction improves p·q − F(p)", gap, 0, { size: size + gradientSize })];
}

/** The claims that no point on the segment from p to `rival` has a larger objective. They need no gradient. */
export function checkSegment(
  view: EntropyView,
  q: Float64Array,
  p: Float64Array,
  rival: Float64Array,
  size: number,
): Claim[] {
  const computeObjective = (r: Float64Array) => sumWeighted(r, q) - view.F.value(r);
  const best = computeObjective(p);
  return SEGMENT_FRACTIONS.map((t) => {
    const value = computeObjective(addScaled(scaleVector(1 - t, p), t, rival));
    return atMost(`r·q − F(r) ≤ p·q − F(p), at r = p + ${t}·(rival − p)`, value, best, { size });
  });
}
