import type { HalfIntervalMap, IntegrandFunction, IntegrandSlice } from "./chart.ts";
import { Panel } from "./panel.ts";
import { fitTailAsymptotics, Tail } from "./tail.ts";

/** A composite quadrature rule on one coordinate. It is immutable, so members share its cells. */
export interface Mesh {
  readonly cells: readonly Cell[];
  readonly tails: readonly Tail[];
  /** On a product space, creates the inner mesh (fiber) for a new node of the outer coordinate. */
  readonly createFiber: ((evaluateRow: IntegrandFunction) => Mesh) | undefined;
}

export interface Cell {
  readonly panel: Panel;
  readonly fibers: readonly Mesh[] | undefined;
}

export function createCell({ createFiber }: Pick<Mesh, "createFiber">, panel: Panel): Cell {
  const { chart, slice, rule } = panel;
  const createFiberIntegrand = (position: number) => (y: number, _: number, row: number[], offset: number) =>
    chart.evaluate({ ...slice, other: y }, position, row, offset);
  return {
    panel,
    fibers: createFiber && rule.nodes.map((position) => createFiber(createFiberIntegrand(position))),
  };
}

/** Sorts from left to right. */
export function sortCells<Item extends { readonly panel: Panel }>(cells: readonly Item[]): Item[] {
  return cells.toSorted(
    ({ panel: a }, { panel: b }) =>
      a.chart.rank - b.chart.rank || a.chart.sign * (a.from - b.from || a.to - b.to),
  );
}

export interface MeshOptions {
  readonly breakpoints: readonly number[];
  /** If given, the tails are truncated this many extension steps past the breakpoints. */
  readonly truncationSteps?: number | undefined;
}

/** The distance that the initial mesh covers, independently of θ. */
const INITIAL_EXTENT = { continuous: 2 ** 32, discrete: 2 ** 11 };

/** Builds the initial mesh of one coordinate, evaluating the integrand up to the distance 2^`maxExponent`. */
export function buildInitialMesh(
  slice: IntegrandSlice,
  halfIntervals: readonly HalfIntervalMap[],
  meshOptions: MeshOptions,
  maxExponent: number,
  isLogDomain: boolean,
) {
  const { truncationSteps } = meshOptions;
  const panels: Panel[] = [];
  const tails: Tail[] = [];
  const addTail = (first: Tail, steps: number, minExtent: number) => {
    let tail = first;
    for (let step = 0; step < steps || tail.extent < minExtent; step++) {
      const next = tail.extend(isLogDomain);
      if (!next || (step >= steps && next.tail.chart !== first.chart)) break;
      panels.push(next.panel);
      tail = next.tail;
    }
    tails.push(tail);
  };

  for (const halfInterval of halfIntervals) {
    const breakpoints = meshOptions.breakpoints
      .map((breakpoint) => halfInterval.toPosition(breakpoint))
      .filter((d) => d > 0 && d < halfInterval.length);
    const far =
      halfInterval.length === Infinity
        ? createInfiniteTail(slice, halfInterval, meshOptions, breakpoints, maxExponent)
        : undefined;
    const end = far?.extent ?? halfInterval.length;
    const near = halfInterval.isDiscrete
      ? undefined
      : createSingularTail(slice, halfInterval, Math.min(end / 4, ...breakpoints) / 4);
    const gradedDistances = truncationSteps === undefined || !far ? SPLIT_DISTANCES : [0.3 * end, 0.5 * end];
    const distances = halfInterval.isDiscrete ? INTEGER_SPLIT_DISTANCES : gradedDistances;
    let from = near?.extent ?? 0;
    const separated = breakpoints.filter((breakpoint) => breakpoint > 3 * from);
    for (const requested of [...distances.filter((distance) => 2 * distance <= end), ...separated].sort(
      (a, b) => a - b,
    )) {
      const splitPoint = halfInterval.findSplitPoint(from, end, requested);
      if (splitPoint === undefined) continue;
      panels.push(new Panel(slice, halfInterval, from, splitPoint));
      from = splitPoint;
    }
    panels.push(new Panel(slice, halfInterval, from, end));
    if (near) addTail(near, truncationSteps ?? 0, 0);
    if (far)
      addTail(
        far,
        truncationSteps ?? 0,
        truncationSteps === undefined
          ? INITIAL_EXTENT[halfInterval.isDiscrete ? "discrete" : "continuous"]
          : 0,
      );
  }
  return { cells: panels.map((panel) => ({ panel, fibers: undefined })), tails, createFiber: undefined };
}

const SPLIT_DISTANCES = [1, 4, 16, 2 ** 8, 2 ** 16, 2 ** 32];
const INTEGER_SPLIT_DISTANCES = Array.from({ length: 19 }, (_, i) => 32 * 4 ** i);

function createInfiniteTail(
  slice: IntegrandSlice,
  halfInterval: HalfIntervalMap,
  { breakpoints, truncationSteps }: MeshOptions,
  distances: number[],
  maxExponent: number,
): Tail {
  const maxDistance = Math.max(
    0,
    ...(truncationSteps === undefined
      ? distances
      : breakpoints.map((breakpoint) => Math.abs(breakpoint - halfInterval.origin))),
  );
  const requested = truncationSteps === undefined ? Math.max(2 * maxDistance, 1) : 8 * maxDistance || 1;
  const extent = halfInterval.isDiscrete
    ? 32 * 4 ** Math.ceil(Math.log2(Math.max(requested / 32, 1)) / 2)
    : requested;
  const exponent = halfInterval.isDiscrete
    ? Math.log2(Math.max(extent, INITIAL_EXTENT.discrete))
    : maxExponent;
  const asymptotics = fitTailAsymptotics(slice, halfInterval, 1, exponent, !halfInterval.isDiscrete);
  return new Tail(
    slice,
    asymptotics,
    Math.min(extent, asymptotics.distance),
    truncationSteps === undefined ? 1 : undefined,
  );
}

/** Undefined if the integrand has a limit at the origin, so that an ordinary panel can start there. */
function createSingularTail(
  slice: IntegrandSlice,
  halfInterval: HalfIntervalMap,
  extent: number,
): Tail | undefined {
  // Within a few thousand ulps of the origin, nodes would coincide.
  const minExponent =
    halfInterval.origin === 0 ? -200 : Math.ceil(Math.log2(Math.abs(halfInterval.origin))) - 40;
  if (2 ** minExponent > halfInterval.length / 64) return undefined;
  const asymptotics = fitTailAsymptotics(slice, halfInterval, -1, minExponent, true);
  const isSingular =
    asymptotics.asymptotes?.some(({ power }) => power >= -0.1) || asymptotics.distance > 2 ** minExponent;
  return isSingular
    ? new Tail(slice, asymptotics, extent > 3 * asymptotics.distance ? extent : asymptotics.distance)
    : undefined;
}

/** Returns `mesh` itself if the cells are unchanged: callers detect convergence by identity. */
export function updateMesh(mesh: Mesh, cells: readonly Cell[], tails: readonly Tail[]): Mesh {
  const isSame = cells.length === mesh.cells.length && cells.every((cell, i) => cell === mesh.cells[i]);
  return isSame ? mesh : { cells, tails, createFiber: mesh.createFiber };
}

/** Returns `cell` itself if no fiber changes. */
export function mapFibers(cell: Cell, replace: (fiber: Mesh, node: number) => Mesh): Cell {
  const fibers = cell.fibers?.map(replace);
  return fibers?.some((fiber, i) => fiber !== cell.fibers?.[i]) ? { panel: cell.panel, fibers } : cell;
}

/** Extends the selected tails, of the mesh and of its fibers, by one panel each. */
export function extendTails(mesh: Mesh, isLogDomain: boolean, isSelected: (tail: Tail) => boolean): Mesh {
  const cells = mesh.cells.map((cell) =>
    mapFibers(cell, (fiber) => extendTails(fiber, isLogDomain, isSelected)),
  );
  const tails = mesh.tails.map((tail) => {
    const next = isSelected(tail) ? tail.extend(isLogDomain) : undefined;
    if (next) cells.push(createCell(mesh, next.panel));
    return next?.tail ?? tail;
  });
  return updateMesh(mesh, cells, tails);
}
