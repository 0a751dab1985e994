import type { Optimum } from "@gefkit/entropy";
import { computeExtent, type DenseMatrix, findArgmax, multiplyCentredTransposed } from "@gefkit/numerics";
import type { FamilyModel } from "./integrand.ts";
import type { Link } from "./link.ts";
import { forEachLeaf } from "./mesh/score-evaluator.ts";
import type { CellScores } from "./mesh/scores.ts";
import { createConvergenceError } from "./mesh/split.ts";

export const NEGLIGIBLE_MASS = 1e-300;

/** Quadrature nodes as a finite outcome space, the input of the finite solvers. */
export interface Nodes {
  readonly table: DenseMatrix;
  readonly weights: Float64Array;
  readonly scores: Float64Array;
}

/** Collects the nodes of positive weight in the selected cells. */
export function collectNodes(
  scoredCells: readonly CellScores[],
  columns: number,
  isSelected: (leaf: CellScores, weight: number) => boolean = () => true,
): Nodes {
  const leaves: [CellScores, number][] = [];
  let capacity = 0;
  forEachLeaf(scoredCells, (leaf, weight) => {
    if (leaf.maxScore === -Infinity || !isSelected(leaf, weight)) return;
    leaves.push([leaf, weight]);
    capacity += leaf.scores.length;
  });
  const buffer = new Float64Array(capacity * (columns + 2));
  let count = 0;
  for (const [{ cell, scores, weights }, outer] of leaves) {
    const { rows } = cell.panel;
    for (let i = 0; i < scores.length; i++) {
      const weight = outer * weights[i];
      if (scores[i] === -Infinity || !(weight > 0)) continue;
      buffer[count] = weight;
      buffer[capacity + count] = scores[i];
      for (let j = 0; j < columns; j++)
        buffer[2 * capacity + count * columns + j] = rows[i * (columns + 1) + j];
      count++;
    }
  }
  return {
    table: { data: buffer.subarray(2 * capacity, 2 * capacity + count * columns), rows: count, columns },
    weights: buffer.subarray(0, count),
    scores: buffer.subarray(capacity, capacity + count),
  };
}

/** Selects the cells that can have mass. No node has mass above 1, which bounds the normalizer from below. */
export function createSupportFilter(scoredCells: readonly CellScores[], { scalar, isZeroAtZero }: Link) {
  if (!isZeroAtZero) return () => true;
  let normalizer = -Infinity;
  forEachLeaf(scoredCells, ({ scores, weights, maxScore }, outer) => {
    const maxDensity = 1 / (outer * weights[scores.indexOf(maxScore)]);
    if (maxDensity < scalar.upper)
      normalizer = Math.max(normalizer, maxScore - scalar.computeDerivative(maxDensity));
  });
  const canHaveMass = (score: number, volume: number) =>
    score >= normalizer || volume * scalar.invertDerivative(score - normalizer) > NEGLIGIBLE_MASS;
  return (leaf: CellScores, outer: number) =>
    canHaveMass(leaf.maxScore, outer * leaf.volume) || canHaveMass(leaf.upperBound, outer * leaf.volume);
}

/** The member of the finite family on the nodes that can have mass, solved lazily. */
export class DiscretizedMember {
  readonly #model: FamilyModel;
  readonly #scoredCells: readonly CellScores[];
  #nodes: Nodes | undefined;
  #optimum: Optimum | undefined;

  constructor(model: FamilyModel, scoredCells: readonly CellScores[]) {
    this.#model = model;
    this.#scoredCells = scoredCells;
  }

  get nodes(): Nodes {
    const { integrand, link } = this.#model;
    this.#nodes ??= collectNodes(
      this.#scoredCells,
      integrand.columns,
      createSupportFilter(this.#scoredCells, link),
    );
    return this.#nodes;
  }

  get optimum(): Optimum {
    if (this.#optimum) return this.#optimum;
    const { scores, weights } = this.nodes;
    if (scores.length === 0 || !Number.isFinite(computeExtent(scores).total + computeExtent(weights).total))
      throw createConvergenceError(
        "The base density or the score θ·statistic is outside the range of floats; rescale them.",
      );
    this.#optimum = this.#model.link.createEngine(weights).maximize(scores);
    return this.#optimum;
  }

  /**
   * The score at which f′ = 0. The optimum's threshold includes a constant that would absorb a tiny slope.
   */
  get normalizer(): number {
    const { distribution, centredScores } = this.optimum;
    const heaviest = findArgmax(distribution);
    return this.nodes.scores[heaviest] - centredScores[heaviest];
  }

  computeCentredMean(centre: Float64Array): Float64Array {
    return centre.length
      ? multiplyCentredTransposed(this.nodes.table, centre, this.optimum.distribution)
      : centre;
  }
}
