// Derivatives and divergences of a general convex F at a given point, which may be on the boundary or at a kink.

import {
  addScaled,
  clamp,
  createMatrix,
  createRandom,
  type DenseMatrix,
  EPSILON,
  type Estimate,
  estimateDerivative,
  estimateSecondDerivative,
  findArgmax,
  findMaxAbs,
  GefError,
  getRow,
  scaleVector,
  shiftVector,
  sum,
  sumWeighted,
} from "@gefkit/numerics";
import {
  type ConvexFunction,
  computeMaxFeasibleStep,
  estimateValueNoise,
  extrapolateCut,
  interpolateLinear,
  runWithWorkLimit,
  sampleGradient,
  sampleHessian,
  sampleRefinedHessian,
} from "@gefkit/optimization";
import { assertAccurate, type ErrorCheck } from "../accuracy.ts";
import { integrateCurvature } from "../taylor-remainder.ts";
import { assertGradientDifferentiable, assertLowNoise } from "./accuracy.ts";
import { liftPoint, toMassGradient } from "./lift.ts";
import type { ValidatedObjective } from "./objective.ts";
import { selectEstimate } from "./remainder.ts";

/** The relative amount by which a step may exceed the domain through rounding. */
const STEP_TOLERANCE = 1e-6;
/** Fractions of the way to the centre at which a boundary limit is evaluated. */
const GRADIENT_LIMIT_STEPS = [1e-300, 1e-100, 1e-14];
const INFINITE_VALUE_STEP = 1e-30;
const HESSIAN_LIMIT_STEP = 1e-100;
/** The assumed relative error of a finite-difference gradient. */
const NUMERICAL_GRADIENT_ERROR = 1e-10;

function liftClamped({ lifted }: ValidatedObjective, p: Float64Array): Float64Array {
  return liftPoint(lifted.rows, p).map((entry, i) => clamp(entry, lifted.lower[i], lifted.upper[i]));
}

function requireEstimate<T>(result: T | undefined): T {
  if (result !== undefined) return result;
  throw new GefError(
    "not-converged",
    "value is too noisy or nonsmooth near p to be differentiated; give its gradient.",
  );
}

/** The given gradient, with limits for its NaNs; or else the numerical one, normalized so that p·∇F(p) = F(p). */
export function computeGradient(
  objective: ValidatedObjective,
  p: Float64Array,
  check: ErrorCheck = "entries",
): Float64Array {
  const { f, lifted, centre } = objective;
  const x = liftClamped(objective, p);
  const given = f.gradient?.(x).slice(0, p.length);
  if (given && !given.some(Number.isNaN)) return given;

  const value = objective.value(p);
  const toInterior = (t: number) => interpolateLinear(x, t, lifted.centre);
  const limit = f.gradient && GRADIENT_LIMIT_STEPS.map((t) => f.gradient?.(toInterior(t)));
  const nearby = limit?.find((candidate) => candidate?.every(Number.isFinite))?.slice(0, p.length);
  const { slope, errors } = nearby
    ? { slope: nearby, errors: new Float64Array(p.length) }
    : estimateGradient(objective, value < Infinity ? x : toInterior(INFINITE_VALUE_STEP));
  const isSteep = objective.isSteep(p);
  const shiftMassTo = (i: number) => p.map((mass, j) => (j === i ? centre[i] : mass * (1 - centre[i])));
  const isSteepIn = (i: number) => lifted.rows.length > 0 || objective.isSteep(p, shiftMassTo(i));
  const gradient = slope.map((entry, i) =>
    isSteep && p[i] === 0 && centre[i] > 0 && isSteepIn(i) ? -Infinity : entry,
  );
  const deviations = shiftVector(slope, -sumWeighted(p, slope)).map(Math.abs);
  const typical = f.spread + sumWeighted(p, deviations);
  if (check === "mean" && !isSteep) assertAccurate("The gradient", sumWeighted(p, errors), typical);
  if (check === "entries")
    for (const i of p.keys())
      if (gradient[i] > -Infinity) assertAccurate("The gradient", errors[i], deviations[i] + typical);
  return gradient;
}

function estimateGradient({ f, lifted }: ValidatedObjective, x: Float64Array) {
  assertLowNoise(f);
  const random = createRandom(1);
  const value = f.value(x);
  const tangent = requireEstimate(sampleGradient(f, x, random));
  const estimate = tangent.point === x ? undefined : sampleHessian(f, x, random);
  const slope = toMassGradient(
    lifted,
    (estimate ? extrapolateCut(f, tangent, estimate.hessian, x, value) : tangent).gradient,
  );
  return {
    slope: shiftVector(slope, value - sumWeighted(x.subarray(0, lifted.size), slope)),
    errors: tangent.noise.slice(0, lifted.size),
  };
}

/** The Hessian along the simplex, with rows that sum to 0. At a kink, that of a piece next to it. */
export function computeHessian(
  objective: ValidatedObjective,
  p: Float64Array,
  check: ErrorCheck = "entries",
): DenseMatrix {
  const { f, lifted } = objective;
  const inside = interpolateLinear(liftClamped(objective, p), HESSIAN_LIMIT_STEP, lifted.centre);
  assertLowNoise(f);
  const estimate = requireEstimate(runWithWorkLimit(() => sampleRefinedHessian(f, inside)));
  assertGradientDifferentiable(f, estimate);
  const { hessian, noise } = estimate;
  // A flat direction has no scale of its own, and its entries are exactly 0.
  const errors = hessian.diagonal.map((curvature, i) => (curvature > 0 ? noise[i] : 0));
  if (check === "entries") assertAccurate("The Hessian", findMaxAbs(errors), findMaxAbs(hessian.diagonal));
  if (check === "mean")
    assertAccurate("The Hessian", sumWeighted(inside, errors), sumWeighted(inside, hessian.diagonal));
  const projectGradient = (slope: Float64Array) => {
    const inMasses = toMassGradient(lifted, slope);
    return shiftVector(inMasses, -sum(inMasses) / p.length);
  };
  const half = Array.from(inside, (_, i) => projectGradient(getRow(hessian.table, i)));
  const table = createMatrix(p.length, p.length);
  for (let i = 0; i < p.length; i++) {
    const row = projectGradient(Float64Array.from(half, (other) => other[i]));
    for (let j = 0; j <= i; j++) table.data[i * p.length + j] = table.data[j * p.length + i] = row[j];
  }
  return table;
}

/** D_F(p, r), for both in the domain. */
export function computeDivergence(objective: ValidatedObjective, p: Float64Array, r: Float64Array): number {
  const { f } = objective;
  const step = addScaled(p, -1, r);
  const length = findMaxAbs(step);
  if (length === 0) return 0;
  const [atP, atR] = [objective.value(p), objective.value(r)];
  if (atP === Infinity || atR === Infinity) return Infinity;
  assertLowNoise(f);
  const slope = computeGradient(objective, r);
  step[findArgmax(r)] -= sum(step);
  const direct = atP - atR - sumWeighted(step, slope);
  if (direct === Infinity) return direct;

  const x = liftClamped(objective, r);
  const unitStep = step.map((entry) => entry / length);
  const direction = liftPoint(objective.lifted.rows, unitStep);
  const relativeError = f.gradient ? EPSILON : NUMERICAL_GRADIENT_ERROR;
  const linearTermError = relativeError * length * (f.spread + findMaxAbs(slope.filter(Number.isFinite)));
  const noise =
    estimateValueNoise(f, atR) +
    linearTermError +
    Math.abs(sum(p) - sum(r)) * Math.abs(sumWeighted(r, slope));
  const computeCurvature = (t: number) => {
    const { value, error } = estimateCurvature(f, x, direction, t * length);
    return { value: length ** 2 * value, error: length ** 2 * error };
  };
  return selectEstimate(direct, noise, f.spread * length ** 2, () => integrateCurvature(computeCurvature));
}

function estimateCurvature(f: ConvexFunction, x: Float64Array, direction: Float64Array, t: number): Estimate {
  const { region, gradient } = f;
  const [low, high] = [
    -computeMaxFeasibleStep(region, x, scaleVector(-1, direction)),
    computeMaxFeasibleStep(region, x, direction),
  ];
  // Rounding alone can point a step of an ulp out of the domain, where no difference can be taken.
  if (!(low < high && t <= high * (1 + STEP_TOLERANCE))) return { value: 0, error: 0 };
  const getPoint = (s: number) => addScaled(x, s, direction);
  return gradient
    ? estimateDerivative((s) => sumWeighted(direction, gradient(getPoint(s))), t, low, high, f.gradientNoise)
    : estimateSecondDerivative((s) => f.value(getPoint(s)), t, low, high, f.noise / 4);
}
