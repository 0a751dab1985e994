// Supporting and separating hyperplanes of the set of attainable means.
import { CompensatedSum, multiplyCentred, scaleVector, sumWeighted } from "@gefkit/numerics";
import { solveContinuousKnapsack } from "../linear/weighted-select.ts";
import { estimateScoreError, listColumns } from "./column-scaling.ts";
import { type MomentProgram, relaxProgram } from "./moment-program.ts";
import { solveProgram } from "./sifting.ts";

/** A hyperplane that supports the means that a program's bounds allow. */
export interface Support {
  readonly direction: Float64Array;
  /** max direction·mean, minus min direction·x over the intervals. Below −tolerance, `direction` separates them. */
  readonly overlap: number;
  /** The rounding error of `overlap` and `scores`. */
  readonly tolerance: number;
  /** direction·(φ − centre) for each row, and its value for the rows on the hyperplane. */
  readonly scores: Float64Array;
  readonly threshold: number;
}

export function computeSupport(program: MomentProgram, direction: Float64Array): Support {
  const { table, scaling, base, capacities, mass, minMeans, maxMeans } = program;
  const scores = multiplyCentred(table, scaling.centre, direction);
  const { z, threshold } = solveContinuousKnapsack(scores, capacities, mass);
  const overlap = new CompensatedSum(sumWeighted(base, scores));
  overlap.add(sumWeighted(z, scores));
  for (let j = 0; j < direction.length; j++)
    overlap.add(-direction[j] * (direction[j] > 0 ? minMeans : maxMeans)[j]);
  const tolerance = estimateScoreError(direction, scaling.magnitudes);
  return { direction, overlap: overlap.value, tolerance, scores, threshold };
}

/** A direction that separates the intervals from the attainable means, or undefined if they meet to rounding. */
export function findSeparator(
  program: MomentProgram,
  relaxed = solveProgram(relaxProgram(program), { columns: listColumns(program.table) }),
): Float64Array | undefined {
  if (relaxed.status === "converged") return undefined;
  const { direction, overlap, tolerance } = computeSupport(program, scaleVector(-1, relaxed.multipliers));
  return overlap < -tolerance / 2 ? direction : undefined;
}
