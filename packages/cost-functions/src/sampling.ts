// The sample points for a user's function. Seeded, so that a verdict can be repeated.
import { createRandom, sum, validateRepeats } from "@gefkit/numerics";

export interface SamplingOptions {
  /** How many points to try. Default 200. */
  readonly runs?: number;
  /** Default 1. */
  readonly seed?: number;
}

/** The basis of "holds": a theorem, or samples without a counterexample. */
export type Basis = "proof" | "evidence";

/** The answer to a yes-or-no question. Both carry what was found. */
export type Verdict<Yes, Counterexample> =
  | (Yes & { readonly verdict: "holds"; readonly basis: Basis })
  | { readonly verdict: "fails"; readonly counterexample: Counterexample };

export interface Sampling {
  readonly runs: number;
  readonly random: () => number;
}

export function createSampling({ runs = 200, seed = 1 }: SamplingOptions): Sampling {
  return { runs: validateRepeats("runs", runs), random: createRandom(seed) };
}

/** Entries uniform on ±size. */
export function drawVector(random: () => number, length: number, size: number): Float64Array {
  return Float64Array.from({ length }, () => size * (2 * random() - 1));
}

/** A distribution near the centre, near the boundary or on it. */
export function drawDistribution(random: () => number, length: number): Float64Array {
  const [sharpness, zeros] = [8 * random() ** 2, random() < 0.25 ? 0.5 : 0];
  const raw = Float64Array.from({ length }, () => (random() < zeros ? 0 : random() ** sharpness));
  if (sum(raw) === 0) raw[Math.floor(random() * length)] = 1;
  const total = sum(raw);
  return raw.map((mass) => mass / total);
}

/** Zero, then share vectors from a thousandth of `unit` to ten thousand times it, smallest first. */
export function* sampleShares(
  { runs, random }: Sampling,
  length: number,
  unit: number,
): Generator<Float64Array> {
  yield new Float64Array(length);
  for (let run = 0; run < runs; run++)
    yield drawVector(random, length, unit * 10 ** ((7 * (run + random())) / runs - 3));
}

/** Entries of alternating sign and distinct sizes: a direction that a cost is unlikely to treat specially. */
export function createGenericDirection(length: number, rotation = 0): Float64Array {
  const entry = (j: number) => (-1) ** j * (1 - 0.75 * ((j * Math.SQRT1_2 + Math.LN2 * Math.sqrt(j)) % 1));
  return Float64Array.from({ length }, (_, j) => entry((j + rotation) % length));
}

/** The shares that put these amounts of money at stake. */
export function toShares(money: Float64Array, payoffRanges: Float64Array): Float64Array {
  return money.map((amount, j) => amount / payoffRanges[j]);
}
