// The shares outstanding and their pricer. `createPosition` chooses the pricer once, from the cumulant.

import { getCompleteCumulant } from "@gefkit/cost-functions";
import { type EntropyOracle, getSoftmaxScale, type SeparableTerms } from "@gefkit/entropy";
import { type Cumulant, type CumulantEvaluation, FiniteCumulant } from "@gefkit/family";
import { InfiniteCumulant } from "@gefkit/family-infinite";
import {
  addScaled,
  advanceSoftmax,
  CompensatedVector,
  computeExtent,
  computeSoftmaxMeanAlong,
  createInputError,
  dot,
} from "@gefkit/numerics";
import { getTreeTerms, LmsrTree } from "./lmsr-tree.ts";
import { getSparseLimit, type SparseBundle, toDenseBundle, type ValidatedBundle } from "./step.ts";

export interface PayoutRange {
  readonly min: number;
  readonly max: number;
}

export function createPosition(cumulant: Cumulant, shares: CompensatedVector): Position {
  const engine = getCompleteCumulant(cumulant)?.engine;
  if (!engine) return new Position(cumulant, shares);
  const terms = getTreeTerms(engine.terms);
  return terms
    ? new LmsrPosition(cumulant, shares, engine, terms)
    : new CompletePosition(cumulant, shares, engine);
}

/** Prices trades through any cumulant. It knows nothing of who traded. */
export class Position {
  readonly cumulant: Cumulant;
  /** Valid until the next trade, like `evaluation`. */
  shares: CompensatedVector;
  protected cachedEvaluation: CumulantEvaluation | undefined;
  /** The next state is built here and then swapped in, so that a trade which throws changes nothing. */
  #spareShares: CompensatedVector | undefined;

  constructor(cumulant: Cumulant, shares: CompensatedVector) {
    this.cumulant = cumulant;
    this.shares = shares;
  }

  get evaluation(): CumulantEvaluation {
    this.cachedEvaluation ??= this.cumulant.evaluateAt(this.shares.values);
    return this.cachedEvaluation;
  }

  copy(): Position {
    return createPosition(this.cumulant, this.shares.copy());
  }

  quote(bundle: ValidatedBundle): number {
    if (bundle.length === 0) return 0;
    const cost = this.computeCost(bundle);
    // Over finitely many outcomes, an infinite cost can only be an overflow.
    if (!Number.isFinite(cost) && (cost !== Infinity || this.cumulant instanceof FiniteCumulant))
      throw createOverflowError();
    return cost + 0; // never −0, which JSON would not keep
  }

  /** The price of a bundle once `count` units of it are bought. */
  getPriceAfter(unit: ValidatedBundle, count: number): number {
    const amounts = this.toDense(unit);
    if (count === 0) return dot(amounts, this.evaluation.computeGradient());
    const evaluation = this.cumulant.evaluateAt(addScaled(this.shares.values, count, amounts));
    const isOutside = "hasMember" in evaluation && !evaluation.hasMember;
    return isOutside ? Infinity : dot(amounts, evaluation.computeGradient());
  }

  /** The limit of a bundle's price as the quantity bought grows. */
  getPriceLimit(unit: ValidatedBundle): number {
    return this.cumulant.computeSupport(this.toDense(unit));
  }

  /** Bounds on a bundle's payout, in a market from an entropy over listed outcomes. */
  getPayoutRange(unit: ValidatedBundle): PayoutRange | undefined {
    if (!(this.cumulant instanceof FiniteCumulant)) return undefined;
    const { scores, offset } = this.cumulant.statistic.computeScores(this.toDense(unit));
    const { min: least, max: greatest } = computeExtent(scores);
    return { min: least + offset, max: greatest + offset };
  }

  /** Validates and trades a raw dense bundle in one pass, and returns its cost; undefined if the pricer cannot. */
  tryDenseTrade(_bundle: Float64Array): number | undefined {
    return undefined;
  }

  /** Makes the trade and returns its cost, or throws and changes nothing. */
  trade(bundle: ValidatedBundle): number {
    const cost = this.quote(bundle);
    if (cost === Infinity)
      throw createInputError("bundle leaves the domain of the cost function; trade less of it.");
    this.addShares(bundle);
    return cost;
  }

  toDense(bundle: ValidatedBundle): Float64Array {
    return toDenseBundle(bundle, this.cumulant.axis.size);
  }

  protected computeCost(bundle: ValidatedBundle): number {
    return this.evaluation.computeIncrement(this.toDense(bundle));
  }

  protected addShares(bundle: ValidatedBundle): void {
    const next = this.getSpareShares();
    next.assignSum(this.shares, this.toDense(bundle));
    if (!next.isFinite) throw createOverflowError();
    this.cachedEvaluation = this.evaluateNextState(next.values);
    this.#spareShares = this.shares;
    this.shares = next;
  }

  /** The next quote needs this anyway, and a state that cannot be priced must not be entered. */
  protected evaluateNextState(shares: Float64Array): CumulantEvaluation | undefined {
    const evaluation = this.cumulant.evaluateAt(shares);
    if (this.cumulant instanceof InfiniteCumulant) evaluation.computeGradient();
    return evaluation;
  }

  protected getSpareShares(): CompensatedVector {
    this.#spareShares ??= new CompensatedVector(new Float64Array(this.cumulant.axis.size));
    return this.#spareShares;
  }
}

/** With one security per outcome, an entropy's closed forms apply to the shares directly. */
class CompletePosition extends Position {
  readonly #engine: EntropyOracle;

  constructor(cumulant: Cumulant, shares: CompensatedVector, engine: EntropyOracle) {
    super(cumulant, shares);
    this.#engine = engine;
  }

  override getPriceAfter(unit: ValidatedBundle, count: number): number {
    if (count === 0 || !this.#engine.argmax) return super.getPriceAfter(unit, count);
    const amounts = this.toDense(unit);
    const shares = addScaled(this.shares.values, count, amounts, this.getSpareShares().values);
    return dot(amounts, this.#engine.argmax(shares, computeExtent(shares).max));
  }

  override getPayoutRange(unit: ValidatedBundle): PayoutRange | undefined {
    if (unit instanceof Float64Array) return super.getPayoutRange(unit);
    return computeExtent(Float64Array.from([...unit, [0, 0]], ([, amount]) => amount));
  }

  protected override computeCost(bundle: ValidatedBundle): number {
    const amounts = this.toDense(bundle);
    return this.#engine.increment?.(this.shares.values, amounts) ?? this.evaluation.computeIncrement(amounts);
  }

  protected override evaluateNextState(shares: Float64Array): CumulantEvaluation | undefined {
    return this.#engine.increment ? undefined : super.evaluateNextState(shares);
  }
}

/** The LMSR: a segment tree prices sparse bundles and, without a measure, fused softmax kernels price dense ones. */
class LmsrPosition extends CompletePosition {
  readonly #terms: SeparableTerms;
  readonly #softmaxScale: number | undefined;
  #tree: LmsrTree | undefined;

  constructor(cumulant: Cumulant, shares: CompensatedVector, engine: EntropyOracle, terms: SeparableTerms) {
    super(cumulant, shares, engine);
    this.#terms = terms;
    this.#softmaxScale = getSoftmaxScale(terms);
  }

  override getPriceAfter(unit: ValidatedBundle, count: number): number {
    if (!(unit instanceof Float64Array)) return this.#getTree().getPriceAfter(unit, count);
    const scale = this.#softmaxScale;
    const price = scale && computeSoftmaxMeanAlong(this.shares.values, scale, unit, count);
    return price !== undefined && Number.isFinite(price) ? price : super.getPriceAfter(unit, count);
  }

  override getPriceLimit(unit: ValidatedBundle): number {
    return unit instanceof Float64Array ? super.getPriceLimit(unit) : this.#getTree().getPriceLimit(unit);
  }

  override tryDenseTrade(bundle: Float64Array): number | undefined {
    const scale = this.#softmaxScale;
    const cost = scale && advanceSoftmax(this.shares, scale, bundle, getSparseLimit(bundle.length));
    if (cost === undefined) return undefined;
    this.cachedEvaluation = undefined;
    this.#tree = undefined;
    return cost + 0;
  }

  override trade(bundle: ValidatedBundle): number {
    return (bundle instanceof Float64Array ? this.tryDenseTrade(bundle) : undefined) ?? super.trade(bundle);
  }

  protected override computeCost(bundle: ValidatedBundle): number {
    const cost = bundle instanceof Float64Array ? undefined : this.#getTree().increment(bundle);
    return cost ?? super.computeCost(bundle);
  }

  protected override addShares(bundle: ValidatedBundle): void {
    if (this.#tree && !(bundle instanceof Float64Array)) this.#addSparseShares(this.#tree, bundle);
    else {
      super.addShares(bundle);
      this.#tree = undefined;
    }
  }

  #addSparseShares(tree: LmsrTree, bundle: SparseBundle): void {
    const { values } = this.shares;
    if (!bundle.every(([i, amount]) => Math.abs(values[i] + amount) < Number.MAX_VALUE))
      throw createOverflowError();
    for (const [i, amount] of bundle) {
      this.shares.addAt(i, amount);
      tree.updateOutcome(i);
    }
    this.cachedEvaluation = undefined;
  }

  #getTree(): LmsrTree {
    this.#tree ??= new LmsrTree(this.#terms, this.shares.values);
    return this.#tree;
  }
}

const createOverflowError = () =>
  createInputError("bundle would make the shares or their cost overflow; trade less of it.");
