// Projection onto a box cut by equations. The point is a clamp of the scores less multipliers, and those are
// found by a semismooth Newton method, which is exact once it has found the right piece.
import {
  addScaled,
  clamp,
  type DenseMatrix,
  dot,
  EPSILON,
  findMaxAbs,
  findRootSafeguarded,
  GefError,
  scaleVector,
} from "@gefkit/numerics";
import type { Displacement, Hull, Projection } from "./pricing.ts";

/** A shift is a vector that pays the same on every outcome: a combination of the equations. */
export interface Equations {
  /** The upper side of the box: 1, or Infinity where the equations imply that. */
  readonly cap: number;
  /** The vertex nearest to θ/unit, and those scores less a shift that brings them close to it. */
  findStart(theta: Float64Array, unit: number): { vertex: Float64Array; scores: Float64Array };
  /** A long step from these scores, less a shift that leaves Newton's method little to do. */
  shortenStep?(step: Float64Array, scores: Float64Array): Float64Array;
  /** Newton's shift toward a change that keeps the equations. None if it does, given the `rounding` of an entry. */
  computeCorrection(change: Float64Array, isFree: Float64Array, rounding: number): Float64Array | undefined;
  jacobian(isFree: Float64Array): DenseMatrix;
}

export function createBoxHull(equations: Equations, dimension: number, hasFixedSum: boolean): Hull {
  const isOnSide = (price: number) => price <= 4 * EPSILON || price >= 1 - 4 * EPSILON;
  return {
    dimension,
    hasFixedSum,
    project: (theta, unit) => projectOntoBox(equations, theta, unit),
    locate: (prices) => (prices.some(isOnSide) ? "boundary" : "interior"),
  };
}

function projectOntoBox(equations: Equations, theta: Float64Array, unit: number): Projection {
  const { vertex, scores: start } = equations.findStart(theta, unit);
  const origin = new BoxProjection(equations, vertex, new Float64Array(vertex.length));
  const { point, normal } = origin.move(start.map((z, i) => z - vertex[i]));
  const projection = new BoxProjection(equations, point, normal);
  return {
    point,
    scores: projection.scores,
    jacobian: () => equations.jacobian(point.map((v) => Number(v > 0 && v < equations.cap))),
    move: (step) => projection.move(step),
  };
}

/** A point of the box with a normal there, which is exactly 0 off the sides. */
class BoxProjection {
  readonly scores: Float64Array;
  readonly #equations: Equations;
  readonly #point: Float64Array;
  readonly #normal: Float64Array;

  constructor(equations: Equations, point: Float64Array, normal: Float64Array) {
    this.scores = addScaled(point, 1, normal);
    this.#equations = equations;
    this.#point = point;
    this.#normal = normal;
  }

  move(step: Float64Array): Displacement & { normal: Float64Array } {
    const { unclamped, change, rounding } = this.#solveMultipliers(step);
    const [point, normal] = [new Float64Array(step.length), new Float64Array(step.length)];
    let oldNormalGap = 0;
    let newNormalGap = 0;
    for (let i = 0; i < step.length; i++) {
      const v = this.#point[i];
      const excess = unclamped[i] - change[i];
      normal[i] = Math.abs(excess) > rounding ? excess : 0;
      // What is within the solver's rounding of a side is on it, so that sparse prices are exactly 0 or 1.
      if (change[i] <= rounding - v) change[i] = -v;
      else if (change[i] >= 1 - v - rounding) change[i] = 1 - v;
      point[i] = v + change[i];
      oldNormalGap -= this.#normal[i] * change[i];
      newNormalGap += normal[i] * change[i];
    }
    return { point, normal, change, oldNormalGap, newNormalGap };
  }

  /** Shifts the unclamped change, normal + step, until its clamp to the box satisfies the equations. */
  #solveMultipliers(step: Float64Array) {
    const equations = this.#equations;
    const [change, isFree] = [new Float64Array(step.length), new Float64Array(step.length)];
    let unclamped = addScaled(this.#normal, 1, step);
    this.#clampChange(unclamped, change, isFree);
    if (equations.shortenStep && step.some((x, i) => Math.abs(x) > 2 && change[i] !== 0)) {
      unclamped = addScaled(this.#normal, 1, equations.shortenStep(step, this.scores));
      this.#clampChange(unclamped, change, isFree);
    }
    for (let iteration = 0, size = 0, stalls = 0; iteration < 200 + step.length; iteration++) {
      size = Math.max(Math.min(size, 1), findMaxAbs(change));
      const rounding = EPSILON * size * 2 ** stalls;
      const shift = equations.computeCorrection(change, isFree, rounding);
      if (!shift) return { unclamped, change, rounding: iteration && 8 * rounding };
      const length = this.#searchLine(unclamped, change, shift, rounding);
      // The point kept the equations only to its own rounding, which shows when its entries reach the sides.
      if (length * findMaxAbs(shift) <= 4096 * rounding && rounding < 1024 * EPSILON) stalls++;
      unclamped = addScaled(unclamped, -length, shift);
      this.#clampChange(unclamped, change, isFree);
    }
    throw new GefError("not-converged", "The shares could not be projected to prices; use a larger scale.");
  }

  /** Writes each entry's change, and whether it is off the sides. */
  #clampChange(unclamped: Float64Array, change: Float64Array, isFree: Float64Array): void {
    const [point, { cap }] = [this.#point, this.#equations];
    for (let i = 0; i < unclamped.length; i++) {
      change[i] = clamp(unclamped[i], -point[i], cap - point[i]);
      isFree[i] = change[i] === unclamped[i] ? 1 : 0;
    }
  }

  /** A multiple of the shift at which the slope of the dual, which is piecewise linear, is mostly gone: an exact-Hessian line search. */
  #searchLine(unclamped: Float64Array, current: Float64Array, shift: Float64Array, rounding: number): number {
    const [point, { cap }] = [this.#point, this.#equations];
    const direction = scaleVector(1 / findMaxAbs(shift), shift);
    const threshold = Math.abs(dot(direction, current)) / 8;
    const evaluateStep = (t: number) => {
      let slope = 0;
      let curvature = 0;
      let noise = 0;
      for (let i = 0; i < unclamped.length; i++) {
        const shifted = unclamped[i] - t * shift[i];
        const change = clamp(shifted, -point[i], cap - point[i]);
        const component = direction[i];
        slope -= component * change;
        if (change === shifted) curvature += component * shift[i];
        if (change !== 0) noise += Math.abs(component) * (rounding + EPSILON * Math.abs(change));
      }
      return {
        value: Math.abs(slope) <= Math.max(noise, threshold) ? 0 : slope,
        next: t - slope / curvature,
      };
    };
    return findRootSafeguarded(evaluateStep, 1, 0, Infinity).root;
  }
}
