// First-order propagation of the errors of a user's f into results. Exact generators have no `errors`, and skip it.

import { clamp, EPSILON, sum } from "@gefkit/numerics";
import { assertAccurate, type ErrorCheck, isAccurate } from "../accuracy.ts";
import type { ScalarGenerator } from "./generator.ts";
import { computeDensity, getGenerator, getMeasureWeight, type SeparableTerms } from "./terms.ts";

interface Solution {
  readonly terms: SeparableTerms;
  readonly masses: Float64Array;
  readonly rates: Float64Array;
  getDerivative(outcome: number): number;
}

/** Up to this relative change, a density is linear in its slope for the check of an error estimate. */
const LINEAR_RANGE = 1e-3;

export function isApproximate({ generator }: SeparableTerms): boolean {
  return "lower" in generator ? generator.errors !== undefined : generator.some(({ errors }) => errors);
}

function computeUniformDensity({ measure }: SeparableTerms, size: number): number {
  return 1 / (measure ? sum(measure) : size);
}

/** f′(u) − f′(u/2): a local scale of the slopes that, unlike u·f″(u), does not vanish at an isolated flat point. */
function computeSlopeVariation(generator: ScalarGenerator, u: number): number {
  const variation =
    generator.computeDerivative(u) - generator.computeDerivative(Math.max(u / 2, generator.lower));
  return variation > 0 && variation < Infinity ? variation : 0;
}

/** Bounds the total mass that moves when each slope varies within its error. */
export function assertArgmaxAccuracy(solution: Solution, masses: Float64Array): void {
  const { terms } = solution;
  if (!isApproximate(terms)) return;
  // An error common to all slopes only shifts the threshold.
  const reference = "lower" in terms.generator ? computeUniformDensity(terms, masses.length) : undefined;
  let massError = 0;
  let hasRemainder = false;
  for (let i = 0; i < masses.length; i++) {
    const [generator, weight, z] = [
      getGenerator(terms, i),
      getMeasureWeight(terms, i),
      solution.getDerivative(i),
    ];
    if (!generator.errors || weight === 0 || !Number.isFinite(z)) continue;
    const u = computeDensity(terms, masses, i);
    const modelError = generator.errors.estimateDerivativeError(u, reference);
    massError += weight * generator.errors.estimateKinkError(u);
    if (modelError === 0 && generator.errors.estimateDerivativeError(u) === 0) continue;
    const slopeError = modelError + EPSILON * Math.abs(z);
    const rate = generator.computeRate(z, u);
    // One outcome on a nearly linear piece of well-known slope takes the remainder of the mass.
    if (rate === Infinity && !hasRemainder && isAccurate(slopeError, Math.min(Math.abs(z), 1))) {
      hasRemainder = true;
      continue;
    }
    const linearError = slopeError * rate;
    const isLinear = linearError > 0 && linearError <= LINEAR_RANGE * u;
    massError +=
      weight *
      (isLinear
        ? linearError
        : generator.invertDerivative(z + slopeError) - generator.invertDerivative(z - slopeError));
  }
  assertAccurate("The argmax", massError, 1);
}

/** Each slope is compared with its own magnitude, or else with the mean of |f′| and its variation under p. */
export function assertGradientAccuracy(
  terms: SeparableTerms,
  p: Float64Array,
  check: ErrorCheck = "entries",
): void {
  if (check === "none" || !isApproximate(terms)) return;
  const magnitudes = new Float64Array(p.length);
  const errors = new Float64Array(p.length);
  let [typical, meanCurvature, meanError] = [0, 0, 0];
  for (let i = 0; i < p.length; i++) {
    if (getMeasureWeight(terms, i) === 0) continue;
    const [generator, u] = [getGenerator(terms, i), computeDensity(terms, p, i)];
    magnitudes[i] = Math.abs(generator.computeDerivative(u) + generator.offset);
    errors[i] = generator.errors?.estimateDerivativeError(u) ?? 0;
    const curvatureTerm = p[i] * computeSlopeVariation(generator, u);
    const contribution = p[i] * magnitudes[i] + curvatureTerm;
    if (!Number.isFinite(contribution)) continue;
    typical += contribution;
    meanCurvature += curvatureTerm;
    meanError += p[i] * errors[i];
  }
  if (check === "mean") assertAccurate("The gradient", meanError, typical);
  else
    for (const [i, error] of errors.entries()) {
      if (magnitudes[i] === Infinity && error < Infinity) continue;
      // At 0 the derivative may be infinite, which a large linear term must not mask.
      const maxScale = p[i] === 0 ? 1 + meanCurvature : Infinity;
      assertAccurate("The gradient", error, Math.min(magnitudes[i] + typical, maxScale));
    }
}

/** Each curvature is compared with itself, or else with their mean under p. */
export function assertHessianAccuracy(
  terms: SeparableTerms,
  p: Float64Array,
  check: ErrorCheck = "entries",
): void {
  if (check === "none" || !isApproximate(terms)) return;
  const entries = Array.from(p, (mass, i) => {
    const [generator, u] = [getGenerator(terms, i), computeDensity(terms, p, i)];
    return {
      mass,
      weight: getMeasureWeight(terms, i),
      curvature: generator.computeCurvature(u),
      secant: computeSlopeVariation(generator, u) / u || 0,
      error: generator.errors?.estimateCurvatureError(u) ?? 0,
    };
  }).filter(({ weight }) => weight > 0);
  let [typical, meanError] = [0, 0];
  for (const { mass, curvature, secant, error } of entries) {
    if (curvature === Infinity) continue;
    typical += mass * Math.max(curvature, secant);
    meanError += mass * error;
  }
  if (check === "mean") assertAccurate("The Hessian", meanError, typical);
  else for (const { curvature, error } of entries) assertAccurate("The Hessian", error, curvature + typical);
}

/** The errors of the rates ν/f″ are compared with their sum. */
export function assertRateAccuracy(solution: Solution): void {
  if (!isApproximate(solution.terms)) return;
  const { terms, masses, rates } = solution;
  let [totalRate, totalError] = [0, 0];
  for (const [i, rate] of rates.entries()) {
    const curvatureError =
      rate > 0
        ? (getGenerator(terms, i).errors?.estimateCurvatureError(computeDensity(terms, masses, i)) ?? 0)
        : 0;
    totalRate += rate;
    if (curvatureError > 0) totalError += rate * ((curvatureError * rate) / getMeasureWeight(terms, i));
  }
  assertAccurate("The Hessian of the conjugate", totalError, totalRate);
}

export function assertDivergenceAccuracy(
  terms: SeparableTerms,
  p: Float64Array,
  r: Float64Array,
  divergence: number,
): void {
  if (!isApproximate(terms)) return;
  let error = 0;
  for (let i = 0; i < p.length; i++) {
    const [{ errors }, weight] = [getGenerator(terms, i), getMeasureWeight(terms, i)];
    if (!errors || weight === 0) continue;
    error +=
      weight *
      errors.estimateDivergenceError(
        computeDensity(terms, p, i),
        computeDensity(terms, r, i),
        (p[i] - r[i]) / weight,
      );
  }
  assertAccurate("The divergence", error, divergence);
}

/** Differences of values of F, such as a worst-case loss, are compared with how far F is from affine. */
export function assertValueAccuracy(terms: SeparableTerms, size: number): void {
  if (!isApproximate(terms)) return;
  const uniform = computeUniformDensity(terms, size);
  let [error, totalCurvature, maxDivergence] = [0, 0, 0];
  for (let i = 0; i < size; i++) {
    const [generator, weight] = [getGenerator(terms, i), getMeasureWeight(terms, i)];
    if (weight === 0) continue;
    const [u, atVertex] = [uniform, 1 / weight].map((density) =>
      clamp(density, generator.lower, generator.upper),
    );
    error += weight * (generator.errors?.estimateValueError(u) ?? 0);
    totalCurvature += weight * u * u * generator.computeCurvature(u) || 0;
    if (i === 0 || terms.measure)
      maxDivergence = Math.max(maxDivergence, weight * generator.divergence(atVertex, u, atVertex - u));
  }
  assertAccurate("A difference of values of F", error, totalCurvature + maxDivergence);
}
