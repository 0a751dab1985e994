// Panel subdivision: chooses the split points, with bisection as the fallback.
import { createZeros, findIncreasingRoot, GefError } from "@gefkit/numerics";
import { type Cell, createCell, type Mesh } from "./mesh.ts";
import { Panel } from "./panel.ts";
import type { ScoreEvaluator } from "./score-evaluator.ts";
import type { CellScores } from "./scores.ts";

/**
 * Splits a cell at the first that applies: a discontinuity of the integrand, a crossing of `kinkScores`
 * (where the density has a kink), both sides of a peak that `isSharp`, or the midpoint. Undefined if it is
 * too narrow.
 */
export function splitCell(
  mesh: Mesh,
  scored: CellScores,
  scorer: ScoreEvaluator,
  kinkScores: readonly number[],
  isSharp: (maxScore: number, neighbour: number) => boolean,
): Cell[] | undefined {
  const { panel } = scored.cell;
  const { slice, chart, from, to } = panel;
  const strategies = [
    () => [panel.discontinuity],
    () => kinkScores.flatMap((kinkScore) => findKinkSplits(scored, scorer, kinkScore)),
    () => findPeakSplits(scored, isSharp),
  ];
  let splitPoints: number[] = [];
  for (const findCandidates of panel.isTooNarrow ? strategies.slice(0, 1) : strategies) {
    splitPoints = findCandidates().flatMap((requested) =>
      requested === undefined ? [] : (chart.findSplitPoint(from, to, requested) ?? []),
    );
    if (splitPoints.length > 0) break;
  }
  if (splitPoints.length === 0 && !panel.isTooNarrow)
    splitPoints = [chart.findSplitPoint(from, to) ?? []].flat();
  if (splitPoints.length === 0) return undefined;
  const ends = [from, ...new Set(splitPoints.sort((a, b) => a - b)), to];
  return ends.slice(1).map((end, i) => createCell(mesh, new Panel(slice, chart, ends[i], end)));
}

/** Splits at the crossing, and also near an endpoint close to it, where the density may be singular. */
function findKinkSplits(
  { cell, scores, fibers }: CellScores,
  scorer: ScoreEvaluator,
  kinkScore: number,
): number[] {
  const { nodes } = cell.panel.rule;
  const last = nodes.length - 1;
  const isBeside = (end: number, inner: number) =>
    Math.abs(scores[end] - kinkScore) < Math.abs(scores[inner] - scores[end]);
  const splitPoints = [
    ...(isBeside(0, 2) ? [nodes[5]] : []),
    ...(isBeside(last, last - 2) ? [nodes[last - 5]] : []),
  ];
  if (!fibers)
    return [
      ...splitPoints,
      ...findLevelCrossings(cell.panel, scores, (row) => scorer.evaluateScore(row, 0), kinkScore),
    ];
  const i = scores.findIndex((score, node) => node > 0 && score > kinkScore !== scores[node - 1] > kinkScore);
  if (i < 0) return splitPoints;
  const increase = scores[i] - scores[i - 1];
  return [
    ...splitPoints,
    nodes[i - 1] + ((nodes[i] - nodes[i - 1]) * (kinkScore - scores[i - 1])) / increase,
  ];
}

/** The first two positions where a function of the row, with `values` at the nodes, crosses `level`. */
export function findLevelCrossings(
  panel: Panel,
  values: number[],
  evaluateRow: (row: number[]) => number,
  level: number,
) {
  const { slice, chart, rule } = panel;
  const row = createZeros(slice.width);
  const positions: number[] = [];
  for (let i = 1; i < values.length && positions.length < 2; i++) {
    const increase = values[i] - values[i - 1];
    if (values[i] > level === values[i - 1] > level || !Number.isFinite(increase)) continue;
    const computeExcess = (position: number) => {
      chart.evaluate(slice, chart.getNodeSpacing(position) > 0 ? position : Math.round(position), row, 0);
      return increase > 0 ? evaluateRow(row) - level : level - evaluateRow(row);
    };
    const [low, high] = [rule.nodes[i - 1], rule.nodes[i]];
    positions.push(
      findIncreasingRoot(computeExcess, low, high, low + ((level - values[i - 1]) / increase) * (high - low)),
    );
  }
  return positions;
}

function findPeakSplits(
  { cell, scores, maxScore }: CellScores,
  isSharp: (maxScore: number, neighbour: number) => boolean,
) {
  const { nodes } = cell.panel.rule;
  const peak = scores.indexOf(maxScore);
  const sides = [peak - 2, peak + 2].filter((i) => i > 0 && i < nodes.length - 1);
  return sides.every((i) => isSharp(maxScore, scores[i])) ? sides.map((i) => nodes[i]) : [];
}

export const createConvergenceError = (message: string) => new GefError("not-converged", message);
