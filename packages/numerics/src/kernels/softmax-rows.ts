// Online softmax of the scores (Φ − centre)θ, in one pass over the table and without storing the scores.
import type { DenseMatrix } from "../table.ts";
import { CompensatedSum } from "../vector.ts";
import { MomentAccumulator } from "./dense.ts";
import { convertGrowth } from "./increment.ts";
import { RunningMax } from "./softmax.ts";
import { forEachTile } from "./tiles.ts";
import { address, copyToWorkspace, heap, kernels, SUMS } from "./workspace.ts";

/** Computes the scores of one θ tile by tile, and tracks their range. */
class TileScores {
  min = Infinity;
  max = -Infinity;
  readonly #theta: number;
  readonly #out: number;

  /** `theta` and `out` are workspace addresses. */
  constructor(theta: number, out: number) {
    this.#theta = theta;
    this.#out = out;
  }

  /** NaN or Infinity if a score overflowed. */
  get range(): number {
    return this.max - this.min;
  }

  computeTile(tile: number, count: number, columns: number): void {
    kernels.multiplyCentred(tile, count, columns, address.centre, this.#theta, this.#out);
    kernels.computeExtent(this.#out, count, address.sums);
    this.min = Number.isFinite(heap[SUMS + 2]) ? Math.min(this.min, heap[SUMS]) : Number.NaN;
    this.max = Math.max(this.max, heap[SUMS + 1]);
  }
}

/** Σ p (φ − centre) for p = softmax(scores/scale), and the range of the scores. */
export function computeSoftmaxRowMean(
  table: DenseMatrix,
  centre: Float64Array,
  theta: Float64Array,
  scale: number,
): { mean: Float64Array; range: number } {
  const scores = new TileScores(address.theta, address.scores);
  const shift = new RunningMax();
  const mass = new CompensatedSum();
  const moments = new MomentAccumulator(table.columns);
  copyToWorkspace(address.centre, centre);
  copyToWorkspace(address.theta, theta);
  forEachTile(table, (tile, _, count) => {
    scores.computeTile(tile, count, table.columns);
    const rescaling = shift.updateShift(scores.max, scale);
    mass.multiply(rescaling);
    moments.multiply(rescaling);
    mass.add(kernels.writeExp(address.scores, count, shift.value, 1 / scale, 0, address.masses));
    moments.addTile(tile, count);
  });
  moments.multiply(1 / mass.value);
  return { mean: moments.value, range: scores.range };
}

/** `computeSoftmaxIncrement` for the scores of θ and of `step`, and the range of each. */
export function computeSoftmaxRowIncrement(
  table: DenseMatrix,
  centre: Float64Array,
  theta: Float64Array,
  scale: number,
  step: Float64Array,
): { increment: number | undefined; range: number; stepRange: number } {
  const { scores: weights, steps, temporary, sums } = address;
  const scores = new TileScores(address.theta, weights);
  const stepScores = new TileScores(address.moments, steps);
  const shift = new RunningMax();
  const mass = new CompensatedSum();
  const growth = new CompensatedSum();
  copyToWorkspace(address.centre, centre);
  copyToWorkspace(address.theta, theta);
  copyToWorkspace(address.moments, step);
  forEachTile(table, (tile, _, count) => {
    scores.computeTile(tile, count, table.columns);
    stepScores.computeTile(tile, count, table.columns);
    const rescaling = shift.updateShift(scores.max, scale);
    mass.multiply(rescaling);
    growth.multiply(rescaling);
    growth.add(
      kernels.computeWeightedGrowth(weights, 0, steps, count, shift.value, 1 / scale, 0, temporary, sums),
    );
    mass.add(heap[SUMS]);
  });
  const increment = convertGrowth(scale, growth.value / mass.value);
  return { increment, range: scores.range, stepRange: stepScores.range };
}
