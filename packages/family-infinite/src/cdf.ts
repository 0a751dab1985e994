import type { CumulativeIntegral } from "@gefkit/numerics";
import type { ConvergedMember } from "./adaptive.ts";
import { sortCells } from "./mesh/mesh.ts";
import type { Panel } from "./mesh/panel.ts";
import { type CellIntegrals, MASS } from "./moments.ts";

interface Piece {
  readonly panel: Panel;
  readonly cell: CellIntegrals;
  readonly mass: number;
  /** The mass to its left. */
  readonly massBefore: number;
  readonly cumulative: CumulativeIntegral;
}

/**
 * The CDF of the first coordinate and its inverse, from the panels' Chebyshev interpolants. Accurate to
 * 1e-11.
 */
export class PiecewiseCdf {
  readonly #pieces: Piece[] = [];
  readonly #total: number = 0;
  readonly #isDiscrete: boolean;

  constructor({ cellIntegrals }: ConvergedMember, isDiscrete: boolean) {
    this.#isDiscrete = isDiscrete;
    const cells = cellIntegrals.map((cell) => ({ panel: cell.scored.cell.panel, cell }));
    for (const { panel, cell } of sortCells(cells)) {
      const mass = cell.sums[MASS] ?? 0;
      if (!(mass > 0)) continue;
      const cumulative = panel.rule.integrateCumulatively(cell.terms[MASS]);
      this.#pieces.push({ panel, cell, mass, massBefore: this.#total, cumulative });
      this.#total += mass;
    }
  }

  /** The mass at or below x. */
  evaluate(x: number): number {
    let total = 0;
    for (const { panel, mass, cumulative } of this.#pieces) {
      const position = panel.chart.toPosition(this.#isDiscrete ? Math.floor(x) : x);
      const nearer = position >= panel.to ? mass : position < panel.from ? 0 : cumulative.evaluate(position);
      total += panel.chart.sign > 0 ? nearer : mass - nearer;
    }
    return Math.min(Math.max(total / this.#total, 0), 1);
  }

  /** The quantile function. */
  invert(fraction: number): number {
    const targetMass = fraction * this.#total;
    const { panel, mass, massBefore, cumulative } =
      this.#pieces.findLast((piece) => piece.massBefore < targetMass) ?? this.#pieces[0];
    const point = panel.chart.toPoint(
      cumulative.invert(panel.chart.sign > 0 ? targetMass - massBefore : massBefore + mass - targetMass),
    );
    return this.#isDiscrete ? Math.ceil(point) : point;
  }

  /** The last cell with mass that starts at or before x, or else the first. */
  findNearestCell(x: number): CellIntegrals {
    const getLeftEndpoint = ({ chart, from, to }: Panel) => chart.toPoint(chart.sign > 0 ? from : to);
    return (this.#pieces.findLast(({ panel }) => getLeftEndpoint(panel) <= x) ?? this.#pieces[0]).cell;
  }
}
