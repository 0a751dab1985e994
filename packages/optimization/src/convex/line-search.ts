// Step lengths along a descent direction of a convex function φ(t): by its derivative, or by its values.

import type { SolverResult } from "@gefkit/numerics";
import { computeBisectionPoint } from "@gefkit/numerics";

export interface LineSearchResult<Point> extends SolverResult {
  /** 0 if no decrease was found. */
  readonly step: number;
  readonly point: Point;
}

export const LINE_SEARCH_SETTINGS = {
  /** c₂ in the strong Wolfe condition |φ′(t)| ≤ c₂·|φ′(0)|. */
  curvatureTolerance: 0.25,
  initialStep: 1,
  maxStep: Infinity,
  /** How much a step grows until the minimizer is bracketed. */
  expansionFactor: 4,
  maxIterations: 80,
};

/**
 * Finds a step that decreases φ and satisfies the curvature condition, or is `maxStep`. It brackets the minimizer,
 * then alternates secant steps with bisection. Only φ′ is evaluated, because differences of φ cancel near the
 * minimizer; NaN counts as past it. Unless it converges, the result is the longest step at which φ′ < 0.
 * The residual is |φ′(step)/φ′(0)|.
 */
export function findStepLength<Point extends { readonly derivative: number }>(
  evaluate: (step: number) => Point,
  initial: Point,
  settings?: Partial<typeof LINE_SEARCH_SETTINGS>,
): LineSearchResult<Point> {
  const { curvatureTolerance, initialStep, maxStep, expansionFactor, maxIterations } = {
    ...LINE_SEARCH_SETTINGS,
    ...settings,
  };
  const threshold = -curvatureTolerance * initial.derivative;
  let lower = { step: 0, point: initial };
  let upper: typeof lower | undefined;
  let iterationCount = 0;
  const createResult = (status: SolverResult["status"], { step, point } = lower) => {
    return { status, iterationCount, residual: Math.abs(point.derivative / initial.derivative), step, point };
  };
  if (!(initial.derivative < 0)) return createResult("stalled");

  for (let step = Math.min(initialStep, maxStep); iterationCount++ < maxIterations;) {
    const trial = { step, point: evaluate(step) };
    const { derivative } = trial.point;
    if (derivative <= 0 && (derivative >= -threshold || step === maxStep))
      return createResult("converged", trial);
    // Past the minimizer, convexity still proves a decrease if φ′(t/2) + φ′(t) ≤ 0.
    if (derivative > 0 && derivative <= threshold && evaluate(step / 2).derivative + derivative <= 0)
      return createResult("converged", trial);
    if (derivative < 0) lower = trial;
    else upper = trial;

    if (!upper) {
      step = Math.min(expansionFactor * step, maxStep);
      continue;
    }
    const [lowerSlope, upperSlope] = [lower.point.derivative, upper.point.derivative];
    step = lower.step + ((upper.step - lower.step) * lowerSlope) / (lowerSlope - upperSlope);
    if (iterationCount % 2 === 0 || !(step > lower.step && step < upper.step))
      step = computeBisectionPoint(lower.step, upper.step);
    if (!(step > lower.step && step < upper.step)) return createResult("stalled");
  }
  iterationCount = maxIterations;
  return createResult(upper ? "iteration-limit" : "unbounded");
}

export const ARMIJO_SETTINGS = {
  /** c₁ in the Armijo condition φ(t) − φ(0) ≤ −c₁·t·predictedDecrease. */
  sufficientDecrease: 1e-4,
  /** The rounding error of φ(t) − φ(0), by which the condition is relaxed. */
  noise: 0,
  maxHalvings: 30,
};

/**
 * Backtracks from t = 1 by halving until the Armijo condition holds. `change` is φ(t) − φ(0), and is the residual.
 * `iterationCount` counts the halvings.
 */
export function findArmijoStep<Point extends { readonly change: number }>(
  evaluate: (step: number) => Point,
  predictedDecrease: number,
  settings?: Partial<typeof ARMIJO_SETTINGS>,
): LineSearchResult<Point> {
  const { sufficientDecrease, noise, maxHalvings } = { ...ARMIJO_SETTINGS, ...settings };
  for (let step = 1, iterationCount = 0; ; step /= 2, iterationCount++) {
    const point = evaluate(step);
    const isSufficient = point.change <= noise - sufficientDecrease * step * predictedDecrease;
    if (isSufficient) return { status: "converged", iterationCount, residual: point.change, step, point };
    if (iterationCount >= maxHalvings)
      return { status: "iteration-limit", iterationCount, residual: point.change, step: 0, point };
  }
}
