// A step so long that adding it to the derivatives, or to the threshold, rounds away where it ends. The endpoint is
// then solved from q + d, and the divergence is the Fenchel–Young loss of the old argmax at the new scores.
import { CompensatedSum, computeExtent, EPSILON } from "@gefkit/numerics";
import { computeDensity, getGenerator, getLink, getMeasureWeight } from "./terms.ts";
import { ThresholdSolution } from "./threshold.ts";

/** Terms that exceed their sum by more than this factor have lost too much of it to rounding. */
const MAX_CANCELLATION = 2 ** 10;
/** Two solutions give the same density only to within this relative error. */
const DENSITY_ROUNDING = 8 * EPSILON;

export interface Endpoint {
  /** The solution at q + d − `shift`. */
  readonly solution: ThresholdSolution;
  readonly shift: number;
}

/** The solution at q + d, if the change in the threshold or in some outcome's derivative cancels in the step. */
export function findCancellingEndpoint(
  start: ThresholdSolution,
  d: Float64Array,
  maxScoreChange: number,
): Endpoint | undefined {
  const { terms, root } = start;
  const link = getLink(terms);
  const isUnbounded = link?.upper === Infinity;
  // The magnitude of the free derivatives. Above an upper bound, τ from the largest score would overstate it.
  const magnitude = isUnbounded ? Math.abs(start.tau) : Math.abs(root.tau) + Math.abs(start.initialTau);
  const limit = MAX_CANCELLATION * (magnitude + (link?.origin ?? 1));
  if (isUnbounded && !(start.scoreSpread * root.inverseScale > limit)) return undefined;
  const { min: least, max: greatest } = computeExtent(d);
  const endpoint = (greatest - least) * root.inverseScale > limit ? solveEndpoint(start, d) : undefined;
  // The threshold does not follow the largest score while that outcome is at its upper bound.
  if (!endpoint || Math.abs(endpoint.shift - root.reference - maxScoreChange) * root.inverseScale > limit)
    return endpoint;
  const { solution: end } = endpoint;
  const isCancelling = (mass: number, i: number) =>
    mass !== start.masses[i] &&
    Math.abs(start.getDerivative(i)) > Math.max(limit, MAX_CANCELLATION * Math.abs(end.getDerivative(i)));
  return end.masses.some(isCancelling) ? endpoint : undefined;
}

/** Centres q + d near its threshold, and then adds back its rounding errors. Undefined if q + d overflows. */
function solveEndpoint({ terms, q }: ThresholdSolution, d: Float64Array): Endpoint | undefined {
  const rounded = q.map((score, i) => score + d[i]);
  if (rounded.some((score, i) => score !== q[i] && !Number.isFinite(score))) return undefined;
  const shift = new ThresholdSolution(terms, rounded).root.reference;
  const centred = rounded.map((score, i) => {
    const [large, small] = Math.abs(q[i]) > Math.abs(d[i]) ? [q[i], d[i]] : [d[i], q[i]];
    return score - shift + (small - (score - large) || 0);
  });
  return { solution: new ThresholdSolution(terms, centred), shift };
}

/** The change in Σ ν f*, its divergence, and the error that a user's f contributes, all over the scale. */
export function compareEndpoints(start: ThresholdSolution, end: ThresholdSolution) {
  const { terms } = start;
  const [conjugateChange, divergence] = [new CompensatedSum(), new CompensatedSum()];
  let error = 0;
  for (let i = 0; i < start.scores.length; i++) {
    const [generator, weight] = [getGenerator(terms, i), getMeasureWeight(terms, i)];
    const [z, zEnd] = [start.getDerivative(i), end.getDerivative(i)];
    if (weight === 0 || !Number.isFinite(start.scores[i])) continue;
    const [u, w] = [computeDensity(terms, start.masses, i), computeDensity(terms, end.masses, i)];
    conjugateChange.add(generator.conjugate(zEnd, w, weight) - generator.conjugate(z, u, weight));
    if (Math.abs(u - w) <= DENSITY_ROUNDING * u) continue;
    // At a bound or a kink, zEnd is a subgradient other than f′(w). Where w has underflowed, f′(w) is infinite.
    const multiplier = generator.computeDerivative(w) - zEnd;
    const term = Number.isFinite(multiplier)
      ? generator.divergence(u, w, u - w) + (generator.computeRate(zEnd, w) > 0 ? 0 : multiplier * (u - w))
      : generator.conjugate(zEnd, w) + generator.value(u) - (zEnd + generator.offset) * u;
    divergence.add(weight * Math.max(term, 0));
    error += weight * (generator.errors?.estimateDivergenceError(u, w, u - w) ?? 0);
  }
  return { conjugateChange: conjugateChange.value, divergence: divergence.value, error };
}
