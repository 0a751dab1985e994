import { getEntropyOracle, type PowerGenerator, shannon } from "@gefkit/entropy";

let scalar: PowerGenerator | undefined;

/** Shannon's own step: `out.change` is u·(e^x − 1) and `out.divergence` is u·(e^x − 1 − x), for u = e^z. */
export function computeGrowth(
  z: number,
  u: number,
  x: number,
  out: { change: number; divergence: number },
): void {
  scalar ??= getEntropyOracle(shannon()).terms?.generator as PowerGenerator;
  scalar.computeInteriorStep(z, u, x, out);
}

const scratch = { change: 0, divergence: 0 };

/** e^x − 1 − x, to full relative accuracy. */
export function computeExpRemainder(x: number): number {
  computeGrowth(0, 1, x, scratch);
  return scratch.divergence;
}

/** Exponents up to this neither overflow nor make an underflowed mass significant. */
export const SAFE_EXPONENT = 600;
/** Below this a probability may have underflowed, so its logarithm is used. */
export const MIN_PROBABILITY = 1e-300;

export function logistic(z: number): number {
  return z < 0 ? Math.exp(z) / (1 + Math.exp(z)) : 1 / (1 + Math.exp(-z));
}

/** log(1 + e^z). */
export function softplus(z: number): number {
  return Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)));
}

export function logit(p: number): number {
  return Math.log(p) - Math.log1p(-p);
}

/** p log p + q log q for p + q = 1, with the digits of the smaller. */
export function computeBinaryNegentropy(p: number, q: number): number {
  const rare = Math.min(p, q);
  return rare > 0 ? rare * Math.log(rare) + (1 - rare) * Math.log1p(-rare) : 0;
}
