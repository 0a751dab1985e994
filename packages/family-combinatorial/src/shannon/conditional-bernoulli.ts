// The LMSR over the subsets of size k is the conditional Bernoulli distribution. Its inclusion probabilities come
// from a dynamic program (lattice.ts) or a contour integral (contour.ts), and are inverted by a fixed-point iteration.
// The LMSR over the subsets of size k: conditional Poisson sampling.
import {
  addScaled,
  computeExtent,
  createMatrix,
  type DenseMatrix,
  dot,
  findArgmax,
  findRootSafeguarded,
  GefError,
  getRow,
  shiftVector,
  sum,
} from "@gefkit/numerics";
import { computeIncrementFromEndpoints, type Pricing, type State } from "../pricing.ts";
import { selectTopK } from "../top-k.ts";
import { Contour } from "./contour.ts";
import { logistic, logit } from "./exponential.ts";
import { Lattice } from "./lattice.ts";

/** The range of the residuals at which the inversion stops: at once, or when it no longer decreases. */
const LOGIT_TOLERANCE = 1e-15;
const STALLED_LOGIT_TOLERANCE = 1e-11;

const MAX_LATTICE_NODES = 5e7;

export function createConditionalPricing(n: number, k: number): Pricing {
  const nodes = n * Math.min(k, n - k);
  if (nodes > MAX_LATTICE_NODES) {
    throw new GefError(
      "too-large",
      `outcomes is ${k} of ${n}, and shannon needs n·min(k, n − k) = ${nodes} to be at most ${MAX_LATTICE_NODES}; use quadratic().`,
    );
  }
  return {
    at: (theta, unit) => new ConditionalBernoulli(theta, unit, k),
    invertPrices: (prices) => (nodes === 0 ? new Float64Array(n) : matchInclusions(prices, k)),
    // No two items are positively correlated, so the Hessian is the Laplacian of a graph.
    boundCurvature: (low, high) => ((high - low) ** 2 * k * (n - k)) / (2 * n),
  };
}

class ConditionalBernoulli implements State {
  readonly scores: Float64Array;
  readonly anchor: Float64Array;
  /** A faster algorithm than the lattice, where it is as accurate. */
  readonly #contour: Contour | undefined;
  #law: Lattice | undefined;
  readonly #k: number;
  #marginals: Record<"prices" | "complements" | "logits", Float64Array> | undefined;

  constructor(theta: Float64Array, unit: number, k: number) {
    const { chosen, last, next } = selectTopK(theta, k);
    const middle = last / 2 + next / 2;
    this.anchor = chosen;
    this.scores = Number.isFinite(middle)
      ? shiftToExpectedCount(
          theta.map((share) => (share - middle) / unit),
          k,
        )
      : chosen.map((isChosen) => (isChosen ? Infinity : -Infinity));
    this.#contour = Contour.create(this.scores, k);
    this.#k = k;
  }

  get law(): Lattice {
    this.#law ??= new Lattice(this.scores, this.#k);
    return this.#law;
  }

  /** The inclusion probabilities, 1 less each, and their log odds: all three to full relative accuracy. */
  get marginals() {
    if (this.#marginals) return this.#marginals;
    const { ifIncluded, ifExcluded } = (this.#contour ?? this.law).computeCompletions();
    const logits = this.scores.map((z, i) =>
      Number.isFinite(z) ? z + Math.log(ifIncluded[i] / ifExcluded[i]) : z,
    );
    this.#marginals = { logits, prices: logits.map(logistic), complements: logits.map((z) => logistic(-z)) };
    return this.#marginals;
  }

  get prices(): Float64Array {
    return this.marginals.prices;
  }

  get surplus(): number {
    return this.law.computeSurprisal(this.anchor);
  }

  generator(): number {
    return this.law.computeNegentropy();
  }

  /** Each row comes from conditioning on its item's rarer side, and is read on each item's rarer side. */
  hessian(): DenseMatrix {
    const { logits } = this.marginals;
    const signs = logits.map((z) => (z > 0 ? -1 : 1));
    const rare = logits.map((z, i) => logistic(signs[i] * z));
    const hessian = createMatrix(rare.length, rare.length);
    rare.forEach((mass, i) => {
      if (mass === 0) return;
      const pinned = this.scores.slice().fill(signs[i] * Infinity, i, i + 1);
      const given = new ConditionalBernoulli(pinned, 1, this.#k).marginals.logits;
      getRow(hessian, i).set(
        given.map((z, j) => signs[i] * signs[j] * mass * (logistic(signs[j] * z) - rare[j])),
      );
    });
    return hessian;
  }

  increment(step: Float64Array): number {
    const byContour = this.#contour?.increment(step);
    if (byContour !== undefined) return byContour;
    const growth = this.law.computeMoments(step, new Float64Array(step.length), false)?.growth ?? -1;
    return growth > -0.5
      ? Math.log1p(growth)
      : computeIncrementFromEndpoints(this, this.#addStep(step), step);
  }

  /** log E e^S for the centred payment S. What the step adds to every item alike is left out of S. */
  divergence(step: Float64Array): number {
    const { prices, complements } = this.marginals;
    const variances = prices.map((p, i) => p * complements[i]);
    const offsets = shiftVector(step, -step[findArgmax(variances)]);
    const common = dot(variances, offsets) / sum(variances) || 0;
    const centred = offsets.map((x, i) => (Number.isFinite(this.scores[i]) ? x - common : 0));
    const onInclusion = centred.map((x, i) => x * complements[i]);
    const onExclusion = centred.map((x, i) => -x * prices[i]);
    const moments = this.law.computeMoments(onInclusion, onExclusion, true);
    if (moments) return Math.log1p(Math.max(moments.remainder, 0));
    const after = this.#addStep(centred);
    const gap = after.anchor.map((pays, i) => (pays ? complements[i] : -prices[i]));
    return Math.max(computeIncrementFromEndpoints(this, after, centred, gap), 0);
  }

  #addStep(step: Float64Array): ConditionalBernoulli {
    return new ConditionalBernoulli(addScaled(this.scores, 1, step), 1, this.#k);
  }
}

/** Shifts scores whose k greatest are the positive ones, until their items expect about k items. */
function shiftToExpectedCount(scores: Float64Array, k: number): Float64Array {
  const evaluateShift = (shift: number) => {
    let [count, variance] = [0, 0];
    for (const z of scores) {
      const p = logistic(z + shift);
      count += p;
      variance += p * (1 - p);
    }
    return { value: Math.abs(count - k) < 0.25 ? 0 : count - k, next: shift - (count - k) / variance };
  };
  const maxShift = Math.log(8 * scores.length);
  return shiftVector(scores, findRootSafeguarded(evaluateShift, 0, -maxShift, maxShift).root);
}

/**
 * The Jacobian of the log odds is I − S for a stochastic matrix S, so a damped correction of each score by its
 * own residual converges from any start. S is small unless a few items hold most of the variance.
 */
function matchInclusions(prices: Float64Array, k: number): Float64Array {
  const targetLogits = prices.map(logit);
  const variances = prices.map((p) => p * (1 - p));
  const damping = 1 / (1 + computeExtent(variances).max / sum(variances));
  let scores: Float64Array = targetLogits;
  for (let iteration = 0, previousRange = Infinity; iteration < 500; iteration++) {
    const state = new ConditionalBernoulli(scores, 1, k);
    if (!state.scores.some(Number.isFinite)) return state.scores;
    const residuals = addScaled(targetLogits, -1, state.marginals.logits);
    // A residual common to all is what the prices' sum lacks of k.
    const { min: low, max: high } = computeExtent(residuals.filter(Number.isFinite));
    if (
      high - low <= LOGIT_TOLERANCE ||
      (high - low <= STALLED_LOGIT_TOLERANCE && high - low >= previousRange)
    )
      return state.scores;
    previousRange = high - low;
    scores = state.scores.map((z, i) => (Number.isFinite(z) ? z + damping * residuals[i] : z));
  }
  throw new GefError(
    "not-converged",
    "No shares were found for these prices; move them off 0 and 1 a little.",
  );
}
