// Locates a target in the convex hull of the statistic, by column generation: a linear program decides on the
// nodes, and branch and bound searches for an outcome beyond the resulting hyperplane.
import { checkTable, type DenseMatrix, dot, EPSILON, getRow, scaleVector } from "@gefkit/numerics";
import { computeAffineHull, createSimplex, locateMean } from "@gefkit/optimization";
import type { Integrand } from "./integrand.ts";
import type { Mesh } from "./mesh/mesh.ts";
import type { Panel } from "./mesh/panel.ts";
import { forEachLeaf, getLeafPoint, ScoreEvaluator } from "./mesh/score-evaluator.ts";
import { createConvergenceError } from "./mesh/split.ts";
import { collectNodes } from "./nodes.ts";
import { maximizeByBranchAndBound, refineColumnPeaks } from "./support-function.ts";

/** Relatively smaller components of a normal are set to 0. */
const NORMAL_TOLERANCE = 1e-13;
/** A shorter interval on a face may be a tangency. */
const MIN_RELATIVE_LENGTH = 1e-4;
const MIN_ABSOLUTE_LENGTH = 1e-12;
/** The relative error of a face found by the linear program. */
const FACE_TOLERANCE = 1e-12;

export interface MeanConstraint {
  readonly target: Float64Array;
  readonly slack?: Float64Array | undefined;
}

/** The hyperplane direction·φ = intercept. `size` is the sum of the intercept's absolute terms. */
export interface Hyperplane {
  readonly direction: Float64Array;
  readonly intercept: number;
  readonly size: number;
}

export type HullLocation =
  /** `points` are the outcomes that were added to enclose the target. */
  | { readonly location: "interior"; readonly points: number[][] }
  | { readonly location: "outside"; readonly direction: Float64Array }
  /**
   * `points` lie on the face, if it has positive measure. If `isExact`, the hyperplane supports the hull to
   * rounding.
   */
  | {
      readonly location: "boundary";
      readonly plane: Hyperplane;
      readonly points: number[][];
      readonly isExact: boolean;
    };

/**
 * Locates the target in the convex hull of the nodes. `columnScales` are the columns' scales near the target.
 */
export function locateInNodeHull(
  integrand: Integrand,
  mesh: Mesh,
  { target, slack }: MeanConstraint,
  columnScales: Float64Array,
) {
  const table = buildScaledRows(integrand, mesh, target, columnScales);
  return locateMean(table, scaleVector(0, target), createSimplex(table.rows), slack);
}

/**
 * The rows minus the target. Scaling distant rows down preserves the answer and limits their rounding error.
 */
function buildScaledRows(
  { columns }: Integrand,
  mesh: Mesh,
  target: Float64Array,
  columnScales: Float64Array,
): DenseMatrix {
  const { table } = collectNodes(
    new ScoreEvaluator(new Float64Array(columns), undefined, true).scoreMesh(mesh),
    columns,
  );
  for (let i = 0; i < table.rows; i++) {
    const row = getRow(table, i);
    const distance = row.reduce((max, x, j) => Math.max(max, Math.abs(x - target[j]) / columnScales[j]), 0);
    row.set(row.map((x, j) => (x - target[j]) / Math.max(distance, 1)));
  }
  return checkTable("statistic", table);
}

export function locateInHull(
  integrand: Integrand,
  start: Mesh,
  constraint: MeanConstraint,
  widths: Float64Array,
): HullLocation {
  const { target, slack } = constraint;
  const points: number[][] = [];
  let [mesh, columnScales] = [start, widths];
  for (let iteration = 0, rescaleCount = 0; iteration < 200 && rescaleCount <= 8; iteration++) {
    const normal = findNearestNormal(integrand, mesh, constraint, columnScales);
    if (!normal) return { location: "interior", points };
    const size = normal.reduce((max, x, j) => Math.max(max, Math.abs(x) * columnScales[j]), 0);
    if (size === 0) {
      [columnScales, rescaleCount] = [scaleVector(1 / 256, columnScales), rescaleCount + 1];
      continue;
    }
    const direction = normal.map((x, j) => (Math.abs(x) * columnScales[j] > NORMAL_TOLERANCE * size ? x : 0));
    const nearest = slack ? -dot(direction.map(Math.abs), slack) : 0;
    let maximum = maximizeByBranchAndBound(integrand, mesh, direction, target, nearest);
    if (maximum.value - nearest <= maximum.rounding)
      maximum = maximizeByBranchAndBound(
        integrand,
        refineColumnPeaks(maximum.mesh, direction),
        direction,
        target,
        nearest,
      );
    const excess = maximum.value - nearest;
    if (excess < -8 * maximum.rounding) return { location: "outside", direction };
    // A face of positive measure is flat, so the LP's rounding tilts it. A curved one is not tilted.
    const allowance = (FACE_TOLERANCE / EPSILON) * maximum.rounding;
    const isExact = excess <= maximum.rounding;
    if (isExact || (excess <= allowance && maximum.mesh === mesh)) {
      const size = dot(direction.map(Math.abs), target.map(Math.abs)) - nearest;
      const plane = { direction, intercept: dot(direction, target) + nearest, size };
      const face = findFacePoints(integrand, maximum.mesh, plane);
      if (face.isAll) return { location: "interior", points };
      if (isExact || face.points.length > 0)
        return { location: "boundary", plane, points: face.points, isExact };
    }
    // If an existing node violates the hyperplane, the LP's rounding hid it: rescale to that node.
    if (maximum.mesh === mesh) {
      const { row } = maximum;
      columnScales = columnScales.map((span, j) =>
        Math.min(span / 256, Math.abs(row[j] - target[j]) || Infinity),
      );
      rescaleCount++;
    }
    points.push(maximum.point);
    mesh = maximum.mesh;
  }
  const remedy = integrand.coordinates.some((coordinate) => coordinate.mayUnderflow)
    ? "if the base underflows near it, give logDensity or logWeight, or else allow some slack"
    : "allow some slack";
  throw createConvergenceError(
    `Whether mean = [${target.join(", ")}] is in the convex hull could not be decided; ${remedy}.`,
  );
}

/**
 * The outward normal of a face of the nodes' convex hull that the target is beyond, on, or within rounding
 * of.
 */
function findNearestNormal(
  integrand: Integrand,
  mesh: Mesh,
  { target, slack }: MeanConstraint,
  columnScales: Float64Array,
) {
  const perturbed = Array.from(target).flatMap((x, j) =>
    x === 0 ? [] : [1, -1].map((side) => target.with(j, x + side * EPSILON * x)),
  );
  const found = locateInNodeHull(integrand, mesh, { target, slack }, columnScales);
  if (found.location !== "interior") return found.location === "outside" ? found.direction : found.normal;
  // With collinear columns, any perturbation leaves the affine hull.
  if (computeAffineHull(buildScaledRows(integrand, mesh, target, columnScales)).basis.rows < target.length)
    return undefined;
  for (const near of perturbed) {
    const beside = locateInNodeHull(integrand, mesh, { target: near, slack }, columnScales);
    if (beside.location === "outside") return beside.direction;
  }
  return undefined;
}

export function isOnFace(plane: Hyperplane, rows: readonly number[], offset: number): boolean {
  const { direction } = plane;
  let [score, size] = [-plane.intercept, plane.size];
  direction.forEach((factor, j) => {
    score += factor * rows[offset + j];
    size += Math.abs(factor * rows[offset + j]);
  });
  return score >= -FACE_TOLERANCE * size && rows[offset + direction.length] > -Infinity;
}

/**
 * Integers on the face, and points of intervals that stay on it for longer than a tangency would. If it
 * contains all the nodes, the columns are merely collinear.
 */
function findFacePoints({ coordinates, columns }: Integrand, mesh: Mesh, plane: Hyperplane) {
  const points: number[][] = [];
  let isAll = true;
  const isDiscrete = coordinates[coordinates.length - 1].isDiscrete;
  forEachLeaf(new ScoreEvaluator(plane.direction, undefined, false).scoreMesh(mesh), (leaf, _, outerNode) => {
    const { panel } = leaf.cell;
    const isNodeOnFace = leaf.scores.map((_, i) => isOnFace(plane, panel.rows, i * (columns + 1)));
    isAll &&= leaf.scores.every((score, i) => isNodeOnFace[i] || score === -Infinity);
    if (outerNode && !coordinates[0].isDiscrete && !isInsideInterval(outerNode.panel, outerNode.node)) return;
    const node = isNodeOnFace.findIndex(
      (on, i) =>
        on && (isDiscrete || (isNodeOnFace[i - 1] && isNodeOnFace[i + 1] && isInsideInterval(panel, i))),
    );
    if (node >= 0) points.push(getLeafPoint(leaf, node, outerNode));
  });
  return { points, isAll };
}

function isInsideInterval(panel: Panel, node: number): boolean {
  const [before, after] = [panel.getPoint(node - 1), panel.getPoint(node + 1)];
  const isInner = node > 0 && node < panel.rule.nodes.length - 1;
  return (
    isInner &&
    Math.abs(after - before) > Math.max(MIN_RELATIVE_LENGTH * Math.abs(before), MIN_ABSOLUTE_LENGTH)
  );
}
