import {
  addScaled,
  appendColumns,
  CompensatedSum,
  clamp,
  createMatrix,
  type DenseMatrix,
  sum,
} from "@gefkit/numerics";
import { computeColumnHull } from "./affine-hull.ts";
import { type ColumnScaling, computeScaling, getRadius, listColumns, ROUNDING } from "./column-scaling.ts";
import type { Polytope } from "./polytope.ts";

/**
 * The feasible set of a linear program: the distributions base + z, with 0 ≤ z ≤ capacities and Σz = mass, whose
 * centred mean lies in the intervals [minMeans, maxMeans]. A target with its slack is one interval, as is a constraint.
 */
export interface MomentProgram {
  readonly table: DenseMatrix;
  readonly scaling: ColumnScaling;
  readonly base: Float64Array;
  readonly capacities: Float64Array;
  mass: number;
  readonly minMeans: Float64Array;
  readonly maxMeans: Float64Array;
}

/** Replaces any larger capacity: it is finite, and no distribution attains it. */
export const UNBOUNDED_CAPACITY = 2;

/**
 * The points of a polytope whose mean is within `slack` of `target`, or undefined if the bounds alone are
 * infeasible. Constraints are appended as columns, which copies the table.
 */
export function createProgram(
  { lower, upper, constraints }: Polytope,
  statistic: DenseMatrix = createMatrix(lower.length, 0),
  target: Float64Array = new Float64Array(0),
  slack?: Float64Array,
): MomentProgram | undefined {
  const capacities = new Float64Array(lower.length);
  for (let i = 0; i < lower.length; i++) capacities[i] = Math.min(upper[i] - lower[i], UNBOUNDED_CAPACITY);
  const mass = 1 - sum(lower);
  if (mass < -ROUNDING || sum(capacities) < mass - ROUNDING) return undefined;

  const extraColumns = constraints.map(({ coefficients }) => coefficients);
  const table = extraColumns.length > 0 ? appendColumns(statistic, extraColumns) : statistic;
  const scaling = computeScaling(table, upper);
  const { centre, magnitudes } = scaling;
  const minMeans = new Float64Array(table.columns);
  const maxMeans = new Float64Array(table.columns);
  for (let j = 0; j < target.length; j++) {
    const halfWidth = slack?.[j] ?? 0;
    minMeans[j] = target[j] - centre[j] - halfWidth;
    maxMeans[j] = target[j] - centre[j] + halfWidth;
    // An endpoint of a wide interval inherits the rounding error of its midpoint.
    const nearEndpoint = Math.abs(Math.abs(target[j]) - halfWidth);
    if (halfWidth > 0 && nearEndpoint <= 2 * magnitudes[j] + ROUNDING * halfWidth)
      magnitudes[j] = Math.max(magnitudes[j], Math.abs(target[j]));
  }
  constraints.forEach((constraint, c) => {
    const j = target.length + c;
    minMeans[j] = constraint.lower - centre[j];
    maxMeans[j] = constraint.upper - centre[j];
  });
  for (let j = 0; j < table.columns; j++) {
    // Clamping an endpoint far outside the column's range makes it finite, and leaves the feasible set unchanged.
    const limit = 2 * getRadius(scaling, j);
    minMeans[j] = clamp(minMeans[j], -limit, limit);
    maxMeans[j] = clamp(maxMeans[j], -limit, limit);
  }
  return { table, scaling, base: lower, capacities, mass, minMeans, maxMeans };
}

/** Widens each interval by the rounding error of its column. */
export function relaxProgram(program: MomentProgram): MomentProgram {
  const { magnitudes } = program.scaling;
  const minMeans = addScaled(program.minMeans, -ROUNDING, magnitudes);
  return { ...program, minMeans, maxMeans: addScaled(program.maxMeans, ROUNDING, magnitudes) };
}

/** Σ p_i (φ_i − centre), with compensated summation. Rows without mass are skipped. */
export function computeCentredMean({ table, scaling }: MomentProgram, p: Float64Array): Float64Array {
  const { data, columns } = table;
  const totals = Array.from({ length: columns }, () => new CompensatedSum());
  for (let i = 0; i < p.length; i++) {
    if (p[i] !== 0)
      for (let j = 0; j < columns; j++) totals[j].add(p[i] * (data[i * columns + j] - scaling.centre[j]));
  }
  return new Float64Array(totals.map((total) => total.value));
}

/** Presolve: keeps every inequality column, and the equality columns that are independent on the free rows. */
export function selectActiveColumns({ table, scaling, capacities, minMeans, maxMeans }: MomentProgram) {
  const isEquality = (j: number) => maxMeans[j] - minMeans[j] <= ROUNDING * scaling.magnitudes[j];
  const columns = listColumns(table);
  const hull = computeColumnHull(table, scaling, capacities.map(Math.sign), columns.filter(isEquality));
  return { columns: [...hull.independent, ...columns.filter((j) => !isEquality(j))], hull };
}
