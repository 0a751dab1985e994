// The argmax of a separable entropy, p_i = ν_i (f′)⁻¹(q_i/b − τ), reduces to finding the threshold τ at which
// Σp = 1. It is found by a safeguarded Newton iteration, with steps that are exact for a power function.

import {
  applyLink,
  CompensatedSum,
  canSearchThreshold,
  clamp,
  computeExtent,
  computeThresholdStep,
  createInputError,
  EPSILON,
  type Extent,
  findArgmax,
  findRootSafeguarded,
  isThresholdAccurate,
  type LinkOutputs,
  type LinkTotals,
  type RootEvaluation,
  type RootResult,
  type ShiftedScores,
  searchThreshold,
  THRESHOLD_TOLERANCE,
} from "@gefkit/numerics";
import { assertArgmaxAccuracy } from "./accuracy.ts";
import { estimateThreshold, FEASIBILITY_TOLERANCE } from "./initial-threshold.ts";
import { getGenerator, getLink, getMeasureWeight, type SeparableTerms } from "./terms.ts";

const SETTINGS = {
  /** The residual |Σp − 1| that is accepted for a user's f, one step after it is first reached. */
  noisyTolerance: 1e-12,
  /** Above this excess mass, a sparse support is assumed to be still shrinking. */
  shrinkingSupportExcess: 0.02,
  /** Each change of the score that τ is measured from gains up to 16 of the 600 decades of the floats. */
  maxAnchorChanges: 40,
};

/** The threshold and the quantities derived from it, each computed on first use. */
export class ThresholdSolution {
  readonly terms: SeparableTerms;
  readonly q: Float64Array;
  /** q minus any tilt. */
  readonly scores: Float64Array;
  /** The largest finite score among outcomes that can have mass. */
  readonly maxScore: number;
  /** The largest score minus the smallest. */
  readonly scoreSpread: number;
  readonly initialTau: number;
  #root: Root | undefined;
  #masses: Float64Array | undefined;
  #rates: Float64Array | undefined;

  constructor(terms: SeparableTerms, q: Float64Array, scoreRange?: Extent) {
    this.terms = terms;
    this.scores = subtractTilt(terms, q);
    this.q = q;
    const range = (this.scores === q && scoreRange) || computeExtent(this.scores);
    const { maxScore, tau } = estimateThreshold(terms, this.scores, range);
    this.scoreSpread = range.max - range.min;
    this.maxScore = maxScore;
    this.initialTau = tau;
  }

  get root(): Root {
    this.#root ??= findRoot(this);
    return this.#root;
  }

  /** The threshold, relative to `maxScore` and in units of the scale. */
  get tau(): number {
    const { reference: anchor, inverseScale: gain, tau } = this.root;
    return (anchor - this.maxScore) * gain + tau;
  }

  /** z_i, the derivative of f at outcome i's density if that is off its bounds. */
  getDerivative(i: number): number {
    const { reference: anchor, inverseScale: gain, tau } = this.root;
    return (this.scores[i] - anchor) * gain - tau;
  }

  /** z_i + (step − maxScoreChange)/scale − δ. Far from the threshold it is recomputed, to avoid cancellation. */
  getDerivativeAfterStep(i: number, step: number, maxScoreChange: number, delta: number): number {
    const { inverseScale: gain } = this.root;
    const z = this.getDerivative(i);
    if (Math.abs(z) <= 4 * Math.abs(this.tau)) return z + ((step - maxScoreChange) * gain - delta);
    return (this.scores[i] - this.maxScore + step - maxScoreChange) * gain - this.tau - delta;
  }

  get masses(): Float64Array {
    if (!this.#masses) {
      const { root } = this;
      const masses = root.massesAtJump ?? new Float64Array(this.scores.length);
      if (!root.massesAtJump) evaluateMasses(this.terms, root, { masses }, root.newtonCorrection);
      assertArgmaxAccuracy(this, masses);
      this.#masses = masses;
    }
    return this.#masses;
  }

  /** d masses_i / d z_i. */
  get rates(): Float64Array {
    if (!this.#rates) {
      const rates = new Float64Array(this.scores.length);
      evaluateMasses(this.terms, this.root, { derivatives: rates });
      this.#rates = rates;
    }
    return this.#rates;
  }
}

interface Root extends ShiftedScores {
  /** The last Newton step. It is applied to the masses, since in τ it could be lost to rounding. */
  readonly newtonCorrection: number;
  /** Σ rates. */
  readonly rate: number;
  /** The masses, if they are discontinuous at τ and so are not determined by it. */
  readonly massesAtJump: Float64Array | undefined;
}

function findRoot({ terms, scores, maxScore, initialTau }: ThresholdSolution): Root {
  const link = getLink(terms);
  const root = {
    scores,
    reference: maxScore,
    inverseScale: 1 / terms.scale,
    tau: initialTau,
    newtonCorrection: 0,
    rate: 0,
    massesAtJump: undefined,
  };
  if (link && canSearchThreshold(link, terms.measure, scores.length)) {
    const { tau, mass, derivative: rate } = searchThreshold(link, root);
    root.tau = tau;
    root.rate = rate;
    root.newtonCorrection = (1 - mass) / rate;
    if (Math.abs(mass - 1) <= THRESHOLD_TOLERANCE && isThresholdAccurate(root.tau, root.rate)) return root;
  }
  return findSafeguardedRoot(terms, root);
}

/** The safeguarded search. It starts from `root`, and mutates it. */
function findSafeguardedRoot(
  terms: SeparableTerms,
  root: { -readonly [Key in keyof Root]: Root[Key] },
): Root {
  const link = getLink(terms);
  const { scores, tau: initialTau } = root;
  let tolerance = THRESHOLD_TOLERANCE;
  let lastMassOverRate = Number.NaN;
  const evaluateResidual = (tau: number): RootEvaluation => {
    const tauChange = tau - root.tau;
    root.tau = tau;
    const { mass, derivative: rate } = evaluateMasses(terms, root);
    const excess = mass - 1;
    root.rate = rate;
    root.newtonCorrection = rate > 0 && rate < Infinity ? -excess / rate : 0;
    const isConverged = Math.abs(excess) <= (rate > 0 ? tolerance : FEASIBILITY_TOLERANCE);
    // A user's f may be too noisy for that tolerance, so it gets only one more step.
    if (!link && Math.abs(excess) <= SETTINGS.noisyTolerance) tolerance = SETTINGS.noisyTolerance;
    // For a pure power, mass/rate decreases by the exponent times the change in τ. That estimates the exponent
    // of a user's f, and the lower effective exponent while a sparse support is still shrinking.
    const observedExponent = (lastMassOverRate - mass / rate) / tauChange;
    lastMassOverRate = mass / rate;
    let exponent = link?.exponent ?? clamp(observedExponent || 0, -1, 1);
    if (link && excess > SETTINGS.shrinkingSupportExcess && exponent > 0 && exponent <= 1)
      exponent = clamp(observedExponent || exponent / 2, exponent / 8, exponent);
    return { value: isConverged ? 0 : -excess, next: tau + computeThresholdStep(exponent, excess, rate) };
  };

  let search = findRootSafeguarded(evaluateResidual, initialTau, -Infinity, Infinity);
  if (search.low === search.high && isThresholdAccurate(root.tau, root.rate)) return root;

  // τ has too little precision to determine some mass: the smallest for α > 2, or one far below others at their
  // bound. Measured from that outcome's score instead of the maximum, it has enough.
  for (let pass = 0; pass < SETTINGS.maxAnchorChanges; pass++) {
    const rates = new Float64Array(scores.length);
    const hasFreeMass =
      evaluateMasses(terms, { ...root, tau: search.low }, { derivatives: rates }).derivative > 0;
    // If every mass is at a bound, one float of τ has stepped over the free ones: try the nearest score.
    const priorities = scores.map((score, i) => {
      if (!Number.isFinite(score)) return -Infinity;
      return hasFreeMass ? rates[i] : -Math.abs((score - root.reference) * root.inverseScale - search.low);
    });
    const anchor = scores[findArgmax(priorities)];
    if (pass > 0 && anchor === root.reference) break;
    const gap = (anchor - root.reference) * root.inverseScale;
    root.reference = anchor;
    const estimate = search.high - gap;
    const roundingError = 8 * EPSILON * (Math.abs(search.high) + Math.abs(gap));
    const isBracketed =
      search.low < search.high &&
      evaluateResidual(estimate - roundingError).value < 0 &&
      evaluateResidual(estimate + roundingError).value > 0;
    const width = isBracketed ? roundingError : Infinity;
    search = findRootSafeguarded(evaluateResidual, estimate, estimate - width, estimate + width);
    if (hasFreeMass) break;
  }
  if (search.low === search.high) return root;
  return {
    ...root,
    tau: search.high,
    newtonCorrection: 0,
    massesAtJump: distributeJump(terms, root, search),
  };
}

function evaluateMasses(
  terms: SeparableTerms,
  slopes: ShiftedScores,
  out?: LinkOutputs,
  newtonCorrection = 0,
): LinkTotals {
  const link = getLink(terms);
  if (link) return applyLink(link, terms.measure, slopes, out, newtonCorrection);
  const { scores, reference: anchor, inverseScale: gain, tau } = slopes;
  const mass = new CompensatedSum();
  let totalRate = 0;
  for (let i = 0; i < scores.length; i++) {
    const weight = getMeasureWeight(terms, i);
    if (weight === 0) continue;
    const generator = getGenerator(terms, i);
    const z = (scores[i] - anchor) * gain - tau;
    const u = generator.invertDerivative(z);
    const rate = generator.computeRate(z, u);
    mass.add(weight * u);
    totalRate += weight * rate;
    if (out?.masses)
      out.masses[i] =
        weight *
        (newtonCorrection === 0 ? u : clamp(u + newtonCorrection * rate, generator.lower, generator.upper));
    if (out?.derivatives) out.derivatives[i] = weight * rate;
  }
  return { mass: mass.value, derivative: totalRate };
}

/** Subtracts the tilt, and each generator's offset relative to the first. */
function subtractTilt(terms: SeparableTerms, q: Float64Array): Float64Array {
  const { tilt, scale } = terms;
  if (!tilt && "lower" in terms.generator) return q;
  const { offset } = getGenerator(terms, 0);
  return q.map((x, i) => x - (tilt?.[i] ?? 0) - scale * (getGenerator(terms, i).offset - offset));
}

/** Where f is linear, Σp jumps past 1 between adjacent floats. The missing mass is split in proportion to the jumps. */
function distributeJump(
  terms: SeparableTerms,
  slopes: ShiftedScores,
  { low, high }: RootResult,
): Float64Array {
  const [masses, jumps] = [new Float64Array(slopes.scores.length), new Float64Array(slopes.scores.length)];
  evaluateMasses(terms, { ...slopes, tau: low }, { masses: jumps });
  const missing = 1 - evaluateMasses(terms, { ...slopes, tau: high }, { masses }).mass;
  const isUnbounded = jumps.includes(Infinity);
  const overflowed = jumps.findIndex(
    (mass, i) => mass === Infinity && 1 / getMeasureWeight(terms, i) === Infinity,
  );
  if (overflowed >= 0) {
    throw createInputError(
      `measure[${overflowed}] is so small that p/ν overflows at these scores; multiply the measure by a constant, or make that entry 0.`,
    );
  }
  const total = new CompensatedSum();
  for (let i = 0; i < masses.length; i++) {
    if (isUnbounded) jumps[i] = jumps[i] === Infinity ? getMeasureWeight(terms, i) : 0;
    else jumps[i] = Math.max(jumps[i] - masses[i], 0);
    total.add(jumps[i]);
  }
  return masses.map((mass, i) => (jumps[i] > 0 ? mass + missing * (jumps[i] / total.value) : mass));
}
