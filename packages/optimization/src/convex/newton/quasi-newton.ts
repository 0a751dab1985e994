// The Hessian model of the quasi-Newton method: limited-memory BFGS on a measured diagonal. Most entropies are nearly
// separable, so the Hessian is a diagonal, which is re-estimated at every iterate because it can change by orders of
// magnitude, plus a low-rank part, which is estimated from the last secant pairs.

import { dot } from "@gefkit/numerics";
import type { DiagonalEstimate, GradientEstimate } from "../differentiation/estimate.ts";
import type { StencilSelector } from "../differentiation/from-values.ts";
import { estimateGradient } from "../differentiation/gradient.ts";
import {
  computeFivePointStencil,
  computeThreePointStencil,
  type Stencil,
  updateStencil,
} from "../differentiation/stencil.ts";
import type { ConvexFunction } from "../objective.ts";
import { allocateZeros, copyPooled, subtractPooled } from "../pool.ts";
import { LowRankHessian } from "../quadratic/low-rank.ts";
import { computeDirectionalDerivative, moveAlongDirection } from "../region.ts";
import { type HessianModel, MIN_RELATIVE_STEP, type QuadraticModel } from "./model.ts";

const MAX_SECANT_PAIRS = 10;
/** A BFGS update is skipped if the observed curvature is below this fraction of the model's. */
const MIN_CURVATURE_RATIO = 1e-6;

interface Iterate extends DiagonalEstimate {
  readonly estimate: GradientEstimate;
}

/** A step, and the part of the change in gradient over it that the diagonal does not explain. */
interface SecantPair {
  readonly step: Float64Array;
  readonly remainder: Float64Array;
}

/** An iteration takes a few gradients, or two to six values per variable, and O(n) arithmetic. */
export class QuasiNewtonModel implements HessianModel {
  readonly maxIterations: number;
  readonly maxHalvings: number;
  readonly #f: ConvexFunction;
  /** For each variable, its last five-point stencil and its value at that time. */
  readonly #lastStencils: { stencil: Stencil; position: number }[] = [];
  #secants: SecantPair[] = [];
  #last: (Iterate & { hessian: LowRankHessian }) | undefined;
  #isCoarse: boolean;

  constructor(f: ConvexFunction) {
    const { length } = f.region.centre;
    // These limits bound the wasted work by about a third of the cost of Newton's method.
    this.maxIterations = 20 + length;
    this.maxHalvings = length / 4;
    this.#f = f;
    this.#isCoarse = !f.gradient;
  }

  estimateDerivatives(x: Float64Array, value: number, expectedResidual: number): QuadraticModel | undefined {
    this.#isCoarse &&= expectedResidual > 3;
    const estimate = estimateGradient(this.#f, x, value, this.#selectStencil);
    const diagonalEstimate = estimate?.estimateHessianDiagonal();
    if (!estimate || !diagonalEstimate) return undefined;
    const { diagonal, noise } = diagonalEstimate;
    this.#updateSecants({ estimate, diagonal, noise });
    const hessian = applyBfgsUpdates(diagonal, this.#secants);
    this.#last = { estimate, diagonal, noise, hessian };
    return { estimate, curvature: { hessian, noise }, isCoarse: this.#isCoarse };
  }

  /** Quasi-Newton steps can be slow far from convergence, so this grows only with repeated stalls. */
  getStallTolerance(stallCount: number): number {
    return Math.min(4 + 2 * stallCount, 64);
  }

  readonly #selectStencil: StencilSelector = (restriction, direction) => {
    const coarse = this.#isCoarse && computeThreePointStencil(restriction, direction, this.#f.spread);
    if (coarse) return coarse;
    const position = restriction.point[direction.variable];
    const last = this.#lastStencils.at(direction.variable);
    const step = Math.abs(last?.stencil.step ?? 0);
    const isWithinStep = last !== undefined && Math.abs(position - last.position) < step;
    const updated = isWithinStep && updateStencil(restriction, direction, last.stencil);
    if (updated) return updated;
    const stencil = computeFivePointStencil(
      restriction,
      direction,
      MIN_RELATIVE_STEP,
      isWithinStep ? step : Infinity,
    );
    if (stencil) this.#lastStencils[direction.variable] = { stencil, position };
    return stencil;
  };

  /** Stores the new secant pair if it exceeds its error, and discards the older ones if it contradicts them. */
  #updateSecants(iterate: Iterate): void {
    const last = this.#last;
    if (!last) return;
    const { step, remainder, errors } = computeSecantPair(last, iterate);
    const predicted = last.hessian.multiplyVector(step);
    for (let i = 0; i < step.length; i++) predicted[i] -= last.diagonal[i] * step[i];
    let [remainderNorm, errorNorm, mismatchNorm] = [0, 0, 0];
    for (const direction of iterate.estimate.directions) {
      const i = direction.variable;
      if (errors[i] === 0) continue;
      const weight = 1 / (iterate.diagonal[i] + iterate.noise[i]);
      const mismatch = remainder[i] - computeDirectionalDerivative(direction, predicted);
      remainderNorm += weight * remainder[i] * remainder[i];
      errorNorm += weight * errors[i] * errors[i];
      mismatchNorm += weight * mismatch * mismatch;
    }
    if (mismatchNorm > 4 * (remainderNorm + errorNorm)) this.#secants = [];
    if (remainderNorm > 2 * errorNorm)
      this.#secants = [...this.#secants.slice(1 - MAX_SECANT_PAIRS), { step, remainder }];
  }
}

/** A variable whose curvature has halved or doubled is excluded, and marked by an error of 0. */
function computeSecantPair(from: Iterate, to: Iterate): SecantPair & { errors: Float64Array } {
  const move = subtractPooled(to.estimate.point, from.estimate.point);
  const gradientChange = subtractPooled(to.estimate.gradient, from.estimate.gradient);
  for (let i = 0; i < move.length; i++)
    gradientChange[i] -= Math.sqrt(from.diagonal[i]) * Math.sqrt(to.diagonal[i]) * move[i];
  const [step, remainder, errors] = [
    allocateZeros(move.length),
    allocateZeros(move.length),
    allocateZeros(move.length),
  ];
  for (const direction of to.estimate.directions) {
    const i = direction.variable;
    const [before, after] = [from.diagonal[i] + from.noise[i], to.diagonal[i] + to.noise[i]];
    const change = Math.abs(after - before) / (after + before);
    if (!(change < 1 / 3)) continue;
    moveAlongDirection(step, move[i], direction);
    remainder[i] = computeDirectionalDerivative(direction, gradientChange);
    // The geometric mean of the two curvatures is right to second order in their change.
    const meanError = change * change * after + to.noise[i];
    errors[i] = from.estimate.noise[i] + to.estimate.noise[i] + meanError * Math.abs(move[i]);
  }
  return { step, remainder, errors };
}

/** The diagonal, after one BFGS update for each secant pair. */
function applyBfgsUpdates(diagonal: Float64Array, secants: readonly SecantPair[]): LowRankHessian {
  const hessian = new LowRankHessian(diagonal);
  for (const { step, remainder } of secants) {
    const [modelled, observed] = [hessian.multiplyVector(step), copyPooled(remainder)];
    for (let i = 0; i < step.length; i++) observed[i] += diagonal[i] * step[i];
    const [modelledCurvature, observedCurvature] = [dot(modelled, step), dot(observed, step)];
    if (!(modelledCurvature > 0 && observedCurvature > MIN_CURVATURE_RATIO * modelledCurvature)) continue;
    hessian.addTerm({ weight: 1 / observedCurvature, vector: observed });
    hessian.addTerm({ weight: -1 / modelledCurvature, vector: modelled });
  }
  return hessian;
}
