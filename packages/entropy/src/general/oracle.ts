import { runWithWorkLimit } from "@gefkit/optimization";
import { isInDomain } from "../facade.ts";
import type { EntropyOracle, EntropyShape } from "../oracle.ts";
import type { ConvexDefinition } from "./definition.ts";
import { computeDivergence, computeGradient, computeHessian } from "./derivatives.ts";
import { minimizeWithMean } from "./mean.ts";
import { ValidatedObjective } from "./objective.ts";
import { GeneralOptimum } from "./optimum.ts";
import { estimateShape } from "./shape.ts";

/** The oracle of any convex function. It is validated on samples at its first use with each number of outcomes. */
export function createGeneralOracle(definition: ConvexDefinition): EntropyOracle {
  const getObjective = memoizeBySize((size) => new ValidatedObjective(definition, size));
  // With the size known, an invalid function throws here rather than at its first use.
  if (definition.size !== undefined) getObjective(definition.size);
  const oracle: EntropyOracle = {
    size: definition.size,
    getDomain: (size) => definition.getDomain(size),
    value: (p) => (isInDomain(oracle, p) ? getObjective(p.length).value(p) : Infinity),
    gradient: (p, check) => computeGradient(getObjective(p.length), p, check),
    hessian: (p, check) => computeHessian(getObjective(p.length), p, check),
    divergence: (p, r) =>
      isInDomain(oracle, p) ? computeDivergence(getObjective(p.length), p, r) : Infinity,
    maximize: (q) => new GeneralOptimum(getObjective(q.length), q),
    getShape: memoizeBySize(
      (size): EntropyShape => definition.getShape?.(size) ?? estimateShape(getObjective(size)),
    ),
    minimizeWithMean: (problem) =>
      runWithWorkLimit(() => minimizeWithMean(getObjective(problem.table.rows), problem)),
  };
  return oracle;
}

function memoizeBySize<T>(compute: (size: number) => T): (size: number) => T {
  const cache = new Map<number, T>();
  return (size) => cache.getOrInsertComputed(size, compute);
}
