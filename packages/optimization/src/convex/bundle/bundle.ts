// Minimizes a nonsmooth convex function over a polytope by a proximal bundle method with second-order information.
// The model is the maximum of cutting planes, plus the Hessian of one smooth piece and a proximal term. A step to its
// minimizer either decreases f enough (a serious step) or yields a cut that excludes it (a null step). The method
// stops when a convex combination of cuts that are accurate at the iterate satisfies the KKT conditions.
import { createMatrix, createRandom, dot, EPSILON, findMaxAbs } from "@gefkit/numerics";
import type { HessianEstimate } from "../differentiation/estimate.ts";
import { findArmijoStep } from "../line-search.ts";
import { addScaledPooled, allocateZeros, subtractPooled } from "../pool.ts";
import { DenseHessian } from "../quadratic/hessian.ts";
import { computeBoundDistances, interpolateLinear } from "../region.ts";
import {
  type ConvexProblem,
  type ConvexResult,
  type KktPoint,
  Subproblem,
  type TrialStep,
} from "../subproblem.ts";
import {
  type Cut,
  chooseSamplePoint,
  computeQuadraticTerm,
  extrapolateCut,
  isCutNoisy,
  NOISY_STEP,
  SAMPLING_RADIUS,
  sampleGradient,
  sampleHessian,
} from "./cuts.ts";
import { polishSolution } from "./polish.ts";

/** Tolerances on values and gradients, and proximal weights, are in units of `spread`. */
const SETTINGS = {
  maxRuns: 3,
  /** A run starts this fraction of the way toward the centre. */
  startOffset: 1e-3,
  baseIterations: 400,
  iterationsPerVariable: 60,
  /** The fraction of the predicted decrease that a serious step must achieve. */
  sufficientDecrease: 0.1,
  /** A cut excludes a step if it reduces the predicted decrease to this fraction. */
  nullStepRatio: 0.7,
  minProximalWeight: 1e-10,
  maxProximalWeight: 1e8,
  minCutRadius: 1e-12,
  /** The KKT tolerance, which triples with each stalled step, and its limit. */
  kktTolerance: 1e-13,
  maxKktTolerance: 1e-6,
  /** The error in the height of any cut at a kink, which doubles with each failed step. */
  gradientCutError: 1e-16,
  sampledCutError: 1e-13,
  /** A sampled cut may rely on this much extrapolation, times a factor that doubles up to 1 with each failed step. */
  extrapolationTolerance: 1e-5,
  initialExtrapolationFactor: 1e-6,
  /** Stale cuts are resampled once the predicted decrease is below this fraction of their error. */
  resamplingRatio: 1e-4,
  /** From this many failed steps, noisy cuts are accepted in the KKT test. */
  maxFailedSteps: 30,
};

/**
 * Cuts are sampled at random, so a run that fails or accepts noisy cuts is repeated with another seed, and the
 * lowest solution is returned. The iteration count is that run's, and the residual its largest KKT residual.
 */
export function minimizeByProximalBundle(problem: ConvexProblem, start: Float64Array): ConvexResult {
  const { f, cost, region } = problem;
  const computeObjective = ({ point }: KktPoint) => f.value(point) + dot(cost, point);
  let best: KktPoint | undefined;
  for (let seed = 1; ; seed++) {
    const run = new BundleRun(
      problem,
      interpolateLinear(best?.point ?? start, SETTINGS.startOffset, region.centre),
      seed,
    );
    const result = run.runIterations();
    const isConverged = result.status === "converged";
    if (isConverged && (!best || computeObjective(result) < computeObjective(best))) best = result;
    const isReliable = isConverged && (f.gradient || !run.acceptsNoisyCuts);
    if (isReliable || seed === SETTINGS.maxRuns) return best ?? result;
  }
}

function createZeroHessian(size: number): HessianEstimate {
  return { hessian: new DenseHessian(createMatrix(size, size)), noise: allocateZeros(size) };
}

class BundleRun {
  readonly #problem: ConvexProblem;
  readonly #subproblem: Subproblem;
  readonly #random: () => number;
  #cuts: Cut[] = [];
  #x: Float64Array;
  #value: number;
  #curvature: HessianEstimate;
  #curvaturePoint: Float64Array;
  #proximalWeight: number;
  #iterationCount = 0;
  #residual = Infinity;
  /** The steps that predicted a decrease within rounding and did not halve the residual. */
  #stallCount = 0;
  /** How often cuts had to be resampled, or failed to exclude a step. */
  #failedStepCount = 0;
  /** How near the iterate new cuts should be: a more distant one would soon be stale. */
  #cutRadius = 1;
  /** Near the apex of a cone, the curvature changes too fast to extrapolate cuts with, and is taken as 0. */
  #isNearApex = false;

  constructor(problem: ConvexProblem, x: Float64Array, seed: number) {
    this.#random = createRandom(seed);
    this.#problem = problem;
    this.#subproblem = new Subproblem(problem, 2 * EPSILON);
    this.#x = this.#curvaturePoint = x;
    this.#value = problem.f.value(x);
    this.#proximalWeight = problem.f.spread;
    this.#curvature = createZeroHessian(x.length);
    this.#updateCurvature();
    this.#addCut(x, 1);
  }

  get acceptsNoisyCuts(): boolean {
    return this.#failedStepCount >= SETTINGS.maxFailedSteps;
  }

  runIterations(): ConvexResult {
    const { f, cost } = this.#problem;
    const maxIterations = SETTINGS.baseIterations + SETTINGS.iterationsPerVariable * cost.length;
    for (; this.#iterationCount < maxIterations; this.#iterationCount++) {
      const step = this.#computeStep();
      if (!step) break;
      const { target, predictedDecrease } = step;
      const active = this.#cuts.filter(({ weight }) => weight > 0);
      const noise = this.#subproblem.estimateNoise(this.#x, this.#value);
      const errorBound = this.#estimateModelError(active, noise);
      const staleness = active.reduce((sum, cut) => sum + cut.weight * this.#measureStaleness(cut, noise), 0);
      if (staleness > 0 && predictedDecrease <= errorBound + SETTINGS.resamplingRatio * staleness) {
        this.#resampleCuts(active.filter((cut) => this.#measureStaleness(cut, noise) > 0));
        continue;
      }

      const value = f.value(target);
      const decrease = this.#value - value - dot(cost, subtractPooled(target, this.#x));
      const isNegligible = predictedDecrease <= errorBound;
      const isSerious =
        decrease >= (isNegligible ? -errorBound : SETTINGS.sufficientDecrease * predictedDecrease);
      const solution = isNegligible && this.#checkKkt(step, active, isSerious);
      if (solution)
        return f.gradient
          ? solution
          : polishSolution(this.#problem, this.#subproblem, this.#x, active, solution);

      if (isSerious) {
        this.#moveIterate(step, value, true);
        if (decrease >= 0.5 * predictedDecrease - errorBound)
          this.#proximalWeight = Math.max(this.#proximalWeight / 4, SETTINGS.minProximalWeight * f.spread);
        this.#addCut(target, 0);
      } else this.#takeNullStep(step, decrease, errorBound);
    }
    const status = this.#iterationCount < maxIterations ? "stalled" : "iteration-limit";
    return { status, iterationCount: this.#iterationCount, residual: this.#residual, point: this.#x };
  }

  #computeStep(): TrialStep | undefined {
    if (this.#cuts.length === 0) return undefined;
    const active = this.#cuts.flatMap(({ weight }, k) => (weight > 0 ? [k] : []));
    const planes = this.#cuts.map(({ plane }) => plane);
    const guess = active.length > 0 ? active : [0];
    const step = this.#subproblem.computeStep(this.#x, planes, guess, this.#curvature, this.#proximalWeight);
    if (step) for (const [k, cut] of this.#cuts.entries()) cut.weight = step.weights[k];
    return step;
  }

  /** Keeps a failed step from recurring: by moving the iterate, by a cut, or else by a larger proximal weight. */
  #takeNullStep(step: TrialStep, decrease: number, errorBound: number): void {
    const { f, cost } = this.#problem;
    const { target, predictedDecrease } = step;
    const x = this.#x;
    const move = subtractPooled(target, x);
    const isExcludedBy = (cut?: Cut) => {
      const change =
        cut && dot(addScaledPooled(cut.plane.gradient, 1, cost), move) - cut.plane.linearizationError;
      return change !== undefined && change > -SETTINGS.nullStepRatio * predictedDecrease;
    };
    if (predictedDecrease < 10 * errorBound) this.#failedStepCount++;
    const nearCut = this.#backtrackStep(step, move, errorBound);
    if (nearCut && (isExcludedBy(nearCut) || this.#x !== x)) return;
    if (isExcludedBy(this.#addCut(target, 0))) return;
    // The sample may have missed a narrow piece. A noisy gradient from inside it serves until it is resampled.
    const radius = Math.min((predictedDecrease - decrease) / f.spread / 10, SAMPLING_RADIUS);
    if (!f.gradient && isExcludedBy(this.#addCut(target, 0, radius))) return;
    this.#failedStepCount++;
    this.#proximalWeight = Math.min(8 * this.#proximalWeight, SETTINGS.maxProximalWeight * f.spread);
  }

  /**
   * Shortens a failed step until it is serious or within `#cutRadius`, and adds a cut at the nearest point that
   * failed: a cut extrapolated from far away can put a kink at the iterate that really lies ahead of it.
   */
  #backtrackStep(step: TrialStep, move: Float64Array, errorBound: number): Cut | undefined {
    const { f, cost } = this.#problem;
    const x = this.#x;
    const radius = Math.max(this.#cutRadius, SETTINGS.minCutRadius);
    const maxHalvings = Math.ceil(Math.log2(findMaxAbs(move) / radius) / 2) - 1;
    if (!(maxHalvings >= 0)) return undefined;
    // Each trial is a quarter of the last, so the required decrease is not linear in t and is part of `change`.
    const evaluateStep = (t: number) => {
      const fraction = (t * t) / 4;
      const target = interpolateLinear(x, fraction, step.target);
      const value = f.value(target);
      const required = SETTINGS.sufficientDecrease * fraction * step.predictedDecrease;
      return { target, value, change: value - this.#value + fraction * dot(cost, move) + required };
    };
    const { step: t, point } = findArmijoStep(evaluateStep, 0, { noise: -errorBound, maxHalvings });
    if (t === 0) return this.#addCut(point.target, 0);
    this.#moveIterate({ ...step, target: point.target }, point.value, false);
    return this.#addCut(interpolateLinear(x, t * t, step.target), 0);
  }

  /** The solution, if the aggregate subgradient of the active cuts satisfies the KKT conditions. */
  #checkKkt(step: TrialStep, active: Cut[], isSerious: boolean): KktPoint | undefined {
    const { f, region } = this.#problem;
    const x = this.#x;
    let [subgradient, gradientError] = [allocateZeros(x.length), step.costNoise];
    for (const { weight, plane, estimate } of active) {
      subgradient = addScaledPooled(subgradient, weight, plane.gradient);
      gradientError = addScaledPooled(gradientError, weight, estimate.noise);
    }
    // Values cannot resolve the last digits on a curved piece, so the tolerance grows while the residual stalls.
    const residual = findMaxAbs(step.residual);
    if (residual > this.#residual / 2) this.#stallCount++;
    this.#residual = residual;
    const tolerance = Math.min(SETTINGS.kktTolerance * 3 ** this.#stallCount, SETTINGS.maxKktTolerance);
    const distances = computeBoundDistances(region, x);
    const isSatisfied = (entry: number, i: number) =>
      Math.abs(entry) <= f.spread * tolerance + 4 * gradientError[i] ||
      Math.abs(step.target[i] - x[i]) <= Math.min(4 * EPSILON, distances[i] / 4);
    if (!step.residual.every(isSatisfied) || (step.isApproachingBound && isSerious)) return undefined;
    return {
      status: "converged",
      iterationCount: this.#iterationCount,
      residual,
      point: isSerious ? step.target : x,
      subgradient,
      gradientError,
      curvature: this.#curvature,
      step,
    };
  }

  /** The smallest decrease in the objective that the active cuts can distinguish from 0. */
  #estimateModelError(active: Cut[], noise: number): number {
    const { spread, gradient } = this.#problem.f;
    const cutError = gradient ? SETTINGS.gradientCutError : SETTINGS.sampledCutError;
    const baseError = 16 * noise + spread * cutError * Math.min(2 ** this.#failedStepCount, 1e4);
    return active.reduce((sum, cut) => sum + cut.weight * this.#estimateHeightError(cut), baseError);
  }

  /** The error in a cut's height at the iterate that the noise of its gradient causes. */
  #estimateHeightError({ estimate: { noise, point } }: Cut): number {
    return noise.reduce((sum, error, i) => sum + error * Math.abs(point[i] - this.#x[i]), 0);
  }

  /** The part of a cut's height that relies on extrapolation, if resampling could reduce it; otherwise 0. */
  #measureStaleness(cut: Cut, noise: number): number {
    const { hessian } = this.#curvature;
    const { gradient, spread } = this.#problem.f;
    // A piece may be too narrow for an accurate cut; in the end its noise counts in the KKT test instead.
    if (isCutNoisy(cut) && !this.acceptsNoisyCuts) return spread * NOISY_STEP;
    const factor = Math.min(SETTINGS.initialExtrapolationFactor * 2 ** this.#failedStepCount, 1);
    const tolerance = (gradient ? 16 * noise : SETTINGS.extrapolationTolerance * spread) * factor;
    const unavoidable = gradient ? 0 : computeQuadraticTerm(hessian, cut.target, cut.estimate.point).value;
    const extrapolated = computeQuadraticTerm(hessian, this.#x, cut.target).value;
    if (extrapolated > tolerance + unavoidable) return extrapolated;
    const error = this.#estimateHeightError(cut);
    return error > 1e3 * noise && findMaxAbs(subtractPooled(cut.target, this.#x)) > SAMPLING_RADIUS
      ? error
      : 0;
  }

  /** Replaces each stale cut by one nearer the iterate along the same ray, and so on the same piece. */
  #resampleCuts(stale: Cut[]): void {
    this.#failedStepCount++;
    this.#cuts = this.#cuts.filter((cut) => !stale.includes(cut));
    const distances = stale.map(({ estimate }) => findMaxAbs(subtractPooled(estimate.point, this.#x)));
    this.#cutRadius = Math.min(this.#cutRadius, 0.02 * Math.max(...distances));
    // `chooseSamplePoint` can leave a narrow piece repeatedly. The segment to its last cut cannot.
    const isNarrow = this.#failedStepCount > 12 && !this.#isNearApex;
    const [fraction, radius] = isNarrow ? [0.1, SAMPLING_RADIUS / 100] : [0.02, undefined];
    for (const cut of stale)
      this.#addCut(
        interpolateLinear(this.#x, isCutNoisy(cut) ? 1 : fraction, cut.estimate.point),
        cut.weight,
        radius,
      );
  }

  /** Samples a cut near `target`, within `radius` if given. A full bundle drops its oldest inactive cut. */
  #addCut(target: Float64Array, weight: number, radius?: number): Cut | undefined {
    const { f } = this.#problem;
    const point = radius ? target : chooseSamplePoint(f, this.#x, target);
    const estimate = sampleGradient(f, point, this.#random, radius);
    if (!estimate) return undefined;
    const inactiveIndex = this.#cuts.findIndex((cut) => cut.weight === 0);
    if (this.#cuts.length > 20 + 3 * target.length && inactiveIndex >= 0) this.#cuts.splice(inactiveIndex, 1);
    const plane = extrapolateCut(f, estimate, this.#curvature.hessian, this.#x, this.#value);
    this.#cuts.push({ target, estimate, weight, plane });
    return this.#cuts.at(-1);
  }

  #updateCurvature(): void {
    const { f, region } = this.#problem;
    const curvature = this.#isNearApex ? undefined : sampleHessian(f, this.#x, this.#random);
    if (!curvature) return;
    const { diagonal } = curvature.hessian;
    const isSingular = (distance: number, i: number) => diagonal[i] * distance ** 2 > 30 * f.spread;
    this.#isNearApex = !f.gradient && computeBoundDistances(region, this.#x).some(isSingular);
    this.#curvature = this.#isNearApex ? createZeroHessian(diagonal.length) : curvature;
    this.#curvaturePoint = this.#x;
  }

  #moveIterate(step: TrialStep, value: number, isFull: boolean): void {
    const { f, region } = this.#problem;
    const x = step.target;
    this.#cutRadius = Math.max(this.#cutRadius, findMaxAbs(subtractPooled(x, this.#x)));
    this.#subproblem.updateFractions(this.#x, step, this.#curvature, isFull);
    [this.#x, this.#value] = [x, value];
    const hasMoved = (distance: number, i: number) =>
      Math.abs(x[i] - this.#curvaturePoint[i]) > SAMPLING_RADIUS * distance;
    if (computeBoundDistances(region, x).some(hasMoved)) this.#updateCurvature();
    for (const cut of this.#cuts)
      cut.plane = extrapolateCut(f, cut.estimate, this.#curvature.hessian, x, value);
  }
}
