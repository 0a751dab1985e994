import {
  CompensatedSum,
  computeExtent,
  createInputError,
  type Extent,
  scaleVector,
  sum,
} from "@gefkit/numerics";
import { assertAccurate, type ErrorCheck } from "../accuracy.ts";
import { SeparableHessian } from "../curvature.ts";
import type { ConjugateHessian, Optimum } from "../oracle.ts";
import { assertGradientAccuracy, assertRateAccuracy, isApproximate } from "./accuracy.ts";
import { isSparse, screenSupport } from "./sparse.ts";
import { computeConjugateStep } from "./step.ts";
import { getGenerator, getMeasureWeight, type SeparableTerms } from "./terms.ts";
import { ThresholdSolution } from "./threshold.ts";

/** Below this, the reciprocal of the total rate may overflow. */
const MIN_TOTAL_RATE = 1e-300;

/** F*(q) = min over λ of λ + b Σ ν_i f*((q_i − λ)/b). */
export class SeparableOptimum implements Optimum {
  protected readonly terms: SeparableTerms;
  protected readonly solution: ThresholdSolution;

  constructor(terms: SeparableTerms, q: Float64Array, scoreRange?: Extent) {
    this.terms = terms;
    this.solution = new ThresholdSolution(terms, q, scoreRange);
  }

  get distribution(): Float64Array {
    return this.solution.masses;
  }

  get threshold(): number {
    const { terms, solution } = this;
    if (isApproximate(terms)) assertGradientAccuracy(terms, solution.masses);
    return solution.maxScore + terms.scale * (solution.tau - getGenerator(terms, 0).offset);
  }

  get conjugate(): number {
    const { terms, solution } = this;
    const shared = "lower" in terms.generator ? terms.generator : undefined;
    const isZeroAtZero = shared?.link !== undefined && shared.value(0) === 0;
    const candidates =
      isZeroAtZero && isSparse(terms) ? screenSupport(terms, solution.scores, solution.maxScore) : undefined;
    if (candidates) return new SeparableOptimum(terms, candidates.scores).conjugate;

    const { maxScore, tau, masses } = solution;
    const { scores, reference: anchor, inverseScale: gain, tau: from } = solution.root;
    const total = new CompensatedSum();
    total.add(tau);
    total.add(-getGenerator(terms, 0).offset);
    for (let i = 0; i < masses.length; i++) {
      const weight = getMeasureWeight(terms, i);
      if (weight === 0 || (isZeroAtZero && masses[i] === 0)) continue;
      const generator = shared ?? getGenerator(terms, i);
      const z = (scores[i] - anchor) * gain - from;
      if (z > -Infinity) total.add(generator.conjugate(z, masses[i] / weight, weight));
      else total.add(generator.lower > 0 ? -Infinity : -weight * generator.value(0));
    }
    return maxScore + terms.scale * total.value;
  }

  get centredScores(): Float64Array {
    const { terms, solution } = this;
    const { offset } = getGenerator(terms, 0);
    const centred = new Float64Array(solution.scores.length);
    for (let i = 0; i < centred.length; i++) {
      centred[i] =
        terms.scale * (solution.getDerivative(i) + (getGenerator(terms, i).offset - offset)) +
        (terms.tilt?.[i] ?? 0);
    }
    return centred;
  }

  computeMultipliers(): Float64Array {
    const { terms, solution } = this;
    const { masses } = solution;
    const shared = "lower" in terms.generator ? terms.generator : undefined;
    const multipliers = new Float64Array(masses.length);
    for (let i = 0; i < masses.length; i++) {
      const generator = shared ?? getGenerator(terms, i);
      const weight = getMeasureWeight(terms, i);
      // The mass is fixed at 0 by both bounds, so the multiplier is not unique.
      if (weight === 0) continue;
      if (masses[i] <= weight * generator.lower)
        multipliers[i] =
          terms.scale *
          (Math.max(generator.computeDerivative(generator.lower) - solution.getDerivative(i), 0) || 0);
      else if (masses[i] >= weight * generator.upper)
        multipliers[i] =
          terms.scale *
          (Math.min(generator.computeDerivative(generator.upper) - solution.getDerivative(i), 0) || 0);
    }
    return multipliers;
  }

  protected get rates(): Float64Array {
    return this.solution.rates;
  }

  computeHessian(check: ErrorCheck = "entries"): ConjugateHessian {
    if (check !== "none") assertRateAccuracy(this.solution);
    const { rates } = this;
    const { scale } = this.terms;
    const { total } = computeExtent(rates);
    if (total > MIN_TOTAL_RATE && total < Infinity) return new SeparableHessian(rates, scale);
    const weights = scaleVector(1 / scale, rates);
    // An outcome on a linear piece of f absorbs any mass that the others lose.
    const fractions = total < Infinity ? rates : rates.map((rate) => Number(rate === Infinity));
    const shareTotal = sum(fractions);
    if (total === Infinity && shareTotal === 1) weights[fractions.indexOf(1)] = 0;
    return { weights, pivot: fractions.map((fraction) => (fraction > 0 ? fraction / shareTotal : 0)) };
  }

  increment(d: Float64Array): number {
    const { increment, error, tradedValue } = computeConjugateStep(this.solution, d);
    assertAccurate("The increment", error, Math.abs(increment) + tradedValue);
    return requireFinite(increment);
  }

  divergence(d: Float64Array): number {
    const { divergence, error } = computeConjugateStep(this.solution, d);
    assertAccurate("The divergence of the conjugate", error, divergence);
    return requireFinite(divergence);
  }
}

/** A finite step has a finite increment and divergence, unless d/scale overflows. */
function requireFinite(result: number): number {
  if (Number.isFinite(result)) return result;
  throw createInputError(
    "The step overflows: its entries, divided by the scale, must differ by less than 1e308.",
  );
}
