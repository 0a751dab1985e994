// A polytope in the solver's standard form: the masses, then one slack variable for each constraint's left side.

import { findMaxAbs, sumWeighted } from "@gefkit/numerics";
import {
  computePivotWeights,
  eliminateGaussJordan,
  type LinearConstraint,
  type MinimalFace,
  type Polytope,
  type Region,
  restoreFeasibility,
} from "@gefkit/optimization";

export interface LiftedRegion extends Region {
  readonly size: number;
  /** Each constraint's coefficients, divided by its unit so that none is above 1. */
  readonly rows: readonly Float64Array[];
  readonly units: readonly number[];
  /** The index of each equation's constraint; -1 for Σp = 1. Redundant constraints have no equation. */
  readonly constraintIndices: readonly number[];
}

/** One face of a polytope, centred on the face's point. */
export function liftFace(
  polytope: Polytope,
  face: Pick<MinimalFace, "activeBounds" | "activeConstraints" | "point">,
): LiftedRegion {
  const { constraints } = polytope;
  const size = face.point.length;
  const units = constraints.map(({ coefficients }) => findMaxAbs(coefficients) || 1);
  const rows = constraints.map(({ coefficients }, c) => coefficients.map((a) => a / units[c]));
  const getBounds = (side: keyof LinearConstraint & keyof Polytope) =>
    Float64Array.of(...polytope[side], ...constraints.map((constraint, c) => constraint[side] / units[c]));
  const [lower, upper] = [getBounds("lower"), getBounds("upper")];
  const centre = liftPoint(rows, face.point);
  [...face.activeBounds, ...face.activeConstraints].forEach((pin, i) => {
    if (pin !== 0 && i < size) centre[i] = pin < 0 ? lower[i] : upper[i];
    if (pin !== 0) lower[i] = upper[i] = centre[i];
  });

  const all = [new Float64Array(size).fill(1), ...rows].map((row, r) => {
    const equation = new Float64Array(centre.length);
    equation.set(row);
    return r === 0 ? equation : equation.fill(-1, size + r - 1, size + r);
  });
  const box = { lower, upper, centre, equations: [], totals: [] };
  const { basic } = eliminateGaussJordan(all, computePivotWeights(box, centre));
  const constraintIndices = basic.flatMap((variable, r) => (variable < 0 ? [] : [r - 1]));
  const region = {
    ...box,
    equations: constraintIndices.map((c) => all[c + 1]),
    totals: constraintIndices.map((c) => (c < 0 ? 1 : 0)),
  };
  return { ...region, centre: restoreFeasibility(region, centre), size, rows, units, constraintIndices };
}

export function liftPoint(rows: readonly Float64Array[], p: Float64Array): Float64Array {
  const x = padVector(p, p.length + rows.length);
  for (const [c, row] of rows.entries()) x[p.length + c] = sumWeighted(p, row);
  return x;
}

export function padVector(vector: Float64Array, length: number): Float64Array {
  const longer = new Float64Array(length);
  longer.set(vector);
  return longer;
}

/** The region with only its first `count` constraints; the slack variables of the others are fixed at the centre. */
export function relaxConstraints(lifted: LiftedRegion, count: number): Region {
  const { size, centre, constraintIndices } = lifted;
  const fixSlack = (bound: number, i: number) => (i < size + count ? bound : centre[i]);
  const kept = constraintIndices.filter((c) => c < count).length;
  const [equations, totals] = [lifted.equations.slice(0, kept), lifted.totals.slice(0, kept)];
  return { lower: lifted.lower.map(fixSlack), upper: lifted.upper.map(fixSlack), centre, equations, totals };
}

/** Converts a gradient in the lifted variables to one in the masses, by the chain rule. */
export function toMassGradient({ size, rows }: LiftedRegion, slope: Float64Array): Float64Array {
  return slope
    .slice(0, size)
    .map((entry, i) => rows.reduce((total, row, c) => total + row[i] * slope[size + c], entry));
}
