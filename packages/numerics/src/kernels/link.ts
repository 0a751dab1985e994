// The link function of the power entropies: from scores to masses, and the threshold τ that normalizes them.
import type { DenseMatrix } from "../table.ts";
import { CompensatedSum } from "../vector.ts";
import { MomentAccumulator } from "./dense.ts";
import { forEachTile } from "./tiles.ts";
import {
  address,
  CHUNK_LENGTH,
  copyFromWorkspace,
  copyToWorkspace,
  heap,
  kernels,
  MAX_SEARCH_LENGTH,
  SUMS,
} from "./workspace.ts";

/** The density u = (origin + exponent·z)₊^(1/exponent), or exp z at exponent 0, clamped to [lower, upper]. */
export interface PowerLink {
  readonly exponent: number;
  readonly origin: number;
  readonly lower: number;
  readonly upper: number;
}

/** Optional outputs for each outcome's mass ν·u and its derivative ν·du/dz. */
export interface LinkOutputs {
  readonly masses?: Float64Array;
  readonly derivatives?: Float64Array;
}

export interface LinkTotals {
  readonly mass: number;
  readonly derivative: number;
}

/** The link's arguments z = (scores − reference)·inverseScale − tau. */
export interface ShiftedScores {
  readonly scores: Float64Array;
  readonly reference: number;
  readonly inverseScale: number;
  readonly tau: number;
}

export function setLink(link: PowerLink, reference: number, inverseScale: number, tau: number): void {
  kernels.setLink(link.exponent, link.origin, link.lower, link.upper, reference, inverseScale, tau);
}

/** Computes the masses and their derivatives for the chunk in `address.scores`, with their totals at `SUMS`. */
export function applyLinkToChunk(
  measure: Float64Array | undefined,
  start: number,
  count: number,
  correction: number,
  out?: LinkOutputs,
): void {
  if (measure) copyToWorkspace(address.measure, measure, start, count);
  const { scores, masses, derivatives, sums } = address;
  kernels.applyLink(scores, measure ? address.measure : 0, count, correction, masses, derivatives, sums);
  if (out?.masses) copyFromWorkspace(address.masses, out.masses, start, count);
  if (out?.derivatives) copyFromWorkspace(address.derivatives, out.derivatives, start, count);
}

/** Evaluates the link. `correction` is added to z to first order, so it may be smaller than the rounding of z. */
export function applyLink(
  link: PowerLink,
  measure: Float64Array | undefined,
  { scores, reference, inverseScale, tau }: ShiftedScores,
  out?: LinkOutputs,
  correction = 0,
): LinkTotals {
  const mass = new CompensatedSum();
  let derivative = 0;
  setLink(link, reference, inverseScale, tau);
  for (let start = 0; start < scores.length; start += CHUNK_LENGTH) {
    const count = Math.min(CHUNK_LENGTH, scores.length - start);
    copyToWorkspace(address.scores, scores, start, count);
    applyLinkToChunk(measure, start, count, correction, out);
    mass.add(heap[SUMS]);
    derivative += heap[SUMS + 1];
  }
  return { mass: mass.value, derivative };
}

// Shared with the scalar threshold searches. They do not use the workspace.
export const isThresholdAccurate = kernels.isThresholdAccurate;
export const computeThresholdStep = kernels.computeThresholdStep;
export const THRESHOLD_TOLERANCE = kernels.THRESHOLD_TOLERANCE.value;

/** Whether `searchThreshold` supports these arguments. */
export function canSearchThreshold(
  link: PowerLink,
  measure: Float64Array | undefined,
  size: number,
): boolean {
  return (
    !measure &&
    link.lower === 0 &&
    link.upper === Infinity &&
    Math.abs(link.exponent) <= 1 &&
    size <= MAX_SEARCH_LENGTH
  );
}

/** Increases τ from a lower bound until the total mass is 1 or progress stops. The totals are at the returned τ. */
export function searchThreshold(
  link: PowerLink,
  { scores, reference, inverseScale, tau }: ShiftedScores,
): LinkTotals & { readonly tau: number } {
  setLink(link, reference, inverseScale, tau);
  const { shifted, work, sums } = address;
  copyToWorkspace(shifted, scores);
  const threshold = kernels.searchThreshold(
    shifted,
    scores.length,
    reference,
    tau,
    THRESHOLD_TOLERANCE,
    true,
    work,
    sums,
  );
  return { tau: threshold, mass: heap[SUMS], derivative: heap[SUMS + 1] };
}

/** The link at z = (Φ − centre)θ − shift, with Σ mass_i (φ_i − centre), in one pass over the table. */
export function applyLinkToTable(
  link: PowerLink,
  measure: Float64Array | undefined,
  table: DenseMatrix,
  centre: Float64Array,
  theta: Float64Array,
  shift: number,
  out: LinkOutputs,
): LinkTotals & { readonly moments: Float64Array } {
  const mass = new CompensatedSum();
  let derivative = 0;
  const moments = new MomentAccumulator(table.columns);
  setLink(link, 0, 1, shift);
  copyToWorkspace(address.centre, centre);
  copyToWorkspace(address.theta, theta);
  forEachTile(table, (tile, start, count) => {
    kernels.multiplyCentred(tile, count, table.columns, address.centre, address.theta, address.scores);
    applyLinkToChunk(measure, start, count, 0, out);
    mass.add(heap[SUMS]);
    derivative += heap[SUMS + 1];
    moments.addTile(tile, count);
  });
  return { mass: mass.value, derivative, moments: moments.value };
}
