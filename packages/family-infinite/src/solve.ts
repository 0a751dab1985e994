// Moment matching on a fixed quadrature rule with the finite solvers, alternated with mesh refinement.
import type { EntropyOracle } from "@gefkit/entropy";
import {
  computeMaxScaledResidual,
  drawStratifiedSample,
  type FitProblem,
  fitByNewton,
  isProvablyInterior,
  minimizeByQuasiNewton,
  type NewtonResult,
  type NewtonState,
} from "@gefkit/family";
import {
  addScaled,
  applyLink,
  computeExtent,
  computeGramMatrix,
  type DenseMatrix,
  dot,
  EPSILON,
  multiplyCentred,
  PivotedCholesky,
  scaleVector,
  selectEntries,
  selectRows,
} from "@gefkit/numerics";
import { computeAffineHull } from "@gefkit/optimization";
import { AdaptiveIntegrator, assertConverged, type ConvergedMember } from "./adaptive.ts";
import type { EvaluationBudget } from "./budget.ts";
import type { MeanConstraint } from "./hull.ts";
import type { FamilyModel } from "./integrand.ts";
import type { Mesh } from "./mesh/mesh.ts";
import { ScoreEvaluator } from "./mesh/score-evaluator.ts";
import { MOMENTS } from "./moments.ts";
import { collectNodes, type Nodes } from "./nodes.ts";

/** A scaled residual below this is accepted at once, and one up to 1 when the mesh no longer changes. */
export const RESIDUAL_TOLERANCE = 1e-2;
/** The relative error of the mean at a scaled residual of 1. */
const MEAN_TOLERANCE = 1e-9;
const QUASI_NEWTON_TOLERANCE = 1e-13;
const RANK_TOLERANCE = 1e-11;

export interface FitTask extends FamilyModel, MeanConstraint {
  /** The columns whose θ_j is solved for. The others keep θ_j = 0. */
  readonly free: readonly number[];
  readonly budget: EvaluationBudget;
}

/** The mean absolute deviation of each column from its target, over the nodes. */
function computeNodeSpreads({ table: { data, rows, columns } }: Nodes, target: Float64Array) {
  return target.map((normalizer, j) => {
    let total = 0;
    for (let i = 0; i < rows; i++) total += Math.abs(data[i * columns + j] - normalizer);
    return total / rows;
  });
}

/** The same, within a factor of 2, under a member that was integrated with the target as its centre. */
function computeMemberSpreads({ offset, integrator }: ConvergedMember): Float64Array {
  return offset.map((scaledResidual, j) => integrator.absoluteSums[MOMENTS + j] + Math.abs(scaledResidual));
}

/** The finite problem. `spreads` replace the columns' ranges, which distant nodes make meaningless. */
function createFiniteProblem(
  { link, target, slack, free }: FitTask,
  nodes: Nodes,
  spreads: Float64Array,
): FitProblem {
  const { data, rows, columns } = nodes.table;
  // A column that is constant to within rounding provides no scale for a step.
  const deviations = spreads.map((spread, j) => (spread < 16 * EPSILON * Math.abs(target[j]) ? 0 : spread));
  const maxima = deviations.map((deviation, j) => deviation + Math.abs(target[j]));
  // A fixed column has unlimited slack.
  const widths =
    free.length === target.length
      ? slack
      : target.map((_, j) => (free.includes(j) ? (slack?.[j] ?? 0) : Number.MAX_VALUE));
  return {
    engine: link.createEngine(nodes.weights),
    table: { data, rows, columns, means: target, deviations, maxima, minima: scaleVector(-1, maxima) },
    target,
    slack: widths,
  };
}

/** Newton's method on all the nodes of a mesh, from θ = 0 or from `guess` if that is better. */
export function solveOnMesh(task: FitTask, mesh: Mesh, guess: Float64Array | undefined) {
  const { integrand, link, target } = task;
  const zero = new Float64Array(target.length);
  const nodes = collectNodes(
    new ScoreEvaluator(zero, target, link.isLogDomain).scoreMesh(mesh),
    integrand.columns,
  );
  const problem = createFiniteProblem(task, nodes, computeNodeSpreads(nodes, target));
  const { engine } = problem;
  const columnScales = problem.table.deviations.map((span, j) => span || Math.abs(target[j]) || 1);
  const quasiNewton = guess ? undefined : solveByQuasiNewton(task, nodes, zero);
  if (quasiNewton) return { theta: quasiNewton.theta, isConverged: true, columnScales };
  let start = { theta: zero as Float64Array, optimum: engine.maximize(nodes.scores) };

  if (guess) {
    const theta = scaleVector(1 / link.scale, guess);
    const optimum = engine.maximize(addScaled(nodes.scores, 1, multiplyCentred(nodes.table, target, theta)));
    if (optimum.conjugate < start.optimum.conjugate) start = { theta, optimum };
  }
  const { theta, momentError: scaledResidual } = solveByNewton(task, problem, start);
  return { theta: scaleVector(link.scale, theta), isConverged: scaledResidual <= 1, columnScales };
}

/**
 * Columns that are linearly dependent on the support (a call that is in the money throughout, for example)
 * are held fixed at first, since the rounding error of their targets would make θ drift without bound.
 */
function solveByNewton({ free, budget }: FitTask, problem: FitProblem, start: NewtonState): NewtonResult {
  const { table } = problem;
  const engine: EntropyOracle = {
    ...problem.engine,
    maximize(scores) {
      budget.recordEvaluations(table.rows);
      return problem.engine.maximize(scores);
    },
  };
  const hasMass = Uint8Array.from(start.optimum.distribution, (mass) => Number(mass > 0));
  const needed = problem.slack ? free : Array.from(computeAffineHull(table, hasMass).independent);
  // Few iterations, since all are wasted if those columns are needed after all.
  const steps = 60 + 4 * free.length;
  const reduced =
    needed.length < free.length ? fitByNewton(problem, engine, needed, start, steps) : undefined;
  if (reduced && reduced.momentError <= 1) return reduced;
  return fitByNewton(problem, engine, free, start);
}

/** Whether the quasi-Newton solver for power entropies applies. */
export function canUseQuasiNewton({ link: { scalar }, target, slack, free }: FitTask): boolean {
  return !!scalar.link && scalar.link.exponent <= 1 && !slack && free.length === target.length;
}

/** Starts from the member at θ, or from θ = 0. Undefined if the solver does not apply or fails. */
export function solveByQuasiNewton(task: FitTask, nodes: Nodes, theta: Float64Array, normalizer?: number) {
  const { link, target } = task;
  const { scalar, isLogDomain, scale } = link;
  if (!scalar.link || !canUseQuasiNewton(task)) return undefined;
  const { table, scores, weights } = nodes;
  const k = target.length;
  // Under shannon the current member serves as the measure, so that the base does not underflow.
  const measure = isLogDomain ? new Float64Array(table.rows) : weights;
  const top = isLogDomain ? computeExtent(scores).max : 0;
  if (isLogDomain)
    applyLink(scalar.link, weights, { scores, reference: top, inverseScale: 1, tau: 0 }, { masses: measure });
  const uniform = new Float64Array(k + 1);
  uniform[k] = scalar.computeDerivative(1 / computeExtent(measure).total);
  const start =
    isLogDomain || normalizer === undefined
      ? uniform
      : uniform.map((_, j) => (j < k ? theta[j] / scale : -normalizer));
  const found = minimizeByQuasiNewton(
    { link: scalar.link, measure, table, target, basePoint: uniform },
    QUASI_NEWTON_TOLERANCE,
    start,
  );
  if (!found?.masses) return undefined;
  const { point } = found.iterate;
  return {
    theta: theta.map((x, j) => (isLogDomain ? x : 0) + scale * point[j]),
    normalizer: top - point[k],
    masses: found.masses,
  };
}

/** The largest moment residual of a member centred at the target, as a multiple of the fit's tolerance. */
export function computeScaledResidual(
  task: FitTask,
  member: ConvergedMember,
  nodes = member.discretized.nodes,
): number {
  return computeMaxScaledResidual(
    createFiniteProblem(task, nodes, computeMemberSpreads(member)),
    member.offset,
  );
}

/** Whether the masses certify that the target is interior to the convex hull. A small residual does not. */
export function isCertifiedInterior(
  task: FitTask,
  member: ConvergedMember,
  nodes = member.discretized.nodes,
  masses = member.discretized.optimum.distribution,
): boolean {
  const { target, slack } = task;
  if (slack) return false;
  const spreads = computeMemberSpreads(member);
  const problem = createFiniteProblem(task, nodes, spreads);
  const residual = new Float64Array(target.length + 1);
  residual.set(member.offset);
  const isCertifiedBy = (rows: DenseMatrix, own: Float64Array) => {
    const capacities = scaleMassesByDistance(own, rows, target, spreads);
    // Columns that are collinear on the support may be independent elsewhere.
    if (
      new PivotedCholesky(computeGramMatrix(rows, target, capacities), RANK_TOLERANCE).rank <= target.length
    )
      return false;
    return isProvablyInterior({ ...problem, table: { ...problem.table, ...rows } }, residual, capacities);
  };
  const sampleIndices = drawStratifiedSample(masses.length, Math.min(masses.length, 100), []);
  return (
    isCertifiedBy(selectRows(nodes.table, sampleIndices), selectEntries(masses, sampleIndices)) ||
    isCertifiedBy(nodes.table, masses)
  );
}

/**
 * Divides each mass by its node's distance in spreads, since the certificate assumes distances of about 1.
 */
function scaleMassesByDistance(
  masses: Float64Array,
  { data, columns }: DenseMatrix,
  target: Float64Array,
  spreads: Float64Array,
) {
  const capacities = masses.slice();
  for (let j = 0; j < columns; j++) {
    const [centre, unit] = [target[j], 1 / spreads[j]];
    for (let i = 0; i < capacities.length; i++) {
      const distance = Math.abs(data[i * columns + j] - centre) * unit;
      if (capacities[i] * distance > masses[i]) capacities[i] = masses[i] / distance;
    }
  }
  return capacities;
}

/** Alternates refinement and solving until both converge. Undefined if θ leaves the domain or stalls. */
export function solveAndRefine(
  task: FitTask,
  start: Mesh,
  first: Float64Array,
  isTruncated: boolean,
): ConvergedMember | undefined {
  const { link, target } = task;
  let [mesh, theta] = [start, first];
  for (let iteration = 0, stallCount = 0, wasQuasiNewton = false; iteration < 60; iteration++) {
    const member = new AdaptiveIntegrator(task, theta, { centre: target, isTruncated }).integrate(mesh);
    if (!member.mesh) return undefined;
    const scaledResidual = computeScaledResidual(task, member);
    const isSame: boolean = iteration > 0 && member.mesh === mesh;
    const isSteady = isSame && !wasQuasiNewton;
    if ((scaledResidual <= RESIDUAL_TOLERANCE && !task.slack) || (isSteady && scaledResidual <= 1))
      return assertConverged(member);
    if (isSteady && ++stallCount > 2)
      return scaledResidual * MEAN_TOLERANCE <= member.integrator.noise ? assertConverged(member) : undefined;
    ({ mesh } = member);
    const { nodes, optimum } = member.discretized;
    // Newton's method runs last, since the quasi-Newton solver drops nearly collinear columns.
    const quasiNewton: Float64Array | undefined = isSame
      ? undefined
      : solveByQuasiNewton(task, nodes, theta, member.integrator.normalizer)?.theta;
    wasQuasiNewton = quasiNewton !== undefined;
    if (quasiNewton) {
      theta = quasiNewton;
      continue;
    }
    const problem = createFiniteProblem(task, nodes, computeMemberSpreads(member));
    const found = solveByNewton(task, problem, { theta: scaleVector(1 / link.scale, theta), optimum });
    if (found.momentError > 1 && !isTruncated) return undefined;
    theta =
      found.momentError > 1 ? solveOnMesh(task, mesh, theta).theta : scaleVector(link.scale, found.theta);
    if (!Number.isFinite(dot(theta, theta))) return undefined;
  }
  return undefined;
}
