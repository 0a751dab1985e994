// Mesh grading: short panels near the centre of the initial guess, growing with the distance from it.
import { isLogScaled } from "@gefkit/numerics";
import { createShapeFunction, type LocationScaleGuess } from "./initial-guess.ts";
import type { Link } from "./link.ts";
import { HalfIntervalMap } from "./mesh/chart.ts";
import { type Cell, createCell, extendTails, type Mesh } from "./mesh/mesh.ts";
import { Panel } from "./mesh/panel.ts";
import { hasInfiniteMeasure } from "./mesh/tail.ts";
import { TAIL_TOLERANCE } from "./refine.ts";

/** Panel boundaries, in widths from the centre. Beyond the last, they grow by a factor of e. */
const GRADING_DISTANCES = [0, 1.2, 3.8, 10];
const LAST_INDEX = GRADING_DISTANCES.length - 1;

/** The fractional number of panels between the centre and `distance`. */
function toPanelIndex(distance: number): number {
  if (distance < 0) return -toPanelIndex(-distance);
  if (distance >= GRADING_DISTANCES[LAST_INDEX])
    return LAST_INDEX + Math.log(distance / GRADING_DISTANCES[LAST_INDEX]);
  let i = 0;
  while (GRADING_DISTANCES[i + 1] <= distance) i++;
  return i + (distance - GRADING_DISTANCES[i]) / (GRADING_DISTANCES[i + 1] - GRADING_DISTANCES[i]);
}

function toDistance(panelIndex: number): number {
  if (panelIndex < 0) return -toDistance(-panelIndex);
  if (panelIndex >= LAST_INDEX) return GRADING_DISTANCES[LAST_INDEX] * Math.exp(panelIndex - LAST_INDEX);
  const i = Math.floor(panelIndex);
  return GRADING_DISTANCES[i] + (panelIndex - i) * (GRADING_DISTANCES[i + 1] - GRADING_DISTANCES[i]);
}

/**
 * Extends and splits a one-dimensional mesh to resolve `guess`. Each refinement saved is a pass over all
 * nodes.
 */
export function buildGradedMesh(axisMesh: Mesh, guess: LocationScaleGuess, link: Link): Mesh {
  const mesh = extendForGuess(axisMesh, guess, link);
  const cells: Cell[] = [];
  for (const cell of mesh.cells) {
    const { slice, chart, to } = cell.panel;
    let { from } = cell.panel;
    for (const requested of computeSplitPoints(cell.panel, guess, link.hasPole)) {
      const splitPoint = chart.findSplitPoint(from, to, requested);
      if (splitPoint === undefined) continue;
      cells.push(createCell(mesh, new Panel(slice, chart, from, splitPoint)));
      from = splitPoint;
    }
    cells.push(from === cell.panel.from ? cell : createCell(mesh, new Panel(slice, chart, from, to)));
  }
  return { cells, tails: mesh.tails, createFiber: undefined };
}

/**
 * Extends each tail past the centre and, under an infinite base measure, until the variance integral
 * converges.
 */
function extendForGuess(mesh: Mesh, guess: LocationScaleGuess, link: Link): Mesh {
  const evaluateShape = createShapeFunction(link);
  const longer = extendTails(mesh, link.isLogDomain, ({ asymptotics, chart, extent }) => {
    const middle = chart.toPosition(guess.centre);
    if (chart !== asymptotics.halfInterval) return false;
    if (asymptotics.direction < 0) return middle > 0 && extent > middle / 8;
    const distance = (extent - middle) / guess.width;
    const fraction = distance * distance * distance * evaluateShape(distance * distance);
    return (
      distance < GRADING_DISTANCES[LAST_INDEX] ||
      (fraction > TAIL_TOLERANCE && hasInfiniteMeasure(asymptotics))
    );
  });
  return longer === mesh ? mesh : extendForGuess(longer, guess, link);
}

/**
 * The fewest split points that leave at most one grading step per panel, where the guess is not negligible.
 */
function computeSplitPoints(
  { chart, from, to, rule }: Panel,
  { centre, width }: LocationScaleGuess,
  hasHeavyTails: boolean,
): number[] {
  const middle = chart.toPosition(centre);
  // At distances comparable to the origin's, one logarithmic panel resolves a heavy tail.
  const min = isLogScaled(from, to) ? LAST_INDEX : LAST_INDEX + 3;
  const max = hasHeavyTails ? Math.max(toPanelIndex((3 * Math.abs(middle)) / width), min) : LAST_INDEX;
  const [start, end] = [toPanelIndex((from - middle) / width), toPanelIndex((to - middle) / width)];
  const splitPoints: number[] = [];
  if (!rule.nullRules || !(chart instanceof HalfIntervalMap) || !(start < max - 0.5 && end > 0.5 - max))
    return splitPoints;
  const [low, high] = [start < -max - 1 ? -max : start, end > max + 1 ? max : end];
  const parts = Math.ceil(high - low);
  for (let i = low > start ? 0 : 1; i < parts + Number(high < end); i++)
    splitPoints.push(middle + width * toDistance(low + ((high - low) * i) / parts));
  return splitPoints;
}
