import { type EntropyOracle, getSoftmaxScale, type Optimum } from "@gefkit/entropy";
import type { DenseMatrix } from "@gefkit/numerics";
import type { CumulantEvaluation } from "../cumulant.ts";
import { requireFiniteResult } from "./overflow.ts";
import { type Scores, type Statistic, TableStatistic } from "./statistic.ts";

/** Evaluates C(θ) = F*(Φθ) lazily, except that an invalid θ throws here. */
export function evaluateCumulant(
  engine: EntropyOracle,
  statistic: Statistic,
  theta: Float64Array,
): FiniteEvaluation {
  const scale = getSoftmaxScale(engine.terms);
  if (scale && statistic instanceof TableStatistic && statistic.hasSafeScores(theta))
    return new SoftmaxEvaluation(engine, statistic, theta.slice(), scale);
  const scores = statistic.computeScores(theta);
  // An entropy without closed forms may throw on these scores.
  const optimum = engine.increment ? undefined : engine.maximize(scores.scores, scores.extent);
  return new FiniteEvaluation(engine, statistic, () => scores, optimum);
}

export class FiniteEvaluation implements CumulantEvaluation {
  readonly #engine: EntropyOracle;
  readonly #statistic: Statistic;
  readonly #computeScores: () => Scores;
  #cachedScores: Scores | undefined;
  #optimum: Optimum | undefined;

  constructor(engine: EntropyOracle, statistic: Statistic, computeScores: () => Scores, optimum?: Optimum) {
    this.#engine = engine;
    this.#statistic = statistic;
    this.#computeScores = computeScores;
    this.#optimum = optimum;
  }

  /** The entropy's optimum at Φθ, less a constant. */
  get optimum(): Optimum {
    this.#optimum ??= this.#engine.maximize(this.#scores.scores, this.#scores.extent);
    return this.#optimum;
  }

  get value(): number {
    return requireFiniteResult("The cumulant", this.#scores.offset + this.optimum.conjugate);
  }

  computeGradient(): Float64Array {
    return this.#statistic.computeMean(this.optimum.distribution);
  }

  computeHessian(): DenseMatrix {
    const hessian = this.#statistic.transformCurvature(this.optimum.computeHessian());
    // Without a table no products are formed, and an infinite entry marks a kink.
    if (this.#statistic.table) for (const entry of hessian.data) requireFiniteResult("The Hessian", entry);
    return hessian;
  }

  computeIncrement(step: Float64Array): number {
    const { scores, offset } = this.#statistic.computeScores(step);
    const increment = this.#engine.increment?.(this.#scores.scores, scores) ?? this.optimum.increment(scores);
    return requireFiniteResult("The increment", offset + increment);
  }

  computeDivergence(step: Float64Array): number {
    return requireFiniteResult(
      "The divergence",
      this.optimum.divergence(this.#statistic.computeScores(step).scores),
    );
  }

  get #scores(): Scores {
    this.#cachedScores ??= this.#computeScores();
    return this.#cachedScores;
  }
}

/** Under shannon, a mean or an increment takes one pass over the table, and no vector of scores. */
class SoftmaxEvaluation extends FiniteEvaluation {
  readonly #statistic: TableStatistic;
  readonly #theta: Float64Array;
  readonly #scale: number;
  #mean: Float64Array | undefined;

  constructor(engine: EntropyOracle, statistic: TableStatistic, theta: Float64Array, scale: number) {
    super(engine, statistic, () => statistic.computeScores(theta));
    this.#statistic = statistic;
    this.#theta = theta;
    this.#scale = scale;
  }

  override computeGradient(): Float64Array {
    this.#mean ??= this.#statistic.computeSoftmaxMean(this.#theta, this.#scale) ?? super.computeGradient();
    return this.#mean.slice();
  }

  override computeIncrement(step: Float64Array): number {
    return (
      this.#statistic.computeSoftmaxIncrement(this.#theta, this.#scale, step) ?? super.computeIncrement(step)
    );
  }
}
