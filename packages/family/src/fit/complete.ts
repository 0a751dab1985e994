import {
  type Axis,
  addScaled,
  allocateTable,
  checkTable,
  clamp,
  createUnitVector,
  EPSILON,
  findMaxAbs,
  MASS_TOLERANCE,
  sum,
} from "@gefkit/numerics";
import { createOutsideHullError, type FitProblem, type FitSolution } from "./problem.ts";
import { fitTable } from "./table.ts";

/** Fits a complete family (one column per outcome) in closed form: p is the mean, and θ = ∇F(p). */
export function fitComplete({ engine, target, slack }: Omit<FitProblem, "table">, axis: Axis): FitSolution {
  const size = target.length;
  const { lower, upper, constraints } = engine.getDomain(size);
  if (slack || constraints.length > 0) {
    const identity = allocateTable("With slack or constraints, the statistic", size, size);
    for (let i = 0; i < size; i++) identity.data[i * size + i] = 1;
    return fitTable({ engine, table: checkTable("statistic", identity), target, slack }, axis);
  }

  const index = target.findIndex((mass, i) => mass < lower[i] - 4 * EPSILON || mass > upper[i] + 4 * EPSILON);
  if (index >= 0)
    throw createOutsideHullError(
      axis,
      target,
      createUnitVector(size, index, Math.sign(target[index] - lower[index])),
    );
  const total = sum(target);
  if (Math.abs(total - 1) > MASS_TOLERANCE)
    throw createOutsideHullError(axis, target, new Float64Array(size).fill(Math.sign(total - 1)));

  const distribution = target.map((mass, i) => clamp(mass / total, lower[i], upper[i]));
  const isOnBound = distribution.some(
    (mass, i) => lower[i] < upper[i] && (mass === lower[i] || mass >= upper[i] * (1 - 4 * EPSILON)),
  );
  const theta = engine.gradient(distribution).map((slope, i) => (lower[i] < upper[i] ? slope : 0));
  // The indicator of one of n outcomes has this standard deviation over the rows.
  const deviation = Math.sqrt(size - 1) / size || 1;
  const residual = findMaxAbs(addScaled(distribution, -1, target)) / deviation;
  return {
    diagnostics: { method: "closed-form", iterationCount: 0, residual },
    theta: theta.every(Number.isFinite) ? theta : null,
    distribution,
    mean: distribution.slice(),
    location: isOnBound ? "boundary" : "interior",
  };
}
