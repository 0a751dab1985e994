import {
  CompensatedSum,
  computeLogSumExpIncrement,
  computePartitionFunction,
  computeSoftmax,
  computeSoftmaxIncrement,
  createInputError,
  findArgmax,
  invertLink,
} from "@gefkit/numerics";
import { createAffineOracle } from "../combinators/affine.ts";
import type { Entropy, EntropyOptions } from "../entropy.ts";
import { createEntropy } from "../facade.ts";
import { type ValidatedOptions, validateEntropyOptions } from "../options.ts";
import type { EntropyOracle } from "../oracle.ts";
import { SeparableOptimum } from "../separable/optimum.ts";
import { getMeasureWeight, getUnboundedLink } from "../separable/terms.ts";
import { createPowerOracle } from "./power-oracle.ts";

/** Up to this ν, the density p/ν underflows only for masses below 1e-288. */
const MAX_WEIGHT = 2 ** 64;

/**
 * F(p) = b Σ p_i log(p_i/ν_i). Its argmax is the softmax, its families are the classical exponential
 * families, its divergence is b times the Kullback–Leibler divergence and its market is the LMSR.
 *
 * @example shannon().argmax([0, Math.log(3)]) // [0.25, 0.75]
 */
export function shannon(options: EntropyOptions = {}): Entropy {
  const validated = validateEntropyOptions("shannon", options);
  const { scale, measure } = validated;
  return createEntropy("shannon", createShannonOracle(validated), {
    formula: "b Σ p log(p/ν)",
    scale,
    measure,
  });
}

/** Any factor of ν beyond `MAX_WEIGHT` becomes a tilt, since p log(p/cν) = p log(p/ν) − p log c. */
export function createShannonOracle(options: ValidatedOptions): EntropyOracle {
  const { scale, measure, bounds } = options;
  const index = measure?.findIndex((weight) => weight > MAX_WEIGHT) ?? -1;
  // A positive lower bound keeps the densities from underflowing.
  if (!measure || index < 0 || bounds[0] > 0) return createUntiltedOracle(options);
  const capped = measure.map((weight) => Math.min(weight, MAX_WEIGHT));
  const tilt = measure.map((weight) => (weight > MAX_WEIGHT ? -scale * Math.log(weight / MAX_WEIGHT) : 0));
  if (bounds[1] * MAX_WEIGHT >= 1 && tilt.every(Number.isFinite))
    return createAffineOracle(createUntiltedOracle({ ...options, measure: capped }), 1, tilt);
  throw createInputError(
    `measure[${index}] is ${measure[index]}, too large for scale ${scale} and bounds [${bounds.join(", ")}]; normalize it to sum to 1.`,
  );
}

function createUntiltedOracle(options: ValidatedOptions): EntropyOracle {
  const sumValues = (p: Float64Array) => invertLink({ exponent: 0, origin: 1 }, p);
  const oracle = createPowerOracle(
    { alpha: 1, f: (u) => (u === 0 ? 0 : u * Math.log(u)), sumValues, derivativeAtOne: 1 },
    options,
  );
  const { terms } = oracle;
  if (!terms || !getUnboundedLink(terms)) return oracle;
  return {
    ...oracle,
    maximize: (q, scoreRange) => new LogSumExp(terms, q, scoreRange),
    argmax: options.measure ? undefined : (q, maxScore) => computeSoftmax(q, maxScore, options.scale),
    increment: options.measure ? undefined : (q, d) => computeSoftmaxIncrement(q, options.scale, d),
  };
}

class LogSumExp extends SeparableOptimum {
  #softmax: Float64Array | undefined;

  override get distribution(): Float64Array {
    const { terms, solution } = this;
    if (terms.measure) return solution.masses;
    this.#softmax ??= computeSoftmax(solution.scores, solution.maxScore, terms.scale);
    return this.#softmax;
  }

  protected override get rates(): Float64Array {
    return this.distribution;
  }

  /** Log-sum-exp. If one outcome i dominates, it is q_i − b log(p_i/ν_i), with log1p so that small masses count. */
  override get conjugate(): number {
    const { scores, maxScore } = this.solution;
    const { scale, measure } = this.terms;
    const totalMeasure = measure ? 0 : computePartitionFunction(scores, maxScore, scale);
    if (totalMeasure >= 2) return maxScore + scale * Math.log(totalMeasure);

    const masses = this.distribution;
    const argmaxIndex = findArgmax(masses);
    const rest = new CompensatedSum();
    for (let i = 0; i < masses.length; i++) if (i !== argmaxIndex) rest.add(masses[i]);
    const logPartition =
      Math.log(getMeasureWeight(this.terms, argmaxIndex)) + Math.log1p(rest.value / masses[argmaxIndex]);
    return scores[argmaxIndex] + scale * logPartition;
  }

  override increment(d: Float64Array): number {
    const { scale, measure } = this.terms;
    const { scores, maxScore, initialTau } = this.solution;
    const slopes = { scores, reference: maxScore, inverseScale: 1 / scale, tau: initialTau };
    return computeLogSumExpIncrement(slopes, measure, scale, d) ?? super.increment(d);
  }
}
