// The sums from which the increment of a power entropy's conjugate over a step d is assembled without cancellation.
import type { CompensatedSum } from "../vector.ts";
import { applyLinkToChunk, canSearchThreshold, type PowerLink, type ShiftedScores, setLink } from "./link.ts";
import { address, CHUNK_LENGTH, copyToWorkspace, heap, kernels, SUMS } from "./workspace.ts";

const THRESHOLD_GUESS_TOLERANCE = 1e-13;

export interface SteppedLink extends PowerLink {
  /** The z at which the density reaches `lower` and `upper`. */
  readonly lowSlope: number;
  readonly highSlope: number;
  /** The series of divergence/(u·e·r) in r = e/u^a, exact within `seriesRadius`. Its length is a multiple of 4. */
  readonly series: Float64Array;
  readonly seriesRadius: number;
}

/** First-order sums of a step d, at masses p with derivatives w. */
export interface StepMoments {
  /** Σ p. */
  mass: number;
  /** Σ w. */
  derivative: number;
  /** Σ p·d. */
  mean: number;
  /** Σ p·|d|. */
  absoluteMean: number;
  /** Σ w·d. */
  meanDerivative: number;
  /** The change in the maximum score. */
  maxScoreChange: number;
}

/** Sums over the outcomes, when each z changes by e = (d − maxScoreChange)·inverseScale − δ. */
export interface StepSums {
  /** Of the change in ν·f*. */
  conjugateChange: number;
  /** Of that change minus p·e. */
  divergence: number;
  /** Of the change in mass, and of its absolute value. */
  excess: number;
  absoluteChange: number;
  /** Of the mass derivatives after the step. */
  derivative: number;
}

/** Accumulators for `StepSums`. A million similar terms would lose five digits without compensation. */
export interface RunningStepSums {
  absoluteChange: number;
  derivative: number;
  readonly conjugateChange: CompensatedSum;
  readonly divergence: CompensatedSum;
  readonly excess: CompensatedSum;
}

/**
 * Kernel passes for one step from one point. A single chunk stays in the workspace between passes, so no other kernel
 * may run while this is in use.
 */
export class LinkStep {
  readonly #link: SteppedLink;
  readonly #measure: Float64Array | undefined;
  readonly #point: ShiftedScores;
  readonly #correction: number;
  readonly #d: Float64Array;
  readonly #isSearchable: boolean;

  constructor(
    link: SteppedLink,
    measure: Float64Array | undefined,
    point: ShiftedScores,
    correction: number,
    d: Float64Array,
  ) {
    this.#link = link;
    this.#measure = measure;
    this.#point = point;
    this.#correction = correction;
    this.#d = d;
    this.#isSearchable = canSearchThreshold(link, measure, d.length);
    setLink(link, point.reference, point.inverseScale, point.tau);
    copyToWorkspace(address.theta, link.series);
  }

  /** Must be called first. */
  computeMoments(maxScore: number): StepMoments {
    const moments: StepMoments = {
      mass: 0,
      derivative: 0,
      mean: 0,
      absoluteMean: 0,
      meanDerivative: 0,
      maxScoreChange: -Infinity,
    };
    for (let start = 0; start < this.#d.length; start += CHUNK_LENGTH) {
      const count = this.#loadChunk(start);
      moments.mass += heap[SUMS];
      moments.derivative += heap[SUMS + 1];
      const measure = this.#measure ? address.measure : 0;
      const { scores, steps, masses, derivatives, sums } = address;
      const shifted = address.shifted + (this.#isSearchable ? 8 * start : 0);
      kernels.sumStepMoments(scores, measure, steps, count, maxScore, masses, derivatives, shifted, sums);
      moments.mean += heap[SUMS];
      moments.absoluteMean += heap[SUMS + 1];
      moments.meanDerivative += heap[SUMS + 2];
      moments.maxScoreChange = Math.max(moments.maxScoreChange, heap[SUMS + 3]);
    }
    return moments;
  }

  /** Estimates τ after the step, relative to the new maximum score, from a lower bound `start`. Call at most once. */
  estimateThreshold(maxChange: number, start: number): number {
    if (!this.#isSearchable) return start;
    const { shifted, work, sums } = address;
    const { length } = this.#d;
    return kernels.searchThreshold(
      shifted,
      length,
      maxChange,
      start,
      THRESHOLD_GUESS_TOLERANCE,
      false,
      work,
      sums,
    );
  }

  /** Adds to `sums`. Outcomes that move far, or onto or off a bound, are passed to `addFallbackTerm`. */
  accumulateSums(
    sums: RunningStepSums,
    maxChange: number,
    delta: number,
    addFallbackTerm: (i: number, mass: number) => void,
  ): void {
    const { lowSlope, highSlope, series, seriesRadius } = this.#link;
    const { length } = this.#d;
    for (let start = 0; start < length; start += CHUNK_LENGTH) {
      const count = length > CHUNK_LENGTH ? this.#loadChunk(start) : length;
      const fallbackCount = kernels.sumStep(
        address.scores,
        address.steps,
        count,
        maxChange,
        delta,
        lowSlope,
        highSlope,
        address.theta,
        series.length >> 2,
        seriesRadius,
        address.masses,
        address.derivatives,
        address.temporary,
        address.fallback,
        address.sums,
      );
      sums.conjugateChange.add(heap[SUMS] + heap[SUMS + 1]);
      sums.divergence.add(heap[SUMS + 1]);
      sums.excess.add(heap[SUMS + 2]);
      sums.absoluteChange += heap[SUMS + 3];
      sums.derivative += heap[SUMS + 4];
      for (let s = 0; s < fallbackCount; s++) {
        const i = heap[(address.fallback >> 3) + s] | 0;
        addFallbackTerm(start + i, heap[(address.masses >> 3) + i]);
      }
    }
  }

  #loadChunk(start: number): number {
    const count = Math.min(CHUNK_LENGTH, this.#d.length - start);
    copyToWorkspace(address.scores, this.#point.scores, start, count);
    copyToWorkspace(address.steps, this.#d, start, count);
    heap[(address.steps >> 3) + count] = 0;
    applyLinkToChunk(this.#measure, start, count, this.#correction);
    return count;
  }
}
