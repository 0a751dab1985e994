// The public `Entropy`: argument validation and copying around an `EntropyOracle`.

import { displayHooks, VIEW, type Viewable } from "@gefkit/display";
import {
  addScaled,
  assertWithinLimit,
  computeExtent,
  createInputError,
  isTypedDistribution,
  MASS_TOLERANCE,
  requireNoOverflow,
  sum,
  sumWeighted,
  toMatrix,
  type Vector,
  validateNumber,
  validateVector,
  viewDistribution,
} from "@gefkit/numerics";
import { createSimplex } from "@gefkit/optimization";
import { toDenseHessian } from "./curvature.ts";
import type { Entropy } from "./entropy.ts";
import type { EntropyOracle, Optimum } from "./oracle.ts";
import { computeStability, computeWorstCaseLoss } from "./regret-constants.ts";
import { validateScores } from "./scores.ts";
import { computeKernelDivergence } from "./separable/oracle.ts";
import { assertNoOverflow } from "./separable/overflow.ts";
import { getUnboundedLink } from "./separable/terms.ts";
import { createRows, createView, type EntropyMetadata } from "./view.ts";

/** The largest Fenchel–Young gap of a subgradient, relative to the magnitude of its terms. */
const FENCHEL_GAP_TOLERANCE = 1e-8;
/** The key under which an entropy, and any spread copy of it, stores its oracle and its original methods. */
export const ORIGIN = Symbol("gefkit.origin");

export interface Origin {
  readonly oracle: EntropyOracle;
  readonly entropy: Entropy;
  readonly metadata: EntropyMetadata;
}

export function createEntropy(name: string, oracle: EntropyOracle, metadata: EntropyMetadata = {}): Entropy {
  const { size } = oracle;
  const maximizeAt = (input: Vector) => {
    const { q, scoreRange } = validateScores("q", input, size);
    return oracle.maximize(q, scoreRange);
  };
  const validatePoint = (label: string, input: Vector, length = size) => {
    const p = viewDistribution(label, input, length);
    if (isInDomain(oracle, p)) return p;
    throw createInputError(
      `${label} is outside the domain of ${name}; it must satisfy the measure, bounds and constraints.`,
    );
  };
  const validateSize = (count: number | undefined) => {
    if (count === undefined && size === undefined)
      throw createInputError(`${name} fits any number of outcomes; say how many.`);
    const checked = validateNumber("size", count ?? size, "size");
    if (size !== undefined && checked !== size)
      throw createInputError(`size is ${count}, but ${name} has ${size} outcomes.`);
    assertWithinLimit("outcomes", "size", checked);
    return checked;
  };

  const entropy: Entropy = {
    name,
    size,
    value(input) {
      if (isTypedDistribution(input, size)) return oracle.value(input);
      const p = validateVector("p", input, size);
      const isInSimplex = computeExtent(p).min >= 0 && Math.abs(sum(p) - 1) <= MASS_TOLERANCE;
      return isInSimplex ? oracle.value(p) : Infinity;
    },
    gradient: (p) => oracle.gradient(validatePoint("p", p)),
    hessian: (p) => toMatrix(oracle.hessian(validatePoint("p", p))),
    conjugate: (q) => getConjugate(maximizeAt(q), q),
    argmax(input) {
      const { q, scoreRange } = validateScores("q", input, size);
      return oracle.argmax ? oracle.argmax(q, scoreRange.max) : oracle.maximize(q, scoreRange).distribution;
    },
    maximize(q) {
      const optimum = maximizeAt(q);
      const { distribution, threshold } = optimum;
      return {
        distribution,
        conjugate: getConjugate(optimum, q),
        threshold,
        multipliers: optimum.computeMultipliers(),
      };
    },
    conjugateHessian: (q) => toMatrix(toDenseHessian(maximizeAt(q).computeHessian())),
    divergence(first, second, subgradient) {
      const fromKernel =
        subgradient === undefined ? computeKernelDivergence(oracle.terms, first, second) : undefined;
      if (fromKernel !== undefined) return requireNoOverflow("The divergence", fromKernel);
      const p = viewDistribution("p", first, size);
      const r = validatePoint("r", second, p.length);
      if (subgradient === undefined) return requireNoOverflow("The divergence", oracle.divergence(p, r));
      return computeDivergence(oracle, p, r, validateScores("subgradient", subgradient, p.length).q);
    },
    increment(scores, step) {
      const { q, scoreRange } = validateScores("q", scores, size);
      const d = validateVector("d", step, q.length);
      return assertNoOverflow(
        "The increment",
        oracle.increment?.(q, d) ?? oracle.maximize(q, scoreRange).increment(d),
      );
    },
    conjugateDivergence: (q, d) =>
      assertNoOverflow("The divergence", maximizeAt(q).divergence(validateVector("d", d, q.length))),
    worstCaseLoss: (count) =>
      requireNoOverflow("The worst-case loss", computeWorstCaseLoss(oracle, validateSize(count))),
    stability: (count) => computeStability(oracle, validateSize(count)),
    rows: () => createRows(name, oracle, metadata),
  };
  const viewable: Entropy & Viewable & { [ORIGIN]: Origin } = {
    ...entropy,
    ...displayHooks,
    [ORIGIN]: { oracle, entropy, metadata },
    [VIEW]() {
      return createView(this, entropy, oracle, metadata);
    },
  };
  return viewable;
}

/** F* is finite unless a score of -Infinity excludes an outcome that must have mass. */
function getConjugate({ conjugate }: Optimum, q: Vector): number {
  const isExcluded = conjugate === -Infinity && Array.from(q).includes(-Infinity);
  return isExcluded ? conjugate : assertNoOverflow("The conjugate", conjugate);
}

/** Whether a distribution meets the entropy's bounds and constraints, to rounding. F may still be infinite there. */
export function isInDomain(oracle: EntropyOracle, p: Float64Array): boolean {
  const { terms } = oracle;
  if (oracle.getDomain === createSimplex) return true;
  if (terms && getUnboundedLink(terms))
    return terms.measure?.every((weight, i) => weight > 0 || p[i] === 0) ?? true;
  const { lower, upper, constraints } = oracle.getDomain(p.length);
  const isWithin = (x: number, low: number, high: number, size: number) =>
    x >= low - MASS_TOLERANCE * size && x <= high + MASS_TOLERANCE * size;
  return (
    p.every((mass, i) => isWithin(mass, lower[i], upper[i], mass)) &&
    constraints.every(({ coefficients: a, ...sides }) =>
      isWithin(sumWeighted(p, a), sides.lower, sides.upper, sumWeighted(p, a.map(Math.abs))),
    )
  );
}

/** D_F(p, r) with the subgradient g at r. Throws unless the Fenchel–Young equality F(r) + F*(g) = r·g holds. */
function computeDivergence(oracle: EntropyOracle, p: Float64Array, r: Float64Array, g: Float64Array): number {
  const optimum = oracle.maximize(g);
  const [valueAtR, linear] = [oracle.value(r), sumWeighted(r, g)];
  const fenchelGap = valueAtR + optimum.conjugate - linear;
  const size =
    Math.abs(valueAtR) +
    Math.abs(optimum.conjugate) +
    Math.abs(optimum.threshold) +
    sumWeighted(r, g.map(Math.abs));
  if (!(fenchelGap <= FENCHEL_GAP_TOLERANCE * size && size < Infinity)) {
    throw createInputError(
      `subgradient is not one at r: F(r) + F*(g) − r·g is ${fenchelGap}, not 0. Use scores whose argmax is r.`,
    );
  }
  const gap = addScaled(p, -1, r);
  const gradientDivergence =
    oracle.terms && oracle.getShape(p.length).smooth ? oracle.divergence(p, r) : Infinity;
  // The gradient's divergence and the multipliers' term are both nonnegative, so nothing cancels.
  if (gradientDivergence < Infinity)
    return gradientDivergence + Math.max(sumWeighted(gap, optimum.computeMultipliers()), 0);
  return Math.max(oracle.value(p) - valueAtR - sumWeighted(gap, optimum.centredScores), 0);
}
