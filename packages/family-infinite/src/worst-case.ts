import { groupEqualRows } from "@gefkit/family";
import { dot, findArrayMax, getRow, scaleVector } from "@gefkit/numerics";
import { findFirstVertex } from "@gefkit/optimization";
import { type ConvergedMember, integrateAdaptively } from "./adaptive.ts";
import { type FamilyModel, type Integrand, restrictIntegrand } from "./integrand.ts";
import { integrateBase } from "./integrate.ts";
import type { Mesh } from "./mesh/mesh.ts";
import { forEachLeaf, getLeafPoint, ScoreEvaluator } from "./mesh/score-evaluator.ts";
import type { CellScores } from "./mesh/scores.ts";
import { createConvergenceError } from "./mesh/split.ts";
import { hasInfiniteMeasure } from "./mesh/tail.ts";
import { MOMENTS } from "./moments.ts";
import { collectNodes, type Nodes } from "./nodes.ts";
import { maximizeByBranchAndBound } from "./support-function.ts";
import { collectAsymptotics } from "./tail-divergence.ts";

const MIN_RELATIVE_LENGTH = 1e-9;
/** Relatively closer payoffs are equal. The second tolerance applies below `MIN_RELATIVE_LENGTH`. */
const PAYOFF_TOLERANCE = 1e-12;
const SHORT_INTERVAL_PAYOFF_TOLERANCE = 1e-3;
/** The relative step in θ_j that tests whether θ can move. */
const PROBE_STEP = 1e-9;

/**
 * The supremum of G(φ) − θ·φ + C(θ). It is convex in φ, so it is infinite for unbounded payoffs, and
 * otherwise attained at a vertex of their convex hull. There G is the minimum of F on the outcomes with that
 * payoff: an integer, an interval of constant payoff, or a single point.
 */
export function computeWorstCaseLoss(model: FamilyModel, member: ConvergedMember): number {
  const { integrand, link } = model;
  const { theta, value } = member;
  if (!link.isZeroAtZero || isUnbounded(model, member)) return Infinity;
  if (link.isBounded)
    throw createConvergenceError(
      "The worst-case loss is not computed for an entropy with bounds on an infinite space; omit bounds.",
    );

  // At θ = 0 the density is the base, so this mesh resolves the measure and endpoints of every interval.
  const zero = new Float64Array(theta.length);
  const { mesh } = maximizeByBranchAndBound(
    integrand,
    integrateAdaptively(model, member.mesh, zero).mesh ?? member.mesh,
    scaleVector(-1, theta),
  );
  const scoredCells = new ScoreEvaluator(zero, undefined, link.isLogDomain).scoreMesh(mesh);
  const nodes = collectNodes(scoredCells, integrand.columns);
  const pointEntropy = link.maxSlope + link.scalar.offset;
  const excesses = new Map<number, number>();
  for (const { row, minEntropy = pointEntropy } of listCandidates(model, scoredCells, nodes, member))
    excesses.set(row, link.scale * minEntropy - dot(theta, getRow(nodes.table, row)));
  const order = [...excesses].sort((a, b) => b[1] - a[1] || 0).map(([row]) => row);
  const vertex = findFirstVertex(nodes.table, order);
  if (vertex >= 0 && isLastCount(mesh, findPayoffPoints(scoredCells, getRow(nodes.table, vertex)))) {
    if (pointEntropy === Infinity) return Infinity;
    throw createConvergenceError(
      "The worst-case loss is only approached at ever greater counts; cap the payoffs.",
    );
  }
  return Math.max((excesses.get(vertex) ?? Infinity) + value, 0);
}

/**
 * Each distinct payoff row. If it has positive measure, `minEntropy` is the minimum of F there, at scale 1.
 */
function listCandidates(
  { integrand, link }: FamilyModel,
  scoredCells: CellScores[],
  { table, weights, scores }: Nodes,
  { mesh, integrator, discretized }: ConvergedMember,
): { row: number; minEntropy?: number }[] {
  const groups = Array.from(groupEqualRows(table), (rows) => {
    const top = rows.reduce((max, i) => Math.max(max, scores[i]), -Infinity);
    const measure = rows.reduce((total, i) => total + weights[i] * Math.exp(scores[i] - top), 0);
    const length = rows.reduce((total, i) => total + weights[i], 0);
    // Nodes that agree only by symmetry are too few to count as an interval of constant payoff.
    return { row: rows[0], logMeasure: top + Math.log(measure), length, isInterval: rows.length >= 12 };
  });
  type Group = (typeof groups)[number];
  const sizes = integrator.absoluteSums.slice(MOMENTS);
  const isWithin = (tolerance: number, a: Group, b: Group) => {
    const [own, other] = [getRow(table, a.row), getRow(table, b.row)];
    return own.every((x, j) => Math.abs(x - other[j]) <= tolerance * (Math.abs(x) + sizes[j]));
  };
  const typicalLength = dot(discretized.nodes.weights, discretized.optimum.distribution);
  // A payoff may round to its limit: next to long intervals, as tanh does, or on a tiny one, as cos does.
  const isRounded = (group: Group) => {
    const isLong = group.length > MIN_RELATIVE_LENGTH * typicalLength;
    const [length, tolerance] = isLong
      ? [0.05 * typicalLength, PAYOFF_TOLERANCE]
      : [0, SHORT_INTERVAL_PAYOFF_TOLERANCE];
    return groups.some(
      (other) => other !== group && other.length > length && isWithin(tolerance, group, other),
    );
  };
  const isAllDiscrete = integrand.coordinates.every(({ isDiscrete }) => isDiscrete);
  const hasInfiniteTails = isAllDiscrete && collectAsymptotics(mesh).every(hasInfiniteMeasure);
  const atoms = groups.filter(
    (group) => hasInfiniteTails || ((isAllDiscrete || group.isInterval) && !isRounded(group)),
  );
  const isPoint = (group: Group) =>
    !atoms.includes(group) && !atoms.some((atom) => isWithin(PAYOFF_TOLERANCE, atom, group));
  const varies = !isAllDiscrete && groups.some((group) => !group.isInterval);
  const minLogMeasure = findArrayMax(groups.map(({ logMeasure }) => logMeasure)) - 8;
  const computeMinEntropy = ({ row, logMeasure: estimate, isInterval }: Group) => {
    // The mesh resolves an interval only relative to the total measure, and its endpoints only at jumps.
    const log =
      isInterval && (estimate < minLogMeasure || varies)
        ? computeLogMeasure(integrand, scoredCells, getRow(table, row))
        : estimate;
    return link.isLogDomain ? -log : log === Infinity ? 0 : Math.exp(log) * link.scalar.value(Math.exp(-log));
  };
  return [
    ...atoms.map((atom) => ({ row: atom.row, minEntropy: computeMinEntropy(atom) })),
    ...groups.filter(isPoint),
  ];
}

const hasPayoff = (payoff: Float64Array, rows: number[], offset: number) =>
  payoff.every((x, j) => x === rows[offset + j]);

/** In each panel that has any, the first outcome with this payoff. */
function findPayoffPoints(scoredCells: CellScores[], payoff: Float64Array): number[][] {
  const points: number[][] = [];
  forEachLeaf(scoredCells, (leaf, _, outerNode) => {
    const { rows, slice } = leaf.cell.panel;
    const node = leaf.scores.findIndex((z, i) => z > -Infinity && hasPayoff(payoff, rows, i * slice.width));
    if (node >= 0) points.push(getLeafPoint(leaf, node, outerNode));
  });
  return points;
}

function computeLogMeasure(integrand: Integrand, scoredCells: CellScores[], payoff: Float64Array): number {
  const part = restrictIntegrand(
    integrand,
    (rows, offset) => hasPayoff(payoff, rows, offset),
    findPayoffPoints(scoredCells, payoff),
  );
  return integrateBase(part).value;
}

/** Whether `points` are only the last node of an infinite integer tail of finite measure. */
function isLastCount(mesh: Mesh, points: number[][]): boolean {
  const ends = collectAsymptotics(mesh).filter(
    (end) => end.halfInterval.isDiscrete && end.asymptotes && !hasInfiniteMeasure(end),
  );
  return ends.some(({ distance }) => points.every((point) => point.includes(distance - 1)));
}

/** Whether some payoff is unbounded in a direction in which θ can move. */
function isUnbounded(model: FamilyModel, { mesh, theta, integrator }: ConvergedMember): boolean {
  const growing = collectAsymptotics(mesh).flatMap(({ asymptotes = [] }) =>
    asymptotes
      .slice(0, -1)
      .flatMap(({ power, change }, j) => (power >= 0 ? [{ j, sign: Math.sign(change) }] : [])),
  );
  if (growing.length === 0) return false;
  const canMove = ({ j, sign }: (typeof growing)[number]) => {
    const step = (PROBE_STEP * sign * model.link.scale) / (integrator.absoluteSums[MOMENTS + j] || 1);
    return integrateAdaptively(model, mesh, theta.with(j, theta[j] + step)).value < Infinity;
  };
  if (model.link.minSlope > -Infinity || growing.slice(0, 8).some(canMove)) return true;
  throw createConvergenceError(
    `The worst-case loss is not known at theta = [${theta.join(", ")}], on the edge of the domain; open the market at other prices.`,
  );
}
