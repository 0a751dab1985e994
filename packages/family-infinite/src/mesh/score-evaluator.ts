import { createZeros } from "@gefkit/numerics";
import type { Cell, Mesh } from "./mesh.ts";
import type { Panel } from "./panel.ts";
import { type CellScores, combineFibers, type LinearScore, PanelScores } from "./scores.ts";

/** Evaluates a linear score on meshes, memoized by cell. */
export class ScoreEvaluator implements LinearScore {
  readonly factors: number[];
  readonly centre: number[];
  readonly isLogDomain: boolean;
  readonly #scoredCells = new Map<Cell, CellScores>();

  constructor(factors: ArrayLike<number>, centre: ArrayLike<number> | undefined, isLogDomain: boolean) {
    this.factors = createZeros(factors.length + 1);
    this.centre = createZeros(factors.length + 1);
    for (let j = 0; j < factors.length; j++) {
      this.factors[j] = factors[j];
      this.centre[j] = centre ? centre[j] : 0;
    }
    this.factors[factors.length] = Number(isLogDomain);
    this.isLogDomain = isLogDomain;
  }

  evaluateScore(rows: readonly number[], offset: number): number {
    const { factors, centre } = this;
    const base = factors.length - 1;
    const logBase = rows[offset + base];
    if (logBase === -Infinity) return logBase;
    let score = 0;
    for (let j = 0; j < base; j++) score += factors[j] * (rows[offset + j] - centre[j]);
    return this.isLogDomain ? score + logBase : score;
  }

  /** The rounding error of a score is proportional to this sum. */
  sumAbsoluteTerms(rows: readonly number[], offset: number): number {
    const { factors } = this;
    let size = 0;
    for (let j = 0; j < factors.length; j++)
      if (factors[j] !== 0) size += Math.abs(factors[j] * rows[offset + j]);
    return size;
  }

  scoreMesh({ cells }: Mesh): CellScores[] {
    return cells.map((cell) => {
      let scored = this.#scoredCells.get(cell);
      if (!scored) {
        const fibers = cell.fibers?.map((fiber) => this.scoreMesh(fiber));
        scored = fibers ? combineFibers(cell, fibers) : new PanelScores(this, cell);
        this.#scoredCells.set(cell, scored);
      }
      return scored;
    });
  }
}

/** The node of the outer coordinate that a fiber belongs to. */
interface OuterNode {
  readonly panel: Panel;
  readonly node: number;
}

export function getLeafPoint({ cell }: CellScores, node: number, outerNode: OuterNode | undefined): number[] {
  return [...(outerNode ? [outerNode.panel.getPoint(outerNode.node)] : []), cell.panel.getPoint(node)];
}

/** Visits the cells without fibers, each with the weight of its outer node (1 in one dimension). */
export function forEachLeaf(
  scoredCells: readonly CellScores[],
  visit: (leaf: CellScores, weight: number, outerNode?: OuterNode) => void,
): void {
  for (const scored of scoredCells) {
    if (!scored.fibers) visit(scored, 1);
    scored.fibers?.forEach((fiber, node) => {
      for (const leaf of fiber) visit(leaf, scored.weights[node], { panel: scored.cell.panel, node });
    });
  }
}
