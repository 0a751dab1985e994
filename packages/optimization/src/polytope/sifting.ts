// Linear programs over a tall table, by sifting (column generation): solve on a working set of rows, add the rows of
// most negative reduced cost, and repeat until there are none. The table is read once per iteration, not per pivot.
import { multiplyCentred, selectEntries, selectRows } from "@gefkit/numerics";
import { computeHash, selectByWeight } from "../linear/weighted-select.ts";
import type { MomentProgram } from "./moment-program.ts";
import { type LinearObjective, type ProgramSolution, ScaledProgram } from "./scaled-program.ts";

const SIFTING_SETTINGS = {
  /** The minimum number of rows to add in an iteration, if so many qualify. */
  getBatchSize: (columnCount: number) => 200 + 8 * columnCount,
  /** The whole table is solved at once if the working set exceeds this fraction of it, or after `maxIterations`. */
  maxWorkingFraction: 1 / 4,
  maxIterations: 200,
};

export function solveProgram(program: MomentProgram, objective: LinearObjective): ProgramSolution {
  const { table, scaling, capacities } = program;
  const solveAllRows = () =>
    new ScaledProgram(program, objective).solveRestricted(table, capacities, objective.scores);
  const maxWorkingRows = SIFTING_SETTINGS.maxWorkingFraction * table.rows;
  let batchSize = SIFTING_SETTINGS.getBatchSize(objective.columns.length);
  if (batchSize >= maxWorkingRows) return solveAllRows();

  const restricted = new ScaledProgram(program, objective);
  const candidates = new Int32Array(table.rows);
  const reducedCosts = new Float64Array(table.rows);
  const isWorking = new Uint8Array(table.rows);
  let workingRows: number[] = [];
  let count = 0;
  let totalCapacity = 0;
  for (let i = 0; i < table.rows; i++) {
    reducedCosts[i] = computeHash(i); // The first working set is a pseudorandom sample.
    if (capacities[i] > 0) candidates[count++] = i;
    totalCapacity += capacities[i];
  }
  // With small capacities, the sample must be large to satisfy Σz = mass.
  if (count > 0) batchSize = Math.max(batchSize, Math.ceil((2 * count * program.mass) / totalCapacity));
  for (let iteration = 0; iteration < SIFTING_SETTINGS.maxIterations; iteration++) {
    const addedCount = Math.min(
      count,
      selectByWeight(candidates, count, reducedCosts, undefined, batchSize) + 1,
    );
    for (let t = 0; t < addedCount; t++) isWorking[candidates[t]] = 1;
    workingRows = Array.from(candidates.subarray(0, addedCount)).concat(workingRows);
    batchSize = Math.max(batchSize, workingRows.length >> 1);
    if (workingRows.length > maxWorkingRows) break;
    const solution = restricted.solveRestricted(
      selectRows(table, workingRows),
      selectEntries(capacities, workingRows),
      objective.scores && selectEntries(objective.scores, workingRows),
    );

    // While the working set is infeasible, rows are priced by its Farkas certificate alone.
    const scores = solution.status === "converged" ? objective.scores : undefined;
    count = 0;
    if (scores || solution.costError > 0) {
      multiplyCentred(table, scaling.centre, solution.multipliers, reducedCosts);
      for (let i = 0; i < table.rows; i++) {
        reducedCosts[i] += solution.threshold - (scores ? scores[i] : 0);
        if (reducedCosts[i] < -solution.costError && capacities[i] > 0 && !isWorking[i])
          candidates[count++] = i;
      }
    }
    if (count > 0) continue;
    const z = reducedCosts.fill(0);
    for (let t = 0; t < workingRows.length; t++) z[workingRows[t]] = solution.z[t];
    return { ...solution, z };
  }
  return solveAllRows();
}
