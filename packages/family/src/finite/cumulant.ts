import type { EntropyOracle } from "@gefkit/entropy";
import { type Axis, addScaled, createInputError, dot } from "@gefkit/numerics";
import { maximizeLinear } from "@gefkit/optimization";
import type { ConjugateEvaluation, Cumulant } from "../cumulant.ts";
import { fitComplete } from "../fit/complete.ts";
import type { FitSolution } from "../fit/problem.ts";
import { fitTable } from "../fit/table.ts";
import { evaluateCumulant, type FiniteEvaluation } from "./evaluation.ts";
import type { Outcomes } from "./outcomes.ts";
import { canBeInfiniteAt, requireFiniteResult } from "./overflow.ts";
import type { Statistic } from "./statistic.ts";
import { computeMaxExcess } from "./worst-case.ts";

/** C(θ) = F*(Φθ) over finitely many outcomes. */
export class FiniteCumulant<Outcome = unknown> implements Cumulant {
  readonly engine: EntropyOracle;
  readonly statistic: Statistic;
  readonly outcomes: Outcomes<Outcome>;
  readonly axis: Axis;

  constructor(engine: EntropyOracle, statistic: Statistic, outcomes: Outcomes<Outcome>, axis: Axis) {
    this.engine = engine;
    this.statistic = statistic;
    this.outcomes = outcomes;
    this.axis = axis;
  }

  evaluateAt(theta: Float64Array): FiniteEvaluation {
    return evaluateCumulant(this.engine, this.statistic, theta);
  }

  fit(target: Float64Array, slack?: Float64Array): FitSolution {
    const { engine, axis } = this;
    const { table } = this.statistic;
    return table
      ? fitTable({ engine, table, target, slack }, axis)
      : fitComplete({ engine, target, slack }, axis);
  }

  evaluateConjugate(mean: Float64Array): ConjugateEvaluation {
    const { distribution, theta, location, mean: attainedMean } = this.fit(mean);
    const value = this.engine.value(distribution);
    if (value === Infinity && location === "boundary" && canBeInfiniteAt(this.engine, distribution))
      return { value, theta, location };
    // θ = ∇G, so this removes the effect of the fit's moment residual to first order.
    const correction = theta ? dot(theta, addScaled(mean, -1, attainedMean)) : 0;
    return { value: requireFiniteResult("The generator", value + correction), theta, location };
  }

  computeSupport(direction: Float64Array): number {
    const { scores, offset } = this.statistic.computeScores(direction);
    const maximum = maximizeLinear(scores, this.engine.getDomain(scores.length));
    if (maximum) return maximum.value + offset;
    throw createInputError("The entropy's bounds and constraints leave no distribution; widen them.");
  }

  getPayoff(name: string, outcome: unknown): Float64Array {
    return this.statistic.getRow(this.outcomes.findIndex(name, outcome));
  }

  computeWorstCaseLoss(theta: Float64Array): number {
    // Centred scores avoid cancellation when θ is large.
    const scores = this.evaluateAt(theta).optimum.centredScores;
    const excess = computeMaxExcess(this.engine, this.statistic.table, scores);
    if (excess === Infinity) return excess;
    const loss = excess + this.engine.maximize(scores).conjugate;
    return Math.max(requireFiniteResult("The worst-case loss", loss), 0);
  }
}
