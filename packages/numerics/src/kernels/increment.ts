// The increment of log-sum-exp, shannon's conjugate: the cost of a trade in the LMSR.
import type { CompensatedVector } from "../compensated-vector.ts";
import { CompensatedSum } from "../vector.ts";
import type { ShiftedScores } from "./link.ts";
import { address, CHUNK_LENGTH, copyToWorkspace, heap, kernels, SUMS } from "./workspace.ts";

/** Below this sum of weights, which only an extreme measure gives, underflow may have lost terms. */
const MIN_TOTAL_MASS = 1e-200;
/** A step that has an increment is below 30·scale, so up to this scale it cannot overflow a sum. */
const MAX_SCALE = 1e280;

/** scale·log(1 + growth), for growth = Σ p·expm1(d/scale). Undefined if it overflowed or log1p would cancel. */
export function convertGrowth(scale: number, growth: number): number | undefined {
  return growth > -0.5 && growth < Infinity ? scale * Math.log1p(growth) : undefined;
}

/** The increment of scale·log Σ ν exp z over the step d, to full relative accuracy; undefined if that is not possible. */
export function computeLogSumExpIncrement(
  { scores, reference, inverseScale, tau }: ShiftedScores,
  measure: Float64Array | undefined,
  scale: number,
  d: Float64Array,
): number | undefined {
  const { scores: weights, steps, temporary, sums } = address;
  const mass = new CompensatedSum();
  const growth = new CompensatedSum();
  for (let start = 0; start < scores.length; start += CHUNK_LENGTH) {
    const count = Math.min(CHUNK_LENGTH, scores.length - start);
    copyToWorkspace(weights, scores, start, count);
    copyToWorkspace(steps, d, start, count);
    if (measure) copyToWorkspace(address.measure, measure, start, count);
    const prior = measure ? address.measure : 0;
    growth.add(
      kernels.computeWeightedGrowth(
        weights,
        prior,
        steps,
        count,
        reference,
        inverseScale,
        tau,
        temporary,
        sums,
      ),
    );
    mass.add(heap[SUMS]);
  }
  return mass.value > MIN_TOTAL_MASS && mass.value < Infinity
    ? convertGrowth(scale, growth.value / mass.value)
    : undefined;
}

/** The increment in one kernel call, with no measure; undefined for more than one chunk. */
export function computeSoftmaxIncrement(
  scores: Float64Array,
  scale: number,
  d: Float64Array,
): number | undefined {
  if (scores.length > CHUNK_LENGTH) return undefined;
  copyToWorkspace(address.scores, scores);
  copyToWorkspace(address.steps, d);
  return computeLoadedIncrement(address.scores, d.length, scale);
}

/**
 * The increment at `sums`, to which the step d is then added. d may be unvalidated: unless it is finite and has more
 * than `sparseLimit` nonzero entries, the result is undefined and `sums` is unchanged.
 */
export function advanceSoftmax(
  sums: CompensatedVector,
  scale: number,
  d: Float64Array,
  sparseLimit: number,
): number | undefined {
  const { values, errors, steps, masses } = address;
  const { size } = sums;
  if (d.length !== size || size > CHUNK_LENGTH || scale > MAX_SCALE) return undefined;
  copyToWorkspace(steps, d);
  if (kernels.countNonzero(steps, size, address.sums) <= sparseLimit) return undefined;
  sums.loadIntoWorkspace();
  const growth = kernels.advanceSoftmax(values, errors, steps, size, 1 / scale, heap[SUMS], masses);
  if (!Number.isNaN(growth)) return convertGrowth(scale, growth);
  const increment = computeLoadedIncrement(values, size, scale);
  if (increment !== undefined) kernels.addCompensated(values, errors, steps, 0, size, address.sums);
  return increment;
}

function computeLoadedIncrement(scores: number, count: number, scale: number): number | undefined {
  const { steps, masses, temporary } = address;
  return convertGrowth(
    scale,
    kernels.computeSoftmaxGrowth(scores, steps, count, 1 / scale, masses, temporary),
  );
}
