import { CompensatedSum } from "../vector.ts";
import {
  address,
  CHUNK_LENGTH,
  copyToWorkspace,
  heap,
  kernels,
  SUMMATION_BLOCK_SIZE,
  SUMS,
} from "./workspace.ts";

interface DivergenceResult {
  readonly value: number;
  /** The minimum entry of p and r, and the sum of each, for validating them. */
  readonly minMass: number;
  readonly totalMasses: readonly [number, number];
}

/**
 * Σ ν D_f(p/ν, r/ν), where f″(u) = u^(α−2), to full relative accuracy. `computeTerm` is the scalar fallback for a
 * zero mass or an α that the kernel has no formula for, and must not run a kernel itself.
 */
export function computePowerDivergence(
  alpha: number,
  p: Float64Array,
  r: Float64Array,
  measure: Float64Array | undefined,
  computeTerm: (i: number) => number,
): DivergenceResult {
  const { masses: first, derivatives: second, fallback, sums } = address;
  const total = new CompensatedSum();
  let minMass = Infinity;
  let firstMass = 0;
  let secondMass = 0;
  const hasKernel = (alpha <= 2 && Number.isInteger(2 * alpha)) || (!measure && alpha > 0.5 && alpha <= 10);
  const evenLength = hasKernel ? p.length & ~1 : 0;
  for (let start = 0; start < evenLength; start += SUMMATION_BLOCK_SIZE) {
    const offset = 8 * (start % CHUNK_LENGTH);
    if (offset === 0) {
      const count = Math.min(CHUNK_LENGTH, p.length - start);
      copyToWorkspace(first, p, start, count);
      copyToWorkspace(second, r, start, count);
      if (measure) copyToWorkspace(address.measure, measure, start, count);
    }
    const weights = measure ? address.measure + offset : 0;
    const count = Math.min(SUMMATION_BLOCK_SIZE, evenLength - start);
    total.add(kernels.sumDivergence(alpha, first + offset, second + offset, weights, count, fallback, sums));
    for (let s = 0; s < heap[SUMS]; s++) total.add(computeTerm(start + heap[(fallback >> 3) + s]));
    minMass = Math.min(minMass, heap[SUMS + 1]);
    firstMass += heap[SUMS + 2];
    secondMass += heap[SUMS + 3];
  }
  for (let i = evenLength; i < p.length; i++) {
    total.add(computeTerm(i));
    if (p[i] < minMass) minMass = p[i];
    if (r[i] < minMass) minMass = r[i];
    firstMass += p[i];
    secondMass += r[i];
  }
  return { value: total.value, minMass, totalMasses: [firstMass, secondMass] };
}
