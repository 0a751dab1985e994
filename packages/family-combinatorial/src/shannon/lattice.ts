// The conditional Bernoulli distribution: independent items, given that exactly k are included. The probabilities of each count are elementary symmetric
// polynomials in the odds; kept as probabilities, they are sums of positive terms and cannot overflow.
import { assertWithinLimit, CompensatedSum, multiplyInPlace, sum } from "@gefkit/numerics";
import { addShifted, assertConvolutionSize } from "../convolution.ts";
import type { Law } from "../pricing.ts";
import { computeBinaryNegentropy, logistic, SAFE_EXPONENT, softplus } from "./exponential.ts";
import { Branch, PathSums } from "./path-sums.ts";

/** A smaller probability may have lost digits to underflow. */
const MIN_JOINT_PROBABILITY = 1e-290;

/** The node (i, j) is "j of the first i items are included". A pass over the nodes takes O(n·min(k, n − k)). */
export class Lattice implements Law {
  readonly #scores: Float64Array;
  readonly #inclusion: Float64Array;
  readonly #exclusion: Float64Array;
  readonly #n: number;
  readonly #k: number;
  #table: Float64Array | undefined;

  /** The items' log odds should expect about k items, so that the event conditioned on is not rare. */
  constructor(scores: Float64Array, k: number) {
    this.#scores = scores;
    this.#inclusion = scores.map(logistic);
    this.#exclusion = scores.map((z) => logistic(-z));
    this.#n = scores.length;
    this.#k = k;
  }

  /** For each item, the probability that the others bring the count to k if it is included, and if excluded. */
  computeCompletions(): { ifIncluded: Float64Array; ifExcluded: Float64Array } {
    const table = this.#getBackwardTable();
    const [ifIncluded, ifExcluded] = [new Float64Array(this.#n), new Float64Array(this.#n)];
    const forward = this.#createInitialRow();
    for (let i = 0; i < this.#n; i++) {
      const [p, q, next, low] = [
        this.#inclusion[i],
        this.#exclusion[i],
        this.#getRowOffset(i + 1),
        this.#getMinCount(i),
      ];
      let [up, level] = [0, 0];
      for (let j = this.#getMaxCount(i); j >= low; j--) {
        const mass = forward[j];
        up += mass * table[next + j + 1];
        level += mass * table[next + j];
        forward[j + 1] += p * mass;
        forward[j] = q * mass;
      }
      ifIncluded[i] = up;
      ifExcluded[i] = level;
    }
    return { ifIncluded, ifExcluded };
  }

  /**
   * E[e^S − 1] and E[e^S − 1 − S], where each item adds its entry of `onInclusion` or of `onExclusion` to S. Undefined
   * if the items could amplify a path so much that one which had underflowed would count.
   */
  computeMoments(onInclusion: Float64Array, onExclusion: Float64Array, needsRemainder: boolean) {
    const paths = new PathSums(this.#k);
    for (let i = 0, gain = 0; i < this.#n; i++) {
      const included = new Branch(this.#inclusion[i], this.#scores[i], onInclusion[i]);
      const excluded = new Branch(this.#exclusion[i], -this.#scores[i], onExclusion[i]);
      gain += Math.max(Math.log(included.factor + excluded.factor), 0);
      if (gain > SAFE_EXPONENT) return undefined;
      if (needsRemainder)
        paths.convolveRemainder(included, excluded, this.#getMinCount(i + 1), this.#getMaxCount(i + 1));
      paths.convolveItem(included, excluded, this.#getMinCount(i + 1), this.#getMaxCount(i + 1));
    }
    return paths.getMoments(this.#k);
  }

  /** −log of an outcome's probability, to full relative accuracy even when that is nearly 1. */
  computeSurprisal(payoff: Float64Array): number {
    const total = new CompensatedSum();
    for (let i = 0, j = 0; i < this.#n; j += payoff[i++]) {
      const [taken, other] = [
        this.#getJointProbability(i, j, payoff[i]),
        this.#getJointProbability(i, j, 1 - payoff[i]),
      ];
      if (taken < MIN_JOINT_PROBABILITY) return this.#computeLargeSurprisal(payoff);
      total.add(Math.log1p(other / taken));
    }
    return total.value;
  }

  /** Where the probabilities along its path underflow: the items' own surprisal, less that of the count. */
  #computeLargeSurprisal(payoff: Float64Array): number {
    const own = this.#scores.map((z, i) => softplus(payoff[i] ? -z : z));
    return sum(own) + Math.log(this.#getBackwardTable()[this.#getRowOffset(0)]);
  }

  /** Σ p log p over all outcomes, by the chain rule. */
  computeNegentropy(): number {
    const total = new CompensatedSum();
    const forward = this.#createInitialRow();
    for (let i = 0; i < this.#n; i++) {
      for (let j = this.#getMaxCount(i); j >= this.#getMinCount(i); j--) {
        const [p, q] = [this.#getTransition(i, j, 1), this.#getTransition(i, j, 0)];
        total.add(forward[j] * computeBinaryNegentropy(p, q));
        forward[j + 1] += p * forward[j];
        forward[j] *= q;
      }
    }
    return total.value;
  }

  probability(payoff: Float64Array): number {
    return Math.exp(-this.computeSurprisal(payoff));
  }

  drawPayoff(random: () => number): Float64Array {
    const payoff = new Float64Array(this.#n);
    for (let i = 0, j = 0; i < this.#n; j += payoff[i++])
      payoff[i] = Number(random() < this.#getTransition(i, j, 1));
    return payoff;
  }

  computeCountMasses(weights: Float64Array, total: number): Float64Array {
    assertConvolutionSize(this.#n * this.#width * total);
    assertWithinLimit("cells", "The table of counts", this.#width * total);
    const masses: Float64Array[] = [new Float64Array(total + 1).fill(1, 0, 1)];
    for (let i = 0; i < this.#n; i++) {
      for (let j = this.#getMaxCount(i); j >= this.#getMinCount(i); j--) {
        masses[j + 1] ??= new Float64Array(total + 1);
        addShifted(masses[j + 1], this.#getTransition(i, j, 1), masses[j], weights[i]);
        multiplyInPlace(masses[j], this.#getTransition(i, j, 0));
      }
      if (this.#getMinCount(i + 1) > 0) delete masses[this.#getMinCount(i)];
    }
    return masses[this.#k];
  }

  /** The counts after i items from which k can still be reached run from `low` to `high`. */
  #getMinCount(i: number): number {
    return Math.max(0, this.#k - this.#n + i);
  }

  #getMaxCount(i: number): number {
    return Math.min(i, this.#k);
  }

  /** The most nodes in a row, and a 0 at either end. */
  get #width(): number {
    return Math.min(this.#k, this.#n - this.#k) + 3;
  }

  /** Where the node (i, 0) would be in the table. */
  #getRowOffset(i: number): number {
    return i * this.#width + 1 - this.#getMinCount(i);
  }

  #createInitialRow(): Float64Array {
    return new Float64Array(this.#k + 2).fill(1, 0, 1);
  }

  /** The probability, from a node, that the next item takes this value and the count ends at k. */
  #getJointProbability(i: number, j: number, included: number): number {
    return (
      (included ? this.#inclusion : this.#exclusion)[i] *
      this.#getBackwardTable()[this.#getRowOffset(i + 1) + j + included]
    );
  }

  /** The same, given that the count ends at k. */
  #getTransition(i: number, j: number, included: number): number {
    const branch = this.#getJointProbability(i, j, included);
    return branch && branch / this.#getBackwardTable()[this.#getRowOffset(i) + j];
  }

  /** The probability, from each node, that the count ends at k. */
  #getBackwardTable(): Float64Array {
    if (this.#table) return this.#table;
    const table = new Float64Array((this.#n + 1) * this.#width);
    table[this.#getRowOffset(this.#n) + this.#k] = 1;
    for (let i = this.#n - 1; i >= 0; i--) {
      const [p, q, row, next] = [
        this.#inclusion[i],
        this.#exclusion[i],
        this.#getRowOffset(i),
        this.#getRowOffset(i + 1),
      ];
      for (let j = this.#getMinCount(i), high = this.#getMaxCount(i); j <= high; j++)
        table[row + j] = p * table[next + j + 1] + q * table[next + j];
    }
    this.#table = table;
    return table;
  }
}
