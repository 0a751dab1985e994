import { createInputError } from "@gefkit/numerics";
import type { EvaluationBudget } from "./budget.ts";
import type { CoordinateDomain } from "./coordinate.ts";
import type { Link } from "./link.ts";
import type { IntegrandFunction, IntegrandSlice } from "./mesh/chart.ts";
import { buildInitialMesh, createCell, type Mesh, type MeshOptions } from "./mesh/mesh.ts";
import { Panel } from "./mesh/panel.ts";
import type { TailAsymptotics } from "./mesh/tail.ts";
import { bracketExtrema, getTailSamples } from "./mesh/tail-samples.ts";

/** The scale of the reference point's distance from a large lower endpoint. */
const RELATIVE_OFFSET = 1e-3;

/** One list per coordinate. */
export type Breakpoints = readonly (readonly number[])[];

export const addBreakpoints = (breakpoints: Breakpoints, points: number[][]): Breakpoints =>
  breakpoints.map((own, axis) => [...own, ...points.map((point) => point[axis])].filter(Number.isFinite));

/** A sufficient statistic and a base density, with their domain of integration. */
export interface Integrand {
  readonly coordinates: readonly CoordinateDomain[];
  readonly evaluateRow: IntegrandFunction;
  /** The number of columns in the statistic. */
  readonly columns: number;
  readonly name: string;
  /** Known features. The first on each coordinate is a reference point where the base is positive. */
  readonly breakpoints: Breakpoints;
  /** In one dimension, the tails in which a lognormal base underflows. */
  readonly underflowingTails?: readonly TailAsymptotics[];
  /** The number of facial reductions applied so far. */
  readonly reductionCount?: number;
  /** The error of the log base density, beyond its own rounding. */
  readonly roundingError?: number;
  /** The corresponding error of a column with values of magnitude `size`. */
  readonly estimateColumnError?: (size: number) => number;
}

export interface FamilyModel {
  readonly integrand: Integrand;
  readonly link: Link;
  /** Shared by the integrals of one fit. */
  readonly budget?: EvaluationBudget;
}

/** Sets the base to 0 wherever `isKept` is false. `points` are points where it is true. */
export function restrictIntegrand(
  integrand: Integrand,
  isKept: (rows: number[], offset: number) => boolean,
  points: number[][],
): Integrand {
  const evaluateRow: IntegrandFunction = (x, y, row, offset) => {
    integrand.evaluateRow(x, y, row, offset);
    if (!isKept(row, offset)) row[offset + integrand.columns] = -Infinity;
  };
  const breakpoints = addBreakpoints(
    integrand.coordinates.map(() => []),
    [points[0], ...points.slice(0, 8)],
  );
  return { ...integrand, evaluateRow, breakpoints, underflowingTails: [] };
}

/** Builds and caches the initial meshes of an integrand. */
export class MeshFactory {
  readonly integrand: Integrand;
  readonly isLogDomain: boolean;
  /** The features detected on each coordinate, in addition to the given breakpoints. */
  readonly #detected: number[][] = [];
  #fullMesh: Mesh | undefined;
  #axisMeshes: Mesh[] = [];

  constructor(integrand: Integrand, isLogDomain: boolean) {
    this.integrand = integrand;
    this.isLogDomain = isLogDomain;
  }

  /** A coarse mesh of the whole space. */
  get fullMesh(): Mesh {
    this.#fullMesh ??=
      this.integrand.coordinates.length === 1 ? this.getAxisMesh(0) : this.buildMesh([], undefined);
    return this.#fullMesh;
  }

  /** The coarse mesh of one coordinate, with the other fixed at its reference point. */
  getAxisMesh(axis: number): Mesh {
    if (this.#axisMeshes[axis]) return this.#axisMeshes[axis];
    const { coordinates, columns } = this.integrand;
    const slice = this.#createSlice(axis);
    const buildWithBreakpoints = (breakpoints: readonly number[]) =>
      this.#buildAxisMesh(slice, axis, { breakpoints });
    const extrema = coordinates[axis].isDiscrete ? bracketExtrema(slice) : [];
    const known = [...this.#getBreakpoints(axis), ...extrema];
    const mesh = buildWithBreakpoints(known);
    const panels = mesh.cells.map(({ panel }) => panel);
    const found = findNarrowFeatures(coordinates[axis], panels, columns);
    this.#detected[axis] = extrema.concat(found);
    this.#axisMeshes[axis] = found.length > 0 ? buildWithBreakpoints([...known, ...found]) : mesh;
    return this.#axisMeshes[axis];
  }

  /** A mesh with additional `breakpoints`. With `truncationSteps`, it is truncated shortly past them. */
  buildMesh(
    breakpoints: Breakpoints,
    truncationSteps: number | undefined,
    refine = (coordinate: Mesh, _axis: number) => coordinate,
  ): Mesh {
    const { coordinates } = this.integrand;
    for (const axis of coordinates.keys()) this.getAxisMesh(axis);
    const [first, second] = coordinates.map((_, axis) => ({
      breakpoints: [...this.#getBreakpoints(axis), ...this.#detected[axis], ...(breakpoints[axis] ?? [])],
      truncationSteps,
    }));
    const slice = this.#createSlice(0);
    if (!second) return refine(this.#buildAxisMesh(slice, 0, first), 0);
    const createFiber = (evaluateRow: IntegrandFunction) =>
      refine(this.#buildAxisMesh({ ...slice, evaluateRow }, 1, second), 1);
    // The outer coordinate is truncated sooner, so that the inner one still reaches its tails there.
    const { cells, tails } = refine(this.#buildAxisMesh(slice, 0, first, 100), 0);
    return { cells: cells.map(({ panel }) => createCell({ createFiber }, panel)), tails, createFiber };
  }

  /** A mesh of the whole space, with `refine` applied to the coarse mesh of each coordinate and fiber. */
  buildRefinedMesh(refine: (coordinate: Mesh, axis: number) => Mesh): Mesh {
    return this.integrand.coordinates.length === 1
      ? refine(this.fullMesh, 0)
      : this.buildMesh([], undefined, refine);
  }

  /** Extends a truncated mesh to the whole space. In one dimension it reuses the panels. */
  extendMesh(truncationSteps: Mesh, breakpoints: Breakpoints): Mesh {
    if (truncationSteps.createFiber) return this.buildMesh(breakpoints, undefined);
    const cells = [...truncationSteps.cells];
    const tails = truncationSteps.tails.map((own) => {
      const { chart, extent } = own;
      const far = this.fullMesh.tails.find((tail) => tail.chart === chart && tail.asymptotics.direction > 0);
      if (!far || own.asymptotics.direction < 0 || far.extent <= extent) return own;
      const [next, ...rest] = this.fullMesh.cells
        .filter(({ panel }) => panel.chart === chart && panel.to > extent)
        .sort((a, b) => a.panel.to - b.panel.to);
      cells.push(createCell(truncationSteps, new Panel(own.slice, chart, extent, next.panel.to)), ...rest);
      return far;
    });
    return { cells, tails, createFiber: undefined };
  }

  #getBreakpoints(axis: number): number[] {
    const { coordinates, breakpoints } = this.integrand;
    return [...coordinates[axis].breakpoints, ...breakpoints[axis].slice(1)];
  }

  #createSlice(axis: number): IntegrandSlice {
    const { evaluateRow, columns, name, breakpoints } = this.integrand;
    const swapped: IntegrandFunction = (y, x, row, offset) => evaluateRow(x, y, row, offset);
    return {
      evaluateRow: axis ? swapped : evaluateRow,
      other: breakpoints[1 - axis]?.[0] ?? 0,
      width: columns + 1,
      name,
    };
  }

  #buildAxisMesh(slice: IntegrandSlice, axis: number, meshOptions: MeshOptions, maxExponent = 200): Mesh {
    return buildInitialMesh(
      slice,
      this.integrand.coordinates[axis].halfIntervals,
      meshOptions,
      maxExponent,
      this.isLogDomain,
    );
  }
}

/** The samples per panel in the scan for narrow features, and the longest run of integers scanned in full. */
const SCAN = { points: 1024, integers: 8192 };

/**
 * For each of the first `entryCount` row entries that is constant at almost all nodes, finds points where it
 * differs: a narrow indicator or butterfly spread. Without a breakpoint there, a later mesh could miss it.
 */
function findNarrowFeatures(
  { isDiscrete }: CoordinateDomain,
  panels: readonly Panel[],
  entryCount: number,
): number[] {
  const { slice } = panels[0];
  const found: number[] = [];
  let constantEntries: { j: number; value: number }[] = [];
  for (let j = 0; j < entryCount; j++) {
    const outliers = findOutlierNodes(panels, j);
    if (outliers?.points.length === 0) constantEntries.push({ j, value: outliers.value });
    else if (outliers) found.push(...outliers.points);
  }
  const row: number[] = [];
  const isDifferent = ({ j, value }: (typeof constantEntries)[number]) => row[j] !== value;
  for (const { chart, from, to, rule } of panels) {
    const isShort = isDiscrete && to - from <= SCAN.integers;
    const steps = isShort ? to - from : SCAN.points;
    for (let i = 0.5; rule.nullRules && i < steps && constantEntries.length > 0; i++) {
      const fraction = i / steps;
      const spread = from > 0 && !isShort ? from * (to / from) ** fraction : from + (to - from) * fraction;
      const position = isDiscrete ? Math.floor(spread) : spread;
      chart.evaluate(slice, position, row, 0);
      if (!(row[slice.width - 1] > -Infinity && constantEntries.some(isDifferent))) continue;
      found.push(chart.toPoint(position));
      constantEntries = constantEntries.filter((entry) => !isDifferent(entry));
    }
  }
  return found;
}

/**
 * The first value of entry j, and the nodes with a positive base where it differs; undefined if more than 2.
 */
function findOutlierNodes(panels: readonly Panel[], j: number) {
  const { width } = panels[0].slice;
  const points: number[] = [];
  let value: number | undefined;
  for (const panel of panels) {
    for (let offset = 0, { rows } = panel; offset < rows.length; offset += width) {
      const hasBase = rows[offset + width - 1] > -Infinity;
      if (hasBase || j === width - 1) value ??= rows[offset + j];
      if (hasBase && rows[offset + j] !== value && points.push(panel.getPoint(offset / width)) > 2)
        return undefined;
    }
  }
  return { value: value ?? 0, points };
}

/**
 * A generic point where the base is positive. If it took a search to find, it is repeated as a breakpoint.
 */
export function findReferencePoints(coordinate: CoordinateDomain): number[] {
  const { logBase, low, high, isDiscrete } = coordinate;
  const nearEnd = high < Infinity ? high - 0.3 * Math.min(high - low, 1 + Math.abs(high)) : undefined;
  const fallback = nearEnd ?? low + 0.7 * Math.max(1, RELATIVE_OFFSET * low);
  const candidate = isDiscrete ? 1 : low < 0.7 && high > 1 ? 0.7 : fallback;
  if (!logBase || Number.isFinite(logBase(candidate))) return [candidate];
  const evaluateRow: IntegrandFunction = (x, _, row, offset) => {
    row[offset] = logBase(x);
  };
  const slice = { evaluateRow, other: 0, width: 1, name: "" };
  const mesh = buildInitialMesh(
    slice,
    coordinate.halfIntervals,
    { breakpoints: coordinate.breakpoints },
    200,
    true,
  );
  const panels = mesh.cells.map(({ panel }) => panel);
  const hidden = findNarrowFeatures(coordinate, panels, 1);
  const seen = panels.flatMap((panel) =>
    panel.rows.flatMap((value, i) => (Number.isFinite(value) ? [{ point: panel.getPoint(i), value }] : [])),
  );
  const point = hidden[0] ?? seen.sort((a, b) => b.value - a.value)[seen.length >> 3]?.point;
  if (point !== undefined) return [point, ...hidden];
  const far = isDiscrete ? getTailSamples(slice).find(({ row }) => row[0] > -Infinity) : undefined;
  if (far) return [far.point, far.point];
  throw createInputError(
    `The base density on ${coordinate.name} is 0 at every sample; add a breakpoint where it is positive.`,
  );
}
