import { GefError } from "@gefkit/numerics";
import { type ConvexMinimum, minimizeConvex, runWithWorkLimit } from "@gefkit/optimization";
import { assertAccurate } from "../accuracy.ts";
import { assertLowNoise, estimateArgmaxError } from "./accuracy.ts";
import { type LiftedRegion, padVector, relaxConstraints } from "./lift.ts";
import type { ValidatedObjective } from "./objective.ts";

/** The mass that replaces 0 on a face where F is infinite. */
const NEGLIGIBLE_MASS = 1e-30;

/**
 * Minimizes F(p) + cost·p over a part of the domain, whose own constraints come first in `lifted`. Where F is
 * infinite on all of that part, as Burg's entropy is on a face, the point is the limit of the nearby minimizers.
 */
export function minimizeOnRegion(
  objective: ValidatedObjective,
  lifted: LiftedRegion,
  cost: Float64Array,
): ConvexMinimum {
  assertLowNoise(objective.f);
  const { size, centre } = lifted;
  const solveOn = (region: LiftedRegion) => {
    const f = objective.restrictTo(relaxConstraints(region, objective.polytope.constraints.length));
    const minimum = runWithWorkLimit(() =>
      minimizeConvex({ f, cost: padVector(cost, centre.length), region, exactCount: size }),
    );
    assertAccurate("The argmax", estimateArgmaxError(minimum), 1);
    objective.assertAccurateAt(minimum.point.slice(0, size), "gradient");
    return minimum;
  };
  if (objective.f.value(centre) < Infinity) return solveOn(lifted);

  const isForcedToZero = (i: number) => i < size && lifted.upper[i] === 0 && objective.centre[i] > 0;
  const perturbZeros = (x: Float64Array) =>
    x.map((entry, i) => (isForcedToZero(i) ? NEGLIGIBLE_MASS : entry));
  const nearby = {
    ...lifted,
    lower: perturbZeros(lifted.lower),
    upper: perturbZeros(lifted.upper),
    centre: perturbZeros(centre),
  };
  if (!(objective.f.value(nearby.centre) - objective.value(objective.centre) < 1e7 * objective.f.spread)) {
    const reason =
      "value is infinite on every distribution allowed, and grows too fast there to take a limit";
    throw new GefError("not-converged", `${reason}; allow every outcome some mass.`);
  }
  const minimum = solveOn(nearby);
  return {
    ...minimum,
    point: minimum.point.map((entry, i) => (isForcedToZero(i) ? 0 : entry)),
    value: Infinity,
  };
}
