// The probability that independent Bernoulli variables sum to exactly k, by the trapezoid rule on the characteristic function of
// their count. With M nodes on the circle, the rule errs only by the probabilities of k ± M, k ± 2M, …; and the function
// falls off as exp(−variance·(1 − cos t)), so some twenty of the nodes give full accuracy, however large k is.
import { CompensatedSum } from "@gefkit/numerics";

/** Below this variance the lattice is as fast, and a count next to k may be too rare for a sum with signs. */
const MIN_VARIANCE = 25;
/** Terms below e^-40 are dropped. */
const LOG_TRUNCATION = 40;
/** A step longer than this might make an underflowed probability significant. */
const MAX_STEP = 30;

interface CountMoments {
  /** The mean of the count, less k. */
  readonly excess: number;
  readonly variance: number;
}

/** The node ω = e^(it), as ω − 1, and its weight: ω^-k times a constant. */
interface Node {
  readonly re: number;
  readonly im: number;
  readonly weightRe: number;
  readonly weightIm: number;
}

/**
 * Each item is seen from its rarer side, which adds `sign` to the count. Its factor is then 1 + rare·(ω^sign − 1),
 * and all the small terms have full relative accuracy. Every method takes O(n).
 */
export class Contour {
  readonly #rare: Float64Array;
  readonly #signs: Float64Array;
  /** The count at which k items are included. */
  readonly #target: number;
  readonly #moments: CountMoments;

  /** Undefined if the count varies too little. The log odds should expect about k items. */
  static create(scores: Float64Array, k: number): Contour | undefined {
    const contour = new Contour(scores, k);
    return isWellSpread(contour.#moments) ? contour : undefined;
  }

  private constructor(scores: Float64Array, k: number) {
    this.#rare = new Float64Array(scores.length);
    this.#signs = new Float64Array(scores.length);
    let [target, mean, variance] = [k, 0, 0];
    for (let i = 0; i < scores.length; i++) {
      const odds = Math.exp(-Math.abs(scores[i]));
      const rare = odds / (1 + odds);
      this.#rare[i] = rare;
      this.#signs[i] = scores[i] > 0 ? -1 : 1;
      if (scores[i] > 0) target--;
      mean += this.#signs[i] * rare;
      variance += rare * (1 - rare);
    }
    this.#target = target;
    this.#moments = { excess: mean - target, variance };
  }

  /** For each item, the probability that the others bring the count to k if it is included, and if excluded, times a constant. */
  computeCompletions(): { ifIncluded: Float64Array; ifExcluded: Float64Array } {
    const [rare, signs] = [this.#rare, this.#signs];
    const [ifIncluded, ifExcluded] = [new Float64Array(rare.length), new Float64Array(rare.length)];
    const noChanges = new Float64Array(rare.length);
    for (const node of this.#createNodes(this.#moments)) {
      const { re, im } = node;
      const whole = this.#evaluateProduct(node, noChanges);
      for (let i = 0; i < rare.length; i++) {
        // The item's own factor a + ib is divided out. Its rarer side then multiplies by ω^sign.
        const turn = signs[i] * im;
        const a = 1 + rare[i] * re;
        const b = rare[i] * turn;
        const inverse = 1 / (a * a + b * b);
        const othersRe = (whole.re * a + whole.im * b) * inverse;
        const othersIm = (whole.im * a - whole.re * b) * inverse;
        const ifRare = othersRe + (othersRe * re - othersIm * turn);
        ifIncluded[i] += signs[i] > 0 ? ifRare : othersRe;
        ifExcluded[i] += signs[i] > 0 ? othersRe : ifRare;
      }
    }
    return { ifIncluded, ifExcluded };
  }

  /**
   * log E e^S given a count of k, where S adds the step of each included item. It is the same for the unconditioned items, plus the log of
   * how much likelier a count of k has become. Undefined if the step is long, or leaves the count too little variance.
   */
  increment(step: Float64Array): number | undefined {
    const changes = new Float64Array(step.length);
    // What is taken off every item's step is paid k times for certain, and brings the count's mean back to k.
    for (let common = 0, attempt = 0; attempt < 6; attempt++) {
      const tilted = this.#applyTilt(step, common, changes);
      if (!tilted) return undefined;
      if (!isWellSpread(tilted)) {
        common += tilted.excess / Math.max(tilted.variance, Math.abs(tilted.excess));
        continue;
      }
      let [probability, change] = [0, 0];
      for (const node of this.#createNodes(tilted)) {
        const product = this.#evaluateProduct(node, changes);
        probability += product.re;
        change += product.change;
      }
      return tilted.logGrowth + this.#target * common + Math.log1p(change / probability);
    }
    return undefined;
  }

  /** Writes the change in each rare side's probability. `rise` is the increment of the unconditioned items. */
  #applyTilt(
    step: Float64Array,
    common: number,
    changes: Float64Array,
  ): (CountMoments & { logGrowth: number }) | undefined {
    const [rare, signs] = [this.#rare, this.#signs];
    const logGrowth = new CompensatedSum();
    let [excess, variance] = [this.#moments.excess, 0];
    for (let i = 0; i < step.length; i++) {
      const x = step[i] - common;
      if (Math.abs(x) > MAX_STEP) return undefined;
      const growth = x && rare[i] * Math.expm1(signs[i] * x);
      if (signs[i] < 0) logGrowth.add(step[i]);
      if (growth !== 0) logGrowth.add(Math.log1p(growth));
      changes[i] = (growth * (1 - rare[i])) / (1 + growth);
      const moved = rare[i] + changes[i];
      excess += signs[i] * changes[i];
      variance += moved * (1 - moved);
    }
    return { excess, variance, logGrowth: logGrowth.value };
  }

  /** The nodes that serve both for the current items and for others. Those below the axis mirror those above. */
  #createNodes(other: CountMoments): Node[] {
    const allMoments = [this.#moments, other];
    // Bernstein's inequality.
    const boundTail = ({ excess, variance }: CountMoments) =>
      Math.abs(excess) +
      LOG_TRUNCATION / 3 +
      Math.sqrt(LOG_TRUNCATION ** 2 / 9 + 2 * LOG_TRUNCATION * variance);
    const count = Math.ceil(Math.max(...allMoments.map(boundTail)));
    const last = Math.acos(1 - LOG_TRUNCATION / Math.min(...allMoments.map(({ variance }) => variance)));
    const angle = (2 * Math.PI) / count;
    return Array.from({ length: Math.ceil(last / angle) }, (_, m) => {
      const [phase, multiplicity] = [-angle * ((m * this.#target) % count), m === 0 ? 1 : 2];
      return {
        re: -2 * Math.sin((m * angle) / 2) ** 2,
        im: Math.sin(m * angle),
        weightRe: multiplicity * Math.cos(phase),
        weightIm: multiplicity * Math.sin(phase),
      };
    });
  }

  /** The node's weight times every factor, and the real part of what `changes` add to that, by its own recurrence. */
  #evaluateProduct({ re, im, weightRe, weightIm }: Node, changes: Float64Array) {
    const [rare, signs] = [this.#rare, this.#signs];
    let wholeRe = weightRe;
    let wholeIm = weightIm;
    let addedRe = 0;
    let addedIm = 0;
    for (let i = 0; i < rare.length; i++) {
      const turn = signs[i] * im;
      const moved = rare[i] + changes[i];
      const pullRe = moved * addedRe + changes[i] * wholeRe;
      const pullIm = moved * addedIm + changes[i] * wholeIm;
      addedRe += pullRe * re - pullIm * turn;
      addedIm += pullRe * turn + pullIm * re;
      const a = rare[i] * re;
      const b = rare[i] * turn;
      const nextRe = wholeRe + (wholeRe * a - wholeIm * b);
      wholeIm += wholeRe * b + wholeIm * a;
      wholeRe = nextRe;
    }
    return { re: wholeRe, im: wholeIm, change: addedRe };
  }
}

/** Whether k is among the likelier of many likely counts. */
function isWellSpread({ excess, variance }: CountMoments): boolean {
  return variance >= MIN_VARIANCE && excess ** 2 <= 2 * variance;
}
