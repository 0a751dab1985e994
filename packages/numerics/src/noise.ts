// The rounding error of a function, measured from its values.
import { findArgmax } from "./vector.ts";

const BISECTION_COUNT = 48;
/** Rounding errors can cancel in one second difference, but rarely in those of this many successive bisections. */
const CONFIRMATION_COUNT = 6;

/**
 * Bisects [0, 1] toward the largest second difference. The contributions of curvature and kinks vanish with the
 * interval, so the remainder is a discontinuity caused by rounding. Stops early once it stays below `tolerance`.
 */
export function findJump(f: (t: number) => number, tolerance = 0) {
  let [centre, radius] = [0.5, 0.5];
  let [left, middle, right] = [f(0), f(centre), f(1)];
  const magnitude = Math.max(Math.abs(left), Math.abs(right));
  let [jump, smallCount] = [0, 0];
  for (let iteration = 0; iteration < BISECTION_COUNT && smallCount < CONFIRMATION_COUNT; iteration++) {
    radius /= 2;
    const values = [left, f(centre - radius), middle, f(centre + radius), right];
    const jumps = Float64Array.of(0, 1, 2).map((i) =>
      Math.abs(values[i] - values[i + 1] + (values[i + 2] - values[i + 1])),
    );
    const index = Math.max(findArgmax(jumps), 0);
    [left, middle, right] = values.slice(index);
    centre += (index - 1) * radius;
    jump = jumps[index];
    smallCount = jump < tolerance ? smallCount + 1 : 0;
  }
  return { jump, magnitude };
}
