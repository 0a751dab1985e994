// Simulates prediction with expert advice, and computes the regret independently of the learner.
import {
  addScaled,
  CompensatedSum,
  computeExtent,
  createUnitVector,
  dot,
  findArgmax,
} from "@gefkit/numerics";
import type { Player } from "../subjects/subject.ts";

type Adversary = (round: number, weights: Float64Array) => Float64Array;

interface Game {
  /** The weights w_1 … w_(T+1), and the cumulative losses L_0 … L_T that determine them. */
  readonly weights: readonly Float64Array[];
  readonly totals: readonly Float64Array[];
  readonly losses: readonly Float64Array[];
  /** The learner's total loss. */
  readonly loss: number;
  readonly regret: number;
}

/** Repeats the table if there are more rounds than rows. */
export function fromTable(table: readonly Float64Array[]): Adversary {
  return (t) => table[t % table.length];
}

/** Charges a loss of 1 to the expert with the largest weight. */
const adaptiveAdversary: Adversary = (_, weights) => createUnitVector(weights.length, findArgmax(weights));

/** (½, 0), (0, 1), (1, 0), (0, 1), …; any other experts always lose 1. */
export const alternatingAdversary: Adversary = (t, weights) =>
  weights.map((_, i) => (i > 1 ? 1 : Number(i === t % 2) / (t === 0 ? 2 : 1)));

export function playGame(player: Player, adversary: Adversary, rounds: number): Game {
  const weights = [Float64Array.from(player.weights())];
  const totals: Float64Array[] = [new Float64Array(weights[0].length)];
  const losses: Float64Array[] = [];
  const loss = new CompensatedSum();
  for (let t = 0; t < rounds; t++) {
    losses.push(adversary(t, weights[t]));
    const reported = player.observe(losses[t].slice());
    loss.add(typeof reported === "number" ? reported : dot(weights[t], losses[t]));
    totals.push(addScaled(totals[t], 1, losses[t]));
    weights.push(Float64Array.from(player.weights()));
  }
  return {
    weights,
    totals,
    losses,
    loss: loss.value,
    regret: loss.value - computeExtent(totals[rounds]).min,
  };
}

/** The regret on `table`, and against an adaptive adversary, since random losses rarely approach a bound. */
export function measureRegrets(create: () => Player, table: readonly Float64Array[], rounds = table.length) {
  return [
    ["on these losses", playGame(create(), fromTable(table), rounds).regret],
    ["against an adaptive adversary", playGame(create(), adaptiveAdversary, rounds).regret],
  ] as const;
}

/** The drift (stability term) Σ ℓ_t·(w_t − w_(t+1)): the loss saved by observing each round's losses in advance. */
export function computeDrift({ losses, weights }: Game): number {
  return losses.reduce((total, loss, t) => total + dot(loss, addScaled(weights[t], -1, weights[t + 1])), 0);
}
