// Linear optimization over a polytope of distributions: a continuous knapsack, or with constraints the simplex method.

import { addScaled, dot, sumWeighted } from "@gefkit/numerics";
import { solveContinuousKnapsack } from "../linear/weighted-select.ts";
import { listColumns } from "./column-scaling.ts";
import {
  computeCentredMean,
  createProgram,
  type MomentProgram,
  relaxProgram,
  selectActiveColumns,
} from "./moment-program.ts";
import type { Polytope } from "./polytope.ts";
import { solveProgram } from "./sifting.ts";

interface LinearMaximum {
  readonly value: number;
  /** A vertex of the polytope that attains the value. */
  readonly point: Float64Array;
  /** One per constraint: positive only if its upper bound is active, negative only if its lower bound is. */
  readonly multipliers: Float64Array;
  /**
   * The multiplier of Σp = 1. An outcome is at its upper bound if score − Σ multiplier·coefficient is
   * above it, and at its lower bound if that is below.
   */
  readonly threshold: number;
}

/** Maximizes scores·p, for finite scores. Returns undefined if the polytope is empty by more than rounding error. */
export function maximizeLinear(scores: Float64Array, polytope: Polytope): LinearMaximum | undefined {
  const program = createProgram(polytope);
  const solution = program && maximizeScores(program, scores);
  if (!solution) return undefined;
  const { z, multipliers } = solution;
  const { lower, upper } = polytope;
  const point = new Float64Array(z.length);
  for (let i = 0; i < z.length; i++) point[i] = z[i] === program.capacities[i] ? upper[i] : lower[i] + z[i];
  const threshold = solution.threshold - dot(multipliers, program.scaling.centre);
  return { value: sumWeighted(point, scores), point, multipliers, threshold };
}

function maximizeScores(program: MomentProgram, scores: Float64Array) {
  if (program.table.columns === 0) {
    const { z, threshold } = solveContinuousKnapsack(scores, program.capacities, program.mass);
    return { z, multipliers: new Float64Array(0), threshold };
  }
  const relaxed = relaxProgram(program);
  if (program.capacities.some((capacity) => capacity > 0)) {
    // Equalities that are redundant up to rounding would cut the polytope along that rounding error.
    const exact = solveProgram(program, { columns: selectActiveColumns(program).columns, scores });
    const means = computeCentredMean(program, addScaled(program.base, 1, exact.z));
    const isSatisfied = (mean: number, j: number) =>
      relaxed.minMeans[j] <= mean && mean <= relaxed.maxMeans[j];
    if (exact.status === "converged" && means.every(isSatisfied)) return exact;
  }
  const approximate = solveProgram(relaxed, { columns: listColumns(program.table), scores });
  return approximate.status === "converged" ? approximate : undefined;
}
