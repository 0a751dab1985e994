// Panel rules: 25-point Clenshaw–Curtis with a null-rule error estimate, and direct summation.
import { findRootSafeguarded } from "../roots.ts";
import { clamp } from "../vector.ts";
import {
  buildInterpolationMatrix,
  combineRows,
  computeDot,
  computeWeights,
  evaluateSeries,
  integrateSeries,
  POINTS,
  TRANSFORM,
} from "./chebyshev.ts";

/** Weights are corrected between these relative node spacings. Above the maximum, nodes would coincide. */
const MIN_CORRECTED_SPACING = 1e-13;
const MAX_CORRECTED_SPACING = 4e-3;
const INVERSION_TOLERANCE = 1e-15;

/** Nodes and weights on one panel. A "term" is a function value times its weight. */
export interface QuadratureRule {
  readonly nodes: readonly number[];
  readonly weights: readonly number[];
  /** Two null rules, as factors of the terms: both sums vanish for a resolved function. Absent if exact. */
  readonly nullRules?: readonly [readonly number[], readonly number[]];
  /** Estimates the interpolation error of `values` from the last two Chebyshev coefficients. */
  estimateInterpolationError(values: readonly number[]): number;
  integrateCumulatively(terms: readonly number[]): CumulativeIntegral;
}

export interface CumulativeIntegral {
  /** The integral up to and including `position`. */
  evaluate(position: number): number;
  /** The inverse of `evaluate`. On the integers, the caller rounds it up. */
  invert(total: number): number;
}

/** Direct summation over `nodes`, with no discretization error. */
export function createExactRule(nodes: readonly number[], weights = nodes.map(() => 1)): QuadratureRule {
  return {
    nodes,
    weights,
    estimateInterpolationError: () => 0,
    integrateCumulatively(terms) {
      let sum = 0;
      const partialSums = terms.map((term) => (sum += term));
      return {
        evaluate: (position) => partialSums[nodes.findLastIndex((node) => node <= position)] ?? 0,
        invert: (total) =>
          nodes[partialSums.findIndex((partialSum) => partialSum >= Math.min(total, sum) && partialSum > 0)],
      };
    },
  };
}

/** The representable positions: floats near a large origin, or integers. */
interface Lattice {
  /** The approximate distance between adjacent positions. */
  readonly minNodeSpacing: number;
  /** Whether the rule approximates the sum over the integers, endpoints included, instead of the integral. */
  readonly isSum: boolean;
  /** Rounds each position to a representable one, in place. */
  snapNodes?(positions: number[]): void;
}

const WEIGHTS = computeWeights(0);
const NULL_ROWS = TRANSFORM.slice(-2).map((row) => row.map((factor) => 2 * factor));
const createNullRules = (nullRows: number[][], weights: number[]) =>
  nullRows.map((row) => row.map((factor, i) => factor / weights[i])) as [number[], number[]];
const NULL_RULES = createNullRules(NULL_ROWS, WEIGHTS);

/** Above this ratio of its endpoints, a panel is mapped logarithmically, which suits power laws. */
const LOG_SCALE_RATIO = 8;

export function isLogScaled(from: number, to: number): boolean {
  return from > 0 && to > LOG_SCALE_RATIO * from;
}

/**
 * The 25-point Clenshaw–Curtis rule on [from, to], for 0 ≤ from < to. If rounding displaces the nodes
 * significantly, the weights are recomputed as the interpolatory weights of the displaced nodes.
 */
export class ClenshawCurtisRule implements QuadratureRule {
  readonly nodes = POINTS.slice();
  readonly weights = POINTS.slice();
  readonly nullRules: readonly [number[], number[]] = NULL_RULES;
  readonly #from: number;
  readonly #to: number;
  readonly #isLog: boolean;
  readonly #halfLength: number;
  readonly #step: number;
  readonly #unitWeights: number[];
  readonly #nullRows = NULL_ROWS;
  readonly #interpolation: number[][] | undefined;

  constructor(from: number, to: number, { minNodeSpacing, isSum, snapNodes }: Lattice) {
    this.#from = from;
    this.#to = to;
    this.#isLog = isLogScaled(from, to);
    this.#halfLength = this.#isLog ? Math.log(to / from) / 2 : (to - from) / 2;
    this.#step = isSum ? 1 / this.#halfLength : 0;
    this.#unitWeights = isSum ? computeWeights(this.#step) : WEIGHTS;
    const { nodes, weights } = this;
    const [last, halfLength] = [nodes.length - 1, this.#halfLength];
    if (this.#isLog) {
      // The points are symmetric, so one exponential serves two.
      for (let i = 0; 2 * i <= last; i++) {
        const ratio = Math.exp(halfLength * (POINTS[i] + 1));
        nodes[last - i] = to / ratio;
        nodes[i] = from * ratio;
      }
    } else for (let i = 0; i < last; i++) nodes[i] = from + halfLength * (POINTS[i] + 1);
    nodes[last] = to;
    snapNodes?.(nodes);

    const relativeSpacing = minNodeSpacing / (this.#isLog ? from : this.#halfLength);
    if (relativeSpacing > MIN_CORRECTED_SPACING && relativeSpacing < MAX_CORRECTED_SPACING) {
      const interpolation = buildInterpolationMatrix(nodes.map((node) => this.#toReference(node)));
      this.#interpolation = interpolation;
      this.#unitWeights = combineRows(this.#unitWeights, interpolation);
      this.#nullRows = NULL_ROWS.map((row) => combineRows(row, interpolation));
      this.nullRules = createNullRules(this.#nullRows, this.#unitWeights);
    }
    const [units, isLog] = [this.#unitWeights, this.#isLog];
    for (let i = 0; i <= last; i++) weights[i] = units[i] * halfLength * (isLog ? nodes[i] : 1);
  }

  estimateInterpolationError(values: readonly number[]): number {
    return Math.abs(computeDot(this.#nullRows[0], values)) + Math.abs(computeDot(this.#nullRows[1], values));
  }

  integrateCumulatively(terms: readonly number[]): CumulativeIntegral {
    const atNodes = terms.map((term, i) => term / this.#unitWeights[i]);
    const atPoints = this.#interpolation?.map((row) => computeDot(row, atNodes)) ?? atNodes;
    const series = TRANSFORM.map((row) => computeDot(row, atPoints));
    const partialSums = integrateSeries(series, this.#step);
    const integral = evaluateSeries(partialSums, 1);
    return {
      evaluate: (position) =>
        clamp(evaluateSeries(partialSums, clamp(this.#toReference(position), -1, 1)), 0, integral),
      invert: (total) => {
        // The unknown is s + 3, in [2, 4], so that bisection never descends into the dense floats near 0.
        const evaluateResidual = (shifted: number) => {
          const excess = evaluateSeries(partialSums, shifted - 3) - total;
          const value = Math.abs(excess) <= INVERSION_TOLERANCE * integral ? 0 : excess;
          return { value, next: shifted - excess / evaluateSeries(series, shifted - 3) };
        };
        const { root } = findRootSafeguarded(evaluateResidual, 2 + 2 * clamp(total / integral, 0, 1), 2, 4);
        return clamp(this.#fromReference(root - 3), this.#from, this.#to);
      },
    };
  }

  #fromReference(s: number): number {
    const offset = this.#halfLength * (s + 1);
    return this.#isLog ? this.#from * Math.exp(offset) : this.#from + offset;
  }

  #toReference(position: number): number {
    return (this.#isLog ? Math.log(position / this.#from) : position - this.#from) / this.#halfLength - 1;
  }
}
