// One pass of adaptive refinement: splits each cell whose error estimate exceeds the tolerance, extends each
// tail that is not negligible, and sums what remains past the last panel as a geometric series.
import type { Link } from "./link.ts";
import { type Cell, createCell, type Mesh, mapFibers, updateMesh } from "./mesh/mesh.ts";
import type { Panel } from "./mesh/panel.ts";
import type { ScoreEvaluator } from "./mesh/score-evaluator.ts";
import { createConvergenceError, splitCell } from "./mesh/split.ts";
import { computeLeadingTerm, DECAY_TOLERANCE, hasInfiniteMeasure, type Tail } from "./mesh/tail.ts";
import { type CellIntegrals, CONJUGATE, MASS, MOMENTS, type MomentIntegrator } from "./moments.ts";

/** A peak is sharp if the density two nodes away is below this fraction of it. */
const SHARP_PEAK_RATIO = 1e-6;
const RATE_ROUNDING_ERROR = 1e-16;

/**
 * The largest error estimate of a cell, relative to the integral of |integrand|. The true error is usually
 * far less.
 */
const QUADRATURE_TOLERANCE = 1e-11;
/** A tail is negligible once a unit of log distance holds less than this fraction of the integral. */
export const TAIL_TOLERANCE = 1e-17;

export class Refinement {
  /** Whether the log-partition function diverges. */
  isInfinite = false;
  /** For each divergent integral, the signs of its infinite parts. */
  readonly divergent = new Map<number, Set<number>>();
  /** Why the result is unreliable even if the mesh cannot be refined further. */
  failureReason: string | undefined;
  /** The same, if only the density is unreliable and not the integral of f*. */
  densityFailureReason: string | undefined;
  readonly #link: Link;
  readonly #scorer: ScoreEvaluator;
  readonly #integrator: MomentIntegrator;
  readonly #extendsTails: boolean;

  constructor(link: Link, scorer: ScoreEvaluator, integrator: MomentIntegrator, extendsTails: boolean) {
    this.#link = link;
    this.#scorer = scorer;
    this.#integrator = integrator;
    this.#extendsTails = extendsTails;
  }

  /** Returns `mesh` itself if it meets the tolerance. */
  refineMesh(mesh: Mesh, cellIntegrals: readonly CellIntegrals[], tolerance = QUADRATURE_TOLERANCE): Mesh {
    let cells: Cell[] = [];
    for (const cell of cellIntegrals) {
      const parts = this.#refineCell(mesh, cell, tolerance);
      if (parts) cells.push(...parts);
      else cells.push(cell.scored.cell);
    }
    const tails = mesh.tails.map((tail) => {
      const last = this.#extendsTails
        ? cellIntegrals.find(({ scored }) => tail.isLastPanel(scored.cell.panel))
        : undefined;
      const rates = last && this.#estimateDecay(tail, last);
      if (!last || !rates || !(rates.size > 0 || this.#isScoreIncreasing(tail, last))) return tail;
      const next = tail.extend(this.#link.isLogDomain);
      if (next) cells.push(createCell(mesh, next.panel));
      else cells = this.#addRemainder(mesh, cells, tail, last.scored.cell.panel, rates);
      return next?.tail ?? tail;
    });
    return updateMesh(mesh, cells, tails);
  }

  /** Undefined if the cell is unchanged. */
  #refineCell(mesh: Mesh, { scored, errors, fibers }: CellIntegrals, tolerance: number): Cell[] | undefined {
    const { cell } = scored;
    const { absoluteSums, normalizer, noise } = this.#integrator;
    if (fibers) {
      const refined = mapFibers(cell, (fiber, i) => this.refineMesh(fiber, fibers[i], tolerance / 16));
      // The fibers are refined first, since their errors contaminate the outer cell's estimate.
      if (refined !== cell) return [refined];
    }
    // Refining far below the total rounding error gains nothing.
    const allowed = Math.max(tolerance, (tolerance / QUADRATURE_TOLERANCE) * (noise / 64));
    if (errors.every((error, m) => error <= allowed * absoluteSums[m])) return undefined;
    const { scalar, minSlope: lowSlope, maxSlope, hasPole } = this.#link;
    const kinkScores = [lowSlope, ...(hasPole ? [] : [maxSlope])]
      .filter(Number.isFinite)
      .map((slope) => normalizer + slope);
    const isSharp = (maxScore: number, neighbour: number) =>
      neighbour < maxScore &&
      scalar.invertDerivative(neighbour - normalizer) <=
        SHARP_PEAK_RATIO * scalar.invertDerivative(maxScore - normalizer);
    const parts = splitCell(mesh, scored, this.#scorer, kinkScores, isSharp);
    // The accuracy of the Hessian's integrals is checked by `hessian`.
    const own = errors.slice(0, MOMENTS + this.#scorer.factors.length - 1);
    const isInaccurate = (error: number, m: number) =>
      error > 50 * Math.max(allowed, QUADRATURE_TOLERANCE) * absoluteSums[m];
    if (!parts && own.some(isInaccurate))
      this[
        own[CONJUGATE] > QUADRATURE_TOLERANCE * absoluteSums[CONJUGATE]
          ? "failureReason"
          : "densityFailureReason"
      ] =
        `The density varies too fast for floats to resolve near ${cell.panel.getPoint(0)}; if the statistic or the base is infinite there, make it a breakpoint.`;
    return parts;
  }

  /** A score that still increases outward may have a peak further on, however small the mass is here. */
  #isScoreIncreasing({ chart, asymptotics }: Tail, { scored: { scores } }: CellIntegrals): boolean {
    const matters =
      chart === asymptotics.halfInterval &&
      asymptotics.direction > 0 &&
      (this.#link.isLogDomain || hasInfiniteMeasure(asymptotics));
    return matters && scores[scores.length - 1] > scores[scores.length - 3];
  }

  /** The decay of each integrand that is not negligible at the end of `tail`. */
  #estimateDecay(tail: Tail, { scored, terms }: CellIntegrals): Map<number, Decay> {
    const { absoluteSums } = this.#integrator;
    const { nodes, weights } = scored.cell.panel.rule;
    const end = tail.getLastNodeIndex(scored.cell.panel);
    const [inner, half] = [nodes.length - 1 - end, nodes.length >> 1];
    const computeLogScaleTerm = (m: number, i: number) =>
      (terms[m][i] / weights[i]) * tail.getJacobian(nodes[i]);
    const getLogDistance = (i: number) =>
      tail.chart === tail.asymptotics.halfInterval ? Math.log(nodes[i]) : nodes[i];
    const decays = new Map<number, Decay>();
    for (let m = 0; m < terms.length; m++) {
      const middle = computeLogScaleTerm(m, half);
      const last = computeLogScaleTerm(m, end);
      if (!(Math.abs(last) > TAIL_TOLERANCE * absoluteSums[m] || Math.abs(last) > Math.abs(middle))) continue;
      const rate = Math.log(Math.abs(middle / last)) / Math.abs(getLogDistance(end) - getLogDistance(half));
      const before =
        Math.log(Math.abs(computeLogScaleTerm(m, inner) / middle)) /
        Math.abs(getLogDistance(half) - getLogDistance(inner));
      const [drift, fraction] = [Math.abs(rate - before), Math.abs(last) / absoluteSums[m]];
      decays.set(m, { sign: Math.sign(last), rate, drift, fraction });
    }
    return decays;
  }

  /** Past the last panel, the remainder either diverges or decays geometrically and is added as one node. */
  #addRemainder(mesh: Mesh, cells: Cell[], tail: Tail, last: Panel, decays: Map<number, Decay>): Cell[] {
    const unresolvedMessage = `The tail toward ${last.chart.toPoint(tail.extent).toPrecision(1)} neither vanishes nor follows a power law within the range of floats; rescale the outcomes, or move θ away from the edge of its domain.`;
    const leadingTerm = computeLeadingTerm(tail.asymptotics, this.#scorer.factors);
    const { isLogDomain, minSlope: lowSlope } = this.#link;
    let slowest: Decay | undefined;
    for (const [m, decay] of decays) {
      const { sign, rate, drift, fraction } = decay;
      if (rate > DECAY_TOLERANCE) {
        if (fraction < QUADRATURE_TOLERANCE * rate) continue;
        const error = (drift + Math.abs(rate - (slowest?.rate ?? rate)) + RATE_ROUNDING_ERROR) / rate;
        if (!(error * Math.min(fraction / rate, 1) < 50 * QUADRATURE_TOLERANCE))
          this.failureReason = unresolvedMessage;
        else slowest ??= decay;
      } else if (m > CONJUGATE) {
        this.divergent.set(m, (this.divergent.get(m) ?? new Set()).add(sign));
      } else if (
        m === MASS &&
        isLogDomain &&
        leadingTerm.sign < 0 &&
        leadingTerm.power > 0 &&
        !mesh.createFiber
      ) {
        throw createConvergenceError(unresolvedMessage);
      } else if (
        isLogDomain ||
        leadingTerm.sign > 0 ||
        (lowSlope === -Infinity && hasInfiniteMeasure(tail.asymptotics))
      ) {
        this.isInfinite = true;
      } else this.failureReason = unresolvedMessage;
    }
    if (!slowest) return cells;
    const remainder = tail.createRemainderNode(last, 1 / slowest.rate);
    const isRemainder = ({ panel }: Cell) =>
      panel.chart === remainder.chart && panel.from === remainder.from && panel.to === remainder.to;
    const known = cells.find(isRemainder)?.panel.length ?? 0;
    if (Math.abs(known / remainder.length - 1) <= QUADRATURE_TOLERANCE + RATE_ROUNDING_ERROR / slowest.rate)
      return cells;
    return [...cells.filter((cell) => !isRemainder(cell)), createCell(mesh, remainder)];
  }
}

interface Decay {
  readonly sign: number;
  /** The exponential decay rate per unit of log distance. */
  readonly rate: number;
  /** The change of the rate within the last panel. */
  readonly drift: number;
  /** The fraction of the integral in one unit of log distance. */
  readonly fraction: number;
}
