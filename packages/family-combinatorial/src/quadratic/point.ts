import { createMatrix } from "@gefkit/numerics";
import type { Hull } from "./pricing.ts";

/** The hull of a space with one outcome. */
export function createPointHull(point: Float64Array): Hull {
  const dimension = point.length;
  return {
    dimension,
    hasFixedSum: true,
    project: () => ({
      point: point.slice(),
      scores: point.slice(),
      jacobian: () => createMatrix(dimension, dimension),
      move: () => ({
        point: point.slice(),
        change: new Float64Array(dimension),
        oldNormalGap: 0,
        newNormalGap: 0,
      }),
    }),
    locate: () => "interior",
  };
}
