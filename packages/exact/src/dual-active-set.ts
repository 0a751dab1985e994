// The exact minimum-norm nonnegative solution of a linear system, by the Goldfarb–Idnani dual active-set method.
import { IntegerInverse } from "./integer-inverse.ts";
import { assertWorkLimit } from "./limits.ts";
import { getBitLength } from "./rational.ts";
import { dotIntegers } from "./vector.ts";

/** Minimize Σ p_i²/w_i over p ≥ 0 with Σ p_i a_i = target. The a_i are the rows, and each w_i is positive. */
interface Problem {
  readonly rows: readonly bigint[][];
  readonly weights: readonly bigint[];
  readonly target: readonly bigint[];
}

type Solution =
  /** The minimizer is p_i = w_i (a_i·y)₊ / denominator. */
  | { readonly y: bigint[]; readonly denominator: bigint }
  /** A Farkas certificate of infeasibility: direction·target > 0 ≥ direction·a_i for every row. */
  | { readonly direction: bigint[] };

/**
 * Starts from the solution without p ≥ 0. Each iteration activates a violated constraint p_i ≥ 0, and drops any
 * active one whose multiplier reaches 0. The objective strictly increases, so no active set repeats, even on
 * degenerate rows. It takes about one iteration per zero of p.
 */
export function solveMinNorm(problem: Problem): Solution {
  const { rows, weights, target } = problem;
  assertWorkLimit("This fit", estimateWork(problem));
  const columns = target.map((_, j) => rows.map((row) => row[j]));
  const weighted = columns.map((column) => column.map((x, i) => x * weights[i]));
  const gram = weighted.map((left) => columns.map((right) => dotIntegers(left, right)));
  const inverse = new IntegerInverse(gram);
  for (const nullVector of inverse.kernel) {
    const projection = dotIntegers(nullVector, target);
    if (projection !== 0n) return { direction: projection > 0n ? nullVector : negateVector(nullVector) };
  }

  const activeSet = new Set<number>();
  for (;;) {
    const y = inverse.solve(target);
    const entering = findMostViolated(rows, activeSet, y);
    if (entering < 0) return { y, denominator: inverse.determinant };
    const direction = addConstraint(problem, inverse, activeSet, entering);
    if (direction) return { direction };
  }
}

/** The inactive row with the most negative score a·y, or −1 if no score is negative. */
function findMostViolated(rows: Problem["rows"], activeSet: Set<number>, y: bigint[]): number {
  let [argminIndex, minScore] = [-1, 0n];
  rows.forEach((row, i) => {
    const score = activeSet.has(i) ? 0n : dotIntegers(row, y);
    if (score < minScore) [argminIndex, minScore] = [i, score];
  });
  return argminIndex;
}

/**
 * Adds s to p[entering], which moves the solution to y − s·stepDirection, until p[entering] is 0. Returns a
 * certificate of infeasibility if no step achieves that.
 */
function addConstraint(problem: Problem, inverse: IntegerInverse, activeSet: Set<number>, entering: number) {
  const { rows, weights, target } = problem;
  const [a, weight] = [rows[entering], weights[entering]];
  for (;;) {
    const [y, stepDirection] = [inverse.solve(target), inverse.solve(a)];
    // Ratio test: the smallest s at which p[entering] or the multiplier of an active constraint reaches 0.
    let blocking = entering;
    let stepNumerator = -weight * dotIntegers(a, y);
    let stepDenominator = inverse.determinant - weight * dotIntegers(a, stepDirection);
    for (const i of activeSet) {
      const scoreRate = -dotIntegers(rows[i], stepDirection);
      if (scoreRate <= 0n) continue;
      const multiplier = -dotIntegers(rows[i], y);
      if (multiplier * stepDenominator < stepNumerator * scoreRate)
        [blocking, stepNumerator, stepDenominator] = [i, multiplier, scoreRate];
    }
    if (stepDenominator === 0n) return negateVector(stepDirection);
    if (blocking === entering) break;
    activeSet.delete(blocking);
    inverse.addOuterProduct(weights[blocking], rows[blocking]);
  }
  activeSet.add(entering);
  inverse.addOuterProduct(-weight, a);
  return undefined;
}

const negateVector = (x: bigint[]) => x.map((entry) => -entry);

/** About n iterations, each of which multiplies the rows and the adjugate by integers of the determinant's length. */
function estimateWork({ rows, weights, target }: Problem): number {
  const getMaxBitLength = (x: readonly bigint[]) => Math.max(...x.map(getBitLength));
  const [n, k] = [rows.length, target.length];
  const rowBits = target.reduce((total, _, j) => total + getMaxBitLength(rows.map((row) => row[j])), 0);
  const bits = 2 * rowBits + k * (getMaxBitLength(weights) + Math.log2(n)) + getMaxBitLength(target) + 512;
  return Math.max(n, k) * bits * (n * (rowBits + 128 * k + bits / 4) + 4 * k * k * bits);
}
