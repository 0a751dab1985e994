import { getMeasureWeight, getShannonTerms, type SeparableTerms } from "@gefkit/entropy";
import type { SparseBundle } from "./step.ts";

const MIN_MAGNITUDE = 1e-290;
const MAX_MAGNITUDE = 1e290;

/** The same terms, if they are shannon's and no sum in the tree can overflow or underflow. */
export function getTreeTerms(terms: SeparableTerms | undefined): SeparableTerms | undefined {
  const isModerate = (x: number) => x === 0 || (x > MIN_MAGNITUDE && x < MAX_MAGNITUDE);
  const shannon = getShannonTerms(terms);
  return shannon && isModerate(shannon.scale) && (shannon.measure?.every(isModerate) ?? true)
    ? shannon
    : undefined;
}

/** A sum below this fraction of its terms' magnitude is less accurate than the dense algorithm. */
const CANCELLATION_THRESHOLD = 1e-4;

/** Beyond this many leaves each holds more outcomes, up to `MAX_LEAF_SIZE`, so that the tree stays in cache. */
const TARGET_LEAF_COUNT = 2 ** 14;
const MAX_LEAF_SIZE = 16;
/** Rescaling factors are tabulated for shifts that differ by fewer grid steps than this. */
const DECAY_TABLE_SIZE = 16;

/**
 * Σ ν_i exp(q_i/b) as a log-sum-exp segment tree, for trades in O(log n) per security. A node holds a shift near
 * the maximum share count below it, and the sum relative to that shift, so nothing overflows. Shifts lie on a grid,
 * so merging two nodes seldom needs an exponential. A node is always recomputed from its children, so the tree
 * depends on the current shares alone and cannot drift.
 */
export class LmsrTree {
  readonly #terms: SeparableTerms;
  readonly #shares: Float64Array;
  /** A power of 2 near b, so that a share count less its shift is exact. */
  readonly #gridSpacing: number;
  /** exp(−j·gridSpacing/b). */
  readonly #decay: number[] = [];
  readonly #leafSize: number;
  readonly #leafCount: number;
  /** Node k, with children 2k and 2k + 1, has its shift at 2k and its sum at 2k + 1. The leaves come last. */
  readonly #nodes: Float64Array;

  /** The tree retains `shares`; call `updateOutcome` after each change to them. */
  constructor(terms: SeparableTerms, shares: Float64Array) {
    this.#terms = terms;
    this.#shares = shares;
    this.#gridSpacing = 2 ** Math.floor(Math.log2(terms.scale));
    for (let j = 0; j < DECAY_TABLE_SIZE; j++)
      this.#decay.push(Math.exp(-j * (this.#gridSpacing / terms.scale)));
    this.#leafSize = Math.min(Math.ceil(shares.length / TARGET_LEAF_COUNT), MAX_LEAF_SIZE);
    this.#leafCount = Math.ceil(shares.length / this.#leafSize);
    this.#nodes = new Float64Array(4 * this.#leafCount);
    for (let leaf = 0; leaf < this.#leafCount; leaf++) this.#computeLeaf(leaf);
    for (let node = this.#leafCount - 1; node >= 1; node--) this.#mergeChildren(node);
  }

  updateOutcome(i: number): void {
    const leaf = (i / this.#leafSize) | 0;
    this.#computeLeaf(leaf);
    for (let node = (this.#leafCount + leaf) >> 1; node >= 1; node >>= 1) this.#mergeChildren(node);
  }

  /** C(q + d) − C(q) = b log(1 + Σ p_i (exp(d_i/b) − 1)); undefined if purchases and sales cancel in that sum. */
  increment(entries: SparseBundle): number | undefined {
    const { scale } = this.#terms;
    const partition = this.#nodes[3];
    let growth = 0;
    let sumOfAbsoluteTerms = 0;
    for (const [i, amount] of entries) {
      // Evaluated at the higher end of the move, where even a price that now underflows is representable.
      const mass = this.#computeWeight(i, Math.max(amount, 0), 0) / partition;
      const change = mass * -Math.expm1(-Math.abs(amount) / scale);
      growth += amount > 0 ? change : -change;
      sumOfAbsoluteTerms += change;
    }
    if (growth > -0.5 && growth < Infinity)
      return Math.abs(growth) >= CANCELLATION_THRESHOLD * sumOfAbsoluteTerms
        ? scale * Math.log1p(growth)
        : undefined;
    const { shiftChange, total } = this.#sumAfterTrade(entries, 1);
    return shiftChange + scale * Math.log(total / partition);
  }

  /** The price of a bundle once `count` units of it are bought. */
  getPriceAfter(unit: SparseBundle, count: number): number {
    const { shiftChange, total } =
      count === 0 ? { shiftChange: 0, total: this.#nodes[3] } : this.#sumAfterTrade(unit, count);
    return unit.reduce(
      (price, [i, amount]) => price + amount * (this.#computeWeight(i, count * amount, shiftChange) / total),
      0,
    );
  }

  /** The maximum payout of a bundle over the outcomes of positive measure. */
  getPriceLimit(unit: SparseBundle): number {
    const otherPayout = this.#sumExcluding(unit)[1] > 0 ? 0 : -Infinity;
    return unit.reduce(
      (max, [i, amount]) => (getMeasureWeight(this.#terms, i) > 0 ? Math.max(max, amount) : max),
      otherPayout,
    );
  }

  /** The root over the other outcomes: recomputed, since subtracting these could cancel. */
  #sumExcluding(entries: SparseBundle): [shift: number, sum: number] {
    const shares = entries.map(([i]) => this.#shares[i]);
    for (const [i] of entries) this.#setShares(i, -Infinity);
    const root: [number, number] = [this.#nodes[2], this.#nodes[3]];
    for (let s = 0; s < entries.length; s++) this.#setShares(entries[s][0], shares[s]);
    return root;
  }

  /** The root's sum after a trade, and the change of its shift. */
  #sumAfterTrade(entries: SparseBundle, count: number): { shiftChange: number; total: number } {
    const nodes = this.#nodes;
    const [restShift, restSum] = this.#sumExcluding(entries);
    const restOffset = restShift - nodes[2];
    let shiftChange = restOffset;
    for (const [i, amount] of entries)
      shiftChange = Math.max(shiftChange, this.#getShares(i) - nodes[2] + count * amount);
    let total = restSum * Math.exp((restOffset - shiftChange) / this.#terms.scale);
    for (const [i, amount] of entries) total += this.#computeWeight(i, count * amount, shiftChange);
    return { shiftChange, total };
  }

  /** ν_i exp((q_i + amount − shift − shiftChange)/b). */
  #computeWeight(i: number, amount: number, shiftChange: number): number {
    const centred = this.#getShares(i) - this.#nodes[2] + amount - shiftChange;
    return getMeasureWeight(this.#terms, i) * Math.exp(centred / this.#terms.scale);
  }

  /** −Infinity for an outcome of measure 0. */
  #getShares(i: number): number {
    return getMeasureWeight(this.#terms, i) > 0 ? this.#shares[i] : -Infinity;
  }

  #setShares(i: number, share: number): void {
    this.#shares[i] = share;
    this.updateOutcome(i);
  }

  #computeLeaf(leaf: number): void {
    const first = leaf * this.#leafSize;
    const end = Math.min(first + this.#leafSize, this.#shares.length);
    let maxShares = -Infinity;
    for (let i = first; i < end; i++) if (this.#getShares(i) > maxShares) maxShares = this.#getShares(i);
    const gridSteps = Math.trunc(maxShares / this.#gridSpacing);
    const shift = Number.isFinite(gridSteps) ? gridSteps * this.#gridSpacing : maxShares;
    let sum = 0;
    for (let i = first; i < end && shift > -Infinity; i++) {
      const centred = this.#getShares(i) - shift;
      sum += getMeasureWeight(this.#terms, i) * (centred === 0 ? 1 : Math.exp(centred / this.#terms.scale));
    }
    this.#nodes[2 * (this.#leafCount + leaf)] = shift;
    this.#nodes[2 * (this.#leafCount + leaf) + 1] = sum;
  }

  #mergeChildren(node: number): void {
    const nodes = this.#nodes;
    const high = 4 * node + 2 * Number(nodes[4 * node] < nodes[4 * node + 2]);
    const low = high ^ 2;
    const gap = nodes[high] - nodes[low];
    const gridSteps = gap / this.#gridSpacing;
    const decay =
      gridSteps < DECAY_TABLE_SIZE ? this.#decay[gridSteps | 0] : Math.exp(-gap / this.#terms.scale) || 0;
    nodes[2 * node] = nodes[high];
    nodes[2 * node + 1] = nodes[high + 1] + nodes[low + 1] * decay;
  }
}
