import { createInputError, formatValue, validateOptions } from "@gefkit/numerics";
import type Fraction from "fraction.js";
import { parseRational, type RationalInput, reduceRatio, toNumber } from "./rational.ts";
import {
  assertNonnegative,
  dot,
  dotIntegers,
  isPositive,
  isZero,
  ONE,
  parseVector,
  subtractVectors,
  sum,
  toIntegers,
  type Vector,
  ZERO,
} from "./vector.ts";

export interface QuadraticOptions {
  /** b > 0 multiplies F. Default 1. */
  readonly scale?: RationalInput;
  /** ν ≥ 0, a prior that need not sum to 1. An outcome with ν_i = 0 gets no mass. Default 1 each. */
  readonly measure?: Vector;
}

/** F(p) = b Σ p_i²/ν_i in rationals. No rational is infinite, so a p outside F's domain throws. */
export interface Entropy {
  readonly name: string;
  /** The number of outcomes, where a measure fixes it. */
  readonly size: number | undefined;
  value(p: Vector): Fraction;
  gradient(p: Vector): Fraction[];
  /** The Fenchel conjugate F*(q) = max_p p·q − F(p). */
  conjugate(q: Vector): Fraction;
  /** The p that attains it. */
  argmax(q: Vector): Fraction[];
  /** The argmax with its value and its Lagrange multipliers. */
  maximize(q: Vector): Maximum;
  /** D_F(p, r) = F(p) − F(r) − g·(p − r), where g is ∇F(r) unless a subgradient at r is given. */
  divergence(p: Vector, r: Vector, subgradient?: Vector): Fraction;
}

export interface Maximum {
  readonly distribution: Fraction[];
  readonly conjugate: Fraction;
  /** λ, the multiplier of Σp = 1: q_i − λ = ∂_iF(p) wherever p_i > 0. */
  readonly threshold: Fraction;
  /** μ_i = ∂_iF(p) − q_i + λ ≥ 0, which is 0 wherever p_i > 0 or ν_i = 0. */
  readonly multipliers: Fraction[];
}

/**
 * The quadratic entropy, with no rounding anywhere. An argmax takes O(n log n) operations on rationals.
 *
 * @example quadratic().argmax([2, 1, -3]) // 3/4, 1/4, 0
 */
export function quadratic(options: QuadraticOptions = {}): Entropy {
  const oracle = createOracle(validateOptions("quadratic", options, ["scale", "measure"]));
  const { size } = oracle;
  const maximize = (q: Vector) => oracle.maximize(parseVector("q", q, size));
  const parseDistribution = (name: string, p: Vector, length = size) =>
    oracle.validateDistribution(name, parseVector(name, p, length));
  const entropy: Entropy = Object.freeze({
    name: "quadratic",
    size,
    value: (p: Vector) => oracle.value(parseDistribution("p", p)),
    gradient: (p: Vector) => oracle.gradient(parseDistribution("p", p)),
    conjugate: (q: Vector) => maximize(q).conjugate,
    argmax: (q: Vector) => oracle.argmax(parseVector("q", q, size)),
    maximize,
    divergence(first: Vector, second: Vector, subgradient?: Vector) {
      const p = parseDistribution("p", first);
      const r = parseDistribution("r", second, p.length);
      if (subgradient === undefined) return oracle.divergence(p, r, oracle.gradient(r));
      const g = parseVector("subgradient", subgradient, p.length);
      if (subtractVectors(oracle.argmax(g), r).every(isZero)) return oracle.divergence(p, r, g);
      throw createInputError("subgradient is not a subgradient of F at r; pass scores whose argmax is r.");
    },
  });
  oracles.set(entropy, oracle);
  return entropy;
}

const oracles = new WeakMap<Entropy, QuadraticOracle>();

export function getOracle(entropy: Entropy): QuadraticOracle {
  const oracle = oracles.get(entropy);
  if (oracle) return oracle;
  throw createInputError(
    `entropy is ${formatValue(entropy)}; use quadratic() from "gefkit/exact", unchanged.`,
  );
}

function createOracle({ scale = 1, measure }: QuadraticOptions): QuadraticOracle {
  const b = parseRational("scale", scale);
  if (!isPositive(b)) throw createInputError(`scale is ${toNumber(b)}; it must be above 0.`);
  if (measure === undefined) return new QuadraticOracle(b);
  const prior = parseVector("measure", measure);
  assertNonnegative("measure", prior);
  if (prior.every(isZero)) throw createInputError("measure sums to 0; its sum must be above 0.");
  return new QuadraticOracle(b, prior);
}

/** Evaluates the entropy on validated vectors. */
export class QuadraticOracle {
  readonly size: number | undefined;
  readonly #weights: Fraction[];

  constructor(scale: Fraction, measure?: Fraction[]) {
    this.size = measure?.length;
    this.#weights = (measure ?? [ONE]).map((prior) => prior.div(scale.mul(2n)));
  }

  /** w_i = ν_i/2b, so that the argmax is p_i = w_i (q_i − λ)₊. */
  getWeight(i: number): Fraction {
    return this.#weights[this.size === undefined ? 0 : i];
  }

  /** Returns `p`, and throws unless it is a distribution in F's domain. */
  validateDistribution(name: string, p: Fraction[]): Fraction[] {
    assertNonnegative(name, p);
    const excess = sum(p).sub(ONE);
    if (!isZero(excess))
      throw createInputError(
        `${name} has a sum that differs from 1 by ${toNumber(excess)}; write its entries exactly, as in "0.1" or "1/3".`,
      );
    const i = p.findIndex((mass, j) => isPositive(mass) && isZero(this.getWeight(j)));
    if (i < 0) return p;
    throw createInputError(
      `${name}[${i}] is ${toNumber(p[i])} where the measure is 0, so F is infinite; make it 0.`,
    );
  }

  gradient(p: readonly Fraction[]): Fraction[] {
    return p.map((mass, i) => (isZero(mass) ? ZERO : mass.div(this.getWeight(i))));
  }

  value(p: readonly Fraction[]): Fraction {
    return dot(p, this.gradient(p)).div(2n);
  }

  divergence(p: readonly Fraction[], r: readonly Fraction[], subgradient: readonly Fraction[]): Fraction {
    const linearTerm = dot(subgradient, subtractVectors(p, r));
    return this.value(p).sub(this.value(r)).sub(linearTerm);
  }

  argmax(q: readonly Fraction[]): Fraction[] {
    return this.#solveThreshold(q).distribution;
  }

  maximize(q: readonly Fraction[]): Maximum {
    const { distribution, threshold, gaps, divisor } = this.#solveThreshold(q);
    const masses = toIntegers(distribution);
    const halfMeanGap = reduceRatio(dotIntegers(masses.numerators, gaps), 2n * masses.denominator * divisor);
    const multipliers = gaps.map((gap) => (gap < 0n ? reduceRatio(-gap, divisor) : ZERO));
    return { distribution, conjugate: threshold.add(halfMeanGap), threshold, multipliers };
  }

  /** Solves Σ w_i (q_i − λ)₊ = 1 for λ by sort-based simplex projection. q_i − λ is `gaps[i]/divisor`. */
  #solveThreshold(q: readonly Fraction[]) {
    const { numerators: scores, denominator: scoreDenominator } = toIntegers(q);
    const { numerators: w, denominator: weightDenominator } = toIntegers(q.map((_, i) => this.getWeight(i)));
    const order = [...q.keys()]
      .filter((i) => w[i] > 0n)
      .sort((i, j) => (scores[i] < scores[j] ? 1 : scores[i] > scores[j] ? -1 : 0));
    let [excess, weightSum] = [-scoreDenominator * weightDenominator, 0n];
    for (const i of order) {
      if (scores[i] * weightSum <= excess) break;
      excess += w[i] * scores[i];
      weightSum += w[i];
    }
    const divisor = weightSum * scoreDenominator;
    const gaps = scores.map((score, i) => (w[i] > 0n ? score * weightSum - excess : 0n));
    const distribution = gaps.map((gap, i) =>
      gap > 0n ? reduceRatio(gap * w[i], divisor * weightDenominator) : ZERO,
    );
    return { distribution, threshold: reduceRatio(excess, divisor), gaps, divisor };
  }
}
