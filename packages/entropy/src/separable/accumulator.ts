// Sums over the outcomes of a step, each term to full relative accuracy: by the SIMD kernels, with a scalar fallback.
import {
  CompensatedSum,
  LinkStep,
  type RunningStepSums,
  type StepMoments,
  type StepSums,
} from "@gefkit/numerics";
import type { GeneratorStep } from "./generator.ts";
import { getGenerator, getLink, getMeasureWeight } from "./terms.ts";
import type { ThresholdSolution } from "./threshold.ts";

/** A smaller relative change in τ is within the error of the kernel's search. */
const MIN_THRESHOLD_CHANGE = 1e-12;

export interface IncrementSums extends StepSums {
  /** The estimated error of `divergence` that a user's f contributes. */
  readonly error: number;
}

export class IncrementAccumulator {
  readonly moments: StepMoments;
  readonly #solution: ThresholdSolution;
  readonly #d: Float64Array;
  readonly #kernel: LinkStep | undefined;
  readonly #step: GeneratorStep = { change: 0, divergence: 0 };

  constructor(solution: ThresholdSolution, d: Float64Array) {
    const { terms, root } = solution;
    const link = getLink(terms);
    this.#solution = solution;
    this.#d = d;
    this.#kernel =
      link && !root.massesAtJump
        ? new LinkStep(link, terms.measure, root, root.newtonCorrection, d)
        : undefined;
    this.moments = this.#kernel?.computeMoments(solution.maxScore) ?? computeMoments(solution, d);
  }

  /** Raises the lower bound `delta` toward the root, if the kernels can. The result has the absolute accuracy of τ. */
  refineDelta(delta: number): number {
    const { tau } = this.#solution;
    const raised = this.#kernel?.estimateThreshold(this.moments.maxScoreChange, tau + delta) ?? tau + delta;
    return raised - (tau + delta) > MIN_THRESHOLD_CHANGE * Math.abs(tau) ? raised - tau : delta;
  }

  /** Each derivative changes by (d − maxScoreChange)/scale − δ. */
  computeSums(delta: number): IncrementSums {
    const sums = {
      conjugateChange: new CompensatedSum(),
      divergence: new CompensatedSum(),
      excess: new CompensatedSum(),
      absoluteChange: 0,
      derivative: 0,
      error: 0,
    };
    const addTerm = (i: number, mass: number) => this.#addTerm(sums, delta, i, mass);
    if (this.#kernel) this.#kernel.accumulateSums(sums, this.moments.maxScoreChange, delta, addTerm);
    else for (const [i, mass] of this.#solution.masses.entries()) addTerm(i, mass);
    const { conjugateChange, divergence, excess, absoluteChange, derivative: rate, error } = sums;
    return {
      conjugateChange: conjugateChange.value,
      divergence: divergence.value,
      excess: excess.value,
      absoluteChange,
      derivative: rate,
      error,
    };
  }

  #addTerm(sums: RunningStepSums & { error: number }, delta: number, i: number, mass: number): void {
    const solution = this.#solution;
    const weight = getMeasureWeight(solution.terms, i);
    if (weight === 0) return;
    const generator = getGenerator(solution.terms, i);
    const step = this.#step;
    const { maxScoreChange } = this.moments;
    const { inverseScale: gain } = solution.root;
    const z = solution.getDerivative(i);
    const u = mass / weight;
    const e = (this.#d[i] - maxScoreChange) * gain - delta;
    generator.computeStep(z, u, e, step);
    let moved = z + e;
    let conjugateChange = u * e + step.divergence;
    if (!(Math.abs(step.change) <= u / 2)) {
      // After a long step z + e may have cancelled, and so may u·e against the divergence.
      moved = solution.getDerivativeAfterStep(i, this.#d[i], maxScoreChange, delta);
      const density = generator.invertDerivative(moved);
      const before = generator.conjugate(z, u);
      const after = density < Infinity ? generator.conjugate(moved, density) : Infinity;
      if (!(Math.abs(before) + Math.abs(after) > 2 * (Math.abs(u * e) + step.divergence))) {
        conjugateChange = after - before;
        step.change = density - u;
        step.divergence = Math.max(conjugateChange - u * e, 0);
      }
    }
    sums.conjugateChange.add(weight * conjugateChange);
    sums.divergence.add(weight * step.divergence);
    sums.excess.add(weight * step.change);
    sums.absoluteChange += weight * Math.abs(step.change);
    sums.derivative += weight * generator.computeRate(moved, u + step.change);
    if (generator.errors)
      sums.error += weight * generator.errors.estimateDivergenceError(u + step.change, u, step.change);
  }
}

function computeMoments(
  { terms, scores, maxScore, masses, rates }: ThresholdSolution,
  d: Float64Array,
): StepMoments {
  const moments = {
    mass: 1,
    derivative: 0,
    mean: 0,
    absoluteMean: 0,
    meanDerivative: 0,
    maxScoreChange: -Infinity,
  };
  for (let i = 0; i < d.length; i++) {
    moments.derivative += rates[i];
    moments.mean += masses[i] * d[i];
    moments.absoluteMean += masses[i] * Math.abs(d[i]);
    moments.meanDerivative += rates[i] * d[i];
    if (getMeasureWeight(terms, i) > 0)
      moments.maxScoreChange = Math.max(moments.maxScoreChange, scores[i] - maxScore + d[i]);
  }
  return moments;
}
