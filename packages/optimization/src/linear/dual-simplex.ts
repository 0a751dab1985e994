// Linear programs with boxed variables: the dual simplex method, with steepest-edge pricing and the bound-flipping
// (long-step) ratio test, which moves any number of variables to their other bound in one pivot.
import type { SolverResult, SolverStatus } from "@gefkit/numerics";
import { addScaled, clamp, EPSILON, findMaxAbs } from "@gefkit/numerics";
import { BasisMatrix } from "./basis.ts";
import { type BoxedProgram, estimateProductError, FREE, NonbasicState } from "./boxed-program.ts";
import { computeHash, selectByWeight } from "./weighted-select.ts";

const SIMPLEX_SETTINGS = {
  /** How far a basic variable may violate its bound, at first and at most. */
  feasibilityTolerance: EPSILON / 2,
  maxFeasibilityTolerance: 512 * EPSILON,
  /** Rounding in the right side can cause cycling, so the tolerance doubles after every this many pivots. */
  getDoublingInterval: (rowCount: number) => 100 + 30 * rowCount,
  /** In rounding errors of the pivot row. A smaller pivot would leave the basis too ill-conditioned to refine. */
  pivotTolerance: 8,
  /** The fraction of an infeasibility that the ratio test may leave, as rounding error. */
  ratioTestTolerance: 4 * EPSILON,
  /**
   * A reduced cost that is zero to rounding is replaced by a pseudorandom one of this size. Steps among such
   * costs are too short to change any other, so ties are broken lexicographically and degeneracy cannot cycle.
   */
  perturbation: 2 ** -200,
  /** How often the duals are recomputed before their remaining infeasibility is attributed to rounding. */
  maxDualRecomputations: 6,
};

/** Iterations are pivots. The residual is the largest bound violation of a basic variable, before clamping. */
interface SimplexResult extends SolverResult {
  readonly x: Float64Array;
  /** The multipliers y of Ax = rhs; if infeasible, a Farkas certificate: y·rhs < y·Ax throughout the box. */
  readonly duals: Float64Array;
}

/** Every basis of a boxed program can be made dual feasible, so there is no phase 1. A pivot costs Aᵀy and O(rows²). */
export class DualSimplex {
  readonly #program: BoxedProgram;
  readonly #basis: BasisMatrix;
  readonly #basicVariables: Int32Array;
  readonly #basicValues: Float64Array;
  readonly #duals: Float64Array;
  readonly #nonbasic: NonbasicState;
  /** Magnitudes only: the sign of a reduced cost is that of its variable's active bound. */
  readonly #reducedCosts: Float64Array;
  /** The change of the duals for a unit step: a signed row of B⁻¹. */
  readonly #dualDirection: Float64Array;
  readonly #scratch: Float64Array;
  /** Aᵀy, for the duals or their direction. */
  readonly #products: Float64Array;
  readonly #candidates: Int32Array;
  /** For each candidate, the dual step at which its bound flips, and the infeasibility that the flip removes. */
  readonly #ratios: Float64Array;
  readonly #flipGains: Float64Array;
  #feasibilityTolerance = SIMPLEX_SETTINGS.feasibilityTolerance;
  #pivotCount = 0;
  #perturbationCount = 0;

  /** Warm-starts from `previous`, whose program must have the last variables of this one. */
  constructor(program: BoxedProgram, previous?: DualSimplex) {
    const variableCount = program.costs.length;
    const rowCount = program.rhs.length;
    const lastBounds = previous ? previous.#nonbasic.bounds : new Int8Array(rowCount);
    this.#duals = new Float64Array(rowCount);
    this.#program = program;
    this.#basis = previous ? previous.#basis : new BasisMatrix(rowCount);
    this.#basicVariables = new Int32Array(rowCount);
    for (let r = 0; r < rowCount; r++)
      this.#basicVariables[r] =
        variableCount - lastBounds.length + (previous ? previous.#basicVariables[r] : r);
    this.#basicValues = new Float64Array(rowCount);
    this.#nonbasic = new NonbasicState(program, lastBounds);
    this.#reducedCosts = new Float64Array(variableCount);
    this.#dualDirection = new Float64Array(rowCount);
    this.#scratch = new Float64Array(rowCount);
    this.#products = new Float64Array(variableCount);
    this.#candidates = new Int32Array(variableCount);
    this.#ratios = new Float64Array(variableCount);
    this.#flipGains = new Float64Array(variableCount);
  }

  solve(): SimplexResult {
    const { getDoublingInterval, maxDualRecomputations, maxFeasibilityTolerance } = SIMPLEX_SETTINGS;
    const doublingInterval = getDoublingInterval(this.#duals.length);
    for (let pass = 0; pass < maxDualRecomputations; pass++) {
      this.#resetDuals();
      for (let row = this.#selectLeavingRow(); row >= 0; row = this.#selectLeavingRow()) {
        if (++this.#pivotCount % doublingInterval === 0) this.#feasibilityTolerance *= 2;
        if (this.#feasibilityTolerance > maxFeasibilityTolerance)
          return this.#createResult("iteration-limit");
        if (!this.#pivotOnRow(row)) return this.#createResult("infeasible", this.#dualDirection);
      }
      if (!Number.isFinite(findMaxAbs(this.#basicValues))) return this.#createResult("stalled");
      if (this.#isDualFeasible()) break;
    }
    return this.#createResult("converged");
  }

  #createResult(status: SolverStatus, duals = this.#duals): SimplexResult {
    const { lower, upper } = this.#program;
    const x = lower.slice();
    for (let v = 0; v < x.length; v++) if (this.#nonbasic.bounds[v] > 0) x[v] = upper[v];
    let residual = 0;
    this.#basicVariables.forEach((v, r) => {
      x[v] = clamp(this.#basicValues[r], lower[v], upper[v]);
      residual = Math.max(residual, Math.abs(this.#basicValues[r] - x[v]));
    });
    return { status, iterationCount: this.#pivotCount, residual, x, duals };
  }

  /** Discards the rounding error of the dual updates, and restores dual feasibility by flipping bounds. */
  #resetDuals(): void {
    const { costs, multiplyTransposed } = this.#program;
    for (let r = 0; r < this.#duals.length; r++) this.#scratch[r] = costs[this.#basicVariables[r]];
    this.#basis.solveSystem(this.#scratch, this.#duals, true);
    multiplyTransposed(this.#duals, this.#products);
    const tolerance = estimateProductError(this.#duals);
    for (let v = 0; v < costs.length; v++) {
      const cost = this.#nonbasic.bounds[v] * (costs[v] - this.#products[v]);
      if (cost < -tolerance) this.#nonbasic.flipBound(v);
      this.#reducedCosts[v] = Math.abs(cost) > tolerance ? Math.abs(cost) : this.#drawPerturbation();
    }
  }

  #isDualFeasible(): boolean {
    const { costs, lower, upper, multiplyTransposed } = this.#program;
    multiplyTransposed(this.#duals, this.#products);
    const tolerance = 2 * estimateProductError(this.#duals);
    for (let v = 0; v < costs.length; v++) {
      const cost = costs[v] - this.#products[v];
      if (Math.abs(cost) > tolerance && this.#nonbasic.bounds[v] * cost <= 0 && lower[v] < upper[v])
        return false;
    }
    return true;
  }

  /** Recomputes the basic values, and returns the infeasible row with the steepest edge; −1 if none, or on overflow. */
  #selectLeavingRow(): number {
    this.#nonbasic.copyRhs(this.#scratch);
    this.#basis.solveSystem(this.#scratch, this.#basicValues);
    if (!Number.isFinite(findMaxAbs(this.#basicValues))) return -1;
    let row = -1;
    let maxScore = 0;
    for (let r = 0; r < this.#duals.length; r++) {
      const violation = Math.abs(this.#computeViolation(r));
      const score =
        violation > this.#feasibilityTolerance ? violation ** 2 / this.#basis.computeEdgeWeight(r) : 0;
      if (!(score > maxScore)) continue;
      row = r;
      maxScore = score;
    }
    return row;
  }

  /** Positive above the upper bound, and negative below the lower. */
  #computeViolation(row: number): number {
    const { lower, upper } = this.#program;
    const v = this.#basicVariables[row];
    return this.#basicValues[row] - clamp(this.#basicValues[row], lower[v], upper[v]);
  }

  /** Moves a basic variable to the bound that it violates. Returns false if that proves the program infeasible. */
  #pivotOnRow(row: number): boolean {
    const violation = this.#computeViolation(row);
    this.#scratch.fill(0)[row] = -Math.sign(violation);
    this.#basis.solveSystem(this.#scratch, this.#dualDirection, true);
    this.#program.multiplyTransposed(this.#dualDirection, this.#products);
    const count = this.#findCandidates();
    const requiredGain = Math.abs(violation) * (1 - SIMPLEX_SETTINGS.ratioTestTolerance);
    const flipCount = selectByWeight(this.#candidates, count, this.#ratios, this.#flipGains, requiredGain);
    if (flipCount === count) return false;
    const entering = this.#candidates[flipCount];
    const leaving = this.#basicVariables[row];
    const step = this.#ratios[entering];
    for (let t = 0; t < flipCount; t++) {
      this.#nonbasic.flipBound(this.#candidates[t]);
      this.#reducedCosts[this.#candidates[t]] *= -1;
    }
    this.#updateDuals(step);
    this.#nonbasic.setBound(entering, FREE);
    this.#nonbasic.setBound(leaving, Math.sign(violation));
    this.#reducedCosts[leaving] = step;
    this.#basicVariables[row] = entering;
    this.#program.copyColumn(entering, this.#scratch);
    this.#basis.replaceColumn(row, this.#scratch);
    return true;
  }

  /** Lists the nonbasic variables that can reduce the violation, and returns their number. */
  #findCandidates(): number {
    const { lower, upper } = this.#program;
    const minPivot = SIMPLEX_SETTINGS.pivotTolerance * estimateProductError(this.#dualDirection);
    let count = 0;
    for (let v = 0; v < lower.length; v++) {
      const pivot = this.#nonbasic.bounds[v] * this.#products[v];
      if (!(pivot > minPivot) || lower[v] === upper[v]) continue;
      this.#candidates[count++] = v;
      this.#ratios[v] = this.#reducedCosts[v] / pivot;
      this.#flipGains[v] = pivot * (upper[v] - lower[v]);
    }
    return count;
  }

  #updateDuals(step: number): void {
    const reducedCosts = this.#reducedCosts;
    const isDegenerate = !(step > Math.sqrt(SIMPLEX_SETTINGS.perturbation));
    if (!isDegenerate) addScaled(this.#duals, step, this.#dualDirection, this.#duals);
    const tolerance = isDegenerate ? 0 : estimateProductError(this.#duals) / 2;
    for (let v = 0; v < reducedCosts.length; v++) {
      const cost = reducedCosts[v] - step * this.#nonbasic.bounds[v] * this.#products[v];
      reducedCosts[v] = cost > tolerance ? cost : this.#drawPerturbation();
    }
  }

  #drawPerturbation(): number {
    return SIMPLEX_SETTINGS.perturbation * (1 + computeHash(this.#perturbationCount++));
  }
}
