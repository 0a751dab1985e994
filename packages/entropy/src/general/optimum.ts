// The Fenchel conjugate of a general convex F by numerical minimization, and its derivatives by sensitivity analysis.
import {
  addScaled,
  computeExtent,
  createInputError,
  createUnitVector,
  type DenseMatrix,
  dot,
  EPSILON,
  findMaxAbs,
  shiftVector,
  stackRows,
  sum,
  sumWeighted,
  symmetrizeMatrix,
} from "@gefkit/numerics";
import {
  type ConvexMinimum,
  estimateValueNoise,
  locatePolytope,
  runWithWorkLimit,
} from "@gefkit/optimization";
import type { ErrorCheck } from "../accuracy.ts";
import type { Optimum } from "../oracle.ts";
import { integrateCurvature, integrateSlopeChange } from "../taylor-remainder.ts";
import { assertGradientDifferentiable, assertSensitivityAccuracy, estimateArgmaxError } from "./accuracy.ts";
import { type LiftedRegion, liftFace, padVector, toMassGradient } from "./lift.ts";
import type { ValidatedObjective } from "./objective.ts";
import { isResolved, selectEstimate } from "./remainder.ts";
import { minimizeOnRegion } from "./solve.ts";

/** The accuracy of an argmax that can be relied on at a kink of F. */
const MIN_ARGMAX_ERROR = 1e-9;
/** Costs are capped here, so that the solver's products do not overflow. */
const MAX_COST = 1e280;

export class GeneralOptimum implements Optimum {
  readonly distribution: Float64Array;
  readonly centredScores: Float64Array;
  readonly conjugate: number;
  readonly #objective: ValidatedObjective;
  readonly #lifted: LiftedRegion;
  readonly #minimum: ConvexMinimum;
  readonly #maxScore: number;

  constructor(objective: ValidatedObjective, q: Float64Array) {
    const lifted = q.includes(-Infinity) ? liftSupport(objective, q) : objective.lifted;
    const canHaveMass = (i: number) => lifted.upper[i] > 0;
    this.#maxScore = computeExtent(q.filter((_, i) => canHaveMass(i))).max;
    this.#objective = objective;
    this.#lifted = lifted;
    this.centredScores = shiftVector(q, -this.#maxScore);
    const cost = this.centredScores.map((score, i) => (canHaveMass(i) ? Math.min(-score, MAX_COST) : 0));
    this.#minimum = minimizeOnRegion(objective, lifted, cost);
    this.distribution = this.#minimum.point.slice(0, q.length);
    this.conjugate =
      this.#maxScore + (sumWeighted(this.distribution, this.centredScores) - this.#minimum.value);
  }

  get threshold(): number {
    const { multipliers, subgradient, value } = this.#minimum;
    // A numerical gradient is known up to a constant, which `validateGradient` sets by p·∇F(p) = F(p).
    const shift = this.#objective.f.gradient
      ? 0
      : value - sumWeighted(this.distribution, toMassGradient(this.#lifted, subgradient));
    return this.#maxScore + (multipliers[this.#lifted.constraintIndices.indexOf(-1)] ?? 0) - shift;
  }

  computeMultipliers(): Float64Array {
    return toMassGradient(this.#lifted, this.#minimum.reducedCosts).map((multiplier, i) =>
      this.centredScores[i] === -Infinity ? Infinity : this.#lifted.upper[i] === 0 ? 0 : multiplier,
    );
  }

  computeHessian(check: ErrorCheck = "entries"): { matrix: DenseMatrix } {
    const size = this.distribution.length;
    const applySensitivity = this.#createSensitivity(check);
    const rows = Array.from({ length: size }, (_, i) =>
      applySensitivity(createUnitVector(size, i)).subarray(0, size),
    );
    const { data, ...shape } = symmetrizeMatrix(stackRows(rows, size));
    return { matrix: { ...shape, data: data.map((entry) => 0 - entry) } };
  }

  /** The derivative of the lifted point in the masses' costs. */
  #createSensitivity(check: ErrorCheck): (costChange: Float64Array) => Float64Array {
    const { applyJacobian: applySensitivity, curvature: estimate } = runWithWorkLimit(() =>
      this.#minimum.computeSensitivity(),
    );
    if (check !== "none") {
      this.#objective.assertAccurateAt(this.distribution, "hessian");
      assertGradientDifferentiable(this.#objective.f, estimate);
      assertSensitivityAccuracy(estimate, this.#minimum.reducedCosts);
    }
    return (costChange) => applySensitivity(padVector(costChange, this.#lifted.centre.length));
  }

  increment(d: Float64Array): number {
    const { meanStep, step, solveAt, moved, direct, noise } = this.#solveStep(d);
    // After a long step the linear term and the divergence may cancel; the conjugates then do not.
    if (isResolved(direct, noise))
      return sumWeighted(moved.distribution, d) - this.#computeSuboptimality(moved);
    // Added to the linear term, the divergence needs no more accuracy than the argmax has.
    const computeSlopeChange = ({ distribution }: GeneralOptimum) =>
      dot(addScaled(distribution, -1, this.distribution), step);
    return (
      meanStep +
      selectEstimate(direct, noise, findMaxAbs(d), () =>
        integrateSlopeChange((t) => computeSlopeChange(t < 1 ? solveAt(t) : moved)),
      )
    );
  }

  divergence(d: Float64Array): number {
    const { step, solveAt, moved, direct, noise } = this.#solveStep(d);
    const computeCurvature = (t: number) => ({
      value: -dot(step, solveAt(t).#createSensitivity("entries")(step)),
      error: 0,
    });
    const scale = Math.min(findMaxAbs(step), findMaxAbs(step) ** 2 / this.#objective.f.spread);
    const argmaxError = Math.max(estimateArgmaxError(this.#minimum), MIN_ARGMAX_ERROR);
    const slopeChange = {
      value: dot(addScaled(moved.distribution, -1, this.distribution), step),
      error: 4 * argmaxError * sum(step.map(Math.abs)),
    };
    return selectEstimate(direct, noise, scale, () => integrateCurvature(computeCurvature, slopeChange));
  }

  /** The suboptimality of `other`'s distribution at these scores. */
  #computeSuboptimality(other: GeneralOptimum): number {
    const shift = addScaled(other.distribution, -1, this.distribution);
    const increase = other.#minimum.value - this.#minimum.value;
    if (Number.isNaN(increase))
      throw createInputError("F* is -Infinity at these scores; rule out no outcome that F needs.");
    return increase - sumWeighted(shift, this.centredScores);
  }

  /** The optima along the centred step d − p·d, and its divergence as a difference of values. */
  #solveStep(d: Float64Array) {
    const { distribution: p, centredScores: q } = this;
    const meanStep = sumWeighted(p, d);
    const step = shiftVector(d, -meanStep);
    const solveAt = (t: number) => new GeneralOptimum(this.#objective, addScaled(q, t, step));
    const moved = solveAt(1);
    const direct =
      sumWeighted(addScaled(moved.distribution, -1, p), step) - this.#computeSuboptimality(moved);
    const sizes = q.map((score, i) => Math.abs(score) + Math.abs(step[i]));
    const noise =
      estimateValueNoise(this.#objective.f, this.#minimum.value) + EPSILON * sumWeighted(p, sizes);
    return { meanStep, step, solveAt, moved, direct, noise };
  }
}

function liftSupport({ polytope }: ValidatedObjective, q: Float64Array): LiftedRegion {
  const upper = polytope.upper.map((bound, i) => (q[i] === -Infinity ? 0 : bound));
  const narrowed = { ...polytope, upper };
  const face = upper.every((bound, i) => bound >= polytope.lower[i]) && locatePolytope(narrowed);
  if (face) return liftFace(narrowed, face);
  const first = q.indexOf(-Infinity);
  throw createInputError(
    `q[${first}] is -Infinity, and no distribution on the outcomes left meets the constraints; rule out fewer.`,
  );
}
