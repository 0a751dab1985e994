// Rankings under G(v) = Σ v_ij log v_ij. This is not the LMSR over rankings, whose cost is a permanent.
import { addScaled, CompensatedSum, type DenseMatrix, findMaxAbs, sumWeighted } from "@gefkit/numerics";
import { subtractPotentials } from "../matching/assignment.ts";
import { computeMargins, computeScalingJacobian, expandPotentials } from "../matching/potentials.ts";
import { computeIncrementFromEndpoints, type Pricing, type State } from "../pricing.ts";
import { computeGrowth } from "./exponential.ts";
import {
  computeDampedStep,
  computeExponentials,
  createScalingError,
  MIN_WEIGHT,
  scaleMatrix,
} from "./matrix-scaling.ts";

/** The least Newton weight of an entry, relative to its price before the step. */
const MIN_RELATIVE_WEIGHT = 1e-9;
/** Newton's method stops on a relative step that has stalled, or on the relative Newton decrement. */
const STEP_TOLERANCE = 1e-9;
const DECREMENT_TOLERANCE = 1e-16;

/** Newton's method takes a step this long from the current prices. */
const MAX_SHORT_STEP = 2;

export function createScalingPricing(n: number): Pricing {
  return {
    term: { value: (v) => v && v * Math.log(v), slope: (v) => Math.log(v) + 1 },
    at: (theta, unit) => new DoublyStochasticMatrix(theta, unit, n),
    invertPrices: (prices) => prices.map(Math.log),
    boundCurvature: (low, high) => (n * (high - low) ** 2) / 4,
  };
}

class DoublyStochasticMatrix implements State {
  readonly scores: Float64Array;
  readonly prices: Float64Array;
  readonly anchor: Float64Array;
  readonly #potentials: Float64Array;
  readonly #n: number;

  constructor(theta: Float64Array, unit: number, n: number) {
    const { scores, best, potentials } = scaleMatrix(theta, unit, n);
    for (let s = 0; s < scores.length; s++) scores[s] = Math.min(scores[s], 0);
    this.scores = scores;
    this.prices = computeExponentials(scores);
    this.anchor = best;
    this.#potentials = potentials;
    this.#n = n;
  }

  get surplus(): number {
    return -sumWeighted(this.anchor, this.#computeLogPrices());
  }

  generator(): number {
    return sumWeighted(this.prices, this.#computeLogPrices());
  }

  hessian(): DenseMatrix {
    return computeScalingJacobian(this.prices, this.#n);
  }

  increment(step: Float64Array): number {
    return this.#evaluateStep(step).increment;
  }

  divergence(step: Float64Array): number {
    return this.#evaluateStep(step).divergence;
  }

  /** A price near 1 takes its logarithm from the rest of its row. */
  #computeLogPrices(): Float64Array {
    const others = this.prices.map((price) => (price > 0.75 ? 0 : price));
    const rests = computeMargins(others, this.#n);
    return this.scores.map((z, s) =>
      this.prices[s] > 0.75 ? Math.log1p(-rests[Math.floor(s / this.#n)]) : z,
    );
  }

  #evaluateStep(step: Float64Array): { increment: number; divergence: number } {
    if (findMaxAbs(step) <= MAX_SHORT_STEP) return this.#solveStep(step, new Float64Array(2 * this.#n));
    const after = new DoublyStochasticMatrix(addScaled(this.scores, 1, step), 1, this.#n);
    const increment = computeIncrementFromEndpoints(this, after, step);
    const divergence = this.prices.reduce((total, price, s) => {
      const decrease = price && price * (this.scores[s] - after.scores[s]);
      return total + (after.prices[s] - price + decrease);
    }, 0);
    // Both are right to a few roundings of 1. That is not enough for a low-probability outcome, or for a step that moves nothing.
    if (Math.min(Math.abs(increment), divergence) > 1 || findMaxAbs(after.#potentials) > 1e13)
      return { increment, divergence: Math.max(divergence, 0) };
    const refined = this.#solveStep(step, after.#potentials);
    return refined.magnitude < 16 ? refined : { increment, divergence: refined.divergence };
  }

  /**
   * The divergence is the least Σ v_ij (e^x − 1 − x) over x = step − α_i − β_j. Solved for x, and not for the
   * new prices, it has no term that is larger than the step.
   */
  #solveStep(step: Float64Array, potentials: Float64Array) {
    const { scores, prices } = this;
    const [weights, flows] = [new Float64Array(step.length), new Float64Array(step.length)];
    const out = { change: 0, divergence: 0 };
    let moves = subtractPotentials(step, potentials);
    for (let iteration = 0, last = Infinity; iteration < 200; iteration++) {
      const shifts = expandPotentials(potentials);
      const [increment, divergence] = [new CompensatedSum(), new CompensatedSum()];
      let magnitude = 0;
      for (let s = 0; s < step.length; s++) {
        computeGrowth(scores[s], prices[s], moves[s], out);
        flows[s] = out.change;
        // The flow on an entry that has collapsed is as large as it was, and so is its rounding.
        weights[s] = Math.max(prices[s] + out.change, MIN_RELATIVE_WEIGHT * prices[s]) + MIN_WEIGHT;
        const term =
          moves[s] > -1 ? prices[s] * step[s] + out.divergence : out.change + prices[s] * shifts[s];
        increment.add(term);
        divergence.add(out.divergence);
        magnitude += Math.abs(term);
      }
      const newton = computeDampedStep(weights, flows, this.#n);
      const isStalled =
        newton.size <= STEP_TOLERANCE * Math.min(findMaxAbs(step), 1) && newton.decrement >= last / 2;
      if (isStalled || newton.decrement <= DECREMENT_TOLERANCE * Math.min(divergence.value, magnitude))
        return { increment: increment.value, divergence: divergence.value, magnitude };
      last = newton.decrement;
      moves = subtractPotentials(moves, newton.step);
      potentials = addScaled(potentials, 1, newton.step);
    }
    throw createScalingError();
  }
}
