import { computeGrowth, MIN_PROBABILITY, SAFE_EXPONENT } from "./exponential.ts";

/** The inclusion or the exclusion of an item, which adds x to S. */
export class Branch {
  readonly probability: number;
  readonly x: number;
  /** The probability times e^x, times e^x − 1, and times e^x − 1 − x. */
  readonly factor: number;
  change = 0;
  divergence = 0;

  /** `logOdds` stands in for a probability that has underflowed. */
  constructor(probability: number, logOdds: number, x: number) {
    this.probability = probability;
    this.x = x;
    this.factor = probability;
    if (x === 0) return;
    const logProbability = logOdds < -40 ? logOdds : Math.log(probability);
    this.factor =
      x <= SAFE_EXPONENT && probability > MIN_PROBABILITY
        ? probability * Math.exp(x)
        : Math.exp(logProbability + x);
    computeGrowth(logProbability, probability, x, this);
  }
}

/**
 * For each count of included items, the sums of 1, e^S, e^S − 1, S and e^S − 1 − S over the paths that reach it, weighted
 * by probability. Any three give the rest, but only by cancelling: so each is carried by its own recurrence.
 * The count j is at index j + 1, after a 0. Updates run downward, in place.
 */
export class PathSums {
  readonly #mass: Float64Array;
  readonly #power: Float64Array;
  readonly #growth: Float64Array;
  readonly #mean: Float64Array;
  readonly #remainder: Float64Array;

  /** The empty path. */
  constructor(maxCount: number) {
    const createZeros = () => new Float64Array(maxCount + 2);
    this.#mass = createZeros().fill(1, 1, 2);
    this.#power = createZeros().fill(1, 1, 2);
    this.#growth = createZeros();
    this.#mean = createZeros();
    this.#remainder = createZeros();
  }

  /** Convolves with one more item, for the counts from `low` to `high`. */
  convolveItem(included: Branch, excluded: Branch, low: number, high: number): void {
    const [mass, power, growth] = [this.#mass, this.#power, this.#growth];
    const [inWeight, inSource] = this.#selectGrowthTerms(included);
    const [outWeight, outSource] = this.#selectGrowthTerms(excluded);
    const { probability: p, factor: inFactor, change: inChange } = included;
    const { probability: q, factor: outFactor, change: outChange } = excluded;
    for (let j = high; j >= low; j--) {
      const viaInclusion = inWeight * growth[j] + inChange * inSource[j];
      growth[j + 1] = viaInclusion + (outWeight * growth[j + 1] + outChange * outSource[j + 1]);
      power[j + 1] = inFactor * power[j] + outFactor * power[j + 1];
      mass[j + 1] = p * mass[j] + q * mass[j + 1];
    }
  }

  /** The same for the sums that only e^S − 1 − S needs. It comes before `convolveItem`. */
  convolveRemainder(included: Branch, excluded: Branch, low: number, high: number): void {
    for (let j = high; j >= low; j--) {
      this.#remainder[j + 1] = this.#extendRemainder(included, j) + this.#extendRemainder(excluded, j + 1);
      this.#mean[j + 1] = this.#extendMean(included, j) + this.#extendMean(excluded, j + 1);
    }
  }

  /** E[e^S − 1] and E[e^S − 1 − S], given the count. */
  getMoments(count: number): { growth: number; remainder: number } {
    const mass = this.#mass[count + 1];
    return { growth: this.#growth[count + 1] / mass, remainder: this.#remainder[count + 1] / mass };
  }

  /** e^(S+x) − 1 is (e^S − 1) + e^S(e^x − 1), or (e^S − 1)e^x + (e^x − 1): whichever has no huge terms to cancel. */
  #selectGrowthTerms({ x, probability, factor }: Branch): [kept: number, source: Float64Array] {
    return x > 0 ? [probability, this.#power] : [factor, this.#mass];
  }

  #extendMean({ probability, x }: Branch, s: number): number {
    return probability * (this.#mean[s] + x * this.#mass[s]);
  }

  /** Chosen in the same way, among three forms. */
  #extendRemainder(branch: Branch, s: number): number {
    const { probability, x, factor, change, divergence } = branch;
    if (x > 1) return probability * this.#growth[s] + change * this.#power[s] - this.#extendMean(branch, s);
    const own = divergence * this.#mass[s];
    if (x > 0) return own + probability * this.#remainder[s] + change * this.#growth[s];
    return own + factor * this.#remainder[s] + change * this.#mean[s];
  }
}
