// The generalized mix loss, the substitution function for log loss, and a test of mixability.
import { createFaceMinimizer, type EntropyOracle, PowerGenerator } from "@gefkit/entropy";
import { sum } from "@gefkit/numerics";

/** M = F*(q) − F*(q − ℓ). An infinite loss eliminates its expert; M is Infinity if no feasible weights remain. */
export function computeMixLoss(engine: EntropyOracle, q: Float64Array, losses: Float64Array): number {
  const step = losses.map((loss) => (loss < Infinity ? -loss : 0));
  const optimum = engine.maximize(q);
  const maskedScores = q.map((score, i) => (losses[i] < Infinity ? score : -Infinity));
  if (maskedScores.every((score, i) => score === q[i])) return 0 - optimum.increment(step);
  const support = Array.from(q.keys()).filter((i) => maskedScores[i] > -Infinity);
  if (support.length === 0 || createFaceMinimizer(engine, q.length)(support) === Infinity) return Infinity;
  const maskedOptimum = engine.maximize(maskedScores);
  return Math.max(optimum.conjugate - maskedOptimum.conjugate, 0) - maskedOptimum.increment(step);
}

export interface Prediction {
  /** exp(−M(y))/Z for each outcome y. */
  readonly distribution: Float64Array;
  /** M(y): the mix loss on outcome y. */
  readonly mixLosses: Float64Array;
  /** Z = Σ exp(−M(y)). On every outcome the prediction's log loss is M(y) + log Z. */
  readonly total: number;
  /** Whether Z ≤ 1, to rounding: the prediction loses no more than the mix loss. */
  readonly mixable: boolean;
}

/** The amount by which Z may exceed 1 through rounding error in the mix losses. */
const MIXABILITY_TOLERANCE = 2e-9;
const MAX_SCORE_GAP = 1e9;

/** The substitution function for log loss. `losses[y]` holds each expert's loss on outcome y. */
export function computeSubstitution(
  engine: EntropyOracle,
  q: Float64Array,
  losses: readonly Float64Array[],
): Prediction {
  const mixLosses = Float64Array.from(losses, (loss) => computeMixLoss(engine, q, loss));
  const masses = mixLosses.map((loss) => Math.exp(-loss));
  const total = sum(masses);
  return {
    distribution: masses.map((mass) => mass / total),
    mixLosses,
    total,
    mixable: total <= 1 + MIXABILITY_TOLERANCE,
  };
}

export interface Mixability {
  /** Whether Z ≤ 1 for all weights and forecasts: proved, refuted by an example, or neither. */
  readonly verdict: "holds" | "fails" | "inconclusive";
  /** With "holds". */
  readonly basis?: "proof";
  /** With "fails": Z at these weights, when one expert is certain of one outcome and the rest of another. */
  readonly counterexample?: { readonly weights: Float64Array; readonly total: number };
}

export function checkMixability(engine: EntropyOracle, size: number): Mixability {
  if (size === 1 || isMoreConvexThanShannon(engine, size)) return { verdict: "holds", basis: "proof" };
  const firstLosses = Float64Array.from({ length: size }, (_, i) => (i === 0 ? Infinity : 0));
  const opposedLosses = [firstLosses, firstLosses.map((loss) => (loss === 0 ? Infinity : 0))];
  for (let scoreGap = 0; scoreGap < MAX_SCORE_GAP; scoreGap = 2 * scoreGap + 1) {
    const q = firstLosses.map((_, i) => (i === 0 ? 0 : -scoreGap));
    const { total, mixable } = computeSubstitution(engine, q, opposedLosses);
    if (!mixable)
      return { verdict: "fails", counterexample: { weights: engine.maximize(q).distribution, total } };
  }
  return { verdict: "inconclusive" };
}

/**
 * For steep F, M = min over w′ of w′·ℓ + D_F(w′, w). If D_F ≥ KL, that is at least Bayes' mix loss, whose Z
 * is 1. For a power α ≤ 1, h ≤ 1 is equivalent to ∂²F/∂p_i² ≥ 1/p_i.
 */
function isMoreConvexThanShannon(engine: EntropyOracle, size: number): boolean {
  const isSteepPower = engine.terms?.generator instanceof PowerGenerator && engine.getShape(size).steep;
  return isSteepPower && (engine.getRegretConstants?.(size)?.inverseCurvature ?? Infinity) <= 1;
}
