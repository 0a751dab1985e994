// The LMSR over all subsets is one two-outcome LMSR for each item.
import { createMatrix, type DenseMatrix, scaleVector, sum } from "@gefkit/numerics";
import { addShifted, assertConvolutionSize } from "../convolution.ts";
import type { Law, Pricing, State } from "../pricing.ts";
import {
  computeBinaryNegentropy,
  computeExpRemainder,
  logistic,
  logit,
  MIN_PROBABILITY,
  SAFE_EXPONENT,
  softplus,
} from "./exponential.ts";

export function createIndependentPricing(n: number): Pricing {
  return {
    at: (theta, unit) => new IndependentBernoulli(theta.map((share) => share / unit)),
    invertPrices: (prices) => prices.map(logit),
    boundCurvature: (low, high) => (n * Math.max(-low, high) ** 2) / 4,
  };
}

/** −log of the likelier side's probability. */
const computeModeSurprisal = (z: number) => softplus(-Math.abs(z));

/** log(1 + e^(z + x)) − log(1 + e^z), where p = logistic(z). */
function computeSoftplusChange(z: number, p: number, x: number): number {
  const growth = x <= SAFE_EXPONENT && p > MIN_PROBABILITY ? p * Math.expm1(x) : -1;
  if (growth > -0.5) return Math.log1p(growth);
  const linear = z > 0 && z + x > 0 ? x : Math.max(z + x, 0) - Math.max(z, 0);
  return linear + (computeModeSurprisal(z + x) - computeModeSurprisal(z));
}

class IndependentBernoulli implements State, Law {
  readonly scores: Float64Array;
  readonly prices: Float64Array;
  readonly #complements: Float64Array;

  constructor(scores: Float64Array) {
    this.scores = scores;
    this.prices = scores.map(logistic);
    this.#complements = scores.map((z) => logistic(-z));
  }

  get anchor(): Float64Array {
    return this.scores.map((z) => Number(z > 0));
  }

  get surplus(): number {
    return sum(this.scores.map(computeModeSurprisal));
  }

  get law(): Law {
    return this;
  }

  generator(): number {
    return sum(this.prices.map((p, i) => computeBinaryNegentropy(p, this.#complements[i])));
  }

  hessian(): DenseMatrix {
    const n = this.prices.length;
    const hessian = createMatrix(n, n);
    for (let i = 0; i < n; i++) hessian.data[i * (n + 1)] = this.prices[i] * this.#complements[i];
    return hessian;
  }

  increment(step: Float64Array): number {
    return sum(step.map((x, i) => x && computeSoftplusChange(this.scores[i], this.prices[i], x)));
  }

  divergence(step: Float64Array): number {
    return sum(
      step.map((x, i) => {
        if (x === 0) return 0;
        const [z, p, q] = [this.scores[i], this.prices[i], this.#complements[i]];
        if (Math.max(q * x, -p * x, Math.abs(z)) <= SAFE_EXPONENT)
          return Math.log1p(p * computeExpRemainder(q * x) + q * computeExpRemainder(-p * x));
        // Buying an item has the same divergence as selling its complement does. The rarer of the two cancels less.
        return z > 0 ? computeSoftplusChange(-z, q, -x) + q * x : computeSoftplusChange(z, p, x) - p * x;
      }),
    );
  }

  probability(payoff: Float64Array): number {
    return payoff.reduce((mass, pays, i) => mass * (pays ? this.prices : this.#complements)[i], 1);
  }

  drawPayoff(random: () => number): Float64Array {
    return this.prices.map((p) => Number(random() < p));
  }

  computeCountMasses(weights: Float64Array, total: number): Float64Array {
    assertConvolutionSize(weights.length * total);
    let masses: Float64Array = new Float64Array(total + 1).fill(1, 0, 1);
    weights.forEach((weight, i) => {
      if (weight === 0) return;
      const next = scaleVector(this.#complements[i], masses);
      addShifted(next, this.prices[i], masses, weight);
      masses = next;
    });
    return masses;
  }
}
