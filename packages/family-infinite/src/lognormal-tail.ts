// Detects a lognormal base. It underflows long before any positive power of x in the score would make the
// integral diverge, and its form can be extrapolated. That of a mixture or a compact bump is not.
import { findRootSafeguarded } from "@gefkit/numerics";
import type { CoordinateDomain } from "./coordinate.ts";
import type { HalfIntervalMap, IntegrandFunction } from "./mesh/chart.ts";
import { fitTailAsymptotics, LOG_UNDERFLOW_THRESHOLD, type TailAsymptotics } from "./mesh/tail.ts";

const THIRD_DIFFERENCE_TOLERANCE = 1e-9;

/**
 * The statistic's asymptotics in each tail where a lognormal base underflows. The base is positive at
 * `inside`.
 */
export function findLognormalTails(
  coordinate: CoordinateDomain,
  inside: number,
  writeStatistic: IntegrandFunction,
  columns: number,
): TailAsymptotics[] {
  const { logBase, isDiscrete, mayUnderflow, halfIntervals } = coordinate;
  if (!logBase || isDiscrete || !mayUnderflow) return [];
  // The statistic need not be defined where the base is 0.
  const evaluateRow: IntegrandFunction = (x, y, row, offset) => {
    try {
      writeStatistic(x, y, row, offset);
    } catch {
      row[offset] = Number.NaN;
    }
    row[offset + columns] = 0;
  };
  return halfIntervals.flatMap((halfInterval) => {
    const underflowDistance =
      halfInterval.length === Infinity ? findLognormalUnderflow(halfInterval, logBase, inside) : undefined;
    if (underflowDistance === undefined) return [];
    const asymptotics = fitTailAsymptotics(
      { evaluateRow, other: 0, width: columns + 1, name: "" },
      halfInterval,
      1,
      200,
      true,
    );
    return asymptotics.distance > underflowDistance ? [asymptotics] : [];
  });
}

function findLognormalUnderflow(
  halfInterval: HalfIntervalMap,
  logBase: (x: number) => number,
  inside: number,
): number | undefined {
  const evaluateLogBase = (position: number) => logBase(halfInterval.toPoint(position));
  const [near, far] = [Math.max(halfInterval.toPosition(inside), 2 ** -200), 2 ** 200];
  if (!(evaluateLogBase(near) > -Infinity && evaluateLogBase(far) === -Infinity)) return undefined;
  const evaluateResidual = (position: number) => ({
    value: evaluateLogBase(position) > -Infinity ? -1 : 1,
    next: Number.NaN,
  });
  const underflowDistance = findRootSafeguarded(evaluateResidual, near, near, far).low;
  // Otherwise this is the end of the support, not underflow.
  if (!(evaluateLogBase(underflowDistance) < LOG_UNDERFLOW_THRESHOLD)) return undefined;

  const step = Math.min(Math.log(underflowDistance / near) / 4, 1);
  const [a, b, c, d] = [3, 2, 1, 0].map((back) =>
    evaluateLogBase(underflowDistance * Math.exp(-back * step)),
  );
  // The log base is quadratic in log x, so its third difference vanishes.
  return Math.abs(d - 3 * c + 3 * b - a) < -THIRD_DIFFERENCE_TOLERANCE * (d - 2 * c + b)
    ? underflowDistance
    : undefined;
}
