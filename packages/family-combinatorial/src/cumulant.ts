import { type Entropy, getEntropyOracle, PowerGenerator } from "@gefkit/entropy";
import type { ConjugateEvaluation, Cumulant, CumulantEvaluation } from "@gefkit/family";
import { requireFiniteResult } from "@gefkit/family";
import {
  type Axis,
  addScaled,
  assertWithinLimit,
  createInputError,
  type DenseMatrix,
  findMaxAbs,
  MASS_TOLERANCE,
  PivotedCholesky,
  sum,
  sumWeighted,
  symmetrizeMatrix,
} from "@gefkit/numerics";
import type { Pricing, State } from "./pricing.ts";
import { createQuadraticPricing } from "./quadratic/pricing.ts";
import { clampToBox, createOutsideHullError, type Structure } from "./structure.ts";

/** Hessian entries below this, at scale 1, are rounding error. */
const ZERO_CURVATURE = 1e-12;
const RANK_TOLERANCE = 1e-9;

/** Sums of a million shares this large, or of a million such multiples of the scale, do not overflow. */
const MAX_SHARES = 1e290;

/** C = G* for a generator G on the hull of a combinatorial space. */
export class CombinatorialCumulant<Outcome = unknown> implements Cumulant {
  readonly axis: Axis;
  readonly structure: Structure<Outcome>;
  readonly entropy: Entropy;
  /** Whether the entropy is shannon's. If not, it is quadratic. */
  readonly isSteep: boolean;
  readonly pricing: Pricing;
  /** G is this multiple of the pricing's. */
  readonly unit: number;
  /** Added to θ: ±Infinity for a security that is decided, and 0 for the rest. */
  readonly fixedScores: Float64Array | undefined;

  constructor(structure: Structure<Outcome>, entropy: Entropy, fixedScores?: Float64Array) {
    const { alpha, scale } = identifyGenerator(structure, entropy);
    this.axis = structure.axis;
    this.structure = structure;
    this.entropy = entropy;
    this.isSteep = alpha === 1;
    this.pricing = (this.isSteep && structure.shannon?.()) || createQuadraticPricing(structure.hull);
    this.unit = scale;
    this.fixedScores = fixedScores;
  }

  evaluateAt(theta: Float64Array): CombinatorialEvaluation {
    assertNoOverflow("The shares", theta, this.unit);
    return new CombinatorialEvaluation(
      this.pricing.at(this.#addFixedScores(theta), this.unit),
      theta,
      this.unit,
    );
  }

  /** Scores with this mean, at scale 1. They are infinite where a steep generator has none. */
  invertMean(mean: Float64Array): Float64Array {
    const clamped = clampToBox(this.axis, mean);
    const prices = this.structure.normalizeMean?.(clamped) ?? clamped;
    this.structure.assertInHull(prices);
    this.fixedScores?.forEach((fixedScore, j) => {
      const gap = prices[j] - Number(fixedScore > 0);
      if (fixedScore === 0) return;
      if (Math.abs(gap) > MASS_TOLERANCE) {
        const cause = `${JSON.stringify(this.axis.getName(j))} was decided at ${Number(fixedScore > 0)}`;
        throw createOutsideHullError(cause, new Float64Array(prices.length).fill(Math.sign(gap), j, j + 1));
      }
      prices[j] -= gap;
    });
    return this.pricing.invertPrices(prices);
  }

  evaluateConjugate(mean: Float64Array): ConjugateEvaluation & { readonly state: State } {
    const scores = this.invertMean(mean);
    const state = this.pricing.at(scores, 1);
    const theta = scores.map((score, j) => (this.fixedScores?.[j] ? 0 : this.unit * score));
    const isReached = theta.every(Number.isFinite);
    const { unit } = this;
    return {
      state,
      get value() {
        return requireFiniteResult("The generator", unit * state.generator());
      },
      theta: isReached ? theta : null,
      location: this.pricing.locatePrices?.(scores) ?? (isReached ? "interior" : "boundary"),
    };
  }

  computeSupport(direction: Float64Array): number {
    assertNoOverflow("The bundle", direction, 1);
    return sumWeighted(this.structure.maximizePayoff(this.#addFixedScores(direction)), direction);
  }

  getPayoff(name: string, outcome: unknown): Float64Array {
    return this.structure.payoff(name, outcome);
  }

  /** G is linear on the outcomes, so one call of the oracle finds the worst. */
  computeWorstCaseLoss(theta: Float64Array): number {
    // What is decided sells for nothing in any quantity, and may happen after all.
    if (this.fixedScores) return Infinity;
    const { scores, anchor, surplus } = this.evaluateAt(theta).state;
    const atOne = this.pricing.term?.value(1) ?? 0;
    const worst = this.structure.maximizePayoff(scores.map((score) => atOne - score));
    const loss = atOne * sum(worst) + surplus + sumWeighted(addScaled(anchor, -1, worst), scores);
    return requireFiniteResult("The worst-case loss", this.unit * Math.max(loss, 0));
  }

  /** A bound on ℓᵀ∇²Cℓ, at any θ, for every ℓ with entries in [low, high]. */
  boundCurvature(low: number, high: number): number {
    return this.pricing.boundCurvature(low, high) / this.unit;
  }

  /** G(v) − G(w) − θ·(v − w), for the prices v of one state and w of another at θ. It does not use C. */
  relativeEntropy(state: State, base: State): number {
    const linear = sumWeighted(addScaled(state.prices, -1, base.prices), base.scores);
    return this.unit * Math.max(state.generator() - base.generator() - linear, 0);
  }

  /** The number of independent directions in which the prices can move: from θ, if that is given. */
  countFreeDirections(
    theta: Float64Array | undefined = this.fixedScores && new Float64Array(this.axis.size),
  ): number {
    if (!theta) return this.structure.getHullDimension();
    const hessian = this.evaluateAt(theta).computeHessian();
    const data = hessian.data.map((entry) => (Math.abs(entry * this.unit) > ZERO_CURVATURE ? entry : 0));
    return new PivotedCholesky({ ...hessian, data }, RANK_TOLERANCE).rank;
  }

  #addFixedScores(theta: Float64Array): Float64Array {
    return this.fixedScores ? addScaled(theta, 1, this.fixedScores) : theta;
  }
}

class CombinatorialEvaluation implements CumulantEvaluation {
  readonly state: State;
  readonly #theta: Float64Array;
  readonly #unit: number;

  constructor(state: State, theta: Float64Array, unit: number) {
    this.state = state;
    this.#theta = theta;
    this.#unit = unit;
  }

  get value(): number {
    const value = sumWeighted(this.state.anchor, this.#theta) + this.#unit * this.state.surplus;
    return requireFiniteResult("The cumulant", value);
  }

  computeGradient(): Float64Array {
    return this.state.prices.slice();
  }

  computeHessian(): DenseMatrix {
    assertWithinLimit("columns", "The Hessian", this.#theta.length);
    const hessian = symmetrizeMatrix(this.state.hessian());
    return { ...hessian, data: hessian.data.map((entry) => entry / this.#unit) };
  }

  computeIncrement(step: Float64Array): number {
    const { scores } = this.state;
    let certain = 0;
    for (let j = 0; j < step.length; j++) if (scores[j] === Infinity) certain += step[j];
    return certain + this.#unit * this.state.increment(this.#toFreeStep(step));
  }

  computeDivergence(step: Float64Array): number {
    return this.#unit * this.state.divergence(this.#toFreeStep(step));
  }

  #toFreeStep(step: Float64Array): Float64Array {
    assertNoOverflow("The bundle", step, this.#unit);
    const { scores } = this.state;
    const moves = new Float64Array(step.length);
    for (let j = 0; j < step.length; j++) if (Number.isFinite(scores[j])) moves[j] = step[j] / this.#unit;
    return moves;
  }
}

function assertNoOverflow(name: string, shares: Float64Array, unit: number): void {
  const maxShares = MAX_SHARES * Math.min(unit, 1);
  if (!(findMaxAbs(shares) <= maxShares))
    throw createInputError(`${name} would overflow; keep each entry within ±${maxShares}.`);
}

/** Identified by their formulas, so that a rescaled entropy passes and one with a method replaced does not. */
function identifyGenerator({ name, shannon }: Structure, entropy: Entropy): { alpha: number; scale: number } {
  const { terms } = getEntropyOracle(entropy);
  const scalar = terms?.generator instanceof PowerGenerator ? terms.generator : undefined;
  const isKnown = scalar?.alpha === 1 ? shannon : scalar?.alpha === 2 && scalar.value(1) === 1 / 2;
  if (!terms || !scalar || !isKnown) {
    const choices = shannon ? "shannon() or quadratic()" : "quadratic()";
    throw createInputError(
      `entropy is ${entropy.name}, but ${name} can be priced only under ${choices}, with no method replaced. For any other, use its list() as the outcomes.`,
    );
  }
  if (terms.measure || terms.tilt || scalar.lower > 0 || scalar.upper < Infinity) {
    throw createInputError(
      `entropy has a measure, a tilt or bounds, which apply outcome by outcome, and ${name} lists none. Give it only a scale; for a prior, open at prices.`,
    );
  }
  return { alpha: scalar.alpha, scale: terms.scale };
}
