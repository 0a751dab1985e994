// The first-order Taylor remainder g(1) − g(0) − g′(0) = ∫₀¹ (1 − t) g″(t) dt by quadrature, for steps so short
// that the difference cancels.
import type { Estimate } from "@gefkit/numerics";

/** Five-point Gauss–Legendre on [0, 1]: each node and its weight. */
const GAUSS_LEGENDRE = [
  [0.046910077030668004, 0.11846344252809454],
  [0.23076534494715845, 0.23931433524968324],
  [0.5, 0.28444444444444444],
  [0.7692346550528415, 0.23931433524968324],
  [0.953089922969332, 0.11846344252809454],
];

/** The remainder of a g″ that is exact to rounding, by the composite Gauss–Legendre rule. */
export function integrateExactCurvature(curvature: (t: number) => number, panelCount: number): number {
  let total = 0;
  for (let k = 0; k < panelCount; k++) {
    for (const [node, weight] of GAUSS_LEGENDRE) {
      const t = (k + node) / panelCount;
      total += (weight / panelCount) * (1 - t) * curvature(t);
    }
  }
  return total;
}

/**
 * ∫(1 − t) g″(t) dt, by Gauss's two-point rule for that weight. `slopeChange`, g′(1) − g′(0), reveals a jump in
 * g″ that both points miss.
 */
export function integrateCurvature(curvature: (t: number) => Estimate, slopeChange?: Estimate): Estimate {
  const root = Math.sqrt(6);
  const [first, second] = [curvature((4 - root) / 10), curvature((4 + root) / 10)];
  const value = ((9 + root) * first.value + (9 - root) * second.value) / 36;
  const truncation = estimateTruncation(value, (second.value - first.value) / 2);
  const atMiddle = first.value + ((second.value - first.value) * (1 + root)) / (2 * root);
  const mismatch = slopeChange ? Math.max(Math.abs(slopeChange.value - atMiddle) - slopeChange.error, 0) : 0;
  return { value, error: (Math.max(first.error, second.error) + mismatch) / 2 + truncation };
}

/** ∫(g′(t) − g′(0)) dt, by Lobatto's four-point rule. */
export function integrateSlopeChange(slopeChange: (t: number) => number): Estimate {
  const offset = Math.sqrt(5) / 10;
  const [inner, last] = [slopeChange(0.5 - offset) + slopeChange(0.5 + offset), slopeChange(1)];
  const value = (5 * inner + last) / 12;
  return { value, error: estimateTruncation(value, inner - last) };
}

/** Both rules are exact for a cubic g″, so their error is of fourth order in its relative `variation` over the step. */
function estimateTruncation(value: number, variation: number): number {
  return Math.abs(variation) * Math.min(Math.abs(variation / value) ** 3 || 0, 1);
}
