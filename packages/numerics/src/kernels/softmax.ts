// Softmax, which is shannon's argmax, and means under it.
import type { CompensatedVector } from "../compensated-vector.ts";
import { CompensatedSum } from "../vector.ts";
import {
  address,
  CHUNK_LENGTH,
  copyFromWorkspace,
  copyToWorkspace,
  getView,
  heap,
  kernels,
  SUMS,
} from "./workspace.ts";

/** exp((scores − maxScore)/scale), normalized. */
export function computeSoftmax(scores: Float64Array, maxScore: number, scale: number): Float64Array {
  const { length } = scores;
  if (length <= CHUNK_LENGTH) {
    copyToWorkspace(address.scores, scores);
    kernels.applySoftmax(address.scores, length, maxScore, 1 / scale);
    return new Float64Array(getView(address.scores, length));
  }
  const out = new Float64Array(length);
  const total = new CompensatedSum();
  for (let start = 0; start < length; start += CHUNK_LENGTH) {
    const count = Math.min(CHUNK_LENGTH, length - start);
    copyToWorkspace(address.scores, scores, start, count);
    total.add(kernels.writeExp(address.scores, count, maxScore, 1 / scale, 0, address.scores));
    copyFromWorkspace(address.scores, out, start, count);
  }
  for (let start = 0; start < length; start += CHUNK_LENGTH) {
    const count = Math.min(CHUNK_LENGTH, length - start);
    copyToWorkspace(address.scores, out, start, count);
    kernels.scaleVector(address.scores, count, 1 / total.value);
    copyFromWorkspace(address.scores, out, start, count);
  }
  return out;
}

/** Σ exp((scores − maxScore)/scale). */
export function computePartitionFunction(scores: Float64Array, maxScore: number, scale: number): number {
  const total = new CompensatedSum();
  for (let start = 0; start < scores.length; start += CHUNK_LENGTH) {
    const count = Math.min(CHUNK_LENGTH, scores.length - start);
    copyToWorkspace(address.scores, scores, start, count);
    total.add(kernels.writeExp(address.scores, count, maxScore, 1 / scale, 0, address.scores));
  }
  return total.value;
}

/** The shift of an online softmax, whose scores arrive one chunk at a time. */
export class RunningMax {
  value = -Infinity;

  /**
   * Keeps the shift within `scale` of the maximum score, and returns the factor that rescales earlier weights. Each
   * update shrinks them by e or more, so the rounding errors of many updates do not accumulate.
   */
  updateShift(maxScore: number, scale: number): number {
    const increase = (maxScore - this.value) / scale;
    if (increase <= 1) return 1;
    this.value = maxScore;
    return Math.exp(-increase);
  }
}

/** The mean of d under softmax((scores + t·d)/scale), for finite scores. It is not finite if anything overflows. */
export function computeSoftmaxMeanAlong(
  scores: Float64Array,
  scale: number,
  d: Float64Array,
  t: number,
): number {
  const { scores: weights, steps, zeros } = address;
  const shift = new RunningMax();
  const mass = new CompensatedSum();
  const moment = new CompensatedSum();
  for (let start = 0; start < scores.length; start += CHUNK_LENGTH) {
    const count = Math.min(CHUNK_LENGTH, scores.length - start);
    copyToWorkspace(weights, scores, start, count);
    copyToWorkspace(steps, d, start, count);
    const rescaling = shift.updateShift(
      kernels.scaleSums(steps, zeros, weights, count, t, 0, weights),
      scale,
    );
    mass.multiply(rescaling);
    moment.multiply(rescaling);
    mass.add(kernels.writeExp(weights, count, shift.value, 1 / scale, 0, weights));
    moment.add(kernels.computeDot(weights, steps, count));
  }
  return moment.value / mass.value;
}

/** softmax(factor·(sums − min)/scale), for at most one chunk. The result is a view that the next call overwrites. */
export function computeSoftmaxOfSums(sums: CompensatedVector, factor: number, scale: number): Float64Array {
  const { values, errors, weights } = address;
  sums.loadIntoWorkspace();
  kernels.writeSoftmaxOfSums(values, errors, sums.size, factor, sums.min, 1 / scale, weights);
  return getView(weights, sums.size);
}

/** Adds finite `amounts` to `sums`, and returns their mean under the last `computeSoftmaxOfSums`. */
export function addUnderSoftmax(sums: CompensatedVector, amounts: Float64Array): number {
  const { values, errors, steps, weights } = address;
  sums.loadIntoWorkspace();
  copyToWorkspace(steps, amounts);
  const mean = kernels.addCompensated(values, errors, steps, weights, sums.size, address.sums);
  sums.min = heap[SUMS];
  return mean;
}
