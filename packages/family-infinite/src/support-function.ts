// The support function of the statistic's convex hull, sup direction·φ, by branch and bound on a mesh.
import { EPSILON, scaleVector } from "@gefkit/numerics";
import { countNodes } from "./adaptive.ts";
import type { Integrand } from "./integrand.ts";
import { extendTails, type Mesh, mapFibers, updateMesh } from "./mesh/mesh.ts";
import type { Panel } from "./mesh/panel.ts";
import { forEachLeaf, getLeafPoint, ScoreEvaluator } from "./mesh/score-evaluator.ts";
import type { CellScores } from "./mesh/scores.ts";
import { createConvergenceError, splitCell } from "./mesh/split.ts";
import { computeLeadingTerm, type Tail } from "./mesh/tail.ts";
import { collectAsymptotics } from "./tail-divergence.ts";

const MAX_ITERATIONS = 300;
const MIN_RELATIVE_INCREASE = 1e-3;

interface SupportPoint {
  /** The largest direction·(φ − centre) found; Infinity if it is unbounded. */
  readonly value: number;
  readonly rounding: number;
  /** The coordinates of the best node. */
  readonly point: number[];
  /** The statistic there, followed by the log base density. */
  readonly row: number[];
  readonly panel?: Panel;
  readonly node?: number;
}

/** Returns early at a node whose value exceeds `cutoff` by more than its rounding error. */
export function maximizeByBranchAndBound(
  integrand: Integrand,
  start: Mesh,
  direction: Float64Array,
  centre?: Float64Array,
  cutoff = Infinity,
): SupportPoint & { readonly mesh: Mesh } {
  const scorer = new ScoreEvaluator(direction, centre, false);
  const isIncreasing = ({ asymptotics }: Pick<Tail, "asymptotics">) =>
    computeLeadingTerm(asymptotics, scorer.factors).sign > 0;
  let mesh = start;
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const scoredCells = scorer.scoreMesh(mesh);
    countNodes(integrand, scoredCells);
    const maximum = { ...findBestNode(scoredCells, scorer), mesh };
    if (maximum.value > cutoff + maximum.rounding) return maximum;
    const isUnbounded = collectAsymptotics(mesh).some(
      (asymptotics) => asymptotics.isFinal && isIncreasing({ asymptotics }),
    );
    if (isUnbounded && cutoff === Infinity) return { ...maximum, value: Infinity };

    const canImprove = (scored: CellScores) =>
      scored.upperBound > maximum.value + 8 * Math.max(maximum.rounding, estimateRounding(scored, scorer));
    const { panel, node } = maximum;
    const hasMaxAtEnd = (tail: Tail) =>
      !!panel && tail.isLastPanel(panel) && node === tail.getLastNodeIndex(panel);
    const shouldExtend = (tail: Tail) => isIncreasing(tail) || hasMaxAtEnd(tail);
    const refined = extendTails(splitCells(mesh, scorer, canImprove), true, shouldExtend);
    if (refined === mesh) return isUnbounded ? { ...maximum, value: Infinity } : maximum;
    mesh = refined;
  }
  throw createConvergenceError(
    `The maximum of ${integrand.name} in the direction [${direction.join(", ")}] did not converge in ${MAX_ITERATIONS} iterations; pass breakpoints, or restrict outcomes.`,
  );
}

/** Enough bisections to cross the whole range of floats. Each evaluates the statistic on a few panels. */
const MAX_PEAK_REFINEMENTS = 2200;

/**
 * Refines toward a local maximum of each term of direction·φ separately, from the term's best node. In the
 * sum, the other terms mask a narrow peak.
 */
export function refineColumnPeaks(start: Mesh, direction: Float64Array): Mesh {
  let mesh = start;
  direction.forEach((factor, j) => {
    const scorer = new ScoreEvaluator(scaleVector(0, direction).with(j, factor), undefined, false);
    let { value } = findBestNode(scorer.scoreMesh(mesh), scorer);
    for (let refinementCount = 0; ; refinementCount++) {
      if (refinementCount === MAX_PEAK_REFINEMENTS)
        throw createConvergenceError(
          `Column ${j} still increases after ${MAX_PEAK_REFINEMENTS} refinements; give a breakpoint at its peak.`,
        );
      const refined = splitCells(
        mesh,
        scorer,
        ({ maxScore, upperBound }) => maxScore >= value && upperBound > maxScore,
      );
      const next = findBestNode(scorer.scoreMesh(refined), scorer).value;
      if (!(next - value > MIN_RELATIVE_INCREASE * Math.abs(value))) break;
      [mesh, value] = [refined, next];
    }
  });
  return mesh;
}

/** Splits the selected cells around their best nodes, fibers before their outer cell. */
function splitCells(mesh: Mesh, scorer: ScoreEvaluator, isSelected: (scored: CellScores) => boolean): Mesh {
  const cells = scorer.scoreMesh(mesh).flatMap((scored) => {
    const { cell } = scored;
    const refined = mapFibers(cell, (fiber) => splitCells(fiber, scorer, isSelected));
    if (refined !== cell || !isSelected(scored)) return [refined];
    return splitCell(mesh, scored, scorer, [], (maxScore, neighbour) => neighbour < maxScore) ?? [cell];
  });
  return updateMesh(mesh, cells, mesh.tails);
}

function estimateRounding({ rounding }: CellScores, scorer: ScoreEvaluator): number {
  return rounding + EPSILON * scorer.sumAbsoluteTerms(scorer.centre, 0);
}

function findBestNode(scoredCells: CellScores[], scorer: ScoreEvaluator): SupportPoint {
  let found: SupportPoint = { value: -Infinity, rounding: 0, point: [], row: [] };
  forEachLeaf(scoredCells, (leaf, _, outerNode) => {
    const rounding = estimateRounding(leaf, scorer);
    // Compares lower bounds, since far from the origin cancellation may leave only rounding error.
    if (!(leaf.maxScore - rounding > found.value - found.rounding)) return;
    const { panel } = leaf.cell;
    const node = leaf.scores.indexOf(leaf.maxScore);
    const row = panel.rows.slice(node * panel.slice.width, (node + 1) * panel.slice.width);
    found = { value: leaf.maxScore, rounding, point: getLeafPoint(leaf, node, outerNode), row, panel, node };
  });
  return found;
}
