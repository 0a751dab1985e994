// The oracle of a separable entropy: values and derivatives term by term, and the conjugate by a threshold search.
import {
  assertWithinLimit,
  CompensatedSum,
  clamp,
  computeEntmax,
  computeEntmaxIncrement,
  computePowerDivergence,
  createMatrix,
  type DenseMatrix,
  invertLink,
  isDistribution,
  MIN_SIMD_LENGTH,
  sum,
  sumWeighted,
} from "@gefkit/numerics";
import type { Polytope } from "@gefkit/optimization";
import type { EntropyOracle } from "../oracle.ts";
import {
  assertDivergenceAccuracy,
  assertGradientAccuracy,
  assertHessianAccuracy,
  assertValueAccuracy,
} from "./accuracy.ts";
import { SeparableOptimum } from "./optimum.ts";
import {
  assertNoOverflow,
  computeWeightedDivergence,
  computeWeightedValue,
  hasExtremeMeasure,
  isExtremeDensity,
  isSafeMagnitude,
} from "./overflow.ts";
import { computeSparseArgmax, isSparse } from "./sparse.ts";
import {
  computeDensity,
  getGenerator,
  getMeasureWeight,
  getUnboundedLink,
  restrictTerms,
  type SeparableTerms,
} from "./terms.ts";

/** The relative amount by which a density may exceed its bounds through rounding. */
const BOUNDS_TOLERANCE = 1e-12;

export function createSeparableOracle(
  terms: SeparableTerms,
  properties: Pick<EntropyOracle, "getShape" | "getRegretConstants">,
): EntropyOracle {
  const { scale, measure, tilt } = terms;
  const exponent = (isSparse(terms) && getUnboundedLink(terms)?.exponent) || 0;
  const isPolynomial = exponent === 1 || exponent === 0.5;
  const argmax = (q: Float64Array, maxScore: number) =>
    (isPolynomial ? computeEntmax(exponent, scale, q, maxScore) : undefined) ??
    computeSparseArgmax(terms, q, maxScore);
  return {
    getShape: properties.getShape,
    getRegretConstants: properties.getRegretConstants,
    terms,
    size:
      measure?.length ?? tilt?.length ?? ("lower" in terms.generator ? undefined : terms.generator.length),
    getDomain: (size) => createBoxDomain(terms, size),
    value: (p) => computeValue(terms, p),
    gradient(p, check) {
      assertGradientAccuracy(terms, p, check);
      return computeGradient(terms, p);
    },
    hessian(p, check) {
      assertHessianAccuracy(terms, p, check);
      return computeHessian(terms, p);
    },
    divergence: (p, r) => computeDivergence(terms, p, r),
    maximize: (q, scoreRange) => new SeparableOptimum(terms, q, scoreRange),
    argmax: isSparse(terms) ? argmax : undefined,
    increment: isPolynomial ? (q, d) => computeEntmaxIncrement(exponent, scale, q, d) : undefined,
  };
}

function createBoxDomain(terms: SeparableTerms, size: number): Polytope {
  const lower = new Float64Array(size);
  const upper = new Float64Array(size);
  if (!terms.measure && "lower" in terms.generator)
    return {
      lower: lower.fill(terms.generator.lower),
      upper: upper.fill(terms.generator.upper),
      constraints: [],
    };
  for (let i = 0; i < size; i++) {
    const weight = getMeasureWeight(terms, i);
    if (weight === 0) continue;
    lower[i] = weight * getGenerator(terms, i).lower;
    upper[i] = weight * getGenerator(terms, i).upper;
  }
  return { lower, upper, constraints: [] };
}

function isAllowed(terms: SeparableTerms, i: number, mass: number): boolean {
  const weight = getMeasureWeight(terms, i);
  if (weight === 0) return mass === 0;
  const { lower, upper } = getGenerator(terms, i);
  return mass >= weight * lower * (1 - BOUNDS_TOLERANCE) && mass <= weight * upper * (1 + BOUNDS_TOLERANCE);
}

/** ν_i f(mass/ν_i). */
function computeTermValue(terms: SeparableTerms, i: number, mass: number): number {
  if (!isAllowed(terms, i, mass)) return Infinity;
  const weight = getMeasureWeight(terms, i);
  const generator = getGenerator(terms, i);
  if (weight === 0) return 0;
  const u = clamp(mass / weight, generator.lower, generator.upper);
  const atDensity = generator.value(u);
  if (!generator.link || mass === 0 || isSafeMagnitude(atDensity)) return weight * atDensity;
  const term = isExtremeDensity(generator, u)
    ? computeWeightedValue(generator, u, weight)
    : weight * atDensity;
  return assertNoOverflow("A term of F", term);
}

function computeValue(terms: SeparableTerms, p: Float64Array): number {
  const total = new CompensatedSum();
  const sharedGenerator = !terms.measure && getUnboundedLink(terms) && getGenerator(terms, 0);
  for (let i = 0; i < p.length; i++)
    total.add(sharedGenerator ? sharedGenerator.value(p[i]) : computeTermValue(terms, i, p[i]));
  return terms.scale * total.value + (terms.tilt ? sumWeighted(p, terms.tilt) : 0);
}

export function createSeparableFaceMinimizer(
  terms: SeparableTerms,
  size: number,
): (outcomes: readonly number[]) => number {
  assertValueAccuracy(terms, size);
  const atZero = new Float64Array(size).map((_, i) => computeTermValue(terms, i, 0));
  const finitePart = sum(atZero.map((term) => (Number.isFinite(term) ? term : 0)));
  const infiniteCount = atZero.reduce((count, term) => count + Number(term === Infinity), 0);
  return (outcomes) => {
    let others = finitePart;
    let infiniteOthers = infiniteCount;
    let capacity = 0;
    for (const i of outcomes) {
      if (atZero[i] === Infinity) infiniteOthers--;
      else others -= atZero[i];
      if (getMeasureWeight(terms, i) > 0)
        capacity += getMeasureWeight(terms, i) * getGenerator(terms, i).upper;
    }
    if (infiniteOthers > 0 || capacity < 1 - BOUNDS_TOLERANCE) return Infinity;
    const [first] = outcomes;
    if (outcomes.length === 1)
      return terms.scale * (others + computeTermValue(terms, first, 1)) + (terms.tilt?.[first] ?? 0);
    const optimum = new SeparableOptimum(restrictTerms(terms, outcomes), new Float64Array(outcomes.length));
    return terms.scale * others - optimum.conjugate;
  };
}

function computeGradient(terms: SeparableTerms, p: Float64Array): Float64Array {
  const { scale, measure, tilt } = terms;
  const slopes = new Float64Array(p.length);
  const link = measure || tilt ? undefined : getUnboundedLink(terms);
  if (link && p.length >= MIN_SIMD_LENGTH) {
    const { offset } = getGenerator(terms, 0);
    // For the quadratic entropy the derivatives equal the masses.
    if (link.exponent !== 1) invertLink(link, p, slopes);
    const source = link.exponent === 1 ? p : slopes;
    for (let i = 0; i < p.length; i++) slopes[i] = scale * (source[i] + offset);
    return slopes;
  }
  for (let i = 0; i < p.length; i++) {
    const generator = getGenerator(terms, i);
    slopes[i] =
      scale * (generator.computeDerivative(computeDensity(terms, p, i)) + generator.offset) +
      (tilt?.[i] ?? 0);
    if (scale < 1 && measure && generator.link && p[i] > 0) assertNoOverflow("The gradient", slopes[i]);
  }
  return slopes;
}

function computeHessian(terms: SeparableTerms, p: Float64Array): DenseMatrix {
  assertWithinLimit("cells", "The Hessian", p.length ** 2);
  const table = createMatrix(p.length, p.length);
  for (let i = 0; i < p.length; i++) {
    const weight = getMeasureWeight(terms, i);
    const curvature =
      weight === 0 ? Infinity : getGenerator(terms, i).computeCurvature(computeDensity(terms, p, i)) / weight;
    table.data[i * p.length + i] = terms.scale * curvature;
    if (terms.scale < 1 && terms.measure && p[i] > 0) assertNoOverflow("The Hessian", curvature);
  }
  return table;
}

/** ν_i D_f(p_i/ν_i, r_i/ν_i). */
function computeTermDivergence(terms: SeparableTerms, p: Float64Array, r: Float64Array, i: number): number {
  if (!isAllowed(terms, i, p[i])) return Infinity;
  if (p[i] === r[i]) return 0;
  const weight = getMeasureWeight(terms, i);
  const gap = (p[i] - r[i]) / weight;
  const generator = getGenerator(terms, i);
  const [u, w] = [computeDensity(terms, p, i), computeDensity(terms, r, i)];
  const { link } = generator;
  const term =
    link && weight !== 1 && isExtremeDensity(generator, Math.max(u, w))
      ? computeWeightedDivergence(generator, link.exponent, p[i], r[i], weight)
      : weight * generator.divergence(u, w, gap);
  const mustBeFinite = link && terms.measure && (link.exponent > 0 || (p[i] > 0 && r[i] > 0));
  return mustBeFinite ? assertNoOverflow("A term of the divergence", term) : term;
}

function computeDivergence(terms: SeparableTerms, p: Float64Array, r: Float64Array): number {
  const computeTerm = (i: number) => computeTermDivergence(terms, p, r, i);
  const link = getUnboundedLink(terms);
  const fromKernel =
    link && !hasExtremeMeasure(terms)
      ? computePowerDivergence(link.exponent + 1, p, r, terms.measure, computeTerm).value
      : Infinity;
  // Summing term by term distinguishes an overflow in the kernel from an infinite divergence.
  const total = fromKernel < Infinity ? fromKernel : sum(p.map((_, i) => computeTerm(i)));
  // An infinite F(p) is certain, but an infinite slope at r may be only noise.
  if (total < Infinity || (!link && computeValue(terms, p) < Infinity))
    assertDivergenceAccuracy(terms, p, r, total);
  return total === Infinity ? total : assertNoOverflow("The divergence", terms.scale * total);
}

/** Validates p and r in the pass that computes their divergence. Undefined if they are invalid or no kernel applies. */
export function computeKernelDivergence(
  terms: SeparableTerms | undefined,
  p: unknown,
  r: unknown,
): number | undefined {
  const link = terms && !terms.measure && !terms.tilt ? getUnboundedLink(terms) : undefined;
  if (!(terms && link && p instanceof Float64Array && r instanceof Float64Array && p.length === r.length))
    return undefined;
  assertWithinLimit("outcomes", "p", p.length);
  const computeTerm = (i: number) => computeTermDivergence(terms, p, r, i);
  const {
    value,
    minMass: least,
    totalMasses: masses,
  } = computePowerDivergence(link.exponent + 1, p, r, undefined, computeTerm);
  return masses.every((total) => isDistribution({ min: least, total })) ? terms.scale * value : undefined;
}
