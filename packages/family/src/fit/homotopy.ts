// Homotopy continuation for Newton's method: the target moves from the initial mean to the requested one. Aimed
// directly at a target near the boundary, Newton's method removes outcomes from the support that take hundreds of
// iterations to restore.
import { addScaled, dot, EPSILON, scaleVector } from "@gefkit/numerics";
import type { DampedHessian } from "./damped-hessian.ts";
import { type FitProblem, getColumnScale } from "./problem.ts";
import { computeMinNormSubgradient, computeOrthantStep, isInactive } from "./slack.ts";

/** Damping limits a step to this multiple of |θ|: only enough to regularize a singular Hessian. */
const MAX_RELATIVE_STEP = 1e12;
/** An intermediate target is reached once its squared Newton decrement is this fraction of the final one. */
const DECREMENT_TOLERANCE = 0.03;
const MAX_STEPS_PER_TARGET = 25;

export class HomotopyPath {
  readonly #problem: FitProblem;
  readonly #columns: readonly number[];
  /** The intermediate target minus the final one. Each advance multiplies it by `#contraction`. */
  #targetOffset: Float64Array | undefined;
  #contraction = 1 / 4;
  #stepCount = 0;
  #thetaScale: number | undefined;

  constructor(problem: FitProblem, columns: readonly number[]) {
    this.#problem = problem;
    this.#columns = columns;
  }

  /**
   * The Newton direction for the intermediate target, which first advances if it has been reached. `hasAdvanced` is
   * true if that target was distinct from the final one.
   */
  computeDirection(theta: Float64Array, residual: Float64Array, hessian: DampedHessian) {
    const targetOffset = this.#targetOffset;
    const current = targetOffset && this.#solveForOffset(targetOffset, theta, residual, hessian);
    if (current && !current.isReached && this.#stepCount++ < MAX_STEPS_PER_TARGET)
      return { ...current, hasAdvanced: false };

    if (current && this.#stepCount === 0) this.#contraction **= 2;
    if (this.#stepCount > 2) this.#contraction = Math.min(Math.sqrt(this.#contraction), 1 / 2);
    this.#stepCount = 0;
    const problem = this.#problem;
    const previous = targetOffset ?? computeActiveGradient(problem, this.#columns, theta, residual).gradient;
    this.#targetOffset = scaleVector(this.#contraction, previous);
    const isIntermediate = targetOffset?.some((x, j) => Math.abs(x) > EPSILON * problem.table.deviations[j]);
    const next = this.#solveForOffset(this.#targetOffset, theta, residual, hessian);
    return { ...next, hasAdvanced: Boolean(isIntermediate && current?.isReached) };
  }

  /** Moves the intermediate target to the final one. Returns whether they differed. */
  moveToTarget(): boolean {
    const wasIntermediate = this.#targetOffset?.some((x) => x !== 0) ?? false;
    this.#targetOffset?.fill(0);
    return wasIntermediate;
  }

  #solveForOffset(offset: Float64Array, theta: Float64Array, residual: Float64Array, hessian: DampedHessian) {
    const problem = this.#problem;
    const shifted = addScaled(residual, -1, offset);
    const { gradient, active, gradientNorm } = computeActiveGradient(problem, this.#columns, theta, shifted);
    this.#thetaScale ??= hessian.thetaScale;
    const thetaNorm = Math.hypot(...this.#columns.map((j) => theta[j] * getColumnScale(problem, j)));
    const damping = gradientNorm / (MAX_RELATIVE_STEP * (this.#thetaScale + thetaNorm));
    const solve = hessian.factorSystem(active, damping);
    const getSolver = (free: readonly number[]) =>
      free === active ? solve : hessian.factorSystem(free, damping);
    const { direction, maxStep } = computeOrthantStep(gradient, theta, problem.slack, active, getSolver);
    const isReached =
      gradientNorm === 0 || -dot(gradient, direction) <= -DECREMENT_TOLERANCE * dot(offset, solve(offset));
    return { gradient, direction, maxStep, isReached };
  }
}

/** The minimum-norm subgradient in `columns`, the active ones, and its norm in standard deviations. */
export function computeActiveGradient(
  problem: FitProblem,
  columns: readonly number[],
  theta: Float64Array,
  residual: Float64Array,
) {
  const { slack } = problem;
  const active = slack ? columns.filter((j) => !isInactive(residual, theta, slack, j)) : columns;
  const subgradient = slack ? computeMinNormSubgradient(residual, theta, slack) : residual;
  const gradient = new Float64Array(residual.length);
  for (const j of active) gradient[j] = subgradient[j];
  const gradientNorm = Math.hypot(...active.map((j) => gradient[j] / getColumnScale(problem, j)));
  return { gradient, active, gradientNorm };
}
