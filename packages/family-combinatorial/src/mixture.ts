// Carathéodory decomposition: a few outcomes whose weighted mean is the prices.
import { addScaled, dot, EPSILON, GefError, sum } from "@gefkit/numerics";
import type { Law } from "./pricing.ts";

export interface Atom {
  readonly payoff: Float64Array;
  readonly weight: number;
}

/** The weighted mean, which is exactly 0 or 1 where all the atoms agree. */
export function computeAtomMean(atoms: readonly Atom[]): Float64Array {
  let [total, mass]: [Float64Array, number] = [new Float64Array(atoms[0].payoff.length), 0];
  for (const { payoff, weight } of atoms) [total, mass] = [addScaled(total, weight, payoff), mass + weight];
  return total.map((x) => x / mass);
}

export class Mixture implements Law {
  /** The heaviest first. */
  readonly atoms: readonly Atom[];

  constructor(atoms: readonly Atom[]) {
    const mass = sum(Float64Array.from(atoms, ({ weight }) => weight));
    this.atoms = atoms
      .map(({ payoff, weight }) => ({ payoff, weight: weight / mass }))
      .sort((a, b) => b.weight - a.weight);
  }

  probability(payoff: Float64Array): number {
    return this.atoms.find((atom) => atom.payoff.every((pays, i) => pays === payoff[i]))?.weight ?? 0;
  }

  drawPayoff(random: () => number): Float64Array {
    let remaining = random();
    for (const { payoff, weight } of this.atoms) {
      remaining -= weight;
      if (remaining < 0) return payoff;
    }
    return this.atoms[0].payoff;
  }

  computeCountMasses(weights: Float64Array, total: number): Float64Array {
    const masses = new Float64Array(total + 1);
    for (const { payoff, weight } of this.atoms) masses[dot(payoff, weights)] += weight;
    return masses;
  }
}

const MAX_SECURITIES = 4096;
/** What is left of a price below this is the rounding of the subtractions. */
const ZERO_TOLERANCE = 16 * EPSILON;

/**
 * Carathéodory's construction, for a hull that is the unit box cut by equations. Each iteration takes as much as it
 * can of an outcome on the prices' own face, which leaves the rest on a smaller face: at most d + 1 iterations.
 */
export function decomposeCaratheodory(
  prices: Float64Array,
  best: (scores: Float64Array) => Float64Array,
): Mixture {
  if (prices.length > MAX_SECURITIES) {
    throw new GefError(
      "too-large",
      `A mixture over ${prices.length} securities would hold about as many outcomes; use at most ${MAX_SECURITIES}.`,
    );
  }
  const atoms: Atom[] = [];
  // The mass still to be given to outcomes where each security pays, and where it does not.
  let [paying, nonPaying] = [prices, prices.map((price) => 1 - price)];
  const toLogMass = (mass: number) => (mass > ZERO_TOLERANCE ? Math.log(mass) : -1e6);
  for (;;) {
    const payoff = best(paying.map((mass, i) => toLogMass(mass) - toLogMass(nonPaying[i])));
    const weight = payoff.reduce(
      (maxWeight, pays, i) => Math.min(maxWeight, (pays ? paying : nonPaying)[i]),
      1,
    );
    if (weight <= ZERO_TOLERANCE) return new Mixture(atoms);
    atoms.push({ payoff, weight });
    paying = addScaled(paying, -weight, payoff);
    nonPaying = nonPaying.map((mass, i) => (payoff[i] ? mass : mass - weight));
  }
}
