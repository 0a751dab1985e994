// The integrals that define a member, cell by cell, with null-rule error estimates net of rounding error.
import { createZeros, EPSILON, findArrayMax } from "@gefkit/numerics";
import type { Integrand } from "./integrand.ts";
import type { Link } from "./link.ts";
import type { Panel } from "./mesh/panel.ts";
import type { CellScores } from "./mesh/scores.ts";
import { NEGLIGIBLE_MASS } from "./nodes.ts";

/** Indices of the integrals: the density, f* of the slope, then the density times each centred column. */
export const MASS = 0;
export const CONJUGATE = 1;
export const MOMENTS = 2;

export interface CellIntegrals {
  readonly scored: CellScores;
  /** For each integral, value times weight at each node. Empty if the cell's mass is negligible. */
  readonly terms: readonly (readonly number[])[];
  readonly sums: readonly number[];
  /** The error estimate of each sum, minus the part that rounding explains. */
  readonly errors: readonly number[];
  /** The rounding error of the mass. */
  readonly noise: number;
  readonly fibers: CellIntegrals[][] | undefined;
}

const NONE = [] as const;

/** Accumulates the integrals over cells for one normalizer: the score at which f′ = 0. */
export class MomentIntegrator {
  readonly normalizer: number;
  /** For the Hessian, the integrals of the rate f*″ and of its product with each squared column come last. */
  readonly integralCount: number;
  /** The integral of each integrand's absolute value (QUADPACK's `resabs`), over the cells so far. */
  readonly absoluteSums: number[];
  readonly sums: number[];
  /** The rounding error of the mass. */
  noise = 0;
  /** That of the rate, which may be much larger near the boundary of a sparse support. */
  rateNoise = 0;
  readonly #integrand: Integrand;
  readonly #link: Link;
  readonly #mean: Float64Array;

  constructor(
    integrand: Integrand,
    link: Link,
    normalizer: number,
    mean: Float64Array,
    needsHessian: boolean,
  ) {
    this.normalizer = normalizer;
    this.integralCount = MOMENTS + mean.length + (needsHessian ? 1 + mean.length : 0);
    this.absoluteSums = createZeros(this.integralCount);
    this.sums = createZeros(this.integralCount);
    this.#integrand = integrand;
    this.#link = link;
    this.#mean = mean;
  }

  integrateCell(scored: CellScores, outer = 1): CellIntegrals {
    const { scalar, isZeroAtZero } = this.#link;
    const maxDensity = scalar.invertDerivative(scored.upperBound - this.normalizer);
    const massBound = maxDensity * scored.volume * outer;
    if (!scored.fibers && (scored.maxScore === -Infinity || (isZeroAtZero && !(massBound > NEGLIGIBLE_MASS))))
      return { scored, terms: NONE, sums: NONE, errors: NONE, noise: 0, fibers: undefined };
    const fibers = scored.fibers?.map((fiber, i) =>
      fiber.map((leaf) => this.integrateCell(leaf, outer * scored.weights[i])),
    );
    const { terms, noise } = fibers ? this.#sumFibers(fibers) : this.#evaluateTerms(scored, outer);
    const { sums, errors } = this.#sumTerms(scored, terms, noise);

    // A peak between nodes may hold mass that the null rules do not detect.
    const mayHavePeak = scored.upperBound > scored.maxScore || scored.baseGrowthBound > 2;
    if (
      mayHavePeak &&
      maxDensity * scored.baseGrowthBound > 2 * scalar.invertDerivative(scored.maxScore - this.normalizer)
    ) {
      errors[MASS] = Math.max(errors[MASS], massBound);
      for (let j = 0; j < this.#mean.length && !fibers; j++) {
        const maxDeviation = findArrayMax(
          scored.cell.panel.getColumn(j).map((value) => Math.abs(value - this.#mean[j])),
        );
        errors[MOMENTS + j] = Math.max(errors[MOMENTS + j], massBound * maxDeviation || 0);
      }
    }
    return { scored, terms, sums, errors, noise, fibers };
  }

  #evaluateTerms(scored: CellScores, outer: number) {
    const { length } = scored.scores;
    const { panel } = scored.cell;
    const k = this.#mean.length;
    const masses = createZeros(length);
    const conjugates = this.#link.isLogDomain ? masses : createZeros(length);
    const rates = this.integralCount > MOMENTS + k ? createZeros(length) : undefined;
    const noise = this.#applyLink(scored, outer, masses, conjugates, rates);
    const terms = [masses, conjugates];
    for (let j = 0; j < k; j++) terms.push(this.#multiplyByColumn(masses, panel, j));
    if (rates) terms.push(rates);
    for (let j = 0; rates && j < k; j++)
      terms.push(this.#multiplyByColumn(this.#multiplyByColumn(rates, panel, j), panel, j));
    return { terms, noise };
  }

  /** Writes the weighted density, f* and f*″ at each node, and returns the rounding error of the mass. */
  #applyLink(scored: CellScores, outer: number, masses: number[], conjugates: number[], rates?: number[]) {
    const { scores, sizes, weights } = scored;
    const { normalizer } = this;
    const { scalar, isLogDomain } = this.#link;
    const roundingError = EPSILON * Math.abs(normalizer) + (this.#integrand.roundingError ?? 0);
    let noise = 0;
    for (let i = 0; i < scores.length; i++) {
      const weight = outer * weights[i];
      if (scores[i] === -Infinity || weight === 0) continue;
      const z = scores[i] - normalizer;
      let density = isLogDomain ? Math.exp(z) : scalar.invertDerivative(z);
      if (!isLogDomain && weight * density > 1) density = 1 / weight;
      const mass = weight * density;
      const rate = isLogDomain ? mass : Math.min(weight * scalar.computeRate(z, density), 1e300);
      const massError = Math.min(rate * (EPSILON * sizes[i] + roundingError), mass);
      noise += massError;
      masses[i] = mass;
      if (!isLogDomain) conjugates[i] = weight * scalar.conjugate(z, density);
      if (rates) rates[i] = rate;
      if (rates && mass > 0) this.rateNoise += (rate * massError) / mass;
    }
    this.noise += noise;
    return noise;
  }

  #multiplyByColumn(factors: number[], { rows }: Panel, j: number): number[] {
    const width = this.#mean.length + 1;
    const mean = this.#mean[j];
    const terms = factors.slice();
    for (let i = 0; i < terms.length; i++) terms[i] *= rows[i * width + j] - mean;
    return terms;
  }

  #sumFibers(fibers: CellIntegrals[][]) {
    const terms = this.absoluteSums.map(() => createZeros(fibers.length));
    let noise = 0;
    fibers.forEach((fiber, i) => {
      for (const leaf of fiber) {
        noise += leaf.noise;
        for (let m = 0; m < leaf.sums.length; m++) terms[m][i] += leaf.sums[m];
      }
    });
    return { terms, noise };
  }

  #sumTerms({ cell, fibers }: CellScores, terms: number[][], noise: number) {
    const { nullRules } = cell.panel.rule;
    const k = this.#mean.length;
    const sums = createZeros(this.integralCount);
    const errors = createZeros(this.integralCount);
    const odd = nullRules ? nullRules[0] : createZeros(terms[MASS].length);
    const even = nullRules ? nullRules[1] : odd;
    let massSize = 0;
    for (let m = 0; m < terms.length; m++) {
      const own = terms[m];
      let sum = 0;
      let total = 0;
      let first = 0;
      let second = 0;
      let size = 0;
      for (let i = 0; i < own.length; i++) {
        const term = own[i];
        const part = odd[i] * term;
        sum += term;
        total += Math.abs(term);
        first += part;
        second += even[i] * term;
        size += Math.abs(part);
      }
      sums[m] = sum;
      if (!fibers) this.sums[m] += sum;
      if (!fibers) this.absoluteSums[m] += total;
      if (m === MASS) massSize = size;
      let rounding = sums[MASS] > 0 ? (noise / sums[MASS]) * size : 0;
      const j = m < MOMENTS + k ? m - MOMENTS : m - MOMENTS - k - 1;
      if (j >= 0) {
        // The column's own rounding error, propagated to first order for a squared column.
        const mean = Math.abs(this.#mean[j]);
        const magnitude = mean + (massSize > 0 ? size / massSize : 0);
        const roundingError = 4 * EPSILON * mean + (this.#integrand.estimateColumnError?.(magnitude) ?? 0);
        rounding +=
          m < MOMENTS + k ? roundingError * massSize : 2 * roundingError * Math.sqrt(size * massSize);
      }
      if (nullRules) errors[m] = Math.max(Math.abs(first) + Math.abs(second) - rounding, 0);
    }
    return { sums, errors };
  }
}
