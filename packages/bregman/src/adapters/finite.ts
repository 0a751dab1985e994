// The adapter of a family over a table, whose distributions are probability vectors.
import type { EntropyOracle, Optimum } from "@gefkit/entropy";
import {
  type Cumulant,
  FiniteCumulant,
  type FiniteMember,
  getMemberOrigin,
  type MemberOrigin,
} from "@gefkit/family";
import {
  addScaled,
  appendColumns,
  createInputError,
  createMatrix,
  type DenseMatrix,
  EPSILON,
  findArgmax,
  findMaxAbs,
  GefError,
  isRecord,
  shiftVector,
  sumWeighted,
  validateDistribution,
} from "@gefkit/numerics";
import { computeAffineHull, locatePolytope } from "@gefkit/optimization";
import type { SpaceAdapter } from "./adapter.ts";
import { areVectorsClose } from "./agreement.ts";

export function createFiniteAdapter(cumulant: FiniteCumulant): SpaceAdapter {
  const { engine, statistic, outcomes } = cumulant;
  const { table } = statistic;
  /** Permutes a vector over the outcomes of another family into this family's order. */
  const permuteOutcomes = (label: string, source: Cumulant, vector: Float64Array) => {
    if (!(source instanceof FiniteCumulant))
      throw createInputError(
        `${label} is a member over outcomes that are not listed; use one over the family's outcomes.`,
      );
    const indices = outcomes.matchIndices(label, source.outcomes);
    if (!indices) return vector;
    const reordered = new Float64Array(vector.length);
    for (const [i, index] of indices.entries()) reordered[index] = vector[i];
    return reordered;
  };
  const validateMasses = (label: string, input: unknown) => {
    const origin = getMemberOrigin(input);
    const given = isRecord(input) && typeof input.distribution === "object" ? input.distribution : input;
    let masses = isRecord(given) && !origin ? outcomes.axis.validateSparse(label, given) : given;
    if (origin) masses = permuteOutcomes(label, origin.cumulant, (input as FiniteMember).distribution);
    return validateDistribution(label, masses, outcomes.size);
  };
  /** This entropy's optimum at the scores of another family's member, if that family has the same entropy. */
  const reproduceOptimum = (label: string, { cumulant: source, theta }: MemberOrigin) => {
    if (!theta || !(source instanceof FiniteCumulant)) return undefined;
    const scores = source.evaluateAt(theta).optimum.centredScores;
    const maximizeBoth = (q: Float64Array) => [
      engine.maximize(permuteOutcomes(label, source, q)),
      source.engine.maximize(q),
    ];
    const isSame = ([own, foreign]: Optimum[]) =>
      areVectorsClose(own.distribution, permuteOutcomes(label, source, foreign.distribution)) &&
      areVectorsClose([own.conjugate], [foreign.conjugate]);
    const optima = maximizeBoth(scores);
    // Two entropies may have the same vertex as optimum at large scores, so they are also compared at zero scores.
    return isSame(optima) && isSame(maximizeBoth(new Float64Array(scores.length))) ? optima[0] : undefined;
  };
  return {
    hasSameMember(other, theta) {
      if (!(other instanceof FiniteCumulant)) return false;
      const [own, foreign] = [cumulant, other].map((source) => source.evaluateAt(theta).optimum);
      const permuteForeign = (vector: Float64Array) => permuteOutcomes("The member", other, vector);
      return (
        areVectorsClose(own.distribution, permuteForeign(foreign.distribution)) &&
        areVectorsClose(
          own.centredScores,
          permuteForeign(foreign.centredScores),
          findMaxAbs(own.centredScores),
        )
      );
    },
    getShape: () => engine.getShape(outcomes.size),
    getColumnWidths: () =>
      table?.maxima.map((high, j) => high - table.minima[j] || Math.abs(high) || 1) ??
      new Float64Array(outcomes.size).fill(1),
    computeHullDimension() {
      const domain = engine.getDomain(outcomes.size);
      const face = locatePolytope(domain);
      if (!face) return -1;
      const equations = domain.constraints
        .filter(({ lower, upper }, c) => lower === upper || face.activeConstraints[c])
        .map(({ coefficients }) => coefficients);
      const free = Uint8Array.from(face.activeBounds, (bound) => Number(bound === 0));
      return computeMeanDimension(table, free, equations);
    },
    isMeanStationary(theta) {
      const free = Uint8Array.from(cumulant.evaluateAt(theta).optimum.computeMultipliers(), (slack) =>
        Number(slack === 0),
      );
      return computeMeanDimension(table, free, []) < statistic.columns;
    },
    validateDistribution(label, input) {
      const p = validateMasses(label, input);
      return {
        mean: () => statistic.computeMean(p),
        relativeTo: (theta) => computeDivergenceFrom(engine, cumulant.evaluateAt(theta).optimum, p),
        relativeToMember(name, member, origin) {
          const r = validateMasses(name, member);
          const optimum = reproduceOptimum(name, origin);
          if (optimum) return computeDivergenceFrom(engine, optimum, p);
          const { cumulant: source, theta } = origin;
          const multipliers =
            theta && source instanceof FiniteCumulant
              ? permuteOutcomes(name, source, source.evaluateAt(theta).optimum.computeMultipliers())
              : undefined;
          assertGradientDetermined(engine, name, p, r, multipliers);
          return engine.divergence(p, r);
        },
      };
    },
  };
}

/** The dimension of the means reached by moving mass among the free outcomes, subject to `equations`. */
function computeMeanDimension(
  table: DenseMatrix | undefined,
  free: Uint8Array,
  equations: Float64Array[],
): number {
  const count = free.reduce((a, b) => a + b, 0);
  if (count === 0) return 0;
  const computeRank = (left: DenseMatrix) => {
    const joined = equations.length === 0 ? left : appendColumns(left, equations);
    return joined.columns === 0 ? 0 : computeAffineHull(joined, free).basis.rows;
  };
  return (table ? computeRank(table) : count - 1) - computeRank(createMatrix(free.length, 0));
}

/** Masses below this have lost digits to underflow, or may once they are divided by a measure. */
const MIN_ACCURATE_MASS = 2 ** -1000;

/**
 * Throws unless the masses r alone determine D_F(p, r). `multipliers` are those of r under its own entropy, if it
 * has a θ: a mass of 0 with a multiplier of 0 may have underflowed.
 */
function assertGradientDetermined(
  engine: EntropyOracle,
  name: string,
  p: Float64Array,
  r: Float64Array,
  multipliers: Float64Array | undefined,
): void {
  const { steep } = engine.getShape(r.length);
  // Along any path to a limit of members the subgradient is ∇F, provided that no bound is ever met.
  if (!multipliers && !steep)
    throw createInputError(
      `${name} has no finite θ, on which this entropy's divergence depends; fit it with some slack.`,
    );
  if (engine.value(r) === Infinity)
    throw createInputError(
      `${name} is a distribution at which the family's entropy is infinite; use one in its domain.`,
    );
  const { lower, upper } = engine.getDomain(r.length);
  const gradient = engine.gradient(r);
  for (let i = 0; i < r.length; i++) {
    if (p[i] === r[i]) continue;
    const hasUnderflowed = r[i] < MIN_ACCURATE_MASS && multipliers?.[i] === 0 && upper[i] > 0;
    if (hasUnderflowed && (steep || gradient[i] === -Infinity))
      throw new GefError(
        "not-converged",
        `The mass of ${name} on outcome ${i} underflows to ${r[i]}, and its family has another entropy; use a base nearer to p.`,
      );
    const isAtBound = r[i] <= lower[i] || (r[i] >= upper[i] && upper[i] < 1);
    if (isAtBound && Number.isFinite(gradient[i]) && lower[i] < upper[i])
      throw createInputError(
        `${name} has another entropy than the family, and its mass ${r[i]} on outcome ${i} is at a bound, where the divergence depends on θ; use project(family, ${name}).`,
      );
  }
}

/**
 * F(p) − F(r) − q·(p − r), where r is the argmax of q. This form cancels when p is near r. The equivalent D_F(p, r) +
 * μ·(p − r) does not, but is wrong at a kink of F, so it is used whenever the definition confirms it.
 */
function computeDivergenceFrom(engine: EntropyOracle, optimum: Optimum, p: Float64Array): number {
  const valueAtP = engine.value(p);
  if (valueAtP === Infinity) return Infinity;
  const multipliers = optimum.computeMultipliers();
  // An underflowed mass does not determine its score. It is raised, and its multiplier absorbs the difference.
  const hasUnderflowed = (i: number) =>
    optimum.distribution[i] < MIN_ACCURATE_MASS && multipliers[i] === 0 && p[i] > 0;
  const r = optimum.distribution.map((mass, i) => (hasUnderflowed(i) ? MIN_ACCURATE_MASS : mass));
  const gradient = engine.gradient(r);
  const { centredScores } = optimum;
  const argmaxIndex = findArgmax(r);
  const threshold = gradient[argmaxIndex] - multipliers[argmaxIndex] - centredScores[argmaxIndex];
  const scores = shiftVector(centredScores, Number.isFinite(threshold) ? threshold : 0);
  const slacks = multipliers.map((slack, i) => (hasUnderflowed(i) ? gradient[i] - scores[i] : slack));

  const gap = addScaled(p, -1, r);
  const valueAtR = engine.value(r);
  const direct = valueAtP - valueAtR - sumWeighted(gap, scores);
  const termSize =
    Math.abs(valueAtP) + Math.abs(valueAtR) + sumWeighted(addScaled(p, 1, r), scores.map(Math.abs));
  const split = engine.divergence(p, r) + sumWeighted(gap, slacks);
  return Math.max(Math.abs(split - direct) <= 32 * EPSILON * termSize ? split : direct, 0);
}
