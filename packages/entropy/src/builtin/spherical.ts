import {
  addScaled,
  assertWithinLimit,
  CompensatedSum,
  computeEntmax,
  computeEntmaxIncrement,
  createMatrix,
  type DenseMatrix,
  multiplyInPlace,
  scaleVector,
  sum,
  sumWeighted,
  validateOptions,
} from "@gefkit/numerics";
import { createSimplex } from "@gefkit/optimization";
import type { Entropy, EntropyOptions } from "../entropy.ts";
import { createEntropy } from "../facade.ts";
import { validateEntropyOptions } from "../options.ts";
import type { ConjugateHessian, EntropyOracle, Optimum } from "../oracle.ts";
import { PowerGenerator } from "../separable/power.ts";
import { computeConjugateStep } from "../separable/step.ts";
import type { SeparableTerms } from "../separable/terms.ts";
import { ThresholdSolution } from "../separable/threshold.ts";

const MAX_UNCOMPENSATED_LENGTH = 1024;

/**
 * F(p) = b‖p‖₂, the entropy of the spherical scoring rule. It is sparse, and takes no measure or bounds.
 *
 * @example spherical().argmax([0.8, 0.6, -1]) // [4/7, 3/7, 0]
 */
export function spherical(options: Pick<EntropyOptions, "scale"> = {}): Entropy {
  const { scale } = validateEntropyOptions("spherical", validateOptions("spherical", options, ["scale"]));
  // F*(q) is the λ with Σ ((q − λ)₊/b)² = 1, which is the threshold equation of α = 3/2.
  const squares: SeparableTerms = {
    scale: scale / 2,
    measure: undefined,
    generator: new PowerGenerator(1.5, (u) => u ** 1.5 / 0.75, 2, [0, Infinity]),
  };
  const oracle: EntropyOracle = {
    size: undefined,
    getDomain: createSimplex,
    value: (p) => scale * computeNorm(p),
    gradient: (p) => scaleVector(scale / computeNorm(p), p),
    hessian: (p) => computeHessian(scale, p),
    divergence: (p, r) => scale * computeDivergence(p, r),
    maximize: (q, scoreRange) => new SphericalOptimum(new ThresholdSolution(squares, q, scoreRange)),
    argmax(q, maxScore) {
      const p = computeEntmax(0.5, squares.scale, q, maxScore, true);
      // The kernel normalizes by an uncompensated sum, whose error grows over thousands of equal terms.
      if (p && p.length > MAX_UNCOMPENSATED_LENGTH) multiplyInPlace(p, 1 / sum(p));
      return p ?? oracle.maximize(q).distribution;
    },
    increment: (q, d) => computeEntmaxIncrement(0.5, squares.scale, q, d, true),
    getShape: () => ({ steep: false, strictlyConvex: true, smooth: true, proved: true }),
    createFaceMinimizer: () => (outcomes) => scale / Math.sqrt(outcomes.length),
    getRegretConstants: (size) => ({
      stability: (4 * (size - 1)) / scale,
      tight: true,
      inverseCurvature: Infinity,
    }),
  };
  return createEntropy("spherical", oracle, { formula: "b‖p‖₂", scale });
}

const computeNorm = (p: Float64Array) => Math.sqrt(sumWeighted(p, p));

function computeHessian(scale: number, p: Float64Array): DenseMatrix {
  const n = p.length;
  assertWithinLimit("cells", "The Hessian", n * n);
  const table = createMatrix(n, n);
  const length = computeNorm(p);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++)
      table.data[i * n + j] = (scale * (Number(i === j) - (p[i] * p[j]) / length ** 2)) / length;
  }
  return table;
}

/** ‖p‖ − p·r/‖r‖, computed from the component of p − r orthogonal to r to avoid cancellation. */
function computeDivergence(p: Float64Array, r: Float64Array): number {
  const gap = addScaled(p, -1, r);
  const orthogonal = addScaled(gap, -sumWeighted(gap, r) / sumWeighted(r, r), r);
  return sumWeighted(orthogonal, orthogonal) / (computeNorm(p) + sumWeighted(p, r) / computeNorm(r));
}

/** With the unit vector x = (q − λ)₊/b, the threshold solution's masses are x² and its rates are x. */
class SphericalOptimum implements Optimum {
  readonly #solution: ThresholdSolution;
  #distribution: Float64Array | undefined;

  constructor(solution: ThresholdSolution) {
    this.#solution = solution;
  }

  get distribution(): Float64Array {
    if (!this.#distribution) {
      const { rates, root } = this.#solution;
      for (let i = 0; i < rates.length; i++) if (rates[i] > 0) rates[i] /= root.rate;
      this.#distribution = rates;
    }
    return this.#distribution;
  }

  get conjugate(): number {
    const { maxScore, terms, tau, root } = this.#solution;
    return maxScore + terms.scale * (tau - root.newtonCorrection);
  }

  get threshold(): number {
    return this.conjugate;
  }

  get centredScores(): Float64Array {
    return this.#solution.scores.map((_, i) => this.#solution.terms.scale * this.#solution.getDerivative(i));
  }

  computeMultipliers(): Float64Array {
    return this.centredScores.map((score) => Math.max(-score, 0));
  }

  computeHessian(): ConjugateHessian {
    const weight = 1 / (2 * this.#solution.terms.scale * this.#solution.root.rate);
    return { weights: this.distribution.map((mass) => (mass > 0 ? weight : 0)), pivot: this.distribution };
  }

  increment(d: Float64Array): number {
    const { maxScoreChange, delta } = computeConjugateStep(this.#solution, d);
    return maxScoreChange + this.#solution.terms.scale * delta;
  }

  /** b(‖Δx‖²/2 + Σ x_i · (final distance of outcome i below the threshold))/Σx, in which nothing cancels. */
  divergence(d: Float64Array): number {
    const solution = this.#solution;
    const { maxScoreChange, delta, end } = computeConjugateStep(solution, d);
    const { inverseScale: gain, rate } = solution.root;
    const total = new CompensatedSum();
    for (let i = 0; i < d.length; i++) {
      const x = Math.max(solution.getDerivative(i), 0) / 2;
      const e = end ? end.getDerivative(i) / 2 - x : ((d[i] - maxScoreChange) * gain - delta) / 2;
      const moved =
        x > 0 || end ? x + e : solution.getDerivativeAfterStep(i, d[i], maxScoreChange, delta) / 2;
      const change = moved <= 0 ? -x : x > 0 ? e : moved;
      total.add(change ** 2 / 2 + (x > 0 && moved < 0 ? -x * moved : 0));
    }
    return (2 * total.value) / (gain * rate);
  }
}
