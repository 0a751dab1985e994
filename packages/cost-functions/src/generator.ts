import { convex, type EntropyOracle, getEntropyOracle } from "@gefkit/entropy";
import type { ConjugateEvaluation, FiniteCumulant } from "@gefkit/family";
import {
  addScaled,
  type CheckedTable,
  computeExtent,
  createMatrix,
  type DenseMatrix,
  dot,
  EPSILON,
  findArgmax,
  findMaxAbs,
  formatList,
  GefError,
  getRow,
  multiplyCentred,
  scaleVector,
  sum,
  sumWeighted,
} from "@gefkit/numerics";
import { HullFunction } from "./hull-function.ts";
import { assertLowNoise, RESULT_TOLERANCE } from "./noise.ts";
import { type ClaimCost, memoizeLast, OracleCumulant } from "./oracle-cumulant.ts";
import { computeMeanRow, getPayoffTable } from "./payoffs.ts";
import { toShares } from "./sampling.ts";
import { type Atom, minimizeOverHull } from "./simplicial-decomposition.ts";
import { estimateGeneratorStability, type HessianNorm } from "./stability.ts";
import type { UserFunction } from "./user-function.ts";

/** The shortest step over which gradients are differenced, as a fraction of the hull. */
const MIN_DIFFERENCE_STEP = 1e-6;

/** The key of the atom at the mean of all rows. Starting there keeps a steep G away from the boundary. */
const CENTRE = -1;
const MIN_VERTEX_WEIGHT = 1 - 1e-4;

/** C = G* for a user's convex G on the hull of the payoffs. A price costs a few passes over the table. */
export class GeneratorCumulant extends OracleCumulant {
  readonly liquidity: number;
  readonly precision: number;
  readonly #G: HullFunction;
  readonly #lmsr: FiniteCumulant;
  readonly #hasGradient: boolean;
  readonly #table: CheckedTable;
  /** How far inside the hull, as a fraction of it, the gradient of a steep G can still be estimated. */
  readonly #margin: number;
  readonly #maximizeAt = memoizeLast((theta) =>
    this.budget.runSolver(() => this.#maximizeOverHull(this.#table, theta)),
  );
  #rowValues: Float64Array | undefined;
  #engine: EntropyOracle | undefined;

  constructor(user: UserFunction, payoffs: FiniteCumulant) {
    super(payoffs, user.budget);
    this.#lmsr = payoffs;
    this.#table = getPayoffTable(payoffs);
    this.#G = new HullFunction(user, this.#table, this.payoffRanges);
    this.#hasGradient = user.gradient !== undefined;
    this.#margin =
      (1 + findMaxAbs(toShares(this.#G.centre, this.payoffRanges))) * (user.gradient ? 2 ** -47 : 2 ** -34);
    this.liquidity = this.#G.liquidity;
    this.precision = this.#G.precision;
  }

  value(theta: Float64Array): number {
    const { value, distribution } = this.#maximizeAt(theta);
    // The search follows slopes, so only at a vertex is the value free of their error.
    if (computeExtent(distribution).max < MIN_VERTEX_WEIGHT) this.#assertSlopesResolved();
    return value;
  }

  gradient(theta: Float64Array): Float64Array {
    this.#assertSlopesResolved();
    return this.payoffs.statistic.computeMean(this.#maximizeAt(theta).distribution);
  }

  /** Values tolerate more noise than the differences that give prices and shares. */
  #assertSlopesResolved(): void {
    if (!this.#hasGradient) assertLowNoise("generator", this.#G.noise, this.liquidity);
  }

  evaluateConjugate(mean: Float64Array): ConjugateEvaluation {
    this.#assertSlopesResolved();
    const G = this.#G;
    const { location } = this.locatePrices(mean);
    const theta = location === "interior" ? G.subgradient(mean) : G.gradient(mean);
    if (location === "interior" && !theta.every(Number.isFinite)) {
      throw new GefError(
        "not-converged",
        `The slope of generator at [${formatList(mean)}] cannot be resolved from its values; give a gradient.`,
      );
    }
    const isSlope =
      theta.every(Number.isFinite) && !G.isBelowLine(mean, dot(theta, addScaled(G.centre, -1, mean)));
    return { value: G.value(mean), theta: isSlope ? theta : null, location };
  }

  protected computeMaxExcess(payments: Float64Array): number {
    return computeExtent(addScaled(this.getRowValues(), -1, payments)).max;
  }

  protected override estimateMaxCurvature(computeNorm: HessianNorm): number {
    return estimateGeneratorStability((v) => this.#G.value(v), this.#lmsr, this, this.#G.noise, computeNorm);
  }

  /** Whether differences give G a slope at this mean, but with too few digits for a score. */
  hasInaccurateSlope(mean: Float64Array): boolean {
    const isKnown = (tolerance?: number) => this.#G.gradient(mean, tolerance).every(Number.isFinite);
    return !isKnown(RESULT_TOLERANCE / 4) && isKnown();
  }

  /** G at each row. */
  getRowValues(): Float64Array {
    this.#rowValues ??= Float64Array.from({ length: this.#table.rows }, (_, i) =>
      this.#G.value(getRow(this.#table, i)),
    );
    return this.#rowValues;
  }

  /** The claim joins the table as a last column, which G ignores. */
  priceClaim(claim: Float64Array): ClaimCost {
    const { rows, columns } = this.#table;
    const widened = createMatrix(rows, columns + 1);
    for (let i = 0; i < rows; i++) getRow(widened, i).set([...getRow(this.#table, i), claim[i]]);
    this.#assertSlopesResolved();
    const theta = new Float64Array(columns + 1).fill(1, columns);
    return this.budget.runSolver(() => this.#maximizeOverHull(widened, theta));
  }

  /**
   * The maximum of θ·x − G(x) over the hull of a table. A steep G is kept a margin inside the hull; one with kinks
   * is left to the general solver for entropies.
   */
  #maximizeOverHull(table: DenseMatrix, theta: Float64Array): ClaimCost {
    const scores = multiplyCentred(table, new Float64Array(theta.length), theta);
    const evaluateDistribution = (distribution: Float64Array) => {
      const [mean, score] = [
        this.payoffs.statistic.computeMean(distribution),
        sumWeighted(distribution, scores),
      ];
      return { value: score - this.#G.value(mean), distribution, mean, score };
    };
    for (const margin of [0, this.#margin]) {
      const weights = this.#findWeights(table, theta, margin);
      if (!weights) continue;
      const outer = evaluateDistribution(weights);
      const inner =
        margin > 0 ? evaluateDistribution(weights.map((w) => w + margin * (1 / table.rows - w))) : outer;
      // The same weights on the rows themselves are better only if the margin was binding.
      const best =
        outer.value > inner.value + 8 * EPSILON * (this.liquidity + findMaxAbs(scores)) ? outer : inner;
      if (!this.#G.isBelowLine(best.mean, sum(scores) / table.rows - best.score)) return best;
    }
    return evaluateDistribution(this.#getLiftedEntropy().maximize(scores).distribution);
  }

  /** The best weights on the rows, each moved by `margin` toward the centre. Undefined if the gradient of G cannot be estimated. */
  #findWeights(table: DenseMatrix, theta: Float64Array, margin: number): Float64Array | undefined {
    const centre = table === this.#table ? this.#G.centre : computeMeanRow(table);
    let isResolved = true;
    const mixture = minimizeOverHull({
      gradient: (x) => {
        const gradient = scaleVector(-1, theta);
        if (isResolved)
          this.#G.gradient(x.subarray(0, this.axis.size)).forEach((slope, j) => {
            gradient[j] += slope;
          });
        isResolved &&= gradient.every(Number.isFinite);
        return isResolved ? gradient : gradient.fill(Number.NaN);
      },
      oracle(direction): Atom {
        const key = findArgmax(multiplyCentred(table, centre, direction));
        return {
          key,
          point: addScaled(getRow(table, key), margin, addScaled(centre, -1, getRow(table, key))),
        };
      },
      start: { key: CENTRE, point: centre },
      scale: this.liquidity + findMaxAbs(multiplyCentred(table, centre, theta)),
      resolution: margin > 0 ? margin / 4 : MIN_DIFFERENCE_STEP,
    });
    if (!mixture || !isResolved) return undefined;
    const { atoms, weights } = mixture;
    const distribution = new Float64Array(table.rows).fill(
      atoms[0].key === CENTRE ? weights[0] / table.rows : 0,
    );
    atoms.forEach(({ key }, s) => {
      if (key !== CENTRE) distribution[key] += weights[s];
    });
    return distribution;
  }

  /** The entropy F(p) = G(Φᵀp). */
  #getLiftedEntropy(): EntropyOracle {
    const { statistic } = this.payoffs;
    const value = (p: Float64Array) => this.#G.value(statistic.computeMean(p));
    const gradient = (p: Float64Array) => {
      const slopes = this.#G.gradient(statistic.computeMean(p));
      return p.map((_, i) => sumWeighted(getRow(this.#table, i), slopes));
    };
    this.#engine ??= getEntropyOracle(
      convex({ value, gradient: this.#hasGradient ? gradient : undefined, size: statistic.rows }),
    );
    return this.#engine;
  }
}
