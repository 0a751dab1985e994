// Adaptive quadrature for the member at θ: solves for the normalizer on a mesh, refines the mesh for the
// resulting density, and repeats until the mesh no longer changes.
import { addScaled, dot, scaleVector } from "@gefkit/numerics";
import type { FamilyModel, Integrand } from "./integrand.ts";
import type { Mesh } from "./mesh/mesh.ts";
import { forEachLeaf, ScoreEvaluator } from "./mesh/score-evaluator.ts";
import type { CellScores } from "./mesh/scores.ts";
import { createConvergenceError } from "./mesh/split.ts";
import type { TailAsymptotics } from "./mesh/tail.ts";
import { type CellIntegrals, CONJUGATE, MASS, MOMENTS, MomentIntegrator } from "./moments.ts";
import { DiscretizedMember } from "./nodes.ts";
import { Refinement } from "./refine.ts";
import {
  collectAsymptotics,
  computeMinNormalizer,
  extendDiscreteTails,
  isAffectedByUnderflow,
  isDivergentAlongRay,
  isDivergentTail,
} from "./tail-divergence.ts";

const ESCAPED_MASS_TOLERANCE = 1e-12;
/** The relative error in C that is accepted when the normalizer is determined by a pole. */
const POLE_TOLERANCE = 1e-10;
const TOTAL_MASS_TOLERANCE = 1e-10;

interface IntegrationOptions {
  /** A point near the mean. Scores are centred there to avoid cancellation. */
  readonly centre?: Float64Array | undefined;
  /** Whether the Hessian must be resolved too. */
  readonly needsHessian?: boolean;
  /** Whether the domain is truncated to the mesh, so that tails are ignored. */
  readonly isTruncated?: boolean;
}

/** A member, with a mesh that resolves it. */
export interface ConvergedMember {
  readonly theta: Float64Array;
  /** The log-partition function C(θ). */
  readonly value: number;
  /** (C(θ) − θ·centre)/scale, without cancellation. */
  readonly conjugate: number;
  readonly mesh: Mesh;
  readonly scorer: ScoreEvaluator;
  readonly discretized: DiscretizedMember;
  readonly mean: Float64Array;
  /** The mean minus the centre. */
  readonly offset: Float64Array;
  readonly integrator: MomentIntegrator;
  readonly cellIntegrals: CellIntegrals[];
  readonly divergent: Refinement["divergent"];
  readonly failureReason: string | undefined;
  /** Whether `value` is accurate despite a `failureReason`. */
  readonly isValueAccurate: boolean;
}

/** No member exists: C is infinite, or it is finite and mass escapes to infinity. */
export interface MissingMember {
  readonly value: number;
  readonly mesh?: undefined;
  readonly failureReason?: string | undefined;
}

const MAX_ITERATIONS = 300;
/** Summed over the iterations. */
const MAX_NODE_EVALUATIONS = 2e7;
/** In one dimension, and in two. */
const MAX_NODES = [3e5, 2e6];
const INFINITE: MissingMember = { value: Infinity };

/** Throws `not-converged` instead of returning an unreliable result. */
export function integrateAdaptively(
  model: FamilyModel,
  start: Mesh,
  theta: Float64Array,
  options?: IntegrationOptions,
): ConvergedMember | MissingMember {
  return assertConverged(new AdaptiveIntegrator(model, theta, options).integrate(start));
}

export function assertConverged<State extends ConvergedMember | MissingMember>(state: State): State {
  if (state.failureReason) throw createConvergenceError(state.failureReason);
  return state;
}

/** Integrates one θ on successively finer meshes. */
export class AdaptiveIntegrator {
  readonly scorer: ScoreEvaluator;
  #evaluationCount = 0;
  readonly #model: FamilyModel;
  readonly #theta: Float64Array;
  readonly #centre: Float64Array;
  readonly #options: IntegrationOptions;

  constructor(model: FamilyModel, theta: Float64Array, options: IntegrationOptions = {}) {
    const { link } = model;
    this.#model = model;
    this.#theta = theta;
    this.#centre = options.centre ?? new Float64Array(theta.length);
    this.#options = options;
    this.scorer = new ScoreEvaluator(scaleVector(1 / link.scale, theta), this.#centre, link.isLogDomain);
  }

  /** Whether the tails alone prove that C is infinite. */
  hasDivergentTail(tailAsymptotics: readonly TailAsymptotics[]): boolean {
    const { integrand, link } = this.#model;
    // A lognormal base has finite measure, so a sparse density cannot diverge under it.
    const underflowingTails = link.isLogDomain || link.hasPole ? (integrand.underflowingTails ?? []) : [];
    const isDivergent = (end: TailAsymptotics) => end.isFinal && isDivergentTail(link, end, this.scorer);
    return underflowingTails.some(isDivergent) || tailAsymptotics.some(isDivergent);
  }

  /** The result may have a `failureReason`. A fit whose mean is the centre passes its known `normalizer`. */
  integrate(start: Mesh, normalizer?: number): ConvergedMember | MissingMember {
    let mesh = start;
    for (
      let iteration = 0;
      iteration < MAX_ITERATIONS && this.#evaluationCount < MAX_NODE_EVALUATIONS;
      iteration++
    ) {
      const state = this.refineOnce(mesh, normalizer);
      if ("value" in state) return state;
      mesh = state;
    }
    throw createConvergenceError(LIMIT_MESSAGE);
  }

  /** One iteration: returns the result if `mesh` resolves it, and otherwise a finer mesh. */
  refineOnce(mesh: Mesh, normalizer?: number): ConvergedMember | MissingMember | Mesh {
    const [model, theta, centre] = [this.#model, this.#theta, this.#centre];
    const { integrand, link } = model;
    const { scorer } = this;
    const { needsHessian = false, isTruncated = false } = this.#options;
    const tailAsymptotics = isTruncated ? [] : collectAsymptotics(mesh);
    if (!isTruncated && this.hasDivergentTail(tailAsymptotics)) return INFINITE;
    const scoredCells = scorer.scoreMesh(mesh);
    const count = countNodes(integrand, scoredCells);
    this.#evaluationCount += count;
    model.budget?.recordEvaluations(count);
    if (mesh.createFiber && !isTruncated && isDivergentAlongRay(model, scoredCells, scorer)) return INFINITE;
    if (scoredCells.every(({ maxScore }) => maxScore === -Infinity)) return { value: -Infinity };
    const discretized = new DiscretizedMember(model, scoredCells);
    const shift = normalizer === undefined ? discretized.computeCentredMean(centre) : undefined;
    const approximateMean = shift ? addScaled(centre, 1, shift) : centre;

    // If the mass is below 1 even at the smallest admissible normalizer, the rest escapes to infinity.
    const minNormalizer = computeMinNormalizer(link, tailAsymptotics, scorer);
    const integrateCells = (normalizer: number) => {
      const integrator = new MomentIntegrator(integrand, link, normalizer, approximateMean, needsHessian);
      return { integrator, cellIntegrals: scoredCells.map((scored) => integrator.integrateCell(scored)) };
    };
    const atMinNormalizer = minNormalizer > -Infinity ? integrateCells(minNormalizer) : undefined;
    const escapes =
      atMinNormalizer !== undefined && atMinNormalizer.integrator.sums[MASS] < 1 - ESCAPED_MASS_TOLERANCE;
    const { integrator, cellIntegrals } = escapes
      ? atMinNormalizer
      : integrateCells(normalizer ?? discretized.normalizer);

    const refinement = new Refinement(link, scorer, integrator, !isTruncated);
    const refined = refinement.refineMesh(mesh, cellIntegrals);
    if (refinement.isInfinite) return INFINITE;
    const nextMesh =
      refined === mesh && !isTruncated
        ? extendDiscreteTails(link, mesh, scorer, integrator.normalizer, escapes)
        : refined;
    if (nextMesh !== mesh) return nextMesh;

    const { sums, noise } = integrator;
    const tailFailure =
      refinement.failureReason ??
      (isAffectedByUnderflow(model, cellIntegrals, tailAsymptotics, scorer) ? UNDERFLOW_MESSAGE : undefined);
    const failureReason =
      refinement.failureReason ??
      refinement.densityFailureReason ??
      (noise < 0.25 ? tailFailure : ROUNDING_MESSAGE);
    const conjugate =
      escapes || !shift
        ? integrator.normalizer - link.scalar.offset + sums[CONJUGATE]
        : discretized.optimum.conjugate;
    const value = dot(theta, centre) + link.scale * conjugate;
    if (escapes) return { value, failureReason };
    const offset = shift ?? centre.map((_, j) => sums[MOMENTS + j]);
    // Mass concentrated within rounding of the maximum score is unresolved, but determines the normalizer.
    const isAtPole = ({ maxScore, rounding }: CellScores) =>
      link.scale * (integrator.normalizer + link.maxSlope - maxScore + rounding) <=
      POLE_TOLERANCE * Math.abs(value);
    const isNormalized = Math.abs(sums[MASS] - 1) <= TOTAL_MASS_TOLERANCE + 4 * noise;
    return {
      theta,
      value,
      conjugate,
      mesh,
      scorer,
      discretized,
      mean: addScaled(centre, 1, offset),
      offset,
      integrator,
      cellIntegrals,
      divergent: refinement.divergent,
      failureReason: isNormalized ? failureReason : ROUNDING_MESSAGE,
      isValueAccurate: !tailFailure && link.hasPole && scoredCells.some(isAtPole),
    };
  }
}

const ROUNDING_MESSAGE =
  "The rounding error of the statistic hides the shape of the density; centre the outcomes near the mode.";
const UNDERFLOW_MESSAGE =
  "The mass reaches outcomes where the base underflows; give it as logDensity or logWeight, under shannon.";
const LIMIT_MESSAGE =
  "The quadrature did not converge: the statistic or the base oscillates, is noisy or has too many discontinuities. Pass breakpoints, or restrict outcomes.";

/** Throws `not-converged` above `MAX_NODES`. */
export function countNodes({ coordinates }: Integrand, scoredCells: CellScores[]): number {
  let count = 0;
  forEachLeaf(scoredCells, ({ scores }) => {
    count += scores.length;
  });
  if (count > MAX_NODES[coordinates.length - 1]) throw createConvergenceError(LIMIT_MESSAGE);
  return count;
}
