// A linear score on one cell: its values at the nodes, and an estimated upper bound between them.
import { createZeros, EPSILON, estimateUpperBounds, findArrayMax } from "@gefkit/numerics";
import type { Cell } from "./mesh.ts";
import type { Panel, PanelMeasure } from "./panel.ts";

/** The score factors·(φ − centre), plus the log base density if `isLogDomain`. One factor per row entry. */
export interface LinearScore {
  readonly factors: number[];
  readonly centre: number[];
  readonly isLogDomain: boolean;
}

/** An interpolation error below this fraction of the score's range is ignored. */
const RESOLVED_TOLERANCE = 1e-9;

export interface CellScores extends PanelMeasure {
  readonly cell: Cell;
  /** The score at each node; −Infinity where the base is 0. On a product, the maximum over each fiber. */
  readonly scores: number[];
  /** The sum of the absolute terms of each score. Empty for an outer cell of a product. */
  readonly sizes: readonly number[];
  readonly maxScore: number;
  /** An upper bound on the score in the cell, estimated from the nodes. */
  readonly upperBound: number;
  /** The rounding error of `maxScore`. */
  readonly rounding: number;
  readonly fibers: CellScores[][] | undefined;
}

/** `evaluateScore` and `sumAbsoluteTerms` at every node of a panel, vectorized by column. */
export class PanelScores implements CellScores {
  readonly cell: Cell;
  readonly scores: number[];
  readonly sizes: number[];
  readonly weights: readonly number[];
  readonly maxScore: number;
  readonly volume: number;
  readonly baseGrowthBound: number;
  readonly rounding: number;
  readonly fibers = undefined;
  readonly #scorer: LinearScore;
  #upperBound: number | undefined;

  constructor(scorer: LinearScore, cell: Cell) {
    const { rows, rule, logBases } = cell.panel;
    const { factors, centre, isLogDomain } = scorer;
    const width = factors.length;
    const scores = createZeros(rule.nodes.length);
    const sizes = createZeros(rule.nodes.length);
    for (let j = 0; j < width - 1; j++) {
      const factor = factors[j];
      const origin = centre[j];
      for (let i = 0; i < scores.length; i++) {
        const value = rows[i * width + j];
        scores[i] += factor * (value - origin);
        sizes[i] += Math.abs(factor * value);
      }
    }
    for (let i = 0; logBases && i < scores.length; i++) {
      if (logBases[i] === -Infinity) scores[i] = -Infinity;
      else if (isLogDomain) {
        scores[i] += logBases[i];
        sizes[i] += Math.abs(logBases[i]);
      }
    }
    let maxScore = -Infinity;
    let size = 0;
    for (let i = 0; i < scores.length; i++) {
      if (!(scores[i] > maxScore)) continue;
      maxScore = scores[i];
      size = sizes[i];
    }
    this.#scorer = scorer;
    this.cell = cell;
    this.scores = scores;
    this.sizes = sizes;
    this.maxScore = maxScore;
    this.rounding = EPSILON * size;
    ({
      weights: this.weights,
      volume: this.volume,
      baseGrowthBound: this.baseGrowthBound,
    } = cell.panel.getMeasure(isLogDomain));
  }

  get upperBound(): number {
    const { cell, maxScore, scores } = this;
    if (!cell.panel.rule.nullRules || maxScore === -Infinity) return maxScore;
    this.#upperBound ??= ignoreRounding(
      estimateScoreBound(cell.panel, scores, this.#scorer),
      maxScore,
      this.rounding,
    );
    return this.#upperBound;
  }
}

const ignoreRounding = (highest: number, maxScore: number, rounding: number) =>
  highest > maxScore + 32 * rounding ? highest : maxScore;

/**
 * The smaller of two bounds: the peak plus the interpolation error, which is sharp where terms cancel, and
 * the sum of each term's own bound between adjacent nodes.
 */
function estimateScoreBound(panel: Panel, scores: number[], { factors, centre }: LinearScore): number {
  // One or two nodes in the support of the base do not bound the score on the rest of it.
  const isUndersampled = panel.logBases?.includes(-Infinity) && scores.filter(Number.isFinite).length <= 2;
  if (isUndersampled && !panel.isTooNarrow) return Infinity;
  const peak = findArrayMax(estimateUpperBounds(scores));
  const errorBound = 4 * panel.rule.estimateInterpolationError(scores);
  if (errorBound < RESOLVED_TOLERANCE * (peak - Math.min(scores[0], scores[scores.length - 1]))) return peak;
  const intervalBounds = createZeros(scores.length - 1);
  const column = createZeros(scores.length);
  const width = factors.length;
  for (let j = 0; j < width; j++) {
    const factor = factors[j];
    if (factor === 0 || (j === width - 1 && !panel.logBases)) continue;
    for (let i = 0; i < column.length; i++)
      column[i] = scores[i] > -Infinity ? factor * (panel.rows[i * width + j] - centre[j]) : -Infinity;
    const terms = estimateUpperBounds(column);
    for (let i = 0; i < intervalBounds.length; i++) intervalBounds[i] += Math.max(terms[i], terms[i + 1]);
  }
  return Math.max(
    peak,
    Math.min(errorBound < Infinity ? peak + errorBound : Infinity, findArrayMax(intervalBounds)),
  );
}

/** The scores of an outer cell of a product, from those of its fibers. */
export function combineFibers(cell: Cell, fibers: CellScores[][]): CellScores {
  const { rule, length } = cell.panel;
  const mapFiberMaxima = (getValue: (scored: CellScores) => number) =>
    fibers.map((fiber) =>
      fiber.reduce((mapFiberMaxima, scored) => Math.max(mapFiberMaxima, getValue(scored)), -Infinity),
    );
  const scores = mapFiberMaxima((scored) => scored.maxScore);
  const maxScore = findArrayMax(scores);
  const rounding = findArrayMax(
    mapFiberMaxima((scored) => (scored.maxScore === maxScore ? scored.rounding : 0)),
  );
  const volume = length * findArrayMax(mapFiberMaxima((scored) => scored.volume));
  let upperBound = rule.nullRules ? undefined : maxScore;
  return {
    cell,
    scores,
    sizes: [],
    weights: rule.weights,
    maxScore,
    volume,
    baseGrowthBound: 1,
    rounding,
    fibers,
    get upperBound() {
      if (upperBound !== undefined) return upperBound;
      const maxima = mapFiberMaxima((scored) => scored.upperBound);
      upperBound = ignoreRounding(findArrayMax(estimateUpperBounds(scores, maxima)), maxScore, rounding);
      return upperBound;
    },
  };
}
