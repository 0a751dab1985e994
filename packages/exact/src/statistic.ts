import type { Location } from "@gefkit/family";
import type Fraction from "fraction.js";
import { solveMinNorm } from "./dual-active-set.ts";
import type { QuadraticOracle } from "./quadratic.ts";
import { reduceRatio } from "./rational.ts";
import { createUnitVector, dot, dotIntegers, isPositive, isZero, ONE, sum, toIntegers } from "./vector.ts";

/** A sufficient statistic: the linear map Φ from natural parameters to scores, and the inverse of θ ↦ mean. */
export interface Statistic {
  /** Φθ. */
  computeScores(theta: readonly Fraction[]): Fraction[];
  /** Φᵀp. */
  computeMean(p: readonly Fraction[]): Fraction[];
  /** φ_i. */
  getRow(i: number): Fraction[];
  /** The outcomes, grouped by equal φ. */
  groupEqualRows(): number[][];
  /** A θ whose member has this mean, or a direction that separates the mean from every outcome that can have mass. */
  invertMean(mean: readonly Fraction[]): { theta: Fraction[] } | { direction: Fraction[] };
  /** Whether a mean in the convex hull is in its relative interior or on its boundary. */
  locateMean(mean: readonly Fraction[]): Location;
}

/** One column per outcome, as in a complete market. No table is built. */
export function createIdentityStatistic(oracle: QuadraticOracle, size: number): Statistic {
  const hasZeroMeasure = (i: number) => isZero(oracle.getWeight(i));
  return {
    computeScores: (theta) => [...theta],
    computeMean: (p) => [...p],
    getRow: (i) => createUnitVector(size, i),
    groupEqualRows: () => Array.from({ length: size }, (_, i) => [i]),
    invertMean(p) {
      const i = p.findIndex((mass, j) => !isZero(mass) && (!isPositive(mass) || hasZeroMeasure(j)));
      if (i >= 0) return { direction: createUnitVector(size, i).map((x) => x.mul(p[i].s)) };
      const excess = sum(p).sub(ONE);
      return isZero(excess) ? { theta: oracle.gradient(p) } : { direction: p.map(() => ONE.mul(excess.s)) };
    },
    locateMean: (p) =>
      p.every((mass, i) => isPositive(mass) || hasZeroMeasure(i)) ? "interior" : "boundary",
  };
}

export function createTableStatistic(oracle: QuadraticOracle, table: readonly Fraction[][]): Statistic {
  const columns = table[0].map((_, j) => table.map((row) => row[j]));
  // Scaled to integers, with a leading column of ones for Σp = 1, and without the outcomes of measure 0.
  const scaled = columns.map(toIntegers);
  const support = [...table.keys()].filter((i) => !isZero(oracle.getWeight(i)));
  const rows = support.map((i) => [1n, ...scaled.map(({ numerators }) => numerators[i])]);
  const weights = toIntegers(support.map((i) => oracle.getWeight(i)));
  const scaleTarget = (mean: readonly Fraction[]) =>
    toIntegers([ONE, ...mean.map((x, j) => x.mul(scaled[j].denominator))]);
  const unscaleVector = (y: bigint[], factor: Fraction) =>
    scaled.map(({ denominator }, j) => factor.mul(y[j + 1] * denominator));

  return {
    computeScores(theta) {
      const { numerators, denominator } = toIntegers(theta.map((x, j) => x.div(scaled[j].denominator)));
      const getRow = (i: number) => scaled.map((column) => column.numerators[i]);
      return table.map((_, i) => reduceRatio(dotIntegers(getRow(i), numerators), denominator));
    },
    computeMean: (p) => columns.map((column) => dot(p, column)),
    getRow: (i) => [...table[i]],
    groupEqualRows: () => [...Map.groupBy(table.keys(), (i) => table[i].join()).values()],
    invertMean(mean) {
      const { numerators: target, denominator } = scaleTarget(mean);
      const solution = solveMinNorm({ rows, weights: weights.numerators, target });
      if ("y" in solution) {
        const factor = reduceRatio(weights.denominator, denominator * solution.denominator);
        return { theta: unscaleVector(solution.y, factor) };
      }
      const direction = unscaleVector(solution.direction, ONE);
      const maxNorm = direction.reduce((a, b) => (b.abs().gt(a.abs()) ? b : a)).abs();
      return { direction: direction.map((x) => x.div(maxNorm)) };
    },
    locateMean(mean) {
      // The mean is interior if and only if some multiple s of it has masses of at least 1: Σ (1 + x_i) a_i = s·target.
      const { numerators: target } = scaleTarget(mean);
      const solution = solveMinNorm({
        rows: [...rows, target.map((x) => -x)],
        weights: new Array<bigint>(rows.length + 1).fill(1n),
        target: target.map((_, j) => rows.reduce((total, row) => total - row[j], 0n)),
      });
      return "y" in solution ? "interior" : "boundary";
    },
  };
}
