// The proximal point method. Where f″ = 0 (near a zero mass, or on a linear piece), θ does not determine the
// masses. Adding ρ/2·Σ(p − p_previous)² makes them Lipschitz in θ, and the term vanishes as the iterates converge.
import {
  addTerms,
  createSeparableOracle,
  getGenerator,
  getLink,
  getMeasureWeight,
  PowerGenerator,
  type SeparableTerms,
} from "@gefkit/entropy";
import { addScaled, findArgmax, findMaxAbs } from "@gefkit/numerics";
import type { EvaluationBudget } from "./budget.ts";
import { fitByNewton } from "./newton.ts";
import type { DualResult, DualSetup, FitProblem } from "./problem.ts";

const SETTINGS = {
  maxIterations: 200,
  /** The least ρ, as a fraction of a typical f″. */
  minRelativeWeight: 1e-12,
  /** On the relative change of the masses under a power entropy, and the same once ρ cannot decrease. */
  massTolerance: 1e-13,
  massToleranceAtMinWeight: 1e-10,
  /** Under a user's f, whose rounding hides less: on the relative bias of the slopes, and on the masses. */
  slopeTolerance: 1e-14,
  userMassTolerance: 1e-6,
};

/** u²/2. A smoothed density is a root search in each row, with one call of `slope` a step; those are counted here. */
function createMeteredHalfSquare(budget: EvaluationBudget, rowCount: number): PowerGenerator {
  class MeteredScalar extends PowerGenerator {
    override computeDerivative(u: number): number {
      budget.recordPasses(1 / rowCount);
      return super.computeDerivative(u);
    }
  }
  return new MeteredScalar(2, (u) => (u * u) / 2, 1, [0, Infinity]);
}

/** `residual` is the last change of the masses, relative to the largest. `iterationCount` counts Newton steps. */
export function fitByProximalPoint(
  problem: FitProblem,
  terms: SeparableTerms,
  { budget, columns, start }: DualSetup,
): DualResult {
  // Weighted by an uneven ν, the proximal term would freeze the rows of least measure and not smooth the others.
  const maxWeight = terms.measure ? findMaxAbs(terms.measure) : 1;
  const uniformMeasure = terms.measure?.map((weight) => weight && maxWeight);
  const halfSquare = createMeteredHalfSquare(budget, problem.table.rows);
  let state = start;
  let scores = start.optimum.centredScores;
  /** ρ as a fraction of a typical f″, and the least at which Newton's method has not failed. */
  let [relativeWeight, minWeight] = [1, SETTINGS.minRelativeWeight];
  let [iterationCount, change] = [0, Infinity];
  const createResult = (status: DualResult["status"]) => {
    const { distribution, centredScores } = state.optimum;
    return { status, iterationCount, residual: change, theta: state.theta, distribution, centredScores };
  };
  for (
    let outer = 0;
    outer < SETTINGS.maxIterations && iterationCount < 3000 + 20 * columns.length;
    outer++
  ) {
    const previous = state.optimum.distribution;
    const densities = previous.map((mass) => mass / maxWeight);
    const proximalWeight = (relativeWeight * estimateSlopeRange(terms, previous)) / findMaxAbs(densities);
    const proximalTerm = { scale: proximalWeight, measure: uniformMeasure, generator: halfSquare };
    const smoothed = budget.meterEngine(
      createSeparableOracle(addTerms([terms, proximalTerm]), problem.engine),
    );
    const optimum = smoothed.maximize(addScaled(scores, proximalWeight, densities));
    const maxIterations = outer === 0 ? undefined : 100 + 4 * columns.length;
    const result = fitByNewton(problem, smoothed, columns, { theta: state.theta, optimum }, maxIterations);
    iterationCount += result.iterationCount;
    if (result.status !== "converged") {
      if (relativeWeight >= 1) return createResult("stalled");
      relativeWeight = minWeight = Math.min(30 * relativeWeight, 1);
      continue;
    }
    state = result;
    scores = addScaled(result.optimum.centredScores, -proximalWeight, densities);

    // The proximal term biases the slopes by relativeWeight·change.
    change = findMaxAbs(addScaled(result.optimum.distribution, -1, previous)) / findMaxAbs(previous);
    const isConverged = getLink(terms)
      ? change <= (relativeWeight === minWeight ? SETTINGS.massToleranceAtMinWeight : SETTINGS.massTolerance)
      : relativeWeight * change <= SETTINGS.slopeTolerance && change <= SETTINGS.userMassTolerance;
    if (isConverged) return createResult("converged");
    // A smaller ρ converges in fewer iterations, but makes each subproblem harder.
    if (result.iterationCount < 25)
      relativeWeight = Math.max(relativeWeight * (result.iterationCount < 12 ? 0.03 : 0.3), minWeight);
  }
  return createResult("iteration-limit");
}

/** The decrease in the slope at the largest mass when that mass is halved; `terms.scale` where f is linear. */
function estimateSlopeRange(terms: SeparableTerms, masses: Float64Array): number {
  const index = findArgmax(masses);
  const density = masses[index] / getMeasureWeight(terms, index);
  const scalar = getGenerator(terms, index);
  const difference =
    scalar.computeDerivative(density) - scalar.computeDerivative(Math.max(density / 2, scalar.lower));
  return terms.scale * (difference > 0 && difference < Infinity ? difference : 1);
}
