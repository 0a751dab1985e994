// Projection onto a polytope given by a linear oracle: Wolfe's minimum-norm-point algorithm. It solves for the
// displacement Δ from a known mixture of vertices, and maximizes mean slack + step·Δ − ‖Δ‖²/2, so that a short step
// has full relative accuracy however far the mixture is from the origin.
import type { SolverResult } from "@gefkit/numerics";
import { addScaled, EPSILON, findArgmax, findMaxAbs } from "@gefkit/numerics";
import type { Corral } from "./corral.ts";

const MIN_NORM_SETTINGS = {
  /** A reduced gain within this many rounding errors of 0 is 0. */
  gainTolerance: 4,
  /** An exchange needs an affine coordinate above this, and a gain above this fraction of the entering slack. */
  exchangeTolerance: 1e-9,
  getMaxIterations: (dimension: number) => 1000 + 200 * dimension,
};

export interface Vertex {
  /** Its entries should be of order 1. */
  readonly point: Float64Array;
  /** The linear term of the objective, per unit of weight on this vertex. */
  readonly slack: number;
}

interface WeightedVertex<V extends Vertex> {
  readonly vertex: V;
  readonly weight: number;
}

/** The current weight is `weight + increment`. They are stored apart so that a small increment is not rounded away. */
interface ActiveVertex<V extends Vertex> extends WeightedVertex<V> {
  increment: number;
}

export class MinNormPointSolver<V extends Vertex> {
  readonly corral: Corral;
  /** Δ. */
  change: Float64Array;
  readonly #step: Float64Array;
  readonly #active: ActiveVertex<V>[];
  readonly #dropped: ActiveVertex<V>[] = [];
  #changeNorm = 0;

  /** `corral` must hold the points of `mixture`, in order. */
  constructor(mixture: readonly WeightedVertex<V>[], corral: Corral, step: Float64Array) {
    this.corral = corral.copy();
    this.change = new Float64Array(step.length);
    this.#step = step;
    this.#active = mixture.map(({ vertex, weight }) => ({ vertex, weight, increment: 0 }));
    this.#runMinorCycle();
  }

  /**
   * Adds vertices until none improves the objective. The last of the candidates must maximize slack + gradient·point,
   * and is requested only if the others give no improvement. The residual is the last candidate's reduced gain.
   */
  solve(listCandidates: (gradient: Float64Array) => Iterable<V>): SolverResult {
    const maxIterations = MIN_NORM_SETTINGS.getMaxIterations(this.#step.length);
    let residual = 0;
    for (let iterationCount = 0; iterationCount < maxIterations; iterationCount++) {
      let isImproved = false;
      for (const vertex of listCandidates(addScaled(this.#step, -1, this.change))) {
        residual = Math.max(this.computeReducedGain(vertex), 0);
        isImproved = residual > 0 && this.#addVertex(vertex);
        if (isImproved) break;
      }
      if (!isImproved) return { status: "converged", iterationCount, residual };
    }
    return { status: "iteration-limit", iterationCount: maxIterations, residual };
  }

  get mixture(): WeightedVertex<V>[] {
    return this.#active.map((entry) => ({ vertex: entry.vertex, weight: getWeight(entry) }));
  }

  /** The decrease of the mean slack, if the initial mixture had slack 0. */
  get slackLoss(): number {
    return this.#active.reduce((total, { vertex, increment }) => total - vertex.slack * increment, 0);
  }

  /** The distance of the dropped vertices below the new face, summed with their initial weights. */
  get droppedGap(): number {
    return this.#dropped.reduce(
      (total, { vertex, weight }) => total - weight * Math.min(this.computeReducedGain(vertex), 0),
      0,
    );
  }

  /** The derivative of the objective as weight moves to a vertex from the first active one; 0 within `tolerance` ulps. */
  computeReducedGain({ point, slack }: Vertex, tolerance = MIN_NORM_SETTINGS.gainTolerance): number {
    const [first, step, change] = [this.#active[0].vertex, this.#step, this.change];
    let gain = slack - first.slack;
    let magnitude = Math.abs(slack) + Math.abs(first.slack);
    for (let i = 0; i < step.length; i++) {
      const difference = point[i] - first.point[i];
      gain += difference * (step[i] - change[i]);
      magnitude += Math.abs(difference) * (Math.abs(step[i]) + this.#changeNorm);
    }
    return Math.abs(gain) > tolerance * EPSILON * magnitude ? gain : 0;
  }

  #addVertex(vertex: V): boolean {
    const entering = { vertex, weight: 0, increment: 0 };
    if (!this.corral.addPoint(vertex.point) && !this.#exchangeVertex(entering)) return false;
    this.#active.push(entering);
    if (entering.increment > 0) this.#updateChange();
    this.#runMinorCycle();
    // Only rounding error can make the minor cycle drop it.
    return this.#active.includes(entering);
  }

  /** A vertex in the corral's affine hull can gain only by its slack. It replaces the vertex that a ratio test selects. */
  #exchangeVertex(entering: ActiveVertex<V>): boolean {
    const active = this.#active;
    const tolerance = MIN_NORM_SETTINGS.exchangeTolerance;
    const { point, slack } = entering.vertex;
    const coordinates = this.corral.computeWeights(point);
    const gain = coordinates.reduce((total, x, s) => total + x * (slack - active[s].vertex.slack), 0);
    if (!(gain > this.computeReducedGain(entering.vertex) / 2 && gain > tolerance * Math.abs(slack)))
      return false;
    const index = findArgmax(coordinates.map((x, s) => (x > tolerance ? x / getWeight(active[s]) : 0)));
    const trial = this.corral.copy();
    trial.removePoint(index);
    if (!trial.addPoint(point)) return false;
    entering.increment = getWeight(active[index]) / coordinates[index];
    for (let s = 0; s < active.length; s++) active[s].increment -= entering.increment * coordinates[s];
    this.#dropVertex(index);
    return this.corral.addPoint(point);
  }

  /** Optimizes over the corral, dropping vertices whose weight reaches 0. A second full step refines the first. */
  #runMinorCycle(): void {
    const active = this.#active;
    for (let fullStepCount = 0; fullStepCount < 2 && active.length > 1;) {
      const gains = Float64Array.from(active, ({ vertex }) => this.computeReducedGain(vertex, 0));
      const direction = this.corral.computeNewtonStep(gains);
      const maxSteps = direction.map((rate, s) => (rate < 0 ? -getWeight(active[s]) / rate : Infinity));
      const length = Math.max(Math.min(1, ...maxSteps), 0);
      for (let s = active.length - 1; s >= 0; s--) {
        active[s].increment += length * direction[s];
        if (!(maxSteps[s] > length && getWeight(active[s]) > 0) && active.length > 1) this.#dropVertex(s);
      }
      fullStepCount = length === 1 ? fullStepCount + 1 : 0;
      this.#updateChange();
    }
  }

  #dropVertex(index: number): void {
    const [entry] = this.#active.splice(index, 1);
    entry.increment = -entry.weight;
    if (entry.weight > 0) this.#dropped.push(entry);
    this.corral.removePoint(index);
  }

  /** Sums differences from one vertex, so that Δ is exactly 0 in a coordinate on which all vertices agree. */
  #updateChange(): void {
    const origin = this.#active[0].vertex.point;
    const change = new Float64Array(origin.length);
    for (const { vertex, increment } of [...this.#active, ...this.#dropped])
      for (let i = 0; i < change.length; i++) change[i] += increment * (vertex.point[i] - origin[i]);
    this.change = change;
    this.#changeNorm = findMaxAbs(change);
  }
}

const getWeight = ({ weight, increment }: ActiveVertex<Vertex>) => weight + increment;
