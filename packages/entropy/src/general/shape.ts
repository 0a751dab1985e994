import { createRandom, PivotedCholesky } from "@gefkit/numerics";
import {
  type ConvexFunction,
  computeNullSpaceBasis,
  estimateValueNoise,
  interpolateLinear,
  sampleHessian,
} from "@gefkit/optimization";
import type { EntropyShape } from "../oracle.ts";
import { assertLowNoise } from "./accuracy.ts";
import type { ValidatedObjective } from "./objective.ts";
import { computeFourthDifferences, sampleChords } from "./sampling.ts";

/** A smaller mass at the end of a chord is rounding error, and is set to 0. */
const ZERO_TOLERANCE = 1e-15;
/** The relative Cholesky pivot below which a Hessian counts as singular. */
const RANK_TOLERANCE = 1e-5;

/** Estimates F's shape from seeded chords of its domain. */
export function estimateShape(objective: ValidatedObjective): EntropyShape {
  const { f, lifted } = objective;
  assertLowNoise(f);
  const random = createRandom(lifted.size);
  const chords = sampleChords(lifted, 12, 1, random);
  const extractMasses = (x: Float64Array) =>
    x.slice(0, lifted.size).map((mass) => (mass < ZERO_TOLERANCE ? 0 : mass));
  const isCurvedAt = (x: Float64Array) => {
    const estimate = sampleHessian(f, x, random);
    return (
      !!estimate &&
      new PivotedCholesky(estimate.hessian.table, RANK_TOLERANCE).rank ===
        computeNullSpaceBasis(lifted, x).length
    );
  };
  return {
    steep: chords.flat().every((end) => objective.isSteep(extractMasses(end))),
    strictlyConvex: chords.slice(0, 4).every(([x, y], k) => isCurvedAt(interpolateLinear(x, 0.1 + k / 8, y))),
    smooth: !chords.some(([x, y]) =>
      hasKink(f, interpolateLinear(x, 0.02, y), interpolateLinear(x, 0.98, y)),
    ),
    proved: false,
  };
}

/** Refines around the largest fourth difference, which shrinks linearly with the step at a kink and faster elsewhere. */
function hasKink(f: ConvexFunction, from: Float64Array, to: Float64Array): boolean {
  let [x, y] = [from, to];
  const noiseFloor = 100 * estimateValueNoise(f, Math.max(Math.abs(f.value(x)), Math.abs(f.value(y))));
  for (let iteration = 0; iteration < 7; iteration++) {
    const differences = computeFourthDifferences(f, x, y, 64);
    const roughness = Math.max(...differences);
    if (roughness <= noiseFloor) return false;
    const k = differences.indexOf(roughness);
    [x, y] = [
      interpolateLinear(x, Math.max(k - 2, 0) / 64, y),
      interpolateLinear(x, Math.min(k + 6, 64) / 64, y),
    ];
  }
  return true;
}
