// Divergence tests: what the asymptotics of the tails imply for a θ, independently of the quadrature.
import { EPSILON, estimateUpperBounds } from "@gefkit/numerics";
import type { FamilyModel } from "./integrand.ts";
import type { Link } from "./link.ts";
import { extendTails, type Mesh } from "./mesh/mesh.ts";
import { forEachLeaf, getLeafPoint, type ScoreEvaluator } from "./mesh/score-evaluator.ts";
import type { CellScores } from "./mesh/scores.ts";
import {
  computeLeadingTerm,
  hasInfiniteMeasure,
  LOG_UNDERFLOW_THRESHOLD,
  type Tail,
  type TailAsymptotics,
} from "./mesh/tail.ts";
import { getTailSamples } from "./mesh/tail-samples.ts";
import { type CellIntegrals, MASS } from "./moments.ts";

/** The largest estimated mass that may be left beyond an integer mesh. */
const MAX_TAIL_MASS = 1e-14;
/** The largest mass of a node at which the base is about to underflow. */
const MAX_UNDERFLOW_MASS = 1e-13;
/** A score below this fraction of its terms may be rounding error. */
const CANCELLATION_TOLERANCE = 1e-9;

export function collectAsymptotics({ cells, tails }: Mesh): TailAsymptotics[] {
  const tailAsymptotics = tails.map(({ asymptotics }) => asymptotics);
  for (const { fibers = [] } of cells)
    for (const fiber of fibers) tailAsymptotics.push(...collectAsymptotics(fiber));
  return tailAsymptotics;
}

/** Whether the score grows so fast in this tail that C is infinite, whatever its values at the nodes. */
export function isDivergentTail(
  { isLogDomain, hasPole }: Link,
  asymptotics: TailAsymptotics,
  { factors }: ScoreEvaluator,
): boolean {
  const { sign, power } = computeLeadingTerm(asymptotics, factors);
  if (sign <= 0 || (asymptotics.hasBaseUnderflow && !hasPole)) return false;
  return isLogDomain ? power > 0 : hasPole || hasInfiniteMeasure(asymptotics);
}

/** The normalizer below which a sparse density would be positive on an entire tail of infinite measure. */
export function computeMinNormalizer(
  { minSlope: lowSlope }: Link,
  tailAsymptotics: TailAsymptotics[],
  scorer: ScoreEvaluator,
): number {
  let minNormalizer = -Infinity;
  for (const asymptotics of lowSlope > -Infinity ? tailAsymptotics : []) {
    if (!hasInfiniteMeasure(asymptotics) || computeLeadingTerm(asymptotics, scorer.factors).sign !== 0)
      continue;
    const limits = asymptotics.asymptotes?.map(
      (asymptote) => asymptote.evaluate(asymptote.power < 0 ? Infinity : 0) || asymptote.value,
    );
    minNormalizer = Math.max(minNormalizer, scorer.evaluateScore(limits ?? [], 0) - lowSlope);
  }
  return minNormalizer;
}

/** Integer tails are evaluated only as far as the mass extends, unless the score may increase again. */
export function extendDiscreteTails(
  link: Link,
  mesh: Mesh,
  scorer: ScoreEvaluator,
  normalizer: number,
  escapes: boolean,
): Mesh {
  return extendTails(
    mesh,
    link.isLogDomain,
    (tail) =>
      !tail.asymptotics.isFinal &&
      (escapes ||
        isDivergentTail(link, tail.asymptotics, scorer) ||
        hasMassAhead(link, tail, scorer, normalizer)),
  );
}

function hasMassAhead(
  link: Link,
  { slice, extent }: Tail,
  scorer: ScoreEvaluator,
  normalizer: number,
): boolean {
  const samples = getTailSamples(slice);
  const slopes = samples.map(
    ({ row }) => scorer.evaluateScore(row, 0) - normalizer - 4 * EPSILON * scorer.sumAbsoluteTerms(row, 0),
  );
  return estimateUpperBounds(slopes).some((slope, i) => {
    const { point, row } = samples[i];
    const base = link.isLogDomain ? 1 : Math.exp(row[slice.width - 1]);
    const isAhead = point >= extent;
    return (
      isAhead && (slope > link.maxSlope || point * base * link.scalar.invertDerivative(slope) > MAX_TAIL_MASS)
    );
  });
}

/**
 * Whether there is mass where the base underflows, or a column grows clearly faster than the base decays
 * there.
 */
export function isAffectedByUnderflow(
  { integrand, link }: FamilyModel,
  cellIntegrals: CellIntegrals[],
  tailAsymptotics: TailAsymptotics[],
  { factors }: ScoreEvaluator,
) {
  if (link.isLogDomain && !integrand.coordinates.some((coordinate) => coordinate.mayUnderflow)) return false;
  const isFasterThanBase = (asymptotics: TailAsymptotics) => {
    const { hasBaseUnderflow, asymptotes = [] } = asymptotics;
    if (!hasBaseUnderflow || !link.isLogDomain || computeLeadingTerm(asymptotics, factors).sign <= 0)
      return false;
    const base = asymptotes[integrand.columns];
    return asymptotes.some(
      ({ power, isExact }, j) => isExact && factors[j] !== 0 && power > base.power + 0.5,
    );
  };
  const hasMassNearUnderflow = ({ scored, terms, fibers }: CellIntegrals): boolean | undefined =>
    fibers?.some((fiber) => fiber.some(hasMassNearUnderflow)) ??
    scored.cell.panel.logBases?.some(
      (logBase, i) => logBase < LOG_UNDERFLOW_THRESHOLD && terms[MASS]?.[i] > MAX_UNDERFLOW_MASS,
    );
  return tailAsymptotics.some(isFasterThanBase) || cellIntegrals.some(hasMassNearUnderflow);
}

/** On a product, the score may decrease along each axis yet diverge along the ray through its best node. */
export function isDivergentAlongRay(
  { integrand, link }: FamilyModel,
  scoredCells: CellScores[],
  scorer: ScoreEvaluator,
): boolean {
  let [score, point] = [0, [0, 0]];
  forEachLeaf(scoredCells, (leaf, _, outerNode) => {
    if (leaf.maxScore > score)
      [score, point] = [leaf.maxScore, getLeafPoint(leaf, leaf.scores.indexOf(leaf.maxScore), outerNode)];
  });
  const row: number[] = [];
  // Integers are evaluated only as far as their mass extends.
  const isOpen = integrand.coordinates.map(
    ({ low, high, isDiscrete }, axis) => !isDiscrete && Math.abs(point[axis] > 0 ? high : low) === Infinity,
  );
  // Normalizes a node near the origin: the ray would stay short, and any slope seem divergent.
  const unit = Math.min(Math.hypot(...point.filter((_, axis) => isOpen[axis])), 1);
  return [2 ** 16, 2 ** 32, 2 ** 64, 2 ** 100].every((factor) => {
    const [x, y] = point.map((coordinate, axis) =>
      isOpen[axis] ? (factor * coordinate) / unit : coordinate,
    );
    const before = score;
    if (!(before > 0 && unit > 0)) return false;
    integrand.evaluateRow(x, y, row, 0);
    score = scorer.evaluateScore(row, 0);
    const isGrowing =
      score > CANCELLATION_TOLERANCE * scorer.sumAbsoluteTerms(row, 0) && score > 256 * before;
    return (
      isGrowing && (link.isLogDomain || link.hasPole || row[integrand.columns] > LOG_UNDERFLOW_THRESHOLD)
    );
  });
}
