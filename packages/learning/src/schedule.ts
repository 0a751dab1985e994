// Learning-rate schedules (fixed, the doubling trick, and ε ∝ 1/√t) and the regret bound of each.
import { createInputError, validateChoice, validateNumber } from "@gefkit/numerics";
import type { RegretConstants } from "./regret-constants.ts";

export interface RateOptions {
  /** The number of rounds to tune a fixed rate for. */
  readonly horizon?: number;
  /** A fixed rate ε: the shares sold for each unit of loss. */
  readonly rate?: number;
  /** Without `horizon` or `rate`: restart on epochs of 1, 2, 4, … rounds (the default), or decrease ε as 1/√t. */
  readonly schedule?: "doubling" | "adaptive";
  /** Tune and bound by B/ε + εκT/8 ("sharp", the default), or by Chen and Vaughan's B/ε + εκT/2. */
  readonly tuning?: "sharp" | "paper";
}

export const RATE_KEYS = ["horizon", "rate", "schedule", "tuning"] as const;

export interface Bound {
  /** On every sequence of losses in the range, regret is at most this for the first `rounds` rounds. */
  readonly value: number;
  readonly rounds: number;
  /** Null where no finite bound is known. */
  readonly theorem: "regret-bound" | "doubling-trick" | "adaptive-rate" | "aggregating-regret" | null;
  /** An "estimate" uses a sampled κ, and may be too low. An "expected" bound is on the expected regret. */
  readonly kind: "proved" | "estimate" | "expected";
}

export interface Schedule {
  readonly kind: "fixed" | "doubling" | "adaptive";
  readonly horizon: number | undefined;
  readonly tuning: "sharp" | "paper";
  /** ε in a round, counted from 1. */
  getRate(round: number): number;
  getBound(rounds: number): Bound;
  getConstants(): RegretConstants;
}

/** `computeConstants` is called at most once; with an explicit `rate`, not until a bound is requested. */
export function createSchedule(options: RateOptions, computeConstants: () => RegretConstants): Schedule {
  const rateKeys = (["horizon", "rate", "schedule"] as const).filter((key) => options[key] !== undefined);
  if (rateKeys.length > 1)
    throw createInputError(`${rateKeys.join(" and ")} are mutually exclusive; pass only one.`);
  const { schedule = "doubling", tuning = "sharp" } = options;
  const isFixed = rateKeys[0] === "horizon" || rateKeys[0] === "rate";
  const kind = isFixed ? "fixed" : validateChoice("schedule", schedule, ANYTIME_SCHEDULES);
  const horizon = rateKeys[0] === "horizon" ? validateNumber("horizon", options.horizon, "size") : undefined;
  const rate = rateKeys[0] === "rate" ? validateNumber("rate", options.rate, "positive") : undefined;
  const kappaFactor = validateChoice("tuning", tuning, ["sharp", "paper"]) === "sharp" ? 1 / 8 : 1 / 2;

  let cachedConstants: RegretConstants | undefined;
  const getConstants = () => (cachedConstants ??= freezeConstants(computeConstants()));
  const baseRate = rate ?? computeBaseRate(getConstants(), kappaFactor, kind);
  const fixedRate = baseRate / Math.sqrt(horizon ?? 1);
  const getRate = {
    fixed: () => fixedRate,
    doubling: (round: number) => baseRate / Math.sqrt(getEpochLength(round)),
    adaptive: (round: number) => baseRate / Math.sqrt(2 * round),
  }[kind];
  return Object.freeze({
    kind,
    horizon,
    tuning,
    getConstants,
    getRate,
    getBound(rounds: number): Bound {
      const { worstCaseLoss, stability } = getConstants();
      const { theorem, evaluate } = BOUNDS[kind];
      const value =
        rounds === 0 ? 0 : evaluate(worstCaseLoss, kappaFactor * stability.value, getRate, rounds);
      if (!(value < Infinity)) return createInfiniteBound(rounds);
      return { value, rounds, theorem, kind: stability.kind === "estimate" ? "estimate" : "proved" };
    },
  });
}

export function createInfiniteBound(rounds: number): Bound {
  return { value: Infinity, rounds, theorem: null, kind: "proved" };
}

/** The doubling trick's epochs start at the powers of 2, and the epoch that starts in round t has length t. */
export function getEpochLength(round: number): number {
  let length = 1;
  while (2 * length <= round) length *= 2;
  return length;
}

const ANYTIME_SCHEDULES = ["doubling", "adaptive"] as const;

/** The bound from B, c (κ/8, or κ/2 in the paper) and the rates. It holds for every T, also past a horizon. */
type BoundFormula = (B: number, c: number, rate: (round: number) => number, T: number) => number;

const BOUNDS: Record<Schedule["kind"], { theorem: Bound["theorem"]; evaluate: BoundFormula }> = {
  fixed: { theorem: "regret-bound", evaluate: (B, c, rate, T) => B / rate(T) + c * rate(T) * T },
  doubling: {
    theorem: "doubling-trick",
    evaluate(B, c, rate, T) {
      let total = 0;
      for (let epochStart = 1; epochStart <= T; epochStart *= 2)
        total += B / rate(epochStart) + c * rate(epochStart) * Math.min(epochStart, T - epochStart + 1);
      return total;
    },
  },
  // For convex C let P(ε, L) = (C(θ₀ − εL) − C(θ₀))/ε = max over v of −v·L − R(v)/ε, where 0 ≤ R ≤ B.
  // Stability gives w_t·ℓ_t ≤ P(ε_t, L_(t−1)) − P(ε_t, L_t) + c·ε_t. P decreases as ε does, as R ≥ 0, so the sum
  // telescopes to at most −P(ε_T, L_T) + cΣε_t ≤ v·L_T + B/ε_T + cΣε_t. With ε_t ∝ 1/√t, Σε_t ≤ 2Tε_T.
  adaptive: { theorem: "adaptive-rate", evaluate: (B, c, rate, T) => B / rate(T) + 2 * c * rate(T) * T },
};

/** √(B/c), the optimal rate for a single round. */
function computeBaseRate(regretConstants: RegretConstants, kappaFactor: number, kind: string): number {
  const { worstCaseLoss, stability, convex } = regretConstants;
  if (worstCaseLoss === Infinity || stability.value === Infinity) {
    const constantName = worstCaseLoss === Infinity ? "worstCaseLoss" : "stability";
    throw createInputError(
      `No finite regret bound is known to tune by: ${constantName} is Infinity. Pass a rate.`,
    );
  }
  if (kind === "adaptive" && !convex)
    throw createInputError(
      'schedule "adaptive" needs a convex cost function, and this one is not; use "doubling".',
    );
  // With a single feasible weight vector, every rate is optimal.
  if (worstCaseLoss === 0 || stability.value === 0) return 1;
  return Math.sqrt(worstCaseLoss / kappaFactor) / Math.sqrt(stability.value);
}

function freezeConstants(constants: RegretConstants): RegretConstants {
  return Object.freeze({ ...constants, stability: Object.freeze({ ...constants.stability }) });
}
