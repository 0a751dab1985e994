// Seeded samples of θ on the scale of a family, at which to compare cumulants and generators.
import { type Cumulant, type CumulantEvaluation, type Family, getCumulant } from "@gefkit/family";
import { createRandom, dot, scaleVector } from "@gefkit/numerics";
import { createAdapter } from "./adapters/create.ts";

interface ParameterSample {
  readonly theta: Float64Array;
  /** About D_C(θ, 0): the scale of the errors in C. */
  readonly errorScale: number;
}

const LINE_COUNT = 6;
/** C is affine along a direction in which the mean can move by less than this. */
const MIN_MEAN_RANGE = 1e-9;
const MIN_STEP_LENGTH = 1e-100;
const MAX_STEP_LENGTH = 1e100;
/** The error of the solvers, relative to `errorScale`. */
const SOLVER_TOLERANCE = 1e-9;
/** The rounding error of C or G, relative to its terms. */
const ROUNDING_TOLERANCE = 1e-13;

/**
 * Parameters in both directions of a few random lines through 0. A multiple of 1 moves the mean a substantial
 * fraction of its distance to the boundary of the hull, whatever the units of the columns and the scale of the
 * entropy.
 */
export function sampleParameters(family: Family, multiples: readonly number[]): ParameterSample[] {
  const cumulant = getCumulant(family);
  const widths = createAdapter(family).getColumnWidths();
  const origin = cumulant.evaluateAt(new Float64Array(family.dimension));
  const random = createRandom(family.dimension);
  const drawDirection = () => widths.map((width) => (2 * random() - 1) / width);
  return Array.from({ length: Math.min(LINE_COUNT, family.dimension ** 2) }, drawDirection)
    .flatMap((direction) => [direction, scaleVector(-1, direction)])
    .flatMap((direction) => {
      const step = findUnitStep(cumulant, origin, direction);
      return multiples.map((t) => ({
        theta: scaleVector(t * step, direction),
        errorScale: Math.max(t, 1) * step,
      }));
    });
}

/** The step t, within a factor of 4, at which D_C(t·direction, 0)/t reaches a quarter of its limit. */
function findUnitStep(cumulant: Cumulant, origin: CumulantEvaluation, direction: Float64Array): number {
  const limit = cumulant.computeSupport(direction) - dot(direction, origin.computeGradient());
  if (!(limit > MIN_MEAN_RANGE)) return 1;
  const isShort = (t: number) => origin.computeDivergence(scaleVector(t, direction)) < (t * limit) / 4;
  const grows = isShort(1);
  for (let t = 1; t > MIN_STEP_LENGTH && t < MAX_STEP_LENGTH; t *= grows ? 4 : 1 / 4)
    if (isShort(t) !== grows) return t;
  return 1;
}

/** The error that rounding and the solvers can cause in a value of C or G, at a θ and its mean. */
export function computeTolerance(
  { theta, errorScale }: ParameterSample,
  mean: Float64Array,
  value: number,
): number {
  const termSize = Math.abs(value) + dot(theta.map(Math.abs), mean.map(Math.abs));
  return SOLVER_TOLERANCE * errorScale + ROUNDING_TOLERANCE * termSize;
}
