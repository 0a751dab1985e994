// Minimizes a `DualObjective` by a projected quasi-Newton (BFGS) method. Each evaluation is one fused O(n·k) pass.
import { addScaled, type DenseMatrix, dot, type SolverResult } from "@gefkit/numerics";
import { findArmijoStep } from "@gefkit/optimization";
import { type DualObjective, evaluateBasePoint, evaluateDual, type Iterate } from "./dual-objective.ts";
import {
  chooseHessianSampleSize,
  estimateHessian,
  InverseHessian,
  shouldRecomputeHessian,
} from "./inverse-hessian.ts";
import { isInactive, projectOntoOrthant } from "./slack.ts";

/** `iterationCount` counts passes over the table, and `residual` is the step norm. */
export interface QuasiNewtonResult extends SolverResult {
  readonly iterate: Iterate;
  /** Each row's ∂mass/∂score at the last iterate, and its mass if that has converged. */
  readonly rates: Float64Array;
  readonly masses?: Float64Array;
  /** A separating direction, which proves the objective unbounded. */
  readonly direction?: Float64Array;
}

const SETTINGS = {
  maxPasses: 150,
  maxRankBacktracks: 16,
  /** c₁ in the Armijo condition. */
  sufficientDecrease: 0.15,
  /** Below this step norm, a step that is not half the previous one has stalled at the rounding error. */
  stallThreshold: 1e-11,
  /** Below this step norm, the columns that the Hessian model dropped are checked. */
  rankCheckThreshold: 1e-3,
  /** The Hessian is recomputed once it has changed by about this much, relatively, or steps contract slower. */
  maxHessianDrift: 0.35,
  maxContraction: 0.6,
  /** A Hessian that takes fewer operations than this is recomputed at every iteration. */
  cheapHessianCost: 2000,
};

/**
 * Converges once the step norm (the relative change that the next step would make in the masses) is at most
 * `tolerance` or has stalled, provided that `isAcceptable` holds for the gradient and the ratio of that step to
 * the previous one. `initialHessian` replaces the Hessian at `start`.
 */
export function minimizeByQuasiNewton(
  objective: DualObjective,
  tolerance: number,
  start = objective.basePoint,
  isAcceptable = (_gradient: Float64Array, _ratio?: number) => true,
  initialHessian?: DenseMatrix,
): QuasiNewtonResult {
  const { link, table, basePoint: uniform, slack } = objective;
  const rates = new Float64Array(table.rows);
  // Under shannon without bounds, a row's mass is its rate.
  const isMassRate = link.exponent === 0 && link.lower === 0 && link.upper === Infinity;
  const out = isMassRate
    ? { derivatives: rates }
    : { derivatives: rates, masses: new Float64Array(table.rows) };
  let passCount = 0;
  const evaluatePoint = (point: Float64Array) => {
    passCount++;
    return evaluateDual(objective, point, out);
  };

  let current =
    start === uniform && objective.initialResidual
      ? evaluateBasePoint(objective, objective.initialResidual, rates)
      : evaluatePoint(start);
  let suppliedHessian = current.mass < 2 ? initialHessian : undefined;
  // A row outside the warm start's sample may have far too much mass, or lie past the link's pole.
  for (let fraction = 2 ** -6; !(current.mass < 2) && fraction <= 1; fraction *= 2) {
    current = evaluatePoint(addScaled(start, fraction, addScaled(uniform, -1, start)));
  }

  const isHessianCheap = table.data.length * (table.columns + 1) < SETTINGS.cheapHessianCost;
  let sampleSize = chooseHessianSampleSize(table);
  let model: InverseHessian | undefined;
  let isSampled = sampleSize < table.rows || initialHessian !== undefined;
  let [stepLength, drift, stepNorm, previousNorm] = [1, 0, Infinity, Infinity];
  let lastFullRankIterate = { point: start, rank: 0 };
  let rankBacktrackCount = 0;
  const createResult = (status: SolverResult["status"]) => {
    return { status, iterationCount: passCount, residual: stepNorm, iterate: current, rates };
  };
  while (passCount < SETTINGS.maxPasses && current.rate > 0 && current.rate < Infinity) {
    const { point, residual, gradient } = current;
    const inactive = slack ? [...slack.keys()].filter((j) => isInactive(residual, point, slack, j)) : [];
    const isModelReused = model?.hasInactiveSet(inactive);
    if (!model || !isModelReused) {
      const hessian = suppliedHessian ?? estimateHessian(objective, rates, current.rate, sampleSize);
      model = new InverseHessian(hessian, inactive);
      suppliedHessian = undefined;
      drift = 0;
      // The step removed all mass from the few rows in which a column varies. No later step would restore it.
      if (model.rank < lastFullRankIterate.rank && rankBacktrackCount++ < SETTINGS.maxRankBacktracks) {
        model = undefined;
        current = evaluatePoint(addScaled(point, 1 / 2, addScaled(lastFullRankIterate.point, -1, point)));
        continue;
      }
      lastFullRankIterate = { point, rank: model.rank };
    }
    const step = model.solveSystem(gradient);
    const squaredDecrement = dot(step, gradient);
    stepNorm = Math.sqrt(squaredDecrement * current.rate) / current.mass;
    const direction = objective.findSeparator?.(current, step, stepNorm, table);
    if (direction) return { ...createResult("unbounded"), direction };
    const isStalled = stepNorm === 0 || (stepNorm < SETTINGS.stallThreshold && stepNorm > previousNorm / 2);
    const contraction = isStalled ? 0 : stepNorm / previousNorm;
    if ((isStalled || stepNorm <= tolerance) && isAcceptable(gradient, contraction))
      return { ...createResult("converged"), masses: out.masses ?? rates };

    // A column that the model dropped may have a far larger residual than the step norm accounts for.
    const gain = Math.min(1, SETTINGS.stallThreshold / stepNorm);
    const hasUnresolvedColumn =
      stepNorm < SETTINGS.rankCheckThreshold &&
      step.includes(0) &&
      !isAcceptable(gradient.map((entry, j) => (step[j] === 0 ? entry * gain : 0)));
    if (isStalled || hasUnresolvedColumn) {
      // A sample may have omitted the few rows in which a column varies, or led to a point where they have no mass.
      // Restart without sampling.
      if (!isSampled) return createResult("stalled");
      [isSampled, sampleSize, model, previousNorm] = [false, table.rows, undefined, Infinity];
      current = evaluatePoint(uniform);
      continue;
    }
    if (isModelReused && shouldRecomputeHessian(table, sampleSize, stepNorm, previousNorm, tolerance)) {
      model = undefined;
      continue;
    }

    // The change in the objective is estimated by the trapezoidal rule, since a pass computes only the gradient.
    const initialLength = Math.min(1, 3 * stepLength);
    const evaluateStep = (fraction: number) => {
      const moved = addScaled(point, -fraction * initialLength, step);
      if (slack) projectOntoOrthant(moved, point, gradient, slack);
      const next = evaluatePoint(moved);
      return { next, change: (-fraction * (squaredDecrement + dot(step, next.gradient))) / 2 };
    };
    const { sufficientDecrease, maxPasses } = SETTINGS;
    const maxHalvings = maxPasses - passCount - 1;
    const search = findArmijoStep(evaluateStep, squaredDecrement, { sufficientDecrease, maxHalvings });
    if (search.status !== "converged") return createResult(search.status);
    const { next } = search.point;
    stepLength = search.step * initialLength;

    // Under a linear link, only the rows that reach or leave a bound change the Hessian.
    drift += link.exponent === 1 ? Math.abs(next.rate / current.rate - 1) : stepLength * stepNorm;
    const isModelPoor = drift > SETTINGS.maxHessianDrift || stepNorm > SETTINGS.maxContraction * previousNorm;
    if (isHessianCheap || stepLength < 1 || isModelPoor) model = undefined;
    else model.addSecantPair(addScaled(next.point, -1, point), addScaled(next.gradient, -1, gradient));
    previousNorm = stepNorm;
    current = next;
  }
  return createResult(passCount < SETTINGS.maxPasses ? "stalled" : "iteration-limit");
}
