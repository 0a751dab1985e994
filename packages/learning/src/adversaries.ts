// Loss sequences that test the tightness of regret bounds. Their losses span the learner's `range`.
import {
  assertNoExtraArguments,
  createRandom,
  findArgmax,
  validateNumber,
  validateOptions,
} from "@gefkit/numerics";
import type { Adversary, Learner } from "./learner.ts";

/** The losses low + fraction·(high − low). An unbounded `range` is treated as having width 1. */
function createLosses(
  { size, range: [low, upper] }: Learner,
  getFraction: (expert: number) => number,
): Float64Array {
  const high = upper < Infinity ? upper : low + 1;
  return Float64Array.from({ length: size }, (_, i) => {
    const fraction = getFraction(i);
    return (1 - fraction) * low + fraction * high;
  });
}

/** Assigns the maximum loss to the expert with the largest weight, and the minimum loss to the others. */
export function heaviestExpert(...extra: never[]): Adversary {
  assertNoExtraArguments("heaviestExpert", extra);
  return (learner) => {
    const argmaxIndex = findArgmax(learner.weights());
    return createLosses(learner, (i) => Number(i === argmaxIndex));
  };
}

/** (½, 0), (0, 1), (1, 0), (0, 1), …, on which follow-the-leader has regret T/2 − ¼. Further experts lose 1. */
export function alternatingLosses(...extra: never[]): Adversary {
  assertNoExtraArguments("alternatingLosses", extra);
  return (learner) => {
    const t = learner.rounds();
    return createLosses(learner, (i) => (i > 1 ? 1 : Number(i === t % 2) * (t === 0 ? 1 / 2 : 1)));
  };
}

/** Independent Bernoulli(½) losses, on which the expected regret of any learner grows as √T. */
export function randomLosses(options: { readonly seed?: number } = {}): Adversary {
  const random = createRandom(validateOptions("randomLosses", options, ["seed"]).seed);
  return (learner) => createLosses(learner, () => Number(random() < 1 / 2));
}

/**
 * Attains both terms of B/ε + εκT/8. It alternates the loss between even and odd experts, which keeps the weights
 * where the curvature is largest; in the last 3√T rounds every expert but the first loses, which adds B/ε. With two
 * experts and a tuned rate, the regret tends to the bound.
 */
export function seesawLosses(options: { readonly horizon: number }): Adversary {
  const horizon = validateNumber(
    "horizon",
    validateOptions("seesawLosses", options, ["horizon"]).horizon,
    "size",
  );
  const switchRound = 2 * Math.ceil((horizon - 3 * Math.sqrt(horizon)) / 2);
  return (learner) => {
    const t = learner.rounds();
    return createLosses(learner, (i) => Number(t < switchRound ? i % 2 === t % 2 : i > 0));
  };
}
