import type { EntropyOracle, Optimum } from "@gefkit/entropy";
import {
  type Axis,
  type CheckedTable,
  EPSILON,
  formatValue,
  GefError,
  type SolverStatus,
  validateNumber,
  validateOptions,
} from "@gefkit/numerics";
import type { Location } from "../cumulant.ts";
import type { FitDiagnostics, FitOptions } from "../family.ts";
import type { EvaluationBudget } from "./budget.ts";

/** A fit meets each moment within this many standard deviations of its column, or within rounding. */
const MOMENT_TOLERANCE = 1e-9;
const MAX_REPORTED_COLUMNS = 8;

/** Minimize F(p) subject to |Φᵀp − target| ≤ slack. */
export interface FitProblem {
  readonly engine: EntropyOracle;
  readonly table: CheckedTable;
  readonly target: Float64Array;
  readonly slack?: Float64Array | undefined;
}

export interface FitSolution {
  readonly theta: Float64Array | null;
  readonly distribution: Float64Array;
  readonly mean: Float64Array;
  readonly location: Location;
  readonly diagnostics: FitDiagnostics;
}

/** A problem restricted to one face of the convex hull. */
export interface Presolved {
  readonly problem: FitProblem;
  readonly location: Location;
  /** Of a proper face: −1 or 1 for each outcome held at a bound, the outward normal, and (φ_i − v)·normal if known. */
  readonly boundary?: { pins: Int8Array; normal: Float64Array; heights?: Float64Array } | undefined;
  /** The number of columns known to equal their target on the whole face. */
  readonly constantColumnCount?: number;
  /** The unrestricted problem, if linear programming located its target. Otherwise the face is a conjecture. */
  readonly located?: FitProblem;
  /** Whether no finite θ exists, whatever a solver finds. */
  readonly isLimit?: boolean;
  /** Present if the face is located and the conjugate is smooth. The result is cached. */
  readonly getDualSetup?: (() => DualSetup) | undefined;
}

/** What the dual solvers share on a face: the columns to solve for, and the optimum at θ = 0. */
export interface DualSetup {
  readonly budget: EvaluationBudget;
  readonly columns: readonly number[];
  readonly start: { readonly theta: Float64Array; readonly optimum: Optimum };
}

/** A strategy's solution on a face, before the acceptance test. */
export interface Candidate {
  readonly status: Exclude<SolverStatus, "infeasible">;
  readonly iterationCount: number;
  readonly distribution: Float64Array;
  readonly theta: Float64Array | null;
  /** Φᵀp, if the solver's last pass computed it. */
  readonly mean?: Float64Array;
  /** "reduced" is returned unless a later strategy succeeds; "unverified" only if a later one agrees with it. */
  readonly precision: "full" | "reduced" | "unverified";
  /** Whether the gradient of the dual objective is 0 to rounding. */
  readonly isStationary?: boolean;
  /** If θ holds on the face only: the solver's scores, or the one (φ_i − v)·θ at which any row's mass reaches 0. */
  readonly centredScores?: Float64Array;
  readonly boundScore?: number;
}

/** A proof that the target is outside the hull. */
export interface Infeasibility {
  readonly status: "infeasible";
  readonly direction: Float64Array;
}

/** The result of a dual solver, with its last iterate. */
export type DualResult = Omit<Candidate, "precision"> & { readonly residual: number };

/** The rounding error attributed to the entries of column j: 4 ulps of the largest. */
export function getColumnRounding({ minima, maxima }: CheckedTable, j: number): number {
  return 4 * EPSILON * Math.max(-minima[j], maxima[j]);
}

export function getColumnScale({ table, slack }: FitProblem, j: number): number {
  return table.deviations[j] || slack?.[j] || 1;
}

/** The largest violation of a moment constraint, as a multiple of its tolerance. At most 1 is acceptable. */
export function computeMaxScaledResidual(
  { table, target, slack }: FitProblem,
  residual: Float64Array,
): number {
  let maxResidual = 0;
  for (let j = 0; j < table.columns; j++) {
    const violation = Math.abs(residual[j]) - (slack?.[j] ?? 0);
    if (violation <= 0) continue;
    const rounding = Math.max(4 * getColumnRounding(table, j), 16 * EPSILON * Math.abs(target[j]));
    maxResidual = Math.max(
      maxResidual,
      violation / Math.max(MOMENT_TOLERANCE * table.deviations[j], rounding),
    );
  }
  return maxResidual;
}

export function createDiagnostics(
  method: string,
  iterationCount: number,
  problem: FitProblem,
  residuals: Float64Array,
): FitDiagnostics {
  let residual = 0;
  for (let j = 0; j < residuals.length; j++)
    residual = Math.max(
      residual,
      (Math.abs(residuals[j]) - (problem.slack?.[j] ?? 0)) / getColumnScale(problem, j),
    );
  return { method, iterationCount, residual };
}

export function validateSlack(axis: Axis, options: FitOptions = {}): Float64Array | undefined {
  const { slack } = validateOptions("fit", options, ["slack"]);
  if (slack === undefined) return undefined;
  const widths =
    typeof slack === "object"
      ? axis.validateSparse("slack", slack, "nonnegative")
      : new Float64Array(axis.size).fill(validateNumber("slack", slack, "nonnegative"));
  return widths.some((width) => width > 0) ? widths : undefined;
}

/** The error for an unattainable mean. It names the columns in which the separating `direction` is nonzero. */
export function createOutsideHullError(axis: Axis, target: Float64Array, direction: Float64Array): GefError {
  const involved = Array.from(direction.keys()).filter((j) => direction[j] !== 0);
  const formatColumn = (j: number) => (axis.names ? formatValue(axis.names[j]) : String(j));
  const [first] = involved;
  const listed = involved.slice(0, MAX_REPORTED_COLUMNS).map(formatColumn).join(", ");
  const cause =
    involved.length === 1
      ? `the target ${target[first]} of column ${formatColumn(first)} is ${direction[first] > 0 ? "above" : "below"} every mean that the column can have`
      : `no distribution meets the targets of columns ${listed}${involved.length > MAX_REPORTED_COLUMNS ? ", …" : ""} together`;
  const suggestion = "Move it against the error's direction, or allow some slack.";
  return new GefError("mean-outside-hull", `mean is outside the hull: ${cause}. ${suggestion}`, {
    direction,
  });
}
