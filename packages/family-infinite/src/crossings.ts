import type { Breakpoints, MeshFactory } from "./integrand.ts";
import { type Cell, extendTails, type Mesh, sortCells } from "./mesh/mesh.ts";
import type { Panel } from "./mesh/panel.ts";
import { findLevelCrossings } from "./mesh/split.ts";
import type { Tail } from "./mesh/tail.ts";

/** Per column: an oscillating one has infinitely many. */
const MAX_CROSSINGS = 4;

/**
 * The points where a column crosses its target. A distribution with that mean has mass on both sides of them,
 * so they indicate its location and scale.
 */
export function findTargetCrossings(mesher: MeshFactory, target: Float64Array): Breakpoints {
  return mesher.integrand.coordinates.map((_, axis) => {
    let mesh = mesher.getAxisMesh(axis);
    let cells = sortCells(mesh.cells);
    const crossings: number[] = [];
    for (let j = 0; j < target.length; j++) {
      const level = target[j];
      let points = findColumnCrossings(cells, j, level);
      while (points.length === 0) {
        const further = extendTails(mesh, false, ({ asymptotics, chart }) => {
          const limit = asymptotics.asymptotes?.[j].evaluate(Infinity) ?? level;
          return (
            chart === asymptotics.halfInterval && (mesh.cells[0].panel.rows[j] - level) * (limit - level) < 0
          );
        });
        if (further === mesh) break;
        [mesh, cells] = [further, sortCells(further.cells)];
        points = findColumnCrossings(cells, j, level);
      }
      if (points.length > MAX_CROSSINGS)
        points = points.sort((a, b) => Math.abs(a) - Math.abs(b)).slice(0, MAX_CROSSINGS);
      crossings.push(...points);
    }
    return crossings;
  });
}

function findColumnCrossings(cells: readonly Cell[], j: number, level: number): number[] {
  const points: number[] = [];
  let before = Number.NaN;
  for (const { panel } of cells) {
    const { chart, logBases, rows, slice } = panel;
    const last = chart.sign > 0 ? panel.rule.nodes.length - 1 : 0;
    const start = panel.rule.nodes.length - 1 - last;
    const first = logBases?.[start] === -Infinity ? Number.NaN : rows[start * slice.width + j];
    if ((before - level) * (first - level) <= 0 && before !== first)
      points.push(chart.toPoint(chart.sign > 0 ? panel.from : panel.to));
    before = logBases?.[last] === -Infinity ? Number.NaN : rows[last * slice.width + j];
    if (isOnOneSide(panel, j, level)) continue;
    const values = panel.getColumn(j);
    for (let i = 0; logBases && i < values.length; i++) if (logBases[i] === -Infinity) values[i] = Number.NaN;
    for (const position of findLevelCrossings(panel, values, (row) => row[j], level))
      points.push(chart.toPoint(position));
  }
  return points.filter(Number.isFinite);
}

function isOnOneSide({ rows, slice: { width } }: Panel, j: number, level: number): boolean {
  let above = 0;
  for (let offset = j; offset < rows.length; offset += width) if (rows[offset] > level) above += width;
  return above === 0 || above === rows.length;
}

/**
 * Extends each singular tail until its logarithmic columns are well past their targets, which adds little
 * measure.
 */
export function extendSingularTails(start: Mesh, target: Float64Array, isLogDomain: boolean): Mesh {
  const row: number[] = [];
  const isShort = ({ asymptotics, chart, slice, extent }: Tail) => {
    if (asymptotics.direction > 0) return false;
    chart.evaluate(slice, extent, row, 0);
    return target.some(
      (level, j) =>
        asymptotics.asymptotes?.[j].power === 0 &&
        (row[j] - 4 * level) * asymptotics.asymptotes[j].change < 0,
    );
  };
  const deeper = extendTails(start, isLogDomain, isShort);
  return deeper === start ? start : extendSingularTails(deeper, target, isLogDomain);
}
